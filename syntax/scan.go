package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/krait-lang/krait/internal/ucd"
)

// CPython's limits. They also bound the scanner's and the parser's recursion.
const (
	maxBrackets = 200
	maxIndents  = 100
)

// A scanner cuts a whole source text into tokens before the parser starts.
// The last token is tEOF, or tError if the text has a lexical fault. Whether
// that fault or an earlier syntax error is reported is up to the parser.
type scanner struct {
	*source
	trivia bool // keep comments and blank lines, and leave some faults to the reader
	// lastLineOpen says that the final newline only ends the text. A file is
	// given one if it lacks it, but an expression is not.
	lastLineOpen bool

	pos       int
	line      int32
	lineStart int
	indents   []indent
	brackets  []int        // indices of the tokens that opened them
	fstring   *openFString // the innermost one being scanned

	tokens []token
	fault  *scanFault
}

// An indent is measured with two tab sizes, which must agree about its order.
type indent struct{ wide, narrow int }

// A scanFault is a lexical error.
type scanFault struct {
	*Error
	// A structural fault concerns indentation or the end of the text, which
	// are likely to be mere consequences of an earlier syntax error.
	structural bool
}

// A position is where a token starts.
type position struct {
	offset    int
	line, col int32
}

func (s *scanner) here() position { return position{s.pos, s.line, int32(s.pos - s.lineStart)} }

// peek returns the byte n places ahead, or 0 past the end.
func (s *scanner) peek(n int) byte {
	if i := s.pos + n; i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) atEnd() bool { return s.pos >= len(s.text) }

// nextLine steps over a newline.
func (s *scanner) nextLine() {
	s.pos++
	s.line++
	s.lineStart = s.pos
}

// emit adds the token that runs from a position to the current one.
func (s *scanner) emit(k kind, from position) {
	s.tokens = append(s.tokens, token{
		Span:  Span{from.line, from.col, s.line, int32(s.pos - s.lineStart)},
		start: int32(from.offset),
		end:   int32(s.pos),
		kind:  k,
		depth: uint8(len(s.brackets)),
	})
}

// faultAt returns an error that points at one character.
func (s *scanner) faultAt(at position, format string, args ...any) *Error {
	e := s.errorAt(Span{at.line, at.col, at.line, at.col}, fmt.Sprintf(format, args...))
	e.Text = strings.TrimSuffix(e.Text, "\n")
	return e
}

// previous is the position of the byte last consumed.
func (s *scanner) previous() position {
	at := s.here()
	at.col--
	return at
}

func (s *scanner) fail(at position, format string, args ...any) {
	panic(&scanFault{Error: s.faultAt(at, format, args...)})
}

// failStructure reports a structural fault on the current line.
func (s *scanner) failStructure(k ErrorKind, col int, msg string) {
	line := min(s.line, s.lastLine())
	e := s.errorAt(Span{line, int32(col), line, -2}, msg)
	if e.Kind, e.Incomplete = k, s.atEnd(); col == 0 {
		e.EndOffset = 0
	}
	panic(&scanFault{e, true})
}

func (s *scanner) scan() {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *scanFault:
			s.fault = r
			s.emit(tError, s.here())
		default:
			panic(r)
		}
	}()
	s.line = 1
	s.indents = append(make([]indent, 0, 16), indent{})
	s.tokens = make([]token, 0, len(s.text)/5+8)
	for !s.atEnd() {
		if s.indentation() {
			for s.token() != tNewline {
			}
		}
	}
	for range s.indents[1:] {
		s.emit(tDedent, s.here())
	}
	s.emit(tEOF, s.here())
}

