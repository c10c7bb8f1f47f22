package opt

import "github.com/krait-lang/krait/jit/ir"

// numberValues folds every instruction, replaces one that repeats a dominating
// instruction, and drops guards and branches whose outcome an earlier one settles.
func numberValues(g *ir.Graph, _ *Options) {
	n := numberer{
		Folder: Folder{ir.NewBuilder(g)},
		cfg:    g.Analyze(),
		seen:   newExpressionTable(g),
		facts:  newFacts(g),
	}
	mergeParams(g, n.cfg)
	for _, b := range n.cfg.Order {
		n.block(b)
	}
	for _, b := range n.decided {
		n.Block = b
		e := b.Succs[1-b.End.Args[0].Aux]
		n.Jump(e.To, e.Args...)
	}
}

type numberer struct {
	Folder
	cfg    *ir.CFG
	facts  *facts
	seen   expressionTable
	values []*ir.Value // of the block in hand

	decided []*ir.Block // blocks that branch on a constant
}

func (n *numberer) block(b *ir.Block) {
	n.facts.enter(n.cfg, b)
	n.values = append(n.values[:0], b.Values...)
	n.Block, b.Values = b, b.Values[:0]
	for _, v := range n.values {
		resolveArgs(v)
		n.Origin = v.Origin
		w := n.simplify(v)
		if w == v {
			w = n.earlier(v)
		}
		if w == v {
			b.Append(v)
		} else {
			v.ReplaceWith(w)
		}
	}
	if b.End.Op == ir.Branch {
		n.branch(b)
	}
}

// earlier returns a dominating instruction that makes v needless, or v.
func (n *numberer) earlier(v *ir.Value) *ir.Value {
	if v.Op == ir.Guard {
		return n.guard(v)
	}
	e, ok := expressionOf(v)
	if !ok {
		return v
	}
	return n.seen.find(e, v, n.cfg, n.Block)
}

func expressionOf(v *ir.Value) (e expression, ok bool) {
	switch v.Op {
	case ir.AddChecked, ir.SubChecked, ir.MulChecked:
	case ir.Load:
		if v.Class != ir.Immutable {
			return e, false
		}
	default:
		if !v.Op.Is(ir.Pure) || len(v.Args) > len(e.args) {
			return e, false
		}
	}
	e.aux, e.form = v.Aux, uint32(v.Op)|uint32(v.Cond)<<8|uint32(v.Width)<<16|uint32(v.Scale)<<24
	for i, a := range v.Args {
		if v.Op != ir.Pin {
			a = a.Unpinned()
		}
		e.args[i] = a.ID + 1
	}
	if v.Op.Is(ir.Commutative) && e.args[0] > e.args[1] {
		e.args[0], e.args[1] = e.args[1], e.args[0]
	}
	return e, true
}

func (n *numberer) guard(v *ir.Value) *ir.Value {
	outcome, reason := n.facts.decide(n.cfg, v.Args[0], n.Block)
	switch {
	case reason == nil || !outcome:
		n.facts.learn(v.Args[0], true, n.Block, v)
	case reason.guard != nil:
		return reason.guard
	default:
		v.Become(ir.Anchor)
	}
	return v
}

func (n *numberer) branch(b *ir.Block) {
	resolveArgs(b.End)
	cond := b.End.Args[0]
	if b.Likely == ir.Either && isRemainderTest(cond) {
		if b.Likely = ir.Then; cond.Op == ir.Cmp && cond.Cond == ir.Eq {
			b.Likely = ir.Else
		}
	}
	c, known := IntOf(cond)
	outcome := c != 0
	if !known {
		var reason *fact
		if outcome, reason = n.facts.decide(n.cfg, cond, b); reason == nil {
			return
		}
	}
	// The edge stays, so that the dominators hold until the pass ends.
	b.End.Args[0] = n.Bool(outcome)
	n.decided = append(n.decided, b)
}

// isRemainderTest reports whether cond tests if a variable divides a number. That is
// seldom so for long, whatever the small numbers at the start of a run suggested.
func isRemainderTest(cond *ir.Value) bool {
	if cond.Op == ir.Cmp && cond.Cond <= ir.Ne && isInt(cond.Args[1], 0) {
		cond = cond.Args[0].Unpinned()
	}
	return (cond.Op == ir.FloorMod || cond.Op == ir.URem) && !cond.Args[1].Unpinned().IsConst()
}
