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
	if ys.lo != ys.hi && xs.lo >= 0 {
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
	if ys.lo == ys.hi {
		quotient = r.divideByConstant(magnitude, max(xs.hi, ^xs.lo), ys.lo)
	} else {
		quotient = r.Op(ir.UDiv, magnitude, y)
	}
	quotient = r.Op(ir.Xor, quotient, sign)
	if remainder {
		return r.Op(ir.Sub, x, r.Op(ir.Mul, quotient, y))
	}
	return quotient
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
