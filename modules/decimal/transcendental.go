package decimal

// exp, the logarithms and powers. The functions are evaluated in binary fixed
// point, where an int n at w bits stands for n / 2**w, with more and more bits
// until the rounded result is certain (Ziv's strategy).

import (
	"math"

	py "github.com/krait-lang/krait/objects"
)

// fixed returns a finite x at w bits.
func (x number) fixed(w int) py.Value {
	if x.adjusted() < -w {
		return zero
	}
	return py.IntFloorDiv(py.IntLShift(timesTen(x.signedCoef(), max(x.exp, 0)), w), pow10(max(-x.exp, 0)))
}

func mulFixed(a, b py.Value, w int) py.Value { return py.IntRShift(py.IntMul(a, b), w) }

// expFixed returns e**x for |x| < 4. It sums the series for x / 2**halvings and squares the sum.
func expFixed(x py.Value, w int) py.Value {
	halvings := int(math.Sqrt(float64(w))) + 2
	guard := halvings + 32
	x, w = py.IntLShift(x, guard-halvings), w+guard
	sum := py.IntLShift(one, w)
	for term, k := x, 2; py.IntBitLen(term) > 1; k++ {
		sum, term = py.IntAdd(sum, term), py.IntFloorDiv(mulFixed(term, x, w), py.Int(k))
	}
	for range halvings {
		sum = mulFixed(sum, sum, w)
	}
	return py.IntRShift(sum, guard)
}

// lnFixed returns ln(x) for 1 <= x <= 10, by Newton's method at doubling precision.
func lnFixed(x py.Value, w int) py.Value {
	if w <= 48 {
		return py.Int(int64(math.Ldexp(math.Log(math.Ldexp(float64(x.Int()), -w)), w)))
	}
	lower := w/2 + 12
	guess := py.IntLShift(lnFixed(py.IntRShift(x, w-lower), lower), w-lower)
	return py.IntAdd(guess, py.IntSub(mulFixed(x, expFixed(py.IntNeg(guess), w), w), py.IntLShift(one, w)))
}

func lnTen(w int) py.Value { return lnFixed(whole(10).fixed(w), w) }

// exponentBits is the room that multiplying by a decimal exponent takes.
const exponentBits = 72

// refine rounds an irrational number, half to even. approximate returns it as
// n * 10**exp, with n at w bits and wrong in at most its last 10.
func (c *calc) refine(approximate func(w int) (n py.Value, exp int)) number {
	if c.prec > maxDigits {
		return c.fail(noMemory)
	}
	c.rounding = halfEven
	for places := c.prec + 8; ; places += places / 2 {
		w := places*10/3 + 12
		n, exp := approximate(w)
		x := fromInt(mulFixed(n, pow10(places), w))
		x.exp = exp - places
		if x.digits() < c.prec+3 {
			continue
		}
		low, high, trial := x, x, *c
		low.coef, high.coef = py.IntSub(x.coef, py.Int(2)), py.IntAdd(x.coef, py.Int(2))
		if totalOrder(trial.fit(low), trial.fit(high)) == 0 {
			return c.fit(x.sticky())
		}
	}
}

// beyondRange stands for a result too large for any context, or too small.
func beyondRange(large bool) number {
	if large {
		return number{coef: one, exp: 3 * maxExponent}
	}
	return number{coef: one, exp: -3 * maxExponent}
}

func (c *calc) exp(x number) number {
	switch c.rounding = halfEven; {
	case x.kind == infinite && x.neg:
		return whole(0)
	case x.kind == infinite:
		return x
	case x.isZero():
		return whole(1)
	case compareMagnitudes(x, whole(5*maxExponent)) > 0:
		return c.fit(beyondRange(!x.neg))
	}
	return c.refine(func(w int) (py.Value, int) {
		wide := w + exponentBits
		tens, rest := zero, x.fixed(wide)
		if x.adjusted() >= 0 || x.neg && x.adjusted() > -c.prec {
			tens, rest = py.IntDivMod(rest, lnTen(wide))
		}
		return expFixed(py.IntRShift(rest, exponentBits), w), int(tens.Int())
	})
}

// logarithm handles the operands for which ln and log10 agree.
func (c *calc) logarithm(x number, approximate func(mantissa number, tens py.Value, w int) py.Value) number {
	switch {
	case x.isZero():
		return infinity(true)
	case x.neg:
		return c.fail(invalid)
	case x.kind == infinite:
		return x
	case compareValues(x, whole(1)) == 0:
		return whole(0)
	}
	mantissa := number{coef: x.coef, exp: 1 - x.digits()}
	return c.refine(func(w int) (py.Value, int) { return approximate(mantissa, py.Int(x.adjusted()), w), 0 })
}

