package objects

import (
	"sync/atomic"
	"unsafe"
)

// An atom is an immutable object that points only at static data or at itself: a
// complex, a big int, an ASCII str or a tuple of unboxed values. It lives in memory that the
// collector does not look into.
//
// Small atoms are cut from shared chunks, which is several times cheaper than
// allocating each. One survivor keeps its whole chunk, though nothing beyond it,
// so chunks are used only while that cannot have wasted much.

const (
	atomChunkSize = 2048
	maxSharedAtom = 112
)

// ShareAtomChunks is set by whoever paces the collector, while the live heap is small.
var ShareAtomChunks atomic.Bool

// atomChunk belongs to the thread that may run Python code.
var atomChunk struct {
	start unsafe.Pointer
	free  uintptr // bytes at its end
}

//go:linkname mallocgc runtime.mallocgc
func mallocgc(size uintptr, typ unsafe.Pointer, zeroed bool) unsafe.Pointer

// AllocAtom returns size zero bytes, a multiple of eight, for an atom.
func AllocAtom(size uintptr) unsafe.Pointer { return allocAtom(size, true) }

func allocAtom(size uintptr, zeroed bool) unsafe.Pointer {
	if free := atomChunk.free; size <= min(free, maxSharedAtom) {
		atomChunk.free = free - size
		return unsafe.Add(atomChunk.start, atomChunkSize-free)
	}
	if size > maxSharedAtom || !ShareAtomChunks.Load() {
		return mallocgc(size, nil, zeroed)
	}
	atomChunk.start, atomChunk.free = mallocgc(atomChunkSize, nil, true), atomChunkSize-size
	return atomChunk.start
}
