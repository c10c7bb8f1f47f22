package objects

import (
	"bytes"
	"slices"
)

// ByteArrayType is bytearray.
//
//krait:type Bytes
var ByteArrayType = &Type{Name: "bytearray", Flags: Subclassable | Unhashable | MatchSelf, Doc: "bytearray(source=b''[, encoding[, errors]])\n\nA mutable sequence of integers from 0 to 255."}

// ByteArrayIterType is the type of a SeqIter over a bytearray.
//
//krait:type SeqIter
var ByteArrayIterType = &Type{Name: "bytearray_iterator"}

// NewByteArray returns a bytearray that takes over b.
func NewByteArray(b []byte) Value { return (&Bytes{Header: Header{ByteArrayType}, B: b}).Value() }

//krait:new bytearray(*args, **kwargs)
func byteArrayNew(typ *Type, _ []Value, _ *Dict) *Bytes { return Alloc[Bytes](typ) }

//krait:init bytearray(source=?, encoding=?, errors=?)
func byteArrayInit(t *Thread, b *Bytes, source Value, encoding, errors *Str) error {
	if err := byteArrayClear(t, b); err != nil {
		return err
	}
	contents, err := t.bytesFrom(source, encoding, errors, "bytearray")
	if err == nil {
		b.B = contents
	}
	return err
}

//krait:slot bytearray.Buffer
func byteArrayBuffer(b *Bytes) Buffer { return Buffer{Bytes: b.B, Format: "B", ItemSize: 1} }

//krait:slot bytearray.Str
func byteArrayStr(b *Bytes) *Str { return byteArrayRepr(b) }

//krait:slot bytearray.Iter
func byteArrayIter(self Value) Value { return NewSeqIter(ByteArrayIterType, self).Value() }

//krait:slot bytearray.Compare
func byteArrayCompare(t *Thread, b *Bytes, other Value, op CompareOp) Value {
	if other.Type().Buffer != nil {
		if o, err := t.AsBytes(other); err == nil {
			return compareText(viewString(b.B), viewString(o), op)
		}
	}
	return NotImplemented
}

//krait:slot bytearray.InplaceConcat
func byteArrayInplaceConcat(t *Thread, b *Bytes, other Value) (Value, error) {
	tail, err := b.tail(t, other)
	if err != nil {
		return Value{}, err
	}
	return b.Value(), b.extend(t, tail...)
}

//krait:slot bytearray.InplaceRepeat
func byteArrayInplaceRepeat(t *Thread, b *Bytes, count int) (Value, error) {
	repeated, err := textRepeat(t, b.Value(), count)
	if err != nil {
		return Value{}, err
	}
	return b.Value(), b.replace(t, 0, len(b.B), Cast[Bytes](repeated).B)
}

//krait:slot bytearray.SetItem
func byteArraySetItem(t *Thread, b *Bytes, key, v Value) (err error) {
	if key.Type() == SliceType {
		return b.setSlice(t, Cast[Slice](key), v)
	}
	var c byte
	if !v.IsZero() && HasIndex(key) {
		if c, err = t.asByte(v, "byte"); err != nil {
			return err
		}
	}
	i, err := b.index(t, key)
	switch {
	case err != nil:
		return err
	case v.IsZero():
		return b.replace(t, i, i+1, nil)
	default:
		b.B[i] = c
	}
	return nil
}

func (b *Bytes) setSlice(t *Thread, key *Slice, v Value) (err error) {
	var items []byte
	switch {
	case v.IsZero():
	case v.Type() == BytesType || v.Type() == ByteArrayType && v != b.Value():
		items = Cast[Bytes](v).B
	case HasIndex(v) || v.Type().Float != nil || v.Type().IsSubtype(StrType):
		return t.Errorf(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)")
	default:
		if items, err = t.collectBytes(v, "bytearray"); err != nil {
			return err
		}
	}
	bounds, err := key.Unpack(t) // an __index__ method may resize b
	if err != nil {
		return err
	}
	start, _, count := bounds.Adjust(len(b.B))
	switch step := bounds.Step; {
	case step == 1:
		return b.replace(t, start, start+count, items)
	case len(items) == 0:
		return b.deleteStrided(t, start, step, count)
	case len(items) != count:
		return t.Errorf(ValueError, "attempt to assign bytes of size %d to extended slice of size %d", len(items), count)
	default:
		dst := b.B
		for _, c := range items {
			dst[start] = c
			start += step
		}
	}
	return nil
}

// replace puts items in the place of b[i:j].
func (b *Bytes) replace(t *Thread, i, j int, items []byte) error {
	if j-i != len(items) {
		if err := t.CheckResize(b.Value()); err != nil {
			return err
		}
	}
	if i == 0 && len(items) == 0 {
		b.B = b.B[j:] // a queue costs no copying
	} else {
		b.B = slices.Replace(Grow(b.B, len(items)-(j-i)), i, j, items...)
	}
	return nil
}

func (b *Bytes) extend(t *Thread, items ...byte) error {
	if len(items) > 0 && t.MayBeViewed(b.Value()) {
		return b.replace(t, len(b.B), len(b.B), items)
	}
	b.B = Append(b.B, items...)
	return nil
}

