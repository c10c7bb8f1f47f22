#include "textflag.h"

// func call(address uintptr, x, y float64) float64
//
// The frame is the C function's stack. C preserves BX.
TEXT ·call(SB), 0, $8192-32
	MOVQ  address+0(FP), AX
	MOVSD x+8(FP), X0
	MOVSD y+16(FP), X1
	MOVQ  SP, BX
	LEAQ  8176(BX), CX
	ANDQ  $~15, CX
	MOVQ  CX, SP
	CALL  AX
	MOVQ  BX, SP
	MOVSD X0, ret+24(FP)
	RET
