package sys

import (
	"os"
	"strings"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Print the value of an interactive expression, and keep it as _.
//
//krait:func sys.displayhook(object, /)
func displayHook(t *py.Thread, v py.Value) error {
	if v.IsNone() {
		return nil
	}
	t.Interp.Builtins.SetString("_", py.None)
	stdout, err := vm.ThreadOf(t).RequireSys("stdout")
	if err != nil {
		return err
	}
	text, err := t.Repr(v)
	if err != nil {
		return err
	}
	for _, s := range []*py.Str{text, py.Char('\n')} {
		if _, err := t.CallMethod(stdout, py.Intern("write"), s.Value()); err != nil {
			return err
		}
	}
	t.Interp.Builtins.SetString("_", v)
	return nil
}

// Print an exception with its traceback to sys.stderr.
//
//krait:func sys.excepthook(exctype, value, traceback, /)
func exceptHook(t *py.Thread, _, value, traceback py.Value) {
	exc, ok := py.AsException(value)
	if !ok {
		vm.ThreadOf(t).WriteStderr("TypeError: print_exception(): Exception expected for value, " + value.Type().Name + " found\n")
		return
	}
	if exc.Traceback.Or(py.None).IsNone() && traceback.Type() == vm.TracebackType {
		exc.Traceback = traceback
	}
	vm.ThreadOf(t).Display(exc)
}

// Print an exception that could not be raised, such as one from __del__.
//
//krait:func sys.unraisablehook(unraisable, /)
func unraisableHook(t *py.Thread, args py.Value) error { return vm.ThreadOf(t).DisplayUnraisable(args) }

// Call the function that PYTHONBREAKPOINT names, by default pdb.set_trace.
//
//krait:func sys.breakpointhook(*args, **kws)
func breakpointHook(t *py.Thread, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	target := os.Getenv("PYTHONBREAKPOINT")
	if target == "" || vm.ThreadOf(t).VM.Config.IgnoreEnvironment {
		target = "pdb.set_trace"
	} else if target == "0" {
		return py.None, nil
	}
	module, name := "builtins", target
	if dot := strings.LastIndexByte(target, '.'); dot > 0 {
		module, name = target[:dot], target[dot+1:]
	}
	function, err := t.ImportAttr(module, name)
	switch {
	case err == nil:
		return t.CallKw(function, args, kwnames)
	case py.IsError(err, py.ImportError) || py.IsError(err, py.AttributeError):
		return py.None, t.Warn(py.RuntimeWarning, `Ignoring unimportable $PYTHONBREAKPOINT: "`+target+`"`)
	}
	return py.Value{}, err
}

// Install the function that is told of each call, line, return and exception.
//
//krait:func sys.settrace(function, /)
func setTrace(t *py.Thread, function py.Value) { vm.ThreadOf(t).SetTrace(function) }

// Return the function given to settrace.
//
//krait:func sys.gettrace()
func getTrace(t *py.Thread) py.Value { return vm.ThreadOf(t).Trace() }

// Install the function that is told of each call and return.
//
//krait:func sys.setprofile(function, /)
func setProfile(t *py.Thread, function py.Value) { vm.ThreadOf(t).SetProfile(function) }

// Return the function given to setprofile.
//
//krait:func sys.getprofile()
func getProfile(t *py.Thread) py.Value { return vm.ThreadOf(t).Profile() }

// Call a function with tracing on, from inside a trace function.
//
//krait:func sys.call_tracing(func, args, /)
func callTracing(t *py.Thread, function py.Value, args *py.Tuple) (py.Value, error) {
	return vm.ThreadOf(t).CallTracing(function, args.Items())
}

// Return the hooks that see async generators start and die.
//
//krait:func sys.get_asyncgen_hooks()
func getAsyncHooks(pt *py.Thread) py.Value {
	t := vm.ThreadOf(pt)
	return record("asyncgen_hooks", "firstiter finalizer", t.AsyncFirstIter.Or(py.None), t.AsyncFinalizer.Or(py.None))
}

// Set the hooks that see async generators start and die.
//
//krait:func sys.set_asyncgen_hooks(firstiter=?, finalizer=?)
func setAsyncHooks(pt *py.Thread, firstIter, finalizer py.Value) error {
	t := vm.ThreadOf(pt)
	set := func(name string, hook *py.Value, v py.Value) error {
		switch {
		case v.IsZero():
		case v.IsNone():
			*hook = py.Value{}
		case py.Callable(v):
			*hook = v
		default:
			return t.Errorf(py.TypeError, "callable %s expected, got %s", name, v.Type().Name)
		}
		return nil
	}
	if err := set("finalizer", &t.AsyncFinalizer, finalizer); err != nil {
		return err
	}
	return set("firstiter", &t.AsyncFirstIter, firstIter)
}

// Return how many frames a new coroutine records in cr_origin.
//
//krait:func sys.get_coroutine_origin_tracking_depth()
func getOriginDepth(t *py.Thread) int { return vm.ThreadOf(t).OriginDepth }

// Set how many frames a new coroutine records in cr_origin.
//
//krait:func sys.set_coroutine_origin_tracking_depth(depth)
func setOriginDepth(t *py.Thread, depth int) error {
	if depth < 0 {
		return t.Errorf(py.ValueError, "depth must be >= 0")
	}
	vm.ThreadOf(t).OriginDepth = depth
	return nil
}

// Add a function for sys.audit to call.
//
//krait:func sys.addaudithook(hook)
func addAuditHook(t *py.Thread, hook py.Value) {
	machine := vm.ThreadOf(t).VM
	machine.AuditHooks = append(machine.AuditHooks, hook)
}

// Pass an event to the audit hooks.
//
//krait:func sys.audit(event, /, *args)
func audit(t *py.Thread, event *py.Str, args []py.Value) error {
	for _, hook := range vm.ThreadOf(t).VM.AuditHooks {
		if _, err := t.Call(hook, event.Value(), py.NewTuple(args...).Value()); err != nil {
			return err
		}
	}
	return nil
}

// Pass an exception to sys.unraisablehook.
//
//krait:func sys._unraisable(exception, message, /)
func unraisable(t *py.Thread, exc *py.Exception, message string) { t.Unraisable(exc, message, py.None) }

//krait:func sys._settraceallthreads(function, /)
func setTraceEverywhere(t *py.Thread, function py.Value) {
	for _, thread := range vm.ThreadOf(t).VM.Threads {
		thread.SetTrace(function)
	}
}

//krait:func sys._setprofileallthreads(function, /)
func setProfileEverywhere(t *py.Thread, function py.Value) {
	for _, thread := range vm.ThreadOf(t).VM.Threads {
		thread.SetProfile(function)
	}
}
