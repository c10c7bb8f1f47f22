// Package report tells users where a program's time goes and what holds it back.
package report

import (
	"iter"
	"time"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/vm"
)

// period is the time between samples. Compiled code answers a request for one at
// the head of a loop or of a function, so samples are exact to the loop, not the line.
const period = 5 * time.Millisecond

// maxStack is the number of frames that a sample keeps, from the innermost.
const maxStack = 128

// A place is an instruction of some code.
type place struct {
	code *vm.Code
	pc   int
}

func (p place) line() int { return int(p.code.Positions[p.pc].Line) }

type sample struct {
	stack []place // innermost first
	// top is the innermost frame, even if that is the hidden twin of a builtin.
	top  place
	time time.Duration
}

// A Sampler notes the Python stack of the running thread at intervals.
type Sampler struct {
	samples []sample
	last    time.Time
}

// Sample starts a sampler, which runs until the process ends. places gives the calls
// that a thread has in progress, innermost first.
func Sample(machine *vm.VM, places func(*vm.Thread) iter.Seq2[*vm.Code, int]) *Sampler {
	s := &Sampler{last: time.Now()}
	var take func(t *vm.Thread)
	// Without the nudge, loops that never call Go would pass their time on to those that do.
	running := bridge.CurrentGoroutine()
	request := func() {
		g := running
		machine.Later(take)
		g.Nudge()
	}
	take = func(t *vm.Thread) {
		start := time.Now()
		taken := sample{time: start.Sub(s.last)}
		for code, pc := range places(t) {
			if taken.top.code == nil {
				taken.top = place{code, pc}
			}
			if !code.Hidden {
				taken.stack = append(taken.stack, place{code, pc})
			}
			if len(taken.stack) == maxStack {
				break
			}
		}
		if taken.stack != nil {
			s.samples = append(s.samples, taken)
		}
		// A deep stack is slow to read, and is read less often.
		s.last, running = time.Now(), bridge.CurrentGoroutine()
		time.AfterFunc(max(period, 20*s.last.Sub(start)), request)
	}
	time.AfterFunc(period, request)
	return s
}
