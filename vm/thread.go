package vm

import (
	"io/fs"
	"math"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// VM is the state that the threads of one interpreter share.
type VM struct {
	// Interrupt is not zero when the running thread should call Poll.
	Interrupt atomic.Uint32

	JIT        JIT // nil when the JIT is off
	Thresholds Thresholds
	// Definitions counts the functions and classes in the code that has run, outside the standard library.
	Definitions int

	Config Config
	Interp *py.Interp
	Sys    *py.Dict
	Main   *Thread
	// Finalizing is set once the program has ended.
	Finalizing bool
	Monitoring Monitoring
	// AuditHooks are the functions given to sys.addaudithook.
	AuditHooks []py.Value

	unraisableArgs *py.Type

	scheduler
	importer
	Signals

	laterMu sync.Mutex
	later   []func(*Thread)

	procs          []weak.Pointer[Proc] // those that are linked
	snippets       map[snippet]*Code
	syntaxWarnings int // how many have been issued

	shadowInstrs []bc.Instr
	twins        map[string]*Function
	// pristineBuiltins is a copy of the builtins from before any program ran.
	pristineBuiltins *py.Dict
	// The dispatch loop has shortcuts for these two builtins.
	builtinLen, listAppend *py.Header
}

// Config is what the command line and the environment say about an interpreter.
type Config struct {
	// Library holds the embedded Python modules.
	Library fs.FS
	// ReadFile reads the source of any other module.
	ReadFile func(t *py.Thread, filename string) ([]byte, error)
	// CacheDir is where their bytecode is cached, and BuildID tells builds apart.
	// Nothing is cached if BuildID is empty.
	CacheDir, BuildID string
	// PycachePrefix, if set, takes the place of each __pycache__ directory.
	PycachePrefix string

	Executable            string
	Argv, OrigArgv, Path  []string
	WarnOptions, XOptions []string

	Optimize, Verbose, BytesWarning, Debug, MaxIntDigits int

	Inspect, Interactive, Quiet, Unbuffered, DontWriteBytecode bool
	IgnoreEnvironment, Isolated, SafePath, NoSite, NoUserSite  bool
	FixedHashSeed                                              bool
}

// Thread is a Python thread.
type Thread struct {
	py.Thread
	VM *VM
	// Frame is the innermost interpreted frame. Code that reads the chain on a
	// program's behalf uses CurrentFrame.
	Frame *Frame

	// Recording asks for JIT.Observe. Only JIT.Hot and JIT.Observe change it.
	Recording bool
	// Tracing is set while a trace or profile function is installed. JIT.Hot is
	// not called meanwhile.
	Tracing bool
	// JITState belongs to the JIT.
	JITState any

	// ID is threading.get_ident().
	ID int
	// BlockedSignals is the mask of signal.pthread_sigmask, with bit n-1 for signal n.
	BlockedSignals uint64
	// Context is the current contextvars.Context, or zero until one is needed.
	Context py.Value
	// The settings of sys.set_asyncgen_hooks, zero for None, and of
	// sys.set_coroutine_origin_tracking_depth.
	AsyncFirstIter, AsyncFinalizer py.Value
	OriginDepth                    int

	free       *Frame   // unused frames, linked by Back
	waitingFor *loading // the import that the thread is blocked on

	hiddenFrames int // see checkVisibleDepth

	traceFunc, profileFunc py.Value
	inTracer               bool
}

// ThreadOf returns the Thread that t is the first field of.
func ThreadOf(t *py.Thread) *Thread { return (*Thread)(unsafe.Pointer(t)) }

// New returns an interpreter whose main thread, which holds the lock, is the calling goroutine.
// Boot finishes it.
func New(config Config) *VM {
	vm := &VM{Config: config, Interp: py.NewInterp(), Thresholds: Thresholds{math.MaxInt32, math.MaxInt32}}
	vm.Interp.Runtime = hooks{vm}
	vm.initScheduler()
	vm.wake = make(chan struct{}, 1)
	vm.Main = vm.newThread()
	return vm
}

// Boot makes the modules builtins and sys.
func (vm *VM) Boot() error {
	t := vm.Main
	sys, builtins := py.NewModule("sys"), py.NewModule("builtins")
	vm.Sys, vm.Interp.Builtins = sys.Dict, builtins.Dict
	for name, m := range map[string]*py.Module{"sys": sys, "builtins": builtins} {
		m.Add("__package__", py.EmptyStr.Value())
		vm.Interp.Modules.SetString(name, m.Value())
	}
	if err := py.FindModuleDef("builtins").Exec(&t.Thread, builtins); err != nil {
		return err
	}
	vm.builtinImport, vm.pristineBuiltins = builtins.Dict.GetStr(nameImport.Str()), builtins.Dict.Copy()
	vm.builtinLen, vm.listAppend = builtins.Dict.GetString("len").P, py.ListType.Lookup(py.Intern("append")).P
	return py.FindModuleDef("sys").Exec(&t.Thread, sys)
}

// RequireSys returns an attribute of sys, or a RuntimeError if it has been deleted.
func (t *Thread) RequireSys(name string) (py.Value, error) {
	v := t.VM.Sys.GetString(name)
	if v.IsZero() {
		return v, t.Errorf(py.RuntimeError, "lost sys.%s", name)
	}
	return v, nil
}

// hooks implements py.Runtime.
type hooks struct{ vm *VM }

func (hooks) Import(t *py.Thread, name string) (py.Value, error) { return ThreadOf(t).Import(name) }
func (hooks) Poll(t *py.Thread) error                            { return ThreadOf(t).Poll() }
func (hooks) Blocking(t *py.Thread, f func())                    { ThreadOf(t).Blocking(f) }

func (hooks) SuperArgs(t *py.Thread) (*py.Type, py.Value, error) { return ThreadOf(t).SuperArgs() }

func (hooks) Globals(t *py.Thread) *py.Dict {
	if f := ThreadOf(t).CurrentFrame(); f != nil {
		return f.Proc.Globals
	}
	return nil
}

func (hooks) Unraisable(t *py.Thread, err error, context string, obj py.Value) {
	ThreadOf(t).reportUnraisable(ThreadOf(t).ExceptionOf(err), context, obj)
}

func (hooks) Importing(t *py.Thread, name string) bool { return ThreadOf(t).VM.loading[name] != nil }
