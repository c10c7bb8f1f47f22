package syntax

import (
	"strings"
	"unicode/utf8"
)

// sourceLine returns line n of src with its newline, or "" if there is none.
func sourceLine(src string, n int) string {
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
