//go:build !((linux || darwin) && (amd64 || arm64))

package bridge

import (
	"errors"
	"sync/atomic"
	"unsafe"
)

// Here nothing can be mapped, so there is never a Stack or a Code.

const linkSize = 8

func mapCode(int) ([]byte, error)    { return nil, errors.ErrUnsupported }
func mapStack(int) ([]byte, error)   { return nil, errors.ErrUnsupported }
func writeCode(_, _, _ []byte) error { return errors.ErrUnsupported }
func unmap([]byte)                   {}
func release([]byte)                 {}
func linkStubs(*Stack)               {}
func barrierFlag() *uint32           { return nil }
func stackGuard() *atomic.Int64      { return nil }
func barrierAddress() uintptr        { return 0 }

func enter(*Stack, uintptr, *Word) (unsafe.Pointer, uint64) { panic("bridge: unsupported platform") }

// CheckRuntime fails, since generated code cannot run on this platform.
func CheckRuntime() error { return errors.ErrUnsupported }

// GoStackInUse is never called, because CheckRuntime fails.
func GoStackInUse() uintptr { return 0 }
