//go:build (linux || darwin) && (amd64 || arm64)

package bridge

import (
	"reflect"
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
