package vm

import (
	"fmt"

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
