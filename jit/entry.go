package jit

import (
	"math"
	"time"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/build"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// An entry is a place where the interpreter can hand over to machine code: the
// head of a loop, the start of a function, or where a generator resumes.
type entry struct {
	proc *profile.Proc
	pc   int
	loop *bc.LoopSpan // nil unless this is a loop's entry
	// byCall is set if the code takes a function and its arguments, not a frame.
	byCall bool
	// byResume is set if it takes a generator and the value sent.
	byResume bool

	unit    *unit // the code to run, or nil
	pending *unit // being compiled
	// compiles counts the attempts so far. The more there were, the longer the next waits.
	compiles int
	// rest is how many times Hot is to do nothing.
	rest int
	// period is the time between its last rounds before recording began; since is when those started.
	period time.Duration
	since  time.Time

	// The recording in progress.
	rounds, quiet, learned int
}

// entries are those of one Proc.
type entries struct {
	loops []entry
	byPC  []*entry
}

// Hot implements vm.JIT.
func (e *Engine) Hot(t *vm.Thread, f *vm.Frame) (py.Value, error) {
	if !e.isRipe(f.Proc) {
		return py.Value{}, nil
	}
	en, countdown := entryAt(f)
	*countdown = 0
	if en == nil || f.Proc.Code.Flags&bc.Optimized == 0 && !f.LocalsAreGlobals() {
		*countdown = e.Entry
		return py.Value{}, nil
	}
	if en.pending != nil {
		e.install(en)
	}
	if en.unit == nil && en.pending == nil {
		e.warm(e.threadOf(t), en, countdown)
	}
	if en.unit == nil {
		return py.Value{}, nil
	}
	return e.threadOf(t).run(en.unit, f)
}

// entryAt returns the entry at which f is, or nil, and the countdown that has run out.
func entryAt(f *vm.Frame) (*entry, *int32) {
	p := profile.Of(f.Proc)
	code := p.Code
	all, _ := p.Entries.(*entries)
	if all == nil {
		all = &entries{make([]entry, len(code.Loops)), make([]*entry, len(code.Instrs))}
		for i := range all.loops {
			all.loops[i] = entry{proc: p, pc: int(code.Loops[i].Header), loop: &code.Loops[i]}
		}
		p.Entries = all
	}
	for i := range all.loops {
		if all.loops[i].pc == f.PC && p.LoopCountdowns[i] < 0 {
			return &all.loops[i], &p.LoopCountdowns[i]
		}
	}
	if all.byPC[f.PC] == nil && (f.PC == 0 || code.Instrs[f.PC-1].Op == bc.Yield) {
		byCall := code.Flags&(bc.Resumable|bc.Optimized) == bc.Optimized && code.NumParams() <= build.MaxParams && f.Func != nil
		all.byPC[f.PC] = &entry{proc: p, pc: f.PC, byCall: byCall, byResume: build.Frameless(code)}
	}
	return all.byPC[f.PC], &p.EntryCountdown
}

// warm records another round from an entry that has no code, and compiles it
// once the recording has settled.
func (e *Engine) warm(th *thread, en *entry, countdown *int32) {
	if en.rest > 0 {
		// The entries of a generator share a countdown, so one that has code keeps it at 0.
		if en.loop != nil || en.byCall {
			*countdown = int32(min(en.rest, math.MaxInt32))
		}
		en.rest -= int(*countdown) + 1
		return
	}
	if en.period == 0 && !e.Eager {
		if en.since.IsZero() {
			en.since, en.rest = time.Now(), timedRounds
			return
		}
		en.period = time.Since(en.since)/timedRounds + 1
	}
	if en.quiet++; en.learned != e.learned {
		en.quiet, en.learned = 0, e.learned
	}
	en.rounds++
	if en.proc.Sites[en.pc].Count == 0 || en.quiet < e.quietRounds && en.rounds < e.maxRounds {
		th.record(roundBudget)
		return
	}
	if en.loop == nil && e.compiling.Load() > 0 {
		return // that unit may inline this code, which is then hot no more
	}
	en.rounds, en.quiet = 0, 0
	e.compile(th, en)
}

// postpone leaves an entry to the interpreter for a while, which doubles each time.
func (e *Engine) postpone(en *entry) {
	const maxDoublings = 20
	en.rest = int(e.Loop+1) * e.patience() << min(en.compiles, maxDoublings)
}
