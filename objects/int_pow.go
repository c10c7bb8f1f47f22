package objects

import (
	"math/big"
	"math/bits"
)

// PowInt64 returns x**n for n >= 0, and whether that fits.
func PowInt64(x, n int64) (int64, bool) {
	r := int64(1)
	var ok bool
	for {
		if n&1 != 0 {
			if r, ok = MulInt64(r, x); !ok {
				return 0, false
			}
		}
		if n >>= 1; n == 0 {
			return r, true
		}
		if x, ok = MulInt64(x, x); !ok {
			return 0, false
		}
	}
}

// IntPow returns a**n for an exact int and n >= 0.
func IntPow(a Value, n int) Value {
	if a.IsInt() {
		if r, ok := PowInt64(a.Int(), int64(n)); ok {
			return Int(r)
		}
	}
	if n == 0 {
		return Int(1)
	}
	// Factors of two become one shift at the end.
	var o operand
	twos := int(o.of(a).TrailingZeroBits())
	if twos > 0 && n > 2 {
		return IntLShift(IntPow(IntRShift(a, twos), n), twos*n)
	}
	r := a
	for i := bits.Len(uint(n)) - 2; i >= 0; i-- {
		if r = IntMul(r, r); n>>i&1 != 0 {
			r = IntMul(r, a)
		}
	}
	return r
}

//krait:slot int.Pow
func intPow(t *Thread, a, b Value) (Value, error) {
	a, b, ok := exactInts(a, b)
	switch {
	case !ok:
		return NotImplemented, nil
	case IntSign(b) < 0:
		return floatPow(t, a, b)
	case IntBitLen(a) <= 1 && !b.IsInt():
		return IntPow(a, 2+int(IntLow64(b)&1)), nil
	case !b.IsInt() || b.Int() > 1 && float64(IntBitLen(a)-1)*float64(b.Int()) > maxIntBits:
		return Value{}, t.Raise(MemoryError)
	case IntBitLen(a)*int(b.Int()) > hugeBits:
		return t.InterruptibleInt(func() Value { return IntPow(a, int(b.Int())) })
	}
	return IntPow(a, int(b.Int())), nil
}

//krait:slot int.PowMod
func intPowMod(t *Thread, base, exp, mod Value) (Value, error) {
	if mod.IsNone() {
		return intPow(t, base, exp)
	}
	base, exp, ok := exactInts(base, exp)
	if mod = Unbox(mod); !ok || mod.Type() != IntType {
		return NotImplemented, nil
	}
	return IntPowMod(t, base, exp, mod)
}

// IntPowMod returns pow(base, exp, mod) for exact ints.
func IntPowMod(t *Thread, base, exp, mod Value) (Value, error) {
	if mod == Int(0) {
		return Value{}, t.Errorf(ValueError, "pow() 3rd argument cannot be 0")
	}
	m := IntAbs(mod)
	base = IntMod(base, m)
	if IntSign(exp) < 0 {
		if base, exp = modInverse(base, m), IntNeg(exp); base.IsZero() {
			return Value{}, t.Errorf(ValueError, "base is not invertible for the given modulus")
		}
	}
	var r Value
	switch {
	case isBig(m):
		var err error
		if r, err = t.bigPowMod(BigOf(base), BigOf(exp), BigOf(m)); err != nil {
			return Value{}, err
		}
	case isBig(exp):
		// Horner's rule over the words of the exponent.
		x, w := 1%m.Bits, Cast[BigInt](exp).Int.Bits()
		for i := len(w) - 1; i >= 0; i-- {
			x = PowModUint64(PowModUint64(x, 1<<32, m.Bits), 1<<32, m.Bits)
			x = mulMod(x, PowModUint64(base.Bits, uint64(w[i]), m.Bits), m.Bits)
		}
		r = Uint(x)
	default:
		r = Uint(PowModUint64(base.Bits, exp.Bits, m.Bits))
	}
	if IntSign(mod) < 0 && r != Int(0) {
		r = IntAdd(r, mod)
	}
	return r, nil
}

func (t *Thread) bigPowMod(x, n, m *big.Int) (Value, error) {
	if words := float64(len(m.Bits())); words*words*float64(n.BitLen()) < longWork {
		return NewBig(new(big.Int).Exp(x, n, m)), nil
	}
	return t.InterruptibleInt(func() Value { return NewBig(aside(func() *big.Int { return new(big.Int).Exp(x, n, m) })) })
}

// mulMod returns x*y % m for x, y < m.
func mulMod(x, y, m uint64) uint64 {
	hi, lo := bits.Mul64(x, y)
	_, r := bits.Div64(hi, lo, m)
	return r
}

// PowModUint64 returns x**n % m for x < m.
func PowModUint64(x, n, m uint64) uint64 {
	r := 1 % m
	if m&1 == 0 || n < 16 {
		for ; n > 0; n >>= 1 {
			if n&1 != 0 {
				r = mulMod(r, x, m)
			}
			x = mulMod(x, x, m)
		}
		return r
	}
	// Montgomery multiplication. x carries the factor 2**64 and r does not, so
	// r needs no conversion back.
	inverse := 3*m ^ 2 // of m, to 5 bits; each of Newton's steps doubles that
	for range 4 {
		inverse *= 2 - m*inverse
	}
	product := func(x, y uint64) uint64 {
		hi, lo := bits.Mul64(x, y)
		excess, _ := bits.Mul64(lo*inverse, m)
		d, borrow := bits.Sub64(hi, excess, 0)
		return d + m&-borrow
	}
	for _, x = bits.Div64(x, 0, m); n > 0; n >>= 1 {
		// Selecting by a mask avoids a branch that cannot be predicted.
		r ^= (r ^ product(r, x)) & -(n & 1)
		x = product(x, x)
	}
	return r
}

// modInverse returns the inverse of 0 <= a < m, or the zero Value if there is none.
func modInverse(a, m Value) Value {
	if isBig(m) {
		if z := new(big.Int).ModInverse(BigOf(a), BigOf(m)); z != nil {
			return NewBig(z)
		}
		return Value{}
	}
	// Euclid's algorithm on the magnitudes of the cofactors, whose signs alternate.
	r0, r1, s0, s1, negative := m.Bits, a.Bits, uint64(0), uint64(1), true
	for r1 != 0 {
		r0, r1, s0, s1, negative = r1, r0%r1, s1, s0+r0/r1*s1, !negative
	}
	switch {
	case r0 != 1:
		return Value{}
	case negative && s0 != 0:
		return Uint(m.Bits - s0)
	}
	return Uint(s0)
}
