package build

import (
	"slices"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// arguments are those of a call; the last kwnames.Len are passed by keyword.
type arguments struct {
	values  []operand
	kwnames *py.Tuple
}

func (a arguments) with(self operand) arguments {
	return arguments{append([]operand{self}, a.values...), a.kwnames}
}

// callSite says what the caller does with the result of a Python function.
type callSite struct {
	role vm.Role
	self val // the new instance, if the function is the __init__ of a constructor
	// plain is set if the result is that of the instruction.
	plain bool
}

// callOperands returns the callee and the arguments of the call instruction. ok is
// false if it is not known whether a method's self is among them.
func (b *builder) callOperands() (callee operand, args arguments, ok bool) {
	in, code := b.in, b.top.code
	first := in.B + 1
	end := first + code.NumArgs(in)
	if in.Op == bc.CallKw || in.Op == bc.CallMethodKw {
		args.kwnames = code.Keywords[in.C]
	}
	ok = true
	if in.Op == bc.CallMethod || in.Op == bc.CallMethodKw {
		self := b.reg(first)
		if end++; self.kind == unbound {
			first++
		}
		ok = self.kind != dynamic || self.typ != nil
	}
	for r := first; r < end; r++ {
		args.values = append(args.values, b.src(r))
	}
	return b.src(in.B), args, ok
}

func (b *builder) callInstruction() {
	callee, args, ok := b.callOperands()
	if !ok {
		switch self := args.values[0]; {
		case !self.seen.Unbound:
			args.values[0].val = b.expectBound(self)
		case len(self.seen.Classes) == 0:
			b.guard(b.identical(self.val, val{}))
			args.values = args.values[1:]
		default:
			b.generic()
			return
		}
	}
	b.call(callee, args)
}

// callSpread builds f(*args) for a sequence whose length can be foreseen.
func (b *builder) callSpread() {
	callee, args := b.expect(b.src(b.in.B)), b.expect(b.src(b.in.B+1))
	call := func(items []val) {
		var spread arguments
		for i, item := range items {
			spread.values = append(spread.values, args.part(i, item))
		}
		b.call(callee, b.withKeywords(spread))
	}
	n := -1
	switch o, tuples := b.virtualOf(args.val), args.seen.Class(py.TupleType); {
	case !b.knowsKeywords():
	case o != nil && (o.form == tupleForm || o.form == listForm):
		call(o.fields)
		return
	case args.typ == py.TupleType && tuples != nil && len(tuples.Variants) == 1:
		n = int(tuples.Variants[0].Word)
	case args.typ == py.ListType && callee.typ == vm.FunctionType:
		if c := callee.class(); c != nil && len(c.Variants) == 1 && c.Variants[0].Word == 0 {
			if code := (*vm.Proc)(c.Variants[0].Ref).Code; code.Flags&bc.VarArgs == 0 {
				n = int(code.ArgCount)
			}
		}
	}
	if n < 0 || n > maxVirtualItems {
		b.generic()
		return
	}
	b.bySequence(args, "__iter__", func(s sequenceView) { call(b.exactItems(s, n)) })
}

// exactItems returns the items of a sequence, and guards that there are n.
func (b *builder) exactItems(s sequenceView, n int) []val {
	token := b.guard(b.CmpInt(ir.Eq, s.length, int64(n)))
	items := make([]val, n)
	for i := range items {
		items[i] = s.item(b.Pin(b.intVal(i).x, token))
	}
	return items
}

// call builds a call instruction.
func (b *builder) call(callee operand, args arguments) {
	b.byType(callee, func(callee operand) {
		switch typ := callee.typ; {
		case typ == nil:
			b.generic()
		case typ == vm.FunctionType && callee.kind == object && callee.known().IsZero() && callee.class() != nil && callee.class().Many:
			b.callAnyFunction(callee.val, args)
		case typ == vm.FunctionType:
			b.callFunction(callee, args, callSite{plain: true})
		case typ == py.MethodType:
			b.call(callee.part(0, b.get(callee.val, methodFunc)), args.with(callee.part(1, b.get(callee.val, methodSelf))))
		case typ == py.BuiltinType:
			byRef(b, callee, b.word(callee.val, builtinDef), func(def *py.BuiltinDef) { b.callBuiltin(def, callee, args) }, b.generic)
		case typ == py.BuiltinMethodType:
			byRef(b, callee, callee.x, func(m *py.BuiltinMethod) { b.callBuiltinMethod(m, args) }, b.generic)
		case typ == py.SlotWrapperType:
			byRef(b, callee, callee.x, func(w *py.SlotWrapper) { b.callSlotWrapper(w, args) }, b.generic)
		case typ.IsSubtype(py.TypeType):
			byRef(b, callee, callee.x, func(class *py.Type) { b.construct(class, args) }, b.generic)
		case b.callCached(callee, args):
		default:
			if fn, ok := b.special(callee, py.Intern("__call__")); ok {
				b.callFunction(fn, args.with(callee), callSite{plain: true})
			} else {
				b.generic()
			}
		}
	})
}

func (b *builder) genericCall() {
	callee, args, ok := b.callOperands()
	calls := [...]any{call0, call1, call2, call3}
	if isBuiltin := callee.typ == py.BuiltinType || callee.typ == py.BuiltinMethodType; ok && isBuiltin && (args.kwnames != nil || len(args.values) >= len(calls)) {
		b.callStaged(callee, args)
		return
	}
	// The interpreter notes which generators only their loop refers to.
	if next := b.top.code.Instrs[b.top.pc+1]; !ok || args.kwnames != nil || len(args.values) >= len(calls) || next.Op == bc.GetIter && next.Sub == 1 && callee.typ != py.BuiltinType {
		b.step()
		return
	}
	words := []any{b.Context(), callee}
	for _, arg := range args.values {
		words = append(words, arg)
	}
	b.produce(b.invoke(ir.AllEffects, calls[len(args.values)], words...).value())
}

// callStaged calls a builtin, such as print, with keywords or many arguments.
func (b *builder) callStaged(callee operand, args arguments) {
	values := make([]val, len(args.values))
	for i, arg := range args.values {
		values[i] = b.concrete(arg.val)
	}
	f, staging := b.concrete(callee.val), writes(ir.Classes(classRegister, classRegister+1))
	room := b.callGo(staging, (*py.Thread).StageArgs, b.Context(), len(values)).word()
	for i, v := range values {
		b.storeValue(classRegister, valueAt(room, i), v)
	}
	b.produce(b.invoke(ir.AllEffects, (*py.Thread).CallStaged, b.Context(), f, len(values), address(b, args.kwnames)).value())
}

func call0(t *py.Thread, f py.Value) (py.Value, error)          { return t.Call(f) }
func call1(t *py.Thread, f, x py.Value) (py.Value, error)       { return t.Call(f, x) }
func call2(t *py.Thread, f, x, y py.Value) (py.Value, error)    { return t.Call(f, x, y) }
func call3(t *py.Thread, f, x, y, z py.Value) (py.Value, error) { return t.Call(f, x, y, z) }

// A target is a Python function whose code is known.
type target struct {
	fn val
	// like has the same code and as many defaults. It is the function itself if
	// that is a constant.
	like *vm.Function
}

// byTarget builds k for each code that the function fn has been seen with.
func (b *builder) byTarget(fn operand, k func(target)) {
	like := func(proc unsafe.Pointer, defaults int) *vm.Function {
		f := vm.NewFunction((*vm.Proc)(proc), nil)
		f.Defaults = py.MakeTuple(defaults)
		return f
	}
	if known := fn.known(); !known.IsZero() {
		b.watch(&b.Thread.VM.FunctionChanged)
		k(target{fn.val, py.Cast[vm.Function](known)})
		return
	}
	if o := b.virtualOf(fn.val); o != nil {
		defaults := b.intVal(0)
		if tuple := o.fields[functionDefaults.index]; tuple.kind != unbound {
			defaults.x = b.length(operand{val: tuple})
		}
		if n, ok := defaults.intConst(); ok {
			k(target{fn.val, like(o.variant, int(n))})
			return
		}
		fn.val = b.concrete(fn.val)
	}
	proc := b.word(fn.val, functionProc)
	b.byVariant(fn, func(v profile.Variant) *ir.Value { return b.Cmp(ir.Eq, proc, b.Pointer(v.Ref)) },
		func(v profile.Variant, token *ir.Value) {
			k(target{objectVal(b.Pin(fn.x, token), fn.typ), like(v.Ref, int(v.Word))})
		}, b.generic)
}

func (b *builder) callFunction(fn operand, args arguments, site callSite) {
	b.byTarget(fn, func(t target) {
		proc := t.like.Proc
		proc.Link(b.Thread)
		params := b.bind(t, args)
		switch flags := proc.Code.Flags; {
		case params == nil || flags&bc.Optimized == 0:
			b.generic()
		case flags&bc.Resumable != 0:
			b.makeGenerator(t, params, site)
		case b.inline(t, params, site):
		case site.plain && len(params) <= MaxParams:
			b.byNativeCode(t, func(code *ir.Value) { b.produce(b.callNative(code, t.fn, params)) })
		default:
			b.generic()
		}
	})
}

// bind returns the values of the callee's parameters, or nil if the interpreter must bind them.
func (b *builder) bind(t target, args arguments) []val {
	code := t.like.Proc.Code
	plan, err := b.Thread.PlanCall(t.like, len(args.values)-args.kwnames.Len(), args.kwnames)
	if err != nil {
		return nil
	}
	params := make([]val, 0, code.NumParams())
	for r, source := range plan.Params {
		switch source.Kind {
		case vm.FromArgument:
			params = append(params, args.values[source.Index].val)
		case vm.FromDefault:
			params = append(params, b.get(b.defaults(t), tupleItem(int(source.Index))))
		case vm.FromKwDefault:
			if t.fn.known().IsZero() && b.virtualOf(t.fn) == nil {
				params = append(params, b.keywordDefault(t.fn, py.Intern(code.Locals[r].Name)))
				break
			}
			if t.like.KwDefaults == nil || t.like.KwDefaults.Type != py.DictType {
				return nil
			}
			params = append(params, b.expectBound(operand{val: b.readCell(t.like.KwDefaults.Cell(py.Intern(code.Locals[r].Name)))}))
		}
	}
	if code.Flags&bc.VarArgs != 0 {
		var rest []val
		for _, arg := range args.values[plan.RestStart:plan.RestEnd] {
			rest = append(rest, arg.val)
		}
		params = append(params, b.makeTuple(rest...))
	}
	if code.Flags&bc.VarKeywords != 0 {
		params = append(params, b.restKeywords(plan, args))
	}
	return params
}

// defaults returns the target's tuple of defaults, which is not empty.
func (b *builder) defaults(t target) val {
	if !t.fn.known().IsZero() {
		return b.constant(t.like.Defaults.Value())
	}
	tuple := b.get(t.fn, functionDefaults)
	if b.virtualOf(t.fn) == nil {
		tuple.x = b.Pin(tuple.x, b.guard(b.Cmp(ir.Ne, tuple.x, b.Nil())))
		tuple.x = b.Pin(tuple.x, b.guard(b.CmpInt(ir.Eq, b.word(tuple, tupleLen), int64(t.like.Defaults.N))))
	}
	return tuple
}

// Limits on inlining, in recorded instructions.
const (
	tinyCallee      = 30 // costs about as much as calling it
	maxCallee       = 400
	maxRecursive    = 40 // of a function that is inlined into itself, once
	inliningBudget  = 1500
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
	case proc.Recursive || b.top.runs(proc):
		return recursive < 2 && size <= maxRecursive && len(proc.Code.Loops) == 0 && b.inlined+size <= inliningBudget/4
	case proc.Size <= tinyCallee || proc.Code.Hidden:
		return b.inlined+size <= maxTinyInlining
	case b.top.isRare():
		return false
	default:
		return size <= maxCallee && b.inlined+size <= inliningBudget
	}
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

// byNativeCode builds k with the address of the target's machine code, once it has some.
func (b *builder) byNativeCode(t target, k func(code *ir.Value)) {
	proc := profile.Of(t.like.Proc)
	if proc == b.Request.Proc && b.ByCall {
		k(b.Int(0)) // this very graph, which exits after the call if it has been replaced
		return
	}
	code := b.Load(ir.Int64, classThread, ir.At(address(b, &proc.Native), 0))
	b.unless(b.CmpInt(ir.Ne, code, 0), b.generic, func() { k(code) })
}

// callAnyFunction calls a function of unknown code natively, if that has machine code
// and takes just these arguments.
func (b *builder) callAnyFunction(fn val, args arguments) {
	if args.kwnames != nil || len(args.values) > MaxParams {
		b.generic()
		return
	}
	proc := b.word(fn, functionProc)
	code := b.Load(ir.Int64, classThread, ir.At(proc, offProcNative))
	fits := b.CmpInt(ir.Eq, b.Load(ir.Int64, classThread, ir.At(proc, offProcArity)), int64(len(args.values)))
	b.unless(b.Op(ir.And, fits, b.CmpInt(ir.Ne, code, 0)), b.generic, func() {
		params := make([]val, len(args.values))
		for i, arg := range args.values {
			params[i] = arg.val
		}
		b.produce(b.callNative(code, fn, params))
	})
}

// callNative calls a function's machine code. No guard may follow in the same instruction.
func (b *builder) callNative(code *ir.Value, fn val, params []val) val {
	args := []any{fn}
	for _, p := range params {
		args = append(args, p)
	}
	passed := b.flatten(args)
	b.publishHandled()
	b.native = true
	depth, during := b.publishDepth(1), b.capture(b.top.liveDuring())
	result := (&reply{b: b, call: b.CallNative(code, during, passed...)}).value()
	finished := b.choose(b.Cmp(ir.Ne, result.x, b.Nil()), ir.Then, func() words { return words{result.x, result.y} }, func() words {
		call := b.CallGo(b.FinishCall, during, b.Context(), depth)
		b.stale = true
		b.raiseIfFailed(call, during)
		return words{b.Builder.Result(call, 0), b.Builder.Result(call, 1)}
	})
	b.stale = true
	return val{kind: dynamic, x: finished[0], y: finished[1]}
}

func (b *builder) returnValue(result operand) {
	switch f := b.top; {
	case f.caller == nil:
		b.Return(b.box(result.val))
	case f.gen.kind != unbound:
		b.finishGenerator()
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

// construct builds a call of a class.
func (b *builder) construct(class *py.Type, args arguments) {
	b.watchType(class)
	b.watchType(class.Type)
	if class.IsSubtype(py.BaseException) && b.constructException(class, args) {
		return
	}
	if class.Flags&py.HeapType == 0 {
		b.constructBuiltin(class, args)
		return
	}
	root := class.RootShape
	if !class.Type.Uses(py.TypeCall) || !class.Uses(py.ObjectNew) || class.Del != nil || root.Len > root.Inline {
		if !b.constructCustom(class, args) {
			b.generic()
		}
		return
	}
	self := operand{val: b.newInstance(class)}
	if init, ok := b.special(self, py.Intern("__init__")); ok {
		b.callFunction(init, args.with(self), callSite{self: self.val})
	} else if class.Uses(py.ObjectInit) && len(args.values) == 0 {
		b.produce(self.val)
	} else {
		b.generic()
	}
}
