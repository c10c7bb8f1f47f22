package codecs

import (
	"encoding/base64"
	"encoding/binary"
	"strings"
	"unicode/utf16"

	py "github.com/krait-lang/krait/objects"
)

// UTF-7 (RFC 2152) writes most of ASCII directly, and any other run of
// characters as "+", the base 64 of their UTF-16, and a "-" where one is needed.

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

func isDirect(c byte) bool {
	return ' ' <= c && c < '~' && c != '+' && c != '\\' || c == '\t' || c == '\n' || c == '\r'
}

//krait:func _codecs.utf_7_encode(str, errors=None, /)
func utf7Encode(text *py.Str, _ string) *py.Tuple {
	var b []byte
	for s := text.S; s != ""; {
		if isDirect(s[0]) {
			b, s = append(b, s[0]), s[1:]
			continue
		} else if s[0] == '+' {
			b, s = append(b, "+-"...), s[1:]
			continue
		}
		var units []byte
		for s != "" && !isDirect(s[0]) {
			r, size := py.DecodeRune(s)
			units, _ = wideForm{2, binary.BigEndian}.put(units, r)
			s = s[size:]
		}
		b = base64.RawStdEncoding.AppendEncode(append(b, '+'), units)
		if s == "" || strings.IndexByte(base64Alphabet+"-", s[0]) >= 0 {
			b = append(b, '-')
		}
	}
	return py.NewTuple(py.NewBytes(b), py.Int(text.N))
}

//krait:func _codecs.utf_7_decode(data, errors=None, final=False, /)
func utf7Decode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	c := codec{name: "utf7", get: func(text, b []byte) ([]byte, step) {
		switch {
		case b[0] >= 0x80:
			return text, step{size: 1, reason: "unexpected special character"}
		case b[0] != '+':
			return append(text, b[0]), step{size: 1}
		}
		return getShifted(text, b, final)
	}}
	return c.decode(t, b, errors, final)
}

// getShifted decodes a run that starts with "+".
func getShifted(text, b []byte, final bool) ([]byte, step) {
	const unterminated = "unterminated shift sequence"
	end := 1 + leading(b[1:], base64Alphabet, len(b))
	switch {
	case end == len(b) && !final:
		return text, step{end, unterminated, true}
	case end == 1 && len(b) > 1 && b[1] == '-':
		return append(text, '+'), step{size: 2}
	case end == 1 && len(b) > 1:
		return text, step{size: 2, reason: "ill-formed sequence"}
	}
	var pending, bits, high rune // high is a surrogate that waits for its other half
	for _, c := range b[1:end] {
		if pending, bits = pending<<6|rune(strings.IndexByte(base64Alphabet, c)), bits+6; bits < 16 {
			continue
		}
		bits -= 16
		unit := pending >> bits
		if pending &= 1<<bits - 1; high != 0 && unit&0xFC00 == 0xDC00 {
			unit = utf16.DecodeRune(high, unit)
		} else if high != 0 {
			text = py.AppendRune(text, high)
		}
		if high = 0; unit&^0x3FF == 0xD800 {
			high = unit
		} else {
			text = py.AppendRune(text, unit)
		}
	}
	switch {
	case end == len(b) && (high != 0 || bits >= 6 || pending != 0):
		return text, step{size: end, reason: unterminated}
	case bits >= 6:
		return text, step{size: end + 1, reason: "partial character in shift sequence"}
	case pending != 0:
		return text, step{size: end + 1, reason: "non-zero padding bits in shift sequence"}
	case high != 0 && b[end] < 0x80 && b[end] != '+':
		text = py.AppendRune(text, high)
	}
	return text, step{size: end + leading(b[end:], "-", 1)}
}
