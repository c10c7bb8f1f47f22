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

// maxIntBits bounds a result, because Go cannot recover from a failed allocation.
const maxIntBits = 1 << 35

// hugeBits is the size below which no operation on ints is long enough to need Ctrl-C.
const hugeBits = 1 << 20

func isHuge(v Value) bool { return isBig(v) && len(Cast[BigInt](v).Int.Bits()) > hugeBits/64 }

// takesLong reports whether multiplying or dividing two exact ints is longWork.
func takesLong(a, b Value) bool {
	return isBig(a) && isBig(b) && len(Cast[BigInt](a).Int.Bits())*len(Cast[BigInt](b).Int.Bits()) >= longWork
}

// applyAside returns op of two big ints.
func applyAside(op func(z, x, y *big.Int) *big.Int, a, b Value) Value {
	return NewBig(aside(func() *big.Int { return op(new(big.Int), BigOf(a), BigOf(b)) }))
}

// bigBlock is a BigInt followed by its words, in one allocation that the
// collector does not scan. That is sound because its only pointers are to
// IntType, which is static, and into the block itself. They are written as
// integers, so that no write barrier reads what the memory held before.
type bigBlock struct {
	typ         uintptr
	neg         bool
	words       uintptr
	length, cap int
}

// allocBig returns a block with room for n > 0 words, which are not cleared.
func allocBig(n int) (*bigBlock, []big.Word) {
	const head = unsafe.Sizeof(bigBlock{})
	p := allocAtom(head+8*uintptr(n), false)
	return (*bigBlock)(p), unsafe.Slice((*big.Word)(unsafe.Add(p, head)), n)
}

// seal returns the int whose magnitude is at the start of b's words, in the one form that it has.
func (b *bigBlock) seal(words []big.Word, neg bool) Value {
	n := len(words)
	for n > 1 && words[n-1] == 0 {
		n--
	}
	if n == 1 && (!neg || words[0] <= 1<<63) {
		return wide{0, uint64(words[0]), neg}.value()
	}
	// Field by field, because copying a struct that was just built stalls the processor.
	b.typ, b.neg, b.words, b.length, b.cap = uintptr(unsafe.Pointer(IntType)), neg, uintptr(unsafe.Pointer(&words[0])), n, n
	return Value{P: (*Header)(unsafe.Pointer(b))}
}

// bigResult lets math/big compute straight into a new block.
type bigResult struct {
	z     big.Int
	block *bigBlock
	words []big.Word
}

// of returns a big.Int with room for n words.
func (r *bigResult) of(n int) *big.Int {
	r.block, r.words = allocBig(n)
	return hide(r).z.SetBits(r.words[:0])
}

// value returns what has been computed.
func (r *bigResult) value() Value {
	if w := r.z.Bits(); len(w) > 0 && &w[0] == &r.words[0] {
		return r.block.seal(w, r.z.Sign() < 0)
	}
	return NewBig(&r.z)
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
	if len(z.Bits()) > maxCopiedWords {
		return (&BigInt{Header{IntType}, *z}).Value()
	}
	b, words := allocBig(len(z.Bits()))
	copy(words, z.Bits())
	return b.seal(words, z.Sign() < 0)
}

// maxCopiedWords is the size up to which NewBig copies, so that its argument may be scratch space.
const maxCopiedWords = 64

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
func hide[T any](p *T) *T { return (*T)(hidePointer(unsafe.Pointer(p))) }

// hidePointer must be a call. Inlined, its result would keep the type of address,
// and so would not be updated when the stack moves.
//
//go:noinline
//go:nosplit
func hidePointer(p unsafe.Pointer) unsafe.Pointer {
	address := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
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

// scratch is stack space for an intermediate result. It is no larger than maxCopiedWords.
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
	b, words := allocBig(3)
	words[0], words[1], words[2] = big.Word(lo), big.Word(hi), big.Word(top)
	return b.seal(words, neg)
}

func wideOfWords(hi int64, lo uint64) wide {
	if hi >= 0 {
		return wide{uint64(hi), lo, false}
	}
	lo, borrow := bits.Sub64(0, lo, 0)
	return wide{-uint64(hi) - borrow, lo, true}
}

func (w wide) bitLen() int {
	if w.hi != 0 {
		return 64 + bits.Len64(w.hi)
	}
	return bits.Len64(w.lo)
}

// normalized returns the magnitude shifted left until its top bit is set.
func (w wide) normalized() (hi, lo uint64) {
	if w.hi == 0 {
		return w.lo << bits.LeadingZeros64(w.lo), 0
	}
	shift := bits.LeadingZeros64(w.hi)
	return w.hi<<shift | w.lo>>(64-shift), w.lo << shift
}

// powerOfTwo returns 2**n or its negative, which must be a normal float.
func powerOfTwo(n int, neg bool) float64 {
	return math.Float64frombits(Bool(neg).Bits<<63 | uint64(1023+n)<<52)
}

// Int128 returns the int whose two's complement is hi:lo.
func Int128(hi int64, lo uint64) Value { return wideOfWords(hi, lo).value() }

// Int128ToFloat returns the float nearest Int128(hi, lo).
func Int128ToFloat(hi int64, lo uint64) float64 {
	w := wideOfWords(hi, lo)
	top, rest := w.normalized()
	return float64(int64(top>>1|min(top&1|rest, 1))) * powerOfTwo(w.bitLen()-63, w.neg)
}

// NearestFloat returns the float nearest an exact int, which may be infinite.
func NearestFloat(v Value) float64 {
	switch v.P {
	case &IntTag:
		return float64(v.Int())
	case &UintTag:
		return float64(v.Bits)
	}
	top, shift := topBits(&Cast[BigInt](v).Int)
	return float64(top) * powerOfTwo(min(shift, 1023), IntSign(v) < 0)
}

// topBits returns a magnitude as top * 2**shift, near enough to round alike.
func topBits(z *big.Int) (top uint64, shift int) {
	shift = max(z.BitLen()-64, 0)
	if top = leadingBits(z.Bits(), shift); top&0x3ff == 0 && int(z.TrailingZeroBits()) < shift {
		top |= 1 // remembers the dropped bits, to break a tie
	}
	return top, shift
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
	top, shift := topBits(z)
	frac, exp = math.Frexp(float64(top) * float64(z.Sign()))
	return frac, exp + shift
}
