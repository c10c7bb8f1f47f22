package decimal

// The arithmetic operations. Their operands are not NaNs: the caller propagates those.

import (
	pymath "github.com/krait-lang/krait/modules/math"
	py "github.com/krait-lang/krait/objects"
)

func (c *calc) plus(x number) number {
	if x.isZero() && c.rounding != floor {
		x.neg = false
	}
	return c.fit(x)
}

func (c *calc) minus(x number) number { return c.plus(x.withSign(!x.neg)) }

func (c *calc) abs(x number) number { return c.fit(x.withSign(false)) }

func (c *calc) add(x, y number) number {
	switch {
	case x.kind == infinite && y.kind == infinite && x.neg != y.neg:
		return c.fail(invalid)
	case x.kind == infinite:
		return x
	case y.kind == infinite:
		return y
	case x.exp < y.exp:
		x, y = y, x
	}
	// An operand far below the last digit that is kept matters only by being zero or not.
	if x.exp-y.exp > 19 && x.coef != zero {
		if limit := min(x.exp, x.adjusted()-c.prec) - 2; y.adjusted() < limit {
			y.coef, y.exp = py.Int(py.IntSign(y.coef)), limit
		}
		if x.exp-y.exp > maxDigits {
			return c.fail(noMemory)
		}
	}
	sum := number{coef: timesTen(x.coef, x.exp-y.exp)}
	switch {
	case x.neg == y.neg:
		sum.coef = py.IntAdd(sum.coef, y.coef)
	case py.IntCompare(sum.coef, y.coef) >= 0:
		sum.coef = py.IntSub(sum.coef, y.coef)
	default:
		sum.coef, sum.neg = py.IntSub(y.coef, sum.coef), true
	}
	if sum.exp, sum.neg = y.exp, sum.neg != x.neg; sum.coef == zero && x.neg != y.neg {
		sum.neg = c.rounding == floor
	}
	return c.fit(sum)
}

func (c *calc) subtract(x, y number) number { return c.add(x, y.withSign(!y.neg)) }

func (c *calc) exactProduct(x, y number) number {
	switch {
	case x.kind == finite && y.kind == finite:
		return number{coef: py.IntMul(x.coef, y.coef), exp: x.exp + y.exp, neg: x.neg != y.neg}
	case x.isZero() || y.isZero():
		return c.fail(invalid)
	}
	return infinity(x.neg != y.neg)
}

func (c *calc) multiply(x, y number) number { return c.fit(c.exactProduct(x, y)) }

// fma accepts NaNs, because a product that is invalid comes before a NaN addend.
func (c *calc) fma(x, y, z number) number {
	product, found := c.propagate(x, y)
	if !found {
		product = c.exactProduct(x, y)
	}
	if c.raised&invalid != 0 {
		return product
	}
	if nan, found := c.propagate(product, z); found {
		return nan
	}
	return c.add(product, z)
}

// sticky marks a truncated result as inexact in its last digit, which is beyond the precision.
func (x number) sticky() number {
	if py.IntMod(x.coef, py.Int(5)) == zero {
		x.coef = py.IntAdd(x.coef, one)
	}
	return x
}

// hugePrecision is a precision that a program sets only to make exact results stay exact.
const hugePrecision = 1 << 26

// endless computes a result whose digits may not end, such as a quotient.
// truncated returns over prec digits of it. An exact result has at most
// exactDigits, and gets the exponent nearest to ideal.
func (c *calc) endless(ideal, exactDigits int, truncated func(prec int) (x number, exact bool)) number {
	if c.prec > hugePrecision {
		if x, exact := truncated(exactDigits); exact {
			return c.fit(x.stripped(ideal - x.exp))
		}
		if c.prec > maxDigits {
			return c.fail(noMemory)
		}
	}
	x, exact := truncated(c.prec)
	if !exact {
		return c.fit(x.sticky())
	}
	return c.fit(x.stripped(ideal - x.exp))
}

func (c *calc) divide(x, y number) number {
	neg, ideal := x.neg != y.neg, x.exp-y.exp
	switch {
	case x.kind == infinite && y.kind == infinite:
		return c.fail(invalid)
	case x.kind == infinite:
		return infinity(neg)
	case y.kind == infinite:
		c.raised |= clamped
		return number{coef: zero, exp: c.etiny(), neg: neg}
	case y.coef == zero:
		return c.divideByZero(x, neg)
	case x.coef == zero:
		return c.fit(number{coef: zero, exp: ideal, neg: neg})
	}
	above, below := x.digits(), y.digits()
	return c.endless(ideal, above+3*below, func(prec int) (number, bool) {
		shift := max(below-above+prec+1, 0)
		q, r := py.IntDivMod(timesTen(x.coef, shift), y.coef)
		return number{coef: q, exp: ideal - shift, neg: neg}, r == zero
	})
}

