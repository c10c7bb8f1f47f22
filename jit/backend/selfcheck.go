package backend

import (
	"errors"
	"go/version"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

// testedGo is the newest release of Go on which bridge's tests have passed.
const testedGo = "go1.26"

// CheckHost reports whether m's code can be trusted to run under this release of
// Go. It costs nothing on a tested one.
func CheckHost(m Machine) error {
	if release := version.Lang(runtime.Version()); release != "" && version.Compare(release, testedGo) <= 0 {
		return nil
	}
	return SelfCheck(m)
}

const probeGraph = `
b0(p ptr, n i64):
  call = CallGo probe n 2.5 p 7 [n]
  q = Result 1 call
  x = Result 0 call
  m = Result 2 call
  Store ptr c1 context q
  Poll [x m]
  Return p n`

// SelfCheck runs a graph that passes words of each type to and from Go, stores a
// pointer and is interrupted.
func SelfCheck(m Machine) error {
	if err := bridge.CheckRuntime(); err != nil {
		return err
	}
	state := new(struct {
		stored    unsafe.Pointer
		interrupt atomic.Uint32
	})
	g, err := ir.Parse(probeGraph, ir.NewHelper("probe", func(n int64, x float64, p unsafe.Pointer, k uint8) (float64, unsafe.Pointer, int64) {
		state.interrupt.Store(1)
		return 2 * x, p, n + int64(k)
	}, ir.AllEffects))
	if err != nil {
		return err
	}
	obj, err := Compile(g, m)
	if err != nil {
		return err
	}
	var arena bridge.Arena
	defer arena.Close()
	code, err := arena.Install(obj)
	if err != nil {
		return err
	}
	stack, err := arena.NewStack(0, unsafe.Pointer(state), &state.interrupt)
	if err != nil {
		return err
	}
	defer stack.Free()
	stack.Enter(code, []bridge.Word{{Ptr: unsafe.Pointer(state), Bits: 10}})
	const five = 0x4014 << 48
	if f := stack.TakeExit(); f == nil || f.Bits(0) != five || f.Bits(1) != 17 || state.stored != unsafe.Pointer(state) {
		return errors.New("generated code and Go disagree about how to call each other")
	}
	return nil
}
