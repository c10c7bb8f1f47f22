package objects

import "slices"

// Interp is the state that all Python threads share.
type Interp struct {
	RecursionLimit int
	Builtins       *Dict
	Modules        *Dict // sys.modules
	Runtime        Runtime
	// StackInUse, if it is set, measures the calling goroutine's stack in bytes.
	StackInUse func() uintptr
	// MaxStrDigits limits the digits of an int in decimal text. Zero is no limit.
	MaxStrDigits int
	// Numerals is how the locale writes numbers, or nil until one has been set.
	Numerals *Numerals

	// LocalsObservable trips when a program could tell that compiled code had
	// dropped a dead local variable: it mentions f_locals, or it has given an
	// instance a finalizer or a weak reference.
	LocalsObservable Latch
	// UsesWeakRefs is set once a program mentions them. Until then only the embedded
	// library has any, and does not mind when they are cleared.
	UsesWeakRefs bool
	// Exported trips when a memoryview is first made of an object that can be resized.
	Exported Latch
	// ManualCollection leaves cycles with finalizers to gc.collect.
	ManualCollection bool
	// CheckCodecNames looks up every encoding and error handler, even if it is not needed.
	CheckCodecNames bool

	exporters exporters
}

// Runtime is what built-in types need from the virtual machine above them.
type Runtime interface {
	// Import returns the module with the given absolute, dotted name.
	Import(t *Thread, name string) (Value, error)
	// Globals returns the globals of the running Python function, or nil.
	Globals(t *Thread) *Dict
	// Poll runs pending signal handlers and lets other threads run. Long native
	// loops call it now and then.
	Poll(t *Thread) error
	// TakeCtrlC takes a pending Ctrl-C if all that it would do is raise KeyboardInterrupt in t.
	TakeCtrlC(t *Thread) bool
	// Blocking runs f, which touches no Python object, while other threads run.
	Blocking(t *Thread, f func())
	// Importing reports whether the named module is being imported.
	Importing(t *Thread, name string) bool
	// SuperArgs returns the class and the first argument of the running method.
	SuperArgs(t *Thread) (*Type, Value, error)
	// Unraisable passes an exception that nobody can catch to sys.unraisablehook.
	// context may be empty and obj zero.
	Unraisable(t *Thread, err error, context string, obj Value)
	// Later has some Python thread call f soon. Any goroutine may call it.
	Later(f func(*Thread))
	// Roots visits the values in the frames of every thread.
	Roots(t *Thread, visit func(Value))
	// Variables yields the values of the variables in t's frames, innermost first, and their globals.
	Variables(t *Thread, yield func(Value) bool)
	// DropCaches forgets the references that no program can see, such as dead registers.
	DropCaches(t *Thread)
}

// Thread is the state of one Python thread.
type Thread struct {
	Interp *Interp
	// Depth counts the Python frames in progress.
	Depth int
	// Handled is the exception being handled, or nil. The VM maintains it, and
	// it becomes the context of each exception raised meanwhile.
	Handled *Exception

	nativeDepth int
	nesting     int       // see descend
	steps       uint8     // counts calls of Next
	args        []Value   // the arguments of calls from Go
	showing     []Value   // the containers whose repr is in progress
	held        []*Header // see hold
}

// NewInterp returns an interpreter without a Runtime and with empty builtins.
func NewInterp() *Interp {
	readyBuiltinTypes()
	collector.interp = &Interp{RecursionLimit: 1000, MaxStrDigits: DefaultMaxStrDigits, Builtins: NewDict(), Modules: NewDict()}
	return collector.interp
}

// NewThread returns a thread of the interpreter.
func (in *Interp) NewThread() *Thread { return &Thread{Interp: in} }

// As in CPython, recursion in native code does not count against the recursion
// limit but has a bound of its own. A program that raises the limit raises that
// bound too, as far as Go's stack allows, which can double up to 1 GiB.
const (
	minNativeDepth = 25_000
	// levelsPerFrame covers the native levels between two Python frames, compiled or not.
	levelsPerFrame = 4
	maxStackInUse  = 900 << 20
	levelsPerTrial = 1024 // of whether there is memory for more
)

