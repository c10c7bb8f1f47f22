package build

// A generator that is not inlined is resumed by a native call. The code for each
// place at which it can resume takes the generator and the value sent, and needs
// no frame on the interpreter's chain. It returns what the generator yields, having
// marked it Suspended, or what it returns.

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Frameless reports whether the generators of code may be resumed by a native call.
func Frameless(code *vm.Code) bool {
	return code.Flags&(bc.Generator|bc.Coroutine) != 0 && !code.Guarded
}

// enterByResume builds the state at the start of a graph that resumes gen.
func (b *builder) enterByResume(gen *ir.Value, sent val) {
	f := b.top
	f.gen = objectVal(gen, vm.GeneratorType)
	for r := range f.layout.live[b.PC].All() {
		if b.PC > 0 && r == f.code.Instrs[b.PC-1].A {
			f.regs[r] = sent
		} else {
			f.regs[r] = b.get(f.gen, generatorReg(int(r)))
		}
	}
	b.checkRoom()
}

// resumeNatively sends a value to gen and builds what follows its yield or its
// return, or else declined if it has no code to go on with.
func (b *builder) resumeNatively(gen, sent val, yielded, returned func(val), declined func()) {
	gen = b.concrete(gen)
	state := b.word(gen, generatorState)
	ready := ir.Eq
	if sent.typ == py.NoneType {
		ready = ir.Le // it may also start
	}
	b.unless(b.CmpInt(ready, state, int64(vm.Suspended)), declined, func() {
		table := b.Load(ir.Pointer, ir.Immutable, ir.At(b.word(gen, genProc), offProcResumes))
		index := b.Pin(b.Op(ir.Add, b.word(gen, generatorPC), state), b.Anchor())
		code := b.Load(ir.Int64, classThread, ir.Addr{Base: table, Index: index, Scale: 8})
		b.unless(b.CmpInt(ir.Ne, code, 0), declined, func() {
			b.set(gen, generatorState, b.intVal(int(vm.Running)))
			result := b.callNative(code, gen, []val{sent})
			b.fork(b.CmpInt(ir.Eq, b.word(gen, generatorState), int64(vm.Suspended)), ir.Either, func() { yielded(result) }, func() {
				b.retire(gen)
				returned(result)
			})
		})
	})
}

func (b *builder) retire(gen val) {
	b.callGo(writes(ir.Classes(classGenerator, classRegister, classRegister+1)), (*vm.Generator).Retire, gen.x)
}

// resumeByCall builds a ForIter or a call of next on a generator that is not inlined.
func (b *builder) resumeByCall(gen val) {
	produce := func(v val) { b.produce(v) }
	switch {
	case b.in.Op == bc.ForIter:
		b.resumeNatively(gen, b.none(), produce, func(val) { b.goTo(int(b.in.C)) }, b.generic)
	case b.in.C == 2:
		b.resumeNatively(gen, b.none(), produce, func(val) { b.produce(b.reg(b.in.B + 2)) }, b.generic)
	default:
		b.send(gen, b.none())
	}
}

// send builds a call of gen.send.
func (b *builder) send(gen, sent val) {
	b.resumeNatively(gen, sent, func(v val) { b.produce(v) }, func(result val) {
		b.Block.Cold = true
		b.produce(b.invoke(readsOnly, stopIteration, b.Context(), result).value())
	}, b.generic)
}

func stopIteration(t *vm.Thread, result py.Value) (py.Value, error) {
	return py.Value{}, t.StopIteration(result)
}

// enumerateGenerator builds a ForIter over enumerate(gen).
func (b *builder) enumerateGenerator(it, gen val) {
	index := b.count(it, enumerateCount, b.intVal(1))
	counting := b.pending
	b.pending = nil
	b.resumeNatively(gen, b.none(), func(v val) {
		b.pending = counting
		b.produce(b.makeTuple(index, v))
	}, func(val) { b.goTo(int(b.in.C)) }, b.generic)
}

// yieldFrom builds the first step of a delegation. The interpreter takes any later
// ones, because it can go straight to the innermost generator.
func (b *builder) yieldFrom(it operand) {
	interpret := func() { b.leave(Planned) }
	if it.typ != vm.GeneratorType && it.typ != vm.CoroutineType || b.top.caller != nil {
		interpret()
		return
	}
	b.resumeNatively(it.val, b.none(), func(v val) {
		f := b.top
		f.regs[b.in.C], b.snap = b.newVirtual(cellForm, vm.RelayType, v), nil
		b.checkValid()
		f.regs[b.in.C] = b.none()
		b.suspend(f.layout.live[f.pc])
		b.Return(b.box(v))
	}, func(v val) { b.produce(v) }, interpret)
}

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
		} else {
			b.produce(b.invoke(ir.AllEffects, (*py.Thread).Iter, b.Context(), x).value())
		}
		return
	}
	b.generic()
}

func isGeneratorFunction(v py.Value) bool {
	return !v.IsZero() && v.Type() == vm.FunctionType && py.Cast[vm.Function](v).Proc.Code.Flags&bc.Generator != 0
}
