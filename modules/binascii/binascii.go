// Package binascii is Python's binascii module.
package binascii

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/krait-lang/krait/modules/zlib"
	py "github.com/krait-lang/krait/objects"
)

// Module is binascii.
//
//krait:module binascii
var Module = &py.ModuleDef{Name: "binascii", Doc: "Conversions between bytes and their ASCII encodings.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	if err := t.AddException(m, "binascii.Error", py.ValueError); err != nil {
		return err
	}
	return t.AddException(m, "binascii.Incomplete", py.ExceptionType)
}

func malformed(t *py.Thread, format string, args ...any) ([]byte, error) {
	return nil, t.ModuleErrorf("binascii", "Error", format, args...)
}

// encoded returns the input of a decoder, which may be a str.
func encoded(t *py.Thread, v py.Value) ([]byte, error) {
	switch s, isStr := py.AsStr(v); {
	case isStr && s.N != len(s.S):
		return nil, t.Errorf(py.ValueError, "string argument should contain only ASCII characters")
	case isStr:
		return []byte(s.S), nil
	}
	b, err := t.AsBytes(v)
	if err != nil {
		return nil, t.Errorf(py.TypeError, "argument should be bytes, buffer or ASCII string, not '%s'", v.Type().Name)
	}
	return b, nil
}

//krait:func binascii.crc32(data, crc=0, /)
func crc32(t *py.Thread, data []byte, crc py.Value) (int, error) { return zlib.CRC32(t, data, crc) }

//krait:func binascii.crc_hqx(data, crc, /)
func crcHqx(t *py.Thread, data []byte, start py.Value) (int, error) {
	n, err := t.Index(start)
	if err != nil {
		return 0, err
	}
	crc := uint16(py.IntLow64(n))
	for _, c := range data {
		crc ^= uint16(c) << 8
		for range 8 {
			crc = crc<<1 ^ -(crc>>15)&0x1021
		}
	}
	return int(crc), nil
}

//krait:func binascii.b2a_hex(data, sep=?, bytes_per_sep=1)
//krait:func binascii.hexlify(data, sep=?, bytes_per_sep=1)
func hexlify(t *py.Thread, data []byte, separator py.Value, group int) ([]byte, error) {
	text, err := t.Hex(data, separator, group)
	if err != nil {
		return nil, err
	}
	return []byte(text.S), nil
}

//krait:func binascii.a2b_hex(hexstr, /)
//krait:func binascii.unhexlify(hexstr, /)
func unhexlify(t *py.Thread, v py.Value) ([]byte, error) {
	text, err := encoded(t, v)
	if err != nil {
		return nil, err
	}
	if len(text)%2 != 0 {
		return malformed(t, "Odd-length string")
	}
	if b, err := hex.AppendDecode(nil, text); err == nil {
		return b, nil
	}
	return malformed(t, "Non-hexadecimal digit found")
}

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

//krait:func binascii.b2a_base64(data, /, *, newline=True)
func toBase64(data []byte, newline bool) []byte {
	text := base64.StdEncoding.AppendEncode(nil, data)
	if newline {
		text = append(text, '\n')
	}
	return text
}

//krait:func binascii.a2b_base64(data, /, *, strict_mode=False)
func fromBase64(t *py.Thread, v py.Value, strict bool) ([]byte, error) {
	text, err := encoded(t, v)
	if err != nil {
		return nil, err
	}
	if !strict { // Go's decoder skips line breaks too, and rejects whatever else is irregular
		if b, err := base64.StdEncoding.AppendDecode(nil, text); err == nil {
			return b, nil
		}
	}
	digits, pads := make([]byte, 0, len(text)), 0
	for i := 0; i < len(text) && (!strict || pads == 0 || len(digits)%4 != 1); i++ {
		missing := -len(digits) & 3
		switch isDigit := strings.IndexByte(base64Digits, text[i]) >= 0; {
		case text[i] == '=' && strict && i == 0:
			return malformed(t, "Leading padding not allowed")
		case text[i] == '=' && strict && pads == missing:
			return malformed(t, "Excess padding not allowed")
		case text[i] == '=':
			pads++
		case strict && !isDigit:
			return malformed(t, "Only base64 data is allowed")
		case strict && pads > 0 && pads == missing:
			return malformed(t, "Excess data after padding")
		case strict && pads > 0:
			return malformed(t, "Discontinuous padding not allowed")
		case isDigit:
			digits, pads = append(digits, text[i]), 0
		}
	}
	switch missing := -len(digits) & 3; {
	case missing == 3:
		return malformed(t, "Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits))
	case pads < missing:
		return malformed(t, "Incorrect padding")
	}
	b, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // the digits are valid
	return b, nil
}

// Uuencoding is base 64 with the characters from the space on, after a length.

//krait:func binascii.b2a_uu(data, /, *, backtick=False)
func toUU(t *py.Thread, data []byte, backtick bool) ([]byte, error) {
	if len(data) > 45 {
		return malformed(t, "At most 45 bytes at once")
	}
	line := base64.StdEncoding.AppendEncode([]byte{base64Digits[len(data)]}, data)
	for i, c := range line {
		if line[i] = ' ' + byte(max(strings.IndexByte(base64Digits, c), 0)); backtick && line[i] == ' ' {
			line[i] = '`'
		}
	}
	return append(line, '\n'), nil
}

//krait:func binascii.a2b_uu(data, /)
func fromUU(t *py.Thread, v py.Value) ([]byte, error) {
	line, err := encoded(t, v)
	switch {
	case err != nil:
		return nil, err
	case len(line) == 0:
		return malformed(t, "Missing length byte")
	}
	size, line := int((line[0]-' ')&63), line[1:]
	digits := bytes.Repeat([]byte{'A'}, (8*size+5)/6) // trailing spaces may have been lost
	for i, c := range line {
		switch {
		case c == '\n' || c == '\r':
		case i >= len(digits) && c != ' ' && c != '`':
			return malformed(t, "Trailing garbage")
		case c < ' ' || c > '`':
			return malformed(t, "Illegal char")
		case i < len(digits):
			digits[i] = base64Digits[(c-' ')&63]
		}
	}
	b, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // the digits are valid
	return b, nil
}
