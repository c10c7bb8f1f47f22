package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// shortLoop is the most iterations that may pass without a poll, unless each has
// an element of an array to itself.
const shortLoop = 1 << 20

// dropPolls leaves one poll in each loop, and none in an innermost loop that soon ends.
func (r *ranger) dropPolls() {
	if r.cfg.Irreducible {
		return
	}
	for _, natural := range r.cfg.Loops {
		l := r.loopAt(natural)
		needed := r.options.KeepPolls || !l.simple() || !r.endsSoon(l)
		for _, b := range l.Blocks {
			if r.cfg.LoopOf(b) != natural {
				continue
			}
			b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool {
				if v.Op != ir.Poll || !needed {
					return v.Op == ir.Poll
				}
				needed = !l.everyRound(b)
				return false
			})
		}
	}
}

// simple reports whether l has no inner loop and no call that may take long.
func (l *loop) simple() bool {
	return !slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool {
		return l.cfg.LoopOf(b) != l.Loop || !b.Cold && slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Op.Is(ir.Call) })
	})
}

func (r *ranger) endsSoon(l *loop) bool {
	var counters []*ir.Value
	for _, p := range l.Header.Params {
		if step := l.stepOf(p); step != nil && (r.of(step).lo > 0 || r.of(step).hi < 0) {
			if span := r.of(p); uint64(span.hi-span.lo) <= shortLoop {
				return true
			}
			counters = append(counters, p)
		}
	}
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if v.Op != ir.Load && v.Op != ir.Store || v.Scale == 0 || !l.everyRound(b) || !l.invariant(v.Args[0]) {
				continue
			}
			if counter, _ := l.linear(v.Addr().Index.Unpinned(), nil); slices.Contains(counters, counter) {
				return true
			}
		}
	}
	return false
}
