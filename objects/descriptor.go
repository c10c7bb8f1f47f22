package objects

import "fmt"

// descriptor starts each of the built-in descriptors that belong to one type.
type descriptor struct {
	Header
	Owner *Type
	name  string
}

// GetSet is an attribute that builtins compute, or a Member.
type GetSet struct {
	descriptor
	Getter, Setter *BuiltinDef // nil in a Member
	kind           memberKind
	index          int
}

// Member is an attribute that is stored at a fixed position in the object.
type Member = GetSet

type memberKind uint8

const (
	computedMember  memberKind = iota
	slotMember                 // one of __slots__
	exceptionMember            // one of Exception.fields
	tupleMember                // an item of a struct sequence
)

// The types of attribute descriptors.
//
//krait:type GetSet
var (
	GetSetType = &Type{Name: "getset_descriptor"}
	MemberType = &Type{Name: "member_descriptor"}
)

// check returns an error unless the descriptor applies to obj.
func (d *descriptor) check(t *Thread, obj Value) error {
	if obj.Type().IsSubtype(d.Owner) {
		return nil
	}
	return t.Errorf(TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%s' object", d.name, d.Owner.Name, obj.Type().Name)
}

func (d *descriptor) repr(what string) string {
	return fmt.Sprintf("<%s '%s' of '%s' objects>", what, d.name, d.Owner.Name)
}

//krait:member getset_descriptor.__name__
//krait:member member_descriptor.__name__
//krait:member method_descriptor.__name__
//krait:member classmethod_descriptor.__name__
//krait:member wrapper_descriptor.__name__
func (d *descriptor) shortName() string { return d.name }

//krait:getter getset_descriptor.__qualname__
//krait:getter member_descriptor.__qualname__
//krait:getter method_descriptor.__qualname__
//krait:getter classmethod_descriptor.__qualname__
//krait:getter wrapper_descriptor.__qualname__
func (d *descriptor) qualName() string { return d.Owner.QualName() + "." + d.name }

//krait:member getset_descriptor.__objclass__
//krait:member member_descriptor.__objclass__
//krait:member method_descriptor.__objclass__
//krait:member classmethod_descriptor.__objclass__
//krait:member wrapper_descriptor.__objclass__
func (d *descriptor) objClass() *Type { return d.Owner }

//krait:method member_descriptor.__reduce__()
//krait:method method_descriptor.__reduce__()
//krait:method wrapper_descriptor.__reduce__()
func (d *descriptor) reduce(t *Thread) (Value, error) {
	return t.reduceToAttribute(d.Owner.Value(), d.name)
}

// reduceToAttribute pickles an object as getattr(obj, name).
func (t *Thread) reduceToAttribute(obj Value, name string) (Value, error) {
	getattr, err := t.ImportAttr("builtins", "getattr")
	return Result(NewTuple(getattr, NewTuple(obj, String(name)).Value()).Value(), err)
}

func newMember(owner *Type, name string, kind memberKind, index int) Value {
	return (&Member{descriptor: descriptor{Header{MemberType}, owner, name}, kind: kind, index: index}).Value()
}

func isComputed(attr Value) bool {
	return (attr.Type() == GetSetType || attr.Type() == MemberType) && Cast[GetSet](attr).kind == computedMember
}

// isSlotOf reports whether attr is one of the __slots__ of typ's instances.
func isSlotOf(attr Value, typ *Type) bool {
	return attr.Type() == MemberType && Cast[Member](attr).kind == slotMember && typ.IsSubtype(Cast[Member](attr).Owner)
}

func (g *GetSet) slot(obj Value) *Value {
	o := AttrsOf(obj)
	return o.At(o.Shape().field(g.index))
}

//krait:slot getset_descriptor.Get
//krait:slot member_descriptor.Get
func (g *GetSet) get(t *Thread, obj Value, _ *Type) (Value, error) {
	if obj.IsZero() {
		return g.Value(), nil
	}
	if err := g.check(t, obj); err != nil {
		return Value{}, err
	}
	switch g.kind {
	case slotMember:
		if v := *g.slot(obj); !v.IsZero() {
			return v, nil
		}
		return Value{}, t.attributeError(obj, Intern(g.name), "'"+obj.Type().FullName()+"' object has no attribute '"+g.name+"'")
	case exceptionMember:
		return Cast[Exception](obj).field(g.index).Or(None), nil
	case tupleMember:
		return structSeqItems(Cast[Tuple](obj))[g.index], nil
	}
	if g.Getter == nil {
		return Value{}, t.Errorf(AttributeError, "attribute '%s' of '%s' objects is not readable", g.name, g.Owner.Name)
	}
	return g.Getter.Call(t, obj, nil, nil)
}

//krait:slot getset_descriptor.Set
//krait:slot member_descriptor.Set
func (g *GetSet) set(t *Thread, obj, v Value) error {
	if err := g.check(t, obj); err != nil {
		return err
	}
	switch {
	case g.Setter != nil:
		args := t.pushArgs(1)
		defer t.popArgs(1)
		args[0] = v
		_, err := g.Setter.Call(t, obj, args, nil)
		return err
	case g.kind == slotMember:
		if v.IsZero() && g.slot(obj).IsZero() {
			return t.Errorf(AttributeError, "%s", g.name)
		}
		*g.slot(obj) = v
	case g.kind == exceptionMember:
		Cast[Exception](obj).setField(g.index, v)
	case g.Type == MemberType:
		return t.Errorf(AttributeError, "readonly attribute")
	default:
		return t.Errorf(AttributeError, "attribute '%s' of '%s' objects is not writable", g.name, g.Owner.Name)
	}
	return nil
}

//krait:slot getset_descriptor.Repr
//krait:slot member_descriptor.Repr
func getSetRepr(g *GetSet) string { return g.repr(choose(g.Type == MemberType, "member", "attribute")) }

// The accessors of __dict__ and __weakref__, which many types share.
var dictGetter, dictSetter, weakrefGetter BuiltinDef

func init() {
	dictGetter.Func = func(_ *Thread, _ *BuiltinDef, self Value, _ []Value, _ *Tuple) (Value, error) {
		if typ, ok := AsType(self); ok {
			return NewMappingProxy(typ.Dict().Value()), nil
		}
		return InstanceDict(self).Value(), nil
	}
	dictSetter.Func = func(t *Thread, _ *BuiltinDef, self Value, args []Value, _ *Tuple) (Value, error) {
		return NoneResult(t.assignDict(self, args[0]))
	}
	weakrefGetter.Func = func(_ *Thread, _ *BuiltinDef, self Value, _ []Value, _ *Tuple) (Value, error) {
		return firstWeakRef(self), nil
	}
}

func newGetSet(owner *Type, name string, getter, setter *BuiltinDef) Value {
	return (&GetSet{descriptor: descriptor{Header{GetSetType}, owner, name}, Getter: getter, Setter: setter}).Value()
}

func newDictDescriptor(owner *Type) Value {
	return newGetSet(owner, "__dict__", &dictGetter, &dictSetter)
}

func (t *Thread) assignDict(obj, v Value) error {
	typ := obj.Type()
	if typ.IsSubtype(TypeType) || typ.IsSubtype(ModuleType) {
		return t.Errorf(AttributeError, "attribute '__dict__' of '%s' objects is not writable", typ.builtinBase().Name)
	}
	if v.IsZero() {
		if typ.Slots.Dict != nil {
			return t.Errorf(TypeError, "cannot delete __dict__")
		}
		v = NewDict().Value()
	}
	d, ok := As[Dict](v, DictType)
	if !ok {
		return t.Errorf(TypeError, "__dict__ must be set to a dictionary, not a '%s'", v.Type().Name)
	}
	setInstanceDict(obj, d)
	return nil
}
