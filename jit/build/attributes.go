package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// An instanceView is an object whose shape has been checked.
type instanceView struct {
	shape *py.Shape // nil if the type has none
	attrs val       // the Instance
}

// byShape builds k for each shape that obj has been seen with.
func (b *builder) byShape(obj operand, k func(instanceView)) {
	if o := b.virtualOf(obj.val); o != nil && o.form == instanceForm {
		k(instanceView{(*py.Shape)(o.variant), obj.val})
		return
	}
	if obj.typ.RootShape == nil {
		k(instanceView{})
		return
	}
	attrs := obj.x
	if obj.typ.Flags&py.PlainInstances == 0 {
		attrs = b.AddPtr(ir.Addr{Base: attrs, Offset: -int32(py.AttrsOffset)})
	}
	shape := b.Load(ir.Int64, classShape, ir.At(attrs, offShape))
	b.byVariant(obj,
		func(v profile.Variant) *ir.Value { return b.CmpInt(ir.Eq, shape, int64(uintptr(v.Ref))) },
		func(v profile.Variant, token *ir.Value) {
			k(instanceView{(*py.Shape)(v.Ref), objectVal(b.Pin(attrs, token), nil)})
		}, b.generic)
}

// attr returns where an attribute is stored.
func (v instanceView) attr(f py.Field) field {
	if !f.Overflow {
		return inlineAttr(f.Index)
	}
	return field{via: inlineAttr(v.shape.Inline - 1).offset, viaClass: classAttr, offset: uintptr(f.Index) * valueSize, kind: dynamic, class: classAttr}
}

// loaded ends a GetAttr or a LoadMethod that has found a plain attribute.
func (b *builder) loaded(attr val) {
	if b.in.Op == bc.LoadMethod || b.in.Op == bc.LoadSuperMethod {
		b.produce(attr, val{})
	} else {
		b.produce(attr)
	}
}

// loadedMethod ends one that has found a function to bind to self.
func (b *builder) loadedMethod(fn py.Value, self val) {
	switch {
	case b.in.Op == bc.LoadMethod || b.in.Op == bc.LoadSuperMethod:
		b.produce(b.constant(fn), self)
	case fn.Type() == vm.FunctionType:
		b.produce(b.newVirtual(methodForm, py.MethodType, b.constant(fn), self))
	default:
		b.generic()
	}
}

func (b *builder) getAttr(obj operand) {
	name := b.name()
	switch {
	case obj.typ == nil:
		b.generic()
	case obj.typ == py.ModuleType:
		byRef(b, obj, obj.x, func(m *py.Module) { b.moduleAttr(m, name) }, b.generic)
	case obj.typ.IsSubtype(py.TypeType):
		byRef(b, obj, obj.x, func(class *py.Type) { b.classAttr(class, name) }, b.generic)
	case name.S == "__class__" && obj.typ.HasOwnClass():
		b.watchType(obj.typ)
		b.loaded(b.constant(obj.typ.Value()))
	case (obj.kind == small || obj.kind == float) && name.S == "real":
		b.loaded(obj.val)
	case obj.kind == small && name.S == "imag":
		b.loaded(b.intVal(0))
	case obj.kind == float && name.S == "imag":
		b.loaded(floatVal(b.Float(0)))
	case obj.typ == py.ComplexType && name.S == "real":
		b.loaded(b.get(obj.val, complexReal))
	case obj.typ == py.ComplexType && name.S == "imag":
		b.loaded(b.get(obj.val, complexImag))
	default:
		b.byShape(obj, func(v instanceView) { b.instanceAttr(obj, v, py.ClassifyGet(obj.typ, v.shape, name)) })
	}
}

func (b *builder) instanceAttr(obj operand, v instanceView, a py.Access) {
	b.watchType(obj.typ)
	switch a.Kind {
	case py.FieldAccess:
		b.loaded(b.get(v.attrs, v.attr(a.Field)))
	case py.SlotAccess:
		b.loaded(b.expectBound(operand{b.get(v.attrs, v.attr(a.Field)), &b.site().Result}))
	case py.MethodAccess:
		b.loadedMethod(a.Func(), obj.val)
	case py.DictAccess:
		if a.Fallback != py.MethodAccess {
			b.getDictAttr(obj, v, a)
			break
		}
		// A __dict__ hardly ever hides a method.
		b.guard(b.callGo(readsOnly, py.LacksOwnAttr, obj, address(b, b.name())).word())
		b.loadedMethod(a.Cell.V, obj.val)
	case py.PropertyAccess:
		if getter := a.Func(); getter.Type() == vm.FunctionType && obj.typ.Uses(py.NoGetAttrHook) {
			b.callFunction(operand{val: b.constant(getter)}, arguments{values: []operand{obj}}, callSite{})
		} else {
			b.generic()
		}
	case py.MissingAccess:
		if !b.callSpecial(py.Intern("__getattr__"), vm.Direct, obj, operand{val: b.constant(b.name().Value())}) {
			b.generic()
		}
	case py.GetterAccess:
		if b.in.Op != bc.GetAttr || !obj.typ.Uses(py.NoGetAttrHook) || !b.callTyped(a.Getter(), arguments{values: []operand{obj}}) {
			b.generic()
		}
	case py.DescriptorAccess:
		b.descriptorAttr(obj, a.Cell.V)
	default:
		b.inheritedAttr(obj.typ, a)
	}
}

