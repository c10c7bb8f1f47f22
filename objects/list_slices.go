package objects

// Slice returns a new list of items i to j-1, where 0 <= i <= j <= l.N.
func (l *List) Slice(i, j int) *List {
	n := j - i
	result := MakeList(l.Storage, n)
	result.N = n
	result.copyItems(0, l, i, n)
	return result
}

func (l *List) slice(b SliceBounds) *List {
	start, _, count := b.Adjust(l.N)
	return l.Stride(start, b.Step, count)
}

// Copy returns an exact list with the same items.
func (l *List) Copy() *List { return l.Slice(0, l.N) }

// stride is an arithmetic sequence of positions.
type stride struct{ start, step int }

func copyStrided[T any](dst []T, to stride, src []T, from stride, n int) {
	for i, j := to.start, from.start; n > 0; i, j, n = i+to.step, j+from.step, n-1 {
		dst[i] = src[j]
	}
}

// copyStrided is copyItems for positions that are not consecutive.
func (l *List) copyStrided(to stride, src *List, from stride, n int) {
	switch {
	case l.Storage != src.Storage:
		for i := range n {
			l.store(to.start+i*to.step, src.At(from.start+i*from.step))
		}
	case l.Storage == ValueStorage:
		copyStrided(l.Items(), to, src.Items(), from, n)
	case l.Storage == BoolStorage:
		copyStrided(l.Bools(), to, src.Bools(), from, n)
	default:
		copyStrided(l.Ints(), to, src.Ints(), from, n)
	}
}

// Stride returns a new list of count items from start on, step apart.
func (l *List) Stride(start, step, count int) *List {
	if step == 1 {
		return l.Slice(start, start+count)
	}
	return l.StrideInto(MakeList(l.Storage, count), start, step, count)
}

// StrideInto is Stride with its result in dst, which has l's storage and enough
// room, and holds no reference.
func (l *List) StrideInto(dst *List, start, step, count int) *List {
	switch dst.N = count; {
	case l.hasWords() && (count <= fewWords || step != 1):
		copyWords(dst.Data, l.Data, start, step, count)
	case step == 1:
		dst.copyItems(0, l, start, count)
	default:
		dst.copyStrided(stride{0, 1}, l, stride{start, step}, count)
	}
	return dst
}

// Replace replaces items i to j-1 with the items of src, another list.
func (l *List) Replace(i, j int, src *List) {
	if j-i == src.N && l.Storage == src.Storage {
		l.copyItems(i, src, 0, src.N)
		return
	}
	if j-i == l.N && (src.N == 0 || l.Storage != src.Storage) {
		l.Clear()
		j = 0
	}
	extra := src.N - (j - i)
	if src.N > 0 {
		l.Reserve(src.Storage, max(extra, 0))
	}
	if extra < 0 {
		l.removeRange(j+extra, j)
	} else if extra > 0 {
		l.N += extra
		l.copyItems(j+extra, l, j, l.N-j-extra)
	}
	l.copyItems(i, src, 0, src.N)
}

// Extend appends the items of src, which may be l.
func (l *List) Extend(src *List) {
	if at, n := l.N, src.N; n > 0 {
		l.Reserve(src.Storage, n)
		l.N += n
		l.copyItems(at, src, 0, n)
	}
}

func (l *List) setSlice(t *Thread, slice *Slice, iterable Value) error {
	bounds, err := slice.Unpack(t)
	if err != nil {
		return err
	}
	if iterable.IsZero() {
		start, _, count := bounds.Adjust(l.N)
		l.deleteStride(start, bounds.Step, count)
		return nil
	}
	src := Cast[List](iterable)
	if iterable.Type() != ListType {
		if iterable.Type() != TupleType {
			if iterable, err = t.iterOr(iterable, "must assign iterable to extended slice"); err != nil {
				return err
			}
		}
		if src, err = t.ListOf(iterable); err != nil {
			return err
		}
	}
	return l.AssignSlice(t, bounds, src)
}

