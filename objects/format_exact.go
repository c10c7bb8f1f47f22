package objects

import "strings"

// NumberFormat is a format specification for a type that spells its own digits,
// such as Decimal and Fraction.
type NumberFormat struct{ spec formatSpec }

// ParseNumberFormat reads a specification. ok is false if it is malformed, or
// asks for both zero padding and an alignment.
func (t *Thread) ParseNumberFormat(spec string) (f NumberFormat, ok bool) {
	if spec == "" {
		return NumberFormat{formatSpec{fill: " ", align: '>', precision: -1}}, true
	}
	err := f.spec.parse(t, spec, None, 0, '>')
	return f, err == nil && (!f.spec.zeroPadded || !f.spec.aligned)
}

// Verb returns the presentation type, or zero if there is none.
func (f *NumberFormat) Verb() rune { return f.spec.verb }

// Precision returns the precision, or -1 if there is none.
func (f *NumberFormat) Precision() int { return f.spec.precision }

// Alternate reports whether the option # was given.
func (f *NumberFormat) Alternate() bool { return f.spec.alternate }

// IsGeneral reports whether the specification has only what suits any notation:
// no verb, precision, zero padding, option z or separator of decimals.
func (f *NumberFormat) IsGeneral() bool {
	s := &f.spec
	return s.verb == 0 && s.precision < 0 && !s.zeroPadded && !s.positiveZero && s.fracSeparator == 0
}

// SetLocale chooses the punctuation. numerals may be nil.
func (f *NumberFormat) SetLocale(numerals *Numerals) { f.spec.locale = numerals }

// Group returns digits with the separator of thousands.
func (f *NumberFormat) Group(digits string) string {
	grouped, _ := f.spec.punctuate(digits, "", 0)
	return grouped
}

// Pad aligns a sign and a text that is not to be punctuated or padded with zeros.
func (f *NumberFormat) Pad(negative bool, text string) *Str {
	s := formatSpec{fill: f.spec.fill, align: f.spec.align, sign: f.spec.sign, width: f.spec.width}
	if f.spec.zeroPadded {
		s.fill, s.align = " ", '>'
	}
	return AdoptStr(s.appendNumeral(nil, &numeral{negative: negative, rest: text}))
}

// Assemble lays out a number from its digits on either side of the point and what
// follows them. groupsFill says whether zeros that are an explicit fill are grouped too.
func (f *NumberFormat) Assemble(negative bool, whole, fraction, suffix string, groupsFill bool) *Str {
	s := f.spec
	s.ungroupedFill = !groupsFill && !s.zeroPadded
	if s.positiveZero && isZeros(whole) && isZeros(fraction) {
		negative = false
	}
	var buf [shortText]byte
	point := choose(fraction != "" || s.alternate, ".", "")
	return CopyStr(s.appendNumeral(buf[:0], &numeral{negative: negative, digits: whole, rest: point + fraction + suffix}))
}

func isZeros(digits string) bool { return strings.TrimLeft(digits, "0") == "" }
