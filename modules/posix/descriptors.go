package posix

import (
	"syscall"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

//krait:func posix.open(path, flags, mode=511, *, dir_fd=None)
func open(t *py.Thread, v py.Value, flags, mode int, dirFD py.Value) (int, error) {
	p, err := parsePath(t, v, dirFD, "open: path", false)
	if err != nil {
		return 0, err
	}
	fd, err := pyio.OpenFD(t, p.dir, p.name, flags, uint32(mode))
	return fd, pyio.Failure(t, err, p.value)
}

//krait:func posix.close(fd)
func closeFD(t *py.Thread, fd int) error {
	pyio.FlushFiles(t)
	pyio.Disown(fd)
	return pyio.Failure(t, unix.Close(fd))
}

//krait:func posix.read(fd, length, /)
func read(t *py.Thread, fd, length int) ([]byte, error) {
	if length < 0 {
		return nil, t.OSError(unix.EINVAL)
	} else if err := t.CheckSize(length, 1); err != nil {
		return nil, err
	}
	b := make([]byte, length)
	n, err := pyio.ReadFD(t, fd, b)
	return pyio.Fit(b[:max(0, n)]), pyio.Failure(t, err)
}

//krait:func posix.readinto(fd, buffer, /)
func readInto(t *py.Thread, fd int, buffer py.Value) (int, error) {
	b, err := t.AsWritable(buffer, "readinto")
	if err != nil {
		return 0, err
	}
	n, err := pyio.ReadFD(t, fd, b)
	return n, pyio.Failure(t, err)
}

//krait:func posix.write(fd, data, /)
func write(t *py.Thread, fd int, data []byte) (int, error) {
	n, err := pyio.WriteFD(t, fd, data)
	return n, pyio.Failure(t, err)
}

//krait:func posix.pread(fd, length, offset, /)
func pread(t *py.Thread, fd, length int, offset int64) ([]byte, error) {
	if length < 0 {
		return nil, t.OSError(unix.EINVAL)
	} else if err := t.CheckSize(length, 1); err != nil {
		return nil, err
	}
	b := make([]byte, length)
	n, err := unix.Pread(fd, b, offset)
	return b[:max(0, n)], pyio.Failure(t, err)
}

//krait:func posix.pwrite(fd, data, offset, /)
func pwrite(t *py.Thread, fd int, data []byte, offset int64) (int, error) {
	n, err := unix.Pwrite(fd, data, offset)
	return n, pyio.Failure(t, err)
}

//krait:func posix.lseek(fd, position, whence, /)
func lseek(t *py.Thread, fd int, position int64, whence int) (int64, error) {
	position, err := unix.Seek(fd, position, whence)
	return position, pyio.Failure(t, err)
}

// withDescriptor makes a system call on a descriptor, or on that of a file object.
func withDescriptor(t *py.Thread, file py.Value, call func(fd int) error) error {
	fd, err := pyio.DescriptorOf(t, file)
	if err != nil {
		return err
	}
	return pyio.Failure(t, pyio.Syscall(t, func() error { return call(fd) }))
}

//krait:func posix.fsync(fd)
//krait:func posix.fdatasync(fd)
func fsync(t *py.Thread, file py.Value) error { return withDescriptor(t, file, unix.Fsync) }

//krait:func posix.fchdir(fd)
func fchdir(t *py.Thread, file py.Value) error { return withDescriptor(t, file, unix.Fchdir) }

//krait:func posix.fchmod(fd, mode)
func fchmod(t *py.Thread, fd, mode int) error { return pyio.Failure(t, unix.Fchmod(fd, uint32(mode))) }

//krait:func posix.fchown(fd, uid, gid)
func fchown(t *py.Thread, fd, uid, gid int) error { return pyio.Failure(t, unix.Fchown(fd, uid, gid)) }

//krait:func posix.ftruncate(fd, length, /)
func ftruncate(t *py.Thread, fd int, length int64) error {
	return pyio.Failure(t, unix.Ftruncate(fd, length))
}

// The commands of lockf.
const (
	unlock = iota
	lock
	tryLock
	testLock
)

//krait:func posix.lockf(fd, command, length, /)
func lockRegion(t *py.Thread, fd, command int, length int64) error {
	region := unix.Flock_t{Type: unix.F_WRLCK, Whence: unix.SEEK_CUR, Len: length}
	request := unix.F_SETLK
	switch command {
	case unlock:
		region.Type = unix.F_UNLCK
	case lock:
		request = unix.F_SETLKW
	case testLock:
		request = unix.F_GETLK
	case tryLock:
	default:
		return t.OSError(unix.EINVAL)
	}
	err := pyio.Syscall(t, func() error { return unix.FcntlFlock(uintptr(fd), request, &region) })
	if err == nil && command == testLock && region.Type != unix.F_UNLCK {
		err = unix.EACCES
	}
	return pyio.Failure(t, err)
}

// newDescriptor makes a system call that opens a descriptor.
func newDescriptor(t *py.Thread, open func() (int, error)) (fd int, err error) {
	err = pyio.WithDescriptors(t, func() (err error) {
		fd, err = open()
		return err
	})
	return fd, pyio.Failure(t, err)
}

//krait:func posix.dup(fd, /)
func dup(t *py.Thread, fd int) (int, error) {
	return newDescriptor(t, func() (int, error) { return unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0) })
}

//krait:func posix.dup2(fd, fd2, inheritable=True)
func dup2(t *py.Thread, fd, target int, inheritable bool) (int, error) {
	pyio.FlushFiles(t)
	if err := unix.Dup2(fd, target); err != nil {
		return 0, t.OSError(err)
	}
	return target, setInheritable(t, target, inheritable)
}

//krait:func posix.pipe()
func pipe(t *py.Thread) (*py.Tuple, error) {
	var fds [2]int
	err := pyio.WithDescriptors(t, func() error {
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		err := unix.Pipe(fds[:])
		if err == nil {
			unix.CloseOnExec(fds[0])
			unix.CloseOnExec(fds[1])
		}
		return err
	})
	return py.NewTuple(py.Int(fds[0]), py.Int(fds[1])), pyio.Failure(t, err)
}

//krait:func posix.get_inheritable(fd, /)
func getInheritable(t *py.Thread, fd int) (bool, error) {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	return flags&unix.FD_CLOEXEC == 0, pyio.Failure(t, err)
}

//krait:func posix.set_inheritable(fd, inheritable, /)
func setInheritable(t *py.Thread, fd int, inheritable bool) error {
	flags := unix.FD_CLOEXEC
	if inheritable {
		flags = 0
	}
	_, err := unix.FcntlInt(uintptr(fd), unix.F_SETFD, flags)
	return pyio.Failure(t, err)
}

//krait:func posix.get_blocking(fd, /)
func getBlocking(t *py.Thread, fd int) (bool, error) {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	return flags&unix.O_NONBLOCK == 0, pyio.Failure(t, err)
}

//krait:func posix.set_blocking(fd, blocking, /)
func setBlocking(t *py.Thread, fd int, blocking bool) error {
	return pyio.Failure(t, unix.SetNonblock(fd, !blocking))
}

//krait:func posix.isatty(fd, /)
func isatty(fd int) bool { return pyio.IsTerminal(fd) }

//krait:func posix.get_terminal_size(fd=1, /)
func getTerminalSize(t *py.Thread, fd int) (py.Value, error) {
	size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ)
	if err != nil {
		return py.Value{}, t.OSError(err)
	}
	return py.NewStructSeq(terminalSize, py.Int(int(size.Col)), py.Int(int(size.Row))), nil
}
