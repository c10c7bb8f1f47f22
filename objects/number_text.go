package objects

// The digits of ints and floats.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// IntDigits returns the digits of an exact int, after a minus sign if it is negative.
func IntDigits(v Value, base int) string {
	switch v.P {
	case &IntTag:
		return strconv.FormatInt(v.Int(), base)
	case &UintTag:
		return strconv.FormatUint(v.Bits, base)
	}
	z := &Cast[BigInt](v).Int
	if base == 10 && len(z.Bits()) <= shortWords {
		return shortDecimal(z)
	}
	if isHuge(v) {
		return aside(func() string { return viewString(z.Append(nil, base)) })
	}
	return viewString(z.Append(nil, base))
}

// IntText is IntDigits for an int-like v, within the limit on decimal digits.
func IntText(t *Thread, v Value, base int) (text string, err error) {
	v = Unbox(v)
	limit := t.Interp.MaxStrDigits
	if base != 10 || limit == 0 {
		err = t.Interruptibly(func() { text = IntDigits(v, base) })
		return text, err
	}
	if IntBitLen(v)*3/10 <= limit { // otherwise too long, without the cost of finding out how long
		if s := IntDigits(v, 10); len(strings.TrimPrefix(s, "-")) <= limit {
			return s, nil
		}
	}
	return "", t.Errorf(ValueError, "Exceeds the limit (%d digits) for integer string conversion; "+
		"use sys.set_int_max_str_digits() to increase the limit", limit)
}

// IntLiteral returns bin(v), oct(v) or hex(v) for an exact int.
func IntLiteral(v Value, base int) *Str {
	width, sign := bits.TrailingZeros(uint(base)), int(Bool(IntSign(v) < 0).Bits)
	size := sign + len("0b") + (max(IntBitLen(v), 1)+width-1)/width
	s, b := allocStr(size, size)
	b[0] = '-'
	b[sign], b[sign+1] = '0', "box"[base/8]
	if isBig(v) {
		spellBits(b[sign+2:], Cast[BigInt](v).Int.Bits(), width)
	} else {
		m, _ := magnitude(v)
		spellBits(b[sign+2:], []big.Word{big.Word(m)}, width)
	}
	return s
}

// spellBits fills digits with a magnitude in the base 2**width.
func spellBits(digits []byte, words []big.Word, width int) {
	for shift := 0; len(digits) > 0; shift += 48 { // a whole number of digits in each base
		chunk, n := leadingBits(words, shift), min(len(digits), 48/width)
		i := len(digits)
		for digits = digits[:i-n]; width == 1 && n >= 8; i, n, chunk = i-8, n-8, chunk>>8 {
			spread := (chunk & 0xff * 0x8040201008040201) >> 7 & 0x0101010101010101 // a byte for each bit, highest first
			binary.LittleEndian.PutUint64(digits[i-8:i], spread|0x3030303030303030)
		}
		for rest := digits[len(digits):i]; n > 0; chunk >>= width & 63 {
			n--
			rest[n] = "0123456789abcdef"[chunk&(1<<(width&63)-1)&15]
		}
	}
}

// shortWords is the length up to which schoolbook conversion beats math/big's.
const shortWords = 32

func shortDecimal(z *big.Int) string {
	var words [shortWords]big.Word
	var text [shortWords*20 + 20]byte
	w, start := words[:copy(words[:], z.Bits())], len(text)
	for len(w) > 0 {
		chunk := divWords(w, w, 1e18)
		if w[len(w)-1] == 0 {
			w = w[:len(w)-1]
		}
		for range 9 {
			start -= 2
			pair := uint32(chunk % 100)
			text[start], text[start+1], chunk = '0'+byte(pair/10), '0'+byte(pair%10), chunk/100
		}
	}
	for text[start] == '0' {
		start++
	}
	if z.Sign() < 0 {
		start--
		text[start] = '-'
	}
	return string(text[start:])
}

// FloatRepr returns repr(x).
func FloatRepr(x float64) string {
	var buf [32]byte
	return string(AppendFloatRepr(buf[:0], x))
}

// AppendFloatRepr appends repr(x).
func AppendFloatRepr(b []byte, x float64) []byte {
	b = AppendFloat(b, x, 'r', 0, false)
	if x == math.Trunc(x) && math.Abs(x) < 1e16 {
		b = append(b, ".0"...)
	}
	return b
}

// FormatFloat is AppendFloat as a string.
func FormatFloat(x float64, verb byte, precision int, alt bool) string {
	var buf [32]byte
	return string(AppendFloat(buf[:0], x, verb, precision, alt))
}

// AppendFloat formats x as C's printf does for the verbs e, f and g in either
// case, with alt as the # flag. The verb r gives the shortest digits, laid out
// as by repr but without the ".0" of a whole number.
func AppendFloat(b []byte, x float64, verb byte, precision int, alt bool) []byte {
	switch {
	case verb < 'a':
		return append(b, bytes.ToUpper(AppendFloat(nil, x, verb|0x20, precision, alt))...)
	case math.IsNaN(x):
		return append(b, "nan"...)
	case math.IsInf(x, 1):
		return append(b, "inf"...)
	case math.IsInf(x, -1):
		return append(b, "-inf"...)
	}
	start, trim := len(b), verb == 'g' && !alt
	switch verb {
	case 'r':
		if verb, precision = 'e', -1; x == 0 || 1e-4 <= math.Abs(x) && math.Abs(x) < 1e16 {
			verb = 'f'
		}
	case 'g':
		verb, precision = 'e', max(precision, 1)-1
		text := strconv.AppendFloat(b, x, 'e', precision, 64)
		if exp, _ := strconv.Atoi(string(text[bytes.LastIndexByte(text, 'e')+1:])); -4 <= exp && exp <= precision {
			verb, precision = 'f', precision-exp
		}
	}
	b = strconv.AppendFloat(b, x, verb, precision, 64)
	if !trim && !alt {
		return b
	}
	end := len(b)
	if verb == 'e' {
		end = bytes.LastIndexByte(b, 'e')
	}
	switch hasPoint := bytes.IndexByte(b[start:], '.') >= 0; {
	case trim && hasPoint:
		return append(bytes.TrimSuffix(bytes.TrimRight(b[:end], "0"), []byte(".")), b[end:]...)
	case alt && !hasPoint:
		return append(b[:end], "."+string(b[end:])...)
	}
	return b
}

//krait:slot float.Repr
func floatRepr(self Value) *Str {
	var buf [32]byte
	return CopyStr(AppendFloatRepr(buf[:0], Unbox(self).Float()))
}

//krait:method float.hex()
func floatHex(self Value) string {
	x := Unbox(self).Float()
	sign, raw := "", math.Float64bits(x)
	if math.Signbit(x) {
		sign = "-"
	}
	switch exp := int(raw >> 52 & 0x7ff); {
	case exp == 0x7ff:
		return FloatRepr(x)
	case x == 0:
		return sign + "0x0.0p+0"
	default:
		return fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(exp, 1), raw&(1<<52-1), max(exp, 1)-1023)
	}
}

//krait:slot complex.Repr
func complexRepr(z *Complex) *Str {
	im := FormatFloat(z.Imag, 'r', 0, false) + "j"
	if math.Float64bits(z.Real) == 0 {
		return NewStr(im)
	}
	if im[0] != '-' {
		im = "+" + im
	}
	return NewStr("(" + FormatFloat(z.Real, 'r', 0, false) + im + ")")
}
