package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

func stepBinary(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	switch op, a, b := py.BinaryOp(in.Op-bc.Add), f.src(in.B), f.src(in.C); {
	case isOfClass(a) && t.pushBinary(in, a, b):
		return py.Value{}, nil
	case in.Sub == bc.InPlace:
		return t.Inplace(op, a, b)
	default:
		return t.Binary(op, a, b)
	}
}

func stepNeg(t *Thread, f *Frame, in *bc.Instr) (py.Value, error)    { return t.Neg(f.src(in.B)) }
func stepPos(t *Thread, f *Frame, in *bc.Instr) (py.Value, error)    { return t.Pos(f.src(in.B)) }
func stepInvert(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) { return t.Invert(f.src(in.B)) }
func stepTruth(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.test(t.Truth(f.src(in.B)))
}

func stepCompare(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	op, a, b := py.CompareOp(in.Comparison()), f.src(in.B), f.src(in.C)
	if isOfClass(a) && t.pushComparison(op, a, b) {
		return py.Value{}, nil
	}
	v, err := t.Compare(op, a, b)
	if err != nil || in.Op == bc.Compare {
		return v, err
	}
	return f.test(t.Truth(v))
}

func stepIs(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return f.test(f.src(in.B) == f.src(in.C), nil)
}

func stepIn(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	c, item := f.src(in.C), f.src(in.B)
	if isOfClass(c) && t.pushSpecial(nameContains.Str(), Direct, c, item) {
		return py.Value{}, nil
	}
	return f.test(t.Contains(c, item))
}

func stepJump(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	f.PC = int(in.A)
	return py.Value{}, nil
}
