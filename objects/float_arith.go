package objects

// The arithmetic of floats, shared by the slots, the interpreter and compiled
// code. A product that must be rounded on its own is wrapped in float64, because
// Go would otherwise fuse it with a sum on arm64.

import (
	"cmp"
	"math"
	"strconv"

	"github.com/krait-lang/krait/libm"
)

// NaN returns the NaN that float("nan") is. Go's has another payload.
func NaN() float64 { return math.Float64frombits(0x7ff8 << 48) }

// IsFinite reports whether x is neither infinite nor a NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Fmod is C's fmod.
func Fmod(x, y float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	if ax < ay {
		return x
	}
	q := math.Trunc(ax / ay)
	if q < 1<<53 {
		// q is the true quotient or one more, and either remainder is exact.
		r := math.FMA(-q, ay, ax)
		if r < 0 {
			r += ay
		}
		return math.Copysign(r, x)
	}
	return libm.Fmod.Call2(x, y)
}

// FloatMod returns x % y. y is not zero.
func FloatMod(x, y float64) float64 {
	switch r := Fmod(x, y); {
	case r == 0:
		return math.Copysign(0, y)
	case (r < 0) != (y < 0):
		return r + y
	default:
		return r
	}
}

// FloatFloorDiv returns x // y. y is not zero.
func FloatFloorDiv(x, y float64) float64 {
	r := Fmod(x, y)
	q := (x - r) / y
	if r != 0 && (r < 0) != (y < 0) {
		q--
	}
	if q == 0 {
		return math.Copysign(0, x/y)
	}
	// q is whole but for rounding.
	floor := math.Floor(q)
	if q-floor > 0.5 {
		floor++
	}
	return floor
}

// FloatPow is C's pow. Where the result is finite, it is also x ** y.
func FloatPow(x, y float64) float64 {
	if y == 2 {
		// pow is all but correctly rounded, so it agrees with the product unless
		// that is nearly a tie.
		p := x * x
		ulp := math.Float64frombits(math.Float64bits(p)&(0x7ff<<52)) * 0x1p-52
		if p > 0x1p-900 && math.Abs(math.FMA(x, x, -p)) < 0.45*ulp {
			return p
		}
	}
	return libm.Pow.Call2(x, y)
}

// CompareIntFloat orders an exact int and a float that is not a NaN, exactly.
func CompareIntFloat(n Value, x float64) int {
	switch {
	case n.IsInt() && n.Bits+1<<53 <= 1<<54:
		return cmp.Compare(float64(n.Int()), x)
	case math.Abs(x) <= 1<<53:
		return IntSign(n)
	case math.IsInf(x, 0):
		return cmp.Compare(0, x)
	}
	return IntCompare(n, largeFloatToInt(x))
}

// FloatRatio returns a finite x as a fraction in lowest terms.
func FloatRatio(x float64) (numerator, denominator Value) {
	frac, exp := math.Frexp(x)
	m := int64(frac * (1 << 53))
	for exp -= 53; exp < 0 && m&1 == 0; exp++ {
		m >>= 1
	}
	return IntLShift(Int(m), max(exp, 0)), IntLShift(Int(1), max(-exp, 0))
}

// RoundFloat returns round(x, ndigits). A result that is too large is infinite.
func RoundFloat(x float64, ndigits int) float64 {
	switch {
	case !IsFinite(x) || ndigits > 323:
		return x
	case ndigits < -308:
		return 0 * x
	case ndigits < 0:
		n, d := FloatRatio(x)
		unit := IntPow(Int(10), -ndigits)
		return math.Copysign(math.Ldexp(IntFrexp(IntMul(IntDivNearest(n, IntMul(d, unit)), unit))), x)
	case ndigits <= 22: // the power of ten is exact
		scale := math.Pow10(ndigits)
		if y := float64(x * scale); math.Abs(y) < 1<<52 {
			r := math.RoundToEven(y)
			// Rounding the product may have made a tie of what was not one.
			if lost := math.FMA(x, scale, -y); math.Abs(y-r) == 0.5 && lost != 0 {
				r = math.Copysign(y+math.Copysign(0.5, lost), x)
			}
			return r / scale
		}
	}
	r, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', ndigits, 64), 64)
	return r
}

// FloatSum is a sum of floats with Neumaier's compensation, as the builtin sum keeps it.
type FloatSum struct{ Hi, Lo float64 }

// Add returns the sum with x added.
func (s FloatSum) Add(x float64) FloatSum {
	// Knuth's form finds the same rounding error without a branch.
	hi := s.Hi + x
	part := hi - s.Hi
	return FloatSum{hi, s.Lo + ((s.Hi - (hi - part)) + (x - part))}
}

// Total returns the rounded sum.
func (s FloatSum) Total() float64 {
	if s.Lo != 0 && IsFinite(s.Lo) {
		return s.Hi + s.Lo
	}
	return s.Hi
}
