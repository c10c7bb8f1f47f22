package objects

import (
	"iter"
	"slices"
	"unsafe"
)

// Storage says how a list holds its items.
type Storage uint8

// The kinds of storage. A list without capacity takes the storage of its first
// item; any other list widens when an item does not fit.
const (
	ValueStorage Storage = iota // []Value
	IntStorage                  // []int64
	FloatStorage                // []float64
	BoolStorage                 // []uint8
	MixedStorage                // ints and floats, a word each; see list_mixed.go
)

// StorageOf returns the narrowest storage that holds v.
func StorageOf(v Value) Storage {
	switch v.P {
	case &IntTag:
		return IntStorage
	case &FloatTag:
		return FloatStorage
	case &BoolTag:
		return BoolStorage
	}
	return ValueStorage
}

var itemShifts = [8]uint8{ValueStorage: 4, IntStorage: 3, FloatStorage: 3, BoolStorage: 0, MixedStorage: 3}

// ItemSize returns the size of an item in bytes.
func (s Storage) ItemSize() int { return 1 << (itemShifts[s&7] & 7) }

// List is a Python list. In ValueStorage, the capacity beyond N is zero.
type List struct {
	Header
	// Data points at the first item. Removing items from the front advances it.
	Data    unsafe.Pointer
	N, Cap  int
	Storage Storage
}

// ListType is list.
//
//krait:type List
var ListType = &Type{
	Name:      "list",
	Signature: "(iterable=(), /)",
	Doc:       "A mutable sequence.",
	Flags:     Subclassable | Unhashable | SequencePattern | MatchSelf | Generic,
}

// A ListBlock is the memory of a list together with its array.
type ListBlock struct {
	Layout LayoutID
	Size   uintptr
}

func listBlock[Array any]() ListBlock {
	type block struct {
		List
		_ Array
	}
	return ListBlock{NewLayout[block]().ID(), unsafe.Sizeof(block{})}
}

// maxInlineValues is the most Values that a ListBlock holds.
const maxInlineValues = 9

// The sizes of the arrays round the blocks up to Go's size classes.
var (
	// ListLayout is for a list whose array is elsewhere.
	ListLayout = NewLayout[List]()

	valueBlocks = [...]ListBlock{listBlock[[2]Value](), listBlock[[3]Value](), listBlock[[5]Value](), listBlock[[maxInlineValues]Value]()}
	rawBlocks   = [...]ListBlock{
		listBlock[[3]uint64](), listBlock[[5]uint64](), listBlock[[7]uint64](),
		listBlock[[11]uint64](), listBlock[[15]uint64](), listBlock[[27]uint64](),
	}
	// These give the position of a block by the Values or the words that it must hold.
	valueBlockFor = [...]uint8{0, 0, 0, 1, 2, 2, 3, 3, 3, 3}
	rawBlockFor   = [...]uint8{0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5}
)

// ListBlockFor returns the smallest block with room for capacity items, if there is one.
func ListBlockFor(storage Storage, capacity int) (_ ListBlock, ok bool) {
	switch words := (capacity<<(itemShifts[storage&7]&7) + 7) / 8; {
	case storage == ValueStorage && uint(capacity) < uint(len(valueBlockFor)):
		return valueBlocks[valueBlockFor[capacity]], true
	case storage != ValueStorage && uint(words) < uint(len(rawBlockFor)):
		return rawBlocks[rawBlockFor[words]], true
	}
	return ListBlock{}, false
}

// Capacity returns the number of items that b has room for.
func (b ListBlock) Capacity(storage Storage) int {
	return int(b.Size-unsafe.Sizeof(List{})) >> (itemShifts[storage&7] & 7)
}

// MakeList returns an empty list with room for at least capacity items.
func MakeList(storage Storage, capacity int) *List {
	var l *List
	if block, ok := ListBlockFor(storage, capacity); ok && capacity > 0 {
		l = (*List)(block.Layout.alloc(block.Size))
		l.Data, capacity = unsafe.Add(unsafe.Pointer(l), unsafe.Sizeof(*l)), block.Capacity(storage)
	} else if l = ListLayout.New(); capacity > 0 {
		l.Data = allocItems(storage, capacity)
	}
	l.Type, l.Storage, l.Cap = ListType, storage, capacity
	return l
}

func allocItems(storage Storage, n int) unsafe.Pointer {
	if storage == ValueStorage {
		return allocValues(n)
	}
	return allocAtom(uintptr(n*storage.ItemSize()), false)
}

// rawCopy returns size bytes of pointer-free memory, aligned for words, that start with from.
func rawCopy(from []byte, size int) unsafe.Pointer {
	p := allocAtom(uintptr(size), false)
	copy(unsafe.Slice((*byte)(p), size), from)
	return p
}

