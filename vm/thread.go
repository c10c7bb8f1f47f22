package vm

import (
	"sync/atomic"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// VM is the state that the threads of one interpreter share.
type VM struct {
	// Interrupt is not zero when the running thread should call Poll.
	Interrupt atomic.Uint32

	JIT        JIT // nil when the JIT is off
	Thresholds Thresholds
	Main       *Thread
}

// Thread is a Python thread.
type Thread struct {
	py.Thread
	VM *VM
	// Frame is the innermost interpreted frame. Code that reads the chain on a
	// program's behalf uses CurrentFrame.
	Frame *Frame
	// Handled is sys.exception(): an exception or None.
	Handled py.Value

	// Recording asks for JIT.Observe. Only JIT.Hot and JIT.Observe change it.
	Recording bool
	// Tracing is set while a trace or profile function is installed. JIT.Hot is
	// not called meanwhile.
	Tracing bool
	// JITState belongs to the JIT.
	JITState any

	free *Frame // unused frames, linked by Back
}

// ThreadOf returns the Thread that t is the first field of.
func ThreadOf(t *py.Thread) *Thread { return (*Thread)(unsafe.Pointer(t)) }
