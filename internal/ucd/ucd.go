// Package ucd is the Unicode Character Database at the version that Python
// 3.14 uses, which neither Go's tables nor those of x/text have. The data is
// Unicode, Inc.'s, under the Unicode License v3; generate.py rebuilds it.
package ucd

import "sort"

// Flags are the yes-or-no properties of a character.
type Flags uint16

// The flags. Most hold where the like-named method of str does.
const (
	Alpha Flags = 1 << iota
	Lower
	Upper
	Title
	CaseIgnorable
	Space
	Printable
	Decimal
	Digit
	Numeric
	IDStart
	IDContinue
	Mirrored
	expands // some case mapping has several characters

	Cased = Lower | Upper | Title
	Alnum = Alpha | Numeric
)

// Char holds the properties of a character.
type Char struct {
	Flags     Flags
	Combining uint8
	deltas    [4]int32 // to the first character of each case mapping
	// Number is the value of a Numeric character.
	Number                float64
	Category, Bidi, Width string
}

// Of returns the properties of r.
func Of(r rune) *Char {
	return &records[blocks[int(blockOf[uint32(r)/blockSize])*blockSize+int(uint32(r)%blockSize)]]
}

// Is reports whether r has any of the flags.
func Is(r rune, flags Flags) bool { return Of(r).Flags&flags != 0 }

// Case names a case mapping.
type Case uint8

// The case mappings.
const (
	ToLower Case = iota
	ToUpper
	ToTitle
	ToFold
)

type expansion struct {
	r    rune
	text [4]string
}

// Map returns the first character of r's mapping.
func (c Case) Map(r rune) rune { return r + Of(r).deltas[c] }

// Expansion returns r's mapping if it may have several characters, or else "".
func (c Case) Expansion(r rune) string {
	if !Is(r, expands) {
		return ""
	}
	return expansions[sort.Search(len(expansions), func(i int) bool { return expansions[i].r >= r })].text[c]
}
