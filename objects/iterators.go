package objects

// SeqIter walks a sequence by position. It is the layout of the forward and
// reverse iterators of list, tuple, str, bytes, bytearray and array, of reversed,
// and of the iterator of an object that has only __getitem__.
type SeqIter struct {
	Header
	Seq Value
	// Index is the position of the next item. It is -1 once the iterator is
	// exhausted, so that it stays so if the sequence grows.
	Index int
}

// ReversedType is reversed.
//
//krait:type SeqIter
var ReversedType = &Type{Name: "reversed", Doc: "An iterator over a sequence from its end.", Flags: Subclassable}

//krait:type SeqIter
var getItemIterType = &Type{Name: "iterator"}

var nameReversed = Name{S: "__reversed__"}

// NewSeqIter returns a forward iterator of type typ over seq.
func NewSeqIter(typ *Type, seq Value) *SeqIter {
	it := SeqIterLayout.New()
	it.Type, it.Seq = typ, seq
	return it
}

// NewGetItemIter returns the iterator of an object that has __getitem__ but no __iter__.
func NewGetItemIter(seq Value) Value { return NewSeqIter(getItemIterType, seq).Value() }

// builtin returns the builtin that makes an iterator again when it is unpickled.
func (t *Thread) builtin(name string) (Value, error) {
	f, err := t.Interp.Builtins.Get(t, String(name))
	if f.IsZero() && err == nil {
		err = t.Errorf(AttributeError, "%s", name)
	}
	return f, err
}

// ReduceDrained is __reduce__ for an iterator that pickles as a list of what it
// has left. It exhausts it, which should be a copy.
func (t *Thread) ReduceDrained(it Value) (Value, error) {
	items, err := t.ListOf(it)
	if err != nil {
		return Value{}, err
	}
	iter, err := t.builtin("iter")
	return Pair(iter, NewTuple(items.Value()).Value()), err
}

// seqLen returns the length of the sequence as the iterator sees it, which for a
// built-in sequence ignores the __len__ of a subclass.
func (it *SeqIter) seqLen(t *Thread) (int, error) {
	if it.Type == getItemIterType || it.Type.IsSubtype(ReversedType) {
		return t.Len(it.Seq)
	}
	typ := it.Seq.Type()
	for typ.Flags&HeapType != 0 {
		typ = typ.Base
	}
	return typ.Len(t, it.Seq)
}

// LengthHint returns the number of items that a forward iterator has left.
//
//krait:method list_iterator.__length_hint__()
//krait:method tuple_iterator.__length_hint__()
func (it *SeqIter) LengthHint(t *Thread) (int, error) {
	if it.Index < 0 {
		return 0, nil
	}
	n, err := it.seqLen(t)
	return max(n-it.Index, 0), err
}

// Reduce is __reduce__ for a forward iterator.
//
//krait:method list_iterator.__reduce__()
//krait:method tuple_iterator.__reduce__()
//krait:method iterator.__reduce__()
func (it *SeqIter) Reduce(t *Thread) (Value, error) {
	iter, err := t.builtin("iter")
	return it.reduceWith(iter), err
}

func (it *SeqIter) reduceWith(maker Value) Value {
	if it.Index >= 0 {
		return NewTuple(maker, NewTuple(it.Seq).Value(), Int(it.Index)).Value()
	}
	empty := EmptyTuple.Value()
	if it.Type == ListIterType || it.Type == ListReverseIterType {
		empty = NewList().Value()
	} else if it.Type != getItemIterType && it.Type != ReversedType && it.Seq.Type().IsSubtype(StrType) {
		empty = EmptyStr.Value()
	}
	return Pair(maker, NewTuple(empty).Value())
}

// SetState is __setstate__ for a forward iterator.
//
//krait:method tuple_iterator.__setstate__(state, /)
func (it *SeqIter) SetState(t *Thread, index int) error {
	if it.Index < 0 {
		return nil
	}
	n, err := it.seqLen(t)
	it.Index = min(max(index, 0), n)
	return err
}

//krait:method list_iterator.__setstate__(state, /)
func listIterSetState(it *SeqIter, index int) {
	if it.Index >= 0 {
		it.Index = min(max(index, -1), Cast[List](it.Seq).N)
	}
}

//krait:slot iterator.Next
func getItemIterNext(t *Thread, it *SeqIter) (Value, error) {
	if it.Index == endless {
		return Value{}, t.Errorf(OverflowError, "iter index too large")
	}
	return it.nextByGetItem(t, 1)
}

