package objects

import (
	"math"
	"math/big"
	"math/bits"
	"unsafe"
)

// BigInt is an exact int that fits neither int64 nor uint64. It is immutable.
type BigInt struct {
	Header
	Int big.Int
}

const (
	// maxInlineWords is the most words that share an allocation with their BigInt.
	maxInlineWords = 59
	// maxIntBits bounds a result, because Go cannot recover from a failed allocation.
	maxIntBits = 1 << 35
)

// inlineBig allocates a BigInt followed by the array of words W.
func inlineBig[W any]() (*BigInt, []big.Word) {
	block := new(struct {
		BigInt
		words W
	})
	return &block.BigInt, unsafe.Slice((*big.Word)(unsafe.Pointer(&block.words)), unsafe.Sizeof(block.words)/8)
}

// allocBig returns a BigInt of value zero, and the n words that it has room for.
// The sizes fill Go's size classes.
func allocBig(n int) (b *BigInt, words []big.Word) {
	switch {
	case n <= 3:
		b, words = inlineBig[[3]big.Word]()
	case n <= 7:
		b, words = inlineBig[[7]big.Word]()
	case n <= 11:
		b, words = inlineBig[[11]big.Word]()
	case n <= 19:
		b, words = inlineBig[[19]big.Word]()
	case n <= 35:
		b, words = inlineBig[[35]big.Word]()
	case n <= maxInlineWords:
		b, words = inlineBig[[maxInlineWords]big.Word]()
	default:
		b, words = new(BigInt), make([]big.Word, n)
	}
	b.Type = IntType
	b.Int.SetBits(words[:0])
	return b, words[:n]
}

// newResult returns a BigInt into which math/big can put n words without allocating.
func newResult(n int) *BigInt {
	b, _ := allocBig(n)
	return b
}

// finish returns a freshly computed b in the one form that its value has.
func (b *BigInt) finish() Value {
	if v, ok := unboxedOf(&b.Int); ok {
		return v
	}
	return b.Value()
}

func unboxedOf(z *big.Int) (Value, bool) {
	switch w := z.Bits(); {
	case len(w) > 1:
		return Value{}, false
	case len(w) == 0:
		return Int(0), true
	case z.Sign() > 0:
		return Uint(uint64(w[0])), true
	default:
		return Int(-int64(w[0])), w[0] <= 1<<63
	}
}

// NewBig returns z as a Python int. It may keep z's words, so z must not change afterwards.
func NewBig(z *big.Int) Value {
	if v, ok := unboxedOf(z); ok {
		return v
	}
	n := len(z.Bits())
	if n > maxInlineWords {
		return (&BigInt{Header{IntType}, *z}).Value()
	}
	b := newResult(n)
	b.Int.Set(z)
	return b.Value()
}

// BigOf returns an int-like value as a big.Int that must not be modified.
func BigOf(v Value) *big.Int {
	switch v = Unbox(v); v.P {
	case &IntTag:
		return big.NewInt(v.Int())
	case &UintTag:
		return new(big.Int).SetUint64(v.Bits)
	}
	return &Cast[BigInt](v).Int
}

// hide returns p in a way that escape analysis cannot follow, so that *p stays
// on the stack. The result is an ordinary pointer that the collector sees and
// that moves with the stack; it must not be stored in the heap.
func hide[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return *(**T)(unsafe.Pointer(&address))
}

// operand presents an unboxed int to math/big without allocating.
type operand struct {
	z     big.Int
	words [1]big.Word
}

// of returns the exact int v as a big.Int that is valid as long as o is.
func (o *operand) of(v Value) *big.Int {
	if isBig(v) {
		return &Cast[BigInt](v).Int
	}
	p := hide(o)
	m, neg := magnitude(v)
	p.words[0] = big.Word(m)
	p.z.SetBits(p.words[:])
	if neg {
		p.z.Neg(&p.z)
	}
	return &p.z
}

// scratch is stack space for an intermediate result. It is no larger than
// maxInlineWords, so NewBig copies out of it.
type scratch struct {
	z     big.Int
	words [24]big.Word
}

func (s *scratch) int() *big.Int {
	p := hide(s)
	return p.z.SetBits(p.words[:0])
}

// isBig reports whether the exact int v is a BigInt.
func isBig(v Value) bool { return v.P != &IntTag && v.P != &UintTag }

// magnitude splits an unboxed int into its absolute value and its sign.
func magnitude(v Value) (m uint64, neg bool) {
	if v.P == &IntTag && v.Int() < 0 {
		return -v.Bits, true
	}
	return v.Bits, false
}

// wide is an int of up to 128 bits, as sign and magnitude.
type wide struct {
	hi, lo uint64
	neg    bool
}

func wideOf(v Value) (wide, bool) {
	if !isBig(v) {
		m, neg := magnitude(v)
		return wide{0, m, neg}, true
	}
	z := &Cast[BigInt](v).Int
	switch w := z.Bits(); len(w) {
	case 1:
		return wide{0, uint64(w[0]), true}, true
	case 2:
		return wide{uint64(w[1]), uint64(w[0]), z.Sign() < 0}, true
	}
	return wide{}, false
}

func (w wide) value() Value {
	switch {
	case w.hi == 0 && !w.neg:
		return Uint(w.lo)
	case w.hi == 0 && w.lo <= 1<<63:
		return Int(-int64(w.lo))
	}
	return threeWords(0, w.hi, w.lo, w.neg)
}

// threeWords returns the int with the given magnitude, which is too large to be unboxed.
func threeWords(top, hi, lo uint64, neg bool) Value {
	b := new(struct {
		BigInt
		words [3]big.Word
	})
	b.Type = IntType
	b.words = [3]big.Word{big.Word(lo), big.Word(hi), big.Word(top)}
	b.Int.SetBits(b.words[:])
	if neg {
		b.Int.Neg(&b.Int)
	}
	return b.Value()
}

// Int128 returns the int whose two's complement is hi:lo.
func Int128(hi int64, lo uint64) Value {
	if hi >= 0 {
		return wide{uint64(hi), lo, false}.value()
	}
	lo, borrow := bits.Sub64(0, lo, 0)
	return wide{-uint64(hi) - borrow, lo, true}.value()
}

// Uint128 returns the int hi<<64 | lo.
func Uint128(hi, lo uint64) Value { return wide{hi, lo, false}.value() }

// IntLow64 returns the low 64 bits of the two's complement of an exact int.
func IntLow64(v Value) uint64 {
	if !isBig(v) {
		return v.Bits
	}
	z := &Cast[BigInt](v).Int
	if z.Sign() < 0 {
		return -uint64(z.Bits()[0])
	}
	return uint64(z.Bits()[0])
}

// leadingBits returns the 64 bits of a magnitude that start at bit number shift.
func leadingBits(w []big.Word, shift int) uint64 {
	i, s := shift/64, uint(shift%64)
	if i >= len(w) {
		return 0
	}
	top := uint64(w[i]) >> s
	if i+1 < len(w) {
		top |= uint64(w[i+1]) << (64 - s)
	}
	return top
}

// IntFrexp returns the exact int v, correctly rounded, as frac * 2**exp with
// 0.5 <= |frac| < 1. The exponent may be beyond a float's range.
func IntFrexp(v Value) (frac float64, exp int) {
	var o operand
	z := o.of(v)
	shift := max(z.BitLen()-64, 0)
	top := leadingBits(z.Bits(), shift)
	if int(z.TrailingZeroBits()) < shift {
		top |= 1 // remembers the dropped bits, to break a tie
	}
	frac, exp = math.Frexp(float64(top) * float64(z.Sign()))
	return frac, exp + shift
}
