package backend

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// expandBumps gives each call of an allocator its inline fast path. That waits until
// now because any other call may use the same memory, which the optimiser cannot know.
func (l *lowerer) expandBumps() {
	bumps := func(v *ir.Value) bool { return v.Op == ir.CallGo && v.Helper.Bump != nil }
	for i, n := 0, len(l.Blocks); i < n; i++ {
		for b := l.Blocks[i]; ; {
			at := slices.IndexFunc(b.Values, bumps)
			if at < 0 {
				break
			}
			b = l.expandBump(b, at)
		}
	}
}

// expandBump splits b at the call b.Values[at], and returns the block that follows it.
func (l *lowerer) expandBump(b *ir.Block, at int) *ir.Block {
	call, fast, slow, rest := b.Values[at], l.NewBlock(), l.NewBlock(), l.NewBlock()
	fast.Cold, slow.Cold, rest.Cold = b.Cold, true, b.Cold
	for _, v := range b.Values[at+1:] {
		rest.Append(v)
	}
	rest.End, rest.Succs, rest.Likely = b.End, b.Succs, b.Likely
	rest.End.Block, b.Values = rest, b.Values[:at:at]
	l.results[resultKey{call, 0}] = l.AddParam(rest, ir.Ptr)

	state, size, words := call.Args[0], call.Args[1], call.Helper.Bump
	l.Block, l.Origin = b, call.Origin
	used := l.Load(ir.Int64, ir.Immutable, ir.At(state, words.Used))
	end := l.Op(ir.Add, used, size)
	l.Branch(l.Cmp(ir.ULe, end, l.Load(ir.Int64, ir.Immutable, ir.At(state, words.Limit))), ir.To(fast), ir.To(slow), ir.Then)

	l.Block = fast
	l.Store(ir.Int64, ir.Immutable, ir.At(state, words.Used), end)
	l.Jump(rest, l.AddPtr(ir.Addr{Base: l.Load(ir.Pointer, ir.Immutable, ir.At(state, words.Base)), Index: used, Scale: 1}))

	l.Block = slow
	l.Jump(rest, l.Result(slow.Append(l.Clone(call)), 0))
	return rest
}
