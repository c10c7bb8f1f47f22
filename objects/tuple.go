package objects

import (
	"slices"
	"unsafe"
)

// Tuple is the first element of an array of Values, whose other elements are
// the items.
type Tuple struct {
	Header
	N int
}

// TupleType is tuple.
//
//krait:type Tuple
var TupleType = &Type{
	Name:      "tuple",
	Signature: "(iterable=(), /)",
	Doc:       "An immutable sequence.",
	Flags:     Subclassable | SequencePattern | MatchSelf | Generic,
}

// EmptyTuple is ().
var EmptyTuple = &Tuple{Header: Header{TupleType}}

// MakeTuple returns a tuple of n zero Values, which the caller fills.
func MakeTuple(n int) *Tuple {
	if n == 0 {
		return EmptyTuple
	}
	tup := (*Tuple)(allocValues(n + 1))
	tup.Type, tup.N = TupleType, n
	return tup
}

// makeTupleOf is MakeTuple for a caller that knows whether every item will be an unboxed number.
func makeTupleOf(n int, numbers bool) *Tuple {
	if !numbers || n == 0 {
		return MakeTuple(n)
	}
	tup := (*Tuple)(allocAtom(uintptr((n+1)*valueSize), true))
	tup.Type, tup.N = TupleType, n
	return tup
}

func allUnboxed(items []Value) bool {
	return !slices.ContainsFunc(items, func(v Value) bool { return StorageOf(v) == ValueStorage })
}

// NewTuple returns a tuple of the given items, which must not be replaced afterwards.
func NewTuple(items ...Value) *Tuple {
	tup := makeTupleOf(len(items), allUnboxed(items))
	CopyValues(tup.Items(), items)
	return tup
}

// CopyValues is copy for slices that do not overlap. It moves a few values word by
// word, since a wide load of words that were just stored stalls the processor.
func CopyValues(dst, src []Value) {
	if len(src) > 8 {
		copy(dst, src)
		return
	}
	dst = dst[:len(src)]
	for i, v := range src {
		dst[i].P, dst[i].Bits = v.P, v.Bits
	}
}

// Pair returns the tuple (a, b).
func Pair(a, b Value) Value {
	tup := makeTupleOf(2, StorageOf(a) != ValueStorage && StorageOf(b) != ValueStorage)
	items := (*[2]Value)(tup.Items())
	items[0], items[1] = a, b
	return tup.Value()
}

// AllocTuple is MakeTuple for an instance of typ, which may be a subclass.
func AllocTuple(typ *Type, n int) *Tuple {
	if typ == TupleType {
		return MakeTuple(n)
	}
	tup := (*Tuple)(allocArray(typ, n+1))
	tup.N = n
	return tup
}

// TupleOf returns tuple(iterable).
func (t *Thread) TupleOf(iterable Value) (*Tuple, error) {
	switch iterable.Type() {
	case TupleType:
		return Cast[Tuple](iterable), nil
	case ListType:
		return Cast[List](iterable).Tuple(), nil
	}
	it, err := t.Iter(iterable)
	if err == nil {
		err = t.checkRangeFits(iterable)
	}
	if err != nil {
		return nil, err
	}
	items := make([]Value, 0, 16)
	for {
		v, err := t.Next(it)
		if err != nil {
			return nil, err
		}
		if v.IsZero() {
			return NewTuple(items...), nil
		}
		items = append(Grow(items, 1), v)
	}
}

// Len returns the number of items. A nil tuple has none.
func (tup *Tuple) Len() int {
	if tup == nil {
		return 0
	}
	return tup.N
}

// Items returns the tuple's storage.
func (tup *Tuple) Items() []Value {
	if tup.Len() == 0 {
		return nil // a pointer past the header would be outside the allocation
	}
	return unsafe.Slice((*Value)(unsafe.Add(unsafe.Pointer(tup), unsafe.Sizeof(*tup))), tup.N)
}

// First returns the first item, which must exist.
func (tup *Tuple) First() Value { return tup.at(0) }

// at returns item i without checking that it exists.
func (tup *Tuple) at(i int) Value { return *(*Value)(unsafe.Add(unsafe.Pointer(tup), (i+1)*valueSize)) }
