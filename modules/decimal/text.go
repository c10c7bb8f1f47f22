package decimal

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

var specialNames = [...]string{infinite: "Infinity", signalingNaN: "sNaN", quietNaN: "NaN"}

// digitText returns the coefficient, whatever the limit on converting ints is.
func (x number) digitText() string { return py.BigOf(x.coef).Text(10) }

// text spells x in scientific notation, or in engineering notation, whose exponents are multiples of 3.
func (c *calc) text(x number, engineering bool) string {
	sign, digits := "", x.digitText()
	if x.neg {
		sign = "-"
	}
	if x.kind != finite {
		return sign + specialNames[x.kind] + strings.TrimPrefix(digits, "0")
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
	switch {
	case point <= 0:
		digits = "0." + strings.Repeat("0", -point) + digits
	case point >= len(digits):
		digits += strings.Repeat("0", point-len(digits))
	default:
		digits = digits[:point] + "." + digits[point:]
	}
	switch {
	case point == natural:
		return sign + digits
	case c.capitals:
		return fmt.Sprintf("%s%sE%+d", sign, digits, natural-point)
	}
	return fmt.Sprintf("%s%se%+d", sign, digits, natural-point)
}

func allDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }

func cutSign(s string) (rest string, neg bool) {
	if rest, neg = strings.CutPrefix(s, "-"); !neg {
		rest = strings.TrimPrefix(s, "+")
	}
	return rest, neg
}

// parse reads a number without rounding it.
func (c *calc) parse(s string) number {
	s, neg := cutSign(strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return r - 'A' + 'a'
		case r > 0x7f && py.DecimalValue(r) >= 0:
			return '0' + rune(py.DecimalValue(r))
		}
		return r
	}, s))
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
