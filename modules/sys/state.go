package sys

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
	"runtime/metrics"
)

// Leave the interpreter, by raising SystemExit.
//
//krait:func sys.exit(status=None, /)
func exit(t *py.Thread, status py.Value) error {
	switch {
	case status.IsNone():
		return t.Raise(py.SystemExit)
	case status.Type() == py.TupleType:
		return t.Raise(py.SystemExit, py.Cast[py.Tuple](status).Items()...)
	}
	return t.Raise(py.SystemExit, status)
}

// Return the exception being handled, or None.
//
//krait:func sys.exception()
func exception(t *py.Thread) *py.Exception { return t.Handled }

// Return the type, value and traceback of the exception being handled.
//
//krait:func sys.exc_info()
func excInfo(t *py.Thread) *py.Tuple {
	exc := t.Handled
	if exc == nil {
		return py.NewTuple(py.None, py.None, py.None)
	}
	return py.NewTuple(exc.Type.Value(), exc.Value(), exc.Traceback.Or(py.None))
}

func frameAt(t *py.Thread, depth int) *vm.Frame {
	f := vm.ThreadOf(t).CurrentFrame()
	for ; f != nil && depth > 0; depth-- {
		f = f.Caller()
	}
	return f
}

// Return the frame that is depth calls below the running one.
//
//krait:func sys._getframe(depth=0, /)
func getFrame(t *py.Thread, depth int) (py.Value, error) {
	f := frameAt(t, depth)
	if f == nil {
		return py.Value{}, t.Errorf(py.ValueError, "call stack is not deep enough")
	}
	return f.Escape().Value(), nil
}

//krait:func sys._getframemodulename(depth=0)
func getFrameModuleName(t *py.Thread, depth int) py.Value {
	if f := frameAt(t, depth); f != nil {
		return f.Proc.Globals.GetString("__name__").Or(py.None)
	}
	return py.None
}

//krait:func sys._current_frames()
func currentFrames(t *py.Thread) (*py.Dict, error) {
	frames := py.NewDict()
	for _, thread := range vm.ThreadOf(t).VM.Threads {
		if f := thread.CurrentFrame(); f != nil {
			if err := frames.Set(t, py.Int(thread.ID), f.Escape().Value()); err != nil {
				return nil, err
			}
		}
	}
	return frames, nil
}

// Return the greatest depth of calls.
//
//krait:func sys.getrecursionlimit()
func getRecursionLimit(t *py.Thread) int { return t.Interp.RecursionLimit }

// Set the greatest depth of calls.
//
//krait:func sys.setrecursionlimit(limit, /)
func setRecursionLimit(t *py.Thread, limit int) error {
	switch {
	case limit != int(int32(limit)):
		return t.Errorf(py.OverflowError, "Python int too large to convert to C int")
	case limit < 1:
		return t.Errorf(py.ValueError, "recursion limit must be greater or equal than 1")
	case limit <= t.Depth:
		return t.Errorf(py.RecursionError, "cannot set the recursion limit to %d at the recursion depth %d: the limit is too low", limit, t.Depth)
	}
	t.Interp.RecursionLimit = limit
	return nil
}

// minDigitLimit is the lowest limit on the digits of an int, apart from 0 for none.
const minDigitLimit = 640

// Return the most decimal digits that convert between int and str.
//
//krait:func sys.get_int_max_str_digits()
func getMaxDigits(t *py.Thread) int { return t.Interp.MaxStrDigits }

// Set the most decimal digits that convert between int and str; 0 is no limit.
//
//krait:func sys.set_int_max_str_digits(maxdigits)
func setMaxDigits(t *py.Thread, n int) error {
	if n != 0 && n < minDigitLimit {
		return t.Errorf(py.ValueError, "maxdigits must be >= %d or 0", minDigitLimit)
	}
	t.Interp.MaxStrDigits = n
	return nil
}

// Return the seconds for which a thread may run while another waits.
//
//krait:func sys.getswitchinterval()
func getSwitchInterval(t *py.Thread) float64 {
	return float64(vm.ThreadOf(t).VM.SwitchInterval.Load()/1e3) / 1e6
}

// Set the seconds for which a thread may run while another waits.
//
//krait:func sys.setswitchinterval(interval, /)
func setSwitchInterval(t *py.Thread, seconds float64) error {
	if !(seconds > 0) {
		return t.Errorf(py.ValueError, "switch interval must be strictly positive")
	}
	vm.ThreadOf(t).VM.SwitchInterval.Store(int64(min(max(seconds*1e6, 1), 1e15)) * 1e3)
	return nil
}

// Return the one str that stands for all that equal the given one.
//
//krait:func sys.intern(string, /)
func intern(t *py.Thread, s *py.Str) (*py.Str, error) {
	if s.Type != py.StrType {
		return nil, t.Errorf(py.TypeError, "can't intern subclass of string")
	}
	return py.InternStr(s), nil
}

//krait:func sys._is_interned(string, /)
func isInterned(s *py.Str) bool { return s.IsInterned() }

// Return the size of an object in bytes, as its __sizeof__ reports it.
//
//krait:func sys.getsizeof(object, default=?)
func getSizeOf(t *py.Thread, v, fallback py.Value) (py.Value, error) {
	size, err := t.SizeOf(v)
	if !fallback.IsZero() && py.IsError(err, py.TypeError) {
		return fallback, nil
	}
	return py.Result(py.Int(size), err)
}

// Return the number of references to an object, found by walking the heap.
//
//krait:func sys.getrefcount(object, /)
func getRefCount(t *py.Thread, v py.Value) int { return t.RefCount(v) }

// Return the encoding that str.encode uses by default.
//
//krait:func sys.getdefaultencoding()
func getDefaultEncoding() string { return "utf-8" }

// Return the encoding of file names.
//
//krait:func sys.getfilesystemencoding()
func getFilesystemEncoding() string { return "utf-8" }

// Return the error handler used for file names.
//
//krait:func sys.getfilesystemencodeerrors()
func getFilesystemErrors() string { return "surrogateescape" }

// Return whether the interpreter is shutting down.
//
//krait:func sys.is_finalizing()
func isFinalizing(t *py.Thread) bool { return vm.ThreadOf(t).VM.Finalizing }

//krait:func sys._is_gil_enabled()
func isGILEnabled() bool { return true }

// jitModule returns sys._jit. is_active is always false: it is for testing CPython itself.
func jitModule() py.Value {
	m := py.NewModule("sys._jit")
	for _, name := range []string{"is_available", "is_enabled", "is_active"} {
		m.Add(name, py.NewBuiltin(name, func(t *py.Thread, _ py.Value, _ []py.Value, _ *py.Tuple) (py.Value, error) {
			return py.Bool(name == "is_available" || name == "is_enabled" && vm.ThreadOf(t).VM.JIT != nil), nil
		}))
	}
	return m.Value()
}

// Return False: krait has neither remote debugging nor a trampoline for perf.
//
//krait:func sys.is_remote_debug_enabled()
//krait:func sys.is_stack_trampoline_active()
func unsupportedFeature() bool { return false }

// Return the number of objects on Go's heap.
//
//krait:func sys.getallocatedblocks()
func allocatedBlocks() py.Value {
	sample := []metrics.Sample{{Name: "/gc/heap/objects:objects"}}
	metrics.Read(sample)
	return py.Uint(sample[0].Value.Uint64())
}
