package objects

import "unsafe"

// Allocators holds, by n, a function that returns the address of n zero Values.
// Allocating an array type is cheaper than making a slice.
var Allocators = [...]func() unsafe.Pointer{
	1:  func() unsafe.Pointer { return unsafe.Pointer(new([1]Value)) },
	2:  func() unsafe.Pointer { return unsafe.Pointer(new([2]Value)) },
	3:  func() unsafe.Pointer { return unsafe.Pointer(new([3]Value)) },
	4:  func() unsafe.Pointer { return unsafe.Pointer(new([4]Value)) },
	5:  func() unsafe.Pointer { return unsafe.Pointer(new([5]Value)) },
	6:  func() unsafe.Pointer { return unsafe.Pointer(new([6]Value)) },
	7:  func() unsafe.Pointer { return unsafe.Pointer(new([7]Value)) },
	8:  func() unsafe.Pointer { return unsafe.Pointer(new([8]Value)) },
	9:  func() unsafe.Pointer { return unsafe.Pointer(new([9]Value)) },
	10: func() unsafe.Pointer { return unsafe.Pointer(new([10]Value)) },
	11: func() unsafe.Pointer { return unsafe.Pointer(new([11]Value)) },
	12: func() unsafe.Pointer { return unsafe.Pointer(new([12]Value)) },
}

// hugeArray is the size from which an array asks for huge pages, wherever it lies in the heap.
const hugeArray = 4 << 20

// allocValues returns the address of n zero Values.
func allocValues(n int) unsafe.Pointer {
	if uint(n-1) < uint(len(Allocators)-1) {
		return Allocators[n]()
	}
	p := unsafe.Pointer(unsafe.SliceData(make([]Value, n)))
	if n*valueSize >= hugeArray {
		AdviseHugePages(unsafe.Slice((*byte)(p), n*valueSize))
	}
	return p
}

const valueSize = int(unsafe.Sizeof(Value{}))

// prefixFields is the number of inline fields in an instance of a subclass of a
// built-in type.
const prefixFields = 3

// prefix holds the attributes of an instance of a subclass of a built-in type.
type prefix struct {
	attrs Instance
	_     [prefixFields]Value
}

// Alloc returns a zeroed instance of typ, whose built-in base is laid out as T.
// T starts with a Header.
func Alloc[T any](typ *Type) *T {
	var obj *T
	if typ.RootShape == nil {
		obj = new(T)
	} else {
		block := new(struct {
			prefix
			obj T
		})
		block.attrs.start(typ.RootShape)
		obj = &block.obj
	}
	(*Header)(unsafe.Pointer(obj)).adopt(typ)
	return obj
}

// allocArray is Alloc for an object that is laid out as an array of n Values.
func allocArray(typ *Type, n int) unsafe.Pointer {
	var obj unsafe.Pointer
	if typ.RootShape == nil {
		obj = allocValues(n)
	} else {
		block := allocValues(1 + prefixFields + n)
		(*Instance)(block).start(typ.RootShape)
		obj = unsafe.Add(block, unsafe.Sizeof(prefix{}))
	}
	(*Header)(obj).adopt(typ)
	return obj
}

// adopt gives a new object its type.
func (h *Header) adopt(typ *Type) {
	h.Type = typ
	if typ.Del != nil && typ.class != nil {
		TrackFinalizer(h.Value())
	}
}
