package resource

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// A script that limits its own memory means what CPython would use. krait has by then
// reserved gigabytes that it will never touch, and could not go on under such a limit.
// So the kernel is given that much more, and the script is shown what it asked for.

type paddedLimit struct{ asked, given unix.Rlimit }

var padded map[int]paddedLimit

func readLimit(resource int) (limit unix.Rlimit, err error) {
	err = unix.Getrlimit(resource, &limit)
	if p, ok := padded[resource]; ok && p.given == limit {
		limit = p.asked
	}
	return limit, err
}

func writeLimit(t *py.Thread, resource int, asked unix.Rlimit) error {
	var old unix.Rlimit
	if resource != unix.RLIMIT_AS && resource != unix.RLIMIT_DATA || asked.Cur > asked.Max || unix.Getrlimit(resource, &old) != nil {
		return unix.Setrlimit(resource, &asked)
	}
	reserved := uint64(py.ReservedMemory(resource))
	pad := func(n uint64) uint64 { return max(n, min(n+reserved, old.Max)) }
	given := unix.Rlimit{Cur: pad(asked.Cur), Max: pad(asked.Max)}
	if err := unix.Setrlimit(resource, &given); err != nil {
		return err
	}
	if padded == nil {
		padded = map[int]paddedLimit{}
	}
	padded[resource] = paddedLimit{asked, given}
	t.Interp.WatchMemory()
	return nil
}
