package objects

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// numeral is the text of a number before signs, grouping and padding.
type numeral struct {
	negative bool
	prefix   string // such as 0x
	digits   string // the integer part, empty for inf and nan
	rest     string // the fraction and the exponent
}

// appendNumeral appends n as the specification says.
func (f *formatSpec) appendNumeral(b []byte, n *numeral) []byte {
	sign := ""
	switch {
	case n.negative:
		sign = "-"
	case f.sign == '+':
		sign = "+"
	case f.sign == ' ':
		sign = " "
	}
	digits, rest := n.digits, n.rest
	size := len(sign) + len(n.prefix) + len(digits) + len(rest)
	if f.fracSeparator != 0 || f.intSeparator != 0 || f.locale != nil {
		digits, rest = f.punctuate(digits, rest, f.width-len(sign)-len(n.prefix))
		size = len(sign) + len(n.prefix) + countRunes(digits) + countRunes(rest)
	}
	before, after := f.margins(size)
	if f.align != '=' {
		b, before = appendRepeated(b, f.fill, before), 0
	}
	b = appendRepeated(appendShort(appendShort(b, sign), n.prefix), f.fill, before)
	return appendRepeated(appendShort(appendShort(b, digits), rest), f.fill, after)
}

// Numerals is a way of writing numbers.
type Numerals struct {
	Point, Separator string
	// Groups holds the sizes of the groups of digits, from the right. The last is
	// repeated, and 127 stands for all the rest.
	Groups string
}

// punctuate separates the groups of a number that has width characters to fill.
// Zeros that pad it are grouped too.
func (f *formatSpec) punctuate(digits, rest string, width int) (string, string) {
	style := Numerals{Point: "."}
	if f.locale != nil {
		style = *f.locale
	} else if f.intSeparator != 0 {
		style.Separator, style.Groups = Chars[f.intSeparator].S, choose(f.verbIn("boxX"), "\x04", "\x03")
	}
	if f.fracSeparator != 0 {
		rest = groupFraction(rest, f.fracSeparator)
	}
	rest = strings.Replace(rest, ".", style.Point, 1)
	if digits == "" || style.Groups == "" {
		return digits, rest
	}
	width = choose(f.fill == "0" && f.align == '=' && !f.ungroupedFill, width-countRunes(rest), 0)
	b := make([]byte, 0, 2*len(digits)) // in reverse
	for i, inGroup := len(digits)-1, 0; i >= 0 || width > 0; i, inGroup, width = i-1, inGroup+1, width-1 {
		if inGroup == int(style.Groups[0]) && inGroup != math.MaxInt8 {
			b = append(b, style.Separator...)
			slices.Reverse(b[len(b)-len(style.Separator):])
			inGroup, width, style.Groups = 0, width-countRunes(style.Separator), style.Groups[min(1, len(style.Groups)-1):]
		}
		b = append(b, choose(i >= 0, digits[max(i, 0)], '0'))
	}
	slices.Reverse(b)
	return viewString(b), rest
}

func groupFraction(rest string, separator byte) string {
	if !strings.HasPrefix(rest, ".") {
		return rest
	}
	end := 1 + LeadingDigits(rest[1:])
	var b []byte
	for i := range end {
		if i > 1 && i%3 == 1 {
			b = append(b, separator)
		}
		b = append(b, rest[i])
	}
	return viewString(append(b, rest[end:]...))
}

// LeadingDigits returns how many ASCII digits s starts with.
func LeadingDigits(s string) int {
	i := 0
	for i < len(s) && s[i]-'0' < 10 {
		i++
	}
	return i
}

// intNumeral spells an exact int in the base that the verb names. The digits
// may lie in scratch.
func (f *formatSpec) intNumeral(t *Thread, v Value, scratch []byte) (n numeral, err error) {
	base := 10
	switch f.verb {
	case 'b':
		base, n.prefix = 2, "0b"
	case 'o':
		base, n.prefix = 8, "0o"
	case 'x':
		base, n.prefix = 16, "0x"
	case 'X':
		base, n.prefix = 16, "0X"
	}
	if !f.alternate {
		n.prefix = ""
	}
	if v.IsInt() {
		scratch = strconv.AppendInt(scratch, v.Int(), base)
	} else {
		digits, err := IntText(t, v, base)
		if err != nil {
			return n, err
		}
		scratch = append(scratch, digits...)
	}
	if f.verb == 'X' {
		toUpper(scratch)
	}
	n.digits, n.negative = strings.CutPrefix(viewString(scratch), "-")
	return n, nil
}

// floatNumeral spells x in the notation that the verb names. The digits may lie in scratch.
func (f *formatSpec) floatNumeral(x float64, scratch []byte) numeral {
	n := numeral{negative: math.Signbit(x) && x == x}
	x = math.Abs(x)
	precision := f.precision
	if precision < 0 {
		precision = 6
	}
	switch f.verb {
	case 0:
		scratch = f.appendPlainFloat(scratch, x)
	case '%':
		scratch = append(AppendFloat(scratch, x*100, 'f', precision, f.alternate), '%')
	case 'n':
		scratch = AppendFloat(scratch, x, 'g', precision, f.alternate)
	case 'E', 'F', 'G':
		scratch = toUpper(AppendFloat(scratch, x, byte(unicode.ToLower(f.verb)), precision, f.alternate))
	default:
		scratch = AppendFloat(scratch, x, byte(f.verb), precision, f.alternate)
	}
	s := viewString(scratch)
	i := LeadingDigits(s)
	n.digits, n.rest = s[:i], s[i:]
	if f.positiveZero && i > 0 && !strings.ContainsAny(s, "123456789") {
		n.negative = false
	}
	return n
}