// indentation handles the start of a logical line. It returns false after
// skipping a line that holds no code.
func (s *scanner) indentation() bool {
	var in indent
	continuedAt := 0
measure:
	for {
		switch s.peek(0) {
		case ' ':
			in = indent{in.wide + 1, in.narrow + 1}
		case '\t':
			in = indent{in.wide/8*8 + 8, in.narrow + 1}
		case '\f':
			in = indent{}
		case '\\':
			// The white space before the first backslash is what counts.
			if continuedAt == 0 {
				continuedAt = in.wide
			}
			s.continuation()
			continue
		default:
			break measure
		}
		s.pos++
	}
	if c := s.peek(0); c == '#' || c == '\n' || c == '\r' {
		s.comment()
		s.newline(tBlankLine)
		return false
	}
	if continuedAt != 0 {
		in = indent{continuedAt, continuedAt}
	}
	s.setIndent(in)
	return true
}

func (s *scanner) setIndent(in indent) {
	const tabs = "inconsistent use of tabs and spaces in indentation"
	top := len(s.indents) - 1
	if in.wide > s.indents[top].wide {
		if top+1 >= maxIndents {
			s.failStructure(IndentationError, 0, "too many levels of indentation")
		}
		if in.narrow <= s.indents[top].narrow {
			s.failStructure(TabError, 0, tabs)
		}
		s.indents = append(s.indents, in)
		s.emit(tIndent, position{s.lineStart, s.line, 0})
		return
	}
	match := top
	for in.wide < s.indents[match].wide {
		match--
	}
	if in.wide != s.indents[match].wide {
		width := s.pos - s.lineStart + strings.IndexByte(s.text[s.pos:], '\n')
		s.failStructure(IndentationError, width, "unindent does not match any outer indentation level")
	}
	if in.narrow != s.indents[match].narrow {
		s.failStructure(TabError, 0, tabs)
	}
	s.indents = s.indents[:match+1]
	for range top - match {
		s.emit(tDedent, s.here())
	}
}

// atNewline returns the length of the line ending here, if there is one.
// Only [Tokenize] sees a carriage return.
func (s *scanner) atNewline() int {
	switch {
	case s.peek(0) == '\n':
		return 1
	case s.peek(0) == '\r' && s.peek(1) == '\n':
		return 2
	}
	return 0
}

// comment skips to the end of the line.
func (s *scanner) comment() {
	from := s.here()
	s.pos += strings.IndexByte(s.text[s.pos:], '\n')
	if s.pos > from.offset && s.text[s.pos-1] == '\r' {
		s.pos--
	}
	if s.trivia && s.pos > from.offset {
		s.emit(tComment, from)
	}
}

func (s *scanner) newline(k kind) {
	from := s.here()
	s.pos += s.atNewline()
	if k == tNewline || s.trivia {
		s.emit(k, from)
	}
	s.pos--
	s.nextLine()
}

// continuation skips a backslash and the newline after it.
func (s *scanner) continuation() {
	s.pos++
	n := s.atNewline()
	if n == 0 || s.lastLineOpen && s.pos+n == len(s.text) {
		e := s.errorAt(Span{s.line, s.here().col, s.line, -1}, "unexpected character after line continuation character")
		panic(&scanFault{e, true})
	}
	col := s.pos - s.lineStart
	s.pos += n - 1
	s.nextLine()
	if s.atEnd() {
		s.unexpectedEnd(col)
	}
}

func (s *scanner) unexpectedEnd(col int) {
	if len(s.brackets) > 0 {
		panic(&scanFault{s.unclosedBracket(), true})
	}
	s.failStructure(SyntaxError, col, "unexpected EOF while parsing")
}

func (s *scanner) unclosedBracket() *Error {
	open := s.tokens[s.brackets[len(s.brackets)-1]]
	e := s.errorAt(Span{open.Line, open.Col, open.Line, -1}, fmt.Sprintf("'%c' was never closed", s.text[open.start]))
	e.Incomplete = s.atEnd()
	return e
}

