package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// The vectoriser puts a second loop in front of an innermost one. Each round of that
// loop does several iterations, for as long as all of them would keep to one path and
// pass every check. It has no exits and stores nothing until it knows that, so
// whatever it cannot do, the original loop then does exactly.
//
// A plan is made in stages, which change nothing and of which any may give up:
//
//	vector_path.go    the instructions of an iteration, in a straight line
//	vector_choice.go  those of branches that go both ways
//	vector.go         the shape of each value
//	vector_memory.go  which accesses can meet
//	vector_reduce.go  the totals that can be kept in lanes
//	vector_size.go    how narrow the lanes can be
//	vector_cost.go    whether it pays
//
// vector_start.go then builds the checks that come first, vector_loop.go the loop,
// and vector_lanes.go its arithmetic.
func vectorise(g *ir.Graph, o *Options) {
	if o.VectorWords == 0 {
		return
	}
	cfg := withPreheaders(g)
	var plans []*plan
	for _, natural := range cfg.Loops {
		if natural.Header.Cold {
			continue
		}
		l := newLoop(g, cfg, natural)
		p, ok := newPlan(l, o, false)
		if !ok && p.forks {
			p, ok = newPlan(l, o, true)
		}
		if ok {
			plans = append(plans, p)
		}
	}
	for _, p := range plans {
		p.emit()
	}
}

// A shape says how a value changes from one iteration to the next.
type shape uint8

const (
	uniform shape = iota // not at all
	affine               // as the counter does
	varying              // in any way, so it is computed in the lanes of a vector
	serial               // from what it was in the iteration before, so it is computed lane by lane
	unread               // a parameter that the path does not use
)

// A plan says how to vectorise a loop.
type plan struct {
	path
	stride int64 // of the counter
	shapes map[*ir.Value]shape
	traffic
	reductions []reduction
	layout
}

// newPlan reports whether l can run in vectors. If eager is set, the path takes in
// even the choices that nearly always go one way.
func newPlan(l *loop, o *Options, eager bool) (*plan, bool) {
	p := &plan{path: path{loop: l, eager: eager}}
	return p, p.findPath() && p.findCounter() && p.classify() && p.independent() && p.chooseLayout(8*o.VectorWords) && p.pays()
}

func (p *plan) shape(v *ir.Value) shape { return p.shapes[p.source(v)] }

// strideOf returns the constant that the path adds to x to make next, or 0.
func (p *plan) strideOf(x, next *ir.Value) int64 {
	if y, c := splitAdd(p.source(next)); p.source(y) == x && -1024 < c && c < 1024 {
		return c
	}
	return 0
}

// findCounter finds the stride, and gives the header's parameters their shapes.
func (p *plan) findCounter() bool {
	p.shapes = map[*ir.Value]shape{}
	for i, param := range p.Header.Params {
		if p.stride == 0 {
			p.stride = p.strideOf(param, p.next[i])
		}
		switch {
		case p.next[i] == param:
		case p.stride != 0 && p.strideOf(param, p.next[i]) == p.stride:
			p.shapes[param] = affine
		case p.uses(param) > 0:
			p.shapes[param] = serial
		default:
			p.shapes[param] = unread
		}
	}
	return p.stride != 0
}

// classify gives each step its shape, and reports whether all can be vectorised.
func (p *plan) classify() bool {
	for _, s := range p.steps {
		v, widest := s.v, uniform
		for _, arg := range v.Args {
			widest = max(widest, p.shape(arg))
		}
		ok := true
		switch {
		case v.Op == ir.Load || v.Op == ir.Store:
			widest, ok = p.classifyAccess(v)
		case s.isTest():
			ok = !s.forks || widest == varying
		case !v.Op.Is(ir.Pure) && unchecked(v.Op) == v.Op || v.Op == ir.CallC || v.Op == ir.Result:
			return false
		case widest == serial && p.findReduction(v):
			widest = varying
		case widest == serial && !p.recurs(v) && p.hasLanes(v):
			widest = varying
		case widest == serial:
			ok = !isDivision(v.Op)
		case widest == affine && p.staysAffine(v):
		case widest != uniform:
			widest, ok = varying, p.hasLanes(v)
		}
		if !ok {
			return false
		}
		p.shapes[v] = widest
	}
	// What is safe on one side of a branch is safe on both only if no index or pointer chose it.
	return !slices.ContainsFunc(p.choices, func(cond *ir.Value) bool { return p.shapes[cond] != varying })
}

// recurs reports whether v depends on its own value in an earlier iteration.
func (p *plan) recurs(v *ir.Value) bool {
	seen := map[*ir.Value]bool{}
	var reaches func(x *ir.Value) bool
	reaches = func(x *ir.Value) bool {
		if x = p.source(x); seen[x] || x.Block != nil && p.invariant(x) {
			return x == v
		}
		seen[x] = true
		if x.Op == ir.Param {
			return reaches(p.nextOf(x))
		}
		return slices.ContainsFunc(x.Args, reaches)
	}
	return reaches(v)
}

func isDivision(op ir.Op) bool { return op >= ir.Div && op <= ir.FloorMod }

// staysAffine reports whether v adds a uniform to an affine value, or orders the two.
func (p *plan) staysAffine(v *ir.Value) bool {
	if len(v.Args) != 2 {
		return false
	}
	x, y := p.shape(v.Args[0]), p.shape(v.Args[1])
	switch unchecked(v.Op) {
	case ir.Add:
		return x != y
	case ir.Sub:
		return y == uniform
	case ir.Cmp:
		return x != y && v.Cond > ir.Ne && p.onlyTested(v)
	}
	return false
}

// hasLanes reports whether widen can handle the pure or checked operation v.
func (p *plan) hasLanes(v *ir.Value) bool {
	if slices.ContainsFunc(v.Args, func(x *ir.Value) bool { return x.Type == ir.Ptr }) {
		return false
	}
	switch unchecked(v.Op) {
	case ir.Cmp:
		// The comparison of an index may be what makes a later load safe.
		return p.shape(v.Args[0]) != affine && p.shape(v.Args[1]) != affine ||
			!p.has(func(v *ir.Value) bool { return v.Op == ir.Load && v.Scale != 0 })
	case ir.Mul, ir.UDiv, ir.URem, ir.FloorDiv, ir.FloorMod, ir.Shl, ir.Sar, ir.Shr, ir.Neg, ir.Not, ir.Select,
		ir.FCmp, ir.FNeg, ir.FAbs, ir.IntToFloat, ir.FloatToInt, ir.FloatToBits, ir.BitsToFloat:
		return true
	}
	return laneOps[unchecked(v.Op)] != ir.Invalid
}

// hasSerialSteps reports whether anything must be done lane by lane.
func (p *plan) hasSerialSteps() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return p.serialOperands(s) != nil })
}

// serialOperands returns the serial values that s needs in every iteration.
func (p *plan) serialOperands(s step) (operands []*ir.Value) {
	for _, arg := range s.v.Args {
		if p.shape(arg) == serial && !p.storesInPlace(s) && p.reductionOf(s.v) == nil {
			operands = append(operands, arg)
		}
	}
	return operands
}

// searches reports whether iterations on the path only advance counters, so that
// any number of them can be skipped.
func (p *plan) searches() bool {
	computed := func(v *ir.Value) bool { return p.shapes[v] > affine }
	return !p.hasSerialSteps() && !slices.ContainsFunc(p.next, computed) &&
		!p.has(func(v *ir.Value) bool { return v.Op == ir.Store && computed(v) })
}
