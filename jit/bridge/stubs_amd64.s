//go:build linux || darwin

// In generated code R15 is the Stack, R14 the goroutine, and R11 and X15 are
// scratch. The stubs write SP, so Go will not unwind them; none of them is on
// Go's stack while Go runs.

#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// The frame is the spill space of the helpers.
TEXT ·enter(SB), 0, $256-40
	NO_LOCAL_POINTERS
	MOVQ s+0(FP), R15
	MOVQ code+8(FP), DX
	CALL start<>(SB)

	// Both start and callGo come here, with DX 0 or the Go function to call.
	TESTQ DX, DX
	JZ    done
	MOVQ  (DX), R12
	CALL  R12
	MOVQ  s+0(FP), R15
	MOVQ  Stack_resumeStub(R15), R12
	JMP   R12

done:
	MOVQ AX, ptr+24(FP)
	MOVQ BX, bits+32(FP)
	RET

// LEAVE_GO switches to the native stack. Go's stack may have moved since the
// last time, and a collection may have begun or ended. It overwrites R12 and R13.
#define LEAVE_GO(goSP) \
	MOVQ goSP, Stack_goSP(R15); \
	MOVQ BP, Stack_goFP(R15); \
	MOVQ Stack_sp(R15), SP; \
	MOVQ Stack_flag(R15), R12; \
	MOVL (R12), R12; \
	MOVQ R12, Stack_marking(R15); \
	MOVQ Stack_interrupt(R15), R13; \
	CMPL (R13), $0; \
	JEQ  2(PC); \
	MOVQ $const_stackPreempt, const_OffsetStackGuard(R14)

#define BACK_TO_GO \
	MOVQ SP, Stack_sp(R15); \
	MOVQ Stack_goSP(R15), SP; \
	MOVQ Stack_goFP(R15), BP

// start calls the graph at DX.
TEXT start<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ (SP), R11
	MOVQ R11, Stack_callSite(R15)
	LEAQ 8(SP), R11
	LEAVE_GO(R11)
	SUBQ $8, SP
	MOVQ (Stack_args+0)(R15), AX
	MOVQ (Stack_args+8)(R15), BX
	MOVQ (Stack_args+16)(R15), CX
	MOVQ (Stack_args+24)(R15), DI
	MOVQ (Stack_args+32)(R15), SI
	MOVQ (Stack_args+40)(R15), R8
	MOVQ (Stack_args+48)(R15), R9
	MOVQ (Stack_args+56)(R15), R10
	MOVQ (Stack_args+64)(R15), R12
	MOVQ (Stack_args+72)(R15), R13
	CALL DX
	ADDQ $8, SP
	BACK_TO_GO
	SUBQ $8, SP
	MOVQ Stack_callSite(R15), R11
	MOVQ R11, (SP)
	XORL DX, DX
	RET

// callGo calls the Go function value in DX, with its arguments in Go's registers.
TEXT callGo<>(SB), NOSPLIT|NOFRAME, $0
	BACK_TO_GO
	XORPS X15, X15
	MOVQ  Stack_callSite(R15), R12
	JMP   R12

// resume returns from callGo.
TEXT resume<>(SB), NOSPLIT|NOFRAME, $0
	LEAVE_GO(SP)
	RET

#define FLOATS(DO, at) \
	DO(X0, at+0); DO(X1, at+8); DO(X2, at+16); DO(X3, at+24); DO(X4, at+32); \
	DO(X5, at+40); DO(X6, at+48); DO(X7, at+56); DO(X8, at+64); DO(X9, at+72); \
	DO(X10, at+80); DO(X11, at+88); DO(X12, at+96); DO(X13, at+104); DO(X14, at+112)
#define SAVE(r, at) MOVQ r, (at)(SP)
#define RESTORE(r, at) MOVQ (at)(SP), r

// shade tells the collector that the pointer at R11 is about to be replaced by
// Stack.newPointer. It preserves all but the scratch registers, the flags, and
// the upper lanes of vectors.
TEXT shade<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ  $128, SP
	FLOATS(SAVE, 0)
	MOVQ  AX, 120(SP)
	MOVQ  (R11), AX
	XORPS X15, X15
	MOVQ  Stack_barrier(R15), R11
	CALL  R11
	MOVQ  AX, (R11)
	MOVQ  Stack_newPointer(R15), AX
	MOVQ  AX, 8(R11)
	MOVQ  120(SP), AX
	FLOATS(RESTORE, 0)
	ADDQ  $128, SP
	RET

