package amd64

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

// A vector is four lanes in a YMM register, which is numbered after the XMM ones.
const (
	lanes = 4
	y0    = x0 + 16
)

var vectorOpcodes = [ir.NumOps]obj.As{
	ir.VAdd: x86.AVPADDQ, ir.VSub: x86.AVPSUBQ, ir.VAnd: x86.AVPAND, ir.VOr: x86.AVPOR, ir.VXor: x86.AVPXOR,
	ir.VEq: x86.AVPCMPEQQ, ir.VGt: x86.AVPCMPGTQ,
	ir.VFAdd: x86.AVADDPD, ir.VFSub: x86.AVSUBPD, ir.VFMul: x86.AVMULPD, ir.VFDiv: x86.AVDIVPD,
}

// whole returns a float register as a YMM register, and any other place as it is.
func whole(l loc) loc {
	if isFloat(l) {
		l.Reg += y0 - x0
	}
	return l
}

func (e *emitter) MoveVector(dst, src loc) { e.ins(x86.AVMOVUPD, whole(src), whole(dst)) }

// vector emits in if it works on vectors.
func (e *emitter) vector(in *backend.Inst) bool {
	result := backend.Register(in.Dst)
	dst, x, y := whole(result), whole(in.Args[0]), whole(in.Args[1])
	switch in.Op {
	case ir.Splat:
		if x = in.Args[0]; !isFloat(x) {
			e.Move(result, x)
			x = result
		}
		e.ins(x86.AVBROADCASTSD, x, dst)
	case ir.Lane:
		e.lane(result, in.Args[0], in.Args[1].Value)
	case ir.Signs:
		e.ins(x86.AVMOVMSKPD, x, dst)
	case ir.EndVectors:
		// SSE code, in Go or in libm, is slow on some CPUs while upper halves are in use.
		e.ins(x86.AVZEROUPPER, loc{}, loc{})
	case ir.VFSqrt:
		e.ins(x86.AVSQRTPD, x, dst)
	case ir.VFFloor:
		e.ins(x86.AVROUNDPD, backend.Const(roundings[ir.FFloor]), dst, x)
	case ir.VFEq, ir.VFGt, ir.VFGe:
		e.ins(x86.AVCMPPD, backend.Const(predicates[[...]ir.Cond{ir.Eq, ir.Gt, ir.Ge}[in.Op-ir.VFEq]]), dst, y, x)
	case ir.VSelect:
		e.ins(x86.AVBLENDVPD, x, dst, y, whole(in.Args[2]))
	default:
		if vectorOpcodes[in.Op] == 0 {
			return false
		}
		e.ins(vectorOpcodes[in.Op], y, dst, x)
	}
	return true
}

func (e *emitter) lane(dst, vector loc, i int64) {
	if i == 0 {
		e.Move(dst, vector)
		return
	}
	via := floatScratch
	if isFloat(dst) {
		via = dst
	}
	e.ins(x86.AVPERMPD, backend.Const(i), whole(via), whole(vector))
	e.Move(dst, via)
}
