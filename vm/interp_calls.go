package vm

// The dispatch loop's shortcuts for calls. Each does in one piece what call and
// leave do in general, or nothing.

import (
	"math"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// pushPlainCall is pushCall for n arguments that match the parameters one to one.
func (t *Thread) pushPlainCall(fn *Function, args *py.Value, n int) bool {
	p, f := fn.Proc, t.free
	if !p.plain || p.Arity != n || f == nil || cap(f.Regs) < p.numRegs || t.Depth >= t.Interp.RecursionLimit {
		return false
	}
	f.Regs, f.PC = f.Regs[:p.numRegs], 0
	t.free, f.Back, t.Frame, f.Proc, f.Func = f.Back, t.Frame, f, p, fn
	t.Depth++
	regs := &f.Regs[:1][0]
	for i := range n {
		*at(regs, i) = *at(args, i)
	}
	if closure := fn.Closure; closure != nil {
		for i := range int64(closure.N) {
			*at(regs, int64(p.Code.FirstFree)+i) = *tupleItem(closure.Value(), i)
		}
	}
	return true
}

// returnToCall is leave for a function that a call instruction called.
func (t *Thread) returnToCall(f *Frame, result py.Value) bool {
	caller := f.Back
	in := caller.instr()
	if in.Op-bc.Call > bc.CallEx-bc.Call || f.Role != Direct || f.Object != nil || !f.Locals.IsZero() || t.Tracing {
		return false
	}
	if !f.Self.IsZero() {
		if !result.IsNone() {
			return false
		}
		result, f.Self = f.Self, py.Value{}
	}
	for i := len(f.Regs) - 1; i >= 0; i-- { // for so few, this beats the call that clear makes
		f.Regs[i] = py.Value{}
	}
	t.Frame, f.Back, t.free, f.Func = caller, t.free, f, nil
	t.Depth--
	caller.Regs[in.A] = result
	caller.PC++
	return true
}

// plainBuiltin returns how to call a builtin that is not profiled and has no twin.
func (t *Thread) plainBuiltin(callee py.Value, args []py.Value) (*py.BuiltinDef, py.Value, []py.Value) {
	switch typ := callee.Type(); {
	case t.Tracing || len(args) == 0:
	case typ == py.BuiltinType && !mayCallForTwin(args[0]) && args[len(args)-1].Type() != GeneratorType:
		return py.Cast[py.Builtin](callee).Def, py.Cast[py.Builtin](callee).Self, args
	case typ == py.BuiltinMethodType && args[0].Type() == py.Cast[py.BuiltinMethod](callee).Owner && !mayCallForTwin(args[len(args)-1]):
		return py.Cast[py.BuiltinMethod](callee).Def, args[0], args[1:]
	}
	return nil, py.Value{}, nil
}

// startRangeLoop runs both a call of range and the GetIter after it, without making the range.
func (t *Thread) startRangeLoop(f *Frame, args []py.Value) bool {
	if len(args) == 0 || len(args) > 3 || t.Recording || t.Tracing || f != t.Frame || at(f.Proc.instrs, f.PC+1).Op != bc.GetIter || f.Proc.Code.ConsumerOf(f.PC) != ALoop {
		return false
	}
	bounds := [3]int64{0, 0, 1}
	for i, v := range args {
		if !v.IsInt() || v.Int() > math.MaxInt64/2 || v.Int() < math.MinInt64/2 {
			return false
		}
		bounds[i] = v.Int()
	}
	if len(args) == 1 {
		bounds[0], bounds[1] = 0, bounds[0]
	}
	if bounds[2] == 0 {
		return false
	}
	f.PC++
	it := &py.RangeIter{Header: py.Header{Type: py.RangeIterType}, Next: bounds[0], Stop: bounds[1], Step: bounds[2]}
	return f.produce(it.Value(), nil) == nil
}
