// Package termios is the module termios.
package termios

import (
	"math"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// Module is termios.
//
//krait:module termios
var Module = &py.ModuleDef{Name: "termios", Doc: "The settings of terminals.", Init: initModule}

// numControls is the length of the list of control characters, as in C's struct.
const numControls = 32

func initModule(t *py.Thread, m *py.Module) error {
	for name, n := range map[string]int{
		"TCSANOW": 0, "TCSADRAIN": 1, "TCSAFLUSH": 2, "NCCS": numControls, "TIOCGWINSZ": unix.TIOCGWINSZ, "TIOCSWINSZ": unix.TIOCSWINSZ,
		"TCIFLUSH": unix.TCIFLUSH, "TCOFLUSH": unix.TCOFLUSH, "TCIOFLUSH": unix.TCIOFLUSH,
		"IGNBRK": unix.IGNBRK, "BRKINT": unix.BRKINT, "IGNPAR": unix.IGNPAR, "PARMRK": unix.PARMRK, "INPCK": unix.INPCK,
		"ISTRIP": unix.ISTRIP, "INLCR": unix.INLCR, "IGNCR": unix.IGNCR, "ICRNL": unix.ICRNL, "IXON": unix.IXON, "IXANY": unix.IXANY,
		"IXOFF": unix.IXOFF, "OPOST": unix.OPOST, "ONLCR": unix.ONLCR, "OCRNL": unix.OCRNL,
		"CSIZE": unix.CSIZE, "CS5": unix.CS5, "CS6": unix.CS6, "CS7": unix.CS7, "CS8": unix.CS8, "CSTOPB": unix.CSTOPB, "CREAD": unix.CREAD,
		"PARENB": unix.PARENB, "PARODD": unix.PARODD, "HUPCL": unix.HUPCL, "CLOCAL": unix.CLOCAL,
		"ISIG": unix.ISIG, "ICANON": unix.ICANON, "ECHO": unix.ECHO, "ECHOE": unix.ECHOE, "ECHOK": unix.ECHOK, "ECHONL": unix.ECHONL,
		"ECHOCTL": unix.ECHOCTL, "NOFLSH": unix.NOFLSH, "TOSTOP": unix.TOSTOP, "IEXTEN": unix.IEXTEN,
		"VINTR": unix.VINTR, "VQUIT": unix.VQUIT, "VERASE": unix.VERASE, "VKILL": unix.VKILL, "VEOF": unix.VEOF, "VEOL": unix.VEOL,
		"VTIME": unix.VTIME, "VMIN": unix.VMIN, "VSTART": unix.VSTART, "VSTOP": unix.VSTOP, "VSUSP": unix.VSUSP,
		"B0": unix.B0, "B9600": unix.B9600, "B19200": unix.B19200, "B38400": unix.B38400, "B57600": unix.B57600, "B115200": unix.B115200,
		"B50": unix.B50, "B75": unix.B75, "B110": unix.B110, "B134": unix.B134, "B150": unix.B150, "B200": unix.B200, "B300": unix.B300,
		"B600": unix.B600, "B1200": unix.B1200, "B1800": unix.B1800, "B2400": unix.B2400, "B4800": unix.B4800, "B230400": unix.B230400,
		"TCOOFF": unix.TCOOFF, "TCOON": unix.TCOON, "TCIOFF": unix.TCIOFF, "TCION": unix.TCION, "CRTSCTS": unix.CRTSCTS,
		"ECHOKE": unix.ECHOKE, "ECHOPRT": unix.ECHOPRT, "FLUSHO": unix.FLUSHO, "PENDIN": unix.PENDIN, "IMAXBEL": unix.IMAXBEL,
		"IUTF8": unix.IUTF8, "ONLRET": unix.ONLRET, "ONOCR": unix.ONOCR, "VDISCARD": unix.VDISCARD, "VEOL2": unix.VEOL2,
		"VLNEXT": unix.VLNEXT, "VREPRINT": unix.VREPRINT, "VWERASE": unix.VWERASE, "FIONREAD": pendingRequest,
		"TIOCSCTTY": unix.TIOCSCTTY, "TIOCNOTTY": unix.TIOCNOTTY, "TIOCGPGRP": unix.TIOCGPGRP, "TIOCSPGRP": unix.TIOCSPGRP,
		"TIOCOUTQ": unix.TIOCOUTQ, "TIOCEXCL": unix.TIOCEXCL, "TIOCNXCL": unix.TIOCNXCL,
	} {
		m.Add(name, py.Int(n))
	}
	return t.AddException(m, "termios.error", py.ExceptionType)
}

// withTerminal makes a request of a file's descriptor, and turns its errno into termios.error.
func withTerminal(t *py.Thread, file py.Value, request func(fd int) error) error {
	fd, err := pyio.DescriptorOf(t, file)
	if err != nil {
		return err
	}
	pyio.FlushOwed(t)
	err = pyio.Syscall(t, func() error { return request(fd) })
	errno, failed := err.(unix.Errno)
	if !failed {
		return err
	}
	class, err := t.ImportAttr("termios", "error")
	if err != nil {
		return err
	}
	return t.Raise(py.Cast[py.Type](class), py.Int(int(errno)), py.String(py.Strerror(errno)))
}

//krait:func termios.tcgetattr(fd, /)
func getAttributes(t *py.Thread, file py.Value) (*py.List, error) {
	var s *unix.Termios
	if err := withTerminal(t, file, func(fd int) (err error) { s, err = unix.IoctlGetTermios(fd, getRequest); return err }); err != nil {
		return nil, err
	}
	var controls [numControls]byte
	copy(controls[:], s.Cc[:])
	items := make([]py.Value, numControls)
	for i, c := range controls {
		if items[i] = py.NewBytes([]byte{c}); s.Lflag&unix.ICANON == 0 && (i == unix.VMIN || i == unix.VTIME) {
			items[i] = py.Int(int(c))
		}
	}
	in, out := speeds(s)
	return py.NewList(py.Int(int(s.Iflag)), py.Int(int(s.Oflag)), py.Int(int(s.Cflag)), py.Int(int(s.Lflag)),
		py.Int(int(in)), py.Int(int(out)), py.NewList(items...).Value()), nil
}

//krait:func termios.tcsetattr(fd, when, attributes, /)
func setAttributes(t *py.Thread, file py.Value, when int, attributes *py.List) error {
	if attributes.N != 7 {
		return t.Errorf(py.TypeError, "tcsetattr, arg 3: must be 7 element list")
	}
	var s unix.Termios
	var in, out word
	items := attributes.Tuple().Items()
	for i, field := range []*word{&s.Iflag, &s.Oflag, &s.Cflag, &s.Lflag, &in, &out} {
		n, err := t.AsInt(items[i])
		if err != nil {
			return err
		}
		*field = word(n)
	}
	setSpeeds(&s, in, out)
	var controls []byte
	err := t.Each(items[6], func(item py.Value) error {
		if b, err := t.AsBytes(item); err == nil && len(b) == 1 {
			item = py.Int(int(b[0]))
		}
		n, err := t.AsInt(item)
		controls = append(controls, byte(n))
		return err
	})
	if err != nil {
		return err
	}
	copy(s.Cc[:], controls)
	return withTerminal(t, file, func(fd int) error {
		if when < 0 || when > 2 {
			return unix.EINVAL
		}
		return unix.IoctlSetTermios(fd, setRequest+uint(when), &s) // the three requests are consecutive
	})
}

//krait:func termios.tcflush(fd, queue, /)
func discard(t *py.Thread, file py.Value, queue int) error {
	return withTerminal(t, file, func(fd int) error { return flush(fd, queue) })
}

//krait:func termios.tcdrain(fd, /)
func waitForOutput(t *py.Thread, file py.Value) error { return withTerminal(t, file, drain) }

//krait:func termios.tcflow(fd, action, /)
func suspendOrResume(t *py.Thread, file py.Value, action int) error {
	return withTerminal(t, file, func(fd int) error { return flow(fd, action) })
}

//krait:func termios.tcsendbreak(fd, duration, /)
func interruptLine(t *py.Thread, file py.Value, duration int) error {
	return withTerminal(t, file, func(fd int) error { return sendBreak(fd, duration) })
}

//krait:func termios.tcsetwinsize(fd, winsize, /)
func setSize(t *py.Thread, file, winsize py.Value) error {
	var sides []int
	err := t.Each(winsize, func(item py.Value) error {
		n, err := t.AsInt(item)
		sides = append(sides, n)
		return err
	})
	switch {
	case err != nil:
		return err
	case len(sides) != 2:
		return t.Errorf(py.TypeError, "tcsetwinsize, arg 2: must be a two-item sequence")
	case uint(sides[0]|sides[1]) > math.MaxUint16:
		return t.Errorf(py.OverflowError, "winsize value(s) out of range.")
	}
	return withTerminal(t, file, func(fd int) error {
		size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ) // for the size in pixels
		if err != nil {
			return err
		}
		size.Row, size.Col = uint16(sides[0]), uint16(sides[1])
		return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, size)
	})
}

//krait:func termios.tcgetwinsize(fd, /)
func getSize(t *py.Thread, file py.Value) (*py.Tuple, error) {
	var size *unix.Winsize
	if err := withTerminal(t, file, func(fd int) (err error) { size, err = unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ); return err }); err != nil {
		return nil, err
	}
	return py.NewTuple(py.Int(int(size.Row)), py.Int(int(size.Col))), nil
}
