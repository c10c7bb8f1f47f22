package amd64

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

type emitter struct{ asm *backend.Assembler }

var (
	scratch      = loc{Kind: backend.InRegister, Reg: r11}
	floatScratch = loc{Kind: backend.InRegister, Reg: x15}
)

func (e *emitter) Assembler() *backend.Assembler { return e.asm }

func number(r reg) int16 {
	if r >= y0 {
		return x86.REG_Y0 + int16(r-y0)
	}
	if r.IsFloat() {
		return x86.REG_X0 + int16(r-x0)
	}
	return x86.REG_AX + int16(r)
}

// pooled is a kind of place: a constant that must be read from memory.
const pooled = backend.Constant + 1

// fromMemory returns l, or if l is a constant, its copy in memory.
func fromMemory(l loc) loc {
	if l.Kind == backend.Constant {
		l.Kind = pooled
	}
	return l
}

// source returns l in a form that an instruction with 32-bit immediates can read.
func source(l loc) loc {
	if !fitsInt32(l.Value) {
		return fromMemory(l)
	}
	return l
}

func (e *emitter) set(a *obj.Addr, l loc) {
	switch l.Kind {
	case backend.InRegister:
		a.Type, a.Reg = obj.TYPE_REG, number(l.Reg)
	case backend.Constant:
		a.Type, a.Offset = obj.TYPE_CONST, l.Value
	case pooled:
		*a = e.asm.Pooled(l.Value)
	case backend.InMemory:
		a.Type, a.Reg, a.Offset = obj.TYPE_MEM, number(l.Reg), l.Value
		if l.Scale != 0 {
			a.Index, a.Scale = number(l.Index), int16(l.Scale)
		}
	}
}

// ins adds an instruction, with its operands in the order of Go's assembler.
func (e *emitter) ins(as obj.As, from, to loc, between ...loc) {
	p := e.asm.Prog(as)
	e.set(&p.From, from)
	e.set(&p.To, to)
	if len(between) > 0 {
		extra := e.asm.Extra(len(between))
		for i, l := range between {
			e.set(&extra[i], l)
		}
	}
}

func isFloat(l loc) bool { return l.Kind == backend.InRegister && l.Reg.IsFloat() }

func (e *emitter) Move(dst, src loc) {
	switch {
	case dst == src:
	case src.Kind == backend.Constant:
		e.moveConstant(dst, src)
	case dst.Kind == backend.InMemory && src.Kind == backend.InMemory:
		e.Move(floatScratch, src)
		e.Move(dst, floatScratch)
	case isFloat(dst) && isFloat(src):
		e.ins(x86.AVMOVAPS, src, dst)
	case !isFloat(dst) && !isFloat(src):
		e.ins(x86.AMOVQ, src, dst)
	case dst.Kind == src.Kind:
		e.ins(x86.AVMOVQ, src, dst)
	default:
		e.ins(x86.AVMOVSD, src, dst)
	}
}

func (e *emitter) moveConstant(dst, c loc) {
	switch {
	case isFloat(dst) && c.Value == 0:
		e.ins(x86.AVXORPS, dst, dst, dst)
	case isFloat(dst):
		e.ins(x86.AVMOVSD, fromMemory(c), dst)
	case dst.Kind == backend.InMemory && !fitsInt32(c.Value):
		e.Move(scratch, c)
		e.Move(dst, scratch)
	case dst.Kind == backend.InRegister && c.Value == 0:
		e.ins(x86.AXORL, dst, dst)
	default:
		e.ins(x86.AMOVQ, c, dst)
	}
}

func (e *emitter) Jump(to backend.Label)      { e.asm.Refer(jump, to) }
func (e *emitter) CallLabel(to backend.Label) { e.asm.Refer(call, to) }
func (e *emitter) Call(target loc)            { e.ins(obj.ACALL, loc{}, target) }
func (e *emitter) Address(of loc)             { e.ins(x86.ALEAQ, of, scratch) }

func (e *emitter) Prologue(frameSize int) {
	e.ins(x86.ASUBQ, backend.Const(int64(frameSize)), backend.Register(sp))
}

func (e *emitter) Return(frameSize int) {
	e.ins(x86.AADDQ, backend.Const(int64(frameSize)), backend.Register(sp))
	e.ins(obj.ARET, loc{}, loc{})
}

func (e *emitter) Roots() loc {
	e.Move(scratch, backend.Memory(r15, bridge.OffsetRootDelta))
	return loc{Kind: backend.InMemory, Reg: sp, Index: r11, Scale: 1}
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
		e.ins(x86.ALEAQ, x, dst)
	case ir.EndVectors:
		// SSE code, in Go or in libm, is slow on some CPUs while upper halves are in use.
		e.ins(x86.AVZEROUPPER, loc{}, loc{})
	default:
		if !e.integer(in) && !e.float(in) {
			e.asm.Fail("amd64 has no %v", in.Op)
		}
	}
}

var widths = [ir.NumWidths]struct{ load, store, compare, test obj.As }{
	ir.Int64:   {x86.AMOVQ, x86.AMOVQ, x86.ACMPQ, x86.ATESTQ},
	ir.Pointer: {x86.AMOVQ, x86.AMOVQ, x86.ACMPQ, x86.ATESTQ},
	ir.Int8:    {x86.AMOVBQSX, x86.AMOVB, x86.ACMPB, x86.ATESTB},
	ir.Uint8:   {x86.AMOVBLZX, x86.AMOVB, x86.ACMPB, x86.ATESTB},
	ir.Int16:   {x86.AMOVWQSX, x86.AMOVW, x86.ACMPW, x86.ATESTW},
	ir.Uint16:  {x86.AMOVWLZX, x86.AMOVW, x86.ACMPW, x86.ATESTW},
	ir.Int32:   {x86.AMOVLQSX, x86.AMOVL, x86.ACMPL, x86.ATESTL},
	ir.Uint32:  {x86.AMOVL, x86.AMOVL, x86.ACMPL, x86.ATESTL},
	ir.Float32: {load: x86.AVMOVSS, store: x86.AVMOVSS},
	ir.Float64: {load: x86.AVMOVSD, store: x86.AVMOVSD},
}

func (e *emitter) load(w ir.Width, dst, src loc) {
	e.ins(widths[w].load, src, dst)
	if w == ir.Float32 {
		e.ins(x86.AVCVTSS2SD, dst, dst, dst)
	}
}

func (e *emitter) store(w ir.Width, dst, src loc) {
	switch {
	case w.Size() == 8:
		e.Move(dst, src)
		return
	case w == ir.Float32:
		e.ins(x86.AVCVTSD2SS, src, floatScratch, src)
		src = floatScratch
	case src.Kind == backend.Constant:
		unused := 64 - 8*w.Size()
		src.Value = src.Value << unused >> unused
	}
	e.ins(widths[w].store, src, dst)
}
