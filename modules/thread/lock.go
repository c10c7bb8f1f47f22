package thread

import (
	"fmt"
	"math"
	"time"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// maxTimeout is the longest wait, in seconds.
const maxTimeout = math.MaxInt64 / 1_000_000_000

// lock is a Lock or an RLock.
type lock struct {
	py.Header
	free chan struct{} // holds a token while the lock is free
	// The thread that holds an RLock, and how many times over.
	owner, count int
}

//krait:type lock
var (
	lockType  = &py.Type{Name: "_thread.lock", Flags: py.Weakrefable}
	rlockType = &py.Type{Name: "_thread.RLock", Flags: py.Weakrefable | py.Subclassable}
)

//krait:new lock()
func newLock(typ *py.Type) *lock {
	l := py.Alloc[lock](typ)
	l.reset()
	return l
}

//krait:new RLock(*args, **kwargs)
func newRLock(typ *py.Type, _ []py.Value, _ *py.Tuple) *lock { return newLock(typ) }

// Return a new lock, which is free.
//
//krait:func _thread.allocate_lock()
func allocateLock() *lock { return newLock(lockType) }

//krait:method lock._at_fork_reinit()
//krait:method RLock._at_fork_reinit()
func (l *lock) reset() {
	l.free, l.owner, l.count = make(chan struct{}, 1), 0, 0
	l.free <- struct{}{}
}

//krait:method lock.locked()
//krait:method RLock.locked()
func (l *lock) locked() bool { return len(l.free) == 0 }

//krait:slot lock.Repr
//krait:slot RLock.Repr
func (l *lock) repr() string {
	state, holder := "unlocked", ""
	if l.locked() {
		state = "locked"
	}
	if l.Type != lockType {
		holder = fmt.Sprintf(" owner=%d count=%d", l.owner, l.count)
	}
	return fmt.Sprintf("<%s %s object%s at %#x>", state, l.Type.Name, holder, py.Address(l.Value()))
}

// Take the lock, waiting if allowed, and return whether that succeeded.
//
//krait:method lock.acquire(blocking=True, timeout=-1)
//krait:method lock.__enter__(blocking=True, timeout=-1)
//krait:method RLock.acquire(blocking=True, timeout=-1)
//krait:method RLock.__enter__(blocking=True, timeout=-1)
func (l *lock) acquire(pt *py.Thread, blocking bool, timeout float64) (bool, error) {
	t := vm.ThreadOf(pt)
	switch {
	case !blocking && timeout != -1:
		return false, t.Errorf(py.ValueError, "can't specify a timeout for a non-blocking call")
	case math.IsNaN(timeout):
		return false, t.Errorf(py.ValueError, "Invalid value NaN (not a number)")
	case timeout < 0 && timeout != -1:
		return false, t.Errorf(py.ValueError, "timeout value must be a non-negative number")
	case timeout > maxTimeout:
		return false, t.Errorf(py.OverflowError, "timeout value is too large")
	case l.owner == t.ID:
		l.count++
		return true, nil
	}
	select {
	case <-l.free:
	default:
		if !blocking || timeout == 0 {
			return false, nil
		}
		if got, err := t.Wait(l.free, time.Duration(timeout*float64(time.Second))); !got {
			return false, err
		}
	}
	if l.Type != lockType {
		l.owner, l.count = t.ID, 1
	}
	return true, nil
}

// Free the lock.
//
//krait:method lock.release()
//krait:method RLock.release()
func (l *lock) release(t *py.Thread) error {
	switch {
	case l.Type == lockType && !l.locked():
		return t.Errorf(py.RuntimeError, "release unlocked lock")
	case l.Type != lockType && !l.isOwned(t):
		return t.Errorf(py.RuntimeError, "cannot release un-acquired lock")
	case l.count > 1:
		l.count--
	default:
		l.owner, l.count = 0, 0
		l.free <- struct{}{}
	}
	return nil
}

//krait:method lock.__exit__(*args)
//krait:method RLock.__exit__(*args)
func (l *lock) exit(t *py.Thread, _ []py.Value) error { return l.release(t) }

//krait:method RLock._is_owned()
func (l *lock) isOwned(t *py.Thread) bool { return l.owner == vm.ThreadOf(t).ID }

//krait:method RLock._recursion_count()
func (l *lock) recursionCount(t *py.Thread) int {
	if l.isOwned(t) {
		return l.count
	}
	return 0
}

// Free the lock however many times it is held, and return that count.
//
//krait:method RLock._release_save()
func (l *lock) releaseAll(t *py.Thread) (int, error) {
	count := l.recursionCount(t)
	if count > 0 {
		l.count = 1
	}
	return count, l.release(t)
}

//krait:method RLock._acquire_restore(count, /)
func (l *lock) restore(t *py.Thread, count int) {
	vm.ThreadOf(t).Blocking(func() { <-l.free })
	l.owner, l.count = vm.ThreadOf(t).ID, count
}
