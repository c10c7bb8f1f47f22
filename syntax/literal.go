package syntax

// This file computes the values of number and string literals.

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/krait-lang/krait/internal/ucd"
)

func (p *parser) number() *Constant {
	t := p.expect(tNumber)
	c := &Constant{Span: t.Span}
	text := strings.ReplaceAll(p.textOf(t), "_", "")
	base := 10
	if len(text) > 2 && strings.IndexByte("xob", text[1]|0x20) >= 0 {
		base = 0
	}
	// The scanner has checked the digits, and a float that overflows is inf.
	if last := len(text) - 1; text[last]|0x20 == 'j' {
		imag, _ := strconv.ParseFloat(text[:last], 64)
		c.Value = complex(0, imag)
	} else if base == 10 && strings.ContainsAny(text, ".eE") {
		c.Value, _ = strconv.ParseFloat(text, 64)
	} else if small, err := strconv.ParseInt(text, base, 64); err == nil {
		c.Value = small
	} else {
		if base == 10 && p.MaxIntDigits > 0 && len(text) > p.MaxIntDigits {
			p.failAt(Span{t.Line, -1, t.Line, -1}, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
				"use sys.set_int_max_str_digits() to increase the limit - "+
				"Consider hexadecimal for huge integer literals to avoid decimal conversion limits.", p.MaxIntDigits, len(text))
		}
		c.Value, _ = new(big.Int).SetString(text, base)
	}
	return c
}

func (p *parser) stringConstant() *Constant {
	t := p.next()
	text := p.textOf(t)
	prefix := text[:strings.IndexAny(text, `"'`)]
	quote := int32(len(quoteAt(text[len(prefix):])))
	style := literalStyle{raw: strings.ContainsAny(prefix, "rR"), bytes: strings.ContainsAny(prefix, "bB")}
	if style.bytes && !isASCII(text) {
		p.failAt(t.Span, "bytes can only contain ASCII literal characters")
	}
	value := p.unescape(t, t.start+int32(len(prefix))+quote, t.end-quote, style)
	switch {
	case style.bytes:
		return &Constant{Span: t.Span, Value: Bytes(value)}
	case prefix == "u":
		return &Constant{t.Span, value, "u"}
	}
	return &Constant{Span: t.Span, Value: value}
}

type literalStyle struct {
	raw    bool
	bytes  bool
	braces bool // a brace is written twice
}

// unescape returns the value of the source between two offsets of a token.
func (p *parser) unescape(t *token, start, end int32, style literalStyle) string {
	text := p.text[start:end]
	special := `\`
	switch {
	case style.raw && style.braces:
		special = "{}"
	case style.raw:
		return text
	case style.braces:
		special = `\{}`
	}
	if !strings.ContainsAny(text, special) {
		return text
	}
	u := unescaper{parser: p, token: t, start: int(start), body: text, bytes: style.bytes}
	u.out = make([]byte, 0, len(text))
	for u.at < len(text) {
		plain := strings.IndexAny(text[u.at:], special)
		if plain < 0 {
			return string(append(u.out, text[u.at:]...))
		}
		u.out = append(u.out, text[u.at:u.at+plain]...)
		if u.at += plain; text[u.at] == '\\' {
			u.at += u.escape()
		} else {
			u.out = append(u.out, text[u.at])
			u.at += 2
		}
	}
	return string(u.out)
}

type unescaper struct {
	*parser
	token  *token
	start  int // of the body in the source
	body   string
	bytes  bool
	at     int // of the backslash in the body
	out    []byte
	warned bool // a literal draws one warning at most
}

// escape translates one escape sequence and returns its length.
func (u *unescaper) escape() int {
	c := u.text[u.start+u.at+1] // lies beyond the body if a field follows
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		u.out = append(u.out, "\\'\"\a\b\f\n\r\t\v"[i])
		return 2
	}
	switch {
	case c == '\n':
		return 2
	case digitValue(c) < 8:
		value, n := u.digits(1, 3, 8)
		if value > 0o377 {
			u.warn(u.body[u.at+1:u.at+4], "octal escape sequence")
		}
		u.write(value)
		return 1 + n
	case c == 'x':
		return u.hex(2, `\xXX`)
	case c == 'u' && !u.bytes:
		return u.hex(4, `\uXXXX`)
	case c == 'U' && !u.bytes:
		return u.hex(8, `\UXXXXXXXX`)
	case c == 'N' && !u.bytes:
		return u.named()
	case c < utf8.RuneSelf:
		u.warn(string(rune(c)), "escape sequence")
	}
	u.out = append(u.out, '\\')
	return 1
}

// digits reads up to limit digits, which begin skip bytes after the backslash.
func (u *unescaper) digits(skip, limit, base int) (value, n int) {
	for rest := u.body[u.at+skip:]; n < min(limit, len(rest)) && digitValue(rest[n]) < base; n++ {
		value = value*base + digitValue(rest[n])
	}
	return value, n
}

func (u *unescaper) hex(width int, form string) int {
	value, n := u.digits(2, width, 16)
	switch {
	case n < width && u.bytes:
		u.failAt(u.token.Span, `(value error) invalid \x escape at position %d`, u.at)
	case n < width:
		u.reject(2+n, "truncated "+form+" escape")
	case value > utf8.MaxRune:
		u.reject(2+n, "illegal Unicode character")
	}
	u.write(value)
	return 2 + n
}

func (u *unescaper) named() int {
	const malformed = `malformed \N character escape`
	rest, ok := strings.CutPrefix(u.body[u.at+2:], "{")
	if !ok {
		u.reject(2, malformed)
	}
	name, _, closed := strings.Cut(rest, "}")
	if !closed || name == "" {
		u.reject(3+len(name), malformed)
	}
	r, ok := ucd.Lookup(name)
	if !ok {
		u.reject(4+len(name), "unknown Unicode character name")
	}
	u.write(int(r))
	return 4 + len(name)
}

func (u *unescaper) write(value int) {
	switch r := rune(value); {
	case u.bytes:
		u.out = append(u.out, byte(value))
	case utf16.IsSurrogate(r):
		u.out = append(u.out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	default:
		u.out = utf8.AppendRune(u.out, r)
	}
}

// reject reports a malformed escape sequence of the given length.
func (u *unescaper) reject(length int, reason string) {
	// CPython counts each character beyond ASCII as a \UXXXXXXXX escape.
	position := 0
	for _, r := range u.body[:u.at] {
		if position++; r >= utf8.RuneSelf {
			position += 9
		}
	}
	at := u.token
	for at.kind != tString && at.kind != tFStringEnd && at.kind != tTStringEnd && u.pos < len(u.tokens)-1 {
		at = u.next()
	}
	u.failAt(at.Span, "(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %s", position, position+length-1, reason)
}

func (u *unescaper) warn(sequence, what string) {
	if u.warned {
		return
	}
	u.warned = true
	offset := u.start + u.at
	line := u.token.Line + int32(strings.Count(u.text[u.token.start:offset], "\n"))
	col := int32(offset - strings.LastIndexByte(u.text[:offset], '\n') - 1)
	problem := fmt.Sprintf(`"\%s" is an invalid %s. `, sequence, what)
	advice := fmt.Sprintf(`Did you mean "\\%s"? A raw string is also an option.`, sequence)
	u.warnings = append(u.warnings, Warning{
		Msg:     problem + "Such sequences will not work in the future. " + advice,
		Line:    int(line),
		AsError: u.errorAt(Span{line, col, line, col + 2}, problem+advice),
	})
}
