package objects

// The arithmetic of exact ints. Each operation tries machine words, then 128
// bits, and only then math/big. None of these functions can fail: the slots
// check for zero divisors, negative shifts and oversized results first.

import (
	"cmp"
	"math"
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
	if x, ok := wideOf(a); ok {
		if y, ok := wideOf(b); ok {
			y.neg = y.neg != subtract
			return addWide(x, y)
		}
	}
	if b == Int(0) {
		return a
	}
	var oa, ob operand
	x, y := oa.of(a), ob.of(b)
	r := newResult(max(len(x.Bits()), len(y.Bits())) + 1)
	if subtract {
		r.Int.Sub(x, y)
	} else {
		r.Int.Add(x, y)
	}
	return r.finish()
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
	switch {
	case a == Int(0) || b == Int(1):
		return a
	case b == Int(0) || a == Int(1):
		return b
	}
	var oa, ob operand
	x, y := oa.of(a), ob.of(b)
	r := newResult(len(x.Bits()) + len(y.Bits()))
	r.Int.Mul(x, y)
	return r.finish()
}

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
	for i := len(w) - 1; i >= 0; i-- {
		_, r = bits.Div64(r, uint64(w[i]), d)
	}
	return r, z.Sign() < 0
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
	quo, rem := sq.int().QuoRem(x, y, sr.int())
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
	w := x.Bits()
	quo, out := allocBig(len(w))
	for i := len(w) - 1; i >= 0; i-- {
		var digit uint64
		digit, rem = bits.Div64(rem, uint64(w[i]), d)
		out[i] = big.Word(digit)
	}
	if z := quo.Int.SetBits(out); (x.Sign() < 0) != dneg {
		if rem != 0 {
			var one operand
			z.Add(z, one.of(Int(1)))
			rem = d - rem
		}
		z.Neg(z)
	}
	return quo.Value(), wide{0, rem, dneg}.value() // at least two words remain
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

// IntLShift returns a << n for an exact int and n >= 0.
func IntLShift(a Value, n int) Value {
	if n == 0 || a == Int(0) {
		return a
	}
	if !isBig(a) && n <= 64 {
		m, neg := magnitude(a)
		return wide{m >> (64 - n), m << n, neg}.value()
	}
	var oa operand
	x := oa.of(a)
	r := newResult(len(x.Bits()) + n/64 + 1)
	r.Int.Lsh(x, uint(n))
	return r.Value()
}

// IntRShift returns a >> n for an exact int and n >= 0.
func IntRShift(a Value, n int) Value {
	switch a.P {
	case &IntTag:
		return Int(a.Int() >> n)
	case &UintTag:
		return Uint(a.Bits >> n)
	}
	x := &Cast[BigInt](a).Int
	if x.Sign() > 0 && x.BitLen()-n <= 64 {
		return Uint(leadingBits(x.Bits(), n))
	}
	r := newResult(max(len(x.Bits())-n/64, 0) + 1)
	r.Int.Rsh(x, uint(n))
	return r.finish()
}

// isWord reports whether the exact int v is in the range of uint64.
func isWord(v Value) bool { return v.P == &UintTag || v.P == &IntTag && v.Int() >= 0 }

// IntAnd returns a & b for exact ints.
func IntAnd(a, b Value) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.Int() & b.Int())
	case isWord(a) || isWord(b):
		return Uint(IntLow64(a) & IntLow64(b))
	}
	return bitwise(a, b, (*big.Int).And)
}

// IntOr returns a | b for exact ints.
func IntOr(a, b Value) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.Int() | b.Int())
	case isWord(a) && isWord(b):
		return Uint(a.Bits | b.Bits)
	}
	return bitwise(a, b, (*big.Int).Or)
}

// IntXor returns a ^ b for exact ints.
func IntXor(a, b Value) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.Int() ^ b.Int())
	case isWord(a) && isWord(b):
		return Uint(a.Bits ^ b.Bits)
	}
	return bitwise(a, b, (*big.Int).Xor)
}

func bitwise(a, b Value, op func(z, x, y *big.Int) *big.Int) Value {
	var oa, ob operand
	var s scratch
	return NewBig(op(s.int(), oa.of(a), ob.of(b)))
}

// IntGCD returns the greatest common divisor of two exact ints.
func IntGCD(a, b Value) Value {
	if isBig(b) {
		a, b = b, a
	}
	if isBig(b) {
		return NewBig(new(big.Int).GCD(nil, nil, BigOf(a), BigOf(b)))
	}
	y, _ := magnitude(b)
	if y == 0 {
		return IntAbs(a)
	}
	x, _ := remWord(a, y)
	return Uint(GCDUint64(x, y))
}

// GCDUint64 returns the greatest common divisor of x and y, by Stein's algorithm.
func GCDUint64(x, y uint64) uint64 {
	if x == 0 || y == 0 {
		return x | y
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
