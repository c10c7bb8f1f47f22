package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// hoistInvariants moves what does not change during a loop to its preheader,
// from the innermost loops outwards. A check that moves exits to the state at
// the head of the loop.
func hoistInvariants(g *ir.Graph, o *Options) { hoistLoops(g, o, false) }

// hoistBoldly also moves loads that the loop is merely unlikely to change (speculate.go).
// It needs equal bases to be one value, so it comes after they have been numbered.
func hoistBoldly(g *ir.Graph, o *Options) {
	hoistLoops(g, o, true)
	g.RemoveCheckpoints()
}

func hoistLoops(g *ir.Graph, o *Options, bold bool) {
	cfg := withPreheaders(g)
	for _, l := range slices.Backward(cfg.Loops) {
		h := hoister{loop: newLoop(g, cfg, l), options: o, writes: writesOf(l), loads: map[location]*ir.Value{}}
		h.sweep()
		if h.bold = bold; bold && h.held {
			h.detours, h.alwaysWritten = h.findDetours()
			for h.sweep() { // hoisting the base of a store can free the loads before it
			}
		}
	}
}

type hoister struct {
	*loop
	options *Options
	writes  *loopWrites
	loads   map[location]*ir.Value // those that have moved
	// held is set if the last sweep left a load with an invariant address in the loop.
	held bool

	bold          bool
	detours       []detour
	alwaysWritten ir.ClassSet // by the calls that are no detours
}

// sweep hoists what it can, and reports whether another sweep might hoist more.
func (h *hoister) sweep() bool {
	before := len(h.loads)
	h.held = false
	for _, b := range h.Blocks {
		if h.cfg.LoopOf(b) == h.Loop && !h.unlikely(b) && !h.unswitched(b) {
			b.Values = slices.DeleteFunc(b.Values, h.hoist)
		}
	}
	return h.held && len(h.loads) > before
}

// unlikely reports whether most iterations do without b. Those of a loop that mostly
// ends at once would only lose by what it hoists.
func (h *hoister) unlikely(b *ir.Block) bool {
	for ; b != h.Header && !b.Cold; b = h.cfg.Idom(b) {
		if from := h.cfg.Idom(b); from.End.Op == ir.Branch && len(h.cfg.Preds(b)) == 1 && from.Likely != ir.Either && from.Succs[from.Likely-ir.Then].To != b {
			return true
		}
	}
	return b.Cold
}

// unswitched reports whether b runs only for some outcome of a branch that is the
// same in every iteration. Its checks may well fail for the other outcome.
func (h *hoister) unswitched(b *ir.Block) bool {
	for ; !h.everyRound(b); b = h.cfg.Idom(b) {
		if end := h.cfg.Idom(b).End; end.Op == ir.Branch && h.invariant(end.Args[0]) {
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
	if !h.allInvariant(v.Args) {
		return false
	}
	switch v.Op {
	case ir.Load:
		at := locationOf(v)
		if moved := h.loads[at]; moved != nil {
			v.ReplaceWith(moved)
			return false
		}
		if same, other := h.writes.affect(v); same || other && (!h.bold || !h.assumeUnchanged(v)) {
			h.held = h.held || !same
			return false
		}
		h.loads[at] = v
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

// hoistParamGuard handles a guard that compares a constant with a parameter of the
// header, to which every back edge passes a constant that would pass: only the first
// value needs the check. That is the tag of a variable that keeps one type.
func (h *hoister) hoistParamGuard(v *ir.Value) bool {
	cond := v.Args[0]
	if cond.Op != ir.Cmp || !h.mayCheckEarly(v, h.options) {
		return false
	}
	param, want := cond.Args[0].Resolve(), cond.Args[1].Resolve()
	if param.Op != ir.Param || param.Block != h.Header || !want.IsConst() {
		return false
	}
	passes := func(x *ir.Value) bool { return x == param || x.IsConst() && holds(cond.Cond, x.Bits(), want.Bits()) }
	i := slices.Index(h.Header.Params, param)
	for _, p := range h.cfg.Preds(h.Header) {
		if p.Block != h.preheader && !h.always(p.Edge().Args[i], passes, 0) {
			return false
		}
	}
	f := h.atPreheader(v.Origin)
	token := h.checkEarly(f, f.Cmp(cond.Cond, h.preheader.Succs[0].Args[i], want))
	if cond.Cond == ir.Eq {
		param.ReplaceWith(want)
		v.ReplaceWith(token)
	} else {
		v.Become(ir.Anchor)
	}
	return true
}

// always reports whether each value that v can stand for passes a test.
func (h *hoister) always(v *ir.Value, passes func(*ir.Value) bool, depth int) bool {
	const maxDepth = 6
	switch v = v.Unpinned(); {
	case passes(v):
		return true
	case v.Op != ir.Param || v.Block == h.Header || h.invariant(v) || depth == maxDepth:
		return false
	}
	i := slices.Index(v.Block.Params, v)
	return !slices.ContainsFunc(h.cfg.Preds(v.Block), func(p ir.Pred) bool {
		arg := p.Edge().Args[i].Unpinned()
		return arg != v && !h.always(arg, passes, depth+1)
	})
}
