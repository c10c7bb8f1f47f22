package amd64

import (
	"math/bits"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

var opcodes = [ir.NumOps]obj.As{
	ir.Add: x86.AADDQ, ir.AddChecked: x86.AADDQ, ir.AddOverflows: x86.AADDQ,
	ir.Sub: x86.ASUBQ, ir.SubChecked: x86.ASUBQ, ir.SubOverflows: x86.ASUBQ,
	ir.Mul: x86.AIMULQ, ir.MulChecked: x86.AIMULQ, ir.MulOverflows: x86.AIMULQ,
	ir.And: x86.AANDQ, ir.Or: x86.AORQ, ir.Xor: x86.AXORQ,
	ir.Neg: x86.ANEGQ, ir.Not: x86.ANOTQ,
	ir.Clz: x86.ALZCNTQ, ir.Popcount: x86.APOPCNTQ,
	ir.MulHiU: x86.AMULQ, ir.MulHiS: x86.AIMULQ,
	ir.FAdd: x86.AVADDSD, ir.FSub: x86.AVSUBSD, ir.FMul: x86.AVMULSD, ir.FDiv: x86.AVDIVSD,
}

// integer emits in if it is integer arithmetic.
func (e *emitter) integer(in *backend.Inst) bool {
	as, dst, x, y := opcodes[in.Op], backend.Register(in.Dst), in.Args[0], in.Args[1]
	switch in.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.And:
		if !e.shortcut(in.Op, dst, x, y) {
			e.binary(as, dst, x, y)
		}
	case ir.Or, ir.Xor:
		e.binary(as, dst, x, y)
	case ir.AddChecked, ir.SubChecked, ir.MulChecked:
		e.binary(as, dst, x, y)
		e.jumpIf(overflow, in.Target)
	case ir.Neg, ir.Not:
		e.Move(dst, x)
		e.ins(as, loc{}, dst)
	case ir.Shl:
		e.shift(x86.ASHLQ, x86.ASHLXQ, dst, x, y)
	case ir.Sar:
		e.shift(x86.ASARQ, x86.ASARXQ, dst, x, y)
	case ir.Shr:
		e.shift(x86.ASHRQ, x86.ASHRXQ, dst, x, y)
	case ir.Clz, ir.Popcount:
		if dst != x {
			e.Move(dst, backend.Const(0)) // some CPUs wait for the old value
		}
		e.ins(as, x, dst)
	case ir.MulHiU, ir.MulHiS:
		if y.Is(ax) {
			x, y = y, x
		}
		y = e.avoiding(y, ax, ax)
		e.Move(backend.Register(ax), x)
		e.ins(as, y, loc{})
		e.Move(dst, backend.Register(dx))
	case ir.Div, ir.Rem, ir.UDiv, ir.URem, ir.UDiv128, ir.URem128:
		e.divide(in)
	default:
		return false
	}
	return true
}

// binary emits dst = x op y with a two-address instruction, and sets the flags.
func (e *emitter) binary(as obj.As, dst, x, y loc) {
	switch y = source(y); {
	case as == x86.AIMULQ && y.Kind == backend.Constant:
		e.ins(x86.AIMUL3Q, y, dst, x)
	case dst == x:
		e.ins(as, y, dst)
	case !y.Reads(dst.Reg):
		e.Move(dst, x)
		e.ins(as, y, dst)
	case as != x86.ASUBQ:
		e.Move(dst, y)
		e.ins(as, x, dst)
	default:
		e.binary(as, scratch, x, y)
		e.Move(dst, scratch)
	}
}

func indexed(base, index loc, scale int64) loc {
	return loc{Kind: backend.InMemory, Reg: base.Reg, Index: index.Reg, Scale: uint8(scale)}
}

// shortcut emits an operation whose flags are not needed in a better form, if it has one.
func (e *emitter) shortcut(op ir.Op, dst, x, y loc) bool {
	n := y.Value
	if op == ir.Sub {
		n = -n
	}
	switch constant := y.Kind == backend.Constant; {
	case op == ir.Add && y.Kind == backend.InRegister && dst != x && dst != y:
		e.ins(x86.ALEAQ, indexed(x, y, 1), dst)
	case !constant:
		return false
	case (op == ir.Add || op == ir.Sub) && dst != x && fitsInt32(n):
		e.ins(x86.ALEAQ, backend.Memory(x.Reg, int32(n)), dst)
	case op == ir.Mul && (n == 3 || n == 5 || n == 9):
		e.ins(x86.ALEAQ, indexed(x, x, n-1), dst)
	case op == ir.Mul && n > 0 && n&(n-1) == 0:
		e.shift(x86.ASHLQ, x86.ASHLXQ, dst, x, backend.Const(int64(bits.TrailingZeros64(uint64(n)))))
	case op == ir.And && n == 1<<8-1:
		e.load(ir.Uint8, dst, x)
	case op == ir.And && n == 1<<16-1:
		e.load(ir.Uint16, dst, x)
	case op == ir.And && n == 1<<32-1:
		e.load(ir.Uint32, dst, x)
	case op == ir.And && n>>32 == 0:
		e.Move(dst, x)
		e.ins(x86.AANDL, backend.Const(int64(int32(n))), dst)
	default:
		return false
	}
	return true
}

func (e *emitter) shift(byConstant, byRegister obj.As, dst, x, count loc) {
	count.Value &= 63
	switch {
	case count.Kind != backend.Constant:
		e.ins(byRegister, count, dst, x)
	case byConstant == x86.ASHLQ && count.Value == 1:
		e.ins(x86.ALEAQ, indexed(x, x, 1), dst)
	default:
		e.Move(dst, x)
		e.ins(byConstant, count, dst)
	}
}

// avoiding returns l as a register or memory operand that survives writes to a and b.
func (e *emitter) avoiding(l loc, a, b reg) loc {
	if l.Reads(a) || l.Reads(b) {
		e.Move(scratch, l)
		return scratch
	}
	return fromMemory(l)
}

// divide has no 32-bit path: since Ice Lake and Zen 3, a division takes a time
// that depends on its operands' size and not on the instruction's.
func (e *emitter) divide(in *backend.Inst) {
	low, high := backend.Register(ax), backend.Register(dx)
	x, y := in.Args[0], in.Args[1]
	switch in.Op {
	case ir.Div, ir.Rem:
		y = e.avoiding(y, ax, dx)
		e.Move(low, x)
		e.ins(x86.ACQO, loc{}, loc{})
		e.ins(x86.AIDIVQ, y, loc{})
	case ir.UDiv, ir.URem:
		y = e.avoiding(y, ax, dx)
		e.Move(low, x)
		e.Move(high, backend.Const(0))
		e.ins(x86.ADIVQ, y, loc{})
	default:
		divisor := e.avoiding(in.Args[2], ax, dx)
		switch {
		case x == low && y == high:
			e.ins(x86.AXCHGQ, low, high)
		case x == low:
			e.Move(high, x)
			e.Move(low, y)
		default:
			e.Move(low, y)
			e.Move(high, x)
		}
		e.ins(x86.ADIVQ, divisor, loc{})
	}
	if in.Op == ir.Div || in.Op == ir.UDiv || in.Op == ir.UDiv128 {
		e.Move(backend.Register(in.Dst), low)
	} else {
		e.Move(backend.Register(in.Dst), high)
	}
}
