package opt

import (
	"flag"
	"fmt"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/ir/irtest"
)

var numGraphs = flag.Uint64("graphs", 500, "how many random graphs to try")

// behaviour returns all that can be seen of a run of g.
func behaviour(g *ir.Graph, salt uint64, calls *[]any) string {
	memory, args := new(irtest.Memory), irtest.Arguments(salt)
	memory.Fill(salt)
	*calls = nil
	e := irtest.Evaluator{Context: unsafe.Pointer(memory)}
	result := e.Run(g, args)
	return fmt.Sprintln(*calls, e.Exit, (*irtest.Cell)(result[0].Ptr), result[1].Bits, memory)
}

// No random loop has an Entry snapshot, so no check moves and even the exits must agree.
func TestRandomGraphsKeepTheirMeaning(t *testing.T) {
	var calls []any
	note := ir.NewHelper("note", func(n int64, f float64, c *irtest.Cell) (int64, *irtest.Cell) {
		calls = append(calls, n, f, *c)
		return n ^ c.N, &irtest.Cell{N: n}
	}, ir.AllEffects)
	for seed := range *numGraphs {
		shape := irtest.Options{Blocks: 1 + int(seed%17), Variables: 1 + int(seed/17%5), Helpers: []*ir.Helper{note}, Typed: true}
		before, after := irtest.Random(seed, shape), irtest.Random(seed, shape)
		o := testOptions()
		o.After = func(pass string, g *ir.Graph) { require.NoError(t, g.Verify(), "seed %d after %s", seed, pass) }
		Optimize(after, o)
		for salt := range uint64(3) {
			require.Equal(t, behaviour(before, seed+salt, &calls), behaviour(after, seed+salt, &calls), "seed %d", seed)
		}
	}
}
