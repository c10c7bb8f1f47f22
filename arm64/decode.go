package arm64

import (
	"fmt"

	"golang.org/x/arch/arm64/arm64asm"
)

func (machine) Decode(text []byte, pc int) (string, int) {
	inst, err := arm64asm.Decode(text)
	if err != nil {
		return fmt.Sprintf(".byte % x", text[:4]), 4
	}
	s := arm64asm.GNUSyntax(inst)
	for _, arg := range inst.Args {
		if distance, ok := arg.(arm64asm.PCRel); ok {
			s += fmt.Sprintf("  // %x", pc+int(distance))
		}
	}
	return s, 4
}
