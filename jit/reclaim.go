package jit

import (
	"slices"
	"weak"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/vm"
)

// minPrune is how much machine code may be installed between searches for the code
// of functions that have died. The search costs a collection.
const minPrune = 2 << 20

// A reclaimer frees the machine code that can never run again.
type reclaimer struct {
	// retired units have been replaced. The first stuck were on a stack when last looked at.
	retired []*unit
	stuck   int
	// survivors is the size of the code that outlived the last search.
	survivors int
	// outlived has the addresses of the objects that Forget has let go of.
	outlived map[uintptr]bool
}

// A watcher lets the facts that a unit depends on, which may last for ever, reach it
// without keeping it and its function alive.
type watcher struct{ unit weak.Pointer[unit] }

// Invalidate implements py.Watcher.
func (w watcher) Invalidate() {
	if u := w.unit.Value(); u != nil {
		u.Invalidate()
	}
}

// Stale implements py.Watcher.
func (w watcher) Stale() bool {
	u := w.unit.Value()
	return u == nil || u.invalid
}

// runningCode returns the code that has a frame on the stack of any thread.
func runningCode(machine *vm.VM) map[*bridge.Code]bool {
	running := map[*bridge.Code]bool{}
	for _, t := range machine.Threads {
		if th, ok := t.JITState.(*thread); ok && th.stack != nil {
			var last *bridge.Code
			for code := range th.stack.Codes {
				if code != last {
					running[code], last = true, code
				}
			}
		}
	}
	return running
}

func (e *Engine) freeRetired(machine *vm.VM) {
	if len(e.retired) == 0 {
		return
	}
	running := runningCode(machine)
	e.retired = slices.DeleteFunc(e.retired, func(u *unit) bool {
		if running[u.code] {
			return false
		}
		u.code.Free()
		u.code, u.origins, u.failures = nil, nil, nil
		return true
	})
	e.stuck = len(e.retired)
}

// pruneIfDue frees the code of dead functions, each time that the code has doubled.
func (e *Engine) pruneIfDue(machine *vm.VM) {
	if e.arena.Used() >= 2*e.survivors+minPrune {
		e.arena.Prune(runningCode(machine))
		e.survivors = e.arena.Used()
	}
}
