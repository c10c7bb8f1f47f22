package vm

import (
	"math/bits"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	py "github.com/krait-lang/krait/objects"
)

// NumSignals bounds signal numbers.
const NumSignals = 65

const firstRealTimeSignal = 32

// Signals is the state of signal handling. Handlers run in the main thread, when it polls.
type Signals struct {
	// Handlers holds each signal's Python handler, or zero. Without one, a caught
	// SIGINT raises KeyboardInterrupt.
	Handlers [NumSignals]py.Value
	// WakeupFD is one more than the descriptor given to signal.set_wakeup_fd.
	WakeupFD atomic.Int32

	pending  atomic.Uint64 // bit n-1 for signal n
	wake     chan struct{} // ends the main thread's Wait
	once     sync.Once
	released uint64 // the signals that Release has taken from Go, as in pending
	incoming chan os.Signal
}

// StartSignals makes SIGINT raise KeyboardInterrupt, unless the process was told
// to ignore it. Any goroutine may call it, any number of times.
func (vm *VM) StartSignals() {
	vm.once.Do(func() {
		vm.incoming = make(chan os.Signal, NumSignals)
		if !signal.Ignored(syscall.SIGINT) {
			vm.Catch(syscall.SIGINT)
		}
		// Go would ignore these, or answer with a dump of its goroutines.
		for _, sig := range [...]syscall.Signal{
			syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGALRM, syscall.SIGVTALRM, syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGXCPU,
		} {
			if os.Getenv("GOTRACEBACK") == "" {
				vm.Release(sig)
			}
		}
		go func() {
			for sig := range vm.incoming {
				vm.Deliver(sig.(syscall.Signal))
			}
		}()
	})
}

// Catch routes sig to its Python handler. StartSignals comes first.
func (vm *VM) Catch(sig syscall.Signal) {
	if bit := uint64(1) << (sig - 1); vm.released&bit != 0 {
		vm.released &^= bit
		signal.Ignore(sig) // or Go would think that its handler was still there
	}
	signal.Notify(vm.incoming, sig)
}

// Release gives sig the system's default action, unless Go's runtime needs it.
func (vm *VM) Release(sig syscall.Signal) {
	signal.Reset(sig)
	switch sig {
	case syscall.SIGURG, syscall.SIGPROF, syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGFPE:
	default:
		if sig < firstRealTimeSignal {
			vm.released |= 1 << (sig - 1)
			setDefaultAction(sig)
		}
	}
}

// Deliver marks sig as received. Any goroutine may call it.
func (vm *VM) Deliver(sig syscall.Signal) {
	vm.pending.Or(1 << (sig - 1))
	vm.Interrupt.Or(wantSignals)
	if fd := vm.WakeupFD.Load(); fd > 0 {
		_, _ = syscall.Write(int(fd-1), []byte{byte(sig)}) // a full pipe has a wake-up in it already
	}
	select {
	case vm.wake <- struct{}{}:
	default:
	}
}

// PendingSignals returns the signals received and not yet taken, with bit n-1 for signal n.
func (vm *VM) PendingSignals() uint64 { return vm.pending.Load() }

// TakeSignal removes the lowest pending signal of a set and returns it, or returns 0.
func (vm *VM) TakeSignal(among uint64) int {
	if among &= vm.pending.Load(); among == 0 {
		return 0
	}
	vm.pending.And(^(among & -among))
	return bits.TrailingZeros64(among) + 1
}

// HandleSignals runs the handlers of the signals received, if t is the main thread.
func (t *Thread) HandleSignals() error {
	vm := t.VM
	for t == vm.Main {
		sig := vm.TakeSignal(^t.BlockedSignals)
		if sig == 0 {
			break
		} else if vm.pending.Load()&^t.BlockedSignals != 0 {
			vm.Interrupt.Or(wantSignals) // for the rest, in case this handler raises
		}
		handler := vm.Handlers[sig]
		if handler.IsZero() && sig == int(syscall.SIGINT) {
			return t.Raise(py.KeyboardInterrupt)
		}
		if handler.IsZero() || !py.Callable(handler) {
			continue
		}
		frame := py.None
		if f := t.CurrentFrame(); f != nil {
			frame = f.Escape().Value()
		}
		if _, err := t.Call(handler, py.Int(sig), frame); err != nil {
			return err
		}
	}
	return nil
}

func (h hooks) TakeCtrlC(t *py.Thread) bool {
	const bit = 1 << (syscall.SIGINT - 1)
	if h.vm.pending.Load()&bit == 0 || ThreadOf(t) != h.vm.Main {
		return false
	}
	if handler := h.vm.Handlers[syscall.SIGINT]; !handler.IsZero() {
		if f, ok := py.As[py.Builtin](handler, py.BuiltinType); !ok || f.Def.Name != "_signal.default_int_handler" {
			return false
		}
	}
	h.vm.pending.And(^uint64(bit))
	return true
}

// Wait receives from ready, which may be nil, while other threads and signal
// handlers run. It gives up after timeout unless that is negative.
func (t *Thread) Wait(ready <-chan struct{}, timeout time.Duration) (received bool, err error) {
	var expiry <-chan time.Time
	if timeout >= 0 {
		timer := time.NewTimer(timeout)
		defer timer.Stop()
		expiry = timer.C
	}
	var wake chan struct{}
	if t == t.VM.Main {
		wake = t.VM.wake
	}
	for expired := false; !received && !expired && err == nil; {
		t.Blocking(func() {
			select {
			case <-ready:
				received = true
			case <-expiry:
				expired = true
			case <-wake:
			}
		})
		if !received {
			err = t.HandleSignals()
		}
	}
	return received, err
}

// AwaitSignal waits for a signal and handles it.
func (t *Thread) AwaitSignal() error {
	for t.VM.pending.Load() == 0 {
		t.Blocking(func() { <-t.VM.wake })
	}
	return t.HandleSignals()
}
