package main

import (
	"bytes"
	"os"
	"runtime"
	"runtime/metrics"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

const (
	// hugeHeap is the part of the heap that is backed by huge pages.
	hugeHeap     = 1 << 30
	hugePageSize = 2 << 20
	maxAhead     = 8 << 20
	// The pause between looks at the heap grows while the heap does not.
	minPause, maxPause = time.Millisecond, 32 * time.Millisecond
)

// useHugePages makes page faults and TLB misses rare in a growing heap. Most
// distributions give huge pages only to memory that asks for them, and Go does not
// ask. So this allocates one vast block without touching it, advises the kernel
// and frees it again; Go then carves later allocations from those addresses.
// The caller has turned automatic collection off.
func useHugePages() {
	mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled")
	if !bytes.Contains(mode, []byte("[madvise]")) || !py.CanAllocate(2*hugeHeap) {
		return
	}
	below := heapBytes(inObjects, inSpans, idle)
	block := unsafe.Slice(unsafe.StringData(untouched(hugeHeap)), hugeHeap)
	py.AdviseHugePages(block)
	start := uintptr(unsafe.Pointer(&block[0]))
	runtime.GC()
	if runtime.NumCPU() > 1 {
		go fetchAhead(start, below)
	}
}

// The classes of Go's heap memory.
const (
	inObjects = "/memory/classes/heap/objects:bytes"
	inSpans   = "/memory/classes/heap/unused:bytes"
	idle      = "/memory/classes/heap/free:bytes"
)

func heapBytes(classes ...string) (total int64) {
	samples := make([]metrics.Sample, len(classes))
	for i, name := range classes {
		samples[i].Name = name
	}
	metrics.Read(samples)
	for _, s := range samples {
		total += int64(s.Value.Uint64())
	}
	return total
}

// fetchAhead follows the end of the heap through the huge pages at start, and has
// the kernel clear the next ones on this core rather than when the program first
// touches them. Go fills the memory below start first.
func fetchAhead(start uintptr, below int64) {
	var fetched, previous int64
	for pause := minPause; fetched < hugeHeap; time.Sleep(pause) {
		used := heapBytes(inObjects, inSpans) - below
		growth := used - previous
		if growth < hugePageSize/4 {
			pause = min(2*pause, maxPause)
			continue
		}
		// A large block is not fetched, since the program may never touch all of it.
		from, to := max(fetched, used+hugePageSize), min(used+min(4*growth*int64(minPause)/int64(pause), maxAhead), hugeHeap)
		if from < to {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, (start+uintptr(from))&^(hugePageSize-1), uintptr(to-from), unix.MADV_POPULATE_WRITE) // a refusal costs only speed
			fetched = to
		}
		previous, pause = used, minPause
	}
}
