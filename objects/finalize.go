package objects

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"sync"
	"unsafe"
	"weak"
)

// This file runs __del__ methods and the callbacks of weak references.
//
// Go's collector decides what is dead. An object with a Del slot has a weak
// pointer, which says that it has died, and a Go finalizer, which hands it back.
// After each collection a Python thread sweeps: it finds the weak pointers that
// were cleared and calls what they owe. finalize_cycles.go deals with the
// objects that Go's finalizers never reach.

// collector belongs to the process, as Go's does. Only the thread that may run
// Python code touches it.
var collector struct {
	interp *Interp
	armed  bool // whether collections are followed by sweeps

	mortals   map[uintptr]probe // the objects whose Del is yet to be called, by address
	lastBirth int
	referents map[uintptr]*referent // the targets of weak references, by address
	dying     []Value               // dead, and waiting for Del
	owed      []*WeakRef            // cleared, and waiting for the callback
	calling   int                   // the number of threads that are serving those two queues

	// searchAt is the number of mortals at which a sweep looks for cycles.
	searchAt int
}

// A probe tells whether an object has died, and gets it back either way.
type probe struct {
	object weak.Pointer[Header]
	block  uintptr // where its allocation starts
	offset uintptr // of the object in that
	birth  int
}

// revived receives the allocations that Go's finalizers hand back.
var revived struct {
	sync.Mutex
	arrival sync.Cond
	blocks  map[uintptr]*Header
}

// blockOf returns the start of v's allocation.
func blockOf(v Value) *Header {
	if o := AttrsOf(v); o != nil {
		return &o.Header
	}
	return v.P
}

func newProbe(v Value) probe {
	block := blockOf(v)
	runtime.SetFinalizer(block, func(block *Header) {
		revived.Lock()
		revived.blocks[Address(block.Value())] = block
		revived.Unlock()
		revived.arrival.Broadcast()
	})
	start := Address(block.Value())
	collector.lastBirth++
	return probe{weak.Make(v.P), start, Address(v) - start, collector.lastBirth}
}

// take ends the probe and returns its object.
func (p probe) take() (v Value, died bool) {
	if h := p.object.Value(); h != nil {
		runtime.SetFinalizer((*Header)(unsafe.Add(unsafe.Pointer(h), -int(p.offset))), nil)
		return h.Value(), false
	}
	revived.Lock()
	defer revived.Unlock()
	for revived.blocks[p.block] == nil {
		revived.arrival.Wait()
	}
	block := revived.blocks[p.block]
	delete(revived.blocks, p.block)
	return (*Header)(unsafe.Add(unsafe.Pointer(block), p.offset)).Value(), true
}

// TrackFinalizer has the Del slot of v called once v is unreachable. That
// happens by itself for an instance of a class. v must start its allocation.
func TrackFinalizer(v Value) {
	armCollector()
	if _, tracked := collector.mortals[Address(v)]; !tracked {
		collector.mortals[Address(v)] = newProbe(v)
	}
}

// AnyFinalizers reports whether some object has a finalizer that has not run.
func AnyFinalizers() bool { return len(collector.mortals) > 0 }

// ForgetFinalizer undoes TrackFinalizer.
func ForgetFinalizer(v Value) {
	if p, tracked := collector.mortals[Address(v)]; tracked {
		delete(collector.mortals, Address(v))
		p.take()
	}
}

// IsFinalized reports whether the __del__ of v has been called.
func IsFinalized(v Value) bool {
	_, tracked := collector.mortals[Address(v)]
	return v.Type().Del != nil && v.Type().class != nil && !tracked
}

func armCollector() {
	if collector.armed {
		return
	}
	collector.armed = true
	collector.mortals, collector.referents = map[uintptr]probe{}, map[uintptr]*referent{}
	revived.blocks, revived.arrival.L = map[uintptr]*Header{}, &revived.Mutex
	if rt := collector.interp.Runtime; rt != nil {
		sweepAfterCollections(rt)
	}
}

func sweepAfterCollections(rt Runtime) {
	AfterCollection(func() {
		rt.Later(func(t *Thread) {
			if sweepAfterCollections(rt); collector.calling > 0 {
				return // a finalizer that has started ends before the next one starts
			}
			t.sweep(false)
			if !t.Interp.ManualCollection && len(collector.mortals) > collector.searchAt {
				t.sweep(true)
			}
		})
	})
}

// CollectGarbage is gc.collect. It returns the number of dead objects that it has met.
func (t *Thread) CollectGarbage() (dead int) {
	// What a finalizer or a callback lets go of is found by the next round.
	const maxRounds = 8
	for range maxRounds {
		t.dropCaches()
		runtime.GC()
		n, called := t.sweep(true)
		if dead += n; !called {
			break
		}
	}
	return dead
}

// dropCaches forgets the references that no program can see.
func (t *Thread) dropCaches() {
	clear(lookupCache[:])
	dropChunks()
	if rt := t.Interp.Runtime; rt != nil {
		rt.DropCaches(t)
	}
}

// sweep serves the objects that have died, and reports whether that ran Python code.
func (t *Thread) sweep(searchCycles bool) (dead int, called bool) {
	dead = buryMortals(func(p probe) bool { return p.object.Value() == nil }) + clearDeadReferents()
	called = t.callFinalizers() // first, because an object that waits for its Del keeps others alive
	if searchCycles && len(collector.mortals) > 0 {
		dead += t.findDeadCycles()
		collector.searchAt = 2*len(collector.mortals) + 16
		n, more := t.sweep(false)
		dead, called = dead+n, called || more
	}
	return dead, called
}

// buryMortals queues the chosen mortals for their Del, oldest first.
func buryMortals(chosen func(probe) bool) int {
	var probes []probe
	maps.DeleteFunc(collector.mortals, func(_ uintptr, p probe) bool {
		bury := chosen(p)
		if bury {
			probes = append(probes, p)
		}
		return bury
	})
	slices.SortFunc(probes, func(a, b probe) int { return cmp.Compare(a.birth, b.birth) })
	for _, p := range probes {
		v, _ := p.take()
		collector.dying = append(collector.dying, v)
	}
	return len(probes)
}

// shift removes the first element of a queue.
func shift[T any](queue *[]T) (first T) {
	first, (*queue)[0] = (*queue)[0], first
	*queue = (*queue)[1:]
	return first
}

func (t *Thread) callFinalizers() (called bool) {
	handled := t.Handled
	t.Handled = nil
	collector.calling++
	for ; len(collector.owed) > 0; called = true {
		shift(&collector.owed).notify(t)
	}
	for ; len(collector.dying) > 0; called = true {
		t.callDel(shift(&collector.dying))
	}
	collector.calling--
	t.Handled = handled
	return called
}

func (t *Thread) callDel(v Value) {
	del := v.Type().Del
	if del == nil {
		return
	}
	if err := del(t, v); err != nil {
		t.unraisableCall(err, "deallocator", v.Type().Lookup(dunderDel.Str()))
	}
}

func (t *Thread) unraisableCall(err error, role string, f Value) {
	context, _ := t.Sprintf("Exception ignored while calling %s %v", role, ReprOf(f)) // empty if the repr fails too
	t.Unraisable(err, context, Value{})
}

// FinalizeAll calls every Del that is still due, at the end of the program.
func (t *Thread) FinalizeAll() {
	buryMortals(func(probe) bool { return true })
	t.callFinalizers()
}
