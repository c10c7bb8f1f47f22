package build

import (
	"math"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/libm"
	pymath "github.com/krait-lang/krait/modules/math"
)

// A function that is accurate to little more than half an ulp returns the nearest
// float, unless the true result is almost halfway between two. A few fused
// operations can often give that float and its error, and then only a close call
// needs the function itself.

// precise is the unevaluated sum hi + lo, where lo is tiny. It is nil if hi is exact.
type precise struct{ hi, lo *ir.Value }

func (b *builder) plus(x, y *ir.Value) *ir.Value {
	if y == nil {
		return x
	}
	return b.Op(ir.FAdd, x, y)
}

// fused returns x*y + z with one rounding. A nil x counts as zero.
func (b *builder) fused(x, y, z *ir.Value) *ir.Value {
	if x == nil {
		return z
	}
	return b.Op(ir.FMulSub, x, y, b.Op(ir.FNeg, z))
}

func (b *builder) preciseProduct(x, y precise) precise {
	hi := b.Op(ir.FMul, x.hi, y.hi)
	return precise{hi, b.fused(x.lo, y.hi, b.fused(y.lo, x.hi, b.Op(ir.FMulSub, x.hi, y.hi, hi)))}
}

func (b *builder) preciseSum(x, y precise) precise {
	hi := b.Op(ir.FAdd, x.hi, y.hi)
	part := b.Op(ir.FSub, hi, x.hi)
	lost := b.Op(ir.FAdd, b.Op(ir.FSub, x.hi, b.Op(ir.FSub, hi, part)), b.Op(ir.FSub, y.hi, part))
	return precise{hi, b.plus(b.plus(lost, x.lo), y.lo)}
}

func (b *builder) preciseRoot(x precise) precise {
	root := b.Op(ir.FSqrt, x.hi)
	rest := b.plus(b.Op(ir.FNeg, b.Op(ir.FMulSub, root, root, x.hi)), x.lo)
	return precise{root, b.Op(ir.FDiv, rest, b.Op(ir.FAdd, root, root))}
}

func (b *builder) preciseInverse(x precise) precise {
	inverse := b.Op(ir.FDiv, b.Float(1), x.hi)
	excess := b.fused(x.lo, inverse, b.Op(ir.FMulSub, x.hi, inverse, b.Float(1)))
	return precise{inverse, b.Op(ir.FMul, b.Op(ir.FNeg, excess), inverse)}
}

// normalized makes hi the float nearest the sum.
func (b *builder) normalized(x precise) precise {
	hi := b.Op(ir.FAdd, x.hi, x.lo)
	return precise{hi, b.Op(ir.FAdd, b.Op(ir.FSub, x.hi, hi), x.lo)}
}

// settled returns the condition that a normalized x is within the given part of an ulp of its hi.
func (b *builder) settled(x precise, ulps float64) *ir.Value {
	return b.Cmp(ir.Eq, b.Op(ir.FAdd, x.hi, b.Op(ir.FMul, x.lo, b.Float(0.5/ulps))), x.hi)
}

// nearest returns the hi of a normalized x if that is settled,
// and the result of slow otherwise. It is also left to slow unless least is
// large enough for nothing to have underflowed. An overflow makes a NaN, which fails.
func (b *builder) nearest(x precise, ulps float64, least *ir.Value, slow func(anchor *ir.Value) *ir.Value) *ir.Value {
	fallBack := func() words { return words{slow(b.Anchor())} }
	return b.choose(b.settled(x, ulps), ir.Then, func() words {
		large := b.Cmp(ir.Ge, b.Op(ir.FAbs, least), b.Float(0x1p-900))
		return b.choose(large, ir.Then, func() words { return words{x.hi} }, fallBack)
	}, fallBack)[0]
}

// maxPreciseExponent bounds the powers that are cheaper than a call of pow.
const maxPreciseExponent = 16

// power returns x ** y as the platform's pow does, which is accurate to 0.505 ulp.
func (b *builder) power(x, y *ir.Value) *ir.Value {
	size := math.Abs(y.Float())
	if !y.IsConst() || size == 0 || size > maxPreciseExponent || 2*size != math.Floor(2*size) {
		return b.finite(b.callLibm(libm.Pow, x, y))
	}
	if y.Float() == 1 {
		return x
	}
	var result precise
	multiply := func(factor precise) {
		if result.hi != nil {
			factor = b.preciseProduct(result, factor)
		}
		result = factor
	}
	if size != math.Floor(size) {
		multiply(b.preciseRoot(precise{hi: x}))
	}
	for n, square := int(size), (precise{hi: x}); n > 0; n, square = n>>1, b.preciseProduct(square, square) {
		if n&1 != 0 {
			multiply(square)
		}
	}
	least := result.hi
	if size == 0.5 {
		least = x
	}
	if y.Float() < 0 {
		result = b.preciseInverse(result)
		least = b.Select(b.Cmp(ir.Lt, b.Op(ir.FAbs, least), b.Float(1)), least, result.hi)
	}
	if exponent := y.Float(); exponent != 2 && exponent != 0.5 && exponent != -1 { // those take one rounding
		result = b.normalized(result)
	}
	return b.nearest(result, 0.49, least, func(anchor *ir.Value) *ir.Value {
		return b.finite(b.callLibm(libm.Pow, b.Pin(x, anchor), y))
	})
}

// hypot is math.hypot of two or three floats, which is all but correctly rounded.
func (b *builder) hypot(sides []*ir.Value) *ir.Value {
	square := func(x *ir.Value) precise { return b.preciseProduct(precise{hi: x}, precise{hi: x}) }
	sum := square(sides[0])
	for _, x := range sides[1:] {
		sum = b.preciseSum(sum, square(x))
	}
	third := append(sides[2:len(sides):len(sides)], b.Float(0))[0]
	return b.nearest(b.normalized(b.preciseRoot(sum)), 0.4999, sum.hi, func(anchor *ir.Value) *ir.Value {
		return b.callGo(ir.NoEffects, pymath.Hypot, b.Pin(sides[0], anchor), sides[1], third).word()
	})
}
