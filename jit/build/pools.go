package build

import (
	"sync"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// Each instruction allocates from a zone of its own (objects/alloc_pool.go): inline
// where it knows the size of the object, and otherwise in the helper that it calls.

// zone returns the zone of the instruction in hand, as it is inlined here.
func (b *builder) zone() *py.Zone {
	var hash uint64
	for f := b.top; f != nil; f = f.caller {
		hash = (hash*31+uint64(f.code.FirstLine))*1009 + uint64(f.pc)
	}
	return py.ZoneFor(hash)
}

// callInZone makes the instruction's helpers allocate in its zone. Zones never die,
// so the tag can stand for a pointer.
func (b *builder) callInZone() {
	if b.CallTags == nil {
		b.CallTags, b.TagWord = map[int32]uintptr{}, unsafe.Pointer(&py.CurrentZone)
	}
	b.CallTags[b.Origin] = uintptr(unsafe.Pointer(b.zone()))
}

var refill = sync.OnceValue(func() *ir.Helper {
	h := ir.NewHelper("refill", (*py.Pool).Refill, ir.Allocates)
	h.Bump = &ir.Bump{Base: unsafe.Offsetof(py.Pool{}.Chunk), Used: unsafe.Offsetof(py.Pool{}.Used), Limit: unsafe.Offsetof(py.Pool{}.Limit)}
	return h
})

// cut returns the address of a new object of type typ, whose other words are zero.
func (b *builder) cut(typ *py.Type, layout py.LayoutID, size uintptr) *ir.Value {
	return b.cutBytes(typ, layout, b.Int(int64(size)))
}

func (b *builder) cutBytes(typ *py.Type, layout py.LayoutID, size *ir.Value) *ir.Value {
	b.affected = true
	call := b.Builder.CallGo(refill(), nil, address(b, &b.zone().Pools[layout]), size, b.Int(int64(layout)))
	object := b.Result(call, 0)
	b.initWord(object, offHeaderType, address(b, typ))
	return object
}

// initWord fills a word of a new object.
func (b *builder) initWord(object *ir.Value, offset uintptr, x *ir.Value) {
	width := ir.Int64
	if x.Type == ir.Ptr {
		width = ir.Pointer
	}
	b.Store(width, ir.Immutable, ir.At(object, offset), x)
}

// cutList returns a list of length n with room for capacity items, which are in the same
// block, or nil if there are too many for that.
func (b *builder) cutList(storage py.Storage, capacity int, n *ir.Value) *ir.Value {
	if capacity == 0 {
		return b.cutEmptyList()
	}
	block, ok := py.ListBlockFor(storage, capacity)
	if !ok {
		return nil
	}
	list := b.cut(py.ListType, block.Layout, block.Size)
	b.initWord(list, listData.offset, b.AddPtr(ir.At(list, unsafe.Sizeof(py.List{}))))
	b.initWord(list, listLen.offset, n)
	b.initWord(list, listCap.offset, b.Int(int64(block.Capacity(storage))))
	b.Store(ir.Uint8, ir.Immutable, ir.At(list, listStorage.offset), b.Int(int64(storage)))
	return list
}

func (b *builder) cutEmptyList() *ir.Value {
	return b.cut(py.ListType, py.ListLayout.ID(), unsafe.Sizeof(py.List{}))
}

// cutTuple returns a tuple with room for a few items, n of them. An atom's must all be unboxed.
func (b *builder) cutTuple(typ *py.Type, atom bool, n *ir.Value) *ir.Value {
	layout := py.ValuesLayout.ID()
	if atom {
		layout = py.AtomLayout
	}
	tuple := b.cutBytes(typ, layout, b.OpInt(ir.Mul, b.OpInt(ir.Add, n, 1), int64(valueSize)))
	b.initWord(tuple, tupleLen.offset, n)
	return tuple
}
