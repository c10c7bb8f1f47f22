package amd64

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

// A flag is a condition code. Its lowest bit negates it.
type flag uint8

const (
	overflow flag = iota
	noOverflow
	below
	aboveOrEqual
	equal
	notEqual
	belowOrEqual
	above
	negative
	notNegative
	parity
	noParity
	less
	greaterOrEqual
	lessOrEqual
	greater
)

var flags = [...]struct{ set, move obj.As }{
	overflow:       {x86.ASETOS, x86.ACMOVQOS},
	noOverflow:     {x86.ASETOC, x86.ACMOVQOC},
	below:          {x86.ASETCS, x86.ACMOVQCS},
	aboveOrEqual:   {x86.ASETCC, x86.ACMOVQCC},
	equal:          {x86.ASETEQ, x86.ACMOVQEQ},
	notEqual:       {x86.ASETNE, x86.ACMOVQNE},
	belowOrEqual:   {x86.ASETLS, x86.ACMOVQLS},
	above:          {x86.ASETHI, x86.ACMOVQHI},
	negative:       {x86.ASETMI, x86.ACMOVQMI},
	notNegative:    {x86.ASETPL, x86.ACMOVQPL},
	parity:         {x86.ASETPS, x86.ACMOVQPS},
	noParity:       {x86.ASETPC, x86.ACMOVQPC},
	less:           {x86.ASETLT, x86.ACMOVQLT},
	greaterOrEqual: {x86.ASETGE, x86.ACMOVQGE},
	lessOrEqual:    {x86.ASETLE, x86.ACMOVQLE},
	greater:        {x86.ASETGT, x86.ACMOVQGT},
}

var integerFlags = [ir.NumConds]flag{
	ir.Eq: equal, ir.Ne: notEqual,
	ir.Lt: less, ir.Le: lessOrEqual, ir.Gt: greater, ir.Ge: greaterOrEqual,
	ir.ULt: below, ir.ULe: belowOrEqual, ir.UGt: above, ir.UGe: aboveOrEqual,
}

// UCOMISD reports a NaN as below, equal and parity at once. So one flag tells
// equality only of a float with itself.
var floatFlags = [ir.NumConds]flag{
	ir.Eq: noParity, ir.Ne: parity,
	ir.Gt: above, ir.Ge: aboveOrEqual, ir.NotGt: belowOrEqual, ir.NotGe: below,
}

func takesTwoFlags(in *backend.Inst) bool {
	return in.Test == ir.FCmp && in.Cond <= ir.Ne && in.Args[0] != in.Args[1]
}

// The immediates of CMPSD.
var predicates = [ir.NumConds]int64{ir.Eq: 0, ir.Ne: 4, ir.NotGe: 9, ir.NotGt: 10, ir.Ge: 13, ir.Gt: 14}

// test emits in's test, and returns the flag that holds if it is true.
func (e *emitter) test(in *backend.Inst) flag {
	x, y := in.Args[0], source(in.Args[1])
	switch in.Test {
	case ir.Cmp:
		if x.Kind == backend.InRegister && y == backend.Const(0) {
			e.ins(x86.ATESTQ, x, x)
		} else {
			e.ins(widths[in.Width].compare, x, y)
		}
	case ir.And:
		if y.Kind == backend.Constant {
			x, y = y, x
		}
		e.ins(widths[in.Width].test, x, y)
	case ir.FCmp:
		if !takesTwoFlags(in) {
			e.ins(x86.AVUCOMISD, fromMemory(y), x)
			return floatFlags[in.Cond]
		}
		e.mask(in)
		e.Move(scratch, floatScratch)
		e.ins(x86.ATESTQ, scratch, scratch)
		return notEqual
	default:
		e.binary(opcodes[in.Test], scratch, x, y)
		if in.Cond == ir.Eq {
			return noOverflow
		}
		return overflow
	}
	return integerFlags[in.Cond]
}

// mask leaves in X15 a word whose top bit says whether in's test is true.
func (e *emitter) mask(in *backend.Inst) {
	if in.Test == ir.FCmp {
		e.ins(x86.AVCMPSD, backend.Const(predicates[in.Cond]), floatScratch, fromMemory(in.Args[1]), in.Args[0])
		return
	}
	e.ins(flags[e.test(in)].set, loc{}, scratch)
	e.ins(x86.ASHLQ, backend.Const(63), scratch)
	e.Move(floatScratch, scratch)
}

func (e *emitter) jumpIf(f flag, to backend.Label) { e.asm.Refer(backend.Reference(f), to) }

func (e *emitter) branch(in *backend.Inst) {
	if !takesTwoFlags(in) {
		e.jumpIf(e.test(in), in.Target)
		return
	}
	e.ins(x86.AVUCOMISD, fromMemory(in.Args[1]), in.Args[0])
	if in.Cond == ir.Ne {
		e.jumpIf(notEqual, in.Target)
		e.jumpIf(parity, in.Target)
		return
	}
	unordered := e.asm.NewLabel()
	e.jumpIf(parity, unordered)
	e.jumpIf(equal, in.Target)
	e.asm.Bind(unordered)
}

// materialize emits a test whose result is wanted as 0 or 1.
func (e *emitter) materialize(in *backend.Inst) {
	dst := backend.Register(in.Dst)
	// SETcc keeps the rest of its register, and so would wait for it if it were not cleared.
	if in.Args[0].Reads(in.Dst) || in.Args[1].Reads(in.Dst) {
		e.ins(flags[e.test(in)].set, loc{}, dst)
		e.load(ir.Uint8, dst, dst)
		return
	}
	e.Move(dst, backend.Const(0))
	e.ins(flags[e.test(in)].set, loc{}, dst)
}

// choose emits a Select, without a branch.
func (e *emitter) choose(in *backend.Inst) {
	dst, x, y, then, otherwise := backend.Register(in.Dst), in.Args[0], in.Args[1], in.Args[2], in.Args[3]
	if in.Type != ir.F64 {
		f := e.test(in)
		if dst == then {
			f, then, otherwise = f^1, otherwise, then
		}
		e.Move(dst, otherwise)
		e.ins(flags[f].move, then, dst)
		return
	}
	// MAXSD and MINSD give their second operand unless the first is strictly beyond it.
	switch greater := in.Test == ir.FCmp && in.Cond == ir.Gt; {
	case greater && then == x && otherwise == y:
		e.ins(x86.AVMAXSD, y, dst, x)
	case greater && then == y && otherwise == x:
		e.ins(x86.AVMINSD, x, dst, y)
	default:
		e.mask(in)
		e.ins(x86.AVBLENDVPD, floatScratch, dst, then, otherwise)
	}
}
