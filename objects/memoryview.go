package objects

import (
	"bytes"
	"fmt"
	"slices"
)

// MemoryView is a Python memoryview.
type MemoryView struct {
	Header
	object Value
	// memory is all of the object's buffer, and first the offset of the first item.
	memory             []byte
	first              int
	format             string
	itemSize           int
	shape, strides     []int
	readOnly, released bool
	hash               int64
	inUse              int // counts the operations that are calling Python code and need the memory afterwards
}

// MemoryViewType is memoryview.
//
//krait:type MemoryView
var MemoryViewType = &Type{Name: "memoryview", Flags: SequencePattern | Weakrefable | Generic, Doc: "A view of the memory of an object that supports the buffer protocol."}

// NewMemoryView returns a view of buffer, which belongs to object.
func NewMemoryView(object Value, buffer Buffer) *MemoryView {
	return &MemoryView{
		Header: Header{MemoryViewType}, object: object, memory: buffer.Bytes, format: buffer.Format, itemSize: buffer.ItemSize,
		shape: []int{len(buffer.Bytes) / buffer.ItemSize}, strides: []int{buffer.ItemSize}, readOnly: buffer.ReadOnly,
	}
}

//krait:new memoryview(object)
func memoryViewNew(t *Thread, _ *Type, object Value) (*MemoryView, error) {
	if object.Type() == MemoryViewType {
		m := Cast[MemoryView](object)
		return m.derive(t), m.check(t)
	}
	if object.Type().Buffer == nil {
		return nil, t.Errorf(TypeError, "memoryview: a bytes-like object is required, not '%s'", object.Type().Name)
	}
	buffer, err := t.AsBuffer(object)
	if err != nil {
		return nil, err
	}
	if !buffer.ReadOnly {
		t.NoteExport(object)
	}
	return NewMemoryView(object, buffer), nil
}

func (m *MemoryView) clone() *MemoryView {
	c := *m
	c.hash, c.inUse, c.shape, c.strides = 0, 0, slices.Clone(m.shape), slices.Clone(m.strides)
	return &c
}

// derive returns a clone that the program will get, and has to release by itself.
func (m *MemoryView) derive(t *Thread) *MemoryView {
	t.Interp.exporters.add(m.object, 1)
	return m.clone()
}

func (m *MemoryView) check(t *Thread) error {
	if m.released {
		return t.Errorf(ValueError, "operation forbidden on released memoryview object")
	}
	return nil
}

func (m *MemoryView) size() int {
	n := m.itemSize
	for _, extent := range m.shape {
		n *= extent
	}
	return n
}

// isContiguous reports whether the items lie without gaps in C's order, or in Fortran's.
func (m *MemoryView) isContiguous(fortran bool) bool {
	if m.size() == 0 && len(m.shape) != 1 {
		return true
	}
	stride := m.itemSize
	for k := range m.shape {
		if !fortran {
			k = len(m.shape) - 1 - k
		}
		if m.shape[k] != 1 && m.strides[k] != stride {
			return false
		}
		stride *= m.shape[k]
	}
	return true
}

// each calls f with the memory of each item under offset, from dimension dim on.
func (m *MemoryView) each(offset, dim int, f func(item []byte)) {
	if dim == len(m.shape) {
		f(m.memory[offset : offset+m.itemSize])
		return
	}
	for i := range m.shape[dim] {
		m.each(offset+i*m.strides[dim], dim+1, f)
	}
}

// contents returns the items in C's order, copied only if they have gaps.
func (m *MemoryView) contents(t *Thread) ([]byte, error) {
	switch err := m.check(t); {
	case err != nil || m.size() == 0:
		return nil, err
	case m.isContiguous(false):
		return m.memory[m.first:][:m.size():m.size()], nil
	}
	b := make([]byte, 0, m.size())
	m.each(m.first, 0, func(item []byte) { b = append(b, item...) })
	return b, nil
}

//krait:slot memoryview.Buffer
func memoryViewBuffer(t *Thread, m *MemoryView) (Buffer, error) {
	if !m.released && !m.isContiguous(false) {
		return Buffer{}, t.Errorf(BufferError, "memoryview: underlying buffer is not C-contiguous")
	}
	b, err := m.contents(t)
	return Buffer{Bytes: b, Format: m.format, ItemSize: m.itemSize, ReadOnly: m.readOnly}, err
}

//krait:method memoryview.tobytes(order='C')
func memoryViewToBytes(t *Thread, m *MemoryView, order Value) ([]byte, error) {
	switch s, ok := AsStr(order); {
	case order.IsNone():
	case !ok:
		return nil, t.Errorf(TypeError, "tobytes() argument 'order' must be str or None, not %s", order.Type().Name)
	case s.S == "F":
		m = m.clone()
		slices.Reverse(m.shape)
		slices.Reverse(m.strides)
	case s.S != "C" && s.S != "A":
		return nil, t.Errorf(ValueError, "order must be 'C', 'F' or 'A'")
	}
	b, err := m.contents(t)
	return bytes.Clone(b), err
}

