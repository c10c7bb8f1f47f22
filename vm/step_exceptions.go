package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// excOrNil converts an exception or None.
func excOrNil(v py.Value) *py.Exception {
	if v.IsNone() {
		return nil
	}
	return py.Cast[py.Exception](v)
}

func isExceptionClass(v py.Value) bool {
	typ, ok := py.AsType(v)
	return ok && typ.IsSubtype(py.BaseException)
}

// instantiate returns the exception that v, an instance or a class, stands for,
// or nil if v is neither.
func (t *Thread) instantiate(v py.Value, args ...py.Value) (*py.Exception, error) {
	if exc, ok := py.AsException(v); ok || !isExceptionClass(v) {
		return exc, nil
	}
	instance, err := t.Call(v, args...)
	if err != nil {
		return nil, err
	}
	exc, ok := py.AsException(instance)
	if !ok {
		return nil, t.Errorf(py.TypeError, "calling %s should have returned an instance of BaseException, not %s", t.Show(v), t.Show(instance.Type().Value()))
	}
	return exc, nil
}

func stepRaise(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	var cause py.Value
	if in.Sub == 1 {
		cause = f.src(in.B)
	}
	return py.Value{}, t.RaiseFrom(f.src(in.A), cause)
}

// RaiseFrom is the raise statement. cause is zero if there is no from clause.
func (t *Thread) RaiseFrom(v, cause py.Value) error {
	exc, err := t.instantiate(v)
	if err != nil {
		return err
	}
	if exc == nil {
		return t.Errorf(py.TypeError, "exceptions must derive from BaseException")
	}
	if !cause.IsZero() {
		from, err := t.instantiate(cause)
		if err != nil {
			return err
		}
		if from == nil && !cause.IsNone() {
			return t.Errorf(py.TypeError, "exception causes must derive from BaseException")
		}
		exc.Cause, exc.SuppressContext = from, true
	}
	return t.Throw(exc)
}

// errorFrom returns a new exception that was caused by cause.
func (t *Thread) errorFrom(cause error, typ *py.Type, format string, args ...any) *py.Exception {
	exc, from := t.ExceptionOf(t.Errorf(typ, format, args...)), t.ExceptionOf(cause)
	exc.Cause, exc.Context, exc.SuppressContext = from, from, true
	return exc
}

func stepRaiseHandled(t *Thread, _ *Frame, _ *bc.Instr) (py.Value, error) {
	if t.Handled == nil {
		return py.Value{}, t.Errorf(py.RuntimeError, "No active exception to reraise")
	}
	return py.Value{}, t.Handled
}

func stepReraise(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return py.Value{}, py.Cast[py.Exception](f.src(in.A))
}

// handling is the state of a generator that is handling an exception.
type handling struct {
	own   *py.Exception
	outer *py.Exception // what its caller is handling, while it runs
}

// setHandled sets the exception that f is handling, and returns the one it was.
func (t *Thread) setHandled(f *Frame, exc *py.Exception) (previous *py.Exception) {
	g := f.Gen
	if g == nil {
		previous, t.Handled = t.Handled, exc
		return previous
	}
	if g.Handling == nil {
		g.Handling = &handling{outer: t.Handled}
	}
	previous, g.Handling.own, t.Handled = g.Handling.own, exc, exc
	if exc == nil {
		t.Handled, g.Handling = g.Handling.outer, nil
	}
	return previous
}

func stepPushExc(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return valueOrNone(t.setHandled(f, excOrNil(f.src(in.B)))), nil
}

func stepPopExc(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	_ = t.setHandled(f, excOrNil(f.src(in.A)))
	return f.next(nil)
}

func stepJumpExcMatch(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.test(t.Catches(f.src(in.C), f.src(in.B)))
}

// exceptClasses returns the classes that an except clause names.
func (t *Thread) exceptClasses(clause py.Value, buf *[1]py.Value) ([]py.Value, error) {
	buf[0] = clause
	classes := buf[:]
	if tup, ok := py.As[py.Tuple](clause, py.TupleType); ok {
		classes = tup.Items()
	}
	for _, class := range classes {
		if !isExceptionClass(class) {
			return nil, t.Errorf(py.TypeError, "catching classes that do not inherit from BaseException is not allowed")
		}
	}
	return classes, nil
}

// Catches reports whether "except clause" catches exc.
func (t *Thread) Catches(clause, exc py.Value) (bool, error) {
	if clause == exc.Type().Value() {
		return true, nil
	}
	classes, err := t.exceptClasses(clause, new([1]py.Value))
	for _, class := range classes {
		if exc.Type().IsSubtype(py.Cast[py.Type](class)) {
			return true, nil
		}
	}
	return false, err
}

// matchGroup is the intrinsic ExcGroupMatch.
func (t *Thread) matchGroup(f *Frame, exc, clause py.Value) (py.Value, error) {
	classes, err := t.exceptClasses(clause, new([1]py.Value))
	if err != nil {
		return py.Value{}, err
	}
	for _, class := range classes {
		if py.Cast[py.Type](class).IsSubtype(py.BaseExceptionGroup) {
			return py.Value{}, t.Errorf(py.TypeError, "catching ExceptionGroups with except* is not allowed. Use except instead.")
		}
	}
	match, rest := py.None, py.None
	if !exc.IsNone() {
		if match, rest, err = t.SplitGroup(excOrNil(exc), clause); err != nil {
			return py.Value{}, err
		}
	}
	if group := excOrNil(match); group != nil {
		if !exc.Type().IsSubtype(py.BaseExceptionGroup) {
			addTraceback(group, f)
		}
		_ = t.setHandled(f, group)
	}
	return py.NewTuple(match, rest).Value(), nil
}
