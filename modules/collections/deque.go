package collections

import py "github.com/krait-lang/krait/objects"

// Deque is a collections.deque: a ring buffer whose unused places are zero.
type Deque struct {
	py.Header
	Items   []py.Value // its length is zero or a power of two
	Head, N int
	MaxLen  int // negative for no bound
	// Changes counts the changes of length or order, which iterators detect.
	Changes int
}

// DequeType is collections.deque.
//
//krait:type Deque
var DequeType = &py.Type{
	Name:  "collections.deque",
	Doc:   "A sequence that is quick to grow and shrink at both ends.",
	Flags: py.Subclassable | py.Unhashable | py.SequencePattern | py.Generic | py.Weakrefable,
}

// At returns the place of item i.
func (d *Deque) At(i int) *py.Value { return &d.Items[(d.Head+i)&(len(d.Items)-1)] }

// MakeRoom prepares for an item on one side, unless MaxLen is 0. It drops one from the
// other side if the deque is at its bound.
func (d *Deque) MakeRoom(left bool) {
	switch {
	case d.N == d.MaxLen && left:
		d.Pop()
	case d.N == d.MaxLen:
		d.PopLeft()
	case d.N == len(d.Items):
		items := py.ValuesLayout.Make(max(2*d.N, 8))
		copy(items[copy(items, d.Items[d.Head:]):], d.Items[:d.Head])
		d.Items, d.Head = items, 0
	}
}

// Append adds v on the right.
//
//krait:method deque.append(item, /)
func (d *Deque) Append(v py.Value) {
	if d.Changes++; d.MaxLen != 0 {
		d.MakeRoom(false)
		*d.At(d.N) = v
		d.N++
	}
}

// AppendLeft adds v on the left.
//
//krait:method deque.appendleft(item, /)
func (d *Deque) AppendLeft(v py.Value) {
	if d.Changes++; d.MaxLen != 0 {
		d.MakeRoom(true)
		d.Head = (d.Head - 1) & (len(d.Items) - 1)
		d.Items[d.Head] = v
		d.N++
	}
}

// Pop removes and returns the rightmost item, which must exist.
func (d *Deque) Pop() (v py.Value) {
	d.N--
	d.Changes++
	place := d.At(d.N)
	v, *place = *place, py.Value{}
	return v
}

// PopLeft removes and returns the leftmost item, which must exist.
func (d *Deque) PopLeft() (v py.Value) {
	v, d.Items[d.Head] = d.Items[d.Head], py.Value{}
	d.Head = (d.Head + 1) & (len(d.Items) - 1)
	d.N--
	d.Changes++
	return v
}

// Rotate moves the n rightmost items to the left end.
//
//krait:method deque.rotate(n=1, /)
func (d *Deque) Rotate(n int) {
	if d.N < 2 {
		return
	}
	d.Changes++
	if n < -d.N/2 || n > d.N/2 {
		if n %= d.N; n > d.N/2 {
			n -= d.N
		} else if n < -d.N/2 {
			n += d.N
		}
	}
	if d.N < len(d.Items) {
		for i := -1; i >= -n; i-- {
			*d.At(i), *d.At(d.N + i) = *d.At(d.N + i), py.Value{}
		}
		for i := range -n {
			*d.At(d.N + i), *d.At(i) = *d.At(i), py.Value{}
		}
	}
	d.Head = (d.Head - n) & (len(d.Items) - 1)
}

//krait:method deque.clear()
func (d *Deque) clear() {
	d.Items, d.Head, d.N = nil, 0, 0
	d.Changes++
}

//krait:method deque.reverse()
func (d *Deque) reverse() {
	for i, j := 0, d.N-1; i < j; i, j = i+1, j-1 {
		*d.At(i), *d.At(j) = *d.At(j), *d.At(i)
	}
	d.Changes++
}

// insertAt puts v before item i by moving the shorter side.
func (d *Deque) insertAt(i int, v py.Value) {
	if i < d.N/2 {
		d.AppendLeft(v)
		for j := range i {
			*d.At(j) = *d.At(j + 1)
		}
	} else {
		d.Append(v)
		for j := d.N - 1; j > i; j-- {
			*d.At(j) = *d.At(j - 1)
		}
	}
	*d.At(i) = v
}

func (d *Deque) removeAt(i int) {
	if i < d.N/2 {
		for ; i > 0; i-- {
			*d.At(i) = *d.At(i - 1)
		}
		d.PopLeft()
		return
	}
	for ; i < d.N-1; i++ {
		*d.At(i) = *d.At(i + 1)
	}
	d.Pop()
}

func (d *Deque) snapshot() *py.Tuple {
	tuple := py.MakeTuple(d.N)
	items := tuple.Items()
	copy(items[copy(items, d.Items[d.Head:]):], d.Items)
	return tuple
}

// DequeIter walks a deque in either direction.
type DequeIter struct {
	py.Header
	Deque *Deque
	// Left is the number of items to come, and Changes what the deque's count must stay.
	Left, Changes int
}

// DequeIterType is the type of iter(d).
//
//krait:type DequeIter
var DequeIterType = &py.Type{Name: "collections._deque_iterator"}

//krait:type DequeIter
var dequeReverseIterType = &py.Type{Name: "collections._deque_reverse_iterator"}

const dequeMutated = "deque mutated during iteration"

//krait:new _deque_iterator(deque, index=0, /)
//krait:new _deque_reverse_iterator(deque, index=0, /)
func dequeIterNew(typ *py.Type, d *Deque, skip int) *DequeIter {
	return &DequeIter{py.Header{Type: typ}, d, max(d.N-max(skip, 0), 0), d.Changes}
}

//krait:slot deque.Iter
func dequeIter(d *Deque) py.Value { return dequeIterNew(DequeIterType, d, 0).Value() }

//krait:method deque.__reversed__()
func dequeReversed(d *Deque) py.Value { return dequeIterNew(dequeReverseIterType, d, 0).Value() }

//krait:slot _deque_iterator.Next
//krait:slot _deque_reverse_iterator.Next
func dequeIterNext(t *py.Thread, it *DequeIter) (py.Value, error) {
	d, forward := it.Deque, it.Type == DequeIterType
	if d.Changes != it.Changes && (forward || it.Left > 0) {
		it.Left = 0
		return py.Value{}, t.Errorf(py.RuntimeError, dequeMutated)
	}
	if it.Left == 0 {
		return py.Value{}, nil
	}
	if it.Left--; forward {
		return *d.At(d.N - 1 - it.Left), nil
	}
	return *d.At(it.Left), nil
}

//krait:method _deque_iterator.__length_hint__()
//krait:method _deque_reverse_iterator.__length_hint__()
func dequeIterLengthHint(it *DequeIter) int { return it.Left }

//krait:method _deque_iterator.__reduce__()
//krait:method _deque_reverse_iterator.__reduce__()
func dequeIterReduce(it *DequeIter) py.Value {
	return py.Pair(it.Type.Value(), py.Pair(it.Deque.Value(), py.Int(it.Deque.N-it.Left)))
}
