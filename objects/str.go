package objects

import (
	"sort"
	"unicode/utf8"
	"unsafe"
)

// Str is a Python str.
type Str struct {
	Header
	// S is the text in UTF-8, with a lone surrogate encoded like any other
	// three-byte code point.
	S string
	// N is the number of code points. The text is ASCII if N == len(S).
	N int

	hash int64    // zero until it is first needed
	side *strSide // nil for most strings
}

// StrHashOffset is where a Str keeps its hash, for compiled code.
const StrHashOffset = unsafe.Offsetof(Str{}.hash)

// strSide holds what few strings need. The strings that are prefixes of one
// append buffer share it.
type strSide struct {
	// buf is the append buffer. The string that is as long as buf owns its
	// spare capacity.
	buf []byte
	// marks[i] is the byte offset of code point i*markStride.
	marks    []int
	interned bool
}

const (
	markStride = 8
	// shortText is the size up to which copying a text beats sharing it.
	shortText = 80
)

// The sides that many strings share, and that are therefore never changed.
var (
	internedSide     = strSide{interned: true}
	concatenatedSide strSide
)

// EmptyStr is the empty string.
var EmptyStr = &Str{Header: Header{StrType}, side: &internedSide}

// Chars holds the one-character strings of Latin-1.
var Chars [256]Str

var charBytes [256][2]byte

func init() {
	for r := range Chars {
		b := &charBytes[r]
		Chars[r] = Str{Header: Header{StrType}, S: viewString(b[:utf8.EncodeRune(b[:], rune(r))]), N: 1, side: &internedSide}
	}
}

// viewString returns b as a string without copying. b must not change while
// the result is in use.
func viewString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// viewBytes returns the bytes of s, which must not be written to.
func viewBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// NewStr returns s as a str. Bytes that are not part of any code point become
// the surrogates U+DC80 to U+DCFF, as in file names.
func NewStr(s string) *Str {
	if IsASCII(s) {
		return sharedStr(s, len(s))
	}
	if !utf8.ValidString(s) {
		s = escapeStrayBytes(s)
	}
	return sharedStr(s, countRunes(s))
}

// String returns s as a str Value.
func String(s string) Value { return NewStr(s).Value() }

// CopyStr returns a str that holds a copy of the well-formed text b.
func CopyStr(b []byte) *Str { return CopyText(viewString(b)) }

// CopyText is CopyStr for a piece of a string that should not be kept alive.
func CopyText(s string) *Str { return copiedStr(s, countRunes(s)) }

// AdoptStr returns a str that may take over the well-formed text b.
func AdoptStr(b []byte) *Str {
	s := viewString(b)
	if len(b) <= 16 || len(b) < cap(b)/2 {
		return copiedStr(s, countRunes(s))
	}
	return sharedStr(s, countRunes(s))
}

// sharedStr returns a str that refers to the n code points of s.
func sharedStr(s string, n int) *Str {
	if n <= 1 {
		return copiedStr(s, n)
	}
	str := strLayout.New()
	str.Type, str.S, str.N = StrType, s, n
	return str
}

// copiedStr returns a str that holds a copy of the n code points of s.
func copiedStr(s string, n int) *Str {
	switch {
	case n == 0:
		return EmptyStr
	case len(s) == 1:
		return &Chars[s[0]]
	case n == 1 && s[0] < 0xC4:
		return &Chars[s[0]<<6|s[1]&0x3F]
	}
	str, b := allocStr(len(s), n)
	copyShort(b, s)
	return str
}

// copyShort is copy without a call for a few bytes.
func copyShort(dst []byte, s string) {
	switch src, n := viewBytes(s), len(s); {
	case n > 16:
		copy(dst, s)
	case n >= 8:
		*(*[8]byte)(dst), *(*[8]byte)(dst[n-8:]) = [8]byte(src), [8]byte(src[n-8:])
	case n >= 4:
		*(*[4]byte)(dst), *(*[4]byte)(dst[n-4:]) = [4]byte(src), [4]byte(src[n-4:])
	case n > 0:
		dst[0], dst[n/2], dst[n-1] = s[0], s[n/2], s[n-1]
	}
}

// allocStr returns a str of n code points and its size bytes, which the caller fills.
func allocStr(size, n int) (*Str, []byte) {
	var s *Str
	var b []byte
	switch {
	case n == size:
		block, text := allocASCII(1, size)
		s, b = (*Str)(block), text
	case size <= 16:
		block := new(struct {
			s Str
			b [16]byte
		})
		s, b = &block.s, block.b[:size]
	default:
		s, b = new(Str), RawBytes(size)
	}
	s.Type, s.S, s.N = StrType, viewString(b), n
	return s, b
}

// allocASCII returns count zero Strs and size bytes for their text, as one atom.
// Such a str points only into its own block, at StrType, and at a shared side.
func allocASCII(count, size int) (unsafe.Pointer, []byte) {
	head := count * int(unsafe.Sizeof(Str{}))
	block := allocAtom(uintptr(head+max(size, 1)), size <= shortText)
	if size > shortText {
		clear(unsafe.Slice((*byte)(block), head))
	}
	return block, unsafe.Slice((*byte)(unsafe.Add(block, head)), size)
}

