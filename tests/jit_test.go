package tests

import (
	"bufio"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// dump runs krait with the eager JIT, and returns its log of units and exits.
func dump(t *testing.T, args ...string) string {
	var log strings.Builder
	cmd := command(t, append([]string{"-X", "jit=eager", "-X", "jit-verify", "-X", "jit-dump=units,exits"}, args...)...)
	cmd.Stderr = &log
	require.NoError(t, cmd.Run(), "%s", &log)
	return log.String()
}

func TestMainLoopsAreCompiled(t *testing.T) {
	for script, function := range map[string]string{
		"overflow": "growing", "shifts": "run", "floordiv_mod": "run", "bounds_checks": "pick", "list_aliasing": "smear",
	} {
		t.Run(script, func(t *testing.T) {
			log := dump(t, filepath.Join("jit", script+".py"))
			assert.Regexp(t, `compiled #\d+ `+function+`:`, log)
			assert.NotContains(t, log, "cannot compile")
		})
	}
}

// Each script goes round 20,000 times, and must soon stop leaving machine code.
func TestLoopsStayInMachineCode(t *testing.T) {
	for name, body := range map[string]string{
		"break to the outer loop": "for j in range(9):\n   if j == i % 7: break",
		"int and then float":      "t = 0\n  for j in range(i % 20): t += 0.5",
		"recursion":               "t = fib(i % 6)",
		"generator":               "t = sum(j * j for j in range(i % 20) if j & 1)",
		"overflow":                "t = (i << 50) * (i << 9) % 1000003",
		"negative index":          "t = cells[i % 10 - 5]",
		"caught exception":        "try: t = cells[i % 12]\n  except IndexError: t = 0",
		"division by zero":        "try: t = 1 / (i % 3)\n  except ZeroDivisionError: t = 0",
		"yield from":              "for t in flatten([cells, (), cells]): pass",
		"many types":              "t = things[i % len(things)] == 1",
	} {
		t.Run(name, func(t *testing.T) {
			log := dump(t, "-c", `
import dataclasses, decimal, logging, statistics, typing # none of which may make the JIT cautious
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def flatten(rows):
 for row in rows: yield from row
def main(cells, things):
 for i in range(20000):
  `+body+`
main([1] * 10, [1, 1.0, True, None, "", b"", (), [], {}, 1j, 2**70])`)
			assert.Less(t, strings.Count(log[strings.Index(log, " main:"):], "exit from"), 300)
		})
	}
}

// Each benchmark runs until it has been compiling for a while. On arm64 this shows
// that the back end takes every graph that amd64's does.
func TestBenchmarksCompile(t *testing.T) {
	programs, err := filepath.Glob("../bench/programs/*.py")
	require.NoError(t, err)
	require.NotEmpty(t, programs)
	for _, program := range programs {
		t.Run(filepath.Base(program), func(t *testing.T) {
			t.Parallel()
			cmd := command(t, "-X", "jit-verify", "-X", "jit-dump=units", program)
			log, err := cmd.StderrPipe()
			require.NoError(t, err)
			require.NoError(t, cmd.Start())
			var stop *time.Timer
			for lines := bufio.NewScanner(log); lines.Scan(); {
				assert.Regexp(t, `^(compiled|invalidated|gave up speculating) `, lines.Text())
				if stop == nil {
					stop = time.AfterFunc(time.Second, func() { _ = cmd.Process.Kill() })
				}
			}
			_ = cmd.Wait() // it may have been killed
			assert.NotNil(t, stop, "nothing was compiled")
		})
	}
}
