// Package contextvars is _contextvars: variables whose values belong to the
// running thread or task.
package contextvars

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is _contextvars.
//
//krait:module _contextvars
var Module = &py.ModuleDef{Name: "_contextvars", Doc: "Context variables.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(ContextType, VarType, TokenType)
	TokenType.SetConstant("MISSING", missing.Value())
	return nil
}

// A Context maps variables to values.
type Context struct {
	py.Header
	values  *py.Dict // replaced and never changed, so that copies can share it
	entered bool
}

// ContextType is contextvars.Context.
//
//krait:type Context
var ContextType = &py.Type{
	Name: "_contextvars.Context", Doc: "A read-only mapping from context variables to their values.",
	Flags: py.Weakrefable | py.Unhashable,
}

func contextOf(values *py.Dict) *Context {
	return &Context{Header: py.Header{Type: ContextType}, values: values}
}

func current(t *py.Thread) *Context {
	thread := vm.ThreadOf(t)
	if thread.Context.IsZero() {
		thread.Context = contextOf(py.NewDict()).Value()
	}
	return py.Cast[Context](thread.Context)
}

//krait:new Context(*args, **kwargs)
func newContext(t *py.Thread, _ *py.Type, args []py.Value, _ *py.Tuple) (*Context, error) {
	if len(args) > 0 {
		return nil, t.Errorf(py.TypeError, "Context() does not accept any arguments")
	}
	return contextOf(py.NewDict()), nil
}

// Return a copy of the current context.
//
//krait:func _contextvars.copy_context()
func copyCurrent(t *py.Thread) *Context { return current(t).clone() }

// Return a context with the same values.
//
//krait:method Context.copy()
func (c *Context) clone() *Context { return contextOf(c.values) }

// Call a function with this as the current context.
//
//krait:method Context.run(*args, **kwargs)
func (c *Context) run(t *py.Thread, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	switch {
	case len(args) == kwnames.Len():
		return py.Value{}, t.Errorf(py.TypeError, "run() missing 1 required positional argument")
	case c.entered:
		return py.Value{}, t.Errorf(py.RuntimeError, "cannot enter context: %v is already entered", py.ReprOf(c.Value()))
	}
	thread := vm.ThreadOf(t)
	outer := thread.Context
	thread.Context, c.entered = c.Value(), true
	defer func() { thread.Context, c.entered = outer, false }()
	return t.CallKw(args[0], args[1:], kwnames)
}

// Return the value of a variable, or the default.
//
//krait:method Context.get(key, default=None, /)
func (c *Context) get(t *py.Thread, key, fallback py.Value) (py.Value, error) {
	if key.Type() != VarType {
		return py.Value{}, t.Errorf(py.TypeError, "a ContextVar key was expected, got %v", py.ReprOf(key))
	}
	if v := py.Cast[Var](key).in(t, c); !v.IsZero() {
		return v, nil
	}
	return fallback, nil
}

//krait:slot Context.GetItem
func (c *Context) item(t *py.Thread, key py.Value) (py.Value, error) {
	v, err := c.get(t, key, py.Value{})
	if err == nil && v.IsZero() {
		err = t.KeyError(key)
	}
	return v, err
}

//krait:slot Context.Contains
func (c *Context) contains(t *py.Thread, key py.Value) (bool, error) {
	v, err := c.get(t, key, py.Value{})
	return !v.IsZero(), err
}

//krait:slot Context.Len
func (c *Context) length() int { return c.values.Len() }

//krait:slot Context.Iter
func (c *Context) iter(t *py.Thread) (py.Value, error) { return t.Iter(c.values.Value()) }

//krait:method Context.keys()
func (c *Context) keys(t *py.Thread) (py.Value, error) { return c.view(t, "keys") }

//krait:method Context.values()
func (c *Context) valuesView(t *py.Thread) (py.Value, error) { return c.view(t, "values") }

//krait:method Context.items()
func (c *Context) items(t *py.Thread) (py.Value, error) { return c.view(t, "items") }

func (c *Context) view(t *py.Thread, name string) (py.Value, error) {
	return t.CallMethod(c.values.Value(), py.Intern(name))
}

//krait:slot Context.Compare
func (c *Context) compare(t *py.Thread, other py.Value, op py.CompareOp) (py.Value, error) {
	if other.Type() != ContextType || op != py.Eq && op != py.Ne {
		return py.NotImplemented, nil
	}
	return t.Compare(op, c.values.Value(), py.Cast[Context](other).values.Value())
}
