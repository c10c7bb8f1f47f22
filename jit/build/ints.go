package build

import (
	"math"
	"math/bits"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// overflows reports whether the instruction has had a result beyond int64.
func (b *builder) overflows() bool { return b.site().Result.Ints()&(profile.Unsigned|profile.Big) != 0 }

var (
	checkedOps  = [py.NumBinaryOps]ir.Op{py.Add: ir.AddChecked, py.Sub: ir.SubChecked, py.Mul: ir.MulChecked}
	wrappingOps = [py.NumBinaryOps]ir.Op{py.Add: ir.Add, py.Sub: ir.Sub, py.Mul: ir.Mul, py.And: ir.And, py.Or: ir.Or, py.Xor: ir.Xor}
)

// intBinary applies an operator to two ints. It returns an unbound val if the slot must.
func (b *builder) intBinary(op py.BinaryOp, x, y operand) val {
	if !x.isSmall() || !y.isSmall() {
		return b.wideBinary(op, x, y)
	}
	switch op {
	case py.Add, py.Sub, py.Mul:
		if b.overflows() {
			return b.lazy(op, x.val, y.val)
		}
		return smallVal(b.checked(checkedOps[op], x.x, y.x))
	case py.And, py.Or, py.Xor:
		if x.kind == boolean && y.kind == boolean {
			return boolVal(b.Op(wrappingOps[op], x.x, y.x))
		}
		return smallVal(b.Op(wrappingOps[op], x.x, y.x))
	case py.FloorDiv, py.Mod:
		if b.in.Op == bc.Mod && !b.site().Far && isSum(x.x) && !isPowerOfTwo(y.known()) {
			return smallVal(b.nearRemainder(x, y.x))
		}
		return smallVal(b.divide(op, x, y))
	case py.TrueDiv:
		b.guard(b.CmpInt(ir.Ne, y.x, 0))
		return floatVal(b.Op(ir.FDiv, b.exactFloat(x.val), b.exactFloat(y.val)))
	case py.LShift:
		return b.shiftLeft(x.val, y.val)
	case py.RShift:
		b.guard(b.CmpInt(ir.ULt, y.x, 64))
		return smallVal(b.Op(ir.Sar, x.x, y.x))
	case py.Pow:
		return b.intPower(x, y)
	}
	return val{}
}

func isSum(x *ir.Value) bool { return x.Op == ir.AddChecked || x.Op == ir.SubChecked }

// nearRemainder returns x % m for an x that has been at most one m out of range, as in
// (i + 1) % n or (a - b) % m. That takes no division.
func (b *builder) nearRemainder(x operand, m *ir.Value) *ir.Value {
	b.guard(b.CmpInt(ir.ULe, m, profile.MaxNearModulus))
	r := b.Select(b.Cmp(ir.Lt, x.x, m), x.x, b.Op(ir.Sub, x.x, m))
	if !x.nonNegative() {
		r = b.Select(b.CmpInt(ir.Lt, x.x, 0), b.Op(ir.Add, x.x, m), r)
	}
	return b.Pin(r, b.guard(b.Cmp(ir.ULt, r, m)))
}

// divide returns x // y or x % y for small ints.
func (b *builder) divide(op py.BinaryOp, x, y operand) *ir.Value {
	divisor := y.x
	if y.nonNegative() {
		divisor = b.Pin(divisor, b.guard(b.CmpInt(ir.Gt, divisor, 0)))
		if d, constant := y.intConst(); x.nonNegative() && (!constant || d&(d-1) != 0) {
			b.guard(b.CmpInt(ir.Ge, x.x, 0)) // which spares the correction for rounding down
		}
	} else {
		divisor = b.Pin(divisor, b.guard(b.CmpInt(ir.Ne, divisor, 0)))
		if d, constant := y.intConst(); !constant || d == -1 { // the one quotient that overflows
			divisor = b.Pin(divisor, b.guard(b.CmpInt(ir.Ne, x.x, math.MinInt64)))
		}
	}
	if op == py.Mod {
		return b.Op(ir.FloorMod, x.x, divisor)
	}
	return b.Op(ir.FloorDiv, x.x, divisor)
}

func (b *builder) shiftLeft(x, count val) val {
	n, constant := count.intConst()
	if b.overflows() {
		return b.wideBinary(py.LShift, operand{val: x}, operand{val: count})
	}
	if constant && 0 <= n && n < 63 {
		return smallVal(b.checked(ir.MulChecked, x.x, b.Int(1<<n)))
	}
	b.guard(b.CmpInt(ir.ULt, count.x, 63))
	if m, ok := x.intConst(); ok && m == 1 {
		return smallVal(b.Op(ir.Shl, x.x, count.x))
	}
	return smallVal(b.checked(ir.MulChecked, x.x, b.Op(ir.Shl, b.Int(1), count.x)))
}

// The largest constant exponents that become multiplications, for results that
// fit two words and for those that do not.
const (
	maxUnrolledPower = 32
	maxHugePower     = 5
)

// unrolledPower returns x ** y if y is a small constant, and otherwise an unbound val.
func (b *builder) unrolledPower(x, y operand) val {
	n, constant := y.intConst()
	if !constant || n < 1 || n > maxUnrolledPower || n > maxHugePower && !b.staysDouble() || !x.inWords() {
		return val{}
	}
	x.val = x.asInt()
	power := x
	for i := bits.Len64(uint64(n)) - 2; i >= 0; i-- {
		if power = (operand{val: b.intBinary(py.Mul, power, power)}); n>>i&1 != 0 {
			power.val = b.intBinary(py.Mul, power, x)
		}
	}
	return power.val
}

// powers returns the table of the powers of a constant that fit int64.
func powers(base int64) (table []int64) {
	for power, fits := int64(1), true; fits; power, fits = py.MulInt64(power, base) {
		table = append(table, power)
	}
	return table
}

func (b *builder) intPower(x, y operand) val {
	if power := b.unrolledPower(x, y); power.kind != unbound {
		return power
	}
	if result := &b.site().Result; result.Ints() == 0 && result.Class(py.FloatType) != nil {
		b.guard(b.CmpInt(ir.Lt, y.x, 0))
		return floatVal(b.power(b.toFloat(x.val), b.toFloat(y.val)))
	}
	if base, _ := x.intConst(); base == 2 && y.nonNegative() {
		return b.shiftLeft(b.intVal(1), y.val)
	}
	if b.overflows() || !y.nonNegative() {
		return val{}
	}
	switch base, _ := x.intConst(); {
	case base > 2:
		table := powers(base)
		exponent := b.Pin(y.x, b.guard(b.CmpInt(ir.ULt, y.x, int64(len(table)))))
		return smallVal(b.Load(ir.Int64, ir.Immutable, ir.Addr{Base: address(b, &table[0]), Index: exponent, Scale: 8}))
	case base == -1:
		b.guard(b.CmpInt(ir.Ge, y.x, 0))
		return smallVal(b.Op(ir.Sub, b.Int(1), b.OpInt(ir.Shl, b.OpInt(ir.And, y.x, 1), 1)))
	}
	b.guard(b.CmpInt(ir.Ge, y.x, 0))
	power, overflowed := b.powerLoop(x.x, y.x)
	b.guard(b.CmpInt(ir.Eq, overflowed, 0))
	return smallVal(power)
}

// shortLoop builds a loop that ends too soon to need a poll. step returns whether
// to go on, and the next variables. The result is the variables of the last step.
func (b *builder) shortLoop(first words, step func(words) (again *ir.Value, next words)) words {
	head, back, done := b.NewBlock(), b.NewBlock(), b.NewBlock()
	b.Jump(head, first...)
	for _, v := range first {
		b.AddParam(head, v.Type)
	}
	b.Block = head
	again, next := step(head.Params)
	b.Branch(again, ir.To(back), ir.To(done), ir.Then)
	b.Block = back
	b.Jump(head, next...)
	b.Block = done
	return head.Params
}

// powerLoop is py.PowInt64.
func (b *builder) powerLoop(x, n *ir.Value) (power, overflowed *ir.Value) {
	last := b.shortLoop(words{x, n, b.Int(1), b.Int(0)}, func(v words) (*ir.Value, words) {
		square, n, power, overflowed := v[0], v[1], v[2], v[3]
		factor, rest := b.Select(b.OpInt(ir.And, n, 1), square, b.Int(1)), b.OpInt(ir.Shr, n, 1)
		base := b.Select(rest, square, b.Int(1)) // the last square is not needed, and must not overflow
		overflowed = b.Op(ir.Or, overflowed, b.Op(ir.Or, b.Op(ir.MulOverflows, power, factor), b.Op(ir.MulOverflows, base, base)))
		return b.CmpInt(ir.Ne, n, 0), words{b.Op(ir.Mul, base, base), rest, b.Op(ir.Mul, power, factor), overflowed}
	})
	return last[2], last[3]
}

// exactFloat converts a val for which isReal holds, and guards that nothing is lost.
func (b *builder) exactFloat(v val) *ir.Value {
	const exactBelow = 1 << 53
	if v.kind == small {
		b.guard(b.CmpInt(ir.ULe, b.OpInt(ir.Add, v.x, exactBelow), 2*exactBelow))
	}
	return b.toFloat(v)
}

func (b *builder) compareInts(c ir.Cond, x, y val) *ir.Value {
	if x.isSmall() && y.isSmall() {
		return b.Cmp(c, x.x, y.x)
	}
	if k := y.known(); x.kind == wide && !k.IsZero() && (operand{val: y}).modest() {
		y = b.unboxed(operand{val: y}).val
	}
	if !x.fitsDouble() || !y.fitsDouble() {
		return b.CmpInt(c, b.callGo(ir.NoEffects, py.IntCompare, x.asInt(), y.asInt()).word(), 0)
	}
	p, q := b.double(x), b.double(y)
	lowCond := c
	if c != ir.Eq && c != ir.Ne {
		lowCond += ir.ULt - ir.Lt
	}
	if k := y.known(); x.isSmall() && k.P == &py.UintTag {
		return b.CmpInt(c, b.Int(0), 1)
	}
	return b.CmpInt(ir.Ne, b.Select(b.Cmp(ir.Eq, p.hi, q.hi), b.Cmp(lowCond, p.lo, q.lo), b.Cmp(c, p.hi, q.hi)), 0)
}

// abs returns the magnitude of a small int.
func (b *builder) abs(x *ir.Value) *ir.Value {
	return b.Select(b.CmpInt(ir.Lt, x, 0), b.checked(ir.SubChecked, b.Int(0), x), x)
}

func (b *builder) trailingZeros(x *ir.Value) *ir.Value {
	return b.Op(ir.Popcount, b.Op(ir.And, b.OpInt(ir.Sub, x, 1), b.Op(ir.Not, x)))
}

// gcd is py.GCDUint64 for ints that are not negative.
func (b *builder) gcd(x, y *ir.Value) *ir.Value {
	less := b.Cmp(ir.Lt, x, y)
	low, high := b.Select(less, x, y), b.Select(less, y, x)
	unbalanced := func() words { return words{b.callGo(ir.NoEffects, py.GCDUint64, b.Pin(x, b.Anchor()), y).word()} }
	return b.choose(b.Cmp(ir.Lt, b.OpInt(ir.Shr, high, 16), low), ir.Either, func() words {
		odd := func(n *ir.Value) *ir.Value { return b.Op(ir.Shr, n, b.trailingZeros(n)) }
		last := b.shortLoop(words{odd(x), odd(y)}, func(v words) (*ir.Value, words) {
			p, q := v[0], v[1]
			gap, swap := b.Op(ir.Sub, p, q), b.Cmp(ir.Lt, p, q)
			return b.Cmp(ir.Ne, p, q), words{b.Select(swap, p, q), b.Op(ir.Shr, b.Select(swap, b.Op(ir.Sub, q, p), gap), b.trailingZeros(gap))}
		})
		return words{b.Op(ir.Shl, last[0], b.trailingZeros(b.Op(ir.Or, x, y)))}
	}, unbalanced)[0]
}
