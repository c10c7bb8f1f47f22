// Package resource is the module resource: the process's limits and usage.
package resource

import (
	"errors"
	"os"
	"time"

	py "github.com/krait-lang/krait/objects"
	"golang.org/x/sys/unix"
)

// Module is resource.
//
//krait:module resource
var Module = &py.ModuleDef{Name: "resource", Doc: "The process's resource limits and usage.", Init: initModule}

var usageType *py.Type

func initModule(_ *py.Thread, m *py.Module) error {
	if usageType == nil {
		usageType = py.NewStructSeqType("resource.struct_rusage", 16, "ru_utime", "ru_stime", "ru_maxrss", "ru_ixrss", "ru_idrss", "ru_isrss",
			"ru_minflt", "ru_majflt", "ru_nswap", "ru_inblock", "ru_oublock", "ru_msgsnd", "ru_msgrcv", "ru_nsignals", "ru_nvcsw", "ru_nivcsw")
	}
	m.AddTypes(usageType)
	m.Add("error", py.OSError.Value())
	m.Add("RLIM_INFINITY", limitValue(unix.RLIM_INFINITY))
	for name, n := range map[string]int{
		"RLIMIT_AS": unix.RLIMIT_AS, "RLIMIT_CORE": unix.RLIMIT_CORE, "RLIMIT_CPU": unix.RLIMIT_CPU, "RLIMIT_DATA": unix.RLIMIT_DATA,
		"RLIMIT_FSIZE": unix.RLIMIT_FSIZE, "RLIMIT_MEMLOCK": unix.RLIMIT_MEMLOCK, "RLIMIT_NOFILE": unix.RLIMIT_NOFILE,
		"RLIMIT_NPROC": unix.RLIMIT_NPROC, "RLIMIT_RSS": unix.RLIMIT_RSS, "RLIMIT_STACK": unix.RLIMIT_STACK,
		"RUSAGE_SELF": unix.RUSAGE_SELF, "RUSAGE_CHILDREN": unix.RUSAGE_CHILDREN,
	} {
		m.Add(name, py.Int(n))
	}
	return nil
}

// limitValue shows a limit as C's signed type does, so that none is -1 on Linux.
func limitValue(limit uint64) py.Value { return py.Int(int64(limit)) }

//krait:func resource.getpagesize()
func pageSize() int { return os.Getpagesize() }

//krait:func resource.getrusage(who, /)
func usage(t *py.Thread, who int) (py.Value, error) {
	var u unix.Rusage
	if err := unix.Getrusage(who, &u); err != nil {
		return py.Value{}, t.Errorf(py.ValueError, "invalid who parameter")
	}
	items := []py.Value{py.Float(time.Duration(u.Utime.Nano()).Seconds()), py.Float(time.Duration(u.Stime.Nano()).Seconds())}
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
	return py.NewTuple(limitValue(limit.Cur), limitValue(limit.Max)), nil
}

//krait:func resource.setrlimit(resource, limits, /)
func setLimit(t *py.Thread, resource int, limits py.Value) error {
	if _, err := getLimit(t, resource); err != nil {
		return err
	}
	pair, err := t.Collect(limits)
	if err != nil {
		return err
	}
	if len(pair) != 2 {
		return t.Errorf(py.ValueError, "expected a tuple of 2 integers")
	}
	var bounds [2]int64
	for i, v := range pair {
		if bounds[i], err = t.AsInt64(v); err != nil {
			return err
		}
	}
	switch err := unix.Setrlimit(resource, &unix.Rlimit{Cur: uint64(bounds[0]), Max: uint64(bounds[1])}); {
	case errors.Is(err, unix.EINVAL):
		return t.Errorf(py.ValueError, "current limit exceeds maximum limit")
	case errors.Is(err, unix.EPERM):
		return t.Errorf(py.ValueError, "not allowed to raise maximum limit")
	default:
		return t.OSError(err)
	}
}
