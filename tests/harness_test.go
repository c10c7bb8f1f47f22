// Package tests runs krait from outside.
//
// Each name.py with a name.out beside it is a test. It must succeed and print
// name.out, which is recorded from CPython 3.14, with the JIT off, on and eager.
// name.in, if it exists, is its standard input. The programs in borrowed need
// the library of an installed CPython, and are skipped without one.
//
// To test another CPU, set KRAIT_TEST_GOARCH and, in KRAIT_TEST_EMULATOR, the
// command that runs its binaries. That is slow, so only the programs in jit then run
// in every mode. KRAIT_TEST_BINARY names a binary that is already built.
// KRAIT_TEST_ENV lists settings to add to krait's environment, such as
// "KRAIT_GCSTRESS=1 GODEBUG=gccheckmark=1,clobberfree=1".
package tests

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const timeLimit = 5 * time.Minute

var binary, cacheDir string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

func buildAndRun(m *testing.M) int {
	dir, err := os.MkdirTemp("", "krait-tests")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }()
		if binary, cacheDir = os.Getenv("KRAIT_TEST_BINARY"), dir; binary == "" {
			binary = filepath.Join(dir, "bin", "krait")
			build := exec.Command("go", "build", "-o", binary, "../cmd/krait")
			build.Env, build.Stderr = append(os.Environ(), "GOARCH="+os.Getenv("KRAIT_TEST_GOARCH")), os.Stderr
			err = build.Run()
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "building krait:", err)
		return 1
	}
	return m.Run()
}

// noteInputs looks at what the binary is made from. go test reuses a result until
// something that the tests themselves have looked at changes.
var noteInputs = sync.OnceValue(func() error {
	_, _ = os.Getenv("KRAIT_TEST_GOARCH"), os.Getenv("KRAIT_TEST_BINARY")
	return filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return filepath.SkipDir
		}
		_, _ = os.Stat(path)
		return nil
	})
})

// command returns a run of krait in a clean environment.
func command(t *testing.T, args ...string) *exec.Cmd {
	require.NoError(t, noteInputs())
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	t.Cleanup(cancel)
	argv := slices.Concat(strings.Fields(os.Getenv("KRAIT_TEST_EMULATOR")), []string{binary}, args)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + cacheDir, "XDG_CACHE_HOME=" + cacheDir,
		"KRAIT_PYTHONLIB=", "PYTHONDONTWRITEBYTECODE=1",
	}
	cmd.Env = append(cmd.Env, strings.Fields(os.Getenv("KRAIT_TEST_ENV"))...)
	return cmd
}

// borrowing lets cmd use the library of an installed CPython, or skips the test.
func borrowing(t *testing.T, cmd *exec.Cmd) *exec.Cmd {
	mayFork(t)
	cmd.Env = slices.DeleteFunc(cmd.Env, func(setting string) bool { return setting == "KRAIT_PYTHONLIB=" })
	probe := command(t, "-c", "import tomllib")
	if probe.Env = cmd.Env; probe.Run() != nil {
		t.Skip("no CPython to borrow from")
	}
	return cmd
}

// outcome runs cmd. The status is -1 if a signal ended it.
func outcome(t *testing.T, cmd *exec.Cmd) (stdout, stderr string, status int) {
	var out, errOut bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errOut
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		require.NoError(t, err)
	}
	return out.String(), errOut.String(), cmd.ProcessState.ExitCode()
}

func TestPrograms(t *testing.T) {
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".out"); ok {
			modes := []string{"off", "on", "eager"}
			if area := filepath.Dir(name); area == "borrowed" || area != "jit" && os.Getenv("KRAIT_TEST_EMULATOR") != "" {
				modes = []string{"on"}
			}
			for _, mode := range modes {
				t.Run(name+"/"+mode, func(t *testing.T) { checkProgram(t, name, mode) })
			}
		}
		return err
	}))
}

var startsProcesses = regexp.MustCompile(`subprocess|os\.(system|popen|spawn|posix_spawn)`)

// mayFork skips the test under QEMU, where the child of a process with threads now and
// then waits for ever on a lock of the emulator's.
func mayFork(t *testing.T) {
	if os.Getenv("KRAIT_TEST_EMULATOR") != "" {
		t.Skip("forking is unreliable under an emulator")
	}
}

func checkProgram(t *testing.T, name, mode string) {
	t.Parallel()
	want, err := os.ReadFile(name + ".out")
	require.NoError(t, err)
	source, err := os.ReadFile(name + ".py")
	require.NoError(t, err)
	if startsProcesses.Match(source) {
		mayFork(t)
	}
	cmd := command(t, "-X", "jit="+mode, filepath.Base(name)+".py")
	if cmd.Dir = filepath.Dir(name); cmd.Dir == "borrowed" {
		borrowing(t, cmd)
	}
	if input, err := os.ReadFile(name + ".in"); err == nil {
		cmd.Stdin = bytes.NewReader(input)
	}
	stdout, stderr, status := outcome(t, cmd)
	if os.Getenv("KRAIT_TEST_EMULATOR") != "" && strings.Contains(stderr, "needs the system's ") {
		t.Skip("the emulated system lacks a compression library")
	}
	require.Zero(t, status, stderr)
	assert.Equal(t, string(want), stdout)
}
