package posix

import (
	"os"
	"strconv"
	"syscall"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"github.com/krait-lang/krait/libm"
	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

func addHostConstants(m *py.Module) {
	for name, n := range map[string]int{
		"O_DIRECT": unix.O_DIRECT, "O_FSYNC": unix.O_FSYNC, "O_LARGEFILE": unix.O_LARGEFILE, "O_NOATIME": unix.O_NOATIME,
		"O_PATH": unix.O_PATH, "O_RSYNC": unix.O_RSYNC, "O_TMPFILE": unix.O_TMPFILE,
		"GRND_NONBLOCK": unix.GRND_NONBLOCK, "GRND_RANDOM": unix.GRND_RANDOM,
		"POSIX_FADV_NORMAL": unix.FADV_NORMAL, "POSIX_FADV_RANDOM": unix.FADV_RANDOM, "POSIX_FADV_SEQUENTIAL": unix.FADV_SEQUENTIAL,
		"POSIX_FADV_WILLNEED": unix.FADV_WILLNEED, "POSIX_FADV_DONTNEED": unix.FADV_DONTNEED, "POSIX_FADV_NOREUSE": unix.FADV_NOREUSE,
		"ST_RDONLY": unix.ST_RDONLY, "ST_NOSUID": unix.ST_NOSUID, "ST_NODEV": unix.ST_NODEV, "ST_NOEXEC": unix.ST_NOEXEC,
		"ST_SYNCHRONOUS": unix.ST_SYNCHRONOUS, "ST_MANDLOCK": unix.ST_MANDLOCK, "ST_NOATIME": unix.ST_NOATIME,
		"ST_NODIRATIME": unix.ST_NODIRATIME, "ST_RELATIME": unix.ST_RELATIME,
	} {
		m.Add(name, py.Int(n))
	}
}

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

//krait:func posix.confstr(name, /)
func confstr(t *py.Thread, name string) (string, error) {
	if name != "CS_GNU_LIBC_VERSION" {
		return "", t.Errorf(py.ValueError, "unrecognized configuration name")
	}
	var version func() string
	purego.RegisterLibFunc(&version, libm.Library(), "gnu_get_libc_version")
	return "glibc " + version(), nil
}

//krait:func posix.getrandom(size, flags=0)
func getRandom(t *py.Thread, size, _ int) ([]byte, error) { return urandom(t, size) }

//krait:func posix.pipe2(flags, /)
func pipe2(t *py.Thread, flags int) (py.Value, error) {
	var ends [2]int
	err := unix.Pipe2(ends[:], flags)
	return py.Pair(py.Int(ends[0]), py.Int(ends[1])), pyio.Failure(t, err)
}

//krait:func posix.openpty()
func openTerminal(t *py.Thread) (py.Value, error) {
	const flags = unix.O_RDWR | unix.O_NOCTTY | unix.O_CLOEXEC
	master, err := unix.Open("/dev/ptmx", flags, 0)
	if err != nil {
		return py.Value{}, t.OSError(err)
	}
	_ = unix.IoctlSetPointerInt(master, unix.TIOCSPTLCK, 0) // if this fails, so does the next
	slave, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(master), unix.TIOCGPTPEER, flags)
	if errno != 0 {
		_ = unix.Close(master)
		return py.Value{}, t.OSError(errno)
	}
	return py.Pair(py.Int(master), py.Int(int(slave))), nil
}

//krait:func posix.ttyname(fd, /)
func terminalName(t *py.Thread, fd int) (string, error) {
	if _, err := unix.IoctlGetTermios(fd, unix.TCGETS); err != nil {
		return "", t.OSError(err)
	}
	name, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(fd))
	return name, pyio.Failure(t, err)
}

//krait:func posix.posix_fadvise(fd, offset, length, advice, /)
func advise(t *py.Thread, fd, offset, length, advice int) error {
	return pyio.Failure(t, unix.Fadvise(fd, int64(offset), int64(length), advice))
}

//krait:func posix.posix_fallocate(fd, offset, length, /)
func allocate(t *py.Thread, fd, offset, length int) error {
	return pyio.Failure(t, pyio.Syscall(t, func() error { return unix.Fallocate(fd, 0, int64(offset), int64(length)) }))
}

//krait:func posix.getresuid()
func getRESUID() *py.Tuple {
	real, effective, saved := unix.Getresuid()
	return py.NewTuple(py.Int(real), py.Int(effective), py.Int(saved))
}

//krait:func posix.getresgid()
func getRESGID() *py.Tuple {
	real, effective, saved := unix.Getresgid()
	return py.NewTuple(py.Int(real), py.Int(effective), py.Int(saved))
}

//krait:func posix.setresuid(ruid, euid, suid, /)
func setRESUID(t *py.Thread, real, effective, saved int) error {
	return pyio.Failure(t, syscall.Setresuid(real, effective, saved))
}

//krait:func posix.setresgid(rgid, egid, sgid, /)
func setRESGID(t *py.Thread, real, effective, saved int) error {
	return pyio.Failure(t, syscall.Setresgid(real, effective, saved))
}
