package objects

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// scalarSize returns the size of a native format of module struct, or 0.
func scalarSize(format string) int {
	if code := strings.TrimPrefix(format, "@"); len(code) == 1 {
		return ScalarSize(code[0])
	}
	return 0
}

func isByteFormat(format string) bool {
	return scalarSize(format) == 1 && !strings.Contains(format, "?")
}

func (m *MemoryView) code() byte { return m.format[len(m.format)-1] }

// checkItems raises unless single items can be read and written.
func (m *MemoryView) checkItems(t *Thread) error {
	if !m.released && scalarSize(m.format) == 0 {
		return t.Errorf(NotImplementedError, "memoryview: format %s not supported", m.format)
	}
	return m.check(t)
}

func (m *MemoryView) load(item []byte) Value { return LoadScalar(m.code(), item[:m.itemSize]) }

func (m *MemoryView) store(t *Thread, offset int, v Value) error {
	var word [8]byte
	valid, err := m.pack(t, word[:], v)
	switch {
	case IsError(err, TypeError):
		return t.Errorf(TypeError, "memoryview: invalid type for format '%c'", m.code())
	case IsError(err, OverflowError) || err == nil && !valid:
		return t.Errorf(ValueError, "memoryview: invalid value for format '%c'", m.code())
	case err != nil:
		return err
	case !m.released:
		copy(m.memory[offset:], word[:m.itemSize])
	}
	return m.check(t)
}

// pack writes v to word and reports whether it is in the format's range.
func (m *MemoryView) pack(t *Thread, word []byte, v Value) (bool, error) {
	switch m.code() {
	case 'c':
		b, ok := As[Bytes](v, BytesType)
		if !ok {
			return false, t.Raise(TypeError)
		}
		return copy(word, b.B) == 1, nil
	case '?':
		truth, err := t.Truth(v)
		word[0] = byte(Bool(truth).Bits)
		return true, err
	case 'e', 'f', 'd':
		x, err := t.AsFloat(v)
		raw, fits := FloatScalar(m.code(), x)
		binary.LittleEndian.PutUint64(word, raw)
		return fits || m.code() == 'f', err
	}
	n, err := t.Index(v)
	binary.LittleEndian.PutUint64(word, n.Bits)
	return m.load(word) == n, err
}

// scalars returns all the items in C's order.
func (m *MemoryView) scalars() (items []Value) {
	m.each(m.first, 0, func(item []byte) { items = append(items, m.load(item)) })
	return items
}

//krait:method memoryview.tolist()
func memoryViewToList(t *Thread, m *MemoryView) (Value, error) {
	if err := m.checkItems(t); err != nil {
		return Value{}, err
	}
	return m.nestedList(m.first, 0), nil
}

func (m *MemoryView) nestedList(offset, dim int) Value {
	if dim == len(m.shape) {
		return m.load(m.memory[offset:])
	}
	list := NewList()
	for i := range m.shape[dim] {
		list.Append(m.nestedList(offset+i*m.strides[dim], dim+1))
	}
	return list.Value()
}

//krait:slot memoryview.Len
func memoryViewLen(t *Thread, m *MemoryView) (int, error) {
	if len(m.shape) == 0 {
		return 0, t.Errorf(TypeError, "0-dim memory has no length")
	}
	return m.shape[0], m.check(t)
}

// locate returns the offset of the item at an index or a tuple of indices.
func (m *MemoryView) locate(t *Thread, key Value) (int, error) {
	indices := []Value{key}
	tuple, isTuple := As[Tuple](key, TupleType)
	if isTuple {
		indices = tuple.Items()
	} else if key == Ellipsis && len(m.shape) == 0 {
		indices = nil
	}
	isSlice := func(v Value) bool { return v.Type() == SliceType }
	switch {
	case len(m.shape) == 0 && len(indices) > 0:
		return 0, t.Errorf(TypeError, "invalid indexing of 0-dim memory")
	case len(indices) > 0 && !slices.ContainsFunc(indices, func(v Value) bool { return !isSlice(v) }):
		return 0, t.Errorf(NotImplementedError, "multi-dimensional slicing is not implemented")
	case slices.ContainsFunc(indices, func(v Value) bool { return !HasIndex(v) }):
		return 0, t.Errorf(TypeError, "memoryview: invalid slice key")
	case len(indices) < len(m.shape):
		return 0, t.Errorf(NotImplementedError, "multi-dimensional sub-views are not implemented")
	case len(indices) > len(m.shape):
		return 0, t.Errorf(TypeError, "cannot index %d-dimension view with %d-element tuple", len(m.shape), len(indices))
	}
	offset := m.first
	for dim, index := range indices {
		i, err := t.AsClampedInt(index)
		if i < 0 {
			i += m.shape[dim]
		}
		if err != nil {
			return 0, err
		} else if i < 0 || i >= m.shape[dim] {
			return 0, t.Errorf(IndexError, "index out of bounds on dimension %d", dim+1)
		}
		offset += i * m.strides[dim]
	}
	return offset, m.checkItems(t)
}

