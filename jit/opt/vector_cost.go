package opt

import "github.com/krait-lang/krait/jit/ir"

// Rough costs, in simple instructions.
const (
	divideCost   = 30
	floatAddWait = 10 // of a serial value
	loopCost     = 2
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
	return 3*(vector*p.parts+loopCost) < 2*(scalar+loopCost)*p.iterations() &&
		(!p.forks || divides && p.searches()) && (divides || len(p.elements) > 0)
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
	case p.shapes[v] == serial && v.Type == ir.F64:
		return floatAddWait
	}
	return 1
}

// vectorCost returns the cost of a step for all the lanes of one vector.
func (p *plan) vectorCost(s step) int64 {
	switch v := s.v; {
	case p.shapes[v] <= affine || p.storesInPlace(s):
		return 0
	case p.shapes[v] == serial:
		return (p.scalarCost(v) + 1) * p.lanes
	case p.divides(v):
		return divideCost
	case p.isElement(v) && v.Width.Size() < p.size:
		return 2
	case p.reductionOf(v) != nil:
		return 2
	case p.mayOverflow[v], v.Op == ir.Sar:
		return 3
	case p.size == 8 && unchecked(v.Op) == ir.Mul, v.Op == ir.FloatToInt:
		return 4
	}
	return 1
}
