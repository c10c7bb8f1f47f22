package opt

import (
	"cmp"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// A choice is a branch and the blocks that follow until all ways from it meet again.
// The path takes in every one of them, each under the condition that it would have run.
// Parameters become selects, and a store that is not wanted stores what was there.

const maxChoiceBlocks = 8

// A way is an edge within a choice.
type way struct {
	ir.Edge
	when  *ir.Value // the condition that it is taken
	rare  bool
	store *ir.Value // the one that ends its block, if that has been held back
}

// findChoice returns the blocks of the choice that b begins, in order, and the one at
// which it ends. That is nil if there is none that vectors can take in.
func (p *path) findChoice(b *ir.Block) (blocks []*ir.Block, end *ir.Block) {
	if b.Likely != ir.Either && !p.eager || slices.ContainsFunc(b.Succs, p.leaves) {
		return nil, nil
	}
	for open := []*ir.Block{}; len(blocks) <= maxChoiceBlocks && slices.ContainsFunc(b.Succs, p.stays); blocks = append(blocks, b) {
		for _, e := range b.Succs {
			switch e = p.skipEmpty(e); {
			case p.leaves(e) || slices.Contains(open, e.To):
			case !p.follows(b, e.To):
				return nil, nil
			default:
				open = append(open, e.To)
			}
		}
		if len(open) == 1 {
			return blocks, open[0]
		}
		slices.SortFunc(open, func(x, y *ir.Block) int { return cmp.Compare(p.position(x), p.position(y)) })
		if b, open = open[0], open[1:]; p.cfg.LoopOf(b) != p.Loop {
			break
		}
	}
	return nil, nil
}

// position orders the blocks of an iteration, which ends at the header.
func (p *path) position(b *ir.Block) int {
	if b == p.Header {
		return len(p.cfg.Order)
	}
	return p.cfg.Position(b)
}

func (p *path) follows(b, next *ir.Block) bool { return p.cfg.Position(b) < p.position(next) }

// skipEmpty follows e through the blocks of the loop that do nothing.
func (p *path) skipEmpty(e ir.Edge) ir.Edge {
	for b := e.To; p.stays(e) && b != p.Header && len(b.Params)+len(b.Values) == 0 && b.End.Op == ir.Jump; b = e.To {
		if next := b.Succs[0]; p.leaves(next) || !p.follows(b, next.To) {
			break
		}
		e = b.Succs[0]
	}
	return e
}

// addChoice adds the steps of the choice that b begins, and returns the edge to its end.
func (p *path) addChoice(b *ir.Block, blocks []*ir.Block, end *ir.Block) ir.Edge {
	open := p.waysFrom(b, way{})
	for _, b := range blocks {
		var in []way
		open = slices.DeleteFunc(open, func(w way) bool {
			if w.To == b {
				in = append(in, w)
			}
			return w.To == b
		})
		p.enter(p.join(in))
		here := way{when: in[0].when, rare: in[0].rare}
		for _, w := range in[1:] {
			here.when, here.rare = p.derive(ir.Or, here.when, w.when), here.rare && w.rare
		}
		values := b.Values
		if n := len(values) - 1; n >= 0 && values[n].Op == ir.Store && b.End.Op == ir.Jump && p.skipEmpty(b.Succs[0]).To == end {
			values, here.store = values[:n], values[n]
		}
		for _, v := range values {
			if v.Op == ir.Store {
				p.addStores([]way{{when: here.when, store: v}, {}})
			} else {
				p.addSteps(step{when: here.when, extra: here.rare}, v)
			}
		}
		open = append(open, p.waysFrom(b, here)...)
	}
	p.addStores(open)
	return p.join(open)
}

// waysFrom returns the ways out of b, given the way in. One that leaves becomes a test.
func (p *path) waysFrom(b *ir.Block, in way) (ways []way) {
	for side, e := range b.Succs {
		w := in
		switch w.Edge = p.skipEmpty(e); {
		case p.leaves(e):
			p.addTest(b, 1-side, in.when)
			continue
		case b.End.Op == ir.Branch && p.stays(b.Succs[1-side]):
			w.when, w.rare = p.truth(b.End.Args[0], side == 0), in.rare || b.Likely == ir.Else-ir.Side(side)
			if p.choices = append(p.choices, w.when); in.when != nil {
				w.when = p.derive(ir.And, in.when, w.when)
			}
		}
		ways = append(ways, w)
	}
	return ways
}

// derive adds a step that the original loop does not have.
func (p *path) derive(op ir.Op, args ...*ir.Value) *ir.Value {
	v := p.g.NewValue(op, cmp.Or(op.Info().Type, args[len(args)-1].Type), args...)
	p.addSteps(step{extra: true}, v)
	return v
}

// truth returns a comparison that holds where the truth of cond is as wanted.
func (p *path) truth(cond *ir.Value, want bool) *ir.Value {
	if cond = p.source(cond); cond.Op != ir.Cmp && cond.Op != ir.FCmp {
		cond = p.derive(ir.Cmp, cond, p.g.Int(0))
		cond.Cond = ir.Ne
	}
	if want {
		return cond
	}
	opposite := p.derive(cond.Op, cond.Args...)
	opposite.Cond = cond.Cond.Negate(cond.Op)
	return opposite
}

// addStores makes the stores that some ways have held back, as one for each place.
func (p *path) addStores(ways []way) {
	var done []location
	for _, w := range ways {
		if w.store == nil || slices.Contains(done, locationOf(w.store)) {
			continue
		}
		done = append(done, locationOf(w.store))
		var old *ir.Value
		values := make([]*ir.Value, len(ways))
		for i, other := range ways {
			if other.store != nil && locationOf(other.store) == locationOf(w.store) {
				values[i] = other.store.Args[1]
				continue
			}
			if old == nil {
				old = p.reload(w.store)
			}
			values[i] = old
		}
		store := p.g.Clone(w.store)
		store.Args[1] = p.choose(ways, values, cmp.Or(old, values[0]))
		p.addSteps(step{}, store)
	}
}

// reload adds a load of what a store would replace.
func (p *path) reload(store *ir.Value) *ir.Value {
	old := p.derive(ir.Load, store.Args[0])
	old.Type, old.Width, old.Class = store.Width.Type(), store.Width, store.Class
	old.SetAddr(store.Addr())
	// Reading and writing a 32-bit float can change the bits of a NaN.
	p.spoilt = p.spoilt || store.Width == ir.Float32
	return old
}

// choose returns the value of whichever way is taken. Those that have usual need no condition.
func (p *path) choose(ways []way, values []*ir.Value, usual *ir.Value) *ir.Value {
	chosen := usual
	for i, v := range values {
		if p.source(v) != p.source(usual) {
			chosen = p.derive(ir.Select, ways[i].when, v, chosen)
		}
	}
	return chosen
}

// join returns one edge that stands for ways to the same block.
func (p *path) join(ways []way) ir.Edge {
	e := ir.To(ways[0].To)
	for i := range ways[0].Args {
		values := make([]*ir.Value, len(ways))
		for j, w := range ways {
			values[j] = p.source(w.Args[i])
		}
		arg := p.chooseAddend(ways, values)
		if arg == nil {
			arg = p.choose(ways, values, values[len(values)-1])
		}
		e.Args = append(e.Args, arg)
	}
	return e
}

// chooseAddend handles a total to which only one way adds. It makes the others add 0,
// so that the total can be kept in lanes. For any other values it returns nil.
func (p *path) chooseAddend(ways []way, values []*ir.Value) *ir.Value {
	for i, sum := range values {
		at := slices.IndexFunc(p.steps, func(s step) bool { return s.v == sum && s.when == ways[i].when })
		if op := unchecked(sum.Op); at < 0 || op != ir.Add && op != ir.Sub || p.occurrences(p.source(sum.Args[0]), values) != len(values)-1 {
			continue
		}
		// The old sum stays only if something else uses it, since the new one makes its check.
		s := p.steps[at]
		p.steps[at].replaced, s.v = true, p.g.Clone(sum)
		s.v.Args[1] = p.derive(ir.Select, ways[i].when, sum.Args[1], p.g.Int(0))
		p.steps = append(p.steps, s)
		return s.v
	}
	return nil
}

// dropUnused removes the conditions and sums that choices have left without a use.
func (p *path) dropUnused() {
	for i, s := range slices.Backward(p.steps) {
		if (s.replaced || s.v.Op.Is(ir.Pure) && (s.extra || s.v.Op.Is(ir.Condition))) && p.uses(s.v) == 0 &&
			!slices.ContainsFunc(p.steps, func(other step) bool { return other.when == s.v }) {
			p.steps = slices.Delete(p.steps, i, i+1)
			p.choices = slices.DeleteFunc(p.choices, func(cond *ir.Value) bool { return cond == s.v })
		}
	}
}
