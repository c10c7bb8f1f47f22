package objects

import (
	"math"

	"github.com/krait-lang/krait/internal/ucd"
)

// text is a str, bytes or bytearray, seen as the Go string of its contents.
// The methods that the three types share are written once, in the files
// text_*.go, on this view. Searching and cutting UTF-8 by bytes gives the same
// pieces as doing so by code points, so they differ only in how they count
// positions, classify characters, and build results.
type text struct {
	S    string
	self Value
	str  *Str // nil for bytes and bytearray
}

func textOf(v Value) text {
	if s, ok := AsStr(v); ok {
		return text{s.S, v, s}
	}
	return text{S: viewString(Cast[Bytes](v).B), self: v}
}

// isWide reports whether some character takes several bytes.
func (x text) isWide() bool { return x.str != nil && !x.str.IsASCII() }

func (x text) len() int {
	if x.str != nil {
		return x.str.N
	}
	return len(x.S)
}

func (x text) offset(position int) int {
	if x.str != nil {
		return x.str.Offset(position)
	}
	return position
}

func (x text) position(offset int) int {
	if x.str != nil {
		return x.str.Position(offset)
	}
	return offset
}

// first returns the first character of s, a part of x, and its size.
func (x text) first(s string) (rune, int) {
	if s[0] < 0x80 || x.str == nil {
		return rune(s[0]), 1
	}
	return DecodeRune(s)
}

// last returns the last character of s, a part of x, and its size.
func (x text) last(s string) (rune, int) {
	if c := s[len(s)-1]; c < 0x80 || x.str == nil {
		return rune(c), 1
	}
	return DecodeLastRune(s)
}

// flags returns the properties of a character. Bytes above ASCII have none.
func (x text) flags(r rune) ucd.Flags {
	if x.str == nil && (r >= 0x80 || 0x1C <= r && r <= 0x1F) {
		return 0
	}
	return ucd.Of(r).Flags
}

func (x text) isSpace(r rune) bool {
	return (r <= ' ' || r >= 0x80) && x.flags(r)&ucd.Space != 0
}

// sub returns s, a part of x, as an object of x's built-in type.
func (x text) sub(s string) Value {
	switch {
	case x.str != nil:
		return x.str.Sub(s).Value()
	case len(s) == len(x.S) && x.self.Type() == BytesType:
		return x.self
	}
	return x.adopt([]byte(s))
}

// adopt returns an object of x's built-in type that takes over b.
func (x text) adopt(b []byte) Value {
	switch {
	case x.str != nil:
		return AdoptStr(b).Value()
	case x.self.Type() != BytesType && x.self.Type().IsSubtype(ByteArrayType):
		return NewByteArray(b)
	}
	return NewBytes(b)
}

// operand returns the contents of an argument that must be of x's kind. A
// TypeError for a str starts with what.
func (x text) operand(t *Thread, v Value, what string) (string, error) {
	if x.str == nil {
		b, err := t.AsBytes(v)
		return viewString(b), err
	}
	if s, ok := AsStr(v); ok {
		return s.S, nil
	}
	return "", t.Errorf(TypeError, "%smust be str, not %s", what, argumentType(v))
}

// argumentType names the type of a rejected argument.
func argumentType(v Value) string {
	if v.IsNone() {
		return "None"
	}
	return v.Type().Name
}

//krait:slot str.Repeat
//krait:slot bytes.Repeat
//krait:slot bytearray.Repeat
func textRepeat(t *Thread, self Value, count int) (Value, error) {
	x := textOf(self)
	switch {
	case count <= 0 || x.S == "":
		return x.sub(""), nil
	case count == 1:
		return x.sub(x.S), nil
	case count > math.MaxInt/x.len() && x.str != nil:
		return Value{}, t.Errorf(OverflowError, "repeated string is too long")
	case count > math.MaxInt/x.len() && self.Type().IsSubtype(BytesType):
		return Value{}, t.Errorf(OverflowError, "repeated bytes are too long")
	}
	if err := t.CheckSize(count, len(x.S)); err != nil {
		return Value{}, err
	}
	if x.str != nil {
		s, b := allocStr(len(x.S)*count, x.str.N*count)
		fillRepeated(b, x.S)
		return s.Value(), nil
	}
	b := make([]byte, len(x.S)*count)
	fillRepeated(b, x.S)
	return x.adopt(b), nil
}

// fillRepeated fills b with copies of s.
func fillRepeated(b []byte, s string) {
	for n := copy(b, s); n < len(b); {
		n += copy(b[n:], b[:n])
	}
}

// appendRepeated appends count copies of s to b.
func appendRepeated(b []byte, s string, count int) []byte {
	if count <= 0 {
		return b
	}
	n := len(b)
	b = append(b, make([]byte, len(s)*count)...)
	fillRepeated(b[n:], s)
	return b
}

// slice returns x[key].
func (x text) slice(t *Thread, key *Slice) (Value, error) {
	start, _, step, count, err := key.Indices(t, x.len())
	if err != nil {
		return Value{}, err
	}
	if now := textOf(x.self); len(now.S) != len(x.S) {
		return now.slice(t, key) // an __index__ method resized the bytearray
	}
	switch {
	case count == 0:
		return x.sub(""), nil
	case step == 1 && x.str != nil:
		return x.str.Slice(start, start+count).Value(), nil
	case step == 1:
		return x.sub(x.S[start : start+count]), nil
	case x.isWide():
		b := make([]byte, 0, count)
		for i := range count {
			b = AppendRune(b, x.str.Rune(start+i*step))
		}
		return x.adopt(b), nil
	case x.str != nil && count > 1:
		s, b := allocStr(count, count)
		gatherBytes(b, x.S, start, step)
		return s.Value(), nil
	}
	b := make([]byte, count)
	gatherBytes(b, x.S, start, step)
	return x.adopt(b), nil
}

func gatherBytes(dst []byte, src string, start, step int) {
	for i := range dst {
		dst[i] = src[start+i*step]
	}
}

//krait:method str.__getnewargs__()
//krait:method bytes.__getnewargs__()
func textNewArgs(self Value) Value {
	x := textOf(self)
	return NewTuple(x.sub(x.S)).Value()
}
