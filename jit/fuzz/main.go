// Fuzz looks for programs that krait runs differently with its JIT.
//
// It writes functions with hot loops, values near every limit, changing types and
// aliased containers, and runs them many to a process. Each batch runs in the
// reference and in one of the JIT's modes, which take turns. A script whose outputs
// differ is shrunk and saved.
//
//	go run ./jit/fuzz -krait ./krait -seed 0 -n 1000
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// batchSize is the number of consecutive seeds that share a process and a mode.
const batchSize = 250

type fuzzer struct {
	krait, reference runner
	// screen runs in place of a slow reference, which is asked only about the scripts on
	// which krait and the screen differ. Usually the two are the same.
	screen  runner
	modes   []mode
	dir     string
	shrinks bool

	compared, compiled, unfinished, failures int
}

func main() {
	log.SetFlags(0)
	var f fuzzer
	krait := flag.String("krait", "./krait", "the command that runs krait")
	reference := flag.String("reference", "", "the command whose output is right, such as python3.14 (default: krait without its JIT)")
	screen := flag.String("screen", "", "a quicker command whose output is nearly always the reference's")
	modeNames := flag.String("modes", "eager,marking,stress,disturb,on,verify,frugal,checkmark,collect", "the modes that take turns")
	first, n := flag.Uint64("seed", 0, "the first function"), flag.Uint64("n", 1000, "how many functions to try")
	show := flag.Bool("print", false, "print the first script and stop")
	flag.StringVar(&f.dir, "out", ".", "where to save the scripts that fail")
	flag.BoolVar(&f.shrinks, "shrink", true, "shrink the scripts that fail")
	limit := flag.Duration("limit", time.Minute, "the processor time allowed for a batch")
	maxFailures := flag.Int("failures", 3, "stop after this many failures")
	budget := flag.Duration("time", 24*time.Hour, "start no more batches after this long")
	flag.Parse()

	for name := range strings.SplitSeq(*modeNames, ",") {
		i := slices.IndexFunc(modes, func(m mode) bool { return m.name == name })
		if i < 0 {
			log.Fatalf("there is no mode %q", name)
		}
		f.modes = append(f.modes, modes[i])
	}
	if *show {
		fmt.Print(generate(*first).source(f.modeOf(*first).rounds))
		return
	}
	if *reference == "" {
		*reference = *krait + " -X jit=off"
	}
	f.krait, f.reference = runner{strings.Fields(*krait), *limit}, runner{strings.Fields(*reference), *limit}
	f.screen = runner{strings.Fields(cmp.Or(*screen, *reference)), *limit}

	seed, end, deadline := *first, *first+*n, time.Now().Add(*budget)
	for seed < end && f.failures < *maxFailures && time.Now().Before(deadline) {
		seed += f.compare(seed, min(end-seed, batchSize-seed%batchSize))
	}
	fmt.Printf("seeds %d to %d: %d functions agree, %d of them in machine code; %d differ; %d did not finish in the reference\n",
		*first, seed-1, f.compared, f.compiled, f.failures, f.unfinished)
	if f.failures > 0 || f.compared <= f.unfinished {
		os.Exit(1)
	}
}

func (f *fuzzer) modeOf(seed uint64) mode { return f.modes[seed/batchSize%uint64(len(f.modes))] }

// compare runs a batch. It returns how many scripts it has dealt with, the last of
// which may have failed.
func (f *fuzzer) compare(first, n uint64) uint64 {
	m, scripts := f.modeOf(first), make([]*script, n)
	for i := range scripts {
		scripts[i] = generate(first + uint64(i))
	}
	program := batch(scripts, m.rounds)
	want := f.screen.run(mode{}, program)
	if done := len(want.outputs); done < len(scripts) {
		f.unfinished++
		log.Printf("function %d does not finish in the reference: %s", scripts[done].seed, want.complaints)
		scripts, n = scripts[:done], uint64(done+1)
		program = batch(scripts, m.rounds)
	}
	got := f.krait.run(m, program)
	for i, s := range scripts {
		if i >= len(got.outputs) || got.outputs[i] != want.outputs[i] && !f.excuses(s, m, got.outputs[i]) {
			f.failures++
			log.Printf("function %d differs with %v\n%s", s.seed, m, got.complaints)
			if err := f.save(scripts[:i+1], m); err != nil {
				log.Fatal(err)
			}
			return uint64(i + 1)
		}
		if f.compared++; got.compiled[s.filename()] {
			f.compiled++
		}
	}
	return n
}

// excuses reports whether the reference gives an output that the screen did not.
func (f *fuzzer) excuses(s *script, m mode, output string) bool {
	if slices.Equal(f.screen.command, f.reference.command) ||
		!slices.Equal(f.reference.run(mode{}, batch([]*script{s}, m.rounds)).outputs, []string{output}) {
		return false
	}
	log.Printf("function %d agrees with the reference, but not with the screen", s.seed)
	return true
}

// save writes out the last of scripts, which has failed: shrunk if it fails alone,
// and otherwise after those that ran before it.
func (f *fuzzer) save(scripts []*script, m mode) error {
	s := scripts[len(scripts)-1]
	fails := func() bool {
		program := batch([]*script{s}, m.rounds)
		want := f.reference.run(mode{}, program).outputs
		return len(want) == 1 && !slices.Equal(want, f.krait.run(m, program).outputs)
	}
	source := batch(scripts, m.rounds)
	if !fails() {
		log.Print("it fails only after others, or only sometimes")
	} else {
		if f.shrinks {
			s.shrink(fails)
		}
		source = s.source(m.rounds)
	}
	path := filepath.Join(f.dir, s.filename())
	log.Print("saving ", path)
	return os.WriteFile(path, []byte(source), 0o644)
}
