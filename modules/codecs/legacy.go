package codecs

import (
	_ "embed"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	xencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/transform"

	py "github.com/krait-lang/krait/objects"
)

// charmaps holds the single-byte encodings that x/text lacks or has otherwise.
// Each line is a name and the encoding's last characters, quoted; any before
// them are ASCII. generate.py writes it.
//
//go:embed charmaps.txt
var charmaps string

// ownTable returns the characters of an encoding in charmaps, or nil.
func ownTable(name string) *py.Str {
	for line := range strings.Lines(charmaps) {
		if quoted, ok := strings.CutPrefix(line, name+" "); ok {
			last, _ := strconv.Unquote(strings.TrimSpace(quoted)) // a test decodes with every table
			first := make([]byte, 256-utf8.RuneCountInString(last))
			for i := range first {
				first[i] = byte(i)
			}
			return py.NewStr(string(first) + last)
		}
	}
	return nil
}

// singleByte returns the table of x/text that Python calls name, or nil.
func singleByte(name string) *charmap.Charmap {
	toPython := strings.NewReplacer("IBM Code Page ", "cp", "Windows Code Page ", "cp", "Windows ", "cp", "ISO 8859-", "iso8859_",
		"KOI8-", "koi8_", "Macintosh Cyrillic", "mac_cyrillic", "Macintosh", "mac_roman")
	for _, e := range charmap.All {
		if m, ok := e.(*charmap.Charmap); ok && strings.ToLower(toPython.Replace(m.String())) == name {
			return m
		}
	}
	return nil
}

// Return the 256 characters of a single-byte encoding, or None.
//
//krait:func _codecs.decoding_table(name, /)
func decodingTable(name string) *py.Str {
	if table := ownTable(name); table != nil {
		return table
	}
	m := singleByte(name)
	if m == nil {
		return nil
	}
	var table []byte
	for b := range 256 {
		r := m.DecodeByte(byte(b))
		if r == utf8.RuneError && b < 0xA0 && strings.HasPrefix(name, "iso") {
			r = rune(b) // the C1 controls
		} else if r == utf8.RuneError {
			r = noChar
		}
		table = utf8.AppendRune(table, r)
	}
	return py.AdoptStr(table)
}

// multiByte returns an East Asian codec. Where Python has both a national
// standard and Microsoft's superset of it, x/text has only the superset.
func multiByte(t *py.Thread, name string) (*codec, error) {
	var e xencoding.Encoding
	switch name {
	case "cp932", "shift_jis":
		e = japanese.ShiftJIS
	case "euc_jp":
		e = japanese.EUCJP
	case "cp949", "euc_kr":
		e = korean.EUCKR
	case "gbk", "gb2312":
		e = simplifiedchinese.GBK
	case "gb18030":
		e = simplifiedchinese.GB18030
	case "big5", "cp950", "big5hkscs":
		e = traditionalchinese.Big5
	default:
		return nil, t.Errorf(py.LookupError, "unknown encoding: %s", name)
	}
	const illegal = "illegal multibyte sequence"
	encoder, decoder := e.NewEncoder(), e.NewDecoder()
	var in, out [8]byte
	put := func(b []byte, r rune) ([]byte, bool) {
		n, _, err := encoder.Transform(out[:], utf8.AppendRune(in[:0], r), true)
		return append(b, out[:n]...), err == nil && !utf16.IsSurrogate(r)
	}
	get := func(text, b []byte) ([]byte, step) {
		for size := 1; size <= len(b); size++ {
			n, _, err := decoder.Transform(out[:], b[:size], false)
			if r, _ := utf8.DecodeRune(out[:n]); n > 0 && r != utf8.RuneError {
				return append(text, out[:n]...), step{size: size}
			} else if n > 0 || err != transform.ErrShortSrc {
				return text, step{size: 1, reason: illegal}
			}
		}
		return text, step{len(b), "incomplete multibyte sequence", true}
	}
	return (&codec{name: name, refusal: illegal, put: put, get: get}).correct(), nil
}

//krait:func _codecs.multibyte_encode(name, str, errors=None, /)
func multiByteEncode(t *py.Thread, name string, s *py.Str, errors string) (*py.Tuple, error) {
	c, err := multiByte(t, name)
	if err != nil {
		return nil, err
	}
	return c.encode(t, s, errors)
}

//krait:func _codecs.multibyte_decode(name, data, errors=None, final=False, /)
func multiByteDecode(t *py.Thread, name string, b []byte, errors string, final bool) (*py.Tuple, error) {
	c, err := multiByte(t, name)
	if err != nil {
		return nil, err
	}
	return c.decode(t, b, errors, final)
}
