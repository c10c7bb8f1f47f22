package objects

import (
	"fmt"
	"slices"
	"strings"
)

// ObjectType is object.
//
//krait:type Header
var ObjectType = &Type{Name: "object", Signature: "()", Flags: Subclassable, Doc: "The base class of every class."}

//krait:slot object.New
func objectNew(t *Thread, typ *Type, args []Value, _ *Tuple) (Value, error) {
	switch {
	case len(args) > 0 && !sameFunc(typ.New, ObjectType.New):
		return Value{}, t.Errorf(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)")
	case len(args) > 0 && typ.Uses(ObjectInit):
		return Value{}, t.Errorf(TypeError, "%s() takes no arguments", typ.Name)
	case typ.Flags&Abstract != 0:
		return Value{}, t.abstractError(typ)
	case typ.Flags&PlainInstances == 0:
		return Alloc[Header](typ).Value(), nil
	}
	o := NewInstance(typ.RootShape)
	o.adopt(typ)
	return o.Value(), nil
}

func (t *Thread) abstractError(typ *Type) error {
	var names []string
	err := t.Each(typ.dict.GetStr(dunderAbstractMethods.Str()), func(name Value) error {
		names = append(names, textOr(name, "?"))
		return nil
	})
	if err != nil {
		return err
	}
	slices.Sort(names)
	return t.Errorf(TypeError, "Can't instantiate abstract class %s without an implementation for abstract method%s '%s'",
		typ.Name, choose(len(names) > 1, "s", ""), strings.Join(names, "', '"))
}

//krait:slot object.Init
func objectInit(t *Thread, self Value, args []Value, _ *Tuple) error {
	const format = "%s.__init__() takes exactly one argument (the instance to initialize)"
	switch typ := self.Type(); {
	case len(args) == 0:
	case !typ.Uses(ObjectInit):
		return t.Errorf(TypeError, format, "object")
	case sameFunc(typ.New, ObjectType.New):
		return t.Errorf(TypeError, format, typ.Name)
	}
	return nil
}

//krait:slot object.Repr
func objectRepr(self Value) string {
	return fmt.Sprintf("<%s object at %#x>", self.Type().reprName(), Address(self))
}

//krait:slot object.Str
func objectStr(t *Thread, self Value) (*Str, error) { return self.Type().Repr(t, self) }

//krait:slot object.Hash
func objectHash(self Value) int64 { return HashIdentity(self) }

//krait:slot object.Compare
func objectCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	switch {
	case op == Eq && self == other:
		return True, nil
	case op != Ne:
		return NotImplemented, nil
	}
	r, err := self.Type().Compare(t, self, other, Eq)
	if err != nil || r.IsNotImplemented() {
		return r, err
	}
	return op.equality(t.Truth(r))
}

//krait:method object.__format__(format_spec, /)
func objectFormat(t *Thread, self Value, spec *Str) (*Str, error) {
	if spec.N > 0 {
		return nil, t.Errorf(TypeError, "unsupported format string passed to %s.__format__", self.Type().Name)
	}
	return t.Str(self)
}

//krait:method object.__dir__()
func objectDir(t *Thread, self Value) (*List, error) {
	names := NewDict()
	if attr := self.Type().Lookup(dunderDict.Str()); self.Type().Uses(ObjectGetAttr) && isDictDescriptor(attr) {
		names = attributesOf(self).Copy()
	} else if dict, err := t.LookupAttr(self, dunderDict.Str()); err != nil {
		return nil, err
	} else if d, ok := As[Dict](dict.Or(None), DictType); ok {
		names = d.Copy()
	}
	class, err := t.LookupAttr(self, dunderClass.Str())
	if !class.IsZero() {
		err = t.addClassNames(names, class)
	}
	return names.Keys(), err
}

func isDictDescriptor(attr Value) bool {
	return !attr.IsZero() && attr.Type() == GetSetType && Cast[GetSet](attr).Getter == &dictGetter
}

//krait:method object.__sizeof__()
func objectSizeOf(self Value) int { return sizeOf(self) }

//krait:classmethod object.__subclasshook__(object, /)
func objectSubclassHook(*Type, Value) Value { return NotImplemented }

//krait:classmethod object.__init_subclass__(*args, **kwargs)
func objectInitSubclass(t *Thread, typ *Type, args []Value, kwnames *Tuple) error {
	switch {
	case kwnames.Len() > 0:
		return t.Errorf(TypeError, "%s.__init_subclass__() takes no keyword arguments", typ.QualName())
	case len(args) > 0:
		return t.Errorf(TypeError, "%s.__init_subclass__() takes no arguments (%d given)", typ.QualName(), len(args))
	}
	return nil
}

//krait:getter object.__class__
func objectClass(self Value) *Type { return self.Type() }

//krait:setter object.__class__
func objectSetClass(t *Thread, self, class Value) error {
	if class.IsZero() {
		return t.Errorf(TypeError, "can't delete __class__ attribute")
	}
	old := self.Type()
	typ, ok := AsType(class)
	if !ok {
		return t.Errorf(TypeError, "__class__ must be set to a class, not '%s' object", class.Type().Name)
	}
	if old.Flags&typ.Flags&HeapType == 0 && (!old.IsSubtype(ModuleType) || !typ.IsSubtype(ModuleType)) {
		return t.Errorf(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses")
	}
	if !sameLayout(old, typ) {
		return t.Errorf(TypeError, "__class__ assignment: '%s' object layout differs from '%s'", typ.Name, old.Name)
	}
	if o := AttrsOf(self); o != nil {
		o.changeType(typ)
	}
	if self.P.Type = typ; typ.Del != nil && startsAllocation(blockOf(self)) { // one in a shared chunk cannot be finalised
		TrackFinalizer(self)
	}
	old.Watchers.Notify()
	if class, ok := AsType(self); ok {
		class.newVersion()
	}
	if descriptorSlots(old) != descriptorSlots(typ) || old.builtinBase().Get != nil {
		descriptorsChanged()
	}
	return nil
}

// descriptorSlots tells which kind of descriptor the instances of typ are.
func descriptorSlots(typ *Type) [2]bool { return [2]bool{typ.Get != nil, typ.Set != nil} }

// sameLayout reports whether an instance of one class can serve as one of the other.
func sameLayout(a, b *Type) bool {
	const features = ShapedDict | Weakrefable
	if a.Flags&features != b.Flags&features || a.numSlots != b.numSlots || (a.RootShape == nil) != (b.RootShape == nil) {
		return false
	}
	// Two classes may add the same slots to one base.
	if a, b = a.solidBase(), b.solidBase(); a.class != nil && b.class != nil {
		return a.Base.solidBase() == b.Base.solidBase() && slices.Equal(a.class.slotNames, b.class.slotNames)
	}
	return a == b
}
