package objects

import "unsafe"

// allocValues returns the address of n zero Values. Allocating an array type is
// cheaper than making a slice, so the common small sizes are spelled out.
func allocValues(n int) unsafe.Pointer {
	switch n {
	case 2:
		return unsafe.Pointer(new([2]Value))
	case 3:
		return unsafe.Pointer(new([3]Value))
	case 4:
		return unsafe.Pointer(new([4]Value))
	case 5:
		return unsafe.Pointer(new([5]Value))
	case 6:
		return unsafe.Pointer(new([6]Value))
	}
	return unsafe.Pointer(unsafe.SliceData(make([]Value, n)))
}

const valueSize = int(unsafe.Sizeof(Value{}))

// prefixFields is the number of inline fields in an instance of a subclass of a
// built-in type.
const prefixFields = 3

// prefix holds the attributes of an instance of a subclass of a built-in type.
type prefix struct {
	attrs  Instance
	fields [prefixFields]Value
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
