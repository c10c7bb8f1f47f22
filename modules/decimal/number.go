package decimal

// Numbers, and the rounding that ends every operation.

import (
	"cmp"
	"math"

	py "github.com/krait-lang/krait/objects"
)

type kind uint8

// The kinds, in the order of compare_total.
const (
	finite kind = iota
	infinite
	signalingNaN
	quietNaN
)

// number is coef * 10**exp with a sign. The coefficient is an exact Python int
// that is not negative, so a short one needs no memory. A NaN's is its payload.
type number struct {
	coef py.Value
	exp  int
	neg  bool
	kind kind
}

var (
	zero = py.Value{P: &py.IntTag}
	one  = py.Value{P: &py.IntTag, Bits: 1}
)

func fromInt(n py.Value) number { return number{coef: py.IntAbs(n), neg: py.IntSign(n) < 0} }
func whole(n int) number        { return fromInt(py.Int(n)) }
func infinity(neg bool) number  { return number{coef: zero, neg: neg, kind: infinite} }

func (x number) isNaN() bool  { return x.kind >= signalingNaN }
func (x number) isZero() bool { return x.kind == finite && x.coef == zero }
func (x number) digits() int  { return countDigits(x.coef) }

// adjusted returns the exponent of the first digit.
func (x number) adjusted() int { return x.exp + x.digits() - 1 }

func (x number) withSign(neg bool) number {
	x.neg = neg
	return x
}

func (x number) signedCoef() py.Value {
	if x.neg {
		return py.IntNeg(x.coef)
	}
	return x.coef
}

var smallPowers = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// Powers of ten are cached, under the interpreter's lock. The map is emptied when
// it holds too many digits.
var (
	mediumPowers [256]py.Value
	largePowers  map[int]py.Value
	cachedDigits int
)

func pow10(n int) py.Value {
	switch {
	case n < len(smallPowers):
		return py.Uint(smallPowers[n])
	case n < len(mediumPowers):
		if mediumPowers[n].IsZero() {
			mediumPowers[n] = py.IntPow(py.Int(10), n)
		}
		return mediumPowers[n]
	}
	p, ok := largePowers[n]
	if !ok {
		if largePowers == nil || cachedDigits > 1<<25 {
			largePowers, cachedDigits = map[int]py.Value{}, 0
		}
		p = py.IntPow(py.Int(10), n)
		largePowers[n], cachedDigits = p, cachedDigits+n
	}
	return p
}

// countDigits returns the length of n in decimal, which is 1 for zero.
func countDigits(n py.Value) int {
	if n.IsInt() {
		return py.DecimalSize(n.Int())
	}
	size := py.IntBitLen(n)
	guess := int(float64(size) * (math.Ln2 / math.Ln10)) // the length, or one less
	if guess != int(float64(size-1)*(math.Ln2/math.Ln10)) && py.IntCompare(n, pow10(guess)) < 0 {
		return guess
	}
	return guess + 1
}

// timesTen returns n * 10**k for k >= 0.
func timesTen(n py.Value, k int) py.Value {
	if n == zero || k == 0 {
		return n
	}
	return py.IntMul(n, pow10(k))
}

// stripped removes up to limit trailing zeros from the coefficient.
func (x number) stripped(limit int) number {
	if x.coef == zero {
		return x
	}
	limit = min(limit, py.IntBitLen(py.IntAnd(x.coef, py.IntNeg(x.coef)))-1)
	for step := limit; step > 0; step = min(step, limit) {
		if q, r := py.IntDivMod(x.coef, pow10(step)); r == zero {
			x.coef, x.exp, limit = q, x.exp+step, limit-step
		} else {
			limit, step = step-1, step/2
		}
	}
	return x
}

func (x number) isInteger() bool {
	return x.kind == finite && (x.isZero() || x.stripped(-x.exp).exp >= 0)
}

// compareMagnitudes orders the absolute values of two numbers that are not NaNs.
func compareMagnitudes(x, y number) int {
	switch {
	case x.kind != finite || y.kind != finite:
		return cmp.Compare(x.kind, y.kind)
	case x.exp == y.exp || x.coef == zero || y.coef == zero:
		return py.IntCompare(x.coef, y.coef)
	}
	if order := cmp.Compare(x.adjusted(), y.adjusted()); order != 0 {
		return order
	}
	exp := min(x.exp, y.exp)
	return py.IntCompare(timesTen(x.coef, x.exp-exp), timesTen(y.coef, y.exp-exp))
}

// compareValues orders two numbers that are not NaNs.
func compareValues(x, y number) int {
	switch {
	case x.isZero() && y.isZero():
		return 0
	case x.neg != y.neg:
		return x.sign()
	}
	return x.sign() * compareMagnitudes(x, y)
}

func (x number) sign() int {
	if x.neg {
		return -1
	}
	return 1
}

type rounding uint8

// The rounding modes, in the order of roundingNames.
const (
	halfEven rounding = iota
	halfUp
	halfDown
	up
	down
	ceiling
	floor
	zeroFiveUp
)

var roundingNames = [...]string{
	"ROUND_HALF_EVEN", "ROUND_HALF_UP", "ROUND_HALF_DOWN", "ROUND_UP", "ROUND_DOWN", "ROUND_CEILING", "ROUND_FLOOR", "ROUND_05UP",
}

