package objects

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// percentFormatter evaluates format % args, for str, bytes and bytearray.
type percentFormatter struct {
	t       *Thread
	format  text
	rest    specScanner
	args    []Value // not yet used
	mapping Value   // zero unless the right operand may be one
}

//krait:slot str.Mod
func strMod(t *Thread, format, operand Value) (Value, error) {
	return textMod(t, StrType, format, operand)
}

//krait:slot bytes.Mod
func bytesMod(t *Thread, format, operand Value) (Value, error) {
	return textMod(t, BytesType, format, operand)
}

//krait:slot bytearray.Mod
func byteArrayMod(t *Thread, format, operand Value) (Value, error) {
	t.hold(format)
	defer t.letGo()
	return textMod(t, ByteArrayType, format, operand)
}

func textMod(t *Thread, typ *Type, format, operand Value) (Value, error) {
	if format.Type() != typ && !format.Type().IsSubtype(typ) {
		return NotImplemented, nil
	}
	p := percentFormatter{t: t, format: textOf(format), args: []Value{operand}}
	p.rest.s = p.format.S
	if tuple, ok := As[Tuple](operand, TupleType); ok {
		p.args = tuple.Items()
	} else if operand.Type().GetItem != nil && !operand.Type().IsSubtype(StrType) {
		if _, isBytes := asByteString(operand); !isBytes || p.format.str != nil {
			p.mapping = operand
		}
	}
	var buf [256]byte
	b, plainIntVerbs := buf[:0], choose(p.format.str != nil, "dis", "di")
	for {
		i := indexEither(p.rest.s, '%', '%')
		if b = appendShort(b, p.rest.s[:i]); i == len(p.rest.s) {
			break
		}
		p.rest.s = p.rest.s[i+1:]
		var err error
		if p.rest.accept("%") != 0 {
			b = append(b, '%')
		} else if len(p.args) > 0 && p.args[0].IsInt() && p.rest.accept(plainIntVerbs) != 0 {
			b, p.args = strconv.AppendInt(b, p.args[0].Int(), 10), p.args[1:]
		} else if len(p.args) > 0 && p.args[0].Type() == StrType && p.format.str != nil && p.rest.accept("s") != 0 {
			b, p.args = AppendText(b, Cast[Str](p.args[0]).S), p.args[1:]
		} else if b, err = p.appendConversion(b); err != nil {
			return Value{}, err
		}
	}
	switch unused := len(p.args) > 0 && p.mapping.IsZero(); {
	case unused && p.format.str != nil:
		return Value{}, t.Errorf(TypeError, "not all arguments converted during string formatting")
	case unused:
		return Value{}, t.Errorf(TypeError, "not all arguments converted during bytes formatting")
	case p.format.str != nil:
		return CopyStr(b).Value(), nil
	}
	return p.format.adopt(append([]byte(nil), b...)), nil
}

func (p *percentFormatter) nextArg() (Value, error) {
	if len(p.args) == 0 {
		return Value{}, p.t.Errorf(TypeError, "not enough arguments for format string")
	}
	v := p.args[0]
	p.args = p.args[1:]
	return v, nil
}

// lookUpKey reads the rest of "(key)" and makes its item the only argument.
func (p *percentFormatter) lookUpKey() error {
	if p.mapping.IsZero() {
		return p.t.Errorf(TypeError, "format requires a mapping")
	}
	s, depth := p.rest.s, 1
	for i := range len(s) {
		switch s[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			key := NewBytes([]byte(s[:i]))
			if p.format.str != nil {
				key = p.format.sub(s[:i])
			}
			v, err := p.t.GetItem(p.mapping, key)
			p.args, p.rest.s = []Value{v}, s[i+1:]
			return err
		}
	}
	return p.t.Errorf(ValueError, "incomplete format key")
}

// number reads a width or a precision of at most limit.
func (p *percentFormatter) number(what string, limit int) (int, error) {
	if p.rest.accept("*") != 0 {
		v, err := p.nextArg()
		if err != nil {
			return 0, err
		} else if !IsIntLike(v) {
			return 0, p.t.Errorf(TypeError, "* wants int")
		}
		n, err := p.t.AsInt(v)
		if n > limit || n < -limit-1 {
			err = p.t.Errorf(OverflowError, "Python int too large to convert to C int")
		}
		return n, err
	}
	n := 0
	for ; p.rest.s != "" && p.rest.s[0]-'0' < 10; p.rest.s = p.rest.s[1:] {
		digit := int(p.rest.s[0] - '0')
		if n > (limit-digit)/10 {
			return 0, p.t.Errorf(ValueError, "%s too big", what)
		}
		n = n*10 + digit
	}
	return n, nil
}

// parse reads a conversion specifier, whose % has been read.
func (p *percentFormatter) parse(f *formatSpec) (zeroPadded bool, err error) {
	f.fill, f.align, f.precision = " ", '>', -1
	if p.rest.accept("(") != 0 {
		if err := p.lookUpKey(); err != nil {
			return false, err
		}
	}
	for flag := byte(1); flag != 0; {
		switch flag = p.rest.accept("0-+ #"); flag {
		case '0':
			zeroPadded = true
		case '-':
			f.align = '<'
		case '+', ' ':
			f.sign = max(f.sign, flag)
		case '#':
			f.alternate = true
		}
	}
	if f.width, err = p.number("width", math.MaxInt); err != nil {
		return false, err
	} else if f.width < 0 {
		f.width, f.align = -f.width, '<'
	}
	if p.rest.accept(".") != 0 {
		if f.precision, err = p.number("precision", math.MaxInt32); err != nil {
			return false, err
		}
		f.precision = max(0, f.precision)
	}
	if p.rest.accept("hlL"); p.rest.s == "" {
		return false, p.t.Errorf(ValueError, "incomplete format")
	}
	verb, size := p.format.first(p.rest.s)
	f.verb, p.rest.s = verb, p.rest.s[size:]
	return zeroPadded && f.align != '<', p.t.CheckSize(f.width, 1)
}

