//go:build linux || darwin

// In generated code R19 is the Stack and g the goroutine; R16, R17, R27 and F31
// are scratch, and so is LR once a frame has saved it. The stubs write RSP, so Go
// will not unwind them; none of them is on Go's stack while Go runs.

#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// The frame is the spill space of the helpers.
TEXT ·enter(SB), 0, $256-40
	NO_LOCAL_POINTERS
	MOVD s+0(FP), R19
	MOVD code+8(FP), R26
	CALL start<>(SB)

	// Both start and callGo come here, with R26 0 or the Go function to call.
	CBZ  R26, done
	MOVD (R26), R16
	CALL (R16)
	MOVD s+0(FP), R19
	MOVD Stack_resumeStub(R19), R16
	JMP  (R16)

done:
	MOVD R0, ptr+24(FP)
	MOVD R1, bits+32(FP)
	RET

// LEAVE_GO switches to the native stack. Go's stack may have moved since the
// last time, and a collection may have begun or ended.
#define LEAVE_GO \
	MOVD  RSP, R16; \
	STP   (R16, R29), Stack_goSP(R19); \
	MOVD  Stack_sp(R19), R16; \
	MOVD  R16, RSP; \
	MOVD  Stack_flag(R19), R16; \
	MOVWU (R16), R16; \
	MOVD  R16, Stack_marking(R19); \
	MOVD  Stack_interrupt(R19), R16; \
	MOVWU (R16), R16; \
	CBZ   R16, 3(PC); \
	MOVD  $const_stackPreempt, R16; \
	MOVD  R16, const_OffsetStackGuard(g)

#define BACK_TO_GO \
	MOVD RSP, R16; \
	MOVD R16, Stack_sp(R19); \
	LDP  Stack_goSP(R19), (R16, R29); \
	MOVD R16, RSP; \
	MOVD Stack_callSite(R19), LR

// start calls the graph at R26.
TEXT start<>(SB), NOSPLIT|NOFRAME, $0
	MOVD LR, Stack_callSite(R19)
	LEAVE_GO
	LDP  (Stack_args+0)(R19), (R0, R1)
	LDP  (Stack_args+16)(R19), (R2, R3)
	LDP  (Stack_args+32)(R19), (R4, R5)
	LDP  (Stack_args+48)(R19), (R6, R7)
	LDP  (Stack_args+64)(R19), (R8, R9)
	LDP  (Stack_args+80)(R19), (R10, R11)
	LDP  (Stack_args+96)(R19), (R12, R13)
	LDP  (Stack_args+112)(R19), (R14, R15)
	CALL (R26)
	BACK_TO_GO
	MOVD ZR, R26
	RET

// callGo calls the Go function value in R26, with its arguments in Go's registers.
TEXT callGo<>(SB), NOSPLIT|NOFRAME, $0
	MOVD.W LR, -16(RSP)
	BACK_TO_GO
	MOVD   LR, R16
	JMP    (R16)

// resume returns from callGo.
TEXT resume<>(SB), NOSPLIT|NOFRAME, $0
	LEAVE_GO
	MOVD.P 16(RSP), LR
	RET

#define FLOATS(DO, at) \
	DO(F0, F1, at+0); DO(F2, F3, at+16); DO(F4, F5, at+32); DO(F6, F7, at+48); \
	DO(F8, F9, at+64); DO(F10, F11, at+80); DO(F12, F13, at+96); DO(F14, F15, at+112); \
	DO(F16, F17, at+128); DO(F18, F19, at+144); DO(F20, F21, at+160); DO(F22, F23, at+176); \
	DO(F24, F25, at+192); DO(F26, F27, at+208); DO(F28, F29, at+224); DO(F30, F31, at+240)
#define SAVE(a, b, at) FSTPD (a, b), (at)(RSP)
#define SAVE_VECTORS(a, b, at) FSTPQ (a, b), (32+2*(at))(RSP)
#define RESTORE_VECTORS(a, b, at) FLDPQ (32+2*(at))(RSP), (a, b)

