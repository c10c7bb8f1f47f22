package json

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	py "github.com/krait-lang/krait/objects"
)

type encoder struct {
	t   *py.Thread
	out []byte

	fallback                              py.Value // JSONEncoder.default
	indent                                *py.Str  // nil to stay on one line
	itemSeparator, keySeparator           string
	skipKeys, ensureASCII, allowNaN, sort bool

	checkCircular bool
	open          []py.Value // the values being written
	depth         int

	chunks *py.List // the text so far, if it is wanted in pieces
}

// Return the JSON text of a value. Given a list, append the text to that instead,
// in the pieces that JSONEncoder.iterencode yields.
//
//krait:func _json_codec.encode(o, default, indent, item_separator, key_separator, skipkeys, ensure_ascii, check_circular, allow_nan, sort_keys, chunks, /)
func encode(t *py.Thread, v, fallback, indent py.Value, itemSeparator, keySeparator *py.Str, skipKeys, ensureASCII, checkCircular, allowNaN, sort bool, chunks py.Value) (*py.Str, error) {
	e := encoder{
		t: t, fallback: fallback, itemSeparator: itemSeparator.S, keySeparator: keySeparator.S,
		skipKeys: skipKeys, ensureASCII: ensureASCII, allowNaN: allowNaN, sort: sort, checkCircular: checkCircular,
	}
	e.indent, _ = py.AsStr(indent)
	e.chunks, _ = py.As[py.List](chunks, py.ListType)
	if err := e.value(v); err != nil {
		return nil, err
	}
	return py.AdoptStr(e.out), nil
}

// endChunk ends a piece of the text.
func (e *encoder) endChunk() {
	if e.chunks != nil && len(e.out) > 0 {
		e.chunks.Append(py.CopyStr(e.out).Value())
		e.out = e.out[:0]
	}
}

// Return the JSON form of a string.
//
//krait:func _json_codec.encode_basestring(s, /)
func encodeString(s *py.Str) *py.Str { return py.AdoptStr(appendString(nil, s.S, false)) }

// Return the JSON form of a string, in ASCII.
//
//krait:func _json_codec.encode_basestring_ascii(s, /)
func encodeStringASCII(s *py.Str) *py.Str { return py.AdoptStr(appendString(nil, s.S, true)) }

func appendString(b []byte, s string, ascii bool) []byte {
	plain := 0
	for plain < len(s) && s[plain] >= ' ' && s[plain] < 0x7f && s[plain] != '"' && s[plain] != '\\' {
		plain++
	}
	b = append(append(py.Grow(b, len(s)+2), '"'), s[:plain]...)
	for _, r := range py.Runes(s[plain:]) {
		switch {
		case r >= ' ' && r != '"' && r != '\\' && (r < 0x7f || !ascii):
			b = py.AppendRune(b, r)
		case r < 0x7f && strings.ContainsRune(escapedChars, r):
			b = append(b, '\\', escapeLetters[strings.IndexRune(escapedChars, r)])
		case r > 0xffff:
			high, low := utf16.EncodeRune(r)
			b = fmt.Appendf(b, `\u%04x\u%04x`, high, low)
		default:
			b = fmt.Appendf(b, `\u%04x`, r)
		}
	}
	return append(b, '"')
}

func (e *encoder) write(s string) { e.out = append(e.out, s...) }

// scalar returns the text of None, a bool or a number, or "" for anything else.
func (e *encoder) scalar(v py.Value) (string, error) {
	switch typ := v.Type(); {
	case v.IsNone():
		return "null", nil
	case v == py.True:
		return "true", nil
	case v == py.False:
		return "false", nil
	case typ.IsSubtype(py.IntType):
		n, err := e.t.Index(v)
		if err != nil {
			return "", err
		}
		return py.IntText(e.t, n, 10)
	case !typ.IsSubtype(py.FloatType):
		return "", nil
	}
	switch x, err := e.t.AsFloat(v); {
	case err != nil || py.IsFinite(x):
		return py.FloatRepr(x), err
	case !e.allowNaN:
		return "", e.t.Errorf(py.ValueError, "Out of range float values are not JSON compliant: %v", py.ReprOf(v))
	case math.IsNaN(x):
		return "NaN", nil
	case x < 0:
		return "-Infinity", nil
	}
	return "Infinity", nil
}

func (e *encoder) value(v py.Value) error {
	if v.IsInt() {
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	} else if v.IsFloat() && py.IsFinite(v.Float()) {
		e.out = py.AppendFloatRepr(e.out, v.Float())
	} else if s, ok := py.AsStr(v); ok {
		e.out = appendString(e.out, s.S, e.ensureASCII)
	} else if text, err := e.scalar(v); err != nil {
		return err
	} else if text != "" {
		e.write(text)
	} else {
		return e.compound(v)
	}
	e.endChunk()
	return nil
}

