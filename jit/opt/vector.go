package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// The vectoriser puts a second loop in front of an innermost one. That loop does
// several iterations at once for as long as all of them would take the likely path
// and pass every check. It has no exits and stores nothing until it knows that, so
// whatever it cannot do, the original loop then does exactly.
//
// Each value on the path has one of these shapes.
type shape uint8

const (
	uniform shape = iota // the same in every iteration
	affine               // the counter plus something uniform
	varying              // computed in the lanes of a vector
	serial               // depends on the iteration before, so computed lane by lane
	carried              // a parameter that the path does not use
)

// A step is an instruction of the path, or for a Branch its condition.
type step struct {
	v    *ir.Value
	want bool // Guard, Branch: the outcome that stays on the path
}

// A plan says how to vectorise a loop.
type plan struct {
	*loop
	lanes   int64
	path    []step
	merged  map[*ir.Value]*ir.Value // the parameters of blocks along the path
	next    []*ir.Value             // the header's arguments at the path's end
	choices []*ir.Value             // the conditions of which both arms are on the path
	shapes  map[*ir.Value]shape

	counter *ir.Value
	stride  int64

	sums     []sum
	accesses []*ir.Value // loads and stores of consecutive elements
	exposed  []*ir.Value // uniform loads that those stores may reach
	// The path has stores of vectors, serial values, divisions, and a branch on a
	// varying value whose other side stays in the loop.
	stores, hasSerial, divides, forks bool
	scalarCost, vectorCost            int64
}

// Rough costs, in simple instructions.
const (
	divideCost   = 30
	floatAddWait = 10 // of a serial value
	loopCost     = 2
	maxPath      = 120
)

func vectorise(g *ir.Graph, o *Options) {
	if o.Lanes == 0 {
		return
	}
	cfg := withPreheaders(g)
	var plans []*plan
	for _, natural := range cfg.Loops {
		p := &plan{loop: newLoop(g, cfg, natural), lanes: int64(o.Lanes), merged: map[*ir.Value]*ir.Value{}, shapes: map[*ir.Value]shape{}}
		if !natural.Header.Cold && p.findPath() && p.findCounter() && p.classify() && p.pays() {
			plans = append(plans, p)
		}
	}
	for _, p := range plans {
		p.emit()
	}
}

// source returns the value that v stands for on the path.
func (p *plan) source(v *ir.Value) *ir.Value {
	if v = v.Unpinned(); p.merged[v] != nil {
		return p.merged[v]
	}
	return v
}

func (p *plan) sources(values []*ir.Value) []*ir.Value {
	list := make([]*ir.Value, len(values))
	for i, v := range values {
		list[i] = p.source(v)
	}
	return list
}

func (p *plan) shape(v *ir.Value) shape { return p.shapes[p.source(v)] }

// strideOf returns the constant that the path adds to parameter i, or 0.
func (p *plan) strideOf(i int) int64 {
	if x, c := splitAdd(p.next[i]); p.source(x) == p.Header.Params[i] && -1024 < c && c < 1024 {
		return c
	}
	return 0
}

// findCounter picks the counter, and gives the header's parameters their shapes.
func (p *plan) findCounter() bool {
	used := map[*ir.Value]bool{}
	for _, s := range p.path {
		for _, arg := range p.sources(s.v.Args) {
			used[arg] = true
		}
	}
	for i, param := range p.Header.Params {
		if p.counter == nil && p.strideOf(i) != 0 {
			p.counter, p.stride = param, p.strideOf(i)
		}
	}
	for i, param := range p.Header.Params {
		switch {
		case p.next[i] == param:
		case p.strideOf(i) == p.stride:
			p.shapes[param] = affine
		case used[param] || slices.Contains(p.next, param):
			p.shapes[param], p.hasSerial = serial, true
		default:
			p.shapes[param] = carried
		}
	}
	return p.counter != nil
}

