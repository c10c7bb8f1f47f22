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
		g.finish()
	default:
		_, err = t.Close(g)
	}
	if err != nil {
		t.Unraisable(err, "Exception ignored while closing generator "+t.Show(g.Value()), py.None)
	}
}

// stepCloseIter finalises the generator of a loop that was left early, if nothing
// else can refer to it.
func stepCloseIter(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	t.closeOwned(f.src(in.A))
	return f.next(nil)
}

func (t *Thread) closeOwned(iterator py.Value) {
	if iterator.IsZero() {
		return
	}
	if g := resumable(iterator); g != nil && g.Private {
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

// Consumer is the sole user of an instruction's result.
type Consumer uint8

// The kinds of Consumer.
const (
	Anyone Consumer = iota
	ALoop
	AYieldFrom
	AnAwait
	ABuiltin // which iterates over it and drops it
)

// ConsumerOf says where the result of the instruction at pc goes.
func (c *Code) ConsumerOf(pc int) Consumer {
	held := c.Instrs[pc].A
	for _, in := range c.Instrs[pc+1:] {
		switch {
		case int(held) < len(c.Locals):
			return Anyone
		case in.Op == bc.Move && in.B == held:
			held = in.A
		case in.Op == bc.Move && in.A != held: // another operand
		case in.B != held:
			return Anyone
		case in.Op == bc.GetIter:
			return ALoop
		case in.Op == bc.Intrinsic && in.Sub == uint8(bc.GetYieldFromIter):
			return AYieldFrom
		case in.Op == bc.Intrinsic && in.Sub == uint8(bc.GetAwaitable):
			return AnAwait
		default:
			return Anyone
		}
	}
	return Anyone
}
