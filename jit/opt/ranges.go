package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// useRanges finds an interval for every integer, and with them removes overflow
// checks, settles comparisons and picks cheaper divisions.
//
// Intervals start empty and grow to a fixed point; those of block parameters are
// widened so that it comes soon. A use narrows its operand's interval by the facts
// that hold there. What is proved that way holds only in place, so this pass must
// come after everything that moves instructions.
func useRanges(g *ir.Graph, o *Options) {
	r := &ranger{
		Folder:  Folder{ir.NewBuilder(g)},
		options: o,
		cfg:     withPreheaders(g),
		loops:   map[*ir.Loop]*loop{},
	}
	r.facts = newFacts(g)
	r.ranges = slices.Repeat([]interval{noInt}, g.NumValues())
	for r.round = 0; r.sweep(); r.round++ {
	}
	clear(r.facts.about)
	for _, b := range r.cfg.Order {
		r.rewriteBlock(b)
	}
	r.dropPolls()
}

func (r *ranger) loopAt(natural *ir.Loop) *loop {
	if r.loops[natural] == nil {
		r.loops[natural] = newLoop(r.Graph, r.cfg, natural)
	}
	return r.loops[natural]
}

type ranger struct {
	Folder
	options *Options
	cfg     *ir.CFG
	facts   *facts
	ranges  []interval // by value ID
	loops   map[*ir.Loop]*loop
	round   int
	values  []*ir.Value // of the block in hand
}

const (
	exactRounds = 2  // sweeps before widening starts
	maxRounds   = 10 // sweeps before a parameter that still grows is given up
)

// sweep recomputes every interval, and reports whether another sweep is needed.
func (r *ranger) sweep() (again bool) {
	clear(r.facts.about)
	for _, p := range r.Entry.Params {
		r.ranges[p.ID] = anyInt
	}
	for _, b := range r.cfg.Order {
		r.Block = b
		r.facts.enter(r.cfg, b)
		for _, v := range b.Values {
			if v.Op == ir.Guard {
				r.facts.learn(v.Args[0], true, b, v)
			} else if v.Type == ir.I64 {
				r.ranges[v.ID] = r.compute(v)
			}
		}
		for side, e := range b.Succs {
			backward := r.cfg.Position(e.To) <= r.cfg.Position(b)
			again = r.flow(side, backward) && backward || again
		}
	}
	return again
}

// flow adds the arguments of an edge of the current block to their parameters,
// and reports whether any grew.
func (r *ranger) flow(side int, backward bool) (grew bool) {
	e, end := r.Block.Succs[side], r.Block.End
	for i, p := range e.To.Params {
		if p.Type != ir.I64 {
			continue
		}
		old, arg := r.ranges[p.ID], r.at(e.Args[i])
		if end.Op == ir.Branch {
			if op, c, x, y := r.facts.relation(end.Args[0], side == 0); op == ir.Cmp && x == e.Args[i].Unpinned() {
				arg = arg.satisfying(c, r.at(y))
			}
		}
		grown := old.union(arg)
		switch {
		case grown == old:
			continue
		case !backward || old.empty():
		case r.round >= maxRounds:
			grown = anyInt
		case r.round >= exactRounds || e.Args[i].Op == ir.AddChecked:
			grown = old.widen(grown)
		}
		r.ranges[p.ID], grew = grown, true
	}
	return grew
}

// of returns the interval of v wherever it is used.
func (r *ranger) of(v *ir.Value) interval {
	switch {
	case v.Op == ir.ConstInt:
		return interval{v.Aux, v.Aux}
	case v.Type != ir.I64 || int(v.ID) >= len(r.ranges):
		return anyInt
	}
	return r.ranges[v.ID]
}

// at returns the interval of v at the instruction in hand.
func (r *ranger) at(v *ir.Value) interval {
	v = v.Unpinned()
	bounds := r.of(v)
	if v.Type != ir.I64 {
		return bounds
	}
	excludesZero := false
	for f := range r.facts.holding(r.cfg, v, r.Block) {
		bounds = bounds.satisfying(f.cond, r.of(f.other))
		excludesZero = excludesZero || f.cond == ir.Ne && isInt(f.other, 0)
	}
	if excludesZero {
		bounds = bounds.satisfying(ir.Ne, interval{})
	}
	return bounds
}

