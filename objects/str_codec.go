package objects

import (
	"strings"
	"unicode/utf8"
)

// Conversions that are copies happen here. Every other encoding, and every
// error, is the business of module _codecs.

var nameFSPath = Name{S: "__fspath__"}

// StandardEncoding returns "utf-8", "ascii" or "latin-1" for a common spelling
// of one of those, and "" for any other name.
func StandardEncoding(name string) string {
	if name == "utf-8" {
		return name
	}
	switch strings.ToLower(name) {
	case "utf-8", "utf8", "utf_8":
		return "utf-8"
	case "ascii", "us-ascii":
		return "ascii"
	case "latin-1", "latin1", "latin_1", "iso-8859-1", "iso8859-1":
		return "latin-1"
	}
	return ""
}

// Latin1Str returns the str whose code points are the bytes of b.
func Latin1Str(b []byte) *Str {
	s := make([]byte, 0, 2*len(b))
	for _, c := range b {
		if c >= utf8.RuneSelf {
			s, c = append(s, 0xC0|c>>6), c&^0x40
		}
		s = append(s, c)
	}
	return AdoptStr(s)
}

// latin1 is the inverse of Latin1Str. It returns nil if a code point is above 255.
func (s *Str) latin1() []byte {
	b, at := make([]byte, s.N), 0
	for i := range b {
		c := s.S[at]
		if at++; c >= 0xC4 {
			return nil
		} else if c >= utf8.RuneSelf {
			c, at = c<<6|s.S[at]&0x3F, at+1
		}
		b[i] = c
	}
	return b
}

// HasSurrogates reports whether s.S is not proper UTF-8.
func (s *Str) HasSurrogates() bool { return !s.IsASCII() && !utf8.ValidString(s.S) }

// Encode returns s.encode(encoding, errors). The result must not be changed.
func (t *Thread) Encode(s *Str, encoding, errors string) ([]byte, error) {
	switch std := StandardEncoding(encoding); {
	case std != "" && s.IsASCII() || std == "utf-8" && !s.HasSurrogates():
		return viewBytes(s.S), nil
	case std == "latin-1":
		if b := s.latin1(); b != nil {
			return b, nil
		}
	}
	v, err := t.callCodecs("encode_text", s.Value(), encoding, errors)
	if err != nil {
		return nil, err
	}
	return Cast[Bytes](v).B, nil
}

// Decode returns b.decode(encoding, errors).
func (t *Thread) Decode(b []byte, encoding, errors string) (*Str, error) {
	switch std := StandardEncoding(encoding); {
	case len(b) == 0, std != "" && IsASCII(viewString(b)):
		return copiedStr(viewString(b), len(b)), nil
	case std == "utf-8" && utf8.Valid(b):
		return CopyStr(b), nil
	case std == "latin-1":
		return Latin1Str(b), nil
	}
	v, err := t.callCodecs("decode_text", NewBytes(append([]byte(nil), b...)), encoding, errors)
	if err != nil {
		return nil, err
	}
	return Cast[Str](v), nil
}

func (t *Thread) callCodecs(name string, v Value, encoding, errors string) (Value, error) {
	f, err := t.ImportAttr("_codecs", name)
	if err != nil {
		return Value{}, err
	}
	return t.Call(f, v, String(encoding), String(errors))
}

func codecArguments(t *Thread, encoding, errors *Str) (string, string, error) {
	names := [2]string{"utf-8", "strict"}
	for i, s := range [2]*Str{encoding, errors} {
		if s == nil {
			continue
		}
		if _, err := t.Encode(s, "utf-8", "strict"); err != nil {
			return "", "", err
		} else if strings.IndexByte(s.S, 0) >= 0 {
			return "", "", t.Errorf(ValueError, "embedded null character")
		}
		names[i] = s.S
		if t.Interp.CheckCodecNames {
			if _, err := t.CallImported("_codecs", [...]string{"lookup", "lookup_error"}[i], s.Value()); err != nil {
				return "", "", err
			}
		}
	}
	return names[0], names[1], nil
}

//krait:method str.encode(encoding=?, errors=?)
func strEncode(t *Thread, s, encoding, errors *Str) ([]byte, error) {
	codec, handler, err := codecArguments(t, encoding, errors)
	if err != nil {
		return nil, err
	}
	return t.Encode(s, codec, handler)
}

//krait:method bytes.decode(encoding=?, errors=?)
//krait:method bytearray.decode(encoding=?, errors=?)
func bytesDecode(t *Thread, self Value, encoding, errors *Str) (*Str, error) {
	codec, handler, err := codecArguments(t, encoding, errors)
	if err != nil {
		return nil, err
	}
	b, err := t.AsBytes(self)
	if err != nil {
		return nil, err
	}
	return t.Decode(b, codec, handler)
}

// PathValue returns os.fspath(v), which is a str or bytes.
func (t *Thread) PathValue(v Value) (Value, error) {
	isPath := func(v Value) bool { return v.Type().IsSubtype(StrType) || v.Type().IsSubtype(BytesType) }
	if isPath(v) {
		return v, nil
	}
	method, err := t.LookupSpecial(v, nameFSPath.Str())
	if err != nil {
		return Value{}, err
	} else if method.IsZero() || method.IsNone() {
		return Value{}, t.Errorf(TypeError, "expected str, bytes or os.PathLike object, not %s", v.Type().ShortName())
	}
	path, err := t.Call(method)
	if err == nil && !isPath(path) {
		err = t.Errorf(TypeError, "expected %s.__fspath__() to return str or bytes, not %s", v.Type().ShortName(), path.Type().ShortName())
	}
	return path, err
}

// FSPath returns the file name that a str, bytes or os.PathLike stands for.
func (t *Thread) FSPath(v Value) (string, error) {
	v, err := t.PathValue(v)
	if err != nil {
		return "", err
	}
	x := textOf(v)
	if x.str != nil {
		b, err := t.Encode(x.str, "utf-8", "surrogateescape")
		if err != nil {
			return "", err
		}
		x.S = viewString(b)
	}
	if strings.IndexByte(x.S, 0) >= 0 {
		return "", t.Errorf(ValueError, "embedded null byte")
	}
	return x.S, nil
}

// FSDecode returns a name from the operating system as a str.
func FSDecode(name string) *Str {
	if utf8.ValidString(name) {
		return NewStr(name)
	}
	var b []byte
	for i, r := range name {
		if r == utf8.RuneError && !strings.HasPrefix(name[i:], "\uFFFD") {
			r = 0xDC00 + rune(name[i])
		}
		b = AppendRune(b, r)
	}
	return AdoptStr(b)
}
