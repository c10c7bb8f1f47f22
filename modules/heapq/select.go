package heapq

import py "github.com/krait-lang/krait/objects"

// The functions here rank items by tuples that start (key, serial number). The
// number keeps equal keys in order and the items themselves out of comparisons.

func applyKey(t *py.Thread, key, item py.Value) (py.Value, error) {
	if key.IsNone() {
		return item, nil
	}
	return t.Call(key, item)
}

//krait:func heapq.nsmallest(n, iterable, key=None)
func nSmallest(t *py.Thread, n int, iterable, key py.Value) (*py.List, error) {
	return extremes(t, n, iterable, key, false)
}

//krait:func heapq.nlargest(n, iterable, key=None)
func nLargest(t *py.Thread, n int, iterable, key py.Value) (*py.List, error) {
	return extremes(t, n, iterable, key, true)
}

// extremes keeps the best n items so far in a heap with the worst of them on top.
func extremes(t *py.Thread, n int, iterable, key py.Value, largest bool) (*py.List, error) {
	best, serial := heap{py.NewList(), !largest}, 0
	if n <= 0 {
		return best.List, nil
	}
	err := t.Each(iterable, func(item py.Value) error {
		rank, err := applyKey(t, key, item)
		if err != nil {
			return err
		}
		serial += 1 - 2*bit(largest)
		if best.N < n {
			return best.push(t, py.NewTuple(rank, py.Int(serial), item).Value())
		}
		if better, err := best.above(t, priority(best.At(0)), rank); err != nil || !better {
			return err
		}
		_, err = best.replace(t, py.NewTuple(rank, py.Int(serial), item).Value())
		return err
	})
	if err == nil {
		err = best.Sort(t, py.None, largest)
	}
	result := py.NewList()
	for entry := range best.All() {
		result.Append(py.Cast[py.Tuple](entry).Items()[2])
	}
	return result, err
}

// merger is the iterator that merge returns.
type merger struct {
	py.Header
	iterables *py.Tuple // nil once they are started
	key       py.Value
	heads     heap // of (key, serial number, item, iterator); the top has been yielded
}

//krait:type merger
var mergerType = &py.Type{Name: "heapq.merge"}

//krait:func heapq.merge(*iterables, key=None, reverse=False)
func merge(iterables []py.Value, key py.Value, reverse bool) *merger {
	return &merger{py.Header{Type: mergerType}, py.NewTuple(iterables...), key, heap{py.NewList(), reverse}}
}

// head returns the heap entry for the next item of an iterator, or zero.
func (m *merger) head(t *py.Thread, serial, it py.Value) (py.Value, error) {
	item, err := t.Next(it)
	if err != nil || item.IsZero() {
		return py.Value{}, err
	}
	rank, err := applyKey(t, m.key, item)
	if err != nil {
		return py.Value{}, err
	}
	return py.NewTuple(rank, serial, item, it).Value(), nil
}

func (m *merger) start(t *py.Thread) error {
	iterables := m.iterables.Items()
	m.iterables = nil
	for i, iterable := range iterables {
		it, err := t.Iter(iterable)
		if err != nil {
			return err
		}
		if entry, err := m.head(t, py.Int(i*(1-2*bit(m.heads.isMax))), it); err != nil {
			return err
		} else if !entry.IsZero() {
			m.heads.Append(entry)
		}
	}
	return m.heads.heapify(t)
}

func (m *merger) advance(t *py.Thread) error {
	top := py.Cast[py.Tuple](m.heads.At(0)).Items()
	entry, err := m.head(t, top[1], top[3])
	switch {
	case err != nil:
	case entry.IsZero():
		_, err = m.heads.pop(t)
	default:
		_, err = m.heads.replace(t, entry)
	}
	return err
}

//krait:slot merge.Next
func mergerNext(t *py.Thread, m *merger) (v py.Value, err error) {
	if m.iterables != nil {
		err = m.start(t)
	} else if m.heads.N > 0 {
		err = m.advance(t)
	}
	if err != nil || m.heads.N == 0 {
		mergerClose(m)
		return py.Value{}, err
	}
	return py.Cast[py.Tuple](m.heads.At(0)).Items()[2], nil
}

//krait:method merge.close()
func mergerClose(m *merger) {
	m.iterables = nil
	m.heads.Clear()
}
