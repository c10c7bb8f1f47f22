package objects

import (
	"bytes"
	"cmp"
	"slices"
	"unsafe"
)

//krait:new list(*args, **kwargs)
func listNew(typ *Type, _ []Value, _ *Tuple) *List { return Alloc[List](typ) }

//krait:init list(iterable=?, /)
func listInit(t *Thread, l *List, iterable Value) error {
	l.Clear()
	if iterable.IsZero() {
		return nil
	}
	return t.ListExtend(l, iterable)
}

//krait:slot list.Len
func listLen(l *List) int { return l.N }

//krait:slot list.GetItem
func listGetItem(t *Thread, l *List, key Value) (Value, error) {
	if key.Type() == SliceType {
		bounds, err := Cast[Slice](key).Unpack(t)
		if err != nil {
			return Value{}, err
		}
		return l.slice(bounds).Value(), nil
	}
	i, err := t.RawIndex(key, "list")
	if err != nil {
		return Value{}, err
	}
	if i, ok := WrapIndex(i, l.N); ok {
		return l.At(i), nil
	}
	return Value{}, t.Errorf(IndexError, "list index out of range")
}

//krait:slot list.SetItem
func listSetItem(t *Thread, l *List, key, v Value) error {
	if key.Type() == SliceType {
		return l.setSlice(t, Cast[Slice](key), v)
	}
	i, err := t.RawIndex(key, "list")
	if err != nil {
		return err
	}
	switch i, ok := WrapIndex(i, l.N); {
	case !ok:
		return t.Errorf(IndexError, "list assignment index out of range")
	case v.IsZero():
		l.RemoveAt(i)
	default:
		l.Set(i, v)
	}
	return nil
}

//krait:slot list.Concat
func listConcat(t *Thread, l *List, other Value) (*List, error) {
	if tail, ok := As[List](other, ListType); ok {
		return l.Concat(tail), nil
	}
	return nil, t.Errorf(TypeError, `can only concatenate list (not "%s") to list`, other.Type().Name)
}

//krait:slot list.InplaceConcat
func listInplaceConcat(t *Thread, l *List, other Value) (*List, error) {
	return l, t.ListExtend(l, other)
}

//krait:method list.append(object, /)
func listAppend(l *List, v Value) { l.Append(v) }

//krait:method list.extend(iterable, /)
func listExtend(t *Thread, l *List, iterable Value) error { return t.ListExtend(l, iterable) }

//krait:method list.insert(index, object, /)
func listInsert(l *List, index int, v Value) { l.Insert(ClampIndex(index, l.N), v) }

//krait:method list.pop(index=-1, /)
func listPop(t *Thread, l *List, index int) (Value, error) {
	if l.N == 0 {
		return Value{}, t.Errorf(IndexError, "pop from empty list")
	}
	if i, ok := WrapIndex(index, l.N); ok {
		return l.RemoveAt(i), nil
	}
	return Value{}, t.Errorf(IndexError, "pop index out of range")
}

//krait:method list.clear()
func listClear(l *List) { l.Clear() }

//krait:method list.copy()
func listCopy(l *List) *List { return l.Copy() }

//krait:method list.reverse()
func listReverse(l *List) { l.Reverse() }

//krait:method list.__sizeof__()
func listSizeOf(l *List) int { return int(unsafe.Sizeof(*l)) + l.Cap*l.Storage.ItemSize() }

