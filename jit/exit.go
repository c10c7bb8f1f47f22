package jit

import (
	"fmt"
	"slices"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/build"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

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
	if wasExposed {
		th.Frame = r.Frames[len(r.Frames)-1]
	} else {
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
		f := failure{exit.Origin, exit.Hoisted}
		if exit.Hoisted && u.isInstructive(f) {
			th.record(roundBudget)
		} else if u.isInstructive(f) {
			th.record(exitBudget)
		}
		e.noteFailure(th, u, f)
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
