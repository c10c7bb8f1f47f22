package objects

// A rational number hashes to its value modulo HashModulus, so that equal
// numbers of different types hash alike.

import (
	"math"
	"math/bits"
)

// The parameters in sys.hash_info.
const (
	HashModulus = 1<<61 - 1
	HashInf     = 314159
	HashImag    = 1000003
)

// signedHash applies the sign, and avoids -1 as CPython does.
func signedHash(h uint64, neg bool) int64 {
	switch {
	case !neg:
		return int64(h)
	case h == 1:
		return -2
	}
	return -int64(h)
}

// HashInt returns hash(n).
func HashInt(n int64) int64 {
	if uint64(n) < HashModulus {
		return n
	}
	m, neg := magnitude(Int(n))
	return signedHash(m%HashModulus, neg)
}

// timesPow2 returns h * 2**n modulo HashModulus, which is a rotation within 61 bits.
func timesPow2(h uint64, n uint) uint64 { return h<<n&HashModulus | h>>(61-n) }

// IntHash returns the hash of an int-like value.
//
//krait:slot int.Hash
func IntHash(self Value) int64 {
	switch self = Unbox(self); self.P {
	case &IntTag:
		return HashInt(self.Int())
	case &UintTag:
		return int64(self.Bits % HashModulus)
	}
	z := &Cast[BigInt](self).Int
	var h uint64
	for w, i := z.Bits(), len(z.Bits())-1; i >= 0; i-- {
		h = timesPow2(h, bits.UintSize-61) + uint64(w[i])&HashModulus + uint64(w[i])>>61
		h = h&HashModulus + h>>61
	}
	return signedHash(h%HashModulus, z.Sign() < 0)
}

// HashFloat returns hash(x). A NaN hashes by its identity, which is its bits.
func HashFloat(x float64) int64 {
	raw := math.Float64bits(x)
	mantissa, exp := raw&(1<<52-1), uint(raw>>52&0x7ff)
	switch {
	case math.IsNaN(x):
		return HashIdentity(Float(x))
	case exp == 0x7ff:
		return signedHash(HashInf, x < 0)
	case exp == 0:
		exp = 1
	default:
		mantissa |= 1 << 52
	}
	return signedHash(timesPow2(mantissa, (exp+18*61-1075)%61), x < 0)
}

// hashPart hashes a float that is all or part of owner.
func hashPart(owner Value, x float64) int64 {
	if math.IsNaN(x) {
		return HashIdentity(owner)
	}
	return HashFloat(x)
}

//krait:slot float.Hash
func floatHash(self Value) int64 { return hashPart(self, Unbox(self).Float()) }

//krait:slot complex.Hash
func complexHash(z *Complex) int64 {
	h := hashPart(z.Value(), z.Real) + HashImag*hashPart(z.Value(), z.Imag)
	if h == -1 {
		return -2
	}
	return h
}

// HashRatio returns the hash of the number n / d, for exact ints and d > 0.
func HashRatio(n, d Value) int64 {
	above, neg := remWord(n, HashModulus)
	below, _ := remWord(d, HashModulus)
	if below == 0 {
		return signedHash(HashInf, neg)
	}
	return signedHash(mulMod(above, modInverse(Uint(below), Int(HashModulus)).Bits, HashModulus), neg)
}
