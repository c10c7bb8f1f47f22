package objects

import (
	"cmp"
	"math"
	"slices"
	"unsafe"
)

// A list is sorted in one of three ways. Raw ints and floats are sorted in place
// by radix. Otherwise the sort orders an array of positions, and then permutes the
// list: by radix (sort_radix.go) if the keys are plain and in no particular order,
// and by merging runs (sort_merge.go) if not.

const (
	// smallSort is the length up to which insertion sort is used, on the stack.
	smallSort = 24
	// longSort is the length from which a sort looks for Ctrl-C.
	longSort = 1 << 10
)

//krait:method list.sort(*, key=None, reverse=False)
func listSort(t *Thread, l *List, key Value, reverse bool) error { return l.Sort(t, key, reverse) }

// Sort sorts the list stably. key may be zero or None.
func (l *List) Sort(t *Thread, key Value, reverse bool) error {
	if l.Storage == IntStorage && l.N < longSort && !reverse && key.Or(None).IsNone() {
		sortInts(l.Ints())
		return nil
	}
	items := l.Detach()
	err := items.sortDetached(t, key, reverse)
	return cmp.Or(err, l.Attach(t, &items))
}

// Detach moves the items out of l, so that Python code sees it empty while they are sorted.
func (l *List) Detach() List {
	items := *l
	l.Data, l.N, l.Cap = unsafe.Pointer(l), 0, 0 // adding to it replaces Data
	return items
}

// Attach undoes Detach, and fails if l was added to meanwhile.
func (l *List) Attach(t *Thread, items *List) (err error) {
	if l.Data != unsafe.Pointer(l) {
		err = t.Errorf(ValueError, "list modified during sort")
	}
	l.takeItems(items)
	return err
}

func (l *List) sortDetached(t *Thread, key Value, reverse bool) error {
	if key.IsZero() || key.IsNone() {
		return l.SortByKeys(t, l, reverse)
	}
	var keys List
	for i := range l.N {
		k, err := t.Call(key, l.At(i))
		if err != nil {
			return err
		}
		keys.appendExpecting(k, l.N)
	}
	return l.SortByKeys(t, &keys, reverse)
}

// SortByKeys sorts l by the keys of its items. keys is l itself or a list of the
// same length, which is left in any order. Python code can reach neither.
func (l *List) SortByKeys(t *Thread, keys *List, reverse bool) error {
	if l.N < 2 {
		return nil
	}
	if sorted, err := l.trySort(t, func() bool { return keys == l && l.sortRaw() }); sorted || err != nil {
		if reverse {
			l.Reverse()
		}
		return err
	}
	// Reversing before and after keeps equal items in their order.
	if reverse {
		l.Reverse()
		defer l.Reverse()
		if keys != l {
			keys.Reverse()
		}
	}
	var few [smallSort]int64
	order := few[:min(l.N, smallSort)]
	if l.N > smallSort {
		order = make([]int64, l.N)
	}
	numberPositions(order)
	sorted, err := l.trySort(t, func() bool { return sortPlain(keys, order) })
	if err != nil {
		return err
	}
	if !sorted {
		numberPositions(order)
		s := mergeSorter{t: t, keys: *keys}
		s.sort(order)
		err = s.err
	}
	l.permute(order)
	return err
}

// trySort returns what sort does, which runs no Python code.
func (l *List) trySort(t *Thread, sort func() bool) (sorted bool, err error) {
	if l.N < longSort {
		return sort(), nil
	}
	err = t.Interruptibly(func() { sorted = sort() })
	return sorted, err
}

func numberPositions(order []int64) {
	for i := range order {
		order[i] = int64(i)
	}
}

// sortRaw sorts raw items if equal ones cannot be told apart.
func (l *List) sortRaw() bool {
	switch l.Storage {
	case ValueStorage:
		return l.Items()[0].Type() == StrType && sortChars(l.Items())
	case IntStorage:
		sortInts(l.Ints())
		return true
	case FloatStorage:
		if slices.ContainsFunc(l.Floats(), func(x float64) bool { return x != x || x == 0 && math.Signbit(x) }) {
			return false
		}
		flipNegatives(l.Ints())
		defer flipNegatives(l.Ints())
		sortInts(l.Ints())
		return true
	}
	return false
}

// orderedBits maps the bits of a float to an int with the same order, and back.
func orderedBits(bits int64) int64 { return bits ^ int64(uint64(bits>>63)>>1) }

func flipNegatives(floats []int64) {
	for i, bits := range floats {
		floats[i] = orderedBits(bits)
	}
}

// permute puts the item at position order[i] at position i.
func (l *List) permute(order []int64) {
	switch l.Storage {
	case ValueStorage:
		permute(l.Items(), order)
	case BoolStorage:
		permute(l.Bools(), order)
	default:
		permute(l.Ints(), order)
	}
}

func permute[T any](items []T, order []int64) {
	var few [smallSort]T
	old := few[:]
	if len(items) > len(few) {
		old = slices.Clone(items)
	} else {
		copy(old, items)
	}
	for i, from := range order {
		items[i] = old[from]
	}
}
