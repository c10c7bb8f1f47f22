package objects

// This file decides what an attribute access does. The generic slots, the
// interpreter's inline caches and the JIT all act on its answers.
//
// An answer holds for every object of the same type and shape until the type's
// Version changes. Classifying runs no Python code.

// AccessKind says how an attribute is read or written.
type AccessKind uint8

// The kinds of access.
const (
	// OtherAccess needs the type's GetAttr or SetAttr slot.
	OtherAccess AccessKind = iota
	// MissingAccess calls __getattr__ or raises.
	MissingAccess
	// FieldAccess uses Field, which is bound.
	FieldAccess
	// SlotAccess uses Field, which is zero while the slot is unset.
	SlotAccess
	// NewFieldAccess is Instance.Add with the shape Next. Unless Field is in the
	// overflow array, that is a store to Field and a change of shape.
	NewFieldAccess
	// DictAccess uses the object's __dict__. A read that finds nothing there
	// goes on as Fallback says.
	DictAccess
	// ConstantAccess uses Cell, which holds plain data but can be rebound.
	ConstantAccess
	// MethodAccess binds Func, which has the MethodDescriptor flag, to the object.
	MethodAccess
	// StaticMethodAccess gives Func.
	StaticMethodAccess
	// ClassMethodAccess binds Func to the class.
	ClassMethodAccess
	// PropertyAccess calls Func, the getter or the setter, with the object.
	PropertyAccess
	// GetterAccess calls the native getter that Getter returns.
	GetterAccess
	// DescriptorAccess calls the Get or Set slot of the value in Cell.
	DescriptorAccess
)

// Access describes a read or a write of an attribute.
type Access struct {
	Kind, Fallback AccessKind
	store          bool
	Field          Field
	Cell           *Cell // the class attribute, if it matters
	Next           *Shape
}

// Func returns the function behind a method or a property.
func (a Access) Func() Value {
	switch v := a.Cell.V; v.Type() {
	case PropertyType:
		return choose(a.store, Cast[Property](v).Setter, Cast[Property](v).Getter)
	case StaticMethodType, ClassMethodType:
		return Cast[Decorated](v).Func
	default:
		return v
	}
}

// Getter returns the builtin of a GetterAccess.
func (a Access) Getter() *BuiltinDef { return Cast[GetSet](a.Cell.V).Getter }

// IsPlainData reports whether v, as a class attribute, is not a descriptor.
func IsPlainData(v Value) bool { return v.Type().Get == nil && v.Type().Set == nil }

func isDataDescriptor(attr Value) bool { return !attr.IsZero() && attr.Type().Set != nil }

// ClassifyGet describes reading an attribute of an instance. shape is nil if
// the type has no shapes. If the class has a __getattr__, it is still due after
// an AttributeError from a property or a descriptor.
func ClassifyGet(typ *Type, shape *Shape, name *Str) Access {
	if !typ.Uses(ObjectGetAttr) {
		return Access{}
	}
	return classifyGet(typ, shape, name)
}

func classifyGet(typ *Type, shape *Shape, name *Str) Access {
	a := Access{Kind: MissingAccess, Cell: typ.LookupCell(name)}
	if a.Cell != nil {
		attr := a.Cell.V
		if a.Kind = descriptorKind(attr, typ); a.Kind == SlotAccess {
			a.Field = shape.field(Cast[Member](attr).index)
		}
		if attr.Type().Set != nil && attr.Type().Get != nil {
			return a
		}
	}
	if typ.Slots.Dict != nil || shape != nil && shape.isDict {
		a.Kind, a.Fallback = DictAccess, a.Kind
	} else if shape != nil {
		if f, ok := shape.Find(name); ok {
			return Access{Kind: FieldAccess, Field: f}
		}
	}
	return a
}

// descriptorKind classifies reading a class attribute through an instance of typ.
func descriptorKind(attr Value, typ *Type) AccessKind {
	switch kind := attr.Type(); {
	case kind.Get == nil:
		return ConstantAccess
	case kind.Flags&MethodDescriptor != 0:
		return MethodAccess
	case kind == PropertyType && !Cast[Property](attr).Getter.IsZero():
		return PropertyAccess
	case kind == StaticMethodType && !Cast[Decorated](attr).Func.IsZero():
		return StaticMethodAccess
	case kind == ClassMethodType && !Cast[Decorated](attr).Func.IsZero():
		return ClassMethodAccess
	case isSlotOf(attr, typ):
		return SlotAccess
	case isComputed(attr) && Cast[GetSet](attr).Getter != nil && typ.IsSubtype(Cast[GetSet](attr).Owner):
		return GetterAccess
	}
	return DescriptorAccess
}

// ClassifySet describes assigning an attribute of an instance.
func ClassifySet(typ *Type, shape *Shape, name *Str) Access {
	if !typ.Uses(ObjectSetAttr) {
		return Access{}
	}
	return ClassifyGenericSet(typ, shape, name)
}

// ClassifyGenericSet is ClassifySet for object.__setattr__, whatever the class's own may be.
func ClassifyGenericSet(typ *Type, shape *Shape, name *Str) Access {
	a := classifySet(typ, shape, name)
	if a.Kind == NewFieldAccess && a.Next.outgrows() {
		return Access{} // the slot changes the type's Version
	}
	return a
}

func classifySet(typ *Type, shape *Shape, name *Str) Access {
	a := Access{Kind: DescriptorAccess, store: true, Cell: typ.LookupCell(name)}
	switch {
	case a.Cell != nil && isDataDescriptor(a.Cell.V):
		if attr := a.Cell.V; isSlotOf(attr, typ) {
			a.Kind, a.Field = SlotAccess, shape.field(Cast[Member](attr).index)
		} else if attr.Type() == PropertyType && !a.Func().IsZero() {
			a.Kind = PropertyAccess
		}
	case typ.Slots.Dict != nil:
		a.Kind = DictAccess
	case typ.Flags&ShapedDict == 0:
		a.Kind = MissingAccess
	default:
		if f, ok := shape.Find(name); ok {
			a.Kind, a.Field = FieldAccess, f
		} else if a.Next = shape.With(name); a.Next != nil {
			a.Kind, a.Field = NewFieldAccess, a.Next.field(shape.Len)
		} else {
			a.Kind = DictAccess
		}
	}
	return a
}

// ClassifyClassGet describes reading an attribute of the class itself, as a
// ConstantAccess, StaticMethodAccess, ClassMethodAccess or OtherAccess. The
// answer also depends on the Version of the metaclass.
func ClassifyClassGet(typ *Type, name *Str) Access {
	cell := typ.LookupCell(name)
	if cell == nil || !typ.Type.Uses(TypeGetAttr) || isDataDescriptor(typ.Type.Lookup(name)) {
		return Access{}
	}
	switch kind := descriptorKind(cell.V, typ); kind {
	case ConstantAccess, MethodAccess:
		return Access{Kind: ConstantAccess, Cell: cell}
	case StaticMethodAccess, ClassMethodAccess:
		return Access{Kind: kind, Cell: cell}
	}
	return Access{}
}

// ClassifyClassSet returns a ConstantAccess if assigning plain data to an
// attribute of the class is just Cell.Set. The answer also depends on the
// Version of the metaclass.
func ClassifyClassSet(typ *Type, name *Str) Access {
	if typ.Flags&HeapType == 0 || !typ.Type.Uses(TypeSetAttr) || isDataDescriptor(typ.Type.Lookup(name)) {
		return Access{}
	}
	if cell := typ.dataCell(name); cell != nil {
		return Access{Kind: ConstantAccess, Cell: cell}
	}
	return Access{}
}
