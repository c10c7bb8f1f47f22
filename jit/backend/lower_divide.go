package backend

import "github.com/krait-lang/krait/jit/ir"

func (l *lowerer) floorDivision(op ir.Op, x, y *ir.Value) *ir.Value {
	sign := func(v *ir.Value) *ir.Value { return l.Op(ir.Sar, v, l.Int(63)) }
	if y.Op == ir.ConstInt && y.Aux > 0 {
		if op == ir.FloorMod {
			r := l.Op(ir.Rem, x, y)
			return l.Op(ir.Add, r, l.Op(ir.And, sign(r), y))
		}
		// For x < 0, x // y is ^(^x // y).
		s := sign(x)
		return l.Op(ir.Xor, l.Op(ir.UDiv, l.Op(ir.Xor, x, s), y), s)
	}
	// Truncation rounded up if the remainder is not 0 and differs from y in sign.
	roundedUp := func(r *ir.Value) *ir.Value { return l.Select(r, sign(l.Op(ir.Xor, r, y)), r) }
	if op == ir.FloorMod {
		r := l.Op(ir.Rem, x, y)
		return l.Op(ir.Add, r, l.Op(ir.And, roundedUp(r), y))
	}
	q := l.Op(ir.Div, x, y)
	return l.Op(ir.Add, q, roundedUp(l.Op(ir.Sub, x, l.Op(ir.Mul, q, y))))
}

// longDivision divides high and low by y in two steps of base 2**32. With y shifted
// up to its top bit, a digit guessed from y's upper half is at most 2 too large.
func (l *lowerer) longDivision(op ir.Op, high, low, y *ir.Value) *ir.Value {
	half, lowerHalf := l.Int(32), l.Int(1<<32-1)
	shift := l.Op(ir.Clz, y)
	y = l.Op(ir.Shl, y, shift)
	carried := l.Op(ir.Shr, l.Op(ir.Shr, low, l.Int(1)), l.Op(ir.Not, shift))
	rest := l.Op(ir.Or, l.Op(ir.Shl, high, shift), carried)
	low = l.Op(ir.Shl, low, shift)
	yHigh, yLow := l.Op(ir.Shr, y, half), l.Op(ir.And, y, lowerHalf)

	step := func(next *ir.Value) *ir.Value {
		bringDown := func(v *ir.Value) *ir.Value { return l.Op(ir.Or, l.Op(ir.Shl, v, half), next) }
		guess := l.Op(ir.UDiv, rest, yHigh)
		have, need := bringDown(l.Op(ir.Sub, rest, l.Op(ir.Mul, guess, yHigh))), l.Op(ir.Mul, guess, yLow)
		excess := l.Op(ir.Add, l.Cmp(ir.UGt, l.Op(ir.Sub, need, have), y), l.Int(1))
		digit := l.Select(l.Cmp(ir.UGt, need, have), l.Op(ir.Sub, guess, excess), guess)
		rest = l.Op(ir.Sub, bringDown(rest), l.Op(ir.Mul, digit, y))
		return digit
	}
	first := step(l.Op(ir.Shr, low, half))
	second := step(l.Op(ir.And, low, lowerHalf))
	if op == ir.URem128 {
		return l.Op(ir.Shr, rest, shift)
	}
	return l.Op(ir.Or, l.Op(ir.Shl, first, half), second)
}
