package profile

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A Recorder follows one thread.
type Recorder struct {
	// The instruction before the one in hand.
	frame *vm.Frame
	proc  *Proc
	pc    int
}

// Break tells the recorder that it has missed some instructions.
func (r *Recorder) Break() { r.frame, r.proc = nil, nil }

// Record notes the instruction that f is about to run, and the outcome of the one
// before. It reports whether anything was new.
func (r *Recorder) Record(f *vm.Frame) (learned bool) {
	p := r.proc
	if p == nil || p.Proc != f.Proc {
		p = Of(f.Proc)
	}
	if r.frame != nil {
		learned = r.outcome(f, p)
	}
	r.frame, r.proc, r.pc = f, p, f.PC

	s := &p.Sites[f.PC]
	changed := s.Count == 0
	if changed {
		p.watch(f.PC)
	}
	s.Count++
	if f.PC == 0 {
		changed = p.noteFunc(f.Func) || changed
		p.Recursive = p.Recursive || callsItself(f)
	}
	for i := range s.registers {
		reg := &s.registers[i]
		changed = reg.add(f.Regs[reg.number], 0) || changed
	}
	if in := p.Code.Instrs[f.PC]; in.Op == bc.StoreGlobal || in.Op == bc.StoreName && f.LocalsAreGlobals() {
		changed = p.noteStore(s, in.C) || changed
	}
	if in := p.Code.Instrs[f.PC]; in.Op == bc.PushExc {
		learned = noteCatch(py.Cast[py.Exception](f.Regs[in.B])) || learned
	}
	changed = s.noteOperands(f) || changed
	if changed {
		s.Version++
	}
	return learned || changed
}

func (p *Proc) noteFunc(fn *vm.Function) (changed bool) {
	if p.calls++; p.calls == 1 && fn != nil && fn.Closure == nil {
		p.Func = fn
	}
	if changed = p.Func != nil && p.Func != fn; changed {
		p.Func = nil
	}
	return changed
}

// noteCatch marks the instructions that an exception came through to its handler.
func noteCatch(exc *py.Exception) (learned bool) {
	const maxFrames = 10
	tb := vm.TracebackOf(exc)
	for i := 0; tb != nil && i < maxFrames; tb, i = tb.Next, i+1 {
		if p, ok := tb.Frame.Frame.Proc.Profile.(*Proc); ok && uint(tb.PC) < uint(len(p.Sites)) && !p.Sites[tb.PC].Raises {
			p.Sites[tb.PC].Raises, learned = true, true
			p.Sites[tb.PC].Version++
		}
	}
	return learned
}

func callsItself(f *vm.Frame) bool {
	const maxCycle = 4
	for i, caller := 0, f.Back; i < maxCycle && caller != nil; i, caller = i+1, caller.Back {
		if caller.Proc == f.Proc {
			return true
		}
	}
	return false
}

// outcome completes the record of the previous instruction, which led to f.
func (r *Recorder) outcome(f *vm.Frame, p *Proc) (learned bool) {
	s, in := &r.proc.Sites[r.pc], r.proc.Code.Instrs[r.pc]
	switch {
	case f != r.frame || p != r.proc:
	case f.PC != r.pc+1:
		s.Jumps++
	case in.Op.IsBinary(), in.Op == bc.Neg, in.Op == bc.LoadGlobal, in.Op == bc.LoadName, in.Op == bc.LoadCell, in.Op == bc.GetAttr, in.Op == bc.GetSlice:
		learned = s.Result.add(f.Regs[in.A], 0)
	case (in.Op == bc.GetItem || in.Op == bc.ForIter) && (f.Regs[in.A].IsInt() || f.Regs[in.A].IsFloat()):
		learned = s.Result.add(f.Regs[in.A], 0)
	}
	if learned {
		s.Version++
	}
	return learned
}

// noteStore records the value that a store to a global replaces. Hot code rebinds
// that global, so it is no constant even if its value is always the same.
func (p *Proc) noteStore(s *Site, name int32) (learned bool) {
	ref, ok := p.Global(name)
	if !ok || ref.Global.V.IsZero() {
		return false
	}
	ref.Global.Varies = true
	ref.Global.Watchers.Notify()
	return s.Result.add(ref.Global.V, 0)
}

// noteOperands records what an instruction's operands have to do with one another.
func (s *Site) noteOperands(f *vm.Frame) (learned bool) {
	code := f.Proc.Code
	operand := func(r int32) py.Value {
		if r < 0 {
			return code.Values[^r]
		}
		return f.Regs[r]
	}
	switch in := code.Instrs[f.PC]; {
	case in.Op == bc.SetAttr:
		return s.keys.noteAttr(operand(in.A), code.Strs[in.C])
	case in.Op == bc.GetAttr || in.Op == bc.LoadMethod:
		return s.keys.noteAttr(operand(in.B), code.Strs[in.C])
	case in.Op == bc.GetItem && in.C < 0:
		return s.keys.noteItem(operand(in.B), operand(in.C))
	case in.Op == bc.SetItem && in.B < 0:
		return s.keys.noteItem(operand(in.A), operand(in.B))
	case in.Op == bc.DictMerge:
		return s.keys.noteAll(operand(in.B))
	case in.Op == bc.Mod && !s.Far && operand(in.B).IsInt() && operand(in.C).IsInt():
		x, m := operand(in.B).Int(), operand(in.C).Int()
		s.Far = m <= 0 || m > MaxNearModulus || x < -m || x >= 2*m
		return s.Far
	}
	return false
}

// MaxNearModulus is the largest of a remainder that is not Far.
const MaxNearModulus = 1 << 61