// NewList returns a list of the given items in the narrowest storage.
func NewList(items ...Value) *List {
	l := MakeList(commonStorage(items), len(items))
	l.N = len(items)
	if l.Storage == ValueStorage {
		CopyValues(l.Items(), items)
		return l
	}
	for i, v := range items {
		l.store(i, v)
	}
	return l
}

func commonStorage(items []Value) Storage {
	if len(items) == 0 {
		return ValueStorage
	}
	storage := StorageOf(items[0])
	if storage != ValueStorage && slices.ContainsFunc(items, func(v Value) bool { return v.P != items[0].P }) {
		return ValueStorage
	}
	return storage
}

func listItems[T any](l *List) []T { return unsafe.Slice((*T)(l.Data), l.N) }

// Items returns the array of a list in ValueStorage. Like the results of Ints,
// Floats and Bools, it is valid until Python code runs or the list grows.
func (l *List) Items() []Value { return listItems[Value](l) }

// Ints returns the array of a list in IntStorage.
func (l *List) Ints() []int64 { return listItems[int64](l) }

// Floats returns the array of a list in FloatStorage.
func (l *List) Floats() []float64 { return listItems[float64](l) }

// Bools returns the array of a list in BoolStorage.
func (l *List) Bools() []uint8 { return listItems[uint8](l) }

// bytes returns the memory of the items. It must not be written in ValueStorage.
func (l *List) bytes() []byte { return unsafe.Slice((*byte)(l.Data), l.N*l.Storage.ItemSize()) }

// Len returns the number of items.
func (l *List) Len() int { return l.N }

// At returns item i, which must exist.
func (l *List) At(i int) Value {
	switch l.Storage {
	case ValueStorage:
		return *(*Value)(unsafe.Add(l.Data, 16*i))
	case IntStorage:
		return Value{&IntTag, *(*uint64)(unsafe.Add(l.Data, 8*i))}
	case FloatStorage:
		return Value{&FloatTag, *(*uint64)(unsafe.Add(l.Data, 8*i))}
	case MixedStorage:
		return MixedItem(*(*uint64)(unsafe.Add(l.Data, 8*i)))
	}
	return Value{&BoolTag, uint64(*(*uint8)(unsafe.Add(l.Data, i)))}
}

// store writes an item that fits the storage.
func (l *List) store(i int, v Value) {
	switch l.Storage {
	case ValueStorage:
		*(*Value)(unsafe.Add(l.Data, 16*i)) = v
	case BoolStorage:
		*(*uint8)(unsafe.Add(l.Data, i)) = uint8(v.Bits)
	case MixedStorage:
		*(*uint64)(unsafe.Add(l.Data, 8*i)) = mixedWord(v)
	default:
		*(*uint64)(unsafe.Add(l.Data, 8*i)) = v.Bits
	}
}

func (l *List) fits(v Value) bool {
	return l.Storage == ValueStorage || l.Storage == StorageOf(v) || l.Storage == MixedStorage && mixes(v)
}

// Set replaces item i, which must exist.
func (l *List) Set(i int, v Value) {
	if !l.fits(v) {
		l.admit(v)
	}
	l.store(i, v)
}

// Append adds v at the end.
func (l *List) Append(v Value) { l.appendExpecting(v, 0) }

// appendExpecting is Append for a list that is likely to reach n items.
func (l *List) appendExpecting(v Value, n int) {
	if l.Cap == 0 {
		l.Storage = StorageOf(v)
	} else if !l.fits(v) {
		l.admit(v)
	}
	if l.N == l.Cap {
		l.Reserve(l.Storage, max(n-l.N, 1))
	}
	l.store(l.N, v)
	l.N++
}

// Reserve makes room for n more items of the given storage.
func (l *List) Reserve(storage Storage, n int) {
	if l.Cap > 0 && storage != l.Storage {
		storage = ValueStorage
	}
	switch need := l.N + n; {
	case need > l.Cap:
		l.reallocate(storage, max(need, CurrentZone.grownList(l.N)))
	case storage != l.Storage:
		l.reallocate(storage, l.Cap)
	}
}

// grownList returns the capacity for a full list of n items. A new list starts where
// those before it ended, but a little lower each time, in case they have got shorter.
func (z *Zone) grownList(n int) (capacity int) {
	const least, mostAtFirst = 4, 1024
	switch {
	case n >= 1<<20:
		return n + n/2
	case n > 0:
		capacity = max(2*n, 3*least)
		z.listRoom = min(capacity, mostAtFirst)
	case z == &interpreterZone:
		return least
	default:
		capacity = max(z.listRoom, least)
		z.listRoom -= z.listRoom / 8
	}
	return capacity
}

// Widen switches the list to ValueStorage.
func (l *List) Widen() {
	if l.Storage != ValueStorage {
		l.reallocate(ValueStorage, l.Cap)
	}
}

func (l *List) reallocate(storage Storage, capacity int) {
	old := *l
	l.Storage, l.Cap = storage, capacity
	if storage != ValueStorage {
		l.Data = rawCopy(old.bytes(), capacity*storage.ItemSize())
		return
	}
	l.Data = allocValues(capacity)
	l.copyItems(0, &old, 0, old.N)
	old.release()
}

