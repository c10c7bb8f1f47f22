package build

import (
	"slices"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// A tuple of unboxed numbers points only at static data and never changes, so the
// collector need not scan it. Compiled code cuts such tuples from a slab of
// pointer-free memory, with no call. One live tuple keeps its whole slab alive, so
// slabs are small, and each site has its own: its tuples tend to die together.

const (
	slabSize     = 512
	maxSlabItems = 7
)

type slab struct {
	memory *[slabSize]byte
	used   uintptr
}

func (s *slab) refill(size uintptr) unsafe.Pointer {
	s.memory, s.used = (*[slabSize]byte)(unsafe.Pointer(new([slabSize / 8]uint64))), size
	return unsafe.Pointer(s.memory)
}

// allocateNumbers returns memory for o from a slab if o is a tuple of numbers, and
// otherwise from alloc.
func (b *builder) allocateNumbers(o *virtualObject, alloc func() *ir.Value) *ir.Value {
	if o.typ != py.TupleType || len(o.fields) > maxSlabItems || slices.ContainsFunc(o.fields, func(v val) bool {
		return v.kind != dynamic && (!v.isNumber() || v.kind == wide)
	}) {
		return alloc()
	}
	numeric := b.Int(1)
	for _, v := range o.fields {
		if v.kind == dynamic {
			isNumber := b.Op(ir.Or, b.Cmp(ir.Eq, v.x, address(b, &py.IntTag)), b.Cmp(ir.Eq, v.x, address(b, &py.FloatTag)))
			numeric = b.Op(ir.And, numeric, isNumber)
		}
	}
	return b.choose(numeric, ir.Either, func() words { return words{b.cutTuple(len(o.fields))} }, func() words { return words{alloc()} })[0]
}

func (b *builder) cutTuple(n int) *ir.Value {
	source, size := address(b, &slab{used: slabSize}), int64(n+1)*int64(valueSize)
	usedAddr := ir.At(source, unsafe.Offsetof(slab{}.used))
	tuple := b.attempt(func(s shortcut) words {
		used := b.Load(ir.Int64, classSlab, usedAddr)
		token := s.require(b.CmpInt(ir.Le, used, slabSize-size))
		b.Store(ir.Int64, classSlab, usedAddr, b.OpInt(ir.Add, used, size))
		memory := b.Load(ir.Pointer, classSlab, ir.At(source, unsafe.Offsetof(slab{}.memory)))
		return words{b.AddPtr(ir.Addr{Base: memory, Index: b.Pin(used, token), Scale: 1})}
	}, func() words {
		return words{b.callGo(ir.Effects{Writes: ir.Classes(classSlab)}, (*slab).refill, source, b.Int(size)).word()}
	})[0]
	b.Store(ir.Pointer, ir.Immutable, ir.At(tuple, offHeaderType), address(b, py.TupleType))
	b.Store(ir.Int64, ir.Immutable, ir.At(tuple, tupleLen.offset), b.Int(int64(n)))
	return tuple
}
