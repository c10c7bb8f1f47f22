package bridge

import (
	"sync"
	"sync/atomic"

	"github.com/krait-lang/krait/jit/ir"
)

// OffsetStackGuard is the offset in a goroutine of a word that is negative while
// the scheduler wants the goroutine to stop. It does so every 10 to 20 ms.
//
// Poll tests nothing else. A helper may answer the scheduler's request, so the
// stubs renew it whenever they return to generated code with the interrupt word set.
const OffsetStackGuard = 16

// stackPreempt is the runtime's value for that request.
const stackPreempt = -1314

// A Goroutine is one that may be running generated code.
type Goroutine struct{ guard *atomic.Int64 }

// CurrentGoroutine returns the caller's.
func CurrentGoroutine() Goroutine {
	if CheckRuntime() != nil {
		return Goroutine{}
	}
	return Goroutine{stackGuard()}
}

// Nudge makes g take the slow path of its next Poll, rather than wait for the scheduler
// or a helper. Like the scheduler's own request it may come from any thread at any time,
// and at worst makes g yield once.
func (g Goroutine) Nudge() {
	if g.guard != nil {
		g.guard.Store(stackPreempt)
	}
}

// PollHelper and CheckStackHelper return the slow paths of Poll and CheckStack.
// Each takes the Stack and leaves at OffsetLeave whether the graph must exit.
var (
	PollHelper       = lazyHelper("poll", (*Stack).poll)
	CheckStackHelper = lazyHelper("checkStack", (*Stack).checkStack)
)

func lazyHelper(name string, fn func(*Stack)) func() *ir.Helper {
	return sync.OnceValue(func() *ir.Helper { return ir.NewHelper(name, fn, ir.Effects{}) })
}

// poll yields in its prologue, which it has because it makes calls.
func (s *Stack) poll() {
	if *s.flag != 0 {
		s.clearDeadRoots()
	}
	s.setLeave(s.interrupt.Load() != 0)
}

func (s *Stack) checkStack() { s.setLeave(!s.growRoots(s.reserve())) }

//go:noinline
func (s *Stack) setLeave(leave bool) {
	s.leave = 0
	if leave {
		s.leave = 1
	}
}
