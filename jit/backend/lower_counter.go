package backend

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// delayCounters moves to the end of a loop the increments that come early in it. An
// iterator advances before the body runs, which would keep both i and i+1 in
// registers throughout. Snapshots that want i+1 take i and an addend instead.
func (l *lowerer) delayCounters() {
	cfg := l.Analyze()
	if len(cfg.Loops) == 0 {
		return
	}
	delayed := make([]bool, l.NumValues())
	for _, loop := range cfg.Loops {
		l.delayCountersOf(cfg, loop, delayed)
	}
	var last *ir.Snapshot
	useAddends := func(v *ir.Value) {
		if v.Snap == nil || v.Snap == last {
			return
		}
		last = v.Snap
		for i, arg := range last.Args {
			if arg = arg.Unpinned(); delayed[arg.ID] {
				if last.Addends == nil {
					last.Addends = make([]int64, len(last.Args))
				}
				last.Args[i], last.Addends[i] = arg.Args[0].Unpinned(), arg.Args[1].Aux
			}
		}
	}
	for _, b := range cfg.Order {
		for _, v := range b.Values {
			useAddends(v)
		}
		useAddends(b.End)
	}
	l.RemoveTrivialParams()
}

func (l *lowerer) delayCountersOf(cfg *ir.CFG, loop *ir.Loop, delayed []bool) {
	header := loop.Header
	back := slices.DeleteFunc(slices.Clone(cfg.Preds(header)), func(p ir.Pred) bool { return !cfg.Contains(loop, p.Block) })
	var latch *ir.Block
	for i, p := range header.Params {
		next := back[0].Edge().Args[i].Unpinned()
		if next.Op != ir.Add || next.Args[0].Unpinned() != p || next.Args[1].Op != ir.ConstInt || !usedAfter(p, next, loop) ||
			slices.ContainsFunc(back, func(e ir.Pred) bool { return e.Edge().Args[i].Unpinned() != next }) {
			continue
		}
		if latch == nil {
			latch = l.NewBlock()
			for _, p := range header.Params {
				l.AddParam(latch, p.Type)
			}
			l.Block = latch
			l.Jump(header, latch.Params...)
		}
		delayed[next.ID], latch.Succs[0].Args[i] = true, l.Op(ir.Add, p, next.Args[1])
	}
	if latch != nil {
		for _, e := range back {
			e.Edge().To = latch
		}
	}
}

// usedAfter reports whether an instruction of the loop that comes after next uses p.
func usedAfter(p, next *ir.Value, loop *ir.Loop) bool {
	isP := func(v *ir.Value) bool { return v.Unpinned() == p }
	after := false
	for _, b := range loop.Blocks[slices.Index(loop.Blocks, next.Block):] {
		for _, v := range b.Values {
			if after && slices.ContainsFunc(v.Args, isP) {
				return true
			}
			after = after || v == next
		}
	}
	return false
}