func (c *calc) divideByZero(x number, neg bool) number {
	if x.isZero() {
		return c.fail(divisionUndefined)
	}
	c.raised |= divisionByZero
	return infinity(neg)
}

// truncatedDivision divides a finite x by a y that is not zero. Neither result is fitted.
func (c *calc) truncatedDivision(x, y number) (q, r number) {
	q = number{coef: zero, neg: x.neg != y.neg}
	if y.kind == infinite {
		return q, x
	}
	exp, excess := min(x.exp, y.exp), x.adjusted()-y.adjusted()
	switch {
	case x.coef == zero || excess < 0:
		r, _ = x.rescaled(exp, down)
		return q, r
	case excess <= min(c.prec, maxDigits):
		r = number{exp: exp, neg: x.neg}
		if q.coef, r.coef = py.IntDivMod(timesTen(x.coef, x.exp-exp), timesTen(y.coef, y.exp-exp)); q.digits() <= c.prec {
			return q, r
		}
	}
	q = c.fail(divisionImpossible)
	return q, q
}

func (c *calc) divideInteger(x, y number) number {
	switch {
	case x.kind == infinite:
		return c.divide(x, y)
	case y.isZero():
		return c.divideByZero(x, x.neg != y.neg)
	}
	q, _ := c.truncatedDivision(x, y)
	return c.fit(q)
}

func (c *calc) remainder(x, y number) number {
	switch {
	case x.isZero() && y.isZero():
		return c.fail(divisionUndefined)
	case x.kind == infinite || y.isZero():
		return c.fail(invalid)
	}
	_, r := c.truncatedDivision(x, y)
	return c.fit(r)
}

func (c *calc) divMod(x, y number) (q, r number) {
	if nan, found := c.propagate(x, y); found {
		return nan, nan
	}
	return c.divideInteger(x, y), c.remainder(x, y)
}

func (c *calc) remainderNear(x, y number) number {
	if x.kind != finite || y.kind != finite || y.isZero() {
		return c.remainder(x, y)
	}
	q, r := c.truncatedDivision(x, y)
	if r.isNaN() {
		return r
	}
	twice := r
	twice.coef = py.IntLShift(r.coef, 1)
	if halfEven.away(q.coef, false, compareMagnitudes(twice, y)) {
		if countDigits(py.IntAdd(q.coef, one)) > c.prec {
			return c.fail(divisionImpossible)
		}
		r.coef, r.neg = py.IntSub(timesTen(y.coef, y.exp-r.exp), r.coef), !r.neg
	}
	return c.fit(r)
}

func (c *calc) sqrt(x number) number {
	switch {
	case x.isZero():
		x.exp >>= 1
		return c.fit(x)
	case x.neg:
		return c.fail(invalid)
	case x.kind == infinite:
		return x
	}
	c.rounding = halfEven
	return c.endless(x.exp>>1, x.digits(), func(prec int) (number, bool) {
		shift := max(2*prec+2-x.digits(), 0)
		shift += (x.exp - shift) & 1
		square := timesTen(x.coef, shift)
		root := pymath.IntSqrt(square)
		return number{coef: root, exp: (x.exp - shift) / 2}, py.IntCompare(py.IntMul(root, root), square) == 0
	})
}

// roundTo is rescaled, with the conditions that it signals.
func (c *calc) roundTo(x number, exp int) number {
	r, exact := x.rescaled(exp, c.rounding)
	if exp > x.exp && x.coef != zero {
		c.raised |= rounded
	}
	if !exact {
		c.raised |= inexact
	}
	return r
}

func (c *calc) quantize(x, model number) number {
	switch {
	case x.kind == infinite && model.kind == infinite:
		return x
	case x.kind != model.kind || model.exp < c.etiny() || model.exp > c.emax:
		return c.fail(invalid)
	case x.coef != zero && x.adjusted()-model.exp >= min(c.prec, maxDigits):
		return c.fail(invalid)
	}
	if x = c.roundTo(x, model.exp); x.digits() > c.prec || x.adjusted() > c.emax {
		c.raised &^= rounded | inexact
		return c.fail(invalid)
	}
	return c.fit(x)
}

func (c *calc) toIntegralExact(x number) number {
	if x.kind == infinite || x.exp >= 0 {
		return x
	}
	return c.roundTo(x, 0)
}

func (c *calc) toIntegral(x number) number {
	quiet := *c
	return quiet.toIntegralExact(x)
}

func (c *calc) normalize(x number) number {
	if x = c.fit(x); x.isZero() || x.kind != finite {
		x.exp = 0
		return x
	}
	if c.clamp {
		return x.stripped(c.etop() - x.exp)
	}
	return x.stripped(maxDigits)
}
