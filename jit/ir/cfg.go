package ir

import "slices"

// A Pred is an incoming edge: Block.Succs[Index].
type Pred struct {
	Block *Block
	Index int
}

// Edge returns the edge itself.
func (p Pred) Edge() *Edge { return &p.Block.Succs[p.Index] }

// A Loop is a natural loop: a header, and the blocks that it dominates and that
// lead back to it. A cycle with two ways in is not a Loop.
type Loop struct {
	Header *Block
	Parent *Loop    // nil for an outermost loop
	Depth  int      // 1 for an outermost loop
	Index  int      // in CFG.Loops
	Blocks []*Block // in reverse postorder, with those of inner loops
}

// CFG holds facts about a graph's shape. They last until an edge changes.
type CFG struct {
	Order       []*Block // reverse postorder
	Loops       []*Loop  // each before the loops inside it
	Irreducible bool     // some cycle is not a Loop

	preds [][]Pred
	nodes []node
}

// out is all that an analysis depends on in a block.
type out struct {
	to     [2]int32 // one more than each successor's ID
	likely Side
}

func outOf(b *Block) out {
	o := out{likely: b.Likely}
	for i, e := range b.Succs {
		o.to[i%2] = e.To.ID + 1
	}
	return o
}

type node struct {
	out        out
	idom       *Block
	loop       *Loop
	order      int32
	first, end int32 // the span of the block's subtree in a preorder of the dominator tree
}

// Analyze removes g's unreachable blocks and finds its dominators and loops. It
// repeats that work only if an edge has changed.
func (g *Graph) Analyze() *CFG {
	if c := g.cfg; c != nil && !slices.ContainsFunc(c.Order, func(b *Block) bool { return c.nodes[b.ID].out != outOf(b) }) {
		g.Blocks = c.Order
		return c
	}
	g.removeUnreachable()
	c := &CFG{Order: g.Blocks, preds: g.predecessors(), nodes: make([]node, g.numBlocks)}
	for i, b := range c.Order {
		c.nodes[b.ID] = node{order: int32(i), out: outOf(b)}
	}
	c.findDominators()
	c.findLoops()
	g.cfg = c
	return c
}

// Preds returns the edges that lead to b, by the Order of their sources.
func (c *CFG) Preds(b *Block) []Pred { return c.preds[b.ID] }

// Position returns b's index in Order.
func (c *CFG) Position(b *Block) int { return int(c.nodes[b.ID].order) }

// Idom returns b's immediate dominator, or nil for the entry.
func (c *CFG) Idom(b *Block) *Block { return c.nodes[b.ID].idom }

// Dominates reports whether every path to b goes through a, which may be b.
func (c *CFG) Dominates(a, b *Block) bool {
	na, first := &c.nodes[a.ID], c.nodes[b.ID].first
	return na.first <= first && first < na.end
}

// LoopOf returns the innermost loop that holds b, or nil.
func (c *CFG) LoopOf(b *Block) *Loop { return c.nodes[b.ID].loop }

// Contains reports whether b is in l or in a loop inside it.
func (c *CFG) Contains(l *Loop, b *Block) bool {
	inner := c.LoopOf(b)
	for inner != nil && inner.Depth > l.Depth {
		inner = inner.Parent
	}
	return inner == l
}

func (g *Graph) predecessors() [][]Pred {
	counts := make([]int32, g.numBlocks)
	total := 0
	for _, b := range g.Blocks {
		for _, e := range b.Succs {
			counts[e.To.ID]++
			total++
		}
	}
	preds, all := make([][]Pred, g.numBlocks), make([]Pred, total)
	for id, n := range counts {
		preds[id], all = all[:0:n], all[n:]
	}
	for _, b := range g.Blocks {
		for i, e := range b.Succs {
			preds[e.To.ID] = append(preds[e.To.ID], Pred{b, i})
		}
	}
	return preds
}

// findDominators uses the iterative algorithm of Cooper, Harvey and Kennedy.
func (c *CFG) findDominators() {
	entry := c.Order[0]
	for changed := true; changed; {
		changed = false
		for _, b := range c.Order[1:] {
			var idom *Block
			for _, p := range c.Preds(b) {
				switch {
				case p.Block != entry && c.Idom(p.Block) == nil:
				case idom == nil:
					idom = p.Block
				default:
					idom = c.CommonDominator(idom, p.Block)
				}
			}
			if n := &c.nodes[b.ID]; n.idom != idom {
				n.idom, changed = idom, true
			}
		}
	}

	size := make([]int32, len(c.nodes))
	for i := len(c.Order) - 1; i > 0; i-- {
		b := c.Order[i]
		size[c.Idom(b).ID] += size[b.ID] + 1
	}
	// A node's end grows as its children are numbered.
	c.nodes[entry.ID].end = 1
	for _, b := range c.Order[1:] {
		n := &c.nodes[b.ID]
		parent := &c.nodes[n.idom.ID]
		n.first, n.end = parent.end, parent.end+1
		parent.end += size[b.ID] + 1
	}
}

// CommonDominator returns the nearest block that dominates both a and b.
func (c *CFG) CommonDominator(a, b *Block) *Block {
	for a != b {
		if c.Position(a) > c.Position(b) {
			a = c.Idom(a)
		} else {
			b = c.Idom(b)
		}
	}
	return a
}

// findLoops visits outer headers first, so an inner loop takes its blocks over.
func (c *CFG) findLoops() {
	var work []*Block
	for _, header := range c.Order {
		for _, p := range c.Preds(header) {
			if c.Dominates(header, p.Block) {
				work = append(work, p.Block)
			} else if c.Position(p.Block) > c.Position(header) {
				c.Irreducible = true
			}
		}
		if len(work) == 0 {
			continue
		}
		l := &Loop{Header: header, Parent: c.LoopOf(header), Depth: 1, Index: len(c.Loops)}
		if l.Parent != nil {
			l.Depth += l.Parent.Depth
		}
		c.Loops = append(c.Loops, l)
		c.nodes[header.ID].loop = l
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if n := &c.nodes[b.ID]; n.loop != l {
				n.loop = l
				for _, p := range c.Preds(b) {
					work = append(work, p.Block)
				}
			}
		}
	}
	for _, b := range c.Order {
		for l := c.LoopOf(b); l != nil; l = l.Parent {
			l.Blocks = append(l.Blocks, b)
		}
	}
}
