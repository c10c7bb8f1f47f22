package tests

import (
	"bufio"
	"io"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// signalled sends sig to a program once that has printed a line, and returns the signal
// that ended it and the rest of its output.
func signalled(t *testing.T, source string, sig syscall.Signal) (ended syscall.Signal, output string) {
	t.Parallel()
	cmd := command(t, "-u", "-c", source)
	pipe, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	stdout := bufio.NewReader(pipe)
	_, err = stdout.ReadString('\n')
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(sig))
	rest, _ := io.ReadAll(stdout)
	_ = cmd.Wait() // the status says how it ended
	return cmd.ProcessState.Sys().(syscall.WaitStatus).Signal(), string(rest)
}

// Each piece of work would take minutes or more. It prints its line as late as it can, so
// that the signal most likely finds it under way.
func TestCtrlCStopsLongWork(t *testing.T) {
	const setUp = `import itertools, math, re, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
fib(22)
huge = (1 << 2 * 10**8) - 1
lock = threading.Lock()
try:
    print()
    while True:
        `
	for _, work := range []string{
		"fib(90)", "sum(range(10**15))", "max(itertools.count())", "-1 in itertools.cycle([1])", "3 ** 10**9", "pow(3, 5**10**6, 7**10**5)",
		"huge * huge", "huge // (huge >> 10**8)", "math.factorial(10**8)", "math.isqrt(huge)",
		"re.match('(a*)*b', 'a' * 99)", "time.sleep(9999)", "lock.acquire()",
	} {
		t.Run(work, func(t *testing.T) {
			_, output := signalled(t, setUp+work+"\nexcept KeyboardInterrupt:\n    print('interrupted')", syscall.SIGINT)
			assert.Equal(t, "interrupted\n", output)
		})
	}
}

func TestDroppedFileIsWrittenWhileTheProgramRuns(t *testing.T) {
	t.Parallel()
	// Reading through a descriptor that is already open flushes nothing.
	cmd := command(t, "-c", `import os
reader = os.open("result", os.O_RDONLY | os.O_CREAT)
open("result", "w").write("kept")
while not (data := os.read(reader, 9)):
    sum(range(10**5))
print(data)`)
	cmd.Dir = t.TempDir()
	stdout, stderr, _ := outcome(t, cmd)
	assert.Equal(t, "b'kept'\n", stdout, stderr)
}

func TestSignalsHaveTheirDefaultActions(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("Go's runtime keeps its handlers")
	}
	for sig, setUp := range map[syscall.Signal]string{
		syscall.SIGUSR1: "pass", syscall.SIGALRM: "pass",
		syscall.SIGPIPE: "signal(SIGPIPE, SIG_DFL)",
		syscall.SIGTERM: "signal(SIGTERM, SIG_IGN); signal(SIGTERM, SIG_DFL)",
	} {
		t.Run(sig.String(), func(t *testing.T) {
			ended, _ := signalled(t, "from signal import *; "+setUp+"; print(); pause()", sig)
			assert.Equal(t, sig, ended)
		})
	}
}
