package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Limits on inlining, in recorded instructions.
const (
	tinyCallee      = 30 // costs about as much as calling it
	maxCallee       = 400
	maxLeisurely    = 60 // with its own callees
	maxRecursive    = 40 // of a function that is inlined into itself, once
	inliningBudget  = 1500
	frugalBudget    = 150
	maxTinyInlining = 4000
)

// contextFor returns the context for inlining proc at the instruction in hand, or
// nil if it is to stay a call. Asking again gives the same answer.
func (b *builder) contextFor(proc *profile.Proc, role vm.Role) *context {
	f := b.top
	key := contextKey{f.context, f.pc, f.flavor, proc, role}
	c, decided := b.contexts[key]
	if !decided {
		if b.worthInlining(proc) {
			c = b.newContext(f, proc)
			b.inlined += b.costOf(proc)
		}
		b.contexts[key] = c
	}
	return c
}

func (b *builder) worthInlining(proc *profile.Proc) bool {
	// recursive counts the frames of recursive functions, whose copies multiply.
	recursive := 0
	for c := b.top.context; c != nil; c = c.parent {
		if c.proc == proc || c.proc.Recursive {
			recursive++
		}
	}
	switch size := b.costOf(proc); {
	case b.NoInlining || size == 0 || len(b.top.path) == MaxInlineDepth-1:
		return false
	case b.Frugal && !proc.Code.Hidden && (size > tinyCallee || b.inlined+size > frugalBudget):
		return false
	case b.Leisurely && !b.inInnerLoop() && proc.Weight(0, len(proc.Sites)) > maxLeisurely && !proc.Code.Hidden && proc.Code.Flags&bc.Resumable == 0:
		return false
	case proc.Recursive && !isExpression(proc) || b.top.runs(proc):
		return recursive < 2 && size <= maxRecursive && len(proc.Code.Loops) == 0 && b.inlined+size <= inliningBudget/4
	case proc.Size <= tinyCallee || proc.Code.Hidden:
		return b.inlined+size <= maxTinyInlining
	case b.top.isRare():
		return false
	default:
		return size <= maxCallee && b.inlined+size <= inliningBudget
	}
}

// isExpression reports whether proc is in effect a part of the function that calls it, which
// alone decides whether it recurses.
func isExpression(proc *profile.Proc) bool { return proc.Code.Hidden || proc.Code.Name == "<genexpr>" }

// inInnerLoop reports whether the instruction in hand is in a loop other than the graph's own.
func (b *builder) inInnerLoop() bool {
	return b.inLoop(func(f *frame, loop *bc.LoopSpan) bool { return f.caller != nil || loop != b.Loop })
}

// inLoop reports whether the instruction in hand is in a loop of the graph that passes a test.
func (b *builder) inLoop(test func(*frame, *bc.LoopSpan) bool) bool {
	for f := b.top; f != nil; f = f.caller {
		for i := range f.code.Loops {
			loop := &f.code.Loops[i]
			inGraph := f.caller != nil || b.Loop == nil || loop.Header >= b.Loop.Header
			if int(loop.Header) <= f.pc && f.pc < int(loop.End) && inGraph && test(f, loop) {
				return true
			}
		}
	}
	return false
}

// costOf returns the instructions that inlining proc at the instruction in hand would add.
func (b *builder) costOf(proc *profile.Proc) int {
	_, copies := b.unrolledRounds()
	return proc.Size * copies
}

// runs reports whether c or a context around it is of proc.
func (c *context) runs(proc *profile.Proc) bool {
	return c != nil && (c.proc == proc || c.parent.runs(proc))
}

// isRare reports whether the instruction has run in few of the rounds of its loop,
// or of the calls of its function.
func (f *frame) isRare() bool {
	const rarely = 20
	start := 0
	for _, loop := range f.code.Loops {
		if int(loop.Header) <= f.pc && f.pc < int(loop.End) {
			start = max(start, int(loop.Header))
		}
	}
	return f.proc.Sites[f.pc].Count*rarely < f.proc.Sites[start].Count
}

// inline goes on in a new frame for the target, and reports whether it could.
func (b *builder) inline(t target, params []val, site callSite) bool {
	proc := profile.Of(t.like.Proc)
	if proc.Sites[0].Count == 0 {
		return false
	}
	c := b.contextFor(proc, site.role)
	if c == nil {
		return false
	}
	f := b.newFrame(c, 0)
	copy(f.regs, params)
	f.fn, f.self, f.role = t.fn, site.self, site.role
	b.push(f, site.plain || site.self.kind != unbound)
	b.goTo(0)
	return true
}

// push makes f the innermost frame. Unless the caller's operands are spent, they
// stay, because completing its instruction may read them again.
func (b *builder) push(f *frame, spent bool) {
	b.publishHandled()
	caller := b.top
	if spent {
		caller.prune(caller.liveDuring())
	} else {
		caller.prune(caller.layout.live[caller.pc].Has)
	}
	f.caller, b.top = caller, f
}

// pop goes back to the calling instruction, and returns the frame that has ended.
func (b *builder) pop() *frame {
	callee := b.top
	b.top = callee.caller.clone()
	b.in, b.snap = b.top.code.Instrs[b.top.pc], nil
	b.returning, b.affected = callee.layout.returns > 1, true
	return callee
}

func (b *builder) returnValue(result operand) {
	switch f := b.top; {
	case f.caller == nil:
		b.Return(b.box(result.val))
	case f.gen.kind != unbound:
		b.finishGenerator(result.val)
	case f.self.kind != unbound:
		if b.expect(result).typ != py.NoneType {
			b.leave(Planned)
			return
		}
		b.produce(b.pop().self)
	case f.role == vm.Constructor:
		b.completeNew(result)
	default:
		b.complete(result)
	}
}

// complete returns from an inlined call, and ends the caller's instruction as
// vm.Thread.Complete would. Where the result calls for more than a test, the
// interpreter does return.
func (b *builder) complete(result operand) {
	caller := b.top.caller
	op := caller.code.Instrs[caller.pc].Op
	if op == bc.Unpack || op == bc.ListExtend {
		b.completeSpread(op, result.val)
		return
	}
	isTest := slices.Contains([]bc.Op{bc.JumpIf, bc.Not, bc.In, bc.JumpIn, bc.JumpCompare}, op)
	if b.top.role != vm.Length && !isTest && !op.IsBinary() && op != bc.Compare && op != bc.GetIter {
		switch b.pop(); op {
		case bc.SetItem, bc.SetAttr:
			b.next()
		default:
			b.loaded(result.val)
		}
		return
	}
	b.byType(result, func(result operand) {
		switch role := b.top.role; {
		case result.typ == nil || result.typ == py.NotImplementedType,
			role == vm.Length && result.kind != small,
			(role == vm.Negated || role != vm.Length && isTest) && result.kind != boolean,
			op == bc.GetIter && result.typ.Next == nil:
			b.leave(Planned)
			return
		case role == vm.Length:
			b.guard(b.CmpInt(ir.Ge, result.x, 0))
		}
		if b.top.role == vm.Negated {
			result.val = boolVal(b.Not(result.x))
		}
		if b.pop(); isTest {
			b.test(b.CmpInt(ir.Ne, result.x, 0))
		} else {
			b.produce(result.val)
		}
	})
}
