package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// throw raises the exception that args describe in g, or first in its delegate.
// If closing, a GeneratorExit closes the delegate instead.
func (t *Thread) throw(g *Generator, args []py.Value, closing bool) (result py.Value, done bool, err error) {
	if it := g.delegate(); !it.IsZero() {
		var handled bool
		if result, done, handled, err = t.throwInDelegate(g, it, args, closing); handled {
			return result, done, err
		}
	}
	if err == nil {
		var exc *py.Exception
		if exc, err = t.thrownException(args); err != nil {
			return py.Value{}, false, err
		}
		err = exc
	}
	return t.raiseIn(g, t.ExceptionOf(err))
}

// throwInDelegate passes a throw on to it. Unless handled is set, g is still to
// get err or, if that is nil, the original exception.
func (t *Thread) throwInDelegate(g *Generator, it py.Value, args []py.Value, closing bool) (result py.Value, done, handled bool, err error) {
	if err := t.checkDepth(); err != nil {
		return py.Value{}, false, true, err
	}
	t.PushGenerator(g)
	if closing && isGeneratorExit(args[0]) {
		err = t.closeIterator(it)
	} else if sub := native(it); sub != nil {
		result, done, err = t.throw(sub, args, closing)
	} else if method, lookupErr := t.LookupAttr(it, nameThrow.Str()); !method.IsZero() {
		result, done, err = outcome(t.Call(method, args...))
	} else {
		err, handled = lookupErr, lookupErr != nil
	}
	if err == nil && done {
		_ = g.produce(result, nil)
		result, err = t.Run(&g.Frame, nil)
		return result, g.State == Finished, true, err
	}
	t.Suspend(g)
	return result, false, handled || err == nil && !result.IsZero(), err
}

func isGeneratorExit(v py.Value) bool {
	typ, ok := py.AsType(v)
	if !ok {
		typ = v.Type()
	}
	return typ.IsSubtype(py.GeneratorExit)
}

// raiseIn resumes g by raising exc.
func (t *Thread) raiseIn(g *Generator, exc *py.Exception) (result py.Value, done bool, err error) {
	if err := t.checkIdle(g); err != nil {
		return py.Value{}, false, err
	}
	switch g.State {
	case Created:
		addTraceback(exc, &g.Frame)
		py.Cast[Traceback](exc.Traceback).Line = int(g.Proc.Code.FirstLine)
		g.finish()
		fallthrough
	case Finished:
		return py.Value{}, true, exc
	}
	t.PushGenerator(g)
	if g.Handling != nil {
		_ = t.Throw(exc) // sets the context
	}
	if t.Tracing {
		if err := t.traceCall(&g.Frame, exc); err != nil {
			exc = t.ExceptionOf(err)
		}
	}
	result, err = t.Run(&g.Frame, exc)
	return result, g.State == Finished, err
}

// thrownException returns the exception that the arguments of throw describe.
func (t *Thread) thrownException(args []py.Value) (*py.Exception, error) {
	var padded [3]py.Value
	copy(padded[:], args)
	class, value, tb := padded[0], padded[1].Or(py.None), padded[2].Or(py.None)
	if !tb.IsNone() && tb.Type() != TracebackType {
		return nil, t.Errorf(py.TypeError, "throw() third argument must be a traceback object")
	}
	exc, isInstance := py.AsException(class)
	var err error
	switch {
	case isInstance && !value.IsNone():
		return nil, t.Errorf(py.TypeError, "instance exception may not have a separate value")
	case isInstance:
	case !isExceptionClass(class):
		return nil, t.Errorf(py.TypeError, "exceptions must be classes or instances deriving from BaseException, not %s", class.Type().Name)
	case value.Type().IsSubtype(py.Cast[py.Type](class)):
		exc = py.Cast[py.Exception](value)
	case value.IsNone():
		exc, err = t.instantiate(class)
	case value.Type() == py.TupleType:
		exc, err = t.instantiate(class, py.Cast[py.Tuple](value).Items()...)
	default:
		exc, err = t.instantiate(class, value)
	}
	if err != nil {
		exc = t.ExceptionOf(err)
	}
	if !tb.IsNone() {
		exc.Traceback = tb
	}
	return exc, nil
}

// Close is g.close().
func (t *Thread) Close(g *Generator) (py.Value, error) {
	if g.settle(); g.State == Created || g.State == Suspended && g.instr().Op == bc.Yield && g.Proc.Code.HandlerAt(g.PC) == nil {
		g.State = Running // so that it cannot be resumed meanwhile
		t.closeLoops(&g.Frame, nil)
		g.finish()
	}
	if g.State == Finished {
		return py.None, nil
	}
	result, done, err := t.throw(g, []py.Value{py.GeneratorExit.Value()}, true)
	switch {
	case err != nil && py.IsError(err, py.GeneratorExit):
		return py.None, nil
	case err == nil && !done:
		return py.Value{}, t.Errorf(py.RuntimeError, "%s ignored GeneratorExit", g.kind())
	}
	return result, err
}

func (t *Thread) closeIterator(it py.Value) error {
	if g := native(it); g != nil {
		_, err := t.Close(g)
		return err
	}
	method, err := t.LookupAttr(it, nameClose.Str())
	if err != nil {
		t.Unraisable(err, "Exception ignored while closing generator "+t.Show(it), py.None)
		return nil
	}
	if !method.IsZero() {
		_, err = t.Call(method)
	}
	return err
}

// escapeGenerator returns what exc becomes as it leaves g.
func (t *Thread) escapeGenerator(g *Generator, exc *py.Exception) *py.Exception {
	switch {
	case exc.Type.IsSubtype(py.StopIteration):
		return t.errorFrom(exc, py.RuntimeError, "%s raised StopIteration", g.kind())
	case g.Type == AsyncGeneratorType && exc.Type.IsSubtype(py.StopAsyncIteration):
		return t.errorFrom(exc, py.RuntimeError, "async generator raised StopAsyncIteration")
	}
	return exc
}
