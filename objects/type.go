package objects

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"
	"weak"
)

// TypeFlags describes how a type and its instances behave.
type TypeFlags uint32

// The type flags.
const (
	// Subclassable allows the type as a base class.
	Subclassable TypeFlags = 1 << iota
	// HeapType marks a class made by a class statement or by calling type.
	HeapType
	// PlainInstances marks a class whose instances are an Instance and nothing more.
	PlainInstances
	// MethodDescriptor promises that d.__get__(obj)(*args) is d(obj, *args).
	MethodDescriptor
	// Unhashable sets __hash__ to None.
	Unhashable
	// SequencePattern and MappingPattern say which match patterns accept an instance.
	SequencePattern
	MappingPattern
	// MatchSelf makes the one positional sub-pattern of a class pattern match the subject.
	MatchSelf
	// Generic gives a built-in type a __class_getitem__ that returns a GenericAlias.
	Generic
	// Weakrefable lets instances be the target of a weak reference.
	Weakrefable
	// Unionable lets instances be operands of the | of types.
	Unionable
	// ShapedDict marks a class whose instances take any attribute, in their shapes.
	ShapedDict
	// Abstract marks a class with abstract methods.
	Abstract

	patternFlags = SequencePattern | MappingPattern
)

// Defaults is a set of operations that a type leaves as object or type defines them.
type Defaults uint16

// The operations that callers can shortcut.
const (
	// ObjectGetAttr and TypeGetAttr also hold for a class that only adds a
	// __getattr__; NoGetAttrHook says that there is none.
	ObjectGetAttr Defaults = 1 << iota
	NoGetAttrHook
	ObjectSetAttr
	// ObjectNew promises that __new__ is just NewInstance(typ.RootShape).
	ObjectNew
	ObjectInit
	ObjectCompare
	ObjectHash
	// NameHash holds for a class that hashes as enum.Enum does.
	NameHash
	// TupleOps holds for tuple and for a subclass that hashes and compares like it.
	TupleOps
	// These hold for a metaclass.
	TypeCall
	TypeGetAttr
	TypeSetAttr
)

// Type is a Python class.
type Type struct {
	Header
	// Name is the name in error messages, with the module for a built-in type
	// outside builtins: "collections.deque".
	Name string
	Doc  string
	// Signature is __text_signature__, where the constructor's own would not do.
	Signature string
	Base      *Type // nil in a literal means object
	// Mixin is the second base of a built-in type that has two.
	Mixin *Type
	Flags TypeFlags
	MRO   []*Type
	Slots

	// Version changes whenever a lookup on the type could find another cell, or
	// a descriptor or special method is replaced. No two types share a version.
	Version uint32
	// Watchers are notified when Version changes.
	Watchers Watchers
	// RootShape is the shape of a new instance, or nil if instances have no attributes.
	RootShape *Shape

	defaults   Defaults
	dict       *Dict // in cell mode; nil until a built-in type's is needed
	subclasses []weak.Pointer[Type]
	layout     reflect.Type // the Go struct of the instances
	numSlots   int          // the length of __slots__, with the ancestors'
	// fields names the members of an exception or a struct sequence.
	fields []string

	builtins [][]BuiltinDef // of a built-in type
	ownSlots slotSet        // of a built-in type: those that it does not inherit
	class    *classInfo     // of a heap type
}

// classInfo is the part of a Type that built-in types lack.
type classInfo struct {
	name, qualName *Str
	bases, mro     *Tuple
	slotNames      []string // its own, sorted
	roots          []*Shape
	numShapes      int
	// getAttribute is the slot behind __getattribute__, without __getattr__.
	getAttribute func(t *Thread, self Value, name *Str) (Value, error)
}

// TypeType is type.
//
//krait:type Type
var TypeType = &Type{Name: "type", Flags: Subclassable | Weakrefable,
	Doc: "type(object) returns the object's class; type(name, bases, dict) makes a class."}

// AsType returns the Type behind v if v is a class.
func AsType(v Value) (*Type, bool) { return As[Type](v, TypeType) }

// IsSubtype reports whether typ is base or derives from it.
func (typ *Type) IsSubtype(base *Type) bool {
	for _, c := range typ.MRO {
		if c == base {
			return true
		}
	}
	return false
}

// Uses reports whether the type leaves all the given operations alone. The
// answer holds until Version changes.
func (typ *Type) Uses(d Defaults) bool { return typ.defaults&d == d }

// ShortName returns __name__.
func (typ *Type) ShortName() string {
	if typ.class != nil {
		return typ.class.name.S
	}
	return afterLastDot(typ.Name)
}

func afterLastDot(s string) string { return s[strings.LastIndexByte(s, '.')+1:] }

// QualName returns __qualname__.
func (typ *Type) QualName() string {
	if typ.class != nil {
		return typ.class.qualName.S
	}
	return typ.ShortName()
}

