#include "textflag.h"

// func call(address uintptr, x, y float64) float64
//
// The frame is the C function's stack. C preserves R19.
TEXT ·call(SB), 0, $8192-32
	MOVD  address+0(FP), R0
	FMOVD x+8(FP), F0
	FMOVD y+16(FP), F1
	MOVD  RSP, R19
	ADD   $8176, R19, R1
	MOVD  R1, RSP
	CALL  (R0)
	MOVD  R19, RSP
	FMOVD F0, ret+24(FP)
	RET
