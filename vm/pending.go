package vm

import py "github.com/krait-lang/krait/objects"

type (
	functionAttrs struct{}
	handling      struct{}
	// FrameObject is a Python frame object.
	FrameObject struct{ py.Header }
)

// The types.
var (
	CodeType           = &py.Type{Name: "code"}
	FunctionType       = &py.Type{Name: "function"}
	GeneratorType      = &py.Type{Name: "generator"}
	CoroutineType      = &py.Type{Name: "coroutine"}
	AsyncGeneratorType = &py.Type{Name: "async_generator"}
)

// Load converts the constants and names, once.
func (c *Code) Load(t *Thread) { panic("pending") }

// Link prepares p to run, once. Making a frame does it.
func (p *Proc) Link(t *Thread) { panic("pending") }

// Clone returns a Proc of the same code and globals with fresh caches and counters.
func (p *Proc) Clone() *Proc { panic("pending") }

// Global returns the cells of Code.Names[i]; ok is false if the globals or builtins are not exact dicts.
func (p *Proc) Global(i int32) (ref GlobalRef, ok bool) { panic("pending") }

// Child returns the Proc that MakeFunction uses for Code.Consts[i].
func (p *Proc) Child(t *Thread, i int32) *Proc { panic("pending") }

// Twin returns the function that the call at pc runs in place of callee, or nil if
// it runs callee itself. args includes self for a method; the twin takes the same arguments.
func (p *Proc) Twin(t *Thread, pc int, callee py.Value, args []py.Value, kwnames *py.Tuple) *Function {
	panic("pending")
}

// NewFunction returns a function; closure may be nil.
func NewFunction(p *Proc, closure *py.Tuple) *Function { panic("pending") }

// PlanCall returns the plan for npos positional arguments followed by kwnames, or the call's TypeError.
func (t *Thread) PlanCall(fn *Function, npos int, kwnames *py.Tuple) (*Plan, error) {
	panic("pending")
}

// NewFrame returns a frame at PC 0 with every register unbound. fn may be nil.
func (t *Thread) NewFrame(p *Proc, fn *Function) *Frame { panic("pending") }

// Push makes f the innermost frame and counts it in t.Depth, without checking the limit.
func (t *Thread) Push(f *Frame) { panic("pending") }

// Pop removes the innermost frame and recycles it. A generator's frame finishes the generator.
func (t *Thread) Pop() { panic("pending") }

// CurrentFrame returns the innermost frame that programs can see, after JIT.Materialize.
func (t *Thread) CurrentFrame() *Frame { panic("pending") }

// NewGenerator returns a generator in state Created with every register unbound.
func (t *Thread) NewGenerator(fn *Function) *Generator { panic("pending") }

// PushGenerator marks g as running and pushes its frame, leaving PC alone.
func (t *Thread) PushGenerator(g *Generator) { panic("pending") }

// Suspend marks g, whose frame is innermost, as suspended and removes its frame.
func (t *Thread) Suspend(g *Generator) { panic("pending") }

// Resume sends v to g. done is set if it returned the result rather than yielded it.
func (t *Thread) Resume(g *Generator, v py.Value) (result py.Value, done bool, err error) {
	panic("pending")
}

// Run goes on from t.Frame and its PC, first raising err there if it is not nil,
// until base returns, yields or raises. base has then been removed from the chain.
func (t *Thread) Run(base *Frame, err error) (py.Value, error) { panic("pending") }

// Complete finishes the instruction at f.PC from the result of a frame that it called.
func (t *Thread) Complete(f *Frame, result py.Value, role Role) error { panic("pending") }

// Step executes the instruction at f.PC, which is not Loop, Return, Yield or YieldFrom,
// and on success sets f.PC to the next one to run. f need not be on the chain.
func (t *Thread) Step(f *Frame) error { panic("pending") }

// Poll serves VM.Interrupt: signal handlers, finalizers and thread switches.
func (t *Thread) Poll() error { panic("pending") }

// Unpack fills dst with the items of v.
func (t *Thread) Unpack(v py.Value, dst []py.Value) error { panic("pending") }

// UnpackTuple returns a tuple of the n items of v, or Unpack's error.
func (t *Thread) UnpackTuple(v py.Value, n int) (*py.Tuple, error) { panic("pending") }

// GetSlice is v[start:stop:step].
func (t *Thread) GetSlice(v, start, stop, step py.Value) (py.Value, error) { panic("pending") }

// SetSlice is v[start:stop:step] = x.
func (t *Thread) SetSlice(v, start, stop, step, x py.Value) error { panic("pending") }

// LoadMethod returns a function and v, or v.name and the zero Value.
func (t *Thread) LoadMethod(v py.Value, name *py.Str) (callee, self py.Value, err error) {
	panic("pending")
}

// LoadSuperMethod is LoadMethod on super(class, self).
func (t *Thread) LoadSuperMethod(class, self py.Value, name *py.Str) (callee, bound py.Value, err error) {
	panic("pending")
}

// FormatValue is the Format instruction.
func (t *Thread) FormatValue(v py.Value, conversion uint8, spec *py.Str) (py.Value, error) {
	panic("pending")
}

// BuildString concatenates strs.
func BuildString(parts []py.Value) py.Value { panic("pending") }

// CallEx is callee(*args, **kwargs); kwargs may be nil.
func (t *Thread) CallEx(callee, args py.Value, kwargs *py.Dict) (py.Value, error) { panic("pending") }
