package tests

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A cliCase is one run in a directory that holds cliFiles. The expected results
// are CPython's: with KRAIT_TEST_BINARY set to CPython 3.14, TestCommandLine passes.
type cliCase struct {
	name, env, stdin string
	args             []string
	stdout, stderr   string // stderr is a part of it; $DIR stands for the directory
	status           int
}

func file(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

const showStart = "import sys\nprint(__name__, sys.argv, repr(sys.path[0]), __package__)\n"

var cliFiles = fstest.MapFS{
	"show.py":               file(showStart),
	"link":                  {Data: []byte("app/inner"), Mode: fs.ModeSymlink},
	"app/where.py":          file("import sys\nprint(__file__, sys.path[0])\n"),
	"app/__main__.py":       file(showStart),
	"app/inner/__init__.py": file(""),
	"app/inner/part.py":     file(""),
	"pkg/__init__.py":       file(""),
	"pkg/__main__.py":       file("from . import part\nprint(part.__name__, __spec__.name)\n"),
	"pkg/part.py":           file(""),
	"one/space/a.py":        file(""),
	"two/space/b.py":        file(""),
	"first.py":              file("import second\nx = 1\n"),
	"second.py":             file("from first import x\n"),
	"fails.py":              file("def f(values):\n    return values[3] + 1\nprint('before')\nf([])\n"),
	"bad.py":                file("x = (1,\n"),
	"skip.py":               file("not Python\nprint('skipped')\n"),
	"bom.py":                file("\xef\xbb\xbfprint('caf\xc3\xa9')\r\n"),
	"latin.py":              file("# coding: latin-1\nprint(ord('\xe9'))\n"),
	"heapq.py":              file("print('my heapq')\n"),
	"user/lib/python3.14/site-packages/mine.py": file("print('mine')\n"),
	"hooks/sitecustomize.py":                    file("print('customized')\n"),
}

func code(src string, flags ...string) []string { return append(flags, "-c", src) }

var cliCases = []cliCase{
	{name: "script", args: []string{"show.py", "-x", "y"}, stdout: "__main__ ['show.py', '-x', 'y'] '$DIR' None\n"},
	{name: "command", args: []string{"-c", showStart, "-h"}, stdout: "__main__ ['-c', '-h'] '' None\n"},
	{name: "indented command", args: code("  if 1:\n    print(2)"), stdout: "2\n"},
	{name: "module", args: []string{"-mshow", "a"}, stdout: "__main__ ['$DIR/show.py', 'a'] '$DIR' \n"},
	{name: "package", args: []string{"-m", "pkg"}, stdout: "pkg.part pkg.__main__\n"},
	{name: "directory", args: []string{"app"}, stdout: "__main__ ['app'] '$DIR/app' \n"},
	{name: "zip file", args: []string{"app.pyz"}, stdout: "__main__ ['app.pyz'] '$DIR/app.pyz' \n"},
	{name: "standard input", args: []string{"-", "a"}, stdin: showStart, stdout: "__main__ ['-', 'a'] '' None\n"},
	{name: "no arguments", stdin: showStart, stdout: "__main__ [''] '' None\n"},
	{name: "byte order mark", args: []string{"bom.py"}, stdout: "café\n"},
	{name: "coding line", args: []string{"latin.py"}, stdout: "233\n"},

	{name: "missing script", args: []string{"no.py"}, stderr: ": can't open file '$DIR/no.py': [Errno 2] No such file or directory\n", status: 2},
	{name: "missing module", args: []string{"-m", "no"}, stderr: ": No module named no\n", status: 1},
	{name: "missing __main__", args: []string{"one"}, stderr: "can't find '__main__' module in '$DIR/one'\n", status: 1},
	{name: "unknown option", args: []string{"-Z"}, stderr: "Unknown option: -Z\nusage: ", status: 2},
	{name: "missing argument", args: []string{"-c"}, stderr: "Argument expected for the -c option\n", status: 2},
	{name: "syntax error", args: []string{"bad.py"}, status: 1, stderr: "  File \"$DIR/bad.py\", line 1\n    x = (1,\n        ^\nSyntaxError: '(' was never closed\n"},
	{name: "traceback", args: []string{"fails.py"}, stdout: "before\n", status: 1, stderr: `Traceback (most recent call last):
  File "$DIR/fails.py", line 4, in <module>
    f([])
    ~^^^^
  File "$DIR/fails.py", line 2, in f
    return values[3] + 1
           ~~~~~~^^^
IndexError: list index out of range
`},
	{name: "suggestion", args: code("prnt(1)"), status: 1, stderr: "    prnt(1)\n    ^^^^\nNameError: name 'prnt' is not defined. Did you mean: 'print'?\n"},

	{name: "exit status", args: code("import sys; sys.exit(259)"), status: 3},
	{name: "exit message", args: code("exit('sorry')"), stderr: "sorry\n", status: 1},
	{name: "null byte", args: []string{"-"}, stdin: "x = 1\ny\x00", stderr: "line 2\n    y\nSyntaxError: source code cannot contain null bytes\n", status: 1},
	{name: "-X dev", args: code("b''.decode(errors='none')", "-Xdev"), stderr: "LookupError: unknown error handler name 'none'\n", status: 1},
	{name: "-X dev, codec lookup", args: code("print('a'.encode('cp1026'))", "-Xdev"), stdout: "b'\\x81'\n"},
	{name: "interrupt", args: code("raise KeyboardInterrupt"), stderr: "KeyboardInterrupt\n", status: -1},
	{name: "immediate exit", args: code("import atexit, os; atexit.register(print, 1); os._exit(5)"), status: 5},
	{name: "excepthook", args: code("import sys; sys.excepthook = lambda *a: print(a[0]); 1/0"), stdout: "<class 'ZeroDivisionError'>\n", status: 1},
	{
		name:   "threads end before exit functions",
		args:   code("import atexit, threading; atexit.register(print, 3); atexit.register(print, 2); threading.Timer(0.01, print, [1]).start()"),
		stdout: "1\n2\n3\n",
	},

	{name: "-O", args: code("assert 0; print(__debug__)", "-O"), stdout: "False\n"},
	{name: "-OO", args: code("def f(): 'doc'\nprint(f.__doc__)", "-OO"), stdout: "None\n"},
	{name: "-x", args: []string{"-x", "skip.py"}, stdout: "skipped\n"},
	{name: "-u", args: code("import sys; print(sys.stdout.write_through)", "-u"), stdout: "True\n"},
	{name: "-W", args: code("import warnings; warnings.warn('w')", "-Werror"), stderr: "UserWarning: w\n", status: 1},
	{name: "-X", args: code("import sys; print(sys._xoptions)", "-Xa", "-X", "b=c"), stdout: "{'a': True, 'b': 'c'}\n"},
	{name: "-X int_max_str_digits", args: code("print(len(str(10**5000)))", "-X", "int_max_str_digits=0"), stdout: "5001\n"},
	{name: "-P", args: code("import show", "-P"), stderr: "No module named 'show'\n", status: 1},
	{name: "-E", env: "PYTHONOPTIMIZE=1", args: code("print(__debug__)", "-E"), stdout: "True\n"},
	{name: "-S", env: "PYTHONPATH=hooks", args: code("print('exit' in dir(__builtins__))", "-S"), stdout: "False\n"},
	{
		name:   "-I -B -q",
		args:   code("from sys import flags as f; print(f.isolated, f.safe_path, f.no_user_site, f.dont_write_bytecode, f.quiet)", "-IBq"),
		stdout: "1 True 1 1 1\n",
	},
	{name: "-s", env: "PYTHONUSERBASE=user", args: code("import mine", "-s"), stderr: "No module named 'mine'\n", status: 1},
	{name: "-b -d", args: code("from sys import flags as f; print(f.bytes_warning, f.debug)", "-bbd"), stdout: "2 1\n"},
	{name: "script beyond a link", args: []string{"./link/../where.py"}, stdout: "$DIR/./link/../where.py $DIR/app\n"},
	{name: "module beyond a link", args: code("import sys; sys.path[0] = './link/..'; import where"), stdout: "$DIR/link/../where.py ./link/..\n"},
	{name: "--", args: []string{"--", "show.py"}, stdout: "__main__ ['show.py'] '$DIR' None\n"},
	{name: "-i", args: code("x = 2", "-i"), stdin: "x * 3\nif _:\n  _ + 1\n\n1/0\nexit(4)\n", stdout: "6\n7\n", stderr: "ZeroDivisionError", status: 4},

	{name: "sitecustomize", env: "PYTHONPATH=hooks", args: code("pass"), stdout: "customized\n"},
	{name: "user's packages", env: "PYTHONUSERBASE=user", args: code("import mine"), stdout: "mine\n"},
	{name: "PYTHONWARNINGS", env: "PYTHONWARNINGS=error", args: code("import warnings; warnings.warn('w')"), stderr: "UserWarning: w\n", status: 1},
	{name: "PYTHONSAFEPATH", env: "PYTHONSAFEPATH=1", args: code("import show"), stderr: "No module named 'show'\n", status: 1},
	{name: "PYTHONBREAKPOINT", env: "PYTHONBREAKPOINT=print", args: code("breakpoint(1)"), stdout: "1\n"},
	{
		name:   "-X pycache_prefix",
		args:   code("import os, sys, pkg; print(sys.pycache_prefix, os.path.isdir('kept' + pkg.__path__[0]), os.path.exists('pkg/__pycache__'))", "-EXpycache_prefix=kept"),
		stdout: "kept True False\n",
	},
	{name: "hash seed", env: "PYTHONHASHSEED=x", args: code("pass"), stderr: "PYTHONHASHSEED must be", status: 1},
	{name: "namespace package", env: "PYTHONPATH=one:two", args: code("from space import a, b; print(b.__name__)"), stdout: "space.b\n"},
	{name: "package in an archive", env: "PYTHONPATH=app.pyz", args: code("from inner import part; print(part.__file__)"), stdout: "$DIR/app.pyz/inner/part.py\n"},
	{name: "script's module hides the library's", args: code("import heapq"), stdout: "my heapq\n"},
	{name: "circular import", args: code("import first"), stderr: "cannot import name 'x' from ", status: 1},
	{name: "spec", args: code("import pkg.part as p; print(p.__spec__.parent, type(p.__loader__).__name__)"), stdout: "pkg SourceFileLoader\n"},
	{
		name:   "meta_path",
		args:   code("import sys\nclass F:\n def find_spec(name, *_): print(name)\nsys.meta_path.insert(0, F)\nimport pkg.part"),
		stdout: "pkg\npkg.part\n",
	},
}

func cliDir(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(dir, cliFiles))
	archive, err := os.Create(filepath.Join(dir, "app.pyz"))
	require.NoError(t, err)
	w := zip.NewWriter(archive)
	require.NoError(t, w.AddFS(os.DirFS(filepath.Join(dir, "app"))))
	require.NoError(t, w.Close())
	require.NoError(t, archive.Close())
	return dir
}

