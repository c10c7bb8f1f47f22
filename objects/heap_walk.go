package objects

import (
	"reflect"
	"unsafe"
)

// This file finds the objects that an object refers to. Go cannot list its
// heap, so the walk reads each type's declared struct by reflection. It follows
// pointers, slices, arrays and maps, but not interfaces, funcs, unsafe pointers
// or fields tagged `walk:"-"`. A type that hides values in those has a Traverse slot.

// A visitor is told of a reference to v. at is the word that holds the pointer,
// or nil if that cannot be changed.
type visitor func(v Value, at *unsafe.Pointer)

// A walker lists references. It passes through each Go struct that is not an object once.
type walker struct {
	visit visitor
	seen  *addressSet
	// layouts holds the step of each type's struct, if that is an object's.
	layouts map[*Type]step
	// passing, if it is set, is told of each word that points at such a struct.
	passing func(at *unsafe.Pointer)
}

// A step reports the references in the Go value at p.
type step func(w *walker, p unsafe.Pointer)

// steps holds the step of each Go type that has been met; nil if it can hold no reference.
var steps map[reflect.Type]step

func isObjectStruct(t reflect.Type) bool {
	for t != reflect.TypeFor[Header]() {
		if t.Kind() != reflect.Struct || t.NumField() == 0 {
			return false
		}
		t = t.Field(0).Type
	}
	return true
}

func stepFor(t reflect.Type) step {
	s, known := steps[t]
	if !known {
		if steps == nil {
			steps = map[reflect.Type]step{}
		}
		// A type that contains itself meets this stand-in.
		steps[t] = func(w *walker, p unsafe.Pointer) {
			if s != nil {
				s(w, p)
			}
		}
		s = makeStep(t)
		steps[t] = s
	}
	return s
}

func makeStep(t reflect.Type) step {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Value]():
		return func(w *walker, p unsafe.Pointer) { w.value((*Value)(p)) }
	case kind == reflect.Struct:
		return structStep(t)
	case kind == reflect.Pointer && isObjectStruct(t.Elem()):
		return (*walker).object
	case kind == reflect.Map:
		return mapStep(t)
	case kind != reflect.Pointer && kind != reflect.Slice && kind != reflect.Array || stepFor(t.Elem()) == nil:
		return nil
	}
	element, size, kind := stepFor(t.Elem()), t.Elem().Size(), t.Kind()
	return func(w *walker, p unsafe.Pointer) {
		n := 1
		switch kind {
		case reflect.Array:
			n = t.Len()
		case reflect.Slice:
			p, n = *(*unsafe.Pointer)(p), len(*(*[]struct{})(p))
		default:
			if w.passing != nil {
				w.passing((*unsafe.Pointer)(p))
			}
			if p = *(*unsafe.Pointer)(p); p == nil || !w.seen.add(p) {
				return
			}
		}
		for i := range uintptr(n) {
			element(w, unsafe.Add(p, i*size))
		}
	}
}

func structStep(t reflect.Type) step {
	var offsets []uintptr
	var fields []step
	for f := range t.Fields() {
		if f.Tag.Get("walk") != "-" && stepFor(f.Type) != nil {
			offsets, fields = append(offsets, f.Offset), append(fields, stepFor(f.Type))
		}
	}
	if fields == nil {
		return nil
	}
	return func(w *walker, p unsafe.Pointer) {
		for i, field := range fields {
			field(w, unsafe.Add(p, offsets[i]))
		}
	}
}

func mapStep(t reflect.Type) step {
	if stepFor(t.Key()) == nil && stepFor(t.Elem()) == nil {
		return nil
	}
	return func(w *walker, p unsafe.Pointer) {
		copies := &walker{visit: func(v Value, _ *unsafe.Pointer) { w.visit(v, nil) }, seen: w.seen}
		for key, element := range reflect.NewAt(t, p).Elem().Seq2() {
			for _, part := range [...]reflect.Value{key, element} {
				if s := stepFor(part.Type()); s != nil {
					copied := reflect.New(part.Type())
					copied.Elem().Set(part)
					s(copies, copied.UnsafePointer())
				}
			}
		}
	}
}

func (w *walker) value(v *Value) {
	if !v.IsZero() && v.Type() != nil {
		w.visit(*v, (*unsafe.Pointer)(unsafe.Pointer(&v.P)))
	}
}

