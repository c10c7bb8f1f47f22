package opt

import (
	"math"
	"math/bits"

	"github.com/krait-lang/krait/jit/ir"
)

// A layout says how a plan's values sit in vectors. All its lanes have one size.
//
// A lane of fewer than 8 bytes holds the low bits of its integer. Those are all that
// sums, products, logic and stores need. Whatever else uses an integer, such as a
// comparison, needs it whole, so its interval must fit the lane.
type layout struct {
	size  int   // of a lane, in bytes
	lanes int64 // in a vector
	parts int64 // vectors in a round

	ranges      map[*ir.Value]interval // of the varying integers
	mayOverflow map[*ir.Value]bool     // the sums and differences to check in each lane
	// The uniform integers that lanes use are checked to be within assumed at the start.
	assumed     interval
	assumptions []*ir.Value
}

// iterations returns how many a round does.
func (l *layout) iterations() int64 { return l.lanes * l.parts }

func signedBits(n int) interval { return interval{-1 << (n - 1), 1<<(n-1) - 1} }

var int32s = interval{math.MinInt32, math.MaxInt32}

func (l *layout) signedLane() interval { return signedBits(8 * l.size) }

func (l *layout) unsignedLane() interval { return interval{0, math.MaxInt64 >> max(0, 63-8*l.size)} }

// holdsWhole reports whether the bits of a lane tell apart all of r.
func (l *layout) holdsWhole(r interval) bool {
	return r.within(l.signedLane()) || r.within(l.unsignedLane())
}

// chooseLayout finds the narrowest lanes that serve, and with them the weakest
// assumption. A number that meets small elements is likely to be small too.
func (p *plan) chooseLayout(vectorBytes int) bool {
	widest, elements := 8, noInt
	if len(p.elements) > 0 && !p.hasSerialSteps() {
		widest = 1
		for _, v := range p.elements {
			widest, elements = max(widest, v.Width.Size()), elements.union(widthRanges[v.Width])
		}
	}
	try := func(size int, assumed interval) bool {
		p.layout = layout{size: size, lanes: int64(vectorBytes / size), parts: 1, assumed: assumed}
		return p.measure()
	}
	for size := widest; size < 8; size *= 2 {
		if try(size, int32s) || try(size, signedBits(8*widest+2)) || try(size, elements) {
			return true
		}
	}
	return try(8, anyInt)
}

func (p *plan) rangeOf(v *ir.Value) interval {
	switch v = p.source(v); {
	case v.Op == ir.ConstInt:
		return interval{v.Aux, v.Aux}
	case v.Type != ir.I64 || p.shapes[v] == serial:
		return anyInt
	case v.Op.Is(ir.Condition):
		return interval{0, 1}
	case p.shapes[v] == uniform:
		return p.assumed
	case p.shapes[v] == affine:
		return signedBits(exactBits + 1)
	}
	return p.ranges[v]
}

// operand returns the range of v, on which the layout then relies.
func (p *plan) operand(v *ir.Value) interval {
	r := p.rangeOf(v)
	if v = p.source(v); p.shapes[v] == uniform && !v.IsConst() && r == p.assumed {
		p.assumptions = append(p.assumptions, v)
	}
	return r
}

// canRead reports whether the whole of v can be had, from its lanes if it has any.
func (p *plan) canRead(v *ir.Value) bool { return p.shape(v) == uniform || p.holdsWhole(p.rangeOf(v)) }

// measure finds the ranges of the varying values, and reports whether the lanes suffice.
func (p *plan) measure() bool {
	p.ranges, p.mayOverflow = map[*ir.Value]interval{}, map[*ir.Value]bool{}
	for _, s := range p.steps {
		switch v := s.v; {
		case p.shapes[v] != varying:
		case v.Type == ir.F64 && p.size < 8:
			return false
		case v.Op == ir.Load:
			p.ranges[v] = widthRanges[v.Width]
		case v.Op == ir.Store && p.isElement(v):
			if v.Width.Type() == ir.F64 && p.size < 8 {
				return false
			}
		case v.Op == ir.Store:
			if !p.canKeep(v.Args[1]) {
				return false
			}
		case !p.measureOperation(s):
			return false
		}
	}
	for _, v := range p.next {
		if !p.canKeep(v) {
			return false
		}
	}
	return true
}

