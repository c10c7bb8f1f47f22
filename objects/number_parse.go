package objects

// The text that int, float and complex accept.

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// DefaultMaxStrDigits is the initial limit on the digits of an int that is
// converted to or from decimal text.
const DefaultMaxStrDigits = 4300

// numberText returns the text of a str or a buffer without surrounding space,
// and with the digits and spaces of other scripts turned into ASCII.
func (t *Thread) numberText(v Value) (string, error) {
	const space = " \t\n\v\f\r"
	s, ok := As[Str](v, StrType)
	if !ok {
		b, err := t.AsBytes(v)
		return strings.Trim(string(b), space), err
	}
	text := s.S
	if s.N != len(text) {
		text = strings.Map(asciiOfNumberRune, text)
	}
	if text != "" && text[0] > ' ' && text[len(text)-1] > ' ' {
		return text, nil
	}
	return strings.Trim(text, space), nil
}

func asciiOfNumberRune(r rune) rune {
	switch {
	case r < 0x7f:
		return r
	case IsSpace(r):
		return ' '
	case DecimalValue(r) >= 0:
		return '0' + rune(DecimalValue(r))
	}
	return '?'
}

func cutSign(s string) (rest string, neg bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// digitValue returns the value of a digit in base 36, or 36 for anything else.
func digitValue(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case c|0x20-'a' < 26:
		return int(c|0x20-'a') + 10
	}
	return 36
}

// countDigits returns the length of the run of digits at the start of s.
func countDigits(s string, base int) int {
	n := 0
	for n < len(s) && digitValue(s[n]) < base {
		n++
	}
	return n
}

// dropUnderscores removes the underscores from s and reports whether each stood between two digits.
func dropUnderscores(s string, base int) (string, bool) {
	if strings.IndexByte(s, '_') < 0 {
		return s, true
	}
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || digitValue(s[i-1]) >= base || digitValue(s[i+1]) >= base) {
			return s, false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// splitInt returns the bare digits of an unsigned int literal, and their base.
func splitInt(s string, base int) (digits string, actual int, ok bool) {
	if len(s) > 2 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			if prefixed := [...]int{2, 8, 16}[i]; base == 0 || base == prefixed {
				s, base = strings.TrimPrefix(s[2:], "_"), prefixed
			}
		}
	}
	if base == 0 {
		if base = 10; strings.HasPrefix(s, "0") && strings.Trim(s, "0_") != "" {
			return "", 0, false
		}
	}
	s, ok = dropUnderscores(s, base)
	return s, base, ok && s != "" && countDigits(s, base) == len(s)
}

func (t *Thread) parseInt(v Value, base int) (Value, error) {
	if v.Type() == StrType && base == 10 {
		if n, ok := plainDecimal(Cast[Str](v).S); ok {
			return Int(n), nil
		}
	}
	s, err := t.numberText(v)
	if err != nil {
		return Value{}, err
	}
	s, neg := cutSign(s)
	digits, actual, ok := splitInt(s, base)
	if !ok {
		return Value{}, t.invalidIntLiteral(v, base)
	}
	if limit := t.Interp.MaxStrDigits; len(digits) > limit && limit > 0 && actual&(actual-1) != 0 {
		return Value{}, t.Errorf(ValueError, "Exceeds the limit (%d digits) for integer string conversion: "+
			"value has %d digits; use sys.set_int_max_str_digits() to increase the limit", limit, len(digits))
	}
	n, err := t.InterruptibleInt(func() Value { return IntFromDigits(digits, actual) })
	if neg && err == nil {
		n = IntNeg(n)
	}
	return n, err
}

// plainDecimal reads a short run of digits, which may have a minus sign before
// it and a newline after it.
func plainDecimal(s string) (n int64, ok bool) {
	s, negative := strings.CutPrefix(strings.TrimSuffix(s, "\n"), "-")
	if len(s) == 0 || len(s) > 18 {
		return 0, false
	}
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return 0, false
		}
		n = n*10 + int64(s[i]-'0')
	}
	return choose(negative, -n, n), true
}

