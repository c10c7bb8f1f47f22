package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// maxTracedDepth bounds the traceback of a MemoryError, which would otherwise keep every
// frame of a recursion that has filled the memory.
const maxTracedDepth = 1000

// unwind raises err in the innermost frame. It returns nil once some frame is
// ready to go on, or the exception once it has left base.
func (t *Thread) unwind(base *Frame, err error) error {
	exc := t.ExceptionOf(err)
	for {
		f := t.Frame
		code := f.Proc.Code
		h := code.HandlerAt(f.PC)
		if op := f.instr().Op; !code.Hidden && op != bc.Reraise && (op != bc.RaiseHandled || exc != t.Handled) && !t.dropsUnseen(f, h, exc) {
			if t.Depth <= maxTracedDepth || exc.Type != py.MemoryError {
				addTraceback(exc, f)
			}
			if t.Tracing {
				exc = t.traceException(f, exc)
			}
		}
		t.closeLoops(f, h)
		if in := f.instr(); f.Object != nil && (in.Op != bc.Reraise || in.Sub != bc.Cleanup) {
			f.Object.raisedAt = f.PC
		} else if f.Object != nil && h == nil {
			f.PC = f.Object.raisedAt
		}
		if h != nil {
			f.Regs[h.Reg], f.PC = exc.Value(), int(h.Target)
			return nil
		}
		if t.Tracing {
			if err := t.traceReturn(f, py.None, exc); err != nil {
				exc = t.ExceptionOf(err)
			}
		}
		if f.Gen != nil {
			exc = t.escapeGenerator(f.Gen, exc)
		}
		t.Pop()
		if f == base {
			return exc
		}
		if t.Frame.endsIteration(exc) {
			return nil
		}
	}
}

// dropsUnseen reports whether exc is new from a builtin or a slot, and h discards it
// before anything could look at it, as `except KeyError: x = None` does. It then needs
// no traceback, which would keep f and all its callers from being reused.
func (t *Thread) dropsUnseen(f *Frame, h *bc.Handler, exc *py.Exception) bool {
	if h == nil || !exc.Traceback.IsZero() || f.instr().Op == bc.Raise || t.Tracing || t.Recording {
		return false
	}
	clause := f.Proc.Code.Instrs[h.Target:]
	if len(clause) < 4 || clause[1].Op != bc.LoadGlobal || clause[2].Op != bc.JumpExcMatch || clause[2].C != clause[1].A {
		return false
	}
	ref, _ := f.Proc.Global(clause[1].C)
	if ref.Global == nil || ref.Global.V.Or(ref.Builtin.V) != exc.Type.Value() {
		return false
	}
	for pc, in := range clause[3:] {
		isLineMarker := in.Op == bc.Jump && in.A == h.Target+int32(pc)+4
		if !isLineMarker && (in.Op != bc.Move || in.B == h.Reg) {
			return in.Op == bc.PopExc
		}
	}
	return false
}

// endsIteration completes a ForIter whose __next__ raised StopIteration.
func (f *Frame) endsIteration(exc *py.Exception) bool {
	in := f.instr()
	if in.Op != bc.ForIter || !exc.Type.IsSubtype(py.StopIteration) {
		return false
	}
	f.PC = int(in.C)
	return true
}

// ExceptionOf returns the exception that err is. Any other error is a bug in a
// native module, and shows as a SystemError.
func (t *Thread) ExceptionOf(err error) *py.Exception {
	if exc, ok := err.(*py.Exception); ok {
		return exc
	}
	return t.Errorf(py.SystemError, "%v", err).(*py.Exception)
}
