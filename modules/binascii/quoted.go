package binascii

// Quoted-printable, with Python's options and its tolerance of bad input.

import (
	"bytes"
	"encoding/hex"
	"fmt"

	py "github.com/krait-lang/krait/objects"
)

//krait:func binascii.a2b_qp(data, header=False)
func fromQuoted(t *py.Thread, v py.Value, header bool) (out []byte, err error) {
	text, err := encoded(t, v)
	for len(text) > 0 {
		c, rest := text[0], text[1:]
		switch {
		case c == '_' && header:
			out = append(out, ' ')
		case c != '=':
			out = append(out, c)
		case len(rest) == 0 || rest[0] == '\n' || rest[0] == '\r': // a soft line break
			_, rest, _ = bytes.Cut(rest, []byte("\n"))
		case rest[0] == '=':
			out, rest = append(out, c), rest[1:]
		default:
			if decoded, err := hex.AppendDecode(out, rest[:min(2, len(rest))]); err == nil {
				out, rest = decoded, rest[2:]
			} else {
				out = append(out, c)
			}
		}
		text = rest
	}
	return out, err
}

//krait:func binascii.b2a_qp(data, quotetabs=False, istext=True, header=False)
func toQuoted(data []byte, quoteTabs, isText, header bool) (out []byte) {
	const maxLine = 76
	newline := "\n"
	if i := bytes.IndexByte(data, '\n'); i > 0 && data[i-1] == '\r' {
		newline = "\r\n"
	}
	column := 0
	for i := 0; i < len(data); i++ {
		c, next, last := data[i], byte(0), i == len(data)-1
		if !last {
			next = data[i+1]
		}
		if isText && (c == '\n' || c == '\r' && next == '\n') {
			if end := len(out) - 1; end >= 0 && (out[end] == ' ' || out[end] == '\t') {
				out = fmt.Appendf(out[:end], "=%02X", out[end])
			}
			if out, column = append(out, newline...), 0; c == '\r' {
				i++
			}
			continue
		}
		spelling, blank := string(rune(c)), c == ' ' || c == '\t'
		switch {
		case c > '~' || c == '=' || c == '_' && header || blank && (quoteTabs || last),
			c < ' ' && c != '\t' && (c != '\r' || !isText),
			c == '.' && column == 0 && (next == 0 || next == '\n' || next == '\r'):
			spelling = fmt.Sprintf("=%02X", c)
		case c == ' ' && header:
			spelling = "_"
		}
		if column+len(spelling) >= maxLine && (len(spelling) > 1 || !last && next != '\n') {
			out, column = append(out, "="+newline...), 0
		}
		out, column = append(out, spelling...), column+len(spelling)
	}
	return out
}
