package vm

// An instruction whose operand's class defines the special method in Python runs
// that method in the same dispatch loop, and Complete does the rest. These are
// shortcuts to the slots, which would start a nested loop.

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

var (
	nameGetItem  = py.Name{S: "__getitem__"}
	nameSetItem  = py.Name{S: "__setitem__"}
	nameContains = py.Name{S: "__contains__"}
	nameNext     = py.Name{S: "__next__"}
)

func isOfClass(v py.Value) bool { return v.Type().Flags&py.HeapType != 0 }

// pushSpecial pushes the frame of a special method of args[0], and reports whether
// it did. It leaves to the slots a call that is watched or has machine code.
func (t *Thread) pushSpecial(name *py.Str, role Role, args ...py.Value) bool {
	method := args[0].Type().Lookup(name)
	if method.IsZero() || method.Type() != FunctionType || t.Recording || t.Tracing || py.Cast[Function](method).Proc.Native != 0 {
		return false
	}
	f := t.pushPlainCall(py.Cast[Function](method), &args[0], len(args))
	if f != nil {
		f.Role = role
	}
	return f != nil
}

// pushBinary is pushSpecial for the left operand of an arithmetic instruction.
func (t *Thread) pushBinary(in *bc.Instr, a, b py.Value) bool {
	op := py.BinaryOp(in.Op - bc.Add)
	if in.Sub == bc.InPlace && a.Type().Inplace[op] != nil {
		return t.pushSpecial(op.Method(py.InplaceStage), Inplace, a, b)
	}
	return !op.RightFirst(a.Type(), b.Type()) && t.pushSpecial(op.Method(py.LeftStage), Direct, a, b)
}

// pushComparison is pushSpecial for the left operand of a comparison.
func (t *Thread) pushComparison(op py.CompareOp, a, b py.Value) bool {
	return (a.Type() == b.Type() || !b.Type().IsSubtype(a.Type())) && t.pushSpecial(op.Method(), Direct, a, b)
}
