package opt

import (
	"math/bits"

	"github.com/krait-lang/krait/jit/ir"
)

// divide returns a cheaper form of the division or remainder v, whose operands
// lie in xs and ys, or rewrites it in place and returns nil.
func (r *ranger) divide(v *ir.Value, xs, ys interval) *ir.Value {
	floor := v.Op == ir.FloorDiv || v.Op == ir.FloorMod
	remainder := v.Op == ir.FloorMod || v.Op == ir.URem
	if xs.empty() || ys.empty() || ys.lo <= 0 || xs.lo < 0 && !floor {
		return nil
	}
	x, y := v.Args[0], v.Args[1]
	if remainder && xs.lo >= 0 && xs.hi-ys.lo < ys.lo {
		return r.Select(r.Cmp(ir.Lt, x, y), x, r.Op(ir.Sub, x, y))
	}
	reciprocal := r.reciprocal(y, ys)
	if ys.lo != ys.hi && xs.lo >= 0 && reciprocal == nil {
		if v.Op = ir.UDiv; remainder {
			v.Op = ir.URem
		}
		return nil
	}

	// For negative x, x // y is ~(~x // y).
	sign := r.Int(0)
	if xs.lo < 0 {
		sign = r.OpInt(ir.Sar, x, 63)
	}
	magnitude := r.Op(ir.Xor, x, sign)
	var quotient *ir.Value
	switch {
	case ys.lo == ys.hi:
		quotient = r.divideByConstant(magnitude, max(xs.hi, ^xs.lo), ys.lo)
	case reciprocal != nil:
		// The estimate is at most one too small (Barrett, 1986).
		quotient = r.Op(ir.MulHiU, magnitude, reciprocal)
		rest := r.Op(ir.Sub, magnitude, r.Op(ir.Mul, quotient, y))
		if remainder && xs.lo >= 0 {
			less := r.Op(ir.Sub, rest, y)
			return r.Select(r.Cmp(ir.ULt, rest, y), rest, less)
		}
		quotient = r.Op(ir.Add, quotient, r.Cmp(ir.UGe, rest, y))
	default:
		quotient = r.Op(ir.UDiv, magnitude, y)
	}
	quotient = r.Op(ir.Xor, quotient, sign)
	if remainder {
		return r.Op(ir.Sub, x, r.Op(ir.Mul, quotient, y))
	}
	return quotient
}

// reciprocal returns (2**64 - 1) / y, computed before a loop in which the positive y
// does not change. It returns nil unless that is likely to spare many divisions.
func (r *ranger) reciprocal(y *ir.Value, ys interval) *ir.Value {
	y = y.Unpinned()
	var outermost *loop
	levels := 0
	for l := r.cfg.LoopOf(r.Block); l != nil && r.loopAt(l).invariant(y); l = l.Parent {
		outermost = r.loopAt(l)
		levels++
	}
	if ys.lo == ys.hi || r.Block.Cold || levels == 0 || levels == 1 && !outermost.countsThrough(r.Block) {
		return nil
	}
	f := outermost.atPreheader(r.Origin)
	return f.Op(ir.UDiv, f.Int(-1), f.Select(y, y, f.Int(1)))
}

// countsThrough reports whether every iteration runs b, and the header ends the loop
// by comparing a counter. A loop that ends on what it computes is often very short.
func (l *loop) countsThrough(b *ir.Block) bool {
	end := l.Header.End
	return l.everyRound(b) && b != l.Header && end.Op == ir.Branch && end.Args[0].Op == ir.Cmp && l.stepOf(end.Args[0].Args[0].Unpinned()) != nil
}

// divideByConstant returns x / d for 0 <= x <= most and d > 0, by multiplying with
// a reciprocal that is rounded up (Granlund and Montgomery, 1994). For x below
// 2**n and d at most 2**k, n+k fractional bits make the quotient exact.
func (f Folder) divideByConstant(x *ir.Value, most, d int64) *ir.Value {
	n, k := bits.Len64(uint64(most)), bits.Len64(uint64(d-1))
	switch {
	case d&(d-1) == 0:
		return f.OpInt(ir.Shr, x, int64(k))
	case n <= 31 && n+k < 64:
		return f.OpInt(ir.Shr, f.OpInt(ir.Mul, x, int64(uint64(1)<<(n+k)/uint64(d)+1)), int64(n+k))
	}
	shift := max(n+k-64, 0)
	reciprocal, _ := bits.Div64(1<<shift, 0, uint64(d))
	return f.OpInt(ir.Shr, f.OpInt(ir.MulHiU, x, int64(reciprocal+1)), int64(shift))
}
