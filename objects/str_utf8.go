package objects

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

// The text of a str is UTF-8 in which surrogates are allowed. Package utf8 and
// Go's range loop reject those, so they are no substitute for these functions.

const highBits = 0x8080808080808080

// skipASCIIBlocks returns b from the first block of 32 bytes that is short or not ASCII.
func skipASCIIBlocks(b []byte) []byte {
	le := binary.LittleEndian
	for len(b) >= 32 && (le.Uint64(b)|le.Uint64(b[8:])|le.Uint64(b[16:])|le.Uint64(b[24:]))&highBits == 0 {
		b = b[32:]
	}
	return b
}

// IsASCII reports whether every byte of s is below 128.
func IsASCII(s string) bool {
	b := skipASCIIBlocks(viewBytes(s))
	for ; len(b) >= 8; b = b[8:] {
		if binary.LittleEndian.Uint64(b)&highBits != 0 {
			return false
		}
	}
	var all byte
	for _, c := range b {
		all |= c
	}
	return all < utf8.RuneSelf
}

// countRunes returns the number of code points in s.
func countRunes(s string) int {
	n, b := len(s), skipASCIIBlocks(viewBytes(s))
	for ; len(b) >= 8; b = b[8:] {
		w := binary.LittleEndian.Uint64(b)
		n -= bits.OnesCount64(w &^ (w << 1) & highBits)
	}
	for _, c := range b {
		if !utf8.RuneStart(c) {
			n--
		}
	}
	return n
}

// runeSize returns the length of the code point that starts with lead.
func runeSize(lead byte) int { return max(1, bits.LeadingZeros8(^lead)) }

// skipRunes returns the offset that lies n code points after offset.
func skipRunes(s string, offset, n int) int {
	for ; n > 0; n-- {
		offset += runeSize(s[offset])
	}
	return offset
}

// DecodeRune returns the first code point of the text s, and its length.
func DecodeRune(s string) (rune, int) {
	c := rune(s[0])
	switch {
	case c < 0x80:
		return c, 1
	case c < 0xE0:
		return c&0x1F<<6 | rune(s[1]&0x3F), 2
	case c < 0xF0:
		return c&0x0F<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return c&0x07<<18 | rune(s[1]&0x3F)<<12 | rune(s[2]&0x3F)<<6 | rune(s[3]&0x3F), 4
}

// DecodeLastRune returns the last code point of the text s, and its length.
func DecodeLastRune(s string) (rune, int) {
	i := len(s) - 1
	for !utf8.RuneStart(s[i]) {
		i--
	}
	return DecodeRune(s[i:])
}

// AppendRune appends the code point r to the text b.
func AppendRune(b []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(b, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(b, r)
}

// Runes yields the byte offsets and code points of the text s.
func Runes(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for i := 0; i < len(s); {
			r, size := DecodeRune(s[i:])
			if !yield(i, r) {
				return
			}
			i += size
		}
	}
}

// startsWithSurrogate reports whether the bytes s start with an encoded surrogate.
func startsWithSurrogate(s string) bool {
	return len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80
}

// escapeStrayBytes makes text of s, which is text but for some stray bytes.
func escapeStrayBytes(s string) string {
	b := make([]byte, 0, len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if startsWithSurrogate(s) {
			r, size = DecodeRune(s)
		} else if r == utf8.RuneError && size == 1 {
			r = 0xDC00 + rune(s[0])
		}
		b, s = AppendRune(b, r), s[size:]
	}
	return viewString(b)
}
