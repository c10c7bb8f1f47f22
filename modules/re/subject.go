package re

import (
	"math"
	"unsafe"

	"github.com/krait-lang/krait/modules/re/regex"
	py "github.com/krait-lang/krait/objects"
)

const noEnd = math.MaxInt

// subject is a str or a bytes-like object, and the part of it to match in.
type subject struct {
	value       py.Value
	str         *py.Str // nil for bytes
	text        string
	pos, endPos int // in characters
}

func newSubject(t *py.Thread, v py.Value) (subject, error) {
	if s, ok := py.AsStr(v); ok {
		return subject{v, s, s.S, 0, s.N}, nil
	}
	b, err := t.AsBytes(v)
	if err != nil {
		return subject{}, t.Errorf(py.TypeError, "expected string or bytes-like object, got '%s'", v.Type().Name)
	}
	return subject{v, nil, unsafe.String(unsafe.SliceData(b), len(b)), 0, len(b)}, nil
}

// subject checks that v suits the pattern, and clamps the bounds.
func (p *Pattern) subject(t *py.Thread, v py.Value, pos, endPos int) (subject, error) {
	s, err := newSubject(t, v)
	switch {
	case err != nil:
	case p.isBytes && s.str != nil:
		err = t.Errorf(py.TypeError, "cannot use a bytes pattern on a string-like object")
	case !p.isBytes && s.str == nil:
		err = t.Errorf(py.TypeError, "cannot use a string pattern on a bytes-like object")
	}
	s.pos, s.endPos = min(max(pos, 0), s.endPos), min(max(endPos, 0), s.endPos)
	return s, err
}

func (s *subject) offset(position int) int {
	if s.str == nil {
		return position
	}
	return s.str.Offset(position)
}

func (s *subject) position(offset int) int {
	if s.str == nil || offset < 0 {
		return offset
	}
	return s.str.Position(offset)
}

func (s *subject) window() regex.Subject {
	return regex.Subject{Text: s.text[:s.offset(s.endPos)], Wide: s.str != nil && !s.str.IsASCII()}
}

func (s *subject) slice(from, to int) py.Value {
	if s.str != nil {
		return s.str.Sub(s.text[from:to]).Value()
	}
	return py.NewBytes([]byte(s.text[from:to]))
}

// group returns the text of a group, or missing if it took no part in the match.
func (s *subject) group(spans []int, group int, missing py.Value) py.Value {
	if from, to := spans[2*group], spans[2*group+1]; from >= 0 && to >= from {
		return s.slice(from, to)
	}
	return missing
}

// groups returns the text of every group but the whole match.
func (s *subject) groups(spans []int, missing py.Value) *py.Tuple {
	tuple := py.MakeTuple(len(spans)/2 - 1)
	for i := range tuple.N {
		tuple.Items()[i] = s.group(spans, i+1, missing)
	}
	return tuple
}

func (s *subject) adopt(b []byte) py.Value {
	if s.str != nil {
		return py.AdoptStr(b).Value()
	}
	return py.NewBytes(b)
}

// textOf returns the contents of a replacement, which must be of the subject's kind.
func (s *subject) textOf(t *py.Thread, v py.Value) (string, error) {
	other, err := newSubject(t, v)
	switch {
	case s.str != nil && other.str == nil:
		err = t.Errorf(py.TypeError, "sequence item 0: expected str instance, %s found", v.Type().Name)
	case s.str == nil && (err != nil || other.str != nil):
		err = t.Errorf(py.TypeError, "sequence item 0: expected a bytes-like object, %s found", v.Type().Name)
	}
	return other.text, err
}
