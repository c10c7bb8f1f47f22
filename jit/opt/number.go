package opt

import "github.com/krait-lang/krait/jit/ir"

// numberValues folds every instruction, replaces one that repeats a dominating
// instruction, and drops guards and branches whose outcome an earlier one settles.
func numberValues(g *ir.Graph, _ *Options) {
	n := numberer{
		Folder: Folder{ir.NewBuilder(g)},
		cfg:    g.Analyze(),
		first:  map[expression]int32{},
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
	cfg   *ir.CFG
	facts *facts
	// first and seen chain together the instructions that compute each expression.
	first map[expression]int32
	seen  []occurrence

	decided []*ir.Block // blocks that branch on a constant
}

type occurrence struct {
	v    *ir.Value
	next int32 // one more than an index into seen, or 0
}

// expression identifies a computation by its operation and operands.
type expression struct {
	aux  int64
	args [3]int32
	form [4]uint8
}

func (n *numberer) block(b *ir.Block) {
	n.facts.enter(n.cfg, b)
	values := b.Values
	n.Block, b.Values = b, make([]*ir.Value, 0, len(values))
	for _, v := range values {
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
	head := n.first[e]
	for i := head; i != 0; i = n.seen[i-1].next {
		if w := n.seen[i-1].v; n.cfg.Dominates(w.Block, n.Block) {
			return w
		}
	}
	n.seen = append(n.seen, occurrence{v, head})
	n.first[e] = int32(len(n.seen))
	return v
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
	e.aux, e.form = v.Aux, [4]uint8{uint8(v.Op), uint8(v.Cond), uint8(v.Width), v.Scale}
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
