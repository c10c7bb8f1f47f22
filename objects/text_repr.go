package objects

import (
	"slices"
	"strings"

	"github.com/krait-lang/krait/internal/ucd"
)

// AppendEscape appends the \x, \u or \U escape of r.
func AppendEscape(b []byte, r rune) []byte {
	letter, digits := byte('U'), 8
	if r < 0x100 {
		letter, digits = 'x', 2
	} else if r < 0x10000 {
		letter, digits = 'u', 4
	}
	for b = append(b, '\\', letter); digits > 0; digits-- {
		b = append(b, "0123456789abcdef"[r>>(4*(digits-1))&15])
	}
	return b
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
	b = append(slices.Grow(b, len(x.S)+2), byte(quote))
	for s := x.S; s != ""; {
		plain := 0
		for plain < len(s) && s[plain]-' ' < 0x7F-' ' && s[plain] != '\\' && s[plain] != '\'' && s[plain] != '"' {
			plain++
		}
		if b, s = append(b, s[:plain]...), s[plain:]; s == "" {
			break
		}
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
