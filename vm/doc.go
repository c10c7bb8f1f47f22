// Package vm runs bytecode: frames, functions, generators, the interpreter,
// imports and threads.
//
// A [Code] is immutable. A [Proc] is a Code linked with one globals dict, and
// owns everything that running it learns. A [Function] is a Proc with a closure
// and defaults, and a [Frame] is one activation of a Proc.
//
// Calls of Python functions, constructors and generators push a frame and go on
// in the same dispatch loop. While a callee runs, its caller's PC stays at the
// calling instruction; when it returns or yields, [Thread.Complete] finishes
// that instruction from the result. Go code that calls Python starts a nested
// loop with [Thread.Run].
//
// The dispatch loop in interp.go holds only guarded shortcuts. The meaning of
// each instruction is in [Thread.Step], which builds on plain functions of
// values that compiled code calls too.
//
// The package knows the JIT only through the [JIT] interface.
package vm
