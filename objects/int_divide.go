package objects

// The division of exact ints.

import (
	"math"
	"math/big"
	"math/bits"
)

// DivModInt64 returns divmod(x, y). y is not zero, and not -1 if x is the least int64.
func DivModInt64(x, y int64) (q, r int64) {
	q, r = x/y, x%y
	if r != 0 && r^y < 0 {
		return q - 1, r + y
	}
	return q, r
}

// IntFloorDiv returns a // b for exact ints. b is not zero.
func IntFloorDiv(a, b Value) Value {
	q, _ := divide(a, b, false)
	return q
}

// IntDivMod returns divmod(a, b) for exact ints. b is not zero.
func IntDivMod(a, b Value) (q, r Value) { return divide(a, b, true) }

// IntMod returns a % b for exact ints. b is not zero.
func IntMod(a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		_, r := DivModInt64(a.Int(), b.Int())
		return Int(r)
	}
	if !isBig(b) {
		d, dneg := magnitude(b)
		r, neg := remWord(a, d)
		if r != 0 && neg != dneg {
			r = d - r
		}
		return wide{0, r, dneg}.value()
	}
	if d, ok := wideOf(b); ok && !d.neg && isBig(a) && IntSign(a) > 0 {
		return divWordsWide(nil, Cast[BigInt](a).Int.Bits(), d).value()
	}
	if x, y, ok := shortDivision(a, b); ok {
		return divideWords(nil, x, y)
	}
	return bigMod(a, b)
}

func bigMod(a, b Value) Value {
	if takesLong(a, b) {
		_, r := bigDivide(a, b, true)
		return r
	}
	var oa operand
	var sq, sr scratch
	x, y, r := oa.of(a), &Cast[BigInt](b).Int, sr.int()
	if x.Sign() == y.Sign() && x.CmpAbs(y) < 0 {
		return a
	}
	sq.int().QuoRem(x, y, r)
	if r.Sign() == -y.Sign() {
		r.Add(r, y)
	}
	return NewBig(r)
}

// remWord returns abs(a) % d and whether a is negative.
func remWord(a Value, d uint64) (r uint64, neg bool) {
	if !isBig(a) {
		m, neg := magnitude(a)
		return m % d, neg
	}
	z := &Cast[BigInt](a).Int
	w := z.Bits()
	if d&(d-1) == 0 {
		return uint64(w[0]) & (d - 1), z.Sign() < 0
	}
	return divWords(nil, w, d), z.Sign() < 0
}

// divide returns the floored quotient, and the remainder if it is wanted.
func divide(a, b Value, wantRemainder bool) (q, r Value) {
	switch {
	case b == Int(1):
		return a, Int(0)
	case a.IsInt() && b.IsInt() && b.Int() != -1:
		q, r := DivModInt64(a.Int(), b.Int())
		return Int(q), Int(r)
	case !isBig(b):
		return divideByWord(a, b)
	}
	if d, ok := wideOf(b); ok && !d.neg && isBig(a) && IntSign(a) > 0 {
		w := Cast[BigInt](a).Int.Bits()
		quo, words := allocBig(len(w) - 1)
		if rem := divWordsWide(words, w, d); wantRemainder {
			r = rem.value()
		}
		return quo.seal(words, false), r
	}
	if x, y, ok := shortDivision(a, b); ok && len(x) > len(y)+1 { // a shorter quotient is mostly estimated
		quo, words := allocBig(len(x) - len(y) + 1)
		r = divideWords(words, x, y)
		return quo.seal(words, false), r
	}
	return bigDivide(a, b, wantRemainder)
}

func bigDivide(a, b Value, wantRemainder bool) (q, r Value) {
	var oa, oq operand
	var sq, sr scratch
	x, y := oa.of(a), &Cast[BigInt](b).Int
	if n, ok := estimateQuotient(x, y); ok {
		if !wantRemainder {
			return Int(n), Value{}
		}
		product := sr.int().Mul(y, oq.of(Int(n)))
		return Int(n), NewBig(product.Sub(x, product))
	}
	var quo, rem *big.Int
	if takesLong(a, b) {
		rest := new(big.Int)
		quo, rem = aside(func() *big.Int {
			q, _ := new(big.Int).QuoRem(BigOf(a), BigOf(b), rest)
			return q
		}), rest
	} else {
		quo, rem = sq.int().QuoRem(x, y, sr.int())
	}
	if rem.Sign() == -y.Sign() {
		quo.Sub(quo, oq.of(Int(1)))
		rem.Add(rem, y)
	}
	if wantRemainder {
		r = NewBig(rem)
	}
	return NewBig(quo), r
}

