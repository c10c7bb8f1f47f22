package vm

import (
	"iter"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// variables yields the name and the place of each variable in scope at f.PC. One
// of an inlined comprehension comes after any that it hides.
func (f *Frame) variables() iter.Seq2[*py.Str, *py.Value] {
	return func(yield func(*py.Str, *py.Value) bool) {
		code := f.Proc.Code
		for reg, local := range code.Locals {
			if local.Inlined() && (f.PC < int(local.Start) || f.PC >= int(local.End)) || !local.Inlined() && !f.Locals.IsZero() {
				continue
			}
			place := &f.Regs[reg]
			if local.Kind != bc.PlainVar && !place.IsZero() && place.Type() == py.CellType {
				place = &f.cell(int32(reg)).V
			}
			if !yield(code.localName(reg), place) {
				return
			}
		}
	}
}

// snapshot returns a new dict of the bound variables.
func (f *Frame) snapshot() *py.Dict {
	d := py.NewDict()
	if f.Object != nil && f.Object.extra != nil {
		d = f.Object.extra.Copy()
	}
	for name, place := range f.variables() {
		if !place.IsZero() {
			d.SetStr(name, *place)
		}
	}
	return d
}

// LocalsOf is locals() in f.
func (t *Thread) LocalsOf(f *Frame) (py.Value, error) {
	variables := f.snapshot()
	switch {
	case f.Locals.IsZero():
		return variables.Value(), nil
	case variables.Len() == 0:
		return f.Locals, nil
	}
	merged := py.NewDict() // in a comprehension of a module or class body
	if err := t.DictMerge(merged, f.Locals); err != nil {
		return py.Value{}, err
	}
	return merged.Value(), t.DictMerge(merged, variables.Value())
}

// SuperArgs returns what super() with no arguments stands for in the running function.
func (t *Thread) SuperArgs() (*py.Type, py.Value, error) {
	fail := func(format string, args ...any) (*py.Type, py.Value, error) {
		return nil, py.Value{}, t.Errorf(py.RuntimeError, "super(): "+format, args...)
	}
	f := t.CurrentFrame()
	if f == nil || f.Proc.Code.ArgCount == 0 {
		return fail("no arguments")
	}
	code, self := f.Proc.Code, f.Regs[0]
	if code.Locals[0].Kind == bc.CellVar && !self.IsZero() {
		self = f.cell(0).V
	}
	if self.IsZero() {
		return fail("arg[0] deleted")
	}
	for reg, local := range code.Locals {
		if local.Kind != bc.FreeVar || local.Name != "__class__" {
			continue
		}
		class := py.Cast[py.Cell](f.closureCell(reg)).V
		if class.IsZero() {
			return fail("empty __class__ cell")
		}
		if typ, ok := py.AsType(class); ok {
			return typ, self, nil
		}
		return fail("__class__ is not a type (%s)", class.Type().Name)
	}
	return fail("__class__ cell not found")
}

// closureCell returns the cell of a free variable, which compiled code may have
// dropped from its register.
func (f *Frame) closureCell(reg int) py.Value {
	if f.Func == nil {
		return f.Regs[reg]
	}
	return f.Func.Closure.Items()[reg-int(f.Proc.Code.FirstFree)]
}

// localsProxy is f_locals of a function: a mapping that writes through to its variables.
type localsProxy struct {
	py.Header
	frame *FrameObject
}

// LocalsProxyType is the type of a function frame's f_locals.
//
//krait:type localsProxy
var LocalsProxyType = &py.Type{Name: "FrameLocalsProxy", Flags: py.Unhashable | py.MappingPattern}

//krait:method FrameLocalsProxy.copy()
func proxyCopy(t *py.Thread, p *localsProxy) *py.Dict { return p.frame.current(t).snapshot() }

// place returns the variable that key names, or nil.
func (p *localsProxy) place(t *py.Thread, key py.Value) (found *py.Value) {
	if s, ok := py.AsStr(key); ok {
		for name, place := range p.frame.current(t).variables() {
			if name.S == s.S {
				found = place
			}
		}
	}
	return found
}

//krait:slot FrameLocalsProxy.GetItem
func proxyGetItem(t *py.Thread, p *localsProxy, key py.Value) (py.Value, error) {
	return t.GetItem(proxyCopy(t, p).Value(), key)
}

//krait:slot FrameLocalsProxy.SetItem
func proxySetItem(t *py.Thread, p *localsProxy, key, v py.Value) error {
	if place := p.place(t, key); place != nil {
		if v.IsZero() {
			return t.Errorf(py.ValueError, "cannot remove local variables from FrameLocalsProxy")
		}
		*place = v
		return nil
	}
	if p.frame.extra == nil {
		p.frame.extra = py.NewDict()
	}
	return py.DictType.SetItem(t, p.frame.extra.Value(), key, v)
}

//krait:slot FrameLocalsProxy.Len
func proxyLen(t *py.Thread, p *localsProxy) int { return proxyCopy(t, p).Len() }

//krait:slot FrameLocalsProxy.Contains
func proxyContains(t *py.Thread, p *localsProxy, key py.Value) (bool, error) {
	return t.Contains(proxyCopy(t, p).Value(), key)
}

//krait:slot FrameLocalsProxy.Iter
func proxyIter(t *py.Thread, p *localsProxy) (py.Value, error) {
	return t.Iter(proxyKeys(t, p).Value())
}

//krait:slot FrameLocalsProxy.Repr
func proxyRepr(t *py.Thread, p *localsProxy) (*py.Str, error) {
	if !t.EnterRepr(p.frame.Value()) {
		return py.NewStr("{...}"), nil
	}
	defer t.LeaveRepr(p.frame.Value())
	return t.Repr(proxyCopy(t, p).Value())
}

// unproxied returns a copy of v if it is a proxy, and otherwise v.
func unproxied(t *py.Thread, v py.Value) py.Value {
	if v.Type() == LocalsProxyType {
		return proxyCopy(t, py.Cast[localsProxy](v)).Value()
	}
	return v
}

//krait:slot FrameLocalsProxy.Compare
func proxyCompare(t *py.Thread, p *localsProxy, other py.Value, op py.CompareOp) (py.Value, error) {
	return py.DictType.Compare(t, proxyCopy(t, p).Value(), unproxied(t, other), op)
}

//krait:slot FrameLocalsProxy.Or
func proxyOr(t *py.Thread, a, b py.Value) (py.Value, error) {
	return py.DictType.Binary[py.Or](t, unproxied(t, a), unproxied(t, b))
}

//krait:method FrameLocalsProxy.keys()
func proxyKeys(t *py.Thread, p *localsProxy) *py.List { return proxyCopy(t, p).Keys() }

//krait:method FrameLocalsProxy.__reversed__()
func proxyReversed(t *py.Thread, p *localsProxy) *py.List {
	keys := proxyKeys(t, p)
	keys.Reverse()
	return keys
}

//krait:slot FrameLocalsProxy.InplaceOr
func proxyInplaceOr(t *py.Thread, p *localsProxy, other py.Value) (py.Value, error) {
	if !unproxied(t, other).Type().IsSubtype(py.DictType) {
		return py.NotImplemented, nil
	}
	return py.Result(p.Value(), proxyUpdate(t, p, other))
}

//krait:method FrameLocalsProxy.values()
func proxyValues(t *py.Thread, p *localsProxy) *py.List {
	values := py.NewList()
	for _, v := range proxyCopy(t, p).All() {
		values.Append(v)
	}
	return values
}

//krait:method FrameLocalsProxy.items()
func proxyItems(t *py.Thread, p *localsProxy) *py.List {
	items := py.NewList()
	for key, v := range proxyCopy(t, p).All() {
		items.Append(py.NewTuple(key, v).Value())
	}
	return items
}

//krait:method FrameLocalsProxy.get(key, default=None, /)
func proxyGet(t *py.Thread, p *localsProxy, key, fallback py.Value) (py.Value, error) {
	if v, err := proxyCopy(t, p).Get(t, key); err != nil || !v.IsZero() {
		return v, err
	}
	return fallback, nil
}

//krait:method FrameLocalsProxy.setdefault(key, default=None, /)
func proxySetDefault(t *py.Thread, p *localsProxy, key, fallback py.Value) (py.Value, error) {
	v, err := proxyGet(t, p, key, fallback)
	if err != nil {
		return py.Value{}, err
	}
	return v, proxySetItem(t, p, key, v)
}

//krait:method FrameLocalsProxy.pop(key, default=?, /)
func proxyPop(t *py.Thread, p *localsProxy, key, fallback py.Value) (py.Value, error) {
	v, err := proxyGet(t, p, key, py.Value{})
	if err != nil || v.IsZero() && !fallback.IsZero() && p.place(t, key) == nil {
		return fallback, err
	}
	return v, proxySetItem(t, p, key, py.Value{})
}

//krait:method FrameLocalsProxy.update(other, /)
func proxyUpdate(t *py.Thread, p *localsProxy, other py.Value) error {
	d, ok := py.As[py.Dict](unproxied(t, other), py.DictType)
	if !ok {
		return t.Errorf(py.TypeError, "update() argument must be dict or another FrameLocalsProxy")
	}
	for key, v := range d.All() {
		if err := proxySetItem(t, p, key, v); err != nil {
			return err
		}
	}
	return nil
}
