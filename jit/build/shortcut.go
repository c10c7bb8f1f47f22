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

// countUp builds a loop that runs body for i from start while i < end, with some more
// variables, and leaves it early unless body's goOn holds. It returns the final i and
// variables. It does not poll, so it must end soon or run through an array.
func (b *builder) countUp(start, end *ir.Value, first words, body func(i *ir.Value, vars words) (goOn *ir.Value, next words)) (*ir.Value, words) {
	head, after := b.NewBlock(), b.NewBlock()
	leaveUnless := func(cond *ir.Value, likely ir.Side) {
		next, out := b.NewBlock(), b.NewBlock()
		b.Branch(cond, ir.To(next), ir.To(out), likely)
		b.Block = out
		b.Jump(after, head.Params...)
		b.Block = next
	}
	first = append(words{start}, first...)
	for _, v := range first {
		b.AddParam(head, v.Type)
		b.AddParam(after, v.Type)
	}
	b.Jump(head, first...)
	b.Block = head
	i := head.Params[0]
	leaveUnless(b.Cmp(ir.Lt, i, end), ir.Then)
	goOn, next := body(b.Pin(i, b.Anchor()), head.Params[1:])
	leaveUnless(goOn, ir.Either)
	b.Jump(head, append(words{b.OpInt(ir.Add, i, 1)}, next...)...)
	b.Block = after
	return after.Params[0], after.Params[1:]
}

// forEach is countUp from 0 to n.
func (b *builder) forEach(n *ir.Value, body func(i *ir.Value)) {
	b.countUp(b.Int(0), n, nil, func(i *ir.Value, _ words) (*ir.Value, words) {
		body(i)
		return b.Int(1), nil
	})
}
