// Package signal is the module _signal.
package signal

import (
	"os"
	ossignal "os/signal"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// The handlers that are not functions.
const (
	defaultAction = 0
	ignore        = 1
)

// Module is _signal.
//
//krait:module _signal
var Module = &py.ModuleDef{Name: "_signal", Doc: "Signal handlers, which module signal wraps with enums.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	vm.ThreadOf(t).VM.StartSignals()
	handlers := &vm.ThreadOf(t).VM.Handlers
	for sig := syscall.Signal(1); sig < vm.NumSignals; sig++ {
		if name := unix.SignalName(sig); name != "" {
			m.Add(name, py.Int(int(sig)))
		}
		switch {
		case !handlers[sig].IsZero():
		case ossignal.Ignored(sig) || sig == syscall.SIGPIPE:
			handlers[sig] = py.Int(ignore)
		case sig == syscall.SIGINT:
			handlers[sig] = m.Dict.GetString("default_int_handler")
		default:
			handlers[sig] = py.Int(defaultAction)
		}
	}
	m.Add("SIG_DFL", py.Int(defaultAction))
	m.Add("SIG_IGN", py.Int(ignore))
	m.Add("SIGIOT", py.Int(int(syscall.SIGIOT)))
	m.Add("SIG_BLOCK", py.Int(block))
	m.Add("SIG_UNBLOCK", py.Int(unblock))
	m.Add("SIG_SETMASK", py.Int(setMask))
	if runtime.GOOS == "linux" {
		m.Add("SIGCLD", py.Int(int(syscall.SIGCHLD)))
		m.Add("SIGPOLL", py.Int(int(syscall.SIGIO)))
		m.Add("SIGRTMIN", py.Int(34)) // glibc keeps the first two
		m.Add("SIGRTMAX", py.Int(vm.NumSignals-1))
	}
	m.Add("NSIG", py.Int(vm.NumSignals))
	m.Add("ITIMER_REAL", py.Int(0))
	m.Add("ItimerError", py.OSError.Value())
	return nil
}

func check(t *py.Thread, sig int) error {
	if sig < 1 || sig >= vm.NumSignals {
		return t.Errorf(py.ValueError, "signal number out of range")
	}
	return nil
}

// Raise KeyboardInterrupt.
//
//krait:func _signal.default_int_handler(signalnum, frame, /)
func interrupt(t *py.Thread, _, _ py.Value) error { return t.Raise(py.KeyboardInterrupt) }

// Set the handler of a signal, and return the old one.
//
//krait:func _signal.signal(signalnum, handler, /)
func setHandler(pt *py.Thread, number int, handler py.Value) (py.Value, error) {
	t, sig := vm.ThreadOf(pt), syscall.Signal(number)
	if t != t.VM.Main {
		return py.Value{}, t.Errorf(py.ValueError, "signal only works in main thread of the main interpreter")
	}
	if err := check(pt, number); err != nil {
		return py.Value{}, err
	}
	if err := t.HandleSignals(); err != nil {
		return py.Value{}, err
	}
	switch {
	case sig == syscall.SIGKILL || sig == syscall.SIGSTOP:
		return py.Value{}, t.OSError(syscall.EINVAL)
	case handler != py.Int(defaultAction) && handler != py.Int(ignore) && !py.Callable(handler):
		return py.Value{}, t.Errorf(py.TypeError, "signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
	}
	old := t.VM.Handlers[sig]
	t.VM.Handlers[sig] = handler
	route(t.VM, sig)
	return old, nil
}

// caught reports whether sig is to reach the VM.
func caught(machine *vm.VM, sig syscall.Signal) bool {
	return py.Callable(machine.Handlers[sig]) || machine.Main.BlockedSignals>>(sig-1)&1 != 0
}

// route tells Go's runtime what to do with sig.
func route(machine *vm.VM, sig syscall.Signal) {
	switch {
	case caught(machine, sig):
		machine.Catch(sig)
	case machine.Handlers[sig] == py.Int(ignore):
		ossignal.Ignore(sig)
	default:
		machine.Release(sig)
	}
}

// Return the handler of a signal.
//
//krait:func _signal.getsignal(signalnum, /)
func getHandler(t *py.Thread, sig int) (py.Value, error) {
	if err := check(t, sig); err != nil {
		return py.Value{}, err
	}
	return vm.ThreadOf(t).VM.Handlers[sig], nil
}

// Send a signal to this process.
//
//krait:func _signal.raise_signal(signalnum, /)
func raise(t *py.Thread, sig int) error {
	if check(t, sig) != nil {
		return t.OSError(syscall.EINVAL)
	}
	if err := send(vm.ThreadOf(t).VM, syscall.Signal(sig)); err != nil {
		return t.OSError(err)
	}
	return vm.ThreadOf(t).HandleSignals()
}

// send delivers a caught signal at once, where Go would take its time.
func send(machine *vm.VM, sig syscall.Signal) error {
	if caught(machine, sig) {
		machine.Deliver(sig)
		return nil
	}
	return syscall.Kill(os.Getpid(), sig)
}

// Return the description of a signal, or None.
//
//krait:func _signal.strsignal(signalnum, /)
func describe(t *py.Thread, sig int) (py.Value, error) {
	if err := check(t, sig); err != nil || unix.SignalName(syscall.Signal(sig)) == "" {
		return py.None, err
	}
	text := []byte(syscall.Signal(sig).String())
	text[0] &^= 'a' - 'A'
	return py.String(string(text)), nil
}

// Wait until a signal has been handled.
//
//krait:func _signal.pause()
func pause(t *py.Thread) error { return vm.ThreadOf(t).AwaitSignal() }

// Have each signal's number written to fd, or to nothing if it is -1. Return the old fd.
//
//krait:func _signal.set_wakeup_fd(fd, /, *, warn_on_full_buffer=True)
func setWakeupFD(pt *py.Thread, fd int, _ bool) (int, error) {
	t := vm.ThreadOf(pt)
	if t != t.VM.Main {
		return 0, t.Errorf(py.ValueError, "set_wakeup_fd only works in main thread of the main interpreter")
	}
	if fd != -1 {
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0); err != nil {
			return 0, t.OSError(err)
		} else if flags&unix.O_NONBLOCK == 0 {
			return 0, t.Errorf(py.ValueError, "the fd %d must be in non-blocking mode", fd)
		}
	}
	return int(t.VM.WakeupFD.Swap(int32(fd+1))) - 1, nil
}

// Check the signal's number. System calls are always restarted, after handlers have run.
//
//krait:func _signal.siginterrupt(signalnum, flag, /)
func setInterrupting(t *py.Thread, sig int, _ bool) error { return check(t, sig) }

// alarmClock is the real-time interval timer, of which a process has one.
var alarmClock struct {
	stop     chan struct{}
	due      time.Time
	interval time.Duration
}

// Return the seconds until a timer fires and between its repeats.
//
//krait:func _signal.getitimer(which, /)
func getTimer(t *py.Thread, which int) (*py.Tuple, error) {
	if which != 0 {
		return nil, t.OSError(syscall.EINVAL)
	}
	left := time.Until(alarmClock.due)
	if left < 0 && alarmClock.interval > 0 {
		left = left%alarmClock.interval + alarmClock.interval
	}
	return py.NewTuple(py.Float(max(0, left.Seconds())), py.Float(alarmClock.interval.Seconds())), nil
}

// Have SIGALRM sent after some seconds and then at an interval, and return the old setting.
//
//krait:func _signal.setitimer(which, seconds, interval=0.0, /)
func setTimer(t *py.Thread, which int, seconds, interval float64) (*py.Tuple, error) {
	old, err := getTimer(t, which)
	if err != nil || !(seconds >= 0 && interval >= 0) {
		return nil, t.OSError(syscall.EINVAL)
	}
	clock := &alarmClock
	if clock.stop != nil {
		close(clock.stop)
	}
	clock.stop, clock.due, clock.interval = nil, time.Time{}, 0
	if seconds > 0 {
		clock.stop, clock.due, clock.interval = make(chan struct{}), time.Now().Add(duration(seconds)), duration(interval)
		go ring(clock.stop, duration(seconds), clock.interval)
	}
	return old, nil
}

func duration(seconds float64) time.Duration {
	return time.Duration(min(seconds, 1e9) * float64(time.Second))
}

func ring(stop <-chan struct{}, delay, interval time.Duration) {
	for ; delay > 0; delay = interval {
		select {
		case <-stop:
			return
		case <-time.After(delay):
			_ = syscall.Kill(os.Getpid(), syscall.SIGALRM) // a process may always signal itself
		}
	}
}

// Have SIGALRM sent after some seconds, and return those that the previous alarm had left.
//
//krait:func _signal.alarm(seconds, /)
func alarm(t *py.Thread, seconds int) (int, error) {
	old, err := setTimer(t, 0, float64(seconds), 0)
	if err != nil {
		return 0, err
	}
	if left := old.Items()[0].Float(); left > 0 {
		return max(1, int(left+0.5)), nil
	}
	return 0, nil
}