// compound writes a container, or what JSONEncoder.default puts in a value's place.
func (e *encoder) compound(v py.Value) error {
	e.endChunk()
	if e.checkCircular && slices.Contains(e.open, v) {
		return e.t.Errorf(py.ValueError, "Circular reference detected")
	}
	e.open = append(e.open, v)
	defer func() { e.open = e.open[:len(e.open)-1] }()
	if err := e.t.Enter(" while encoding a JSON object"); err != nil {
		return err
	}
	defer e.t.Leave()
	switch typ := v.Type(); {
	case typ.IsSubtype(py.ListType), typ.IsSubtype(py.TupleType):
		return e.array(v)
	case typ.IsSubtype(py.DictType):
		return e.object(v)
	}
	replacement, err := e.t.Call(e.fallback, v)
	if err != nil {
		return err
	}
	return e.annotate(e.value(replacement), v, "object")
}

// annotate adds to an error a note that says which part of v it came from.
func (e *encoder) annotate(err error, v py.Value, format string, args ...any) error {
	if err == nil {
		return nil
	}
	part, _ := e.t.Sprintf(format, args...)
	return e.t.AddNote(err, "when serializing %s %s", v.Type().FullName(), part)
}

func (e *encoder) newline() {
	if e.indent != nil {
		e.out = append(e.out, '\n')
		for range e.depth {
			e.write(e.indent.S)
		}
	}
}

// beginItem starts item n of a container.
func (e *encoder) beginItem(n int) {
	if n == 0 {
		e.depth++
	} else {
		e.write(e.itemSeparator)
	}
	e.newline()
}

// close ends a container of n items.
func (e *encoder) close(n int, bracket string) {
	if n > 0 {
		e.depth--
		e.newline()
		e.endChunk()
	}
	e.write(bracket)
	e.endChunk()
}

func (e *encoder) array(v py.Value) error {
	e.write("[")
	n := 0
	err := e.t.Each(v, func(item py.Value) error {
		e.beginItem(n)
		n++
		if err := e.value(item); err != nil {
			return e.annotate(err, v, "item %d", n-1)
		}
		return nil
	})
	e.close(n, "]")
	return err
}

// entries returns the keys and the values of a dict in turn, in the order in which they are written.
func (e *encoder) entries(v py.Value) (flat []py.Value, err error) {
	if v.Type() == py.DictType && !e.sort {
		flat = make([]py.Value, 0, 2*py.Cast[py.Dict](v).Len())
		for key, value := range py.Cast[py.Dict](v).All() {
			flat = append(flat, key, value)
		}
		return flat, nil
	}
	view, err := e.t.CallMethod(v, py.Intern("items"))
	if err != nil {
		return nil, err
	}
	items, err := e.t.ListOf(view)
	if err == nil && e.sort {
		err = items.Sort(e.t, py.None, false)
	}
	if err != nil {
		return nil, err
	}
	for item := range items.All() {
		pair, ok := py.As[py.Tuple](item, py.TupleType)
		if !ok || pair.N != 2 {
			return nil, e.t.Errorf(py.ValueError, "items must return 2-tuples")
		}
		flat = append(flat, pair.Items()...)
	}
	return flat, nil
}

func (e *encoder) object(v py.Value) error {
	entries, err := e.entries(v)
	if err != nil {
		return err
	}
	e.write("{")
	n := 0
	for entry := range slices.Chunk(entries, 2) {
		key, value := entry[0], entry[1]
		name, ok, err := e.key(key)
		if err != nil {
			return err
		} else if !ok {
			continue
		}
		e.endChunk()
		e.beginItem(n)
		n++
		e.endChunk()
		e.out = appendString(e.out, name, e.ensureASCII)
		e.endChunk()
		e.write(e.keySeparator)
		e.endChunk()
		if err := e.value(value); err != nil {
			return e.annotate(err, v, "item %v", py.ReprOf(key))
		}
	}
	e.close(n, "}")
	return nil
}

// key returns the text of a key, unless its item is to be skipped.
func (e *encoder) key(v py.Value) (text string, ok bool, err error) {
	if s, ok := py.AsStr(v); ok {
		return s.S, true, nil
	}
	if text, err = e.scalar(v); text == "" && err == nil && !e.skipKeys {
		err = e.t.Errorf(py.TypeError, "keys must be str, int, float, bool or None, not %s", v.Type().ShortName())
	}
	return text, text != "", err
}
