package jit

import (
	"time"

	"github.com/krait-lang/krait/jit/build"
)

// exitLog counts a unit's unplanned exits since its last review.
type exitLog struct {
	failures map[failure]int
	exits    int
	allowed  int
	patience int // the engine's, when the review began
	since    time.Time
}

type failure struct {
	origin  int32
	hoisted bool
}

func (l *exitLog) startReview(allowed, patience int) {
	*l = exitLog{failures: map[failure]int{}, allowed: allowed, patience: patience, since: time.Now()}
}

// isInstructive reports whether to record where the next exit by f leads. While a
// review is put off, a sample of those that keep happening is enough.
func (l *exitLog) isInstructive(f failure) bool {
	const familiar = 30
	return l.patience == 1 || l.failures[f] < familiar || l.failures[f]%l.patience == 0
}

// exitsAllowed returns how many exits cost about as much as compiling u again.
// Each attempt makes the next wait longer, which bounds the time spent compiling.
func (e *Engine) exitsAllowed(u *unit) int {
	const maxDoublings = 16
	return (e.exits + u.code.Size()/e.bytesPerExit) << min(u.entry.compiles/3, maxDoublings)
}

// rareExit is the mean time between exits above which they cost less than giving
// up an assumption would.
const rareExit = 50 * time.Microsecond

// noteFailure counts an exit, and reviews the unit when there have been enough.
func (e *Engine) noteFailure(th *thread, u *unit, f failure) {
	en := u.entry
	if en.pending != nil {
		e.install(en)
	}
	if en.unit != u || en.pending != nil {
		return
	}
	u.failures[f]++
	if u.exits++; u.exits < u.allowed*u.patience {
		return
	}
	frequent := e.Eager || time.Since(u.since) < time.Duration(u.exits)*rareExit
	changed := false
	for f, count := range u.failures {
		origin := u.origins[f.origin]
		switch site := origin.Site(); {
		case site.Version != origin.Version, origin.Reason == build.Unexplored && !f.hoisted:
			// The recorder has seen why.
		case f.hoisted && count*8 >= u.exits:
			site.NoHoist = true
			site.Version++
		case frequent && count*4 >= u.exits && !site.Generic && origin.Reason != build.Raised:
			e.logf("units", "gave up speculating at %s", describe(origin))
			site.Generic = true
			site.Version++
		default:
			continue
		}
		changed = true
	}
	u.startReview(2*u.allowed, e.patience())
	if changed {
		e.compile(th, en)
	}
}
