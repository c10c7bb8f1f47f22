package objects

import "github.com/krait-lang/krait/internal/ucd"

// IsSpace reports whether str.isspace holds for r.
func IsSpace(r rune) bool { return ucd.Is(r, ucd.Space) }

// DecimalValue returns the value of a decimal digit of any script, or -1.
func DecimalValue(r rune) int {
	if c := ucd.Of(r); c.Flags&ucd.Decimal != 0 {
		return int(c.Number)
	}
	return -1
}

// IsIdentifier reports whether str.isidentifier holds for s.
func IsIdentifier(s string) bool { return strIsIdentifier(NewStr(s)) }

// allAre reports whether v has characters and each has one of the flags.
func allAre(v Value, flags ucd.Flags) bool {
	x := textOf(v)
	if len(x.S) == 1 {
		return x.table()[x.S[0]]&flags != 0
	}
	return x.S != "" && x.span(x.S, flags, true) == len(x.S)
}

//krait:method str.isalpha()
//krait:method bytes.isalpha()
//krait:method bytearray.isalpha()
func textIsAlpha(self Value) bool { return allAre(self, ucd.Alpha) }

//krait:method str.isalnum()
//krait:method bytes.isalnum()
//krait:method bytearray.isalnum()
func textIsAlnum(self Value) bool { return allAre(self, ucd.Alnum) }

//krait:method str.isdigit()
//krait:method bytes.isdigit()
//krait:method bytearray.isdigit()
func textIsDigit(self Value) bool { return allAre(self, ucd.Digit) }

//krait:method str.isspace()
//krait:method bytes.isspace()
//krait:method bytearray.isspace()
func textIsSpace(self Value) bool { return allAre(self, ucd.Space) }

//krait:method str.isascii()
//krait:method bytes.isascii()
//krait:method bytearray.isascii()
func textIsASCII(self Value) bool {
	x := textOf(self)
	return !x.isWide() && (x.str != nil || IsASCII(x.S))
}

//krait:method str.isdecimal()
func strIsDecimal(s *Str) bool { return allAre(s.Value(), ucd.Decimal) }

//krait:method str.isnumeric()
func strIsNumeric(s *Str) bool { return allAre(s.Value(), ucd.Numeric) }

//krait:method str.isprintable()
func strIsPrintable(s *Str) bool { return s.N == 0 || allAre(s.Value(), ucd.Printable) }

//krait:method str.isidentifier()
func strIsIdentifier(s *Str) bool {
	return allAre(s.Value(), ucd.IDContinue) && ucd.Is(s.Rune(0), ucd.IDStart)
}

// isAllIn reports whether x has cased characters, and all are in the given case.
func (x text) isAllIn(want ucd.Flags) bool {
	first := x.span(x.S, ucd.Cased, false)
	return first < len(x.S) && first+x.span(x.S[first:], ucd.Cased&^want, false) == len(x.S)
}

//krait:method str.islower()
//krait:method bytes.islower()
//krait:method bytearray.islower()
func textIsLower(self Value) bool { return textOf(self).isAllIn(ucd.Lower) }

//krait:method str.isupper()
//krait:method bytes.isupper()
//krait:method bytearray.isupper()
func textIsUpper(self Value) bool { return textOf(self).isAllIn(ucd.Upper) }

//krait:method str.istitle()
//krait:method bytes.istitle()
//krait:method bytearray.istitle()
func textIsTitle(self Value) bool {
	x := textOf(self)
	inWord, seen := false, false
	for s := x.S; s != ""; {
		r, size := x.first(s)
		flags := x.flags(r) & ucd.Cased
		if flags != 0 && inWord != (flags == ucd.Lower) {
			return false
		}
		inWord, seen, s = flags != 0, seen || flags != 0, s[size:]
	}
	return seen
}

// mapCase maps each character to the case that choose returns for its byte
// offset, its properties and those of the character before it.
func (x text) mapCase(choose func(offset int, flags, before ucd.Flags) ucd.Case) Value {
	b := make([]byte, 0, len(x.S))
	var before ucd.Flags
	for i := 0; i < len(x.S); {
		r, size := x.first(x.S[i:])
		flags := x.flags(r)
		switch to := choose(i, flags, before); {
		case flags&ucd.Cased == 0:
			b = appendShort(b, x.S[i:i+size])
		case r < 0x80:
			b = append(b, byte(to.Map(r)))
		case r == 'Σ' && to == ucd.ToLower && x.endsWord(i, i+size):
			b = append(b, "ς"...)
		case to.Expansion(r) != "":
			b = append(b, to.Expansion(r)...)
		default:
			b = AppendRune(b, to.Map(r))
		}
		before, i = flags, i+size
	}
	return x.adopt(b)
}

