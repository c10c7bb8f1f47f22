package syntax

import (
	"strings"
	"unicode/utf8"
)

// A source is the text being parsed, and the warnings about it so far.
type source struct {
	filename string
	text     string // empty, or ending in a newline
	warnings []Warning
}

func newSource(filename, text string) *source {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return &source{filename: filename, text: text}
}

func (s *source) errorAt(at Span, msg string) *Error { return ErrorAt(s.filename, s.text, at, msg) }

func (s *source) lastLine() int32 { return int32(strings.Count(s.text, "\n")) }

// unixNewlines replaces "\r\n" and "\r" with "\n".
func unixNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// SourceLine returns line n of src with its newline, or "" if there is none.
func SourceLine(src string, n int) string {
	for line := range strings.Lines(src) {
		if n--; n == 0 {
			return line
		}
	}
	return ""
}

// charOffset converts a byte column of line into a character offset from 1.
func charOffset(line string, col int) int {
	inside := max(0, min(col, len(line)))
	return utf8.RuneCountInString(line[:inside]) + col - inside + 1
}
