package ir_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/ir/irtest"
)

func parse(t *testing.T, text string) *ir.Graph {
	g, err := ir.Parse(text)
	require.NoError(t, err)
	return g
}

func TestEveryOpHasARow(t *testing.T) {
	for op := range ir.NumOps {
		assert.NotEmpty(t, op.Info().Doc, "op %d", op)
	}
}

func TestTextRoundTrips(t *testing.T) {
	h := ir.NewHelper("cut", strings.Cut, ir.NoEffects)
	for seed := range uint64(50) {
		g := irtest.Random(seed, irtest.Options{Blocks: 8, Variables: 4, Helpers: []*ir.Helper{h}, Callees: []uintptr{0}, Ldexp: 1, VectorWords: 2})
		g.Clean()
		again, err := ir.Parse(g.String(), h)
		require.NoError(t, err, g.String())
		require.Equal(t, g.Canonical(), again.Canonical())
	}
}

func TestClean(t *testing.T) {
	g := parse(t, `
		b0(p ptr, n i64):
		  Jump b1(0 n 0)
		b1(i i64, same i64, unused i64):
		  j = Add i same
		  k = Add unused 1
		  c = Copy j
		  Branch c b1(c same k) b2
		b2:
		  Exit [c]
		unreachable:
		  Jump b1(1 2 3)`)
	g.Clean()
	assert.Equal(t, parse(t, `
		b0(p ptr, n i64):
		  Jump b1(0)
		b1(i i64):
		  j = Add i n
		  Branch j b1(j) b2
		b2:
		  Exit [j]`).Canonical(), g.Canonical())
}

func TestAnalyze(t *testing.T) {
	g := parse(t, `
		entry(p ptr, n i64):
		  Jump outer
		outer:
		  Jump inner
		inner:
		  Branch n inner latch
		latch:
		  Branch n outer fork
		fork:
		  Branch n left right
		left:
		  Jump right
		right:
		  Jump left`)
	outer, inner, latch, fork, left, right := g.Blocks[1], g.Blocks[2], g.Blocks[3], g.Blocks[4], g.Blocks[5], g.Blocks[6]
	c := g.Analyze()
	require.Len(t, c.Loops, 2)
	assert.Equal(t, []*ir.Block{outer, inner, latch}, c.Loops[0].Blocks)
	assert.Same(t, c.Loops[0], c.LoopOf(inner).Parent)
	assert.Nil(t, c.LoopOf(left))
	assert.True(t, c.Irreducible)
	assert.Same(t, fork, c.Idom(right))
	assert.True(t, c.Dominates(inner, right))
	assert.False(t, c.Dominates(left, right))
}

func TestParseRejects(t *testing.T) {
	for body, want := range map[string]string{
		"x = Frob n":                      "unknown ir.Op",
		"x = Add n y":                     `"y" is not defined`,
		"x = Add n 1":                     "no terminator",
		"x = FAdd n n\nExit []":           "wrong arguments or type",
		"x = Load i64 c1 p n\nExit []":    "wrong arguments or type",
		"x = AddChecked n 1\nExit []":     "no snapshot",
		"x = Guard n []\nExit [x]":        "has no value",
		"Jump b0(p n)":                    "an edge leads to the entry",
		"Jump b1(p)\nb1(x i64):\nExit []": "is ptr, but",
		"Branch n b1 b2\nb1:\nx = Neg n\nJump b2\nb2:\nExit [x]": "does not dominate",
	} {
		_, err := ir.Parse("b0(p ptr, n i64):\n" + body)
		assert.ErrorContains(t, err, want, body)
	}
}

func TestHelperWords(t *testing.T) {
	h := ir.NewHelper("f", func(struct {
		s string
		f float64
	}, []int) (bool, error) {
		return false, nil
	}, ir.NoEffects)
	assert.Equal(t, []ir.Width{ir.Pointer, ir.Int64, ir.Float64, ir.Pointer, ir.Int64, ir.Int64}, h.Params)
	assert.Equal(t, []ir.Width{ir.Uint8, ir.Pointer, ir.Pointer}, h.Results)
	assert.Panics(t, func() { ir.NewHelper("array", func([2]int) {}, ir.NoEffects) })
	assert.Panics(t, func() { ir.NewHelper("wide", func(_, _, _, _ []int) {}, ir.NoEffects) })
}
