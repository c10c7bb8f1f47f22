package objects

import (
	"reflect"
	"slices"
	"sync"
)

// This file completes the types that are written as Go literals. Start-up links
// them to their bases; a type's dict waits until something looks into it.

// builtinTypes lists every type that is not a heap type.
var builtinTypes = make([]*Type, 0, 400)

// DeclareType registers a built-in type whose instances are laid out as T.
func DeclareType[T any](typ *Type) {
	typ.layout = reflect.TypeFor[T]()
	typ.register()
}

func (typ *Type) register() {
	if typ.Type == nil {
		typ.Type = TypeType
		builtinTypes = append(builtinTypes, typ)
	}
}

// AddBuiltins adds methods and attributes to a built-in type, during package initialisation.
func (typ *Type) AddBuiltins(defs []BuiltinDef) {
	typ.builtins = append(typ.builtins, defs)
	typ.register()
}

// SetConstant adds a class attribute to a built-in type.
func (typ *Type) SetConstant(name string, v Value) {
	typ.Dict().SetStr(Intern(name), v)
	descriptorsChangedBelow(typ)
}

// AddMethod gives a built-in type a method whose definition is made at run time.
func (typ *Type) AddMethod(def *BuiltinDef) {
	typ.Dict()
	typ.addBuiltin(def)
	descriptorsChangedBelow(typ)
}

// descriptorsChangedBelow invalidates a built-in type and all that derive from it.
func descriptorsChangedBelow(base *Type) {
	for _, typ := range builtinTypes {
		if typ.IsSubtype(base) {
			typ.modified()
		}
	}
}

var readyOnce sync.Once

func readyBuiltinTypes() {
	readyOnce.Do(func() {
		for _, typ := range builtinTypes {
			typ.ready()
		}
	})
}

// ready gives a built-in type what it inherits.
func (typ *Type) ready() {
	if typ.MRO != nil {
		return
	}
	typ.register()
	if typ.Next != nil && typ.Iter == nil {
		typ.Iter = SelfIter
	}
	if typ.Flags&Unhashable != 0 {
		typ.Hash = hashUnhashable
	}
	for i, f := range typ.table() {
		if f != nil {
			typ.ownSlots.add(slotIndex(i))
		}
	}
	typ.MRO = []*Type{typ}
	if typ != ObjectType {
		if typ.Base == nil {
			typ.Base = ObjectType
		}
		typ.inherit()
	}
	typ.findDefaults()
	typ.newVersion()
}

func (typ *Type) inherit() {
	base := typ.Base
	base.ready()
	typ.MRO = slices.Concat(typ.MRO, base.MRO)
	if typ.Mixin != nil {
		typ.Mixin.ready()
		typ.MRO = slices.Insert(typ.MRO, 2, typ.Mixin)
	}
	typ.inheritLayout(base)
	construct, slots := typ.New, typ.table()
	for i, f := range base.table() {
		if slots[i] == nil && f != nil {
			slots[i] = f
		}
	}
	if base == ObjectType {
		typ.New = construct // object.__new__ cannot make another struct
	}
}

func (typ *Type) inheritLayout(base *Type) {
	typ.Flags |= base.Flags & (patternFlags | MatchSelf | Weakrefable | ShapedDict)
	if typ.layout == nil {
		typ.layout = base.layout
	}
	if typ.fields == nil {
		typ.fields = base.fields
	}
}

func (typ *Type) buildDict() {
	d := NewDict()
	typ.dict = d
	if typ.ownSlots.has(newSlot) {
		d.SetStr(dunderNew.Str(), newBuiltin(&newDef, typ.Value()).Value())
	}
	for i := range dunders() {
		if row := &dunders()[i]; typ.ownSlots.has(row.slot) && row.wrap != nil && d.GetStr(row.name.Str()).IsZero() {
			d.SetStr(row.name.Str(), (&SlotWrapper{descriptor{Header{SlotWrapperType}, typ, row.name.S}, row}).Value())
		}
	}
	if typ.Flags&Unhashable != 0 {
		d.SetStr(dunderHash.Str(), None)
	}
	if typ.Flags&Generic != 0 {
		typ.addBuiltin(&genericMethods.builtins[0][0])
	}
	if typ.ownSlots.has(dictSlot) {
		d.SetStr(dunderDict.Str(), newDictDescriptor(typ))
	}
	if typ.hasOwnFields() {
		typ.addFields()
	}
	for _, defs := range typ.builtins {
		for i := range defs {
			typ.addBuiltin(&defs[i])
		}
	}
	if d.GetStr(dunderDoc.Str()).IsZero() {
		d.SetStr(dunderDoc.Str(), strOrNone(typ.Doc))
	}
}

func strOrNone(s string) Value {
	if s == "" {
		return None
	}
	return String(s)
}

func (typ *Type) hasOwnFields() bool {
	return typ.Base != nil && len(typ.fields) > len(typ.Base.fields)
}

func (typ *Type) addFields() {
	kind := choose(typ.IsSubtype(TupleType), tupleMember, exceptionMember)
	for i, name := range typ.fields {
		if name != "" {
			typ.dict.SetStr(Intern(name), newMember(typ, name, kind, i))
		}
	}
}

func (typ *Type) addBuiltin(def *BuiltinDef) {
	name := Intern(def.ShortName())
	var attr Value
	switch def.Kind {
	case ConstructorKind:
		return
	case MethodKind:
		attr = (&BuiltinMethod{descriptor{Header{BuiltinMethodType}, typ, name.S}, def}).Value()
	case ClassMethodKind:
		attr = (&BuiltinMethod{descriptor{Header{BuiltinClassMethodType}, typ, name.S}, def}).Value()
	case StaticMethodKind:
		attr = NewStaticMethod(newBuiltin(def, None).Value())
	default:
		// A getter and its setter share a descriptor.
		if attr = typ.dict.GetStr(name); attr.IsZero() || !isComputed(attr) || isDictDescriptor(attr) {
			attr = (&GetSet{descriptor: descriptor{Header{GetSetType}, typ, name.S}}).Value()
		}
		if g := Cast[GetSet](attr); def.Kind == SetterKind {
			g.Setter = def
		} else {
			g.Getter, g.Type = def, choose(def.Kind == MemberKind, MemberType, GetSetType)
		}
	}
	typ.dict.SetStr(name, attr)
}

// BuiltinExceptions returns the exceptions that module builtins holds.
func BuiltinExceptions() []*Type {
	return slices.DeleteFunc(slices.Clone(builtinTypes), func(typ *Type) bool {
		return !typ.IsSubtype(BaseException) || typ.ShortName() != typ.Name
	})
}
