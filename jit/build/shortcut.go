package build

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/opt"
)

// A shortcut is a chain of tests that share one way out.
type shortcut struct {
	*builder
	slow, merged *ir.Block
}

// attempt builds fast, and a cold slow for when one of its requirements fails. They
// meet again within the instruction, as the arms of choose do.
func (b *builder) attempt(fast func(shortcut) words, slow func() words) words {
	s, snap := shortcut{b, b.NewBlock(), b.NewBlock()}, b.snap
	s.slow.Cold = true
	s.finish(fast(s)...)
	b.Block, b.snap = s.slow, snap
	s.finish(slow()...)
	b.Block, b.snap = s.merged, snap
	return s.merged.Params
}

// require goes on only if cond holds, and returns a token for Pin.
func (s shortcut) require(cond *ir.Value) *ir.Value {
	if c, ok := opt.IntOf(cond); ok && c != 0 {
		return cond
	}
	next, fail := s.NewBlock(), s.NewBlock()
	s.Branch(cond, ir.To(next), ir.To(fail), ir.Then)
	s.Block, fail.Cold = fail, true
	s.Jump(s.slow)
	s.Block = next
	return s.Anchor()
}

func (s shortcut) finish(results ...*ir.Value) {
	for _, r := range results[len(s.merged.Params):] {
		s.AddParam(s.merged, r.Type)
	}
	s.Jump(s.merged, results...)
}

// finishIf ends the shortcut with what then builds, if cond holds.
func (s shortcut) finishIf(cond *ir.Value, then func() words) {
	yes, no := s.NewBlock(), s.NewBlock()
	s.Branch(cond, ir.To(yes), ir.To(no), ir.Either)
	s.Block = yes
	s.finish(then()...)
	s.Block = no
}

// countUp builds a loop that runs body for i from start while i < end, and leaves
// it, with the final i, early if body's result does not hold. It must end soon,
// because it does not poll.
func (b *builder) countUp(start, end *ir.Value, body func(i *ir.Value) (goOn *ir.Value)) *ir.Value {
	head, inside, again, after := b.NewBlock(), b.NewBlock(), b.NewBlock(), b.NewBlock()
	leave := func(cond *ir.Value, next *ir.Block) {
		out := b.NewBlock()
		b.Branch(cond, ir.To(next), ir.To(out), ir.Either)
		b.Block = out
		b.Jump(after, head.Params[0])
		b.Block = next
	}
	i := b.AddParam(head, ir.I64)
	b.AddParam(after, ir.I64)
	b.Jump(head, start)
	b.Block = head
	leave(b.Cmp(ir.Lt, i, end), inside)
	leave(body(b.Pin(i, b.Anchor())), again)
	b.Jump(head, b.OpInt(ir.Add, i, 1))
	b.Block = after
	return after.Params[0]
}
