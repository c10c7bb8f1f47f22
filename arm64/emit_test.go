package arm64_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/backend"
	bt "github.com/krait-lang/krait/jit/backend/backendtest"
	"github.com/krait-lang/krait/jit/ir"
)

const sp, d0, d1, d2, d3 = 31, 32, 33, 34, 35

var r, m, c = backend.Register, backend.Memory, backend.Const

func test(op, test ir.Op, cond ir.Cond) backend.Form {
	return backend.Form{Op: op, Test: test, Cond: cond}
}

func TestEncodings(t *testing.T) {
	element := func(scale uint8, offset int64) backend.Loc {
		return backend.Loc{Kind: backend.InMemory, Reg: 1, Index: 2, Scale: scale, Value: offset}
	}
	memory := func(op ir.Op, w ir.Width) backend.Form { return backend.Form{Op: op, Width: w} }
	floatSelect := backend.Form{Op: ir.Select, Type: ir.F64, Test: ir.FCmp, Cond: ir.NotGt}
	var cases []bt.Encoding
	is := func(emit func(backend.Emitter), assembly string) {
		cases = append(cases, bt.Encoding{Emit: emit, Assembly: assembly})
	}

	is(bt.Move(r(3), c(0x123400005678)), "movz x3, 0x5678; movk x3, 0x1234, lsl 32")
	is(bt.Move(m(sp, 8), c(0)), "str xzr, [sp, 8]")
	is(bt.Move(m(sp, 8), m(sp, 16000)), "ldr x16, [sp, 16000]; str x16, [sp, 8]")
	is(bt.Move(r(3), m(1, 0x10001)), "movz x27, 1; movk x27, 1, lsl 16; ldr x3, [x1, x27]")
	is(bt.Move(r(3), m(1, -8)), "ldur x3, [x1, -8]")
	is(bt.Move(r(d1), c(0x4014<<48)), "movz x16, 0x4014, lsl 48; fmov d1, x16")
	is(bt.Plain(ir.Add, 3, r(1), c(-0x5000)), "sub x3, x1, 0x5000")
	is(bt.Plain(ir.SubChecked, 3, r(1), r(2)), "subs x3, x1, x2; b.vs 0b")
	is(bt.Plain(ir.MulChecked, 1, r(1), r(2)), "smulh x27, x1, x2; mul x1, x1, x2; cmp x27, x1, asr 63; b.ne 0b")
	is(bt.Plain(ir.Xor, 3, r(1), c(0x5555555555555555)), "eor x3, x1, 0x5555555555555555")
	is(bt.Plain(ir.Sar, 3, r(1), c(67)), "asr x3, x1, 3")
	is(bt.Plain(ir.Shl, 3, r(1), r(2)), "lsl x3, x1, x2")
	is(bt.Plain(ir.MulHiU, 3, r(1), r(2)), "umulh x3, x1, x2")
	is(bt.Plain(ir.Rem, 3, r(1), r(2)), "sdiv x16, x1, x2; msub x3, x16, x2, x1")
	is(bt.Plain(ir.Popcount, 3, r(1)), "fmov d31, x1; cnt v31.8b, v31.8b; uaddlv h31, v31.8b; fmov x3, d31")
	is(bt.Plain(ir.FSub, d0, r(d1), r(d2)), "fsub d0, d1, d2")
	is(bt.Plain(ir.FRoundEven, d0, r(d1)), "frintn d0, d1")
	is(bt.Plain(ir.FMulSub, d0, r(d1), r(d2), r(d3)), "fnmsub d0, d1, d2, d3")
	is(bt.Plain(ir.IntToFloat, d0, r(1)), "scvtf d0, x1")
	is(bt.Plain(ir.FloatToInt, 1, r(d0)), "fcvtzs x1, d0")
	is(bt.Plain(ir.AddPtr, 3, element(16, 8)), "add x3, x1, x2, lsl 4; add x3, x3, 8")
	is(bt.Op(memory(ir.Load, ir.Float64), d0, element(8, 0)), "ldr d0, [x1, x2, lsl 3]")
	is(bt.Op(memory(ir.Load, ir.Int16), 3, element(2, 0)), "ldrsh x3, [x1, x2, lsl 1]")
	is(bt.Op(memory(ir.Store, ir.Uint8), 0, element(1, 0), r(3)), "strb w3, [x1, x2]")
	is(bt.Op(memory(ir.Store, ir.Float32), 0, m(1, 4), r(d1)), "fcvt s31, d1; str s31, [x1, 4]")
	is(bt.Op(test(ir.Branch, ir.Cmp, ir.UGe), 0, r(1), c(-3)), "cmn x1, 3; b.hs 0b")
	is(bt.Op(test(ir.Branch, ir.Cmp, ir.Ne), 0, m(19, 24), c(0)), "ldr x16, [x19, 24]; cbnz x16, 0b")
	is(bt.Op(test(ir.Branch, ir.Cmp, ir.Ge), 0, r(1), c(0)), "tbz x1, 63, 0b")
	is(bt.Op(test(ir.Branch, ir.And, ir.Ne), 0, r(1), c(4)), "tbnz x1, 2, 0b")
	is(bt.Op(test(ir.Branch, ir.FCmp, ir.Eq), 0, r(d1), c(0)), "fcmp d1, 0.0; b.eq 0b")
	is(bt.Op(test(ir.Cmp, ir.AddOverflows, ir.Eq), 3, r(1), r(2)), "cmn x1, x2; cset x3, vc")
	is(bt.Op(test(ir.Select, ir.And, ir.Eq), 3, r(1), r(2), r(4), r(5)), "tst x1, x2; csel x3, x4, x5, eq")
	is(bt.Op(floatSelect, d0, r(d1), r(d2), r(d3), r(d1)), "fcmp d1, d2; fcsel d0, d3, d1, le")
	for _, v := range []struct {
		op       ir.Op
		size     int
		assembly string
	}{
		{ir.VAdd, 8, "add v3.2d, v1.2d, v2.2d"}, {ir.VAdd, 1, "add v3.16b, v1.16b, v2.16b"}, {ir.VSub, 2, "sub v3.8h, v1.8h, v2.8h"},
		{ir.VMul, 4, "mul v3.4s, v1.4s, v2.4s"}, {ir.VEq, 8, "cmeq v3.2d, v1.2d, v2.2d"}, {ir.VGt, 4, "cmgt v3.4s, v1.4s, v2.4s"},
		{ir.Pack, 8, "zip1 v3.2d, v1.2d, v2.2d"},
		{ir.VXor, 8, "eor v3.16b, v1.16b, v2.16b"}, {ir.VShl, 8, "ushl v3.2d, v1.2d, v2.2d"},
		{ir.VShr, 8, "neg v31.2d, v2.2d; ushl v3.2d, v1.2d, v31.2d"},
		{ir.VMulHalves, 8, "xtn v31.2s, v1.2d; xtn v3.2s, v2.2d; smull v3.2d, v31.2s, v3.2s"},
		{ir.VFAdd, 8, "fadd v3.2d, v1.2d, v2.2d"}, {ir.VFSub, 8, "fsub v3.2d, v1.2d, v2.2d"},
		{ir.VFMul, 8, "fmul v3.2d, v1.2d, v2.2d"}, {ir.VFDiv, 8, "fdiv v3.2d, v1.2d, v2.2d"},
		{ir.VFEq, 8, "fcmeq v3.2d, v1.2d, v2.2d"}, {ir.VFGt, 8, "fcmgt v3.2d, v1.2d, v2.2d"}, {ir.VFGe, 8, "fcmge v3.2d, v1.2d, v2.2d"},
	} {
		is(bt.Lanewise(v.op, v.size, d3, r(d1), r(d2)), v.assembly)
	}
	is(bt.Lanewise(ir.VFFloor, 8, d3, r(d1)), "frintm v3.2d, v1.2d")
	is(bt.Lanewise(ir.VFTrunc, 8, d3, r(d1)), "frintz v3.2d, v1.2d")
	is(bt.Lanewise(ir.VSelect, 8, d0, r(d1), r(d2), r(d3)), "mov v31.16b, v1.16b; bsl v31.16b, v2.16b, v3.16b; mov v0.16b, v31.16b")
	is(bt.Lanewise(ir.Splat, 8, d3, r(1)), "dup v3.2d, x1")
	is(bt.Lanewise(ir.Splat, 2, d3, r(1)), "dup v3.8h, w1")
	is(bt.Lanewise(ir.Lane, 8, d3, r(d1), c(1)), "mov d3, v1.d[1]")
	is(bt.Lanewise(ir.Signs, 4, 3, r(d1)),
		"ushr v31.4s, v1.4s, 31; usra v31.2d, v31.2d, 31; umov w16, v31.b[8]; umov w3, v31.b[0]; add x3, x3, x16, lsl 2")
	is(bt.Elements(ir.Load, ir.Int64, 8, d3, m(sp, 8)), "ldur q3, [sp, 8]")
	is(bt.Elements(ir.Load, ir.Uint8, 4, d3, m(1, 512)), "add x16, x1, 512; ldur s3, [x16]; uxtl v3.8h, v3.8b; uxtl v3.4s, v3.4h")
	is(bt.Elements(ir.Load, ir.Float32, 8, d3, m(1, -8)), "ldur d3, [x1, -8]; fcvtl v3.2d, v3.2s")
	is(bt.Elements(ir.Store, ir.Int16, 8, 0, m(1, 0), r(d3)), "xtn v31.2s, v3.2d; xtn v31.4h, v31.4s; stur s31, [x1]")
	is(func(e backend.Emitter) { e.Roots() }, "ldr x17, [x19, 16]; add x17, sp, x17")
	is(func(e backend.Emitter) {
		start := e.Assembler().Here()
		e.Prologue(5008)
		e.CallLabel(start)
		e.Call(m(19, 32))
		e.Return(16)
	}, "mov x27, 5024; sub sp, sp, x27; str x30, [sp, 5008]; bl 0b; ldr x16, [x19, 32]; blr x16; ldr x30, [sp, 16]; add sp, sp, 32; ret")

	bt.CheckEncodings(t, bt.Machine(t, "arm64"), "aarch64-linux-gnu", "", cases)
}

