// Package pyselect is module select, on top of poll(2).
package pyselect

import (
	"math"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// Module is select.
//
//krait:module select
var Module = &py.ModuleDef{Name: "select", Doc: "Wait until descriptors are ready.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	for name, value := range map[string]int{
		"POLLIN": unix.POLLIN, "POLLPRI": unix.POLLPRI, "POLLOUT": unix.POLLOUT, "POLLERR": unix.POLLERR,
		"POLLHUP": unix.POLLHUP, "POLLNVAL": unix.POLLNVAL, "PIPE_BUF": 4096,
	} {
		m.Add(name, py.Int(value))
	}
	m.Add("error", py.OSError.Value())
	return nil
}

// wait polls until something is ready, or for a number of milliseconds that may be infinite.
func wait(t *py.Thread, fds []unix.PollFd, milliseconds float64) error {
	pyio.FlushOwed(t)
	start := time.Now()
	return pyio.Failure(t, pyio.Syscall(t, func() error {
		left := math.Ceil(max(0, milliseconds-1e3*time.Since(start).Seconds()))
		n, err := unix.Poll(fds, int(min(left, pyio.SignalLatency)))
		if n == 0 && left > pyio.SignalLatency {
			return unix.EINTR
		}
		return err
	}))
}

func duration(t *py.Thread, timeout py.Value) (float64, error) {
	if timeout.IsNone() {
		return math.Inf(1), nil
	}
	x, err := t.AsFloat(timeout)
	if x != x {
		err = t.Errorf(py.ValueError, "Invalid value NaN (not a number)")
	}
	return x, err
}

//krait:func select.select(rlist, wlist, xlist, timeout=None, /)
func selectReady(t *py.Thread, readers, writers, others, timeout py.Value) (*py.Tuple, error) {
	seconds, err := duration(t, timeout)
	if err != nil {
		return nil, err
	} else if seconds < 0 {
		return nil, t.Errorf(py.ValueError, "timeout must be non-negative")
	}
	events := [...]int16{unix.POLLIN, unix.POLLOUT, unix.POLLPRI}
	var files []py.Value
	var fds []unix.PollFd
	for i, list := range [...]py.Value{readers, writers, others} {
		err := t.Each(list, func(file py.Value) error {
			fd, err := pyio.DescriptorOf(t, file)
			files, fds = append(files, file), append(fds, unix.PollFd{Fd: int32(fd), Events: events[i]})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if err := wait(t, fds, 1e3*seconds); err != nil {
		return nil, err
	}
	ready := [...]*py.List{py.NewList(), py.NewList(), py.NewList()}
	for i, fd := range fds {
		if fd.Revents&unix.POLLNVAL != 0 {
			return nil, t.OSError(unix.EBADF)
		} else if fd.Revents&unix.POLLPRI != 0 || fd.Revents != 0 && fd.Events != unix.POLLPRI {
			ready[slices.Index(events[:], fd.Events)].Append(files[i])
		}
	}
	return py.NewTuple(ready[0].Value(), ready[1].Value(), ready[2].Value()), nil
}

type poller struct {
	py.Header
	fds []unix.PollFd
}

//krait:type poller
var pollerType = &py.Type{Name: "select.poll"}

//krait:func select.poll()
func newPoller() *poller { return &poller{Header: py.Header{Type: pollerType}} }

// find returns a file's descriptor, and its place in the poller or -1.
func (p *poller) find(t *py.Thread, file py.Value) (fd, index int, err error) {
	fd, err = pyio.DescriptorOf(t, file)
	return fd, slices.IndexFunc(p.fds, func(entry unix.PollFd) bool { return int(entry.Fd) == fd }), err
}

//krait:method poll.register(fd, eventmask=7, /)
func (p *poller) register(t *py.Thread, file py.Value, events int) error {
	fd, i, err := p.find(t, file)
	if err == nil && i >= 0 {
		p.fds[i].Events = int16(events)
	} else if err == nil {
		p.fds = append(p.fds, unix.PollFd{Fd: int32(fd), Events: int16(events)})
	}
	return err
}

//krait:method poll.modify(fd, eventmask, /)
func (p *poller) modify(t *py.Thread, file py.Value, events int) error {
	if _, i, err := p.find(t, file); err == nil && i < 0 {
		return t.OSError(unix.ENOENT)
	}
	return p.register(t, file, events)
}

//krait:method poll.unregister(fd, /)
func (p *poller) unregister(t *py.Thread, file py.Value) error {
	fd, i, err := p.find(t, file)
	if err == nil && i < 0 {
		return t.KeyError(py.Int(fd))
	} else if err == nil {
		p.fds = slices.Delete(p.fds, i, i+1)
	}
	return err
}

//krait:method poll.poll(timeout=None, /)
func (p *poller) poll(t *py.Thread, timeout py.Value) (*py.List, error) {
	milliseconds, err := duration(t, timeout)
	if err != nil {
		return nil, err
	} else if milliseconds < 0 {
		milliseconds = math.Inf(1)
	}
	fds, ready := slices.Clone(p.fds), py.NewList() // another thread may register meanwhile
	err = wait(t, fds, milliseconds)
	for _, fd := range fds {
		if fd.Revents != 0 {
			ready.Append(py.NewTuple(py.Int(int(fd.Fd)), py.Int(int(fd.Revents))).Value())
		}
	}
	return ready, err
}
