package termios

import (
	"time"

	"golang.org/x/sys/unix"
)

// word is the type of the flags in a Termios.
type word = uint64

const getRequest, setRequest = unix.TIOCGETA, unix.TIOCSETA

const pendingRequest = 0x4004667f

func speeds(s *unix.Termios) (in, out word) { return s.Ispeed, s.Ospeed }

func setSpeeds(s *unix.Termios, in, out word) { s.Ispeed, s.Ospeed = in, out }

func flush(fd, queue int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, queue) }

func drain(fd int) error { return unix.IoctlSetInt(fd, unix.TIOCDRAIN, 0) }

func flow(fd, action int) error {
	request, ok := map[int]uint{
		unix.TCOOFF: unix.TIOCSTOP, unix.TCOON: unix.TIOCSTART, unix.TCIOFF: unix.TIOCIXOFF, unix.TCION: unix.TIOCIXON,
	}[action]
	if !ok {
		return unix.EINVAL
	}
	return unix.IoctlSetInt(fd, request, 0)
}

// sendBreak ignores the duration, as the system's C library does.
func sendBreak(fd, _ int) error {
	if err := unix.IoctlSetInt(fd, unix.TIOCSBRK, 0); err != nil {
		return err
	}
	time.Sleep(400 * time.Millisecond)
	return unix.IoctlSetInt(fd, unix.TIOCCBRK, 0)
}
