package objects

import "strings"

// FormatField is a run of literal text in a template of str.format, and the
// replacement field after it, if there is one.
type FormatField struct {
	Literal    string
	Present    bool
	Name, Spec string
	Conversion rune // zero if none
}

// Parse fills the zero f from the start of a template that is not empty.
func (f *FormatField) Parse(t *Thread, s string) (rest string, err error) {
	i := indexEither(s, '{', '}')
	switch {
	case i == len(s):
		f.Literal = s
		return "", nil
	case i+1 < len(s) && s[i+1] == s[i]:
		f.Literal = s[:i+1]
		return s[i+2:], nil
	case s[i] == '}' || i+1 == len(s):
		return "", t.Errorf(ValueError, "Single '%c' encountered in format string", s[i])
	}
	f.Literal, f.Present, s = s[:i], true, s[i+1:]
	for i = 0; i < len(s) && s[i] != '}' && s[i] != ':' && s[i] != '!'; i++ {
		switch s[i] {
		case '{':
			return "", t.Errorf(ValueError, "unexpected '{' in field name")
		case '[':
			i += indexEither(s[i:], ']', ']')
		}
	}
	if i >= len(s) {
		return "", t.Errorf(ValueError, "expected '}' before end of string")
	}
	if f.Name, s = s[:i], s[i:]; s[0] == '!' {
		if len(s) == 1 {
			return "", t.Errorf(ValueError, "end of string while looking for conversion specifier")
		}
		r, size := DecodeRune(s[1:])
		if f.Conversion, s = r, s[1+size:]; s != "" && s[0] != '}' && s[0] != ':' {
			return "", t.Errorf(ValueError, "expected ':' after conversion specifier")
		}
	}
	for i, depth := 0, 1; i < len(s); i++ {
		switch s[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				f.Spec = s[min(1, i):i]
				return s[i+1:], nil
			}
		}
	}
	return "", t.Errorf(ValueError, "unmatched '{' in format spec")
}

// indexEither returns the offset of the first a or b in s, or len(s).
func indexEither(s string, a, b byte) int {
	i := 0
	for i < len(s) && s[i] != a && s[i] != b {
		i++
	}
	return i
}

// FieldHead splits a field name into its argument, an int or a str, and the
// attributes and indices that follow.
func (t *Thread) FieldHead(name string) (key Value, rest string, err error) {
	i := indexEither(name, '.', '[')
	key, err = t.fieldKey(name[:i])
	return key, name[i:], err
}

func (t *Thread) fieldKey(s string) (Value, error) {
	p := specScanner{s}
	if n, err := p.number(t); err != nil || n >= 0 && p.s == "" {
		return Int(n), err
	}
	return String(s), nil
}

// NextFieldStep splits ".name" or "[key]" off the rest of a field name.
func (t *Thread) NextFieldStep(s string) (isAttr bool, key Value, rest string, err error) {
	var name string
	switch s[0] {
	case '.':
		i := 1 + indexEither(s[1:], '.', '[')
		isAttr, name, rest = true, s[1:i], s[i:]
		key = Intern(name).Value()
	case '[':
		var closed bool
		if name, rest, closed = strings.Cut(s[1:], "]"); !closed {
			return false, key, "", t.Errorf(ValueError, "Missing ']' in format string")
		}
		key, err = t.fieldKey(name)
	default:
		return false, key, "", t.Errorf(ValueError, "Only '.' or '[' may follow ']' in format field specifier")
	}
	if name == "" {
		err = t.Errorf(ValueError, "Empty attribute in format string")
	}
	return isAttr, key, rest, err
}

// fieldFormatter evaluates one call of str.format or str.format_map.
type fieldFormatter struct {
	t                 *Thread
	args              []Value
	mapping           Value // zero if there are no keyword arguments
	noPositional      bool
	next              int // the argument of the next field without a name
	manual, automatic bool
}

