package decimal

// Operations on the representation: orderings, neighbours, exponents and single digits.

import (
	"cmp"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

func (c *calc) compare(x, y number) number { return whole(compareValues(x, y)) }

func (c *calc) compareSignal(x, y number) number {
	if nan, found := c.propagate(x, y); found {
		c.raised |= invalid
		return nan
	}
	return c.compare(x, y)
}

func totalOrder(x, y number) int {
	switch {
	case x.neg != y.neg:
		return x.sign()
	case x.isNaN() || y.isNaN():
		return x.sign() * cmp.Or(cmp.Compare(x.kind, y.kind), py.IntCompare(x.coef, y.coef))
	}
	return x.sign() * cmp.Or(compareMagnitudes(x, y), cmp.Compare(x.exp, y.exp))
}

func (c *calc) compareTotal(x, y number) number { return whole(totalOrder(x, y)) }

func (c *calc) compareTotalMagnitude(x, y number) number {
	return c.compareTotal(x.withSign(false), y.withSign(false))
}

// extreme returns the operand that is further in the given direction. It prefers a number to a quiet NaN.
func (c *calc) extreme(x, y number, direction int, order func(x, y number) int) number {
	switch {
	case x.kind == quietNaN && !y.isNaN():
		return c.fit(y)
	case y.kind == quietNaN && !x.isNaN():
		return c.fit(x)
	}
	if nan, found := c.propagate(x, y); found {
		return nan
	}
	if cmp.Or(order(x, y), totalOrder(x, y)) == -direction {
		x = y
	}
	return c.fit(x)
}

func (c *calc) max(x, y number) number          { return c.extreme(x, y, 1, compareValues) }
func (c *calc) min(x, y number) number          { return c.extreme(x, y, -1, compareValues) }
func (c *calc) maxMagnitude(x, y number) number { return c.extreme(x, y, 1, compareMagnitudes) }
func (c *calc) minMagnitude(x, y number) number { return c.extreme(x, y, -1, compareMagnitudes) }

// neighbour returns the next representable number below x or above it.
func (c *calc) neighbour(x number, below bool) number {
	if x.kind == infinite && x.neg != below {
		return c.largest(x.neg)
	}
	quiet := *c
	if quiet.rounding = ceiling; below {
		quiet.rounding = floor
	}
	next := quiet.fit(x)
	if compareValues(next, x) == 0 {
		next = quiet.add(x, number{coef: one, exp: c.etiny() - 1, neg: below})
	}
	c.raised |= quiet.raised & noMemory
	return next
}

func (c *calc) nextMinus(x number) number { return c.neighbour(x, true) }
func (c *calc) nextPlus(x number) number  { return c.neighbour(x, false) }

func (c *calc) nextToward(x, y number) number {
	order := compareValues(x, y)
	if order == 0 {
		return x.withSign(y.neg)
	}
	switch x = c.neighbour(x, order > 0); {
	case x.kind == infinite:
		c.raised |= overflow | inexact | rounded
	case x.adjusted() < c.emin:
		if c.raised |= underflow | subnormal | inexact | rounded; x.isZero() {
			c.raised |= clamped
		}
	}
	return x
}

func (c *calc) logb(x number) number {
	switch {
	case x.kind == infinite:
		return infinity(false)
	case x.isZero():
		return c.divideByZero(whole(1), true)
	}
	return c.fit(whole(x.adjusted()))
}

// count returns an operand that must be an integer with exponent 0, no larger than limit.
func (x number) count(limit int) (int, bool) {
	return x.sign() * int(x.coef.Int()), x.kind == finite && x.exp == 0 && x.coef.IsInt() && x.coef.Int() <= int64(limit)
}

func (c *calc) scaleb(x, by number) number {
	n, ok := by.count(2 * (c.emax + c.prec))
	switch {
	case !ok:
		return c.fail(invalid)
	case x.kind == finite:
		x.exp += n
	}
	return c.fit(x)
}

// padded returns the last prec digits of the coefficient, with leading zeros.
func (c *calc) padded(x number) string {
	digits := x.digitText()
	return strings.Repeat("0", max(c.prec-len(digits), 0)) + digits[max(len(digits)-c.prec, 0):]
}

// slide moves the digits of x to the left. filler gives the digits that come in on either side.
func (c *calc) slide(x, by number, filler number) number {
	n, ok := by.count(c.prec)
	switch {
	case !ok:
		return c.fail(invalid)
	case c.prec > maxDigits:
		return c.fail(noMemory)
	case x.kind == finite:
		side := c.padded(filler)
		x.coef = py.IntFromDigits((side + c.padded(x) + side)[c.prec+n:][:c.prec], 10)
	}
	return x
}

func (c *calc) shift(x, by number) number  { return c.slide(x, by, whole(0)) }
func (c *calc) rotate(x, by number) number { return c.slide(x, by, x) }

// logical applies a bitwise operation to numbers whose digits are all 0 or 1.
func (c *calc) logical(x, y number, op func(a, b py.Value) py.Value) number {
	var operands [2]py.Value
	for i, v := range [...]number{x, y} {
		digits := v.digitText()
		if v.kind != finite || v.neg || v.exp != 0 || strings.Trim(digits, "01") != "" {
			return c.fail(invalid)
		}
		operands[i] = py.IntFromDigits(digits[max(len(digits)-c.prec, 0):], 2)
	}
	return fromInt(py.IntFromDigits(py.BigOf(op(operands[0], operands[1])).Text(2), 10))
}

func (c *calc) and(x, y number) number { return c.logical(x, y, py.IntAnd) }
func (c *calc) or(x, y number) number  { return c.logical(x, y, py.IntOr) }
func (c *calc) xor(x, y number) number { return c.logical(x, y, py.IntXor) }

func (c *calc) invert(x number) number {
	ones := c.largest(false)
	return c.xor(x, fromInt(py.IntFloorDiv(ones.coef, py.Int(9))))
}

func (c *calc) isSubnormal(x number) bool {
	return x.kind == finite && !x.isZero() && x.adjusted() < c.emin
}

func (c *calc) isNormal(x number) bool { return x.kind == finite && !x.isZero() && !c.isSubnormal(x) }

func (c *calc) class(x number) string {
	sign := "+"
	if x.neg {
		sign = "-"
	}
	switch {
	case x.isNaN():
		return specialNames[x.kind]
	case x.kind == infinite:
		return sign + "Infinity"
	case x.isZero():
		return sign + "Zero"
	case c.isSubnormal(x):
		return sign + "Subnormal"
	}
	return sign + "Normal"
}

func sameQuantum(x, y number) bool {
	return x.isNaN() && y.isNaN() || x.kind == y.kind && x.exp == y.exp
}
