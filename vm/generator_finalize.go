package vm

import (
	"runtime"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// mayFinalize reports whether a dead generator of this code can have anything to
// do: run finally blocks, warn that it was never awaited, or call a hook.
func (c *Code) mayFinalize() bool { return c.Guarded || c.Flags&(bc.Coroutine|bc.AsyncGenerator) != 0 }

// finalizeWhenDead has g finalised once the collector finds it unreachable.
func (vm *VM) finalizeWhenDead(g *Generator) {
	if !g.finalizable {
		g.finalizable = true
		runtime.SetFinalizer(g, func(g *Generator) {
			vm.Later(func(t *Thread) { t.finalize(g) })
		})
	}
}

// finalize does what CPython does when the last reference to g goes.
func (t *Thread) finalize(g *Generator) {
	var err error
	switch {
	case g.State >= Running:
	case g.async != nil && !g.async.finalizer.IsZero() && !g.async.closed:
		_, err = t.Call(g.async.finalizer, g.Value())
	case g.Type == CoroutineType && g.State == Created:
		g.finish()
		err = t.Warn(py.RuntimeWarning, "coroutine '"+generatorQualName(g).S+"' was never awaited")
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
	if g := resumable(f.src(in.A)); g != nil && g.loopOwned {
		t.finalize(g)
	}
	return f.next(nil)
}

// markOwner notes that g, which the call at f.PC has just made, goes straight to a loop.
func (g *Generator) markOwner(f *Frame) {
	if next := at(f.Proc.instrs, f.PC+1); next.Op == bc.GetIter && next.Sub == 1 {
		g.loopOwned = true
	}
}
