package objects

// SeqIter walks a built-in sequence by position. It is the layout of the
// forward and reverse iterators of list, tuple, str, bytes, bytearray and array.
type SeqIter struct {
	Header
	Seq Value
	// Index is the position of the next item. It is -1 once the iterator is
	// exhausted, so that it stays so if the sequence grows.
	Index int
}

// RangeIter walks a range for which Stop+Step fits int64.
type RangeIter struct {
	Header
	Next, Stop, Step int64
}

// Enumerate is the iterator that enumerate returns.
type Enumerate struct {
	Header
	Iter  Value
	Count Value // the number of the next item
}

// Zip is the iterator that zip returns.
type Zip struct {
	Header
	Iters  *Tuple
	Strict bool
}

// Map is the iterator that map returns.
type Map struct {
	Header
	Func   Value
	Iters  *Tuple
	Strict bool
}

// Range is a Python range. Its fields are exact ints.
type Range struct {
	Header
	Start, Stop, Step Value
}

// Slice is a Python slice.
type Slice struct {
	Header
	Start, Stop, Step Value
}
