package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

var nameKeys = py.Name{S: "keys"}

func stepBuildTuple(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return py.NewTuple(f.span(in.B, in.C)...).Value(), nil
}

func stepBuildList(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return py.NewList(f.span(in.B, in.C)...).Value(), nil
}

func stepBuildSet(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.BuildSet(py.SetType, f.span(in.B, in.C))
}

// BuildSet returns a set or frozenset of items, added in order.
func (t *Thread) BuildSet(typ *py.Type, items []py.Value) (py.Value, error) {
	s := py.NewSet(typ)
	for _, v := range items {
		if err := s.Add(&t.Thread, v); err != nil {
			return py.Value{}, err
		}
	}
	return s.Value(), nil
}

func stepBuildDict(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	d := py.NewDictFor(int(in.C))
	for pairs := f.span(in.B, 2*in.C); len(pairs) > 0; pairs = pairs[2:] {
		if err := d.Set(&t.Thread, pairs[0], pairs[1]); err != nil {
			return py.Value{}, err
		}
	}
	return d.Value(), nil
}

func stepBuildSlice(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return py.NewSlice(f.Regs[in.B], f.Regs[in.B+1], f.Regs[in.B+2]).Value(), nil
}

func stepListAppend(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	py.Cast[py.List](f.src(in.A)).Append(f.src(in.B))
	return f.next(nil)
}

func isIterable(v py.Value) bool { return v.Type().Iter != nil || py.IsSequence(v) }

func stepListExtend(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	v := f.src(in.B)
	if !isIterable(v) {
		return py.Value{}, t.Errorf(py.TypeError, "Value after * must be an iterable, not %s", v.Type().Name)
	}
	return f.next(t.ListExtend(py.Cast[py.List](f.src(in.A)), v))
}

func stepSetAdd(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(py.Cast[py.Set](f.src(in.A)).Add(&t.Thread, f.src(in.B)))
}

func stepSetUpdate(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(t.SetUpdate(py.Cast[py.Set](f.src(in.A)), f.src(in.B)))
}

func stepDictSet(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(py.Cast[py.Dict](f.src(in.A)).Set(&t.Thread, f.src(in.B), f.src(in.C)))
}

func stepDictUpdate(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	v := f.src(in.B)
	err := t.DictMerge(py.Cast[py.Dict](f.src(in.A)), v)
	if err != nil && py.IsError(err, py.AttributeError) {
		return py.Value{}, t.Errorf(py.TypeError, "'%s' object is not a mapping", v.Type().Name)
	}
	return f.next(err)
}

func stepDictMerge(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	kwargs, mapping, callee := py.Cast[py.Dict](f.src(in.A)), f.src(in.B), f.src(in.C)
	if mapping.Type() == py.DictType && kwargs.Len() == 0 {
		return f.next(t.DictMerge(kwargs, mapping))
	}
	keys, err := t.CallMethod(mapping, nameKeys.Str())
	if err == nil {
		err = t.Each(keys, func(key py.Value) error { return t.mergeKeyword(kwargs, mapping, key, callee) })
	}
	if err != nil && py.IsError(err, py.AttributeError) {
		return py.Value{}, t.Errorf(py.TypeError, "%s argument after ** must be a mapping, not %s", t.describeCallee(callee), mapping.Type().Name)
	}
	return f.next(err)
}

func (t *Thread) mergeKeyword(kwargs *py.Dict, mapping, key, callee py.Value) error {
	old, err := kwargs.Get(&t.Thread, key)
	if err != nil {
		return err
	}
	if !old.IsZero() {
		return t.Errorf(py.TypeError, "%s got multiple values for keyword argument '%s'", t.describeCallee(callee), t.text(key))
	}
	v, err := t.GetItem(mapping, key)
	if err != nil {
		return err
	}
	return kwargs.Set(&t.Thread, key, v)
}

func stepUnpack(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(t.Unpack(f.src(in.B), f.span(in.A, in.C)))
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

func stepFormat(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.FormatValue(f.src(in.B), in.Sub, py.Cast[py.Str](f.src(in.C)))
}

// FormatValue is a replacement field of an f-string. conversion is 's', 'r', 'a' or 0.
func (t *Thread) FormatValue(v py.Value, conversion uint8, spec *py.Str) (py.Value, error) {
	var err error
	switch conversion {
	case 's':
		v, err = strValue(t.Str(v))
	case 'r':
		v, err = strValue(t.Repr(v))
	case 'a':
		v, err = strValue(t.ASCII(v))
	}
	if err != nil || v.Type() == py.StrType && spec.N == 0 {
		return v, err
	}
	return strValue(t.Format(v, spec))
}

func strValue(s *py.Str, err error) (py.Value, error) {
	if err != nil {
		return py.Value{}, err
	}
	return s.Value(), nil
}

// text returns str(v) for a message.
func (t *Thread) text(v py.Value) string {
	s, err := t.Str(v)
	if err != nil {
		return "<unprintable>"
	}
	return s.S
}

// Show returns repr(v) for a message.
func (t *Thread) Show(v py.Value) string {
	s, err := t.Repr(v)
	if err != nil {
		return "<object repr() failed>"
	}
	return s.S
}

func stepBuildString(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return py.JoinStrs(f.span(in.B, in.C)).Value(), nil
}
