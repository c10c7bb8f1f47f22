package objects

import (
	"sync/atomic"
	"unsafe"
)

// Small objects that hold only numbers are cut from shared chunks, which is much
// cheaper than allocating each. One survivor keeps its whole chunk alive, so
// chunks are used only while the live heap shows that little has been wasted.
//
// An atom is immutable and points only at static data or at itself: a complex, a
// big int or a tuple of unboxed values. The collector does not look into it.
// A record is an instance that starts with a number in every field. It can get
// pointers later, so its chunk is an array of Values.

const (
	// chunkSize leaves room for Go's header in a size class.
	chunkSize     = 2048 - 16
	maxSharedSize = 144
)

// ShareChunks is set by whoever paces the collector, while the live heap is small.
var ShareChunks atomic.Bool

// A chunk belongs to the thread that may run Python code.
type chunk struct {
	start unsafe.Pointer
	free  uintptr // bytes at its end
}

var (
	atoms, records chunk
	// weakRefsLikely stops records from sharing, so that each can die by itself.
	weakRefsLikely bool
)

// ExpectWeakRefs says that the program is going to refer weakly to instances.
func ExpectWeakRefs() { weakRefsLikely, records = true, chunk{} }

// cut returns the next size bytes, or nil.
func (c *chunk) cut(size uintptr) unsafe.Pointer {
	free := c.free
	if size > min(free, maxSharedSize) {
		return nil
	}
	c.free = free - size
	return unsafe.Add(c.start, chunkSize-free)
}

//go:linkname mallocgc runtime.mallocgc
func mallocgc(size uintptr, typ unsafe.Pointer, zeroed bool) unsafe.Pointer

// AllocAtom returns size zero bytes, a multiple of eight, for an atom.
func AllocAtom(size uintptr) unsafe.Pointer { return allocAtom(size, true) }

func allocAtom(size uintptr, zeroed bool) unsafe.Pointer {
	if p := atoms.cut(size); p != nil {
		return p
	}
	if size > maxSharedSize || !ShareChunks.Load() {
		return mallocgc(size, nil, zeroed)
	}
	atoms = chunk{mallocgc(chunkSize, nil, true), chunkSize}
	return atoms.cut(size)
}

// AllocRecord returns the address of n zero Values for a record.
func AllocRecord(n int) unsafe.Pointer {
	size := uintptr(n * valueSize)
	if p := records.cut(size); p != nil {
		return p
	}
	if size > maxSharedSize || weakRefsLikely || !ShareChunks.Load() {
		return allocValues(n)
	}
	records = chunk{unsafe.Pointer(new([chunkSize / valueSize]Value)), chunkSize}
	return records.cut(size)
}
