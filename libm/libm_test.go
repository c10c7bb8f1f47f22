package libm

import (
	"math"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryFunctionResolves(t *testing.T) {
	for f := range numFuncs {
		found, ok := Lookup(f.String())
		require.True(t, ok)
		require.Equal(t, f, found)
		require.NotZero(t, f.Address())
	}
}

func TestArgumentOrder(t *testing.T) {
	require.Equal(t, 1024.0, Pow.Call2(2, 10))
	require.Equal(t, 3.0, Log2.Call(8))
}

// Fresh goroutines have to grow their stacks on entry to the trampoline.
func TestCallsSurviveStackGrowthAndCollection(t *testing.T) {
	var wg sync.WaitGroup
	for range 50 {
		wg.Go(func() {
			for i := range 20000 {
				if x := float64(i); math.Abs(Sin.Call(x)-math.Sin(x)) > 1e-12 {
					t.Errorf("sin(%v) = %v", x, Sin.Call(x))
					return
				}
			}
		})
		runtime.GC()
	}
	wg.Wait()
}

func BenchmarkExp(b *testing.B) {
	for b.Loop() {
		Exp.Call(0.7)
	}
}
