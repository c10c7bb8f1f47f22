package build

// An exception that has been seen to be caught within the graph is a jump to its
// handler. One that the graph makes itself is virtual, and so is its traceback, so
// a handler that ignores it allocates nothing.
//
// The traceback names stand-ins for the frames, which have code and a line but no
// variables. So this is done only while no program can be reading variables.

import (
	"slices"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

const offThreadHandled = unsafe.Offsetof(vm.Thread{}.Handled)

var (
	exceptionArgs      = field{index: 0, offset: unsafe.Offsetof(py.Exception{}.Args), kind: object, typ: py.TupleType}
	exceptionContext   = field{index: 1, offset: unsafe.Offsetof(py.Exception{}.Context), kind: object}
	exceptionTraceback = field{index: 2, offset: unsafe.Offsetof(py.Exception{}.Traceback), kind: dynamic}
	exceptionForm      = &form{fixed: []field{exceptionArgs, exceptionContext, exceptionTraceback}, alloc: allocException}

	tracebackForm = structForm[vm.Traceback](
		field{index: 0, offset: unsafe.Offsetof(vm.Traceback{}.Next), kind: object},
		field{index: 1, offset: unsafe.Offsetof(vm.Traceback{}.Frame), kind: object},
		field{index: 2, offset: unsafe.Offsetof(vm.Traceback{}.PC), kind: small},
		field{index: 3, offset: unsafe.Offsetof(vm.Traceback{}.Line), kind: small},
	)
)

func allocException(_ *vm.Thread, typ *py.Type, _ unsafe.Pointer, _ int, _ py.Storage) unsafe.Pointer {
	return unsafe.Pointer(py.NewException(typ))
}

// catchable reports whether an exception of the given type, or of any if that is
// nil, would go from the instruction in hand to recorded code in the graph.
func (b *builder) catchable(typ *py.Type) bool { return b.catchableIn(b.top, typ) }

// catchableIn is catchable for the instruction of any frame.
func (b *builder) catchableIn(top *frame, typ *py.Type) bool {
	for f := top; f != nil; f = f.caller {
		if f != top && f.code.Instrs[f.pc].Op == bc.ForIter && (typ == nil || typ.IsSubtype(py.StopIteration)) {
			return typ != nil
		}
		if f.code.Flags&bc.Resumable != 0 || f.layout.keepsVariables || b.mayOwnGenerator(f) {
			return false
		}
		if h := f.code.HandlerAt(f.pc); h != nil {
			return f.proc.Sites[h.Target].Count > 0
		}
	}
	return false
}

// mayOwnGenerator reports whether leaving one of f's loops might have to close a generator.
func (b *builder) mayOwnGenerator(f *frame) bool {
	h := f.code.HandlerAt(f.pc)
	return slices.ContainsFunc(f.code.Owned, func(o bc.OwnedIter) bool {
		it := b.resolve(f.regs[o.Reg])
		return int(o.Start) <= f.pc && f.pc < int(o.End) && (h == nil || h.Target >= o.End) &&
			it.kind != virtual && (it.typ == nil || it.typ == vm.GeneratorType)
	})
}

// throw ends the instruction by raising exc, which is catchable. A new raise adds
// the innermost frame to the traceback too.
func (b *builder) throw(exc val, isNew bool) {
	b.pending, b.affected = nil, true
	for {
		f := b.top
		if isNew && !f.code.Hidden {
			b.addTraceback(exc, vm.StandInFrame(f.proc.Proc, f.pc), f.pc)
		}
		if h := f.code.HandlerAt(f.pc); h != nil {
			f.regs[h.Reg] = exc
			b.goOn(int(h.Target), true)
			return
		}
		if b.pop(); b.in.Op == bc.ForIter && exc.typ.IsSubtype(py.StopIteration) {
			b.goOn(int(b.in.C), true)
			return
		}
		isNew = true
	}
}

func (b *builder) addTraceback(exc val, frame *vm.FrameObject, pc int) {
	if b.virtualOf(exc) == nil {
		b.callGo(writes(ir.Classes(classScratch)), vm.AddTraceback, b.pointer(exc), address(b, frame), pc)
		return
	}
	next := b.get(exc, exceptionTraceback)
	b.set(exc, exceptionTraceback, b.newVirtual(tracebackForm, vm.TracebackType, next, b.constant(frame.Value()), b.intVal(pc), b.intVal(-1)))
}

// catchFailure builds the path on which a call has returned an error, if that is
// worth staying in the graph for, and reports whether it did.
func (b *builder) catchFailure(itab, data *ir.Value) bool {
	if !b.site().Raises || !b.catchable(nil) {
		return false
	}
	b.fork(b.Cmp(ir.Ne, itab, b.Nil()), ir.Else, func() {
		exc := b.callGo(ir.Allocates, (*vm.Thread).ExceptionOf, b.Context(), itab, data).word()
		b.throw(val{kind: dynamic, x: exc, y: b.Int(0)}, true)
	}, func() {})
	return true
}

// newException returns an instance of class that is about to be raised, or an
// unbound val if making one takes more than keeping its arguments.
func (b *builder) newException(class *py.Type, args ...val) val {
	b.watchType(class)
	b.watchType(class.Type)
	inherits := func(name string) bool {
		return class.Lookup(py.Intern(name)) == py.BaseException.Lookup(py.Intern(name))
	}
	if !inherits("__new__") || !inherits("__init__") && (class != py.StopIteration || len(args) > 0) ||
		!class.Type.Uses(py.TypeCall) || class.Del != nil || !b.catchable(class) {
		return val{}
	}
	b.publishHandled()
	context := val{kind: dynamic, x: b.Load(ir.Pointer, classThread, ir.At(b.Context(), offThreadHandled)), y: b.Int(0)}
	return b.newVirtual(exceptionForm, class, b.makeTuple(args...), context, val{})
}

// constructException builds the call in "raise class(...)", and reports whether it could.
func (b *builder) constructException(class *py.Type, args arguments) bool {
	f := b.top
	if next := f.code.Instrs[f.pc+1]; next.Op != bc.Raise || next.Sub != 0 || next.A != b.in.A || int(next.A) < len(f.code.Locals) || args.kwnames != nil {
		return false
	}
	var values []val
	for _, arg := range args.values {
		values = append(values, arg.val)
	}
	return b.produceIfBound(b.newException(class, values...))
}

func (b *builder) raise(x val) {
	if known := x.known(); !known.IsZero() && b.in.Sub == 0 {
		if class, ok := py.AsType(known); ok {
			if exc := b.newException(class); exc.kind != unbound {
				x = exc
			}
		}
	}
	if o := b.virtualOf(x); o != nil && o.form == exceptionForm && b.catchable(o.typ) {
		b.throw(x, true)
		return
	}
	if !b.catchable(nil) {
		b.leave(Planned)
		return
	}
	var cause val
	if b.in.Sub == 1 {
		cause = b.reg(b.in.B)
	}
	b.throw(b.invoke(ir.AllEffects, raised, b.Context(), x, cause).value(), true)
}

func raised(t *vm.Thread, v, cause py.Value) py.Value {
	return t.ExceptionOf(t.RaiseFrom(v, cause)).Value()
}

func (b *builder) reraise(exc val) {
	if b.catchable(exc.typ) {
		b.throw(exc, false)
	} else {
		b.leave(Planned)
	}
}

// getItemOrRaise is getItem for a site that has raised: a failed look-up is a path like any other.
func (b *builder) getItemOrRaise(c, key operand) {
	fail := func(class *py.Type, arg val) func() {
		return func() { b.throw(b.newException(class, arg), true) }
	}
	switch {
	case c.typ == py.DictType && b.catchable(py.KeyError):
		b.lookUp(c, key, ir.Either, func(v val) { b.produce(v) }, fail(py.KeyError, key.val))
	case key.kind == small && (c.typ == py.ListType || c.typ == py.TupleType || c.typ == py.StrType) && b.catchable(py.IndexError):
		what := c.typ.Name
		if c.typ == py.StrType {
			what = "string"
		}
		n := b.length(c)
		inside := b.Cmp(ir.ULt, b.Op(ir.Add, key.x, n), b.Op(ir.Add, n, n))
		b.fork(inside, ir.Either, func() { b.getItem(c, key) }, fail(py.IndexError, b.constant(py.String(what+" index out of range"))))
	default:
		b.getItem(c, key)
	}
}

// publishHandled makes the thread show the exception that the innermost frame is
// handling, before anything that could look at it.
func (b *builder) publishHandled() {
	if b.top.handling.kind == unbound {
		return
	}
	exc, handled := b.pointer(b.top.handling), ir.At(b.Context(), offThreadHandled)
	b.Store(ir.Pointer, classThread, handled, b.Select(b.Cmp(ir.Ne, exc, b.Nil()), exc, b.Load(ir.Pointer, classThread, handled)))
}

// swapHandled builds PushExc and PopExc.
func (b *builder) swapHandled() {
	f, handled, none := b.top, ir.At(b.Context(), offThreadHandled), address(b, &py.NoneTag)
	if f.code.Flags&bc.Resumable != 0 {
		b.leave(Planned) // a generator has a handled exception of its own
		return
	}
	if b.affected = true; b.in.Op == bc.PopExc {
		outer := b.pointer(b.reg(b.in.A))
		b.Store(ir.Pointer, classThread, handled, b.Select(b.Cmp(ir.Eq, outer, none), b.Nil(), outer))
		f.handling = val{}
		b.next()
		return
	}
	b.publishHandled()
	outer := b.Load(ir.Pointer, classThread, handled)
	f.handling = b.reg(b.in.B)
	b.produce(val{kind: dynamic, x: b.Select(b.Cmp(ir.Eq, outer, b.Nil()), none, outer), y: b.Int(0)})
}

// matchException builds JumpExcMatch.
func (b *builder) matchException(exc operand) {
	f, clause := b.top, b.reg(b.in.C)
	classes := []val{clause}
	if o := b.virtualOf(clause); o != nil && o.typ == py.TupleType {
		classes = o.fields
	}
	catches := false
	for _, c := range classes {
		class, ok := py.AsType(c.known().Or(py.None))
		if !ok || !class.IsSubtype(py.BaseException) || exc.typ == nil {
			b.test(b.invoke(readsOnly, (*vm.Thread).Catches, b.Context(), clause, exc).word())
			return
		}
		b.watchType(exc.typ)
		catches = catches || exc.typ.IsSubtype(class)
	}
	// Only the instructions of a try statement know virtual exceptions, so "as" makes it real.
	if catches && f.code.Reads(f.pc+1, b.in.B) {
		b.concrete(exc.val)
	}
	b.test(b.Int(int64(py.Bool(catches).Bits)))
}

// loadManagerMethod builds the look-up of __enter__ or __exit__ for a with statement.
func (b *builder) loadManagerMethod(manager operand) {
	name := "__exit__"
	if b.in.Sub == uint8(bc.LoadEnter) {
		name = "__enter__"
	}
	if fn, ok := b.special(manager, py.Intern(name)); ok {
		b.produce(b.newVirtual(methodForm, py.MethodType, fn.val, manager.val))
	} else {
		b.generic()
	}
}
