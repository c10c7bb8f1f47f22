package vm

// One thread runs at a time, holding the lock. A thread that has waited for it
// for the switch interval asks the holder to let go, through VM.Interrupt.

import (
	"slices"
	"time"

	py "github.com/krait-lang/krait/objects"
)

// The bits of VM.Interrupt.
const (
	wantSwitch = 1 << iota
	wantSignals
	wantLater
)

type scheduler struct {
	// lock is full while a thread runs. A channel serves its waiters in order.
	lock chan struct{}
	// SwitchInterval is sys.getswitchinterval().
	SwitchInterval time.Duration
	// Threads lists the live threads.
	Threads []*Thread
	lastID  int
}

func (s *scheduler) init() {
	s.lock, s.SwitchInterval = make(chan struct{}, 1), 5*time.Millisecond
	s.lock <- struct{}{}
}

func (vm *VM) newThread() *Thread {
	vm.lastID++
	t := &Thread{Thread: *vm.Interp.NewThread(), VM: vm, ID: vm.lastID, traceFunc: py.None, profileFunc: py.None}
	vm.Threads = append(vm.Threads, t)
	return t
}

// Go runs body as a new Python thread.
func (vm *VM) Go(body func(*Thread)) *Thread {
	t, interval := vm.newThread(), vm.SwitchInterval
	go func() {
		vm.acquire(interval)
		body(t)
		vm.Threads = slices.DeleteFunc(vm.Threads, func(other *Thread) bool { return other == t })
		if state, ok := t.JITState.(interface{ Free() }); ok {
			state.Free()
		}
		<-vm.lock
	}()
	return t
}

func (vm *VM) acquire(interval time.Duration) {
	select {
	case vm.lock <- struct{}{}:
		return
	default:
	}
	acquired := make(chan struct{})
	go func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				vm.Interrupt.Or(wantSwitch)
			case <-acquired:
				return
			}
		}
	}()
	vm.lock <- struct{}{}
	close(acquired)
}

// Blocking runs f, which touches no Python object, while other threads run.
func (t *Thread) Blocking(f func()) {
	vm := t.VM
	if len(vm.Threads) == 1 {
		f()
		return
	}
	interval := vm.SwitchInterval
	<-vm.lock
	f()
	vm.acquire(interval)
	if t == vm.Main && vm.pending.Load() != 0 {
		vm.Interrupt.Or(wantSignals)
	}
}

// Later has a Python thread call f soon. Any goroutine may call it.
func (vm *VM) Later(f func(*Thread)) {
	vm.laterMu.Lock()
	vm.later = append(vm.later, f)
	vm.laterMu.Unlock()
	vm.Interrupt.Or(wantLater)
}

// Poll serves VM.Interrupt: finalizers, thread switches and signal handlers.
func (t *Thread) Poll() error {
	vm := t.VM
	if vm.Interrupt.Load() == 0 {
		return nil
	}
	wants := vm.Interrupt.Swap(0)
	if wants&wantLater != 0 {
		vm.laterMu.Lock()
		calls := vm.later
		vm.later = nil
		vm.laterMu.Unlock()
		for _, call := range calls {
			call(t)
		}
	}
	if wants&wantSwitch != 0 {
		t.Blocking(func() {})
	}
	return t.HandleSignals()
}
