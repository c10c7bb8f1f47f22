package syntax

// A Token is a token as Python's tokenize module reports it.
type Token struct {
	Span
	Type string // its name in the token module
}

var tokenTypes = [...]string{
	tEOF: "ENDMARKER", tName: "NAME", tNumber: "NUMBER", tString: "STRING", tNewline: "NEWLINE",
	tIndent: "INDENT", tDedent: "DEDENT", tComment: "COMMENT", tBlankLine: "NL",
	tFStringStart: "FSTRING_START", tFStringMiddle: "FSTRING_MIDDLE", tFStringEnd: "FSTRING_END",
	tTStringStart: "TSTRING_START", tTStringMiddle: "TSTRING_MIDDLE", tTStringEnd: "TSTRING_END",
}

// Tokenize returns the tokens of src, with comments and blank lines. After a
// fault it returns those before it, and an *[Error].
func Tokenize(src string) ([]Token, error) {
	s := &scanner{source: newSource("<string>", src), trivia: true}
	s.scan()
	tokens := make([]Token, 0, len(s.tokens))
	for _, t := range s.tokens {
		switch {
		case t.kind == tError:
			return tokens, s.fault.Error
		case t.kind >= tFalse:
			tokens = append(tokens, Token{t.Span, "NAME"})
		case t.kind >= tStray:
			tokens = append(tokens, Token{t.Span, "OP"})
		default:
			tokens = append(tokens, Token{t.Span, tokenTypes[t.kind]})
		}
	}
	return tokens, nil
}

// DeclaredEncoding returns the encoding that a comment in the first two lines
// of a source file names, or "".
func DeclaredEncoding(data []byte) string {
	encoding, _ := declaredEncoding(unixNewlines(string(data)))
	return encoding
}