func (t *Thread) invalidIntLiteral(v Value, base int) error {
	const shown = 200
	if !v.Type().IsSubtype(StrType) {
		b, _ := t.AsBytes(v) // has succeeded once
		v = NewBytes(b[:min(len(b), shown)])
	}
	repr, err := t.Repr(v)
	if err != nil {
		return err
	}
	return t.Errorf(ValueError, "invalid literal for int() with base %d: %.*s", base, shown, repr.S)
}

// IntFromDigits returns the value of a string of valid digits.
func IntFromDigits(digits string, base int) Value {
	if base&(base-1) == 0 && len(digits) > 12 {
		return packDigits(digits, bits.TrailingZeros(uint(base)))
	}
	// The schoolbook method takes quadratic time, so long input is halved first.
	if low := len(digits) / 2; low > 500 {
		high := IntFromDigits(digits[:len(digits)-low], base)
		return IntAdd(IntMul(high, IntPow(Int(base), low)), IntFromDigits(digits[len(digits)-low:], base))
	}
	chunk, _, rest := leadingChunk(digits, base)
	if rest == "" {
		return Uint(chunk)
	}
	b, words := allocBig(len(digits)*bits.Len(uint(base-1))/64 + 1)
	for words = append(words[:0], big.Word(chunk)); rest != ""; {
		var scale, low uint64
		chunk, scale, rest = leadingChunk(rest, base)
		for i, w := range words {
			chunk, low = mulAdd(uint64(w), scale, chunk, 0)
			words[i] = big.Word(low)
		}
		if chunk != 0 {
			words = append(words, big.Word(chunk))
		}
	}
	return b.seal(words, false)
}

// packDigits is IntFromDigits for a base that is 2**width.
func packDigits(digits string, width int) Value {
	b, words := allocBig(len(digits)*width/64 + 1)
	var word big.Word
	filled, used := 0, 0
	for i := len(digits) - 1; i >= 0; i-- {
		digit := big.Word(digitValue(digits[i]))
		word |= digit << (used & 63)
		if used += width; used >= 64 {
			words[filled], filled, used = word, filled+1, used-64
			word = digit >> (width - used)
		}
	}
	words[filled] = word
	return b.seal(words, false)
}

// leadingChunk reads as many digits as surely fit a word. scale is base to the power of their number.
func leadingChunk(digits string, base int) (n, scale uint64, rest string) {
	for scale = 1; digits != "" && scale < 1<<58; digits = digits[1:] {
		n, scale = n*uint64(base)+uint64(digitValue(digits[0])), scale*uint64(base)
	}
	return n, scale, digits
}

// scanFloat reads the longest float at the start of s. n is zero if there is none.
func scanFloat(s string) (x float64, n int) {
	rest, neg := cutSign(s)
	sign := 1.0
	if neg {
		sign = -1
	}
	start := len(s) - len(rest)
	whole := countDigits(rest, 10)
	fraction := ""
	if n = whole; n < len(rest) && rest[n] == '.' {
		fraction = rest[n+1 : n+1+countDigits(rest[n+1:], 10)]
		n += 1 + len(fraction)
	}
	if whole+len(fraction) == 0 {
		if x, n = scanNonFinite(rest); n == 0 {
			return 0, 0
		}
		return math.Copysign(x, sign), start + n
	}
	exponent := "0"
	if n < len(rest) && rest[n]|0x20 == 'e' {
		unsigned, _ := cutSign(rest[n+1:])
		if digits := countDigits(unsigned, 10); digits > 0 {
			end := len(rest) - len(unsigned) + digits
			exponent, n = rest[n+1:end], end
		}
	}
	text := rest[:n]
	if n > 700 { // strconv misplaces the point in very long input
		digits := strings.TrimLeft(rest[:whole]+fraction, "0")
		text = "0." + digits + "e" + strconv.Itoa(clampedExponent(exponent)+len(digits)-len(fraction))
	}
	x, _ = strconv.ParseFloat(text, 64) // out of range gives infinity, as in Python
	return sign * x, start + n
}

