package objects

import "unsafe"

// Tuple is the first element of an array of Values, whose other elements are
// the items.
type Tuple struct {
	Header
	N int
}

// TupleType is tuple.
var TupleType = &Type{Name: "tuple", Flags: Subclassable | SequencePattern | MatchSelf}

// MakeTuple returns a tuple of n zero Values, which the caller fills.
func MakeTuple(n int) *Tuple {
	tup := (*Tuple)(allocValues(n + 1))
	tup.Type, tup.N = TupleType, n
	return tup
}

// NewTuple returns a tuple of the given items.
func NewTuple(items ...Value) *Tuple {
	tup := MakeTuple(len(items))
	copy(tup.Items(), items)
	return tup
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
