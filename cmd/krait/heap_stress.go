package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"

	py "github.com/krait-lang/krait/objects"
)

// The kinds of stress that have a name. docs/jit.md describes them.
const (
	stressWithChunks = "chunks"
	stressAtCalls    = "calls"
)

func collectorStress() string { return os.Getenv("KRAIT_GCSTRESS") }

// stressCollector begins each collection as soon as the last has ended, unless it leaves
// that to the JIT. On a single processor the collector gets a quarter of the time, in
// slices, so that the program runs on while marking is in progress and write barriers are on.
//
// Pools use chunks always or never, because a live chunk hides the loss of an object in it.
func stressCollector(kind string) {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(800) // a program that had to assist would soon finish the marking
	switch kind {
	case stressAtCalls:
		return
	case stressWithChunks:
		py.AlwaysShareChunks()
	}
	go func() {
		// Each call lingers to sweep, so others must be waiting to begin the next cycle.
		for range time.Tick(time.Millisecond) {
			go runtime.GC()
		}
	}()
}
