package arm64

import (
	"math/bits"

	"github.com/twitchyliquid64/golang-asm/obj"
	asm "github.com/twitchyliquid64/golang-asm/obj/arm64"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

// A flag is a condition code. Its lowest bit negates it.
type flag uint8

const (
	equal flag = iota
	notEqual
	aboveOrEqual
	below
	_
	_
	overflow
	_
	above
	belowOrEqual
	greaterOrEqual
	less
	greater
	lessOrEqual
)

func (f flag) operand() obj.Addr { return obj.Addr{Type: obj.TYPE_REG, Reg: asm.COND_EQ + int16(f)} }

// FCMP reports a NaN as less.
var flags = [ir.NumConds]flag{
	ir.Eq: equal, ir.Ne: notEqual,
	ir.Lt: less, ir.Le: lessOrEqual, ir.Gt: greater, ir.Ge: greaterOrEqual,
	ir.ULt: below, ir.ULe: belowOrEqual, ir.UGt: above, ir.UGe: aboveOrEqual,
	ir.NotGt: lessOrEqual, ir.NotGe: less,
}

// test emits in's test, and returns the flag that holds if it is true.
func (e *emitter) test(in *backend.Inst) flag {
	x, y := in.Args[0], in.Args[1]
	f := overflow
	switch in.Test {
	case ir.Cmp:
		e.add(asm.ACMP, none, e.inRegister(x, temp), y)
		return flags[in.Cond]
	case ir.And:
		e.ins(asm.ATST, none, x, y)
		return flags[in.Cond]
	case ir.FCmp:
		if p := e.ins(asm.AFCMPD, none, x, y); y.Kind == backend.Constant {
			p.From = obj.Addr{Type: obj.TYPE_FCONST, Val: 0.0}
		}
		return flags[in.Cond]
	case ir.MulOverflows:
		f = e.multiply(temp, x, y)
	default:
		e.add(opcodes[in.Test], none, x, y)
	}
	if in.Cond == ir.Eq {
		f ^= 1
	}
	return f
}

func (e *emitter) jumpIf(f flag, to backend.Label) { e.asm.Refer(ifFlag|backend.Reference(f), to) }

func (e *emitter) branch(in *backend.Inst) {
	x, y := in.Args[0], in.Args[1]
	var ref backend.Reference
	switch withZero := in.Test == ir.Cmp && y == backend.Const(0); {
	case withZero && in.Cond <= ir.Ne:
		ref = ifZero
	case withZero && (in.Cond == ir.Lt || in.Cond == ir.Ge):
		ref = ifBitClear(63)
	case in.Test == ir.And && y.Kind == backend.Constant && bits.OnesCount64(uint64(y.Value)) == 1:
		ref = ifBitClear(bits.TrailingZeros64(uint64(y.Value)))
	default:
		e.jumpIf(e.test(in), in.Target)
		return
	}
	if in.Cond == ir.Ne || in.Cond == ir.Lt {
		ref = negate(ref)
	}
	e.asm.Refer(ref|backend.Reference(e.inRegister(x, temp).Reg), in.Target)
}

// materialize emits a test whose result is wanted as 0 or 1.
func (e *emitter) materialize(in *backend.Inst) {
	f := e.test(in)
	e.ins(asm.ACSET, backend.Register(in.Dst), none, none).From = f.operand()
}

// choose emits a Select, without a branch.
func (e *emitter) choose(in *backend.Inst) {
	as, f := asm.ACSEL, e.test(in)
	if in.Type == ir.F64 {
		as = asm.AFCSELD
	}
	e.ins(as, backend.Register(in.Dst), in.Args[2], none).From = f.operand()
	e.asm.Extra(1)[0] = operand(in.Args[3])
}
