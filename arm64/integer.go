package arm64

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	asm "github.com/twitchyliquid64/golang-asm/obj/arm64"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

var opcodes = [ir.NumOps]obj.As{
	ir.Add: asm.AADD, ir.AddChecked: asm.AADDS, ir.AddOverflows: asm.ACMN,
	ir.Sub: asm.ASUB, ir.SubChecked: asm.ASUBS, ir.SubOverflows: asm.ACMP,
	ir.Mul: asm.AMUL, ir.MulHiU: asm.AUMULH, ir.MulHiS: asm.ASMULH,
	ir.And: asm.AAND, ir.Or: asm.AORR, ir.Xor: asm.AEOR,
	ir.Shl: asm.ALSL, ir.Sar: asm.AASR, ir.Shr: asm.ALSR,
	ir.Div: asm.ASDIV, ir.Rem: asm.ASDIV, ir.UDiv: asm.AUDIV, ir.URem: asm.AUDIV,
	ir.Neg: asm.ANEG, ir.Not: asm.AMVN, ir.Clz: asm.ACLZ,

	ir.FAdd: asm.AFADDD, ir.FSub: asm.AFSUBD, ir.FMul: asm.AFMULD, ir.FDiv: asm.AFDIVD,
	ir.FNeg: asm.AFNEGD, ir.FAbs: asm.AFABSD, ir.FSqrt: asm.AFSQRTD,
	ir.FFloor: asm.AFRINTMD, ir.FCeil: asm.AFRINTPD, ir.FTrunc: asm.AFRINTZD, ir.FRoundEven: asm.AFRINTND,
	ir.IntToFloat: asm.ASCVTFD, ir.FloatToInt: asm.AFCVTZSD,
}

// integer emits in if it is integer arithmetic.
func (e *emitter) integer(in *backend.Inst) bool {
	as, dst, x, y := opcodes[in.Op], backend.Register(in.Dst), in.Args[0], in.Args[1]
	switch in.Op {
	case ir.Add, ir.Sub:
		e.add(as, dst, x, y)
	case ir.AddChecked, ir.SubChecked:
		e.add(as, dst, x, y)
		e.jumpIf(overflow, in.Target)
	case ir.MulChecked:
		e.jumpIf(e.multiply(dst, x, y), in.Target)
	case ir.Shl, ir.Sar, ir.Shr:
		y.Value &= 63
		e.ins(as, dst, x, y)
	case ir.Mul, ir.MulHiU, ir.MulHiS, ir.And, ir.Or, ir.Xor, ir.Div, ir.UDiv:
		e.ins(as, dst, x, y)
	case ir.Rem, ir.URem:
		e.ins(as, temp, x, y)
		e.fused(asm.AMSUB, dst, temp, y, x)
	case ir.Neg, ir.Not, ir.Clz:
		e.ins(as, dst, none, x)
	case ir.Popcount:
		lanes := obj.Addr{Type: obj.TYPE_REG, Reg: asm.REG_ARNG + 31 + asm.ARNG_8B<<5}
		e.Move(floatScratch, x)
		count := e.asm.Prog(asm.AVCNT)
		count.From, count.To = lanes, lanes
		sum := e.asm.Prog(asm.AVUADDLV)
		sum.From, sum.To = lanes, obj.Addr{Type: obj.TYPE_REG, Reg: asm.REG_V31}
		e.Move(dst, floatScratch)
	default:
		return false
	}
	return true
}

// add emits ADD, SUB or one of their flag-setting forms, with any y.
func (e *emitter) add(as obj.As, dst, x, y loc) {
	switch constant := y.Kind == backend.Constant; {
	case constant && isAddend(y.Value):
	case constant && isAddend(-y.Value):
		y.Value = -y.Value
		as = opposite(as)
	default:
		y = e.inRegister(y, temp2)
	}
	e.ins(as, dst, x, y)
}

// opposite returns the operation that sets the same flags given the negated operand.
func opposite(as obj.As) obj.As {
	switch as {
	case asm.AADD:
		return asm.ASUB
	case asm.ASUB:
		return asm.AADD
	case asm.AADDS:
		return asm.ASUBS
	case asm.ASUBS:
		return asm.AADDS
	case asm.ACMP:
		return asm.ACMN
	}
	return asm.ACMP
}

// multiply emits dst = x * y, and returns the flag that holds if it overflowed.
func (e *emitter) multiply(dst, x, y loc) flag {
	e.ins(asm.ASMULH, temp2, x, y)
	e.ins(asm.AMUL, dst, x, y)
	e.ins(asm.ACMP, none, temp2, none).From = shifted(dst.Reg, asm.SHIFT_AR, 63)
	return notEqual
}