// token scans the next token of a logical line, or all those of an f-string,
// and returns its kind.
func (s *scanner) token() kind {
	for {
		from := s.here()
		switch c := s.peek(0); {
		case c == ' ' || c == '\t' || c == '\f':
			s.pos++
			continue
		case isWordStart(c):
			s.word(from)
		case s.atNewline() > 0:
			if len(s.brackets) > 0 {
				s.newline(tBlankLine)
				continue
			}
			s.newline(tNewline)
			if n := len(s.tokens); !s.trivia && n > 1 {
				s.coverComment(&s.tokens[n-1], s.tokens[n-2].end)
			}
		case c == '#':
			s.comment()
			continue
		case c == '\\':
			s.continuation()
			continue
		case isDigit(c) || c == '.' && isDigit(s.peek(1)):
			s.number(from)
		case c == '"' || c == '\'':
			s.plainString(from)
		case s.atEnd():
			s.unexpectedEnd(0)
		default:
			s.operator(from)
		}
		return s.tokens[len(s.tokens)-1].kind
	}
}

// coverComment extends a newline token back over the comment before it, so
// that an error about a line that stops short points to where its code stops.
func (s *scanner) coverComment(newline *token, codeEnd int32) {
	if i := strings.IndexByte(s.text[codeEnd:newline.start], '#'); i >= 0 {
		newline.Col -= newline.start - codeEnd - int32(i)
	}
}

func (s *scanner) operator(from position) {
	k, n := operatorAt(s.text[s.pos:])
	switch {
	case k == tEOF:
		s.invalidCharacter(from, rune(s.peek(0)))
	case k.isBinaryOperator() && s.peek(n) == '=':
		k, n = tAugAssign, n+1
	case k == tDiamond && s.trivia:
		k, n = tLt, 1
	case k == tWalrus && s.inField():
		k, n = tColon, 1
	case k == tLParen || k == tLBracket || k == tLBrace:
		s.openBracket()
	case k == tRParen || k == tRBracket || k == tRBrace:
		s.closeBracket()
	}
	s.pos += n
	s.emit(k, from)
}

func (s *scanner) openBracket() {
	if len(s.brackets) >= maxBrackets {
		s.fail(s.here(), "too many nested parentheses")
	}
	s.brackets = append(s.brackets, len(s.tokens))
}

func (s *scanner) closeBracket() {
	c, n := s.peek(0), len(s.brackets)
	if n == 0 {
		if !s.trivia {
			s.fail(s.here(), "unmatched '%c'", c)
		}
		return
	}
	open := &s.tokens[s.brackets[n-1]]
	switch opener := s.text[open.start]; {
	case oneByteOperators[c] == open.kind+1:
	case s.inField():
		s.fail(s.here(), "%s: unmatched '%c'", s.fstring.name(), c)
	case s.trivia:
	case open.Line != s.line:
		s.fail(s.here(), "closing parenthesis '%c' does not match opening parenthesis '%c' on line %d", c, opener, open.Line)
	default:
		s.fail(s.here(), "closing parenthesis '%c' does not match opening parenthesis '%c'", c, opener)
	}
	s.brackets = s.brackets[:n-1]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isWordStart accepts any character beyond ASCII; word checks it later.
func isWordStart(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf
}

func isWordPart(c byte) bool { return isWordStart(c) || isDigit(c) }

// word scans a name, a keyword or a string with a prefix.
func (s *scanner) word(from position) {
	text, end, bits := s.text, s.pos, byte(0)
	for isWordPart(text[end]) { // the text ends in a newline
		bits |= text[end]
		end++
	}
	word := text[s.pos:end]
	s.pos = end
	if c := text[end]; (c == '"' || c == '\'') && s.prefixedString(from, word) {
		return
	}
	if bits >= utf8.RuneSelf && !s.trivia {
		for i, r := range word {
			if r != '_' && (i == 0 && !ucd.Is(r, ucd.IDStart) || !ucd.Is(r, ucd.IDContinue)) {
				from.col += int32(i)
				s.invalidCharacter(from, r)
			}
		}
	}
	s.emit(wordKind(word), from)
}

func (s *scanner) invalidCharacter(at position, r rune) {
	if ucd.Is(r, ucd.Printable) {
		s.fail(at, "invalid character '%c' (%U)", r, r)
	}
	s.fail(at, "invalid non-printable character %U", r)
}
