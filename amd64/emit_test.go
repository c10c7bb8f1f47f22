package amd64_test

import (
	"testing"

	"github.com/krait-lang/krait/jit/backend"
	bt "github.com/krait-lang/krait/jit/backend/backendtest"
	"github.com/krait-lang/krait/jit/ir"
)

func TestEncodings(t *testing.T) {
	const ax, cx, dx, bx, sp, si, r9, r13, x0, x1, x9 = 0, 1, 2, 3, 4, 6, 9, 13, 32, 33, 41
	r, m, c := backend.Register, backend.Memory, backend.Const
	element := backend.Loc{Kind: backend.InMemory, Reg: r13, Index: r9, Scale: 8, Value: 16}
	memory := func(op ir.Op, w ir.Width) backend.Form { return backend.Form{Op: op, Width: w} }
	test := func(op, test ir.Op, cond ir.Cond) backend.Form { return backend.Form{Op: op, Test: test, Cond: cond} }
	floatSelect := backend.Form{Op: ir.Select, Type: ir.F64, Test: ir.FCmp, Cond: ir.Gt}
	var cases []bt.Encoding
	is := func(emit func(backend.Emitter), assembly string) {
		cases = append(cases, bt.Encoding{Emit: emit, Assembly: assembly})
	}

	is(bt.Move(r(si), c(0)), "xor esi, esi")
	is(bt.Move(r(r9), c(1<<40)), "movabs r9, 1<<40")
	is(bt.Move(m(sp, 8), c(1<<40)), "movabs r11, 1<<40; mov [rsp+8], r11")
	is(bt.Move(m(sp, 8), m(sp, 256)), "vmovsd xmm15, [rsp+256]; vmovsd [rsp+8], xmm15")
	is(bt.Move(r(x9), r(cx)), "vmovq xmm9, rcx")
	is(bt.Move(r(x1), r(x0)), "{store} vmovaps xmm1, xmm0")
	is(bt.Plain(ir.Add, cx, r(cx), element), "add rcx, [r13+r9*8+16]")
	is(bt.Plain(ir.Add, cx, r(bx), r(si)), "lea rcx, [rbx+rsi]")
	is(bt.Plain(ir.Sub, cx, r(bx), c(5)), "lea rcx, [rbx-5]")
	is(bt.Plain(ir.Sub, cx, r(bx), r(cx)), "mov r11, rbx; sub r11, rcx; mov rcx, r11")
	is(bt.Plain(ir.Mul, cx, r(bx), c(9)), "lea rcx, [rbx+rbx*8]")
	is(bt.Plain(ir.MulChecked, cx, r(bx), c(1000)), "imul rcx, rbx, 1000; jo 0b")
	is(bt.Plain(ir.And, cx, r(bx), c(1<<32-1)), "mov ecx, ebx")
	is(bt.Plain(ir.And, cx, r(cx), c(0xdeadbeef)), "and ecx, 0xdeadbeef")
	is(bt.Plain(ir.Sar, cx, r(bx), r(r9)), "sarx rcx, rbx, r9")
	is(bt.Plain(ir.Shr, cx, r(cx), c(67)), "shr rcx, 3")
	is(bt.Plain(ir.Clz, cx, r(bx)), "xor ecx, ecx; lzcnt rcx, rbx")
	is(bt.Plain(ir.MulHiS, dx, r(bx), r(ax)), "imul rbx")
	is(bt.Plain(ir.Rem, cx, r(bx), r(ax)), "mov r11, rax; mov rax, rbx; cqo; idiv r11; mov rcx, rdx")
	is(bt.Plain(ir.URem128, dx, r(ax), r(dx), r(si)), "xchg rdx, rax; div rsi")
	is(bt.Plain(ir.UDiv128, ax, r(ax), r(cx), r(si)), "mov rdx, rax; mov rax, rcx; div rsi")
	is(bt.Plain(ir.FSub, x0, r(x9), element), "vsubsd xmm0, xmm9, [r13+r9*8+16]")
	is(bt.Plain(ir.FSqrt, x0, r(x1)), "vsqrtsd xmm0, xmm1, xmm1")
	is(bt.Plain(ir.FFloor, x0, r(x1)), "vroundsd xmm0, xmm1, xmm1, 9")
	is(bt.Plain(ir.FMulSub, x0, r(x1), r(x9), r(x0)), "vfmsub231sd xmm0, xmm1, xmm9")
	is(bt.Plain(ir.IntToFloat, x1, r(si)), "vxorps xmm1, xmm1, xmm1; vcvtsi2sd xmm1, xmm1, rsi")
	is(bt.Plain(ir.FloatToInt, si, r(x1)), "vcvttsd2si rsi, xmm1")
	is(bt.Op(memory(ir.Load, ir.Int16), si, m(bx, 2)), "movsx rsi, word ptr [rbx+2]")
	is(bt.Op(memory(ir.Load, ir.Float32), x1, m(bx, 0)), "vmovss xmm1, [rbx]; vcvtss2sd xmm1, xmm1, xmm1")
	is(bt.Op(memory(ir.Store, ir.Uint8), 0, m(bx, 0), r(si)), "mov [rbx], sil")
	is(bt.Op(memory(ir.Store, ir.Uint16), 0, m(bx, 0), c(0x1ffff)), "mov word ptr [rbx], -1")
	is(bt.Op(test(ir.Branch, ir.Cmp, ir.UGe), 0, r(si), element), "cmp rsi, [r13+r9*8+16]; jae 0b")
	is(bt.Op(test(ir.Branch, ir.Cmp, ir.Lt), 0, r(si), c(0)), "test rsi, rsi; jl 0b")
	is(bt.Op(test(ir.Branch, ir.FCmp, ir.NotGe), 0, r(x0), r(x1)), "vucomisd xmm0, xmm1; jb 0b")
	is(bt.Op(test(ir.Branch, ir.FCmp, ir.Eq), 0, r(x0), r(x1)), "vucomisd xmm0, xmm1; jp 1f; je 0b; 1:")
	is(bt.Op(test(ir.Cmp, ir.AddOverflows, ir.Ne), si, r(bx), c(1)), "xor esi, esi; mov r11, rbx; add r11, 1; seto sil")
	is(bt.Op(test(ir.Select, ir.Cmp, ir.Gt), cx, r(bx), c(3), r(cx), r(si)), "cmp rbx, 3; cmovle rcx, rsi")
	is(bt.Op(floatSelect, x0, r(x1), r(x9), r(x9), r(x1)), "vminsd xmm0, xmm9, xmm1")
	is(bt.Op(floatSelect, x0, r(x1), r(x9), r(x0), r(x1)), "vcmpgtsd xmm15, xmm1, xmm9; vblendvpd xmm0, xmm1, xmm0, xmm15")
	is(bt.Lanewise(ir.Splat, 8, x1, r(si)), "vmovq xmm1, rsi; vpbroadcastq ymm1, xmm1")
	is(bt.Lanewise(ir.Splat, 1, x1, r(si)), "vmovq xmm1, rsi; vpbroadcastb ymm1, xmm1")
	is(bt.Lanewise(ir.Pack, 8, x0, r(x0), r(x1), r(x9), r(x0)), "vunpcklpd xmm15, xmm0, xmm1; vunpcklpd xmm0, xmm9, xmm0; vinsertf128 ymm0, ymm15, xmm0, 1")
	is(bt.Lanewise(ir.VGt, 8, x0, r(x1), r(x9)), "vpcmpgtq ymm0, ymm1, ymm9")
	is(bt.Lanewise(ir.VAdd, 2, x0, r(x1), element), "vpaddw ymm0, ymm1, [r13+r9*8+16]")
	is(bt.Lanewise(ir.VMulHalves, 8, x0, r(x1), r(x9)), "vpmuldq ymm0, ymm1, ymm9")
	is(bt.Lanewise(ir.VShr, 8, x0, r(x1), r(x9)), "vpsrlvq ymm0, ymm1, ymm9")
	is(bt.Lanewise(ir.VFGe, 8, x0, r(x1), r(x9)), "vcmpgepd ymm0, ymm1, ymm9")
	is(bt.Lanewise(ir.VSelect, 1, x0, r(x1), r(x9), r(x0)), "vpblendvb ymm0, ymm0, ymm9, ymm1")
	is(bt.Lanewise(ir.Lane, 8, si, r(x1), c(3)), "vpermpd ymm15, ymm1, 3; vmovq rsi, xmm15")
	is(bt.Lanewise(ir.Signs, 2, si, r(x1)), "vpacksswb ymm15, ymm1, ymm1; vpermq ymm15, ymm15, 8; vpmovmskb esi, xmm15")
	is(bt.Elements(ir.Load, ir.Int8, 4, x1, element), "vpmovsxbd ymm1, [r13+r9*8+16]")
	is(bt.Elements(ir.Load, ir.Float32, 8, x1, element), "vcvtps2pd ymm1, [r13+r9*8+16]")
	is(bt.Elements(ir.Store, ir.Int64, 8, 0, element, r(x1)), "vmovupd [r13+r9*8+16], ymm1")
	is(bt.Elements(ir.Store, ir.Uint32, 8, 0, m(bx, 0), r(x1)), "vpshufd ymm15, ymm1, 8; vpermq ymm15, ymm15, 8; vmovupd [rbx], xmm15")
	is(func(e backend.Emitter) {
		start, end := e.Assembler().Here(), e.Assembler().NewLabel()
		e.Jump(end)
		for range 40 {
			e.Call(m(15, 32))
		}
		e.CallLabel(start)
		e.Assembler().Bind(end)
		e.Return(24)
	}, "jmp 1f; .rept 40; call [r15+32]; .endr; call 0b; 1: add rsp, 24; ret")

	bt.CheckEncodings(t, bt.Machine(t, "amd64"), "x86_64-linux-gnu", ".intel_syntax noprefix", cases)
}
