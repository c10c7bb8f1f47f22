// Fuzz looks for programs that krait runs differently with its JIT.
//
// It writes scripts with hot loops, values near every limit, changing types and
// aliased containers, and runs them many to a process: in the interpreter, with the
// JIT, with the eager JIT, and with guards that fail at random. It shrinks a script
// whose outputs differ, and saves it.
//
//	go run ./jit/fuzz -krait ./krait -seed 0 -n 1000
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

func main() {
	f := fuzzer{log: os.Stdout}
	command := flag.String("krait", "./krait", "the command that runs krait")
	reference := flag.String("reference", "", "the command whose output is right, such as python3.14 (default: krait without its JIT)")
	first, n := flag.Uint64("seed", 0, "the first script"), flag.Uint64("n", 200, "how many scripts to try")
	show := flag.Bool("print", false, "print the first script and stop")
	flag.StringVar(&f.dir, "out", ".", "where to save the scripts that fail")
	flag.DurationVar(&f.limit, "limit", 2*time.Second, "the time allowed for one script")
	flag.IntVar(&f.maxFailures, "failures", 3, "stop after this many failures")
	budget := flag.Duration("time", 24*time.Hour, "start no more scripts after this long")
	flag.Parse()
	if *show {
		fmt.Print(generate(*first))
		return
	}
	f.command, f.deadline = strings.Fields(*command), time.Now().Add(*budget)
	if f.reference = strings.Fields(*reference); *reference == "" {
		f.reference = slices.Concat(f.command, []string{"-X", "jit=off"})
	}
	if err := f.run(*first, *n); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d scripts compared, %d of them compiled, %d different\n", f.compared, f.compiled, f.failures)
	if f.failures > 0 || f.compared <= f.unfinished {
		os.Exit(1)
	}
}

const (
	batchSize = 20
	separator = "--- end of script\n"
)

type fuzzer struct {
	command, reference []string
	dir                string
	limit              time.Duration
	deadline           time.Time
	maxFailures        int
	log                io.Writer

	compared, compiled, unfinished, failures int
}

// modes returns the commands to compare with the reference. The first compiles every hot loop.
func (f *fuzzer) modes(seed uint64) [][]string {
	with := func(options ...string) []string { return slices.Concat(f.command, options) }
	return [][]string{
		with("-X", "jit=eager", "-X", "jit-verify"),
		with("-X", "jit=eager", "-X", "jit-stress="+strconv.FormatUint(seed+1, 10)),
		with("-X", "jit=on"),
	}
}

// execute runs scripts in one process. It returns the output of each that ended,
// then whatever came after, and what the JIT logged.
func (f *fuzzer) execute(command []string, scripts ...*node) (outputs []string, errors string) {
	var source strings.Builder
	for i, s := range scripts {
		fmt.Fprintf(&source, "exec(compile(%q, 'script%d.py', 'exec'), {})\nprint(%q, end='', flush=True)\n", s, i, separator)
	}
	ctx, cancel := context.WithTimeout(context.Background(), f.limit*time.Duration(1+len(scripts)/4))
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], slices.Concat(command[1:], []string{"-X", "jit-dump=units", "-"})...)
	var stdout, stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(source.String()), &stdout, &stderr
	cmd.Env = append(os.Environ(), "PYTHONINTMAXSTRDIGITS=0")
	if err := cmd.Run(); err != nil {
		fmt.Fprintln(&stderr, err)
	}
	return strings.Split(stdout.String(), separator), stderr.String()
}

func (f *fuzzer) run(first, n uint64) error {
	for end := first + n; first < end && f.failures < f.maxFailures && time.Now().Before(f.deadline); {
		var scripts []*node
		for seed := first; seed < min(first+batchSize, end); seed++ {
			scripts = append(scripts, generate(seed))
		}
		want, errors := f.execute(f.reference, scripts...)
		if len(want) <= len(scripts) {
			f.unfinished++
			f.report("script %d does not finish in the reference: %s", first+uint64(len(want)-1), lastLines(errors))
		}
		good, err := f.compare(first, scripts[:len(want)-1], want)
		if err != nil {
			return err
		}
		f.compared += good
		first += uint64(min(good+1, len(scripts)))
	}
	return nil
}

func (f *fuzzer) report(format string, args ...any) { _, _ = fmt.Fprintf(f.log, format+"\n", args...) }

func lastLines(s string) string { return s[max(0, len(s)-300):] }

// compare returns how many of the scripts agree in every mode before one does not.
func (f *fuzzer) compare(first uint64, scripts []*node, want []string) (int, error) {
	for m, mode := range f.modes(first) {
		got, errors := f.execute(mode, scripts...)
		for i, s := range scripts {
			if i >= len(got)-1 || got[i] != want[i] {
				f.failures++
				return i, f.save(first+uint64(i), s, mode)
			}
			if m == 0 && strings.Contains(errors, fmt.Sprintf(" in script%d.py", i)) {
				f.compiled++
			}
		}
	}
	return len(scripts), nil
}

// save shrinks a script that fails in a mode, and writes it to a file.
func (f *fuzzer) save(seed uint64, script *node, mode []string) error {
	fails := func() bool {
		want, _ := f.execute(f.reference, script)
		if len(want) != 2 {
			return false
		}
		got, _ := f.execute(mode, script)
		return !slices.Equal(want, got)
	}
	if fails() {
		script.shrink(fails)
	} else {
		f.report("script %d fails only after others, or only sometimes", seed)
	}
	path := filepath.Join(f.dir, fmt.Sprintf("fuzz%d.py", seed))
	f.report("%s differs with %s", path, strings.Join(mode, " "))
	return os.WriteFile(path, []byte(script.String()), 0o644)
}
