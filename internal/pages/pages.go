// Package pages has the kernel back fresh memory on another core, just before the
// program needs it. A program whose heap grows would otherwise spend up to half its
// time in page faults.
package pages

import (
	"sync"
	"sync/atomic"
)

const (
	// piece is the size of a huge page, and the unit of all fetching.
	piece = 2 << 20
	// Fetching keeps ahead of the allocator by half the heap, up to maxLead.
	maxLead = 3 * piece
)

// heap describes the addresses through which Go's heap is growing, lowest first.
// All below fetched has been asked for, and the heap is not expected to pass goal.
var heap struct{ start, end, fetched, goal atomic.Uintptr }

// Follow says that the heap will grow through the given memory, which is mapped.
func Follow(start, size uintptr) {
	start, end := roundUp(start), roundDown(start+size)
	heap.fetched.Store(start)
	heap.start.Store(start)
	heap.end.Store(end)
}

// SetGoal says how large the heap may get before the next collection.
func SetGoal(size uintptr) { heap.goal.Store(heap.start.Load() + size) }

// Expect says that Go is about to allocate and clear size bytes.
func Expect(size uintptr) {
	if fetched := heap.fetched.Load(); size >= maxLead && fetched < heap.goal.Load() {
		fetchUpTo(fetched + size - maxLead)
	}
}

// Allocated says that the program has been given size bytes, and will soon write them.
func Allocated(start, size uintptr) {
	switch end := start + size; {
	case heap.start.Load() <= start && start < heap.end.Load():
		lead := min((end-heap.start.Load())/2, maxLead)
		fetchUpTo(max(end, min(end+lead, heap.goal.Load())))
	case size >= 2*piece:
		array := span{roundUp(start), roundDown(end)}
		preferHuge(array)
		request(array)
	}
}

func fetchUpTo(end uintptr) {
	end = min(roundDown(end), heap.end.Load())
	if start := heap.fetched.Load(); start < end && heap.fetched.CompareAndSwap(start, end) {
		if start == heap.start.Load() {
			preferHuge(span{start, heap.end.Load()}) // the program may overtake the fetching
		}
		request(span{start, end})
	}
}

func roundDown(address uintptr) uintptr { return address &^ (piece - 1) }
func roundUp(address uintptr) uintptr   { return roundDown(address + piece - 1) }

// A span is a whole number of pieces.
type span struct{ start, end uintptr }

// request never waits: if too much is outstanding, the program faults the pages in itself.
func request(s span) {
	select {
	case requests() <- s:
	default:
	}
}

var requests = sync.OnceValue(func() chan<- span {
	c := make(chan span, 8)
	go func() {
		for s := range c {
			// The program starts at the other end, so the two share the work.
			for end := s.end; end > s.start; end -= piece {
				fetch(span{end - piece, end})
			}
		}
	}()
	return c
})