// moduleName returns __module__, or "" if that is not a str.
func (typ *Type) moduleName() string {
	if typ.class != nil {
		if s, ok := AsStr(typ.dict.GetStr(dunderModule.Str()).Or(None)); ok {
			return s.S
		}
		return ""
	}
	if i := strings.LastIndexByte(typ.Name, '.'); i >= 0 {
		return typ.Name[:i]
	}
	return "builtins"
}

// FullName returns the qualified name after the module's, unless that is builtins or __main__.
func (typ *Type) FullName() string {
	if m := typ.moduleName(); m != "" && m != "builtins" && m != "__main__" {
		return m + "." + typ.QualName()
	}
	return typ.QualName()
}

// reprName returns the name that the default reprs show.
func (typ *Type) reprName() string {
	if m := typ.moduleName(); m != "" && m != "builtins" {
		return m + "." + typ.QualName()
	}
	return typ.Name
}

// Dict returns the type's own attributes. Only SetAttr may change them.
func (typ *Type) Dict() *Dict {
	if typ.dict == nil {
		typ.buildDict()
	}
	return typ.dict
}

// Bases returns the direct base classes.
func (typ *Type) Bases() []*Type {
	switch {
	case typ.class != nil:
		return castAll[Type](typ.class.bases.Items())
	case typ.Mixin != nil:
		return []*Type{typ.Base, typ.Mixin}
	case typ.Base != nil:
		return []*Type{typ.Base}
	}
	return nil
}

func castAll[T any](values []Value) []*T {
	list := make([]*T, len(values))
	for i, v := range values {
		list[i] = Cast[T](v)
	}
	return list
}

func tupleOfTypes(types []*Type) *Tuple {
	tup := MakeTuple(len(types))
	for i, typ := range types {
		tup.Items()[i] = typ.Value()
	}
	return tup
}

// builtinBase returns the built-in type that lays out typ's instances.
func (typ *Type) builtinBase() *Type {
	for typ.Flags&HeapType != 0 {
		typ = typ.Base
	}
	return typ
}

// dependants returns the living heap types whose lookups go directly through typ.
func (typ *Type) dependants() []*Type {
	var live []*Type
	typ.subclasses = slices.DeleteFunc(typ.subclasses, func(p weak.Pointer[Type]) bool {
		sub := p.Value()
		if sub != nil {
			live = append(live, sub)
		}
		return sub == nil
	})
	return live
}

func (typ *Type) addDependant(sub *Type) {
	if n := len(typ.subclasses); n == cap(typ.subclasses) && n >= 64 {
		typ.dependants() // drops the dead ones
	}
	typ.subclasses = append(typ.subclasses, weak.Make(sub))
}

// Subclasses returns the direct subclasses.
func (typ *Type) Subclasses() []*Type {
	var candidates []*Type
	if typ.Flags&HeapType == 0 {
		candidates = slices.Clone(builtinTypes)
	}
	return slices.DeleteFunc(append(candidates, typ.dependants()...), func(sub *Type) bool {
		return !slices.Contains(sub.Bases(), typ)
	})
}

// eachDescendant calls f on typ and on every heap type that derives from it, bases first.
func (typ *Type) eachDescendant(f func(*Type)) {
	f(typ)
	for _, sub := range typ.dependants() {
		sub.eachDescendant(f)
	}
}

var lastVersion uint32

func (typ *Type) newVersion() {
	lastVersion++
	typ.Version = lastVersion
	typ.Watchers.Notify()
}

// modified invalidates what was known of typ and its subclasses.
func (typ *Type) modified() { typ.eachDescendant((*Type).newVersion) }

// descriptorsChanged invalidates every class, because an object that any of them
// may hold has become another kind of descriptor.
func descriptorsChanged() {
	for _, typ := range builtinTypes {
		typ.modified()
	}
}

// lookupCache remembers recent lookups, also those that found nothing.
var lookupCache [2048]struct {
	version uint32
	name    *Str
	cell    *Cell
}

// LookupCell returns the cell of the first class in the MRO that binds name, or nil.
func (typ *Type) LookupCell(name *Str) *Cell {
	entry := &lookupCache[(uintptr(typ.Version)*31^uintptr(unsafe.Pointer(name))>>4)%uintptr(len(lookupCache))]
	if entry.version == typ.Version && entry.name == name {
		return entry.cell
	}
	version := typ.Version
	cell := lookupIn(typ.MRO, name)
	entry.version, entry.name, entry.cell = version, name, cell
	return cell
}

func lookupIn(classes []*Type, name *Str) *Cell {
	for _, c := range classes {
		if d := c.Dict(); !d.GetStr(name).IsZero() {
			return d.Cell(name)
		}
	}
	return nil
}

// Lookup returns the attribute of the first class in the MRO that has one, or the zero Value.
func (typ *Type) Lookup(name *Str) Value {
	if cell := typ.LookupCell(name); cell != nil {
		return cell.V
	}
	return Value{}
}
