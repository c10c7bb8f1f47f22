package syntax

import "strings"

func (s *scanner) number(from position) {
	name := ""
	if s.peek(0) == '0' {
		switch s.peek(1) | 0x20 {
		case 'x':
			name = s.basedInteger(16, "hexadecimal")
		case 'o':
			name = s.basedInteger(8, "octal")
		case 'b':
			name = s.basedInteger(2, "binary")
		}
	}
	if name == "" {
		name = s.decimalNumber(from)
	}
	s.endOfNumber(name)
	s.emit(tNumber, from)
}

func (s *scanner) basedInteger(base int, name string) string {
	s.pos += 2
	if s.peek(0) == '_' {
		s.pos++
	}
	ok := s.digits(base)
	switch {
	case isDigit(s.peek(0)):
		s.fail(s.here(), "invalid digit '%c' in %s literal", s.peek(0), name)
	case !ok:
		s.fail(s.previous(), "invalid %s literal", name)
	}
	return name
}

// digits skips digits that single underscores may separate. It returns false
// where a digit is missing.
func (s *scanner) digits(base int) bool {
	for digitValue(s.peek(0)) < base {
		for digitValue(s.peek(0)) < base {
			s.pos++
		}
		if s.peek(0) != '_' {
			return true
		}
		s.pos++
	}
	return false
}

// digitValue returns the value of a hexadecimal digit, or 16.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}

func (s *scanner) decimalDigits() {
	if !s.digits(10) {
		s.fail(s.previous(), "invalid decimal literal")
	}
}

// decimalNumber scans an int, float or imaginary literal and returns what
// error messages call it.
func (s *scanner) decimalNumber(from position) string {
	if s.peek(0) != '.' {
		s.decimalDigits()
	}
	whole := s.text[from.offset:s.pos]
	if s.peek(0) == '.' {
		if s.pos++; isDigit(s.peek(0)) {
			s.decimalDigits()
		}
	}
	hasE := s.peek(0)|0x20 == 'e'
	if hasE {
		if c := s.peek(1); c == '+' || c == '-' {
			s.pos += 2
			s.decimalDigits()
		} else if isDigit(c) {
			s.pos++
			s.decimalDigits()
		}
	}
	if s.peek(0)|0x20 == 'j' {
		s.pos++
		return "imaginary"
	}
	if s.pos == from.offset+len(whole) && whole[0] == '0' && !hasE && !s.trivia {
		if rest := strings.TrimLeft(whole, "0_"); rest != "" {
			e := s.faultAt(from, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
			e.EndOffset += len(whole) - len(rest)
			panic(&scanFault{Error: e})
		}
	}
	return "decimal"
}

// endOfNumber rejects a letter straight after a number. One that begins a
// keyword, as in "1if x else 2", only draws a warning.
func (s *scanner) endOfNumber(name string) {
	if c := s.peek(0); !isWordPart(c) || c >= 0x80 || s.trivia {
		return
	}
	end := s.pos
	for isWordPart(s.text[end]) {
		end++
	}
	word := s.text[s.pos:end]
	if word[0] == 'i' {
		word = word[:min(2, len(word))]
	}
	e := s.faultAt(s.previous(), "invalid %s literal", name)
	switch wordKind(word) {
	case tAnd, tElse, tFor, tIf, tIn, tIs, tNot, tOr:
		s.warnings = append(s.warnings, Warning{Msg: e.Msg, Line: e.Line, AsError: e})
	default:
		panic(&scanFault{Error: e})
	}
}
