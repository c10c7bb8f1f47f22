package resource

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

func addHostConstants(m *py.Module) {
	for name, n := range map[string]int{
		"RLIMIT_MSGQUEUE": unix.RLIMIT_MSGQUEUE, "RLIMIT_NICE": unix.RLIMIT_NICE, "RLIMIT_OFILE": unix.RLIMIT_NOFILE,
		"RLIMIT_RTPRIO": unix.RLIMIT_RTPRIO, "RLIMIT_RTTIME": unix.RLIMIT_RTTIME, "RLIMIT_SIGPENDING": unix.RLIMIT_SIGPENDING,
		"RUSAGE_THREAD": unix.RUSAGE_THREAD,
	} {
		m.Add(name, py.Int(n))
	}
}

//krait:func resource.prlimit(pid, resource, limits=None, /)
func processLimit(t *py.Thread, pid, resource int, limits py.Value) (_ *py.Tuple, err error) {
	var old unix.Rlimit
	var limit *unix.Rlimit
	if !limits.IsNone() {
		if limit, err = parseLimits(t, limits); err != nil {
			return nil, err
		}
	}
	switch err := unix.Prlimit(pid, resource, limit, &old); err {
	case nil:
		return limitPair(old), nil
	case unix.EINVAL:
		return nil, t.Errorf(py.ValueError, "current limit exceeds maximum limit")
	default:
		return nil, t.OSError(err)
	}
}
