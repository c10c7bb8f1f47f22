package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// byNativeCode builds k with the address of the target's machine code, once it has some.
func (b *builder) byNativeCode(t target, k func(code *ir.Value)) {
	proc := profile.Of(t.like.Proc)
	if proc == b.Proc && b.ByCall {
		k(b.Int(0)) // this very graph, which exits after the call if it has been replaced
		return
	}
	code := b.Load(ir.Int64, classThread, ir.At(address(b, &proc.Native), 0))
	uncompiled := b.generic
	if proc.Code.Hidden {
		uncompiled = b.step // calling the builtin instead would leave its twin cold for ever
	}
	b.unless(b.CmpInt(ir.Ne, code, 0), uncompiled, func() { k(code) })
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
		return words{b.Result(call, 0), b.Result(call, 1)}
	})
	b.stale = true
	return val{kind: dynamic, x: finished[0], y: finished[1]}
}

// isDirectAccess reports whether the call is of an operator's method, __getitem__ or a property.
func (b *builder) isDirectAccess(site callSite) bool {
	return site.self.kind == unbound && (b.in.Op.IsBinary() || b.in.Op == bc.GetItem || b.in.Op == bc.GetAttr)
}

// completeAccess ends such an instruction with the result of a native call.
func (b *builder) completeAccess(result val, args arguments, role vm.Role) {
	if !b.in.Op.IsBinary() {
		b.produce(result)
		return
	}
	x, y := args.values[0], args.values[1]
	if role == vm.Reflected {
		x, y = y, x
	}
	b.unless(b.Not(b.identical(result, b.constant(py.NotImplemented))), func() {
		b.produce(b.invoke(ir.AllEffects, binaryAfter, b.Context(), int(b.operator()), x, y, int(b.in.Sub), int(role)).value())
	}, func() { b.produce(result) })
}

func binaryAfter(t *py.Thread, op int, x, y py.Value, sub, role int) (py.Value, error) {
	return t.BinaryAfter(py.BinaryOp(op), x, y, sub == bc.InPlace, vm.Role(role).Stage())
}
