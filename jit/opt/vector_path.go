package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

const maxPath = 120

// A path is one way round a loop, as a straight line of steps.
type path struct {
	*loop
	eager bool // take in the arms of branches that are easy to predict, too

	steps  []step
	merged map[*ir.Value]*ir.Value // the parameters of blocks along the way
	next   []*ir.Value             // the header's arguments at the end
	// detours says that the loop has other ways round, and forks that one is not cold.
	detours, forks bool
}

// A step is an instruction of the path, or for a Branch its condition.
type step struct {
	v     *ir.Value
	want  bool // Guard, Branch: the outcome that stays on the path
	forks bool // Branch: the other outcome stays in the loop and is not cold
	arm   choiceArm
	extra bool // the original loop seldom or never runs it
}

func (s step) isTest() bool { return s.v.Op == ir.Guard || s.v.Op == ir.Branch }

// A choiceArm is one side of a branch of which both are on the path. Its steps matter
// only where the truth of cond is as given.
type choiceArm struct {
	cond  *ir.Value
	truth bool
}

// source returns the value that v stands for on the path.
func (p *path) source(v *ir.Value) *ir.Value {
	if v = v.Unpinned(); p.merged[v] != nil {
		return p.merged[v]
	}
	return v
}

// nextOf returns what a parameter of the header is in the next iteration.
func (p *path) nextOf(param *ir.Value) *ir.Value { return p.next[slices.Index(p.Header.Params, param)] }

func (p *path) has(match func(*ir.Value) bool) bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return match(s.v) })
}

func (p *path) occurrences(v *ir.Value, among []*ir.Value) (n int) {
	for _, x := range among {
		if p.source(x) == v {
			n++
		}
	}
	return n
}

// uses counts how often v is an argument, of a step or at the path's end.
func (p *path) uses(v *ir.Value) int { return p.usesBesides(v, func(step) bool { return false }) }

func (p *path) usesBesides(v *ir.Value, ignore func(step) bool) int {
	n := p.occurrences(v, p.next)
	for _, s := range p.steps {
		if !ignore(s) {
			n += p.occurrences(v, s.v.Args)
		}
	}
	return n
}

// onlyTested reports whether the path uses cond for guards and branches alone.
func (p *path) onlyTested(cond *ir.Value) bool { return p.usesBesides(cond, step.isTest) == 0 }

// findPath follows the likely way round the loop, and both ways round a short choice.
func (p *path) findPath() bool {
	p.merged = map[*ir.Value]*ir.Value{}
	for b := p.Header; p.cfg.LoopOf(b) == p.Loop && len(p.steps) < maxPath; {
		p.addSteps(step{}, b.Values...)
		e := b.Succs[0]
		if b.End.Op == ir.Branch {
			if e = p.bothArms(b); e.To == nil {
				e = p.likelyArm(b)
			}
			if e.To == nil {
				return false
			}
		}
		b = e.To
		for i, arg := range e.Args {
			if b == p.Header {
				p.next = append(p.next, p.source(arg))
			} else {
				p.merged[b.Params[i]] = p.source(arg)
			}
		}
		if b == p.Header {
			return true
		}
	}
	return false
}

// addSteps adds a step like s for each value that computes something.
func (p *path) addSteps(s step, values ...*ir.Value) {
	for _, v := range values {
		if v.Op != ir.Pin && v.Op != ir.Anchor && v.Op != ir.Poll {
			s.v, s.want = v, true
			p.steps = append(p.steps, s)
		}
	}
}

func (p *path) leaves(e ir.Edge) bool { return e.To.Cold || !p.cfg.Contains(p.Loop, e.To) }

func (p *path) likelyArm(b *ir.Block) ir.Edge {
	side := 0
	switch {
	case p.leaves(b.Succs[1]), !p.leaves(b.Succs[0]) && b.Likely == ir.Then:
	case p.leaves(b.Succs[0]), b.Likely == ir.Else:
		side = 1
	default:
		return ir.Edge{}
	}
	other := b.Succs[1-side]
	p.steps = append(p.steps, step{v: b.End, want: side == 0, forks: !p.leaves(other)})
	p.forks = p.forks || !p.leaves(other)
	p.detours = p.detours || p.cfg.Contains(p.Loop, other.To)
	return b.Succs[side]
}

