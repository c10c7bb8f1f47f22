package objects

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// MemoryLimit returns the least of the limits on the process's memory, or a size beyond any.
func MemoryLimit() int { return min(limitOn(unix.RLIMIT_AS), limitOn(unix.RLIMIT_DATA)) }

func limitOn(resource int) int {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return maxSize
	}
	return int(min(limit.Cur, maxSize))
}

// mapped returns what counts against the two limits, or zeros if the system does not tell.
func mapped() (all, data int) {
	var other int
	if pages, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(pages), &all, &other, &other, &other, &other, &data)
	}
	return all * os.Getpagesize(), data * os.Getpagesize()
}

func memoryLeft() int {
	all, data := mapped()
	return min(limitOn(unix.RLIMIT_AS)-all, limitOn(unix.RLIMIT_DATA)-data)
}

// ReservedMemory returns how much of RLIMIT_AS or RLIMIT_DATA the heap cannot have.
func ReservedMemory(resource int) int {
	used, data := mapped()
	if resource == unix.RLIMIT_DATA {
		used = data
	}
	return max(used-measureHeap().total, 0) + spareMemory
}

// HasRoomFor reports whether the process's limits leave size more bytes.
func HasRoomFor(size int) bool { return MemoryLimit() == maxSize || size <= memoryLeft() }

// kernelGrants takes size bytes for a moment, in which Go's other threads must have some to spare.
func kernelGrants(size int) bool {
	b, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	return err == nil && unix.Munmap(b) == nil
}
