package amd64

import (
	"math/bits"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

// A vector fills a YMM register, which is numbered after the XMM ones.
const (
	vectorBytes = 32
	y0          = x0 + 16
)

// byLaneSize holds the instructions for lanes of 1, 2, 4 and 8 bytes.
type byLaneSize [4]obj.As

func (b byLaneSize) at(size int) obj.As { return b[bits.TrailingZeros(uint(size))] }

// lanewise has the operations on two vectors, of which the second may be in memory.
var lanewise = [ir.NumOps]byLaneSize{
	ir.VAdd:       {x86.AVPADDB, x86.AVPADDW, x86.AVPADDD, x86.AVPADDQ},
	ir.VSub:       {x86.AVPSUBB, x86.AVPSUBW, x86.AVPSUBD, x86.AVPSUBQ},
	ir.VEq:        {x86.AVPCMPEQB, x86.AVPCMPEQW, x86.AVPCMPEQD, x86.AVPCMPEQQ},
	ir.VGt:        {x86.AVPCMPGTB, x86.AVPCMPGTW, x86.AVPCMPGTD, x86.AVPCMPGTQ},
	ir.VMul:       {1: x86.AVPMULLW, 2: x86.AVPMULLD},
	ir.VMulHalves: {3: x86.AVPMULDQ},
	ir.VAnd:       {x86.AVPAND, x86.AVPAND, x86.AVPAND, x86.AVPAND},
	ir.VOr:        {x86.AVPOR, x86.AVPOR, x86.AVPOR, x86.AVPOR},
	ir.VXor:       {x86.AVPXOR, x86.AVPXOR, x86.AVPXOR, x86.AVPXOR},
	ir.VShl:       {3: x86.AVPSLLVQ},
	ir.VShr:       {3: x86.AVPSRLVQ},
	ir.VFAdd:      {3: x86.AVADDPD},
	ir.VFSub:      {3: x86.AVSUBPD},
	ir.VFMul:      {3: x86.AVMULPD},
	ir.VFDiv:      {3: x86.AVDIVPD},
}

var (
	broadcasts = byLaneSize{x86.AVPBROADCASTB, x86.AVPBROADCASTW, x86.AVPBROADCASTD, x86.AVPBROADCASTQ}
	signMasks  = byLaneSize{x86.AVPMOVMSKB, x86.AVPMOVMSKB, x86.AVMOVMSKPS, x86.AVMOVMSKPD}
	blends     = byLaneSize{x86.AVPBLENDVB, x86.AVPBLENDVB, x86.AVBLENDVPS, x86.AVBLENDVPD}
)

// extensions load elements into lanes that are wider than they are.
var extensions = [ir.NumWidths]byLaneSize{
	ir.Int8:    {1: x86.AVPMOVSXBW, 2: x86.AVPMOVSXBD, 3: x86.AVPMOVSXBQ},
	ir.Uint8:   {1: x86.AVPMOVZXBW, 2: x86.AVPMOVZXBD, 3: x86.AVPMOVZXBQ},
	ir.Int16:   {2: x86.AVPMOVSXWD, 3: x86.AVPMOVSXWQ},
	ir.Uint16:  {2: x86.AVPMOVZXWD, 3: x86.AVPMOVZXWQ},
	ir.Int32:   {3: x86.AVPMOVSXDQ},
	ir.Uint32:  {3: x86.AVPMOVZXDQ},
	ir.Float32: {3: x86.AVCVTPS2PD},
}

// evenFirst makes a shuffle of four parts put the first and third in front.
var evenFirst = backend.Const(0b10_00)

// whole returns a float register as a YMM register, and any other place as it is.
func whole(l loc) loc {
	if isFloat(l) {
		l.Reg += y0 - x0
	}
	return l
}

func (e *emitter) MoveVector(dst, src loc) { e.ins(x86.AVMOVUPD, whole(src), whole(dst)) }

func (e *emitter) vector(in *backend.Inst) {
	result, size := backend.Register(in.Dst), in.LaneSize
	dst, x, y := whole(result), whole(in.Args[0]), whole(in.Args[1])
	switch in.Op {
	case ir.Load:
		if size == in.Width.Size() {
			e.MoveVector(result, x)
		} else {
			e.ins(extensions[in.Width].at(size), x, dst)
		}
	case ir.Store:
		e.storeLanes(in.Width, size, x, in.Args[1])
	case ir.Splat:
		if x = fromMemory(in.Args[0]); x.Kind == backend.InRegister && !isFloat(x) {
			e.Move(result, x)
			x = result
		}
		e.ins(broadcasts.at(size), x, dst)
	case ir.Pack:
		e.ins(x86.AVUNPCKLPD, in.Args[1], floatScratch, in.Args[0])
		e.ins(x86.AVUNPCKLPD, in.Args[3], result, in.Args[2])
		e.ins(x86.AVINSERTF128, backend.Const(1), dst, result, whole(floatScratch))
	case ir.Lane:
		e.lane(result, in.Args[0], y.Value)
	case ir.Signs:
		if size == 2 {
			e.ins(x86.AVPACKSSWB, x, whole(floatScratch), x)
			x = e.joinHalves()
		}
		e.ins(signMasks.at(size), x, dst)
	case ir.VFSqrt:
		e.ins(x86.AVSQRTPD, x, dst)
	case ir.VFFloor, ir.VFCeil, ir.VFTrunc, ir.VFRoundEven:
		e.ins(x86.AVROUNDPD, backend.Const(roundings[in.Op]), dst, x)
	case ir.VFEq, ir.VFGt, ir.VFGe:
		e.ins(x86.AVCMPPD, backend.Const(predicates[[...]ir.Cond{ir.Eq, ir.Gt, ir.Ge}[in.Op-ir.VFEq]]), dst, y, x)
	case ir.VSelect:
		e.ins(blends.at(size), x, dst, y, whole(in.Args[2]))
	default:
		e.ins(lanewise[in.Op].at(size), y, dst, x)
	}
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

// joinHalves returns an XMM register with the first word of each half of the scratch
// vector. Shuffles of anything smaller than a word do not cross between halves.
func (e *emitter) joinHalves() loc {
	e.ins(x86.AVPERMQ, evenFirst, whole(floatScratch), whole(floatScratch))
	return floatScratch
}

// storeLanes stores the lanes of a vector, which have size bytes, as elements of width w.
func (e *emitter) storeLanes(w ir.Width, size int, to, vector loc) {
	packed, stored := whole(floatScratch), vectorBytes/size*w.Size()
	switch {
	case stored == vectorBytes:
		e.MoveVector(to, vector)
		return
	case w == ir.Float32:
		e.ins(x86.AVCVTPD2PSY, whole(vector), floatScratch)
	case w.Size() == 4:
		e.ins(x86.AVPSHUFD, evenFirst, packed, whole(vector))
		e.joinHalves()
	default:
		// Each half repeats its elements to fill a word, so all of them meet in the
		// middle of the two words.
		var picks int64
		for i := range 8 {
			n := i % (stored / 2)
			picks |= int64(n/w.Size()*size+n%w.Size()) << (8 * i)
		}
		e.ins(x86.AVPBROADCASTQ, fromMemory(backend.Const(picks)), packed)
		e.ins(x86.AVPSHUFB, packed, packed, whole(vector))
		if joined := e.joinHalves(); stored < 16 {
			e.ins(x86.AVPSRLDQ, backend.Const(int64(8-stored/2)), joined, joined)
		}
	}
	e.ins([...]obj.As{x86.AVMOVSS, x86.AVMOVSD, x86.AVMOVUPD}[stored/8], floatScratch, to)
}
