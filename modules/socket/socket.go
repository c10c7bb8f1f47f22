package socket

import (
	"fmt"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// blocks is the timeout None.
const blocks = -1

// socket's descriptor is in non-blocking mode unless its timeout is blocks.
type socket struct {
	py.Header
	fd, family, kind, proto int
	timeout                 float64
}

//krait:type socket
var socketType = &py.Type{Name: "_socket.socket", Flags: py.Subclassable}

//krait:new socket(*args, **kwargs)
func newSocket(typ *py.Type, _ []py.Value, _ *py.Tuple) *socket {
	s := py.Alloc[socket](typ)
	s.fd, s.timeout = -1, blocks
	return s
}

//krait:init socket(family=-1, type=-1, proto=-1, fileno=None)
func (s *socket) init(t *py.Thread, family, kind, proto int, fileno py.Value) (err error) {
	fd, defaultFamily, defaultKind := -1, unix.AF_INET, unix.SOCK_STREAM
	if !fileno.IsNone() {
		if fd, err = pyio.DescriptorOf(t, fileno); err != nil {
			return err
		}
		if defaultKind, err = unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE); err != nil {
			return t.OSError(err)
		}
		switch address, _ := unix.Getsockname(fd); address.(type) {
		case *unix.SockaddrUnix:
			defaultFamily = unix.AF_UNIX
		case *unix.SockaddrInet6:
			defaultFamily = unix.AF_INET6
		}
	}
	if s.family, s.kind, s.proto = family, kind, max(proto, 0); family == -1 {
		s.family = defaultFamily
	}
	if kind == -1 {
		s.kind = defaultKind
	}
	if fd == -1 {
		err = pyio.WithDescriptors(t, func() (err error) {
			fd, err = unix.Socket(s.family, s.kind, s.proto)
			return err
		})
		if err != nil {
			return pyio.Failure(t, err)
		}
		unix.CloseOnExec(fd)
	}
	if s.fd = fd; defaultTimeout != blocks {
		return s.setTimeout(t, timeoutValue(defaultTimeout))
	}
	return nil
}

//krait:func _socket.socketpair(family=1, type=1, proto=0, /)
func pair(t *py.Thread, family, kind, proto int) (*py.Tuple, error) {
	fds, err := unix.Socketpair(family, kind, proto)
	if err != nil {
		return nil, t.OSError(err)
	}
	ends := py.MakeTuple(2)
	for i, fd := range fds {
		unix.CloseOnExec(fd)
		ends.Items()[i] = (&socket{py.Header{Type: socketType}, fd, family, kind, proto, blocks}).Value()
	}
	return ends, nil
}

//krait:slot socket.Repr
func (s *socket) repr() string {
	return fmt.Sprintf("<socket object, fd=%d, family=%d, type=%d, proto=%d>", s.fd, s.family, s.kind, s.proto)
}

//krait:method socket.fileno()
func (s *socket) fileno() int { return s.fd }

//krait:getter socket.family
func (s *socket) getFamily() int { return s.family }

//krait:getter socket.type
func (s *socket) getKind() int { return s.kind }

//krait:getter socket.proto
func (s *socket) getProto() int { return s.proto }

//krait:method socket.detach()
func (s *socket) detach() (fd int) {
	fd, s.fd = s.fd, -1
	return fd
}

//krait:method socket.close()
//krait:slot socket.Del
func (s *socket) close(t *py.Thread) error {
	if s.fd < 0 {
		return nil
	}
	return closeFD(t, s.detach())
}

//krait:func _socket.close(fd, /)
func closeFD(t *py.Thread, fd int) error {
	if err := unix.Close(fd); err != unix.ECONNRESET {
		return pyio.Failure(t, err)
	}
	return nil
}

//krait:func _socket.dup(fd, /)
func dup(t *py.Thread, fd int) (int, error) {
	fd, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	return fd, pyio.Failure(t, err)
}

func timeoutValue(seconds float64) py.Value {
	if seconds == blocks {
		return py.None
	}
	return py.Float(seconds)
}

func parseTimeout(t *py.Thread, v py.Value, dst *float64) (err error) {
	seconds := float64(blocks)
	if !v.IsNone() {
		if seconds, err = t.AsFloat(v); err == nil && !(seconds >= 0) {
			err = t.Errorf(py.ValueError, "Timeout value out of range")
		}
	}
	if err == nil {
		*dst = seconds
	}
	return err
}

//krait:method socket.gettimeout()
func (s *socket) getTimeout() py.Value { return timeoutValue(s.timeout) }

//krait:getter socket.timeout
func (s *socket) timeoutAttr() py.Value { return timeoutValue(s.timeout) }

//krait:method socket.settimeout(timeout, /)
func (s *socket) setTimeout(t *py.Thread, v py.Value) error {
	if err := parseTimeout(t, v, &s.timeout); err != nil {
		return err
	}
	return pyio.Failure(t, unix.SetNonblock(s.fd, s.timeout != blocks))
}

//krait:method socket.getblocking()
func (s *socket) isBlocking() bool { return s.timeout != 0 }

//krait:method socket.setblocking(flag, /)
func (s *socket) setBlocking(t *py.Thread, blocking bool) error {
	if blocking {
		return s.setTimeout(t, py.None)
	}
	return s.setTimeout(t, py.Int(0))
}

//krait:method socket.setsockopt(level, option, value, /)
func (s *socket) setOption(t *py.Thread, level, option int, v py.Value) error {
	if py.IsIntLike(v) {
		return pyio.Failure(t, unix.SetsockoptInt(s.fd, level, option, int(py.Unbox(v).Int())))
	}
	b, err := t.AsBytes(v)
	if err != nil {
		return err
	}
	return pyio.Failure(t, unix.SetsockoptString(s.fd, level, option, string(b)))
}

//krait:method socket.getsockopt(level, option, /)
func (s *socket) getOption(t *py.Thread, level, option int) (int, error) {
	n, err := unix.GetsockoptInt(s.fd, level, option)
	return n, pyio.Failure(t, err)
}

//krait:method socket.getsockname()
func (s *socket) ownAddress(t *py.Thread) (py.Value, error) {
	address, err := unix.Getsockname(s.fd)
	return addressValue(address), pyio.Failure(t, err)
}

//krait:method socket.getpeername()
func (s *socket) peerAddress(t *py.Thread) (py.Value, error) {
	address, err := unix.Getpeername(s.fd)
	return addressValue(address), pyio.Failure(t, err)
}

//krait:method socket.bind(address, /)
func (s *socket) bind(t *py.Thread, v py.Value) error {
	address, err := s.parseAddress(t, "bind", v)
	if err != nil {
		return err
	}
	return pyio.Failure(t, unix.Bind(s.fd, address))
}

//krait:method socket.listen(backlog=128, /)
func (s *socket) listen(t *py.Thread, backlog int) error {
	return pyio.Failure(t, unix.Listen(s.fd, max(backlog, 0)))
}

//krait:method socket.shutdown(how, /)
func (s *socket) shutdown(t *py.Thread, how int) error {
	return pyio.Failure(t, unix.Shutdown(s.fd, how))
}
