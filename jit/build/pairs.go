package build

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// A pair is a wide int that has been computed, as the two words of its two's
// complement. It can be a parameter of a block, so a sum that has outgrown 64 bits
// still goes round its loop in registers. Arithmetic that could leave 128 bits, but
// has never come near doing so, gives a pair and guards that it has not.

// joinWords is the operator with which a snapshot describes a pair.
const joinWords = py.NumBinaryOps

func pairVal(d double) val { return val{kind: wide, typ: py.IntType, x: d.lo, y: d.hi} }

func (v val) isPair() bool { return v.kind == wide && v.expr == nil }

// staysDouble reports whether two words have held every result of the instruction.
func (b *builder) staysDouble() bool {
	forms := b.site().Result.Ints()
	return forms != 0 && forms&profile.Huge == 0
}

// checkedPair computes an expression whose operands fit two words, and guards that it does too.
func (b *builder) checkedPair(v val) val {
	e, result := v.expr, b.double(v)
	x, y := b.double(e.x), b.double(e.y)
	switch e.op {
	case py.Add:
		b.guard(b.CmpInt(ir.Ge, b.Op(ir.And, b.Op(ir.Xor, x.hi, result.hi), b.Op(ir.Xor, y.hi, result.hi)), 0))
	case py.Sub:
		b.guard(b.CmpInt(ir.Ge, b.Op(ir.And, b.Op(ir.Xor, x.hi, result.hi), b.Op(ir.Xor, x.hi, y.hi)), 0))
	case py.Mul, py.LShift:
		factor := e.y
		if e.op == py.LShift {
			factor = smallVal(b.Op(ir.Shl, b.Int(1), y.lo)) // only its magnitude matters
		}
		estimate := b.Op(ir.FAbs, b.Op(ir.FMul, b.roughly(e.x), b.roughly(factor)))
		b.guard(b.Cmp(ir.Lt, estimate, b.Float(2<<profile.HugeBits)))
	}
	return pairVal(result)
}

// roughly returns an int that fits two words as a float, with two roundings.
func (b *builder) roughly(v val) *ir.Value {
	if v.isSmall() {
		return b.toFloat(v)
	}
	// Taking the low word as signed borrows one from the high word.
	d := b.double(v)
	high := b.Op(ir.FAdd, b.Op(ir.IntToFloat, d.hi), b.Op(ir.IntToFloat, b.OpInt(ir.Shr, d.lo, 63)))
	return b.Op(ir.FAdd, b.Op(ir.FMul, high, b.Float(0x1p64)), b.Op(ir.IntToFloat, d.lo))
}

// pairCases narrows a pair that has always fitted one word where it is used.
func (b *builder) pairCases(o operand) []typeCase {
	switch o.seen.Ints() {
	case profile.Small, profile.Small | profile.Negative:
		return []typeCase{{func() *ir.Value { return b.fitsSmall(b.double(o.val)) }, func(*ir.Value) val { return smallVal(o.x) }}}
	case profile.Unsigned, profile.Small | profile.Unsigned:
		return []typeCase{{func() *ir.Value { return b.CmpInt(ir.Eq, o.y, 0) }, func(*ir.Value) val { return unsignedVal(o.x) }}}
	}
	return nil
}

// modest reports whether the operand, an int, is expected to fit two words.
func (o operand) modest() bool {
	if k := o.known(); !k.IsZero() {
		return py.IntBitLen(py.Unbox(k)) <= profile.HugeBits
	}
	return o.inWords() || o.seen.Ints() != 0 && o.seen.Ints()&profile.Huge == 0
}

// unboxed returns a modest operand in words.
func (b *builder) unboxed(o operand) operand {
	if o.inWords() {
		return o
	}
	if k := o.known(); !k.IsZero() {
		o.val = pairVal(double{b.Int(py.IntRShift(k, 64).Int()), b.Int(int64(py.IntLow64(k)))})
		return o
	}
	ptr, bits := b.box(o.val)
	isSmall := b.Cmp(ir.Eq, ptr, address(b, &py.IntTag))
	parts := b.choose(b.Op(ir.Or, isSmall, b.Cmp(ir.Eq, ptr, address(b, &py.UintTag))), ir.Either,
		func() words { return words{b.Select(isSmall, b.OpInt(ir.Sar, bits, 63), b.Int(0)), bits} },
		func() words { return b.loadBig(b.Pin(ptr, b.Anchor())) })
	o.val = pairVal(double{parts[0], parts[1]})
	return o
}

// loadBig returns the high and low words of a BigInt, and guards that they hold it.
func (b *builder) loadBig(big *ir.Value) words {
	const offSign = unsafe.Offsetof(py.BigInt{}.Int) // objects pins the layout of a big.Int
	const offWords = offSign + 8
	count := b.Load(ir.Int64, ir.Immutable, ir.At(big, offWords+offSliceLen))
	data := b.Load(ir.Pointer, ir.Immutable, ir.At(big, offWords))
	last := b.Load(ir.Int64, ir.Immutable, ir.Addr{Base: data, Index: count, Scale: 8, Offset: -8})
	hi, lo := b.Select(b.CmpInt(ir.Eq, count, 1), b.Int(0), last), b.Load(ir.Int64, ir.Immutable, ir.At(data, 0))
	b.guard(b.Op(ir.And, b.CmpInt(ir.Le, count, 2), b.CmpInt(ir.Ge, hi, 0)))
	negative := b.CmpInt(ir.Ne, b.Load(ir.Uint8, ir.Immutable, ir.At(big, offSign)), 0)
	negated := b.negate(double{hi, lo})
	return words{b.Select(negative, negated.hi, hi), b.Select(negative, negated.lo, lo)}
}

func (b *builder) negate(d double) double {
	return double{b.Op(ir.Sub, b.Op(ir.Neg, d.hi), b.CmpInt(ir.Ne, d.lo, 0)), b.Op(ir.Neg, d.lo)}
}
