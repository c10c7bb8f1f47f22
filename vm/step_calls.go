package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

var (
	nameQualname = py.Name{S: "__qualname__"}
	nameModule   = py.Name{S: "__module__"}
)

func stepCall(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.call(f, f.Regs[in.B], f.Regs[in.B:in.B+1+in.C], nil)
}

func stepCallKw(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	code := f.Proc.Code
	return t.call(f, f.Regs[in.B], f.Regs[in.B:in.B+1+code.Shapes[in.C].Count], code.Keywords[in.C])
}

func stepCallMethod(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.callPair(f, f.Regs[in.B:in.B+2+in.C], nil)
}

func stepCallMethodKw(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	code := f.Proc.Code
	return t.callPair(f, f.Regs[in.B:in.B+2+code.Shapes[in.C].Count], code.Keywords[in.C])
}

// callPair calls the result of LoadMethod, which is followed by the arguments.
func (t *Thread) callPair(f *Frame, window []py.Value, kwnames *py.Tuple) (py.Value, error) {
	callee := window[0]
	if window[1].IsZero() {
		window = window[1:]
	}
	return t.call(f, callee, window, kwnames)
}

// call is the step of every call instruction. The arguments are window[1:], and
// window[0] is room for one more.
func (t *Thread) call(f *Frame, callee py.Value, window []py.Value, kwnames *py.Tuple) (py.Value, error) {
	args := window[1:]
	switch callee.Type() {
	case FunctionType:
		return t.callFunction(f, py.Cast[Function](callee), args, kwnames)
	case py.BuiltinType, py.BuiltinMethodType:
		if t.Tracing {
			return t.profileNativeCall(f, callee, args, kwnames)
		}
	case py.MethodType:
		if m := py.Cast[py.Method](callee); m.Func.Type() == FunctionType {
			window[0] = m.Self
			return t.callFunction(f, py.Cast[Function](m.Func), window, kwnames)
		}
	default:
		if callee == py.RangeType.Value() && kwnames == nil && t.startRangeLoop(f, args) {
			return py.Value{}, nil
		}
		if init := f.initializer(callee); init != nil {
			return py.Value{}, t.construct(py.Cast[py.Type](callee), init, window, kwnames)
		}
	}
	if g := NextTarget(f, callee, args); g != nil {
		return py.Value{}, t.pushResumed(g, py.None)
	}
	if twin := t.twinFor(f, callee, args, kwnames); twin != nil {
		return t.callFunction(f, twin, args, kwnames)
	}
	return t.CallKw(callee, args, kwnames)
}

// NextTarget returns the generator that the call at f.PC resumes in the same
// dispatch loop, if it is next(generator) or next(generator, default).
func NextTarget(f *Frame, callee py.Value, args []py.Value) *Generator {
	if callee.Type() != py.BuiltinType || len(args) == 0 || len(args) > 2 || f.instr().Op != bc.Call ||
		py.Cast[py.Builtin](callee).Def.Name != "builtins.next" {
		return nil
	}
	return resumable(args[0])
}

func (t *Thread) callFunction(f *Frame, fn *Function, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	if fn.Proc.Code.Flags&bc.Resumable != 0 {
		user := f.Proc.Code.ConsumerOf(f.PC)
		if user == Anyone && t.VM.JIT != nil && f.Proc.Code.FeedsBuiltin(f.PC, f.peek) {
			user = ABuiltin
		}
		return t.callResumable(fn, args, kwnames, user)
	}
	return py.Value{}, t.pushCall(fn, args, kwnames)
}

// construct makes an instance of typ and pushes the frame of its __init__.
func (t *Thread) construct(typ *py.Type, init *Function, window []py.Value, kwnames *py.Tuple) error {
	self := py.NewInstance(typ.RootShape).Value()
	window[0] = self
	err := t.pushCall(init, window, kwnames)
	if err == nil {
		t.Frame.Self = self
	}
	return err
}

func stepCallEx(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	var kwargs *py.Dict
	if in.C == 2 {
		kwargs = py.Cast[py.Dict](f.Regs[in.B+2])
	}
	window, kwnames, err := t.spread(f.Regs[in.B], f.Regs[in.B+1], kwargs)
	if err != nil {
		return py.Value{}, err
	}
	result, err := t.call(f, f.Regs[in.B], window, kwnames)
	t.Release(window)
	return result, err
}

// CallEx is callee(*args, **kwargs), for compiled code. kwargs may be nil.
func (t *Thread) CallEx(callee, args py.Value, kwargs *py.Dict) (py.Value, error) {
	window, kwnames, err := t.spread(callee, args, kwargs)
	if err != nil {
		return py.Value{}, err
	}
	result, err := t.CallKw(callee, window[1:], kwnames)
	t.Release(window)
	return result, err
}

// spread is Spread for any iterable of arguments.
func (t *Thread) spread(callee, args py.Value, kwargs *py.Dict) (window []py.Value, kwnames *py.Tuple, err error) {
	if l := py.Cast[py.List](args); args.Type() == py.ListType && l.Storage == py.ValueStorage {
		return t.Spread(l.Items(), kwargs)
	}
	if !isIterable(args) {
		return nil, nil, t.Errorf(py.TypeError, "%s argument after * must be an iterable, not %s", t.describeCallee(callee), args.Type().Name)
	}
	positional, err := t.TupleOf(args)
	if err != nil {
		return nil, nil, err
	}
	return t.Spread(positional.Items(), kwargs)
}

// describeCallee names a callable in a message about its arguments.
func (t *Thread) describeCallee(callee py.Value) string {
	name, _ := t.LookupAttr(callee, nameQualname.Str())
	if name.IsZero() {
		return t.text(callee)
	}
	if module, _ := t.LookupAttr(callee, nameModule.Str()); !module.IsZero() && !module.IsNone() && t.text(module) != "builtins" {
		return t.text(module) + "." + t.text(name) + "()"
	}
	return t.text(name) + "()"
}

func stepMakeFunction(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	p := f.Proc.Child(t, in.B)
	var closure *py.Tuple
	if captures := p.Code.Captures; len(captures) > 0 {
		closure = py.MakeTuple(len(captures))
		for i, reg := range captures {
			closure.Items()[i] = f.Regs[reg]
		}
	}
	fn, part := NewFunction(p, closure), in.C
	if in.Sub&bc.WithDefaults != 0 {
		fn.Defaults = py.Cast[py.Tuple](f.Regs[part])
		part++
	}
	if in.Sub&bc.WithKwDefaults != 0 {
		fn.KwDefaults = py.Cast[py.Dict](f.Regs[part])
		part++
	}
	if in.Sub&bc.WithAnnotate != 0 {
		fn.SetAnnotate(f.Regs[part])
	}
	return fn.Value(), nil
}
