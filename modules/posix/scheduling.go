package posix

import (
	"runtime"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

//krait:func posix.getpriority(which, who)
func getPriority(t *py.Thread, which, who int) (int, error) {
	n, err := unix.Getpriority(which, who)
	if runtime.GOOS == "linux" {
		n = 20 - n // the system call keeps its result positive
	}
	return n, pyio.Failure(t, err)
}

//krait:func posix.setpriority(which, who, priority)
func setPriority(t *py.Thread, which, who, priority int) error {
	if which != unix.PRIO_PROCESS {
		return pyio.Failure(t, unix.Setpriority(which, who, priority))
	}
	return pyio.Failure(t, eachThread(who, func(id int) error { return unix.Setpriority(which, id, priority) }))
}

//krait:func posix.sched_yield()
func yield(t *py.Thread) { t.Interp.Runtime.Blocking(t, runtime.Gosched) }
