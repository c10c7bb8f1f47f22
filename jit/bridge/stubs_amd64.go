//go:build linux || darwin

package bridge

// linkSize is the room that a return address takes on the native stack.
const linkSize = 8

// flushInstructions does nothing: amd64 keeps its instruction cache coherent.
func flushInstructions(start, end uintptr) {}
