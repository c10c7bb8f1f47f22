package codecs

// Where the national standards of East Asia differ from the vendors' supersets that x/text has.

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
)

// A correction is a character and its code in a standard.
type correction struct {
	char rune
	code string
}

// corrections lists, by codec, what Microsoft maps otherwise. The codes of
// one byte are only for encoding, since they decode as ASCII.
var corrections = map[string][]correction{
	"shift_jis": {
		{'〜', "\x81\x60"}, {'‖', "\x81\x61"}, {'−', "\x81\x7c"}, {'¢', "\x81\x91"}, {'£', "\x81\x92"}, {'¬', "\x81\xca"},
		{'¥', `\`}, {'‾', "~"},
	},
	"euc_jp": {
		{'〜', "\xa1\xc1"}, {'‖', "\xa1\xc2"}, {'−', "\xa1\xdd"}, {'¢', "\xa1\xf1"}, {'£', "\xa1\xf2"}, {'¬', "\xa2\xcc"},
		{'¥', `\`}, {'‾', "~"}, {'~', "\x8f\xa2\xb7"},
	},
	"gb2312": {{'・', "\xa1\xa4"}, {'―', "\xa1\xaa"}},
}

// correct makes c, which is a superset, agree with its standard on the characters that both have.
func (c *codec) correct() *codec {
	list, put, get := corrections[c.name], c.put, c.get
	if list == nil {
		return c
	}
	c.put = func(b []byte, r rune) ([]byte, bool) {
		for _, fix := range list {
			if fix.char == r && r >= utf8.RuneSelf {
				return append(b, fix.code...), true
			}
		}
		out, ok := put(b, r)
		if ok && c.name == "euc_jp" && isVendorRow(out[len(b)]) {
			code, ok := supplementaryKanji()[r]
			return append(b, code...), ok
		}
		return out, ok
	}
	c.get = func(text, b []byte) ([]byte, step) {
		for _, fix := range list {
			if len(fix.code) > 1 && bytes.HasPrefix(b, []byte(fix.code)) {
				return utf8.AppendRune(text, fix.char), step{size: len(fix.code)}
			}
		}
		if c.name == "euc_jp" && len(b) > 1 && isVendorRow(b[0]) {
			return text, step{size: 1, reason: c.refusal}
		}
		return get(text, b)
	}
	return c
}

// isVendorRow reports whether an EUC-JP code that starts with lead is one of NEC's or IBM's.
func isVendorRow(lead byte) bool { return lead == 0xAD || lead >= 0xF9 }

// supplementaryKanji returns the EUC-JP codes of JIS X 0212, which repeats many of the vendors' characters.
var supplementaryKanji = sync.OnceValue(func() map[rune]string {
	codes, decoder := map[rune]string{}, japanese.EUCJP.NewDecoder()
	for i := range 94 * 94 {
		code := string([]byte{0x8F, byte(0xA1 + i/94), byte(0xA1 + i%94)})
		text, err := decoder.String(code)
		if r, _ := utf8.DecodeRuneInString(text); err == nil && r != utf8.RuneError {
			codes[r] = code
		}
	}
	return codes
})
