package bytecode

import (
	"iter"
	"math/bits"
)

// operands pairs each operand of in with its kind.
func (in Instr) operands() [3]operand {
	info := &Ops[in.Op]
	return [3]operand{{info.A, in.A}, {info.B, in.B}, {info.C, in.C}}
}

type operand struct {
	kind  Operand
	value int32
}

func (k Operand) reads() bool  { return Src <= k && k <= FuncParts }
func (k Operand) writes() bool { return Dst <= k && k <= DstRange || k == InOut }

// width returns how many consecutive registers an operand of in names.
func (c *Code) width(in Instr, o operand) int32 {
	switch o.kind {
	case Src:
		if o.value < 0 {
			return 0
		}
		return 1
	case Dst, Var, InOut:
		return 1
	case DstPair:
		return 2
	case SrcTriple:
		return 3
	case DstRange, SrcRange:
		return in.C
	case SrcPairs:
		return 2 * in.C
	case Callee:
		return 1 + c.NumArgs(in)
	case CalleePair:
		return 2 + c.NumArgs(in)
	case FuncParts:
		return int32(bits.OnesCount8(in.Sub))
	}
	return 0
}

// NumArgs returns how many registers follow the callable, or the pair, of a call.
func (c *Code) NumArgs(in Instr) int32 {
	if Ops[in.Op].C == Shape {
		return c.Shapes[in.C].Count
	}
	return in.C
}

// Reads reports whether the instruction at pc reads register r.
func (c *Code) Reads(pc int, r int32) bool {
	for used := range c.Uses(pc) {
		if used == r {
			return true
		}
	}
	return false
}

// Uses yields the registers that the instruction at pc reads, perhaps with repeats.
func (c *Code) Uses(pc int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		in := c.Instrs[pc]
		if c.registers(in, Operand.reads, yield) && in.Op == MakeFunction {
			for _, r := range c.Consts[in.B].(*Code).Captures {
				if !yield(r) {
					return
				}
			}
		}
	}
}

// Defs yields the registers that the instruction at pc writes when it goes on
// to the next instruction.
func (c *Code) Defs(pc int) iter.Seq[int32] {
	return func(yield func(int32) bool) { c.registers(c.Instrs[pc], Operand.writes, yield) }
}

func (c *Code) registers(in Instr, want func(Operand) bool, yield func(int32) bool) bool {
	for _, o := range in.operands() {
		if !want(o.kind) {
			continue
		}
		for i := range c.width(in, o) {
			if !yield(o.value + i) {
				return false
			}
		}
	}
	return true
}

// JumpTarget returns the pc to which the instruction may jump.
func (in Instr) JumpTarget() (pc int, ok bool) {
	switch info := &Ops[in.Op]; Target {
	case info.A:
		return int(in.A), true
	case info.C:
		return int(in.C), true
	}
	return 0, false
}

// FallsThrough reports whether the instruction may go on to the next one.
func (in Instr) FallsThrough() bool { return Ops[in.Op].Flags&Terminator == 0 }

// Successors yields the pcs that may follow pc: the next one, a jump's target,
// and the exception handler.
func (c *Code) Successors(pc int) iter.Seq[int] {
	return func(yield func(int) bool) {
		in := c.Instrs[pc]
		if in.FallsThrough() && !yield(pc+1) {
			return
		}
		if target, ok := in.JumpTarget(); ok && !yield(target) {
			return
		}
		if h := c.catcher(pc); h != nil {
			yield(int(h.Target))
		}
	}
}

// catcher returns the handler that the instruction at pc can reach, or nil.
func (c *Code) catcher(pc int) *Handler {
	if Ops[c.Instrs[pc].Op].Flags&MayRaise == 0 {
		return nil
	}
	return c.HandlerAt(pc)
}
