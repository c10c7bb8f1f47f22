package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// coroutineWrapper is the iterator that a coroutine's __await__ returns.
type coroutineWrapper struct {
	py.Header
	coroutine *Generator
}

//krait:type coroutineWrapper
var coroutineWrapperType = &py.Type{Name: "coroutine_wrapper"}

//krait:slot coroutine.Await
func coroutineAwait(g *Generator) *coroutineWrapper {
	return &coroutineWrapper{py.Header{Type: coroutineWrapperType}, g}
}

//krait:getter coroutine.cr_origin
func coroutineOrigin(g *Generator) py.Value {
	if g.async == nil {
		return py.None
	}
	return g.async.origin
}

//krait:slot coroutine_wrapper.Next
func wrapperNext(t *py.Thread, w *coroutineWrapper) (py.Value, error) {
	return generatorNext(t, w.coroutine)
}

//krait:method coroutine_wrapper.send(value, /)
func wrapperSend(t *py.Thread, w *coroutineWrapper, v py.Value) (py.Value, error) {
	return generatorSend(t, w.coroutine, v)
}

//krait:method coroutine_wrapper.throw(*args)
func wrapperThrow(t *py.Thread, w *coroutineWrapper, args []py.Value) (py.Value, error) {
	return generatorThrow(t, w.coroutine, args)
}

//krait:method coroutine_wrapper.close()
func wrapperClose(t *py.Thread, w *coroutineWrapper) (py.Value, error) {
	return generatorClose(t, w.coroutine)
}

// trackOrigin records where a coroutine was made, for sys.set_coroutine_origin_tracking_depth.
func (t *Thread) trackOrigin(g *Generator) {
	var rows []py.Value
	for f := t.CurrentFrame(); f != nil && len(rows) < t.OriginDepth; f = f.Caller() {
		code := f.Proc.Code
		rows = append(rows, py.NewTuple(py.String(code.Filename), py.Int(f.Line()), py.String(code.Name)).Value())
	}
	g.async = &asyncState{origin: py.NewTuple(rows...).Value()}
}

// isCoroutine reports whether await drives v itself.
func isCoroutine(v py.Value) bool {
	return v.Type() == CoroutineType ||
		v.Type() == GeneratorType && py.Cast[Generator](v).Proc.Code.Flags&bc.IterableCoroutine != 0
}

// Awaitable returns the iterator that "await v" drives.
func (t *Thread) Awaitable(v py.Value) (py.Value, error) {
	if isCoroutine(v) {
		return v, nil
	}
	await := v.Type().Await
	if await == nil {
		return py.Value{}, t.Errorf(py.TypeError, "'%s' object can't be awaited", v.Type().Name)
	}
	it, err := await(&t.Thread, v)
	switch {
	case err != nil:
		return py.Value{}, err
	case isCoroutine(it):
		return py.Value{}, t.Errorf(py.TypeError, "__await__() returned a coroutine")
	case it.Type().Next == nil:
		return py.Value{}, t.Errorf(py.TypeError, "__await__() returned non-iterator of type '%s'", it.Type().Name)
	}
	return it, nil
}

func intrinsicGetAwaitable(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	v, origin := args[0], args[1].Int()
	if origin != 0 && !isCoroutine(v) && v.Type().Await == nil {
		method := [...]string{1: "__aenter__", 2: "__aexit__"}[origin]
		return py.Value{}, t.Errorf(py.TypeError, "'async with' received an object from %s that does not implement __await__: %s", method, v.Type().Name)
	}
	if v.Type() == CoroutineType && !py.Cast[Generator](v).delegate().IsZero() {
		return py.Value{}, t.Errorf(py.RuntimeError, "coroutine is being awaited already")
	}
	return t.Awaitable(v)
}

func intrinsicGetYieldFromIter(t *Thread, f *Frame, args []py.Value) (py.Value, error) {
	if args[0].Type() != CoroutineType {
		return t.Iter(args[0])
	}
	if f.Proc.Code.Flags&(bc.Coroutine|bc.IterableCoroutine) == 0 {
		return py.Value{}, t.Errorf(py.TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator")
	}
	return args[0], nil
}

func intrinsicGetAsyncIter(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	typ := args[0].Type()
	if typ.AIter == nil {
		return py.Value{}, t.Errorf(py.TypeError, "'async for' requires an object with __aiter__ method, got %s", typ.Name)
	}
	it, err := typ.AIter(&t.Thread, args[0])
	if err == nil && it.Type().ANext == nil {
		return py.Value{}, t.Errorf(py.TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: %s", it.Type().Name)
	}
	return it, err
}

func intrinsicGetAsyncNext(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	typ := args[0].Type()
	if typ.ANext == nil {
		return py.Value{}, t.Errorf(py.TypeError, "'async for' requires an iterator with __anext__ method, got %s", typ.Name)
	}
	next, err := typ.ANext(&t.Thread, args[0])
	if err != nil {
		return py.Value{}, err
	}
	it, err := t.Awaitable(next)
	if err != nil {
		return py.Value{}, t.errorFrom(err, py.TypeError, "'async for' received an invalid object from __anext__: %s", next.Type().Name)
	}
	return it, nil
}
