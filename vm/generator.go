package vm

import py "github.com/krait-lang/krait/objects"

// Generator is a generator, a coroutine or an async generator.
type Generator struct {
	py.Header
	State GeneratorState
	// Frame.PC stays at the Yield or YieldFrom in which the generator is suspended.
	Frame
	// Handling is nil unless the generator is inside an except or finally block.
	// Resuming and suspending it then swap the thread's handled exception.
	Handling *handling
}

// GeneratorState says where a generator is in its life.
type GeneratorState uint8

// The states of a generator.
const (
	Created GeneratorState = iota
	Suspended
	Running
	Finished
)
