package objects

import (
	"math"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/krait-lang/krait/internal/ucd"
)

// text is a str, bytes or bytearray, seen as the Go string of its contents.
// The methods that the three types share are written once, in the files
// text_*.go, on this view. Searching and cutting UTF-8 by bytes gives the same
// pieces as doing so by code points, so they differ only in how they count
// positions, classify characters, and build results. At four words, a text
// lives in registers.
type text struct {
	S    string
	self *Header
	str  *Str // nil for bytes and bytearray
}

func textOf(v Value) text {
	if typ := v.P.Type; typ == StrType || typ.Flags&HeapType != 0 && typ.IsSubtype(StrType) {
		return text{Cast[Str](v).S, v.P, Cast[Str](v)}
	}
	return text{S: viewString(Cast[Bytes](v).B), self: v.P}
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

// narrowFlags holds the properties of the characters of bytes, in which those
// above ASCII have none, and of a str that is ASCII.
var narrowFlags [2][256]ucd.Flags

func init() {
	for c := range rune(0x80) {
		if narrowFlags[1][c] = ucd.Of(c).Flags; c < 0x1C || c > 0x1F {
			narrowFlags[0][c] = narrowFlags[1][c]
		}
	}
}

// ASCIIFlags returns the properties of the characters of an ASCII str.
func ASCIIFlags() *[256]ucd.Flags { return &narrowFlags[1] }

// table returns the properties of the characters that take one byte.
func (x text) table() *[256]ucd.Flags {
	if x.str == nil {
		return &narrowFlags[0]
	}
	return &narrowFlags[1]
}

func (x text) flags(r rune) ucd.Flags {
	if r < 0x80 || x.str == nil {
		return x.table()[uint8(r)]
	}
	return ucd.Of(r).Flags
}

// span returns the size of the longest prefix of s, a part of x, in which each
// character has one of the flags, or with want false none of them.
func (x text) span(s string, flags ucd.Flags, want bool) int {
	table, i := x.table(), 0
	if !x.isWide() {
		for i < len(s) && (table[s[i]]&flags != 0) == want {
			i++
		}
		return i
	}
	for i < len(s) {
		has, size := table[s[i]], 1
		if s[i] >= 0x80 {
			var r rune
			r, size = DecodeRune(s[i:])
			has = ucd.Of(r).Flags
		}
		if (has&flags != 0) != want {
			break
		}
		i += size
	}
	return i
}

// alloc returns an object of x's built-in type with n characters in size bytes,
// which the caller fills.
func (x text) alloc(size, n int) (Value, []byte) {
	if x.str != nil {
		s, b := allocStr(size, n)
		return s.Value(), b
	}
	b := unsafe.Slice((*byte)(allocAtom(uintptr(size), false)), size)
	return x.adopt(b), b
}

// sub returns s, a part of x, as an object of x's built-in type.
func (x text) sub(s string) Value {
	switch {
	case x.str != nil:
		return x.str.Sub(s).Value()
	case len(s) == len(x.S) && x.self.Type == BytesType:
		return x.self.Value()
	}
	v, b := x.alloc(len(s), len(s))
	copyShort(b, s)
	return v
}

// adopt returns an object of x's built-in type that takes over b.
func (x text) adopt(b []byte) Value {
	switch {
	case x.str != nil:
		return AdoptStr(b).Value()
	case x.self.Type != BytesType && x.self.Type.IsSubtype(ByteArrayType):
		return NewByteArray(b)
	}
	return NewBytes(b)
}

// operand returns the contents of an argument that must be of x's kind. A
// TypeError for a str starts with what.
func (x text) operand(t *Thread, v Value, what string) (string, error) {
	if x.str == nil {
		b, err := x.bytesOperand(t, v)
		return viewString(b), err
	}
	if s, ok := AsStr(v); ok {
		return s.S, nil
	}
	return "", t.Errorf(TypeError, "%smust be str, not %s", what, argumentType(v))
}

func (x text) bytesOperand(t *Thread, v Value) ([]byte, error) {
	if v.Type().Flags&HeapType != 0 {
		t.hold(x.self.Value())
		defer t.letGo()
	}
	return t.AsBytes(v)
}

// byteOperand is bytesOperand for an int.
func (x text) byteOperand(t *Thread, v Value) (byte, error) {
	if v.Type().Flags&HeapType != 0 {
		t.hold(x.self.Value())
		defer t.letGo()
	}
	return t.asByte(v, "byte")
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
	result, b := x.alloc(len(x.S)*count, x.len()*count)
	FillRepeated(b, x.S)
	return result, nil
}

// FillRepeated fills b with copies of s.
func FillRepeated(b []byte, s string) {
	for n := copy(b, s); n < len(b); {
		n += copy(b[n:], b[:n])
	}
}

// appendRepeated appends count copies of s to b.
func appendRepeated(b []byte, s string, count int) []byte {
	if count <= 0 {
		return b
	}
	return appendCopies(b, s, count)
}

func appendCopies(b []byte, s string, count int) []byte {
	if len(s) == 1 && count <= 32 {
		for range count {
			b = append(b, s[0])
		}
		return b
	}
	n := len(b)
	b = slices.Grow(b, len(s)*count)[:n+len(s)*count]
	FillRepeated(b[n:], s)
	return b
}

// slice returns x[key].
func (x text) slice(t *Thread, key *Slice) (Value, error) {
	bounds, err := key.Unpack(t)
	if err != nil {
		return Value{}, err
	}
	x = textOf(x.self.Value()) // an __index__ method may have resized a bytearray
	start, _, count := bounds.Adjust(x.len())
	step := bounds.Step
	return x.stride(start, step, count), nil
}

func (s *Str) slice(b SliceBounds) *Str {
	start, _, count := b.Adjust(s.N)
	if b.Step == 1 {
		return s.Slice(start, start+count)
	}
	return Cast[Str](textOf(s.Value()).stride(start, b.Step, count))
}

// stride returns count characters, step apart.
func (x text) stride(start, step, count int) Value {
	switch {
	case count == 0:
		return x.sub("")
	case step == 1 || count == 1:
		return x.sub(x.S[x.offset(start):x.offset(start+count)])
	case x.isWide():
		return x.adopt(x.str.wideStride(start, step, count))
	}
	result, b := x.alloc(count, count)
	for i := range b {
		b[i] = x.S[start]
		start += step
	}
	return result
}

// wideStride returns the text of count code points, step apart.
func (s *Str) wideStride(start, step, count int) []byte {
	b := make([]byte, 0, min(count*utf8.UTFMax, len(s.S)))
	for offset := s.wideOffset(start); ; {
		b = append(b, s.S[offset])
		for i := offset + 1; i < len(s.S) && !utf8.RuneStart(s.S[i]); i++ {
			b = append(b, s.S[i])
		}
		switch start, count = start+step, count-1; {
		case count == 0:
			return b
		case step == -1:
			for offset--; !utf8.RuneStart(s.S[offset]); offset-- {
			}
		case 0 < step && step < markStride:
			offset = skipRunes(s.S, offset, step)
		default:
			offset = s.wideOffset(start)
		}
	}
}

// Reversed returns s[::-1].
func (s *Str) Reversed() *Str { return Cast[Str](textOf(s.Value()).stride(s.N-1, -1, s.N)) }

//krait:method str.__getnewargs__()
//krait:method bytes.__getnewargs__()
func textNewArgs(self Value) Value {
	x := textOf(self)
	if x.str != nil {
		return NewTuple(sharedStr(x.S, x.str.N).Value()).Value()
	}
	return NewTuple(x.sub(x.S)).Value()
}
