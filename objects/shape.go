package objects

import "slices"

// Shape maps attribute names to fields. Instances of one class that gained the
// same attributes in the same order share a shape. A shape never changes.
//
// The class's __slots__ come first. They have no names here, because they are
// reached through their descriptors, and they are zero while unset. Every other
// field is bound. An instance in dict mode has one more field, its __dict__.
type Shape struct {
	Type *Type
	// Inline is the number of fields allocated with the instance, at least one.
	Inline int
	// Len is the number of fields.
	Len int

	names    []*Str // of the last fields; interned
	isDict   bool
	root     *Shape
	children []*Shape
	dictMode *Shape // of a root
}

// Field says where an attribute is stored.
type Field struct {
	// Index counts from the first inline field, or into the overflow array.
	Index int
	// Overflow is set for a field that did not fit inline. The pointer word of
	// the last inline field then points at an array of Values.
	Overflow bool
}

// Beyond these limits a class is using its instances as dicts.
const (
	maxAttributes = 64
	maxChildren   = 24
	maxShapes     = 4096
)

// field returns the place of the i'th field.
func (s *Shape) field(i int) Field {
	if s.Len <= s.Inline || i < s.Inline-1 {
		return Field{Index: i}
	}
	return Field{Index: i - (s.Inline - 1), Overflow: true}
}

// IsDict reports whether instances of this shape keep their attributes in a dict.
func (s *Shape) IsDict() bool { return s.isDict }

// Find returns the field that holds an attribute other than a slot.
func (s *Shape) Find(name *Str) (Field, bool) {
	i := slices.Index(s.names, name)
	if i < 0 && !name.IsInterned() {
		i = slices.IndexFunc(s.names, func(n *Str) bool { return n.S == name.S })
	}
	return s.field(s.Len - len(s.names) + i), i >= 0
}

// With returns the shape that has one more attribute, or nil if the instance
// must go to dict mode instead.
func (s *Shape) With(name *Str) *Shape {
	for _, child := range s.children {
		if last := child.names[len(s.names)]; last == name || last.S == name.S {
			return child
		}
	}
	typ := s.Type
	if s.isDict || len(s.names) == maxAttributes || len(s.children) == maxChildren || typ.class.numShapes == maxShapes {
		return nil
	}
	typ.class.numShapes++
	child := &Shape{Type: typ, Inline: s.Inline, Len: s.Len + 1, root: s.root, names: append(slices.Clip(s.names), InternStr(name))}
	s.children = append(s.children, child)
	return child
}

func (s *Shape) withDict() *Shape {
	if s.dictMode == nil {
		s.dictMode = &Shape{Type: s.Type, Inline: s.Inline, Len: s.Len + 1, root: s, isDict: true}
	}
	return s.dictMode
}

// rootShape returns the empty shape with the given number of inline fields.
func (typ *Type) rootShape(inline int) *Shape {
	for _, root := range typ.class.roots {
		if root.Inline == inline {
			return root
		}
	}
	root := &Shape{Type: typ, Inline: inline, Len: typ.numSlots}
	root.root = root
	typ.class.roots = append(typ.class.roots, root)
	return root
}

// outgrows reports whether new instances should get more inline fields, because
// one has reached shape s.
func (s *Shape) outgrows() bool {
	return s.Len > s.Type.RootShape.Inline && s.Type.Flags&PlainInstances != 0
}

// makeRoom enlarges the instances that are made from now on.
func (typ *Type) makeRoom(fields int) {
	typ.RootShape = typ.rootShape(fields)
	typ.newVersion()
}

// expectedFields counts the slots of a class and the attributes that its
// methods, and those of its ancestors, assign to self.
func (typ *Type) expectedFields() int {
	if typ.Flags&ShapedDict == 0 {
		return typ.numSlots
	}
	var names []string
	for _, c := range typ.MRO {
		if c.Flags&HeapType == 0 {
			continue
		}
		assigned, ok := As[Tuple](c.dict.GetStr(dunderStaticAttributes.Str()).Or(None), TupleType)
		if !ok {
			continue
		}
		for _, v := range assigned.Items() {
			if name, ok := AsStr(v); ok && !slices.Contains(names, name.S) && !isDataDescriptor(typ.Lookup(name)) {
				names = append(names, name.S)
			}
		}
	}
	return typ.numSlots + min(len(names), maxAttributes)
}
