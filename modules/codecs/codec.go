package codecs

import (
	"bytes"

	py "github.com/krait-lang/krait/objects"
)

// A codec converts one character at a time. The loops around it, and so the
// handling of errors, are the same for all.
type codec struct {
	name string
	// put appends the encoding of r, or reports that there is none.
	put func(b []byte, r rune) ([]byte, bool)
	// refusal is the reason for a character that put rejects.
	refusal string
	// unit is the size of a code unit. Codecs with a wider unit than a byte
	// report bad characters one by one, the others in runs.
	unit int
	// get decodes from the start of b, which is not empty, and appends to text.
	get func(text, b []byte) ([]byte, step)
	// failure is an exception that put or get has raised.
	failure error
}

// A step says how many bytes a decoder has used, or how many are wrong and why.
type step struct {
	size   int
	reason string
	// truncated marks an error that more input might mend.
	truncated bool
}

func (c *codec) encode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	b, err := c.appendEncoded(t, make([]byte, 0, len(s.S)), s, errors)
	return py.NewTuple(py.NewBytes(b), py.Int(s.N)), err
}

func (c *codec) appendEncoded(t *py.Thread, b []byte, s *py.Str, errors string) (_ []byte, err error) {
	f := fault{encoding: c.name, object: s.Value(), reason: c.refusal}
	for i, offset := 0, 0; i < s.N; {
		r, size := py.DecodeRune(s.S[offset:])
		if longer, ok := c.put(b, r); ok {
			b, i, offset = longer, i+1, offset+size
			continue
		}
		for f.start, f.end = i, i+1; f.end < s.N && c.unit <= 1 && c.failure == nil; f.end++ {
			if _, ok := c.put(b, s.Rune(f.end)); ok {
				break
			}
		}
		if c.failure != nil {
			return nil, c.failure
		}
		var replacement py.Value
		if replacement, i, err = f.handle(t, errors); err != nil {
			return nil, err
		}
		var ok bool
		if b, ok = c.putReplacement(b, replacement); !ok {
			return nil, f.raise(t)
		}
		offset = s.Offset(i)
	}
	return b, nil
}

func (c *codec) putReplacement(b []byte, replacement py.Value) (_ []byte, ok bool) {
	s, isStr := py.AsStr(replacement)
	if !isStr {
		raw := py.Cast[py.Bytes](replacement).B
		return append(b, raw...), len(raw)%max(1, c.unit) == 0
	}
	for _, r := range py.Runes(s.S) {
		if b, ok = c.put(b, r); !ok {
			return nil, false
		}
	}
	return b, true
}

func (c *codec) decode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return c.decodeFrom(t, b, 0, errors, final)
}

// decodeFrom returns the text of b[pos:] and how much of b that has used.
func (c *codec) decodeFrom(t *py.Thread, b []byte, pos int, errors string, final bool) (*py.Tuple, error) {
	f, text := fault{encoding: c.name}, make([]byte, 0, len(b))
	for pos < len(b) {
		var s step
		if text, s = c.get(text, b[pos:]); c.failure != nil {
			return nil, c.failure
		} else if s.reason == "" {
			pos += s.size
			continue
		} else if s.truncated && !final {
			break
		}
		if f.object.IsZero() {
			f.object = py.NewBytes(bytes.Clone(b))
		}
		f.start, f.end, f.reason = pos, pos+s.size, s.reason
		replacement, next, err := f.handle(t, errors)
		if err != nil {
			return nil, err
		}
		text, pos, b = append(text, py.Cast[py.Str](replacement).S...), next, py.Cast[py.Bytes](f.object).B
	}
	return py.NewTuple(py.AdoptStr(text).Value(), py.Int(pos)), nil
}
