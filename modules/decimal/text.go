package decimal

import (
	"math"
	"strconv"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

var specialNames = [...]string{infinite: "Infinity", signalingNaN: "sNaN", quietNaN: "NaN"}

// digitText returns the coefficient, whatever the limit on converting ints is.
func (x number) digitText() string { return py.IntDigits(x.coef, 10) }

// appendText spells x in scientific notation, or in engineering notation, whose exponents are multiples of 3.
func (c *calc) appendText(b []byte, x number, engineering bool) []byte {
	if x.neg {
		b = append(b, '-')
	}
	digits := x.digitText()
	if x.kind != finite {
		return append(append(b, specialNames[x.kind]...), strings.TrimPrefix(digits, "0")...)
	}
	natural := x.exp + len(digits) // the digits before the point when there is no exponent
	point := 1
	switch {
	case x.exp <= 0 && natural > -6:
		point = natural
	case engineering && x.coef == zero:
		point = ((natural+1)%3+3)%3 - 1
	case engineering:
		point = ((natural-1)%3+3)%3 + 1
	}
	whole, fraction := splitAt(digits, point)
	if b = append(b, whole...); fraction != "" {
		b = append(append(b, '.'), fraction...)
	}
	if point == natural {
		return b
	}
	return appendExponent(b, natural-point, c.capitals)
}

func allDigits(s string) bool { return py.LeadingDigits(s) == len(s) }

func cutSign(s string) (rest string, neg bool) {
	if rest, neg = strings.CutPrefix(s, "-"); !neg {
		rest = strings.TrimPrefix(s, "+")
	}
	return rest, neg
}

// parse reads a number without rounding it.
func (c *calc) parse(s string) number {
	s, neg := cutSign(s)
	if before, after, _ := strings.Cut(s, "."); len(before)+len(after) > 0 && allDigits(before) && allDigits(after) {
		return number{coef: py.IntFromDigits(before+after, 10), exp: -len(after), neg: neg}
	}
	s = strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return r - 'A' + 'a'
		case r > 0x7f && py.DecimalValue(r) >= 0:
			return '0' + rune(py.DecimalValue(r))
		}
		return r
	}, s)
	if s == "inf" || s == "infinity" {
		return infinity(neg)
	}
	if payload, ok := strings.CutPrefix(strings.TrimPrefix(s, "s"), "nan"); ok && allDigits(payload) {
		x := number{coef: py.IntFromDigits(payload, 10), neg: neg, kind: quietNaN}
		if s[0] == 's' {
			x.kind = signalingNaN
		}
		if x.coef != zero && x.digits() > c.payloadDigits() {
			return c.fail(badSyntax)
		}
		return x
	}
	mantissa, exponent, hasExponent := strings.Cut(s, "e")
	before, after, _ := strings.Cut(mantissa, ".")
	unsigned, _ := cutSign(exponent)
	if digits := before + after; digits != "" && allDigits(digits) && allDigits(unsigned) && hasExponent == (unsigned != "") {
		exp, _ := strconv.ParseInt(exponent, 10, 63) // saturates beyond every context's range
		return number{coef: py.IntFromDigits(digits, 10), exp: int(exp) - len(after), neg: neg}
	}
	return c.fail(badSyntax)
}

// fromFloat converts exactly.
func fromFloat(f float64) number {
	switch {
	case math.IsNaN(f):
		return number{coef: zero, kind: quietNaN}
	case math.IsInf(f, 0):
		return infinity(f < 0)
	}
	n, d := py.FloatRatio(math.Abs(f))
	places := py.IntBitLen(d) - 1
	return number{coef: py.IntMul(n, py.IntPow(py.Int(5), places)), exp: -places, neg: math.Signbit(f)}
}
