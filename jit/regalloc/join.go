package regalloc

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// enter chooses the registers that b starts with.
func (a *allocator) enter(b *Block) {
	b.ParamRegs = a.regs.take(len(b.Params))
	if pred := a.mainPredecessor(b); pred.Block != nil {
		if l := a.Heads(b.Block); l != nil && !b.Cold {
			a.enterLoop(b, &a.loops[l.Index], pred)
		} else {
			a.inherit(b, pred)
		}
	}
	for i, p := range b.Params {
		if b.ParamRegs[i] = a.values[p.ID].reg; b.ParamRegs[i] == NoReg {
			a.defineInSlot(p)
		}
		if p.Type == ir.Ptr {
			a.pointers = append(a.pointers, p)
		}
	}
	a.reserved = 0
	if l := a.CFG.LoopOf(b.Block); l != nil {
		a.reserved = Regs(a.Blocks[l.Header.ID].ParamRegs...)
	}
	b.entry = a.capture()
}

// mainPredecessor returns the most frequent edge to b from a finished block or,
// among equals, the one that brings most in registers.
func (a *allocator) mainPredecessor(b *Block) (best ir.Pred) {
	score := float32(-1)
	for _, p := range a.CFG.Preds(b.Block) {
		from := &a.Blocks[p.Block.ID]
		if s := from.Taken[p.Index] * float32(numRegs+len(from.exit.held)); from.done && s > score {
			best, score = p, s
		}
	}
	return best
}

func (a *allocator) liveInto(b *Block, v *ir.Value) bool {
	if isConstant(v) {
		return a.until(v) > b.start
	}
	return a.live.in(b.Block).has(a.values[v.ID].global)
}

func (s *state) find(v *ir.Value) Reg {
	for _, o := range s.held {
		if o.Value == v {
			return o.Reg
		}
	}
	return NoReg
}

func (a *allocator) inherit(b *Block, main ir.Pred) {
	from := &a.Blocks[main.Block.ID].exit
	preds := a.CFG.Preds(b.Block)
	for _, o := range from.held {
		// Other edges would have to load a constant that may not be needed.
		if a.liveInto(b, o.Value) && (len(preds) == 1 || !isConstant(o.Value) || a.values[o.Value.ID].pinnedIn != nil) {
			a.assign(o.Value, o.Reg, from.dirty.Has(o.Reg))
		}
	}
	for _, p := range preds {
		if other := &a.Blocks[p.Block.ID]; other.done && p != main {
			for _, o := range other.exit.held {
				if other.exit.dirty.Has(o.Reg) {
					a.dirty |= a.values[o.Value.ID].reg.bit()
				}
			}
		}
	}

	args := main.Edge().Args
	for i, p := range b.Params {
		if r := from.find(args[i]); a.free(p).Has(r) {
			a.define(p, r)
		}
	}
	for i, p := range b.Params {
		inSlot := !isConstant(args[i]) && from.find(args[i]) == NoReg
		if info := &a.values[p.ID]; info.reg != NoReg || inSlot && !info.wanted || a.free(p) == 0 {
			continue
		}
		r := a.expected(p)
		if !a.free(p).Has(r) {
			r = a.pick(p, a.free(p), 0)
		}
		a.define(p, r)
	}
}

// withExit calls visit while values' registers are those at the end of b.
func (a *allocator) withExit(b *Block, visit func()) {
	for _, o := range b.exit.held {
		a.values[o.Value.ID].reg = o.Reg
	}
	visit()
	for _, o := range b.exit.held {
		a.values[o.Value.ID].reg = NoReg
	}
}

// edgeStores visits the values whose slots an edge's target takes as written when
// they may not be.
func (a *allocator) edgeStores(b *Block, i int, visit func(Operand)) {
	to := &a.Blocks[b.Succs[i].To.ID]
	liveIn := a.live.in(to.Block)
	for _, o := range b.exit.held {
		if b.exit.dirty.Has(o.Reg) && liveIn.has(a.values[o.Value.ID].global) && !to.entry.dirty.Has(to.entry.find(o.Value)) {
			visit(o)
		}
	}
}

func (a *allocator) noteEdgeStores(b *Block, i int) {
	a.edgeStores(b, i, func(o Operand) { a.needStore(o.Value, b.Taken[i]) })
}

func (a *allocator) needStore(v *ir.Value, frequency float32) {
	info := &a.values[v.ID]
	info.spilled = true
	info.storeCost += frequency
}

// placeStores decides which values are stored where they are defined.
func (a *allocator) placeStores() {
	decide := func(b *Block, v *ir.Value) {
		info := &a.values[v.ID]
		info.early = info.storeCost > b.Frequency
	}
	for _, b := range a.Order {
		for _, p := range b.Params {
			decide(b, p)
		}
		for i := range b.Instrs {
			for _, o := range b.Instrs[i].Results {
				decide(b, o.Value)
			}
		}
	}
	for _, b := range a.Order {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; len(in.Before) > 0 {
				in.Before = slices.DeleteFunc(in.Before, func(m Move) bool { return m.To.Reg == NoReg && a.StoredEarly(m.To.Value) })
			}
		}
	}
}

func (a *allocator) edgeMoves(b *Block, i int) []Move {
	e := b.Succs[i]
	to := &a.Blocks[e.To.ID]
	moves := a.before[:0]
	a.edgeStores(b, i, func(o Operand) {
		if !a.StoredEarly(o.Value) {
			moves = append(moves, Move{Operand{Value: o.Value, Reg: NoReg}, o})
		}
	})
	a.withExit(b, func() {
		for _, o := range to.entry.held {
			if r := a.values[o.Value.ID].reg; o.Value.Block != e.To && r != o.Reg {
				moves = append(moves, Move{o, Operand{Value: o.Value, Reg: r}})
			}
		}
		for j, p := range e.To.Params {
			arg := e.Args[j]
			m := Move{Operand{Value: p, Reg: to.ParamRegs[j]}, Operand{Value: arg, Reg: a.values[arg.ID].reg}}
			if m.To.Reg != NoReg && m.To.Reg == m.From.Reg {
				continue
			}
			written := !b.exit.dirty.Has(m.From.Reg) || a.StoredEarly(arg)
			if m.To.Reg == NoReg && written && a.Slot(arg) == a.Slot(p) && (a.Rooted(arg) || !a.Rooted(p)) {
				continue
			}
			moves = append(moves, m)
		}
	})
	a.before = moves[:0]
	return a.moves.clone(moves)
}
