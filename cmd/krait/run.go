package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/krait-lang/krait/modules"
	pyio "github.com/krait-lang/krait/modules/io"
	"github.com/krait-lang/krait/modules/sys"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// The exit statuses.
const (
	statusFailure     = 1
	statusUsage       = 2
	statusFlushFailed = 120
)

// session is one run of the interpreter.
type session struct {
	*options
	t       *vm.Thread
	globals *py.Dict // of __main__
	// interrupted is set if the program died of KeyboardInterrupt.
	interrupted bool
}

// run is the whole of the program, and returns its exit status.
func run(args []string) int {
	o, err := parseOptions(args)
	switch {
	case err != nil:
		fmt.Fprintf(os.Stderr, "%v\n"+usageLine+"Try `krait -h' for more information.\n", err, args[0])
		return statusUsage
	case o.help:
		fmt.Printf(usageLine+"%s", args[0], helpText)
		return 0
	case o.version > 0:
		fmt.Println("Python " + sys.Version + strings.Repeat(" (krait)", min(o.version-1, 1)))
		return 0
	}
	if err := o.readEnvironment(); err != nil {
		fmt.Fprintln(os.Stderr, "Fatal Python error:", err)
		return statusFailure
	}
	if o.hashSeed != nil {
		py.SetHashSeed(*o.hashSeed)
	}
	o.locate(args[0])
	machine := vm.New(o.Config)
	stopJIT, err := o.startJIT(machine)
	if err != nil {
		fmt.Fprintln(os.Stderr, "krait:", err)
		return statusUsage
	}
	defer stopJIT()
	s := &session{options: o, t: machine.Main}
	defer explainCrash(s.t)
	machine.OnPanic = explainCrash
	machine.Interp.WatchMemory()
	if err := s.boot(); err != nil {
		fmt.Fprint(os.Stderr, "Fatal Python error: cannot start\n", s.t.Describe(err.(*py.Exception)))
		return statusFailure
	}
	return s.shutdown(s.runMain())
}

// locate fills in where krait is, and where its caches are.
func (o *options) locate(argv0 string) {
	o.Library, o.ReadFile = modules.Library(), pyio.ReadFile
	binary, err := os.Executable()
	if err != nil {
		return
	}
	// A virtual environment is found from the link that was run, not from its target.
	o.Executable = binary
	if link, err := exec.LookPath(argv0); err == nil {
		o.Executable = absolute(link)
	}
	if info, err := os.Stat(binary); err == nil {
		o.BuildID = fmt.Sprintf("%x-%x", info.Size(), info.ModTime().UnixNano())
	}
	if dir, err := os.UserCacheDir(); err == nil {
		o.CacheDir = filepath.Join(dir, "krait")
	}
}

func (s *session) boot() error {
	t := s.t
	t.Interp.MaxStrDigits = s.MaxIntDigits
	if err := t.VM.Boot(); err != nil {
		return err
	}
	_, dev := s.xOption("dev")
	t.Interp.CheckCodecNames = dev || s.getenv("PYTHONDEVMODE") != ""
	go t.VM.StartSignals() // it starts a thread, which is worth not waiting for
	main := py.NewModule("__main__")
	main.Add("__builtins__", t.Interp.Modules.GetString("builtins"))
	t.Interp.Modules.SetString("__main__", main.Value())
	s.globals = main.Dict
	if len(s.WarnOptions) > 0 {
		if _, err := t.Import("warnings"); err != nil {
			return err
		}
	}
	if s.needsSite() {
		_, err := t.Import("site")
		return err
	}
	return nil
}

// runMain runs the program and any prompt after it.
func (s *session) runMain() int {
	var err error
	prompt := s.Interactive || isTerminal(os.Stdin)
	switch {
	case s.target == 'c':
		s.prependPath("")
		err = s.runCommand()
	case s.target == 'm':
		s.prependPath(absolute("."))
		err = s.runModule(s.program, true)
	case s.program != "" && s.program != "-":
		path, _ := vm.Absolute(s.program)
		err = s.runPath(cmp.Or(path, s.program))
	case prompt:
		s.prependPath("")
		return s.interact(true)
	default:
		s.prependPath("")
		var data []byte
		if data, err = io.ReadAll(os.Stdin); err == nil {
			err = s.runFile("<stdin>", data)
		}
	}
	var unreadable *fs.PathError
	if errors.As(err, &unreadable) {
		errno, _ := unreadable.Err.(syscall.Errno)
		reason := unreadable.Err.Error()
		fmt.Fprintf(os.Stderr, "%s: can't open file %s: [Errno %d] %s\n", s.OrigArgv[0], py.QuoteStr(unreadable.Path), int(errno), strings.ToUpper(reason[:1])+reason[1:])
		return statusUsage
	}
	if s.Inspect && prompt {
		if err != nil {
			_ = s.t.ReportUncaught(err)
		}
		return s.interact(false)
	}
	return s.statusOf(err)
}

