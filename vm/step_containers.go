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
	if spreadsByTwin(v) {
		if called, err := t.callTwinOf(f, v); called {
			return py.Value{}, err
		}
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