// inheritedAttr ends a read of an attribute that depends only on the class.
func (b *builder) inheritedAttr(class *py.Type, a py.Access) {
	switch a.Kind {
	case py.ConstantAccess:
		b.loaded(b.readCell(a.Cell))
	case py.StaticMethodAccess:
		b.loaded(b.constant(a.Func()))
	case py.ClassMethodAccess:
		b.loadedMethod(a.Func(), b.constant(class.Value()))
	default:
		b.generic()
	}
}

func (b *builder) classAttr(class *py.Type, name *py.Str) {
	b.watchType(class)
	b.watchType(class.Type)
	if method := class.Lookup(name); !method.IsZero() && class.Type == py.TypeType && method.Type() == py.BuiltinClassMethodType {
		if bound, err := b.Thread.GetAttr(class.Value(), name); err == nil && b.in.Op == bc.LoadMethod { // the call cannot tell it from a new one
			b.loaded(b.constant(bound))
			return
		}
	}
	b.inheritedAttr(class, py.ClassifyClassGet(class, name))
}

func (b *builder) moduleAttr(m *py.Module, name *py.Str) {
	if m.Dict.GetStr(name).IsZero() || py.ModuleType.LookupCell(name) != nil {
		b.generic()
		return
	}
	b.loaded(b.expectBound(operand{b.readCell(m.Dict.Cell(name)), &b.site().Result}))
}

func (b *builder) setAttr(obj operand) {
	if obj.typ == nil {
		b.generic()
		return
	}
	b.watchType(obj.typ)
	name, value := b.name(), b.src(b.in.B)
	if obj.typ.IsSubtype(py.TypeType) {
		byRef(b, obj, obj.x, func(class *py.Type) { b.setClassAttr(class, b.expect(value)) }, b.generic)
		return
	}
	b.byShape(obj, func(v instanceView) {
		switch a := py.ClassifySet(obj.typ, v.shape, name); {
		case b.storeAttr(v, a, value.val):
			b.next()
		case a.Kind == py.DictAccess && (v.shape == nil || v.shape.IsDict()):
			b.setDictAttr(obj, v, value.val)
		case a.Kind == py.PropertyAccess && a.Func().Type() == vm.FunctionType:
			b.callFunction(operand{val: b.constant(a.Func())}, arguments{values: []operand{obj, value}}, callSite{})
		case !b.callSpecial(py.Intern("__setattr__"), vm.Direct, obj, operand{val: b.constant(name.Value())}, value):
			b.generic()
		}
	})
}

// storeAttr writes an attribute that is a field of the object, and reports whether it is one.
func (b *builder) storeAttr(v instanceView, a py.Access, value val) bool {
	switch {
	case a.Kind == py.FieldAccess || a.Kind == py.SlotAccess:
		b.set(v.attrs, v.attr(a.Field), value)
	case a.Kind == py.NewFieldAccess && !a.Field.Overflow:
		b.addAttr(v, a, value)
	default:
		return false
	}
	return true
}

func (b *builder) addAttr(v instanceView, a py.Access, value val) {
	if v.attrs.kind == virtual {
		o := b.edit(v.attrs)
		o.variant, o.fields = address(b, a.Next).Pointer, append(o.fields, value)
		return
	}
	b.set(v.attrs, v.attr(a.Field), value)
	b.Store(ir.Int64, classShape, ir.At(v.attrs.x, offShape), b.Int(address(b, a.Next).Bits()))
}

func (b *builder) setClassAttr(class *py.Type, value operand) {
	b.watchType(class)
	if a := py.ClassifyClassSet(class, b.name()); a.Kind == py.ConstantAccess && a.Cell.Varies && effectsOn(value) == readsOnly {
		b.writeCell(a.Cell, value.val)
	} else {
		b.generic()
	}
}

// superAttr looks up a method after a known class in the order of self's class.
func (b *builder) superAttr(self operand) {
	class := b.expect(b.src(b.in.B + 1))
	if b.reg(b.in.B).known() != py.SuperType.Value() || self.typ == nil || class.typ == nil || !class.typ.IsSubtype(py.TypeType) {
		b.generic()
		return
	}
	byRef(b, class, class.x, func(class *py.Type) {
		b.watchType(self.typ)
		if self.typ.IsSubtype(py.TypeType) {
			b.superOfClass(class, self)
			return
		}
		if self.typ.IsSubtype(class) {
			if cell := self.typ.LookupAfter(class, b.name()); cell != nil && cell.V.Type().Flags&py.MethodDescriptor != 0 {
				b.loadedMethod(cell.V, self.val)
				return
			}
		}
		b.generic()
	}, b.generic)
}

// descriptorAttr reads a field of a named tuple directly, or inlines a __get__.
func (b *builder) descriptorAttr(obj operand, descriptor py.Value) {
	i, ok := tupleField(descriptor)
	if !ok || !obj.typ.IsSubtype(py.TupleType) {
		if !b.callDescriptor(descriptor, obj) {
			b.generic()
		}
		return
	}
	if o := b.virtualOf(obj.val); o != nil && i < len(o.fields) {
		b.loaded(b.get(obj.val, tupleItem(i)))
		return
	}
	tuple := b.concrete(obj.val)
	b.loaded(b.tupleItem(tuple, b.index(operand{val: b.intVal(i)}, b.word(tuple, tupleLen))))
}