#define VECTORS(DO) \
	DO(Y0, 0); DO(Y1, 32); DO(Y2, 64); DO(Y3, 96); DO(Y4, 128); \
	DO(Y5, 160); DO(Y6, 192); DO(Y7, 224); DO(Y8, 256); DO(Y9, 288); \
	DO(Y10, 320); DO(Y11, 352); DO(Y12, 384); DO(Y13, 416); DO(Y14, 448)
#define SAVE_VECTOR(r, at) VMOVDQU r, (at)(SP)
#define RESTORE_VECTOR(r, at) VMOVDQU (at)(SP), r

// wideShade is shade for graphs with vectors, which it preserves. Other graphs
// avoid it, because touching the upper lanes slows Go's SSE code on some CPUs.
TEXT wideShade<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $480, SP
	VECTORS(SAVE_VECTOR)
	CALL shade<>(SB)
	VECTORS(RESTORE_VECTOR)
	ADDQ $480, SP
	RET

// exit saves the values that the Exit at R11 lists, and returns zeros in AX and BX.
TEXT exit<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $(const_ExitSlots-8), SP
	MOVQ AX, 0(SP)
	MOVQ CX, 8(SP)
	MOVQ DX, 16(SP)
	MOVQ BX, 24(SP)
	MOVQ BP, 40(SP)
	MOVQ SI, 48(SP)
	MOVQ DI, 56(SP)
	MOVQ R8, 64(SP)
	MOVQ R9, 72(SP)
	MOVQ R10, 80(SP)
	MOVQ R12, 96(SP)
	MOVQ R13, 104(SP)
	FLOATS(SAVE, 256)
	MOVQ R11, Stack_exit(R15)
	LEAQ const_ExitSlots(SP), AX
	MOVQ AX, Stack_exitFrame(R15)

	// SI is the next transfer, DI the first of a pointer and R8 the end.
	MOVQ Exit_Transfers(R11), SI
	MOVQ Exit_NumBits(R11), DI
	MOVQ (Exit_Transfers+8)(R11), R8
	LEAQ (SI)(DI*4), DI
	LEAQ (SI)(R8*4), R8

next:
	CMPQ    SI, R8
	JEQ     done
	MOVWLZX Transfer_From(SI), AX
	MOVWLZX Transfer_Arg(SI), BX
	MOVQ    (SP)(AX*1), AX
	ADDQ    $4, SI
	CMPQ    SI, DI
	JHI     pointer
	MOVQ    AX, Stack_exitBits(R15)(BX*8)
	JMP     next

pointer:
	CMPQ Stack_marking(R15), $0
	JEQ  store
	MOVQ AX, Stack_newPointer(R15)
	LEAQ Stack_exitPointers(R15)(BX*8), R11
	CALL shade<>(SB)

store:
	MOVQ AX, Stack_exitPointers(R15)(BX*8)
	JMP  next

done:
	ADDQ $(const_ExitSlots-8), SP
	XORL AX, AX
	XORL BX, BX
	RET

TEXT ·linkStubs(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), AX
	LEAQ callGo<>(SB), BX
	MOVQ BX, Stack_callGoStub(AX)
	LEAQ resume<>(SB), BX
	MOVQ BX, Stack_resumeStub(AX)
	LEAQ shade<>(SB), BX
	MOVQ BX, Stack_shadeStub(AX)
	LEAQ wideShade<>(SB), BX
	MOVQ BX, Stack_wideShadeStub(AX)
	LEAQ exit<>(SB), BX
	MOVQ BX, Stack_exitStub(AX)
	RET

TEXT ·goroutineHeader(SB), NOSPLIT, $0-24
	MOVQ 0(R14), AX
	MOVQ 8(R14), BX
	MOVQ const_OffsetStackGuard(R14), CX
	MOVQ AX, low+0(FP)
	MOVQ BX, high+8(FP)
	MOVQ CX, guard+16(FP)
	RET

TEXT ·stackGuard(SB), NOSPLIT, $0-8
	LEAQ const_OffsetStackGuard(R14), AX
	MOVQ AX, ret+0(FP)
	RET
