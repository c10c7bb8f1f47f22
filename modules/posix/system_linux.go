package posix

import (
	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// niceness converts the result of the getpriority system call, which Linux keeps positive.
func niceness(priority int) int { return 20 - priority }

func addSystemFunctions(m *py.Module) {
	m.Add("sched_getaffinity", py.NewBuiltin("sched_getaffinity", getAffinity))
}

func getAffinity(t *py.Thread, _ py.Value, args []py.Value, _ *py.Tuple) (py.Value, error) {
	if len(args) != 1 {
		return py.Value{}, t.Errorf(py.TypeError, "posix.sched_getaffinity() takes exactly one argument (%d given)", len(args))
	}
	var mask unix.CPUSet
	pid, err := t.AsInt(args[0])
	if err == nil {
		err = pyio.Failure(t, unix.SchedGetaffinity(pid, &mask))
	}
	cpus := py.NewSet(py.SetType)
	for cpu := 0; err == nil && cpus.Len() < mask.Count(); cpu++ {
		if mask.IsSet(cpu) {
			err = cpus.Add(t, py.Int(cpu))
		}
	}
	return cpus.Value(), err
}
