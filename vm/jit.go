package vm

import (
	"iter"
	"math"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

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

	// Call runs a function whose Proc has Native code, given a value for each
	// parameter, with no frame. If both results are zero, it has done nothing.
	Call(t *Thread, fn *Function, args []py.Value) (result py.Value, err error)

	// Resume is Call for a generator whose place has code in Proc.Resumes. If the
	// result was returned rather than yielded, g may still be marked Running.
	Resume(t *Thread, g *Generator, sent py.Value) (result py.Value, err error)

	// Observe is called before every instruction, in nested dispatch loops too,
	// while t.Recording is set.
	Observe(t *Thread, f *Frame)

	// Materialize makes the chain from t.Frame show every active Python call.
	Materialize(t *Thread)

	// Forget lets go of what the profiles and code of procs may be alone in keeping alive.
	Forget(procs iter.Seq[*Proc])
}

// Thresholds are the initial values of the countdowns in a Proc.
type Thresholds struct {
	Loop, Entry int32
}

// Bulk returns how many more definitions the program has than a large script would.
func (vm *VM) Bulk() int {
	const largeScript = 600
	return max(vm.Definitions-largeScript, 0)
}

// SetJIT turns the JIT on. It must be called before any code runs.
func (vm *VM) SetJIT(jit JIT, thresholds Thresholds) {
	vm.JIT, vm.Thresholds = jit, thresholds
}

// ForgetProfiles prepares for a collection that the program has asked for, if it could
// tell what that frees.
func (vm *VM) ForgetProfiles() {
	if vm.JIT != nil && (vm.Interp.UsesWeakRefs || py.AnyFinalizers()) {
		vm.JIT.Forget(vm.liveProcs)
	}
}

// opObserve fills the shadow instructions, which the dispatch loop runs in
// place of the real ones while a recorder or a trace function is watching.
const opObserve = bc.Op(len(bc.Ops))

// shadow returns at least n shadow instructions.
func (vm *VM) shadow(n int) *bc.Instr {
	if len(vm.shadowInstrs) < n {
		vm.shadowInstrs = slices.Repeat([]bc.Instr{{Op: opObserve}}, 2*n)
	}
	return &vm.shadowInstrs[0]
}

func (t *Thread) observe(f *Frame) error {
	if t.Recording {
		t.VM.JIT.Observe(t, f)
	}
	if t.Tracing {
		return t.traceInstruction(f)
	}
	return nil
}

// mayCallCompiled reports whether a call can skip what entered does.
func (t *Thread) mayCallCompiled() bool { return !t.Tracing && t.VM.Interrupt.Load() == 0 }

// entered is the slow path of starting or resuming f. Its results are those of JIT.Hot.
func (t *Thread) entered(f *Frame) (py.Value, error) {
	if err := t.Poll(); err != nil {
		return py.Value{}, err
	}
	if t.Tracing {
		return py.Value{}, t.traceCall(f, nil)
	}
	if f.Gen != nil && f.instr().Op == bc.YieldFrom {
		return py.Value{}, nil
	}
	return t.hot(f, &f.Proc.EntryCountdown)
}

// looped is the slow path of Loop. Its results are those of JIT.Hot.
func (t *Thread) looped(f *Frame, in *bc.Instr) (py.Value, error) {
	if err := t.Poll(); err != nil {
		return py.Value{}, err
	}
	f.PC = int(in.A)
	return t.hot(f, &f.Proc.LoopCountdowns[in.B])
}

func (t *Thread) hot(f *Frame, countdown *int32) (py.Value, error) {
	switch {
	case *countdown >= 0:
	case t.VM.JIT == nil:
		*countdown = math.MaxInt32
	case t.Tracing:
		*countdown = t.VM.Thresholds.Loop
	default:
		return t.VM.JIT.Hot(t, f)
	}
	return py.Value{}, nil
}
