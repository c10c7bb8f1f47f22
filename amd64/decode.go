package amd64

import (
	"fmt"

	"golang.org/x/arch/x86/x86asm"
)

func (machine) Decode(text []byte, pc int) (string, int) {
	inst, err := x86asm.Decode(text, 64)
	if err != nil {
		return fmt.Sprintf(".byte %#x", text[0]), 1
	}
	return x86asm.IntelSyntax(inst, uint64(pc), nil), inst.Len
}
