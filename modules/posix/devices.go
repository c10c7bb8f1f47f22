package posix

import (
	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

//krait:func posix.major(device, /)
func major(device int64) int { return int(unix.Major(uint64(device))) }

//krait:func posix.minor(device, /)
func minor(device int64) int { return int(unix.Minor(uint64(device))) }

//krait:func posix.makedev(major, minor, /)
func makeDevice(major, minor int) py.Value { return py.Uint(unix.Mkdev(uint32(major), uint32(minor))) }

//krait:func posix.mknod(path, mode=384, device=0, *, dir_fd=None)
func makeNode(t *py.Thread, v py.Value, mode, device int, dirFD py.Value) error {
	return withPath(t, v, dirFD, "mknod", false, func(p path) error { return makeNodeAt(p.dir, p.name, uint32(mode), device) })
}

//krait:func posix.mkfifo(path, mode=438, *, dir_fd=None)
func makeFIFO(t *py.Thread, v py.Value, mode int, dirFD py.Value) error {
	return withPath(t, v, dirFD, "mkfifo", false, func(p path) error { return makeNodeAt(p.dir, p.name, uint32(mode)|unix.S_IFIFO, 0) })
}

//krait:func posix.sync()
func syncAll(t *py.Thread) { t.Interp.Runtime.Blocking(t, func() { unix.Sync() }) }

//krait:func posix.ctermid()
func controllingTerminal() string { return "/dev/tty" }

//krait:func posix.tcgetpgrp(fd, /)
func getForeground(t *py.Thread, fd int) (int, error) {
	group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
	return int(int32(group)), pyio.Failure(t, err)
}

//krait:func posix.tcsetpgrp(fd, pgid, /)
func setForeground(t *py.Thread, fd, group int) error {
	return pyio.Failure(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPGRP, group))
}

//krait:func posix.login_tty(fd, /)
func loginTerminal(t *py.Thread, file py.Value) error {
	pyio.FlushFiles(t)
	return withDescriptor(t, file, func(fd int) error {
		_, _ = unix.Setsid() // it fails if the process leads a session already, which will do
		err := unix.IoctlSetInt(fd, unix.TIOCSCTTY, 0)
		for standard := 0; standard <= 2 && err == nil; standard++ {
			err = unix.Dup2(fd, standard)
		}
		if err == nil && fd > 2 {
			err = unix.Close(fd)
		}
		return err
	})
}
