package objects

import (
	"bytes"
)

// Bytes is the layout of bytes and of bytearray.
type Bytes struct {
	Header
	B []byte
}

// BytesType is bytes.
//
//krait:type Bytes
var BytesType = &Type{Name: "bytes", Flags: Subclassable | MatchSelf, Doc: "bytes(source=b''[, encoding[, errors]])\n\nAn immutable sequence of integers from 0 to 255."}

// BytesIterType is the type of a SeqIter over bytes.
//
//krait:type SeqIter
var BytesIterType = &Type{Name: "bytes_iterator"}

var (
	emptyBytes     = Bytes{Header: Header{BytesType}}
	spentByteArray = Bytes{Header: Header{ByteArrayType}}
)

var nameBytes = Name{S: "__bytes__"}

// NewBytes returns a bytes object that takes over b.
func NewBytes(b []byte) Value {
	if len(b) == 0 {
		return emptyBytes.Value()
	}
	o := bytesLayout.New()
	o.Type, o.B = BytesType, b
	return o.Value()
}

// asByteString returns the struct behind bytes or a bytearray.
func asByteString(v Value) (*Bytes, bool) {
	if b, ok := As[Bytes](v, BytesType); ok {
		return b, true
	}
	return As[Bytes](v, ByteArrayType)
}

// kind returns the name of b's built-in type.
func (b *Bytes) kind() string {
	if b.Type.IsSubtype(BytesType) {
		return "bytes"
	}
	return "bytearray"
}

// AsBytes returns the memory of a bytes-like object, without copying.
func (t *Thread) AsBytes(v Value) ([]byte, error) {
	if v.Type() == BytesType {
		return Cast[Bytes](v).B, nil
	}
	buffer, err := t.AsBuffer(v)
	return buffer.Bytes, err
}

// AsBuffer returns the buffer of a bytes-like object.
func (t *Thread) AsBuffer(v Value) (Buffer, error) {
	if v.Type().Buffer == nil {
		return Buffer{}, t.Errorf(TypeError, "a bytes-like object is required, not '%s'", v.Type().Name)
	}
	return v.Type().Buffer(t, v)
}

// AsWritable returns the memory of the argument of a method such as readinto.
func (t *Thread) AsWritable(v Value, method string) ([]byte, error) {
	buffer, err := t.AsBuffer(v)
	if err != nil || buffer.ReadOnly {
		return nil, t.Errorf(TypeError, "%s() argument must be read-write bytes-like object, not %s", method, argumentType(v))
	}
	return buffer.Bytes, nil
}

// bufferContents is AsBytes that also accepts a memoryview with gaps.
func (t *Thread) bufferContents(v Value) ([]byte, error) {
	if v.Type() == MemoryViewType {
		return Cast[MemoryView](v).contents(t)
	}
	return t.AsBytes(v)
}

// asByte converts an item of a bytes-like sequence.
func (t *Thread) asByte(v Value, what string) (byte, error) {
	if v.IsInt() && v.Bits < 256 {
		return byte(v.Bits), nil
	}
	n, err := t.AsClampedInt(v)
	if err == nil && uint(n) > 255 {
		err = t.Errorf(ValueError, "%s must be in range(0, 256)", what)
	}
	return byte(n), err
}

//krait:new bytes(source=?, encoding=?, errors=?)
func bytesNew(t *Thread, typ *Type, source Value, encoding, errors *Str) (Value, error) {
	var result Value
	var err error
	if !source.IsZero() && encoding == nil && errors == nil {
		if result, err = t.callBytesMethod(source); err != nil {
			return Value{}, err
		}
	}
	if result.IsZero() {
		b, err := t.bytesFrom(source, encoding, errors, "bytes")
		if err != nil {
			return Value{}, err
		}
		result = NewBytes(b)
	}
	if typ == BytesType {
		return result, nil
	}
	obj := Alloc[Bytes](typ)
	obj.B = Cast[Bytes](result).B
	return obj.Value(), nil
}

// callBytesMethod returns v.__bytes__(), or zero if there is no such method.
func (t *Thread) callBytesMethod(v Value) (Value, error) {
	method, err := t.LookupSpecial(v, nameBytes.Str())
	if err != nil || method.IsZero() {
		return Value{}, err
	}
	result, err := t.Call(method)
	if err == nil && !result.Type().IsSubtype(BytesType) {
		err = t.Errorf(TypeError, "__bytes__ returned non-bytes (type %s)", result.Type().Name)
	}
	return result, err
}

// bytesFrom returns new memory for the arguments of bytes or bytearray.
func (t *Thread) bytesFrom(source Value, encoding, errors *Str, kind string) ([]byte, error) {
	isStr := !source.IsZero() && source.Type().IsSubtype(StrType)
	switch {
	case isStr && encoding == nil:
		return nil, t.Errorf(TypeError, "string argument without an encoding")
	case isStr:
		b, err := strEncode(t, Cast[Str](source), encoding, errors)
		return bytes.Clone(b), err
	case encoding != nil:
		return nil, t.Errorf(TypeError, "encoding without a string argument")
	case errors != nil:
		return nil, t.Errorf(TypeError, "errors without a string argument")
	case source.IsZero():
		return nil, nil
	case HasIndex(source):
		n, err := t.AsInt(source)
		switch {
		case IsError(err, OverflowError):
			return nil, t.Errorf(OverflowError, "cannot fit '%s' into an index-sized integer", source.Type().Name)
		case IsError(err, TypeError):
			return t.collectBytes(source, kind)
		case err != nil:
			return nil, err
		case n < 0:
			return nil, t.Errorf(ValueError, "negative count")
		}
		if err := t.CheckSize(n, 1); err != nil {
			return nil, err
		}
		return MakeAtoms[byte](n), nil
	}
	return t.collectBytes(source, kind)
}

