// Package codecs is module _codecs: the registries of codecs and of error
// handlers, and the codecs themselves. Package encodings in the Python library
// gives them their names and their incremental and stream forms.
package codecs

import (
	"fmt"
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Module is _codecs.
//
//krait:module _codecs
var Module = &py.ModuleDef{Name: "_codecs", Doc: "The native part of module codecs."}

var (
	searchFunctions []py.Value // after that of package encodings
	found           = map[string]py.Value{}
)

//krait:func _codecs.register(search_function, /)
func register(t *py.Thread, search py.Value) error {
	if !py.Callable(search) {
		return t.Errorf(py.TypeError, "argument must be callable")
	}
	searchFunctions = append(searchFunctions, search)
	return nil
}

//krait:func _codecs.unregister(search_function, /)
func unregister(search py.Value) {
	if i := slices.Index(searchFunctions, search); i >= 0 {
		searchFunctions = slices.Concat(searchFunctions[:i], searchFunctions[i+1:])
		clear(found)
	}
}

// normalize lowers a name and reduces each run of punctuation to an underscore.
func normalize(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r != '.' && (r < '0' || r > '9') && (r < 'a' || r > 'z')
	}), "_")
}

//krait:func _codecs.lookup(encoding, /)
func lookup(t *py.Thread, encoding string) (py.Value, error) {
	name := normalize(encoding)
	if strings.IndexByte(encoding, 0) >= 0 {
		return py.Value{}, t.Errorf(py.ValueError, "embedded null character")
	} else if info, ok := found[name]; ok {
		return info, nil
	}
	standard, err := t.ImportAttr("encodings", "search_function")
	if err != nil {
		return py.Value{}, err
	}
	for _, search := range append([]py.Value{standard}, searchFunctions...) {
		info, err := t.Call(search, py.String(name))
		if err != nil {
			return py.Value{}, err
		} else if info.IsNone() {
			continue
		} else if tuple, ok := py.As[py.Tuple](info, py.TupleType); !ok || tuple.N != 4 {
			return py.Value{}, t.Errorf(py.TypeError, "codec search functions must return 4-tuples")
		}
		found[name] = info
		return info, nil
	}
	return py.Value{}, t.Errorf(py.LookupError, "unknown encoding: %s", encoding)
}

// A direction is the place of a function in a CodecInfo.
type direction int

const (
	encoding direction = iota
	decoding
)

func (d direction) verb() string { return [...]string{"encod", "decod"}[d] }

// lookupText is lookup for a codec between str and bytes.
//
//krait:func _codecs.lookup_text(encoding, advice='', /)
func lookupText(t *py.Thread, name, advice string) (py.Value, error) {
	info, err := lookup(t, name)
	if err != nil {
		return py.Value{}, err
	}
	isText, err := t.LookupAttr(info, py.Intern("_is_text_encoding"))
	if isText == py.False {
		err = t.Errorf(py.LookupError, "'%s' is not a text encoding%s", name, advice)
	}
	return info, err
}

// apply runs a codec's encoder or decoder. errors may be nil.
func (d direction) apply(t *py.Thread, info, v py.Value, name string, errors *py.Str) (py.Value, error) {
	args := []py.Value{v}
	if errors != nil {
		args = append(args, errors.Value())
	}
	result, err := t.Call(py.Cast[py.Tuple](info).Items()[d], args...)
	if err != nil {
		return py.Value{}, t.AddNote(err, "%sing with '%s' codec failed", d.verb(), name)
	}
	if pair, ok := py.As[py.Tuple](result, py.TupleType); ok && pair.N == 2 {
		return pair.Items()[0], nil
	}
	return py.Value{}, t.Errorf(py.TypeError, "%ser must return a tuple (object, integer)", d.verb())
}

func (d direction) applyAny(t *py.Thread, v py.Value, name string, errors *py.Str) (py.Value, error) {
	info, err := lookup(t, name)
	if err != nil {
		return py.Value{}, err
	}
	return d.apply(t, info, v, name, errors)
}

//krait:func _codecs.encode(obj, encoding='utf-8', errors=?)
func encode(t *py.Thread, v py.Value, name string, errors *py.Str) (py.Value, error) {
	return encoding.applyAny(t, v, name, errors)
}

//krait:func _codecs.decode(obj, encoding='utf-8', errors=?)
func decode(t *py.Thread, v py.Value, name string, errors *py.Str) (py.Value, error) {
	return decoding.applyAny(t, v, name, errors)
}

// applyText is apply for str.encode and bytes.decode, whose result must be of type want.
func (d direction) applyText(t *py.Thread, v py.Value, name string, errors *py.Str, want *py.Type) (py.Value, error) {
	advice := fmt.Sprintf("; use codecs.%se() to ", d.verb())
	info, err := lookupText(t, name, advice+"handle arbitrary codecs")
	if err == nil {
		v, err = d.apply(t, info, v, name, errors)
	}
	if err == nil && !v.Type().IsSubtype(want) {
		err = t.Errorf(py.TypeError, "'%s' %ser returned '%s' instead of '%s'%s%se to arbitrary types", name, d.verb(), v.Type().Name, want.Name, advice, d.verb())
	}
	return v, err
}

//krait:func _codecs.encode_text(string, encoding, errors, /)
func encodeText(t *py.Thread, s *py.Str, name string, errors *py.Str) (py.Value, error) {
	if c := standardCodec(name); c != nil {
		return first(c.encode(t, s, errors.S))
	} else if unit := wideUnit(name); unit != 0 {
		return first(encodeWide(t, s, errors.S, unit, 0))
	}
	return encoding.applyText(t, s.Value(), name, errors, py.BytesType)
}

//krait:func _codecs.decode_text(data, encoding, errors, /)
func decodeText(t *py.Thread, data *py.Bytes, name string, errors *py.Str) (py.Value, error) {
	if c := standardCodec(name); c != nil {
		return first(c.decode(t, data.B, errors.S, true))
	} else if unit := wideUnit(name); unit != 0 {
		return first(decodeWide(t, data.B, errors.S, unit, 0, true))
	}
	return decoding.applyText(t, data.Value(), name, errors, py.StrType)
}

func first(pair *py.Tuple, err error) (py.Value, error) {
	if err != nil {
		return py.Value{}, err
	}
	return pair.Items()[0], nil
}
