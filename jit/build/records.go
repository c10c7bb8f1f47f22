package build

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Classes that customise their construction or their attributes: named tuples,
// frozen dataclasses, enumerations and their kin.

// constructCustom builds a call of a class whose metaclass has a Python __call__,
// or that has a Python __new__, and reports whether it is one.
func (b *builder) constructCustom(class *py.Type, args arguments) bool {
	self := operand{val: b.constant(class.Value())}
	if call, ok := b.special(self, py.Intern("__call__")); ok {
		b.callFunction(call, args.with(self), callSite{plain: true})
		return true
	}
	// The interpreter must be able to find the class and the arguments again.
	isCallee := b.in.Op.IsCall() && b.reg(b.in.B).typ == class.Type
	a := py.ClassifyClassGet(class, py.Intern("__new__"))
	if !isCallee || a.Kind != py.StaticMethodAccess || a.Func().Type() != vm.FunctionType ||
		!class.Type.Uses(py.TypeCall) || !class.Uses(py.ObjectInit) || class.Del != nil {
		return false
	}
	b.callFunction(operand{val: b.constant(a.Func())}, args.with(self), callSite{role: vm.Constructor})
	return true
}

// completeNew returns from an inlined __new__. If the result has an __init__ to
// run, the interpreter does return.
func (b *builder) completeNew(result operand) {
	b.byType(result, func(result operand) {
		if result.typ == nil || !result.typ.Uses(py.ObjectInit) || result.typ.Del != nil {
			b.leave(Planned)
			return
		}
		b.watchType(result.typ)
		b.pop()
		b.produce(result.val)
	})
}

// callNew builds object.__new__(class) and tuple.__new__(class, items), and
// reports whether callee may be the __new__ of one of those types.
func (b *builder) callNew(callee val, args arguments) bool {
	name := py.Intern("__new__")
	base := py.ObjectType
	if len(args.values) == 2 {
		base = py.TupleType
	}
	method := base.Lookup(name)
	if known := callee.known(); !known.IsZero() && known != method || args.kwnames != nil || len(args.values) == 0 || len(args.values) > 2 {
		return false
	}
	b.unless(b.identical(callee, b.constant(method)), b.generic, func() { b.allocateAs(base, args) })
	return true
}

func (b *builder) allocateAs(base *py.Type, args arguments) {
	b.byType(args.values[0], func(class operand) {
		if class.typ == nil || !class.typ.IsSubtype(py.TypeType) {
			b.generic()
			return
		}
		byRef(b, class, class.x, func(class *py.Type) {
			b.watchType(class)
			switch items := b.virtualOf(args.values[len(args.values)-1].val); {
			case class.Flags&py.HeapType == 0 || class.Del != nil:
				b.generic()
			case base == py.ObjectType && class.Flags&(py.PlainInstances|py.Abstract) == py.PlainInstances && class.RootShape.Len <= class.RootShape.Inline:
				b.produce(b.newInstance(class))
			case base == py.TupleType && class.IsSubtype(base) && items != nil && items.form == tupleForm:
				b.produce(b.newRecord(class, items.fields))
			default:
				b.generic()
			}
		}, b.generic)
	})
}

func (b *builder) newInstance(class *py.Type) val {
	return makeVariant(b, instanceForm, class, class.RootShape, make([]val, class.RootShape.Len)...)
}

// newRecord returns a new instance of a subclass of tuple. It stays virtual only if
// it is read as a tuple is, since that is what tupleForm promises.
func (b *builder) newRecord(class *py.Type, items []val) val {
	record := b.newVirtual(tupleForm, class, slices.Clone(items)...)
	overrides := func(method string) bool { return !b.inherits(class, py.TupleType, method) }
	if class.RootShape != nil || slices.ContainsFunc([]string{"__len__", "__getitem__", "__iter__", "__contains__", "__eq__", "__hash__"}, overrides) {
		return b.concrete(record)
	}
	return record
}

// callSlotWrapper builds object.__init__(obj), object.__setattr__(obj, "name", value) and
// the __getitem__ of a built-in type.
func (b *builder) callSlotWrapper(w *py.SlotWrapper, args arguments) {
	if w.Value() == w.Owner.Lookup(py.Intern("__getitem__")) && len(args.values) == 2 && args.kwnames == nil {
		b.byTypes(args.values, func(o []operand) {
			if b.inherits(o[0].typ, w.Owner, "__getitem__") {
				b.getItem(o[0], o[1])
			} else {
				b.generic()
			}
		})
		return
	}
	if w.Value() == py.ObjectType.Lookup(py.Intern("__init__")) && len(args.values) == 1 && args.kwnames == nil {
		b.produce(b.none())
		return
	}
	if w.Value() != py.ObjectType.Lookup(py.Intern("__setattr__")) || len(args.values) != 3 || args.kwnames != nil {
		b.generic()
		return
	}
	b.byType(args.values[0], func(obj operand) {
		name := args.values[1].known()
		if name.IsZero() || name.Type() != py.StrType || obj.typ == nil || obj.typ.Flags&py.PlainInstances == 0 {
			b.generic()
			return
		}
		b.watchType(obj.typ)
		b.byShape(obj, func(v instanceView) {
			if b.storeAttr(v, py.ClassifyGenericSet(obj.typ, v.shape, py.InternStr(py.Cast[py.Str](name))), args.values[2].val) {
				b.produce(b.none())
			} else {
				b.generic()
			}
		})
	})
}

// superOfClass looks up a static method, such as __new__, or a class method after
// class in the order of self, which is itself a class.
func (b *builder) superOfClass(class *py.Type, self operand) {
	byRef(b, self, self.x, func(self *py.Type) {
		b.watchType(self)
		var attr py.Value
		if self.IsSubtype(class) {
			if cell := self.LookupAfter(class, b.name()); cell != nil {
				attr = b.readCell(cell).known()
			}
		}
		switch {
		case attr.IsZero():
			b.generic()
		case attr.Type() == py.BuiltinType:
			b.loaded(b.constant(attr))
		case attr.Type() == py.StaticMethodType && !py.Cast[py.Decorated](attr).Func.IsZero():
			b.loaded(b.constant(py.Cast[py.Decorated](attr).Func))
		case attr.Type() == py.ClassMethodType && !py.Cast[py.Decorated](attr).Func.IsZero():
			b.loadedMethod(py.Cast[py.Decorated](attr).Func, b.constant(self.Value()))
		default:
			b.generic()
		}
	}, b.generic)
}

// callDescriptor inlines the Python __get__ of an attribute of obj's class, and
// reports whether it could.
func (b *builder) callDescriptor(descriptor py.Value, obj operand) bool {
	return obj.typ.Uses(py.NoGetAttrHook) &&
		b.callSpecial(py.Intern("__get__"), vm.Direct, operand{val: b.constant(descriptor)}, obj, operand{val: b.constant(obj.typ.Value())})
}
