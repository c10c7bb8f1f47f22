package arm64

import (
	asm "github.com/twitchyliquid64/golang-asm/obj/arm64"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

// float emits in if it is float arithmetic.
func (e *emitter) float(in *backend.Inst) bool {
	as, dst, x, y := opcodes[in.Op], backend.Register(in.Dst), in.Args[0], in.Args[1]
	switch in.Op {
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv:
		e.ins(as, dst, x, y)
	case ir.FNeg, ir.FAbs, ir.FSqrt, ir.FFloor, ir.FCeil, ir.FTrunc, ir.FRoundEven, ir.IntToFloat, ir.FloatToInt:
		e.ins(as, dst, none, x)
	case ir.FMulSub:
		e.fused(asm.AFNMSUBD, dst, x, y, in.Args[2])
	default:
		return false
	}
	return true
}
