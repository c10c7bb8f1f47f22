package posix

import (
	"crypto/rand"
	"time"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

//krait:func posix.uname()
func uname(t *py.Thread) (py.Value, error) {
	var u unix.Utsname
	err := unix.Uname(&u)
	var items []py.Value
	for _, field := range [...][]byte{u.Sysname[:], u.Nodename[:], u.Release[:], u.Version[:], u.Machine[:]} {
		items = append(items, py.FSDecode(unix.ByteSliceToString(field)).Value())
	}
	return py.NewStructSeq(unameResult, items...), pyio.Failure(t, err)
}

//krait:func posix.times()
func times(t *py.Thread) (py.Value, error) {
	var items []py.Value
	for _, who := range [...]int{unix.RUSAGE_SELF, unix.RUSAGE_CHILDREN} {
		var usage unix.Rusage
		if err := unix.Getrusage(who, &usage); err != nil {
			return py.Value{}, t.OSError(err)
		}
		items = append(items, ticks(usage.Utime.Nano()), ticks(usage.Stime.Nano()))
	}
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	return py.NewStructSeq(timesResult, append(items, ticks(now.Nano()))...), pyio.Failure(t, err)
}

// ticks returns nanoseconds as seconds, at the resolution of times(2).
func ticks(ns int64) py.Value { return py.Float(float64(ns/int64(10*time.Millisecond)) / 100) }

//krait:func posix.cpu_count()
func cpuCount(t *py.Thread) (int, error) { return sysconf(t, py.String("SC_NPROCESSORS_ONLN")) }

//krait:func posix.urandom(size, /)
func urandom(t *py.Thread, size int) ([]byte, error) {
	if size < 0 {
		return nil, t.Errorf(py.ValueError, "negative argument not allowed")
	} else if err := t.CheckSize(size, 1); err != nil {
		return nil, err
	}
	b := make([]byte, size)
	_, err := rand.Read(b)
	return b, pyio.Failure(t, err)
}

//krait:func posix.strerror(code, /)
func strerror(t *py.Thread, code int) py.Value {
	return t.OSError(unix.Errno(code)).(*py.Exception).Field("strerror")
}

//krait:func posix.getloadavg()
func loadAverage(t *py.Thread) (*py.Tuple, error) {
	loads := make([]float64, 3)
	if libc[func([]float64, int) int32]("getloadavg")(loads, 3) != 3 {
		return nil, t.Errorf(py.OSError, "Load averages are unobtainable")
	}
	return py.NewTuple(py.Float(loads[0]), py.Float(loads[1]), py.Float(loads[2])), nil
}
