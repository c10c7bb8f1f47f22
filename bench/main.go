// Command bench times the programs in bench/programs on krait, on krait without
// its JIT, and on CPython and PyPy, and checks that they all print the same.
//
// Usage:
//
//	go run ./bench [flags] [PATTERN...]
//
// A pattern selects programs by name, with * as a wildcard, or by tag. A program
// lists its tags after "Tags:" on its first line.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var (
	kraitFlag   = flag.String("krait", "", "`command` that runs krait (default: build ./cmd/krait)")
	cpythonFlag = flag.String("cpython", "", "`command` that runs CPython (default: python3.14 or python3 on the PATH)")
	pypyFlag    = flag.String("pypy", "", "`command` that runs PyPy (default: pypy3 or pypy on the PATH)")
	onFlag      = flag.String("on", "krait,nojit,cpython,pypy", "interpreters to time; ratios are against the first")
	runsFlag    = flag.Int("runs", 1, "runs of each program; the fastest counts")
	timeoutFlag = flag.Duration("timeout", 5*time.Minute, "limit on one run")
	jsonFlag    = flag.Bool("json", false, "print JSON instead of a table")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	programs, err := findPrograms(flag.Args())
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "krait-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	interpreters, err := findInterpreters(dir)
	if err != nil {
		return err
	}
	report := report{Interpreters: interpreters}
	var failures []error
	if !*jsonFlag {
		fmt.Println(report.header())
	}
	for _, p := range programs {
		r, err := race(p, interpreters, *runsFlag, *timeoutFlag)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", p.name, err))
			continue
		}
		if report.Programs = append(report.Programs, r); !*jsonFlag {
			fmt.Println(r.line())
		}
	}
	if *jsonFlag {
		failures = append(failures, json.NewEncoder(os.Stdout).Encode(report))
	} else if len(report.Programs) > 0 {
		fmt.Println(report.footer())
	}
	return errors.Join(failures...)
}

type program struct{ name, path string }

func findPrograms(patterns []string) ([]program, error) {
	paths, _ := filepath.Glob("bench/programs/*.py") // the pattern is valid
	var programs []program
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(path), ".py")
		firstLine, _, _ := strings.Cut(string(source), "\n")
		_, tags, _ := strings.Cut(strings.Trim(firstLine, `"`), "Tags:")
		if len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
			matched, _ := filepath.Match(pattern, name)
			return matched || slices.Contains(strings.Fields(tags), pattern)
		}) {
			programs = append(programs, program{name, path})
		}
	}
	if len(programs) == 0 {
		return nil, errors.New("no program in bench/programs matches; run this from the top of the repository")
	}
	return programs, nil
}

// findInterpreters returns those asked for that exist. It may build krait into dir.
func findInterpreters(dir string) ([]interpreter, error) {
	krait := strings.Fields(*kraitFlag)
	var found []interpreter
	for name := range strings.SplitSeq(*onFlag, ",") {
		if (name == "krait" || name == "nojit") && len(krait) == 0 {
			krait = []string{filepath.Join(dir, "krait")}
			if out, err := exec.Command("go", "build", "-o", krait[0], "./cmd/krait").CombinedOutput(); err != nil {
				return nil, fmt.Errorf("building krait: %w\n%s", err, out)
			}
		}
		command, known := map[string][]string{
			"krait":   krait,
			"nojit":   slices.Concat(krait, []string{"-X", "jit=off"}),
			"cpython": peerCommand(*cpythonFlag, "python3.14", "python3"),
			"pypy":    peerCommand(*pypyFlag, "pypy3", "pypy"),
		}[name]
		switch {
		case !known:
			return nil, fmt.Errorf("unknown interpreter %q", name)
		case command == nil:
			fmt.Fprintf(os.Stderr, "bench: %s was not found; name it with -%[1]s\n", name)
		default:
			found = append(found, newInterpreter(name, command))
		}
	}
	if len(found) == 0 {
		return nil, errors.New("no interpreter to time")
	}
	return found, nil
}

func peerCommand(given string, candidates ...string) []string {
	if given != "" {
		return strings.Fields(given)
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return []string{path}
		}
	}
	return nil
}
