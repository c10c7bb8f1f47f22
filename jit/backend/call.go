package backend

import (
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

func (abi *ABI) field(offset int32) Loc { return Memory(abi.Stack, offset) }

// nativeWord returns where word i of a native call's arguments or results goes.
func (abi *ABI) nativeWord(i int) Loc {
	if i < len(abi.Native) {
		return Register(abi.Native[i])
	}
	return abi.field(bridge.OffsetArgs + 8*int32(i))
}

// argument returns where argument i of a call or Return goes.
func (abi *ABI) argument(v *ir.Value, i int) Loc {
	args, c := v.Args, &abi.Go
	switch {
	case v.Op == ir.Return:
		return abi.nativeWord(i)
	case v.Op == ir.CallGo:
	case i == 0:
		return Register(abi.Closure)
	case v.Op == ir.CallNative:
		return abi.nativeWord(i - 1)
	default:
		args, c, i = args[1:], &abi.C, i-1
	}
	return Register(nthOfKind(c.Ints, c.Floats, i, func(j int) ir.Type { return args[j].Type }))
}

// result returns where a call leaves r, which is a Result or the CallC itself, or
// where a graph finds the parameter r.
func (abi *ABI) result(r *ir.Value) Loc {
	switch {
	case r.Op == ir.CallC:
		return Register(nthOfKind(abi.C.IntResults, abi.C.Floats, 0, func(int) ir.Type { return r.Type }))
	case r.Op == ir.Param || r.Args[0].Op == ir.CallNative:
		return abi.nativeWord(int(r.Aux))
	}
	words := r.Args[0].Helper.Results
	return Register(nthOfKind(abi.Go.IntResults, abi.Go.Floats, int(r.Aux), func(j int) ir.Type { return words[j].Type() }))
}

// nthOfKind returns the register of word i when floats and other words each take theirs in turn.
func nthOfKind(ints, floats []Reg, i int, typeOf func(int) ir.Type) Reg {
	before := 0
	for j := range i {
		if typeOf(j) == ir.F64 {
			before++
		}
	}
	if typeOf(i) == ir.F64 {
		return floats[before]
	}
	return ints[i-before]
}

func (abi *ABI) hinted(v *ir.Value, at Loc) regalloc.Operand {
	o := regalloc.Operand{Value: v, Reg: NoReg, Need: regalloc.Anywhere}
	if at.Kind == InRegister && abi.Registers.Has(at.Reg) {
		o.Reg = at.Reg
	}
	return o
}

// parameters makes the entry block's parameters the results of its first Instr.
func (s *selector) parameters(in *regalloc.Instr, sh *shape) {
	sh.Op = ir.Param
	for i, p := range s.block.Params {
		if p.Aux = int64(i); s.facts[p.ID].uses > 0 {
			in.Results = append(in.Results, s.abi.hinted(p, s.abi.result(p)))
		}
	}
	s.block.Params = nil
}

func (s *selector) call(in *regalloc.Instr, v *ir.Value) {
	in.Operands = s.newOperands(len(v.Args))
	for i, arg := range v.Args {
		in.Operands = append(in.Operands, s.abi.hinted(arg, s.abi.argument(v, i)))
	}
	results := s.results[v]
	if v.Op == ir.CallC {
		results = []*ir.Value{v}
	}
	in.Results = s.newOperands(len(results))
	for _, r := range results {
		in.Results = append(in.Results, s.abi.hinted(r, s.abi.result(r)))
	}
	switch {
	case v.Op == ir.Return:
	case s.block.Cold:
		in.Call = regalloc.ColdCall
	case v.Op == ir.CallC:
		in.Clobbers = s.abi.Registers &^ s.abi.C.Preserved
	default:
		in.Call, in.Clobbers = regalloc.HotCall, s.abi.Registers
	}
}

// call emits a CallGo, CallC or CallNative.
func (e *emitter) call(in *regalloc.Instr, v *ir.Value) {
	e.save(in, v.Op != ir.CallC)
	recursive := v.Op == ir.CallNative && v.Args[0].Op == ir.ConstInt && v.Args[0].Aux == 0
	e.passArguments(in, v, recursive)
	switch {
	case v.Op == ir.CallGo:
		e.callGo(v.Helper)
	case recursive:
		e.CallLabel(e.start)
	default:
		e.Call(Register(e.abi.Closure))
	}
	if in.Snap != nil {
		e.noteCallSite(in, v)
	}
	e.takeResults(in)
}

func (e *emitter) passArguments(in *regalloc.Instr, v *ir.Value, skipFirst bool) {
	scratch, spare, viaSpare := Register(e.abi.Scratch), e.abi.field(bridge.OffsetSpare), false
	for i, o := range in.Operands {
		to := e.abi.argument(v, i)
		if to == scratch {
			to, viaSpare = spare, true
		}
		if i > 0 || !skipFirst {
			e.addMove(to, e.place(o))
		}
	}
	e.flushMoves()
	if viaSpare {
		e.Move(scratch, spare)
	}
}

func (e *emitter) callGo(h *ir.Helper) {
	e.obj.Keep = append(e.obj.Keep, h.Closure())
	e.Move(Register(e.abi.Closure), Const(int64(uintptr(h.Closure()))))
	e.Call(e.abi.field(bridge.OffsetCallGo))
}

// saved returns where a cold call keeps Live[i], if that is in a register.
func (e *emitter) saved(i int) Loc { return e.slot(e.NumSlots + i) }

// save stores the registers that a cold call must preserve, and roots the pointers.
func (e *emitter) save(in *regalloc.Instr, collects bool) {
	for i, o := range in.Live {
		if o.Value.Block == nil {
			continue
		}
		if o.Value.Type == ir.Vec {
			panic("backend: a vector is live across a call")
		}
		at, rooted := e.place(o), e.Rooted(o.Value)
		if o.Reg != NoReg {
			at, rooted = e.saved(i), false
			e.Move(at, Register(o.Reg))
		}
		if collects && o.Value.Type == ir.Ptr && !rooted {
			e.roots = append(e.roots, move{to: at, from: e.place(o)})
		}
	}
	e.flushRoots()
}

// takeResults moves a call's results to their places, and undoes save.
func (e *emitter) takeResults(in *regalloc.Instr) {
	var taken regalloc.RegSet
	for _, o := range in.Results {
		from := e.abi.result(o.Value)
		if r := o.Value; r.Op == ir.Result {
			if w := r.Args[0].ResultWidths()[r.Aux]; w.Size() < 8 {
				e.op(Inst{Form: Form{Op: ir.Result, Width: w}, Dst: from.Reg, Args: [4]Loc{from}})
			}
		}
		e.addMove(e.place(o), from)
		taken |= regalloc.Regs(o.Reg)
	}
	for i, o := range in.Live {
		switch {
		case o.Reg == NoReg || taken.Has(o.Reg):
		case o.Value.Block == nil:
			e.addMove(Register(o.Reg), e.home(o.Value))
		default:
			e.addMove(Register(o.Reg), e.saved(i))
		}
	}
	e.flushMoves()
}

// noteCallSite records where the snapshot's values are during the call just emitted.
func (e *emitter) noteCallSite(in *regalloc.Instr, v *ir.Value) {
	if len(in.Snap.Args) > bridge.MaxSnapshot {
		e.err = ErrTooLarge
	}
	offsets := make([]uint16, len(in.Snap.Args))
	for i, arg := range in.Snap.Args {
		if arg.Block == nil {
			continue
		}
		at := e.home(arg)
		for j, o := range in.Live {
			if o.Value == arg && o.Reg != NoReg {
				at = e.saved(j)
			}
		}
		offsets[i] = uint16(at.Value)
	}
	e.returns = append(e.returns, e.asm.Here())
	e.obj.CallSites = append(e.obj.CallSites, bridge.CallSite{Offsets: offsets, Snapshot: in.Snap, Origin: v.Origin})
}

// check emits a Poll or CheckStack: one comparison, and out of line a call that
// decides whether to exit.
func (e *emitter) check(in *regalloc.Instr, v *ir.Value) {
	slow, exit := e.asm.NewLabel(), e.exitLabel(in, v)
	helper := bridge.PollHelper()
	if v.Op == ir.Poll {
		e.branchIf(ir.Lt, Memory(e.abi.Goroutine, bridge.OffsetStackGuard), Const(0), slow)
	} else {
		helper = bridge.CheckStackHelper()
		e.branchIf(ir.ULt, Register(e.abi.SP), e.abi.field(bridge.OffsetLimit), slow)
	}
	back := e.asm.Here()
	e.outOfLine(slow, func() {
		e.save(in, true)
		e.Move(Register(e.abi.Go.Ints[0]), Register(e.abi.Stack))
		e.callGo(helper)
		e.takeResults(in)
		e.branchIf(ir.Eq, e.abi.field(bridge.OffsetLeave), Const(0), back)
		e.Jump(exit)
	})
}
