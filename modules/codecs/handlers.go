package codecs

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/krait-lang/krait/internal/ucd"
	py "github.com/krait-lang/krait/objects"
)

// A fault is a span that could not be converted: a UnicodeError that is made
// only if it has to be raised or shown to a handler written in Python.
type fault struct {
	encoding, reason string
	object           py.Value // a str when encoding, bytes when decoding
	start, end       int
	translating      bool
}

// A remedy returns the replacement for a fault and where to go on, or zero if it has none.
type remedy func(f *fault) (py.Value, int)

var standardHandlers = [...]struct {
	name   string
	remedy remedy
	// Which of the three kinds of UnicodeError, besides that of encoding, it takes.
	decodes, translates bool
}{
	{"strict", func(*fault) (py.Value, int) { return py.Value{}, 0 }, true, true},
	{"ignore", func(f *fault) (py.Value, int) { return py.EmptyStr.Value(), f.end }, true, true},
	{"replace", replace, true, true},
	{"backslashreplace", func(f *fault) (py.Value, int) { return f.spell(py.AppendEscape) }, true, true},
	{"xmlcharrefreplace", func(f *fault) (py.Value, int) { return f.spell(appendCharRef) }, false, false},
	{"namereplace", func(f *fault) (py.Value, int) { return f.spell(appendName) }, false, false},
	{"surrogateescape", surrogateEscape, true, false},
	{"surrogatepass", surrogatePass, true, false},
}

var handlers = map[string]py.Value{}

func standardHandler(name string) int {
	for i := range standardHandlers {
		if standardHandlers[i].name == name {
			return i
		}
	}
	return -1
}

//krait:func _codecs.register_error(errors, handler, /)
func registerError(t *py.Thread, name string, handler py.Value) error {
	if !py.Callable(handler) {
		return t.Errorf(py.TypeError, "handler must be callable")
	}
	handlers[name] = handler
	return nil
}

//krait:func _codecs._unregister_error(errors, /)
func unregisterError(t *py.Thread, name string) (bool, error) {
	if standardHandler(name) >= 0 {
		return false, t.Errorf(py.ValueError, "cannot un-register built-in error handler '%s'", name)
	}
	_, existed := handlers[name]
	delete(handlers, name)
	return existed, nil
}

var standardFunctions [len(standardHandlers)]py.Value

//krait:func _codecs.lookup_error(name, /)
func lookupError(t *py.Thread, name string) (py.Value, error) {
	i := standardHandler(name)
	if handler, ok := handlers[name]; ok {
		return handler, nil
	} else if i < 0 {
		return py.Value{}, t.Errorf(py.LookupError, "unknown error handler name '%s'", name)
	}
	if standardFunctions[i].IsZero() {
		standardFunctions[i] = py.NewBuiltin(name+"_errors", func(t *py.Thread, _ py.Value, args []py.Value, _ *py.Tuple) (py.Value, error) {
			if len(args) != 1 {
				return py.Value{}, t.Errorf(py.TypeError, "%s_errors() takes exactly one argument (%d given)", name, len(args))
			}
			return callStandardHandler(t, i, args[0])
		})
	}
	return standardFunctions[i], nil
}

func callStandardHandler(t *py.Thread, i int, v py.Value) (py.Value, error) {
	e, isException := py.AsException(v)
	h, typ := standardHandlers[i], v.Type()
	decodes, translates := typ.IsSubtype(py.UnicodeDecodeError), typ.IsSubtype(py.UnicodeTranslateError)
	if isException && h.name == "strict" {
		return py.Value{}, e
	} else if !typ.IsSubtype(py.UnicodeEncodeError) && (!decodes || !h.decodes) && (!translates || !h.translates) {
		return py.Value{}, t.Errorf(py.TypeError, "don't know how to handle %s in error callback", typ.Name)
	}
	f := fault{object: e.Field("object"), translating: translates}
	if f.object.Type().IsSubtype(py.BytesType) != decodes || !decodes && f.str() == nil {
		return py.Value{}, t.Errorf(py.TypeError, "UnicodeError 'object' attribute is of the wrong type")
	}
	if name, ok := py.AsStr(e.Field("encoding")); ok {
		f.encoding = name.S
	}
	f.end = min(max(int(e.Field("end").Int()), 1), f.size())
	f.start = min(max(int(e.Field("start").Int()), 0), f.end)
	replacement, next := h.remedy(&f)
	if replacement.IsZero() {
		return py.Value{}, e
	}
	return py.NewTuple(replacement, py.Int(next)).Value(), nil
}

// str returns the text being encoded, or nil when decoding.
func (f *fault) str() *py.Str {
	s, _ := py.AsStr(f.object)
	return s
}

func (f *fault) bytes() []byte { return py.Cast[py.Bytes](f.object).B }

func (f *fault) size() int {
	if s := f.str(); s != nil {
		return s.N
	}
	return len(f.bytes())
}

// at returns a character or a byte of the object.
func (f *fault) at(i int) rune {
	if s := f.str(); s != nil {
		return s.Rune(i)
	}
	return rune(f.bytes()[i])
}