func TestCommandLine(t *testing.T) {
	dir := cliDir(t)
	for _, c := range cliCases {
		t.Run(c.name, func(t *testing.T) {
			cmd := command(t, c.args...)
			cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(c.stdin), append(cmd.Env, strings.Fields(c.env)...)
			stdout, stderr, status := outcome(t, cmd)
			assert.Equal(t, c.stdout, strings.ReplaceAll(stdout, dir, "$DIR"))
			assert.Contains(t, strings.ReplaceAll(stderr, dir, "$DIR"), c.stderr)
			assert.Equal(t, c.status, status, stderr)
		})
	}
}

func TestVersionAndHelp(t *testing.T) {
	for flag, want := range map[string]string{"-V": "Python 3.14.", "--version": "Python 3.14.", "-h": "usage: ", "--help": "usage: "} {
		stdout, _, status := outcome(t, command(t, flag))
		assert.True(t, strings.HasPrefix(stdout, want), "%s printed %q", flag, stdout)
		assert.Zero(t, status)
	}
}

func TestBytecodeCache(t *testing.T) {
	dir := t.TempDir()
	source, cache := filepath.Join(dir, "m.py"), filepath.Join(dir, "__pycache__", "m.krait-314.kbc")
	check := func(want string) {
		t.Helper()
		cmd := command(t, "-E", "-c", "import m")
		cmd.Dir = dir
		stdout, stderr, _ := outcome(t, cmd)
		assert.Equal(t, want, stdout+stderr)
	}
	require.NoError(t, os.WriteFile(source, []byte("print('old')"), 0o600))
	check("old\n")
	data, err := os.ReadFile(cache)
	require.NoError(t, err)
	check("old\n")

	require.NoError(t, os.WriteFile(cache, []byte(strings.Replace(string(data), "old", "bad", 1)), 0o600))
	check("old\n")

	require.NoError(t, os.WriteFile(source, []byte("print('new')"), 0o600))
	check("new\n")

	require.NoError(t, os.RemoveAll(filepath.Dir(cache)))
	require.NoError(t, os.WriteFile(filepath.Dir(cache), nil, 0o600))
	check("new\n")
}

