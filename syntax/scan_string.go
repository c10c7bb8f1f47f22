package syntax

import "strings"

const (
	maxFStringNesting = 150
	maxFieldNesting   = 3 // a field, in the format spec of a field, in the format spec of a field
)

// An openFString is an f-string or t-string whose end has not been reached.
type openFString struct {
	from       position
	quote      string
	start      kind // tFStringStart or tTStringStart; the middle and end kinds follow it
	raw        bool
	nesting    int
	fieldDepth int // the number of open brackets directly inside the current field
}

func (f *openFString) name() string { return stringName(f.start) }

func stringName(start kind) string {
	if start == tTStringStart {
		return "t-string"
	}
	return "f-string"
}

// inField reports whether the scanner is in a replacement field and outside
// any bracket within it.
func (s *scanner) inField() bool {
	return s.fstring != nil && s.fstring.fieldDepth == len(s.brackets)
}

// prefixedString scans the string after word, if word is a string prefix.
func (s *scanner) prefixedString(from position, word string) bool {
	word = strings.ToLower(word)
	for i := range len(word) {
		if strings.IndexByte("bfrtu", word[i]) < 0 || strings.IndexByte(word, word[i]) < i {
			return false
		}
	}
	has := func(c byte) bool { return strings.IndexByte(word, c) >= 0 }
	for _, pair := range [...]string{"ub", "ur", "uf", "ut", "bf", "bt", "ft"} {
		if has(pair[0]) && has(pair[1]) {
			e := s.faultAt(from, "'%c' and '%c' prefixes are incompatible", pair[0], pair[1])
			e.EndOffset += len(word)
			panic(&scanFault{Error: e})
		}
	}
	switch {
	case has('f'):
		s.interpolatedString(from, tFStringStart, has('r'))
	case has('t'):
		s.interpolatedString(from, tTStringStart, has('r'))
	default:
		s.plainString(from)
	}
	return true
}

// quoteAt returns the single or triple quote that text starts with.
func quoteAt(text string) string {
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		return text[:3]
	}
	return text[:1]
}

func (s *scanner) atQuote(quote string) bool {
	return s.peek(0) == quote[0] && strings.HasPrefix(s.text[s.pos:], quote)
}

// advance steps over one byte of a string's body.
func (s *scanner) advance() {
	if s.peek(0) == '\n' {
		s.nextLine()
	} else {
		s.pos++
	}
}

// escape steps over a backslash and what it protects.
func (s *scanner) escape() {
	if s.pos++; s.atNewline() == 2 {
		s.pos++
	}
	s.advance()
}

func (s *scanner) plainString(from position) {
	quote := quoteAt(s.text[s.pos:])
	s.pos += len(quote)
	hint := ""
	for !s.atQuote(quote) {
		switch c := s.peek(0); {
		case s.atEnd() || c == '\n' && len(quote) == 1:
			if f := s.fstring; f != nil && f.quote == quote {
				s.fail(from, "%s: expecting '}'", f.name())
			}
			s.unterminated(from, quote, "string", hint)
		case c == '\\':
			if s.peek(1) == quote[0] && len(quote) == 1 {
				hint = "; perhaps you escaped the end quote?"
			}
			s.escape()
		default:
			s.advance()
		}
	}
	s.pos += len(quote)
	s.emit(tString, from)
}

func (s *scanner) unterminated(from position, quote, name, hint string) {
	if len(quote) == 3 {
		name = "triple-quoted " + name
	}
	e := s.faultAt(from, "unterminated %s literal (detected at line %d)%s", name, min(s.line, s.lastLine()), hint)
	e.Incomplete = s.atEnd()
	panic(&scanFault{Error: e})
}

func (s *scanner) interpolatedString(from position, start kind, raw bool) {
	outer := s.fstring
	f := &openFString{from: from, quote: quoteAt(s.text[s.pos:]), start: start, raw: raw, nesting: 1}
	s.pos += len(f.quote)
	if outer != nil {
		if f.nesting += outer.nesting; f.nesting >= maxFStringNesting {
			s.fail(s.previous(), "too many nested f-strings or t-strings")
		}
	}
	s.emit(start, from)
	s.fstring = f
	s.literalAndFields(0)
	s.fstring = outer
	from = s.here()
	s.pos += len(f.quote)
	s.emit(start+2, from)
}

// literalAndFields scans the body of an f-string up to its closing quote or,
// inside the given number of fields, a format spec up to its closing brace.
func (s *scanner) literalAndFields(fields int) {
	f := s.fstring
	from := s.here()
	flush := func() {
		if s.pos > from.offset {
			s.emit(f.start+1, from)
		}
	}
	for !s.atQuote(f.quote) {
		switch c := s.peek(0); {
		case c == '\n' && len(f.quote) == 1 && fields > 0:
			s.fail(s.here(), "%[1]s: newlines are not allowed in format specifiers for single quoted %[1]ss", f.name())
		case s.atEnd() || c == '\n' && len(f.quote) == 1:
			s.unterminated(f.from, f.quote, f.name(), "")
		case (c == '{' || c == '}') && s.peek(1) == c && fields == 0:
			if s.pos++; s.trivia {
				flush()
				from = position{s.pos + 1, s.line, s.here().col + 1}
			}
			s.pos++
		case c == '{':
			flush()
			s.field(fields + 1)
			from = s.here()
		case c == '}':
			if fields == 0 {
				s.fail(s.here(), "%s: single '}' is not allowed", f.name())
			}
			if s.trivia || s.pos > from.offset { // tokenize ends every format spec with a literal
				s.emit(f.start+1, from)
			}
			return
		case c == '\\':
			if s.escapeInFString() && s.trivia {
				flush()
				from = s.here()
			}
		default:
			s.advance()
		}
	}
	flush()
}

// escapeInFString steps over an escape, and reports whether it was a \N{name}.
func (s *scanner) escapeInFString() (named bool) {
	switch c := s.peek(1); {
	case c == '{' || c == '}':
		s.pos++
	case c == 'N' && s.peek(2) == '{' && !s.fstring.raw:
		// The braces of \N{name} delimit no field.
		s.pos += 3
		s.pos += strings.IndexAny(s.text[s.pos:], "{}\n"+s.fstring.quote[:1])
		if s.peek(0) == '}' {
			s.pos++
			return true
		}
	default:
		s.escape()
	}
	return false
}

// field scans a replacement field, the last of the given number that are open.
func (s *scanner) field(fields int) {
	f := s.fstring
	if fields > maxFieldNesting {
		s.fail(s.previous(), "%s: expressions nested too deeply", f.name())
	}
	s.operator(s.here())
	depth, outerDepth := len(s.brackets), f.fieldDepth
	f.fieldDepth = depth
	for len(s.brackets) >= depth {
		if s.token() != tColon || !s.inField() {
			continue
		}
		s.literalAndFields(fields)
		if s.peek(0) != '}' {
			// The string ends too early, which the parser reports.
			s.brackets = s.brackets[:depth-1]
		}
	}
	f.fieldDepth = outerDepth
}
