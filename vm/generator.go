package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Generator is a generator, a coroutine or an async generator.
type Generator struct {
	py.Header
	State GeneratorState
	// Frame.PC stays at the Yield or YieldFrom in which the generator is suspended.
	Frame
	// Handling is nil unless the generator is inside an except or finally block.
	// Resuming and suspending it then swap the thread's handled exception.
	Handling *handling

	// In a chain (generator_chain.go), level counts from the root, and link is the
	// root, or in a suspended root the leaf.
	link  *Generator
	level int32

	names *names      // nil for those of the code
	async *asyncState // of an async generator, or a coroutine whose origin is tracked
	// finalizable is set once Go has been asked to finalise the generator.
	finalizable bool
	// Private is set if only one loop, yield from or await has ever referred to the
	// generator. It is then closed when that is left, and reused once it has returned.
	Private bool
}

// GeneratorState says where a generator is in its life.
type GeneratorState uint8

// The states of a generator.
const (
	Created GeneratorState = iota
	Suspended
	Running
	Finished
)

var (
	nameSend  = py.Name{S: "send"}
	nameThrow = py.Name{S: "throw"}
	nameClose = py.Name{S: "close"}
)

// NewGenerator returns a generator in state Created with every register unbound.
func (t *Thread) NewGenerator(fn *Function) *Generator { return t.newGenerator(fn, false) }

func (t *Thread) newGenerator(fn *Function, finalizable bool) *Generator {
	p := fn.Proc
	p.Link(t)
	if g := p.spare; g != nil && !finalizable {
		p.spare, g.link = g.link, nil
		g.State, g.PC, g.Func, g.Private = Created, 0, fn, false
		if g.names = nil; fn.attrs != nil {
			g.names = fn.attrs.names
		}
		return g
	}
	finalizable = finalizable || p.Code.needsClosing()
	g := allocGenerator(p.numRegs, finalizable)
	g.Type, g.Proc, g.Func, g.Role = GeneratorType, p, fn, returned
	if fn.attrs != nil {
		g.names = fn.attrs.names
	}
	switch flags := p.Code.Flags; {
	case flags&bc.Coroutine != 0:
		g.Type = CoroutineType
	case flags&bc.AsyncGenerator != 0:
		g.Type, g.async = AsyncGeneratorType, new(asyncState)
	}
	if !finalizable {
		g.Gen = g
	}
	return g
}

var generatorLayout = py.NewLayout[Generator]()

func allocGenerator(n int, finalizable bool) *Generator {
	if finalizable {
		return &Generator{Frame: Frame{Regs: make([]py.Value, n)}}
	}
	g := generatorLayout.New()
	g.Regs = py.ValuesLayout.Make(n)
	return g
}

// callResumable calls a generator function or its asynchronous kin.
func (t *Thread) callResumable(fn *Function, args []py.Value, kwnames *py.Tuple, user Consumer) (py.Value, error) {
	mayBeForgotten := fn.Proc.Code.Flags&bc.Coroutine != 0 && user != AnAwait
	g := t.newGenerator(fn, mayBeForgotten)
	if err := t.Bind(&g.Frame, args, kwnames); err != nil {
		return py.Value{}, err
	}
	if mayBeForgotten {
		g.finalizeWhenDead() // to warn that it was never awaited
	}
	if t.OriginDepth > 0 && g.Type == CoroutineType {
		t.trackOrigin(g)
	}
	g.Private = user != Anyone
	return g.Value(), nil
}

// PushGenerator marks g as running and pushes its frame, leaving PC alone.
func (t *Thread) PushGenerator(g *Generator) {
	g.State, g.Gen = Running, g
	if h := g.Handling; h != nil {
		h.outer, t.Handled = t.Handled, h.own
	}
	t.Push(&g.Frame)
}

func (t *Thread) popGenerator(g *Generator) {
	if h := g.Handling; h != nil {
		t.Handled, h.outer = h.outer, nil
	}
	t.Frame, g.Back = g.Back, nil
	t.Depth--
}

// Suspend marks g, whose frame is innermost, as suspended and removes its frame.
func (t *Thread) Suspend(g *Generator) {
	t.popGenerator(g)
	g.State = Suspended
	if g.Proc.Code.needsClosing() {
		g.Gen = nil
		g.finalizeWhenDead()
	}
}

