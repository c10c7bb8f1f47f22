// Package gc is the module gc. Go's collector does the work, so there are no
// generations, and the thresholds are remembered but have no effect.
package gc

import (
	"runtime"
	"slices"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is gc.
//
//krait:module gc
var Module = &py.ModuleDef{Name: "gc", Doc: "Access to the garbage collector.", Init: func(_ *py.Thread, m *py.Module) error {
	callbacks = py.NewList()
	m.Add("callbacks", callbacks.Value())
	m.Add("garbage", py.NewList().Value())
	m.Add("DEBUG_STATS", py.Int(1))
	m.Add("DEBUG_COLLECTABLE", py.Int(2))
	m.Add("DEBUG_UNCOLLECTABLE", py.Int(4))
	m.Add("DEBUG_SAVEALL", py.Int(32))
	m.Add("DEBUG_LEAK", py.Int(38))
	return nil
}}

const generations = 3

// The collector belongs to the process, and so do its settings.
var (
	callbacks  *py.List
	thresholds = [generations]int{2000, 10, 10}
	debugFlags int
	collected  int
	frozen     int
	collecting bool
)

//krait:func gc.enable()
func enable(t *py.Thread) { t.Interp.ManualCollection = false }

//krait:func gc.disable()
func disable(t *py.Thread) { t.Interp.ManualCollection = true }

//krait:func gc.isenabled()
func isEnabled(t *py.Thread) bool { return !t.Interp.ManualCollection }

//krait:func gc.collect(generation=2)
func collect(t *py.Thread, generation int) (int, error) {
	if generation < 0 || generation >= generations {
		return 0, t.Errorf(py.ValueError, "invalid generation")
	}
	if collecting {
		return 0, nil
	}
	collecting = true
	announce(t, "start", generation, 0)
	vm.ThreadOf(t).VM.ForgetProfiles()
	dead := t.CollectGarbage()
	pyio.CloseDropped()
	collected += dead
	announce(t, "stop", generation, dead)
	collecting = false
	return dead, nil
}

func summary(name string, n, dead int) py.Value {
	d := py.NewDict()
	d.SetString(name, py.Int(n))
	d.SetString("collected", py.Int(dead))
	d.SetString("uncollectable", py.Int(0))
	return d.Value()
}

func announce(t *py.Thread, phase string, generation, dead int) {
	for _, f := range callbacks.Values() {
		if _, err := t.Call(f, py.String(phase), summary("generation", generation, dead)); err != nil {
			t.Unraisable(err, "Exception ignored while calling GC callback", f)
		}
	}
}

//krait:func gc.get_stats()
func stats() *py.List {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return py.NewList(summary("collections", 0, 0), summary("collections", 0, 0), summary("collections", int(m.NumGC), collected))
}

//krait:func gc.get_count()
func count() *py.Tuple { return py.NewTuple(py.Int(0), py.Int(0), py.Int(0)) }

//krait:func gc.get_threshold()
func threshold() *py.Tuple {
	return py.NewTuple(py.Int(thresholds[0]), py.Int(thresholds[1]), py.Int(thresholds[2]))
}

//krait:func gc.set_threshold(threshold0, threshold1=-1, threshold2=-1, /)
func setThreshold(young, middle, old int) {
	for i, n := range [...]int{young, middle, old} {
		if n >= 0 {
			thresholds[i] = n
		}
	}
}

//krait:func gc.get_debug()
func debug() int { return debugFlags }

//krait:func gc.set_debug(flags, /)
func setDebug(flags int) { debugFlags = flags }

//krait:func gc.freeze()
func freeze(t *py.Thread) { frozen = reachable(t).N }

//krait:func gc.unfreeze()
func unfreeze() { frozen = 0 }

//krait:func gc.get_freeze_count()
func freezeCount() int { return frozen }

//krait:func gc.is_tracked(obj, /)
func isTracked(v py.Value) bool { return py.IsContainer(v) }

//krait:func gc.is_finalized(obj, /)
func isFinalized(v py.Value) bool { return py.IsFinalized(v) }

// reachable lists the containers that a program can reach.
func reachable(t *py.Thread) *py.List {
	list := py.NewList()
	t.WalkHeap(func(v py.Value, first bool) bool {
		if first && py.IsContainer(v) {
			list.Append(v)
		}
		return true
	})
	return list
}

//krait:func gc.get_objects(generation=None)
func objects(t *py.Thread, generation py.Value) (*py.List, error) {
	if generation.IsNone() {
		return reachable(t), nil
	}
	switch n, err := t.AsInt(generation); {
	case err != nil:
		return nil, err
	case n < 0:
		return nil, t.Errorf(py.ValueError, "generation parameter cannot be negative")
	case n >= generations:
		return nil, t.Errorf(py.ValueError, "generation parameter must be less than the number of available generations (%d)", generations)
	case n < generations-1:
		return py.NewList(), nil
	}
	return reachable(t), nil
}

//krait:func gc.get_referents(*objs)
func referents(holders []py.Value) *py.List {
	var all []py.Value
	for _, v := range holders {
		all = append(all, py.Referents(v)...)
	}
	return py.NewList(all...)
}

//krait:func gc.get_referrers(*objs)
func referrers(t *py.Thread, targets []py.Value) *py.List {
	list := py.NewList()
	for _, holder := range reachable(t).Values() {
		if slices.ContainsFunc(py.Referents(holder), func(v py.Value) bool { return slices.Contains(targets, v) }) {
			list.Append(holder)
		}
	}
	return list
}
