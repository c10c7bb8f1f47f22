package posix

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

var hostConstants = [...]constant{
	{"O_DIRECT", unix.O_DIRECT}, {"O_FSYNC", unix.O_FSYNC}, {"O_LARGEFILE", unix.O_LARGEFILE},
	{"O_NOATIME", unix.O_NOATIME}, {"O_PATH", unix.O_PATH}, {"O_RSYNC", unix.O_RSYNC},
	{"O_TMPFILE", unix.O_TMPFILE}, {"GRND_NONBLOCK", unix.GRND_NONBLOCK}, {"GRND_RANDOM", unix.GRND_RANDOM},
	{"POSIX_FADV_NORMAL", unix.FADV_NORMAL}, {"POSIX_FADV_RANDOM", unix.FADV_RANDOM}, {"POSIX_FADV_SEQUENTIAL", unix.FADV_SEQUENTIAL},
	{"POSIX_FADV_WILLNEED", unix.FADV_WILLNEED}, {"POSIX_FADV_DONTNEED", unix.FADV_DONTNEED}, {"POSIX_FADV_NOREUSE", unix.FADV_NOREUSE},
	{"ST_RDONLY", unix.ST_RDONLY}, {"ST_NOSUID", unix.ST_NOSUID}, {"ST_NODEV", unix.ST_NODEV},
	{"ST_NOEXEC", unix.ST_NOEXEC}, {"ST_SYNCHRONOUS", unix.ST_SYNCHRONOUS}, {"ST_MANDLOCK", unix.ST_MANDLOCK},
	{"ST_NOATIME", unix.ST_NOATIME}, {"ST_NODIRATIME", unix.ST_NODIRATIME}, {"ST_RELATIME", unix.ST_RELATIME},
	{"ST_WRITE", 128}, {"ST_APPEND", 256},
	{"CLONE_FILES", unix.CLONE_FILES}, {"CLONE_FS", unix.CLONE_FS}, {"CLONE_NEWCGROUP", unix.CLONE_NEWCGROUP},
	{"CLONE_NEWIPC", unix.CLONE_NEWIPC}, {"CLONE_NEWNET", unix.CLONE_NEWNET}, {"CLONE_NEWNS", unix.CLONE_NEWNS},
	{"CLONE_NEWPID", unix.CLONE_NEWPID}, {"CLONE_NEWTIME", unix.CLONE_NEWTIME}, {"CLONE_NEWUSER", unix.CLONE_NEWUSER},
	{"CLONE_NEWUTS", unix.CLONE_NEWUTS}, {"CLONE_SIGHAND", unix.CLONE_SIGHAND}, {"CLONE_SYSVSEM", unix.CLONE_SYSVSEM},
	{"CLONE_THREAD", unix.CLONE_THREAD}, {"CLONE_VM", unix.CLONE_VM},
	{"EFD_CLOEXEC", unix.EFD_CLOEXEC}, {"EFD_NONBLOCK", unix.EFD_NONBLOCK}, {"EFD_SEMAPHORE", unix.EFD_SEMAPHORE},
	{"TFD_CLOEXEC", unix.TFD_CLOEXEC}, {"TFD_NONBLOCK", unix.TFD_NONBLOCK}, {"TFD_TIMER_ABSTIME", unix.TFD_TIMER_ABSTIME},
	{"TFD_TIMER_CANCEL_ON_SET", unix.TFD_TIMER_CANCEL_ON_SET}, {"MFD_CLOEXEC", unix.MFD_CLOEXEC}, {"MFD_ALLOW_SEALING", unix.MFD_ALLOW_SEALING},
	{"SPLICE_F_MORE", unix.SPLICE_F_MORE}, {"SPLICE_F_MOVE", unix.SPLICE_F_MOVE}, {"SPLICE_F_NONBLOCK", unix.SPLICE_F_NONBLOCK},
	{"SCHED_BATCH", unix.SCHED_BATCH}, {"SCHED_DEADLINE", unix.SCHED_DEADLINE}, {"SCHED_FIFO", unix.SCHED_FIFO},
	{"SCHED_IDLE", unix.SCHED_IDLE}, {"SCHED_NORMAL", unix.SCHED_NORMAL}, {"SCHED_RESET_ON_FORK", unix.SCHED_RESET_ON_FORK},
	{"SCHED_RR", unix.SCHED_RR}, {"SCHED_OTHER", unix.SCHED_NORMAL},
	{"P_ALL", unix.P_ALL}, {"P_PID", unix.P_PID}, {"P_PGID", unix.P_PGID},
	{"WEXITED", unix.WEXITED}, {"WNOWAIT", unix.WNOWAIT}, {"WSTOPPED", unix.WSTOPPED},
	{"CLD_EXITED", 1}, {"CLD_KILLED", 2}, {"CLD_DUMPED", 3},
	{"CLD_TRAPPED", 4}, {"CLD_STOPPED", 5}, {"CLD_CONTINUED", 6},
	{"XATTR_CREATE", unix.XATTR_CREATE}, {"XATTR_REPLACE", unix.XATTR_REPLACE}, {"XATTR_SIZE_MAX", maxAttributeSize},
	{"NGROUPS_MAX", maxGroups}, {"TMP_MAX", 238328},
	{"RTLD_LAZY", 1}, {"RTLD_NOW", 2}, {"RTLD_NOLOAD", 4},
	{"RTLD_DEEPBIND", 8}, {"RTLD_LOCAL", 0}, {"RTLD_GLOBAL", 0x100},
	{"RTLD_NODELETE", 0x1000},
}

var waitIDResult *py.Type

func initHost(m *py.Module) {
	addConstants(m, hostConstants[:])
	if waitIDResult == nil {
		waitIDResult = py.NewStructSeqType("posix.waitid_result", 5, "si_pid", "si_uid", "si_signo", "si_status", "si_code")
	}
	m.AddTypes(waitIDResult)
}

//krait:func posix.getrandom(size, flags=0)
func getRandom(t *py.Thread, size, _ int) ([]byte, error) { return urandom(t, size) }

func makeNodeAt(dir int, name string, mode uint32, device int) error {
	return unix.Mknodat(dir, name, mode, device)
}
