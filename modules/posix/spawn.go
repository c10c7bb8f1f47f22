package posix

import (
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// closedInChild is -1 in a table of descriptors.
const closedInChild = ^uintptr(0)

// forkExec is syscall.ForkExec, which needs a few numbers above the whole table and all
// the descriptors in it. If those are over the limit it says EBADF. Then the table is
// made as low as it can be, and if that fails too, descriptors have run out.
func forkExec(name string, args []string, attr syscall.ProcAttr) (pid int, err error) {
	if pid, err = syscall.ForkExec(name, args, &attr); err != unix.EBADF {
		return pid, err
	}
	files := slices.Clone(attr.Files)
	for last := len(files) - 1; last >= 0 && files[last] == closedInChild; last-- {
		if flags, err := unix.FcntlInt(uintptr(last), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
			unix.CloseOnExec(last)
			defer unix.FcntlInt(uintptr(last), unix.F_SETFD, flags) //nolint:errcheck // it has just worked
		}
		files = files[:last]
	}
	for i, fd := range files {
		if fd == closedInChild {
			continue
		}
		low, err := unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
		if err != nil {
			return 0, err
		}
		if low > int(fd) {
			_ = unix.Close(low)
			continue
		}
		defer unix.Close(low) //nolint:errcheck // the original stays open
		files[i] = uintptr(low)
	}
	attr.Files = files
	if pid, err = syscall.ForkExec(name, args, &attr); err == unix.EBADF {
		err = unix.EMFILE
	}
	return pid, err
}
