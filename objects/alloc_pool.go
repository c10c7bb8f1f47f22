package objects

import (
	"reflect"
	"unsafe"

	"github.com/krait-lang/krait/internal/pages"
)

// Go's allocator takes about 20 ns for a small object, a third of that in managing
// spans. So a place in the program that allocates a lot cuts its objects from large
// chunks instead, which takes 3 ns. To the collector a chunk is one array.
//
// Objects that are made in one place tend to die together, so each place has a Zone
// of its own, with a Pool for each Layout of memory. alloc_review.go decides which
// pools may use chunks. The others allocate each object by itself.
//
// All of this belongs to the thread that may run Python code.

const (
	// With Go's header, each size fills a class whose spans have many pages. Large chunks
	// are cheaper by the byte, but every collection scans a few chunks of each pool.
	smallChunk, largeChunk = 6784 - 8, 27264 - 8
	// maxPooled is the size of the largest object that is cut from a chunk.
	maxPooled = largeChunk / 6

	maxLayouts = 40
	numZones   = 256
)

// A Layout is the arrangement of pointers that arrays of T have.
type Layout[T any] struct{ id LayoutID }

// A LayoutID names a Layout, whatever its type.
type LayoutID uint8

// layouts describes each Layout to Go's allocator. The first two have no pointers.
var (
	layouts    [maxLayouts]layoutInfo
	numLayouts = rawLayout + 1
)

type layoutInfo struct {
	typ  unsafe.Pointer // the runtime's description of T
	size uintptr
}

// NewLayout registers T, which holds pointers. It is for package variables.
func NewLayout[T any]() Layout[T] {
	layouts[numLayouts] = layoutInfo{runtimeType[T](), unsafe.Sizeof(*new(T))}
	numLayouts++
	return Layout[T]{numLayouts - 1}
}

func runtimeType[T any]() unsafe.Pointer {
	typ := reflect.TypeFor[T]()
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&typ))[1] // the data word of the interface
}

// valueArrays describes short arrays as wholes, which Go allocates faster than repeated items.
var valueArrays = [...]unsafe.Pointer{
	nil, runtimeType[[1]Value](), runtimeType[[2]Value](), runtimeType[[3]Value](), runtimeType[[4]Value](),
	runtimeType[[5]Value](), runtimeType[[6]Value](), runtimeType[[7]Value](), runtimeType[[8]Value](),
	runtimeType[[9]Value](), runtimeType[[10]Value](), runtimeType[[11]Value](), runtimeType[[12]Value](),
}

// AtomLayout is for memory that the collector need not scan: numbers, and objects
// that never change and point only at static data or at themselves.
const AtomLayout LayoutID = 0

// rawLayout is AtomLayout for memory that need not start as zero.
const rawLayout LayoutID = 1

// ValuesLayout also suits a struct whose pointers are all at even words.
var ValuesLayout = NewLayout[Value]()

// ID returns the name of l.
func (l Layout[T]) ID() LayoutID { return l.id }

// New returns a zero T. It must not be given a finalizer.
func (l Layout[T]) New() *T { return (*T)(l.id.alloc(unsafe.Sizeof(*new(T)))) }

// Make returns n zero Ts, with no spare capacity.
func (l Layout[T]) Make(n int) []T {
	return unsafe.Slice((*T)(l.id.allocAny(uintptr(n)*unsafe.Sizeof(*new(T)))), n)
}

// MakeRoom returns room for n Ts, of which the second half may never be used.
func (l Layout[T]) MakeRoom(n int) []T {
	if size := uintptr(n) * unsafe.Sizeof(*new(T)); size > maxPooled {
		return unsafe.Slice((*T)(l.id.allocLarge(size, size/2)), n)[:0]
	}
	return l.Make(n)[:0]
}

// MakeAtoms is Make for a T that holds no pointers.
func MakeAtoms[T any](n int) []T {
	return unsafe.Slice((*T)(allocAtom(uintptr(n)*unsafe.Sizeof(*new(T)), true)), n)
}

// allocAtom returns any number of bytes that the collector will not scan.
func allocAtom(size uintptr, zeroed bool) unsafe.Pointer {
	return choose(zeroed, AtomLayout, rawLayout).allocAny((size + 7) &^ 7)
}

// A Pool hands out the memory of one layout. Compiled code does what alloc does.
type Pool struct {
	Chunk       unsafe.Pointer
	Used, Limit uintptr // bytes of Chunk
	poolRecord
}

// A Zone holds what belongs to one place in the program, or to a few.
type Zone struct {
	Pools [maxLayouts]Pool
	// listRoom is the capacity that lists have lately grown to there.
	listRoom int
}

var (
	// CurrentZone serves what Go allocates. Compiled code chooses it before each call.
	CurrentZone = &interpreterZone

	interpreterZone Zone
	zones           [numZones]*Zone
)

// ZoneFor returns the zone of the place with the given hash. It lives for ever.
func ZoneFor(hash uint64) *Zone {
	z := &zones[hash*GoldenRatio>>32%numZones]
	if *z == nil {
		*z = new(Zone)
	}
	return *z
}

// LeaveZone is called when compiled code hands over to the interpreter.
func LeaveZone() { CurrentZone = &interpreterZone }

// alloc returns size bytes, a whole number of the layout's items and at most maxPooled.
func (l LayoutID) alloc(size uintptr) unsafe.Pointer {
	p := &CurrentZone.Pools[l]
	used := p.Used
	if used+size > p.Limit {
		return p.Refill(size, l)
	}
	p.Used = used + size
	return unsafe.Add(p.Chunk, used)
}

// allocAny is alloc for any size.
func (l LayoutID) allocAny(size uintptr) unsafe.Pointer {
	if size-1 < maxPooled {
		return l.alloc(size)
	}
	return l.allocLarge(size, size)
}

// allocLarge returns size bytes, of which the first needed will soon be written.
func (l LayoutID) allocLarge(size, needed uintptr) unsafe.Pointer {
	reviewPoolsIfDue()
	needMemory(size)
	if l != rawLayout {
		pages.Expect(size)
	}
	p := mallocgc(size, layouts[l].typ, l != rawLayout)
	pages.Allocated(uintptr(p), needed)
	return p
}

//go:linkname mallocgc runtime.mallocgc
func mallocgc(size uintptr, typ unsafe.Pointer, zeroed bool) unsafe.Pointer

// Refill allocates an object for which the chunk has no room, by itself, and takes
// a new chunk if the pool may.
func (p *Pool) Refill(size uintptr, l LayoutID) unsafe.Pointer {
	info := &layouts[l]
	typ := info.typ
	if n := size / uintptr(valueSize); l == ValuesLayout.id && n < uintptr(len(valueArrays)) {
		typ = valueArrays[n]
	}
	object := mallocgc(size, typ, l != rawLayout)
	if p.untilCheck -= int(size); p.untilCheck >= 0 {
		return object
	}
	last := object
	if p.mayShare(l, size) {
		p.Used, p.Limit = 0, p.chunkSize-p.chunkSize%max(info.size, 8)
		p.Chunk = mallocgc(p.Limit, info.typ, true) // clearing is the quickest way to get it into the cache
		p.noteChunk(l, object)
		last = p.Chunk
	}
	pages.Allocated(uintptr(last), size)
	return object
}
