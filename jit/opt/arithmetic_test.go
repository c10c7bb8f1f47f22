package opt

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/ir/irtest"
)

type sampler struct{ *rand.Rand }

func newSampler() sampler { return sampler{rand.New(rand.NewPCG(1, 2))} }

// int favours numbers near a power of two, and wraps round to those near the limits.
func (s sampler) int() int64 {
	n := [...]int64{1 << s.IntN(64), s.Int64() >> s.IntN(64), 0}[s.IntN(3)] + s.Int64N(5) - 2
	return n * (1 - 2*s.Int64N(2))
}

func (s sampler) interval() interval {
	a, b := s.int(), s.int()
	if s.IntN(4) == 0 {
		b = a
	}
	return interval{min(a, b), max(a, b)}
}

func (s sampler) member(r interval) int64 {
	inside := r.lo + int64(s.Uint64N(max(uint64(r.hi-r.lo), 1)))
	return [...]int64{r.lo, r.hi, inside, min(max(s.int(), r.lo), r.hi)}[s.IntN(4)]
}

func (r interval) has(n int64) bool { return r.lo <= n && n <= r.hi }

// run returns the integer that g returns for x and y, or false if it exits.
func run(g *ir.Graph, x, y int64) (int64, bool) {
	var e irtest.Evaluator
	result := e.Run(g, []irtest.Word{{}, {Bits: uint64(x)}, {}, {Bits: uint64(y)}})
	return int64(result[1].Bits), e.Exit == nil
}

func TestExactAgreesWithBigInts(t *testing.T) {
	s := newSampler()
	for op, apply := range map[ir.Op]func(z, x, y *big.Int) *big.Int{ir.Add: (*big.Int).Add, ir.Sub: (*big.Int).Sub, ir.Mul: (*big.Int).Mul} {
		for range 20000 {
			a, b := s.int(), s.int()
			want := apply(new(big.Int), big.NewInt(a), big.NewInt(b))
			if n, fits := exact(op, a, b); fits != want.IsInt64() || fits && n != want.Int64() {
				t.Fatalf("%v %d %d gave %d, %t", op, a, b, n, fits)
			}
		}
	}
}

func TestIntervalsHoldEveryResult(t *testing.T) {
	s := newSampler()
	for op := ir.Add; op <= ir.Popcount; op++ {
		text := map[string]string{"i": "x", "ii": "x y"}[op.Info().Args]
		if text == "" || op.Is(ir.Condition) {
			continue
		}
		if op.Is(ir.Exits) {
			text += " []"
		}
		g := parse(t, fmt.Sprintf("r = %v %s|Return nil r", op, text))
		for range 4000 {
			xs, ys := s.interval(), s.interval()
			x, y := s.member(xs), s.member(ys)
			if op >= ir.Div && (y == 0 || x == math.MinInt64 && y == -1) {
				continue
			}
			if n, ok := run(g, x, y); ok && !transfer(op, xs, ys).has(n) {
				t.Fatalf("%v %d %d is %d, but %v and %v give %v", op, x, y, n, xs, ys, transfer(op, xs, ys))
			}
		}
	}
}

func TestNarrowingKeepsEveryWitness(t *testing.T) {
	s := newSampler()
	for range 100000 {
		c, xs, ys := ir.Cond(s.IntN(int(ir.NotLt))), s.interval(), s.interval()
		if x, y := s.member(xs), s.member(ys); holds(c, x, y) && !xs.satisfying(c, ys).has(x) {
			t.Fatalf("%d %v %d, but %v and %v give %v", x, c, y, xs, ys, xs.satisfying(c, ys))
		}
	}
}

func TestDivisionAgreesWithBigInts(t *testing.T) {
	s := newSampler()
	for range 2000 {
		xs, ys := s.interval(), s.interval()
		if ys.lo <= 0 {
			d := max(s.int()&math.MaxInt64>>s.IntN(50), 1)
			ys = interval{d, d}
		}
		for _, op := range []ir.Op{ir.FloorDiv, ir.FloorMod} {
			g := parse(t, fmt.Sprintf("a = Cmp ge x %d|b = Cmp le x %d|c = Cmp ge y %d|d = Cmp le y %d|"+
				"Guard a []|Guard b []|Guard c []|Guard d []|r = %v x y|Return nil r", xs.lo, xs.hi, ys.lo, ys.hi, op))
			Optimize(g, testOptions())
			for i := range 12 {
				x, y := s.member(xs), s.member(ys)
				if edge := x - x%y - int64(i&1); i > 4 && xs.has(edge) {
					x = edge
				}
				want, remainder := new(big.Int).DivMod(big.NewInt(x), big.NewInt(y), new(big.Int))
				if op == ir.FloorMod {
					want = remainder
				}
				got, _ := run(g, x, y)
				require.Equal(t, want.Int64(), got, "%v %d %d by\n%v", op, x, y, g)
			}
		}
	}
}
