package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

func stepUnpack(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	v := f.src(in.B)
	if 2 <= in.C && in.C <= 4 && spreadsByTwin(v) {
		if called, err := t.callTwinOf(f, v); called {
			return py.Value{}, err
		}
	}
	return f.next(t.Unpack(v, f.span(in.A, in.C)))
}

// Unpack fills dst with the items of v, and leaves it alone if it fails.
func (t *Thread) Unpack(v py.Value, dst []py.Value) error {
	switch typ := v.Type(); {
	case typ == py.TupleType && py.Cast[py.Tuple](v).N == len(dst):
		copy(dst, py.Cast[py.Tuple](v).Items())
		return nil
	case typ == py.ListType && py.Cast[py.List](v).N == len(dst):
		for i := range dst {
			dst[i] = listItem(py.Cast[py.List](v), int64(i))
		}
		return nil
	}
	var buf [8]py.Value
	items, it, err := t.unpackPrefix(v, buf[:0], len(dst))
	if err != nil {
		return err
	}
	if len(items) < len(dst) {
		return t.Errorf(py.ValueError, "not enough values to unpack (expected %d, got %d)", len(dst), len(items))
	}
	if extra, err := t.Next(it); err != nil {
		return err
	} else if !extra.IsZero() {
		return t.tooManyValues(v, len(dst))
	}
	copy(dst, items)
	return nil
}

func (t *Thread) tooManyValues(v py.Value, want int) error {
	if typ := v.Type(); typ == py.ListType || typ == py.TupleType || typ == py.DictType {
		if n, _ := t.Len(v); n > want {
			return t.Errorf(py.ValueError, "too many values to unpack (expected %d, got %d)", want, n)
		}
	}
	return t.Errorf(py.ValueError, "too many values to unpack (expected %d)", want)
}

// UnpackTuple returns a tuple of the n items of v, or the error of Unpack.
func (t *Thread) UnpackTuple(v py.Value, n int) (*py.Tuple, error) {
	tup := py.MakeTuple(n)
	return tup, t.Unpack(v, tup.Items())
}

// unpackPrefix appends at most n items of v to items, and returns the iterator of the rest.
func (t *Thread) unpackPrefix(v py.Value, items []py.Value, n int) ([]py.Value, py.Value, error) {
	if !isIterable(v) {
		return nil, py.Value{}, t.Errorf(py.TypeError, "cannot unpack non-iterable %s object", v.Type().Name)
	}
	it, err := t.Iter(v)
	for err == nil && len(items) < n {
		var item py.Value
		if item, err = t.Next(it); item.IsZero() {
			break
		}
		items = append(items, item)
	}
	return items, it, err
}

func stepUnpackEx(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(t.UnpackStarred(f.src(in.B), f.span(in.A, in.C), int(in.Sub)))
}

// UnpackStarred is Unpack where dst[star] takes a list of the items that the others leave.
func (t *Thread) UnpackStarred(v py.Value, dst []py.Value, star int) error {
	if l := py.Cast[py.List](v); v.Type() == py.ListType && l.N >= len(dst)-1 {
		after := l.N - (len(dst) - 1 - star)
		for i := range star {
			dst[i] = l.At(i)
		}
		for i := after; i < l.N; i++ {
			dst[star+1+i-after] = l.At(i)
		}
		dst[star] = l.Slice(star, after).Value()
		return nil
	}
	var buf [8]py.Value
	before, it, err := t.unpackPrefix(v, buf[:0], star)
	rest := py.NewList()
	if err == nil && len(before) == star {
		err = t.ListExtend(rest, it)
	}
	if err != nil {
		return err
	}
	if n := len(before) + rest.N; n < len(dst)-1 {
		return t.Errorf(py.ValueError, "not enough values to unpack (expected at least %d, got %d)", len(dst)-1, n)
	}
	copy(dst, before)
	dst[star] = rest.Value()
	for i := len(dst) - 1; i > star; i-- {
		dst[i] = rest.RemoveAt(rest.N - 1)
	}
	return nil
}
