package objects

// The arithmetic of exact ints. Each operation tries machine words, then 128
// bits, and only then math/big. None of these functions can fail: the slots
// check for zero divisors, negative shifts and oversized results first.

import (
	"cmp"
	"math/big"
	"math/bits"
)

// IntSign returns -1, 0 or 1 for an exact int.
func IntSign(v Value) int {
	switch v.P {
	case &IntTag:
		return cmp.Compare(v.Int(), 0)
	case &UintTag:
		return 1
	}
	return Cast[BigInt](v).Int.Sign()
}

// IntCompare returns -1, 0 or 1 for two exact ints.
func IntCompare(a, b Value) int {
	switch {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int())
	case isBig(a) && isBig(b):
		return Cast[BigInt](a).Int.Cmp(&Cast[BigInt](b).Int)
	case isBig(a) || b.IsInt():
		return IntSign(a)
	case isBig(b) || a.IsInt():
		return -IntSign(b)
	}
	return cmp.Compare(a.Bits, b.Bits)
}

// IntBitLen returns v.bit_length() for an exact int.
func IntBitLen(v Value) int {
	if isBig(v) {
		return Cast[BigInt](v).Int.BitLen()
	}
	m, _ := magnitude(v)
	return bits.Len64(m)
}

// IntNeg returns -a for an exact int.
func IntNeg(a Value) Value {
	if x, ok := wideOf(a); ok {
		x.neg = !x.neg
		return x.value()
	}
	r := &BigInt{Header{IntType}, Cast[BigInt](a).Int} // shares the words
	r.Int.Neg(&r.Int)
	return r.Value()
}

// IntAbs returns abs(a) for an exact int.
func IntAbs(a Value) Value {
	if IntSign(a) < 0 {
		return IntNeg(a)
	}
	return a
}

// IntAdd returns a + b for exact ints.
func IntAdd(a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		if s := a.Int() + b.Int(); (s > a.Int()) == (b.Int() > 0) {
			return Int(s)
		}
	}
	return addOrSub(a, b, false)
}

// IntSub returns a - b for exact ints.
func IntSub(a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		if d := a.Int() - b.Int(); (d < a.Int()) == (b.Int() > 0) {
			return Int(d)
		}
	}
	return addOrSub(a, b, true)
}

func addOrSub(a, b Value, subtract bool) Value {
	if isBig(a) && isBig(b) {
		x, y := &Cast[BigInt](a).Int, &Cast[BigInt](b).Int
		switch neg := x.Sign() < 0; {
		case max(len(x.Bits()), len(y.Bits())) > loopWords:
		case (neg == (y.Sign() < 0)) != subtract:
			return addWords(x.Bits(), y.Bits(), neg)
		default:
			return subtractWords(x, y, neg)
		}
	}
	if x, ok := wideOf(a); ok {
		if y, ok := wideOf(b); ok {
			y.neg = y.neg != subtract
			return addWide(x, y)
		}
	}
	switch {
	case b == Int(0):
		return a
	case a == Int(0) && subtract:
		return IntNeg(b)
	case a == Int(0):
		return b
	}
	var oa, ob operand
	x, y := oa.of(a), ob.of(b)
	var r bigResult
	if z := r.of(max(len(x.Bits()), len(y.Bits())) + 1); subtract {
		z.Sub(x, y)
	} else {
		z.Add(x, y)
	}
	return r.value()
}

func addWide(x, y wide) Value {
	if x.neg == y.neg {
		lo, carry := bits.Add64(x.lo, y.lo, 0)
		hi, carry := bits.Add64(x.hi, y.hi, carry)
		if carry != 0 {
			return threeWords(carry, hi, lo, x.neg)
		}
		return wide{hi, lo, x.neg}.value()
	}
	if x.hi < y.hi || x.hi == y.hi && x.lo < y.lo {
		x, y = y, x
	}
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	return wide{x.hi - y.hi - borrow, lo, x.neg}.value()
}

// MulInt64 returns x * y, and whether that fits.
func MulInt64(x, y int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	signedHi := int64(hi) - (x>>63)&y - (y>>63)&x
	return int64(lo), signedHi == int64(lo)>>63
}

// IntMul returns a * b for exact ints.
func IntMul(a, b Value) Value {
	if !isBig(a) && !isBig(b) {
		x, xneg := magnitude(a)
		y, yneg := magnitude(b)
		hi, lo := bits.Mul64(x, y)
		return wide{hi, lo, xneg != yneg}.value()
	}
	if !isBig(a) {
		a, b = b, a
	}
	switch x := &Cast[BigInt](a).Int; {
	case b == Int(0):
		return b
	case b == Int(1):
		return a
	case !isBig(b) && len(x.Bits()) <= loopWords:
		m, neg := magnitude(b)
		return scaleWords(x.Bits(), m, neg != (x.Sign() < 0))
	}
	if x, ok := wideOf(a); ok {
		if y, ok := wideOf(b); ok {
			return mulWide(x, y)
		}
	}
	if x, y := &Cast[BigInt](a).Int, &Cast[BigInt](b).Int; isBig(b) && max(len(x.Bits()), len(y.Bits())) <= factorWords {
		return multiplyWords(x.Bits(), y.Bits(), x.Sign() != y.Sign())
	}
	if takesLong(a, b) {
		needMemory(uintptr(IntBitLen(a)+IntBitLen(b)) / 2) // Karatsuba's method takes four times the result
		return applyAside((*big.Int).Mul, a, b)
	}
	var oa, ob operand
	var r bigResult
	x, y := oa.of(a), ob.of(b)
	r.of(len(x.Bits())+len(y.Bits())).Mul(x, y)
	return r.value()
}

func mulWide(x, y wide) Value {
	carry, w0 := bits.Mul64(x.lo, y.lo)
	w2, w1 := mulAdd(x.hi, y.lo, carry, 0)
	carry, w1 = mulAdd(x.lo, y.hi, w1, 0)
	w3, w2 := mulAdd(x.hi, y.hi, w2, carry)
	b, words := allocBig(4)
	words[0], words[1], words[2], words[3] = big.Word(w0), big.Word(w1), big.Word(w2), big.Word(w3)
	return b.seal(words, x.neg != y.neg)
}