func (r *ranger) compute(v *ir.Value) interval {
	switch {
	case v.Op.Is(ir.Condition):
		return interval{0, 1}
	case v.Op == ir.Load && r.options.Lengths.Has(v.Class):
		return lengths
	case v.Op == ir.Load:
		return widthRanges[v.Width]
	case v.Op == ir.Pin:
		return r.at(v.Args[0])
	case v.Op == ir.Select:
		return r.at(v.Args[1]).union(r.at(v.Args[2]))
	case len(v.Args) == 0 || v.Op == ir.Result:
		return anyInt
	}
	x, y := r.at(v.Args[0]), r.at(v.Args[len(v.Args)-1])
	if x.empty() || y.empty() {
		return noInt
	}
	return transfer(v.Op, x, y)
}

func (r *ranger) rewriteBlock(b *ir.Block) {
	r.facts.enter(r.cfg, b)
	r.values = append(r.values[:0], b.Values...)
	r.Block, b.Values = b, b.Values[:0]
	for _, v := range r.values {
		resolveArgs(v)
		r.Origin = v.Origin
		if w := r.rewrite(v); w != nil {
			v.ReplaceWith(w)
			if int(w.ID) >= len(r.ranges) {
				r.ranges = append(r.ranges, slices.Repeat([]interval{anyInt}, r.NumValues()-len(r.ranges))...)
				r.ranges[w.ID] = r.ranges[v.ID]
			}
		} else {
			b.Append(v)
		}
	}
	if b.End.Op == ir.Branch {
		if outcome, known := r.decide(b.End.Args[0].Resolve()); known {
			b.End.Args[0] = r.Bool(outcome)
		}
	}
}

// rewrite simplifies v in place, or returns a value to use instead.
func (r *ranger) rewrite(v *ir.Value) *ir.Value {
	switch v.Op {
	case ir.AddChecked, ir.SubChecked, ir.MulChecked:
		if r.fits(v) {
			v.Become(unchecked(v.Op), v.Args...)
		}
	case ir.Guard:
		cond := v.Args[0]
		outcome, known := r.decide(cond)
		if known && outcome || r.checkBeforeLoop(v) {
			v.Become(ir.Anchor)
		}
		r.facts.learn(cond, true, r.Block, v)
	case ir.Select:
		if outcome, known := r.decide(v.Args[0]); known {
			v.Args[0] = r.Bool(outcome)
		}
	case ir.And:
		if x, mask := r.at(v.Args[0]), r.at(v.Args[1]); mask.lo == mask.hi && mask.lo&(mask.lo+1) == 0 && 0 <= x.lo && x.hi <= mask.lo {
			return v.Args[0]
		}
	case ir.FloorDiv, ir.FloorMod, ir.UDiv, ir.URem:
		return r.divide(v, r.at(v.Args[0]), r.at(v.Args[1]))
	}
	return nil
}

// unchecked returns the wrapping form of op.
func unchecked(op ir.Op) ir.Op {
	if op >= ir.AddChecked && op <= ir.MulChecked {
		return op - ir.AddChecked + ir.Add
	}
	return op
}

func (r *ranger) fits(v *ir.Value) bool {
	_, fits := arithmetic(v.Op, r.at(v.Args[0]), r.at(v.Args[1]))
	return fits
}

// decide returns the outcome of cond at the instruction in hand, if that is certain.
func (r *ranger) decide(cond *ir.Value) (outcome, known bool) {
	switch cond.Op {
	case ir.AddOverflows, ir.SubOverflows, ir.MulOverflows:
		return false, r.fits(cond)
	case ir.FCmp:
		return false, false
	}
	_, c, x, y := r.facts.relation(cond, true)
	if x.Type != ir.I64 {
		return false, false
	}
	switch xs, ys := r.at(x), r.at(y); {
	case xs.empty() || ys.empty():
		return false, false
	case xs.satisfying(c.Negate(ir.Cmp), ys).empty():
		return true, true
	case xs.satisfying(c, ys).empty():
		return false, true
	case c == ir.ULt && xs.lo >= 0:
		return true, r.below(x, y)
	}
	return false, false
}
