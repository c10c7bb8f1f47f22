package vm

// What yield from and await do with the iterator that they delegate to.

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// delegate returns the iterator of the YieldFrom in which g is suspended, or the zero Value.
func (g *Generator) delegate() py.Value {
	if g.settle(); g.State == Suspended && g.instr().Op == bc.YieldFrom {
		return g.Regs[g.instr().B]
	}
	return py.Value{}
}

// native returns v if it is a generator or a coroutine.
func native(v py.Value) *Generator {
	if typ := v.Type(); typ == GeneratorType || typ == CoroutineType {
		return py.Cast[Generator](v)
	}
	return nil
}

// RelayType marks, as the value to send in a YieldFrom, a cell of what the delegate
// has already yielded. Compiled code leaves one when it exits halfway through.
//
//krait:type py.Cell
var RelayType = &py.Type{Name: "relay"}

// yieldFrom is the step of YieldFrom. A non-zero result is to be yielded.
func (t *Thread) yieldFrom(f *Frame, in *bc.Instr) (py.Value, error) {
	it, v := f.Regs[in.B], f.Regs[in.C]
	if v.Type() == RelayType {
		f.Gen.State = Suspended
		return py.Cast[py.Cell](v).V, nil
	}
	if g := native(it); g != nil && g.State <= Suspended {
		return py.Value{}, t.pushDelegate(f.Gen, g, v)
	}
	result, done, err := t.send(it, v)
	if done || err != nil {
		return py.Value{}, f.produce(result, err)
	}
	f.Gen.State = Suspended
	return result, nil
}

// IsPlainIterator reports whether delegating to an instance of typ, which may be nil, is
// the same as looping over it, as long as only None is sent.
func IsPlainIterator(typ *py.Type) bool {
	return typ != nil && typ.Next != nil && typ.Flags&py.HeapType == 0 && typ.Lookup(nameSend.Str()).IsZero()
}

// send is Resume for any iterator.
func (t *Thread) send(it, v py.Value) (result py.Value, done bool, err error) {
	switch typ := it.Type(); {
	case native(it) != nil:
		return t.Resume(native(it), v)
	case !v.IsNone() || typ.Next == nil:
		result, err = t.CallMethod(it, nameSend.Str(), v)
	case typ.Flags&py.HeapType != 0: // the slot would drop the value of StopIteration
		result, err = t.NextOrRaise(it)
	default:
		if result, err = typ.Next(&t.Thread, it); err == nil && result.IsZero() {
			return py.None, true, nil
		}
	}
	return outcome(result, err)
}
