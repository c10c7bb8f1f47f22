package bridge_test

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/backend/backendtest"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

const fib = `
b0(kind ptr, n i64):
  small = Cmp lt n 2
  Branch small b1 b2
b1:
  Return context n
b2:
  Poll [n]
  CheckStack [n]
  n1 = SubChecked n 1 [n]
  first = CallNative 0 nil n1 [n]
  x = Result 1 first
  n2 = SubChecked n 2 [n x]
  second = CallNative 0 nil n2 [n x]
  y = Result 1 second
  sum = AddChecked x y [x y]
  Return context sum`

func TestRecursion(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	assert.EqualValues(t, 6765, h.Call(h.Parse(fib), 20))
}

func TestDeepRecursionKeepsItsPointers(t *testing.T) {
	const depth = 1_000_000
	h := backendtest.NewHost(t, nil)
	code := h.Parse(`
		b0(p ptr, n i64):
		  CheckStack []
		  made = CallGo new n
		  c = Result 0 made
		  Branch n b1 b2
		b1:
		  m = Sub n 1
		  call = CallNative 0 nil m
		  rest = Result 1 call
		  mine = Load i64 c1 c
		  sum = Add rest mine
		  Return nil sum
		b2:
		  Return nil 0`,
		ir.NewHelper("new", func(n int64) *cell {
			if n == depth/2 {
				runtime.GC()
			}
			return &cell{n: n}
		}, ir.AllEffects))
	assert.EqualValues(t, depth*(depth+1)/2, h.Call(code, depth))
	h.Sweep()
	assert.EqualValues(t, 55, h.Call(code, 10))
}

func TestNestedEntries(t *testing.T) {
	const depth = 5000
	h := backendtest.NewHost(t, nil)
	var code *bridge.Code
	code = h.Parse(`
		b0(p ptr, n i64):
		  call = CallGo again n [n] @7
		  m = Result 0 call
		  sum = Add n m
		  Return nil sum`,
		ir.NewHelper("again", func(n int64) int64 {
			if n > 0 {
				return h.Call(code, n-1)
			}
			level, id := depth+1, uintptr(0)
			for f := range h.Walk {
				require.Equal(t, []any{level, int32(7), uint64(depth + 1 - level)}, []any{f.Level, f.Origin, f.Bits(0)})
				require.Greater(t, f.ID, id)
				level, id = level-1, f.ID
			}
			require.Zero(t, level)
			return 0
		}, ir.AllEffects))
	assert.EqualValues(t, depth*(depth+1)/2, h.Call(code, depth))
}

func TestExitNamesItsFrame(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	var ids []uintptr
	code := h.Parse(`
		b0(p ptr, n i64):
		  CheckStack []
		  before = CallGo look [n]
		  Branch n b1 b2
		b1:
		  call = CallNative 0 nil 0
		  taken = CallGo take
		  Jump b2
		b2:
		  Exit [n 2.5] @3 hoisted`,
		ir.NewHelper("look", func() {
			for f := range h.Walk {
				ids = append(ids, f.ID)
			}
		}, ir.AllEffects),
		ir.NewHelper("take", func() {
			f := h.TakeExit()
			assert.Equal(t, []any{ids[1], 1, uint64(0)}, []any{f.ID, f.Level, f.Bits(0)})
		}, ir.AllEffects))
	assert.Zero(t, h.Call(code, 1))
	f := h.TakeExit()
	assert.Equal(t, []any{ids[0], 1, uint64(1), int32(3), true}, []any{f.ID, f.Level, f.Bits(0), f.Origin, f.Hoisted})
	assert.Same(t, code, f.Code)
	assert.Nil(t, h.TakeExit())
}

func TestPollLetsGoInAndExitsOnInterrupt(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	code := h.Parse(`
		b0:
		  Jump b1
		b1:
		  Poll [] @5
		  Jump b1`)
	go func() {
		runtime.GC()
		h.Interrupt.Store(1)
	}()
	h.Enter(code, nil)
	assert.EqualValues(t, 5, h.TakeExit().Origin)
}

