// Package tracemalloc is the module tracemalloc, as far as totals go.
//
// Go does not track single objects. The figures are the growth of its live heap, which
// is known after each collection, so a peak between two collections is missed.
package tracemalloc

import (
	"runtime"
	"runtime/metrics"
	"sync"

	py "github.com/krait-lang/krait/objects"
)

// Module is tracemalloc.
//
//krait:module tracemalloc
var Module = &py.ModuleDef{Name: "tracemalloc", Doc: "Estimates of the memory that a piece of code uses."}

// A trace holds sizes of the live heap.
type trace struct{ base, peak int }

var (
	mu     sync.Mutex
	active *trace // nil unless tracing
)

func liveHeap() int {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// watch notes the peak after every collection, while tr is active.
func (tr *trace) watch() {
	mu.Lock()
	defer mu.Unlock()
	if active == tr {
		tr.peak = max(tr.peak, liveHeap())
		runtime.AddCleanup(new(*byte), (*trace).watch, tr)
	}
}

// measure calls f with the active trace, if there is one, and the size of the live heap.
func measure(f func(tr *trace, live int)) {
	runtime.GC()
	mu.Lock()
	defer mu.Unlock()
	if active != nil {
		f(active, liveHeap())
	}
}

func setActive(tr *trace) {
	mu.Lock()
	defer mu.Unlock()
	active = tr
}

//krait:func tracemalloc.start(nframe=1, /)
func start(_ int) {
	if !isTracing() {
		tr := &trace{}
		setActive(tr)
		clearTraces()
		tr.watch()
	}
}

//krait:func tracemalloc.stop()
func stop() { setActive(nil) }

//krait:func tracemalloc.is_tracing()
func isTracing() bool { return active != nil } // only Python threads change it

//krait:func tracemalloc.clear_traces()
func clearTraces() { measure(func(tr *trace, live int) { *tr = trace{live, live} }) }

//krait:func tracemalloc.reset_peak()
func resetPeak() { measure(func(tr *trace, live int) { tr.peak = live }) }

//krait:func tracemalloc.get_traced_memory()
func tracedMemory() py.Value {
	var current, peak int
	measure(func(tr *trace, live int) {
		tr.peak = max(tr.peak, live)
		current, peak = max(0, live-tr.base), tr.peak-tr.base
	})
	return py.Pair(py.Int(current), py.Int(peak))
}

//krait:func tracemalloc.get_object_traceback(obj, /)
func objectTraceback(_ py.Value) py.Value { return py.None }

//krait:func tracemalloc.take_snapshot()
func takeSnapshot(t *py.Thread) error {
	return t.Errorf(py.NotImplementedError, "krait does not record where objects are allocated")
}
