package signal

// Signal masks. Go's runtime owns the real ones, so a blocked signal is caught
// and stays pending in the VM until the main thread unblocks it or waits for it.

import (
	"math/bits"
	"syscall"
	"time"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// How pthread_sigmask changes a mask.
const (
	block = iota
	unblock
	setMask
)

// A set has bit n-1 for signal n.
type set uint64

const unblockable set = 1<<(syscall.SIGKILL-1) | 1<<(syscall.SIGSTOP-1)

func parseSet(t *py.Thread, numbers py.Value) (s set, err error) {
	err = t.Each(numbers, func(v py.Value) error {
		n, err := t.AsClampedInt(v)
		if err == nil && (n < 1 || n >= vm.NumSignals) {
			return t.Errorf(py.ValueError, "signal number %d out of range [1; %d]", n, vm.NumSignals-1)
		} else if err == nil {
			s |= 1 << (n - 1)
		}
		return err
	})
	return s, err
}

func (s set) all(yield func(syscall.Signal) bool) {
	for ; s != 0 && yield(syscall.Signal(bits.TrailingZeros64(uint64(s))+1)); s &= s - 1 {
	}
}

func (s set) list() *py.List {
	list := py.NewList()
	for sig := range s.all {
		list.Append(py.Int(int(sig)))
	}
	return list
}

// Change the signals that this thread blocks, and return a list of those that it blocked before.
//
//krait:func _signal.pthread_sigmask(how, mask, /)
func changeMask(pt *py.Thread, how int, numbers py.Value) (*py.List, error) {
	t := vm.ThreadOf(pt)
	mask, err := parseSet(pt, numbers)
	old := set(t.BlockedSignals)
	switch {
	case err != nil:
		return nil, err
	case how == block:
		mask |= old
	case how == unblock:
		mask = old &^ mask
	case how != setMask:
		return nil, t.OSError(syscall.EINVAL)
	}
	mask &^= unblockable
	if t.BlockedSignals = uint64(mask); t != t.VM.Main {
		return old.list(), nil
	}
	for sig := range (mask ^ old).all {
		route(t.VM, sig)
		if handler := t.VM.Handlers[sig]; handler == py.Int(defaultAction) && t.VM.TakeSignal(1<<(sig-1)) != 0 {
			_ = send(t.VM, sig) // a process may always signal itself
		}
	}
	return old.list(), t.HandleSignals()
}

// Return a list of the blocked signals that have arrived.
//
//krait:func _signal.sigpending()
func pending(t *py.Thread) *py.List {
	machine := vm.ThreadOf(t).VM
	return set(machine.PendingSignals() & machine.Main.BlockedSignals).list()
}

// Wait for one of some blocked signals, and return it without handling it.
//
//krait:func _signal.sigwait(sigset, /)
func wait(pt *py.Thread, numbers py.Value) (int, error) {
	const pollInterval = 2 * time.Millisecond
	t := vm.ThreadOf(pt)
	wanted, err := parseSet(pt, numbers)
	for err == nil {
		if sig := t.VM.TakeSignal(uint64(wanted)); sig != 0 {
			return sig, nil
		}
		_, err = t.Wait(nil, pollInterval)
	}
	return 0, err
}
