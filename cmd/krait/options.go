package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/krait-lang/krait/vm"
)

// options is the parsed command line and environment.
type options struct {
	vm.Config
	// target is 'c' or 'm' with the option's argument in program, or 0 with a file
	// name, "-" or nothing there.
	target  byte
	program string

	help, skipFirstLine bool
	version             int
	hashSeed            *uint32
}

const usageLine = "usage: %s [option] ... [-c cmd | -m mod | file | -] [arg] ...\n"

const helpText = `What to run (the arguments after it go to sys.argv):
  file      a script, or a directory or zip file that holds __main__.py
  -c cmd    the given statements
  -m mod    a module
  -         standard input; this is the default, and a prompt on a terminal
Options:
  -B        write no bytecode beside modules        (PYTHONDONTWRITEBYTECODE)
  -E        ignore the PYTHON* variables
  -h        show this text
  -i        give a prompt after the program         (PYTHONINSPECT)
  -I        isolate: -E, -P and -s together
  -O, -OO   drop asserts; drop docstrings too       (PYTHONOPTIMIZE)
  -P        keep the script's directory off the path (PYTHONSAFEPATH)
  -q        show no banner at the prompt
  -s        leave out the user's site directory     (PYTHONNOUSERSITE)
  -S        leave out every site directory
  -u        leave standard output unbuffered        (PYTHONUNBUFFERED)
  -V        show the version
  -W arg    add a warning filter                    (PYTHONWARNINGS)
  -x        skip the script's first line
  -X opt    set an implementation option, such as:
            jit=off      only interpret             (PYTHON_JIT=0)
            jit=eager    compile at the first chance
            jit-report   say at exit what was compiled, and what is slow
            profile=FILE write a profile for "go tool pprof"
            jit-dump     print each compiled graph and its machine code
            int_max_str_digits=N                    (PYTHONINTMAXSTRDIGITS)
PYTHONPATH adds directories to sys.path, and PYTHONHASHSEED fixes the hash of strings.
`

func parseOptions(args []string) (*options, error) {
	o := &options{Config: vm.Config{OrigArgv: args}}
	rest := args[1:]
	for o.target == 0 && len(rest) > 0 && len(rest[0]) > 1 && rest[0][0] == '-' {
		arg := rest[0]
		if rest = rest[1:]; arg == "--" {
			break
		}
		var err error
		if rest, err = o.parseOption(arg, rest); err != nil {
			return nil, err
		}
	}
	switch {
	case o.target != 0:
		o.Argv = append([]string{"-" + string(o.target)}, rest...)
	case len(rest) > 0:
		o.program, o.Argv = rest[0], rest
	default:
		o.Argv = []string{""}
	}
	return o, nil
}

// parseOption handles one word of options, and returns the words that it leaves.
func (o *options) parseOption(word string, rest []string) ([]string, error) {
	switch {
	case word == "--version":
		word = "-V"
	case word == "--help" || strings.HasPrefix(word, "--help-"):
		word = "-h"
	case word[1] == '-':
		return nil, fmt.Errorf("unknown option %s", word)
	}
	for i := 1; i < len(word); i++ {
		letter, value := word[i], word[i+1:]
		if !strings.ContainsRune("cmWX", rune(letter)) {
			if !o.setFlag(letter) {
				return nil, errors.New("Unknown option: -" + string(letter)) //nolint:staticcheck // CPython's wording
			}
			continue
		}
		if value == "" {
			if len(rest) == 0 {
				return nil, errors.New("Argument expected for the -" + string(letter) + " option") //nolint:staticcheck // CPython's wording
			}
			value, rest = rest[0], rest[1:]
		}
		switch letter {
		case 'W':
			o.WarnOptions = append(o.WarnOptions, value)
		case 'X':
			o.XOptions = append(o.XOptions, value)
		default:
			o.target, o.program = letter, value
		}
		break
	}
	return rest, nil
}

