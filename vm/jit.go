package vm

import py "github.com/krait-lang/krait/objects"

// JIT is what the interpreter needs from a compiler of hot code.
type JIT interface {
	// Hot is called when a countdown of f.Proc is negative after its decrement,
	// and must reset it. f is t.Frame. Its PC is at the loop's header, at 0 with
	// the arguments bound and the closure copied, or just after the Yield at
	// which a generator was resumed.
	//
	// A non-zero result means that f, which is still t.Frame, returned it; or
	// yielded it, if f.Gen.State is now Suspended and f.PC is at that Yield.
	// Otherwise Hot may have pushed frames and changed PCs and registers. The
	// interpreter goes on at t.Frame and its PC, raising err there if it is not nil.
	Hot(t *Thread, f *Frame) (result py.Value, err error)

	// Observe is called before every instruction, in nested dispatch loops too,
	// while t.Recording is set.
	Observe(t *Thread, f *Frame)

	// Materialize makes the chain from t.Frame show every active Python call.
	Materialize(t *Thread)
}

// Thresholds are the initial values of the countdowns in a Proc.
type Thresholds struct {
	Loop, Entry int32
}

// SetJIT turns the JIT on. It must be called before any code runs.
func (vm *VM) SetJIT(jit JIT, thresholds Thresholds) {
	vm.JIT, vm.Thresholds = jit, thresholds
}