func (b *Bytes) deleteStrided(t *Thread, start, step, count int) error {
	if err := t.CheckResize(b.Value()); err != nil || count == 0 {
		return err
	}
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	kept := b.B[:start]
	for ; count > 1; count, start = count-1, start+step {
		kept = append(kept, b.B[start+1:start+step]...)
	}
	b.B = append(kept, b.B[start+1:]...)
	return nil
}

//krait:method bytearray.append(item, /)
func byteArrayAppend(t *Thread, b *Bytes, item Value) error {
	c, err := t.asByte(item, "byte")
	if err != nil {
		return err
	}
	return b.extend(t, c)
}

// Grow makes room for more bytes.
func (b *Bytes) Grow() { b.B = Grow(b.B, max(len(b.B)/2, 32)) }

//krait:method bytearray.extend(iterable_of_ints, /)
func byteArrayExtend(t *Thread, b *Bytes, iterable Value) (err error) {
	var items []byte
	switch s, isStr := AsStr(iterable); {
	case isStr && s.N > 0:
		return t.Errorf(TypeError, "expected iterable of integers; got: 'str'")
	case iterable.Type().Buffer != nil:
		end := len(b.B) // a __buffer__ method may resize b
		if items, err = t.AsBytes(iterable); err == nil {
			end = min(end, len(b.B))
			err = b.replace(t, end, end, items)
		}
		return err
	case iterable.Type().Iter == nil && !IsSequence(iterable):
		return t.Errorf(TypeError, "can't extend bytearray with %s", iterable.Type().Name)
	default:
		if _, err = t.LengthHint(iterable, 0); err == nil {
			items, err = t.collectBytes(iterable, "bytearray")
		}
	}
	if err != nil {
		return err
	}
	return b.extend(t, items...)
}

//krait:method bytearray.insert(index, item, /)
func byteArrayInsert(t *Thread, b *Bytes, index int, item Value) error {
	c, err := t.asByte(item, "byte")
	if err != nil {
		return err
	}
	if index < 0 {
		index = max(0, index+len(b.B))
	}
	index = min(index, len(b.B))
	return b.replace(t, index, index, []byte{c})
}

//krait:method bytearray.pop(index=-1, /)
func byteArrayPop(t *Thread, b *Bytes, index int) (int, error) {
	switch n := len(b.B); {
	case n == 0:
		return 0, t.Errorf(IndexError, "pop from empty bytearray")
	case index < -n || index >= n:
		return 0, t.Errorf(IndexError, "pop index out of range")
	case index < 0:
		index += n
	}
	c := b.B[index]
	return int(c), b.replace(t, index, index+1, nil)
}

//krait:method bytearray.remove(value, /)
func byteArrayRemove(t *Thread, b *Bytes, item Value) error {
	c, err := t.asByte(item, "byte")
	if err != nil {
		return err
	}
	i := bytes.IndexByte(b.B, c)
	if i < 0 {
		return t.Errorf(ValueError, "value not found in bytearray")
	}
	return b.replace(t, i, i+1, nil)
}

//krait:method bytearray.resize(size, /)
func byteArrayResize(t *Thread, b *Bytes, size int) error {
	if size < 0 {
		return t.Errorf(ValueError, "Can only resize to positive sizes, got %d", size)
	}
	if err := t.CheckSize(size, 1); err != nil {
		return err
	}
	return b.replace(t, min(size, len(b.B)), len(b.B), make([]byte, max(0, size-len(b.B))))
}

//krait:method bytearray.clear()
func byteArrayClear(t *Thread, b *Bytes) error {
	err := b.replace(t, 0, len(b.B), nil)
	if err == nil {
		b.B = nil
	}
	return err
}

//krait:method bytearray.copy()
func byteArrayCopy(b *Bytes) Value { return NewByteArray(bytes.Clone(b.B)) }

//krait:method bytearray.reverse()
func byteArrayReverse(b *Bytes) { slices.Reverse(b.B) }

//krait:method bytearray.__alloc__()
func byteArrayAlloc(b *Bytes) int {
	if b.B == nil {
		return 0
	}
	return cap(b.B) + 1 // CPython counts a terminator
}

//krait:method bytearray.__reduce__()
func byteArrayReduce(t *Thread, b *Bytes) (Value, error) { return byteArrayReduceEx(t, b, 2) }

//krait:method bytearray.__reduce_ex__(proto=0, /)
func byteArrayReduceEx(t *Thread, b *Bytes, protocol int) (Value, error) {
	state, err := t.GetState(b.Value())
	if err != nil {
		return Value{}, err
	}
	args := EmptyTuple
	if len(b.B) > 0 && protocol >= 3 {
		args = NewTuple(NewBytes(bytes.Clone(b.B)))
	} else if len(b.B) > 0 {
		args = NewTuple(Latin1Str(b.B).Value(), String("latin-1"))
	}
	return NewTuple(b.Type.Value(), args.Value(), state).Value(), nil
}
