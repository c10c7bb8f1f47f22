package amd64

import (
	"math"

	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

// The immediates of ROUNDSD, which all suppress the inexact exception.
var roundings = [ir.NumOps]int64{
	ir.FRoundEven: 8, ir.FFloor: 9, ir.FCeil: 10, ir.FTrunc: 11,
	ir.VFRoundEven: 8, ir.VFFloor: 9, ir.VFCeil: 10, ir.VFTrunc: 11,
}

// float emits in if it is float arithmetic. A scalar instruction copies the rest
// of its result from a register and waits for it, so that is always an operand or
// a register just cleared.
func (e *emitter) float(in *backend.Inst) bool {
	dst, x, y, z := backend.Register(in.Dst), in.Args[0], in.Args[1], in.Args[2]
	switch in.Op {
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv:
		e.ins(opcodes[in.Op], fromMemory(y), dst, x)
	case ir.FNeg:
		e.ins(x86.AVXORPD, fromMemory(backend.Const(math.MinInt64)), dst, x)
	case ir.FAbs:
		e.ins(x86.AVANDPD, fromMemory(backend.Const(math.MaxInt64)), dst, x)
	case ir.FSqrt:
		e.ins(x86.AVSQRTSD, x, dst, x)
	case ir.FFloor, ir.FCeil, ir.FTrunc, ir.FRoundEven:
		e.ins(x86.AVROUNDSD, backend.Const(roundings[in.Op]), dst, x, x)
	case ir.FMulSub:
		if dst == y {
			x, y = y, x
		}
		if dst == x {
			e.ins(x86.AVFMSUB213SD, z, dst, y)
		} else {
			e.Move(dst, z)
			e.ins(x86.AVFMSUB231SD, y, dst, x)
		}
	case ir.IntToFloat:
		e.Move(dst, backend.Const(0))
		e.ins(x86.AVCVTSI2SDQ, x, dst, dst)
	case ir.FloatToInt:
		e.ins(x86.AVCVTTSD2SIQ, x, dst)
	default:
		return false
	}
	return true
}