// clampedExponent parses a valid signed decimal number, limiting its magnitude.
func clampedExponent(s string) int {
	n, _ := strconv.ParseInt(s, 10, 48)
	return int(n)
}

func scanNonFinite(s string) (x float64, n int) {
	starts := func(word string) bool { return len(s) >= len(word) && strings.EqualFold(s[:len(word)], word) }
	switch {
	case starts("infinity"):
		return math.Inf(1), len("infinity")
	case starts("inf"):
		return math.Inf(1), len("inf")
	case starts("nan"):
		return NaN(), len("nan")
	}
	return 0, 0
}

// notConvertible reports text that is not a valid float or complex.
func (t *Thread) notConvertible(v Value, to *Type) error {
	repr, err := t.Repr(v)
	if err != nil {
		return err
	}
	return t.Errorf(ValueError, "could not convert string to %s: %s", to.Name, repr.S)
}

func (t *Thread) parseFloat(v Value) (float64, error) {
	s, err := t.numberText(v)
	if err != nil {
		return 0, err
	}
	s, ok := dropUnderscores(s, 10)
	if x, n := scanFloat(s); ok && n > 0 && n == len(s) {
		return x, nil
	}
	return 0, t.notConvertible(v, FloatType)
}

func (t *Thread) parseComplex(v Value) (complex128, error) {
	s, err := t.numberText(v)
	if err != nil {
		return 0, err
	}
	s, ok := dropUnderscores(s, 10)
	if !ok {
		return 0, t.notConvertible(v, ComplexType)
	}
	if len(s) >= 2 && s[0] == '(' && s[len(s)-1] == ')' {
		s = strings.TrimSpace(s[1 : len(s)-1])
	}
	re, n := scanFloat(s)
	if n > 0 && n == len(s) {
		return complex(re, 0), nil
	}
	if n > 0 && (s[n] == '+' || s[n] == '-') {
		s = s[n:]
	} else {
		re = 0
	}
	im, n := scanFloat(s)
	rest := s[n:]
	if n == 0 { // a bare j
		var neg bool
		if rest, neg = cutSign(s); neg {
			im = -1
		} else {
			im = 1
		}
	}
	if rest != "j" && rest != "J" {
		return 0, t.Errorf(ValueError, "complex() arg is a malformed string")
	}
	return complex(re, im), nil
}

//krait:classmethod float.fromhex(string, /)
func floatFromHex(t *Thread, typ *Type, text string) (Value, error) {
	s, neg := cutSign(strings.ToLower(strings.Trim(text, " \t\n\v\f\r")))
	x, n := scanNonFinite(s)
	if n == 0 || n < len(s) {
		var ok bool
		switch x, ok = parseHexFloat(s); {
		case !ok:
			return Value{}, t.Errorf(ValueError, "invalid hexadecimal floating-point string")
		case math.IsInf(x, 0):
			return Value{}, t.Errorf(OverflowError, "hexadecimal value too large to represent as a float")
		}
	}
	if neg {
		x = -x
	}
	return t.convertTo(typ, Float(x))
}

func parseHexFloat(s string) (float64, bool) {
	s, exponent, hasExponent := strings.Cut(strings.TrimPrefix(s, "0x"), "p")
	whole, fraction, _ := strings.Cut(s, ".")
	digits := whole + fraction
	unsigned, _ := cutSign(exponent)
	if digits == "" || countDigits(digits, 16) < len(digits) ||
		hasExponent && (unsigned == "" || countDigits(unsigned, 10) < len(unsigned)) {
		return 0, false
	}
	digits = strings.TrimLeft(digits, "0")
	kept := min(len(digits), 15)
	exp := clampedExponent(exponent) + 4*(len(digits)-kept-len(fraction))
	return roundScaled(IntFromDigits(digits[:kept], 16).Bits, strings.Trim(digits[kept:], "0") != "", exp), true
}
