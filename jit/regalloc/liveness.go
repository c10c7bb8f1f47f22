package regalloc

import (
	"math/bits"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// Instructions have even positions. One reads its operands at its position and
// writes its results at the next, which is also when a call's snapshot is read.

// A use is a place where a hot block would like a value in a register.
type use struct {
	pos       int32
	frequency float32
}

func (b *Block) position(i int) int32 { return b.start + 2 + 2*int32(i) }

// numberValues gives positions to blocks, lists each value's uses and finds the
// values that outlive their blocks.
func (a *allocator) numberValues() {
	a.values = make([]valueInfo, a.Graph.NumValues())
	for i := range a.values {
		a.values[i] = valueInfo{reg: NoReg, hint: NoReg, global: -1, slot: -1}
	}
	pos := int32(0)
	for _, b := range a.Order {
		b.start = pos
		b.end = b.position(len(b.Instrs))
		pos = b.end + 2
		a.scanUses(b)
	}
	a.spreadWanted()

	total := int32(0)
	a.eachUse(func(info *valueInfo, _ use) { info.nUse++ })
	for i := range a.values {
		info := &a.values[i]
		info.uses, total, info.nUse = total, total+info.nUse, 0
	}
	a.uses = make([]use, total)
	a.eachUse(func(info *valueInfo, u use) {
		a.uses[info.uses+info.nUse] = u
		info.nUse++
	})
}

func (a *allocator) scanUses(b *Block) {
	see := func(v *ir.Value) {
		if v.Block != b.Block && !isConstant(v) && a.values[v.ID].global < 0 {
			a.values[v.ID].global = int32(len(a.globals))
			a.globals = append(a.globals, v)
		}
	}
	var last *ir.Snapshot
	for i := range b.Instrs {
		in := &b.Instrs[i]
		for _, o := range in.Operands {
			see(o.Value)
			if info := &a.values[o.Value.ID]; !b.Cold {
				if !info.wanted && o.Value.Block == b.Block {
					info.hint = o.Reg
				}
				info.wanted = true
			}
		}
		if in.Snap != nil && in.Snap != last {
			last = in.Snap
			for _, v := range last.Args {
				see(v)
			}
		}
	}
	for i, e := range b.Succs {
		for j, v := range e.Args {
			see(v)
			// storeCost is not in use yet, and holds the best frequency so far.
			if info := &a.values[v.ID]; !isConstant(v) && v != e.To.Params[j] && b.Taken[i] > info.storeCost {
				info.flowsTo, info.storeCost = e.To.Params[j], b.Taken[i]
			}
		}
	}
}

// spreadWanted marks the arguments of wanted parameters as wanted.
func (a *allocator) spreadWanted() {
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(a.Order) {
			for _, e := range b.Succs {
				for j, v := range e.Args {
					info := &a.values[v.ID]
					info.storeCost = 0
					if !info.wanted && a.values[e.To.Params[j].ID].wanted {
						info.wanted = true
						changed = changed || v.Op == ir.Param
					}
				}
			}
		}
	}
}

func (a *allocator) eachUse(visit func(*valueInfo, use)) {
	for _, b := range a.Order {
		if b.Cold {
			return
		}
		for i := range b.Instrs {
			for _, o := range b.Instrs[i].Operands {
				switch {
				case o.Need == Register:
					visit(&a.values[o.Value.ID], use{b.position(i), b.Frequency})
				case o.Need == RegisterOrMemory || !isConstant(o.Value):
					visit(&a.values[o.Value.ID], use{b.position(i), b.Frequency / 2})
				}
			}
		}
		for i, e := range b.Succs {
			for j, v := range e.Args {
				if p := e.To.Params[j]; !isConstant(v) && v != p && !e.To.Cold && a.values[p.ID].wanted {
					visit(&a.values[v.ID], use{b.end, b.Taken[i]})
				}
			}
		}
	}
}

