package objects

// Complex arithmetic as in Annex G of C11: a product or quotient that comes out
// as two NaNs is computed again if an operand was infinite.

import (
	"math"

	"github.com/krait-lang/krait/libm"
)

func bothNaN(z complex128) bool { return math.IsNaN(real(z)) && math.IsNaN(imag(z)) }

func anyInf(z complex128) bool { return math.IsInf(real(z), 0) || math.IsInf(imag(z), 0) }

// IsFiniteComplex reports whether both parts of z are finite.
func IsFiniteComplex(z complex128) bool { return IsFinite(real(z)) && IsFinite(imag(z)) }

// direction maps each infinite part of z to 1 and any other to 0, keeping the signs.
func direction(z complex128) complex128 {
	unit := func(x float64) float64 {
		if math.IsInf(x, 0) {
			return math.Copysign(1, x)
		}
		return math.Copysign(0, x)
	}
	return complex(unit(real(z)), unit(imag(z)))
}

// tamed prepares a factor of a product that is known to be infinite.
func tamed(z complex128) complex128 {
	if anyInf(z) {
		return direction(z)
	}
	re, im := real(z), imag(z)
	if math.IsNaN(re) {
		re = math.Copysign(0, re)
	}
	if math.IsNaN(im) {
		im = math.Copysign(0, im)
	}
	return complex(re, im)
}

func plainProduct(z, w complex128) complex128 {
	return complex(float64(real(z)*real(w))-float64(imag(z)*imag(w)), float64(real(z)*imag(w))+float64(imag(z)*real(w)))
}

func scaled(z complex128, k float64) complex128 { return complex(real(z)*k, imag(z)*k) }

func conjugate(z complex128) complex128 { return complex(real(z), -imag(z)) }

// ComplexMul returns z * w.
func ComplexMul(z, w complex128) complex128 {
	p := plainProduct(z, w)
	if bothNaN(p) && (anyInf(z) || anyInf(w) || anyInf(scaled(z, real(w))) || anyInf(scaled(z, imag(w)))) {
		return scaled(plainProduct(tamed(z), tamed(w)), math.Inf(1))
	}
	return p
}

// ComplexDiv returns z / w by Smith's method. w is not zero.
func ComplexDiv(z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	q := complex(NaN(), NaN())
	switch {
	case math.Abs(c) >= math.Abs(d):
		ratio := d / c
		size := c + float64(d*ratio)
		q = complex((a+float64(b*ratio))/size, (b-float64(a*ratio))/size)
	case math.Abs(d) > math.Abs(c):
		ratio := c / d
		size := float64(c*ratio) + d
		q = complex((float64(a*ratio)+b)/size, (float64(b*ratio)-a)/size)
	}
	switch {
	case bothNaN(q) && anyInf(z) && IsFiniteComplex(w):
		return scaled(plainProduct(direction(z), conjugate(w)), math.Inf(1))
	case bothNaN(q) && anyInf(w) && IsFiniteComplex(z):
		return scaled(plainProduct(z, conjugate(direction(w))), 0)
	}
	return q
}

// realOverComplex is ComplexDiv for a dividend with no imaginary part, not even a zero.
func realOverComplex(x float64, w complex128) complex128 {
	c, d := real(w), imag(w)
	q := complex(NaN(), NaN())
	switch {
	case math.Abs(c) >= math.Abs(d):
		ratio := d / c
		size := c + float64(d*ratio)
		q = complex(x/size, -x*ratio/size)
	case math.Abs(d) > math.Abs(c):
		ratio := c / d
		size := float64(c*ratio) + d
		q = complex(x*ratio/size, -x/size)
	}
	if bothNaN(q) && anyInf(w) && IsFinite(x) {
		return scaled(scaled(conjugate(direction(w)), x), 0)
	}
	return q
}

// ComplexPow returns z ** w. ok is false if that divides by zero.
func ComplexPow(z, w complex128) (r complex128, ok bool) {
	if n := real(w); imag(w) == 0 && n == math.Floor(n) && math.Abs(n) <= 100 {
		r = 1
		for k := int(math.Abs(n)); k > 0; k >>= 1 {
			if k&1 != 0 {
				r = ComplexMul(r, z)
			}
			z = ComplexMul(z, z)
		}
		if n > 0 {
			return r, true
		}
		return ComplexDiv(1, r), r != 0
	}
	if z == 0 {
		return 0, imag(w) == 0 && !(real(w) < 0)
	}
	radius, angle := real(z), imag(z)
	if !(radius > 0) || angle != 0 {
		radius, angle = ComplexAbs(z), libm.Atan2.Call2(imag(z), real(z))
	}
	length, phase := libm.Pow.Call2(radius, real(w)), float64(angle*real(w))
	if imag(w) != 0 {
		length *= libm.Exp.Call(-angle * imag(w))
		phase += float64(imag(w) * libm.Log.Call(radius))
	}
	r = complex(length*libm.Cos.Call(phase), length*libm.Sin.Call(phase))
	return r, !math.IsInf(phase, 0)
}

// ComplexAbs returns the magnitude of z, which is infinite if it is too large.
func ComplexAbs(z complex128) float64 { return libm.Hypot.Call2(real(z), imag(z)) }
