package build

import (
	"slices"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A virtualObject has been made by the program but not allocated. It stays so
// until something needs its address, on each path separately. An exit allocates
// the ones that it finds in its snapshot.
type virtualObject struct {
	form    *form
	typ     *py.Type
	variant unsafe.Pointer // the shape of an instance, or the Proc of a function or generator
	fields  []val
	// rounds is not 0 in an iterator whose loop is unrolled.
	rounds int
	// real is the object once it has been allocated.
	real val
}

// A form says how to allocate one kind of object, and where its fields go.
type form struct {
	fixed   []field
	element func(i int) field // describes the fields after the fixed ones
	// alloc returns an object whose fields are zero. The variant of a generator is
	// its function here, and that of a list is unused.
	alloc func(t *vm.Thread, typ *py.Type, variant unsafe.Pointer, n int, storage py.Storage) unsafe.Pointer
	// A struct whose size is not 0 is allocated inline, in this layout.
	size   uintptr
	layout py.LayoutID
}

func (f *form) field(i int) field {
	if i < len(f.fixed) {
		return f.fixed[i]
	}
	return f.element(i - len(f.fixed))
}

func structForm[T any](fields ...field) *form { return &form{fixed: fields, alloc: allocStruct[T]} }

// pooledForm is structForm for a struct that has a layout.
func pooledForm[T any](layout py.LayoutID, fields ...field) *form {
	return &form{fixed: fields, alloc: allocStruct[T], size: unsafe.Sizeof(*new(T)), layout: layout}
}

func allocStruct[T any](_ *vm.Thread, typ *py.Type, _ unsafe.Pointer, _ int, _ py.Storage) unsafe.Pointer {
	p := unsafe.Pointer(new(T))
	(*py.Header)(p).Type = typ
	return p
}

func allocTuple(_ *vm.Thread, typ *py.Type, _ unsafe.Pointer, n int, _ py.Storage) unsafe.Pointer {
	return unsafe.Pointer(py.AllocTuple(typ, n))
}

func allocInstance(_ *vm.Thread, _ *py.Type, shape unsafe.Pointer, _ int, _ py.Storage) unsafe.Pointer {
	return unsafe.Pointer(py.NewInstance((*py.Shape)(shape)))
}

func allocList(_ *vm.Thread, _ *py.Type, _ unsafe.Pointer, n int, storage py.Storage) unsafe.Pointer {
	l := py.MakeList(storage, n)
	l.N = n
	return unsafe.Pointer(l)
}

func allocFunction(_ *vm.Thread, _ *py.Type, proc unsafe.Pointer, _ int, _ py.Storage) unsafe.Pointer {
	return unsafe.Pointer(vm.NewFunction((*vm.Proc)(proc), nil))
}

func allocAnnotated(_ *vm.Thread, _ *py.Type, proc unsafe.Pointer, _ int, _ py.Storage) unsafe.Pointer {
	fn := vm.NewFunction((*vm.Proc)(proc), nil)
	fn.SetAnnotate(py.None)
	return unsafe.Pointer(fn)
}

func allocGenerator(t *vm.Thread, _ *py.Type, fn unsafe.Pointer, _ int, _ py.Storage) unsafe.Pointer {
	return unsafe.Pointer(t.NewGenerator((*vm.Function)(fn)))
}

func (o *virtualObject) clone() *virtualObject {
	c := *o
	c.fields = slices.Clone(o.fields)
	return &c
}

// newVirtual returns a new virtual object.
func (b *builder) newVirtual(f *form, typ *py.Type, fields ...val) val {
	b.heap = append(b.heap, &virtualObject{form: f, typ: typ, fields: fields})
	return val{kind: virtual, typ: typ, id: int32(len(b.heap) - 1)}
}

// makeVariant is newVirtual for an object that has a variant.
func makeVariant[T any](b *builder, f *form, typ *py.Type, variant *T, fields ...val) val {
	v := b.newVirtual(f, typ, fields...)
	b.heap[v.id].variant = unsafe.Pointer(variant)
	return v
}

func (b *builder) makeTuple(items ...val) val {
	if len(items) == 0 {
		return b.constant(py.EmptyTuple.Value())
	}
	return b.newVirtual(tupleForm, py.TupleType, items...)
}

// resolve returns the real object that v has become, if it has, and otherwise v.
func (s *state) resolve(v val) val {
	if v.kind == virtual && s.heap[v.id].real.kind != unbound {
		return s.heap[v.id].real
	}
	return v
}

// virtualOf returns the object behind v, or nil if v is not virtual.
func (b *builder) virtualOf(v val) *virtualObject {
	if v = b.resolve(v); v.kind == virtual {
		return b.heap[v.id]
	}
	return nil
}

// edit returns a copy of v's object that replaces it in this state alone.
func (b *builder) edit(v val) *virtualObject {
	b.heap[v.id], b.affected = b.heap[v.id].clone(), true
	return b.heap[v.id]
}

// allocate makes the virtual object v real, with all that it refers to.
func (b *builder) allocate(v val) val {
	o := b.heap[v.id]
	variant, storage := b.Pointer(o.variant), py.ValueStorage
	switch o.form {
	case generatorForm:
		variant = b.pointer(o.fields[genFunc])
		if v = b.resolve(v); v.kind != virtual {
			return v // the function's closure holds the generator
		}
	case listForm:
		storage = storageFor(o.fields)
	}
	real := objectVal(b.allocateInline(o, storage), o.typ)
	if real.x == nil {
		real.x = b.callGo(ir.Allocates, o.form.alloc, b.Context(), address(b, o.typ), variant, len(o.fields), int(storage)).word()
	}
	b.heap[v.id] = &virtualObject{real: real}

	// Stores that follow one another share a test of the write barrier.
	fields := make([]val, len(o.fields))
	for i, f := range o.fields {
		fields[i] = b.concrete(f)
	}
	for i, x := range fields {
		f := o.form.field(i)
		if storage != py.ValueStorage {
			f = unboxedItem(storage, i)
		}
		if f.class = ir.Immutable; x.kind != unbound {
			b.storeField(real.x, f, x)
		}
	}
	return real
}

// allocateInline returns memory for o with its header written, or nil if that takes a call.
func (b *builder) allocateInline(o *virtualObject, storage py.Storage) (block *ir.Value) {
	n := len(o.fields)
	switch shape := (*py.Shape)(o.variant); {
	case o.form.size != 0:
		return b.cut(o.typ, o.form.layout, o.form.size)
	case o.form == listForm:
		return b.cutList(storage, n, b.Int(int64(n)))
	case o.form == instanceForm && shape.Len <= shape.Inline:
		block = b.cut(o.typ, py.ValuesLayout.ID(), uintptr(1+shape.Inline)*valueSize)
		b.initWord(block, offShape, b.Int(int64(uintptr(o.variant))))
	case o.form == tupleForm && o.typ.RootShape == nil: // attributes would lie in front of it
		atom := o.typ == py.TupleType && !slices.ContainsFunc(o.fields, mayPointAtHeap) // a named tuple points at its class
		block = b.cutTuple(o.typ, atom, b.Int(int64(n)))
	}
	return block
}

func mayPointAtHeap(v val) bool {
	return v.kind != small && v.kind != unsigned && v.kind != float && v.kind != boolean && v.typ != py.NoneType
}

// get reads a field of an object, virtual or not.
func (b *builder) get(obj val, f field) val {
	obj = b.resolve(obj)
	for _, w := range slices.Backward(b.pending) {
		switch target := b.resolve(w.obj); {
		case w.field != f:
		case target == obj:
			return w.v
		case target.kind != virtual && obj.kind != virtual:
			b.guard(b.Cmp(ir.Ne, target.x, obj.x))
		}
	}
	if obj.kind == virtual {
		return b.resolve(b.heap[obj.id].fields[f.index])
	}
	if k := obj.known(); !k.IsZero() && (f.class == ir.Immutable || f.class == classFixedLen) {
		return b.constantField(unsafe.Pointer(k.P), f)
	}
	a := b.fieldAddr(obj.x, f)
	if f.kind == dynamic {
		return b.loadValue(f.class, a)
	}
	return f.val(b.Load(f.width(), f.class, a))
}

// word is get for a field of one word.
func (b *builder) word(obj val, f field) *ir.Value {
	v := b.get(obj, f)
	if v.kind == unbound || v.kind == virtual {
		return b.pointer(v)
	}
	return v.x
}

func (f field) val(x *ir.Value) val {
	return val{kind: f.kind, x: x, typ: [...]*py.Type{small: py.IntType, float: py.FloatType, boolean: py.BoolType, object: f.typ}[f.kind]}
}

func (f field) width() ir.Width {
	switch {
	case f.narrow:
		return ir.Uint8
	case f.kind == float:
		return ir.Float64
	case f.kind == object:
		return ir.Pointer
	}
	return ir.Int64
}

func (b *builder) constantField(obj unsafe.Pointer, f field) val {
	switch p := unsafe.Add(obj, f.offset); {
	case f.kind == dynamic:
		return b.constant(*(*py.Value)(p))
	case f.kind == object:
		return f.val(b.Pointer(*(*unsafe.Pointer)(p)))
	case f.kind == float:
		return f.val(b.Float(*(*float64)(p)))
	case f.narrow:
		return f.val(b.Int(int64(*(*uint8)(p))))
	default:
		return f.val(b.Int(*(*int64)(p)))
	}
}

func (b *builder) fieldAddr(obj *ir.Value, f field) ir.Addr {
	if f.via != 0 {
		obj = b.Load(ir.Pointer, f.viaClass, ir.At(obj, f.via))
	}
	return ir.At(obj, f.offset)
}

// set writes a field of an object, virtual or not.
func (b *builder) set(obj val, f field, v val) {
	if obj = b.resolve(obj); obj.kind == virtual {
		b.edit(obj).fields[f.index] = v
		return
	}
	b.storeField(obj.x, f, b.concrete(v))
}

func (b *builder) storeField(obj *ir.Value, f field, v val) {
	switch a := b.fieldAddr(obj, f); f.kind {
	case dynamic:
		b.storeValue(f.class, a, v)
	case object:
		b.Store(ir.Pointer, f.class, a, b.pointer(v))
	default:
		b.Store(f.width(), f.class, a, v.x)
	}
}

// A write is a store that waits until the instruction can no longer exit.
type write struct {
	obj   val
	field field
	v     val
}

// setLater is set for an instruction that has more guards to come.
func (b *builder) setLater(obj val, f field, v val) { b.pending = append(b.pending, write{obj, f, v}) }

func (b *builder) commit() {
	pending := b.pending
	b.pending = nil
	for _, w := range pending {
		b.set(w.obj, w.field, w.v)
	}
}
