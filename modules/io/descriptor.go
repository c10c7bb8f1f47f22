package pyio

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// Syscall runs f while other threads run, and again after each interruption by
// a signal whose handler does not raise. The error is an errno or an exception.
func Syscall(t *py.Thread, f func() error) error {
	for {
		var err error
		t.Interp.Runtime.Blocking(t, func() { err = f() })
		if err != unix.EINTR {
			return err
		}
		if err := t.Interp.Runtime.Poll(t); err != nil {
			return err
		}
	}
}

// Failure returns what Syscall returned as an exception, or nil.
func Failure(t *py.Thread, err error, filenames ...py.Value) error {
	if _, raised := err.(*py.Exception); raised || err == nil {
		return err
	}
	return t.OSError(err, filenames...)
}

// SignalLatency is how many milliseconds a blocked call may take to notice a
// signal. Go restarts interrupted system calls, so waits are cut into slices.
const SignalLatency = 50

// awaitInput returns EINTR if a read of fd would still block after a short wait.
func awaitInput(fd int) error {
	fds := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
	if n, _ := unix.Poll(fds, 0); n > 0 {
		return nil
	}
	if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0); err != nil || flags&unix.O_NONBLOCK != 0 || flags&unix.O_ACCMODE == unix.O_WRONLY {
		return err
	}
	if n, _ := unix.Poll(fds, SignalLatency); n > 0 {
		return nil
	}
	return unix.EINTR
}

// ReadFD is read(2) for a descriptor that may block.
func ReadFD(t *py.Thread, fd int, b []byte) (n int, err error) {
	FlushOwed(t)
	err = Syscall(t, func() (err error) {
		if len(b) > 0 {
			err = awaitInput(fd)
		}
		if err == nil {
			n, err = unix.Read(fd, b)
		}
		return err
	})
	return n, err
}

// WriteFD is write(2). Unlike package os, it leaves a broken pipe to the caller.
func WriteFD(t *py.Thread, fd int, b []byte) (n int, err error) {
	FlushOwed(t)
	err = Syscall(t, func() (err error) {
		n, err = unix.Write(fd, b)
		return err
	})
	return n, err
}

// OpenFD is openat(2) for a descriptor that child processes do not inherit.
func OpenFD(t *py.Thread, dir int, path string, flags int, mode uint32) (fd int, err error) {
	FlushFiles(t)
	err = WithDescriptors(t, func() (err error) {
		fd, err = unix.Openat(dir, path, flags|unix.O_CLOEXEC, mode)
		return err
	})
	return fd, err
}

// IsTerminal reports whether fd is a terminal.
func IsTerminal(fd int) bool {
	_, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ)
	return err == nil
}

// DescriptorOf converts a descriptor, or an object with a fileno method.
func DescriptorOf(t *py.Thread, v py.Value) (int, error) {
	if !py.IsIntLike(v) {
		method, err := t.LookupAttr(v, py.Intern("fileno"))
		if err == nil && method.IsZero() {
			err = t.Errorf(py.TypeError, "argument must be an int, or have a fileno() method.")
		} else if err == nil {
			v, err = t.Call(method)
		}
		if err != nil {
			return 0, err
		}
	}
	fd, err := t.AsInt(v)
	if fd < 0 {
		err = t.Errorf(py.ValueError, "file descriptor cannot be a negative integer (%d)", fd)
	}
	return fd, err
}
