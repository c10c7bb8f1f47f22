package posix

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

//krait:func posix.ttyname(fd, /)
func terminalName(t *py.Thread, fd int) (string, error) {
	if _, err := unix.IoctlGetTermios(fd, unix.TCGETS); err != nil {
		return "", t.OSError(err)
	}
	name, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(fd))
	return name, pyio.Failure(t, err)
}

//krait:func posix.posix_openpt(oflag, /)
func openMaster(t *py.Thread, flags int) (int, error) {
	fd, err := pyio.OpenFD(t, unix.AT_FDCWD, "/dev/ptmx", flags, 0)
	return fd, pyio.Failure(t, err)
}

//krait:func posix.ptsname(fd, /)
func slaveName(t *py.Thread, master py.Value) (name string, err error) {
	err = withDescriptor(t, master, func(fd int) error {
		n, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
		name = "/dev/pts/" + strconv.Itoa(int(n))
		return err
	})
	return name, err
}

// grantSlave only checks its argument, because Linux gives a new slave its owner and mode.
//
//krait:func posix.grantpt(fd, /)
func grantSlave(t *py.Thread, master py.Value) error {
	_, err := slaveName(t, master)
	return err
}

//krait:func posix.unlockpt(fd, /)
func unlockSlave(t *py.Thread, master py.Value) error {
	return withDescriptor(t, master, func(fd int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0) })
}

//krait:func posix.openpty()
func openTerminal(t *py.Thread) (py.Value, error) {
	const flags = unix.O_RDWR | unix.O_NOCTTY | unix.O_CLOEXEC
	master, err := openMaster(t, flags)
	if err != nil {
		return py.Value{}, err
	}
	_ = unlockSlave(t, py.Int(master)) // if this fails, so does the next
	slave, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(master), unix.TIOCGPTPEER, flags)
	if errno != 0 {
		_ = unix.Close(master)
		return py.Value{}, t.OSError(errno)
	}
	return py.Pair(py.Int(master), py.Int(int(slave))), nil
}
