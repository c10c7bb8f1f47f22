package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// hoistInvariants moves what does not change during a loop to its preheader,
// from the innermost loops outwards. A check that moves exits to the state at
// the head of the loop.
func hoistInvariants(g *ir.Graph, o *Options) {
	cfg := withPreheaders(g)
	for _, l := range slices.Backward(cfg.Loops) {
		h := hoister{loop: newLoop(g, cfg, l), options: o}
		h.run()
	}
}

type hoister struct {
	*loop
	options *Options
	called  ir.ClassSet // what the loop's calls write
	stores  []location
	stored  ir.ClassSet // the classes of stores
	primed  []location
}

func (h *hoister) run() {
	for _, b := range h.Blocks {
		for _, v := range b.Values {
			if v.Op != ir.Store {
				h.called |= v.Writes()
			} else if v.Writes() != 0 {
				h.stores, h.stored = append(h.stores, locationOf(v)), h.stored|v.Writes()
			}
		}
	}
	for _, b := range h.Blocks {
		if h.cfg.LoopOf(b) != h.Loop || b.Cold || h.unswitched(b) {
			continue
		}
		b.Values = slices.DeleteFunc(b.Values, h.hoist)
	}
}

// unswitched reports whether b runs only for some outcome of a branch that is the
// same in every iteration. Its checks may well fail for the other outcome.
func (h *hoister) unswitched(b *ir.Block) bool {
	for ; !h.everyRound(b); b = h.cfg.Idom(b) {
		if end := h.cfg.Idom(b).End; b.Cold || end.Op == ir.Branch && h.invariant(end.Args[0]) {
			return true
		}
	}
	return false
}

// hoist moves v to the preheader if it can, and reports whether it did.
func (h *hoister) hoist(v *ir.Value) bool {
	resolveArgs(v)
	if v.Op == ir.Guard && h.hoistParamGuard(v) {
		return false
	}
	if slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return !h.invariant(a) }) {
		return false
	}
	switch v.Op {
	case ir.Load:
		if !h.hoistLoad(v) {
			return false
		}
	case ir.Guard, ir.AddChecked, ir.SubChecked, ir.MulChecked:
		if !h.mayCheckEarly(v, h.options) {
			return false
		}
		v.Snap, v.Hoisted = h.entrySnapshot(), true
	default:
		if !v.Op.Is(ir.Pure) || v.Op == ir.Copy {
			return false
		}
	}
	h.preheader.Append(v)
	return true
}

// hoistLoad reports whether nothing in the loop can change what v loads. If only
// stores to the very same word can, it copies v to the preheader, so that
// forwardMemory finds a value on every path to v.
func (h *hoister) hoistLoad(v *ir.Value) bool {
	if v.Reads()&h.called != 0 {
		return false
	}
	if v.Reads()&h.stored == 0 {
		return true
	}
	at, written := locationOf(v), false
	for _, s := range h.stores {
		if s.same(at) {
			written = true
		} else if s.mayAlias(at) {
			return false
		}
	}
	if written && !slices.Contains(h.primed, at) {
		h.primed = append(h.primed, at)
		h.preheader.Append(h.g.Clone(v))
	}
	return !written
}

// hoistParamGuard handles a guard that a parameter of the header equals a
// constant which every back edge passes: only the first value needs the check.
// That is the type tag of a variable that the loop keeps storing one type in.
func (h *hoister) hoistParamGuard(v *ir.Value) bool {
	cond := v.Args[0]
	if cond.Op != ir.Cmp || cond.Cond != ir.Eq || !h.mayCheckEarly(v, h.options) {
		return false
	}
	param, want := cond.Args[0].Resolve(), cond.Args[1].Resolve()
	if param.Op != ir.Param || param.Block != h.Header || !want.IsConst() {
		return false
	}
	i := slices.Index(h.Header.Params, param)
	for _, p := range h.cfg.Preds(h.Header) {
		if p.Block != h.preheader && !h.carries(p.Edge().Args[i], param, want, 0) {
			return false
		}
	}
	f := h.atPreheader(v.Origin)
	token := h.checkEarly(f, f.Cmp(ir.Eq, h.preheader.Succs[0].Args[i], want))
	param.ReplaceWith(want)
	v.ReplaceWith(token)
	return true
}

// carries reports whether v is always either param or want.
func (h *hoister) carries(v, param, want *ir.Value, depth int) bool {
	const maxDepth = 6
	switch v = v.Resolve(); {
	case v == param || v == want:
		return true
	case v.Op != ir.Param || v.Block == h.Header || h.invariant(v) || depth == maxDepth:
		return false
	}
	i := slices.Index(v.Block.Params, v)
	return !slices.ContainsFunc(h.cfg.Preds(v.Block), func(p ir.Pred) bool {
		arg := p.Edge().Args[i].Resolve()
		return arg != v && !h.carries(arg, param, want, depth+1)
	})
}
