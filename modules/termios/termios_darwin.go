package termios

import "golang.org/x/sys/unix"

// word is the type of the flags in a Termios.
type word = uint64

const getRequest, setRequest = unix.TIOCGETA, unix.TIOCSETA

func speeds(s *unix.Termios) (in, out word) { return s.Ispeed, s.Ospeed }

func setSpeeds(s *unix.Termios, in, out word) { s.Ispeed, s.Ospeed = in, out }

func flush(fd, queue int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, queue) }
