package opt

import (
	"math"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// A reduction is a total that each iteration combines with a term, and does not use
// otherwise. Where the order cannot matter, each word of a vector keeps a subtotal, and
// those are combined with the total when the vector loop ends.
type reduction struct {
	total, term *ir.Value // total is a parameter of the header
	// step makes the next total. For a minimum or maximum it is a Select, and test its condition.
	step, test *ir.Value
	beyond     ir.Cond // how a term that replaces such a total compares with it: Lt or Gt
}

// While a checked sum starts within totalBits and each subtotal stays within
// subtotalBits, no sum of the original loop overflows. Subtotals start from
// subtotalBias, which puts that range at the bottom of int64, so one comparison checks it.
// Terms within smallTermBits need no check, since there are at most maxElements.
const (
	totalBits     = 63
	subtotalBits  = 59
	smallTermBits = 33
	subtotalBias  = math.MinInt64 + 1<<(subtotalBits-1)
)

func (r *reduction) isSum() bool {
	return unchecked(r.step.Op) == ir.Add || unchecked(r.step.Op) == ir.Sub
}

// reductionOf returns the reduction of which v is the step or the test, or nil.
func (p *plan) reductionOf(v *ir.Value) *reduction {
	if i := slices.IndexFunc(p.reductions, func(r reduction) bool { return r.step == v || r.test == v }); i >= 0 {
		return &p.reductions[i]
	}
	return nil
}

// findReduction reports whether v is part of a reduction, which it adds to the plan.
func (p *plan) findReduction(v *ir.Value) bool {
	if len(v.Args) != 2 {
		return p.reductionOf(v) != nil
	}
	r := reduction{total: p.source(v.Args[0]), term: p.source(v.Args[1]), step: v}
	if p.shapes[r.term] == serial && unchecked(v.Op) != ir.Sub {
		r.total, r.term = r.term, r.total
	}
	i := slices.Index(p.Header.Params, r.total)
	if i < 0 || p.shapes[r.total] != serial || p.shapes[r.term] > varying {
		return false
	}
	var ok bool
	switch unchecked(v.Op) {
	case ir.Add, ir.Sub, ir.And, ir.Or, ir.Xor:
		ok = p.next[i] == v && p.uses(r.total) == 1
	case ir.Cmp, ir.FCmp:
		r.step, r.test = p.next[i], v
		ok = p.findExtreme(&r) && p.uses(r.total) == 2 && p.uses(v) == 1 && r.total.Type != ir.Ptr
	}
	// The total may be stored, because only its last value is.
	if ok = ok && p.usesBesides(r.step, storesField) == 1; ok {
		p.reductions = append(p.reductions, r)
	}
	return ok
}

func storesField(s step) bool { return s.v.Op == ir.Store && s.v.Scale == 0 }

// findExtreme reports whether r keeps the least or the greatest term, and notes which.
// A float must be strictly beyond the total to replace it, so that a NaN never does.
func (p *plan) findExtreme(r *reduction) bool {
	if r.step.Op != ir.Select || p.source(r.step.Args[0]) != r.test {
		return false
	}
	c, x, y := r.test.Cond, p.source(r.step.Args[1]), p.source(r.step.Args[2])
	if x == r.total {
		c, x, y = c.Negate(r.test.Op), y, x
	}
	if p.source(r.test.Args[0]) == r.total {
		c = c.Swap()
	}
	if r.beyond = c; r.test.Op == ir.Cmp && (c == ir.Le || c == ir.Ge) {
		r.beyond = c.Negate(ir.Cmp).Swap()
	}
	return x == r.term && y == r.total && (r.beyond == ir.Lt || r.beyond == ir.Gt)
}

// merge returns the operation that combines subtotals, unless r is an extreme.
func (r *reduction) merge() ir.Op {
	if r.isSum() {
		return ir.Add
	}
	return r.step.Op
}

// mergeLanes combines two vectors of subtotals.
func (r *reduction) mergeLanes(f Folder, a, b *ir.Value) *ir.Value {
	if r.test == nil {
		return f.Lanewise(laneOps[r.merge()], 8, a, b)
	}
	greater, x, y := ir.VGt, b, a
	if r.test.Op == ir.FCmp {
		greater = ir.VFGt
	}
	if r.beyond == ir.Lt {
		x, y = y, x
	}
	return f.Lanewise(ir.VSelect, 8, f.Lanewise(greater, 8, x, y), b, a)
}

// reduce applies the terms of the part in hand to its subtotals.
func (w *widener) reduce(r *reduction) {
	if r.isSum() {
		w.subtotals[r] = append(w.subtotals[r], w.addTerms(r))
		return
	}
	first := w.start.atFirst(r.total)
	if r.step.Op == ir.Xor {
		first = w.Int(0)
	}
	subtotals := w.carry(w.splat(first))
	subtotals.next, w.subtotals[r] = r.mergeLanes(w.Folder, subtotals.now, w.number(r.term)), append(w.subtotals[r], subtotals)
	// Only the order could tell which of two zeros is kept.
	if r.term.Type == ir.F64 && r.term.Op != ir.FAbs {
		w.failIfNegative(w.lanewise(ir.VEq, w.vector(r.term), w.signBits()))
	}
}

func (w *widener) addTerms(r *reduction) *variable {
	subtotals := w.carry(w.word(subtotalBias))
	subtotals.next = w.wordwise(laneOps[unchecked(r.step.Op)], subtotals.now, w.sumsOfWords(r.term))
	if r.step.Op.Is(ir.Exits) {
		w.start.assume(r.total, signedBits(totalBits))
		if !w.rangeOf(r.term).within(signedBits(smallTermBits)) {
			w.failIfNegative(w.wordwise(ir.VGt, subtotals.next, w.word(math.MinInt64+1<<subtotalBits-1)))
		}
	}
	return subtotals
}

// lift returns what is added to the narrow lanes of a term to make them unsigned.
func (w *widener) lift(term *ir.Value) int64 {
	if w.size == 8 {
		return 0
	}
	return max(0, -w.rangeOf(term).lo)
}

// sumsOfWords returns in each word the sum of the lifted lanes of term that lie there.
func (w *widener) sumsOfWords(term *ir.Value) *ir.Value {
	sums := w.number(term)
	if lift := w.lift(term); lift != 0 {
		sums = w.lanewise(ir.VAdd, sums, w.constant(lift))
	}
	for half := w.size; half < 8; half *= 2 {
		low, odd := w.splatOfSize(w.Int(1<<(8*half)-1), 2*half), w.wordwise(ir.VShr, sums, w.word(int64(8*half)))
		if half < 4 {
			odd = w.wordwise(ir.VAnd, odd, low)
		}
		sums = w.wordwise(ir.VAdd, w.wordwise(ir.VAnd, sums, low), odd)
	}
	return sums
}

// finalTotal combines r's total with its subtotals, once the vector loop has ended.
func (w *widener) finalTotal(r *reduction) *ir.Value {
	f, total, words := w.done, w.start.atFirst(r.total), int(w.lanes)*w.size/8
	merged := w.subtotals[r][0].last
	for _, subtotals := range w.subtotals[r][1:] {
		merged = r.mergeLanes(f, merged, subtotals.last)
	}
	for i := range words {
		if subtotal := f.Lane(total.Type, merged, i); r.test == nil {
			total = f.Op(r.merge(), total, subtotal)
		} else {
			total = f.Select(f.Cmp(r.beyond, subtotal, total), subtotal, total)
		}
	}
	if r.isSum() {
		total = f.Op(unchecked(r.step.Op), total, f.OpInt(ir.Mul, w.progress.last, -w.lift(r.term)*w.stride))
		return f.OpInt(ir.Sub, total, w.parts*int64(words)*subtotalBias)
	}
	return total
}
