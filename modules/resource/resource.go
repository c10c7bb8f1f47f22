// Package resource is module resource.
package resource

import (
	"syscall"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// Module is resource.
//
//krait:module resource
var Module = &py.ModuleDef{Name: "resource", Doc: "The use and the limits of system resources.", Init: initModule}

var usageType *py.Type

func initModule(_ *py.Thread, m *py.Module) error {
	for name, value := range map[string]int{
		"RLIMIT_AS": unix.RLIMIT_AS, "RLIMIT_CORE": unix.RLIMIT_CORE, "RLIMIT_CPU": unix.RLIMIT_CPU, "RLIMIT_DATA": unix.RLIMIT_DATA,
		"RLIMIT_FSIZE": unix.RLIMIT_FSIZE, "RLIMIT_MEMLOCK": unix.RLIMIT_MEMLOCK, "RLIMIT_NOFILE": unix.RLIMIT_NOFILE,
		"RLIMIT_NPROC": unix.RLIMIT_NPROC, "RLIMIT_RSS": unix.RLIMIT_RSS, "RLIMIT_STACK": unix.RLIMIT_STACK,
		"RUSAGE_SELF": unix.RUSAGE_SELF, "RUSAGE_CHILDREN": unix.RUSAGE_CHILDREN, "RLIM_INFINITY": -1,
	} {
		m.Add(name, py.Int(value))
	}
	if usageType == nil {
		usageType = py.NewStructSeqType("resource.struct_rusage", 16, "ru_utime", "ru_stime", "ru_maxrss", "ru_ixrss", "ru_idrss", "ru_isrss",
			"ru_minflt", "ru_majflt", "ru_nswap", "ru_inblock", "ru_oublock", "ru_msgsnd", "ru_msgrcv", "ru_nsignals", "ru_nvcsw", "ru_nivcsw")
	}
	m.AddTypes(usageType)
	m.Add("error", py.OSError.Value())
	return nil
}

//krait:func resource.getrusage(who, /)
func getUsage(t *py.Thread, who int) (py.Value, error) {
	var u unix.Rusage
	if unix.Getrusage(who, &u) != nil {
		return py.Value{}, t.Errorf(py.ValueError, "invalid who parameter")
	}
	items := []py.Value{py.Float(float64(u.Utime.Nano()) / 1e9), py.Float(float64(u.Stime.Nano()) / 1e9)}
	for _, n := range [...]int64{u.Maxrss, u.Ixrss, u.Idrss, u.Isrss, u.Minflt, u.Majflt, u.Nswap, u.Inblock, u.Oublock, u.Msgsnd, u.Msgrcv, u.Nsignals, u.Nvcsw, u.Nivcsw} {
		items = append(items, py.Int(n))
	}
	return py.NewStructSeq(usageType, items...), nil
}

//krait:func resource.getrlimit(resource, /)
func getLimit(t *py.Thread, resource int) (*py.Tuple, error) {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return nil, t.Errorf(py.ValueError, "invalid resource specified")
	}
	return py.NewTuple(py.Int(int64(limit.Cur)), py.Int(int64(limit.Max))), nil
}

//krait:func resource.setrlimit(resource, limits, /)
func setLimit(t *py.Thread, resource int, limits py.Value) error {
	var bounds []uint64
	err := t.Each(limits, func(v py.Value) error {
		n, err := t.AsInt64(v)
		bounds = append(bounds, uint64(n))
		return err
	})
	if err != nil {
		return err
	} else if len(bounds) != 2 {
		return t.Errorf(py.ValueError, "expected a tuple of 2 integers")
	}
	switch err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: bounds[0], Max: bounds[1]}); err {
	case nil:
		return nil
	case unix.EINVAL:
		return t.Errorf(py.ValueError, "current limit exceeds maximum limit")
	case unix.EPERM:
		return t.Errorf(py.ValueError, "not allowed to raise maximum limit")
	default:
		return t.OSError(err)
	}
}

//krait:func resource.getpagesize()
func pageSize() int { return unix.Getpagesize() }
