package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

func stepGetIter(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) { return t.Iter(f.src(in.B)) }

func stepForIter(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	it := f.Regs[in.B]
	if g := resumable(it); g != nil {
		return py.Value{}, t.pushResumed(g, py.None)
	}
	if isOfClass(it) && t.pushSpecial(nameNext.Str(), Direct, it) {
		return py.Value{}, nil
	}
	v, err := t.Next(it)
	if err == nil && v.IsZero() {
		f.PC = int(in.C)
	}
	return v, err
}

func stepGetItem(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	c, key := f.src(in.B), f.src(in.C)
	if d := py.Cast[py.Dict](c); c.Type() == py.DictType && key.IsInt() {
		if v := d.ValueAt(d.FindInt(key.Int())); !v.IsZero() {
			return v, nil
		}
	} else if isOfClass(c) && t.pushSpecial(nameGetItem.Str(), Direct, c, key) {
		return py.Value{}, nil
	}
	return t.GetItem(c, key)
}

func stepSetItem(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	c, key, v := f.src(in.A), f.src(in.B), f.src(in.C)
	if isOfClass(c) && t.pushSpecial(nameSetItem.Str(), Direct, c, key, v) {
		return py.Value{}, nil
	}
	return f.next(t.SetItem(c, key, v))
}

func stepDelItem(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(t.DelItem(f.src(in.A), f.src(in.B)))
}

func stepGetSlice(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.GetSlice(f.src(in.B), f.Regs[in.C], f.Regs[in.C+1], f.Regs[in.C+2])
}

func stepSetSlice(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.next(t.SetSlice(f.src(in.A), f.Regs[in.C], f.Regs[in.C+1], f.Regs[in.C+2], f.src(in.B)))
}

// GetSlice is v[start:stop:step].
func (t *Thread) GetSlice(v, start, stop, step py.Value) (py.Value, error) {
	if bounds, ok := py.PlainBounds(start, stop, step); ok {
		if part := py.SliceOfBuiltin(v, bounds); !part.IsZero() {
			return part, nil
		}
	}
	return t.GetItem(v, py.NewSlice(start, stop, step).Value())
}

// SetSlice is v[start:stop:step] = x.
func (t *Thread) SetSlice(v, start, stop, step, x py.Value) error {
	if bounds, ok := py.PlainBounds(start, stop, step); ok && v.Type() == py.ListType && x.Type() == py.ListType {
		return py.Cast[py.List](v).AssignSlice(&t.Thread, bounds, py.Cast[py.List](x))
	}
	return t.SetItem(v, py.NewSlice(start, stop, step).Value(), x)
}
