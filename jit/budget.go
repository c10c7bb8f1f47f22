package jit

import (
	"time"

	"github.com/krait-lang/krait/vm"
)

// The thresholds suit a program with a few hot loops, where compiling early costs
// little. In a large, flat program thousands of functions reach them, and compiling
// one costs as much as interpreting it a hundred thousand times. So the JIT grows
// more patient with the size of the program, and with the work that it has done
// beyond a share of the run. Work is counted in values of the graphs built, each
// of which takes some microseconds to compile.
const (
	bulkPerPatience = 16

	freeWork        = 100_000
	workPerMilli    = 10
	workPerPatience = 2_000

	maxPatience = 200
	// From frugalPatience on, graphs inline little, so that a callee is compiled
	// once rather than into each of its callers.
	frugalPatience = 4
)

// An entry is timed for some rounds before it is recorded. If they are slow, its time goes
// to loops further in, and it need not pay for compiling those once more as its own.
const (
	timedRounds     = 100
	leisurelyPeriod = 8 * time.Microsecond
)

type budget struct {
	vm    *vm.VM
	start time.Time
	work  int
}

// patience returns the factor by which every threshold is raised.
func (e *Engine) patience() int {
	if e.Eager || e.Patience > 0 {
		return max(e.Patience, 1)
	}
	debt := e.work - freeWork
	if debt > 0 {
		debt -= int(time.Since(e.start).Milliseconds()) * workPerMilli
	}
	return min(1+e.vm.Bulk()/bulkPerPatience+max(debt, 0)/workPerPatience, maxPatience)
}

// ripe is the Heat of a Proc that has been hot for long enough.
const ripe = -1

// isRipe notes that a countdown of p has run out, and reports whether that has
// happened often enough. If not, it starts the countdown again.
func (e *Engine) isRipe(p *vm.Proc) bool {
	if p.Heat == ripe {
		return true
	}
	if p.Heat++; int(p.Heat) >= e.patience() {
		p.Heat = ripe
		return true
	}
	if p.EntryCountdown < 0 {
		p.EntryCountdown = e.Entry
	}
	for i, n := range p.LoopCountdowns {
		if n < 0 {
			p.LoopCountdowns[i] = e.Loop
		}
	}
	return false
}