func divideByWord(a, b Value) (q, r Value) {
	d, dneg := magnitude(b)
	var rem uint64
	if x, ok := wideOf(a); ok {
		quo := wide{neg: x.neg != dneg}
		if x.hi != 0 {
			quo.hi, rem = x.hi/d, x.hi%d
		}
		if quo.lo, rem = bits.Div64(rem, x.lo, d); quo.neg && rem != 0 {
			return addWide(quo, wide{0, 1, true}), wide{0, d - rem, dneg}.value()
		}
		return quo.value(), wide{0, rem, dneg}.value()
	}
	x := &Cast[BigInt](a).Int
	neg := (x.Sign() < 0) != dneg
	quo, words := allocBig(len(x.Bits()))
	if rem = divWords(words, x.Bits(), d); neg && rem != 0 {
		rem = d - rem
		for i := range words { // adds one; the quotient is at most half of x, so that fits
			if words[i]++; words[i] != 0 {
				break
			}
		}
	}
	return quo.seal(words, neg), wide{0, rem, dneg}.value()
}

// estimateQuotient finds a small x // y from the leading bits alone, unless the
// quotient is too near an integer to tell. y has at least 64 bits.
func estimateQuotient(x, y *big.Int) (int64, bool) {
	if x.BitLen()-y.BitLen() > 60 {
		return 0, false
	}
	shift := y.BitLen() - 64
	q, r := bits.Div64(leadingBits(x.Bits(), shift+64), leadingBits(x.Bits(), shift), leadingBits(y.Bits(), shift))
	// With top parts X and Y, |x/y| lies in (X/(Y+1), (X+1)/Y). If r > q, that is inside (q, q+1).
	if r <= q {
		return 0, false
	}
	if x.Sign() != y.Sign() {
		return -int64(q) - 1, true
	}
	return int64(q), true
}

// IntTrueDiv returns a / b, correctly rounded, for exact ints. b is not zero.
// A quotient that is too large is infinite.
func IntTrueDiv(a, b Value) float64 {
	const exact = 1 << 53
	if a.IsInt() && b.IsInt() && a.Bits+exact <= 2*exact && b.Bits+exact <= 2*exact {
		return float64(a.Int()) / float64(b.Int())
	}
	if x, ok := wideOf(a); ok {
		if y, ok := wideOf(b); ok {
			return wideRatio(x, y)
		}
	}
	sign := 1.0
	if (IntSign(a) < 0) != (IntSign(b) < 0) {
		sign = -1
	}
	excess := IntBitLen(a) - IntBitLen(b)
	switch {
	case a == Int(0) || excess < -1076:
		return math.Copysign(0, sign)
	case excess > 1025:
		return math.Inf(int(sign))
	}
	// Scale so that the quotient has 61 or 62 bits.
	shift := excess - 61
	if a, b = IntAbs(a), IntAbs(b); shift < 0 {
		a = IntLShift(a, -shift)
	} else {
		b = IntLShift(b, shift)
	}
	q, r := IntDivMod(a, b)
	return sign * roundScaled(q.Bits, r != Int(0), shift)
}

// Int128Ratio is IntTrueDiv for two's complements. A zero divisor gives a NaN.
func Int128Ratio(aHi int64, aLo uint64, bHi int64, bLo uint64) float64 {
	if bHi == 0 && bLo == 0 {
		return NaN()
	}
	return wideRatio(wideOfWords(aHi, aLo), wideOfWords(bHi, bLo))
}

