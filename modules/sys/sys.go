// Package sys is the module sys.
package sys

import (
	_ "embed"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Version is the version of Python that krait implements.
const Version = "3.14.0"

const hexVersion = 0x030e00f0

//go:embed stdlib_names.txt
var stdlibNames string

// Module is sys.
//
//krait:module sys
var Module = &py.ModuleDef{Name: "sys", Doc: "The interpreter's own state and settings.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	config := &vm.ThreadOf(t).VM.Config
	addVersion(m)
	addLimits(m)
	addConfig(m, config)
	m.Add("modules", t.Interp.Modules.Value())
	names := slices.DeleteFunc(py.ModuleDefNames(), func(name string) bool { return strings.Contains(name, ".") })
	slices.Sort(names)
	m.Add("builtin_module_names", vm.StringList(names).Tuple().Value())
	stdlib, err := t.Call(py.FrozenSetType.Value(), vm.StringList(strings.Fields(stdlibNames)).Value())
	if err != nil {
		return err
	}
	m.Add("stdlib_module_names", stdlib)
	m.Add("_jit", jitModule())
	monitoring := py.NewModule(monitoringModule.Name)
	if err := monitoringModule.Exec(t, monitoring); err != nil {
		return err
	}
	m.Add("monitoring", monitoring.Value())
	for _, hook := range []string{"displayhook", "excepthook", "breakpointhook", "unraisablehook"} {
		m.Add("__"+hook+"__", m.Dict.GetString(hook))
	}
	for fd, name := range []string{"stdin", "stdout", "stderr"} {
		stream, err := pyio.StdStream(t, fd, config.Unbuffered)
		if err != nil {
			return err
		}
		m.Add(name, stream)
		m.Add("__"+name+"__", stream)
	}
	return nil
}

// record returns the one instance of a struct sequence, whose fields are separated by spaces.
func record(name, fields string, items ...py.Value) py.Value {
	return py.NewStructSeq(py.NewStructSeqType(name, len(items), strings.Fields(fields)...), items...)
}

func ints(ns ...int) []py.Value {
	values := make([]py.Value, len(ns))
	for i, n := range ns {
		values[i] = py.Int(n)
	}
	return values
}

func addVersion(m *py.Module) {
	info := record("sys.version_info", "major minor micro releaselevel serial", py.Int(3), py.Int(14), py.Int(0), py.String("final"), py.Int(0))
	implementation := py.NewDict()
	implementation.SetString("name", py.String("krait"))
	implementation.SetString("cache_tag", py.String(vm.CacheTag))
	implementation.SetString("version", info)
	implementation.SetString("hexversion", py.Int(hexVersion))
	implementation.SetString("supports_isolated_interpreters", py.False)
	m.Add("implementation", py.NewNamespace(implementation))
	m.Add("version", py.String(Version+" (krait) ["+runtime.Version()+"]"))
	m.Add("version_info", info)
	m.Add("hexversion", py.Int(hexVersion))
	m.Add("api_version", py.Int(1013))
	m.Add("_git", py.NewTuple(py.String("krait"), py.String(""), py.String("")).Value())
	m.Add("copyright", py.String("Copyright the krait authors."))
	m.Add("platform", py.String(runtime.GOOS))
	m.Add("platlibdir", py.String("lib"))
	m.Add("abiflags", py.String(""))
	m.Add("_framework", py.String(""))
	m.Add("byteorder", py.String("little"))
	m.Add("float_repr_style", py.String("short"))
}

func addLimits(m *py.Module) {
	m.Add("maxsize", py.Int(math.MaxInt64))
	m.Add("maxunicode", py.Int(int(unicode.MaxRune)))
	m.Add("float_info", record("sys.float_info", "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds",
		py.Float(math.MaxFloat64), py.Int(1024), py.Int(308), py.Float(0x1p-1022), py.Int(-1021), py.Int(-307),
		py.Int(15), py.Int(53), py.Float(0x1p-52), py.Int(2), py.Int(1)))
	m.Add("int_info", record("sys.int_info", "bits_per_digit sizeof_digit default_max_str_digits str_digits_check_threshold", ints(30, 4, 4300, minDigitLimit)...))
	m.Add("hash_info", record("sys.hash_info", "width modulus inf nan imag algorithm hash_bits seed_bits cutoff",
		slices.Concat(ints(64, 1<<61-1, 314159, 0, 1000003), []py.Value{py.String("siphash13")}, ints(64, 128, 0))...))
	m.Add("thread_info", record("sys.thread_info", "name lock version", py.String("pthread"), py.String("semaphore"), py.None))
}

func addConfig(m *py.Module, config *vm.Config) {
	m.Add("argv", vm.StringList(config.Argv).Value())
	m.Add("orig_argv", vm.StringList(config.OrigArgv).Value())
	m.Add("path", vm.StringList(config.Path).Value())
	m.Add("warnoptions", vm.StringList(config.WarnOptions).Value())
	m.Add("dont_write_bytecode", py.Bool(config.DontWriteBytecode))
	prefix := py.None
	if config.PycachePrefix != "" {
		prefix = py.String(config.PycachePrefix)
	}
	m.Add("pycache_prefix", prefix)
	m.Add("executable", py.String(config.Executable))
	m.Add("_base_executable", py.String(config.Executable))
	m.Add("_stdlib_dir", py.String(vm.LibraryDir))
	m.Add("_home", py.None)
	for _, name := range []string{"prefix", "exec_prefix", "base_prefix", "base_exec_prefix"} {
		m.Add(name, py.String(filepath.Dir(filepath.Dir(config.Executable))))
	}
	options := py.NewDict()
	for _, option := range config.XOptions {
		if name, value, ok := strings.Cut(option, "="); ok {
			options.SetString(name, py.String(value))
		} else {
			options.SetString(name, py.True)
		}
	}
	m.Add("_xoptions", options.Value())
	m.Add("flags", flags(config, options))
}

func flags(config *vm.Config, options *py.Dict) py.Value {
	bit := func(b bool) int { return int(py.Bool(b).Bits) }
	set := func(option, variable string) bool {
		v := options.GetString(option)
		return !v.IsZero() && v != py.Chars['0'].Value() || !config.IgnoreEnvironment && os.Getenv(variable) != "" && os.Getenv(variable) != "0"
	}
	fields := strings.Fields(`debug inspect interactive optimize dont_write_bytecode no_user_site no_site ignore_environment
		verbose bytes_warning quiet hash_randomization isolated dev_mode utf8_mode warn_default_encoding safe_path
		int_max_str_digits gil thread_inherit_context context_aware_warnings`)
	items := append(ints(config.Debug, bit(config.Inspect), bit(config.Interactive), config.Optimize, bit(config.DontWriteBytecode),
		bit(config.NoUserSite), bit(config.NoSite), bit(config.IgnoreEnvironment), config.Verbose, config.BytesWarning,
		bit(config.Quiet), bit(!config.FixedHashSeed), bit(config.Isolated)),
		py.Bool(set("dev", "PYTHONDEVMODE")), py.Int(bit(set("utf8", "PYTHONUTF8"))),
		py.Int(bit(set("warn_default_encoding", "PYTHONWARNDEFAULTENCODING"))), py.Bool(config.SafePath),
		py.Int(config.MaxIntDigits), py.None, py.Int(0), py.Int(0))
	return py.NewStructSeq(py.NewStructSeqType("sys.flags", len(fields)-3, fields...), items...)
}
