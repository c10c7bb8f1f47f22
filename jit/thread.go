package jit

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/build"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// thread is the JIT's part of a Python thread.
type thread struct {
	*vm.Thread
	engine *Engine

	recorder profile.Recorder
	budget   int // instructions left to record
	// extensions keeps a recording from following the program out of its hot part for long.
	extensions int

	stack *bridge.Stack // made when first needed
	// roots has an element for each entry into machine code, outermost first.
	roots    []root
	restorer build.Restorer
	// exposed holds the native frames that the program has looked at, by ID.
	exposed map[uintptr]*build.Restorer
}

// A root is the innermost of the interpreter's frames at an entry into machine code.
type root struct {
	frame *vm.Frame
	// taken is set if the code runs that frame, rather than a call made from it.
	taken bool
}

func (e *Engine) threadOf(t *vm.Thread) *thread {
	th, ok := t.JITState.(*thread)
	if !ok {
		th = &thread{Thread: t, engine: e}
		t.JITState = th
	}
	return th
}

// limitPerStack keeps native stacks, which are seldom filled, from taking much of a limited address space.
const limitPerStack = 64

func (th *thread) hasStack() bool {
	if th.stack == nil {
		var err error
		if th.stack, err = th.engine.arena.NewStack(py.MemoryLimit()/limitPerStack, unsafe.Pointer(th.Thread), &th.VM.Interrupt); err != nil {
			th.engine.logf("units", "no machine code: %v", err)
			th.engine.Off = true
		}
	}
	return th.stack != nil
}

// Free is called when the thread ends.
func (th *thread) Free() {
	if th.stack != nil {
		th.stack.Free()
	}
}

// How many instructions are recorded from an entry, and after an exit. Whenever
// one shows something new, the recording goes on for at least roundBudget more.
const (
	roundBudget   = 400
	exitBudget    = 40
	maxExtensions = 1000
)

func (th *thread) record(budget int) {
	if !th.Recording {
		th.recorder.Break()
	}
	if th.Recording = true; budget > 0 {
		th.budget, th.extensions = max(th.budget, budget), maxExtensions
	}
}

// Observe implements vm.JIT.
func (e *Engine) Observe(t *vm.Thread, f *vm.Frame) {
	th := t.JITState.(*thread)
	if th.recorder.Record(f) {
		e.learned++
		if th.extensions > 0 {
			th.budget, th.extensions = max(th.budget, roundBudget), th.extensions-1
		}
	}
	th.budget--
	t.Recording = th.budget > 0
}

// run enters u from f, and returns as Hot does.
func (th *thread) run(u *unit, f *vm.Frame) (py.Value, error) {
	depth := th.Depth
	if !th.hasRoom() {
		return py.Value{}, nil
	}
	var result py.Value
	switch en := u.entry; {
	case en.byCall:
		result = th.enter(u, root{f, true}, unsafe.Pointer(f.Func), f.Regs[:f.Proc.Code.NumParams()])
	case en.byResume && f.PC > 0:
		result = th.enter(u, root{f, true}, unsafe.Pointer(f.Gen), f.Regs[f.Proc.Code.Instrs[f.PC-1].A:][:1])
	case en.byResume:
		result = th.enter(u, root{f, true}, unsafe.Pointer(f.Gen), nil)
	default:
		result = th.enter(u, root{f, true}, unsafe.Pointer(f), nil)
	}
	if !result.IsZero() {
		th.Depth = depth
		return result, nil
	}
	_, err := th.takeExit(f, depth)
	return py.Value{}, err
}

// Call implements vm.JIT.
func (e *Engine) Call(t *vm.Thread, fn *vm.Function, args []py.Value) (py.Value, error) {
	return e.threadOf(t).call(fn.Proc, 0, nil, unsafe.Pointer(fn), args)
}

// Resume implements vm.JIT.
func (e *Engine) Resume(t *vm.Thread, g *vm.Generator, sent py.Value) (py.Value, error) {
	return e.threadOf(t).call(g.Proc, g.ResumePC(), g, unsafe.Pointer(g), []py.Value{sent})
}

// call runs the unit at pc, for a function or else for g, with no frame.
func (th *thread) call(p *vm.Proc, pc int, g *vm.Generator, first unsafe.Pointer, args []py.Value) (result py.Value, err error) {
	t, depth := th.Thread, th.Depth
	if !th.hasRoom() {
		return py.Value{}, nil
	}
	if err := t.Enter(""); err != nil {
		return py.Value{}, err
	}
	if t.Depth++; g != nil {
		g.State = vm.Running
	}
	u := p.Profile.(*profile.Proc).Entries.(*entries).byPC[pc].unit
	if result = th.enter(u, root{frame: t.Frame}, first, args); result.IsZero() {
		result, err = finishCall(t, depth+1)
	}
	t.Depth = depth
	t.Leave()
	return result, err
}

func (th *thread) hasRoom() bool {
	return th.Depth+build.MaxInlineDepth < th.Interp.RecursionLimit && (th.stack != nil || th.hasStack())
}

// enter runs the code of u, and returns the zero Value if it exits.
func (th *thread) enter(u *unit, r root, first unsafe.Pointer, params []py.Value) py.Value {
	e := th.engine
	if len(e.retired) > e.stuck {
		e.freeRetired(th.VM)
	}
	var args [ir.MaxWords / 2]bridge.Word
	args[0].Ptr = first
	for i, v := range params {
		args[i+1] = bridge.Word{Ptr: unsafe.Pointer(v.P), Bits: v.Bits}
	}
	recording := th.Recording
	th.Recording = false
	e.active++
	th.roots = append(th.roots, r)
	result := th.stack.Enter(u.code, args[:1+len(params)])
	th.roots = th.roots[:len(th.roots)-1]
	if e.active--; e.active == 0 {
		py.LeaveZone()
	}
	if th.Recording = false; recording {
		th.record(0)
	}
	return py.Value{P: (*py.Header)(result.Ptr), Bits: result.Bits}
}

// Sweep lets gc.collect free what only finished machine code refers to.
func (th *thread) Sweep() {
	// A stale pointer to a pooled frame would keep alive whatever last escaped with it.
	th.recorder.Break()
	clear(th.roots[len(th.roots):cap(th.roots)])
	th.engine.freeRetired(th.VM)
	if th.stack != nil {
		th.stack.Sweep()
	}
}
