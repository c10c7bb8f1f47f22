package vm

// The attributes of a function.

import (
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

//krait:getter function.__code__
func functionCode(fn *Function) *Code { return fn.Proc.Code }

//krait:setter function.__code__
func setFunctionCode(t *py.Thread, fn *Function, v py.Value) error {
	if v.IsZero() || v.Type() != CodeType {
		return t.Errorf(py.TypeError, "__code__ must be set to a code object")
	}
	code, names := py.Cast[Code](v), fn.names()
	if len(code.Captures) != fn.Closure.Len() {
		return t.Errorf(py.ValueError, "%s() requires a code object with %d free vars, not %d", names.name, fn.Closure.Len(), len(code.Captures))
	}
	if (code.Flags^fn.Proc.Code.Flags)&bc.Resumable != 0 {
		if err := t.Warn(py.DeprecationWarning, "Assigning a code object of non-matching type is deprecated (e.g., from a generator to a plain function)"); err != nil {
			return err
		}
	}
	fn.attrs.names, fn.attrs.doc = &names, functionDoc(fn)
	fn.Proc.FunctionChanged.Notify()
	fn.Proc = fn.Proc.Clone()
	fn.Proc.Code = code
	return nil
}

//krait:getter function.__defaults__
func functionDefaults(fn *Function) py.Value { return valueOrNone(fn.Defaults) }

//krait:setter function.__defaults__
func setFunctionDefaults(t *py.Thread, fn *Function, v py.Value) error {
	defaults, ok := optional[py.Tuple](v, py.TupleType)
	if !ok {
		return t.Errorf(py.TypeError, "__defaults__ must be set to a tuple object")
	}
	fn.Defaults = defaults
	fn.Proc.FunctionChanged.Notify()
	return nil
}

//krait:getter function.__kwdefaults__
func functionKwDefaults(fn *Function) py.Value { return valueOrNone(fn.KwDefaults) }

//krait:setter function.__kwdefaults__
func setFunctionKwDefaults(t *py.Thread, fn *Function, v py.Value) error {
	defaults, ok := optional[py.Dict](v, py.DictType)
	if !ok {
		return t.Errorf(py.TypeError, "__kwdefaults__ must be set to a dict object")
	}
	fn.KwDefaults = defaults
	fn.Proc.FunctionChanged.Notify()
	return nil
}

//krait:getter function.__closure__
func functionClosure(fn *Function) py.Value { return valueOrNone(fn.Closure) }

//krait:getter function.__globals__
func functionGlobals(fn *Function) *py.Dict { return fn.Proc.Globals }

//krait:getter function.__builtins__
func functionBuiltinsMapping(fn *Function) py.Value { return fn.Proc.Builtins }

//krait:getter function.__doc__
func functionDoc(fn *Function) py.Value {
	if fn.attrs != nil && !fn.attrs.doc.IsZero() {
		return fn.attrs.doc
	}
	if code := fn.Proc.Code; code.Flags&bc.HasDocstring != 0 {
		fn.more().doc = py.String(code.Expand().Consts[0].(string))
		return fn.attrs.doc
	}
	return py.None
}

//krait:setter function.__doc__
func setFunctionDoc(fn *Function, v py.Value) { fn.more().doc = v.Or(py.None) }

//krait:getter function.__module__
func functionModule(fn *Function) py.Value {
	if fn.attrs != nil && !fn.attrs.module.IsZero() {
		return fn.attrs.module
	}
	return fn.Proc.module.Or(py.None)
}

//krait:setter function.__module__
func setFunctionModule(fn *Function, v py.Value) { fn.more().module = v.Or(py.None) }

// Where compiled code finds __annotate__ and __dict__: the offset of a pointer in
// a Function, which is nil until either is set, and the offsets from there.
const (
	FunctionDictOffset  = unsafe.Offsetof(functionAttrs{}.dict)
	FunctionAttrsOffset = unsafe.Offsetof(Function{}.attrs)
	AnnotateOffset      = unsafe.Offsetof(functionAttrs{}.annotate)
)

// SetAnnotate sets __annotate__ of a new function.
func (fn *Function) SetAnnotate(annotate py.Value) { fn.more().annotate = annotate }

//krait:getter function.__annotate__
func functionAnnotate(fn *Function) py.Value { return fn.more().annotate.Or(py.None) }

//krait:setter function.__annotate__
func setFunctionAnnotate(t *py.Thread, fn *Function, v py.Value) error {
	switch {
	case v.IsZero():
		return t.Errorf(py.TypeError, "__annotate__ cannot be deleted")
	case v.IsNone():
		fn.more().annotate = py.Value{}
	case py.Callable(v):
		fn.more().annotate, fn.more().annotations = v, py.Value{}
	default:
		return t.Errorf(py.TypeError, "__annotate__ must be callable or None")
	}
	return nil
}

//krait:getter function.__annotations__
func functionAnnotations(t *py.Thread, fn *Function) (py.Value, error) {
	attrs := fn.more()
	switch {
	case !attrs.annotations.IsZero():
	case attrs.annotate.IsZero():
		attrs.annotations = py.NewDict().Value()
	default:
		v, err := t.Call(attrs.annotate, py.Int(1))
		if err != nil {
			return py.Value{}, err
		}
		if !v.Type().IsSubtype(py.DictType) {
			return py.Value{}, t.Errorf(py.TypeError, "__annotate__ returned non-dict of type '%s'", v.Type().Name)
		}
		attrs.annotations = v
	}
	return attrs.annotations, nil
}

//krait:setter function.__annotations__
func setFunctionAnnotations(t *py.Thread, fn *Function, v py.Value) error {
	if d, ok := optional[py.Dict](v, py.DictType); !ok {
		return t.Errorf(py.TypeError, "__annotations__ must be set to a dict object")
	} else if d == nil {
		v = py.Value{}
	}
	fn.more().annotations, fn.more().annotate = v, py.Value{}
	return nil
}

//krait:getter function.__type_params__
func functionTypeParams(fn *Function) py.Value {
	if fn.attrs == nil || fn.attrs.typeParams.IsZero() {
		return py.EmptyTuple.Value()
	}
	return fn.attrs.typeParams
}

//krait:setter function.__type_params__
func setFunctionTypeParams(t *py.Thread, fn *Function, v py.Value) error {
	if v.IsZero() || !v.Type().IsSubtype(py.TupleType) {
		return t.Errorf(py.TypeError, "__type_params__ must be set to a tuple")
	}
	fn.more().typeParams = v
	return nil
}

//krait:slot function.Dict
func functionDict(fn *Function) **py.Dict { return &fn.more().dict }
