package opt

import (
	"math"
	"math/bits"

	"github.com/krait-lang/krait/jit/ir"
)

// log2 returns k if v is the constant 2**k.
func log2(v *ir.Value) (k int64, ok bool) {
	c, ok := IntOf(v)
	return int64(bits.TrailingZeros64(uint64(c))), ok && c > 0 && c&(c-1) == 0
}

// x + 0, x | 0, x << 0 and their kin are x.
func foldZeroIdentity(_ Folder, v *ir.Value) *ir.Value {
	if isInt(v.Args[1], 0) {
		return v.Args[0]
	}
	return nil
}

// x - x is 0. x - c becomes x + -c, so that later passes know one form only.
func foldSub(f Folder, v *ir.Value) *ir.Value {
	x, y := v.Args[0], v.Args[1]
	if x == y {
		return f.Int(0)
	}
	c, ok := IntOf(y)
	if !ok || c == math.MinInt64 {
		return nil
	}
	add := ir.Add
	if v.Op == ir.SubChecked {
		add = ir.AddChecked
	}
	v.Become(add, x, f.Int(-c))
	return foldZeroIdentity(f, v)
}

// x * 0 is 0 and x * 1 is x. Multiplying by 2 is adding, and by 2**k, where
// overflow does not matter, shifting.
func foldMul(f Folder, v *ir.Value) *ir.Value {
	x, y := v.Args[0], v.Args[1]
	switch k, ok := log2(y); {
	case isInt(y, 0):
		return y
	case ok && k == 0:
		return x
	case ok && v.Op == ir.Mul:
		v.Become(ir.Shl, x, f.Int(k))
	case ok && k == 1:
		v.Become(ir.AddChecked, x, x)
	}
	return nil
}

func foldAnd(_ Folder, v *ir.Value) *ir.Value {
	switch x, y := v.Args[0], v.Args[1]; {
	case isInt(y, 0):
		return y
	case isInt(y, -1), x == y, isInt(y, 1) && x.Op.Is(ir.Condition):
		return x
	}
	return nil
}

// Dividing by 2**k is shifting, and the remainder is the low bits. An arithmetic
// shift rounds down, as FloorDiv does, so x may be negative.
func foldDivPow2(f Folder, v *ir.Value) *ir.Value {
	k, ok := log2(v.Args[1])
	switch x := v.Args[0]; {
	case !ok:
		return nil
	case v.Op == ir.FloorDiv:
		return f.OpInt(ir.Sar, x, k)
	case v.Op == ir.UDiv:
		return f.OpInt(ir.Shr, x, k)
	default:
		return f.OpInt(ir.And, x, 1<<k-1)
	}
}

// A constant moves to the right of a comparison. Testing a condition against 0
// is that condition or its opposite, and testing a choice of constants is a test
// of the choice.
func foldCmp(f Folder, v *ir.Value) *ir.Value {
	if v.Args[0].IsConst() {
		v.Args[0], v.Args[1], v.Cond = v.Args[1], v.Args[0], v.Cond.Swap()
	}
	x, y := v.Args[0], v.Args[1]
	switch {
	case x == y:
		return f.Bool(holds(v.Cond, 0, 0))
	case x.Op == ir.Select && y.IsConst() && x.Args[1].IsConst() && x.Args[2].IsConst():
		return f.choose(x.Args[0], holds(v.Cond, x.Args[1].Bits(), y.Bits()), holds(v.Cond, x.Args[2].Bits(), y.Bits()))
	case (x.Op == ir.Cmp || x.Op == ir.FCmp) && y.IsConst():
		return f.choose(x, holds(v.Cond, 1, y.Bits()), holds(v.Cond, 0, y.Bits()))
	}
	return nil
}

// choose returns ifSet if cond is not 0, and otherwise ifZero.
func (f Folder) choose(cond *ir.Value, ifSet, ifZero bool) *ir.Value {
	comparison := cond.Op == ir.Cmp || cond.Op == ir.FCmp
	switch {
	case ifSet == ifZero:
		return f.Bool(ifSet)
	case comparison && ifSet:
		return cond
	case comparison:
		return f.Cmp(cond.Cond.Negate(cond.Op), cond.Args[0], cond.Args[1])
	case ifSet:
		return f.CmpInt(ir.Ne, cond, 0)
	}
	return f.Not(cond)
}
