package regalloc

import (
	"cmp"
	"math"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

type loopInfo struct {
	*ir.Loop
	start, end int32 // the positions of its hot blocks
	hasInner   bool

	// The most registers of each kind that values defined in the loop take at once:
	// counting every use, and counting only the operands of hot instructions.
	pressure, hotPressure [2]int

	clobbered    RegSet // in most iterations
	firstClobber int32
}

func (a *allocator) summarizeLoops() {
	if len(a.CFG.Loops) == 0 {
		return
	}
	a.loops = make([]loopInfo, len(a.CFG.Loops))
	for i, l := range a.CFG.Loops {
		a.loops[i] = loopInfo{Loop: l, start: a.Blocks[l.Header.ID].start, firstClobber: math.MaxInt32}
		if l.Parent != nil && !l.Header.Cold {
			a.loops[l.Parent.Index].hasInner = true
		}
	}
	for _, b := range a.Order {
		if !b.Cold {
			a.noteClobbers(b)
		}
	}
	a.measurePressure(a.live, func(l *loopInfo) *[2]int { return &l.pressure })
	a.measurePressure(a.findLiveness(true), func(l *loopInfo) *[2]int { return &l.hotPressure })
}

func (a *allocator) noteClobbers(b *Block) {
	for l := a.CFG.LoopOf(b.Block); l != nil; l = l.Parent {
		info := &a.loops[l.Index]
		info.end = b.end
		if b.Frequency < a.Blocks[l.Header.ID].Frequency*0.45 {
			continue
		}
		for i := range b.Instrs {
			if clobbers := b.Instrs[i].Clobbers; clobbers != 0 {
				info.clobbered |= clobbers
				info.firstClobber = min(info.firstClobber, b.position(i))
			}
		}
	}
}

func (a *allocator) measurePressure(live *liveness, field func(*loopInfo) *[2]int) {
	through := make([][2]int, len(a.loops)) // values from outside, which are live all through a loop
	var ends [][2]int16
	for _, b := range a.Order {
		loop := a.CFG.LoopOf(b.Block)
		if loop == nil || b.Cold {
			continue
		}
		a.findLastUses(b, live)
		ends = append(ends[:0], make([][2]int16, len(b.Instrs)+2)...)
		var now [2]int
		begin := func(v *ir.Value, pos int32) {
			if until := a.until(v); until > pos {
				now[kind(v)]++
				ends[(until-b.start)/2][kind(v)]++
			}
		}
		for global := range live.in(b.Block).all {
			begin(a.globals[global], b.start)
		}
		if loop.Header == b.Block {
			through[loop.Index] = now
		}
		for _, p := range b.Params {
			begin(p, b.start)
		}
		most := now
		for i := range b.Instrs {
			in := &b.Instrs[i]
			for _, o := range in.Results {
				begin(o.Value, b.position(i))
			}
			for k := range now {
				now[k] -= int(ends[i+1][k])
				most[k] = max(most[k], now[k])
			}
		}
		for l := loop; l != nil; l = l.Parent {
			pressure := field(&a.loops[l.Index])
			for k := range pressure {
				pressure[k] = max(pressure[k], most[k]-through[l.Index][k])
			}
		}
	}
	a.forgetLastUses()
}

// A candidate is a value that could be in a register at a loop's header.
type candidate struct {
	value  *ir.Value
	from   Reg // where the loop's entry has it
	dirty  bool
	weight float32 // of its uses in the loop
	first  int32   // the first of them
}

func (a *allocator) candidate(l *loopInfo, v, source *ir.Value, from *state) candidate {
	c := candidate{value: v, from: from.find(source), first: math.MaxInt32}
	c.dirty = from.dirty.Has(c.from)
	for _, u := range a.usesFrom(v, l.start) {
		if u.pos > l.end {
			break
		}
		c.weight += u.frequency
		c.first = min(c.first, u.pos)
	}
	return c
}

// enterLoop keeps in registers the parameters, then the invariants that the loop
// uses most, then whatever else fits without causing an eviction in the loop.
func (a *allocator) enterLoop(b *Block, l *loopInfo, entry ir.Pred) {
	from := &a.Blocks[entry.Block.ID].exit
	var params, invariants []candidate
	for i, p := range b.Params {
		params = append(params, a.candidate(l, p, entry.Edge().Args[i], from))
	}
	for global := range a.live.in(b.Block).all {
		v := a.globals[global]
		if c := a.candidate(l, v, v, from); c.weight > 0 || c.from != NoReg {
			invariants = append(invariants, c)
		}
	}
	if !l.hasInner {
		invariants = a.appendConstants(invariants, l, from)
	}
	heavier := func(x, y candidate) int { return cmp.Compare(y.weight, x.weight) }
	slices.SortStableFunc(params, heavier)
	slices.SortStableFunc(invariants, heavier)

	var chosen []candidate
	for k, regs := range kinds {
		regs &= a.Registers
		// One register is left for the operands that are loaded on demand.
		total, safe := regs.count()-1, (regs &^ l.clobbered).count()
		if safe > total/2 {
			total = min(total, safe)
		}
		taken, kept := 0, 0
		for _, c := range invariants {
			pressure := l.hotPressure[k]
			if c.weight < b.Frequency/4 {
				pressure = l.pressure[k]
			}
			if kind(c.value) == k && kept < safe && kept+pressure < total {
				chosen = append(chosen, c)
				kept++
			}
		}
		for _, c := range params {
			switch {
			case kind(c.value) != k || kept+taken >= total:
			case c.weight == 0 && kept+l.pressure[k] > total:
			case kept+taken >= safe && c.first > l.firstClobber:
			default:
				chosen = append(chosen, c)
				taken++
			}
		}
	}
	a.place(chosen, l)
}

// appendConstants adds the constants that l would load in most iterations.
func (a *allocator) appendConstants(list []candidate, l *loopInfo, from *state) []candidate {
	n := len(list)
	header := &a.Blocks[l.Header.ID]
	for _, block := range l.Blocks {
		b := &a.Blocks[block.ID]
		if b.Cold || b.Frequency < header.Frequency/4 {
			continue
		}
		for i := range b.Instrs {
			for _, o := range b.Instrs[i].Operands {
				v := o.Value
				if isConstant(v) && o.Need != Anywhere && len(list) < n+numRegs &&
					!slices.ContainsFunc(list[n:], func(c candidate) bool { return c.value == v }) {
					list = append(list, a.candidate(l, v, v, from))
				}
			}
		}
	}
	return list
}

// place gives each candidate a register, if possible the one that it is in.
func (a *allocator) place(chosen []candidate, l *loopInfo) {
	put := func(c candidate, r Reg) {
		switch v := c.value; {
		case v.Block == l.Header:
			a.define(v, r)
		case isConstant(v):
			a.values[v.ID].pinnedIn = l.Loop
			fallthrough
		default:
			a.assign(v, r, c.dirty)
			a.values[v.ID].hint = r
		}
	}
	for _, c := range chosen {
		if (a.free(c.value) &^ l.clobbered).Has(c.from) {
			put(c, c.from)
		}
	}
	a.reserved = 0
	for _, c := range chosen {
		if a.values[c.value.ID].reg == NoReg {
			put(c, a.pick(c.value, a.free(c.value), l.clobbered))
		}
	}
}
