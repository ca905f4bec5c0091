#include "textflag.h"

// func vfork(flags, pidfd uintptr) int
// The child runs on this stack and overwrites the return address, so it waits in a register.
TEXT ·vfork(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ flags+0(FP), DI
	XORQ SI, SI
	MOVQ pidfd+8(FP), DX
	XORQ R10, R10
	XORQ R8, R8
	MOVQ $56, AX // clone
	POPQ R12
	SYSCALL
	PUSHQ R12
	MOVQ AX, ret+16(FP)
	RET
