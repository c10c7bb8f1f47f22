package posix

import (
	"time"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	"github.com/krait-lang/krait/modules/resource"
	py "github.com/krait-lang/krait/objects"
)

// await calls poll, which must not block, until it has news or options say not to
// wait. Polling lets it notice signals; the pause grows with the wait.
func await(t *py.Thread, options int, poll func(options int) (news bool, err error)) error {
	start := time.Now()
	return pyio.Failure(t, pyio.Syscall(t, func() error {
		if news, err := poll(options | unix.WNOHANG); news || err != nil || options&unix.WNOHANG != 0 {
			return err
		}
		time.Sleep(min(time.Since(start)/16+100*time.Microsecond, 10*time.Millisecond))
		return unix.EINTR
	}))
}

func awaitChild(t *py.Thread, pid, options int, usage *unix.Rusage) (child int, status unix.WaitStatus, err error) {
	err = await(t, options, func(options int) (_ bool, err error) {
		child, err = unix.Wait4(pid, &status, options, usage)
		return child != 0, err
	})
	return child, status, err
}

//krait:func posix.waitpid(pid, options, /)
func waitpid(t *py.Thread, pid, options int) (py.Value, error) {
	child, status, err := awaitChild(t, pid, options, nil)
	return py.Pair(py.Int(child), py.Int(int(status))), err
}

//krait:func posix.wait4(pid, options)
func wait4(t *py.Thread, pid, options int) (*py.Tuple, error) {
	var usage unix.Rusage
	child, status, err := awaitChild(t, pid, options, &usage)
	return py.NewTuple(py.Int(child), py.Int(int(status)), resource.Usage(&usage)), err
}

//krait:func posix.waitstatus_to_exitcode(status)
func exitCode(t *py.Thread, n int) (int, error) {
	switch status := unix.WaitStatus(n); {
	case status.Exited():
		return status.ExitStatus(), nil
	case status.Signaled():
		return -int(status.Signal()), nil
	case status.Stopped():
		return 0, t.Errorf(py.ValueError, "process stopped by delivery of signal %d", status.StopSignal())
	}
	return 0, t.Errorf(py.ValueError, "unknown wait status: %d", n)
}

//krait:func posix.WIFEXITED(status)
func exited(status int) bool { return unix.WaitStatus(status).Exited() }

//krait:func posix.WIFSIGNALED(status)
func signaled(status int) bool { return unix.WaitStatus(status).Signaled() }

//krait:func posix.WIFSTOPPED(status)
func stopped(status int) bool { return unix.WaitStatus(status).Stopped() }

//krait:func posix.WIFCONTINUED(status)
func continued(status int) bool { return unix.WaitStatus(status).Continued() }

//krait:func posix.WCOREDUMP(status, /)
func coreDumped(status int) bool { return unix.WaitStatus(status).CoreDump() }

//krait:func posix.WEXITSTATUS(status)
//krait:func posix.WSTOPSIG(status)
func statusCode(status int) int { return status >> 8 & 0xFF }

//krait:func posix.WTERMSIG(status)
func statusSignal(status int) int { return status & 0x7F }
