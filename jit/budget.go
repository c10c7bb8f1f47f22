package jit

import "time"

// The thresholds suit a program with a few hot loops, where compiling early costs
// little. In a large, flat program thousands of functions reach them, and compiling
// one costs as much as interpreting it tens of thousands of times. So the JIT grows
// more patient with the number of hot entries, and with the work that it has done
// beyond a share of the run. Work is counted in values of the graphs built, each
// of which takes some microseconds to compile.
const (
	freeEntries        = 80
	entriesPerPatience = 3

	freeWork        = 100_000
	workPerMilli    = 10
	workPerPatience = 2_000

	maxPatience = 60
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
	start            time.Time
	hotEntries, work int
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
	return min(1+max(e.hotEntries-freeEntries, 0)/entriesPerPatience+max(debt, 0)/workPerPatience, maxPatience)
}

// isRipe notes that en has reached its threshold, and reports whether it has done so often enough.
func (e *Engine) isRipe(en *entry) bool {
	if en.heat++; en.heat == 1 {
		e.hotEntries++
	}
	return en.heat >= e.patience()
}
