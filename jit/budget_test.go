package jit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/krait-lang/krait/vm"
)

func TestPatienceGrowsWithTheProgram(t *testing.T) {
	e := &Engine{budget: budget{vm: &vm.VM{Definitions: 300}}}
	assert.True(t, e.isRipe(&vm.Proc{}))
	e.vm.Definitions = 10_000
	late, crossings := &vm.Proc{}, 1
	for !e.isRipe(late) {
		crossings++
	}
	assert.Equal(t, maxPatience, crossings)
}

func TestTimeRepaysWork(t *testing.T) {
	e := &Engine{budget: budget{vm: &vm.VM{}, start: time.Now().Add(-time.Hour), work: 10 * freeWork}}
	assert.Equal(t, 1, e.patience())
	e.work *= 1000
	assert.Equal(t, maxPatience, e.patience())
}
