package objects

import (
	"math"
	"strconv"
	"strings"
)

// formatSpec is a parsed format specification. The % operator fills one in too.
type formatSpec struct {
	fill             string
	align, sign      byte // zero if not given
	positiveZero     bool // the z option
	alternate        bool // the # option
	width, precision int  // precision is -1 if not given
	// intSeparator and fracSeparator group the digits on each side of the point.
	intSeparator, fracSeparator byte
	verb                        rune
	locale                      *Numerals // for the verb n
	// For a NumberFormat: whether the option 0 and an alignment were given, and
	// whether zeros that fill the field stay outside the groups.
	zeroPadded, aligned, ungroupedFill bool
}

var nameFormat = Name{S: "__format__"}

// Format returns format(v, spec). spec may be nil.
func (t *Thread) Format(v Value, spec *Str) (*Str, error) {
	if spec == nil {
		spec = EmptyStr
	}
	if typ := v.Type(); typ == StrType || typ == IntType || typ == FloatType {
		return scalarFormat(t, v, spec)
	}
	method, err := t.LookupSpecial(v, nameFormat.Str())
	if err != nil {
		return nil, err
	} else if method.IsZero() {
		return nil, t.Errorf(TypeError, "Type %s doesn't define __format__", v.Type().Name)
	}
	result, err := t.Call(method, spec.Value())
	if err != nil {
		return nil, err
	}
	if s, ok := AsStr(result); ok {
		return s, nil
	}
	return nil, t.Errorf(TypeError, "__format__ must return a str, not %s", result.Type().Name)
}

//krait:method str.__format__(format_spec, /)
//krait:method int.__format__(format_spec, /)
//krait:method float.__format__(format_spec, /)
func scalarFormat(t *Thread, v Value, spec *Str) (*Str, error) {
	if spec.N == 0 {
		return t.Str(v)
	}
	var buf [48]byte
	b, err := t.appendScalar(buf[:0], v, spec.S)
	return CopyStr(b), err
}

// appendScalar appends a str, an int or a float, for a spec that is not empty.
func (t *Thread) appendScalar(b []byte, v Value, spec string) ([]byte, error) {
	var f formatSpec
	switch {
	case v.IsInt() || !v.IsFloat() && IsIntLike(v):
		if err := f.parse(t, spec, v, 'd', '>'); err != nil {
			return nil, err
		}
		return f.appendInt(t, b, v)
	case IsFloatLike(v):
		if err := f.parse(t, spec, v, 0, '>'); err != nil {
			return nil, err
		} else if f.verb != 0 && !f.verbIn("feEFgGn%") {
			return nil, f.unknownVerb(t, v)
		}
		return f.appendFloat(t, b, Unbox(v))
	}
	if err := f.parse(t, spec, v, 's', '<'); err != nil {
		return nil, err
	}
	return f.appendStr(t, b, v)
}

// appendFormatted appends format(v, spec), without making a str if v is a scalar.
func (t *Thread) appendFormatted(b []byte, v Value, spec string) ([]byte, error) {
	switch typ := v.Type(); {
	case spec != "" && (typ == StrType || typ == IntType || typ == FloatType):
		return t.appendScalar(b, v, spec)
	case v.IsInt():
		return strconv.AppendInt(b, v.Int(), 10), nil
	}
	s, err := t.Format(v, NewStr(spec))
	if err != nil {
		return nil, err
	}
	return AppendText(b, s.S), nil
}

// specScanner holds the unread part of a format specification.
type specScanner struct{ s string }

// accept consumes and returns the next byte if it is one of set, or returns 0.
func (p *specScanner) accept(set string) byte {
	if p.s != "" {
		for i := range len(set) {
			if p.s[0] == set[i] {
				p.s = p.s[1:]
				return set[i]
			}
		}
	}
	return 0
}

// number consumes decimal digits. It returns -1 if there are none.
func (p *specScanner) number(t *Thread) (int, error) {
	n := -1
	for p.s != "" {
		r, size := DecodeRune(p.s)
		digit := int(r - '0')
		if r >= 0x80 {
			digit = DecimalValue(r)
		}
		if digit < 0 || digit > 9 {
			break
		}
		if n > (math.MaxInt-digit)/10 {
			return 0, t.Errorf(ValueError, "Too many decimal digits in format string")
		}
		n, p.s = max(n, 0)*10+digit, p.s[size:]
	}
	return n, nil
}

func (p *specScanner) separator(t *Thread) (byte, error) {
	c := p.accept(",_")
	if c != 0 && p.s != "" && p.s[0] == ','+'_'-c {
		return 0, t.Errorf(ValueError, "Cannot specify both ',' and '_'.")
	}
	return c, nil
}

// parseSimple reads the usual kind of specification: a short width, a short
// precision or both, and a verb.
func (f *formatSpec) parseSimple(spec string) bool {
	last := len(spec) - 1
	if last > len("99.99") || spec[last]-'a' >= 'z'-'a' || spec[last] == 'n' || spec[0] == '0' {
		return false
	}
	field := &f.width
	for i := range last {
		if c := spec[i]; c-'0' < 10 {
			*field = max(*field, 0)*10 + int(c-'0')
		} else if c == '.' && field == &f.width && i+1 < last {
			field = &f.precision
		} else {
			return false
		}
	}
	f.verb = rune(spec[last])
	return true
}

