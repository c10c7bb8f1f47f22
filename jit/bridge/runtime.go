//go:build (linux || darwin) && (amd64 || arm64)

package bridge

import (
	"errors"
	"reflect"
	"sync/atomic"
	"unsafe"
)

// Go's source promises to keep these two names linkable.

//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier uint32

//go:linkname gcWriteBarrier2 runtime.gcWriteBarrier2
func gcWriteBarrier2()

func barrierFlag() *uint32    { return &writeBarrier }
func barrierAddress() uintptr { return reflect.ValueOf(gcWriteBarrier2).Pointer() }

// enter runs the code at an address with the arguments in s.args.
//
//go:noescape
func enter(s *Stack, code uintptr, keep *Word) (ptr unsafe.Pointer, bits uint64)

// linkStubs gives s the addresses of the assembly stubs.
func linkStubs(s *Stack)

// goroutineHeader returns what should be the bounds of the goroutine's stack and its guard.
func goroutineHeader() (low, high, guard uintptr)

// stackGuard returns the guard of the calling goroutine.
func stackGuard() *atomic.Int64

// GoStackInUse returns how many bytes of its stack the calling goroutine is using.
// CheckRuntime must have passed.
func GoStackInUse() uintptr {
	_, high, _ := goroutineHeader()
	var local byte
	return high - uintptr(unsafe.Pointer(&local))
}

// CheckRuntime reports whether Go's runtime looks as the stubs expect. It writes
// nothing, so it is safe on any release.
func CheckRuntime() error {
	low, high, guard := goroutineHeader()
	var local byte
	if sp := uintptr(unsafe.Pointer(&local)); sp < low || sp >= high || int(guard) >= 0 && (guard < low || guard >= high) {
		return errors.New("a goroutine does not begin with its stack's bounds and guard")
	}
	if writeBarrier > 1 {
		return errors.New("the write barrier's flag is not a boolean")
	}
	return nil
}
