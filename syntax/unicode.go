package syntax

import (
	"unicode/utf8"

	"github.com/krait-lang/krait/internal/ucd"
)

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// normalizeIdentifier returns the NFKC form, by which Python compares names.
func normalizeIdentifier(s string) string {
	if isASCII(s) {
		return s
	}
	return string(ucd.Normalize([]rune(s), true, true))
}
