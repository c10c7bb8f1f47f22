package irtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// A Cell is what the pointers of a random graph point to, except Context.
type Cell struct{ N, Padding int64 }

// Memory is the Context of a random graph. None of its Cells may be nil.
type Memory struct {
	Words  [64]int64
	Floats [32]float64
	Cells  [32]*Cell
}

// The alias classes of Memory's fields. A Cell is immutable.
const (
	wordClass ir.Class = 1 + iota
	floatClass
	cellClass
)

func anySize(r *rand.Rand) int64 { return int64(r.Uint64()) >> r.IntN(64) }

// Fill gives m contents that depend only on seed.
func (m *Memory) Fill(seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	for i := range m.Words {
		m.Words[i], m.Floats[i/2], m.Cells[i/2] = anySize(r), float64(anySize(r))/8, &Cell{N: int64(i)}
	}
}

// Arguments returns words for a random graph that depend only on seed.
func Arguments(seed uint64) (words []Word) {
	r := rand.New(rand.NewPCG(seed, 2))
	for range ir.MaxWords / 2 {
		words = append(words, Word{Ptr: unsafe.Pointer(&Cell{N: anySize(r)})}, Word{Bits: uint64(anySize(r))})
	}
	return words
}

func (m *Memory) String() string {
	var b strings.Builder
	fmt.Fprint(&b, m.Words, m.Floats)
	for _, c := range m.Cells {
		fmt.Fprint(&b, *c)
	}
	return b.String()
}

// String shows a state of a random graph, without addresses. It shows all NaNs alike.
func (s *State) String() string {
	if s == nil {
		return "none"
	}
	items := []any{"at", s.Origin}
	for i, x := range s.Values {
		switch {
		case x.Ptr != nil:
			items = append(items, *(*Cell)(x.Ptr))
		case s.Args[i].Type == ir.F64 && math.IsNaN(x.float()) && x.Bits<<13 <= 1<<13: // any other payload is an int's bits
			items = append(items, "NaN")
		default:
			items = append(items, x.int())
		}
	}
	return fmt.Sprintln(items...)
}
