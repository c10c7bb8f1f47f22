package tests

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal(t *testing.T) (user, program *os.File) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	require.NoError(t, err)
	user = os.NewFile(uintptr(fd), "ptmx")
	t.Cleanup(func() { _ = user.Close() })
	require.NoError(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	require.NoError(t, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	n, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	require.NoError(t, err)
	program, err = os.OpenFile(fmt.Sprint("/dev/pts/", n), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	return user, program
}

func TestPromptOnTerminal(t *testing.T) {
	user, program := openTerminal(t)
	cmd := command(t)
	cmd.Env = append(cmd.Env, "TERM=xterm")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = program, program, program
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, cmd.Start())
	require.NoError(t, program.Close())
	require.NoError(t, user.SetDeadline(time.Now().Add(time.Minute)))

	screen := ""
	expect := func(text string) {
		t.Helper()
		for buf := make([]byte, 4096); !strings.Contains(screen, text); {
			n, err := user.Read(buf)
			require.NoError(t, err, "waiting for %q in %q", text, screen)
			screen += string(buf[:n])
		}
		_, screen, _ = strings.Cut(screen, text)
	}
	for _, step := range []struct{ prompt, keys, shows string }{
		{">>> ", "6 * 7\r", "42"},
		{">>> ", "_ + 1\r", "43"},
		{">>> ", "\x1b[A\r", "44"}, // history
		{">>> ", "def triple(x):\r\treturn 3 * x\r\r", "return 3 * x"},
		{">>> ", "trip\t(111)\r", "333"}, // completion
		{">>> ", "def pasted(x):\r\tx += 1\r\r\treturn x\rpasted(554)\r\r", "555"},
		{">>> ", "1 / 0\r", "division by zero"},
		{">>> ", "discarded", "discarded"}, // the echo shows that the editor has taken over Ctrl-C
		{"", "\x03", "KeyboardInterrupt"},
		{">>> ", "print('run' + 'ning'); [x for x in iter(int, 1) if x]\r", "running"},
		{"", "\x03", "KeyboardInterrupt"},
		{">>> ", "\x04", ""},
	} {
		expect(step.prompt)
		_, err := user.WriteString(step.keys)
		require.NoError(t, err)
		expect(step.shows)
	}
	require.NoError(t, cmd.Wait())
}
