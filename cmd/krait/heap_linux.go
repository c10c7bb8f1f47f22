package main

import (
	"bytes"
	"os"
	"runtime"
	"runtime/debug"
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
	block := make([]byte, hugeHeap)
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // a refusal costs only speed
	start := uintptr(unsafe.Pointer(&block[0]))
	debug.FreeOSMemory()
	if runtime.NumCPU() > 1 {
		go fetchAhead(start)
	}
}

// fetchAhead follows the end of the heap, and has the kernel clear its
// next pages on this core rather than when the program first touches them.
func fetchAhead(start uintptr) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/unused:bytes"}, {Name: "/memory/classes/heap/free:bytes"},
	}
	var fetched, previous int64
	for pause := minPause; fetched < hugeHeap; time.Sleep(pause) {
		metrics.Read(samples)
		used := int64(-ballastSize)
		for _, s := range samples {
			used += int64(s.Value.Uint64())
		}
		growth := used - previous
		if growth < hugePageSize/4 {
			pause = min(2*pause, maxPause)
			continue
		}
		// A large block is not fetched, since the program may never touch all of it.
		from, to := max(fetched, used+hugePageSize), min(used+min(4*growth*int64(minPause)/int64(pause), maxAhead), hugeHeap)
		if previous > 0 && from < to {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, (start+uintptr(from))&^(hugePageSize-1), uintptr(to-from), unix.MADV_POPULATE_WRITE) // as above
			fetched = to
		}
		previous, pause = used, minPause
	}
}