// classify gives each step its shape, and reports whether all can be vectorised.
func (p *plan) classify() bool {
	for _, s := range p.path {
		v, widest := s.v, uniform
		for _, arg := range v.Args {
			widest = max(widest, p.shape(arg))
		}
		ok := true
		switch {
		case v.Op == ir.Load || v.Op == ir.Store:
			widest, ok = p.classifyAccess(v)
		case v.Op == ir.Guard || v.Op == ir.Branch:
			stays := v.Op == ir.Branch && !slices.ContainsFunc(v.Block.Succs, p.leaves)
			p.forks = p.forks || stays
			ok = !stays || widest == varying
		case !v.Op.Is(ir.Pure) && unchecked(v.Op) == v.Op || v.Op == ir.CallC || v.Op == ir.Result:
			return false
		case widest == serial && p.findSum(v):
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
		p.count(v, widest)
	}
	// What is safe in one arm is safe in both only if no index or pointer chose it.
	return p.independent() && !slices.ContainsFunc(p.choices, func(cond *ir.Value) bool { return p.shape(cond) != varying })
}

func isDivision(op ir.Op) bool { return op >= ir.Div && op <= ir.FloorMod }

// staysAffine reports whether v adds a uniform to an affine value, or orders the two.
func (p *plan) staysAffine(v *ir.Value) bool {
	if len(v.Args) != 2 || slices.ContainsFunc(p.sources(v.Args), func(x *ir.Value) bool { return x.Op == ir.Cmp }) {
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

// onlyTested reports whether the path uses cond for guards and branches alone.
func (p *plan) onlyTested(cond *ir.Value) bool {
	return !slices.Contains(p.next, cond) && !slices.Contains(p.choices, cond) && !slices.ContainsFunc(p.path, func(s step) bool {
		return s.v.Op != ir.Guard && s.v.Op != ir.Branch && slices.Contains(p.sources(s.v.Args), cond)
	})
}

func (p *plan) classifyAccess(v *ir.Value) (shape, bool) {
	a := v.Addr()
	switch {
	case p.shape(a.Base) != uniform:
		return 0, false
	case a.Index == nil || p.shape(a.Index) == uniform:
		if v.Op == ir.Store {
			return max(affine, p.shape(v.Args[1])), true
		}
		return uniform, true
	}
	p.accesses = append(p.accesses, v)
	if v.Op == ir.Store {
		if p.stores = true; p.shape(v.Args[1]) == serial {
			return 0, false
		}
	}
	return varying, p.shape(a.Index) == affine && a.Scale == 8 && (v.Width == ir.Int64 || v.Width == ir.Float64) && p.stride*p.stride == 1
}

// independent reports whether the only accesses that can meet involve
// consecutive elements, so that their distances are checked as the loop starts.
func (p *plan) independent() bool {
	var loaded, stored, storedOnce ir.ClassSet
	for _, v := range p.accesses {
		stored |= v.Writes()
	}
	for _, s := range p.path {
		switch v := s.v; {
		case slices.Contains(p.accesses, v):
		case v.Op == ir.Store:
			storedOnce |= ir.Classes(v.Class)
		case v.Reads()&stored != 0:
			p.exposed = append(p.exposed, v)
		default:
			loaded |= v.Reads()
		}
	}
	for i, v := range p.accesses {
		if storedOnce.Has(v.Class) {
			return false
		}
		for _, earlier := range p.accesses[:i] {
			x, c := splitAdd(p.source(v.Addr().Index))
			y, d := splitAdd(p.source(earlier.Addr().Index))
			low, high := hazard(earlier, v)
			distance := (8*(c-d) + v.Aux - earlier.Aux) * p.stride
			if p.source(v.Args[0]) == p.source(earlier.Args[0]) && x == y && low <= distance && distance < high {
				return false
			}
		}
	}
	return loaded&storedOnce == 0
}

// hazard returns the distances in bytes, from one access forwards to one that comes
// later in an iteration, at which vectors would be wrong or wait for a store.
func hazard(earlier, later *ir.Value) (low, high int64) {
	const window = 256
	switch {
	case earlier.Class != later.Class || earlier.Op == ir.Load && later.Op == ir.Load:
		return 0, 0
	case later.Op == ir.Load:
		return -window, 1
	}
	return 1, window
}

func (p *plan) count(v *ir.Value, s shape) {
	cost := int64(1)
	switch {
	case v.Op.Is(ir.Condition):
		cost = 0
	case s == varying && (isDivision(v.Op) || v.Op == ir.FDiv || v.Op == ir.FSqrt):
		cost, p.divides = divideCost, true
	case s == serial && v.Type == ir.F64:
		cost = floatAddWait
	}
	p.scalarCost += cost * p.lanes
	switch {
	case s == serial && v.Op != ir.Store:
		p.vectorCost += (cost + 1) * p.lanes
	case p.isSum(v):
		p.vectorCost += cost + 1
	case s == varying && v.Type != ir.F64 && v.Op != ir.Load && v.Op != ir.Store && (v.Op.Is(ir.Exits) || isDivision(v.Op) || v.Op == ir.Mul):
		p.vectorCost += cost + 3
	case s == varying || v.Op == ir.Store:
		p.vectorCost += max(cost, 1)
	}
}

// searches reports whether iterations on the path only advance counters, so that
// any number of them can be skipped.
func (p *plan) searches() bool {
	return !p.stores && !p.hasSerial &&
		!slices.ContainsFunc(p.next, func(v *ir.Value) bool { return p.shape(v) > affine }) &&
		!slices.ContainsFunc(p.path, func(s step) bool { return s.v.Op == ir.Store && p.shapes[s.v] > affine })
}

// pays reports whether vectors save a third. Where they will often have to stop,
// only divisions save enough.
func (p *plan) pays() bool {
	return 3*(p.vectorCost+loopCost) < 2*(p.scalarCost+loopCost*p.lanes) && (!p.forks || p.divides && p.searches()) &&
		(p.divides || len(p.accesses) > 0)
}