// AssignSlice replaces a slice of l with the items of src.
func (l *List) AssignSlice(t *Thread, bounds SliceBounds, src *List) error {
	if src == l {
		src = l.Copy()
	}
	start, _, count := bounds.Adjust(l.N)
	switch {
	case bounds.Step == 1:
		l.Replace(start, start+count, src)
	case src.N != count:
		return t.Errorf(ValueError, "attempt to assign sequence of size %d to extended slice of size %d", src.N, count)
	case count > 0:
		l.Reserve(src.Storage, 0)
		l.copyStrided(stride{start, bounds.Step}, src, stride{0, 1}, count)
	}
	return nil
}

func (l *List) deleteStride(start, step, count int) {
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	switch {
	case count == l.N:
		l.Clear()
	case count == 0:
	case step == 1 || count == 1:
		l.removeRange(start, start+count)
	default:
		for k := range count {
			from, kept := start+k*step+1, step-1
			if k == count-1 {
				kept = l.N - from
			}
			l.copyItems(from-k-1, l, from, kept)
		}
		l.Truncate(l.N - count)
	}
}

// Concat returns l + other.
func (l *List) Concat(other *List) *List {
	return l.ConcatInto(MakeList(l.StorageWith(other), l.N+other.N), other)
}

// StorageWith returns the storage of l + other.
func (l *List) StorageWith(other *List) Storage {
	switch {
	case l.N == 0:
		return other.Storage
	case other.N == 0 || other.Storage == l.Storage:
		return l.Storage
	}
	return ValueStorage
}

// ConcatInto is to Concat as StrideInto is to Stride.
func (l *List) ConcatInto(result, other *List) *List {
	result.N = l.N + other.N
	result.copyItems(0, l, 0, l.N)
	result.copyItems(l.N, other, 0, other.N)
	return result
}

// With returns l + [v].
func (l *List) With(v Value) *List {
	storage := StorageOf(v)
	if l.N > 0 && l.Storage != storage {
		storage = ValueStorage
	}
	result := MakeList(storage, l.N+1)
	result.N = l.N + 1
	result.copyItems(0, l, 0, l.N)
	result.store(l.N, v)
	return result
}

// repeatPrefix fills the list with copies of its first n items.
func (l *List) repeatPrefix(n int) {
	for run := n; n < l.N; n += run {
		if n < 1024 {
			run = n // beyond this, copying from a run that stays in the cache is faster
		}
		l.copyItems(n, l, 0, min(run, l.N-n))
	}
}

// FilledList returns [v] * n, where n >= 0 is known to fit in memory.
func FilledList(v Value, n int) *List {
	storage := StorageOf(v)
	if size := n * storage.ItemSize(); storage != ValueStorage && v.Bits == 0 && size > maxPooled {
		return &List{Header{ListType}, allocAtom(uintptr(size), true), n, n, storage} // fresh pages stay untouched
	}
	l := MakeList(storage, n)
	l.N = n
	const seed = 16
	for i := range min(n, seed) {
		l.store(i, v)
	}
	l.repeatPrefix(seed)
	return l
}

//krait:slot list.Repeat
func listRepeat(t *Thread, l *List, count int) (*List, error) {
	count = max(count, 0)
	if err := t.CheckSize(count, l.N*l.Storage.ItemSize()); err != nil {
		return nil, err
	}
	if l.N == 1 {
		return FilledList(l.At(0), count), nil
	}
	result := MakeList(l.Storage, l.N*count)
	result.N = l.N * count
	result.copyItems(0, l, 0, min(l.N, result.N))
	result.repeatPrefix(l.N)
	return result, nil
}

//krait:slot list.InplaceRepeat
func listInplaceRepeat(t *Thread, l *List, count int) (*List, error) {
	n := l.N
	if count <= 0 || n == 0 {
		l.Clear()
		return l, nil
	}
	if err := t.CheckSize(count, n*l.Storage.ItemSize()); err != nil {
		return nil, err
	}
	l.Reserve(l.Storage, n*(count-1))
	l.N = n * count
	l.repeatPrefix(n)
	return l, nil
}
