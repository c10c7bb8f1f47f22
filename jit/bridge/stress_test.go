package bridge_test

import (
	"io"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/backend/backendtest"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

type cell struct {
	n    int64
	next *cell
}

const tableSize = 1 << 16

// shuffle carries a cell round the table, swapping it into one place after another,
// so that cells keep moving behind the collector's back. While it calls Go or
// itself, only its frame holds that cell. The float must survive the barrier.
const shuffle = `
b0(first ptr, depth i64):
  CheckStack []
  Jump b1(first depth 1.0 3000)
b1(held ptr, at i64, x f64, left i64):
  Poll []
  next = Mul at 40503
  at2 = Add next 12345
  i = And at2 65535
  taken = Load ptr c1 context i *8
  Store ptr c1 context held i *8
  x2 = FAdd x 1.0
  left2 = Sub left 1
  Branch left2 b1(taken at2 x2 left2) b2
b2:
  same = FCmp eq x2 3001.0
  ok = Guard same []
  copied = CallGo copy taken depth
  fresh = Result 0 copied
  Branch depth b3 b4
b3:
  deeper = Sub depth 1
  other = CallGo copy taken 1
  spare = Result 0 other
  call = CallNative 0 spare deeper [fresh]
  back = Result 0 call
  n = Load i64 c0 back
  restored = CallGo replace fresh n
  result = Result 0 restored
  Return result 1
b4:
  Return fresh 1`

func growStack(n int) int {
	var padding [64]int
	if n == 0 {
		return 0
	}
	return growStack(n-1) + padding[n%64]
}

// whileCollecting yields until another goroutine has forced many collections.
func whileCollecting(yield func() bool) {
	var done atomic.Bool
	go func() {
		for range 25 {
			runtime.GC()
		}
		done.Store(true)
	}()
	for !done.Load() && yield() {
	}
}

// stress checks that the numbers in the cells still add up after many collections.
func stress(t *testing.T, barrier bool) {
	table := new([tableSize]*cell)
	for i := range table {
		table[i] = &cell{n: int64(i)}
	}
	h := backendtest.NewHost(t, unsafe.Pointer(table))
	if !barrier {
		h.DisableBarrier()
	}
	// Each level lends a copy of its cell to the next, and takes over the number that comes back.
	code := h.Parse(shuffle,
		ir.NewHelper("copy", func(c *cell, depth int) *cell {
			if depth%4 == 0 {
				growStack(200)
				runtime.Gosched()
			}
			return &cell{n: c.n}
		}, ir.AllEffects),
		ir.NewHelper("replace", func(c *cell, n int64) *cell {
			return &cell{n: n, next: c}
		}, ir.AllEffects))

	held := &cell{n: tableSize}
	for range whileCollecting {
		held = (*cell)(h.Enter(code, []bridge.Word{{Ptr: unsafe.Pointer(held), Bits: 9}}).Ptr)
		require.Nil(t, h.TakeExit())
		require.Less(t, uint64(held.next.n), uint64(tableSize+1))
		held.next = nil
	}
	sum := held.n
	for _, c := range table {
		sum += c.n
	}
	require.EqualValues(t, tableSize*(tableSize+1)/2, sum)
}

func TestCollectorStress(t *testing.T) {
	if !backendtest.InStrictChild() {
		out, err := backendtest.RunStrictChild(t)
		require.NoError(t, err, out)
		return
	}
	require.NoError(t, pprof.StartCPUProfile(io.Discard))
	defer pprof.StopCPUProfile()
	require.NoError(t, trace.Start(io.Discard))
	defer trace.Stop()
	stress(t, true)
}

func TestCollectorStressFailsWithoutBarrier(t *testing.T) {
	if backendtest.InStrictChild() {
		for range 20 {
			stress(t, false)
		}
		return
	}
	backendtest.Machine(t, runtime.GOARCH)
	out, err := backendtest.RunStrictChild(t)
	require.Error(t, err)
	require.Contains(t, out, "checkmark found unmarked object")
}

func TestBarrierKeepsVectors(t *testing.T) {
	table := new([tableSize]*cell)
	h := backendtest.NewHost(t, unsafe.Pointer(table))
	code := h.Parse(`
b0(p ptr, n i64):
  all = Splat /8 n
  Store ptr c1 context p
  signs = Signs /8 all
  EndVectors
  Return p signs`)
	signs := func() uint64 {
		return h.Enter(code, []bridge.Word{{Ptr: unsafe.Pointer(table), Bits: 1 << 63}}).Bits
	}
	want := signs()
	require.GreaterOrEqual(t, want, uint64(0b11))
	for range whileCollecting {
		require.Equal(t, want, signs())
	}
}