// wideRatio divides the normalized x * 2**62 by the normalized y, which leaves 62 or 63 bits.
func wideRatio(x, y wide) float64 {
	xHi, xLo := x.normalized()
	yHi, yLo := y.normalized()
	var q [2]big.Word
	r := divWordsWide(q[:], []big.Word{big.Word(xLo << 62), big.Word(xHi<<62 | xLo>>2), big.Word(xHi >> 2)}, wide{hi: yHi, lo: yLo})
	return float64(int64(uint64(q[0])|min(r.hi|r.lo, 1))) * powerOfTwo(x.bitLen()-y.bitLen()-62, x.neg != y.neg)
}

// roundScaled returns m * 2**exp rounded to a float, ties to even. sticky says
// that the true value is a little more, in which case m has over 54 bits.
func roundScaled(m uint64, sticky bool, exp int) float64 {
	if drop := max(bits.Len64(m)-53, -1074-exp); drop > 0 {
		if drop > bits.Len64(m) {
			return 0
		}
		half := uint64(1) << (drop - 1)
		rest := m & (2*half - 1)
		m >>= drop
		if rest > half || rest == half && (sticky || m&1 != 0) {
			m++
		}
		exp += drop
	}
	return math.Ldexp(float64(m), exp)
}

// divWords divides a magnitude by d and returns the remainder. It stores the
// quotient in q, which may be w itself, unless q is nil. A long division
// multiplies by a reciprocal instead (Möller and Granlund, 2011).
func divWords(q, w []big.Word, d uint64) (r uint64) {
	if len(w) <= 4 {
		for i := len(w) - 1; i >= 0; i-- {
			var digit uint64
			if digit, r = bits.Div64(r, uint64(w[i]), d); q != nil {
				q[i] = big.Word(digit)
			}
		}
		return r
	}
	shift := uint(bits.LeadingZeros64(d)) & 63
	d <<= shift
	reciprocal, _ := bits.Div64(^d, math.MaxUint64, d)
	for i := len(w) - 1; i >= 0; i-- {
		hi, lo := r|uint64(w[i])>>1>>(63-shift), uint64(w[i])<<shift
		digit, fraction := bits.Mul64(hi, reciprocal)
		fraction, carry := bits.Add64(fraction, lo, 0)
		digit, _ = bits.Add64(digit, hi+1, carry)
		r = lo - digit*d
		_, over := bits.Sub64(fraction, r, 0)
		if digit, r = digit-over, r+d&-over; r >= d {
			digit, r = digit+1, r-d
		}
		if q != nil {
			q[i] = big.Word(digit)
		}
	}
	return r >> shift
}

// divWordsWide is divWords for a divisor of two words, by Knuth's algorithm D.
// w has at least two words, and q one fewer.
func divWordsWide(q, w []big.Word, d wide) wide {
	shift := uint(bits.LeadingZeros64(d.hi)) & 63
	join := func(hi, lo uint64) uint64 { return hi<<shift | lo>>1>>(63-shift) }
	d1, d0 := join(d.hi, d.lo), d.lo<<shift
	top := len(w) - 1
	r1, r0 := join(0, uint64(w[top])), join(uint64(w[top]), uint64(w[top-1]))
	for i := top - 1; i >= 0; i-- {
		next := uint64(w[i]) << shift
		if i > 0 {
			next = join(uint64(w[i]), uint64(w[i-1]))
		}
		digit := uint64(math.MaxUint64) // too large by at most two
		if r1 < d1 {
			digit, _ = bits.Div64(r1, r0, d1)
		}
		carry, p0 := bits.Mul64(digit, d0)
		p2, p1 := mulAdd(digit, d1, carry, 0)
		lo, borrow := bits.Sub64(next, p0, 0)
		hi, borrow := bits.Sub64(r0, p1, borrow)
		for excess := r1 - p2 - borrow; excess != 0; digit, excess = digit-1, excess+carry {
			lo, carry = bits.Add64(lo, d0, 0)
			hi, carry = bits.Add64(hi, d1, carry)
		}
		if r1, r0 = hi, lo; q != nil {
			q[i] = big.Word(digit)
		}
	}
	return wide{hi: r1 >> shift, lo: r0>>shift | r1<<1<<(63-shift)}
}