// bothArms adds both arms of b's branch to the path, if they meet again at once.
// Results become selects, and a store that is not wanted stores what was there.
func (p *path) bothArms(b *ir.Block) ir.Edge {
	if b.Likely != ir.Either && !p.eager || slices.ContainsFunc(b.Succs, p.leaves) {
		return ir.Edge{}
	}
	var arms [2][]*ir.Value
	ends := [2]ir.Edge{b.Succs[0], b.Succs[1]}
	for i, e := range ends {
		if len(p.cfg.Preds(e.To)) == 1 && e.To.End.Op == ir.Jump {
			arms[i], ends[i] = e.To.Values, e.To.Succs[0]
		}
	}
	common := takeCommonStore(&arms)
	if ends[0].To != ends[1].To || slices.ContainsFunc(slices.Concat(arms[0], arms[1]), needsItsBranch) {
		return ir.Edge{}
	}

	cond := b.End.Args[0]
	for side, values := range arms {
		s := step{arm: choiceArm{cond, side == 0}, extra: b.Likely == ir.Else-ir.Side(side)}
		for _, v := range values {
			if v.Op == ir.Store {
				old := p.g.NewValue(ir.Load, v.Width.Type(), v.Args[0])
				old.Width, old.Class = v.Width, v.Class
				old.SetAddr(v.Addr())
				p.addSteps(step{arm: s.arm, extra: true}, old)
				v = p.storing(v, p.choose(s.arm, v.Args[1], old))
			}
			p.addSteps(s, v)
		}
	}
	first := choiceArm{cond, true}
	if common[0] != nil {
		p.addSteps(step{}, p.storing(common[0], p.choose(first, common[0].Args[1], common[1].Args[1])))
	}
	e, results := ir.To(ends[0].To), slices.Concat(ends[0].Args, ends[1].Args)
	for i := range ends[0].Args {
		e.Args = append(e.Args, p.join(cond, p.source(ends[0].Args[i]), p.source(ends[1].Args[i]), results))
	}
	return e
}

// needsItsBranch reports whether v cannot be made harmless where it is not wanted.
// Reading and writing a 32-bit float can change the bits of a NaN.
func needsItsBranch(v *ir.Value) bool {
	return v.Op.Is(ir.Call) || v.Op == ir.Store && (v.Scale == 0 || v.Width == ir.Float32)
}

// takeCommonStore removes the stores that end both arms, if they are to one place.
func takeCommonStore(arms *[2][]*ir.Value) (stores [2]*ir.Value) {
	if len(arms[0]) == 0 || len(arms[1]) == 0 {
		return stores
	}
	x, y := arms[0][len(arms[0])-1], arms[1][len(arms[1])-1]
	if x.Op != ir.Store || y.Op != ir.Store || x.Class != y.Class || !locationOf(x).same(locationOf(y)) {
		return stores
	}
	arms[0], arms[1] = arms[0][:len(arms[0])-1], arms[1][:len(arms[1])-1]
	return [2]*ir.Value{x, y}
}

// storing returns a copy of a store that writes x.
func (p *path) storing(store, x *ir.Value) *ir.Value {
	store = p.g.Clone(store)
	store.Args[1] = x
	return store
}

// choose returns x where arm is taken, and elsewhere other.
func (p *path) choose(arm choiceArm, x, other *ir.Value) *ir.Value {
	if p.source(x) == p.source(other) {
		return x
	}
	if !arm.truth {
		x, other = other, x
	}
	choice := p.g.NewValue(ir.Select, x.Type, arm.cond, x, other)
	p.addSteps(step{arm: arm, extra: true}, choice)
	return choice
}

// join returns x where cond holds and elsewhere y, which are among the results of its
// arms. If one only adds to the other, the addend is chosen instead, so that a total
// can be kept in lanes.
func (p *path) join(cond, x, y *ir.Value, results []*ir.Value) *ir.Value {
	for i, s := range p.steps {
		sum, total := x, y
		if !s.arm.truth {
			sum, total = y, x
		}
		if op := unchecked(sum.Op); s.v == sum && s.arm.cond == cond && (op == ir.Add || op == ir.Sub) &&
			p.source(sum.Args[0]) == total && p.uses(sum) == 0 && p.occurrences(sum, results) == 1 {
			p.steps, s.v = slices.Delete(p.steps, i, i+1), p.g.Clone(sum)
			s.v.Args[1] = p.choose(s.arm, sum.Args[1], p.g.Int(0))
			p.steps = append(p.steps, s)
			return s.v
		}
	}
	return p.choose(choiceArm{cond, true}, x, y)
}
