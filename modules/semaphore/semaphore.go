// Package semaphore is the module _semaphore: counting semaphores in memory that processes share.
package semaphore

import (
	"sync/atomic"
	"time"
	"unsafe"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// Module is _semaphore.
//
//krait:module _semaphore
var Module = &py.ModuleDef{Name: "_semaphore", Doc: "Counting semaphores in shared memory."}

// A process that is killed while it waits leaves waiters too high, which only costs needless wake-ups.
type semaphore struct{ count, waiters atomic.Int32 }

func semaphoreIn(t *py.Thread, memory py.Value) (*semaphore, error) {
	b, err := t.AsWritable(memory, "semaphore")
	if err != nil {
		return nil, err
	} else if len(b) < int(unsafe.Sizeof(semaphore{})) {
		return nil, t.Errorf(py.ValueError, "too little memory for a semaphore")
	}
	return (*semaphore)(unsafe.Pointer(&b[0])), nil // the caller's argument keeps the memory mapped
}

// add changes the count, unless that would take it below zero or above limit.
func (s *semaphore) add(delta, limit int) bool {
	for {
		old := s.count.Load()
		if n := int(old) + delta; n < 0 || n > limit {
			return false
		} else if s.count.CompareAndSwap(old, int32(n)) {
			return true
		}
	}
}

// Lower the count once it is positive. Return False if timeout seconds pass first.
//
//krait:func _semaphore.take(memory, timeout, /)
func take(t *py.Thread, memory py.Value, timeout float64) (bool, error) {
	s, err := semaphoreIn(t, memory)
	for start := time.Now(); err == nil; err = t.Interp.Runtime.Poll(t) {
		if s.add(-1, 1<<31) {
			return true, nil
		}
		left := min(timeout-time.Since(start).Seconds(), pyio.SignalLatency/1000.0)
		if left <= 0 {
			break
		}
		pyio.FlushOwed(t)
		s.waiters.Add(1)
		t.Interp.Runtime.Blocking(t, func() { sleepWhileZero(&s.count, time.Duration(left*1e9)) })
		s.waiters.Add(-1)
	}
	return false, err
}

// Raise the count. Return False if that would take it above limit.
//
//krait:func _semaphore.give(memory, limit, /)
func give(t *py.Thread, memory py.Value, limit int) (bool, error) {
	s, err := semaphoreIn(t, memory)
	if err != nil || !s.add(1, limit) {
		return false, err
	}
	if s.waiters.Load() > 0 {
		wakeOne(&s.count)
	}
	return true, nil
}
