package vm

import (
	"fmt"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Function is a Python function. Assigning its __code__, __defaults__ or
// __kwdefaults__ notifies Proc.FunctionChanged.
type Function struct {
	py.Header
	Proc       *Proc
	Closure    *py.Tuple // of cells; nil if there are none
	Defaults   *py.Tuple // or nil
	KwDefaults *py.Dict  // or nil
	attrs      *functionAttrs
}

// functionAttrs holds what few functions need. A zero field has its default.
type functionAttrs struct {
	names                                          *names
	dict                                           *py.Dict
	doc, module, annotate, annotations, typeParams py.Value
}

// names is immutable, so that a generator can share its function's.
type names struct{ name, qualName *py.Str }

// orOf returns n, or the names of code if n is nil.
func (n *names) orOf(code *Code) names {
	if n == nil {
		return names{py.Intern(code.Name), py.Intern(code.QualName)}
	}
	return *n
}

// renamed returns a copy of n with __name__ or __qualname__ set to v.
func (n names) renamed(t *py.Thread, attr string, v py.Value) (*names, error) {
	if v.IsZero() || !v.Type().IsSubtype(py.StrType) {
		return nil, t.Errorf(py.TypeError, "%s must be set to a string object", attr)
	}
	if attr == "__name__" {
		n.name = py.Cast[py.Str](v)
	} else {
		n.qualName = py.Cast[py.Str](v)
	}
	return &n, nil
}

// FunctionType is the type of Python functions.
//
//krait:type Function
var FunctionType = &py.Type{Name: "function", Flags: py.MethodDescriptor | py.Weakrefable}

// NewFunction returns a function. closure may be nil.
func NewFunction(p *Proc, closure *py.Tuple) *Function {
	fn := functionLayout.New()
	fn.Type, fn.Proc, fn.Closure = FunctionType, p, closure
	return fn
}

var functionLayout = py.NewLayout[Function]()

func (fn *Function) more() *functionAttrs {
	if fn.attrs == nil {
		fn.attrs = new(functionAttrs)
	}
	return fn.attrs
}

func (fn *Function) names() names { return fn.more().names.orOf(fn.Proc.Code) }

//krait:getter function.__qualname__
func functionQualName(fn *Function) *py.Str { return fn.names().qualName }

// QualName returns __qualname__.
func (fn *Function) QualName() string { return fn.names().qualName.S }

//krait:getter function.__name__
func functionName(fn *Function) *py.Str { return fn.names().name }

//krait:setter function.__name__
func setFunctionName(t *py.Thread, fn *Function, v py.Value) error {
	return fn.rename(t, "__name__", v)
}

//krait:setter function.__qualname__
func setFunctionQualName(t *py.Thread, fn *Function, v py.Value) error {
	return fn.rename(t, "__qualname__", v)
}

func (fn *Function) rename(t *py.Thread, attr string, v py.Value) error {
	n, err := fn.names().renamed(t, attr, v)
	if err == nil {
		fn.attrs.names = n
	}
	return err
}

//krait:slot function.Call
func functionCall(pt *py.Thread, fn *Function, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	t := ThreadOf(pt)
	if p := fn.Proc; p.Native != 0 && len(args) == p.Arity && kwnames == nil && t.mayCallCompiled() {
		if result, err := t.VM.JIT.Call(t, fn, args); !result.IsZero() || err != nil {
			return result, err
		}
	}
	if fn.Proc.Code.Flags&bc.Resumable != 0 {
		return t.callResumable(fn, args, kwnames, Anyone)
	}
	if err := t.pushCall(fn, args, kwnames); err != nil {
		return py.Value{}, err
	}
	return t.start(t.Frame)
}

//krait:slot function.Get
func functionGet(fn *Function, obj py.Value, _ *py.Type) py.Value {
	if obj.IsZero() {
		return fn.Value()
	}
	return py.NewMethod(fn.Value(), obj)
}

//krait:slot function.Repr
func functionRepr(fn *Function) *py.Str {
	return py.NewStr(fmt.Sprintf("<function %s at %#x>", fn.QualName(), py.Address(fn.Value())))
}

//krait:new function(code, globals, name=None, argdefs=None, closure=None, kwdefaults=None)
func functionNew(pt *py.Thread, _ *py.Type, code *Code, globals *py.Dict, name, argdefs, closure, kwdefaults py.Value) (*Function, error) {
	t := ThreadOf(pt)
	fn := NewFunction(t.NewProc(code, globals), nil)
	var ok bool
	if !name.IsNone() && fn.rename(pt, "__name__", name) != nil {
		return nil, t.Errorf(py.TypeError, "arg 3 (name) must be None or string")
	}
	if fn.Defaults, ok = optional[py.Tuple](argdefs, py.TupleType); !ok {
		return nil, t.Errorf(py.TypeError, "arg 4 (defaults) must be None or tuple")
	}
	if fn.Closure, ok = optional[py.Tuple](closure, py.TupleType); fn.Closure == nil && len(code.Captures) > 0 && ok {
		return nil, t.Errorf(py.TypeError, "arg 5 (closure) must be tuple")
	} else if !ok {
		return nil, t.Errorf(py.TypeError, "arg 5 (closure) must be None or tuple")
	}
	if fn.KwDefaults, ok = optional[py.Dict](kwdefaults, py.DictType); !ok {
		return nil, t.Errorf(py.TypeError, "arg 6 (kwdefaults) must be None or dict")
	}
	if n := fn.Closure.Len(); n != len(code.Captures) {
		return nil, t.Errorf(py.ValueError, "%s requires closure of length %d, not %d", code.Name, len(code.Captures), n)
	} else if n == 0 {
		fn.Closure = nil
	}
	for _, cell := range fn.Closure.Items() {
		if cell.Type() != py.CellType {
			return nil, t.Errorf(py.TypeError, "arg 5 (closure) expected cell, found %s", cell.Type().Name)
		}
	}
	return fn, nil
}

// optional converts an instance of typ, or None or the zero Value for nil.
func optional[T any](v py.Value, typ *py.Type) (*T, bool) {
	if v.IsZero() || v.IsNone() {
		return nil, true
	}
	return py.As[T](v, typ)
}

// valueOrNone returns the object that p points at, or None if p is nil.
func valueOrNone[T any, P interface {
	*T
	Value() py.Value
}](p P) py.Value {
	if p == nil {
		return py.None
	}
	return p.Value()
}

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