// parse reads a specification for v, whose type has the given defaults.
func (f *formatSpec) parse(t *Thread, spec string, v Value, verb rune, align byte) (err error) {
	f.fill, f.align, f.precision, f.verb = " ", align, -1, verb
	if f.parseSimple(spec) {
		return nil
	}
	const aligns = "<>=^"
	*f = formatSpec{precision: -1, verb: verb}
	p := specScanner{spec}
	if size := runeSize(spec[0]); size < len(spec) && strings.IndexByte(aligns, spec[size]) >= 0 {
		f.fill, p.s = spec[:size], spec[size:]
	}
	f.align, f.sign, f.positiveZero, f.alternate = p.accept(aligns), p.accept("+- "), p.accept("z") != 0, p.accept("#") != 0
	f.aligned, f.zeroPadded = f.align != 0, len(p.s) > 1 && p.s[0] == '0' && p.s[1]-'0' < 10
	if f.fill == "" {
		f.fill = " "
		if p.accept("0") != 0 {
			if f.fill = "0"; align == '>' {
				align = '='
			}
		}
	}
	if f.align == 0 {
		f.align = align
	}
	if f.width, err = p.number(t); err != nil {
		return err
	}
	if f.intSeparator, err = p.separator(t); err != nil {
		return err
	}
	if p.accept(".") != 0 {
		if f.precision, err = p.number(t); err != nil {
			return err
		}
		if f.fracSeparator, err = p.separator(t); err != nil {
			return err
		}
		if f.precision < 0 && f.fracSeparator == 0 {
			return t.Errorf(ValueError, "Format specifier missing precision")
		}
	}
	if p.s != "" {
		var size int
		if f.verb, size = DecodeRune(p.s); size < len(p.s) {
			return t.Errorf(ValueError, "Invalid format specifier '%s' for object of type '%s'", spec, v.Type().Name)
		}
	}
	if f.verb == 'n' {
		f.locale = t.Interp.Numerals
	}
	switch {
	case f.intSeparator == 0 && f.fracSeparator != 0 && f.verb == 'n':
		return t.Errorf(ValueError, "Cannot specify '%c' with 'n'.", f.fracSeparator)
	case f.intSeparator == 0 || f.verb == 0 || f.verbIn("deEfFgG%"), f.intSeparator == '_' && f.verbIn("boxX"):
		return t.CheckSize(max(0, f.width), len(f.fill))
	}
	return t.Errorf(ValueError, "Cannot specify '%c' with '%s'.", f.intSeparator, f.verbName())
}

func (f *formatSpec) verbIn(verbs string) bool {
	for i := range len(verbs) {
		if f.verb == rune(verbs[i]) {
			return true
		}
	}
	return false
}

func (f *formatSpec) verbName() string {
	if ' ' < f.verb && f.verb < 0x80 {
		return string(f.verb)
	}
	return `\x` + strconv.FormatInt(int64(f.verb), 16)
}

func (f *formatSpec) unknownVerb(t *Thread, v Value) error {
	return t.Errorf(ValueError, "Unknown format code '%s' for object of type '%s'", f.verbName(), v.Type().Name)
}

// margins returns how many fill characters go before and after n characters.
func (f *formatSpec) margins(n int) (before, after int) {
	margin := max(0, f.width-n)
	switch f.align {
	case '<':
		return 0, margin
	case '^':
		return margin / 2, margin - margin/2
	}
	return margin, 0
}

// appendPadded appends the n characters of s, aligned in the field.
func (f *formatSpec) appendPadded(b []byte, s string, n int) []byte {
	before, after := f.margins(n)
	return appendRepeated(append(appendRepeated(b, f.fill, before), s...), f.fill, after)
}

// appendText appends x, cut to the precision and aligned in the field.
func (f *formatSpec) appendText(b []byte, x text) []byte {
	n := x.len()
	if f.precision >= 0 {
		n = min(n, f.precision)
	}
	return f.appendPadded(b, x.S[:x.offset(n)], n)
}

func (f *formatSpec) appendStr(t *Thread, b []byte, v Value) ([]byte, error) {
	const notAllowed = "%s not allowed in string format specifier"
	switch {
	case f.verb != 's':
		return nil, f.unknownVerb(t, v)
	case f.sign == ' ':
		return nil, t.Errorf(ValueError, notAllowed, "Space")
	case f.sign != 0:
		return nil, t.Errorf(ValueError, notAllowed, "Sign")
	case f.positiveZero:
		return nil, t.Errorf(ValueError, notAllowed, "Negative zero coercion (z)")
	case f.alternate:
		return nil, t.Errorf(ValueError, notAllowed, "Alternate form (#)")
	case f.align == '=':
		return nil, t.Errorf(ValueError, notAllowed, "'=' alignment")
	}
	return f.appendText(b, textOf(v)), nil
}
