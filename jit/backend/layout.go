package backend

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

// A block that gets this share of its runs from one edge follows that edge's
// source, and its other predecessors jump back to it.
const dominantShare = 0.6

// A layout orders blocks so that frequent edges fall through and an iteration of
// a loop takes one branch. Cold blocks come last.
type layout struct {
	*regalloc.Func
	blocks  []*regalloc.Block
	placed  []bool
	aligned []bool // the tops of innermost loops
}

func layOut(f *regalloc.Func) *layout {
	l := &layout{Func: f, placed: make([]bool, len(f.Blocks)), aligned: make([]bool, len(f.Blocks))}
	l.region(nil, f.CFG.Order)
	for _, b := range f.Order {
		if b.Cold {
			l.blocks = append(l.blocks, b)
		}
	}
	return l
}

// region places the hot blocks of a loop, or of the graph if loop is nil.
func (l *layout) region(loop *ir.Loop, blocks []*ir.Block) {
	start, chainEnd, innermost := len(l.blocks), 0, true
	for _, b := range blocks {
		for b != nil && !b.Cold && !l.placed[b.ID] {
			if inner := l.CFG.LoopOf(b); inner != loop {
				l.region(inner, inner.Blocks)
				innermost = false
			} else {
				l.placed[b.ID] = true
				l.blocks = append(l.blocks, &l.Blocks[b.ID])
			}
			b = l.follower(l.blocks[len(l.blocks)-1], loop)
		}
		if chainEnd == 0 && loop != nil && len(l.blocks) > start && leadsTo(l.blocks[len(l.blocks)-1], loop.Header) {
			chainEnd = len(l.blocks)
		}
	}
	if loop != nil {
		top := l.rotate(loop, l.blocks[start:], max(chainEnd-start, 0))
		l.aligned[top.ID] = innermost
	}
}

func leadsTo(b *regalloc.Block, to *ir.Block) bool {
	return slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return e.To == to })
}

// follower returns the block of loop that should come after b, or nil.
func (l *layout) follower(b *regalloc.Block, loop *ir.Loop) (best *ir.Block) {
	most := float32(0)
	for i, e := range b.Succs {
		if l.placed[e.To.ID] || e.To.Cold || b.Taken[i] <= most || loop != nil && !l.CFG.Contains(loop, e.To) {
			continue
		}
		waiting := float32(0)
		for _, p := range l.CFG.Preds(e.To) {
			if !l.placed[p.Block.ID] && !p.Block.Cold && !l.CFG.Dominates(e.To, p.Block) {
				waiting += l.Blocks[p.Block.ID].Taken[p.Index]
			}
		}
		if b.Taken[i] >= dominantShare*(b.Taken[i]+waiting) {
			best, most = e.To, b.Taken[i]
		}
	}
	return best
}

// rotate makes a branch that leaves the loop its last block, so that the same
// branch also repeats it. The first n blocks run from the header to a back edge.
// It returns the block that the repeating branch leads to.
func (l *layout) rotate(loop *ir.Loop, blocks []*regalloc.Block, n int) *regalloc.Block {
	leaves := func(e ir.Edge) bool { return !l.CFG.Contains(loop, e.To) }
	for i, b := range slices.Backward(blocks[:n]) {
		if l.CFG.LoopOf(b.Block) != loop || !slices.ContainsFunc(b.Succs, leaves) || b.Frequency < blocks[0].Frequency*dominantShare {
			continue
		}
		if i == n-1 {
			break
		}
		top := blocks[i+1]
		copy(blocks, slices.Concat(blocks[n:], blocks[i+1:n], blocks[:i+1]))
		return top
	}
	return blocks[0]
}