// FindPlain returns the first position from i up to stop of an item that equals
// v, or Missing. If Python code must decide about an item, it returns that
// item's position and false.
func (l *List) FindPlain(v Value, i, stop int) (at int, known bool) {
	if stop = min(stop, l.N); i >= stop {
		return Missing, true
	}
	switch {
	case l.Storage == IntStorage && v.IsInt():
		at = slices.Index(l.Ints()[i:stop], v.Int())
	case l.Storage == FloatStorage && v.IsFloat() && v.Float() == v.Float():
		at = slices.Index(l.Floats()[i:stop], v.Float())
	case l.Storage == BoolStorage && (v.IsBool() || v.IsInt() && v.Bits <= 1):
		at = bytes.IndexByte(l.Bools()[i:stop], byte(v.Bits))
	default:
		for i = l.skipUnequal(v, i, stop); i < stop; i = l.skipUnequal(v, i+1, stop) {
			if equal, known := plainEqual(l.At(i), v, 0); equal || !known {
				return i, known
			}
		}
		return Missing, true
	}
	if at < 0 {
		return Missing, true
	}
	return i + at, true
}

// skipUnequal returns the first position from i on, or stop, whose item a glance cannot
// tell from v.
func (l *List) skipUnequal(v Value, i, stop int) int {
	if l.Storage != ValueStorage {
		return i
	}
	items := l.Items()[:stop]
	switch wanted, leads := leadingInt(v); {
	case leads:
		for ; i < len(items); i++ {
			if n, ok := leadingInt(items[i]); !ok || n == wanted {
				break
			}
		}
	case v.Type() == StrType:
		for ; i < len(items) && items[i].Type() == StrType && glanceAt(items[i]) != glanceAt(v); i++ {
		}
	case v.Type().Uses(ObjectCompare):
		for typ := v.Type(); i < len(items) && items[i].P != v.P && items[i].Type() == typ; i++ {
		}
	}
	return i
}

// glanceAt returns a number that equal strs share.
func glanceAt(str Value) int {
	if s := Cast[Str](str).S; s != "" {
		return len(s)<<16 | int(s[0])<<8 | int(s[len(s)-1])
	}
	return 0
}

// leadingInt returns the int that v is or that a tuple starts with. Two values that
// differ in it are unequal, which settles most comparisons of a search.
func leadingInt(v Value) (int64, bool) {
	if tup := Cast[Tuple](v); v.Type() == TupleType && tup.N > 0 {
		v = tup.First()
	}
	return v.Int(), v.IsInt()
}

// find returns the first position from i up to stop of an item that equals v, or Missing.
func (l *List) find(t *Thread, v Value, i, stop int) (int, error) {
	for ; ; i++ {
		var known bool
		if i, known = l.FindPlain(v, i, stop); known {
			return i, nil
		}
		if equal, err := t.Equal(l.At(i), v); err != nil {
			return Missing, err
		} else if equal {
			return i, nil
		}
	}
}

const endless = int(^uint(0) >> 1)

//krait:slot list.Contains
func listContains(t *Thread, l *List, v Value) (bool, error) {
	i, err := l.find(t, v, 0, endless)
	return i >= 0, err
}

//krait:method list.index(value, start=?, stop=?, /)
func listIndex(t *Thread, l *List, v, start, stop Value) (int, error) {
	i, j, err := t.SearchBounds(start, stop, &l.N)
	if err != nil {
		return 0, err
	}
	if i, err = l.find(t, v, i, j); i < 0 && err == nil {
		err = t.Errorf(ValueError, "list.index(x): x not in list")
	}
	return i, err
}

//krait:method list.remove(value, /)
func listRemove(t *Thread, l *List, v Value) error {
	i, err := l.find(t, v, 0, endless)
	if i < 0 && err == nil {
		return t.Errorf(ValueError, "list.remove(x): x not in list")
	}
	if 0 <= i && i < l.N {
		l.RemoveAt(i)
	}
	return err
}

