package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// needsClosing reports whether a generator of this code that dies suspended has
// anything to do: run its handlers, or call the hook of async generators.
func (c *Code) needsClosing() bool { return c.Guarded || c.Flags&bc.AsyncGenerator != 0 }

// finalizeWhenDead has g finalised once the collector finds it unreachable.
func (g *Generator) finalizeWhenDead() {
	if !g.finalizable {
		g.finalizable = true
		py.TrackFinalizer(g.Value())
	}
}

// finalize does what CPython does when the last reference to g goes.
func (t *Thread) finalize(g *Generator) {
	var err error
	switch g.settle(); {
	case g.State >= Running:
	case g.async != nil && !g.async.finalizer.IsZero() && !g.async.closed:
		_, err = t.Call(g.async.finalizer, g.Value())
	case g.Type == CoroutineType && g.State == Created:
		if _, err := t.CallImported("warnings", "_warn_unawaited_coroutine", g.Value()); err != nil {
			t.Unraisable(err, "Exception ignored while finalizing coroutine "+t.Show(g.Value()), py.None)
			_ = t.Warn(py.RuntimeWarning, "coroutine '"+generatorQualName(g).S+"' was never awaited")
		}
		g.Finish()
	default:
		_, err = t.Close(g)
	}
	if err != nil {
		t.Unraisable(err, "Exception ignored while closing generator "+t.Show(g.Value()), py.None)
	}
}

// stepCloseIter finalises the generator of a loop that was left early, if nothing
// else can refer to it.
func stepCloseIter(t *Thread, f *Frame, in *bc.Instr) error {
	t.closeOwned(f.src(in.A))
	return f.next(nil)
}

func (t *Thread) closeOwned(iterator py.Value) {
	if iterator.IsZero() { // compiled code does not restore a dead register
		return
	}
	if g := resumable(iterator); g != nil && g.loopOwned {
		t.finalize(g)
	}
}

// closeLoops does the work of CloseIter for each loop that f leaves abruptly: by
// going to handler h, or by ending if h is nil.
func (t *Thread) closeLoops(f *Frame, h *bc.Handler) {
	for _, o := range f.Proc.Code.Owned {
		if int(o.Start) <= f.PC && f.PC < int(o.End) && (h == nil || h.Target >= o.End) {
			t.closeOwned(f.Regs[o.Reg])
		}
	}
}

// consumer is what uses the result of a call, as far as the next instruction tells.
type consumer uint8

const (
	anyone consumer = iota
	aLoop           // and nothing else
	anAwait
)

func (f *Frame) consumer() consumer {
	code := f.Proc.Code
	dst, rest := code.Instrs[f.PC].A, code.Instrs[f.PC+1:]
	if rest[0].Op == bc.GetIter && rest[0].B == dst && int(dst) >= len(code.Locals) {
		return aLoop
	}
	if code.AwaitsResult(f.PC) {
		return anAwait
	}
	return anyone
}

// AwaitsResult reports whether an await follows the call at pc.
func (c *Code) AwaitsResult(pc int) bool {
	rest := c.Instrs[pc+1:]
	for rest[0].Op == bc.Move { // gathering the operands of GetAwaitable
		rest = rest[1:]
	}
	return rest[0].Op == bc.Intrinsic && rest[0].Sub == uint8(bc.GetAwaitable)
}
