package codecs

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/krait-lang/krait/internal/ucd"
	py "github.com/krait-lang/krait/objects"
)

//krait:func _codecs.unicode_escape_encode(str, errors=None, /)
func unicodeEscapeEncode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	c := codec{put: func(b []byte, r rune) ([]byte, bool) { return py.AppendEscapedASCII(b, r), true }}
	return c.encode(t, s, errors)
}

//krait:func _codecs.raw_unicode_escape_encode(str, errors=None, /)
func rawUnicodeEscapeEncode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	c := codec{put: func(b []byte, r rune) ([]byte, bool) {
		if r < 0x100 {
			return putLatin1(b, r)
		}
		return py.AppendEscape(b, r), true
	}}
	return c.encode(t, s, errors)
}

//krait:func _codecs.escape_encode(data, errors=None, /)
func escapeEncode(t *py.Thread, data py.Value, _ string) (*py.Tuple, error) {
	in, ok := py.As[py.Bytes](data, py.BytesType)
	if !ok {
		return nil, t.Errorf(py.TypeError, "escape_encode() argument 1 must be bytes, not %s", data.Type().Name)
	}
	var b []byte
	for _, c := range in.B {
		if c == '\'' {
			b = append(b, '\\')
		}
		b = py.AppendEscapedASCII(b, rune(c))
	}
	return py.NewTuple(py.NewBytes(b), py.Int(len(in.B))), nil
}

// textOrBytes converts an argument for which a str stands for its UTF-8.
func textOrBytes(t *py.Thread, v py.Value) ([]byte, error) {
	if s, ok := py.AsStr(v); ok {
		return t.Encode(s, "utf-8", "strict")
	}
	return t.AsBytes(v)
}

//krait:func _codecs.readbuffer_encode(data, errors=None, /)
func readBufferEncode(t *py.Thread, data py.Value, _ string) (*py.Tuple, error) {
	b, err := textOrBytes(t, data)
	return py.NewTuple(py.NewBytes(bytes.Clone(b)), py.Int(len(b))), err
}

// unescaper decodes the escapes of a str or a bytes literal. Bytes come out as Latin-1.
type unescaper struct {
	isBytes bool
	warning string // about the first escape that is not valid
}

// leading returns how many of the first limit bytes of b are in set.
func leading(b []byte, set string, limit int) int {
	b = b[:min(limit, len(b))]
	return len(b) - len(bytes.TrimLeft(b, set))
}

func (u *unescaper) warn(escape []byte, kind string) {
	if u.warning != "" {
		return
	}
	u.warning = fmt.Sprintf(`"%s" is an invalid %s sequence. Such sequences will not work in the future. `, py.Latin1Str(escape), kind)
	if u.isBytes {
		u.warning = "b" + u.warning
	}
}

func (u *unescaper) get(text, b []byte) ([]byte, step) {
	if b[0] != '\\' {
		return getLatin1(text, b)
	} else if len(b) == 1 {
		return text, step{1, `\ at end of string`, true}
	}
	switch c := b[1]; {
	case c == '\n':
		return text, step{size: 2}
	case strings.IndexByte(`\'"abfnrtv`, c) >= 0:
		return append(text, "\\'\"\a\b\f\n\r\t\v"[strings.IndexByte(`\'"abfnrtv`, c)]), step{size: 2}
	case '0' <= c && c <= '7':
		size := 1 + leading(b[1:], "01234567", 3)
		n, _ := strconv.ParseInt(string(b[1:size]), 8, 32)
		if n > 0xFF {
			if u.warn(b[:size], "octal escape"); u.isBytes {
				n &= 0xFF
			}
		}
		return py.AppendRune(text, rune(n)), step{size: size}
	case c == 'x' || !u.isBytes && c|0x20 == 'u':
		return getHexEscape(text, b, "illegal Unicode character")
	case c == 'N' && !u.isBytes:
		return getNamedEscape(text, b)
	}
	u.warn(b[:2], "escape")
	return append(text, '\\'), step{size: 1}
}

func getHexEscape(text, b []byte, tooLarge string) ([]byte, step) {
	digits := 2 << strings.IndexByte("xuU", b[1])
	size := 2 + leading(b[2:], "0123456789abcdefABCDEF", digits)
	if size < 2+digits {
		return text, step{size, fmt.Sprintf("truncated %s%s escape", b[:2], strings.Repeat("X", digits)), size == len(b)}
	}
	n, _ := strconv.ParseInt(string(b[2:size]), 16, 64)
	if n > unicode.MaxRune {
		return text, step{size: size, reason: tooLarge}
	}
	return py.AppendRune(text, rune(n)), step{size: size}
}

func getNamedEscape(text, b []byte) ([]byte, step) {
	const malformed = `malformed \N character escape`
	switch end := bytes.IndexByte(b, '}'); {
	case len(b) > 2 && b[2] != '{':
		return text, step{size: 2, reason: malformed}
	case end < 0:
		return text, step{len(b), malformed, true}
	case end == 3:
		return text, step{size: 3, reason: malformed}
	default:
		if r, ok := ucd.Lookup(string(b[3:end])); ok {
			return py.AppendRune(text, r), step{size: end + 1}
		}
		return text, step{size: end + 1, reason: "unknown Unicode character name"}
	}
}

func (u *unescaper) decode(t *py.Thread, data py.Value, errors string, final bool) (*py.Tuple, error) {
	b, err := textOrBytes(t, data)
	if err != nil {
		return nil, err
	}
	pair, err := (&codec{name: "unicodeescape", get: u.get}).decode(t, b, errors, final)
	if err == nil && u.warning != "" {
		err = t.Warn(py.DeprecationWarning, u.warning)
	}
	return pair, err
}

//krait:func _codecs.unicode_escape_decode(data, errors=None, final=True, /)
func unicodeEscapeDecode(t *py.Thread, data py.Value, errors string, final bool) (*py.Tuple, error) {
	return new(unescaper).decode(t, data, errors, final)
}

//krait:func _codecs.escape_decode(data, errors=None, /)
func escapeDecode(t *py.Thread, data py.Value, errors string) (*py.Tuple, error) {
	pair, err := (&unescaper{isBytes: true}).decode(t, data, errors, true)
	if py.IsError(err, py.UnicodeDecodeError) {
		e := err.(*py.Exception)
		if start := e.Field("start").Int(); e.Field("end").Int() > start+1 {
			return nil, t.Errorf(py.ValueError, `invalid \x escape at position %d`, start)
		}
		return nil, t.Errorf(py.ValueError, `Trailing \ in string`)
	} else if err != nil {
		return nil, err
	}
	b, err := t.Encode(py.Cast[py.Str](pair.Items()[0]), "latin-1", "replace")
	return py.NewTuple(py.NewBytes(b), pair.Items()[1]), err
}

//krait:func _codecs.raw_unicode_escape_decode(data, errors=None, final=True, /)
func rawUnicodeEscapeDecode(t *py.Thread, data py.Value, errors string, final bool) (*py.Tuple, error) {
	b, err := textOrBytes(t, data)
	if err != nil {
		return nil, err
	}
	c := codec{name: "rawunicodeescape", get: func(text, b []byte) ([]byte, step) {
		switch {
		case b[0] != '\\' || len(b) == 1 && final:
			return getLatin1(text, b)
		case len(b) == 1:
			return text, step{1, `\ at end of string`, true}
		case b[1]|0x20 == 'u':
			return getHexEscape(text, b, `\Uxxxxxxxx out of range`)
		}
		return py.AppendRune(append(text, '\\'), rune(b[1])), step{size: 2}
	}}
	return c.decode(t, b, errors, final)
}
