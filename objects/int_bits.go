package objects

// The shifts and bitwise operators of exact ints.

import (
	"crypto/subtle"
	"math/big"
	"unsafe"
)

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
	var r bigResult
	r.of(len(x.Bits())+n/64+1).Lsh(x, uint(n))
	return r.value()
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
	var r bigResult
	r.of(max(len(x.Bits())-n/64, 0)+1).Rsh(x, uint(n))
	return r.value()
}

// IntBitsAt returns the low 64 bits of a >> n.
func IntBitsAt(a Value, n int) uint64 {
	if isBig(a) && IntSign(a) > 0 {
		return leadingBits(Cast[BigInt](a).Int.Bits(), n)
	}
	return IntLow64(IntRShift(a, n))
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
	if x, y, ok := unsignedPairs(a, b, true); ok {
		return Uint128(x.hi&y.hi, x.lo&y.lo)
	}
	return bitwise(And, a, b)
}

// unsignedPairs returns the low two words of ints that are not negative, if both
// are no longer, or for a mask if either is no longer.
func unsignedPairs(a, b Value, mask bool) (x, y wide, ok bool) {
	if IntSign(a) < 0 || IntSign(b) < 0 {
		return x, y, false
	}
	low := func(v Value) (wide, bool) {
		if !isBig(v) {
			return wide{lo: v.Bits}, true
		}
		w := Cast[BigInt](v).Int.Bits()
		return wide{hi: uint64(w[1]), lo: uint64(w[0])}, len(w) == 2
	}
	x, xFits := low(a)
	y, yFits := low(b)
	return x, y, xFits && yFits || mask && (xFits || yFits)
}

// IntOr returns a | b for exact ints.
func IntOr(a, b Value) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.Int() | b.Int())
	case isWord(a) && isWord(b):
		return Uint(a.Bits | b.Bits)
	}
	if x, y, ok := unsignedPairs(a, b, false); ok {
		return Uint128(x.hi|y.hi, x.lo|y.lo)
	}
	return bitwise(Or, a, b)
}

// IntXor returns a ^ b for exact ints.
func IntXor(a, b Value) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.Int() ^ b.Int())
	case isWord(a) && isWord(b):
		return Uint(a.Bits ^ b.Bits)
	}
	if x, y, ok := unsignedPairs(a, b, false); ok {
		return Uint128(x.hi^y.hi, x.lo^y.lo)
	}
	return bitwise(Xor, a, b)
}

func bitwise(op BinaryOp, a, b Value) Value {
	var oa, ob operand
	x, y := oa.of(a), ob.of(b)
	if x.Sign() > 0 && y.Sign() > 0 {
		return bitwiseWords(op, x.Bits(), y.Bits())
	}
	var r bigResult
	switch z := r.of(max(len(x.Bits()), len(y.Bits())) + 1); op {
	case And:
		z.And(x, y)
	case Or:
		z.Or(x, y)
	default:
		z.Xor(x, y)
	}
	return r.value()
}

// bitwiseWords combines two magnitudes. Programs keep large sets in ints, and
// math/big goes through those a word at a time.
func bitwiseWords(op BinaryOp, long, short []big.Word) Value {
	if len(long) < len(short) {
		long, short = short, long
	}
	if op == And {
		long = long[:len(short)]
	}
	block, words := allocBig(len(long))
	copy(words[len(short):], long[len(short):])
	z, x, y := words[:len(short)], long[:len(short)], short
	switch op {
	case And:
		for ; len(y) >= 4; z, x, y = z[4:], x[4:], y[4:] {
			z[3], z[2], z[1], z[0] = x[3]&y[3], x[2]&y[2], x[1]&y[1], x[0]&y[0]
		}
		for i := range y {
			z[i] = x[i] & y[i]
		}
	case Or:
		for ; len(y) >= 4; z, x, y = z[4:], x[4:], y[4:] {
			z[3], z[2], z[1], z[0] = x[3]|y[3], x[2]|y[2], x[1]|y[1], x[0]|y[0]
		}
		for i := range y {
			z[i] = x[i] | y[i]
		}
	default:
		subtle.XORBytes(bytesOfWords(z), bytesOfWords(x), bytesOfWords(y))
	}
	return block.seal(words, false)
}

func bytesOfWords(w []big.Word) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(&w[0])), 8*len(w)) }