func (it *SeqIter) nextByGetItem(t *Thread, step int) (Value, error) {
	if it.Index < 0 {
		return Value{}, nil
	}
	v, err := t.GetItem(it.Seq, Int(it.Index))
	switch {
	case err == nil && it.Index >= 0:
		it.Index += step
	case IsError(err, IndexError) || IsError(err, StopIteration):
		it.Seq, it.Index = None, -1
		return Value{}, nil
	}
	return v, err
}

//krait:method iterator.__length_hint__()
func getItemIterLengthHint(t *Thread, it *SeqIter) (Value, error) {
	if it.Index >= 0 && it.Seq.Type().Len == nil {
		return NotImplemented, nil
	}
	n, err := it.LengthHint(t)
	return Int(n), err
}

//krait:method iterator.__setstate__(state, /)
func getItemIterSetState(it *SeqIter, index int) {
	if it.Index >= 0 {
		it.Index = max(index, 0)
	}
}

//krait:new reversed(sequence, /)
func reversedNew(t *Thread, typ *Type, seq Value) (Value, error) {
	switch seq.Type() {
	case ListType:
		return listReversed(Cast[List](seq)), nil
	case RangeType:
		return rangeReversed(Cast[Range](seq)), nil
	}
	method, err := t.LookupSpecial(seq, nameReversed.Str())
	switch {
	case err != nil:
		return Value{}, err
	case method.IsNone() || method.IsZero() && !IsSequence(seq):
		return Value{}, t.Errorf(TypeError, "'%s' object is not reversible", seq.Type().Name)
	case !method.IsZero():
		return t.Call(method)
	}
	n, err := t.Len(seq)
	it := Alloc[SeqIter](typ)
	it.Seq, it.Index = seq, n-1
	return it.Value(), err
}

//krait:slot reversed.Next
func reversedNext(t *Thread, it *SeqIter) (Value, error) {
	v, err := it.nextByGetItem(t, -1)
	if err != nil || v.IsZero() {
		it.Seq, it.Index = None, -1 // the sequence may now die
	}
	return v, err
}

//krait:method reversed.__length_hint__()
//krait:method list_reverseiterator.__length_hint__()
func reversedLengthHint(t *Thread, it *SeqIter) (int, error) {
	if it.Index < 0 {
		return 0, nil
	}
	if n, err := it.seqLen(t); err != nil || n <= it.Index {
		return 0, err
	}
	return it.Index + 1, nil
}

//krait:method reversed.__reduce__()
func reversedReduce(it *SeqIter) Value { return it.reduceWith(it.Type.Value()) }

//krait:method list_reverseiterator.__reduce__()
func listReverseIterReduce(t *Thread, it *SeqIter) (Value, error) {
	reversed, err := t.builtin("reversed")
	return it.reduceWith(reversed), err
}

//krait:method reversed.__setstate__(state, /)
//krait:method list_reverseiterator.__setstate__(state, /)
func reversedSetState(t *Thread, it *SeqIter, index int) error {
	if it.Seq.IsNone() {
		return nil
	}
	n, err := it.seqLen(t)
	it.Index = max(min(index, n-1), -1)
	return err
}

// callIter is iter(callable, sentinel).
type callIter struct {
	Header
	callable, sentinel Value // zero once the iterator is exhausted
}

//krait:type callIter
var callIterType = &Type{Name: "callable_iterator"}

// NewCallIter returns iter(callable, sentinel).
func NewCallIter(callable, sentinel Value) Value {
	return (&callIter{Header{callIterType}, callable, sentinel}).Value()
}

//krait:slot callable_iterator.Next
func callIterNext(t *Thread, it *callIter) (Value, error) {
	if it.callable.IsZero() {
		return Value{}, nil
	}
	v, err := t.Call(it.callable)
	if err == nil && !it.sentinel.IsZero() {
		if done, err := t.SameItem(it.sentinel, v); err != nil || !done {
			return v, err
		}
	} else if err != nil && !IsError(err, StopIteration) {
		return Value{}, err
	}
	it.callable, it.sentinel = Value{}, Value{}
	return Value{}, nil
}

//krait:method callable_iterator.__reduce__()
func callIterReduce(t *Thread, it *callIter) (Value, error) {
	iter, err := t.builtin("iter")
	if it.callable.IsZero() {
		return Pair(iter, NewTuple(EmptyTuple.Value()).Value()), err
	}
	return Pair(iter, Pair(it.callable, it.sentinel)), err
}
