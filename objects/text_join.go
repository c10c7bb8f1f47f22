package objects

import (
	"bytes"
	"strconv"
	"unsafe"
)

// itemsToJoin returns the items of the argument of join, in storage that stays
// valid as long as no Python code runs.
func itemsToJoin(t *Thread, iterable Value) ([]Value, error) {
	switch iterable.Type() {
	case TupleType:
		return Cast[Tuple](iterable).Items(), nil
	case ListType:
		if l := Cast[List](iterable); l.Storage == ValueStorage {
			return unsafe.Slice((*Value)(l.Data), l.N), nil
		}
	}
	if iterable.Type() == StrType {
		return Cast[Str](iterable).list().Items(), nil
	}
	it, err := t.iterOr(iterable, "can only join an iterable")
	if err != nil {
		return nil, err
	}
	return t.Collect(it)
}

//krait:method str.join(iterable, /)
func strJoin(t *Thread, sep *Str, iterable Value) (*Str, error) {
	if m := Cast[Map](iterable); iterable.Type() == MapType && m.Func == StrType.Value() && m.Iters.N == 1 {
		return joinAsStrs(t, sep, m.Iters.Items()[0])
	}
	items, err := itemsToJoin(t, iterable)
	if err != nil {
		return nil, err
	}
	size := 0
	for i, item := range items {
		s, ok := AsStr(item)
		if !ok {
			return nil, t.Errorf(TypeError, "sequence item %d: expected str instance, %s found", i, item.Type().Name)
		}
		size += len(s.S) + len(sep.S)
	}
	if err := t.CheckSize(size, 1); err != nil {
		return nil, err
	}
	return joinStrs(sep, items), nil
}

// joinAsStrs is sep.join(map(str, it)), with no str for each item that is a number.
func joinAsStrs(t *Thread, sep *Str, it Value) (*Str, error) {
	var buf [shortText]byte
	b := buf[:0]
	for before := ""; ; before = sep.S {
		v, err := t.Next(it)
		if err != nil || v.IsZero() {
			return CopyStr(b), err
		}
		switch b = appendShort(b, before); {
		case v.IsInt() && v.Bits < 10:
			b = append(b, '0'+byte(v.Bits))
		case v.IsInt():
			b = strconv.AppendInt(b, v.Int(), 10)
		case v.IsFloat():
			b = AppendFloatRepr(b, v.Float())
		default:
			s, err := t.Str(v)
			if IsError(err, StopIteration) { // it ends a map
				return CopyStr(b[:len(b)-len(before)]), nil
			} else if err != nil {
				return nil, err
			}
			b = AppendText(b, s.S)
		}
	}
}

// JoinStrs concatenates values that are all strs.
func JoinStrs(parts []Value) *Str { return joinStrs(EmptyStr, parts) }

func joinStrs(sep *Str, parts []Value) *Str {
	if len(parts) == 0 {
		return EmptyStr
	}
	first := Cast[Str](parts[0])
	size, n := len(first.S), first.N
	for _, part := range parts[1:] {
		s := Cast[Str](part)
		size, n = size+len(sep.S)+len(s.S), n+sep.N+s.N
	}
	if n == first.N {
		return first.Exact()
	}
	result, b := allocStr(size, n)
	for i, part := range parts {
		if i > 0 && sep.N > 0 {
			copyShort(b, sep.S)
			b = b[len(sep.S):]
		}
		switch s := Cast[Str](part).S; len(s) {
		case 0:
		case 1:
			b[0], b = s[0], b[1:]
		default:
			copyShort(b, s)
			b = b[len(s):]
		}
	}
	return result
}

// appendShort is append without a call for the many pieces of a byte or none.
func appendShort(b []byte, s string) []byte {
	switch len(s) {
	case 0:
		return b
	case 1:
		return append(b, s[0])
	}
	return AppendText(b, s)
}

//krait:method bytes.join(iterable_of_bytes, /)
//krait:method bytearray.join(iterable_of_bytes, /)
func bytesJoin(t *Thread, self, iterable Value) (Value, error) {
	t.hold(self)
	defer t.letGo()
	items, err := itemsToJoin(t, iterable)
	if err != nil {
		return Value{}, err
	}
	if len(items) == 1 && items[0].Type() == BytesType && self.Type() == BytesType {
		return items[0], nil
	}
	pieces, size := make([][]byte, len(items)), 0
	for i, item := range items {
		if iterable.Type() == ListType && Cast[List](iterable).N != len(items) || item.IsZero() {
			return Value{}, t.Errorf(RuntimeError, "sequence changed size during iteration")
		}
		if pieces[i], err = t.AsBytes(item); err != nil {
			return Value{}, t.Errorf(TypeError, "sequence item %d: expected a bytes-like object, %s found", i, item.Type().Name)
		}
		size += len(pieces[i]) + len(Cast[Bytes](self).B)
	}
	if err := t.CheckSize(size, 1); err != nil {
		return Value{}, err
	}
	return textOf(self).adopt(bytes.Join(pieces, Cast[Bytes](self).B)), nil
}
