package objects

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
)

// Type is a Python class.
type Type struct {
	Header
	// Name is the name in error messages, with the module for a built-in type
	// outside builtins: "collections.deque".
	Name string
	Doc  string
	Base *Type // nil in a literal means object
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
}

// IsSubtype reports whether typ is base or derives from it.
func (typ *Type) IsSubtype(base *Type) bool {
	for _, c := range typ.MRO {
		if c == base {
			return true
		}
	}
	return false
}