func (m *MemoryView) slice(t *Thread, key *Slice) (*MemoryView, error) {
	c := m.derive(t)
	start, _, step, count, err := key.Indices(t, m.shape[0])
	c.first, c.shape[0], c.strides[0] = m.first+start*m.strides[0], count, step*m.strides[0]
	return c, err
}

//krait:slot memoryview.GetItem
func memoryViewGetItem(t *Thread, m *MemoryView, key Value) (Value, error) {
	switch err := m.check(t); {
	case err != nil || key == Ellipsis && len(m.shape) == 0:
		return m.Value(), err
	case key.Type() == SliceType && len(m.shape) > 0:
		part, err := m.slice(t, Cast[Slice](key))
		return part.Value(), err
	}
	offset, err := m.locate(t, key)
	if err != nil {
		return Value{}, err
	}
	return m.load(m.memory[offset:]), nil
}

//krait:slot memoryview.SetItem
func memoryViewSetItem(t *Thread, m *MemoryView, key, v Value) error {
	switch err := m.check(t); {
	case err != nil:
		return err
	case m.readOnly:
		return t.Errorf(TypeError, "cannot modify read-only memory")
	case v.IsZero():
		return t.Errorf(TypeError, "cannot delete memory")
	case key.Type() == SliceType && len(m.shape) == 1:
		return m.setSlice(t, Cast[Slice](key), v)
	}
	offset, err := m.locate(t, key)
	if err != nil {
		return err
	}
	return m.store(t, offset, v)
}

func (m *MemoryView) setSlice(t *Thread, key *Slice, v Value) error {
	src, err := memoryViewNew(t, nil, v)
	if err != nil {
		return err
	}
	dst, err := m.slice(t, key)
	if err != nil || m.released {
		return cmp.Or(err, m.check(t))
	}
	if src.code() != dst.code() || !slices.Equal(src.shape, dst.shape) {
		return t.Errorf(ValueError, "memoryview assignment: lvalue and rvalue have different structures")
	}
	items, err := src.contents(t)
	if dst.isContiguous(false) && len(items) > 0 {
		copy(dst.memory[dst.first:], items)
		return nil
	}
	items = bytes.Clone(items) // the two may overlap
	dst.each(dst.first, 0, func(item []byte) { items = items[copy(item, items):] })
	return err
}

//krait:slot memoryview.Iter
func memoryViewIter(t *Thread, m *MemoryView) (Value, error) {
	if len(m.shape) == 0 {
		return Value{}, t.Errorf(TypeError, "invalid indexing of 0-dim memory")
	}
	return NewGetItemIter(m.Value()), m.check(t)
}

//krait:method memoryview.count(value, /)
func memoryViewCount(t *Thread, m *MemoryView, value Value) (count int, err error) {
	err = t.Each(m.Value(), func(item Value) error {
		equal, err := t.Equal(item, value)
		if equal {
			count++
		}
		return err
	})
	return count, err
}

//krait:method memoryview.index(value, start=0, stop=None, /)
func memoryViewIndex(t *Thread, m *MemoryView, value, start, stop Value) (int, error) {
	n, err := memoryViewLen(t, m)
	if err != nil {
		return 0, err
	}
	i, end, _, _, err := NewSlice(start, stop, None).Indices(t, n)
	for ; err == nil && i < end; i++ {
		item, err := memoryViewGetItem(t, m, Int(i))
		if err != nil {
			return 0, err
		}
		if equal, err := t.Equal(item, value); err != nil || equal {
			return i, err
		}
	}
	return 0, cmp.Or(err, t.Errorf(ValueError, "memoryview.index(x): x not found"))
}
