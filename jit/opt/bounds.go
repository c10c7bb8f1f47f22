package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// An upperBound says that some value is below limit + slack.
type upperBound struct {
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
func (r *ranger) upperBounds(x *ir.Value) (bounds []upperBound) {
	for f := range r.facts.holding(r.cfg, x, r.Block) {
		switch {
		case f.cond == ir.Lt, f.cond == ir.ULt && r.of(f.other).lo >= 0:
			bounds = append(bounds, upperBound{f.other, 0})
		case f.cond == ir.Le:
			bounds = append(bounds, upperBound{f.other, 1})
		}
	}
	return bounds
}

// below reports whether x < y follows from the facts, give or take constants.
func (r *ranger) below(x, y *ir.Value) bool {
	base, c := r.offset(x)
	return slices.ContainsFunc(r.upperBounds(base), func(u upperBound) bool {
		limit, d := r.offset(u.limit)
		return u.limit == y && c+u.slack <= 0 || limit == y && c+d+u.slack <= 0
	})
}

// checkBeforeLoop tries to replace a bounds check of i + k, where i counts up to
// a limit and the rest is invariant, by checks of both ends before the loop.
func (r *ranger) checkBeforeLoop(guard *ir.Value) bool {
	cond, natural := guard.Args[0], r.cfg.LoopOf(r.Block)
	if natural == nil || cond.Op != ir.Cmp || cond.Cond != ir.ULt {
		return false
	}
	l := r.loops[natural]
	if l == nil {
		l = newLoop(r.Graph, r.cfg, natural)
		r.loops[natural] = l
	}
	length := cond.Args[1].Resolve()
	if !l.invariant(length) || r.of(length).lo < 0 || !l.everyRound(r.Block) || !l.mayCheckEarly(guard, r.options) {
		return false
	}
	counter, terms := l.linear(cond.Args[0].Unpinned(), nil)
	first := l.firstOfRising(counter)
	if first == nil {
		return false
	}
	bounds := r.upperBounds(counter)
	i := slices.IndexFunc(bounds, func(u upperBound) bool { return l.invariant(u.limit) })
	if i < 0 {
		return false
	}

	// Neither end overflows, so no index between them does.
	f := l.atPreheader(guard.Origin)
	index := func(i *ir.Value, c int64) *ir.Value {
		for _, term := range append(terms, f.Int(c)) {
			sum := f.Exiting(ir.AddChecked, l.entrySnapshot(), i, term)
			sum.Hoisted = sum.Hoisted || sum.Snap == l.entry
			i = sum
		}
		return i
	}
	l.checkEarly(f, f.CmpInt(ir.Ge, index(first, 0), 0))
	l.checkEarly(f, f.Cmp(ir.Le, index(bounds[i].limit, bounds[i].slack), length))
	return true
}

// linear splits v into one value that varies and the invariant terms added to it,
// in the order in which they are added.
func (l *loop) linear(v *ir.Value, terms []*ir.Value) (*ir.Value, []*ir.Value) {
	if v.Op == ir.Add || v.Op == ir.AddChecked {
		for i, a := range v.Args {
			if other := v.Args[1-i].Unpinned(); l.invariant(a) && !l.invariant(other) {
				return l.linear(other, slices.Insert(terms, 0, a.Resolve()))
			}
		}
	}
	return v, terms
}

// firstOfRising returns the first value of v if it is a parameter of the header
// that each iteration raises by one, and otherwise nil. The caller knows that v is
// below a limit in every iteration, so the addition cannot wrap.
func (l *loop) firstOfRising(v *ir.Value) *ir.Value {
	i := slices.Index(l.Header.Params, v)
	if i < 0 {
		return nil
	}
	for _, p := range l.cfg.Preds(l.Header) {
		if x, c := splitAdd(p.Edge().Args[i].Unpinned()); p.Block != l.preheader && (x != v || c != 1) {
			return nil
		}
	}
	return l.preheader.Succs[0].Args[i].Resolve()
}
