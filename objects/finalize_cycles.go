package objects

import (
	"runtime"
	"slices"
	"unsafe"
)

// Go never finalises an object that it can reach from an object with a
// finalizer, so a mortal on a cycle would live for ever. The heap walk finds
// such objects, but it cannot see what only native code holds, so its verdict
// is checked with Go's collector:
//
//  1. The suspects are the objects that the walk from the roots does not reach,
//     and that lie on a path from one such mortal to another or to itself.
//  2. Every pointer among them is cut, and each gets a probe.
//  3. After a collection, a suspect that survived is held from outside. It and
//     all that it leads to are alive; the others are dead.
//  4. The pointers are put back.
//
// No Python code runs meanwhile. A pointer that cannot be cut only makes its
// target count as alive.

// A suspect is free of pointers, so that the search itself keeps nothing alive.
type suspect struct {
	probe
	mortal bool
	cuts   []cut
}

// A cut is a pointer to a suspect that has been set to nil.
type cut struct {
	at, pointer uintptr
	target      int
}

// findDeadCycles queues the mortals that are on dead cycles, and returns the number of dead suspects.
func (t *Thread) findDeadCycles() (dead int) {
	t.dropCaches()
	suspects := t.isolateSuspects()
	if suspects == nil {
		return 0
	}
	runtime.GC()

	objects, died := make([]Value, len(suspects)), make([]bool, len(suspects))
	var held []int
	for i, s := range suspects {
		if objects[i], died[i] = s.take(); !died[i] {
			held = append(held, i)
		}
	}
	alive := closure(len(suspects), held, func(i int, reach func(int)) {
		for _, c := range suspects[i].cuts {
			reach(c.target)
		}
	})
	for _, s := range suspects {
		for _, c := range s.cuts {
			// Both addresses are in memory that objects keeps alive.
			**(***Header)(unsafe.Pointer(&c.at)) = *(**Header)(unsafe.Pointer(&c.pointer))
		}
	}
	for i, v := range objects {
		if alive[i] && died[i] {
			renewWeakPointers(v)
		}
		switch {
		case alive[i] && suspects[i].mortal:
			TrackFinalizer(v)
		case suspects[i].mortal:
			collector.dying = append(collector.dying, v)
			fallthrough
		case !alive[i]:
			dead++
		}
	}
	return dead
}

// closure marks the nodes that the given ones lead to, themselves included.
func closure(n int, start []int, successors func(i int, reach func(int))) []bool {
	reached := make([]bool, n)
	var stack []int
	reach := func(i int) {
		if !reached[i] {
			reached[i], stack = true, append(stack, i)
		}
	}
	for _, i := range start {
		reach(i)
	}
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		successors(i, reach)
	}
	return reached
}

// unreachedMortals returns the living mortals that the roots do not lead to,
// oldest first, and if there are any, the objects that the roots do lead to.
func (t *Thread) unreachedMortals() (mortals []Value, reached *addressSet) {
	missing := map[*Header]int{}
	for _, p := range collector.mortals {
		if h := p.object.Value(); h != nil {
			missing[h] = p.birth
		}
	}
	reached = t.walkHeap(func(v Value, first bool) bool {
		if first {
			delete(missing, v.P)
		}
		return len(missing) > 0
	})
	for h := range missing {
		mortals = append(mortals, h.Value())
	}
	slices.SortFunc(mortals, func(a, b Value) int { return missing[a.P] - missing[b.P] })
	return mortals, reached
}

// isolateSuspects does steps 1 and 2.
//
//go:noinline
func (t *Thread) isolateSuspects() []suspect {
	objects, reached := t.unreachedMortals()
	index := map[uintptr]int{} // by allocation
	var mortals []int
	for i, v := range objects {
		index[allocationOf(Address(v))], mortals = i, append(mortals, i)
	}

	type edge struct {
		at      *unsafe.Pointer
		pointer unsafe.Pointer
		holder  int
	}
	incoming := map[int][]edge{}
	for i := 0; i < len(objects); i++ {
		// A pointer into an object, such as a traceback's to a generator's frame, counts as one to it.
		link := func(at *unsafe.Pointer) {
			if target, known := index[allocationOf(uintptr(*at))]; known {
				incoming[target] = append(incoming[target], edge{at, *at, i})
			}
		}
		w := walker{seen: new(addressSet), passing: link, visit: func(v Value, at *unsafe.Pointer) {
			if at == nil || isAtom(v) || reached.has(unsafe.Pointer(v.P)) || !startsAllocation(blockOf(v)) {
				return
			}
			if _, known := index[allocationOf(Address(v))]; !known {
				index[allocationOf(Address(v))], objects = len(objects), append(objects, v)
			}
			link(at)
		}}
		w.references(objects[i])
	}
	if !slices.ContainsFunc(mortals, func(i int) bool { return incoming[i] != nil }) {
		return nil
	}
	involved := closure(len(objects), mortals, func(i int, reach func(int)) {
		for _, e := range incoming[i] {
			reach(e.holder)
		}
	})

	var suspects []suspect
	position := make([]int, len(objects))
	for i, v := range objects {
		if involved[i] {
			_, mortal := collector.mortals[Address(v)]
			ForgetFinalizer(v)
			position[i], suspects = len(suspects), append(suspects, suspect{probe: newProbe(v), mortal: mortal})
		}
	}
	for i, edges := range incoming {
		for _, e := range edges {
			if s := &suspects[position[e.holder]]; involved[i] {
				s.cuts = append(s.cuts, cut{uintptr(unsafe.Pointer(e.at)), uintptr(e.pointer), position[i]})
				*e.at = nil
			}
		}
	}
	runtime.KeepAlive(objects)
	return suspects
}

// The runtime promises to keep findObject linkable.
//
//go:linkname findObject runtime.findObject
func findObject(p, refBase, refOff uintptr) (base uintptr, span unsafe.Pointer, index uintptr)

// allocationOf returns the start of the heap block that holds an address, or zero.
func allocationOf(address uintptr) uintptr {
	base, _, _ := findObject(address, 0, 0)
	return base
}

// startsAllocation reports whether h can have a Go finalizer. An object in
// static data or inside a larger allocation cannot.
func startsAllocation(h *Header) bool {
	// Go puts a header before the larger objects. No object here starts one word into its own block.
	const headerSize = 8
	address := Address(h.Value())
	base := allocationOf(address)
	return base == address || base+headerSize == address
}