// canKeep reports whether the value of v in the last iteration can outlive the vector loop.
func (p *plan) canKeep(v *ir.Value) bool {
	return p.shape(v) != varying || p.reductionOf(p.source(v)) != nil || p.canRead(v)
}

func (p *plan) measureOperation(s step) bool {
	v := s.v
	if r := p.reductionOf(v); r != nil {
		p.ranges[v] = anyInt
		return p.size == 8 || r.isSum() && p.holdsWhole(p.operand(r.term))
	}
	switch {
	case s.isTest():
		return p.canRead(v.Args[0])
	case v.Op == ir.Select:
		p.ranges[v] = p.operand(v.Args[1]).union(p.operand(v.Args[2]))
		return p.canRead(v.Args[0])
	}
	x, y := p.operand(v.Args[0]), p.operand(v.Args[len(v.Args)-1])
	p.ranges[v] = transfer(v.Op, x, y)
	_, constant := IntOf(v.Args[len(v.Args)-1])
	switch op := unchecked(v.Op); op {
	case ir.And, ir.Or, ir.Xor, ir.Not, ir.Neg:
		return true
	case ir.Cmp:
		return p.holdsWhole(x.union(y))
	case ir.Add, ir.Sub:
		return p.measureSum(v, x, y)
	case ir.Mul:
		if p.size == 8 {
			return p.multiplication(v) != never
		}
		_, fits := arithmetic(op, x, y)
		return p.size > 1 && (fits || op == v.Op)
	case ir.Shl:
		return p.size == 8 || constant
	case ir.Sar, ir.Shr:
		return p.size == 8 || constant && p.holdsWhole(x) && (op == ir.Sar || x.lo >= 0)
	}
	return p.size == 8
}

// measureSum decides whether a sum or difference is checked in its lanes. Numbers that
// are kept in 32 bits seldom outgrow them, so such lanes are checked rather than widened.
func (p *plan) measureSum(v *ir.Value, x, y interval) bool {
	r, fits := arithmetic(v.Op, x, y)
	switch {
	case !fits && v.Op.Is(ir.Exits):
		p.mayOverflow[v] = true
		return p.size == 8
	case p.size == 4 && !p.holdsWhole(r) && x.union(y).within(int32s) && !r.intersect(int32s).empty():
		p.mayOverflow[v], p.ranges[v] = true, r.intersect(int32s)
	}
	return true
}

// A multiplication is a way to multiply lanes of 8 bytes, which neither CPU can in general.
type multiplication uint8

const (
	never    multiplication = iota // a hash, whose factors are too large for the others
	byHalves                       // of factors that fit 32 bits
	byFloats                       // of factors that are floats already, or cheaply made so
)

func (p *plan) multiplication(v *ir.Value) multiplication {
	x, y := v.Args[0], v.Args[1]
	c, constant := IntOf(y)
	switch {
	case p.rangeOf(x).union(p.rangeOf(y)).within(int32s):
		return byHalves
	case constant && bits.Len64(uint64(max(c, ^c))) > 20:
		return never
	case p.comesAsFloats(x) && p.comesAsFloats(y):
		return byFloats
	case constant || v.Op.Is(ir.Exits):
		return byHalves
	}
	return never
}

func (p *plan) comesAsFloats(v *ir.Value) bool {
	v = p.source(v)
	return p.shapes[v] <= affine || isDivision(v.Op) || v.Op == ir.FloatToInt ||
		p.shapes[v] == varying && unchecked(v.Op) == ir.Mul && p.multiplication(v) == byFloats
}

// isNeedless reports whether a varying test can fail only where something else does.
func (p *plan) isNeedless(s step) bool {
	cond := p.source(s.v.Args[0])
	if cond.Op == ir.FCmp {
		// Lanes convert a float only if it is well within what an int can hold.
		size, limit := p.source(cond.Args[0]), p.source(cond.Args[1])
		return s.want && cond.Cond == ir.Lt && size.Op == ir.FAbs && limit.IsConst() && limit.Float() >= 1<<exactBits &&
			p.has(func(v *ir.Value) bool {
				return v.Op == ir.FloatToInt && p.shapes[v] == varying && p.source(v.Args[0]) == p.source(size.Args[0])
			})
	} else if cond.Op != ir.Cmp {
		return false
	}
	failing := cond.Cond
	if s.want {
		failing = failing.Negate(ir.Cmp)
	}
	return p.rangeOf(cond.Args[0]).satisfying(failing, p.rangeOf(cond.Args[1])).empty()
}
