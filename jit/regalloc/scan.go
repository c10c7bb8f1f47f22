package regalloc

import (
	"math"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

type allocator struct {
	*Func
	uses    []use
	globals []*ir.Value
	live    *liveness
	loops   []loopInfo

	current  *Block
	liveOut  liveSet
	pos      int32
	holder   [numRegs]*ir.Value
	heldTill [numRegs]int32
	used     RegSet
	dirty    RegSet // the holder's slot may not have been written
	reserved RegSet // the registers of the current loop's parameters
	before   []Move

	// pointers holds the pointers defined in the current block so far and, once
	// the block has made a call, those live into it.
	pointers []*ir.Value
	sawCall  bool

	moves    pool[Move]
	operands pool[Operand]
	regs     pool[Reg]
	scratch  []Operand
}

// A state says which values are in registers at one end of a block.
type state struct {
	held  []Operand
	dirty RegSet
}

func (a *allocator) capture() state {
	held := a.operands.take(a.used.count())[:0]
	for r := range a.used.All {
		held = append(held, Operand{Value: a.holder[r], Reg: r})
	}
	return state{held, a.dirty & a.used}
}

func (a *allocator) assign(v *ir.Value, r Reg, dirty bool) {
	a.holder[r], a.heldTill[r], a.values[v.ID].reg = v, a.until(v), r
	a.used |= r.bit()
	a.dirty &^= r.bit()
	if dirty {
		a.dirty |= r.bit()
	}
}

// define puts a new value in r, and suggests r for the parameter that it becomes.
func (a *allocator) define(v *ir.Value, r Reg) {
	a.assign(v, r, true)
	info := &a.values[v.ID]
	info.hint = r
	if p := info.flowsTo; p != nil && a.values[p.ID].hint == NoReg {
		a.values[p.ID].hint = r
	}
}

// defineInSlot records that v's definition writes its slot.
func (a *allocator) defineInSlot(v *ir.Value) { a.values[v.ID].spilled = true }

func (a *allocator) release(regs RegSet) {
	for r := range (regs & a.used).All {
		a.values[a.holder[r].ID].reg = NoReg
	}
	a.used &^= regs
}

// deadBy returns the registers whose values are not needed after pos.
func (a *allocator) deadBy(pos int32) (dead RegSet) {
	for s := a.used; s != 0; s &= s - 1 {
		if r := s.first(); a.heldTill[r%numRegs] <= pos {
			dead |= r.bit()
		}
	}
	return dead
}

func (a *allocator) free(v *ir.Value) RegSet { return a.Registers & kinds[kind(v)] &^ a.used }

func (a *allocator) block(b *Block) {
	a.findLastUses(b, a.live)
	a.pos, a.sawCall, a.pointers = b.start, false, a.pointers[:0]
	a.enter(b)
	for i := range b.Instrs {
		a.pos = b.position(i)
		a.instruction(&b.Instrs[i])
	}
	b.exit, b.done = a.capture(), true
	a.release(a.used)
}

func (a *allocator) instruction(in *Instr) {
	locked := a.loadOperands(in)
	if in.Clobbers&a.used != 0 {
		a.vacate(in, locked)
	}
	// Choose the results' registers first, since doing so may evict.
	dying := a.deadBy(a.pos + 1)
	var chosen RegSet
	for i := range in.Results {
		o := &in.Results[i]
		o.Reg = a.chooseResult(in, o, dying, chosen)
		chosen |= o.Reg.bit()
	}
	if in.Snap != nil {
		in.SnapRegs = a.regs.take(len(in.Snap.Args))
		for i, v := range in.Snap.Args {
			in.SnapRegs[i] = a.values[v.ID].reg
		}
	}
	if in.Call != NoCall {
		a.call(in)
	}
	a.release(dying)
	for _, o := range in.Results {
		if o.Reg == NoReg {
			a.defineInSlot(o.Value)
		} else if a.define(o.Value, o.Reg); a.heldTill[o.Reg] <= a.pos {
			a.release(o.Reg.bit())
		}
		if o.Value.Type == ir.Ptr {
			a.pointers = append(a.pointers, o.Value)
		}
	}
	if len(a.before) > 0 {
		in.Before, a.before = a.moves.clone(a.before), a.before[:0]
	}
}

// loadOperands brings into registers the operands that belong there, and returns
// the registers of all operands.
func (a *allocator) loadOperands(in *Instr) (locked RegSet) {
	for _, o := range in.Operands {
		locked |= a.values[o.Value.ID].reg.bit()
	}
	for i := range in.Operands {
		o := &in.Operands[i]
		v := o.Value
		if a.values[v.ID].reg == NoReg && (o.Need == Register || o.Need == RegisterOrMemory && a.worthLoading(v)) {
			free := a.free(v)
			if free == 0 {
				free = a.evict(a.victim(kinds[kind(v)] &^ locked))
			}
			r := a.pick(v, free, in.Clobbers)
			a.assign(v, r, false)
			a.before = append(a.before, Move{Operand{Value: v, Reg: r}, Operand{Value: v, Reg: NoReg}})
			locked |= r.bit()
		}
		o.Reg = a.values[v.ID].reg
		if o.Need == Anywhere && isConstant(v) {
			o.Reg = NoReg
		}
	}
	return locked
}

// worthLoading reports whether v is used again in this block and registers are plentiful.
func (a *allocator) worthLoading(v *ir.Value) bool {
	if a.free(v).count() < 3 {
		return false
	}
	later := a.usesFrom(v, a.pos+1)
	return len(later) > 0 && later[0].pos <= a.current.end
}

// vacate saves the values that outlive in from the registers that it clobbers.
// Operands are still read from where they were.
func (a *allocator) vacate(in *Instr, locked RegSet) {
	dead := a.deadBy(a.pos)
	for r := range (in.Clobbers & a.used &^ dead).All {
		v := a.holder[r]
		safe := a.Registers & kinds[kind(v)] &^ in.Clobbers &^ locked
		if safe != 0 && !isConstant(v) && safe&^a.used == 0 {
			if other := a.victim(safe | r.bit()); other != r {
				a.evict(other)
			}
		}
		if safe &^= a.used; safe == 0 || isConstant(v) {
			a.evict(r)
			continue
		}
		to, dirty := a.pick(v, safe, 0), a.dirty.Has(r)
		a.before = append(a.before, Move{Operand{Value: v, Reg: to}, Operand{Value: v, Reg: r}})
		a.release(r.bit())
		a.assign(v, to, dirty)
	}
}

func (a *allocator) chooseResult(in *Instr, o *Operand, dying, chosen RegSet) Reg {
	v := o.Value
	free := (a.free(v) | dying&kinds[kind(v)]) &^ chosen
	if free == 0 {
		if o.Need == Anywhere {
			return NoReg
		}
		free = a.evict(a.victim(kinds[kind(v)] &^ chosen))
	}
	if len(in.Results) > 1 && free.Has(o.Reg) {
		return o.Reg
	}
	if r := a.expected(v); free.Has(r) {
		return r
	}
	for i, operand := range in.Operands {
		if in.Tied>>i&1 != 0 && free.Has(operand.Reg) {
			return operand.Reg
		}
	}
	if free.Has(o.Reg) {
		return o.Reg
	}
	// An instruction that overwrites an operand it is not tied to may need a detour.
	return a.pick(v, free, dying)
}

// expected returns the register in which v's later uses would like it.
func (a *allocator) expected(v *ir.Value) Reg {
	// The farthest parameter with a place is the likeliest to be a loop's.
	r := a.values[v.ID].hint
	for range 4 {
		if v = a.values[v.ID].flowsTo; v == nil {
			break
		}
		if hint := a.values[v.ID].hint; hint != NoReg {
			if r = hint; a.Blocks[v.Block.ID].done || v.Block == a.current.Block {
				break
			}
		}
	}
	return r
}

// pick chooses one of the free registers for v.
func (a *allocator) pick(v *ir.Value, free, avoid RegSet) Reg {
	if r := a.values[v.ID].hint; free.Has(r) && !avoid.Has(r) {
		return r
	}
	for _, worse := range [...]RegSet{a.reserved, avoid, a.LastPick} {
		if free&^worse != 0 {
			free &^= worse
		}
	}
	return free.first()
}

// victim returns the register among those given whose value is wanted last.
func (a *allocator) victim(among RegSet) Reg {
	best, farthest := NoReg, int64(-1)
	for r := range (among & a.used).All {
		distance := a.nextUse(a.holder[r])
		if isConstant(a.holder[r]) || !a.dirty.Has(r) {
			distance *= 2 // it leaves without a store
		}
		if distance > farthest {
			best, farthest = r, distance
		}
	}
	return best
}

// nextUse returns roughly how many positions run before v is used again.
func (a *allocator) nextUse(v *ir.Value) int64 {
	const loopExit, never = 1 << 24, math.MaxInt64 / 4
	if a.current.Cold {
		if last := a.values[v.ID].lastUse; last > a.pos {
			return int64(last - a.pos)
		}
		return never
	}
	next := int32(math.MaxInt32)
	if later := a.usesFrom(v, a.pos+1); len(later) > 0 {
		next = later[0].pos
	}
	penalty := int64(0)
	for l := a.CFG.LoopOf(a.current.Block); l != nil; l = l.Parent {
		info := &a.loops[l.Index]
		if next <= info.end {
			break
		}
		if isConstant(v) && a.values[v.ID].pinnedIn == l || !isConstant(v) && !a.CFG.Contains(l, v.Block) {
			if again := a.usesFrom(v, info.start); len(again) > 0 && again[0].pos <= info.end {
				return penalty + int64(info.end-a.pos+again[0].pos-info.start)
			}
		}
		penalty += loopExit
	}
	if next == math.MaxInt32 {
		return never
	}
	return penalty + int64(next-a.pos)
}

// evict empties r, and returns it as a set.
func (a *allocator) evict(r Reg) RegSet {
	if v := a.holder[r]; a.dirty.Has(r) {
		a.needStore(v, a.current.Frequency)
		a.before = append(a.before, Move{Operand{Value: v, Reg: NoReg}, Operand{Value: v, Reg: r}})
	}
	a.release(r.bit())
	return r.bit()
}

// call notes what survives a call during which the collector may run.
func (a *allocator) call(in *Instr) {
	if !a.sawCall {
		a.sawCall = true
		for global := range a.live.in(a.current.Block).all {
			if v := a.globals[global]; v.Type == ir.Ptr {
				a.pointers = append(a.pointers, v)
			}
		}
	}
	a.pointers = slices.DeleteFunc(a.pointers, func(v *ir.Value) bool { return a.until(v) <= a.pos })
	if in.Call == HotCall {
		for _, v := range a.pointers {
			a.values[v.ID].rooted = true
		}
		a.pointers = a.pointers[:0]
		return
	}
	live := a.scratch[:0]
	for r := range (a.used &^ a.deadBy(a.pos)).All {
		live = append(live, Operand{Value: a.holder[r], Reg: r})
	}
	for _, v := range a.pointers {
		if a.values[v.ID].reg == NoReg {
			live = append(live, Operand{Value: v, Reg: NoReg})
		}
	}
	in.Live, a.scratch = a.operands.clone(live), live
}