//krait:method memoryview.release()
func memoryViewRelease(t *Thread, m *MemoryView) error {
	if m.inUse > 0 {
		return t.Errorf(BufferError, "memoryview has %s", plural(m.inUse, "exported buffer"))
	}
	t.Interp.exporters.add(m.object, -1)
	m.released, m.object = true, None
	return nil
}

// use keeps m from being released until the result is called.
func (m *MemoryView) use() (done func()) {
	m.inUse++
	return func() { m.inUse-- }
}

//krait:method memoryview.hex(sep=?, bytes_per_sep=1)
func memoryViewHex(t *Thread, m *MemoryView, sep Value, group int) (*Str, error) {
	defer m.use()()
	return bytesHex(t, m.Value(), sep, group)
}

//krait:method memoryview.__release_buffer__(buffer, /)
//krait:method bytearray.__release_buffer__(buffer, /)
func releaseBuffer(t *Thread, self, buffer Value) error {
	m, ok := As[MemoryView](buffer, MemoryViewType)
	switch {
	case !ok:
		return t.Errorf(TypeError, "expected a memoryview object")
	case m.released:
		return t.Errorf(ValueError, "memoryview's buffer has already been released")
	case self.Type() != MemoryViewType && m.object != self:
		return t.Errorf(ValueError, "memoryview's buffer does not point to this object")
	}
	return memoryViewRelease(t, m)
}

//krait:classmethod memoryview._from_flags(object, flags)
func memoryViewFromFlags(t *Thread, typ *Type, object Value, flags int) (*MemoryView, error) {
	const writable = 1 // inspect.BufferFlags.WRITABLE
	m, err := memoryViewNew(t, typ, object)
	if err == nil && flags&writable != 0 && m.readOnly {
		return nil, t.Errorf(BufferError, "Object is not writable.")
	}
	return m, err
}

//krait:method memoryview.__enter__()
func memoryViewEnter(t *Thread, m *MemoryView) (*MemoryView, error) { return m, m.check(t) }

//krait:method memoryview.__exit__(*exc_info)
func memoryViewExit(t *Thread, m *MemoryView, _ []Value) error { return memoryViewRelease(t, m) }

//krait:method memoryview.toreadonly()
func memoryViewToReadOnly(t *Thread, m *MemoryView) (*MemoryView, error) {
	c := m.derive(t)
	c.readOnly = true
	return c, m.check(t)
}

//krait:method memoryview.cast(format, shape=?)
func memoryViewCast(t *Thread, m *MemoryView, format string, shape Value) (*MemoryView, error) {
	c := m.derive(t)
	c.format, c.itemSize = format, scalarSize(format)
	switch err := m.check(t); {
	case err != nil:
		return nil, err
	case !m.isContiguous(false):
		return nil, t.Errorf(TypeError, "memoryview: casts are restricted to C-contiguous views")
	case (!shape.IsZero() || len(m.shape) != 1) && m.size() == 0:
		return nil, t.Errorf(TypeError, "memoryview: cannot cast view with zeros in shape or strides")
	case c.itemSize == 0:
		return nil, t.Errorf(ValueError, "memoryview: destination format must be a native single character format prefixed with an optional '@'")
	case !isByteFormat(format) && !isByteFormat(m.format):
		return nil, t.Errorf(TypeError, "memoryview: cannot cast between two non-byte formats")
	case m.size()%c.itemSize != 0:
		return nil, t.Errorf(TypeError, "memoryview: length is not a multiple of itemsize")
	}
	c.shape = []int{m.size() / c.itemSize}
	if !shape.IsZero() {
		if err := c.reshape(t, shape); err != nil {
			return nil, err
		} else if len(m.shape) != 1 && len(c.shape) != 1 {
			return nil, t.Errorf(TypeError, "memoryview: cast must be 1D -> ND or ND -> 1D")
		}
	}
	c.strides = make([]int, len(c.shape))
	for k, stride := len(c.shape)-1, c.itemSize; k >= 0; k-- {
		c.strides[k], stride = stride, stride*c.shape[k]
	}
	return c, nil
}

