package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// leave removes the innermost frame, which has returned result, or yielded it if
// its generator is marked Suspended. Unless that frame was base, leave completes
// the caller's instruction, and an error is to be raised in the caller.
func (t *Thread) leave(base *Frame, result py.Value) (_ py.Value, leftBase bool, err error) {
	for {
		f := t.Frame
		role := f.Role
		if t.Tracing {
			if err := t.traceReturn(f, result, nil); err != nil {
				if f.Gen != nil {
					f.Gen.State = Running
				}
				return py.Value{}, false, err
			}
		}
		if g := f.Gen; g != nil && g.State == Suspended {
			if role = yielded; g.level > 0 && !t.Tracing {
				f = &t.suspendChain(g).Frame
			} else {
				g.link, g.level = nil, 0
				t.Suspend(g)
			}
		} else {
			if !f.Self.IsZero() {
				result, err = f.Self, t.InitResult(result)
			}
			if t.Pop(); g != nil && f != base {
				g.Retire()
			}
		}
		if f == base || err != nil {
			return result, f == base, err
		}
		caller := t.Frame
		if role != yielded || caller.instr().Op != bc.YieldFrom {
			return py.Value{}, false, t.Complete(caller, result, role)
		}
		caller.Gen.State = Suspended
	}
}

// Complete finishes the instruction at f.PC from the result of a frame that it
// called in the given role.
func (t *Thread) Complete(f *Frame, result py.Value, role Role) error {
	in := f.instr()
	switch role {
	case returned:
		return t.completeExhausted(f, in, result)
	case Constructor:
		return f.produce(t.completeNew(f, in, result))
	case Negated:
		if role = Direct; !result.IsNotImplemented() {
			equal, err := t.Truth(result)
			if err != nil {
				return err
			}
			result = py.Bool(!equal)
		}
	case Length:
		n, err := t.LenResult(result)
		if err != nil {
			return err
		}
		if in.Op == bc.JumpIf || in.Op == bc.Not {
			return f.produce(f.test(n != 0, nil))
		}
		result = py.Int(n)
	}
	switch in.Op {
	case bc.SetItem, bc.SetAttr, bc.DelItem, bc.DelAttr:
		return f.produce(f.next(nil))
	case bc.LoadMethod:
		return f.produce(f.pair(in, result, py.Value{}))
	case bc.Unpack:
		return f.produce(f.next(t.Unpack(result, f.span(in.A, in.C))))
	case bc.ListExtend:
		return f.produce(f.next(t.ListExtend(py.Cast[py.List](f.src(in.A)), result)))
	case bc.GetIter:
		return f.produce(t.IterResult(result))
	case bc.JumpIf, bc.Not:
		return f.produce(f.test(t.BoolResult(result)))
	case bc.In, bc.JumpIn:
		return f.produce(f.test(t.Truth(result)))
	case bc.Compare, bc.JumpCompare:
		if result.IsNotImplemented() {
			var err error
			if result, err = t.CompareAfter(py.CompareOp(in.Comparison()), f.src(in.B), f.src(in.C), role.Stage()); err != nil {
				return err
			}
		}
		if in.Op == bc.JumpCompare {
			return f.produce(f.test(t.Truth(result)))
		}
	default:
		if result.IsNotImplemented() && in.Op.IsBinary() {
			return f.produce(t.BinaryAfter(py.BinaryOp(in.Op-bc.Add), f.src(in.B), f.src(in.C), in.Sub == bc.InPlace, role.Stage()))
		}
	}
	f.Regs[in.A] = result
	f.PC++
	return nil
}

// completeNew finishes a call of a class whose __new__ returned obj.
func (t *Thread) completeNew(f *Frame, in *bc.Instr, obj py.Value) (py.Value, error) {
	code := f.Proc.Code
	first, n := in.B+1, code.NumArgs(*in)
	if in.Op == bc.CallMethod || in.Op == bc.CallMethodKw {
		first++ // a class is no method, so the pair has no self
	}
	var kwnames *py.Tuple
	if in.Op == bc.CallKw || in.Op == bc.CallMethodKw {
		kwnames = code.Keywords[in.C]
	}
	return t.Initialize(py.Cast[py.Type](f.Regs[in.B]), obj, f.span(first, n), kwnames)
}

// completeExhausted finishes an instruction whose generator returned result.
func (t *Thread) completeExhausted(f *Frame, in *bc.Instr, result py.Value) error {
	if t.Tracing && in.Op != bc.Call {
		if err := t.monitor(f, eventStopIteration, f.offset(), py.NewException(py.StopIteration, result).Value()); err != nil {
			return err
		}
	}
	switch {
	case in.Op == bc.ForIter:
		f.PC = int(in.C)
		return nil
	case in.Op == bc.YieldFrom:
		return f.produce(result, nil)
	case in.Op == bc.Call && in.C == 2: // next(generator, default)
		return f.produce(f.Regs[in.B+2], nil)
	}
	return t.StopIteration(result)
}
