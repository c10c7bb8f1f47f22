package objects

// Interp is the state that all Python threads share.
type Interp struct {
	RecursionLimit int
	Builtins       *Dict
	Modules        *Dict // sys.modules
	Runtime        Runtime
	// MaxStrDigits limits the digits of an int in decimal text. Zero is no limit.
	MaxStrDigits int

	// LocalsObservable trips when a program could tell that compiled code had
	// dropped a dead local variable: it mentions f_locals, or it has given an
	// instance a finalizer or a weak reference.
	LocalsObservable Latch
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
	// Blocking runs f, which touches no Python object, while other threads run.
	Blocking(t *Thread, f func())
}

// Thread is the state of one Python thread.
type Thread struct {
	Interp *Interp
	// Depth counts the Python frames and recursive native calls in progress.
	Depth int
	// Handled is the exception being handled, or nil. The VM maintains it, and
	// it becomes the context of each exception raised meanwhile.
	Handled *Exception
}