func (w *walker) values(list []Value) {
	for i := range list {
		w.value(&list[i])
	}
}

// object visits the object whose address is stored at p.
func (w *walker) object(p unsafe.Pointer) {
	if h := *(**Header)(p); h != nil && h.Type != nil {
		w.visit(h.Value(), (*unsafe.Pointer)(p))
	}
}

// isAtom reports whether v can refer to nothing but a built-in type.
func isAtom(v Value) bool {
	switch v.Type() {
	case IntType, FloatType, BoolType, NoneType, StrType, BytesType, ByteArrayType, ComplexType, ObjectType, EllipsisType, NotImplementedType:
		return true
	}
	return false
}

func (w *walker) layoutStep(typ *Type) step {
	s, known := w.layouts[typ]
	if !known && isObjectStruct(typ.layout) {
		s = stepFor(typ.layout)
	}
	if !known && w.layouts != nil {
		w.layouts[typ] = s
	}
	return s
}

// references visits all that v refers to, with its type.
func (w *walker) references(v Value) {
	typ := v.Type()
	if isAtom(v) {
		return
	}
	if o := AttrsOf(v); o != nil {
		for i := range o.Shape().Len {
			w.value(o.At(o.Shape().field(i)))
		}
		if typ.Flags&PlainInstances == 0 {
			w.object(unsafe.Pointer(&o.Type))
		}
	}
	if s := w.layoutStep(typ); s != nil {
		s(w, unsafe.Pointer(v.P))
	} else if typ.class != nil { // of int or float
		w.object(unsafe.Pointer(&v.P.Type))
	}
	switch {
	case typ.layout == ListType.layout && Cast[List](v).Storage == ValueStorage:
		w.values(unsafe.Slice((*Value)(Cast[List](v).Data), Cast[List](v).N))
	case typ.layout == TupleType.layout && typ.fields != nil:
		w.values(structSeqItems(Cast[Tuple](v)))
	case typ.layout == TupleType.layout:
		w.values(Cast[Tuple](v).Items())
	case typ.Traverse != nil:
		typ.Traverse(v, func(item Value) {
			if !item.IsZero() {
				w.visit(item, nil)
			}
		})
	}
}

// WalkHeap calls f for each reference from a root or a reachable object, until f
// returns false. first is set for the first reference to each object that is no
// atom. The walk cannot see a value that only native code holds. f must not run Python code.
func (t *Thread) WalkHeap(f func(v Value, first bool) bool) { t.walkHeap(f) }

// walkHeap is WalkHeap, and returns the objects that it has reached.
func (t *Thread) walkHeap(f func(v Value, first bool) bool) *addressSet {
	var stack []*Header
	going, reached := true, new(addressSet)
	w := &walker{seen: new(addressSet), layouts: map[*Type]step{}}
	w.visit = func(v Value, _ *unsafe.Pointer) {
		first := !isAtom(v) && reached.add(unsafe.Pointer(v.P))
		if going = going && f(v, first); first {
			stack = append(stack, v.P)
		}
	}
	root := func(v Value) { w.value(&v) }
	root(t.Interp.Modules.Value())
	root(t.Interp.Builtins.Value())
	if t.Interp.Runtime != nil {
		t.Interp.Runtime.Roots(t, root)
	}
	for going && len(stack) > 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		w.references(top.Value())
	}
	return reached
}

// RefCount returns the number of references to v that the heap walk finds.
func (t *Thread) RefCount(v Value) (n int) {
	t.WalkHeap(func(target Value, _ bool) bool {
		if target == v {
			n++
		}
		return true
	})
	return n
}

// Referents returns the objects that v refers to, as a program sees them.
func Referents(v Value) (list []Value) {
	if v.Type() == DictType { // without the cells that may stand between
		for key, item := range Cast[Dict](v).All() {
			list = append(list, key, item)
		}
		return list
	}
	w := &walker{seen: new(addressSet), visit: func(target Value, at *unsafe.Pointer) {
		if at != (*unsafe.Pointer)(unsafe.Pointer(&v.P.Type)) || v.Type().class != nil {
			list = append(list, target)
		}
	}}
	w.references(v)
	return list
}

// IsContainer reports whether v can take part in a cycle.
func IsContainer(v Value) bool {
	if typ, ok := AsType(v); ok {
		return typ.class != nil
	}
	return !isAtom(v)
}
