package objects

import (
	"math/big"
	"math/bits"
)

// IntGCD returns the greatest common divisor of two exact ints.
func IntGCD(a, b Value) Value {
	if isBig(b) {
		a, b = b, a
	}
	if y, ok := wideOf(b); ok && y.hi != 0 && IntBitLen(a) > 64 {
		y.neg = false
		x := divWordsWide(nil, Cast[BigInt](a).Int.Bits(), y)
		return gcdWide(x, y)
	}
	if takesLong(a, b) {
		return applyAside(bigGCD, a, b)
	}
	if isBig(b) {
		return NewBig(bigGCD(new(big.Int), BigOf(a), BigOf(b)))
	}
	y, _ := magnitude(b)
	if y == 0 {
		return IntAbs(a)
	}
	x, _ := remWord(a, y)
	return Uint(GCDUint64(x, y))
}

func bigGCD(z, x, y *big.Int) *big.Int { return z.GCD(nil, nil, x, y) }

// odd returns a magnitude that is not zero without its trailing zero bits, and their number.
func (w wide) odd() (_ wide, zeros int) {
	if w.lo == 0 {
		zeros = bits.TrailingZeros64(w.hi)
		return wide{lo: w.hi >> zeros}, 64 + zeros
	}
	zeros = bits.TrailingZeros64(w.lo)
	return wide{hi: w.hi >> zeros, lo: w.lo>>zeros | w.hi<<1<<(63-zeros)}, zeros
}

// gcdWide runs Stein's algorithm on two magnitudes until one fits a word. y is not zero.
func gcdWide(x, y wide) Value {
	if x == (wide{}) {
		return y.value()
	}
	x, xZeros := x.odd()
	y, yZeros := y.odd()
	for x.hi != 0 && y.hi != 0 && x != y {
		// Masks take the place of a branch that cannot be predicted.
		lo, borrow := bits.Sub64(x.lo, y.lo, 0)
		hi, borrow := bits.Sub64(x.hi, y.hi, borrow)
		less := -borrow
		y.hi, y.lo = y.hi^(x.hi^y.hi)&less, y.lo^(x.lo^y.lo)&less
		lo, carry := bits.Add64(lo^less, borrow, 0)
		x, _ = wide{hi: (hi ^ less) + carry, lo: lo}.odd()
	}
	divisor := x.value()
	if x != y {
		divisor = IntGCD(divisor, y.value())
	}
	return IntLShift(divisor, min(xZeros, yZeros))
}

// GCDUint64 returns the greatest common divisor of x and y, by Stein's algorithm.
func GCDUint64(x, y uint64) uint64 {
	if x == 0 || y == 0 {
		return x | y
	}
	if x, y = max(x, y), min(x, y); x>>8 > y { // one division is worth many subtractions
		if x %= y; x == 0 {
			return y
		}
	}
	twos := bits.TrailingZeros64(x | y)
	x >>= bits.TrailingZeros64(x) & 63
	y >>= bits.TrailingZeros64(y) & 63
	for x != y {
		zeros := bits.TrailingZeros64(x - y)
		x, y = min(x, y), (max(x, y)-min(x, y))>>(zeros&63)
	}
	return x << twos
}
