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

// NewInstance returns an instance of a class with the PlainInstances flag. The
// caller fills the fields that s has besides the slots.
func NewInstance(s *Shape) *Instance {
	o := (*Instance)(allocValues(1 + s.Inline))
	o.start(s)
	return o
}

func (o *Instance) start(s *Shape) {
	o.Type = s.Type
	o.SetShape(s)
	if s.Len > s.Inline {
		o.growOverflow(s, nil)
	}
}

// AttrsOf returns the attributes of v, or nil if its type has no shapes.
func AttrsOf(v Value) *Instance {
	switch typ := v.Type(); {
	case typ.Flags&PlainInstances != 0:
		return Cast[Instance](v)
	case typ.RootShape == nil:
		return nil
	}
	return (*Instance)(unsafe.Add(unsafe.Pointer(v.P), -int(AttrsOffset)))
}

// AttrsOffset is how far the Instance lies before an object that is not a plain one.
const AttrsOffset = unsafe.Sizeof(prefix{})

// ShapeOf returns the shape of v, or nil if it has none.
func ShapeOf(v Value) *Shape {
	if o := AttrsOf(v); o != nil {
		return o.Shape()
	}
	return nil
}

// Shape returns the layout of the instance's attributes.
func (o *Instance) Shape() *Shape { return *(**Shape)(unsafe.Pointer(&o.shape)) }

// SetShape changes the shape to one that has the same fields and more inline ones.
func (o *Instance) SetShape(s *Shape) { o.shape = uintptr(unsafe.Pointer(s)) }

func (o *Instance) inline(i int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(o), (1+i)*valueSize))
}

// At returns the address of a field of the instance's shape.
func (o *Instance) At(f Field) *Value {
	if f.Overflow {
		return &o.overflow()[f.Index]
	}
	return o.inline(f.Index)
}

// overflow returns the array of fields that did not fit inline. The last inline
// field holds its address and its capacity.
func (o *Instance) overflow() []Value {
	link := o.inline(o.Shape().Inline - 1)
	return unsafe.Slice((*Value)(unsafe.Pointer(link.P)), link.Bits)
}

// growOverflow gives the instance an overflow array with room for the fields of s.
func (o *Instance) growOverflow(s *Shape, old []Value) {
	n := max(s.Len-s.Inline+1, 2*len(old))
	array := allocValues(n)
	copy(unsafe.Slice((*Value)(array), n), old)
	*o.inline(s.Inline - 1) = Value{(*Header)(array), uint64(n)}
}

// Add stores v in the one field that next adds to the instance's shape.
func (o *Instance) Add(next *Shape, v Value) {
	f := next.field(next.Len - 1)
	switch {
	case next.Len == next.Inline+1:
		o.growOverflow(next, unsafe.Slice(o.inline(next.Inline-1), 1))
	case f.Overflow && f.Index == len(o.overflow()):
		o.growOverflow(next, o.overflow())
	}
	o.SetShape(next)
	*o.At(f) = v
}

// reshape gives the instance the slots that it has, laid out from root, and no other fields.
func (o *Instance) reshape(root *Shape) {
	old := o.Shape()
	slots := make([]Value, root.Len)
	for i := range slots {
		slots[i] = *o.At(old.field(i))
	}
	clear(unsafe.Slice(o.inline(0), old.Inline))
	o.start(root)
	for i, v := range slots {
		*o.At(root.field(i)) = v
	}
}

// dict returns the instance's __dict__ if it is in dict mode, and otherwise nil.
func (o *Instance) dict() *Dict {
	if s := o.Shape(); s.isDict {
		return Cast[Dict](*o.At(s.DictField()))
	}
	return nil
}

// attributes returns the attributes outside the slots. Unless the instance is
// in dict mode, the dict is a copy.
func (o *Instance) attributes() *Dict {
	d := o.dict()
	if d == nil {
		d = NewDict()
		s := o.Shape()
		for i, name := range s.names {
			d.SetStr(name, *o.At(s.field(s.Len - len(s.names) + i)))
		}
	}
	return d
}

// setDict puts the instance in dict mode, with d as its __dict__.
func (o *Instance) setDict(d *Dict) {
	root := o.Shape().root
	o.reshape(root)
	o.Add(root.withDict(), d.Value())
}

// changeType moves the attributes to the shapes of a class with the same slots.
func (o *Instance) changeType(typ *Type) {
	old := o.Shape()
	s := typ.rootShape(old.Inline)
	if old.isDict {
		s = s.withDict()
	}
	for _, name := range old.names {
		if s = s.With(name); s == nil {
			o.setDict(o.attributes())
			o.changeType(typ)
			return
		}
	}
	o.Type = typ
	o.SetShape(s)
}

// existingDict returns the __dict__ of v if it has been made.
func existingDict(v Value) *Dict {
	if field := v.Type().Slots.Dict; field != nil {
		return *field(v)
	}
	if o := AttrsOf(v); o != nil {
		return o.dict()
	}
	return nil
}

// LacksOwnAttr reports whether name is missing from the __dict__ of v, whose type has the Dict slot.
func LacksOwnAttr(v Value, name *Str) bool {
	d := existingDict(v)
	return d == nil || d.GetStr(name).IsZero()
}

// InstanceDict returns the __dict__ of v, or nil if v cannot have one.
func InstanceDict(v Value) *Dict {
	d := existingDict(v)
	if d == nil {
		if d = attributesOf(v); d != nil {
			setInstanceDict(v, d)
		}
	}
	return d
}

// attributesOf is InstanceDict for reading: it does not put v in dict mode.
func attributesOf(v Value) *Dict {
	switch d := existingDict(v); {
	case d != nil:
		return d
	case v.Type().Slots.Dict != nil:
		return NewDict()
	case v.Type().Flags&ShapedDict != 0:
		return AttrsOf(v).attributes()
	}
	return nil
}

func setInstanceDict(v Value, d *Dict) {
	if field := v.Type().Slots.Dict; field != nil {
		*field(v) = d
	} else {
		AttrsOf(v).setDict(d)
	}
}

// OwnAttrEntry returns the position in v's __dict__ of the entry whose key is the
// very string name, or -1.
func OwnAttrEntry(v Value, name *Str) int {
	if d := existingDict(v); d != nil && d.Unbound == nil {
		if i := d.FindStr(name); i >= 0 && d.Entries[i].Key == name.Value() {
			return i
		}
	}
	return -1
}

// DictField returns where an instance whose shape IsDict keeps its __dict__.
func (s *Shape) DictField() Field { return s.field(s.Len - 1) }