//krait:method list.count(value, /)
func listCount(t *Thread, l *List, v Value) (n int, err error) {
	switch {
	case l.Storage == BoolStorage && (v.IsBool() || v.IsInt() && v.Bits <= 1):
		return bytes.Count(l.Bools(), []byte{byte(v.Bits)}), nil
	case l.Storage == IntStorage && v.IsInt():
		return countEqual(l.Ints(), v.Int()), nil
	case l.Storage == FloatStorage && v.IsFloat() && v.Float() == v.Float():
		return countEqual(l.Floats(), v.Float()), nil
	case l.Storage == ValueStorage && v.Type() == StrType && !slices.ContainsFunc(l.Items(), func(item Value) bool { return item.Type() != StrType }):
		glance := glanceAt(v)
		for _, item := range l.Items() {
			// Which items match cannot be predicted, so only the rare case branches.
			same := item.P == v.P
			if Bool(glanceAt(item) == glance).Bits > Bool(same).Bits {
				same = Cast[Str](item).S == Cast[Str](v).S
			}
			n += int(Bool(same).Bits)
		}
		return n, nil
	}
	for i := -1; ; n++ {
		if i, err = l.find(t, v, i+1, endless); i < 0 {
			return n, err
		}
	}
}

func countEqual[T int64 | float64](items []T, wanted T) (n int) {
	for _, x := range items {
		n += int(Bool(x == wanted).Bits)
	}
	return n
}

//krait:slot list.Compare
func listCompare(t *Thread, l *List, other Value, op CompareOp) (Value, error) {
	m, ok := As[List](other, ListType)
	switch {
	case !ok:
		return NotImplemented, nil
	case (op == Eq || op == Ne) && l.N != m.N:
		return Bool(op == Ne), nil
	case l.Storage == m.Storage && l.Storage == IntStorage:
		return Bool(op.Holds(slices.Compare(l.Ints(), m.Ints()))), nil
	case l.Storage == m.Storage && l.Storage == BoolStorage:
		return Bool(op.Holds(bytes.Compare(l.Bools(), m.Bools()))), nil
	}
	return t.compareItems(l, m, op)
}

// compareItems compares two lists or views by their first items that differ.
func (t *Thread) compareItems(a, b *List, op CompareOp) (Value, error) {
	for i := 0; i < a.N && i < b.N; i++ {
		x, y := a.At(i), b.At(i)
		if x == y {
			continue
		}
		switch equal, err := t.SameItem(x, y); {
		case err != nil:
			return Value{}, err
		case equal:
		case i >= a.N || i >= b.N: // __eq__ has shortened a list
		case op == Eq || op == Ne:
			return Bool(op == Ne), nil
		default:
			return t.Compare(op, a.At(i), b.At(i))
		}
	}
	return Bool(op.Holds(cmp.Compare(a.N, b.N))), nil
}

//krait:slot list.Repr
func listRepr(t *Thread, l *List) (*Str, error) {
	if !t.EnterRepr(l.Value()) {
		return NewStr("[...]"), nil
	}
	defer t.LeaveRepr(l.Value())
	return t.ReprItems("[", l.All(), "]")
}

// ListIterType is the type of iter(l).
//
//krait:type SeqIter
var ListIterType = &Type{Name: "list_iterator"}

// ListReverseIterType is the type of reversed(l).
//
//krait:type SeqIter
var ListReverseIterType = &Type{Name: "list_reverseiterator"}

//krait:slot list.Iter
func listIter(l *List) Value { return NewSeqIter(ListIterType, l.Value()).Value() }

//krait:method list.__reversed__()
func listReversed(l *List) Value {
	return (&SeqIter{Header{ListReverseIterType}, l.Value(), l.N - 1}).Value()
}

//krait:slot list_iterator.Next
func listIterNext(it *SeqIter) Value { return it.nextInList(1) }

//krait:slot list_reverseiterator.Next
func listReverseIterNext(it *SeqIter) Value { return it.nextInList(-1) }

func (it *SeqIter) nextInList(step int) Value {
	if l, i := Cast[List](it.Seq), it.Index; uint(i) < uint(l.N) {
		it.Index += step
		return l.At(i)
	}
	it.Seq, it.Index = spentList.Value(), -1
	return Value{}
}

// spentList takes the place of an exhausted iterator's list, which may then die.
var spentList = List{Header: Header{ListType}}
