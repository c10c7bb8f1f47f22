package tests

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

// runInLittleMemory runs a program under a limit of 1 GiB. Its blocks should be so large
// that whether one fits does not depend on when the collector runs.
func runInLittleMemory(t *testing.T, source string) (stdout, stderr string, status int) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces the limit")
	}
	cmd := command(t, "-c", "import resource\nresource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))\n"+source)
	cmd.Env = append(cmd.Env, "GOMAXPROCS=2", "GOGC=100") // threads and the pacer's ballast count too
	return outcome(t, cmd)
}

func TestFillingMemoryRaisesMemoryError(t *testing.T) {
	stdout, stderr, _ := runInLittleMemory(t, `
def fill():
    return [bytearray(600 << 20) for _ in range(3)]
try:
    fill()
except MemoryError:
    print('full at', resource.getrlimit(resource.RLIMIT_AS)[0])`)
	assert.Equal(t, "full at 1073741824\n", stdout, stderr)
}

func TestOutgrowingMemoryEndsWithATraceback(t *testing.T) {
	stdout, stderr, status := runInLittleMemory(t, `
print('kept')
text = 'a' * (400 << 20)
text += text + text`)
	assert.Equal(t, "kept\n", stdout)
	assert.Regexp(t, `(?s)^Traceback .*\nMemoryError\n$`, stderr)
	assert.Equal(t, 1, status)
}

// CPython crashes on these, so they have no recorded output.
func TestTowersOfWrappersRaiseRecursionError(t *testing.T) {
	stdout, stderr, _ := outcome(t, command(t, "-c", `import types
def attempt(wrap, x, use):
    for _ in range(1_000_001):
        x = wrap(x)
    try:
        print(use(x))
    except RecursionError:
        print('too deep')
attempt(types.MappingProxyType, {}, len)
attempt(lambda f: types.MethodType(f, 1), print, lambda m: m.missing)
attempt(lambda f: types.MethodType(f, 1), lambda *args: len(args), lambda m: m(2))`))
	assert.Equal(t, "too deep\ntoo deep\n1000002\n", stdout, stderr)
}

// Starting a process needs descriptors, and dropped files may hold nearly all of them.
func TestSpawningAtTheLimitOfDescriptors(t *testing.T) {
	mayFork(t)
	stdout, stderr, _ := outcome(t, command(t, "-c", `import os
import resource
import subprocess

resource.setrlimit(resource.RLIMIT_NOFILE, (48, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
outputs = set()
for dropped in range(20, 40, 3):
    for _ in range(dropped):
        open(os.devnull)
    outputs.add(subprocess.run(["/bin/sh", "-c", "echo child"], capture_output=True).stdout)
print(outputs)

held = []
try:
    while True:
        held.append(os.open(os.devnull, os.O_RDONLY))
except OSError as e:
    print(e.strerror)
for fd in held[:12]:
    os.close(fd)
print(subprocess.run(["/bin/sh", "-c", "cat; echo read"], stdin=held[-1], stdout=subprocess.PIPE).stdout)`))
	assert.Equal(t, "{b'child\\n'}\nToo many open files\nb'read\\n'\n", stdout, stderr)
}
