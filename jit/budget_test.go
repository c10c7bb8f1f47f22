package jit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPatienceGrowsWithTheProgram(t *testing.T) {
	e := &Engine{budget: budget{start: time.Now()}}
	for range freeEntries {
		assert.True(t, e.isRipe(&entry{}))
	}
	for range 10_000 {
		e.isRipe(&entry{})
	}
	late, crossings := &entry{}, 1
	for !e.isRipe(late) {
		crossings++
	}
	assert.Equal(t, maxPatience, crossings)
}

func TestTimeRepaysWork(t *testing.T) {
	e := &Engine{budget: budget{start: time.Now().Add(-time.Hour), work: 10 * freeWork}}
	assert.Equal(t, 1, e.patience())
	e.work *= 1000
	assert.Equal(t, maxPatience, e.patience())
}
