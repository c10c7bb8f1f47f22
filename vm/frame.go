package vm

import (
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Frame is one activation of a Proc.
type Frame struct {
	Proc *Proc
	Func *Function // nil for a module or class body
	Back *Frame
	PC   int
	Regs []py.Value
	// Gen is the generator that embeds the frame. A generator of Guarded code has
	// it set only while it runs, because Go finalises nothing that refers to itself.
	Gen *Generator
	// Self is the new instance, if the frame is the __init__ of a constructor call.
	Self py.Value
	// Locals is the locals mapping of a module or class body.
	Locals py.Value
	// Object is set once a program has seen the frame, which is then never reused.
	Object *FrameObject
	Role   Role
}

// Role tells Complete which special method a frame is running for its caller,
// where the caller's opcode leaves a choice. To go on after NotImplemented,
// Complete reads the instruction's operands again, so they must be intact.
type Role uint8

// The roles.
const (
	// Direct is the plain meaning of the opcode: a call, __add__ (also for +=),
	// __lt__, __bool__, __contains__, __getitem__, a property and so on.
	Direct      Role = iota
	Inplace          // __iadd__
	Reflected        // __radd__, or __gt__ of the right operand for <
	Length           // __len__, for a call of len or a truth test
	Negated          // __eq__, for !=
	Constructor      // __new__, for a call of a class
)

// The roles of a generator's frame, by how it ended.
const (
	returned = Constructor + 1 + iota
	yielded
)

// minRegs is the least capacity of a pooled frame, so that it seldom has to grow.
const minRegs = 16

// NewFrame returns a frame at PC 0 with every register unbound. fn may be nil.
func (t *Thread) NewFrame(p *Proc, fn *Function) *Frame {
	p.Link(t)
	f := t.free
	if f != nil && cap(f.Regs) >= p.numRegs {
		t.free = f.Back
	} else {
		f = t.allocFrame(p.numRegs)
	}
	f.Proc, f.Func, f.PC, f.Regs = p, fn, 0, f.Regs[:p.numRegs]
	return f
}

// allocFrame replaces the first free frame, if there is one, by a larger one.
func (t *Thread) allocFrame(n int) *Frame {
	if t.free != nil {
		t.free = t.free.Back
	}
	if n > minRegs {
		return &Frame{Regs: make([]py.Value, n)}
	}
	block := new(struct {
		Frame
		regs [minRegs]py.Value
	})
	block.Regs = block.regs[:]
	return &block.Frame
}

// Recycle makes a frame that is not on the chain available to NewFrame.
func (t *Thread) Recycle(f *Frame) {
	if f.Object != nil {
		f.Object.finish()
		return
	}
	clear(f.Regs)
	f.Func, f.Self, f.Locals, f.Role = nil, py.Value{}, py.Value{}, Direct
	f.Back, t.free = t.free, f
}

// Push makes f the innermost frame and counts it in t.Depth, without checking the limit.
func (t *Thread) Push(f *Frame) {
	f.Back, t.Frame = t.Frame, f
	t.Depth++
}

// Pop removes the innermost frame and recycles it. A generator's frame finishes the generator.
func (t *Thread) Pop() {
	f := t.Frame
	if g := f.Gen; g != nil {
		t.popGenerator(g)
		g.finish()
		return
	}
	t.Frame = f.Back
	t.Depth--
	t.Recycle(f)
}

// checkDepth fails if there is no room for another frame.
func (t *Thread) checkDepth() error {
	if t.Depth >= t.Interp.RecursionLimit {
		return t.checkVisibleDepth()
	}
	return nil
}

// checkVisibleDepth leaves out the frames of twins, which CPython does not have.
// It counts them on reaching the limit, and again when it has used up that many.
func (t *Thread) checkVisibleDepth() error {
	limit := t.Interp.RecursionLimit
	if t.Depth == limit || t.Depth >= limit+t.hiddenFrames {
		t.hiddenFrames = 0
		if t.VM.twins != nil {
			t.CurrentFrame()
			for f := t.Frame; f != nil; f = f.Back {
				if f.Proc.Code.Hidden {
					t.hiddenFrames++
				}
			}
		}
	}
	if t.Depth >= limit+t.hiddenFrames {
		return t.Errorf(py.RecursionError, "maximum recursion depth exceeded")
	}
	return nil
}

// CurrentFrame returns the innermost frame that programs can see, or nil.
// Whatever reads the chain on a program's behalf starts here.
func (t *Thread) CurrentFrame() *Frame {
	if t.VM.JIT != nil {
		t.VM.JIT.Materialize(t)
	}
	return visible(t.Frame)
}

// Caller returns the nearest frame that programs can see outside f, or nil.
func (f *Frame) Caller() *Frame { return visible(f.Back) }

func visible(f *Frame) *Frame {
	for f != nil && f.Proc.Code.Hidden {
		f = f.Back
	}
	return f
}

// Line returns the line that f is running.
func (f *Frame) Line() int { return f.Proc.Code.lineAt(f.PC) }

// copyClosure fills the registers of the free variables.
func (f *Frame) copyClosure(closure *py.Tuple) {
	if closure != nil {
		py.CopyValues(f.Regs[f.Proc.Code.FirstFree:], closure.Items())
	}
}

// pushCall binds the arguments and pushes the frame of a function that is not a generator.
func (t *Thread) pushCall(fn *Function, args []py.Value, kwnames *py.Tuple) error {
	if kwnames == nil && t.pushPlainCall(fn, unsafe.SliceData(args), len(args)) != nil {
		return nil
	}
	if err := t.checkDepth(); err != nil {
		return err
	}
	f := t.NewFrame(fn.Proc, fn)
	if err := t.Bind(f, args, kwnames); err != nil {
		t.Recycle(f)
		return err
	}
	t.Push(f)
	return nil
}

// RunCode runs a module body, a class body or the code given to eval. closure may be nil.
func (t *Thread) RunCode(p *Proc, locals py.Value, closure *py.Tuple) (py.Value, error) {
	if p.Code.Flags&bc.Resumable != 0 || p.Code.NumParams() > 0 {
		result, err := t.Call(NewFunction(p, closure).Value())
		if err == nil && p.Code.Flags&bc.Resumable != 0 && p.Code.Flags&bc.Optimized == 0 {
			py.Cast[Generator](result).Locals = locals // top-level await
		}
		return result, err
	}
	if err := t.checkDepth(); err != nil {
		return py.Value{}, err
	}
	f := t.NewFrame(p, nil)
	if p.Code.Flags&bc.Optimized == 0 {
		f.Locals = locals
	}
	f.copyClosure(closure)
	t.Push(f)
	return t.start(f)
}

// Stage returns the method of an operator that a frame in this role runs.
func (r Role) Stage() py.Stage {
	switch r {
	case Inplace:
		return py.InplaceStage
	case Reflected:
		return py.RightStage
	}
	return py.LeftStage
}
