package vm

import py "github.com/krait-lang/krait/objects"

// Proc is a Code linked with one globals dict.
type Proc struct {
	Code     *Code
	Globals  *py.Dict
	Builtins py.Value // a mapping, nearly always a dict

	// EntryCountdown counts calls and resumptions, and LoopCountdowns the back
	// edges of each of Code.Loops, towards JIT.Hot. The slice is made by Link and
	// never moves.
	EntryCountdown int32
	LoopCountdowns []int32
	// Profile belongs to the JIT.
	Profile any
}

// GlobalRef holds the cells in which a global name is looked up, in order.
type GlobalRef struct {
	Global, Builtin *py.Cell
}