func (p *percentFormatter) appendConversion(b []byte) ([]byte, error) {
	var f formatSpec
	zeroPadded, err := p.parse(&f)
	if err != nil {
		return nil, err
	}
	v, err := p.nextArg()
	if err != nil {
		return nil, err
	}
	var n numeral
	var scratch [64]byte
	switch {
	case f.verbIn("diuoxX"):
		if v, err = p.integer(v, f.verb); err == nil {
			n, err = f.intNumeral(p.t, v, scratch[:0])
		}
		if f.precision >= math.MaxInt32-3 {
			err = p.t.Errorf(OverflowError, "precision too large")
		} else if zeros := f.precision - len(n.digits); zeros > 0 {
			n.digits = strings.Repeat("0", zeros) + n.digits
		}
	case f.verbIn("feEFgG"):
		var x float64
		if x, err = p.t.AsFloat(v); err != nil && p.format.str == nil {
			err = p.t.Errorf(TypeError, "float argument required, not %s", v.Type().Name)
		}
		n = f.floatNumeral(x, scratch[:0])
	default:
		if v, err = p.textFor(v, &f); err != nil {
			return nil, err
		}
		return f.appendText(b, textOf(v)), nil
	}
	if zeroPadded {
		f.fill, f.align = "0", '='
	}
	return f.appendNumeral(b, &n), err
}

// integer converts the argument of an integer conversion.
func (p *percentFormatter) integer(v Value, verb rune) (n Value, err error) {
	want := "an integer"
	decimal := verb == 'd' || verb == 'i' || verb == 'u'
	if decimal {
		want = "a real number"
	}
	switch {
	case IsIntLike(v):
		return Unbox(v), nil
	case decimal && v.Type().Int != nil:
		n, err = p.t.ToInt(v)
	default:
		n, err = p.t.Index(v)
	}
	if IsError(err, TypeError) {
		err = p.t.Errorf(TypeError, "%%%c format: %s is required, not %s", verb, want, v.Type().Name)
	}
	return n, err
}

// textFor returns the str or bytes for a conversion that is not numeric.
func (p *percentFormatter) textFor(v Value, f *formatSpec) (Value, error) {
	t, isStr := p.t, p.format.str != nil
	switch {
	case f.verb == 'c' && isStr:
		f.precision = -1
		return percentChar(t, v)
	case f.verb == 'c':
		f.precision = -1
		return percentByte(t, v)
	case f.verbIn("sra") && isStr:
		return t.convertField(v, f.verb)
	case f.verbIn("ra"):
		return t.convertField(v, 'a')
	case f.verbIn("sb") && !isStr:
		return percentBytes(t, v)
	}
	shown := f.verb
	if isStr && (shown < 0x1F || shown > '~') {
		shown = '?'
	}
	return Value{}, t.Errorf(ValueError, "unsupported format character '%c' (%#x) at index %d",
		shown, f.verb, p.format.position(len(p.format.S)-len(p.rest.s))-1)
}

func percentChar(t *Thread, v Value) (Value, error) {
	const want = "%%c requires an int or a unicode character, not "
	if s, ok := AsStr(v); ok && s.N == 1 {
		return v, nil
	} else if ok {
		return Value{}, t.Errorf(TypeError, want+"a string of length %d", s.N)
	}
	switch n, err := t.AsClampedInt(v); {
	case IsError(err, TypeError):
		return Value{}, t.Errorf(TypeError, want+"%s", v.Type().FullName())
	case err != nil:
		return Value{}, err
	case n < 0 || n > unicode.MaxRune:
		return Value{}, t.Errorf(OverflowError, "%%c arg not in range(0x110000)")
	default:
		return Char(rune(n)).Value(), nil
	}
}

func percentByte(t *Thread, v Value) (Value, error) {
	const want = "%%c requires an integer in range(256) or a single byte, not "
	if b, ok := asByteString(v); ok && len(b.B) == 1 {
		return v, nil
	} else if ok {
		return Value{}, t.Errorf(TypeError, want+"a %s object of length %d", b.kind(), len(b.B))
	} else if !HasIndex(v) {
		return Value{}, t.Errorf(TypeError, want+"%s", v.Type().FullName())
	}
	n, err := t.AsClampedInt(v)
	if err == nil && uint(n) > 255 {
		err = t.Errorf(OverflowError, "%%c arg not in range(256)")
	}
	return NewBytes([]byte{byte(n)}), err
}

func percentBytes(t *Thread, v Value) (Value, error) {
	if _, ok := asByteString(v); ok {
		return v, nil
	}
	if b, err := t.callBytesMethod(v); err != nil || !b.IsZero() {
		return b, err
	}
	if v.Type().Buffer == nil {
		return Value{}, t.Errorf(TypeError, "%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", v.Type().Name)
	}
	b, err := t.bufferContents(v)
	return NewBytes(b), err
}
