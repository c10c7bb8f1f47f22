package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The script runs until it has been sampled, however fast the machine is.
const mixedScript = `
import time
def mixed(n):
    total = 0
    for k in range(n):
        total = 1 if k % 3 else 0.5 + total
        if k % 2: sorted((k, 1), reverse=True)
    return total
end = time.monotonic() + 0.2
while time.monotonic() < end:
    mixed(5000)
`

func TestJITReport(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "profile")
	out, err := command(t, "-X", "jit=eager", "-X", "jit-report", "-X", "profile="+profile, "-c", mixedScript).CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Contains(t, string(out), "<string>:5, loop in mixed: compiled\n")
	assert.Contains(t, string(out), "line 5: `total` is sometimes float and sometimes int\n")
	assert.Contains(t, string(out), "line 7: the call of `sorted` is not specialised\n")

	data, err := os.ReadFile(profile)
	require.NoError(t, err)
	assert.Contains(t, string(data), "nanoseconds")
	assert.Contains(t, string(data), "<string>")
}

func TestSamplingLeavesRecursionInMachineCode(t *testing.T) {
	const script = `
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
print(fib(33))
`
	out, err := command(t, "-X", "jit=eager", "-X", "jit-report", "-c", script).CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Contains(t, string(out), "3524578\n")
	assert.NotContains(t, string(out), "left compiled code")
}

func TestReportFindsVectorsInsideABuiltin(t *testing.T) {
	const script = `
def mixed(xs):
    return sum(x ^ 5 for x in xs)
for n in range(100, 200):
    mixed(list(range(n)))
`
	out, err := command(t, "-X", "jit=eager", "-X", "jit-report", "-c", script).CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Regexp(t, `<string>:[23], .*mixed.*: compiled, with vectors\n`, string(out))
}