func (s *session) prependPath(dir string) {
	if !s.SafePath {
		s.insertPath(dir)
	}
}

func (s *session) insertPath(dir string) {
	if path, ok := py.As[py.List](s.t.VM.Sys.GetString("path"), py.ListType); ok {
		path.Insert(0, py.String(dir))
	}
}

func (s *session) runCommand() error {
	src := dedent(s.program) + "\n"
	code, err := s.t.Compile(src, vm.CompileOptions{Filename: "<string>", Optimize: s.Optimize})
	if err != nil {
		return err
	}
	if err = s.exec(code); err != nil && !py.IsError(err, py.SystemExit) {
		s.rememberSource(code, src)
	}
	return err
}

// rememberSource lets tracebacks quote code that has no file.
func (s *session) rememberSource(code *vm.Code, src string) {
	_, _ = s.t.CallImported("linecache", "_register_code", code.Value(), py.String(src), py.String(code.Filename))
}

// dedent removes the indentation that all the lines that are not blank share.
func dedent(text string) string {
	lines, margin, first := strings.Split(text, "\n"), "", true
	for _, line := range lines {
		if body := strings.TrimLeft(line, " \t"); body != "" && first {
			margin, first = line[:len(line)-len(body)], false
		} else if body != "" {
			for !strings.HasPrefix(line, margin) {
				margin = margin[:len(margin)-1]
			}
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return strings.Join(lines, "\n")
}

func (s *session) runModule(name string, setArgv0 bool) error {
	runner, err := s.t.ImportAttr("runpy", "_run_module_as_main")
	if err == nil {
		_, err = s.t.Call(runner, py.String(name), py.Bool(setArgv0))
	}
	return err
}

// runPath runs a script, a directory or a zip file.
func (s *session) runPath(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, syscall.EISDIR) || isZip(data) || errors.Is(err, syscall.ENOTDIR) && inZip(path) {
		s.insertPath(path)
		return s.runModule("__main__", false)
	}
	if err != nil {
		return err
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		s.prependPath(filepath.Dir(real))
	}
	if strings.HasSuffix(path, ".pyc") {
		_, err := s.t.CallImported("runpy", "_run_compiled_as_main", py.FSDecode(path).Value())
		return err
	}
	if s.skipFirstLine {
		data = data[max(0, bytes.IndexByte(data, '\n')):]
	}
	return s.runFile(path, data)
}

// inZip reports whether the file that path goes through as if it were a directory is a zip file.
func inZip(path string) bool {
	data, err := os.ReadFile(filepath.Dir(path))
	return isZip(data) || errors.Is(err, syscall.ENOTDIR) && inZip(filepath.Dir(path))
}

// isZip looks for the record that ends an archive, which cannot occur in source text.
func isZip(data []byte) bool {
	return bytes.Contains(data[max(0, len(data)-1<<16-22):], []byte("PK\x05\x06\x00"))
}

func (s *session) runFile(filename string, data []byte) error {
	s.globals.SetString("__file__", py.String(filename))
	s.globals.SetString("__cached__", py.None)
	src, err := s.t.DecodeSource(filename, data)
	if err != nil {
		return err
	}
	if before, _, found := strings.Cut(src, "\x00"); found {
		text := before[strings.LastIndexByte(before, '\n')+1:]
		where := py.NewTuple(py.String(filename), py.Int(strings.Count(before, "\n")+1), py.Int(0), py.String(text))
		return s.t.Raise(py.SyntaxError, py.String("source code cannot contain null bytes"), where.Value())
	}
	code, err := s.t.Compile(src, vm.CompileOptions{Filename: filename, Optimize: s.Optimize})
	if err != nil {
		return err
	}
	return s.exec(code)
}

func (s *session) exec(code *vm.Code) error {
	_, err := s.t.Exec(code, s.globals, s.globals.Value(), nil)
	return err
}