// Retire ends a generator that has returned to the instruction that resumed it.
func (g *Generator) Retire() {
	if g.State != Finished {
		g.finish()
	}
	if g.Private && g.Object == nil && g.async == nil && !g.Proc.Code.Guarded {
		g.Private, g.Func = false, nil
		g.link, g.Proc.spare = g.Proc.spare, g
	}
}

// finish ends a generator that is not on the chain.
func (g *Generator) finish() {
	g.State, g.Handling, g.link, g.level = Finished, nil, nil, 0
	if g.Object == nil {
		clear(g.Regs)
	} else {
		g.Object.finish()
	}
	if g.finalizable {
		g.finalizable = false
		py.ForgetFinalizer(g.Value())
	}
}

// ResumePC returns the pc after that at which g is suspended, or 0 if it has not started.
func (g *Generator) ResumePC() int { return g.PC + int(g.State) }

// resumable returns v if it is a plain generator that is ready to go on.
func resumable(v py.Value) *Generator {
	if g := py.Cast[Generator](v); v.Type() == GeneratorType && g.State <= Suspended {
		return g
	}
	return nil
}

// pushResumed pushes the frame of g, which is created or suspended, ready to go on with v.
func (t *Thread) pushResumed(g *Generator, v py.Value) error {
	if err := t.checkDepth(); err != nil {
		return err
	}
	switch {
	case g.State == Created && !v.IsNone():
		return t.Errorf(py.TypeError, "can't send non-None value to a just-started %s", g.kind())
	case g.State == Created:
		t.PushGenerator(g)
		return nil
	case g.link != nil && !t.Tracing && t.Depth+int(g.link.level) < t.Interp.RecursionLimit:
		g = t.pushChain(g)
	default:
		g.settle()
		t.PushGenerator(g)
	}
	if in := g.instr(); in.Op == bc.Yield {
		g.Regs[in.A] = v
		g.PC++
	} else {
		g.Regs[in.C] = v
	}
	return nil
}

func (g *Generator) kind() string {
	if g.Type == AsyncGeneratorType {
		return "async generator"
	}
	return g.Type.Name
}

// checkIdle fails if g is running, or is a coroutine that has finished.
func (t *Thread) checkIdle(g *Generator) error {
	switch {
	case g.State == Running:
		return t.Errorf(py.ValueError, "%s already executing", g.kind())
	case g.State == Finished && g.Type == CoroutineType:
		return t.Errorf(py.RuntimeError, "cannot reuse already awaited coroutine")
	}
	return nil
}

// Resume sends v to g. done is set if it returned the result rather than yielded it.
func (t *Thread) Resume(g *Generator, v py.Value) (result py.Value, done bool, err error) {
	if g.State > Suspended {
		if g.settle(); g.State > Suspended {
			return py.None, true, t.checkIdle(g)
		}
	}
	if g.Proc.Resumes[g.ResumePC()] != 0 && (g.State == Suspended || v.IsNone()) && t.mayCallCompiled() {
		if result, err = t.VM.JIT.Resume(t, g, v); !result.IsZero() || err != nil {
			if g.State == Running {
				g.finish()
			}
			return result, g.State == Finished, err
		}
	}
	if !v.IsNone() || !t.pushPlainResumed(g) {
		if err = t.pushResumed(g, v); err != nil {
			return py.Value{}, false, err
		}
	}
	result, err = t.start(&g.Frame)
	return result, g.State == Finished, err
}

// outcome turns a StopIteration into the value that it carries.
func outcome(v py.Value, err error) (result py.Value, done bool, _ error) {
	if err != nil && py.IsError(err, py.StopIteration) {
		return err.(*py.Exception).Field("value"), true, nil
	}
	return v, false, err
}

// StopIteration returns the exception that stands for returning v.
func (t *Thread) StopIteration(v py.Value) error {
	if v.IsNone() {
		return t.Raise(py.StopIteration)
	}
	return t.Raise(py.StopIteration, v)
}

// stopIfDone is the inverse of outcome.
func (t *Thread) stopIfDone(v py.Value, done bool, err error) (py.Value, error) {
	if done && err == nil {
		return py.Value{}, t.StopIteration(v)
	}
	return v, err
}
