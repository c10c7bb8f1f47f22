package socket

import (
	"time"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// whenReady makes a system call once the socket is ready for it, within the
// timeout. The error is an errno or an exception.
func (s *socket) whenReady(t *py.Thread, event int16, flags int, call func(fd int) error) error {
	pyio.FlushOwed(t)
	fd, timeout, start, expired := s.fd, s.timeout, time.Now(), false
	if timeout == 0 || fd < 0 || flags&unix.MSG_DONTWAIT != 0 {
		return call(fd)
	}
	err := pyio.Syscall(t, func() error {
		wait := float64(pyio.SignalLatency)
		if timeout != blocks {
			wait = min(wait, 1000*(timeout-time.Since(start).Seconds()))
		}
		if n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: event}}, max(0, int(wait+1))); n > 0 {
			if err := call(fd); err != unix.EAGAIN {
				return err
			}
		}
		if expired = wait <= 0; expired {
			return nil
		}
		return unix.EINTR
	})
	if expired {
		return t.Errorf(py.TimeoutError, "timed out")
	}
	return err
}

//krait:method socket._accept()
func (s *socket) accept(t *py.Thread) (*py.Tuple, error) {
	var connection int
	var address unix.Sockaddr
	err := s.whenReady(t, unix.POLLIN, 0, func(fd int) (err error) {
		if connection, address, err = unix.Accept(fd); err == nil {
			unix.CloseOnExec(connection)
		}
		return err
	})
	return py.NewTuple(py.Int(connection), addressValue(address)), pyio.Failure(t, err)
}

func (s *socket) dial(t *py.Thread, method string, v py.Value) error {
	address, err := s.parseAddress(t, method, v)
	if err != nil {
		return err
	}
	fd := s.fd
	t.Interp.Runtime.Blocking(t, func() { err = unix.Connect(fd, address) })
	if err != unix.EINPROGRESS && err != unix.EINTR || s.timeout == 0 {
		return err
	}
	return s.whenReady(t, unix.POLLOUT, 0, func(fd int) error {
		errno, err := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_ERROR)
		if errno != 0 {
			return unix.Errno(errno)
		}
		return err
	})
}

//krait:method socket.connect(address, /)
func (s *socket) connect(t *py.Thread, v py.Value) error {
	return pyio.Failure(t, s.dial(t, "connect", v))
}

//krait:method socket.connect_ex(address, /)
func (s *socket) tryConnect(t *py.Thread, v py.Value) (int, error) {
	err := s.dial(t, "connect_ex", v)
	if errno, ok := err.(unix.Errno); ok {
		return int(errno), nil
	} else if err != nil && py.IsError(err, py.TimeoutError) {
		return int(unix.EAGAIN), nil
	}
	return 0, err
}

func (s *socket) receive(t *py.Thread, b []byte, flags int) (n int, from unix.Sockaddr, err error) {
	err = s.whenReady(t, unix.POLLIN, flags, func(fd int) (err error) {
		n, from, err = unix.Recvfrom(fd, b, flags)
		return err
	})
	return min(max(n, 0), len(b)), from, pyio.Failure(t, err)
}

//krait:method socket.recvfrom(bufsize, flags=0, /)
func (s *socket) recvFrom(t *py.Thread, size, flags int) (*py.Tuple, error) {
	if size < 0 {
		return nil, t.Errorf(py.ValueError, "negative buffersize in recv")
	}
	b := make([]byte, min(size, 1<<24))
	n, from, err := s.receive(t, b, flags)
	return py.NewTuple(py.NewBytes(append([]byte(nil), b[:n]...)), addressValue(from)), err
}

//krait:method socket.recv(bufsize, flags=0, /)
func (s *socket) recv(t *py.Thread, size, flags int) (py.Value, error) {
	received, err := s.recvFrom(t, size, flags)
	if err != nil {
		return py.Value{}, err
	}
	return received.Items()[0], nil
}

//krait:method socket.recv_into(buffer, nbytes=0, flags=0)
func (s *socket) recvInto(t *py.Thread, buffer py.Value, size, flags int) (int, error) {
	b, err := t.AsWritable(buffer, "recv_into")
	switch {
	case err != nil:
		return 0, err
	case size < 0 || size > len(b):
		return 0, t.Errorf(py.ValueError, "buffer too small for requested bytes")
	case size > 0:
		b = b[:size]
	}
	n, _, err := s.receive(t, b, flags)
	return n, err
}

func (s *socket) transmit(t *py.Thread, data []byte, flags int, to unix.Sockaddr) (n int, err error) {
	err = s.whenReady(t, unix.POLLOUT, flags, func(fd int) (err error) {
		n, err = unix.SendmsgN(fd, data, nil, to, flags)
		return err
	})
	return n, pyio.Failure(t, err)
}

//krait:method socket.send(data, flags=0, /)
func (s *socket) send(t *py.Thread, data []byte, flags int) (int, error) {
	return s.transmit(t, data, flags, nil)
}

//krait:method socket.sendall(data, flags=0, /)
func (s *socket) sendAll(t *py.Thread, data []byte, flags int) error {
	for len(data) > 0 {
		n, err := s.send(t, data, flags)
		if err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}

//krait:method socket.sendto(data, flags, address=?, /)
func (s *socket) sendTo(t *py.Thread, data []byte, second, third py.Value) (int, error) {
	if third.IsZero() {
		second, third = py.Int(0), second
	}
	flags, err := t.AsInt(second)
	if err != nil {
		return 0, err
	}
	address, err := s.parseAddress(t, "sendto", third)
	if err != nil {
		return 0, err
	}
	return s.transmit(t, data, flags, address)
}
