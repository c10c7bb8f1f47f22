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
		return floatVal(b.callGo(ir.NoEffects, py.FloatFloorDiv, x, y).word())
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

// power returns x ** y as the platform's pow does.
//
// pow is accurate to 0.505 ulp, so it returns the nearest float unless the true
// result is almost halfway between two. For the common exponents, a few fused
// operations give that float and its error, and only a close call needs pow.
func (b *builder) power(x, y *ir.Value) *ir.Value {
	const (
		margin  = 0.5 / 0.49 // an error below 0.49 ulp still rounds away when scaled by this
		minimum = 0x1p-900   // of a result whose error does not underflow
	)
	var estimate, err *ir.Value
	switch exponent := y.Float(); {
	case !y.IsConst():
	case exponent == 2:
		estimate = b.Op(ir.FMul, x, x)
		err = b.Op(ir.FMulSub, x, x, estimate)
	case exponent == 3:
		square := b.Op(ir.FMul, x, x)
		cube := b.Op(ir.FMul, square, x)
		tail := b.Op(ir.FAdd, b.Op(ir.FMulSub, square, x, cube), b.Op(ir.FMul, b.Op(ir.FMulSub, x, x, square), x))
		estimate = b.Op(ir.FAdd, cube, tail)
		err = b.Op(ir.FAdd, b.Op(ir.FSub, cube, estimate), tail)
	case exponent == 0.5:
		estimate = b.Op(ir.FSqrt, x)
		err = b.Op(ir.FDiv, b.Op(ir.FMulSub, estimate, estimate, x), b.Op(ir.FMul, estimate, b.Float(-2)))
	}
	slow := func() words { return words{b.finite(b.callLibm(libm.Pow, b.Pin(x, b.Anchor()), y))} }
	if estimate == nil {
		return b.finite(b.callLibm(libm.Pow, x, y))
	}
	magnitude := b.Op(ir.FAbs, estimate)
	if y.Float() == 0.5 {
		magnitude = x
	}
	settled := b.Cmp(ir.Eq, b.Op(ir.FAdd, estimate, b.Op(ir.FMul, err, b.Float(margin))), estimate)
	return b.choose(settled, ir.Then, func() words {
		return b.choose(b.Cmp(ir.Ge, magnitude, b.Float(minimum)), ir.Then, func() words { return words{estimate} }, slow)
	}, slow)[0]
}

// toInt converts a float that is already whole, or is to be truncated.
func (b *builder) toInt(x *ir.Value) val {
	b.guard(b.Cmp(ir.Lt, b.Op(ir.FAbs, x), b.Float(0x1p63)))
	return smallVal(b.Op(ir.FloatToInt, x))
}

// complexParts returns the parts of a number; imag is nil for a real one.
func (b *builder) complexParts(v val) (re, im *ir.Value) {
	if v.typ == py.ComplexType {
		return b.word(v, complexReal), b.word(v, complexImag)
	}
	return b.real(v), nil
}

func (b *builder) makeComplex(re, im *ir.Value) val {
	return b.newVirtual(complexForm, py.ComplexType, floatVal(re), floatVal(im))
}

// complexBinary is floatBinary for a complex number and any other. A real operand
// has no imaginary part to compute with, not even a zero.
func (b *builder) complexBinary(op py.BinaryOp, left, right operand) val {
	p, q := b.complexParts(left.val)
	r, s := b.complexParts(right.val)
	f := floatOps[op]
	switch n, _ := right.intConst(); {
	case p == nil || r == nil:
	case op == py.Add || op == py.Sub:
		switch {
		case s == nil:
			s = q
		case q != nil:
			s = b.Op(f, q, s)
		case op == py.Sub:
			s = b.Op(ir.FNeg, s)
		}
		return b.makeComplex(b.Op(f, p, r), s)
	case op == py.Mul && q == nil:
		return b.makeComplex(b.Op(f, p, r), b.Op(f, p, s))
	case op == py.TrueDiv && s == nil:
		b.guard(b.Cmp(ir.Ne, r, b.Float(0)))
		fallthrough
	case op == py.Mul && s == nil:
		return b.makeComplex(b.Op(f, p, r), b.Op(f, q, r))
	case op == py.Mul:
		return b.makeComplex(b.complexProduct(p, q, r, s))
	case op == py.Pow && n == 2:
		// Python multiplies 1 by the square, and raises if that is infinite.
		re, im := b.complexProduct(p, q, p, q)
		re, im = b.complexProduct(b.Float(1), b.Float(0), re, im)
		return b.makeComplex(b.finite(re), b.finite(im))
	case op == py.TrueDiv && q != nil:
		b.guard(b.Op(ir.Or, b.Cmp(ir.Ne, r, b.Float(0)), b.Cmp(ir.Ne, s, b.Float(0))))
		quotient := b.callGo(ir.NoEffects, py.ComplexDiv, p, q, r, s)
		return b.makeComplex(quotient.word(), quotient.word())
	}
	return val{}
}

// complexProduct leaves to the slot a product in which infinities may have made a NaN.
func (b *builder) complexProduct(p, q, r, s *ir.Value) (re, im *ir.Value) {
	re = b.Op(ir.FSub, b.Op(ir.FMul, p, r), b.Op(ir.FMul, q, s))
	b.guard(b.Cmp(ir.Eq, re, re))
	return re, b.Op(ir.FAdd, b.Op(ir.FMul, p, s), b.Op(ir.FMul, q, r))
}
