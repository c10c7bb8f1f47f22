package vm

// One thread runs at a time, holding the lock. A thread that has waited for it
// for the switch interval asks the holder to let go, through VM.Interrupt.

import (
	"slices"
	"sync/atomic"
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
	// SwitchInterval is sys.getswitchinterval(), in nanoseconds.
	SwitchInterval atomic.Int64
	// Threads lists the live threads.
	Threads []*Thread
	// OnPanic, if set, is deferred by each new thread.
	OnPanic func(*Thread)
	lastID  int
}

func (s *scheduler) initScheduler() {
	s.lock = make(chan struct{}, 1)
	s.SwitchInterval.Store(int64(5 * time.Millisecond))
	s.lock <- struct{}{}
}

func (vm *VM) newThread() *Thread {
	vm.lastID++
	t := &Thread{Thread: *vm.Interp.NewThread(), VM: vm, ID: vm.lastID, traceFunc: py.None, profileFunc: py.None}
	t.updateTracing()
	vm.Threads = append(vm.Threads, t)
	return t
}

// Go runs body as a new Python thread.
func (vm *VM) Go(body func(*Thread)) *Thread {
	t := vm.newThread()
	go func() {
		if vm.OnPanic != nil {
			defer vm.OnPanic(t)
		}
		vm.acquire()
		body(t)
		vm.Threads = slices.DeleteFunc(vm.Threads, func(other *Thread) bool { return other == t })
		if state, ok := t.JITState.(interface{ Free() }); ok {
			state.Free()
		}
		<-vm.lock
	}()
	return t
}

func (vm *VM) acquire() {
	select {
	case vm.lock <- struct{}{}:
		return
	default:
	}
	acquired := make(chan struct{})
	go func() {
		ticker := time.NewTicker(time.Duration(vm.SwitchInterval.Load()))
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
	<-vm.lock
	f()
	vm.acquire()
	if t == vm.Main && vm.pending.Load() != 0 {
		vm.Interrupt.Or(wantSignals)
	}
}

// Unblocked runs f, which may use Python objects, from inside a function given to Blocking.
func (t *Thread) Unblocked(f func()) {
	t.VM.acquire()
	f()
	<-t.VM.lock
}

// Later has a Python thread call f soon. Any goroutine may call it.
func (vm *VM) Later(f func(*Thread)) {
	vm.laterMu.Lock()
	vm.later = append(vm.later, f)
	vm.laterMu.Unlock()
	vm.Interrupt.Or(wantLater)
}

// Poll serves VM.Interrupt: finalizers, thread switches, signal handlers and a full heap.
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
	if err := t.HandleSignals(); err != nil {
		return err
	}
	return t.CheckMemory()
}
