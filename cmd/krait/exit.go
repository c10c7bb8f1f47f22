package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// statusOf reports the exception that ended a program, if any, and returns the exit status.
func (s *session) statusOf(err error) int {
	if err == nil {
		return 0
	}
	if !py.IsError(err, py.SystemExit) {
		s.interrupted = py.IsError(err, py.KeyboardInterrupt)
		if err = s.t.ReportUncaught(err); err == nil {
			return statusFailure
		}
	}
	code, err := s.t.GetAttr(err.(*py.Exception).Value(), py.Intern("code"))
	switch {
	case err != nil:
	case code.IsNone():
		return 0
	case py.IsIntLike(code):
		if n := py.Unbox(code); n.IsInt() {
			return int(n.Int() & 0xff)
		}
		return 0xff
	default:
		if text, err := s.t.Str(code); err == nil {
			_ = s.t.Flush("stdout")
			s.t.WriteStderr(text.S + "\n")
		}
	}
	return statusFailure
}

// shutdown waits for threads, runs the exit functions and flushes files.
func (s *session) shutdown(status int) int {
	t := s.t
	s.callIfImported("threading", "_shutdown")
	s.callIfImported("atexit", "_run_exitfuncs")
	t.VM.Finalizing = true
	pyio.FlushWrappers(&t.Thread)
	t.FinalizeAll()
	if err := t.Flush("stdout"); err != nil {
		t.Unraisable(err, "Exception ignored while flushing sys.stdout", py.None)
		status = statusFlushFailed
	}
	if t.Flush("stderr") != nil {
		status = statusFlushFailed
	}
	pyio.FlushAll(&t.Thread)
	if s.interrupted {
		// A shell stops its script only if the child really died of the signal.
		t.VM.StartSignals()
		signal.Reset(syscall.SIGINT)
		_ = syscall.Kill(os.Getpid(), syscall.SIGINT)
		time.Sleep(time.Second)
	}
	return status
}

func (s *session) callIfImported(module, function string) {
	if m := s.t.Interp.Modules.GetString(module); !m.IsZero() && !m.IsNone() {
		if _, err := s.t.CallMethod(m, py.Intern(function)); err != nil {
			s.t.Unraisable(err, "Exception ignored on "+module+" shutdown", py.None)
		}
	}
}

// explainCrash is deferred by each thread. It saves the program's output from a panic,
// and says where it had got to.
func explainCrash(t *vm.Thread) {
	cause := recover()
	if cause == nil {
		return
	}
	pyio.FlushAll(&t.Thread)
	if cause == (py.OutOfMemory{}) {
		// The stack has not been unwound, so the frames are all there.
		fmt.Fprint(os.Stderr, t.Describe(t.Traced(t.Raise(py.MemoryError))))
		os.Exit(statusFailure)
	}
	defer panic(cause)
	fmt.Fprintln(os.Stderr, "Fatal Python error: a bug in krait; most recent call first:")
	for f, n := t.Frame, 0; f != nil && n < 10; f, n = f.Back, n+1 {
		fmt.Fprintf(os.Stderr, "  File %q, line %d in %s\n", f.Proc.Code.Filename, f.Line(), f.Proc.Code.Name)
	}
}
