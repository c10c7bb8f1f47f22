package fractions

import (
	"fmt"
	"strings"
	"unicode"

	py "github.com/krait-lang/krait/objects"
)

//krait:method Ratio.__format__(format_spec, /)
func (r *Ratio) format(t *py.Thread, spec *py.Str) (*py.Str, error) {
	f, ok := t.ParseNumberFormat(spec.S)
	switch size := (rational{py.IntAbs(r.n), r.d}); {
	case ok && f.IsGeneral():
		return size.formatRatio(t, &f, py.IntSign(r.n) < 0)
	case ok && f.Verb() != 0 && strings.ContainsRune("eEfFgG%", f.Verb()):
		return size.formatDecimal(t, &f, py.IntSign(r.n) < 0)
	}
	return nil, t.Errorf(py.ValueError, "Invalid format specifier %v for object of type '%s'", py.ReprOf(spec.Value()), r.Type.ShortName())
}

func (x rational) formatRatio(t *py.Thread, f *py.NumberFormat, negative bool) (*py.Str, error) {
	above, err := py.IntText(t, x.n, 10)
	if err != nil || x.d == one && !f.Alternate() {
		return f.Pad(negative, f.Group(above)), err
	}
	below, err := py.IntText(t, x.d, 10)
	return f.Pad(negative, f.Group(above)+"/"+f.Group(below)), err
}

func (x rational) formatDecimal(t *py.Thread, f *py.NumberFormat, negative bool) (*py.Str, error) {
	places, verb := f.Precision(), unicode.ToLower(f.Verb())
	if places < 0 {
		places = 6
	}
	if err := t.CheckSize(places, 8); err != nil {
		return nil, err
	}
	var scaled py.Value
	var suffix string
	switch verb {
	case 'f':
		scaled = x.shifted(places).nearest()
	case '%':
		scaled, suffix = x.shifted(places+2).nearest(), "%"
	default:
		if verb == 'g' {
			places = max(places, 1) - 1
		}
		var power int
		if scaled, power = x.significant(places + 1); verb == 'g' && -4 <= power && power <= places {
			places -= power
		} else {
			suffix = fmt.Sprintf("%c%+03d", 'e'+f.Verb()-verb, power)
		}
	}
	digits, err := py.IntText(t, scaled, 10)
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	whole, fraction := digits[:len(digits)-places], digits[len(digits)-places:]
	if verb == 'g' && !f.Alternate() {
		fraction = strings.TrimRight(fraction, "0")
	}
	return f.Assemble(negative, whole, fraction, suffix, true), err
}

// shifted returns x * 10**n, which need not be in lowest terms.
func (x rational) shifted(n int) rational {
	if n < 0 {
		return rational{x.n, py.IntMul(x.d, py.IntPow(py.Int(10), -n))}
	}
	return rational{py.IntMul(x.n, py.IntPow(py.Int(10), n)), x.d}
}

// significant returns the first digits of x >= 0, rounded, and the power of ten of the first one.
func (x rational) significant(count int) (digits py.Value, power int) {
	if py.IntSign(x.n) == 0 {
		return x.n, 0
	}
	power = len(py.IntDigits(x.n, 10)) - len(py.IntDigits(x.d, 10))
	if lead := x.shifted(-power); py.IntCompare(lead.n, lead.d) < 0 {
		power--
	}
	digits = x.shifted(count - 1 - power).nearest()
	if py.IntCompare(digits, py.IntPow(py.Int(10), count)) == 0 {
		return py.IntFloorDiv(digits, py.Int(10)), power + 1
	}
	return digits, power
}
