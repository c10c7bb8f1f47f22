package posix

import (
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// eachThread applies to a whole process a setting that Linux keeps for each
// thread, because Python code moves between this process's threads.
func eachThread(pid int, set func(id int) error) error {
	if pid != 0 && pid != os.Getpid() {
		return set(pid)
	}
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if err := set(id); err != nil && err != unix.ESRCH {
			return err
		}
	}
	return err
}

//krait:func posix.sched_getaffinity(pid, /)
func getAffinity(t *py.Thread, pid int) (py.Value, error) {
	var set unix.CPUSet
	if err := unix.SchedGetaffinity(pid, &set); err != nil {
		return py.Value{}, t.OSError(err)
	}
	var cpus []py.Value
	for cpu := 0; len(cpus) < set.Count(); cpu++ {
		if set.IsSet(cpu) {
			cpus = append(cpus, py.Int(cpu))
		}
	}
	return t.Call(py.SetType.Value(), py.NewTuple(cpus...).Value())
}

//krait:func posix.sched_setaffinity(pid, mask, /)
func setAffinity(t *py.Thread, pid int, mask py.Value) error {
	cpus, err := numbers[int](t, mask)
	if err != nil {
		return err
	}
	var set unix.CPUSet
	for _, cpu := range cpus {
		if cpu < 0 {
			return t.Errorf(py.ValueError, "negative CPU number")
		}
		set.Set(cpu)
	}
	return pyio.Failure(t, eachThread(pid, func(id int) error { return unix.SchedSetaffinity(id, &set) }))
}

// schedule makes a system call of the family sched_*, whose arguments are numbers.
func schedule(t *py.Thread, trap uintptr, arg int) (int, error) {
	n, _, errno := unix.RawSyscall(trap, uintptr(arg), 0, 0)
	return int(n), pyio.Failure(t, failed(errno))
}

// failed returns nil for the errno of a call that succeeded.
func failed(errno unix.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

//krait:func posix.sched_get_priority_min(policy)
func leastPriority(t *py.Thread, policy int) (int, error) {
	return schedule(t, unix.SYS_SCHED_GET_PRIORITY_MIN, policy)
}

//krait:func posix.sched_get_priority_max(policy)
func greatestPriority(t *py.Thread, policy int) (int, error) {
	return schedule(t, unix.SYS_SCHED_GET_PRIORITY_MAX, policy)
}

//krait:func posix.sched_getscheduler(pid, /)
func getScheduler(t *py.Thread, pid int) (int, error) {
	return schedule(t, unix.SYS_SCHED_GETSCHEDULER, pid)
}

//krait:func posix._sched_getpriority(pid, /)
func getStaticPriority(t *py.Thread, pid int) (int, error) {
	var priority int32
	_, _, errno := unix.RawSyscall(unix.SYS_SCHED_GETPARAM, uintptr(pid), uintptr(unsafe.Pointer(&priority)), 0)
	return int(priority), pyio.Failure(t, failed(errno))
}

//krait:func posix._sched_setscheduler(pid, policy, priority, /)
func setScheduler(t *py.Thread, pid, policy, priority int) error {
	param := int32(priority)
	if int(param) != priority {
		return t.Errorf(py.OverflowError, "sched_priority out of range")
	}
	return pyio.Failure(t, eachThread(pid, func(id int) error {
		_, _, errno := unix.RawSyscall(unix.SYS_SCHED_SETSCHEDULER, uintptr(id), uintptr(policy), uintptr(unsafe.Pointer(&param)))
		return failed(errno)
	}))
}

//krait:func posix.sched_rr_get_interval(pid, /)
func roundRobinInterval(t *py.Thread, pid int) (float64, error) {
	var quantum unix.Timespec
	_, _, errno := unix.RawSyscall(unix.SYS_SCHED_RR_GET_INTERVAL, uintptr(pid), uintptr(unsafe.Pointer(&quantum)), 0)
	return float64(quantum.Nano()) / 1e9, pyio.Failure(t, failed(errno))
}
