package objects

import (
	"slices"
	"unsafe"
)

//krait:new tuple(iterable=?, /)
func tupleNew(t *Thread, typ *Type, iterable Value) (*Tuple, error) {
	if iterable.IsZero() {
		return AllocTuple(typ, 0), nil
	}
	items, err := t.TupleOf(iterable)
	if err != nil || typ == TupleType {
		return items, err
	}
	tup := AllocTuple(typ, items.N)
	copy(tup.Items(), items.Items())
	return tup, nil
}

//krait:slot tuple.Len
func tupleLen(tup *Tuple) int { return tup.N }

// Stride returns a tuple of count items from start on, step apart.
func (tup *Tuple) Stride(start, step, count int) *Tuple {
	if step == 1 && count == tup.N && tup.Type == TupleType {
		return tup
	}
	result := makeTupleOf(count, tup.N <= 2*count+8 && allUnboxed(tup.Items()))
	if step == 1 {
		CopyValues(result.Items(), tup.Items()[start:start+count])
	} else {
		copyStrided(result.Items(), stride{0, 1}, tup.Items(), stride{start, step}, count)
	}
	return result
}

func (tup *Tuple) slice(b SliceBounds) *Tuple {
	start, _, count := b.Adjust(tup.N)
	return tup.Stride(start, b.Step, count)
}

//krait:slot tuple.GetItem
func tupleGetItem(t *Thread, tup *Tuple, key Value) (Value, error) {
	if key.Type() == SliceType {
		bounds, err := Cast[Slice](key).Unpack(t)
		if err != nil {
			return Value{}, err
		}
		return tup.slice(bounds).Value(), nil
	}
	i, err := t.SeqIndex(key, tup.N, "tuple")
	if err != nil {
		return Value{}, err
	}
	return tup.Items()[i], nil
}

// Concat returns tup + tail.
func (tup *Tuple) Concat(tail *Tuple) *Tuple {
	switch {
	case tup.N == 0 && tail.Type == TupleType:
		return tail
	case tail.N == 0 && tup.Type == TupleType:
		return tup
	}
	result := makeTupleOf(tup.N+tail.N, allUnboxed(tup.Items()) && allUnboxed(tail.Items()))
	items := result.Items()
	CopyValues(items, tup.Items())
	CopyValues(items[tup.N:], tail.Items())
	return result
}

//krait:slot tuple.Concat
func tupleConcat(t *Thread, tup *Tuple, other Value) (*Tuple, error) {
	if tail, ok := As[Tuple](other, TupleType); ok {
		return tup.Concat(tail), nil
	}
	return nil, t.Errorf(TypeError, `can only concatenate tuple (not "%s") to tuple`, other.Type().Name)
}

//krait:slot tuple.Repeat
func tupleRepeat(t *Thread, tup *Tuple, count int) (*Tuple, error) {
	if count = max(count, 0); count == 1 && tup.Type == TupleType {
		return tup, nil
	}
	if err := t.CheckSize(count, tup.N*int(unsafe.Sizeof(Value{}))); err != nil {
		return nil, err
	}
	result := MakeTuple(tup.N * count)
	view := listView(result.Items())
	view.repeatPrefix(copy(result.Items(), tup.Items()))
	return result, nil
}

//krait:slot tuple.Hash
func tupleHash(t *Thread, tup *Tuple) (int64, error) {
	h := newTupleHasher
	for _, v := range tup.Items() {
		hash, ok := plainHash(v, plainDepth)
		if !ok {
			var err error
			if hash, err = t.Hash(v); err != nil {
				return 0, err
			}
		}
		h = h.add(hash)
	}
	return h.sum(tup.N), nil
}

//krait:slot tuple.Compare
func tupleCompare(t *Thread, tup *Tuple, other Value, op CompareOp) (Value, error) {
	right, ok := As[Tuple](other, TupleType)
	if !ok {
		return NotImplemented, nil
	}
	if order := plainOrder(tup.Value(), other, plainDepth-1); order != Unordered {
		return Bool(op.Holds(int(order))), nil
	}
	a, b := listView(tup.Items()), listView(right.Items())
	return t.compareItems(&a, &b, op)
}

//krait:slot tuple.Contains
func tupleContains(t *Thread, tup *Tuple, v Value) (bool, error) {
	view := listView(tup.Items())
	return listContains(t, &view, v)
}

// FindPlain returns the first position of v, Missing or Unknown.
func (tup *Tuple) FindPlain(v Value) int {
	view := listView(tup.Items())
	if at, known := view.FindPlain(v, 0, tup.N); known {
		return at
	}
	return Unknown
}

//krait:method tuple.count(value, /)
func tupleCount(t *Thread, tup *Tuple, v Value) (int, error) {
	view := listView(tup.Items())
	return listCount(t, &view, v)
}

//krait:method tuple.index(value, start=?, stop=?, /)
func tupleIndex(t *Thread, tup *Tuple, v, start, stop Value) (int, error) {
	i, j, err := t.SearchBounds(start, stop, &tup.N)
	if err != nil {
		return 0, err
	}
	view := listView(tup.Items())
	if i, err = view.find(t, v, i, j); i < 0 && err == nil {
		err = t.Errorf(ValueError, "tuple.index(x): x not in tuple")
	}
	return i, err
}

//krait:slot tuple.Repr
func tupleRepr(t *Thread, tup *Tuple) (*Str, error) {
	if !t.EnterRepr(tup.Value()) {
		return NewStr("(...)"), nil
	}
	defer t.LeaveRepr(tup.Value())
	closing := ")"
	if tup.N == 1 {
		closing = ",)"
	}
	return t.ReprItems("(", slices.Values(tup.Items()), closing)
}

//krait:method tuple.__getnewargs__()
func tupleGetNewArgs(tup *Tuple) *Tuple { return NewTuple(tup.Stride(0, 1, tup.N).Value()) }

//krait:method tuple.__sizeof__()
func tupleSizeOf(tup *Tuple) int { return (tup.N + 1) * int(unsafe.Sizeof(Value{})) }

//krait:slot tuple.Traverse
func tupleTraverse(tup *Tuple, visit func(Value)) {
	for _, v := range tup.Items() {
		if !v.IsZero() {
			visit(v)
		}
	}
}

// TupleIterType is the type of iter(tup).
//
//krait:type SeqIter
var TupleIterType = &Type{Name: "tuple_iterator"}

//krait:slot tuple.Iter
func tupleIter(tup *Tuple) Value { return NewSeqIter(TupleIterType, tup.Value()).Value() }

//krait:slot tuple_iterator.Next
func tupleIterNext(it *SeqIter) Value {
	if items, i := Cast[Tuple](it.Seq).Items(), it.Index; uint(i) < uint(len(items)) {
		it.Index++
		return items[i]
	}
	it.Seq, it.Index = EmptyTuple.Value(), -1
	return Value{}
}