// release drops the references in an array that is no longer used, since it may
// share an allocation with its list.
func (l *List) release() {
	if l.Storage == ValueStorage && l.Cap <= maxInlineValues {
		clear(l.Items())
	}
}

// copyItems overwrites n items from position at with those of src from position
// from. The ranges may overlap. l has the storage of src or ValueStorage.
func (l *List) copyItems(at int, src *List, from, n int) {
	switch size := l.Storage.ItemSize(); {
	case n == 0:
	case l.Storage != src.Storage:
		for i, items := 0, l.Items()[at:at+n]; i < n; i++ {
			items[i] = src.At(from + i)
		}
	case l.hasWords() && n <= fewWords && l != src:
		copyWords(unsafe.Add(l.Data, 8*at), src.Data, from, 1, n)
	case l.Storage == ValueStorage && l != src:
		CopyValues(l.Items()[at:at+n], src.Items()[from:from+n])
	case l.Storage == ValueStorage:
		copy(l.Items()[at:at+n], src.Items()[from:from+n])
	default:
		copy(l.bytes()[at*size:], src.bytes()[from*size:(from+n)*size])
	}
}

func (l *List) hasWords() bool { return l.Storage != ValueStorage && l.Storage != BoolStorage }

// fewWords is the most words that are copied one by one, for the reason given at CopyValues.
const fewWords = 16

func copyWords(dst, src unsafe.Pointer, from, step, n int) {
	for i := range n {
		*(*uint64)(unsafe.Add(dst, 8*i)) = *(*uint64)(unsafe.Add(src, 8*(from+i*step)))
	}
}

// Truncate drops the items from position n on.
func (l *List) Truncate(n int) {
	if l.Storage == ValueStorage {
		clear(l.Items()[n:])
	}
	l.N = n
}

// Clear removes every item and gives up the array.
func (l *List) Clear() {
	if l.Cap > 0 {
		l.release()
		l.Data, l.N, l.Cap = nil, 0, 0
	}
}

// takeItems gives l the array of another list, which is not used again.
func (l *List) takeItems(from *List) {
	l.Data, l.N, l.Cap, l.Storage = from.Data, from.N, from.Cap, from.Storage
}

// Pop removes and returns the last item of a list that is not empty.
func (l *List) Pop() Value {
	l.N--
	v := l.At(l.N)
	l.store(l.N, Value{})
	return v
}

// Insert puts v before item i, where 0 <= i <= l.N.
func (l *List) Insert(i int, v Value) {
	l.Append(v)
	l.copyItems(i+1, l, i, l.N-1-i)
	l.store(i, v)
}

// RemoveAt removes and returns item i, which must exist.
func (l *List) RemoveAt(i int) Value {
	if i == l.N-1 {
		return l.Pop()
	}
	v := l.At(i)
	l.removeRange(i, i+1)
	return v
}

// removeRange removes items i to j-1 by moving the shorter side. A short list
// always moves its tail, which keeps its capacity.
func (l *List) removeRange(i, j int) {
	n := j - i
	if i+16 >= l.N-j {
		l.copyItems(i, l, j, l.N-j)
		l.Truncate(l.N - n)
		return
	}
	l.copyItems(n, l, 0, i)
	if l.Storage == ValueStorage {
		clear(l.Items()[:n])
	}
	l.Data = unsafe.Add(l.Data, n*l.Storage.ItemSize()) // items remain, so this is inside the array
	l.N -= n
	l.Cap -= n
}

// Reverse reverses the items in place.
func (l *List) Reverse() {
	switch l.Storage {
	case ValueStorage:
		slices.Reverse(l.Items())
	case BoolStorage:
		slices.Reverse(l.Bools())
	default:
		slices.Reverse(l.Ints())
	}
}

// All yields the items. The list may change meanwhile.
func (l *List) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := 0; i < l.N && yield(l.At(i)); i++ {
		}
	}
}

// Values returns a copy of the items.
func (l *List) Values() []Value { return l.copyTo(MakeTuple(l.N)).Items() }

// Tuple returns a tuple of the items.
func (l *List) Tuple() *Tuple { return l.copyTo(makeTupleOf(l.N, l.Storage != ValueStorage)) }

func (l *List) copyTo(tup *Tuple) *Tuple {
	if l.N == 0 {
		return tup
	}
	view := listView(tup.Items())
	view.copyItems(0, l, 0, l.N)
	return tup
}

// listView returns a temporary list over existing items.
func listView(items []Value) List {
	return List{Data: unsafe.Pointer(unsafe.SliceData(items)), N: len(items), Cap: len(items)}
}

//krait:slot list.Traverse
func listTraverse(l *List, visit func(Value)) {
	if l.Storage == ValueStorage {
		for _, v := range l.Items() {
			visit(v)
		}
	}
}
