package arm64

import (
	asm "github.com/twitchyliquid64/golang-asm/obj/arm64"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

const lanes = 2

// golang-asm lacks most instructions on two doubles, so these are given as words,
// with 0 for every register.
var vectorWords = [ir.NumOps]uint32{
	ir.VAdd: 0x4ee08400, ir.VSub: 0x6ee08400, ir.VAnd: 0x4e201c00, ir.VOr: 0x4ea01c00, ir.VXor: 0x6e201c00,
	ir.VEq: 0x6ee08c00, ir.VGt: 0x4ee03400,
	ir.VFAdd: 0x4e60d400, ir.VFSub: 0x4ee0d400, ir.VFMul: 0x6e60dc00, ir.VFDiv: 0x6e60fc00,
	ir.VFSqrt: 0x6ee1f800, ir.VFFloor: 0x4e619800,
	ir.VFEq: 0x4e60e400, ir.VFGt: 0x6ee0e400, ir.VFGe: 0x6e60e400,
	ir.VSelect: 0x6e601c00, // BSL, whose mask is its destination
}

const (
	loadVector  = 0x3dc00000 // LDR Q
	storeVector = 0x3d800000 // STR Q
	splatInt    = 0x4e080c00 // DUP
	splatFloat  = 0x4e080400 // DUP
	laneToInt   = 0x4e083c00 // UMOV
	laneToFloat = 0x5e080400 // DUP
	secondLane  = 1 << 20
)

func (e *emitter) word(bits uint32, d, n, m loc) {
	bits |= uint32(d.Reg%32) | uint32(n.Reg%32)<<5 | uint32(m.Reg%32)<<16
	e.ins(asm.AWORD, backend.Const(int64(bits)), none, none)
}

func (e *emitter) MoveVector(dst, src loc) {
	switch {
	case dst == src:
	case src.Kind == backend.InMemory:
		e.access(loadVector, dst, src)
	case dst.Kind == backend.InMemory:
		e.access(storeVector, src, dst)
	default:
		e.word(vectorWords[ir.VOr], dst, src, src)
	}
}

func (e *emitter) access(bits uint32, vector, at loc) {
	if at.Scale != 0 || at.Value != 0 {
		e.address(temp, at)
		at = temp
	}
	e.word(bits, vector, at, none)
}

// vector emits in if it works on vectors.
func (e *emitter) vector(in *backend.Inst) bool {
	dst, x, y := backend.Register(in.Dst), in.Args[0], in.Args[1]
	switch {
	case in.Op == ir.EndVectors:
	case in.Op == ir.Splat && isFloat(x):
		e.word(splatFloat, dst, x, none)
	case in.Op == ir.Splat:
		e.word(splatInt, dst, x, none)
	case in.Op == ir.Lane && isFloat(dst):
		e.word(laneToFloat|uint32(y.Value)*secondLane, dst, x, none)
	case in.Op == ir.Lane:
		e.word(laneToInt|uint32(y.Value)*secondLane, dst, x, none)
	case in.Op == ir.Signs:
		e.word(laneToInt|secondLane, temp, x, none)
		e.word(laneToInt, dst, x, none)
		e.ins(asm.ALSR, temp, temp, backend.Const(63))
		e.ins(asm.ALSR, dst, dst, backend.Const(63))
		e.address(dst, loc{Kind: backend.InMemory, Reg: in.Dst, Index: r16, Scale: 2})
	case in.Op == ir.VSelect:
		e.MoveVector(floatScratch, x)
		e.word(vectorWords[in.Op], floatScratch, y, in.Args[2])
		e.MoveVector(dst, floatScratch)
	case vectorWords[in.Op] != 0:
		e.word(vectorWords[in.Op], dst, x, y)
	default:
		return false
	}
	return true
}
