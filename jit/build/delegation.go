package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// "yield from" and await. A generator that is suspended in a YieldFrom runs that
// instruction again when it is resumed, so where nothing is sent the instruction is
// a ForIter and a Yield in one.

// delegate builds the intrinsics that find the iterator of a YieldFrom.
func (b *builder) delegate(x operand) {
	switch o := b.virtualOf(x.val); {
	case b.in.Sub == uint8(bc.GetAwaitable):
		if o != nil && o.typ == vm.CoroutineType { // it has not started
			b.produce(x.val)
			return
		}
	case x.typ == vm.GeneratorType:
		b.produce(x.val)
		return
	case x.typ != nil && x.typ != vm.CoroutineType:
		if fn, ok := b.special(x, py.Intern("__iter__")); ok && isGeneratorFunction(fn.known()) {
			b.callFunction(fn, arguments{values: []operand{x}}, callSite{})
		} else if !b.produceIfBound(b.iter(x)) {
			b.produce(b.invoke(ir.AllEffects, (*py.Thread).Iter, b.Context(), x).value())
		}
		return
	}
	b.generic()
}

func isGeneratorFunction(v py.Value) bool {
	return !v.IsZero() && v.Type() == vm.FunctionType && py.Cast[vm.Function](v).Proc.Code.Flags&bc.Generator != 0
}

func (b *builder) yieldFrom(it operand) {
	sendsNone := b.expect(b.src(b.in.C)).typ == py.NoneType
	switch {
	case sendsNone && vm.IsPlainIterator(it.typ):
		b.advance(it, b.relay, func() { b.produce(b.none()) })
	case sendsNone && b.top.caller != nil && it.typ == vm.GeneratorType && b.virtualOf(it.val) != nil:
		b.resume(it)
	case sendsNone && b.top.caller == nil && (it.typ == vm.GeneratorType || it.typ == vm.CoroutineType):
		b.startDelegation(it.val)
	default:
		b.leave(Planned)
	}
}

// relay yields what the iterator of a YieldFrom has given.
func (b *builder) relay(v val) {
	b.commit()
	if b.stale {
		f := b.top
		f.regs[b.in.C], b.snap = b.newVirtual(cellForm, vm.RelayType, v), nil
		b.checkValid()
		f.regs[b.in.C] = b.none()
	}
	b.yield(v)
}

// startDelegation builds the first step of a generator that is not inlined. The
// interpreter takes any later ones, because it can go straight to the innermost generator.
func (b *builder) startDelegation(gen val) {
	b.resumeNatively(gen, b.none(), b.relay, func(v val) { b.produce(v) }, func() { b.leave(Planned) })
}
