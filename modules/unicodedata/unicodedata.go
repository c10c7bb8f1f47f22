// Package unicodedata is module unicodedata.
package unicodedata

import (
	"strings"

	"github.com/krait-lang/krait/internal/ucd"
	py "github.com/krait-lang/krait/objects"
)

// Module is unicodedata.
//
//krait:module unicodedata
var Module = &py.ModuleDef{Name: "unicodedata", Doc: "The Unicode Character Database.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.Add("unidata_version", py.String(ucd.Version))
	return nil
}

// char converts the argument of a function. The result is 0 on failure.
func char(t *py.Thread, v py.Value, function string) (rune, error) {
	s, ok := py.AsStr(v)
	if !ok {
		return 0, t.Errorf(py.TypeError, "%s() argument must be a unicode character, not %s", function, v.Type().Name)
	} else if s.N != 1 {
		return 0, t.Errorf(py.TypeError, "%s(): argument must be a unicode character, not a string of length %d", function, s.N)
	}
	return s.Rune(0), nil
}

//krait:func unicodedata.category(chr, /)
func category(t *py.Thread, v py.Value) (string, error) {
	r, err := char(t, v, "category")
	return ucd.Of(r).Category, err
}

//krait:func unicodedata.bidirectional(chr, /)
func bidirectional(t *py.Thread, v py.Value) (string, error) {
	r, err := char(t, v, "bidirectional")
	return ucd.Of(r).Bidi, err
}

//krait:func unicodedata.east_asian_width(chr, /)
func eastAsianWidth(t *py.Thread, v py.Value) (string, error) {
	r, err := char(t, v, "east_asian_width")
	return ucd.Of(r).Width, err
}

//krait:func unicodedata.combining(chr, /)
func combining(t *py.Thread, v py.Value) (int, error) {
	r, err := char(t, v, "combining")
	return int(ucd.Of(r).Combining), err
}

//krait:func unicodedata.mirrored(chr, /)
func mirrored(t *py.Thread, v py.Value) (int64, error) {
	r, err := char(t, v, "mirrored")
	return py.Bool(ucd.Is(r, ucd.Mirrored)).Int(), err
}

//krait:func unicodedata.decomposition(chr, /)
func decomposition(t *py.Thread, v py.Value) (string, error) {
	r, err := char(t, v, "decomposition")
	return ucd.Decomposition(r), err
}

// orDefault returns a property that a character may lack.
func orDefault(t *py.Thread, v py.Value, has bool, fallback py.Value, message string, err error) (py.Value, error) {
	switch {
	case has || err != nil:
		return v, err
	case fallback.IsZero():
		return py.Value{}, t.Errorf(py.ValueError, "%s", message)
	}
	return fallback, nil
}

//krait:func unicodedata.decimal(chr, default=?, /)
func decimal(t *py.Thread, v, fallback py.Value) (py.Value, error) {
	r, err := char(t, v, "decimal")
	return orDefault(t, py.Int(int(ucd.Of(r).Number)), ucd.Is(r, ucd.Decimal), fallback, "not a decimal", err)
}

//krait:func unicodedata.digit(chr, default=?, /)
func digit(t *py.Thread, v, fallback py.Value) (py.Value, error) {
	r, err := char(t, v, "digit")
	return orDefault(t, py.Int(int(ucd.Of(r).Number)), ucd.Is(r, ucd.Digit), fallback, "not a digit", err)
}

//krait:func unicodedata.numeric(chr, default=?, /)
func numeric(t *py.Thread, v, fallback py.Value) (py.Value, error) {
	r, err := char(t, v, "numeric")
	return orDefault(t, py.Float(ucd.Of(r).Number), ucd.Is(r, ucd.Numeric), fallback, "not a numeric character", err)
}

//krait:func unicodedata.name(chr, default=?, /)
func name(t *py.Thread, v, fallback py.Value) (py.Value, error) {
	r, err := char(t, v, "name")
	s := ucd.Name(r)
	return orDefault(t, py.String(s), s != "", fallback, "no such name", err)
}

//krait:func unicodedata.lookup(name, /)
func lookup(t *py.Thread, name string) (*py.Str, error) {
	r, ok := ucd.Lookup(name)
	if !ok {
		return nil, t.Errorf(py.KeyError, "undefined character name '%s'", name)
	}
	return py.Char(r), nil
}

//krait:func unicodedata.normalize(form, unistr, /)
func normalize(t *py.Thread, form string, s *py.Str) (*py.Str, error) {
	if form != "NFC" && form != "NFD" && form != "NFKC" && form != "NFKD" {
		return nil, t.Errorf(py.ValueError, "invalid normalization form")
	} else if s.IsASCII() {
		return s.Exact(), nil
	}
	text := make([]rune, 0, s.N)
	for _, r := range py.Runes(s.S) {
		text = append(text, r)
	}
	var b []byte
	for _, r := range ucd.Normalize(text, form[2] == 'K', strings.HasSuffix(form, "C")) {
		b = py.AppendRune(b, r)
	}
	return py.AdoptStr(b), nil
}

//krait:func unicodedata.is_normalized(form, unistr, /)
func isNormalized(t *py.Thread, form string, s *py.Str) (bool, error) {
	normal, err := normalize(t, form, s)
	return err == nil && normal.S == s.S, err
}

// Load the old version of the database on first use.
//
//krait:func unicodedata.__getattr__(name, /)
func lazyAttribute(t *py.Thread, name string) (py.Value, error) {
	if name != "ucd_3_2_0" && name != "UCD" {
		return py.Value{}, t.Errorf(py.AttributeError, "module 'unicodedata' has no attribute '%s'", name)
	}
	return t.ImportAttr("_ucd_3_2_0", name)
}
