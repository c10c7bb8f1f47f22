package collections

import (
	"fmt"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

//krait:new deque(*args, **kwargs)
func dequeNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *Deque {
	d := py.Alloc[Deque](typ)
	d.MaxLen = -1
	return d
}

//krait:init deque(iterable=?, maxlen=None)
func dequeInit(t *py.Thread, d *Deque, iterable, maxLen py.Value) (err error) {
	bound := -1
	if !maxLen.IsNone() {
		if !py.IsIntLike(maxLen) {
			return t.Errorf(py.TypeError, "an integer is required")
		}
		if bound, err = t.AsInt(maxLen); err != nil {
			return err
		}
		if bound < 0 {
			return t.Errorf(py.ValueError, "maxlen must be non-negative")
		}
	}
	d.MaxLen = bound
	d.clear()
	if iterable.IsZero() {
		return nil
	}
	return dequeExtend(t, d, iterable)
}

//krait:getter deque.maxlen
func dequeMaxLen(d *Deque) py.Value {
	if d.MaxLen < 0 {
		return py.None
	}
	return py.Int(d.MaxLen)
}

//krait:slot deque.Len
func dequeLen(d *Deque) int { return d.N }

//krait:method deque.pop()
func dequePop(t *py.Thread, d *Deque) (py.Value, error) {
	if d.N == 0 {
		return py.Value{}, t.Errorf(py.IndexError, "pop from an empty deque")
	}
	return d.Pop(), nil
}

//krait:method deque.popleft()
func dequePopLeft(t *py.Thread, d *Deque) (py.Value, error) {
	if d.N == 0 {
		return py.Value{}, t.Errorf(py.IndexError, "pop from an empty deque")
	}
	return d.PopLeft(), nil
}

func (d *Deque) addAll(t *py.Thread, iterable py.Value, add func(*Deque, py.Value)) error {
	if iterable == d.Value() {
		iterable = d.snapshot().Value()
	}
	return t.Each(iterable, func(v py.Value) error {
		add(d, v)
		return nil
	})
}

//krait:method deque.extend(iterable, /)
func dequeExtend(t *py.Thread, d *Deque, iterable py.Value) error {
	return d.addAll(t, iterable, (*Deque).Append)
}

//krait:method deque.extendleft(iterable, /)
func dequeExtendLeft(t *py.Thread, d *Deque, iterable py.Value) error {
	return d.addAll(t, iterable, (*Deque).AppendLeft)
}

//krait:method deque.insert(index, value, /)
func dequeInsert(t *py.Thread, d *Deque, index int, v py.Value) error {
	if d.N == d.MaxLen {
		return t.Errorf(py.IndexError, "deque already at its maximum size")
	}
	d.insertAt(py.ClampIndex(index, d.N), v)
	return nil
}

func (d *Deque) position(t *py.Thread, key py.Value) (int, error) {
	if !key.IsInt() && !py.HasIndex(key) {
		return 0, t.Errorf(py.TypeError, "sequence index must be integer, not '%s'", key.Type().Name)
	}
	i, err := t.RawIndex(key, "deque")
	if i, ok := py.WrapIndex(i, d.N); ok || err != nil {
		return i, err
	}
	return 0, t.Errorf(py.IndexError, "deque index out of range")
}

//krait:slot deque.GetItem
func dequeGetItem(t *py.Thread, d *Deque, key py.Value) (py.Value, error) {
	i, err := d.position(t, key)
	if err != nil {
		return py.Value{}, err
	}
	return *d.At(i), nil
}

//krait:slot deque.SetItem
func dequeSetItem(t *py.Thread, d *Deque, key, v py.Value) error {
	switch i, err := d.position(t, key); {
	case err != nil:
		return err
	case v.IsZero():
		d.removeAt(i)
	default:
		*d.At(i) = v
	}
	return nil
}

// find returns the first position from i up to stop of an item that equals v, or
// Missing. It raises onChange if a comparison changes the deque.
func (d *Deque) find(t *py.Thread, v py.Value, i, stop int, onChange *py.Type) (int, error) {
	for changes := d.Changes; i < min(stop, d.N); i++ {
		switch equal, err := t.SameItem(*d.At(i), v); {
		case err != nil:
			return py.Missing, err
		case d.Changes != changes:
			return py.Missing, t.Errorf(onChange, dequeMutated)
		case equal:
			return i, nil
		}
	}
	return py.Missing, nil
}

//krait:slot deque.Contains
func dequeContains(t *py.Thread, d *Deque, v py.Value) (bool, error) {
	i, err := d.find(t, v, 0, d.N, py.RuntimeError)
	return i >= 0, err
}

//krait:method deque.count(value, /)
func dequeCount(t *py.Thread, d *Deque, v py.Value) (n int, err error) {
	for i := -1; ; n++ {
		if i, err = d.find(t, v, i+1, d.N, py.RuntimeError); i < 0 {
			return n, err
		}
	}
}

//krait:method deque.index(value, start=?, stop=?, /)
func dequeIndex(t *py.Thread, d *Deque, v, start, stop py.Value) (int, error) {
	i, j, err := t.SearchBounds(start, stop, &d.N)
	if err != nil {
		return 0, err
	}
	if i, err = d.find(t, v, i, j, py.RuntimeError); i < 0 && err == nil {
		err = t.Errorf(py.ValueError, "deque.index(x): x not in deque")
	}
	return i, err
}

//krait:method deque.remove(value, /)
func dequeRemove(t *py.Thread, d *Deque, v py.Value) error {
	i, err := d.find(t, v, 0, d.N, py.IndexError)
	if i >= 0 {
		d.removeAt(i)
	} else if err == nil {
		err = t.Errorf(py.ValueError, "deque.remove(x): x not in deque")
	}
	return err
}

//krait:method deque.copy()
//krait:method deque.__copy__()
func dequeCopy(t *py.Thread, d *Deque) (*Deque, error) {
	if d.Type == DequeType {
		c := *d
		c.Items = append([]py.Value(nil), d.Items...)
		return &c, nil
	}
	args := []py.Value{d.Value()}
	if d.MaxLen >= 0 {
		args = append(args, py.Int(d.MaxLen))
	}
	result, err := t.Call(d.Type.Value(), args...)
	if err != nil {
		return nil, err
	}
	if c, ok := py.As[Deque](result, DequeType); ok {
		return c, nil
	}
	return nil, t.Errorf(py.TypeError, "%s() must return a deque, not %s", d.Type.Name, result.Type().Name)
}

//krait:slot deque.Concat
func dequeConcat(t *py.Thread, d *Deque, other py.Value) (*Deque, error) {
	if !other.Type().IsSubtype(DequeType) {
		return nil, t.Errorf(py.TypeError, `can only concatenate deque (not "%s") to deque`, other.Type().Name)
	}
	c, err := dequeCopy(t, d)
	if err != nil {
		return nil, err
	}
	return dequeInplaceConcat(t, c, other)
}

//krait:slot deque.InplaceConcat
func dequeInplaceConcat(t *py.Thread, d *Deque, other py.Value) (*Deque, error) {
	return d, dequeExtend(t, d, other)
}

//krait:slot deque.Repeat
func dequeRepeat(t *py.Thread, d *Deque, count int) (*Deque, error) {
	c, err := dequeCopy(t, d)
	if err != nil {
		return nil, err
	}
	return dequeInplaceRepeat(t, c, count)
}

//krait:slot deque.InplaceRepeat
func dequeInplaceRepeat(t *py.Thread, d *Deque, count int) (*Deque, error) {
	if count < 1 || d.N == 0 {
		d.clear()
		return d, nil
	}
	if d.MaxLen >= 0 {
		count = min(count, (d.MaxLen-1)/d.N+1)
	}
	if err := t.CheckSize(count, d.N*py.ValueStorage.ItemSize()); err != nil {
		return nil, err
	}
	items := d.snapshot().Items()
	for range count - 1 {
		for _, v := range items {
			d.Append(v)
		}
	}
	return d, nil
}

//krait:slot deque.Compare
func dequeCompare(t *py.Thread, d *Deque, other py.Value, op py.CompareOp) (py.Value, error) {
	e, ok := py.As[Deque](other, DequeType)
	if !ok {
		return py.NotImplemented, nil
	}
	if (op == py.Eq || op == py.Ne) && (d == e || d.N != e.N) {
		return py.Bool((d == e) == (op == py.Eq)), nil
	}
	changes := d.Changes + e.Changes
	for i := range min(d.N, e.N) {
		x, y := *d.At(i), *e.At(i)
		switch equal, err := t.SameItem(x, y); {
		case err != nil:
			return py.Value{}, err
		case !equal:
			holds, err := t.CompareBool(op, x, y)
			return py.Bool(holds), err
		case changes != d.Changes+e.Changes:
			return py.Value{}, t.Errorf(py.RuntimeError, dequeMutated)
		}
	}
	return py.Bool(op.Holds(d.N - e.N)), nil
}

//krait:slot deque.Repr
func dequeRepr(t *py.Thread, d *Deque) (*py.Str, error) {
	if !t.EnterRepr(d.Value()) {
		return py.NewStr("[...]"), nil
	}
	defer t.LeaveRepr(d.Value())
	items, err := t.ListOf(d.Value())
	if err != nil {
		return nil, err
	}
	closing := "])"
	if d.MaxLen >= 0 {
		closing = fmt.Sprintf("], maxlen=%d)", d.MaxLen)
	}
	return t.ReprItems(d.Type.ShortName()+"([", items.All(), closing)
}

//krait:method deque.__reduce__()
func dequeReduce(t *py.Thread, d *Deque) (*py.Tuple, error) {
	state, err := t.GetState(d.Value())
	if err != nil {
		return nil, err
	}
	args := py.EmptyTuple.Value()
	if d.MaxLen >= 0 {
		args = py.Pair(args, py.Int(d.MaxLen))
	}
	it, err := t.Iter(d.Value())
	return py.NewTuple(d.Type.Value(), args, state, it), err
}

//krait:method deque.__sizeof__()
func dequeSizeOf(d *Deque) int {
	return int(unsafe.Sizeof(*d)) + len(d.Items)*py.ValueStorage.ItemSize()
}
