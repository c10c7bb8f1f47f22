package objects

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

//go:noinline
func growStack(n int) {
	if n > 0 {
		growStack(n - 1)
	}
}

// Operands and results lie on the stack, which a collection moves when it shrinks it.
func TestBigIntsSurviveAMovingStack(t *testing.T) {
	x, y := IntPow(Int(3), 400), IntPow(Int(-7), 151)
	results := func() [8]Value {
		q, r := IntDivMod(x, y)
		return [8]Value{q, r, IntRShift(x, 5), IntLShift(Int(3), 200), IntMul(x, y), IntSub(y, Int(9)), IntXor(y, Int(9)), IntMod(x, y)}
	}
	want := results()
	var collections atomic.Int32
	go func() {
		for collections.Add(1) < 2000 {
			runtime.GC()
		}
	}()
	for collections.Load() < 2000 {
		growStack(4000)
		for range 100 {
			for i, got := range results() {
				if BigOf(got).Cmp(BigOf(want[i])) != 0 {
					require.Equal(t, BigOf(want[i]).String(), BigOf(got).String(), "result %d", i)
				}
			}
		}
	}
}
