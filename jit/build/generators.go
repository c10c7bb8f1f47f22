package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A generator is an object whose fields are its state, its pc and its registers.
// Resuming it inline moves the registers into a frame, and yielding moves them
// back. For a generator that is still virtual, that costs nothing.

// simpleGenerator reports whether the generators of code can run inline: they need
// no finalising, and never yield while they handle an exception.
func simpleGenerator(code *vm.Code) bool {
	return code.Flags&(bc.Resumable|bc.IterableCoroutine) == bc.Generator && !code.Guarded
}

func (b *builder) makeGenerator(t target, params []val, site callSite) {
	proc := t.like.Proc
	typ, user := vm.GeneratorType, b.top.code.ConsumerOf(b.top.pc)
	if proc.Code.Flags&bc.Coroutine != 0 {
		typ = vm.CoroutineType
	}
	// A coroutine that might never be awaited needs a finalizer.
	if !Frameless(proc.Code) || typ == vm.CoroutineType && (user != vm.AnAwait || b.Thread.OriginDepth > 0) ||
		!site.plain && b.in.Op != bc.GetIter && b.in.Op != bc.Intrinsic {
		b.generic()
		return
	}
	fields := make([]val, genRegs+int(proc.Code.NumRegs))
	fields[genFunc], fields[genState], fields[genPC] = t.fn, b.intVal(int(vm.Created)), b.intVal(0)
	fields[genPrivate] = b.constant(py.Bool(user != vm.Anyone || !site.plain || b.top.code.FeedsBuiltin(b.top.pc, b.peek)))
	regs := fields[genRegs:]
	copy(regs, params)
	for i := range proc.Code.Captures {
		regs[int(proc.Code.FirstFree)+i] = b.closureCell(t.fn, i)
	}
	b.produce(makeVariant(b, generatorForm, typ, proc, fields...))
}

// resume builds a ForIter or a call of next as the generator's own instructions.
func (b *builder) resume(gen operand) {
	if o := b.virtualOf(gen.val); o != nil {
		b.resumeProc(gen.val, (*vm.Proc)(o.variant))
	} else {
		byRef(b, gen, b.word(gen.val, genProc), func(proc *vm.Proc) { b.resumeProc(gen.val, proc) }, func() { b.resumeByCall(gen.val) })
	}
}

func (b *builder) resumeProc(gen val, p *vm.Proc) {
	proc := profile.Of(p)
	var c *context
	if simpleGenerator(p.Code) && !proc.Delegates(b.virtualOf(gen) != nil) {
		c = b.contextFor(proc, vm.Direct)
	}
	if c == nil {
		b.resumeByCall(gen)
		return
	}
	state, pc := b.word(gen, generatorState), b.word(gen, generatorPC)
	yields := proc.Yields()
	var suspended func(yields []int)
	suspended = func(yields []int) {
		if len(yields) == 0 {
			b.leave(Unexplored)
			return
		}
		b.fork(b.CmpInt(ir.Eq, pc, int64(yields[0])), ir.Either,
			func() { b.enterGenerator(gen, c, yields[0]) }, func() { suspended(yields[1:]) })
	}
	b.fork(b.CmpInt(ir.Eq, state, int64(vm.Suspended)), ir.Then, func() { suspended(yields) }, func() {
		b.fork(b.CmpInt(ir.Eq, state, int64(vm.Created)), ir.Then, func() { b.enterGenerator(gen, c, -1) }, func() {
			if b.in.Op != bc.ForIter {
				b.leave(Planned)
				return
			}
			b.guard(b.CmpInt(ir.Eq, state, int64(vm.Finished)))
			b.goTo(int(b.in.C))
		})
	})
}

// enterGenerator goes on in a generator that is suspended at yield, or has not started if that is -1.
func (b *builder) enterGenerator(gen val, c *context, yield int) {
	pc := yield + 1
	if yield >= 0 && c.code.Instrs[yield].Op == bc.YieldFrom {
		if pc = yield; b.virtualOf(gen) == nil {
			b.guard(b.Cmp(ir.Eq, b.word(gen, genLink), b.Nil()))
		}
	}
	f := b.newFrame(c, pc)
	f.gen, gen = b.resolve(gen), b.resolve(gen)
	load := func(r int) val { return b.get(gen, generatorReg(r)) }
	if gen.kind != virtual {
		// A register that is live here may be unbound in the generator's other states.
		regs := b.Pin(b.fieldAddr(gen.x, generatorReg(0)).Base, b.Anchor())
		load = func(r int) val { return b.loadValue(classRegister, valueAt(regs, r)) }
	}
	for r := range c.layout.live[pc].All() {
		f.regs[r] = load(int(r))
	}
	if pc == yield {
		f.regs[c.code.Instrs[yield].C] = b.none()
	} else if yield >= 0 {
		f.regs[c.code.Instrs[yield].A] = b.none()
	}
	b.set(gen, generatorState, b.intVal(int(vm.Running)))
	if gen.kind == virtual {
		o := b.edit(gen)
		o.fields[genPC] = b.intVal(0)
		clear(o.fields[genRegs:])
	}
	b.push(f, false)
	b.goOn(pc, true)
}

// suspend moves the live registers, but for one, into the generator.
func (b *builder) suspend(live bc.RegSet) {
	f := b.top
	for r := range live.All() {
		if !f.fromFrame || !b.unchangedInRoot(r) {
			b.set(f.gen, generatorReg(int(r)), f.regs[r])
		}
	}
	b.set(f.gen, generatorPC, b.intVal(f.pc))
	b.set(f.gen, generatorState, b.intVal(int(vm.Suspended)))
}

func (b *builder) yield(v val) {
	f := b.top
	v = b.resolve(v)
	b.suspend(f.layout.keptAtYield(f.code, f.pc))
	if f.caller == nil {
		b.Return(b.box(v))
		return
	}
	b.pop()
	if b.returning = true; b.in.Op == bc.YieldFrom {
		b.relay(v)
	} else {
		b.produce(v)
	}
}

// finishGenerator builds the Return of an inlined generator.
func (b *builder) finishGenerator(result val) {
	caller := b.top.caller
	in := caller.code.Instrs[caller.pc]
	raises := in.Op == bc.Call && in.C != 2 // as next does
	if raises && (result.typ != py.NoneType || !b.catchableIn(caller, py.StopIteration)) {
		b.leave(Planned)
		return
	}
	if gen := b.resolve(b.pop().gen); gen.kind == virtual {
		b.set(gen, generatorState, b.intVal(int(vm.Finished)))
	} else {
		b.retire(gen)
	}
	switch b.returning = true; {
	case raises:
		b.throw(b.newException(py.StopIteration), true)
	case in.Op == bc.ForIter:
		b.goTo(int(in.C))
	case in.Op == bc.YieldFrom:
		b.produce(result)
	default:
		b.produce(b.reg(in.B + 2))
	}
}

// closeIter has nothing to do unless the iterator may be a generator inside a try.
func (b *builder) closeIter(it operand) {
	if it.kind == virtual || it.typ != nil && it.typ != vm.GeneratorType {
		b.next()
	} else {
		b.generic()
	}
}
