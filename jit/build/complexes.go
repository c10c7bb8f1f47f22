package build

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/libm"
	"github.com/krait-lang/krait/modules/cmath"
	py "github.com/krait-lang/krait/objects"
)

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
	case op == py.Pow && 1 <= n && n <= 16:
		return b.complexPower(p, q, n)
	case op == py.Pow && -16 <= n && n < 0:
		p, q = b.complexParts(b.complexPower(p, q, -n))
		re, im := b.complexParts(b.complexQuotient(b.Float(1), b.Float(0), p, q))
		return b.makeComplex(b.finite(re), b.finite(im))
	case op == py.TrueDiv:
		return b.complexQuotient(p, q, r, s)
	}
	return val{}
}

// complexProduct leaves to the slot a product in which infinities may have made a NaN.
func (b *builder) complexProduct(p, q, r, s *ir.Value) (re, im *ir.Value) {
	re = b.Op(ir.FSub, b.Op(ir.FMul, p, r), b.Op(ir.FMul, q, s))
	b.guard(b.Cmp(ir.Eq, re, re))
	return re, b.Op(ir.FAdd, b.Op(ir.FMul, p, s), b.Op(ir.FMul, q, r))
}

// complexPower multiplies in the order that py.ComplexPow does.
func (b *builder) complexPower(p, q *ir.Value, n int64) val {
	re, im := b.Float(1), b.Float(0)
	for ; ; p, q = b.complexProduct(p, q, p, q) {
		if n&1 != 0 {
			re, im = b.complexProduct(re, im, p, q)
		}
		if n >>= 1; n == 0 {
			return b.makeComplex(b.finite(re), b.finite(im))
		}
	}
}

// complexQuotient is Smith's method without a branch. q is nil for a real dividend.
// It leaves to the slot a NaN, which is also what a zero divisor gives.
func (b *builder) complexQuotient(p, q, r, s *ir.Value) val {
	flat := b.Cmp(ir.Ge, b.Op(ir.FAbs, r), b.Op(ir.FAbs, s))
	major, minor := b.Select(flat, r, s), b.Select(flat, s, r)
	ratio := b.Op(ir.FDiv, minor, major)
	size := b.Op(ir.FAdd, major, b.Op(ir.FMul, minor, ratio))
	pRatio := b.Op(ir.FMul, p, ratio)
	re, im := b.Select(flat, p, pRatio), b.Op(ir.FNeg, b.Select(flat, pRatio, p))
	if q != nil {
		qRatio := b.Op(ir.FMul, q, ratio)
		re, im = b.Op(ir.FAdd, re, b.Select(flat, qRatio, q)), b.Op(ir.FAdd, b.Select(flat, q, qRatio), im)
	}
	re = b.Op(ir.FDiv, re, size)
	b.guard(b.Cmp(ir.Eq, re, re))
	return b.makeComplex(re, b.Op(ir.FDiv, im, size))
}

// complexFunction is numeric for a function of one complex number.
func (b *builder) complexFunction(name string, z val) val {
	re, im := b.complexParts(z)
	switch name {
	case "builtins.abs":
		b.finite(b.squaredLength(re, im))
		return floatVal(b.callLibm(libm.Hypot, re, im))
	case "complex.conjugate":
		return b.makeComplex(re, b.Op(ir.FNeg, im))
	case "cmath.phase":
		return floatVal(b.callLibm(libm.Atan2, im, re))
	case "cmath.sqrt":
		root := b.callGo(ir.NoEffects, cmath.Sqrt, re, im)
		return b.makeComplex(root.word(), root.word())
	case "cmath.log":
		log := b.callGo(ir.NoEffects, cmath.Log, re, im)
		re, im = log.word(), log.word()
		b.guard(b.CmpInt(ir.Eq, log.word(), 0))
		return b.makeComplex(re, im)
	case "cmath.exp":
		b.guard(b.Cmp(ir.Lt, b.Op(ir.FAbs, re), b.Float(700)))
		one := func() words { return words{b.Float(1)} }
		return b.fromPolar(b.choose(b.Cmp(ir.Eq, re, b.Float(0)), ir.Either, one,
			func() words { return words{b.callLibm(libm.Exp, b.Pin(re, b.Anchor()))} })[0], im)
	}
	return val{}
}

// fromPolar is cmath.rect for a finite radius.
func (b *builder) fromPolar(radius, angle *ir.Value) val {
	b.finite(angle)
	return b.makeComplex(b.Op(ir.FMul, radius, b.elementary(libm.Cos, angle)), b.Op(ir.FMul, radius, b.elementary(libm.Sin, angle)))
}

func (b *builder) squaredLength(re, im *ir.Value) *ir.Value {
	return b.Op(ir.FAdd, b.Op(ir.FMul, re, re), b.Op(ir.FMul, im, im))
}

// equalComplexes returns the condition that a complex number equals another, or a real one.
func (b *builder) equalComplexes(z, w val) *ir.Value {
	p, q := b.complexParts(z)
	if w.isReal() {
		return b.Op(ir.And, b.Cmp(ir.Eq, p, b.exactFloat(w)), b.Cmp(ir.Eq, q, b.Float(0)))
	}
	r, s := b.complexParts(w)
	return b.Op(ir.And, b.Cmp(ir.Eq, p, r), b.Cmp(ir.Eq, q, s))
}

// compareFloats returns the condition that x c y. If x is abs of a complex number,
// the squares almost always decide that, and the call of hypot is then dead.
func (b *builder) compareFloats(c ir.Cond, x, y *ir.Value) *ir.Value {
	if x.Op != ir.CallC || len(x.Args) != 3 || x.Args[0] != b.Int(int64(libm.Hypot.Address())) || c == ir.Eq || c == ir.Ne {
		return b.Cmp(c, x, y)
	}
	re, im := x.Args[1], x.Args[2]
	square, limit := b.squaredLength(re, im), b.Op(ir.FMul, y, b.Op(ir.FAbs, y))
	blur := b.Op(ir.FAdd, b.Op(ir.FMul, b.Op(ir.FAbs, limit), b.Float(0x1p-45)), b.Float(0x1p-1000))
	side := b.choose(b.Cmp(ir.Gt, b.Op(ir.FAbs, b.Op(ir.FSub, square, limit)), blur), ir.Then,
		func() words { return words{square, limit} },
		func() words { return words{b.callLibm(libm.Hypot, b.Pin(re, b.Anchor()), im), y} })
	return b.Cmp(c, side[0], side[1])
}