// endsWord reports whether x.S[i:j] is in Unicode's Final_Sigma context.
func (x text) endsWord(i, j int) bool {
	ignorable := func(r rune) bool { return ucd.Is(r, ucd.CaseIgnorable) }
	before, after := x.trimRight(x.S[:i], ignorable), x.trimLeft(x.S[j:], ignorable)
	previous, _ := x.last(" " + before[max(0, len(before)-4):])
	next, _ := x.first(after[:min(4, len(after))] + " ")
	return ucd.Is(previous, ucd.Cased) && !ucd.Is(next, ucd.Cased)
}

// flipCase changes the case of the letters of a text that is not wide, if they have one of the flags.
func (x text) flipCase(flags ucd.Flags) Value {
	if x.span(x.S, flags, false) == len(x.S) {
		return x.sub(x.S)
	} else if len(x.S) == 1 && x.str != nil {
		return Chars[x.S[0]^0x20].Value()
	}
	result, b := x.alloc(len(x.S), len(x.S))
	x.flipInto(b, x.S, flags)
	return result
}

// flipInto is flipCase for as much of s as fills b.
func (x text) flipInto(b []byte, s string, flags ucd.Flags) {
	table, s := x.table(), s[:len(b)]
	for i := range b {
		b[i] = flipIf(s[i], table[s[i]]&flags != 0)
	}
}

func flipIf(letter byte, flip bool) byte { return letter ^ byte(Bool(flip).Bits)<<5 }

// changeCase maps every character to one case, from the other.
func (x text) changeCase(from ucd.Flags, to ucd.Case) Value {
	if !x.isWide() {
		return x.flipCase(from)
	}
	return x.mapCase(func(int, ucd.Flags, ucd.Flags) ucd.Case { return to })
}

//krait:method str.lower()
//krait:method bytes.lower()
//krait:method bytearray.lower()
func textLower(self Value) Value { return textOf(self).changeCase(ucd.Upper, ucd.ToLower) }

//krait:method str.upper()
//krait:method bytes.upper()
//krait:method bytearray.upper()
func textUpper(self Value) Value { return textOf(self).changeCase(ucd.Lower, ucd.ToUpper) }

//krait:method str.casefold()
func strCaseFold(self Value) Value { return textOf(self).changeCase(ucd.Upper, ucd.ToFold) }

//krait:method str.swapcase()
//krait:method bytes.swapcase()
//krait:method bytearray.swapcase()
func textSwapCase(self Value) Value {
	x := textOf(self)
	if !x.isWide() {
		return x.flipCase(ucd.Cased)
	}
	return x.mapCase(func(_ int, flags, _ ucd.Flags) ucd.Case {
		switch {
		case flags&ucd.Upper != 0:
			return ucd.ToLower
		case flags&ucd.Lower != 0:
			return ucd.ToUpper
		}
		return ucd.ToTitle
	})
}

//krait:method str.capitalize()
//krait:method bytes.capitalize()
//krait:method bytearray.capitalize()
func textCapitalize(self Value) Value {
	x := textOf(self)
	if !x.isWide() && len(x.S) > 1 {
		result, b := x.alloc(len(x.S), len(x.S))
		x.flipInto(b[:1], x.S, ucd.Lower)
		x.flipInto(b[1:], x.S[1:], ucd.Upper)
		return result
	}
	return x.mapCase(func(offset int, _, _ ucd.Flags) ucd.Case {
		if offset == 0 {
			return ucd.ToTitle
		}
		return ucd.ToLower
	})
}

//krait:method str.title()
//krait:method bytes.title()
//krait:method bytearray.title()
func textTitle(self Value) Value {
	x := textOf(self)
	if !x.isWide() && len(x.S) > 1 {
		result, b := x.alloc(len(x.S), len(x.S))
		table, wrong := x.table(), ucd.Lower
		for i := range b {
			flags := table[x.S[i]]
			b[i], wrong = flipIf(x.S[i], flags&wrong != 0), choose(flags&ucd.Cased != 0, ucd.Upper, ucd.Lower)
		}
		return result
	}
	return x.mapCase(func(_ int, _, before ucd.Flags) ucd.Case {
		if before&ucd.Cased == 0 {
			return ucd.ToTitle
		}
		return ucd.ToLower
	})
}
