package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

func stepBinary(t *Thread, f *Frame, in *bc.Instr) error {
	op := py.BinaryOp(in.Op - bc.Add)
	if in.Sub == bc.InPlace {
		return f.produce(t.Inplace(op, f.src(in.B), f.src(in.C)))
	}
	return f.produce(t.Binary(op, f.src(in.B), f.src(in.C)))
}

func stepNeg(t *Thread, f *Frame, in *bc.Instr) error    { return f.produce(t.Neg(f.src(in.B))) }
func stepPos(t *Thread, f *Frame, in *bc.Instr) error    { return f.produce(t.Pos(f.src(in.B))) }
func stepInvert(t *Thread, f *Frame, in *bc.Instr) error { return f.produce(t.Invert(f.src(in.B))) }
func stepTruth(t *Thread, f *Frame, in *bc.Instr) error  { return f.test(t.Truth(f.src(in.B))) }

func stepCompare(t *Thread, f *Frame, in *bc.Instr) error {
	return f.produce(t.Compare(py.CompareOp(in.Comparison()), f.src(in.B), f.src(in.C)))
}

func stepJumpCompare(t *Thread, f *Frame, in *bc.Instr) error {
	v, err := t.Compare(py.CompareOp(in.Comparison()), f.src(in.B), f.src(in.C))
	if err != nil || v.IsBool() {
		return f.test(v.Bits != 0, err)
	}
	return f.test(t.Truth(v))
}

func stepIs(_ *Thread, f *Frame, in *bc.Instr) error { return f.test(f.src(in.B) == f.src(in.C), nil) }

func stepIn(t *Thread, f *Frame, in *bc.Instr) error {
	return f.test(t.Contains(f.src(in.C), f.src(in.B)))
}

func stepJump(_ *Thread, f *Frame, in *bc.Instr) error {
	f.PC = int(in.A)
	return nil
}

func stepGetIter(t *Thread, f *Frame, in *bc.Instr) error { return f.produce(t.Iter(f.src(in.B))) }

func stepForIter(t *Thread, f *Frame, in *bc.Instr) error {
	it := f.Regs[in.B]
	if g := resumable(it); g != nil {
		return t.pushResumed(g, py.None)
	}
	v, err := t.Next(it)
	if err == nil && v.IsZero() {
		f.PC = int(in.C)
		return nil
	}
	return f.produce(v, err)
}

func stepGetItem(t *Thread, f *Frame, in *bc.Instr) error {
	return f.produce(t.GetItem(f.src(in.B), f.src(in.C)))
}

func stepSetItem(t *Thread, f *Frame, in *bc.Instr) error {
	return f.next(t.SetItem(f.src(in.A), f.src(in.B), f.src(in.C)))
}

func stepDelItem(t *Thread, f *Frame, in *bc.Instr) error {
	return f.next(t.DelItem(f.src(in.A), f.src(in.B)))
}

func stepGetSlice(t *Thread, f *Frame, in *bc.Instr) error {
	return f.produce(t.GetSlice(f.src(in.B), f.Regs[in.C], f.Regs[in.C+1], f.Regs[in.C+2]))
}

func stepSetSlice(t *Thread, f *Frame, in *bc.Instr) error {
	return f.next(t.SetSlice(f.src(in.A), f.Regs[in.C], f.Regs[in.C+1], f.Regs[in.C+2], f.src(in.B)))
}

// GetSlice is v[start:stop:step].
func (t *Thread) GetSlice(v, start, stop, step py.Value) (py.Value, error) {
	return t.GetItem(v, t.sliceFor(v, start, stop, step))
}

// SetSlice is v[start:stop:step] = x.
func (t *Thread) SetSlice(v, start, stop, step, x py.Value) error {
	if !isPlainSequence(x) {
		return t.SetItem(v, py.NewSlice(start, stop, step).Value(), x)
	}
	return t.SetItem(v, t.sliceFor(v, start, stop, step), x)
}

// sliceFor returns a slice with which to subscript v. Where no Python code can
// run or keep it, it is the thread's scratch slice.
func (t *Thread) sliceFor(v, start, stop, step py.Value) py.Value {
	if !isPlainSequence(v) || !isPlainBound(start) || !isPlainBound(stop) || !isPlainBound(step) {
		return py.NewSlice(start, stop, step).Value()
	}
	t.slice = py.Slice{Header: py.Header{Type: py.SliceType}, Start: start, Stop: stop, Step: step}
	return t.slice.Value()
}

func isPlainBound(v py.Value) bool { return v.IsInt() || v.IsNone() }

func isPlainSequence(v py.Value) bool {
	typ := v.Type()
	return typ == py.ListType || typ == py.StrType || typ == py.TupleType || typ == py.BytesType
}
