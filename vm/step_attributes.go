package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// attrSite returns how the instruction at f.PC reaches its attribute of obj.
func (f *Frame) attrSite(in *bc.Instr, obj py.Value) *site {
	p, typ, shape := f.Proc, obj.Type(), py.ShapeOf(obj)
	for s := *at(p.sites, f.PC); s != &emptySite; s = s.next {
		if s.version == typ.Version && s.typ == typ && s.shape == shape && (s.kind == instanceAttr || s.value == obj && !s.stale()) {
			return s
		}
	}
	// Code that runs once, as most module and class bodies do, is not worth caching.
	if p.Code.Flags&bc.Optimized == 0 && len(p.Code.Loops) == 0 || !p.makeRoom(f.PC) {
		return &emptySite
	}
	name, store := f.name(in.C), in.Op == bc.SetAttr
	if entry, ok := classifyOwn(obj, name, store); ok {
		entry.shape = shape
		s := p.addSite(f.PC, typ, entry)
		if s.access.Kind == py.ConstantAccess {
			s.cellVersion = typ.Version
		}
		return s
	}
	classify := py.ClassifyGet
	if store {
		classify = py.ClassifySet
	}
	access := classify(typ, shape, name)
	s := p.addSite(f.PC, typ, site{kind: instanceAttr, shape: shape, access: access})
	switch plain := typ.Flags&py.PlainInstances != 0; access.Kind {
	case py.FieldAccess, py.SlotAccess, py.NewFieldAccess:
		if plain && !access.Field.Overflow {
			s.fieldVersion = typ.Version
		}
	case py.MethodAccess:
		if s.value = access.Func(); plain || shape == nil {
			s.methodVersion = typ.Version
		}
	case py.PropertyAccess:
		if s.value = access.Func(); s.value.Type() == FunctionType && typ.Uses(py.NoGetAttrHook) {
			s.function = py.Cast[Function](s.value)
		}
	}
	return s
}

// classifyOwn describes an attribute of a module or a class. ok is false for other objects.
func classifyOwn(obj py.Value, name *py.Str, store bool) (s site, ok bool) {
	s = site{kind: ownAttr, value: obj}
	if obj.Type() == py.ModuleType {
		if !store && py.ModuleType.Lookup(name).IsZero() {
			s.access = py.Access{Kind: py.ConstantAccess, Cell: py.Cast[py.Module](obj).Dict.Cell(name)}
		}
		return s, true
	}
	class, ok := py.AsType(obj)
	if ok && !store {
		s.access = py.ClassifyClassGet(class, name)
	}
	if ok {
		s.ownVersion = class.Version
	}
	return s, ok
}

// load returns the attribute if that needs neither a call nor binding, and otherwise the zero Value.
func (s *site) load(obj py.Value) py.Value {
	switch a := &s.access; a.Kind {
	case py.FieldAccess, py.SlotAccess:
		return *py.AttrsOf(obj).At(a.Field)
	case py.ConstantAccess:
		return a.Cell.V
	case py.StaticMethodAccess:
		return a.Func()
	}
	return py.Value{}
}

func stepGetAttr(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	obj := f.src(in.B)
	s := f.attrSite(in, obj)
	if v := s.load(obj); !v.IsZero() {
		return v, nil
	}
	switch {
	case s.function != nil && s.function.Proc.Code.Flags&bc.Resumable == 0:
		return py.Value{}, t.pushCall(s.function, []py.Value{obj}, nil)
	case s.access.Kind == py.GetterAccess && obj.Type().Uses(py.NoGetAttrHook):
		return s.access.Getter().Call(&t.Thread, obj, nil, nil)
	}
	return t.GetAttr(obj, f.name(in.C))
}

func stepLoadMethod(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	obj := f.src(in.B)
	s := f.attrSite(in, obj)
	switch v := s.load(obj); {
	case !v.IsZero():
		return f.pair(in, v, py.Value{})
	case s.access.Kind == py.MethodAccess:
		return f.pair(in, s.value, obj)
	case s.access.Kind == py.ClassMethodAccess && s.kind == ownAttr:
		return f.pair(in, s.access.Func(), obj)
	case s.access.Kind == py.ClassMethodAccess:
		return f.pair(in, s.access.Func(), obj.Type().Value())
	}
	callee, self, err := t.LoadMethod(obj, f.name(in.C))
	if err != nil {
		return py.Value{}, err
	}
	return f.pair(in, callee, self)
}

// LoadMethod returns a function and v, or v.name and the zero Value.
func (t *Thread) LoadMethod(v py.Value, name *py.Str) (callee, self py.Value, err error) {
	callee, unbound, err := t.LookupMethod(v, name)
	if unbound {
		self = v
	}
	return callee, self, err
}

func stepSetAttr(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	obj, v := f.src(in.A), f.src(in.B)
	switch s := f.attrSite(in, obj); {
	case s.access.Kind == py.FieldAccess || s.access.Kind == py.SlotAccess:
		*py.AttrsOf(obj).At(s.access.Field) = v
	case s.access.Kind == py.NewFieldAccess:
		py.AttrsOf(obj).Add(s.access.Next, v)
	case s.function != nil && s.function.Proc.Code.Flags&bc.Resumable == 0:
		return py.Value{}, t.pushCall(s.function, []py.Value{obj, v}, nil)
	default:
		return f.next(t.SetAttr(obj, f.name(in.C), v))
	}
	return f.next(nil)
}

func stepDelAttr(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(t.DelAttr(f.src(in.A), f.name(in.C)))
}

func stepLoadSuper(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	super, args, name := f.Regs[in.B], f.Regs[in.B+1:in.B+3], f.name(in.C)
	var callee, self py.Value
	var err error
	if _, ok := py.AsType(args[0]); ok && super == py.SuperType.Value() {
		callee, self, err = t.LoadSuperMethod(args[0], args[1], name)
	} else {
		if in.Sub == 0 {
			args = nil
		}
		if super, err = t.Call(super, args...); err == nil {
			callee, err = t.GetAttr(super, name)
		}
	}
	switch {
	case err != nil:
	case in.Op == bc.LoadSuperMethod:
		return f.pair(in, callee, self)
	case !self.IsZero():
		return callee.Type().Get(&t.Thread, callee, self, self.Type())
	}
	return callee, err
}

// LoadSuperMethod is LoadMethod on super(class, self). class is a type.
func (t *Thread) LoadSuperMethod(class, self py.Value, name *py.Str) (callee, bound py.Value, err error) {
	callee, unbound, err := t.SuperAttr(py.Cast[py.Type](class), self, name)
	if unbound {
		bound = self
	}
	return callee, bound, err
}
