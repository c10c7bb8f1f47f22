package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// unwind raises err in the innermost frame. It returns nil once some frame is
// ready to go on, or the exception once it has left base.
func (t *Thread) unwind(base *Frame, err error) error {
	exc := t.ExceptionOf(err)
	for {
		f := t.Frame
		code := f.Proc.Code
		if op := f.instr().Op; !code.Hidden && op != bc.Reraise && (op != bc.RaiseHandled || exc != t.Handled) {
			addTraceback(exc, f)
			if t.Tracing {
				exc = t.traceException(f, exc)
			}
		}
		h := code.HandlerAt(f.PC)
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
