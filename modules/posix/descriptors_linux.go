package posix

import (
	"encoding/binary"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

//krait:func posix.pipe2(flags, /)
func pipe2(t *py.Thread, flags int) (py.Value, error) {
	var ends [2]int
	err := unix.Pipe2(ends[:], flags)
	return py.Pair(py.Int(ends[0]), py.Int(ends[1])), pyio.Failure(t, err)
}

//krait:func posix.posix_fadvise(fd, offset, length, advice, /)
func advise(t *py.Thread, fd, offset, length, advice int) error {
	return pyio.Failure(t, unix.Fadvise(fd, int64(offset), int64(length), advice))
}

//krait:func posix.posix_fallocate(fd, offset, length, /)
func allocate(t *py.Thread, fd, offset, length int) error {
	return pyio.Failure(t, pyio.Syscall(t, func() error { return unix.Fallocate(fd, 0, int64(offset), int64(length)) }))
}

//krait:func posix.memfd_create(name, flags=1)
func memoryFile(t *py.Thread, name string, flags int) (int, error) {
	return newDescriptor(t, func() (int, error) { return unix.MemfdCreate(name, flags) })
}

//krait:func posix.eventfd(initval, flags=524288)
func eventFile(t *py.Thread, start, flags int) (int, error) {
	if start < 0 {
		return 0, t.Errorf(py.ValueError, "Cannot convert negative int")
	}
	return newDescriptor(t, func() (int, error) { return unix.Eventfd(uint(start), flags) })
}

//krait:func posix.eventfd_read(fd)
func readEvent(t *py.Thread, file py.Value) (py.Value, error) {
	var count [8]byte
	fd, err := pyio.DescriptorOf(t, file)
	if err == nil {
		_, err = pyio.ReadFD(t, fd, count[:])
	}
	return py.Uint(binary.NativeEndian.Uint64(count[:])), pyio.Failure(t, err)
}

//krait:func posix.eventfd_write(fd, value)
func writeEvent(t *py.Thread, file, value py.Value) error {
	n, err := t.Index(value)
	switch {
	case err != nil:
		return err
	case py.IntSign(n) < 0:
		return t.Errorf(py.ValueError, "Cannot convert negative int")
	case py.IntBitLen(n) > 64:
		return t.Errorf(py.OverflowError, "int too big to convert")
	}
	fd, err := pyio.DescriptorOf(t, file)
	if err == nil {
		_, err = pyio.WriteFD(t, fd, binary.NativeEndian.AppendUint64(nil, py.IntLow64(n)))
	}
	return pyio.Failure(t, err)
}

//krait:func posix.timerfd_create(clockid, /, *, flags=0)
func timerFile(t *py.Thread, clock, flags int) (int, error) {
	return newDescriptor(t, func() (int, error) { return unix.TimerfdCreate(clock, flags|unix.TFD_CLOEXEC) })
}

// timerSetting makes a call that reports a timer's delay and interval, and returns them in the given unit.
func timerSetting(t *py.Thread, file py.Value, unit func(ns int64) py.Value, call func(fd int, old *unix.ItimerSpec) error) (py.Value, error) {
	var old unix.ItimerSpec
	err := withDescriptor(t, file, func(fd int) error { return call(fd, &old) })
	return py.Pair(unit(old.Value.Nano()), unit(old.Interval.Nano())), err
}

func inSeconds(ns int64) py.Value { return py.Float(float64(ns) / 1e9) }

//krait:func posix.timerfd_gettime(fd, /)
func getTimer(t *py.Thread, file py.Value) (py.Value, error) {
	return timerSetting(t, file, inSeconds, unix.TimerfdGettime)
}

//krait:func posix.timerfd_gettime_ns(fd, /)
func getTimerNS(t *py.Thread, file py.Value) (py.Value, error) {
	return timerSetting(t, file, py.Int, unix.TimerfdGettime)
}

func armTimer(flags int, delay, interval int64) func(int, *unix.ItimerSpec) error {
	setting := unix.ItimerSpec{Value: unix.NsecToTimespec(delay), Interval: unix.NsecToTimespec(interval)}
	return func(fd int, old *unix.ItimerSpec) error { return unix.TimerfdSettime(fd, flags, &setting, old) }
}

//krait:func posix.timerfd_settime(fd, /, *, flags=0, initial=0.0, interval=0.0)
func setTimer(t *py.Thread, file py.Value, flags int, delay, interval float64) (py.Value, error) {
	return timerSetting(t, file, inSeconds, armTimer(flags, int64(delay*1e9), int64(interval*1e9)))
}

//krait:func posix.timerfd_settime_ns(fd, /, *, flags=0, initial=0, interval=0)
func setTimerNS(t *py.Thread, file py.Value, flags int, delay, interval int64) (py.Value, error) {
	return timerSetting(t, file, py.Int, armTimer(flags, delay, interval))
}

// transfer makes a call that copies between descriptors, each from an offset or, given None, from its position.
func transfer(t *py.Thread, count int, from, to py.Value, call func(from, to *int64) (int, error)) (n int, err error) {
	if count < 0 {
		return 0, t.Errorf(py.ValueError, "negative value not allowed")
	}
	var offsets [2]*int64
	for i, v := range [...]py.Value{from, to} {
		if !v.IsNone() {
			offsets[i] = new(int64)
			if *offsets[i], err = t.AsInt64(v); err != nil {
				return 0, err
			}
		}
	}
	err = pyio.Syscall(t, func() (err error) {
		n, err = call(offsets[0], offsets[1])
		return err
	})
	return n, pyio.Failure(t, err)
}

//krait:func posix.sendfile(out_fd, in_fd, offset, count)
func sendFile(t *py.Thread, dst, src int, offset py.Value, count int) (int, error) {
	return transfer(t, count, offset, py.None, func(from, _ *int64) (int, error) { return unix.Sendfile(dst, src, from, count) })
}

//krait:func posix.copy_file_range(src, dst, count, offset_src=None, offset_dst=None)
func copyRange(t *py.Thread, src, dst, count int, from, to py.Value) (int, error) {
	return transfer(t, count, from, to, func(from, to *int64) (int, error) { return unix.CopyFileRange(src, from, dst, to, count, 0) })
}

//krait:func posix.splice(src, dst, count, offset_src=None, offset_dst=None, flags=0)
func splice(t *py.Thread, src, dst, count int, from, to py.Value, flags int) (int, error) {
	return transfer(t, count, from, to, func(from, to *int64) (int, error) {
		n, err := unix.Splice(src, from, dst, to, count, flags)
		return int(n), err
	})
}