// away reports whether an inexact result, which was cut down to kept, rounds
// away from zero. half orders the part that was cut off and half a unit.
func (mode rounding) away(kept py.Value, neg bool, half int) bool {
	switch mode {
	case halfEven:
		return half > 0 || half == 0 && py.IntLow64(kept)&1 != 0
	case halfUp:
		return half >= 0
	case halfDown:
		return half > 0
	case ceiling, floor:
		return neg == (mode == floor)
	case zeroFiveUp:
		return py.IntMod(kept, py.Int(5)) == zero
	}
	return mode == up
}

// rescaled returns a finite x with the given exponent.
func (x number) rescaled(exp int, mode rounding) (_ number, exact bool) {
	drop, half := exp-x.exp, -1
	x.exp = exp
	switch {
	case drop <= 0 || x.coef == zero:
		x.coef = timesTen(x.coef, -drop)
		return x, true
	case drop > 19 && drop > x.digits():
		x.coef = zero
	default:
		unit := pow10(drop)
		var rest py.Value
		if x.coef, rest = py.IntDivMod(x.coef, unit); rest == zero {
			return x, true
		}
		half = py.IntCompare(rest, py.IntRShift(unit, 1))
	}
	if mode.away(x.coef, x.neg, half) {
		x.coef = py.IntAdd(x.coef, one)
	}
	return x, false
}

// conditions is a set of the exceptional conditions of the specification.
type conditions uint16

// The conditions, in the order in which a trap reports them.
const (
	invalid conditions = 1 << iota
	badSyntax
	divisionImpossible
	divisionUndefined
	floatOperation
	divisionByZero
	overflow
	underflow
	subnormal
	inexact
	rounded
	clamped
	noMemory

	anyInvalid = invalid | badSyntax | divisionImpossible | divisionUndefined
)

// The limits of a context, and the most digits that are worth trying to allocate.
const (
	maxPrec     = 999999999999999999
	maxExponent = 999999999999999999
	maxDigits   = 1 << 32
)

// calc holds the settings of one operation and collects its conditions.
type calc struct {
	prec, emin, emax int
	rounding         rounding
	clamp, capitals  bool
	raised           conditions
}

// working returns settings for intermediate results.
func working(prec int) calc { return calc{prec: prec, emin: -maxExponent, emax: maxExponent} }

func (c *calc) etiny() int { return c.emin - c.prec + 1 }
func (c *calc) etop() int  { return c.emax - c.prec + 1 }

func (c *calc) fail(why conditions) number {
	c.raised |= why
	return number{coef: zero, kind: quietNaN}
}

func (c *calc) largest(neg bool) number {
	if c.prec > maxDigits {
		return c.fail(noMemory)
	}
	return number{coef: py.IntSub(pow10(c.prec), one), exp: c.etop(), neg: neg}
}

func (c *calc) overflowed(neg bool) number {
	if c.raised |= overflow | inexact | rounded; c.rounding.away(py.Int(9), neg, 1) {
		return infinity(neg)
	}
	return c.largest(neg)
}

// payloadDigits is the most digits that a NaN may carry.
func (c *calc) payloadDigits() int {
	if c.clamp {
		return c.prec - 1
	}
	return c.prec
}

// fit rounds x to the precision and the range of exponents.
func (c *calc) fit(x number) number {
	top := c.emax
	if c.clamp {
		top = c.etop()
	}
	digits := x.digits()
	switch {
	case x.kind == finite && digits <= c.prec && x.exp >= c.emin && x.exp <= c.etop():
		return x
	case x.isNaN() && digits > c.payloadDigits():
		x.coef = py.IntMod(x.coef, pow10(c.payloadDigits()))
		return x
	case x.kind != finite:
		return x
	case x.coef == zero:
		if exp := max(c.etiny(), min(x.exp, top)); exp != x.exp {
			x.exp, c.raised = exp, c.raised|clamped
		}
		return x
	}
	tiny := x.exp+digits-1 < c.emin
	if tiny {
		c.raised |= subnormal
	}
	if least := max(x.exp+digits-c.prec, c.etiny()); x.exp < least {
		var exact bool
		if x, exact = x.rescaled(least, c.rounding); !exact {
			c.raised |= inexact
			if tiny {
				c.raised |= underflow
			}
		}
		if c.raised |= rounded; x.coef == zero {
			c.raised |= clamped
		}
		if digits = x.digits(); digits > c.prec {
			x, digits = x.stripped(1), c.prec
		}
	}
	switch {
	case x.exp+digits-1 > c.emax:
		return c.overflowed(x.neg)
	case x.exp > top:
		c.raised |= clamped
		x, _ = x.rescaled(top, down)
	}
	return x
}

// propagate returns the NaN that an operation gives if any of its operands is one.
func (c *calc) propagate(operands ...number) (result number, found bool) {
	for _, x := range operands {
		if x.kind == signalingNaN {
			c.raised |= invalid
			x.kind = quietNaN
			return c.fit(x), true
		}
		if x.kind == quietNaN && !found {
			result, found = c.fit(x), true
		}
	}
	return result, found
}