func (c *calc) ln(x number) number {
	return c.logarithm(x, func(mantissa number, tens py.Value, w int) py.Value {
		if tens != zero {
			tens = mulFixed(tens, lnTen(w+exponentBits), exponentBits)
		}
		return py.IntAdd(lnFixed(mantissa.fixed(w), w), tens)
	})
}

func (c *calc) log10(x number) number {
	if c.rounding = halfEven; !x.neg && x.stripped(maxDigits).coef == one {
		return c.fit(whole(x.adjusted()))
	}
	return c.logarithm(x, func(mantissa number, tens py.Value, w int) py.Value {
		return py.IntAdd(py.IntFloorDiv(py.IntLShift(lnFixed(mantissa.fixed(w), w), w), lnTen(w)), py.IntLShift(tens, w))
	})
}

// integer returns the value of a number for which isInteger holds.
func (x number) integer() py.Value {
	x, _ = x.rescaled(0, down)
	return x.signedCoef()
}

func (x number) isOdd() bool { return x.exp <= 0 && x.isInteger() && py.IntLow64(x.integer())&1 != 0 }

// power is x ** y. As in CPython, it is computed with a few extra digits and so
// is not always correctly rounded.
func (c *calc) power(x, y number) number {
	neg, size := x.neg && y.isOdd(), compareMagnitudes(x, whole(1))
	grows := (size > 0) != y.neg
	switch {
	case x.isZero() && y.isZero(), x.neg && !x.isZero() && !y.isInteger():
		return c.fail(invalid)
	case y.isZero():
		return whole(1)
	case size == 0:
		return c.powerOfOne(x.withSign(neg), y)
	case x.isZero() || x.kind == infinite || y.kind == infinite:
		if grows {
			return infinity(neg)
		}
		return number{coef: zero, neg: neg}
	case y.adjusted() > x.digits()+20:
		return c.fit(beyondRange(grows).withSign(neg))
	}
	x.neg = false
	work := working(max(x.digits(), c.prec) + 23)
	if y.isInteger() {
		work = working(c.prec + y.adjusted() + 3)
		x = work.integerPower(x, y.integer())
	} else {
		x = work.exp(work.multiply(y, work.ln(x)))
	}
	if work.raised&(overflow|underflow) != 0 {
		x = beyondRange(grows)
	}
	c.raised |= work.raised & (inexact | rounded | noMemory)
	if x = c.fit(x.withSign(neg)); c.raised&(inexact|subnormal) == inexact|subnormal {
		c.raised |= underflow
	}
	return x
}

func (c *calc) integerPower(x number, n py.Value) number {
	if py.IntSign(n) < 0 {
		c.prec++
		x = c.divide(whole(1), x)
	}
	r, bits := x, py.BigOf(py.IntAbs(n))
	for i := bits.BitLen() - 2; i >= 0 && c.raised&(overflow|underflow|noMemory) == 0; i-- {
		if r = c.multiply(r, r); bits.Bit(i) != 0 {
			r = c.multiply(r, x)
		}
	}
	return r
}

// powerOfOne works out how many zeros follow the point.
func (c *calc) powerOfOne(x, y number) number {
	zeros := c.prec // one too many, so that the result is marked as rounded
	switch {
	case !y.isInteger():
		c.raised |= inexact
	case y.neg || x.exp == 0:
		zeros = 0
	case y.adjusted() < 18:
		if n := py.IntMul(y.integer(), py.Int(-x.exp)); n.IsInt() {
			zeros = min(zeros, int(n.Int()))
		}
	}
	if zeros > maxDigits {
		return c.fail(noMemory)
	}
	return c.fit(number{coef: pow10(zeros), exp: -zeros, neg: x.neg})
}

// powerModulo is pow(x, y, m), exactly.
func (c *calc) powerModulo(x, y, m number) number {
	if !x.isInteger() || !y.isInteger() || !m.isInteger() || m.isZero() || m.adjusted() >= c.prec ||
		y.neg && !y.isZero() || x.isZero() && y.isZero() {
		return c.fail(invalid)
	}
	modulus := py.IntAbs(m.integer())
	raise := func(base, exp py.Value) py.Value {
		r, _ := py.IntPowMod(nil, base, exp, modulus) // cannot fail: the modulus is positive and exp is not negative
		return r
	}
	x, y = x.stripped(-x.exp), y.stripped(-y.exp)
	r := raise(py.IntMul(x.coef, raise(py.Int(10), py.Int(max(x.exp, 0)))), y.coef)
	for range y.exp {
		r = raise(r, py.Int(10))
	}
	return number{coef: r, neg: x.neg && y.isOdd()}
}