func (o *options) setFlag(letter byte) (known bool) {
	switch letter {
	case 'b':
		o.BytesWarning++
	case 'B':
		o.DontWriteBytecode = true
	case 'd':
		o.Debug++
	case 'E':
		o.IgnoreEnvironment = true
	case 'h', '?':
		o.help = true
	case 'i':
		o.Inspect, o.Interactive = true, true
	case 'I':
		o.Isolated, o.IgnoreEnvironment, o.SafePath, o.NoUserSite = true, true, true, true
	case 'O':
		o.Optimize++
	case 'P':
		o.SafePath = true
	case 'q':
		o.Quiet = true
	case 's':
		o.NoUserSite = true
	case 'S':
		o.NoSite = true
	case 'u':
		o.Unbuffered = true
	case 'v':
		o.Verbose++
	case 'V':
		o.version++
	case 'x':
		o.skipFirstLine = true
	default:
		return letter == 'R' || letter == 't'
	}
	return true
}

// getenv returns a PYTHON* variable, unless those are to be ignored.
func (o *options) getenv(name string) string {
	if o.IgnoreEnvironment {
		return ""
	}
	return os.Getenv(name)
}

// level reads a variable that counts: unset is 0, and any text but a number is 1.
func (o *options) level(name string) int {
	text := o.getenv(name)
	if n, err := strconv.Atoi(text); text == "" || err == nil && n >= 0 {
		return n
	}
	return 1
}

// xOption returns the value of the last -X name=value.
func (o *options) xOption(name string) (value string, found bool) {
	for _, option := range o.XOptions {
		if key, v, _ := strings.Cut(option, "="); key == name {
			value, found = v, true
		}
	}
	return value, found
}

func (o *options) readEnvironment() error {
	o.Optimize = max(o.Optimize, o.level("PYTHONOPTIMIZE"))
	o.Verbose = max(o.Verbose, o.level("PYTHONVERBOSE"))
	o.DontWriteBytecode = o.DontWriteBytecode || o.level("PYTHONDONTWRITEBYTECODE") > 0
	o.Inspect = o.Inspect || o.level("PYTHONINSPECT") > 0
	o.NoUserSite = o.NoUserSite || o.level("PYTHONNOUSERSITE") > 0
	o.Unbuffered = o.Unbuffered || o.level("PYTHONUNBUFFERED") > 0
	o.SafePath = o.SafePath || o.getenv("PYTHONSAFEPATH") != ""
	o.PycachePrefix = o.getenv("PYTHONPYCACHEPREFIX")
	if prefix, found := o.xOption("pycache_prefix"); found {
		o.PycachePrefix = prefix
	}
	filters := strings.FieldsFunc(o.getenv("PYTHONWARNINGS"), func(r rune) bool { return r == ',' })
	if _, dev := o.xOption("dev"); dev {
		filters = append([]string{"default"}, filters...)
	}
	o.WarnOptions = append(filters, o.WarnOptions...)
	for _, dir := range filepath.SplitList(o.getenv("PYTHONPATH")) {
		o.Path = append(o.Path, absolute(dir))
	}
	o.Path = append(o.Path, vm.LibraryDir)
	if text := o.getenv("PYTHONHASHSEED"); text != "" && text != "random" {
		seed, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return errors.New(`PYTHONHASHSEED must be "random" or an integer in range [0; 4294967295]`)
		}
		o.hashSeed, o.FixedHashSeed = new(uint32(seed)), seed == 0
	}
	return o.readDigitLimit()
}

func (o *options) readDigitLimit() error {
	text, found := o.xOption("int_max_str_digits")
	if !found {
		if text = o.getenv("PYTHONINTMAXSTRDIGITS"); text == "" {
			text = "4300"
		}
	}
	n, err := strconv.Atoi(text)
	if err != nil || n != 0 && n < 640 {
		return errors.New("int_max_str_digits: invalid limit; must be >= 640 or 0 for unlimited")
	}
	o.MaxIntDigits = n
	return nil
}

// absolute returns path from the root, or as it is if there is no working directory.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