func TestFarBranches(t *testing.T) {
	for _, b := range []struct {
		name    string
		form    backend.Form
		y       backend.Loc
		between int
		want    []uint32
	}{
		{"tbz at its limit", test(ir.Branch, ir.Cmp, ir.Ge), c(0), 1<<13 - 2, []uint32{0xb6fbffe1}},
		{"tbz beyond it", test(ir.Branch, ir.Cmp, ir.Ge), c(0), 1<<13 - 1, []uint32{0xb7f80041, 0x14002000}},
		{"cbz", test(ir.Branch, ir.Cmp, ir.Eq), c(0), 1 << 18, []uint32{0xb5000041, 0x14040001}},
		{"b.lt", test(ir.Branch, ir.Cmp, ir.Lt), r(2), 1 << 18, []uint32{0xeb02003f, 0x5400004a, 0x14040001}},
	} {
		e := bt.Machine(t, "arm64").NewEmitter()
		end := e.Assembler().NewLabel()
		e.Op(&backend.Inst{Form: b.form, Args: [4]backend.Loc{r(1), b.y}, Target: end})
		for range b.between {
			e.Move(r(1), r(2))
		}
		e.Assembler().Bind(end)
		text, _, err := e.Assembler().Finish()
		require.NoError(t, err)
		for i, want := range b.want {
			assert.Equal(t, want, binary.LittleEndian.Uint32(text[4*i:]), b.name)
		}
	}
}
