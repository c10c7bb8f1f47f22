package jit

import (
	"fmt"
	"slices"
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

func (th *thread) hasStack() bool {
	if th.stack == nil {
		var err error
		if th.stack, err = th.engine.arena.NewStack(unsafe.Pointer(th.Thread), &th.VM.Interrupt); err != nil {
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
	if e.active == 0 && e.retired != nil {
		e.freeRetired()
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
	e.active--
	if th.Recording = false; recording {
		th.record(0)
	}
	return py.Value{P: (*py.Header)(result.Ptr), Bits: result.Bits}
}

// finishCall runs to its end, in the interpreter, a native call whose callee has
// just exited. depth counts the callee.
func finishCall(t *vm.Thread, depth int) (py.Value, error) {
	base, err := t.JITState.(*thread).takeExit(nil, depth)
	return t.Run(base, err)
}

// takeExit puts on the chain the frames of the native frame that has just exited,
// and returns the outermost and any error to raise in the innermost. root is the
// outermost if the interpreter already has that.
func (th *thread) takeExit(root *vm.Frame, depth int) (base *vm.Frame, err error) {
	exit := th.stack.TakeExit()
	u := exit.Code.Data.(*unit)
	r, wasExposed := th.exposed[exit.ID]
	if wasExposed {
		delete(th.exposed, exit.ID)
		u.exposed--
		u.mustExit = u.invalid || u.exposed > 0
	} else {
		r = &th.restorer
	}
	err = r.Restore(th.Thread, exit, root)
	if !wasExposed {
		th.Frame = link(r.Frames, th.Frame)
	}
	base, th.Depth = r.Frames[0], depth+len(r.Frames)-1
	r.Reset()
	exit.Release()

	e, origin := th.engine, u.origins[exit.Origin]
	if e.Dump["exits"] {
		e.logf("exits", "exit from %s: %v at %s", u.name, origin.Reason, describe(origin))
	}
	if e.Report != nil && origin.Reason != build.Polled {
		e.Report.Exited(origin)
	}
	if e.stressCountdown <= 0 && e.Stress != 0 {
		e.stressCountdown = 1 + e.stressRandom.Int64N(1<<e.stressRandom.IntN(12))
	}
	switch origin.Reason {
	case build.Guarded, build.Unexplored:
		if exit.Hoisted {
			th.record(roundBudget)
		}
		th.record(exitBudget)
		e.noteFailure(th, u, failure{exit.Origin, exit.Hoisted})
	case build.Raised:
		// Look for a handler that the unit could include.
		if site := origin.Site(); !site.Raises || site.Version != origin.Version {
			th.record(exitBudget)
			e.noteFailure(th, u, failure{exit.Origin, false})
		}
	case build.Polled:
		err = th.Poll()
	}
	return base, err
}

// link chains frames onto under, which may be the first of them, and returns the last.
func link(frames []*vm.Frame, under *vm.Frame) *vm.Frame {
	for _, f := range frames {
		if f != under {
			f.Back, under = under, f
		}
	}
	return under
}

// Materialize implements vm.JIT. The native frames that it exposes exit as soon as
// control returns to them, and go on with the frames that it has made.
func (e *Engine) Materialize(t *vm.Thread) {
	th, _ := t.JITState.(*thread)
	if th == nil || len(th.roots) == 0 {
		return
	}
	var natives []bridge.Frame
	for f := range th.stack.Walk {
		natives = append(natives, *f)
	}
	callees := map[*vm.Frame]*vm.Frame{}
	for f := t.Frame; f != nil; f = f.Back {
		callees[f.Back] = f
	}
	level, under := 0, (*vm.Frame)(nil)
	for _, native := range slices.Backward(natives) {
		var taken *vm.Frame
		if native.Level != level {
			r := th.roots[native.Level-1]
			// A call made straight from machine code goes on from that code's frames.
			if level == 0 || r.frame != th.roots[level-1].frame {
				under = r.frame
			}
			if level = native.Level; r.taken {
				taken = r.frame
			}
		}
		if r := th.exposed[native.ID]; r != nil {
			under = r.Frames[len(r.Frames)-1]
			continue
		}
		callee := callees[under]
		under = link(th.expose(&native, taken), under)
		if callees[under] = callee; callee != nil {
			callee.Back = under
		} else {
			t.Frame = under
		}
	}
}

func (th *thread) expose(native *bridge.Frame, root *vm.Frame) []*vm.Frame {
	r := &build.Restorer{}
	_ = r.Restore(th.Thread, native, root) // a call's snapshot raises nothing
	r.Keep()
	if th.exposed == nil {
		th.exposed = map[uintptr]*build.Restorer{}
	}
	th.exposed[native.ID] = r
	u := native.Code.Data.(*unit)
	u.exposed++
	u.mustExit = true
	return r.Frames
}

func describe(o build.Origin) string {
	code := o.Proc.Code
	return fmt.Sprintf("%s:%d %s", code.QualName, code.Positions[o.PC].Line, code.InstrString(int(o.PC)))
}

// Sweep lets gc.collect free what only finished machine code refers to.
func (th *thread) Sweep() {
	if th.stack != nil {
		th.stack.Sweep()
	}
}