// Char returns the string of one code point.
func Char(r rune) *Str {
	if r < 256 {
		return &Chars[uint8(r)]
	}
	recent := &recentChars[uint32(r)%uint32(len(recentChars))]
	if recent.str == nil || recent.r != r {
		var buf [utf8.UTFMax]byte
		recent.r, recent.str = r, copiedStr(viewString(AppendRune(buf[:0], r)), 1)
	}
	return recent.str
}

// recentChars caches the strings of other characters. The interpreter's lock guards it.
var recentChars [512]struct {
	r   rune
	str *Str
}

// AsStr returns the Str behind v if v is a str or an instance of a subclass.
func AsStr(v Value) (*Str, bool) { return As[Str](v, StrType) }

// String returns the text, so that a Str can be an operand of Errorf.
func (s *Str) String() string { return s.S }

// IsASCII reports whether every code point is below 128.
func (s *Str) IsASCII() bool { return s.N == len(s.S) }

// Exact returns s, or its text as a plain str if s is an instance of a subclass.
func (s *Str) Exact() *Str {
	if s.Type == StrType {
		return s
	}
	return sharedStr(s.S, s.N)
}

// Offset returns the byte offset of code point i, where 0 <= i <= s.N.
func (s *Str) Offset(i int) int {
	if s.IsASCII() {
		return i
	}
	return s.wideOffset(i)
}

func (s *Str) wideOffset(i int) int {
	switch {
	case i == s.N:
		return len(s.S)
	case i < 2*markStride:
		return skipRunes(s.S, 0, i)
	}
	return skipRunes(s.S, s.marks()[i/markStride], i%markStride)
}

// Position returns the number of code points before a byte offset.
func (s *Str) Position(offset int) int {
	switch {
	case s.IsASCII():
		return offset
	case offset < 256:
		return countRunes(s.S[:offset])
	}
	marks := s.marks()
	i := sort.SearchInts(marks, offset+1) - 1
	return i*markStride + countRunes(s.S[marks[i]:offset])
}

// marks returns the index of a string that is not ASCII, building what is missing.
func (s *Str) marks() []int {
	side := s.side
	if side == nil || side == &internedSide || side == &concatenatedSide {
		side = &strSide{interned: side == &internedSide}
		s.side = side
	}
	need := s.N/markStride + 1
	if side.marks == nil {
		side.marks = make([]int, 1, need)
	}
	for len(side.marks) < need {
		side.marks = append(side.marks, skipRunes(s.S, side.marks[len(side.marks)-1], markStride))
	}
	return side.marks[:need]
}

// Rune returns code point i, which must exist.
func (s *Str) Rune(i int) rune {
	if s.IsASCII() {
		return rune(s.S[i])
	}
	r, _ := DecodeRune(s.S[s.wideOffset(i):])
	return r
}

// At returns s[i], which must exist.
func (s *Str) At(i int) *Str { return Char(s.Rune(i)) }

// Slice returns s[i:j], where 0 <= i <= j <= s.N.
func (s *Str) Slice(i, j int) *Str { return s.part(s.S[s.Offset(i):s.Offset(j)], j-i) }

// Sub returns sub, which is a substring of s.S, as a str.
func (s *Str) Sub(sub string) *Str {
	if s.IsASCII() {
		return s.part(sub, len(sub))
	}
	if start := uintptr(unsafe.Pointer(unsafe.StringData(sub))) - uintptr(unsafe.Pointer(unsafe.StringData(s.S))); 2*len(sub) > len(s.S) && start <= uintptr(len(s.S)-len(sub)) {
		return s.part(sub, s.N-countRunes(s.S[:start])-countRunes(s.S[int(start)+len(sub):])) // there is less to count around it
	}
	return s.part(sub, countRunes(sub))
}

// part shares the bytes of s only if that keeps little else alive.
func (s *Str) part(sub string, n int) *Str {
	switch {
	case n == s.N:
		return s.Exact()
	case len(sub) > shortText && len(sub) >= len(s.S)/2:
		return sharedStr(sub, n)
	}
	return copiedStr(sub, n)
}

// Concat returns s + tail. The result of a concatenation is likely to be
// extended again, so from its second extension on a long string gets spare
// capacity, which makes a loop of s += t linear.
func (s *Str) Concat(tail *Str) *Str {
	switch {
	case tail.N == 0:
		return s.Exact()
	case s.N == 0:
		return tail.Exact()
	}
	size, n := len(s.S)+len(tail.S), s.N+tail.N
	side := s.side
	owner := side != nil && len(side.buf) == len(s.S)
	if size <= shortText || !owner && side != &concatenatedSide || len(tail.S) > len(s.S) {
		result, b := allocStr(size, n)
		copyShort(b, s.S)
		copyShort(b[len(s.S):], tail.S)
		result.side = &concatenatedSide
		return result
	}
	if !owner || size > cap(side.buf) {
		spare := size / 8
		if owner {
			spare = size / 2
		}
		needMemory(uintptr(size + spare))
		side = &strSide{buf: append(make([]byte, 0, size+spare), s.S...)}
	}
	side.buf = appendShort(side.buf, tail.S)
	result := strLayout.New()
	result.Type, result.S, result.N, result.side = StrType, viewString(side.buf), n, side
	return result
}
