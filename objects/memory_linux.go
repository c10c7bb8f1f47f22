package objects

import (
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A huge page usually comes ten times as fast as that many small ones. But it can also
// come five times as slowly: when the kernel must compact memory to find one, or in a
// virtual machine that gives its free huge pages back to the host. So one is timed
// whenever more are about to be used, and the first slow one is the last.

const (
	hugePage     = 2 << 20
	slowHugePage = 1500 * time.Microsecond
)

var hugePages struct {
	sync.Mutex
	slow    bool
	advised [2]uintptr // the bounds of all that has been advised
}

// AdviseHugePages asks the kernel to back the untouched part of some memory with huge
// pages. Most distributions give them only to memory that asks, and Go does not ask.
func AdviseHugePages(start, size uintptr) {
	end := start + size
	start += -start % uintptr(os.Getpagesize())
	hugePages.Lock()
	defer hugePages.Unlock()
	advise(start, end, unix.MADV_HUGEPAGE)
	if all := hugePages.advised; all[1] != 0 {
		start, end = min(start, all[0]), max(end, all[1])
	}
	hugePages.advised = [2]uintptr{start, end}
}

// HugePagesAreFast times a huge page. If that is slow, it takes all advice back.
func HugePagesAreFast() bool {
	hugePages.Lock()
	defer hugePages.Unlock()
	if !hugePages.slow && timeHugePage() > slowHugePage {
		hugePages.slow = true
		advise(hugePages.advised[0], hugePages.advised[1], unix.MADV_NOHUGEPAGE)
	}
	return !hugePages.slow
}

// FetchPages has the kernel back some memory, a piece at a time so that others need not wait.
func FetchPages(start, size uintptr) {
	const piece = 1 << 20
	for at := start + -start%piece; at < start+size; at += piece {
		advise(at, at+piece, unix.MADV_POPULATE_WRITE)
	}
}

func timeHugePage() time.Duration {
	b, err := unix.Mmap(-1, 0, 2*hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return slowHugePage + 1
	}
	defer unix.Munmap(b) //nolint:errcheck // the mapping is ours
	at := uintptr(unsafe.Pointer(&b[0]))
	advise(at, at+2*hugePage, unix.MADV_HUGEPAGE)
	start := time.Now()
	b[-at%hugePage] = 1
	return time.Since(start)
}

// advise ignores a refusal, which costs only speed.
func advise(start, end, advice uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, advice)
}
