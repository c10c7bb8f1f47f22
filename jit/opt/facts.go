package opt

import "github.com/krait-lang/krait/jit/ir"

// A fact is a relation that a guard or a branch has established between a value
// and another. It holds in the blocks that its block dominates.
type fact struct {
	op    ir.Op // Cmp or FCmp
	cond  ir.Cond
	other *ir.Value
	block *ir.Block
	guard *ir.Value // nil if a branch established it
	next  *fact     // the previous fact about the same value
}

// facts collects facts during a walk in reverse postorder, so that a query sees
// only those established before the instruction in hand.
type facts struct {
	about []*fact // by value ID
	zero  *ir.Value
	spare []fact
}

func newFacts(g *ir.Graph) *facts {
	zero := g.Int(0)
	return &facts{about: make([]*fact, g.NumValues()), zero: zero}
}

// relation spells out what it means for cond to have the given outcome.
func (fs *facts) relation(cond *ir.Value, outcome bool) (op ir.Op, c ir.Cond, x, y *ir.Value) {
	op, c, x, y = ir.Cmp, ir.Ne, cond, fs.zero
	if cond.Op == ir.Cmp || cond.Op == ir.FCmp {
		op, c, x, y = cond.Op, cond.Cond, cond.Args[0], cond.Args[1]
	}
	if !outcome {
		c = c.Negate(op)
	}
	return op, c, x.Unpinned(), y.Unpinned()
}

func (fs *facts) learn(cond *ir.Value, outcome bool, b *ir.Block, guard *ir.Value) {
	op, c, x, y := fs.relation(cond.Unpinned(), outcome)
	fs.add(x, fact{op: op, cond: c, other: y, block: b, guard: guard})
	fs.add(y, fact{op: op, cond: c.Swap(), other: x, block: b, guard: guard})
}

func (fs *facts) add(v *ir.Value, f fact) {
	if !v.IsConst() && int(v.ID) < len(fs.about) {
		if len(fs.spare) == 0 {
			fs.spare = make([]fact, 16+len(fs.about)/32)
		}
		f.next = fs.about[v.ID]
		fs.spare[0] = f
		fs.about[v.ID], fs.spare = &fs.spare[0], fs.spare[1:]
	}
}

// enter learns the outcome of the branch that is the only way into b.
func (fs *facts) enter(cfg *ir.CFG, b *ir.Block) {
	if preds := cfg.Preds(b); len(preds) == 1 && preds[0].Block.End.Op == ir.Branch {
		fs.learn(preds[0].Block.End.Args[0], preds[0].Index == 0, b, nil)
	}
}

// maxFacts bounds the facts that one query looks at.
const maxFacts = 24

// holding returns an iterator over the latest facts about v that hold in b.
func (fs *facts) holding(cfg *ir.CFG, v *ir.Value, b *ir.Block) func(func(*fact) bool) {
	return func(yield func(*fact) bool) {
		if int(v.ID) >= len(fs.about) {
			return
		}
		for f, n := fs.about[v.ID], 0; f != nil && n < maxFacts; f, n = f.next, n+1 {
			if cfg.Dominates(f.block, b) && !yield(f) {
				return
			}
		}
	}
}

// decide returns the outcome of cond in b and the fact that settles it, if any does.
func (fs *facts) decide(cfg *ir.CFG, cond *ir.Value, b *ir.Block) (outcome bool, reason *fact) {
	op, c, x, y := fs.relation(cond.Unpinned(), true)
	for f := range fs.holding(cfg, x, b) {
		switch {
		case f.op != op:
		case f.other == y && implies(f.cond, c):
			return true, f
		case f.other == y && implies(f.cond, c.Negate(op)):
			return false, f
		case op == ir.Cmp && f.cond == ir.Eq && f.other.IsConst() && y.IsConst():
			return holds(c, f.other.Bits(), y.Bits()), f
		}
	}
	return false, nil
}

func implies(known, c ir.Cond) bool {
	switch known {
	case c:
		return true
	case ir.Lt, ir.Gt, ir.ULt, ir.UGt:
		orEqual := known + 1
		return c == ir.Ne || c == orEqual
	}
	return false
}
