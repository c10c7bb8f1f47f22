package build

import (
	"math"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

var floatOps = [py.NumBinaryOps]ir.Op{py.Add: ir.FAdd, py.Sub: ir.FSub, py.Mul: ir.FMul, py.TrueDiv: ir.FDiv}

// real returns v as a float, or nil if it is not an int or a float.
func (b *builder) real(v val) *ir.Value {
	switch {
	case v.isReal():
		return b.toFloat(v)
	case v.kind == unsigned:
		// The lost bit is kept sticky, so that the conversion rounds as the whole would.
		halved := b.Op(ir.IntToFloat, b.Op(ir.Or, b.OpInt(ir.Shr, v.x, 1), b.OpInt(ir.And, v.x, 1)))
		return b.Select(b.CmpInt(ir.Lt, v.x, 0), b.Op(ir.FAdd, halved, halved), b.Op(ir.IntToFloat, v.x))
	case v.kind == wide && v.fitsDouble():
		d := b.double(v)
		return b.choose(b.fitsSmall(d), ir.Either,
			func() words { return words{b.Op(ir.IntToFloat, d.lo)} },
			func() words {
				return words{b.callGo(ir.NoEffects, py.Int128ToFloat, b.Pin(d.hi, b.Anchor()), d.lo).word()}
			})[0]
	case v.typ == py.IntType:
		return b.finite(b.callGo(ir.NoEffects, py.NearestFloat, v).word())
	}
	return nil
}

// floatBinary applies an operator to a float and a real number. It returns an
// unbound val if the slot must.
func (b *builder) floatBinary(op py.BinaryOp, left, right operand) val {
	x, y := b.real(left.val), b.real(right.val)
	if x == nil || y == nil {
		return val{}
	}
	if op == py.TrueDiv || op == py.FloorDiv || op == py.Mod {
		b.guard(b.Cmp(ir.Ne, y, b.Float(0)))
	}
	switch op {
	case py.Add, py.Sub, py.Mul, py.TrueDiv:
		return floatVal(b.Op(floatOps[op], x, y))
	case py.FloorDiv:
		return floatVal(b.floatFloorDiv(x, y))
	case py.Mod:
		return floatVal(b.floatMod(x, y))
	case py.Pow:
		return floatVal(b.power(x, y))
	}
	return val{}
}

func (b *builder) floatMod(x, y *ir.Value) *ir.Value {
	slow := func() words { return words{b.callGo(ir.NoEffects, py.FloatMod, x, y).word()} }
	// With the right quotient q, x - q*y is exact. It is right if that is between 0 and y.
	r := b.Op(ir.FNeg, b.Op(ir.FMulSub, b.Op(ir.FFloor, b.Op(ir.FDiv, x, y)), y, x))
	return b.choose(b.Op(ir.And, b.Cmp(ir.Ge, r, b.Float(0)), b.Cmp(ir.Lt, r, y)), ir.Then,
		func() words { return words{b.Op(ir.FAbs, r)} }, slow)[0]
}

func (b *builder) floatFloorDiv(x, y *ir.Value) *ir.Value {
	slow := func() words { return words{b.callGo(ir.NoEffects, py.FloatFloorDiv, b.Pin(x, b.Anchor()), y).word()} }
	// Python finds the true floor, at least while that is well short of 53 bits.
	q := b.Op(ir.FFloor, b.Op(ir.FDiv, x, y))
	r := b.Op(ir.FNeg, b.Op(ir.FMulSub, q, y, x))
	right := b.Op(ir.And, b.Cmp(ir.Ge, r, b.Float(0)), b.Cmp(ir.Lt, r, y))
	return b.choose(b.Op(ir.And, right, b.Cmp(ir.Lt, b.Op(ir.FAbs, q), b.Float(0x1p50))), ir.Then,
		func() words { return words{q} }, slow)[0]
}

// finite guards that x is neither infinite nor a NaN, as it is for every libm
// result that Python returns as it is.
func (b *builder) finite(x *ir.Value) *ir.Value {
	b.guard(b.isFinite(x))
	return x
}

func (b *builder) isFinite(x *ir.Value) *ir.Value {
	return b.Cmp(ir.Le, b.Op(ir.FAbs, x), b.Float(math.MaxFloat64))
}

func (b *builder) callLibm(f libm.Func, args ...*ir.Value) *ir.Value {
	return b.CallC(ir.F64, f.Address(), args...)
}

// toInt converts a float that is already whole, or is to be truncated.
func (b *builder) toInt(x *ir.Value) val {
	b.guard(b.Cmp(ir.Lt, b.Op(ir.FAbs, x), b.Float(0x1p63)))
	return smallVal(b.Op(ir.FloatToInt, x))
}
