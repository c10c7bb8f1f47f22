package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	py "github.com/krait-lang/krait/objects"
)

// Go collects when the heap has grown by a percentage, which suits neither a
// small heap, where a collection's fixed cost dominates, nor a large heap of
// numbers, which costs nothing to mark. So the room that a program gets between
// collections is chosen here: as much as it has live memory with pointers, plus
// a floor that follows its rate of allocation.
const (
	minFloor = 12 << 20
	maxFloor = 40 << 20
	// collectionPeriod is the time in which a program should fill the floor.
	collectionPeriod = 25 * time.Millisecond
	// ballastSize keeps the percentage small, so that it gives sensible room even
	// if the heap has grown a lot by the time it applies.
	ballastSize = 64 << 20
	// minPercent bounds the number of collections while a heap of numbers grows.
	minPercent = 20
	// smallHeap is the live memory up to which objects may trade space for time.
	smallHeap = 24 << 20
)

type pacer struct {
	// ballast counts as live heap, but is never touched and so takes no memory.
	ballast []byte
	floor   uint64
	// These are from the previous collection.
	live, allocated uint64
	last            time.Time
}

// tuneCollector takes over Go's pacing, unless GOGC or GOMEMLIMIT is in the environment.
func tuneCollector() {
	runtime.MemProfileRate = 0
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	p := &pacer{floor: minFloor, last: time.Now()}
	// A program that never reaches Go's first collection pays for none of this.
	afterCollection(func() {
		debug.SetGCPercent(-1)
		p.ballast = make([]byte, ballastSize)
		useHugePages()
		p.pace()
	})
}

func (p *pacer) pace() {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	live, scanned, allocated := samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64()
	room := scanned
	if now := time.Now(); p.allocated > 0 {
		if 2*(int64(live)-int64(p.live)) > int64(allocated-p.allocated) {
			room *= 2 // most of what was allocated has survived, so marking it again soon would be futile
		}
		perPeriod := float64(allocated-p.allocated) * float64(collectionPeriod) / float64(now.Sub(p.last)+1)
		// The floor never falls: its pages have been paid for.
		p.floor, p.last = max(p.floor, uint64(min(perPeriod, maxFloor))), now
	}
	py.ShareAtomChunks.Store(live < ballastSize+smallHeap)
	p.live, p.allocated = live, allocated
	debug.SetGCPercent(max(minPercent, int(100*(p.floor+room)/max(live, ballastSize))))
	afterCollection(p.pace)
}

func afterCollection(f func()) { runtime.AddCleanup(new(*byte), func(f func()) { f() }, f) }
