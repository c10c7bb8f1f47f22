package vm

import (
	"fmt"

	py "github.com/krait-lang/krait/objects"
)

// FrameObject is a Python frame object.
type FrameObject struct {
	py.Header
	Frame *Frame

	gen      *Generator // set by gi_frame
	finished bool
	raisedAt int      // the pc of the last exception, apart from clean-up code
	extra    *py.Dict // names stored in f_locals that are not variables
	tracing  *frameTracing
}

// FrameType is the type of frame objects.
//
//krait:type FrameObject
var FrameType = &py.Type{Name: "frame"}

// Escape returns the frame object of f.
func (f *Frame) Escape() *FrameObject {
	if f.Object == nil {
		f.Object = &FrameObject{Header: py.Header{Type: FrameType}, Frame: f, gen: f.Gen}
	}
	return f.Object
}

// finish notes that the frame has left the chain for good. It keeps its variables
// and its caller, which therefore must not be reused either.
func (obj *FrameObject) finish() {
	f := obj.Frame
	obj.finished = true
	clear(f.Regs[len(f.Proc.Code.Locals):])
	if f.Back != nil {
		f.Back.Escape()
	}
}

// unstarted reports whether the frame belongs to a generator that has not run yet.
func (obj *FrameObject) unstarted() bool { return obj.gen != nil && obj.gen.State == Created }

//krait:slot frame.Repr
func frameRepr(t *py.Thread, obj *FrameObject) *py.Str {
	code := obj.Frame.Proc.Code
	return py.NewStr(fmt.Sprintf("<frame at %#x, file %s, line %d, code %s>", py.Address(obj.Value()), py.QuoteStr(code.Filename), frameLine(t, obj), code.Name))
}

// current returns the frame, with any state that compiled code held written back.
func (obj *FrameObject) current(t *py.Thread) *Frame {
	ThreadOf(t).CurrentFrame()
	if obj.gen != nil {
		obj.gen.settle()
	}
	return obj.Frame
}

//krait:getter frame.f_back
func frameBack(t *py.Thread, obj *FrameObject) py.Value {
	if back := obj.current(t).Caller(); back != nil {
		return back.Escape().Value()
	}
	return py.None
}

//krait:getter frame.f_code
func frameCode(obj *FrameObject) *Code { return obj.Frame.Proc.Code }

//krait:getter frame.f_globals
func frameGlobals(obj *FrameObject) *py.Dict { return obj.Frame.Proc.Globals }

//krait:getter frame.f_builtins
func frameBuiltins(obj *FrameObject) py.Value { return obj.Frame.Proc.Builtins }

//krait:getter frame.f_lasti
func frameOffset(t *py.Thread, obj *FrameObject) int { return obj.current(t).PC * offsetUnit }

//krait:getter frame.f_lineno
func frameLine(t *py.Thread, obj *FrameObject) int {
	if obj.unstarted() || obj.tracing != nil && obj.tracing.atDefinition {
		return int(obj.Frame.Proc.Code.FirstLine)
	}
	f := obj.current(t)
	if state := obj.tracing; state != nil && state.lastPC == f.PC && state.lastLine > 0 {
		return state.lastLine // which differs at an implied instruction
	}
	return f.Line()
}

//krait:getter frame.f_generator
func frameGenerator(obj *FrameObject) py.Value {
	if obj.finished {
		return py.None
	}
	return valueOrNone(obj.gen)
}

//krait:getter frame.f_locals
func frameLocals(t *py.Thread, obj *FrameObject) py.Value {
	t.Interp.LocalsObservable.Trip()
	if f := obj.current(t); !f.Locals.IsZero() && f.snapshot().Len() == 0 {
		return f.Locals
	}
	return (&localsProxy{py.Header{Type: LocalsProxyType}, obj}).Value()
}

//krait:method frame.clear()
func frameClear(t *py.Thread, obj *FrameObject) error {
	switch obj.current(t); {
	case obj.unstarted():
		ThreadOf(t).finalize(obj.gen)
	case obj.finished:
	case obj.gen != nil && obj.gen.State == Suspended:
		return t.Errorf(py.RuntimeError, "cannot clear a suspended frame")
	default:
		return t.Errorf(py.RuntimeError, "cannot clear an executing frame")
	}
	clear(obj.Frame.Regs)
	obj.extra = nil
	return nil
}
