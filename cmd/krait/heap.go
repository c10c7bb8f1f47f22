package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"
	"unsafe"

	"github.com/krait-lang/krait/internal/pages"
	py "github.com/krait-lang/krait/objects"
)

// Go collects when the heap has grown by a percentage, which suits neither a
// small heap, where a collection's fixed cost dominates, nor a large heap of
// numbers, which costs nothing to mark. So the room that a program gets between
// collections is chosen here: as much as it has live memory with pointers, plus
// a floor that follows its rate of allocation.
const (
	minFloor = 12 << 20
	maxFloor = 32 << 20
	// collectionPeriod is the time in which a program should fill the floor.
	collectionPeriod = 25 * time.Millisecond
	// A program that has imported large packages spends long on marking them, with
	// the write barrier on. Each byte to mark lengthens the period by periodPerByte,
	// and raises the floor's limit by roomPerByte, up to maxMarkingFloor.
	periodPerByte   = 10 * time.Nanosecond
	roomPerByte     = 8
	maxMarkingFloor = 112 << 20
	// Fetching this much memory takes as long as collecting an empty heap.
	pagesPerCollection = 2 << 20
	// ballastSize keeps the percentage small, so that it gives sensible room even
	// if the heap has grown a lot by the time it applies.
	ballastSize = 64 << 20
	// fetchedHeap is the part of the heap whose pages are fetched ahead of use.
	fetchedHeap = 256 << 20
	// minPercent bounds the number of collections while a heap of numbers grows.
	minPercent = 20
)

type pacer struct {
	// ballast counts as live heap, but is never touched and so takes no memory.
	ballast      string
	floor, total int64 // total is all that the program has allocated
	last         census
}

// A census is the state of the heap after a collection, in bytes.
type census struct {
	at                       time.Time
	live, scanned, allocated int64
}

func takeCensus() census {
	s := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(s)
	live := max(int64(s[0].Value.Uint64())-ballastSize, 0)
	return census{time.Now(), live, min(int64(s[1].Value.Uint64()), live), int64(s[2].Value.Uint64())}
}

// tuneCollector takes over Go's pacing, unless GOGC or GOMEMLIMIT is in the
// environment or address space is short.
func tuneCollector() {
	runtime.MemProfileRate = 0
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		py.AfterCollection(startPacer) // which a short script never gets to
	}
}

func startPacer() {
	if !py.HasRoomFor(4 * fetchedHeap) {
		return
	}
	debug.SetGCPercent(-1)
	// Go maps its heap only as it needs it. But a collection frees this block, and Go
	// then carves its allocations from these addresses.
	block := uintptr(unsafe.Pointer(unsafe.StringData(untouched(fetchedHeap))))
	p := &pacer{ballast: untouched(ballastSize), floor: minFloor}
	p.last = takeCensus()
	runtime.GC()
	pages.Follow(block, fetchedHeap)
	p.pace()
}

// untouched allocates size bytes without clearing them, which make might do.
func untouched(size int) string {
	var b strings.Builder
	b.Grow(size)
	b.WriteByte(0)
	return b.String()
}

func (p *pacer) pace() {
	now := takeCensus()
	allocated := now.allocated - p.last.allocated
	period := collectionPeriod + time.Duration(now.scanned)*periodPerByte
	perPeriod := float64(allocated) * float64(period) / float64(now.at.Sub(p.last.at)+1)
	p.total += allocated
	// The floor never falls: its pages have been paid for.
	limit := max(maxFloor, min(roomPerByte*now.scanned, maxMarkingFloor))
	// At this size, fetching the floor has cost as much as all the collections.
	balance := math.Sqrt(float64(p.total) * float64(pagesPerCollection+now.scanned))
	p.floor = max(p.floor, min(int64(perPeriod), limit, int64(balance)))
	room := p.floor + now.scanned
	if 2*(now.live-p.last.live) > allocated {
		room += min(now.scanned, maxFloor) // most new objects have survived, so marking them again soon would be futile
	}
	pages.SetGoal(uintptr(now.live + room))
	p.last = now
	debug.SetGCPercent(max(minPercent, int(100*room/(now.live+ballastSize))))
	py.AfterCollection(p.pace)
}
