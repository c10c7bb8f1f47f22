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
	case b.in.Op == bc.YieldFrom:
		b.leave(Planned)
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
