package objects

import (
	"unsafe"

	"github.com/krait-lang/krait/internal/pages"
)

// allocValues returns the address of n zero Values, where n is not 0.
func allocValues(n int) unsafe.Pointer { return ValuesLayout.id.allocAny(uintptr(n * valueSize)) }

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

// Alloc is the function Alloc, for a type whose instances are made often.
func (l Layout[T]) Alloc(typ *Type) *T {
	if typ.RootShape != nil || typ.Del != nil {
		return Alloc[T](typ)
	}
	obj := l.New()
	(*Header)(unsafe.Pointer(obj)).Type = typ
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
		ExpectMortals() // its class may have inherited Del from a built-in one, as a GzipFile has
		TrackFinalizer(h.Value())
	}
}

// The layouts of the small objects that loops make most.
var (
	CellLayout      = NewLayout[Cell]()
	MethodLayout    = NewLayout[Method]()
	RangeLayout     = NewLayout[Range]() // and slices
	SeqIterLayout   = NewLayout[SeqIter]()
	EnumerateLayout = NewLayout[Enumerate]()
	MapLayout       = NewLayout[Map]()
	ZipLayout       = NewLayout[Zip]()
	strLayout       = NewLayout[Str]()
	bytesLayout     = NewLayout[Bytes]()
)

// RawBytes returns size bytes that the caller must overwrite. It needs no lock.
func RawBytes(size int) []byte {
	p := mallocgc(uintptr(size), nil, false)
	if size > maxPooled {
		pages.Allocated(uintptr(p), uintptr(size))
	}
	return unsafe.Slice((*byte)(p), size)
}
