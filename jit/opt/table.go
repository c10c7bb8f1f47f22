package opt

import (
	"math/bits"

	"github.com/krait-lang/krait/jit/ir"
)

// expression identifies a computation by its operation and operands.
type expression struct {
	aux  int64
	args [3]int32
	form uint32
}

// An expressionTable finds the instructions that compute an expression. It is a
// chained hash table of fixed size, which costs a fraction of what a map does.
type expressionTable struct {
	heads   []int32 // one more than an index into entries, or 0
	entries []occurrence
}

type occurrence struct {
	expression
	v    *ir.Value
	next int32
}

func newExpressionTable(g *ir.Graph) expressionTable {
	n := 0
	for _, b := range g.Blocks {
		n += len(b.Values)
	}
	return expressionTable{make([]int32, 1<<bits.Len(uint(n))), make([]occurrence, 0, n*2/3)}
}

// find returns an earlier instruction for e that dominates b. If there is none, it
// adds v and returns that.
func (t *expressionTable) find(e expression, v *ir.Value, cfg *ir.CFG, b *ir.Block) *ir.Value {
	const golden = 0x9e3779b97f4a7c15
	h := (uint64(e.aux)*golden + uint64(e.args[0])<<32 + uint64(e.args[1])) * golden
	h = (h + uint64(e.args[2])<<32 + uint64(e.form)) * golden
	head := &t.heads[int(h>>33)&(len(t.heads)-1)]
	for i := *head; i != 0; i = t.entries[i-1].next {
		if o := &t.entries[i-1]; o.expression == e && cfg.Dominates(o.v.Block, b) {
			return o.v
		}
	}
	t.entries = append(t.entries, occurrence{e, v, *head})
	*head = int32(len(t.entries))
	return v
}
