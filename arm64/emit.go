package arm64

import (
	"math/bits"

	"github.com/twitchyliquid64/golang-asm/obj"
	asm "github.com/twitchyliquid64/golang-asm/obj/arm64"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

type emitter struct{ asm *backend.Assembler }

// zr stands for the zero register, which shares its encoding with sp.
const zr reg = 64

var (
	scratch      = loc{Kind: backend.InRegister, Reg: r17}
	temp         = loc{Kind: backend.InRegister, Reg: r16}
	temp2        = loc{Kind: backend.InRegister, Reg: r27}
	floatScratch = loc{Kind: backend.InRegister, Reg: f31}
	zero         = loc{Kind: backend.InRegister, Reg: zr}
	stack        = loc{Kind: backend.InRegister, Reg: sp}
	none         loc
)

func (e *emitter) Assembler() *backend.Assembler { return e.asm }

func number(r reg) int16 {
	switch {
	case r == zr:
		return asm.REGZERO
	case r == sp:
		return asm.REGSP
	case r.IsFloat():
		return asm.REG_F0 + int16(r-f0)
	}
	return asm.REG_R0 + int16(r)
}

func operand(l loc) (a obj.Addr) {
	if l == backend.Const(0) {
		l = zero // the assembler would take $0 for R0
	}
	switch l.Kind {
	case backend.InRegister:
		a.Type, a.Reg = obj.TYPE_REG, number(l.Reg)
	case backend.Constant:
		a.Type, a.Offset = obj.TYPE_CONST, l.Value
	case backend.InMemory:
		a.Type, a.Reg, a.Offset = obj.TYPE_MEM, number(l.Reg), l.Value
		if l.Scale == 1 {
			a.Index = number(l.Index)
		} else if l.Scale != 0 {
			a.Index = asm.REG_LSL + int16(l.Index) + int16(bits.TrailingZeros8(l.Scale))<<5
		}
	}
	return a
}

// shifted returns the operand r << n, or for asm.SHIFT_AR, r >> n.
func shifted(r reg, kind int64, n int) obj.Addr {
	return obj.Addr{Type: obj.TYPE_SHIFT, Offset: int64(r)<<16 | kind | int64(n)<<10}
}

// ins adds dst = x op y. An instruction with one source has it as y.
func (e *emitter) ins(as obj.As, dst, x, y loc) *obj.Prog {
	p := e.asm.Prog(as)
	p.From, p.To = operand(y), operand(dst)
	if x != none {
		p.Reg = number(x.Reg)
	}
	return p
}

// fused adds an instruction that combines x * y with z.
func (e *emitter) fused(as obj.As, dst, x, y, z loc) {
	e.ins(as, dst, z, y)
	e.asm.Extra(1)[0] = operand(x)
}

func isFloat(l loc) bool { return l.Kind == backend.InRegister && l.Reg != zr && l.Reg.IsFloat() }

// inRegister returns l, after loading it into spare unless it is an ordinary register already.
func (e *emitter) inRegister(l, spare loc) loc {
	switch {
	case l == backend.Const(0):
		return zero
	case l.Kind == backend.InRegister && l != stack:
		return l
	}
	e.Move(spare, l)
	return spare
}

// reach returns a form of the address l that one instruction can use. The
// assembler would put a large offset in a pool, for which there is no place.
func (e *emitter) reach(l loc, size int64) loc {
	if l.Kind != backend.InMemory || reaches(l.Value, size) {
		return l
	}
	e.Move(temp2, backend.Const(l.Value))
	return loc{Kind: backend.InMemory, Reg: l.Reg, Index: r27, Scale: 1}
}

func (e *emitter) Move(dst, src loc) {
	if dst == src {
		return
	}
	if src.Kind != backend.InRegister && dst.Kind == backend.InMemory || src.Kind == backend.Constant && isFloat(dst) {
		src = e.inRegister(src, temp)
	}
	as := asm.AMOVD
	if isFloat(dst) || isFloat(src) {
		as = asm.AFMOVD
	}
	e.ins(as, e.reach(dst, 8), none, e.reach(src, 8))
}

func (e *emitter) Jump(to backend.Label)      { e.asm.Refer(jump, to) }
func (e *emitter) CallLabel(to backend.Label) { e.asm.Refer(call, to) }

func (e *emitter) Call(target loc) {
	e.ins(obj.ACALL, backend.Memory(e.inRegister(target, temp).Reg, 0), none, none)
}

func (e *emitter) Address(of loc) { e.address(scratch, of) }

func (e *emitter) address(dst, of loc) {
	base := backend.Register(of.Reg)
	if of.Scale != 0 {
		e.ins(asm.AADD, dst, base, none).From = shifted(of.Index, asm.SHIFT_LL, bits.TrailingZeros8(of.Scale))
		base = dst
	}
	if of.Value != 0 || base != dst {
		e.add(asm.AADD, dst, base, backend.Const(of.Value))
	}
}

func (e *emitter) Prologue(frameSize int) {
	e.add(asm.ASUB, stack, stack, backend.Const(int64(frameSize+abi.LinkSize)))
	e.Move(backend.Memory(sp, int32(frameSize)), backend.Register(lr))
}

func (e *emitter) Return(frameSize int) {
	e.Move(backend.Register(lr), backend.Memory(sp, int32(frameSize)))
	e.add(asm.AADD, stack, stack, backend.Const(int64(frameSize+abi.LinkSize)))
	e.ins(obj.ARET, backend.Register(lr), none, none)
}

func (e *emitter) Roots() loc {
	e.Move(scratch, backend.Memory(r19, bridge.OffsetRootDelta))
	e.ins(asm.AADD, scratch, stack, scratch)
	return backend.Memory(r17, 0)
}

func (e *emitter) Op(in *backend.Inst) {
	dst, x, y := backend.Register(in.Dst), in.Args[0], in.Args[1]
	if in.LaneSize != 0 {
		e.vector(in)
		return
	}
	switch in.Op {
	case ir.Branch:
		e.branch(in)
	case ir.Cmp:
		e.materialize(in)
	case ir.Select:
		e.choose(in)
	case ir.Load, ir.Result:
		e.load(in.Width, dst, x)
	case ir.Store:
		e.store(in.Width, x, y)
	case ir.AddPtr:
		e.address(dst, x)
	case ir.EndVectors:
	default:
		if !e.integer(in) && !e.float(in) {
			e.asm.Fail("arm64 has no %v", in.Op)
		}
	}
}

var widths = [ir.NumWidths]obj.As{
	ir.Int64: asm.AMOVD, ir.Pointer: asm.AMOVD,
	ir.Int8: asm.AMOVB, ir.Uint8: asm.AMOVBU,
	ir.Int16: asm.AMOVH, ir.Uint16: asm.AMOVHU,
	ir.Int32: asm.AMOVW, ir.Uint32: asm.AMOVWU,
	ir.Float32: asm.AFMOVS, ir.Float64: asm.AFMOVD,
}

func (e *emitter) load(w ir.Width, dst, src loc) {
	e.ins(widths[w], dst, none, e.reach(src, int64(w.Size())))
	if w == ir.Float32 {
		e.ins(asm.AFCVTSD, dst, none, dst)
	}
}

func (e *emitter) store(w ir.Width, dst, src loc) {
	switch {
	case w.Size() == 8:
		e.Move(dst, src)
		return
	case w == ir.Float32:
		e.ins(asm.AFCVTDS, floatScratch, none, src)
		src = floatScratch
	case w == ir.Uint8 || w == ir.Uint16 || w == ir.Uint32:
		w-- // the assembler has indexed stores under the signed names only
	}
	e.ins(widths[w], e.reach(dst, int64(w.Size())), none, e.inRegister(src, temp))
}
