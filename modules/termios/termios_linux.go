package termios

import "golang.org/x/sys/unix"

// word is the type of the flags in a Termios.
type word = uint32

const getRequest, setRequest = unix.TCGETS, unix.TCSETS

const pendingRequest = unix.TIOCINQ

func speeds(s *unix.Termios) (in, out word) { return s.Cflag & unix.CBAUD, s.Cflag & unix.CBAUD }

func setSpeeds(s *unix.Termios, _, out word) { s.Cflag = s.Cflag&^unix.CBAUD | out&unix.CBAUD }

func flush(fd, queue int) error { return unix.IoctlSetInt(fd, unix.TCFLSH, queue) }

func drain(fd int) error { return unix.IoctlSetInt(fd, unix.TCSBRK, 1) }

func flow(fd, action int) error { return unix.IoctlSetInt(fd, unix.TCXONC, action) }

func sendBreak(fd, milliseconds int) error {
	return unix.IoctlSetInt(fd, unix.TCSBRKP, (max(milliseconds, 0)+99)/100)
}
