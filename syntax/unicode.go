package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
)

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func normalizeIdentifier(s string) string {
	if isASCII(s) {
		return s
	}
	return norm.NFKC.String(s)
}

func isIdentifierStart(r rune) bool {
	return r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
}

func isIdentifierPart(r rune) bool {
	return isIdentifierStart(r) || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

func lookupCharacter(name string) (rune, bool) {
	name = strings.ToUpper(name)
	for r := range rune(0x20000) {
		if runenames.Name(r) == name {
			return r, true
		}
	}
	return 0, false
}
