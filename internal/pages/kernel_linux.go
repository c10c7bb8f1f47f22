package pages

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// A huge page usually comes ten times as fast as that many small ones. But it can also
// come five times as slowly: when the kernel must compact memory to find one, or in a
// virtual machine that gives its free huge pages back to the host. So each is timed,
// and the first slow one is the last.
const slowHugePage = 2 * time.Millisecond

var huge struct {
	sync.Mutex
	slow    bool
	advised span // the bounds of all that has been advised
}

// preferHuge asks for huge pages. Most distributions give them only to memory that asks,
// and Go does not ask.
func preferHuge(s span) {
	huge.Lock()
	defer huge.Unlock()
	if huge.slow {
		return
	}
	advise(s, unix.MADV_HUGEPAGE)
	if all := huge.advised; all.end != 0 {
		s = span{min(s.start, all.start), max(s.end, all.end)}
	}
	huge.advised = s
}

func fetch(s span) {
	start := time.Now()
	advise(s, unix.MADV_POPULATE_WRITE)
	if time.Since(start) < slowHugePage {
		return
	}
	huge.Lock()
	defer huge.Unlock()
	if !huge.slow {
		huge.slow = true
		advise(huge.advised, unix.MADV_NOHUGEPAGE)
	}
}

// advise ignores a refusal, which costs only speed.
func advise(s span, advice uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, s.start, s.end-s.start, advice)
}