func TestNudgingAtAnyTimeIsHarmless(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	code := h.Parse(`
		b0:
		  Jump b1
		b1:
		  Poll [] @5
		  Jump b1`)
	running := bridge.CurrentGoroutine()
	go func() {
		for range 1000 {
			running.Nudge()
			runtime.Gosched()
		}
		h.Interrupt.Store(1)
		running.Nudge()
	}()
	h.Enter(code, nil)
	assert.EqualValues(t, 5, h.TakeExit().Origin)
}

func TestUnwindAfterPanic(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	code := h.Parse(`
		b0(p ptr, n i64):
		  call = CallGo divide n
		  q = Result 0 call
		  Return nil q`, ir.NewHelper("divide", func(n int) int { return 12 / n }, ir.AllEffects))
	mark := h.Mark()
	assert.Panics(t, func() { h.Call(code, 0) })
	h.Unwind(mark)
	assert.EqualValues(t, 4, h.Call(code, 3))
	assert.Equal(t, mark, h.Mark())
}

func TestFinishedFramesHoldNothing(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	code := h.Parse(`
		b0(p ptr, n i64):
		  call = CallGo yield
		  Exit [p]`, ir.NewHelper("yield", runtime.Gosched, ir.AllEffects))
	c := new(cell)
	ref := weak.Make(c)
	h.Enter(code, []bridge.Word{{Ptr: unsafe.Pointer(c)}})
	runtime.GC()
	f := h.TakeExit()
	assert.True(t, unsafe.Pointer(ref.Value()) == f.Ptr(0))
	f.Release()
	runtime.GC()
	assert.Nil(t, ref.Value())
}

func TestArenaSharesAndReusesPages(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	var perf bytes.Buffer
	h.Arena.PerfMap = &perf
	constant := func(n int) *bridge.Code { return h.Parse(fmt.Sprintf("b0:\nReturn nil %d", n)) }
	a, b, c := constant(1), constant(2), constant(3)
	assert.Equal(t, a.Address()+bridge.CodeAlign, b.Address())
	assert.Contains(t, perf.String(), fmt.Sprintf("%x %x parsed\n", b.Address(), len(b.Text)))
	first := a.Address()
	a.Free()
	b.Free()
	d := constant(4)
	assert.Equal(t, first, d.Address())
	assert.Equal(t, []int64{3, 4}, []int64{h.Call(c, 0), h.Call(d, 0)})

	if maps, err := os.ReadFile("/proc/self/maps"); err == nil {
		for line := range strings.Lines(string(maps)) {
			assert.NotContains(t, strings.Fields(line)[1], "wx", line)
		}
	}
}

func TestEnterAndExitDoNotAllocate(t *testing.T) {
	h := backendtest.NewHost(t, nil)
	code := h.Parse("b0(p ptr, n i64):\nExit [p n]")
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		h.Call(code, 1)
		h.TakeExit().Release()
	}))
}

func Benchmark(b *testing.B) {
	h := backendtest.NewHost(b, nil)
	for _, c := range []struct {
		name, text string
		n          int64
	}{
		{"Enter", "b0(p ptr, n i64):\nReturn p n", 0},
		{"Exit", "b0(p ptr, n i64):\nExit [p n]", 0},
		{"CallGo", "b0(p ptr, n i64):\ncall = CallGo nothing\nReturn nil 0", 0},
		{"Fib20", fib, 20},
	} {
		code := h.Parse(c.text, ir.NewHelper("nothing", func() {}, ir.AllEffects))
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				h.Call(code, c.n)
				h.TakeExit()
			}
		})
	}
	b.Run("Install", func(b *testing.B) {
		g, err := ir.Parse(fib)
		require.NoError(b, err)
		obj, err := backend.Compile(g, h.Machine)
		require.NoError(b, err)
		for b.Loop() {
			code, err := h.Arena.Install(obj)
			require.NoError(b, err)
			code.Free()
		}
	})
}
