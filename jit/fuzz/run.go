package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A mode is a way to run the JIT.
type mode struct {
	name, environment, options string
	// rounds is the length of a function's first loop.
	rounds int
}

const checkedCollector = "GODEBUG=gccheckmark=1,clobberfree=1"

var modes = []mode{
	{"eager", "", "-X jit=eager", 420},
	{"verify", "", "-X jit=eager -X jit-verify", 420},
	{"stress", "", "-X jit=eager -X jit-stress=1", 420},
	{"frugal", "", "-X jit=eager -X jit-patience=4", 420},
	// The loop must outlast its warm-up and a compilation in the background.
	{"on", "", "-X jit-patience=1", 1500},
	// Nearly every store takes the write barrier, and nearly every object is cut from a chunk.
	{"marking", "KRAIT_GCSTRESS=chunks GODEBUG=clobberfree=1", "-X jit=eager", 420},
	// Go also checks that each collection has found everything. To lose an object, a loop
	// must run from before a collection until after it.
	{"checkmark", "KRAIT_GCSTRESS=1 " + checkedCollector, "-X jit=eager", 10_000},
	// Collections begin and end at chosen calls from machine code.
	{"disturb", "KRAIT_GCSTRESS=calls " + checkedCollector, "-X jit=eager", 420},
	// Collections are frequent, and run beside the program on other processors.
	{"collect", "GOGC=10 " + checkedCollector, "-X jit-patience=1", 10_000},
}

func (m mode) String() string { return strings.TrimSpace(m.environment + " " + m.options) }

// A runner is a command that runs Python.
type runner struct {
	command []string
	// limit is processor time, so that a busy machine fails nothing.
	limit time.Duration
}

type result struct {
	outputs    []string // of the scripts that ended
	compiled   names    // the files whose random function got machine code
	complaints string   // the start of what else came on standard error
}

const separator = "--- end of script\n"

func (s *script) filename() string { return fmt.Sprintf("fuzz%d.py", s.seed) }

// batch returns a program that runs scripts, each with globals of its own.
func batch(scripts []*script, rounds int) string {
	var b strings.Builder
	for _, s := range scripts {
		fmt.Fprintf(&b, "exec(compile(%q, %q, 'exec'), {})\nprint(%q, end='', flush=True)\n", s.source(rounds), s.filename(), separator)
	}
	return b.String()
}

var (
	compiledLoop = regexp.MustCompile(`^compiled #\d+ (?:run|<module>):\d+ in (\S+):`)
	routineNote  = regexp.MustCompile(`^(compiled|invalidated|gave up) `)
)

func (r runner) run(m mode, program string) result {
	limited := fmt.Sprintf(`ulimit -t %.0f && exec "$@"`, r.limit.Seconds())
	cmd := exec.Command("sh", slices.Concat(
		[]string{"-c", limited, "sh"}, r.command, strings.Fields(m.options), []string{"-X", "jit-dump=units", "-W", "ignore", "-"})...)
	var stdout, stderr, complaints strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(program), &stdout, &stderr
	cmd.Env = slices.Concat(os.Environ(), strings.Fields(m.environment), []string{"PYTHONINTMAXSTRDIGITS=0"})
	if err := cmd.Run(); err != nil {
		fmt.Fprintln(&complaints, err)
	}
	compiled := names{}
	for line := range strings.Lines(stderr.String()) {
		if match := compiledLoop.FindStringSubmatch(line); match != nil {
			compiled[match[1]] = true
		} else if complaints.Len() < 2000 && !routineNote.MatchString(line) {
			complaints.WriteString(line)
		}
	}
	outputs := strings.Split(stdout.String(), separator)
	return result{outputs[:len(outputs)-1], compiled, complaints.String()}
}
