package objects

import (
	"bytes"
	"encoding/hex"
	"strings"

	"github.com/krait-lang/krait/internal/ucd"
)

//krait:classmethod bytes.fromhex(string, /)
//krait:classmethod bytearray.fromhex(string, /)
func bytesFromHex(t *Thread, typ *Type, source Value) (Value, error) {
	var digits []byte
	if s, ok := AsStr(source); ok {
		digits = viewBytes(s.S)
		if i := strings.IndexFunc(s.S, func(r rune) bool { return r >= 0x80 }); i >= 0 {
			return Value{}, t.Errorf(ValueError, "non-hexadecimal number found in fromhex() arg at position %d", i)
		}
	} else if b, err := t.AsBytes(source); err == nil {
		digits = b
	} else {
		return Value{}, t.Errorf(TypeError, "fromhex() argument must be str or bytes-like, not %s", source.Type().FullName())
	}
	out := make([]byte, 0, len(digits)/2)
	for i := 0; i < len(digits); i++ {
		if (text{}).flags(rune(digits[i]))&ucd.Space != 0 {
			continue
		}
		pair := digits[i:min(i+2, len(digits))]
		var err error
		if out, err = hex.AppendDecode(out, pair); err == hex.ErrLength {
			return Value{}, t.Errorf(ValueError, "fromhex() arg must contain an even number of hexadecimal digits")
		} else if bad, ok := err.(hex.InvalidByteError); ok {
			return Value{}, t.Errorf(ValueError, "non-hexadecimal number found in fromhex() arg at position %d", i+bytes.IndexByte(pair, byte(bad)))
		}
		i++
	}
	switch {
	case typ == BytesType:
		return NewBytes(out), nil
	case typ.IsSubtype(BytesType):
		return t.Call(typ.Value(), NewBytes(out))
	}
	return t.Call(typ.Value(), NewByteArray(out))
}

//krait:method bytes.hex(sep=?, bytes_per_sep=1)
//krait:method bytearray.hex(sep=?, bytes_per_sep=1)
func bytesHex(t *Thread, self, sep Value, group int) (*Str, error) {
	b, err := t.bufferContents(self)
	if err != nil {
		return nil, err
	}
	t.hold(self)
	defer t.letGo()
	return t.Hex(b, sep, group)
}

// Hex returns b in hexadecimal, with sep, unless it is zero, between groups of
// bytes. The groups are counted from the right, or from the left if negative.
func (t *Thread) Hex(b []byte, sep Value, group int) (*Str, error) {
	if sep.IsZero() {
		return AdoptStr(hex.AppendEncode(nil, b)), nil
	}
	switch n, err := t.Len(sep); {
	case err != nil:
		return nil, err
	case group != int(int32(group)):
		return nil, t.Errorf(OverflowError, "Python int too large to convert to C int")
	case n != 1:
		return nil, t.Errorf(ValueError, "sep must be length 1.")
	case !sep.Type().IsSubtype(StrType) && !sep.Type().IsSubtype(BytesType):
		return nil, t.Errorf(TypeError, "sep must be str or bytes.")
	case len(textOf(sep).S) != 1 || !IsASCII(textOf(sep).S):
		return nil, t.Errorf(ValueError, "sep must be ASCII.")
	}
	var out []byte
	for i := range b {
		if i > 0 && (group > 0 && (len(b)-i)%group == 0 || group < 0 && i%group == 0) {
			out = append(out, textOf(sep).S...)
		}
		out = hex.AppendEncode(out, b[i:i+1])
	}
	return AdoptStr(out), nil
}
