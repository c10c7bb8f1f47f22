package build

import (
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	"github.com/krait-lang/krait/modules/functools"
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

// argOr returns argument i, or omitted if there are too few.
func argOr(args []operand, i int, omitted val) val {
	if i < len(args) {
		return args[i].val
	}
	return omitted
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
	case args.typ == py.ListType && args.class().Lengths().Fixed() >= 0:
		n = args.class().Lengths().Fixed()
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
		case typ == py.MethodWrapperType:
			byRef(b, callee, b.word(callee.val, wrapperSlot), func(w *py.SlotWrapper) {
				b.callSlotWrapper(w, args.with(callee.part(0, b.get(callee.val, wrapperSelf))))
			}, b.generic)
		case typ.IsSubtype(py.TypeType):
			byRef(b, callee, callee.x, func(class *py.Type) { b.construct(class, args) }, b.generic)
		case typ == functools.PartialType:
			b.callPartial(callee, args)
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
	isNative := callee.typ == py.BuiltinType || callee.typ == py.BuiltinMethodType || callee.typ != nil && callee.typ.IsSubtype(py.TypeType)
	switch next, plain := b.top.code.Instrs[b.top.pc+1], args.kwnames == nil && len(args.values) < len(calls); {
	case ok && isNative && !plain:
		b.callStaged(callee, args)
		return
	case !ok || !plain, !isNative && next.Op == bc.GetIter && next.Sub == 1: // the interpreter notes which generators are private
		b.step()
		return
	}
	words := []any{b.Context(), callee}
	for _, arg := range args.values {
		words = append(words, arg)
	}
	b.produce(b.invoke(ir.AllEffects, calls[len(args.values)], words...).value())
}

// genericSpread is genericCall for a CallEx.
func (b *builder) genericSpread() {
	keywords := b.Nil()
	if b.in.C == 2 {
		keywords = b.pointer(b.reg(b.in.B + 2))
	}
	b.produce(b.invoke(ir.AllEffects, (*vm.Thread).CallEx, b.Context(), b.reg(b.in.B), b.reg(b.in.B+1), keywords).value())
}

// callStaged calls a class or a builtin, such as print, with keywords or many arguments.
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
		b.watch(&py.Cast[vm.Function](known).Proc.FunctionChanged)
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
		case b.isDirectAccess(site) && len(params) <= MaxParams:
			b.byNativeCode(t, func(code *ir.Value) { b.completeAccess(b.callNative(code, t.fn, params), args, site.role) })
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
	if b.constructFraction(class, args) {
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