// shade tells the collector that the pointer at R17 is about to be replaced by
// Stack.newPointer. It preserves all but the scratch registers and the flags, so
// it serves as wideShade too.
TEXT shade<>(SB), NOSPLIT|NOFRAME, $0
	SUB  $544, RSP
	FLOATS(SAVE_VECTORS, 0)
	MOVD (R17), R17
	STP  (LR, R25), 0(RSP)
	MOVD R17, 16(RSP)
	MOVD Stack_barrier(R19), R16
	CALL (R16)
	MOVD 16(RSP), R16
	MOVD Stack_newPointer(R19), R17
	STP  (R16, R17), (R25)
	LDP  0(RSP), (LR, R25)
	FLOATS(RESTORE_VECTORS, 0)
	ADD  $544, RSP
	RET

// exit saves the values that the Exit at R17 lists, and returns zeros in R0 and R1.
TEXT exit<>(SB), NOSPLIT|NOFRAME, $0
	MOVD RSP, R16
	SUB  $const_ExitSlots, R16
	MOVD R16, RSP
	STP  (R0, R1), 0(RSP)
	STP  (R2, R3), 16(RSP)
	STP  (R4, R5), 32(RSP)
	STP  (R6, R7), 48(RSP)
	STP  (R8, R9), 64(RSP)
	STP  (R10, R11), 80(RSP)
	STP  (R12, R13), 96(RSP)
	STP  (R14, R15), 112(RSP)
	STP  (R20, R21), 160(RSP)
	STP  (R22, R23), 176(RSP)
	STP  (R24, R25), 192(RSP)
	MOVD R26, 208(RSP)
	FLOATS(SAVE, 256)
	MOVD LR, R20
	MOVD RSP, R5
	ADD  $const_ExitSlots, R5, R0
	STP  (R17, R0), Stack_exit(R19)
	ADD  $Stack_exitBits, R19, R6
	ADD  $Stack_exitPointers, R19, R7

	// R2 is the next transfer, R3 the first of a pointer and R4 the end.
	LDP  Exit_Transfers(R17), (R2, R4)
	MOVD Exit_NumBits(R17), R3
	ADD  R3<<2, R2, R3
	ADD  R4<<2, R2, R4

next:
	CMP   R4, R2
	BEQ   done
	MOVHU Transfer_From(R2), R0
	MOVHU Transfer_Arg(R2), R1
	MOVD  (R5)(R0), R0
	ADD   $4, R2
	CMP   R3, R2
	BHI   pointer
	MOVD  R0, (R6)(R1<<3)
	JMP   next

pointer:
	MOVD Stack_marking(R19), R16
	CBZ  R16, store
	MOVD R0, Stack_newPointer(R19)
	ADD  R1<<3, R7, R17
	CALL shade<>(SB)

store:
	MOVD R0, (R7)(R1<<3)
	JMP  next

done:
	ADD  $const_ExitSlots, R5
	MOVD R5, RSP
	MOVD R20, LR
	MOVD ZR, R0
	MOVD ZR, R1
	RET

TEXT ·linkStubs(SB), NOSPLIT, $0-8
	MOVD s+0(FP), R0
	MOVD $callGo<>(SB), R1
	MOVD R1, Stack_callGoStub(R0)
	MOVD $resume<>(SB), R1
	MOVD R1, Stack_resumeStub(R0)
	MOVD $shade<>(SB), R1
	MOVD R1, Stack_shadeStub(R0)
	MOVD R1, Stack_wideShadeStub(R0)
	MOVD $exit<>(SB), R1
	MOVD R1, Stack_exitStub(R0)
	RET

// macOS does not let a program read the size of a cache line, so this steps by the
// least that the architecture allows.
TEXT ·flushInstructions(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R2
	MOVD end+8(FP), R1
	MOVD R2, R0

clean:
	DC   CVAU, R0
	ADD  $16, R0
	CMP  R1, R0
	BLO  clean
	DSB  $11
	MOVD R2, R0

invalidate:
	WORD $0xd50b7520 // IC IVAU, R0
	ADD  $16, R0
	CMP  R1, R0
	BLO  invalidate
	DSB  $11
	ISB  $15
	RET

TEXT ·goroutineHeader(SB), NOSPLIT, $0-24
	LDP  (g), (R0, R1)
	MOVD const_OffsetStackGuard(g), R2
	MOVD R0, low+0(FP)
	MOVD R1, high+8(FP)
	MOVD R2, guard+16(FP)
	RET

TEXT ·stackGuard(SB), NOSPLIT, $0-8
	ADD  $const_OffsetStackGuard, g, R0
	MOVD R0, ret+0(FP)
	RET