// collectBytes copies a buffer or the items of an iterable.
func (t *Thread) collectBytes(source Value, kind string) ([]byte, error) {
	if source.Type().Buffer != nil {
		b, err := t.bufferContents(source)
		return bytes.Clone(b), err
	}
	if source.Type().Iter == nil && !IsSequence(source) {
		return nil, t.Errorf(TypeError, "cannot convert '%s' object to %s", source.Type().Name, kind)
	}
	var b []byte
	if l := Cast[List](source); source.Type() == ListType && l.Storage == IntStorage {
		var all int64
		b = make([]byte, l.N)
		for i, n := range l.Ints() {
			b[i], all = byte(n), all|n
		}
		if uint64(all) < 256 {
			return b, nil
		}
	}
	what := kind
	if kind == "bytearray" {
		what = "byte"
	}
	err := t.Each(source, func(item Value) error {
		c, err := t.asByte(item, what)
		b = append(Grow(b, 1), c)
		return err
	})
	return b, err
}

//krait:method bytes.__bytes__()
func bytesBytes(b *Bytes) Value {
	if b.Type == BytesType {
		return b.Value()
	}
	return NewBytes(b.B)
}

//krait:slot bytes.Buffer
func bytesBuffer(b *Bytes) Buffer {
	return Buffer{Bytes: b.B, Format: "B", ItemSize: 1, ReadOnly: true}
}

//krait:slot bytes.Hash
func bytesHash(b *Bytes) int64 { return HashBytes(b.B) }

//krait:slot bytes.Len
//krait:slot bytearray.Len
func bytesLen(b *Bytes) int { return len(b.B) }

//krait:slot bytes.Str
func bytesStr(b *Bytes) *Str { return bytesRepr(b) }

//krait:slot bytes.Compare
func bytesCompare(b *Bytes, other Value, op CompareOp) Value {
	o, ok := As[Bytes](other, BytesType)
	if !ok {
		return NotImplemented
	}
	return compareText(viewString(b.B), viewString(o.B), op)
}

//krait:slot bytes.Concat
//krait:slot bytearray.Concat
func bytesConcat(t *Thread, b *Bytes, other Value) (Value, error) {
	tail, err := b.tail(t, other)
	if err != nil || len(tail) == 0 && b.Type == BytesType {
		return b.Value(), err
	}
	if err := t.CheckSize(len(b.B)+len(tail), 1); err != nil {
		return Value{}, err
	}
	v, joined := textOf(b.Value()).alloc(len(b.B)+len(tail), 0)
	copy(joined[copy(joined, b.B):], tail)
	return v, nil
}

// tail returns the right operand of b + other.
func (b *Bytes) tail(t *Thread, other Value) ([]byte, error) {
	tail, err := t.AsBytes(other)
	if err != nil {
		return nil, t.Errorf(TypeError, "can't concat %s to %s", other.Type().Name, b.Type.Name)
	}
	return tail, nil
}

//krait:slot bytes.Contains
//krait:slot bytearray.Contains
func bytesContains(t *Thread, b *Bytes, item Value) (bool, error) {
	if HasIndex(item) {
		c, err := textOf(b.Value()).byteOperand(t, item)
		return bytes.IndexByte(b.B, c) >= 0, err
	}
	sub, err := textOf(b.Value()).bytesOperand(t, item)
	return bytes.Contains(b.B, sub), err
}

//krait:slot bytes.GetItem
//krait:slot bytearray.GetItem
func bytesGetItem(t *Thread, b *Bytes, key Value) (Value, error) {
	if key.Type() == SliceType {
		return textOf(b.Value()).slice(t, Cast[Slice](key))
	}
	i, err := b.index(t, key)
	if err != nil {
		return Value{}, err
	}
	return Int(int(b.B[i])), nil
}

// index resolves a key that is not a slice.
func (b *Bytes) index(t *Thread, key Value) (i int, err error) {
	if key.IsInt() && key.Bits < uint64(len(b.B)) {
		return int(key.Bits), nil
	}
	what := "byte"
	if !b.Type.IsSubtype(BytesType) {
		what = "bytearray"
	}
	if HasIndex(key) {
		if key, err = t.Index(key); err != nil {
			return 0, err
		}
	}
	i, err = t.SeqIndex(key, len(b.B), what)
	if what == "byte" && key.IsInt() && err != nil {
		err = t.Errorf(IndexError, "index out of range")
	}
	return i, err
}

//krait:slot bytes.Iter
func bytesIter(self Value) Value { return NewSeqIter(BytesIterType, self).Value() }

//krait:slot bytes_iterator.Next
//krait:slot bytearray_iterator.Next
func bytesIterNext(it *SeqIter) Value {
	if it.Index < 0 || it.Index >= len(Cast[Bytes](it.Seq).B) {
		it.Seq, it.Index = choose(it.Type == BytesIterType, &emptyBytes, &spentByteArray).Value(), -1 // the sequence may now die
		return Value{}
	}
	it.Index++
	return Int(int(Cast[Bytes](it.Seq).B[it.Index-1]))
}

// list returns list(b).
func (b *Bytes) list() *List {
	l := MakeList(IntStorage, len(b.B))
	l.N = len(b.B)
	for i, items := 0, l.Ints(); i < len(items); i++ {
		items[i] = int64(b.B[i])
	}
	return l
}
