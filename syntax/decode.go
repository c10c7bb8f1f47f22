package syntax

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A Codec decodes data from the named encoding. The text of its error becomes
// the message of a SyntaxError.
type Codec func(encoding string, data []byte) (string, error)

// Decode returns the text of a source file, honouring a byte order mark and a
// coding declaration of UTF-8 or Latin-1. The error is an *[Error].
func Decode(filename string, data []byte) (string, error) {
	return DecodeWith(filename, data, func(encoding string, _ []byte) (string, error) {
		return "", fmt.Errorf("unknown encoding: %s", encoding)
	})
}

// DecodeWith is like [Decode], and leaves every other encoding to a codec.
func DecodeWith(filename string, data []byte, codec Codec) (string, error) {
	data, marked := bytes.CutPrefix(data, []byte("\xef\xbb\xbf"))
	text := unixNewlines(string(data))
	encoding, line := declaredEncoding(text)
	var err error
	switch {
	case encoding == "" || encoding == "utf-8":
		return text, checkUTF8(filename, text, encoding != "" || marked)
	case marked:
		e := ErrorAt(filename, text, Span{line, -1, line, -1}, "encoding problem: "+encoding+" with BOM")
		e.Text = strings.ToValidUTF8(strings.TrimSuffix(e.Text, "\n"), "\uFFFD")
		e.EndOffset = len(e.Text)
		return "", e
	case encoding == "iso-8859-1":
		text, err = charmap.ISO8859_1.NewDecoder().String(text)
	default:
		text, err = codec(encoding, []byte(text))
	}
	if err != nil {
		return "", &Error{Filename: filename, Msg: err.Error(), Offset: -1}
	}
	return text, nil
}

func checkUTF8(filename, text string, declared bool) error {
	if utf8.ValidString(text) {
		return nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	line, col := int32(strings.Count(text[:at], "\n")+1), int32(at-strings.LastIndexByte(text[:at], '\n')-1)
	msg := fmt.Sprintf("Non-UTF-8 code starting with '\\x%02x' in file %s on line %d, but no encoding declared; "+
		"see https://peps.python.org/pep-0263/ for details", text[at], filename, line)
	if declared {
		reason := "invalid continuation byte"
		if text[at] < 0xC2 || text[at] > 0xF4 {
			reason = "invalid start byte"
		}
		msg = fmt.Sprintf("'utf-8' codec can't decode byte 0x%02x in position %d: %s", text[at], at, reason)
	}
	e := ErrorAt(filename, text, Span{line, col, line, col}, msg)
	e.Text = string([]rune(strings.TrimSuffix(e.Text, "\n")))
	return e
}

// declaredEncoding returns the encoding that a comment on the first or second
// line names (PEP 263), and that line.
func declaredEncoding(text string) (encoding string, line int32) {
	for line = 1; line <= 2; line++ {
		var comment string
		comment, text, _ = strings.Cut(text, "\n")
		if comment = strings.TrimLeft(comment, " \t\f"); comment != "" && comment[0] != '#' {
			break
		}
		for _, rest := range strings.Split(comment, "coding")[1:] {
			if rest == "" || rest[0] != ':' && rest[0] != '=' {
				continue
			}
			rest = strings.TrimLeft(rest[1:], " \t")
			end := 0
			for end < len(rest) && rest[end] < utf8.RuneSelf && (isWordPart(rest[end]) || rest[end] == '-' || rest[end] == '.') {
				end++
			}
			if end > 0 {
				return canonicalEncoding(rest[:end]), line
			}
		}
	}
	return "", 0
}

// canonicalEncoding folds the spellings of UTF-8 and Latin-1, with the
// suffixes that Emacs adds, as in "utf-8-unix".
func canonicalEncoding(name string) string {
	folded := strings.ReplaceAll(strings.ToLower(name), "_", "-") + "-"
	switch {
	case strings.HasPrefix(folded, "utf-8-"):
		return "utf-8"
	case strings.HasPrefix(folded, "latin-1-"), strings.HasPrefix(folded, "iso-8859-1-"), strings.HasPrefix(folded, "iso-latin-1-"):
		return "iso-8859-1"
	}
	return name
}