//krait:method str.format(*args, **kwargs)
func strFormat(t *Thread, s *Str, args []Value, kwargs *Dict) (*Str, error) {
	f := fieldFormatter{t: t, args: args}
	if kwargs != nil {
		f.mapping = kwargs.Value()
	}
	return f.expand(s.S, 2)
}

//krait:method str.format_map(mapping, /)
func strFormatMap(t *Thread, s *Str, mapping Value) (*Str, error) {
	f := fieldFormatter{t: t, mapping: mapping, noPositional: true}
	return f.expand(s.S, 2)
}

// expand fills in a template whose fields may nest depth levels deep.
func (f *fieldFormatter) expand(template string, depth int) (*Str, error) {
	if depth == 0 {
		return nil, f.t.Errorf(ValueError, "Max string recursion exceeded")
	}
	var buf [256]byte
	b := buf[:0]
	for template != "" {
		var field FormatField
		var err error
		if template, err = field.Parse(f.t, template); err == nil && field.Present {
			b, err = f.render(appendShort(b, field.Literal), &field, depth)
		} else {
			b = append(b, field.Literal...)
		}
		if err != nil {
			return nil, err
		}
	}
	return CopyStr(b), nil
}

func (f *fieldFormatter) render(b []byte, field *FormatField, depth int) ([]byte, error) {
	v, err := f.resolve(field.Name)
	if err == nil && field.Conversion != 0 {
		v, err = f.t.convertField(v, field.Conversion)
	}
	if err != nil {
		return nil, err
	}
	spec := field.Spec
	if indexEither(spec, '{', '{') < len(spec) {
		expanded, err := f.expand(spec, depth-1)
		if err != nil {
			return nil, err
		}
		spec = expanded.S
	}
	return f.t.appendFormatted(b, v, spec)
}

// resolve returns the object that a field name refers to.
func (f *fieldFormatter) resolve(name string) (Value, error) {
	if name == "" {
		return f.argument(EmptyStr.Value())
	}
	key, rest, err := f.t.FieldHead(name)
	if err != nil {
		return Value{}, err
	}
	v, err := f.argument(key)
	for err == nil && rest != "" {
		var isAttr bool
		if isAttr, key, rest, err = f.t.NextFieldStep(rest); err != nil {
			break
		} else if isAttr {
			v, err = f.t.GetAttr(v, Cast[Str](key))
		} else {
			v, err = f.t.GetItem(v, key)
		}
	}
	return v, err
}

func (f *fieldFormatter) argument(key Value) (Value, error) {
	t, i := f.t, f.next
	switch {
	case key == EmptyStr.Value() && f.manual:
		return Value{}, t.Errorf(ValueError, "cannot switch from manual field specification to automatic field numbering")
	case key == EmptyStr.Value():
		f.automatic, f.next = true, i+1
	case key.IsInt() && f.automatic:
		return Value{}, t.Errorf(ValueError, "cannot switch from automatic field numbering to manual field specification")
	case key.IsInt():
		f.manual, i = true, int(key.Int())
	case f.mapping.IsZero():
		return Value{}, t.KeyError(key)
	default:
		return t.GetItem(f.mapping, key)
	}
	switch {
	case f.noPositional:
		return Value{}, t.Errorf(ValueError, "Format string contains positional fields")
	case i >= len(f.args):
		return Value{}, t.Errorf(IndexError, "Replacement index %d out of range for positional args tuple", i)
	}
	return f.args[i], nil
}

// convertField applies !s, !r or !a.
func (t *Thread) convertField(v Value, conversion rune) (Value, error) {
	var s *Str
	var err error
	switch conversion {
	case 's':
		s, err = t.Str(v)
	case 'r':
		s, err = t.Repr(v)
	case 'a':
		s, err = t.ASCII(v)
	default:
		err = t.Errorf(ValueError, "Unknown conversion specifier %s", (&formatSpec{verb: conversion}).verbName())
	}
	if err != nil {
		return Value{}, err
	}
	return s.Value(), nil
}