// usesFrom returns v's uses at or after pos.
func (a *allocator) usesFrom(v *ir.Value, pos int32) []use {
	info := &a.values[v.ID]
	uses := a.uses[info.uses : info.uses+info.nUse]
	i, _ := slices.BinarySearchFunc(uses, pos, func(u use, pos int32) int { return int(u.pos - pos) })
	return uses[i:]
}

// A liveSet has a bit for each value that outlives its block.
type liveSet []uint64

func (s liveSet) has(global int32) bool { return global >= 0 && s[global>>6]>>(global&63)&1 != 0 }
func (s liveSet) add(global int32)      { s[global>>6] |= 1 << (global & 63) }

func (s liveSet) all(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i<<6 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// liveness holds the values that are live into and out of each block. Neither set
// has the block's parameters or, as such, the arguments of its edges.
type liveness struct {
	words   int
	sets    []uint64
	hotOnly bool // only what hot instructions have as operands counts as used
}

func (l *liveness) set(i int32) liveSet     { return l.sets[int(i)*l.words:][:l.words] }
func (l *liveness) in(b *ir.Block) liveSet  { return l.set(2 * b.ID) }
func (l *liveness) out(b *ir.Block) liveSet { return l.set(2*b.ID + 1) }

// findLiveness walks back from each use to the definition.
func (a *allocator) findLiveness(hotOnly bool) *liveness {
	l := &liveness{words: (len(a.globals) + 63) / 64, hotOnly: hotOnly}
	l.sets = make([]uint64, 2*len(a.Blocks)*l.words)
	var work []*ir.Block
	for _, b := range a.Order {
		in := l.in(b.Block)
		a.visitUses(b, hotOnly, func(v *ir.Value, _ int32) {
			global := a.values[v.ID].global
			if global < 0 || v.Block == b.Block || in.has(global) {
				return
			}
			in.add(global)
			for work = append(work, b.Block); len(work) > 0; {
				next := work[len(work)-1]
				work = work[:len(work)-1]
				for _, p := range a.CFG.Preds(next) {
					l.out(p.Block).add(global)
					if in := l.in(p.Block); p.Block != v.Block && !in.has(global) {
						in.add(global)
						work = append(work, p.Block)
					}
				}
			}
		})
	}
	return l
}

// visitUses visits, from the end of b backward, at least the last use of each value.
func (a *allocator) visitUses(b *Block, hotOnly bool, visit func(v *ir.Value, pos int32)) {
	if hotOnly && b.Cold {
		return
	}
	for _, e := range b.Succs {
		for j, v := range e.Args {
			if !hotOnly || a.values[e.To.Params[j].ID].wanted {
				visit(v, b.end)
			}
		}
	}
	var last *ir.Snapshot
	for i := len(b.Instrs) - 1; i >= 0; i-- {
		in, pos := &b.Instrs[i], b.position(i)
		if in.Snap != nil && in.Snap != last && !hotOnly {
			last = in.Snap
			read := pos
			if in.Call != NoCall {
				read++
			}
			for _, v := range last.Args {
				if !isConstant(v) {
					visit(v, read)
				}
			}
		}
		for _, o := range in.Operands {
			visit(o.Value, pos)
		}
	}
}

// findLastUses prepares for calls of until. Blocks must come in order.
func (a *allocator) findLastUses(b *Block, l *liveness) {
	a.current, a.liveOut = b, l.out(b.Block)
	a.visitUses(b, l.hotOnly, func(v *ir.Value, pos int32) {
		info := &a.values[v.ID]
		info.lastUse = max(info.lastUse, pos)
	})
}

func (a *allocator) forgetLastUses() {
	for i := range a.values {
		a.values[i].lastUse = 0
	}
}

// until returns the last position in the current block at which v is live. It is
// before the block if v is dead.
func (a *allocator) until(v *ir.Value) int32 {
	info := &a.values[v.ID]
	if a.liveOut.has(info.global) || info.pinnedIn != nil && a.CFG.Contains(info.pinnedIn, a.current.Block) {
		return a.current.end
	}
	return info.lastUse
}
