package vm

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	bc "github.com/krait-lang/krait/bytecode"
)

func TestEveryOpcodeHasAStep(t *testing.T) {
	inLoop := []bc.Op{bc.Loop, bc.Return, bc.Yield, bc.YieldFrom}
	for op, info := range bc.Ops {
		assert.Equal(t, !slices.Contains(inLoop, bc.Op(op)), steps[op] != nil, info.Name)
	}
	for id, info := range bc.Intrinsics {
		assert.NotNil(t, intrinsics[id], info.Name)
	}
}