func TestExtensionModule(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"fast/__init__.py":                           file("from . import _core"),
		"fast/_core.cpython-314-x86_64-linux-gnu.so": file(""),
	}))
	cmd := command(t, "-c", "import fast")
	cmd.Dir = dir
	_, stderr, _ := outcome(t, cmd)
	assert.Contains(t, stderr, "ImportError: fast needs the C extension fast._core, and krait cannot load C extensions")
}

func TestNothingToBorrow(t *testing.T) {
	_, stderr, _ := outcome(t, command(t, "-c", "import email"))
	assert.Contains(t, stderr, "ModuleNotFoundError: No module named 'email'; ")
	assert.Contains(t, stderr, "install CPython 3.11 to 3.14")
}

func TestVirtualEnvironment(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"pyvenv.cfg": file("include-system-site-packages = false\n"),
		"lib/python3.12/site-packages/installed.py": file("print('installed')"),
		"lib/python3.12/site-packages/editable.pth": file("# a comment\n../../../src\n"),
		"src/edited.py": file("print('edited')"),
	}))
	cmd := command(t, "-c", "import installed, edited")
	cmd.Env = append(cmd.Env, "VIRTUAL_ENV="+dir)
	stdout, stderr, _ := outcome(t, cmd)
	assert.Equal(t, "installed\nedited\n", stdout+stderr)
	assert.FileExists(t, filepath.Join(cacheDir, "krait", dir, "lib/python3.12/site-packages/installed.krait-314.kbc"))
}

func TestBorrowsFromNewestPython(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"old/bin/python3":                               file(""),
		"old/lib/python3.11/os.py":                      file(""),
		"pyenv/versions/3.14.1/lib/python3.14/os.py":    file(""),
		"pyenv/versions/3.14.1/lib/python3.14/shlex.py": file("print('newest')"),
	}))
	cmd := command(t, "-c", "import shlex")
	cmd.Env = []string{"PATH=" + filepath.Join(dir, "old/bin") + ":" + filepath.Join(dir, "pyenv/shims")}
	stdout, stderr, _ := outcome(t, cmd)
	assert.Equal(t, "newest\n", stdout+stderr)
}
