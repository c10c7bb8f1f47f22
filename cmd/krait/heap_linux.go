package main

import (
	"bytes"
	"os"
	"runtime/debug"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// hugeHeap is the part of the heap that is backed by huge pages.
const hugeHeap = 1 << 30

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
	block := unsafe.Slice(unsafe.StringData(untouched(hugeHeap)), hugeHeap)
	py.AdviseHugePages(block)
	debug.FreeOSMemory()
}
