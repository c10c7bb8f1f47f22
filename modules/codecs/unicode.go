package codecs

import (
	"encoding/binary"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	py "github.com/krait-lang/krait/objects"
)

const noSurrogates = "surrogates not allowed"

var (
	asciiCodec  = codec{name: "ascii", refusal: "ordinal not in range(128)", put: putASCII, get: getASCII}
	latin1Codec = codec{name: "latin-1", refusal: "ordinal not in range(256)", put: putLatin1, get: getLatin1}
	utf8Codec   = codec{name: "utf-8", refusal: noSurrogates, put: putUTF8, get: getUTF8}
)

func standardCodec(name string) *codec {
	switch py.StandardEncoding(name) {
	case "utf-8":
		return &utf8Codec
	case "ascii":
		return &asciiCodec
	case "latin-1":
		return &latin1Codec
	}
	return nil
}

func putASCII(b []byte, r rune) ([]byte, bool)  { return append(b, byte(r)), r < 0x80 }
func putLatin1(b []byte, r rune) ([]byte, bool) { return append(b, byte(r)), r < 0x100 }
func putUTF8(b []byte, r rune) ([]byte, bool)   { return utf8.AppendRune(b, r), !utf16.IsSurrogate(r) }

func getASCII(text, b []byte) ([]byte, step) {
	if b[0] >= 0x80 {
		return text, step{size: 1, reason: "ordinal not in range(128)"}
	}
	return append(text, b[0]), step{size: 1}
}

func getLatin1(text, b []byte) ([]byte, step) {
	return utf8.AppendRune(text, rune(b[0])), step{size: 1}
}

func getUTF8(text, b []byte) ([]byte, step) {
	valid := 0
	for valid < len(b) {
		r, size := utf8.DecodeRune(b[valid:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		valid += size
	}
	switch {
	case valid > 0:
		return append(text, b[:valid]...), step{size: valid}
	case !utf8.FullRune(b):
		return text, step{len(b), "unexpected end of data", true}
	case utf8.FullRune(b[:1]):
		return text, step{size: 1, reason: "invalid start byte"}
	}
	size := 1
	for !utf8.FullRune(b[:size+1]) {
		size++
	}
	// The start of a surrogate waits for its last byte, which surrogatepass needs.
	return text, step{size, "invalid continuation byte", len(b) == 2 && b[0] == 0xED && b[1]&0xE0 == 0xA0}
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// readUnit reads a unit of UTF-16 or UTF-32, or three bytes of UTF-8.
func readUnit(b []byte, order byteOrder) rune {
	switch {
	case len(b) == 2:
		return rune(order.Uint16(b))
	case len(b) == 4:
		return rune(order.Uint32(b))
	case b[0]&0xF0 != 0xE0 || utf8.RuneStart(b[1]) || utf8.RuneStart(b[2]):
		return utf8.RuneError
	}
	r, _ := py.DecodeRune(string(b))
	return r
}

func appendUnit(b []byte, r rune, size int, order byteOrder) []byte {
	switch size {
	case 2:
		return order.AppendUint16(b, uint16(r))
	case 4:
		return order.AppendUint32(b, uint32(r))
	}
	return py.AppendRune(b, r)
}

// wideForm is UTF-16 or UTF-32 in one byte order.
type wideForm struct {
	unit  int
	order byteOrder
}

// newWideForm takes the order as Python gives it: positive for big-endian.
func newWideForm(unit, order int) wideForm {
	if order > 0 {
		return wideForm{unit, binary.BigEndian}
	}
	return wideForm{unit, binary.LittleEndian}
}

func (w wideForm) codec() *codec {
	suffix := "le"
	if w.order == binary.BigEndian {
		suffix = "be"
	}
	return &codec{name: fmt.Sprintf("utf-%d-%s", 8*w.unit, suffix), refusal: noSurrogates, unit: w.unit, put: w.put, get: w.get}
}

func (w wideForm) put(b []byte, r rune) ([]byte, bool) {
	if high, low := utf16.EncodeRune(r); w.unit == 2 && r > 0xFFFF {
		return appendUnit(appendUnit(b, high, 2, w.order), low, 2, w.order), true
	}
	return appendUnit(b, r, w.unit, w.order), !utf16.IsSurrogate(r)
}

func (w wideForm) get(text, b []byte) ([]byte, step) {
	if len(b) < w.unit {
		return text, step{len(b), "truncated data", true}
	}
	switch r := readUnit(b[:w.unit], w.order); {
	case r < 0 || r > unicode.MaxRune:
		return text, step{size: 4, reason: "code point not in range(0x110000)"}
	case !utf16.IsSurrogate(r):
		return utf8.AppendRune(text, r), step{size: w.unit}
	case w.unit == 4:
		return text, step{size: 4, reason: "code point in surrogate code point range(0xd800, 0xe000)"}
	case r >= 0xDC00:
		return text, step{size: 2, reason: "illegal encoding"}
	case len(b) < 4:
		return text, step{len(b), "unexpected end of data", true}
	default:
		if r = utf16.DecodeRune(r, readUnit(b[2:4], w.order)); r == utf8.RuneError {
			return text, step{size: 2, reason: "illegal UTF-16 surrogate"}
		}
		return utf8.AppendRune(text, r), step{size: 4}
	}
}

// wideUnit returns the size of a code unit if name is plain UTF-16 or UTF-32, or else 0.
func wideUnit(name string) int {
	switch normalize(name) {
	case "utf_16", "utf16":
		return 2
	case "utf_32", "utf32":
		return 4
	}
	return 0
}

const byteOrderMark = 0xFEFF

// encodeWide starts with a byte order mark if order is 0.
func encodeWide(t *py.Thread, s *py.Str, errors string, unit, order int) (*py.Tuple, error) {
	c := newWideForm(unit, order).codec()
	var b []byte
	if order == 0 {
		b, _ = c.put(nil, byteOrderMark)
		c.name = c.name[:len("utf-16")]
	}
	b, err := c.appendEncoded(t, b, s, errors)
	return py.NewTuple(py.NewBytes(b), py.Int(s.N)), err
}

// decodeWide takes the order from a byte order mark if it is 0. It returns the
// text, the size of what was used, and the order.
func decodeWide(t *py.Thread, b []byte, errors string, unit, order int, final bool) (*py.Tuple, error) {
	start := 0
	for _, candidate := range [...]int{-1, 1} {
		if order == 0 && len(b) >= unit && readUnit(b[:unit], newWideForm(unit, candidate).order) == byteOrderMark {
			order, start = candidate, unit
		}
	}
	pair, err := newWideForm(unit, order).codec().decodeFrom(t, b, start, errors, final)
	if err != nil {
		return nil, err
	}
	return py.NewTuple(pair.Items()[0], pair.Items()[1], py.Int(order)), nil
}

func withoutOrder(triple *py.Tuple, err error) (*py.Tuple, error) {
	if err != nil {
		return nil, err
	}
	return py.NewTuple(triple.Items()[:2]...), nil
}
