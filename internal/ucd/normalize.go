package ucd

import (
	"slices"
	"strings"
)

// Hangul syllables are every combination of a leading consonant, a vowel and an
// optional trailing consonant (Unicode, section 3.12).
const (
	hangulBase, leadBase, vowelBase, trailBase = 0xAC00, 0x1100, 0x1161, 0x11A7
	leads, vowels, trails                      = 19, 21, 28
)

var (
	leadNames  = [leads]string{"G", "GG", "N", "D", "DD", "R", "M", "B", "BB", "S", "SS", "", "J", "JJ", "C", "K", "T", "P", "H"}
	vowelNames = [vowels]string{"A", "AE", "YA", "YAE", "EO", "E", "YEO", "YE", "O", "WA", "WAE", "OE", "YO", "U", "WEO", "WE", "WI", "YU", "EU", "YI", "I"}
	trailNames = [trails]string{"", "G", "GG", "GS", "N", "NJ", "NH", "D", "L", "LG", "LM", "LB", "LS", "LT", "LP", "LH", "M", "B", "BS", "S", "SS", "NG", "J", "C", "K", "T", "P", "H"}
)

func isHangul(r rune) bool { return hangulBase <= r && r < hangulBase+leads*vowels*trails }

func splitHangul(r rune) (lead, vowel, trail rune) {
	r -= hangulBase
	return r / (vowels * trails), r / trails % vowels, r % trails
}

func hangulName(r rune) string {
	lead, vowel, trail := splitHangul(r)
	return "HANGUL SYLLABLE " + leadNames[lead] + vowelNames[vowel] + trailNames[trail]
}

// Normalize returns text in the normal form NFD, NFKD (compatible), NFC
// (compose) or NFKC (both).
func Normalize(text []rune, compatible, compose bool) []rune {
	loadNames.Do(readNames)
	out := make([]rune, 0, len(text))
	for _, r := range text {
		out = decompose(out, r, compatible)
	}
	for i := 0; i < len(out); i++ {
		start := i
		for i < len(out) && Of(out[i]).Combining != 0 {
			i++
		}
		slices.SortStableFunc(out[start:i], func(a, b rune) int { return int(Of(a).Combining) - int(Of(b).Combining) })
	}
	if compose {
		return recompose(out)
	}
	return out
}

func decompose(out []rune, r rune, compatible bool) []rune {
	if isHangul(r) {
		lead, vowel, trail := splitHangul(r)
		out = append(out, leadBase+lead, vowelBase+vowel)
		if trail != 0 {
			out = append(out, trailBase+trail)
		}
		return out
	}
	d := entries[r].decomposition
	if d == "" || d[0] == '<' && !compatible {
		return append(out, r)
	}
	for code := range strings.FieldsSeq(d) {
		if code[0] != '<' {
			out = decompose(out, parseCode(code), compatible)
		}
	}
	return out
}

func recompose(text []rune) []rune {
	out, starter := text[:0], -1
	for _, r := range text {
		class, last := Of(r).Combining, len(out)-1
		if starter >= 0 && (starter == last || Of(out[last]).Combining < class) {
			if c := composePair(out[starter], r); c != 0 {
				out[starter] = c
				continue
			}
		}
		if class == 0 {
			starter = len(out)
		}
		out = append(out, r)
	}
	return out
}

func composePair(a, b rune) rune {
	switch {
	case leadBase <= a && a < leadBase+leads && vowelBase <= b && b < vowelBase+vowels:
		return hangulBase + ((a-leadBase)*vowels+b-vowelBase)*trails
	case isHangul(a) && (a-hangulBase)%trails == 0 && trailBase < b && b < trailBase+trails:
		return a + b - trailBase
	}
	return composed[[2]rune{a, b}]
}
