package builtins

import (
	"bytes"
	"slices"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Return an iterator over an object, or one that calls it until it returns sentinel.
//
//krait:func builtins.iter(object, sentinel=?, /)
func iter(t *py.Thread, v, sentinel py.Value) (py.Value, error) {
	switch {
	case sentinel.IsZero():
		return t.Iter(v)
	case !py.Callable(v):
		return py.Value{}, t.Errorf(py.TypeError, "iter(v, w): v must be callable")
	}
	return py.NewCallIter(v, sentinel), nil
}

// Return the next item of an iterator, or the default once it is exhausted.
//
//krait:func builtins.next(iterator, default=?, /)
func next(t *py.Thread, it, fallback py.Value) (py.Value, error) {
	if fallback.IsZero() {
		return t.NextOrRaise(it)
	}
	v, err := t.Next(it)
	return v.Or(fallback), err
}

// find reports whether some item has the given truth.
func find(t *py.Thread, iterable py.Value, truth bool) (bool, error) {
	if ints := storage[int64](iterable, py.IntStorage); ints != nil {
		return slices.ContainsFunc(ints, func(n int64) bool { return n != 0 == truth }), nil
	}
	if floats := storage[float64](iterable, py.FloatStorage); floats != nil {
		return slices.ContainsFunc(floats, func(x float64) bool { return x != 0 == truth }), nil
	}
	if bools := storage[uint8](iterable, py.BoolStorage); bools != nil {
		return bytes.IndexByte(bools, byte(py.Bool(truth).Bits)) >= 0, nil
	}
	it, err := t.Iter(iterable)
	for err == nil {
		var item py.Value
		if item, err = t.Next(it); item.IsZero() {
			break
		}
		var holds bool
		if holds, err = t.Truth(item); err == nil && holds == truth {
			return true, nil
		}
	}
	return false, err
}

// Return whether every item is true.
//
//krait:func builtins.all(iterable, /)
func all(t *py.Thread, iterable py.Value) (bool, error) {
	found, err := find(t, iterable, false)
	return !found, err
}

// Return whether some item is true.
//
//krait:func builtins.any(iterable, /)
func anyTrue(t *py.Thread, iterable py.Value) (bool, error) { return find(t, iterable, true) }

// Return a new list of the items in ascending order.
//
//krait:func builtins.sorted(iterable, /, *, key=None, reverse=False)
func sorted(t *py.Thread, iterable, key py.Value, reverse bool) (*py.List, error) {
	l, err := t.ListOf(iterable)
	if err != nil {
		return nil, err
	}
	return l, l.Sort(t, key, reverse)
}

// Return an asynchronous iterator over an object.
//
//krait:func builtins.aiter(async_iterable, /)
func aiter(t *py.Thread, v py.Value) (py.Value, error) {
	if v.Type().AIter == nil {
		return py.Value{}, t.Errorf(py.TypeError, "'%s' object is not an async iterable", v.Type().Name)
	}
	it, err := v.Type().AIter(t, v)
	if err == nil && it.Type().ANext == nil {
		return py.Value{}, t.Errorf(py.TypeError, "aiter() returned not an async iterator of type '%s'", it.Type().Name)
	}
	return it, err
}

// Return an awaitable of the next item, or of the default once there is none.
//
//krait:func builtins.anext(aiterator, default=?, /)
func anext(t *py.Thread, it, fallback py.Value) (py.Value, error) {
	if it.Type().ANext == nil {
		return py.Value{}, t.Errorf(py.TypeError, "'%s' object is not an async iterator", it.Type().Name)
	}
	awaitable, err := it.Type().ANext(t, it)
	if err != nil || fallback.IsZero() {
		return awaitable, err
	}
	return (&defaulting{Header: py.Header{Type: defaultingType}, awaitable: awaitable, fallback: fallback}).Value(), nil
}

// defaulting is an awaitable that turns StopAsyncIteration into a result.
type defaulting struct {
	py.Header
	awaitable, iterator, fallback py.Value
}

//krait:type defaulting
var defaultingType = &py.Type{Name: "anext_awaitable"}

//krait:slot anext_awaitable.Await
func (d *defaulting) await() py.Value { return d.Value() }

func (d *defaulting) forward(t *py.Thread, method string, args ...py.Value) (v py.Value, err error) {
	if d.iterator.IsZero() {
		if d.iterator, err = vm.ThreadOf(t).Awaitable(d.awaitable); err != nil {
			return py.Value{}, err
		}
	}
	if method == "__next__" && d.iterator.Type() == vm.CoroutineType {
		method, args = "send", []py.Value{py.None}
	}
	if v, err = t.CallMethod(d.iterator, py.Intern(method), args...); err != nil && py.IsError(err, py.StopAsyncIteration) {
		err = t.Raise(py.StopIteration, d.fallback)
	}
	return v, err
}

//krait:slot anext_awaitable.Next
func (d *defaulting) next(t *py.Thread) (py.Value, error) { return d.forward(t, "__next__") }

//krait:method anext_awaitable.send(value, /)
func (d *defaulting) send(t *py.Thread, v py.Value) (py.Value, error) { return d.forward(t, "send", v) }

//krait:method anext_awaitable.throw(*args)
func (d *defaulting) throw(t *py.Thread, args []py.Value) (py.Value, error) {
	return d.forward(t, "throw", args...)
}

//krait:method anext_awaitable.close()
func (d *defaulting) close(t *py.Thread) (py.Value, error) { return d.forward(t, "close") }
