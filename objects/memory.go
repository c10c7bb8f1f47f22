package objects

import (
	"math/bits"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"unsafe"
)

// Go ends the process when the kernel refuses it memory, so krait has to see that coming.
// A size that the program chose is first tried on the kernel. If the process has a limit,
// as under "ulimit -v", so is every large array; and after each collection the live heap
// is compared with what the limit leaves, so that the next poll can raise MemoryError.

const (
	// Sizes are tried from largeSize, or from limitedSize under a limit.
	largeSize, limitedSize = 1 << 30, 512 << 10
	maxSize                = 1 << 46
	// heapArena is the unit in which Go takes address space.
	heapArena = 64 << 20
	// spareMemory is kept for Go's own needs, and for what a program allocates before it polls.
	spareMemory = 2 * heapArena
	// After a MemoryError the program may keep this much more before it gets another.
	memoryGrace = 2 << 20
)

var memory = struct {
	triedSize uint64
	watching  bool
	exhausted atomic.Bool
	refusedAt int // the live heap at the last MemoryError
}{triedSize: largeSize}

// OutOfMemory is the panic of an allocation that has no way to return an error.
type OutOfMemory struct{}

// WatchMemory is called at the start, and whenever the process's limits may have changed.
func (in *Interp) WatchMemory() {
	if MemoryLimit() == maxSize || memory.watching {
		return
	}
	memory.watching, memory.triedSize = true, limitedSize
	requested := debug.SetMemoryLimit(-1)
	var review func()
	review = func() {
		heap := measureHeap()
		debug.SetMemoryLimit(min(requested, int64(heap.capacity)))
		if heap.isFull() {
			memory.exhausted.Store(true)
			in.Runtime.Later(func(*Thread) {})
		}
		AfterCollection(review)
	}
	review()
}

// heapState is in bytes. capacity is what the total could grow to.
type heapState struct{ live, free, total, capacity int }

func measureHeap() heapState {
	s := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(s)
	size := func(i int) int { return int(s[i].Value.Uint64()) }
	return heapState{size(0) + size(4), size(2) + size(3), size(1), size(1) + max(memoryLeft()-spareMemory, 0)}
}

// isFull leaves the collector room to work in.
func (h heapState) isFull() bool { return h.live > h.capacity-h.capacity/6 }

// hasGap guesses whether size bytes are free in one piece, which Go does not tell. They are
// if they are a small part of what is free, or if little is alive that could divide that.
func (h heapState) hasGap(size int) bool { return 3*size <= h.free || size+4*h.live <= h.free }

// CheckMemory raises MemoryError if the heap has all but reached the process's limit.
func (t *Thread) CheckMemory() error {
	if !memory.exhausted.Load() {
		return nil
	}
	memory.exhausted.Store(false)
	if live := measureHeap().live; memory.refusedAt-memoryGrace < live && live < memory.refusedAt+memoryGrace {
		return nil
	}
	// The program may have let go of something since that collection began.
	t.dropCaches()
	runtime.GC()
	heap := measureHeap()
	if !heap.isFull() {
		return nil
	}
	memory.refusedAt = heap.live
	return t.Raise(MemoryError)
}

// CheckSize raises MemoryError unless count items of size bytes can be allocated.
func (t *Thread) CheckSize(count, size int) error {
	high, total := bits.Mul64(uint64(count), uint64(size))
	if high == 0 && fitsMemory(total, spareMemory) {
		return nil
	}
	if high == 0 && total < maxSize {
		if t.dropCaches(); fitsAfterCollecting(total, spareMemory) {
			return nil
		}
	}
	return t.Raise(MemoryError)
}

// needMemory is CheckSize where no error can be returned. It takes what is spare rather
// than fail, since a MemoryError from the next poll can be caught.
func needMemory(size uintptr) {
	if !fitsMemory(uint64(size), heapArena) && !fitsAfterCollecting(uint64(size), heapArena) {
		panic(OutOfMemory{})
	}
}

// fitsMemory reports whether size bytes are free in the heap, or can be added with spare left over.
func fitsMemory(size uint64, spare int) bool {
	if size < memory.triedSize {
		return true
	}
	n := int(min(size, maxSize))
	return HasRoomFor(n+spare) && (n < largeSize || kernelGrants(n)) || measureHeap().hasGap(n)
}

func fitsAfterCollecting(size uint64, spare int) bool {
	runtime.GC()
	return fitsMemory(size, spare)
}

// Grow is slices.Grow for a slice whose length the program decides.
func Grow[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return grown(s, n)
}

// AppendText is append for text whose length the program decides.
func AppendText(b []byte, s string) []byte { return append(Grow(b, len(s)), s...) }

func grown[T any](s []T, n int) []T {
	needMemory(uintptr(max(len(s)+len(s)/3, len(s)+n)) * unsafe.Sizeof(s[0]))
	if b, ok := any(s).([]byte); ok && n > max(maxPooled, len(s)) { // the caller is about to fill it
		return any(append(RawBytes(len(b) + n)[:0], b...)).([]T)
	}
	return slices.Grow(s, n)
}

// Append is append for such a slice.
func Append[T any](s []T, items ...T) []T { return append(Grow(s, len(items)), items...) }

// checkRangeFits raises an error if iterable is a range whose items no memory could hold.
func (t *Thread) checkRangeFits(iterable Value) error {
	if iterable.Type() != RangeType {
		return nil
	}
	n, err := t.Len(iterable)
	if err != nil {
		return err
	}
	return t.CheckSize(n, valueSize)
}
