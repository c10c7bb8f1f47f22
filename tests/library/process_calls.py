import fcntl
import os
import signal
import sys
import tempfile

print([name for name in os.__all__ if not hasattr(os, name)])
print(os.sysconf("SC_PAGESIZE") == os.sysconf(os.sysconf_names["SC_PAGE_SIZE"]), os.sysconf("SC_PHYS_PAGES") > 0)
print(os.pathconf("/", "PC_PATH_MAX") >= 1024, os.confstr("CS_PATH").startswith("/"), len(os.getloadavg()))
for call in lambda: os.sysconf("nothing"), lambda: os.pathconf("/no/such/file", "PC_NAME_MAX"):
    try:
        call()
    except (ValueError, OSError) as error:
        print(error)

with tempfile.TemporaryDirectory() as top:
    os.chdir(top)
    os.makedirs("a/b")
    os.symlink("b", "a/link")
    actions = [(os.POSIX_SPAWN_OPEN, 1, "a/out", os.O_WRONLY | os.O_CREAT, 0o600), (os.POSIX_SPAWN_DUP2, 1, 2)]
    pid = os.posix_spawnp("sh", ["sh", "-c", "echo $WORD; echo two >&2; exit 3"], {"WORD": "one"}, file_actions=actions)
    child, status, usage = os.wait4(pid, 0)
    print(child == pid, os.waitstatus_to_exitcode(status), type(usage).__name__)

    fd = os.open("a/out", os.O_RDWR)
    os.lockf(fd, os.F_TLOCK, 0)
    fcntl.lockf(fd, fcntl.LOCK_UN)
    os.pwritev(fd, [b"O", b"N"], 0)
    parts = [bytearray(2), bytearray(3)]
    print(os.preadv(fd, parts, 1), parts)
    os.close(fd)

    for topdown in True, False:
        print([(name, sorted(folders), files) for name, folders, files, _ in os.fwalk("a", topdown)])
    os.chdir("/")

if sys.platform == "linux":
    counter = os.eventfd(2)
    os.eventfd_write(counter, 5)
    assert os.eventfd_read(counter) == 7
    timer = os.timerfd_create(1)
    assert os.timerfd_settime_ns(timer, initial=10**12, interval=7000) == (0, 0)
    assert os.timerfd_gettime_ns(timer)[1] == 7000
    ended = os.waitid(os.P_PID, os.spawnlp(os.P_NOWAIT, "sh", "sh", "-c", "exit 4"), os.WEXITED)
    assert (ended.si_code, ended.si_status) == (os.CLD_EXITED, 4)
    assert os.sched_get_priority_max(os.SCHED_FIFO) == 99

# A blocked signal waits.
signal.signal(signal.SIGUSR1, lambda number, frame: print("handled", number == signal.SIGUSR1))
print(signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1, signal.SIGTERM]))
signal.raise_signal(signal.SIGUSR1)
signal.raise_signal(signal.SIGTERM)
print(sorted(s.name for s in signal.sigpending()), signal.sigwait([signal.SIGTERM]).name)
signal.pthread_sigmask(signal.SIG_SETMASK, [])
print(signal.sigpending())
