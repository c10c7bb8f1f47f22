package bytecode

import (
	"iter"
	"math/bits"
	"slices"
)

// RegSet is a set of registers.
type RegSet []uint64

// Has reports whether r is in the set.
func (s RegSet) Has(r int32) bool { return s[r>>6]&(1<<(r&63)) != 0 }

// All yields the registers in increasing order.
func (s RegSet) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, w := range s {
			for ; w != 0; w &= w - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}

func (s RegSet) add(r int32)    { s[r>>6] |= 1 << (r & 63) }
func (s RegSet) remove(r int32) { s[r>>6] &^= 1 << (r & 63) }

func (s RegSet) union(t RegSet) {
	for i, w := range t {
		s[i] |= w
	}
}

// Liveness returns, for each pc, the registers that some path from there reads
// before writing them, paths through exception handlers included. An owned iterator
// is live throughout its loop, because an exception may have to close it.
//
// Only operands count as reads. A named register that is dead in this sense
// can still be seen through locals(), a frame object or super().
func Liveness(c *Code) []RegSet {
	words := int(c.NumRegs+63) / 64
	store := make([]uint64, words*len(c.Instrs))
	live := make([]RegSet, len(c.Instrs))
	for pc := range live {
		live[pc] = store[pc*words : (pc+1)*words : (pc+1)*words]
	}
	for _, o := range c.Owned {
		for _, s := range live[o.Start:o.End] {
			s.add(o.Reg)
		}
	}
	set := make(RegSet, words)
	for changed := true; changed; {
		changed = false
		for pc := len(live) - 1; pc >= 0; pc-- {
			c.liveIn(set, live, pc)
			set.union(live[pc])
			if !slices.Equal(set, live[pc]) {
				copy(live[pc], set)
				changed = len(c.Loops) > 0
			}
		}
	}
	return live
}

// liveIn computes into set the registers live at pc from those of its successors.
func (c *Code) liveIn(set RegSet, live []RegSet, pc int) {
	in := c.Instrs[pc]
	clear(set)
	if in.FallsThrough() {
		copy(set, live[pc+1])
		for r := range c.Defs(pc) {
			set.remove(r)
		}
	}
	if target, ok := in.JumpTarget(); ok {
		set.union(live[target])
	}
	if h := c.catcher(pc); h != nil {
		wasLive := set.Has(h.Reg)
		set.union(live[h.Target])
		if !wasLive {
			set.remove(h.Reg)
		}
	}
	for r := range c.Uses(pc) {
		set.add(r)
	}
}
