package regex

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/krait-lang/krait/internal/ucd"
)

// charSet is a test on one character: a literal, a dot, a class or [...].
type charSet struct {
	ranges  [][2]rune
	classes string // the letters of escapes such as \d and \W
	negated bool
	flags   Flags
	latin1  [256]bool // the answers for the first code points
}

func isASCIILetter(r rune) bool { return uint32(r|0x20-'a') < 26 }

func isWord(r rune, flags Flags) bool {
	return r == '_' || (r < utf8.RuneSelf || flags&Unicode != 0) && ucd.Is(r, ucd.Alnum)
}

func inClass(class byte, r rune, flags Flags) bool {
	var in bool
	switch unicode := flags&Unicode != 0; class | 0x20 {
	case 'w':
		in = isWord(r, flags)
	case 'd':
		in = (unicode || r < utf8.RuneSelf) && ucd.Is(r, ucd.Decimal)
	case 's':
		in = r == ' ' || '\t' <= r && r <= '\r' || unicode && ucd.Is(r, ucd.Space)
	}
	return in == (class&0x20 != 0)
}

// caseClasses maps each character that has other cases to all of its cases:
// those with the same upper case once they are in lower case.
var caseClasses = sync.OnceValue(func() map[rune][]rune {
	const lastCased = 0x1FFFF
	byUpper := map[string][]rune{}
	for r := range rune(lastCased) {
		if ucd.Is(r, ucd.Cased) {
			lower := ucd.ToLower.Map(r)
			upper := ucd.ToUpper.Expansion(lower)
			if upper == "" {
				upper = string(ucd.ToUpper.Map(lower))
			}
			byUpper[upper] = append(byUpper[upper], r)
		}
	}
	classes := map[rune][]rune{}
	for _, class := range byUpper {
		for _, r := range class {
			classes[r] = class
		}
	}
	return classes
})

func (s *charSet) inRanges(r rune) bool {
	return slices.ContainsFunc(s.ranges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
}

// isASCII reports whether the ranges hold nothing but ASCII.
func (s *charSet) isASCII() bool {
	return !slices.ContainsFunc(s.ranges, func(span [2]rune) bool { return span[1] >= utf8.RuneSelf })
}

// test computes whether r is in the set.
func (s *charSet) test(r rune) bool {
	in := s.inRanges(r) || strings.ContainsFunc(s.classes, func(class rune) bool { return inClass(byte(class), r, s.flags) })
	switch {
	case in || s.flags&IgnoreCase == 0 || !ucd.Is(r, ucd.Cased):
	case s.flags&Unicode == 0 || r < 256 && s.isASCII():
		in = isASCIILetter(r) && s.inRanges(r^0x20)
	default:
		in = slices.ContainsFunc(caseClasses()[r], s.inRanges)
	}
	return in != s.negated
}

func (s *charSet) tabulate() *charSet {
	for r := range s.latin1 {
		s.latin1[r] = s.test(rune(r))
	}
	return s
}

func (s *charSet) has(r rune) bool {
	if r < 256 {
		return s.latin1[uint8(r)]
	}
	return s.test(r)
}

// byteSet is the set of bytes, with the end of the subject as a 257th, that
// may come next where some part of a program is to match.
type byteSet [5]uint64

const endOfSubject = 256

var anyByte = byteSet{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1}

func (b *byteSet) add(c int) { b[c>>6] |= 1 << (c & 63) }

func (b byteSet) union(other byteSet) byteSet {
	for i := range b {
		b[i] |= other[i]
	}
	return b
}

// admits reports whether the set holds what comes at position i of s.
func (b *byteSet) admits(s string, i int) bool {
	if uint(i) >= uint(len(s)) {
		return b[endOfSubject>>6] != 0
	}
	return b[s[i]>>6]&(1<<(s[i]&63)) != 0
}

// firstBytes returns the bytes that a member may start with.
func (s *charSet) firstBytes(isBytes bool) (b byteSet) {
	for c, in := range s.latin1 {
		if isBytes && in || !isBytes && (in && c < utf8.RuneSelf || c >= 0xC0) {
			b.add(c)
		}
	}
	return b
}
