package vm

import py "github.com/krait-lang/krait/objects"

// Frame is one activation of a Proc.
type Frame struct {
	Proc *Proc
	Func *Function // nil for a module or class body
	Back *Frame
	PC   int
	Regs []py.Value
	// Gen is the generator that embeds the frame. A generator of Guarded code has
	// it set only while it runs, because Go finalises nothing that refers to itself.
	Gen *Generator
	// Self is the new instance, if the frame is the __init__ of a constructor call.
	Self py.Value
	// Locals is the locals mapping of a module or class body.
	Locals py.Value
	// Object is set once a program has seen the frame, which is then never reused.
	Object *FrameObject
	Role   Role
}

// Role tells Complete which special method a frame is running for its caller,
// where the caller's opcode leaves a choice. To go on after NotImplemented,
// Complete reads the instruction's operands again, so they must be intact.
type Role uint8

// The roles.
const (
	// Direct is the plain meaning of the opcode: a call, __add__ (also for +=),
	// __lt__, __bool__, __contains__, __getitem__, a property and so on.
	Direct    Role = iota
	Inplace        // __iadd__
	Reflected      // __radd__, or __gt__ of the right operand for <
	Length         // __len__, for a call of len or a truth test
)
