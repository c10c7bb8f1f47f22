// Package jit decides what to compile and when, runs compiled code, and takes over
// when that exits.
//
// A loop or a function that the interpreter finds hot is an entry. The recorder
// (package profile) follows the interpreter from there until a few rounds have
// shown nothing new. Package build makes a graph of all that has been recorded
// around the entry, package opt optimises it, and a back end encodes it; the last
// two run on another goroutine while the interpreter goes on. The result is a unit.
//
// When a unit exits, the interpreter's frames are rebuilt and the recorder follows
// the new path. Once a unit has exited often enough, it is compiled again as a
// whole, with the new traces merged in and without the assumptions that failed.
//
// Everything here but that background work runs under the interpreter's lock.
package jit

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/report"
	"github.com/krait-lang/krait/vm"
)

// Config holds the JIT's switches.
type Config struct {
	Off bool
	// Eager compiles at the first chance, and on the running thread.
	Eager bool
	// Dump names what to write to Log: "units", "exits", "ir", "passes" and "asm".
	Dump map[string]bool
	Log  io.Writer
	// Skip names optimisation passes to leave out, and "inline".
	Skip map[string]bool
	// Limit, if not negative, is the number of units after which no more are compiled.
	Limit int
	// Patience, if positive, fixes what budget.go would work out.
	Patience int
	// Stress, if not zero, seeds the choice of guards that are made to fail.
	Stress uint64
	// Disturb makes the collector run at the worst moments; see disturb.go.
	Disturb bool
	// Verify checks the graph after every pass.
	Verify bool
	// Report, if set, is told what the JIT does.
	Report *report.Report
	// Sampled says that a report.Sampler is running, which sees only loops that poll.
	Sampled bool
	// PerfMap asks for a symbol file for Linux's perf.
	PerfMap bool
}

// ParseOptions reads -X options.
func ParseOptions(options []string, log io.Writer) (Config, error) {
	c := Config{Log: log, Limit: -1}
	for _, option := range options {
		var err error
		switch name, value, _ := strings.Cut(option, "="); {
		case name == "jit" && (value == "off" || value == "on" || value == "eager"):
			c.Off, c.Eager = value == "off", value == "eager"
		case option == "jit-dump":
			c.Dump = setOf("units,ir,asm")
		case name == "jit-dump":
			c.Dump = setOf(value)
		case name == "jit-skip":
			c.Skip = setOf(value)
		case name == "jit-limit":
			c.Limit, err = strconv.Atoi(value)
		case name == "jit-patience":
			c.Patience, err = strconv.Atoi(value)
		case name == "jit-stress":
			c.Stress, err = strconv.ParseUint(value, 10, 64)
		case option == "jit-report":
			c.Report = &report.Report{}
		case option == "jit-verify":
			c.Verify = true
		case option == "jit-perf":
			c.PerfMap = true
		default:
			err = strconv.ErrSyntax
		}
		if err != nil {
			return c, fmt.Errorf("invalid option -X %s", option)
		}
	}
	return c, nil
}

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.SplitSeq(list, ",") {
		set[name] = true
	}
	return set
}

// policy holds the numbers that trade time spent compiling against time spent interpreting.
type policy struct {
	vm.Thresholds
	// Recording ends after quietRounds that show nothing new, or after maxRounds.
	quietRounds, maxRounds int
	// A unit may exit this often before it is reviewed, and once more for each
	// bytesPerExit of its code.
	exits, bytesPerExit int
}

var (
	usualPolicy = policy{vm.Thresholds{Loop: 200, Entry: 500}, 10, 80, 30, 12}
	eagerPolicy = policy{vm.Thresholds{Loop: 0, Entry: 1}, 0, 1, 2, math.MaxInt}
)

// Engine is the JIT of one VM.
type Engine struct {
	Config
	policy
	budget
	newMachine func() (backend.Machine, error)
	machine    backend.Machine // made for the first unit
	arena      bridge.Arena
	finishCall *ir.Helper

	// learned counts the recorder's discoveries.
	learned  int
	compiled int
	// compiling counts the units that other goroutines are working on.
	compiling atomic.Int32
	// active counts the entries into machine code that have not returned.
	active int
	reclaimer

	stressCountdown int64
	stressRandom    *rand.Rand
	disturber       *disturber
}

// Start attaches a JIT to machine, which has yet to run any code. newMachine makes
// the back end for this CPU.
func Start(machine *vm.VM, c Config, newMachine func() (backend.Machine, error)) *Engine {
	e := &Engine{Config: c, policy: usualPolicy, budget: budget{vm: machine, start: time.Now()}, newMachine: newMachine}
	if c.Eager {
		e.policy = eagerPolicy
	}
	if c.Stress != 0 {
		e.stressRandom = rand.New(rand.NewPCG(c.Stress, 0))
	}
	if bridge.CheckRuntime() == nil {
		machine.Interp.StackInUse = bridge.GoStackInUse
	}
	if c.Disturb {
		e.disturber = newDisturber()
	}
	if !c.Off {
		machine.SetJIT(e, e.Thresholds)
	}
	return e
}

func (e *Engine) logf(topic, format string, args ...any) {
	if e.Dump[topic] {
		_, _ = fmt.Fprintf(e.Log, format+"\n", args...)
	}
}
