package opt

import (
	"math"

	"github.com/krait-lang/krait/jit/ir"
)

// x * 1 is x, x * 2 is x + x, and x / 2**k is x * 2**-k. All are exact for every x, zeros
// and infinities included, which x + 0 and x * 0 would not be.
func foldFloatScale(f Folder, v *ir.Value) *ir.Value {
	x, y := v.Args[0], v.Args[1]
	if !y.IsConst() {
		return nil
	}
	c := y.Float()
	if c == 1 {
		return x
	}
	if c == 2 && v.Op == ir.FMul {
		v.Become(ir.FAdd, x, x)
	}
	const safeExponent = 1000 // the reciprocal is a normal number
	if frac, exp := math.Frexp(c); v.Op == ir.FDiv && math.Abs(frac) == 0.5 && -safeExponent < exp && exp < safeExponent {
		v.Become(ir.FMul, x, f.Float(1/c))
	}
	return nil
}

// A cast of a cast is the original.
func foldBitCast(_ Folder, v *ir.Value) *ir.Value {
	if x := v.Args[0]; x.Op == ir.FloatToBits || x.Op == ir.BitsToFloat {
		return x.Args[0]
	}
	return nil
}

// A whole float survives the trip through an integer, but for the sign of a zero, which
// adding 0 takes away too. If it does not fit, any result is right.
func foldWholeFloat(f Folder, v *ir.Value) *ir.Value {
	if n := v.Args[0]; n.Op == ir.FloatToInt {
		if x := n.Args[0].Unpinned(); x.Op == ir.FFloor || x.Op == ir.FCeil || x.Op == ir.FRoundEven {
			return f.Op(ir.FAdd, x, f.Float(0))
		}
	}
	return nil
}

// Converting an integer keeps its sign, so it can be compared with zero as it is.
func foldFloatCmp(f Folder, v *ir.Value) *ir.Value {
	x, y := v.Args[0], v.Args[1]
	if x.Op == ir.IntToFloat && y.IsConst() && y.Float() == 0 && v.Cond <= ir.Ge {
		return f.CmpInt(v.Cond, x.Args[0], 0)
	}
	return nil
}
