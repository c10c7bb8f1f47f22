//go:build linux || darwin

package bridge

// linkSize is the room that a return address takes on the native stack.
const linkSize = 16

// flushInstructions makes every core fetch the instructions just written to a range.
func flushInstructions(start, end uintptr)
