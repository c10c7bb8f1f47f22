package decimal

import (
	"strconv"
	"strings"
	"unicode"

	py "github.com/krait-lang/krait/objects"
)

//krait:method Decimal.__format__(format_spec, override=None, /)
func (d *Decimal) format(t *py.Thread, spec *py.Str, override *py.Dict) (*py.Str, error) {
	s, err := current(t)
	if err != nil {
		return nil, err
	}
	f, ok := t.ParseNumberFormat(spec.S)
	verb := f.Verb()
	if verb == 0 {
		if verb = 'g'; s.calc.capitals {
			verb = 'G'
		}
	}
	switch {
	case !ok || !strings.ContainsRune("eEfFgGnN%", verb) || f.Precision() > maxPrec:
		return nil, t.Errorf(py.ValueError, "invalid format string")
	case verb == 'N':
		f.SetLocale(t.Interp.Numerals)
		err = t.Warn(py.DeprecationWarning, "Format specifier 'N' is deprecated")
	}
	if err == nil && override != nil {
		var numerals py.Numerals
		numerals, err = numeralsOf(t, override)
		f.SetLocale(&numerals)
	}
	if err != nil {
		return nil, err
	}
	x, suffix := d.number, ""
	if verb == '%' {
		x.exp, suffix = x.exp+2, "%"
	}
	if x.kind != finite {
		return f.Pad(x.neg, string(s.calc.appendText(nil, x.withSign(false), false))+suffix), nil
	}
	if f.Precision() > maxDigits && unicode.ToLower(verb) != 'g' || isFixed(verb) && max(x.exp, -x.exp) > maxDigits && f.Precision() < 0 ||
		isFixed(verb) && x.exp > maxDigits && x.coef != zero {
		return nil, t.Raise(py.MemoryError)
	}
	whole, fraction, exponent := x.spell(verb, f.Precision(), s.calc.rounding)
	return f.Assemble(x.neg, whole, fraction, exponent+suffix, false), nil
}

func isFixed(verb rune) bool { return verb == 'f' || verb == 'F' || verb == '%' }

// spell rounds a finite x for a verb and a precision, which may be -1, and returns
// the digits on either side of the point and the exponent's text.
func (x number) spell(verb rune, precision int, mode rounding) (whole, fraction, exponent string) {
	scientific := verb == 'e' || verb == 'E'
	switch {
	case precision < 0:
	case isFixed(verb):
		x, _ = x.rescaled(-precision, mode)
	case x.coef != zero:
		significant := max(precision, 1)
		if scientific {
			significant = precision + 1
		}
		if excess := x.digits() - significant; excess > 0 {
			if x, _ = x.rescaled(x.exp+excess, mode); x.digits() > significant {
				x = x.stripped(1)
			}
		}
	}
	digits := x.digitText()
	point := len(digits) + x.exp
	if isFixed(verb) || !scientific && x.exp <= 0 && point > -6 {
		if x.coef == zero {
			point = min(point, 1)
		}
		whole, fraction = splitAt(digits, point)
		return whole, fraction, ""
	}
	if scientific && precision >= 0 {
		if digits += strings.Repeat("0", precision+1-len(digits)); x.coef == zero {
			point += precision
		}
	}
	return digits[:1], digits[1:], string(appendExponent(nil, point-1, unicode.IsUpper(verb)))
}

// splitAt puts the point after so many of the digits, and adds the zeros that this takes.
func splitAt(digits string, point int) (whole, fraction string) {
	switch {
	case point <= 0:
		return "0", strings.Repeat("0", -point) + digits
	case point >= len(digits):
		return digits + strings.Repeat("0", point-len(digits)), ""
	}
	return digits[:point], digits[point:]
}

func appendExponent(b []byte, exp int, capital bool) []byte {
	if b = append(b, 'e'); capital {
		b[len(b)-1] = 'E'
	}
	if exp >= 0 {
		b = append(b, '+')
	}
	return strconv.AppendInt(b, int64(exp), 10)
}

// numeralsOf reads a dict like that of locale.localeconv, whose grouping is a str.
func numeralsOf(t *py.Thread, conventions *py.Dict) (py.Numerals, error) {
	texts := [...]string{".", "", ""}
	for i, key := range [...]string{"decimal_point", "thousands_sep", "grouping"} {
		if v := conventions.GetString(key); !v.IsZero() {
			s, ok := py.AsStr(v)
			if !ok {
				return py.Numerals{}, t.Errorf(py.TypeError, "bad argument type for built-in operation")
			}
			texts[i] = s.S
		}
	}
	groups, _, _ := strings.Cut(texts[2], "\x00")
	return py.Numerals{Point: texts[0], Separator: texts[1], Groups: groups}, nil
}
