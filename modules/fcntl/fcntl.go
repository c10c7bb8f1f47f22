// Package fcntl is the module fcntl.
package fcntl

import (
	"unsafe"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// Module is fcntl.
//
//krait:module fcntl
var Module = &py.ModuleDef{Name: "fcntl", Doc: "Control of file descriptors.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	for name, n := range map[string]int{
		"F_DUPFD": unix.F_DUPFD, "F_GETFD": unix.F_GETFD, "F_SETFD": unix.F_SETFD, "F_GETFL": unix.F_GETFL,
		"F_SETFL": unix.F_SETFL, "FD_CLOEXEC": unix.FD_CLOEXEC, "F_DUPFD_CLOEXEC": unix.F_DUPFD_CLOEXEC,
		"F_GETLK": unix.F_GETLK, "F_SETLK": unix.F_SETLK, "F_SETLKW": unix.F_SETLKW, "F_RDLCK": unix.F_RDLCK, "F_WRLCK": unix.F_WRLCK,
		"F_UNLCK": unix.F_UNLCK, "F_GETOWN": unix.F_GETOWN, "F_SETOWN": unix.F_SETOWN, "FASYNC": unix.O_ASYNC,
		"LOCK_SH": unix.LOCK_SH, "LOCK_EX": unix.LOCK_EX, "LOCK_NB": unix.LOCK_NB, "LOCK_UN": unix.LOCK_UN,
	} {
		m.Add(name, py.Int(n))
	}
	addHostConstants(m)
	return nil
}

// maxArgument is the room that a request may fill.
const maxArgument = 1024

// control makes a request whose argument is an int or a buffer. It returns the
// call's result, or for a buffer that it is not to change, the changed copy.
func control(t *py.Thread, trap uintptr, file py.Value, request int, arg py.Value, mutate bool) (py.Value, error) {
	fd, err := pyio.DescriptorOf(t, file)
	if err != nil {
		return py.Value{}, err
	}
	if py.IsIntLike(arg) {
		r, _, errno := unix.Syscall(trap, uintptr(fd), uintptr(request), uintptr(py.Unbox(arg).Int()))
		if errno != 0 {
			return py.Value{}, t.OSError(errno)
		}
		return py.Int(int(r)), nil
	}
	given, err := t.AsBytes(arg)
	if err != nil {
		return py.Value{}, err
	}
	room := make([]byte, len(given)+maxArgument)
	copy(room, given)
	r, _, errno := unix.Syscall(trap, uintptr(fd), uintptr(request), uintptr(unsafe.Pointer(&room[0])))
	if errno != 0 {
		return py.Value{}, t.OSError(errno)
	}
	if writable, err := t.AsWritable(arg, "ioctl"); mutate && err == nil {
		copy(writable, room)
		return py.Int(int(r)), nil
	}
	return py.NewBytes(room[:len(given)]), nil
}

//krait:func fcntl.fcntl(fd, cmd, arg=0, /)
func fcntl(t *py.Thread, file py.Value, command int, arg py.Value) (py.Value, error) {
	return control(t, unix.SYS_FCNTL, file, command, arg, false)
}

//krait:func fcntl.ioctl(fd, request, arg=0, mutate_flag=True, /)
func ioctl(t *py.Thread, file py.Value, request int, arg py.Value, mutate bool) (py.Value, error) {
	return control(t, unix.SYS_IOCTL, file, request, arg, mutate)
}

//krait:func fcntl.flock(fd, operation, /)
func flock(t *py.Thread, file py.Value, operation int) error {
	fd, err := pyio.DescriptorOf(t, file)
	if err != nil {
		return err
	}
	return pyio.Failure(t, pyio.Syscall(t, func() error { return unix.Flock(fd, operation) }))
}

//krait:func fcntl.lockf(fd, cmd, len=0, start=0, whence=0, /)
func lockRegion(t *py.Thread, file py.Value, operation int, length, start int64, whence int) error {
	fd, err := pyio.DescriptorOf(t, file)
	if err != nil {
		return err
	}
	region, request := unix.Flock_t{Whence: int16(whence), Start: start, Len: length}, unix.F_SETLKW
	switch {
	case operation == unix.LOCK_UN:
		region.Type = unix.F_UNLCK
	case operation&unix.LOCK_SH != 0:
		region.Type = unix.F_RDLCK
	case operation&unix.LOCK_EX != 0:
		region.Type = unix.F_WRLCK
	default:
		return t.Errorf(py.ValueError, "unrecognized lockf argument")
	}
	if operation&unix.LOCK_NB != 0 {
		request = unix.F_SETLK
	}
	return pyio.Failure(t, pyio.Syscall(t, func() error { return unix.FcntlFlock(uintptr(fd), request, &region) }))
}
