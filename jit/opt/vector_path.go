package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

const maxPath = 120

// A path is one way round a loop, as a straight line of steps.
type path struct {
	*loop
	eager bool // take in even the choices that are easy to predict

	steps   []step
	merged  map[*ir.Value]*ir.Value // the parameters of blocks along the way
	next    []*ir.Value             // the header's arguments at the end
	choices []*ir.Value             // the conditions of the branches of which it takes both sides
	// spoilt says that it has a store which cannot be undone where it is not wanted.
	spoilt bool
	// detours says that the loop has other ways round, and forks that one is not cold.
	detours, forks bool
}

// A step is an instruction of the path, or for a Branch its condition.
type step struct {
	v        *ir.Value
	want     bool      // Guard, Branch: the outcome that stays on the path
	forks    bool      // Branch: the other outcome stays in the loop and is not cold
	when     *ir.Value // within a choice: the condition under which it matters
	replaced bool      // by another that makes its check
	extra    bool      // the original loop seldom or never runs it
}

func (s step) isTest() bool { return s.v.Op == ir.Guard || s.v.Op == ir.Branch }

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

// findPath follows the likely way round the loop, and all ways through a short choice.
func (p *path) findPath() bool {
	p.merged = map[*ir.Value]*ir.Value{}
	for b := p.Header; p.cfg.LoopOf(b) == p.Loop && len(p.steps) < maxPath; {
		p.addSteps(step{}, b.Values...)
		e := p.pass(b)
		if b = e.To; b == nil || p.spoilt {
			return false
		}
		if b == p.Header {
			for _, arg := range e.Args {
				p.next = append(p.next, p.source(arg))
			}
			if p.choices != nil {
				p.dropUnused()
			}
			return true
		}
		p.enter(e)
	}
	return false
}

// enter gives the parameters of a block on the path their values.
func (p *path) enter(e ir.Edge) {
	for i, param := range e.To.Params {
		p.merged[param] = p.source(e.Args[i])
	}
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
func (p *path) stays(e ir.Edge) bool  { return !p.leaves(e) }

// pass adds the steps from the end of b to the next block of the path, and returns the
// edge to that. The edge leads nowhere if b has no likely successor.
func (p *path) pass(b *ir.Block) ir.Edge {
	if b.End.Op == ir.Jump {
		return b.Succs[0]
	}
	if blocks, end := p.findChoice(b); end != nil {
		return p.addChoice(b, blocks, end)
	}
	side := 0
	switch {
	case p.leaves(b.Succs[1]), p.stays(b.Succs[0]) && b.Likely == ir.Then:
	case p.leaves(b.Succs[0]), b.Likely == ir.Else:
		side = 1
	default:
		return ir.Edge{}
	}
	p.addTest(b, side, nil)
	return b.Succs[side]
}

// addTest adds a step that keeps to one side of b's branch.
func (p *path) addTest(b *ir.Block, side int, when *ir.Value) {
	other := b.Succs[1-side]
	p.steps = append(p.steps, step{v: b.End, want: side == 0, forks: p.stays(other), when: when})
	p.forks = p.forks || p.stays(other)
	p.detours = p.detours || p.cfg.Contains(p.Loop, other.To)
}
