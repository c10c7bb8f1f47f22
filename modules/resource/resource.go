// Package resource is module resource.
package resource

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// Module is resource.
//
//krait:module resource
var Module = &py.ModuleDef{Name: "resource", Doc: "The use and the limits of system resources.", Init: initModule}

var usageType *py.Type

func usageClass() *py.Type {
	if usageType == nil {
		usageType = py.NewStructSeqType("resource.struct_rusage", 16, "ru_utime", "ru_stime", "ru_maxrss", "ru_ixrss", "ru_idrss", "ru_isrss",
			"ru_minflt", "ru_majflt", "ru_nswap", "ru_inblock", "ru_oublock", "ru_msgsnd", "ru_msgrcv", "ru_nsignals", "ru_nvcsw", "ru_nivcsw")
	}
	return usageType
}

func initModule(_ *py.Thread, m *py.Module) error {
	for name, value := range map[string]int{
		"RLIMIT_AS": unix.RLIMIT_AS, "RLIMIT_CORE": unix.RLIMIT_CORE, "RLIMIT_CPU": unix.RLIMIT_CPU, "RLIMIT_DATA": unix.RLIMIT_DATA,
		"RLIMIT_FSIZE": unix.RLIMIT_FSIZE, "RLIMIT_MEMLOCK": unix.RLIMIT_MEMLOCK, "RLIMIT_NOFILE": unix.RLIMIT_NOFILE,
		"RLIMIT_NPROC": unix.RLIMIT_NPROC, "RLIMIT_RSS": unix.RLIMIT_RSS, "RLIMIT_STACK": unix.RLIMIT_STACK,
		"RUSAGE_SELF": unix.RUSAGE_SELF, "RUSAGE_CHILDREN": unix.RUSAGE_CHILDREN, "RLIM_INFINITY": -1,
	} {
		m.Add(name, py.Int(value))
	}
	addHostConstants(m)
	m.AddTypes(usageClass())
	m.Add("error", py.OSError.Value())
	return nil
}

//krait:func resource.getrusage(who, /)
func getUsage(t *py.Thread, who int) (py.Value, error) {
	var u unix.Rusage
	if unix.Getrusage(who, &u) != nil {
		return py.Value{}, t.Errorf(py.ValueError, "invalid who parameter")
	}
	return Usage(&u), nil
}

// Usage returns a struct_rusage.
func Usage(u *unix.Rusage) py.Value {
	items := []py.Value{py.Float(float64(u.Utime.Nano()) / 1e9), py.Float(float64(u.Stime.Nano()) / 1e9)}
	for _, n := range [...]int64{u.Maxrss, u.Ixrss, u.Idrss, u.Isrss, u.Minflt, u.Majflt, u.Nswap, u.Inblock, u.Oublock, u.Msgsnd, u.Msgrcv, u.Nsignals, u.Nvcsw, u.Nivcsw} {
		items = append(items, py.Int(n))
	}
	return py.NewStructSeq(usageClass(), items...)
}

//krait:func resource.getrlimit(resource, /)
func getLimit(t *py.Thread, resource int) (*py.Tuple, error) {
	limit, err := readLimit(resource)
	if err != nil {
		return nil, t.Errorf(py.ValueError, "invalid resource specified")
	}
	return limitPair(limit), nil
}

// limitPair shows no limit as -1.
func limitPair(limit unix.Rlimit) *py.Tuple {
	return py.NewTuple(py.Int(int64(limit.Cur)), py.Int(int64(limit.Max)))
}

func parseLimits(t *py.Thread, limits py.Value) (*unix.Rlimit, error) {
	var bounds []uint64
	err := t.Each(limits, func(v py.Value) error {
		n, err := t.AsInt64(v)
		bounds = append(bounds, uint64(n))
		return err
	})
	if err != nil {
		return nil, err
	} else if len(bounds) != 2 {
		return nil, t.Errorf(py.ValueError, "expected a tuple of 2 integers")
	}
	return &unix.Rlimit{Cur: bounds[0], Max: bounds[1]}, nil
}

//krait:func resource.setrlimit(resource, limits, /)
func setLimit(t *py.Thread, resource int, limits py.Value) error {
	limit, err := parseLimits(t, limits)
	if err != nil {
		return err
	}
	switch err := writeLimit(t, resource, *limit); err {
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
