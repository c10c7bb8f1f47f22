// Package functools is the native part of Python's functools module.
package functools

import py "github.com/krait-lang/krait/objects"

// Module is what functools and _functools take their native names from.
//
//krait:module _functools_core
var Module = &py.ModuleDef{Name: "_functools_core", Doc: "The native part of functools.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(PartialType, placeholderType, CacheType)
	m.Add("Placeholder", Placeholder)
	return nil
}

//krait:func _functools_core.reduce(function, iterable, /, initial=?)
func reduce(t *py.Thread, function, iterable, total py.Value) (py.Value, error) {
	it, err := t.Iter(iterable)
	if py.IsError(err, py.TypeError) {
		err = t.Errorf(py.TypeError, "reduce() arg 2 must support iteration")
	}
	for err == nil {
		var v py.Value
		switch v, err = t.Next(it); {
		case err != nil:
		case v.IsZero() && total.IsZero():
			err = t.Errorf(py.TypeError, "reduce() of empty iterable with no initial value")
		case v.IsZero():
			return total, nil
		case total.IsZero():
			total = v
		default:
			total, err = t.Call(function, total, v)
		}
	}
	return py.Value{}, err
}

// keyWrapper is the result of cmp_to_key, and with an object, a key made by it.
type keyWrapper struct {
	py.Header
	compare, object py.Value
}

//krait:type keyWrapper
var keyWrapperType = &py.Type{Name: "functools.KeyWrapper", Flags: py.Unhashable}

//krait:func _functools_core.cmp_to_key(mycmp)
func cmpToKey(compare py.Value) *keyWrapper {
	return &keyWrapper{Header: py.Header{Type: keyWrapperType}, compare: compare}
}

//krait:slot KeyWrapper.Call
func keyWrapperCall(t *py.Thread, k *keyWrapper, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	switch {
	case len(args) > 1:
		return py.Value{}, t.Errorf(py.TypeError, "K() takes at most 1 argument (%d given)", len(args))
	case len(args) == 0 || kwnames.Len() == 1 && py.Cast[py.Str](kwnames.Items()[0]).S != "obj":
		return py.Value{}, t.Errorf(py.TypeError, "K() missing required argument 'obj' (pos 1)")
	}
	return (&keyWrapper{k.Header, k.compare, args[0]}).Value(), nil
}

//krait:slot KeyWrapper.Compare
func keyWrapperCompare(t *py.Thread, k *keyWrapper, other py.Value, op py.CompareOp) (py.Value, error) {
	if other.Type() != keyWrapperType {
		return py.Value{}, t.Errorf(py.TypeError, "other argument must be K instance")
	}
	right := py.Cast[keyWrapper](other).object
	if k.object.IsZero() || right.IsZero() {
		return py.Value{}, t.Errorf(py.AttributeError, "object")
	}
	order, err := t.Call(k.compare, k.object, right)
	switch {
	case err != nil:
		return py.Value{}, err
	case order.IsInt():
		return py.Bool(op.Holds(int(order.Int()))), nil
	}
	return t.Compare(op, order, py.Int(0))
}

//krait:member KeyWrapper.obj
func keyWrapperObject(k *keyWrapper) py.Value {
	if k.object.IsZero() {
		return py.None
	}
	return k.object
}

//krait:getter KeyWrapper.__text_signature__
func keyWrapperSignature(*keyWrapper) string { return "(obj)" }

// bind is the Get slot of a callable that acts as a method.
func bind(callable, obj py.Value) py.Value {
	if obj.IsZero() || obj.IsNone() {
		return callable
	}
	return py.NewMethod(callable, obj)
}
