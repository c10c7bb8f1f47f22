package backend

import (
	"fmt"
	"slices"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

// A short loop that straddles two cache lines can take twice as long.
const loopAlign = bridge.CodeAlign

// An emitter drives a machine's Emitter through an allocated program.
type emitter struct {
	Emitter
	*program
	abi *ABI
	asm *Assembler
	obj *bridge.Object
	err error

	start  Label
	labels []Label // by block
	slow   []func()

	stubs          []exitStub
	lastExit       *regalloc.Instr
	spareTransfers []bridge.Transfer
	returns        []Label // of obj.CallSites

	moves, roots []move
	// holdsVector is set while FloatScratch keeps a cycle of moves open.
	holdsVector bool
	current     Inst

	withNotes  bool
	noteLabels []Label // of obj.Notes
}

func emit(p *program, m Machine, obj *bridge.Object, withNotes bool) error {
	e := &emitter{Emitter: m.NewEmitter(), program: p, abi: m.ABI(), obj: obj, withNotes: withNotes}
	e.asm = e.Assembler()
	if obj.FrameSize = e.frameSize(); obj.FrameSize > bridge.MaxFrame {
		return ErrTooLarge
	}
	e.labels = make([]Label, len(p.Blocks))
	for _, b := range p.Order {
		e.labels[b.ID] = e.asm.NewLabel()
	}
	e.start = e.asm.Here()
	e.Prologue(obj.FrameSize)
	e.blocks(layOut(p.Func))
	e.note("slow paths:")
	for i := 0; i < len(e.slow); i++ {
		e.slow[i]()
	}
	e.exitStubs()
	if e.err != nil {
		return e.err
	}

	var err error
	if obj.Text, obj.DataStart, err = e.asm.Finish(); err != nil {
		return err
	}
	for i, l := range e.returns {
		obj.CallSites[i].Return = e.asm.Offset(l)
	}
	for i, l := range e.noteLabels {
		obj.Notes[i].Offset = e.asm.Offset(l)
	}
	return nil
}

// frameSize leaves room for the slots and for what cold calls save, and keeps the
// stack aligned to 16 bytes.
func (e *emitter) frameSize() int {
	saved := 0
	for _, b := range e.Order {
		for i := range b.Instrs {
			if live := b.Instrs[i].Live; len(live) > saved {
				for saved < len(live) && live[saved].Reg != NoReg {
					saved++
				}
			}
		}
	}
	return (8*(e.NumSlots+saved)+e.abi.LinkSize+15)&^15 - e.abi.LinkSize
}

func (e *emitter) note(text string) {
	if e.withNotes {
		e.obj.Notes = append(e.obj.Notes, bridge.Note{Text: text})
		e.noteLabels = append(e.noteLabels, e.asm.Here())
	}
}

// outOfLine emits code at l after all blocks.
func (e *emitter) outOfLine(l Label, code func()) {
	e.slow = append(e.slow, func() {
		e.asm.Bind(l)
		code()
	})
}

// op emits in without letting it escape to the heap.
func (e *emitter) op(in Inst) {
	e.current = in
	e.Op(&e.current)
}

func (e *emitter) branchIf(c ir.Cond, x, y Loc, to Label) {
	e.op(Inst{Form: Form{Op: ir.Branch, Test: ir.Cmp, Cond: c}, Args: [4]Loc{x, y}, Target: to})
}

func (e *emitter) slot(i int) Loc { return Memory(e.abi.SP, 8*int32(i)) }

// home returns where v is when it is in no register.
func (e *emitter) home(v *ir.Value) Loc {
	switch {
	case v.Block != nil:
		return e.slot(e.Slot(v))
	case v.Op == ir.Context:
		return e.abi.field(bridge.OffsetContext)
	}
	return Const(v.Bits())
}

func (e *emitter) place(o regalloc.Operand) Loc {
	if o.Reg == NoReg {
		return e.home(o.Value)
	}
	return Register(o.Reg)
}

func (e *emitter) blocks(l *layout) {
	// An empty block hands its alignment on to the next.
	var blocks []*regalloc.Block
	align := false
	for _, b := range l.blocks {
		if align = align || l.aligned[b.ID]; e.destination(b.Block) == b.Block {
			blocks, l.aligned[b.ID], align = append(blocks, b), align, false
		}
	}
	for i, b := range blocks {
		if l.aligned[b.ID] {
			e.asm.Align(loopAlign)
		}
		var next *ir.Block
		if i+1 < len(blocks) {
			next = blocks[i+1].Block
		}
		e.block(b, next)
	}
}

// destination returns the first block with any code that a jump to b reaches.
func (e *emitter) destination(b *ir.Block) *ir.Block {
	for {
		code := &e.Blocks[b.ID]
		if len(code.Instrs) > 1 || b.End.Op != ir.Jump || len(code.Moves[0]) > 0 || slices.ContainsFunc(b.Params, e.StoredEarly) {
			return b
		}
		// Never follow a back edge into another empty block: it may close a cycle of them.
		to := b.Succs[0].To
		if e.CFG.Position(to) <= e.CFG.Position(b) && len(e.Blocks[to.ID].Instrs) == 1 && to.End.Op == ir.Jump {
			return b
		}
		b = to
	}
}

func (e *emitter) block(b *regalloc.Block, next *ir.Block) {
	e.asm.Bind(e.labels[b.ID])
	if e.withNotes {
		e.note(fmt.Sprintf("b%d:", b.ID))
	}
	for i, p := range b.Params {
		if r := b.ParamRegs[i]; r != NoReg && e.StoredEarly(p) {
			e.spill(regalloc.Operand{Value: p, Reg: r})
		}
	}
	e.flushRoots()

	shapes, shaded := e.shapes[b.ID], 0
	for i := range b.Instrs {
		in, sh := &b.Instrs[i], &shapes[i]
		if e.withNotes && sh.value != nil {
			e.note("         ; " + sh.value.LongString())
		}
		e.prepare(in.Before)
		if needsBarrier(sh) && i >= shaded {
			shaded = i + e.storeBarrier(b.Instrs[i:], shapes[i:])
		}
		if sh.value == b.End {
			e.terminator(b, in, sh, next)
		} else {
			e.instruction(in, sh)
		}
	}
}

// spill stores a register in its value's slot. The caller flushes the roots.
func (e *emitter) spill(o regalloc.Operand) {
	e.move(e.moveOf(regalloc.Move{To: regalloc.Operand{Value: o.Value, Reg: NoReg}, From: o}))
	e.addRoot(o.Value, o)
}

func (e *emitter) prepare(moves []regalloc.Move) {
	for _, m := range moves {
		if m.To.Reg == NoReg {
			e.spill(m.From)
		} else {
			e.flushRoots()
			e.move(e.moveOf(m))
		}
	}
	e.flushRoots()
}

// inst gives a shape the places that allocation chose.
func (e *emitter) inst(in *regalloc.Instr, sh *shape) Inst {
	op := Inst{Form: sh.Form, Dst: NoReg}
	if len(in.Results) > 0 {
		op.Dst = in.Results[0].Reg
	}
	for i, operands := 0, in.Operands; len(operands) > 0; i, operands = i+1, operands[1:] {
		if sh.access == nil || i != sh.memoryArg {
			op.Args[i] = e.place(operands[0])
			continue
		}
		op.Args[i] = Memory(operands[0].Reg, int32(sh.access.Aux))
		if sh.access.Scale != 0 {
			operands = operands[1:]
			op.Args[i].Index, op.Args[i].Scale = operands[0].Reg, sh.access.Scale
		}
	}
	return op
}

func (e *emitter) instruction(in *regalloc.Instr, sh *shape) {
	switch v := sh.value; sh.Op {
	case ir.Param:
		e.takeResults(in)
	case ir.CallGo, ir.CallC, ir.CallNative:
		e.call(in, v)
	case ir.Poll, ir.CheckStack:
		e.check(in, v)
	case ir.AddChecked, ir.SubChecked, ir.MulChecked:
		e.checked(e.inst(in, sh), in, v)
	case ir.Branch:
		guard := e.inst(in, sh)
		guard.Form, guard.Target = guard.Negated(), e.exitLabel(in, v)
		e.op(guard)
	case ir.Lane:
		lane := e.inst(in, sh)
		lane.Args[1] = Const(v.Aux)
		e.op(lane)
	case ir.PtrToInt, ir.FloatToBits, ir.BitsToFloat:
		e.Move(e.place(in.Results[0]), e.place(in.Operands[0]))
	default:
		e.op(e.inst(in, sh))
	}
	for _, o := range in.Results {
		if o.Reg == NoReg {
			e.addRoot(o.Value, o)
		} else if e.StoredEarly(o.Value) {
			e.spill(o)
		}
	}
	e.flushRoots()
}

func (e *emitter) terminator(b *regalloc.Block, in *regalloc.Instr, sh *shape, next *ir.Block) {
	switch sh.Op {
	case ir.Jump:
		e.edge(b, 0, next)
	case ir.Branch:
		e.branch(b, e.inst(in, sh), next)
	case ir.Exit:
		e.Jump(e.exitLabel(in, b.End))
	case ir.Return:
		e.passArguments(in, b.End, false)
		e.Return(e.obj.FrameSize)
	}
}

func (e *emitter) branch(b *regalloc.Block, op Inst, next *ir.Block) {
	// Each edge would rather be the one that follows the branch in line, the more so
	// if that saves it a jump.
	gain := func(i int) float32 {
		if len(b.Moves[i]) > 0 || e.destination(b.Succs[i].To) == next {
			return b.Taken[i]
		}
		return -b.Taken[i]
	}
	taken := 0
	if gain(0) > gain(1) {
		taken, op.Form = 1, op.Negated()
	}
	op.Target = e.labels[e.destination(b.Succs[taken].To).ID]
	if len(b.Moves[taken]) == 0 {
		e.op(op)
		e.edge(b, 1-taken, next)
		return
	}
	op.Target = e.asm.NewLabel()
	e.op(op)
	if e.destination(b.Succs[taken].To) != next {
		e.edge(b, 1-taken, next)
		e.outOfLine(op.Target, func() { e.edge(b, taken, nil) })
		return
	}
	e.edge(b, 1-taken, nil)
	e.asm.Bind(op.Target)
	e.edge(b, taken, next)
}

// edge emits the moves of b's edge i, and a jump unless it leads to next.
func (e *emitter) edge(b *regalloc.Block, i int, next *ir.Block) {
	for _, m := range b.Moves[i] {
		if m.To.Reg == NoReg {
			e.addRoot(m.To.Value, m.From)
		}
		e.add(e.moveOf(m))
	}
	e.flushRoots()
	e.flushMoves()
	if to := e.destination(b.Succs[i].To); to != next {
		e.Jump(e.labels[to.ID])
	}
}
