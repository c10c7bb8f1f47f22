package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// findPath follows the likely way round the loop, and both ways round a short choice.
func (p *plan) findPath() bool {
	for b := p.Header; p.cfg.LoopOf(b) == p.Loop && len(p.path) < maxPath; {
		p.addSteps(b.Values)
		e := b.Succs[0]
		if b.End.Op == ir.Branch {
			if e = p.bothArms(b); e.To == nil {
				e = p.likelyArm(b)
			}
			if e.To == nil {
				return false
			}
		}
		if b, p.next = e.To, p.sources(e.Args); b == p.Header {
			return true
		}
		for i, param := range b.Params {
			p.merged[param] = p.next[i]
		}
	}
	return false
}

func (p *plan) addSteps(values []*ir.Value) {
	for _, v := range values {
		if v.Op != ir.Pin && v.Op != ir.Anchor && v.Op != ir.Poll {
			p.path = append(p.path, step{v, true})
		}
	}
}

func (p *plan) leaves(e ir.Edge) bool { return e.To.Cold || !p.cfg.Contains(p.Loop, e.To) }

func (p *plan) likelyArm(b *ir.Block) ir.Edge {
	side := 0
	switch {
	case p.leaves(b.Succs[1]), !p.leaves(b.Succs[0]) && b.Likely == ir.Then:
	case p.leaves(b.Succs[0]), b.Likely == ir.Else:
		side = 1
	default:
		return ir.Edge{}
	}
	p.path = append(p.path, step{b.End, side == 0})
	return b.Succs[side]
}

// bothArms adds both arms of b's branch to the path, if they meet again at once and
// either may be taken or one stores an element. Results become selects, and a store
// that is not wanted stores what was there. A check that fails in an unwanted arm
// only stops the vectors.
func (p *plan) bothArms(b *ir.Block) ir.Edge {
	var arms [2][]*ir.Value
	ends := [2]ir.Edge{b.Succs[0], b.Succs[1]}
	for i, e := range ends {
		if p.leaves(e) {
			return ir.Edge{}
		}
		if len(p.cfg.Preds(e.To)) == 1 && e.To.End.Op == ir.Jump {
			arms[i], ends[i] = e.To.Values, e.To.Succs[0]
		}
	}
	all := slices.Concat(arms[0], arms[1])
	storesElement := slices.ContainsFunc(all, func(v *ir.Value) bool { return v.Op == ir.Store && v.Scale == 8 })
	if ends[0].To != ends[1].To || b.Likely != ir.Either && (!storesElement || isRemainderTest(b.End.Args[0])) ||
		slices.ContainsFunc(all, func(v *ir.Value) bool { return v.Op == ir.Store && v.Scale != 8 || v.Op.Is(ir.Call) }) {
		return ir.Edge{}
	}

	cond := b.End.Args[0]
	p.choices = append(p.choices, cond)
	choose := func(side int, x, other *ir.Value) *ir.Value {
		if p.source(x) == p.source(other) {
			return x
		}
		choice := p.g.NewValue(ir.Select, x.Type, cond, x, x)
		choice.Args[2-side] = other
		p.path = append(p.path, step{v: choice})
		return choice
	}
	for side, values := range arms {
		for _, v := range values {
			if v.Op == ir.Store {
				old := p.g.NewValue(ir.Load, v.Width.Type(), v.Args[0])
				old.Width, old.Class = v.Width, v.Class
				old.SetAddr(v.Addr())
				p.path = append(p.path, step{v: old})
				v = p.g.Clone(v)
				v.Args[1] = choose(side, v.Args[1], old)
			}
			p.addSteps([]*ir.Value{v})
		}
	}
	e := ir.To(ends[0].To)
	for i, arg := range ends[0].Args {
		e.Args = append(e.Args, choose(0, arg, ends[1].Args[i]))
	}
	return e
}
