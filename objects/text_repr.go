package objects

import (
	"fmt"
	"strings"

	"github.com/krait-lang/krait/internal/ucd"
)

// AppendEscape appends the \x, \u or \U escape of r.
func AppendEscape(b []byte, r rune) []byte {
	switch {
	case r < 0x100:
		return fmt.Appendf(b, `\x%02x`, r)
	case r < 0x10000:
		return fmt.Appendf(b, `\u%04x`, r)
	}
	return fmt.Appendf(b, `\U%08x`, r)
}

// AppendEscapedASCII appends r as it is written in a literal of ASCII
// characters, leaving quotes alone.
func AppendEscapedASCII(b []byte, r rune) []byte {
	switch {
	case r == '\\':
		return append(b, `\\`...)
	case r == '\t':
		return append(b, `\t`...)
	case r == '\n':
		return append(b, `\n`...)
	case r == '\r':
		return append(b, `\r`...)
	case r < ' ' || r >= 0x7F:
		return AppendEscape(b, r)
	}
	return append(b, byte(r))
}

// appendQuoted appends x as a literal without a prefix.
func (x text) appendQuoted(b []byte, alwaysEscapeApostrophe bool) []byte {
	quote := '\''
	if strings.Contains(x.S, "'") && !strings.Contains(x.S, `"`) {
		quote = '"'
	}
	b = append(b, byte(quote))
	for s := x.S; s != ""; {
		r, size := x.first(s)
		switch {
		case r == quote || r == '\'' && alwaysEscapeApostrophe:
			b = append(b, '\\', byte(r))
		case size > 1 && ucd.Is(r, ucd.Printable):
			b = append(b, s[:size]...)
		default:
			b = AppendEscapedASCII(b, r)
		}
		s = s[size:]
	}
	return append(b, byte(quote))
}

// QuoteStr returns repr(s) for the text s.
func QuoteStr(s string) string { return strRepr(NewStr(s)).S }

//krait:slot str.Repr
func strRepr(s *Str) *Str {
	var buf [shortText]byte
	return CopyStr(textOf(s.Value()).appendQuoted(buf[:0], false))
}

//krait:slot bytes.Repr
func bytesRepr(b *Bytes) *Str {
	return AdoptStr(textOf(b.Value()).appendQuoted([]byte("b"), false))
}

//krait:slot bytearray.Repr
func byteArrayRepr(b *Bytes) *Str {
	return AdoptStr(append(textOf(b.Value()).appendQuoted([]byte(b.Type.ShortName()+"(b"), true), ')'))
}

// ASCII returns ascii(v).
func (t *Thread) ASCII(v Value) (*Str, error) {
	s, err := t.Repr(v)
	if err != nil || s.IsASCII() {
		return s, err
	}
	return NewStr(EscapeNonASCII(s.S)), nil
}

// EscapeNonASCII replaces each code point above 127 in the text s with its escape.
func EscapeNonASCII(s string) string {
	var b []byte
	for _, r := range Runes(s) {
		if r < 0x80 {
			b = append(b, byte(r))
		} else {
			b = AppendEscape(b, r)
		}
	}
	return viewString(b)
}