func (m *MemoryView) reshape(t *Thread, shape Value) error {
	if !shape.Type().IsSubtype(ListType) && !shape.Type().IsSubtype(TupleType) {
		return t.Errorf(TypeError, "shape must be a list or a tuple")
	}
	left := m.shape[0]
	m.shape = nil
	err := t.Each(shape, func(v Value) error {
		if !IsIntLike(v) {
			return t.Errorf(TypeError, "memoryview.cast(): elements of shape must be integers")
		}
		n, err := t.AsInt(v)
		switch {
		case err != nil:
			return err
		case n <= 0:
			return t.Errorf(ValueError, "memoryview.cast(): elements of shape must be integers > 0")
		case len(m.shape) == 64:
			return t.Errorf(ValueError, "memoryview: number of dimensions must not exceed 64")
		case left%n != 0:
			left = 0
		}
		m.shape, left = append(m.shape, n), left/n
		return nil
	})
	if err == nil && left != 1 {
		err = t.Errorf(TypeError, "memoryview: product(shape) * itemsize != buffer size")
	}
	return err
}

//krait:slot memoryview.Repr
func memoryViewRepr(m *MemoryView) *Str {
	state := ""
	if m.released {
		state = "released "
	}
	return NewStr(fmt.Sprintf("<%smemory at %#x>", state, Address(m.Value())))
}

//krait:slot memoryview.Hash
func memoryViewHash(t *Thread, m *MemoryView) (int64, error) {
	if m.hash != 0 {
		return m.hash, nil
	}
	b, err := m.contents(t)
	switch {
	case err != nil:
		return 0, err
	case !m.readOnly:
		return 0, t.Errorf(ValueError, "cannot hash writable memoryview object")
	case !isByteFormat(m.format):
		return 0, t.Errorf(ValueError, "memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
	}
	defer m.use()()
	if _, err := t.Hash(m.object); err != nil {
		return 0, err
	}
	m.hash = HashBytes(b)
	return m.hash, nil
}

//krait:slot memoryview.Compare
func memoryViewCompare(t *Thread, m *MemoryView, other Value, op CompareOp) (Value, error) {
	if op != Eq && op != Ne {
		return NotImplemented, nil
	}
	if m.released || other.Type() == MemoryViewType && Cast[MemoryView](other).released {
		return Bool((m.Value() == other) == (op == Eq)), nil
	}
	o, err := memoryViewNew(t, nil, other)
	if err != nil {
		return NotImplemented, nil
	}
	equal := slices.Equal(m.shape, o.shape) && scalarSize(m.format) != 0 && scalarSize(o.format) != 0
	if equal && m.format == "B" && o.format == "B" {
		a, _ := m.contents(t)
		b, _ := o.contents(t)
		equal = bytes.Equal(a, b)
	} else if equal {
		equal = slices.EqualFunc(m.scalars(), o.scalars(), func(a, b Value) bool {
			same, _ := t.CompareBool(Eq, a, b) // numbers and bytes cannot fail
			return same && !(a.IsFloat() && a.Float() != a.Float())
		})
	}
	return Bool(equal == (op == Eq)), nil
}

func intsTuple(ints []int) Value {
	tuple := MakeTuple(len(ints))
	for i, n := range ints {
		tuple.Items()[i] = Int(n)
	}
	return tuple.Value()
}

//krait:getter memoryview.obj
func memoryViewObj(t *Thread, m *MemoryView) (Value, error) { return m.object, m.check(t) }

//krait:getter memoryview.nbytes
func memoryViewNBytes(t *Thread, m *MemoryView) (int, error) { return m.size(), m.check(t) }

//krait:getter memoryview.readonly
func memoryViewReadOnly(t *Thread, m *MemoryView) (bool, error) { return m.readOnly, m.check(t) }

//krait:getter memoryview.itemsize
func memoryViewItemSize(t *Thread, m *MemoryView) (int, error) { return m.itemSize, m.check(t) }

//krait:getter memoryview.format
func memoryViewFormat(t *Thread, m *MemoryView) (string, error) { return m.format, m.check(t) }

//krait:getter memoryview.ndim
func memoryViewNDim(t *Thread, m *MemoryView) (int, error) { return len(m.shape), m.check(t) }

//krait:getter memoryview.shape
func memoryViewShape(t *Thread, m *MemoryView) (Value, error) { return intsTuple(m.shape), m.check(t) }

//krait:getter memoryview.strides
func memoryViewStrides(t *Thread, m *MemoryView) (Value, error) {
	return intsTuple(m.strides), m.check(t)
}

//krait:getter memoryview.suboffsets
func memoryViewSuboffsets(t *Thread, m *MemoryView) (*Tuple, error) { return EmptyTuple, m.check(t) }

//krait:getter memoryview.contiguous
//krait:getter memoryview.c_contiguous
func memoryViewContiguous(t *Thread, m *MemoryView) (bool, error) {
	return m.isContiguous(false), m.check(t)
}

//krait:getter memoryview.f_contiguous
func memoryViewFContiguous(t *Thread, m *MemoryView) (bool, error) {
	return m.isContiguous(true), m.check(t)
}
