package opt

import "github.com/krait-lang/krait/jit/ir"

// Rough costs, in simple instructions, of which a CPU does about five in a cycle.
const (
	floatCost  = 2
	divideCost = 30
	loopCost   = 2
	// These are the times until a serial value is ready.
	intWait   = 5
	floatWait = 10
	// A round has as many vectors as fit these limits, or one. More would leave too
	// many iterations over for the original loop.
	maxRoundCost  = 40
	maxRoundLanes = 12
)

// pays decides how many vectors a round has, and reports whether they save a third.
// Where they will often have to stop, only divisions save enough.
func (p *plan) pays() bool {
	var scalar, vector int64
	wanted := int64(2)
	for _, s := range p.steps {
		if !s.extra {
			scalar += p.scalarCost(s.v)
		}
		if vector += p.vectorCost(s); p.mayOverflow[s.v] || s.isTest() && p.shapes[s.v] == varying {
			wanted = 3 // to share the branch that tests for failures
		}
	}
	if !p.hasSerialSteps() {
		p.parts = max(1, min(wanted, maxRoundCost/max(vector, 1), maxRoundLanes/p.lanes))
	}
	divides := p.has(p.divides)
	return 3*max(vector*p.parts+loopCost, p.wait()*p.iterations()) < 2*(scalar+loopCost)*p.iterations() &&
		(!p.forks || divides && p.searches()) && (divides || len(p.elements) > 0)
}

// wait returns the time of an iteration's longest chain of serial steps, which vectors cannot shorten.
func (p *plan) wait() (longest int64) {
	ready := map[*ir.Value]int64{}
	for _, s := range p.steps {
		if v := s.v; p.shapes[v] == serial && (v.Type == ir.I64 || v.Type == ir.F64) {
			for _, arg := range v.Args {
				ready[v] = max(ready[v], ready[p.source(arg)])
			}
			if ready[v] += intWait; v.Type == ir.F64 {
				ready[v] += floatWait - intWait
			}
			longest = max(longest, ready[v])
		}
	}
	return longest
}

func (p *plan) divides(v *ir.Value) bool {
	return p.shapes[v] == varying && (isDivision(v.Op) || v.Op == ir.FDiv || v.Op == ir.FSqrt)
}

// scalarCost returns the cost of v in one iteration of the original loop.
func (p *plan) scalarCost(v *ir.Value) int64 {
	switch {
	case v.Op.Is(ir.Condition):
		return 0
	case p.divides(v):
		return divideCost
	case v.Type == ir.F64 && v.Op != ir.Load:
		return floatCost
	}
	return 1
}

// vectorCost returns the cost of a step for all the lanes of one vector.
func (p *plan) vectorCost(s step) int64 {
	v := s.v
	switch {
	case p.shapes[v] <= affine || p.storesInPlace(s):
		return 0
	case p.shapes[v] == serial:
		return (p.scalarCost(v) + transferCost(v)) * p.lanes
	}
	cost := max(1, p.scalarCost(v))
	switch {
	case p.isElement(v) && v.Width.Size() < p.size, p.reductionOf(v) != nil:
		cost = 2
	case p.mayOverflow[v], v.Op == ir.Sar:
		cost = 3
	case p.size == 8 && unchecked(v.Op) == ir.Mul, v.Op == ir.FloatToInt:
		cost = 4
	}
	for _, x := range p.serialOperands(s) {
		cost += transferCost(x) * p.lanes / 2
	}
	return cost
}

// transferCost returns the cost of moving v between a lane and a register of its own.
func transferCost(v *ir.Value) int64 {
	if v.Type == ir.F64 {
		return 1
	}
	return 3
}
