package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// heapFloor is the least that a program may allocate between collections.
	heapFloor = 64 << 20
	// goHeapMinimum is the heap size at which Go first collects when GOGC is 100.
	// It scales with GOGC.
	goHeapMinimum = 4 << 20
)

// setHeapFloor keeps a small heap from being collected all the time, by choosing
// GOGC anew after each collection. GOGC or GOMEMLIMIT in the environment turns it off.
func setHeapFloor() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		// A program that never reaches Go's first collection pays for none of this.
		afterCollection(func() {
			useHugePages()
			pace()
		})
	}
}

func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100, 100*heapFloor/max(live[0].Value.Uint64(), goHeapMinimum))))
	afterCollection(pace)
}

func afterCollection(f func()) { runtime.AddCleanup(new(*byte), func(f func()) { f() }, f) }
