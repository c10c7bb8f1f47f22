package arm64

import (
	"math/bits"

	asm "github.com/twitchyliquid64/golang-asm/obj/arm64"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

const vectorBytes = 16

// golang-asm lacks most vector instructions, so these are given as words, with 0 for
// every register. Those in sizedWords have 0 for the size of their lanes too.
var (
	vectorWords = [ir.NumOps]uint32{
		ir.VAnd: 0x4e201c00, ir.VOr: 0x4ea01c00, ir.VXor: 0x6e201c00, ir.VShl: 0x6ee04400,
		ir.VFAdd: 0x4e60d400, ir.VFSub: 0x4ee0d400, ir.VFMul: 0x6e60dc00, ir.VFDiv: 0x6e60fc00, ir.VFSqrt: 0x6ee1f800,
		ir.VFFloor: 0x4e619800, ir.VFCeil: 0x4ee18800, ir.VFTrunc: 0x4ee19800, ir.VFRoundEven: 0x4e618800,
		ir.VFEq: 0x4e60e400, ir.VFGt: 0x6ee0e400, ir.VFGe: 0x6e60e400,
		ir.Pack:    0x4ec03800, // ZIP1
		ir.VSelect: 0x6e601c00, // BSL, whose mask is its destination
	}
	sizedWords = [ir.NumOps]uint32{
		ir.VAdd: 0x4e208400, ir.VSub: 0x6e208400, ir.VMul: 0x4e209c00, ir.VEq: 0x6e208c00, ir.VGt: 0x4e203400,
	}
)

const (
	loadPart     = 0x3c400000 // LDUR B
	storePart    = 0x3c000000 // STUR B
	splatInt     = 0x4e000c00 // DUP, without a size
	splatFloat   = 0x4e080400 // DUP
	laneToInt    = 0x4e083c00 // UMOV
	byteToInt    = 0x0e013c00 // UMOV
	laneToFloat  = 0x5e080400 // DUP
	secondWord   = 1 << 20    // of those three
	negateWords  = 0x6ee0b800 // NEG
	mulHalves    = 0x0ea0c000 // SMULL
	truncate     = 0x0e212800 // XTN, without a size
	extendSigned = 0x0f00a400 // SXTL, without a size
	extendZero   = 0x2f00a400 // UXTL, without a size
	shiftRight   = 0x6f000400 // USHR, without a size or a count
	shiftAndAdd  = 0x6f001400 // USRA, likewise
	toFloat64    = 0x0e617800 // FCVTL
	toFloat32    = 0x0e616800 // FCVTN
)

func log2(n int) uint32 { return uint32(bits.TrailingZeros(uint(n))) }

// sized completes an instruction whose narrowest lanes have size bytes.
func sized(word uint32, size int) uint32 { return word | log2(size)<<22 }

// shiftedBy completes a right shift of lanes of size bytes.
func shiftedBy(word uint32, size, count int) uint32 { return word | uint32(16*size-count)<<16 }

func (e *emitter) word(bits uint32, d, n, m loc) {
	bits |= uint32(d.Reg%32) | uint32(n.Reg%32)<<5 | uint32(m.Reg%32)<<16
	e.ins(asm.AWORD, backend.Const(int64(bits)), none, none)
}

func (e *emitter) MoveVector(dst, src loc) {
	switch {
	case dst == src:
	case src.Kind == backend.InMemory:
		e.access(loadPart, vectorBytes, dst, src)
	case dst.Kind == backend.InMemory:
		e.access(storePart, vectorBytes, src, dst)
	default:
		e.word(vectorWords[ir.VOr], dst, src, src)
	}
}

// access loads or stores the first n bytes of a vector.
func (e *emitter) access(word uint32, n int, vector, at loc) {
	if at.Scale != 0 || !reachesUnscaled(at.Value) {
		e.address(temp, at)
		at = temp
	}
	e.word(word|log2(n)&3<<30|log2(n)>>2<<23|uint32(at.Value)&0x1ff<<12, vector, at, none)
}

func (e *emitter) vector(in *backend.Inst) {
	dst, x, y, size := backend.Register(in.Dst), in.Args[0], in.Args[1], in.LaneSize
	switch op := in.Op; {
	case op == ir.Load:
		e.loadLanes(in.Width, size, dst, x)
	case op == ir.Store:
		e.storeLanes(in.Width, size, x, y)
	case op == ir.Splat && isFloat(x):
		e.word(splatFloat, dst, x, none)
	case op == ir.Splat:
		e.word(splatInt|uint32(size)<<16, dst, x, none)
	case op == ir.Lane && isFloat(dst):
		e.word(laneToFloat|uint32(y.Value)*secondWord, dst, x, none)
	case op == ir.Lane:
		e.word(laneToInt|uint32(y.Value)*secondWord, dst, x, none)
	case op == ir.Signs:
		e.signs(size, dst, x)
	case op == ir.VMulHalves:
		e.word(sized(truncate, 4), floatScratch, x, none)
		e.word(sized(truncate, 4), dst, y, none)
		e.word(mulHalves, dst, floatScratch, dst)
	case op == ir.VShr:
		e.word(negateWords, floatScratch, y, none)
		e.word(vectorWords[ir.VShl], dst, x, floatScratch)
	case op == ir.VSelect:
		e.MoveVector(floatScratch, x)
		e.word(vectorWords[op], floatScratch, y, in.Args[2])
		e.MoveVector(dst, floatScratch)
	case sizedWords[op] != 0:
		e.word(sized(sizedWords[op], size), dst, x, y)
	default:
		e.word(vectorWords[op], dst, x, y)
	}
}

// signs moves each sign to the bottom of its lane, and then slides the bits of
// neighbouring lanes together until those of each word are in its first byte.
func (e *emitter) signs(size int, dst, vector loc) {
	e.word(shiftedBy(shiftRight, size, 8*size-1), floatScratch, vector, none)
	for half := size; half < 8; half *= 2 {
		e.word(shiftedBy(shiftAndAdd, 2*half, 8*half-half/size), floatScratch, floatScratch, none)
	}
	e.word(byteToInt|secondWord, temp, floatScratch, none)
	e.word(byteToInt, dst, floatScratch, none)
	e.ins(asm.AADD, dst, dst, none).From = shifted(r16, asm.SHIFT_LL, 8/size)
}

// loadLanes loads elements of width w into lanes of size bytes.
func (e *emitter) loadLanes(w ir.Width, size int, dst, from loc) {
	e.access(loadPart, vectorBytes/size*w.Size(), dst, from)
	for n := w.Size(); n < size; n *= 2 {
		switch w {
		case ir.Float32:
			e.word(toFloat64, dst, dst, none)
		case ir.Int8, ir.Int16, ir.Int32:
			e.word(extendSigned|uint32(n)<<19, dst, dst, none)
		default:
			e.word(extendZero|uint32(n)<<19, dst, dst, none)
		}
	}
}

// storeLanes stores the lanes of a vector, which have size bytes, as elements of width w.
func (e *emitter) storeLanes(w ir.Width, size int, to, vector loc) {
	for n := size / 2; n >= w.Size(); n /= 2 {
		if w == ir.Float32 {
			e.word(toFloat32, floatScratch, vector, none)
		} else {
			e.word(sized(truncate, n), floatScratch, vector, none)
		}
		vector = floatScratch
	}
	e.access(storePart, vectorBytes/size*w.Size(), vector, to)
}
