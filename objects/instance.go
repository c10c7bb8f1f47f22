package objects

import "unsafe"

// Instance holds an object's attributes. It is the first element of an array of
// Values, whose other elements are the inline fields.
//
// An instance of a class with the PlainInstances flag is nothing else. In an
// instance of a subclass of a built-in type, the array lies just before the
// built-in struct, in the same allocation.
type Instance struct {
	Header
	// shape is a *Shape. It occupies the pointer-free half of a Value; the type
	// keeps its shapes alive.
	shape uintptr
}

// Shape returns the layout of the instance's attributes.
func (o *Instance) Shape() *Shape { return *(**Shape)(unsafe.Pointer(&o.shape)) }

// Shape maps attribute names to fields. Instances of one class that gained the
// same attributes in the same order share a shape. A shape never changes.
type Shape struct {
	Type *Type
	// Inline is the number of fields allocated with the instance, at least one.
	Inline int
}

// Field says where an attribute is stored.
type Field struct {
	// Index counts from the first inline field, or into the overflow array.
	Index int
	// Overflow is set for a field that did not fit inline. The pointer word of
	// the last inline field then points at an array of Values.
	Overflow bool
}
