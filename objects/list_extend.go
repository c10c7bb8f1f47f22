package objects

// Filling a list from an iterable.

import (
	"unsafe"
)

// ListOf returns list(iterable).
func (t *Thread) ListOf(iterable Value) (*List, error) {
	if l := ListOfBuiltin(iterable); l != nil {
		return l, nil
	}
	l := MakeList(ValueStorage, 0)
	return l, t.ListExtend(l, iterable)
}

// ListOfBuiltin is ListOf for the containers that it can read directly, or nil.
func ListOfBuiltin(v Value) *List {
	switch v.Type() {
	case ListType:
		return Cast[List](v).Copy()
	case TupleType:
		return NewList(Cast[Tuple](v).Items()...)
	case StrType:
		return Cast[Str](v).list()
	case BytesType, ByteArrayType:
		return Cast[Bytes](v).list()
	case SetType, FrozenSetType:
		return Cast[Set](v).list()
	case DictType:
		return Cast[Dict](v).listOf(dictKeys)
	case DictKeysType:
		return Cast[DictView](v).Dict.listOf(dictKeys)
	case DictValuesType:
		return Cast[DictView](v).Dict.listOf(dictValues)
	case DictItemsType:
		return Cast[DictView](v).Dict.listOf(dictItems)
	case ListReverseIterType:
		it := Cast[SeqIter](v)
		l, last := Cast[List](it.Seq), it.Index
		if it.Index = -1; last >= l.N {
			last = -1
		}
		return l.Stride(last, -1, last+1)
	}
	return nil
}

// ListExtend appends the items of iterable to l.
func (t *Thread) ListExtend(l *List, iterable Value) error {
	switch typ := iterable.Type(); {
	case typ == ListType || iterable == l.Value():
		l.Extend(Cast[List](iterable))
	case typ == TupleType:
		items := Cast[Tuple](iterable).Items()
		n := l.N + len(items)
		for _, v := range items {
			l.appendExpecting(v, n)
		}
	case typ == RangeType && Cast[Range](iterable).isSmall():
		return l.extendRange(t, Cast[Range](iterable).smallIter())
	default:
		items := ListOfBuiltin(iterable)
		if items == nil {
			return l.extendByIter(t, iterable)
		}
		if l.Cap == 0 {
			l.takeItems(items)
		} else {
			l.Extend(items)
		}
	}
	return nil
}

func (l *List) extendRange(t *Thread, r RangeIter) error {
	n := int(min(r.count(), 1<<62))
	if err := t.CheckSize(n, int(unsafe.Sizeof(r.Next))); err != nil || n == 0 {
		return err
	}
	l.Reserve(IntStorage, n)
	if l.Storage != IntStorage {
		for v := rangeIterNext(&r); !v.IsZero(); v = rangeIterNext(&r) {
			l.Append(v)
		}
		return nil
	}
	l.N += n
	for i, items := 0, l.Ints()[l.N-n:]; i < len(items); i++ {
		items[i] = r.Next + int64(i)*r.Step
	}
	return nil
}

func (l *List) extendByIter(t *Thread, iterable Value) error {
	it, err := t.Iter(iterable)
	if err != nil {
		return err
	}
	expected, err := t.LengthHint(iterable, 8)
	if err == nil && l.N+expected >= 0 { // CPython ignores a hint that overflows
		err = t.CheckSize(expected, 1)
	}
	if err != nil {
		return err
	}
	expected = l.N + min(expected, 1<<24) // a hint may be wrong
	for {
		v, err := t.Next(it)
		if err != nil || v.IsZero() {
			return err
		}
		if l.N < l.Cap && l.fits(v) { // the usual case, without a call
			l.store(l.N, v)
			l.N++
		} else {
			l.appendExpecting(v, expected)
		}
	}
}
