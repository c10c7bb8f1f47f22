package vm

// The dispatch loop's shortcuts for calls and loops. Each does in one piece what
// the steps and leave do in general, or nothing.

import (
	"math"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// pushPlainCall is pushCall for n arguments that fill the first parameters and
// leave the rest to their defaults. It returns the frame, or nil.
func (t *Thread) pushPlainCall(fn *Function, args *py.Value, n int) *Frame {
	p, f := fn.Proc, t.free
	missing := p.Arity - n
	if !p.plain || missing != 0 && uint(missing) > uint(fn.Defaults.Len()) || f == nil || cap(f.Regs) < p.numRegs || t.Depth >= t.Interp.RecursionLimit {
		return nil
	}
	regs := unsafe.SliceData(f.Regs)
	f.Regs, f.PC = f.Regs[:p.numRegs], 0
	t.free, f.Back, t.Frame, f.Proc, f.Func = f.Back, t.Frame, f, p, fn
	t.Depth++
	for i := range n {
		*at(regs, i) = *at(args, i)
	}
	for i := range missing {
		*at(regs, n+i) = *tupleItem(fn.Defaults.Value(), int64(fn.Defaults.N-missing+i))
	}
	if closure := fn.Closure; closure != nil {
		for i := range int64(closure.N) {
			*at(regs, int64(p.Code.FirstFree)+i) = *tupleItem(closure.Value(), i)
		}
	}
	return f
}

// popPlainCall is Pop for a function's frame that no program has seen. It returns
// the result of the call, or the zero Value if leave must do the work.
func (t *Thread) popPlainCall(f *Frame, result py.Value) py.Value {
	if f.Role != Direct || f.Object != nil || !f.Locals.IsZero() || t.Tracing {
		return py.Value{}
	}
	if !f.Self.IsZero() {
		if !result.IsNone() {
			return py.Value{}
		}
		result, f.Self = f.Self, py.Value{}
	}
	regs := f.Regs
	t.Frame, f.Back, t.free, f.Func = f.Back, t.free, f, nil
	t.Depth--
	for i := len(regs) - 1; i >= 0; i-- { // for so few, this beats the call that clear makes
		regs[i] = py.Value{}
	}
	return result
}

// keepsResult is set for the opcodes that Complete finishes by storing a result
// other than NotImplemented.
var keepsResult = [256]bool{
	bc.Call: true, bc.CallKw: true, bc.CallMethod: true, bc.CallMethodKw: true, bc.CallEx: true,
	bc.GetAttr: true, bc.GetItem: true, bc.ForIter: true, bc.Compare: true,
	bc.Add: true, bc.Sub: true, bc.Mul: true, bc.TrueDiv: true,
}

// isPlain reports whether g is in no chain and handles no exception, so that to
// resume or suspend it is only to move its frame.
func (g *Generator) isPlain() bool { return g.link == nil && g.Handling == nil && g.Gen == g }

// pushPlainResumed is pushResumed for a generator that is suspended in a Yield and is sent None.
func (t *Thread) pushPlainResumed(g *Generator) bool {
	in := g.instr()
	if g.State != Suspended || !g.isPlain() || in.Op != bc.Yield || t.Depth >= t.Interp.RecursionLimit {
		return false
	}
	g.State, g.Back, t.Frame = Running, t.Frame, &g.Frame
	g.PC++
	t.Depth++
	g.Regs[in.A] = py.None
	return true
}

// unpacksPair reports whether the item that loop produces goes only to next, which splits it in two.
func (p *Proc) unpacksPair(loop, next *bc.Instr) bool {
	return next.Op == bc.Unpack && next.B == loop.A && next.C == 2 && int(loop.A) >= len(p.Code.Locals)
}

// plainBuiltin returns how to call a builtin that has no twin.
func plainBuiltin(callee py.Value, args []py.Value) (*py.BuiltinDef, py.Value, []py.Value) {
	switch typ := callee.Type(); {
	case typ == py.BuiltinType && (len(args) == 0 || !mayCallForTwin(args[0]) && args[len(args)-1].Type() != GeneratorType):
		return py.Cast[py.Builtin](callee).Def, py.Cast[py.Builtin](callee).Self, args
	case typ == py.BuiltinMethodType && len(args) > 0 && args[0].Type() == py.Cast[py.BuiltinMethod](callee).Owner && !mayCallForTwin(args[len(args)-1]):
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
	return f.produce(py.NewRangeIter(bounds[0], bounds[1], bounds[2]).Value(), nil) == nil
}
