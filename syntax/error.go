package syntax

import "fmt"

// ErrorKind names the Python exception that an [Error] becomes.
type ErrorKind uint8

const (
	SyntaxError ErrorKind = iota
	IndentationError
	TabError
	// These two say that the source nests too deeply, and set only Msg.
	MemoryError
	RecursionError
)

func (k ErrorKind) String() string {
	return [...]string{"SyntaxError", "IndentationError", "TabError", "MemoryError", "RecursionError"}[k]
}

// An Error is a fault in the source. Its fields are those of Python's
// SyntaxError, so offsets count characters from 1, unlike those of a [Span].
type Error struct {
	Kind      ErrorKind
	Msg       string
	Filename  string
	Line      int
	Offset    int
	EndLine   int
	EndOffset int
	Text      string // the source line, or "" if it is unknown

	// Incomplete reports that more input could make the source valid, so an
	// interactive prompt should read another line.
	Incomplete bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.Filename, e.Line, e.Offset, e.Kind, e.Msg)
}

// ErrorAt returns a SyntaxError that covers a span of src, which may be empty
// if the source is unknown. It serves the checks that follow parsing.
func ErrorAt(filename, src string, at Span, msg string) *Error {
	text := SourceLine(src, int(at.Line))
	return &Error{
		Msg:       msg,
		Filename:  filename,
		Line:      int(at.Line),
		Offset:    charOffset(text, int(at.Col)),
		EndLine:   int(at.EndLine),
		EndOffset: charOffset(SourceLine(src, int(at.EndLine)), int(at.EndCol)),
		Text:      text,
	}
}

// A Warning is a SyntaxWarning. If the warning filters turn it into an
// exception, the SyntaxError to raise instead is AsError.
type Warning struct {
	Msg     string
	Line    int
	AsError *Error
}
