package ucd

import (
	"compress/gzip"
	_ "embed"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// namesData has a line "code;name;decomposition;C" for each character whose
// name is not derived from its code. The C marks those that NFC composes. A line
// that ends in A instead gives an alias.
//
//go:embed names.gz
var namesData string

// aliasData has a line "code;alias" for the entries of Unicode's NameAliases.txt.
//
//go:embed aliases.txt
var aliasData string

type entry struct{ name, decomposition string }

var (
	loadNames sync.Once
	entries   map[rune]entry
	byName    map[string]rune
	composed  map[[2]rune]rune
)

func readNames() {
	var text strings.Builder
	z, err := gzip.NewReader(strings.NewReader(namesData))
	if err == nil {
		_, err = io.Copy(&text, z)
	}
	if err != nil {
		panic("ucd: names.gz is damaged: " + err.Error())
	}
	entries, byName, composed = make(map[rune]entry, 1<<16), make(map[string]rune, 1<<16), map[[2]rune]rune{}
	for line := range strings.Lines(text.String()) {
		fields := strings.Split(line, ";")
		r := parseCode(fields[0])
		if byName[fields[1]] = r; fields[3][0] != 'A' {
			entries[r] = entry{fields[1], fields[2]}
		}
		if fields[3][0] == 'C' {
			first, second, _ := strings.Cut(fields[2], " ")
			composed[[2]rune{parseCode(first), parseCode(second)}] = r
		}
	}
	for line := range strings.Lines(aliasData) {
		code, alias, _ := strings.Cut(strings.TrimSpace(line), ";")
		byName[alias] = parseCode(code)
	}
	for r := rune(hangulBase); isHangul(r); r++ {
		byName[hangulName(r)] = r
	}
}

// parseCode reads a code point in hexadecimal. It returns 0 for anything else.
func parseCode(hex string) rune {
	n, err := strconv.ParseUint(hex, 16, 20)
	if err != nil {
		return 0
	}
	return rune(n)
}

const ideographPrefix = "CJK UNIFIED IDEOGRAPH-"

// Name returns the name of r, or "".
func Name(r rune) string {
	if isHangul(r) {
		return hangulName(r)
	}
	loadNames.Do(readNames)
	if e, ok := entries[r]; ok {
		return e.name
	}
	if (0x3400 <= r && r < 0xA000 || r >= 0x20000) && Is(r, Alpha) {
		return fmt.Sprintf("%s%X", ideographPrefix, r)
	}
	return ""
}

// Lookup returns the character with the given name or alias, in any case.
func Lookup(name string) (rune, bool) {
	name = strings.ToUpper(name)
	if hex, ok := strings.CutPrefix(name, ideographPrefix); ok {
		r := parseCode(hex)
		return r, Name(r) == name
	}
	loadNames.Do(readNames)
	r, ok := byName[name]
	return r, ok
}

// Decomposition returns r's decomposition in the notation of UnicodeData.txt.
func Decomposition(r rune) string {
	if isHangul(r) {
		lead, vowel, trail := splitHangul(r)
		if trail == 0 {
			return fmt.Sprintf("%X %X", leadBase+lead, vowelBase+vowel)
		}
		return fmt.Sprintf("%X %X %X", leadBase+lead, vowelBase+vowel, trailBase+trail)
	}
	loadNames.Do(readNames)
	return entries[r].decomposition
}
