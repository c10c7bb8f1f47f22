package build

import (
	"slices"

	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/opt"
)

// guard exits to the start of the instruction unless cond holds. It returns a
// token for Pin.
func (b *builder) guard(cond *ir.Value) *ir.Value {
	if c, ok := opt.IntOf(cond); ok && c != 0 {
		return cond
	}
	if b.Stress != nil {
		b.stress()
	}
	return b.Exiting(ir.Guard, b.snapshot(), cond)
}

// stress adds an exit that is taken when the stress countdown runs out.
func (b *builder) stress() {
	defer func(origin int32) { b.Origin = origin }(b.Origin)
	b.because(Planned)
	countdown := ir.At(address(b, b.Stress), 0)
	left := b.OpInt(ir.Sub, b.Load(ir.Int64, classStress, countdown), 1)
	b.Store(ir.Int64, classStress, countdown, left)
	b.Guard(b.CmpInt(ir.Gt, left, 0), b.snapshot())
}

// Store is ir.Builder.Store, after which the instruction cannot start again.
func (b *builder) Store(w ir.Width, c ir.Class, a ir.Addr, x *ir.Value) *ir.Value {
	b.affected = true
	return b.Builder.Store(w, c, a, x)
}

// CallGo is ir.Builder.CallGo, after which the instruction cannot start again.
func (b *builder) CallGo(h *ir.Helper, snap *ir.Snapshot, args ...*ir.Value) *ir.Value {
	b.affected = true
	if h.Writes != 0 || slices.Contains(h.Results, ir.Pointer) {
		b.callInZone()
	}
	return b.Builder.CallGo(h, snap, args...)
}

// checked applies an operation that exits if it overflows.
func (b *builder) checked(op ir.Op, x, y *ir.Value) *ir.Value {
	return b.Exiting(op, b.snapshot(), x, y)
}

// leave ends the path with an exit to the instruction at which the state is.
func (b *builder) leave(reason Reason) {
	if reason != Unexplored {
		b.because(reason)
	} else {
		// The exit belongs to the branch that led here.
		branch := b.Origins[b.Origin]
		branch.Reason = Unexplored
		b.Origin, b.Origins = int32(len(b.Origins)), append(b.Origins, branch)
		b.Block.Cold = b.Block.Cold || len(b.Block.Values) == 0 && b.Block != b.Entry
	}
	b.Exit(b.snapshot())
}

// fork builds both outcomes of a condition, each on its own copy of the state.
func (b *builder) fork(cond *ir.Value, likely ir.Side, then, otherwise func()) {
	if c, ok := opt.IntOf(cond); ok {
		if c == 0 {
			then = otherwise
		}
		then()
		return
	}
	s, in, snap, origin := b.state, b.in, b.snap, b.Origin
	yes, no := b.NewBlock(), b.NewBlock()
	b.Branch(cond, ir.To(yes), ir.To(no), likely)
	b.state, b.Block = s.clone(), yes
	then()
	b.state, b.in, b.Block, b.snap, b.Origin = s, in, no, snap, origin
	otherwise()
}

// unless builds the usual outcome of a condition, and a cold one for when it fails.
func (b *builder) unless(cond *ir.Value, rare, usual func()) {
	_, constant := opt.IntOf(cond)
	b.fork(cond, ir.Then, usual, func() {
		b.Block.Cold, b.rare = b.Block.Cold || !constant, b.rare || !constant
		rare()
	})
}

// words is the result of one arm of a choice.
type words = []*ir.Value

// choose builds two arms that meet again within the instruction, and returns the
// words that the one taken gives. The arms must leave the state alone. If the
// first is the likely one, the second is cold.
func (b *builder) choose(cond *ir.Value, likely ir.Side, then, otherwise func() words) words {
	merged, affected := b.NewBlock(), false
	arm := func(build func() words) func() {
		return func() {
			results := build()
			for _, r := range results[len(merged.Params):] {
				b.AddParam(merged, r.Type)
			}
			b.Jump(merged, results...)
			affected = affected || b.affected
		}
	}
	s, snap, rare := b.state, b.snap, b.rare
	if likely == ir.Then {
		b.unless(cond, arm(otherwise), arm(then))
	} else {
		b.fork(cond, likely, arm(then), arm(otherwise))
	}
	b.state, b.Block, b.snap = s, merged, snap
	b.affected, b.rare = affected, rare
	return merged.Params
}