func toUpper(ascii []byte) []byte {
	for i, c := range ascii {
		ascii[i] = byte(unicode.ToUpper(rune(c)))
	}
	return ascii
}

// appendPlainFloat formats x for a specification without a verb, into the empty
// b. The result never looks like an int.
func (f *formatSpec) appendPlainFloat(b []byte, x float64) []byte {
	verb, precision := byte('g'), max(1, f.precision)
	if f.precision < 0 {
		verb, precision = 'r', math.MaxInt
	}
	b = AppendFloat(b, x, verb, precision, f.alternate)
	switch digits := LeadingDigits(viewString(b)); {
	case digits == 0 || digits < len(bytes.TrimSuffix(b, []byte("."))):
		return b
	case digits < precision:
		return append(b[:digits], ".0"...)
	}
	b = AppendFloat(b[:0], x, 'e', precision-1, f.alternate)
	if i := bytes.IndexByte(b, 'e'); !f.alternate && precision > 1 {
		return append(bytes.TrimSuffix(bytes.TrimRight(b[:i], "0"), []byte(".")), b[i:]...)
	}
	return b
}

func (f *formatSpec) checkPrecision(t *Thread) error {
	if f.precision > math.MaxInt32 {
		return t.Errorf(ValueError, "precision too big")
	}
	return nil
}

func (f *formatSpec) appendFloat(t *Thread, b []byte, v Value) ([]byte, error) {
	x, err := t.AsFloat(v)
	if err == nil {
		err = f.checkPrecision(t)
	}
	if err != nil {
		return nil, err
	}
	var scratch [48]byte
	n := f.floatNumeral(x, scratch[:0])
	return f.appendNumeral(b, &n), nil
}

func (f *formatSpec) appendInt(t *Thread, b []byte, v Value) ([]byte, error) {
	switch {
	case f.verb != 'd' && f.verbIn("feEFgG%"):
		return f.appendFloat(t, b, v)
	case !f.verbIn("dbcoxXn"):
		return nil, f.unknownVerb(t, v)
	case f.precision >= 0:
		return nil, t.Errorf(ValueError, "Precision not allowed in integer format specifier")
	case f.positiveZero:
		return nil, t.Errorf(ValueError, "Negative zero coercion (z) not allowed in integer format specifier")
	case f.verb == 'c':
		return f.appendChar(t, b, Unbox(v))
	}
	var scratch [shortText]byte
	n, err := f.intNumeral(t, Unbox(v), scratch[:0])
	return f.appendNumeral(b, &n), err
}

func (f *formatSpec) appendChar(t *Thread, b []byte, v Value) ([]byte, error) {
	switch {
	case f.sign != 0:
		return nil, t.Errorf(ValueError, "Sign not allowed with integer format specifier 'c'")
	case f.alternate:
		return nil, t.Errorf(ValueError, "Alternate form (#) not allowed with integer format specifier 'c'")
	case !v.IsInt():
		return nil, t.Errorf(OverflowError, "Python int too large to convert to C long")
	case v.Bits > unicode.MaxRune:
		return nil, t.Errorf(OverflowError, "%%c arg not in range(0x110000)")
	}
	return f.appendPadded(b, Char(rune(v.Bits)).S, 1), nil
}

//krait:method complex.__format__(format_spec, /)
func complexFormatMethod(t *Thread, z *Complex, spec *Str) (*Str, error) {
	if spec.N == 0 {
		return t.Str(z.Value())
	}
	var f formatSpec
	switch err := f.parse(t, spec.S, z.Value(), 0, '>'); {
	case err != nil:
		return nil, err
	case f.verb != 0 && !f.verbIn("eEfFgGn"):
		return nil, f.unknownVerb(t, z.Value())
	case f.fill == "0":
		return nil, t.Errorf(ValueError, "Zero padding is not allowed in complex format specifier")
	case f.align == '=':
		return nil, t.Errorf(ValueError, "'=' alignment flag is not allowed in complex format specifier")
	}
	if err := f.checkPrecision(t); err != nil {
		return nil, err
	}
	part := f
	part.width = 0
	if f.verb == 0 && f.precision >= 0 {
		part.verb = 'g'
	}
	var b []byte
	appendPart := func(x float64) {
		n := part.floatNumeral(x, nil)
		if part.verb == 0 && n.rest == ".0" {
			n.rest = choose(f.alternate, ".", "")
		}
		b = part.appendNumeral(b, &n)
	}
	hasReal := f.verb != 0 || math.Float64bits(z.Real) != 0
	if hasReal {
		appendPart(z.Real)
		part.sign = '+'
	}
	appendPart(z.Imag)
	s := string(b) + "j"
	if hasReal && f.verb == 0 {
		s = "(" + s + ")"
	}
	return AdoptStr(f.appendPadded(nil, s, countRunes(s))), nil
}