// Enter starts a native call that may recurse over user data. where completes
// the error's message, as in " in comparison". If it succeeds, Leave must follow.
func (t *Thread) Enter(where string) error {
	if t.nativeDepth++; t.nativeDepth > minNativeDepth {
		return t.checkNativeDepth(where)
	}
	return nil
}

func (t *Thread) checkNativeDepth(where string) error {
	if t.nativeDepth/levelsPerFrame <= t.Interp.RecursionLimit && t.hasStackRoom(t.nativeDepth) {
		return nil
	}
	t.nativeDepth--
	return t.Errorf(RecursionError, "maximum recursion depth exceeded%s", where)
}

// hasStackRoom reports whether a recursion that has come to some level may go on.
func (t *Thread) hasStackRoom(level int) bool {
	if t.Interp.StackInUse == nil {
		return false
	}
	// A full stack is copied to one of twice the size.
	inUse := t.Interp.StackInUse()
	return inUse < maxStackInUse && (level%levelsPerTrial != 0 || fitsMemory(2*uint64(inUse), spareMemory))
}

// Leave ends the call that Enter started.
func (t *Thread) Leave() { t.nativeDepth-- }

// CPython has no check for recursion with small frames, such as through objects that wrap
// one another, and allows a depth far beyond minNativeDepth.
const minNesting, maxNesting = 100_000, 1_000_000

// descend is Enter for such recursion. If it succeeds, ascend must follow. Calling, hashing,
// stepping an iterator and getting an attribute do it for every type.
func (t *Thread) descend() bool {
	t.nesting++
	return t.nesting <= minNesting || t.checkNesting()
}

//go:noinline
func (t *Thread) checkNesting() bool {
	if t.nesting <= maxNesting && t.hasStackRoom(t.nesting) {
		return true
	}
	t.nesting--
	return false
}

// nested is descend for a slot that hands its work to the same slot of another object.
func nested[T any](t *Thread, delegate func() (T, error)) (result T, err error) {
	if !t.descend() {
		return result, t.tooDeep()
	}
	result, err = delegate()
	t.ascend()
	return result, err
}

func (t *Thread) ascend() { t.nesting-- }

func (t *Thread) tooDeep() error { return t.Errorf(RecursionError, "maximum recursion depth exceeded") }

// EnterRepr reports whether v's repr may start, which it may not within itself.
// If so, LeaveRepr must follow.
func (t *Thread) EnterRepr(v Value) bool {
	if slices.Contains(t.showing, v) {
		return false
	}
	t.showing = append(t.showing, v)
	return true
}

// LeaveRepr ends the repr of v.
func (t *Thread) LeaveRepr(v Value) {
	for i, shown := range slices.Backward(t.showing) {
		if shown == v {
			t.showing = slices.Delete(t.showing, i, i+1)
			return
		}
	}
}

// ImportAttr is "from module import name".
func (t *Thread) ImportAttr(module, name string) (Value, error) {
	m, err := t.Interp.Runtime.Import(t, module)
	if err != nil {
		return Value{}, err
	}
	return t.GetAttr(m, Intern(name))
}

// CallImported calls a function of a module.
func (t *Thread) CallImported(module, name string, args ...Value) (Value, error) {
	f, err := t.ImportAttr(module, name)
	if err != nil {
		return Value{}, err
	}
	return t.Call(f, args...)
}

// Warn issues a warning at the running line of Python.
func (t *Thread) Warn(category *Type, msg string) error {
	_, err := t.CallImported("warnings", "warn", String(msg), category.Value())
	return err
}

// Unraisable reports an exception that nobody can catch.
func (t *Thread) Unraisable(err error, context string, obj Value) {
	t.Interp.Runtime.Unraisable(t, err, context, obj)
}
