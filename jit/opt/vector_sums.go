package opt

import (
	"math"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// An integer total that a loop only adds to, or subtracts from, is kept as one subtotal
// in each lane, and those are added to it when the vector loop ends.
//
// While the total starts within totalLimit of 0 and each subtotal stays within
// subtotalLimit, no sum of the original loop overflows. Subtotals start from
// subtotalBias, which puts that range at the bottom of int64, so one comparison checks it.
const (
	totalLimit    = 1 << 62
	subtotalLimit = 1 << 59
	subtotalBias  = math.MinInt64 + subtotalLimit
)

// A sum is the step that makes the next value of parameter i of the header.
type sum struct {
	i          int
	step, term *ir.Value
}

// findSum reports whether v is a sum, and if so adds it to the plan.
func (p *plan) findSum(v *ir.Value) bool {
	i, op := slices.Index(p.next, v), unchecked(v.Op)
	if i < 0 || op != ir.Add && op != ir.Sub || v.Type != ir.I64 {
		return false
	}
	total, term := p.source(v.Args[0]), p.source(v.Args[1])
	if op == ir.Add && term == p.Header.Params[i] {
		total, term = term, total
	}
	if total != p.Header.Params[i] || p.shapes[total] != serial || p.shapes[term] > varying || p.uses(total) != 1 || p.uses(v) != 1 {
		return false
	}
	p.sums = append(p.sums, sum{i, v, term})
	return true
}

// uses counts the steps, and the arguments at the path's end, that take v.
func (p *plan) uses(v *ir.Value) int {
	operands := slices.Concat(p.next, p.choices)
	for _, s := range p.path {
		operands = append(operands, p.sources(s.v.Args)...)
	}
	return len(slices.DeleteFunc(operands, func(x *ir.Value) bool { return x != v }))
}

func (p *plan) isSum(v *ir.Value) bool {
	return slices.ContainsFunc(p.sums, func(s sum) bool { return s.step == v })
}

// withSubtotals gives b a further parameter for each sum.
func (w *widener) withSubtotals(b *ir.Block) *ir.Block {
	for range w.sums {
		w.AddParam(b, ir.Vec)
	}
	return b
}

// startSums checks the totals, and returns the first subtotals.
func (w *widener) startSums() (subtotals []*ir.Value) {
	for _, s := range w.sums {
		if s.step.Op.Is(ir.Exits) {
			w.requireAtStart(w.CmpInt(ir.Ge, w.OpInt(ir.Add, w.start.Params[s.i], totalLimit), 0))
		}
		subtotals = append(subtotals, w.splat(w.Int(subtotalBias)))
	}
	return subtotals
}

// advanceSums applies a vector of terms to the subtotals of body.
func (w *widener) advanceSums(body *ir.Block) (subtotals []*ir.Value) {
	for k, s := range w.sums {
		next := w.lanewise(laneOps[unchecked(s.step.Op)], body.Params[len(w.next)+k], w.number(s.term))
		if s.step.Op.Is(ir.Exits) {
			w.failIfNegative(w.lanewise(ir.VGt, next, w.splat(w.Int(subtotalBias+subtotalLimit-1))))
		}
		subtotals = append(subtotals, next)
	}
	return subtotals
}

// endSums returns the header's arguments, given those and the subtotals.
func (w *widener) endSums(params []*ir.Value) []*ir.Value {
	args := slices.Clone(params[:len(w.next)])
	for k, s := range w.sums {
		for lane := range int(w.lanes) {
			args[s.i] = w.Op(ir.Add, args[s.i], w.Lane(ir.I64, params[len(w.next)+k], lane))
		}
		args[s.i] = w.OpInt(ir.Sub, args[s.i], w.lanes*subtotalBias)
	}
	return args
}
