package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// A bound is the number limit + slack.
type bound struct {
	limit *ir.Value
	slack int64
}

// small bounds the constants in symbolic bounds, so that their sums are exact.
const small = 1 << 20

// offset returns x and c such that v is exactly x + c.
func (r *ranger) offset(v *ir.Value) (x *ir.Value, c int64) {
	if x, c := splitAdd(v); -small < c && c < small && (v.Op == ir.AddChecked || x != v && r.fits(v)) {
		return x, c
	}
	return v, 0
}

// upperBounds lists what the facts at the instruction in hand say that x is below.
func (r *ranger) upperBounds(x *ir.Value) (bounds []bound) {
	for f := range r.facts.holding(r.cfg, x, r.Block) {
		switch {
		case f.cond == ir.Lt, f.cond == ir.ULt && r.of(f.other).lo >= 0:
			bounds = append(bounds, bound{f.other, 0})
		case f.cond == ir.Le:
			bounds = append(bounds, bound{f.other, 1})
		}
	}
	return bounds
}

// below reports whether x < y follows from the facts, give or take constants.
func (r *ranger) below(x, y *ir.Value) bool {
	base, c := r.offset(x)
	return slices.ContainsFunc(r.upperBounds(base), func(u bound) bool {
		limit, d := r.offset(u.limit)
		return u.limit == y && c+u.slack <= 0 || limit == y && c+d+u.slack <= 0
	})
}

// checkBeforeLoop tries to replace a bounds check of i + k, where i counts towards
// a limit and the rest is invariant, by checks of both ends before the loop.
func (r *ranger) checkBeforeLoop(guard *ir.Value) bool {
	cond, natural := guard.Args[0], r.cfg.LoopOf(r.Block)
	if natural == nil || cond.Op != ir.Cmp || cond.Cond != ir.ULt {
		return false
	}
	l := r.loopAt(natural)
	length := cond.Args[1].Resolve()
	if !l.invariant(length) || r.of(length).lo < 0 || !l.everyRound(r.Block) || !l.mayCheckEarly(guard, r.options) {
		return false
	}
	counter, terms := l.linear(cond.Args[0].Unpinned(), nil)
	first, limit, byBranch := r.extent(l, counter)
	if first == nil {
		return false
	}

	// Neither end overflows, so no index between them does.
	f := l.atPreheader(guard.Origin)
	index := func(i *ir.Value, c int64) *ir.Value {
		for _, t := range append(terms, term{ir.AddChecked, f.Int(c)}) {
			sum := f.Exiting(t.op, l.entrySnapshot(), i, t.value)
			sum.Hoisted = sum.Hoisted || sum.Snap == l.entry
			i = sum
		}
		return i
	}
	l.checkEarly(f, f.CmpInt(ir.Ge, index(first.limit, first.slack), 0))
	l.checkEarly(f, f.Cmp(ir.Le, index(limit.limit, limit.slack), length))
	if v := cond.Args[0].Unpinned(); v != counter && v.Block == r.Block && byBranch {
		v.Become(unchecked(v.Op), v.Args...)
	}
	return true
}

// extent returns invariant bounds such that low <= v < high at the instruction in
// hand, if v is a counter that runs from one towards the other. It cannot wrap round,
// because its step is checked or the ranges say so. If the bounds come from a branch,
// they hold in the whole block.
func (r *ranger) extent(l *loop, v *ir.Value) (low, high *bound, byBranch bool) {
	step := l.stepOf(v)
	if step == nil {
		return nil, nil, false
	}
	steps := r.at(step)
	if _, fits := arithmetic(ir.Add, r.at(v), steps); !fits && !l.checksStep(v) {
		return nil, nil, false
	}
	for f := range r.facts.holding(r.cfg, v, r.Block) {
		switch c := f.cond; {
		case !l.invariant(f.other):
			continue
		case steps.lo >= 0 && (c == ir.Lt || c == ir.ULt && r.of(f.other).lo >= 0):
			low, high = &bound{l.first(v), 0}, &bound{f.other, 0}
		case steps.lo >= 0 && c == ir.Le:
			low, high = &bound{l.first(v), 0}, &bound{f.other, 1}
		case steps.hi <= 0 && c == ir.Gt:
			low, high = &bound{f.other, 1}, &bound{l.first(v), 1}
		case steps.hi <= 0 && c == ir.Ge:
			low, high = &bound{f.other, 0}, &bound{l.first(v), 1}
		default:
			continue
		}
		// The earliest fact ends the loop. Later ones are checks against other lengths.
		byBranch = f.guard == nil
	}
	return low, high, byBranch
}

// checksStep reports whether every back edge passes the counter v a checked sum.
func (l *loop) checksStep(v *ir.Value) bool {
	i := slices.Index(l.Header.Params, v)
	return !slices.ContainsFunc(l.cfg.Preds(l.Header), func(p ir.Pred) bool {
		return p.Block != l.preheader && p.Edge().Args[i].Unpinned().Op != ir.AddChecked
	})
}

// A term is an invariant that is added or subtracted.
type term struct {
	op    ir.Op // AddChecked or SubChecked
	value *ir.Value
}

// linear splits v into one value that varies and the terms applied to it, in order.
func (l *loop) linear(v *ir.Value, terms []term) (*ir.Value, []term) {
	op := ir.AddChecked
	switch v.Op {
	case ir.Sub, ir.SubChecked:
		op = ir.SubChecked
	case ir.Add, ir.AddChecked:
	default:
		return v, terms
	}
	x, y := v.Args[0].Unpinned(), v.Args[1].Unpinned()
	if op == ir.AddChecked && l.invariant(x) {
		x, y = y, x
	}
	if l.invariant(x) || !l.invariant(y) {
		return v, terms
	}
	return l.linear(x, slices.Insert(terms, 0, term{op, y}))
}

// stepOf returns what each iteration adds to v, if v is a parameter of the header and
// that is always the same invariant. Otherwise it returns nil.
func (l *loop) stepOf(v *ir.Value) (step *ir.Value) {
	i := slices.Index(l.Header.Params, v)
	if i < 0 {
		return nil
	}
	for _, p := range l.cfg.Preds(l.Header) {
		if p.Block == l.preheader {
			continue
		}
		x, terms := l.linear(p.Edge().Args[i].Unpinned(), nil)
		if x != v || len(terms) != 1 || terms[0].op != ir.AddChecked || step != nil && step != terms[0].value {
			return nil
		}
		step = terms[0].value
	}
	return step
}

// first returns the value of a parameter of the header in the first iteration.
func (l *loop) first(param *ir.Value) *ir.Value {
	return l.preheader.Succs[0].Args[slices.Index(l.Header.Params, param)].Resolve()
}