func (f *fault) raise(t *py.Thread) error {
	class := py.UnicodeEncodeError
	if f.str() == nil {
		class = py.UnicodeDecodeError
	}
	return t.Raise(class, py.String(f.encoding), f.object, py.Int(f.start), py.Int(f.end), py.String(f.reason))
}

// handle applies the named error handler.
func (f *fault) handle(t *py.Thread, name string) (replacement py.Value, next int, err error) {
	if name == "" {
		name = "strict"
	}
	if i := standardHandler(name); i >= 0 && handlers[name].IsZero() && (f.str() != nil || standardHandlers[i].decodes) {
		if replacement, next = standardHandlers[i].remedy(f); replacement.IsZero() {
			err = f.raise(t)
		}
		return replacement, next, err
	}
	handler, err := lookupError(t, name)
	if err != nil {
		return py.Value{}, 0, err
	}
	e := f.raise(t).(*py.Exception)
	result, err := t.Call(handler, e.Value())
	if err != nil {
		return py.Value{}, 0, err
	}
	if object := e.Field("object"); f.str() == nil {
		if !object.Type().IsSubtype(py.BytesType) {
			return py.Value{}, 0, t.Errorf(py.TypeError, "UnicodeError 'object' attribute must be a bytes")
		}
		f.object = object
	}
	return f.unpack(t, result)
}

// unpack checks what a handler has returned.
func (f *fault) unpack(t *py.Thread, result py.Value) (replacement py.Value, next int, err error) {
	pair, ok := py.As[py.Tuple](result, py.TupleType)
	if ok = ok && pair.N == 2; ok {
		replacement = pair.Items()[0]
		ok = replacement.Type().IsSubtype(py.StrType) || f.str() != nil && replacement.Type().IsSubtype(py.BytesType)
	}
	if !ok && f.str() != nil {
		return replacement, 0, t.Errorf(py.TypeError, "encoding error handler must return (str/bytes, int) tuple")
	} else if !ok {
		return replacement, 0, t.Errorf(py.TypeError, "decoding error handler must return (str, int) tuple")
	}
	if next, err = t.AsInt(pair.Items()[1]); next < 0 {
		next += f.size()
	}
	if err == nil && (next < 0 || next > f.size()) {
		err = t.Errorf(py.IndexError, "position %d from error handler out of bounds", next)
	}
	return replacement, next, err
}

func replace(f *fault) (py.Value, int) {
	switch {
	case f.str() == nil:
		return py.String("\uFFFD"), f.end
	case f.translating:
		return py.String(strings.Repeat("\uFFFD", f.end-f.start)), f.end
	}
	return py.String(strings.Repeat("?", f.end-f.start)), f.end
}

func (f *fault) spell(appendOne func([]byte, rune) []byte) (py.Value, int) {
	var b []byte
	for i := f.start; i < f.end; i++ {
		b = appendOne(b, f.at(i))
	}
	return py.AdoptStr(b).Value(), f.end
}

func appendCharRef(b []byte, r rune) []byte { return fmt.Appendf(b, "&#%d;", r) }

func appendName(b []byte, r rune) []byte {
	if name := ucd.Name(r); name != "" {
		return fmt.Appendf(b, `\N{%s}`, name)
	}
	return py.AppendEscape(b, r)
}

func surrogateEscape(f *fault) (py.Value, int) {
	var b []byte
	i := f.start
	if f.str() == nil {
		for ; i < min(f.end, f.start+4) && f.at(i) >= 0x80; i++ {
			b = py.AppendRune(b, 0xDC00+f.at(i))
		}
		if b == nil {
			return py.Value{}, 0
		}
		return py.AdoptStr(b).Value(), i
	}
	for ; i < f.end; i++ {
		if f.at(i)&^0x7F != 0xDC80 {
			f.start = i
			return py.Value{}, 0
		}
		b = append(b, byte(f.at(i)))
	}
	return py.NewBytes(b), i
}

func surrogatePass(f *fault) (py.Value, int) {
	form, order, size := strings.ReplaceAll(normalize(f.encoding), "_", ""), byteOrder(binary.LittleEndian), 0
	if strings.HasSuffix(form, "be") {
		order = binary.BigEndian
	}
	switch strings.TrimSuffix(strings.TrimSuffix(form, "be"), "le") {
	case "utf8", "cp65001":
		size = 3
	case "utf16":
		size = 2
	case "utf32":
		size = 4
	default:
		return py.Value{}, 0
	}
	if f.str() == nil {
		if b := f.bytes()[f.start:]; len(b) >= size {
			if r := readUnit(b[:size], order); utf16.IsSurrogate(r) {
				return py.Char(r).Value(), f.start + size
			}
		}
		return py.Value{}, 0
	}
	var b []byte
	for i := f.start; i < f.end; i++ {
		if !utf16.IsSurrogate(f.at(i)) {
			return py.Value{}, 0
		}
		b = appendUnit(b, f.at(i), size, order)
	}
	return py.NewBytes(b), f.end
}
