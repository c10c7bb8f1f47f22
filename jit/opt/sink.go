package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// sinkToCold moves arithmetic that only cold blocks need into the first of them.
func sinkToCold(g *ir.Graph, _ *Options) {
	cfg := g.Analyze()
	// users holds, for each value, the last block that dominates all its uses.
	users := make([]*ir.Block, g.NumValues())
	use := func(values []*ir.Value, b *ir.Block) {
		for _, v := range values {
			if users[v.ID] == nil {
				users[v.ID] = b
			} else if users[v.ID] != b {
				users[v.ID] = cfg.CommonDominator(users[v.ID], b)
			}
		}
	}
	visit := func(v *ir.Value) {
		if use(v.Args, v.Block); v.Snap != nil {
			use(v.Snap.Args, v.Block)
		}
	}
	for _, b := range slices.Backward(cfg.Order) {
		for _, e := range b.Succs {
			use(e.Args, b)
		}
		visit(b.End)
		for _, v := range slices.Backward(b.Values) {
			if cold := firstCold(cfg, b, users[v.ID]); cold != nil && v.Op.Is(ir.Pure) {
				v.Block, cold.Values = cold, slices.Insert(cold.Values, 0, v)
			}
			visit(v)
		}
		b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool { return v.Block != b })
		if b.Entry != nil {
			use(b.Entry.Args, b)
		}
	}
}

// firstCold returns the first cold block of from's own loop that lies on every path from
// there to user, or nil.
func firstCold(cfg *ir.CFG, from, user *ir.Block) (cold *ir.Block) {
	for b := user; b != nil && b != from; b = cfg.Idom(b) {
		if b.Cold && b.Entry == nil && cfg.LoopOf(b) == cfg.LoopOf(from) {
			cold = b
		}
	}
	return cold
}