// goTo ends the instruction, which goes on at pc in the innermost frame.
func (b *builder) goTo(pc int) { b.goOn(pc, b.returning) }

func (b *builder) goOn(pc int, meets bool) {
	b.commit()
	f := b.top
	f.pc, b.snap = pc, nil
	if pc >= f.flavorEnd {
		f.flavor = 0
	}
	b.checkValid()
	switch {
	case b.outsideRegion(pc) && f.code.Instrs[pc].Op != bc.Return:
		b.leave(Planned)
	case b.site().Count == 0:
		b.leave(Unexplored)
	default:
		b.outs = append(b.outs, task{b.state, b.Block, meets || f.layout.meets[pc]})
	}
}

// outsideRegion reports whether pc, in the innermost frame, is beyond the loop being compiled.
func (b *builder) outsideRegion(pc int) bool {
	loop := b.Loop
	return b.top.caller == nil && loop != nil && (pc < int(loop.Header) || pc >= int(loop.End))
}

// checkValid exits if a call since the last check has invalidated the graph.
func (b *builder) checkValid() {
	if b.stale {
		origin := b.Origin
		b.because(Invalidated)
		invalid := b.Load(ir.Uint8, classThread, ir.At(b.Pointer(unsafe.Pointer(b.Invalid)), 0))
		b.Guard(b.Not(invalid), b.snapshot())
		if b.stale, b.Origin = false, origin; b.Block.Cold {
			b.checkpoint()
		}
	}
}

// checkpoint follows a rare call that writes memory, where the instruction at which the
// state is can start, or start again. The optimiser may then hoist loads past the call
// and check them here (opt/speculate.go).
func (b *builder) checkpoint() {
	if b.inLoop(func(*frame, *bc.LoopSpan) bool { return true }) {
		b.snap = nil // it must not make again an object that the call has stored
		b.Exiting(ir.Checkpoint, b.snapshot())
	}
}

// makeRoom builds a rare call of grow, for when a container is not roomy.
func (b *builder) makeRoom(roomy *ir.Value, grow func()) {
	b.choose(roomy, ir.Then, func() words { return nil }, func() words {
		grow()
		b.checkpoint()
		return nil
	})
}

// next ends an instruction that has no result.
func (b *builder) next() { b.goTo(b.top.pc + 1) }

// produce ends an instruction whose results go to the registers from A.
func (b *builder) produce(results ...val) {
	first, next := b.in.A, b.top.pc+1
	if !b.affected && b.in.Op != bc.Move {
		results = b.anticipate(first, next, results)
	}
	b.commit()
	regs := b.top.regs[first:][:len(results)]
	copy(regs, results)
	if b.affected {
		// The instruction cannot start again, so its guards belong to the next one.
		b.top.pc, b.snap = next, nil
		b.checkValid()
		copy(regs, b.anticipate(first, next, regs))
	}
	b.goTo(next)
}

// test ends an instruction whose outcome is a condition: it jumps, or makes a bool.
func (b *builder) test(cond *ir.Value) {
	switch in := b.in; in.Op {
	case bc.JumpIf, bc.JumpCompare, bc.JumpIs, bc.JumpIn, bc.JumpExcMatch:
		if !in.Sense() {
			cond = b.Not(cond)
		}
		b.fork(cond, b.likelyJump(), func() { b.goTo(int(in.A)) }, b.next)
	case bc.Not:
		b.produce(boolVal(b.Not(cond)))
	case bc.Is, bc.In:
		if in.Sub == bc.Negated {
			cond = b.Not(cond)
		}
		b.produce(boolVal(cond))
	default:
		b.produce(boolVal(cond))
	}
}

// likelyJump says whether the instruction nearly always jumps, or nearly never.
func (b *builder) likelyJump() ir.Side {
	const bias = 8
	switch s := b.site(); {
	case s.Jumps*bias < s.Count:
		return ir.Else
	case (s.Count-s.Jumps)*bias < s.Count:
		return ir.Then
	}
	return ir.Either
}
