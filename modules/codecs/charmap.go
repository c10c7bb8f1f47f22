package codecs

import (
	"unicode"

	py "github.com/krait-lang/krait/objects"
)

const (
	undefinedChar = "character maps to <undefined>"
	noChar        = 0xFFFE // marks a hole in a decoding table
)

// mapped returns mapping[key], or None if there is no such item.
func (c *codec) mapped(t *py.Thread, mapping py.Value, key rune) py.Value {
	v, err := t.GetItem(mapping, py.Int(int(key)))
	if err == nil {
		return v
	} else if !py.IsError(err, py.LookupError) {
		c.failure = err
	}
	return py.None
}

//krait:func _codecs.charmap_encode(str, errors=None, mapping=None, /)
func charmapEncode(t *py.Thread, s *py.Str, errors string, mapping py.Value) (*py.Tuple, error) {
	if mapping.IsNone() {
		return latin1Encode(t, s, errors)
	}
	c := &codec{name: "charmap", refusal: undefinedChar}
	c.put = func(b []byte, r rune) ([]byte, bool) {
		switch v := c.mapped(t, mapping, r); {
		case v.IsInt() && v.Bits < 256:
			return append(b, byte(v.Bits)), true
		case py.IsIntLike(v):
			c.failure = t.Errorf(py.TypeError, "character mapping must be in range(256)")
		case v.Type().IsSubtype(py.BytesType):
			return append(b, py.Cast[py.Bytes](v).B...), true
		case !v.IsNone():
			c.failure = t.Errorf(py.TypeError, "character mapping must return integer, bytes or None, not %s", v.Type().Name)
		}
		return b, false
	}
	return c.encode(t, s, errors)
}

//krait:func _codecs.charmap_decode(data, errors=None, mapping=None, /)
func charmapDecode(t *py.Thread, b []byte, errors string, mapping py.Value) (*py.Tuple, error) {
	if mapping.IsNone() {
		return latin1Decode(t, b, errors)
	}
	c := &codec{name: "charmap"}
	var known [256]*py.Str
	c.get = func(text, b []byte) ([]byte, step) {
		for i, code := range b {
			if known[code] == nil {
				known[code] = c.decodeByte(t, mapping, code)
			}
			switch s := known[code].S; {
			case len(s) == 1:
				text = append(text, s[0])
			case s != string(rune(noChar)):
				text = append(text, s...)
			case i > 0:
				return text, step{size: i}
			default:
				return text, step{size: 1, reason: undefinedChar}
			}
		}
		return text, step{size: len(b)}
	}
	return c.decode(t, b, errors, true)
}

func (c *codec) decodeByte(t *py.Thread, mapping py.Value, b byte) *py.Str {
	switch v := c.mapped(t, mapping, rune(b)); {
	case v.Type().IsSubtype(py.StrType):
		return py.Cast[py.Str](v)
	case v.IsInt() && v.Bits <= unicode.MaxRune:
		return py.Char(rune(v.Bits))
	case py.IsIntLike(v):
		c.failure = t.Errorf(py.TypeError, "character mapping must be in range(0x110000)")
	case !v.IsNone():
		c.failure = t.Errorf(py.TypeError, "character mapping must return integer, None or str")
	}
	return py.Char(noChar)
}

//krait:func _codecs.charmap_build(map, /)
func charmapBuild(t *py.Thread, table *py.Str) (*py.Dict, error) {
	d := py.NewDict()
	for i := range table.N {
		if r := table.Rune(i); r != noChar {
			if err := d.Set(t, py.Int(int(r)), py.Int(i)); err != nil {
				return nil, err
			}
		}
	}
	return d, nil
}
