package main

import (
	"runtime"
	"runtime/debug"
	"time"

	py "github.com/krait-lang/krait/objects"
)

// stressCollector begins each collection as soon as the last has ended. On a single
// processor the collector gets a quarter of the time, in slices, so that the program
// runs almost wholly while marking is in progress and write barriers are on.
//
// Pools use chunks always or never, because a live chunk hides the loss of an object in it.
func stressCollector(chunks bool) {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(800) // a program that had to assist would soon finish the marking
	if chunks {
		py.AlwaysShareChunks()
	}
	go func() {
		// Each call lingers to sweep, so others must be waiting to begin the next cycle.
		for range time.Tick(time.Millisecond) {
			go runtime.GC()
		}
	}()
}
