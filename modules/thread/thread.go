// Package thread is the module _thread.
package thread

import (
	"syscall"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is _thread.
//
//krait:module _thread
var Module = &py.ModuleDef{Name: "_thread", Doc: "Threads and locks, on which module threading is built.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(lockType, rlockType, localType)
	m.Add("LockType", lockType.Value())
	m.Add("error", py.RuntimeError.Value())
	m.Add("TIMEOUT_MAX", py.Float(maxTimeout))
	m.Add("_stack_size", py.Int(0))
	return nil
}

// Call function(*args, **kwargs) in a new thread, and return its identifier.
//
//krait:func _thread.start_new_thread(function, args, kwargs=?, /)
func start(t *py.Thread, function, args, kwargs py.Value) (int, error) {
	var keywords *py.Dict
	switch {
	case !py.Callable(function):
		return 0, t.Errorf(py.TypeError, "first arg must be callable")
	case !args.Type().IsSubtype(py.TupleType):
		return 0, t.Errorf(py.TypeError, "2nd arg must be a tuple")
	case kwargs.IsZero():
	case !kwargs.Type().IsSubtype(py.DictType):
		return 0, t.Errorf(py.TypeError, "optional 3rd arg must be a dictionary")
	default:
		keywords = py.Cast[py.Dict](kwargs)
	}
	machine := vm.ThreadOf(t).VM
	if machine.Finalizing {
		return 0, t.Errorf(py.PythonFinalizationError, "can't create new thread at interpreter shutdown")
	}
	return machine.Go(func(t *vm.Thread) {
		if _, err := t.CallDict(function, py.Cast[py.Tuple](args).Items(), keywords); err != nil && !py.IsError(err, py.SystemExit) {
			t.Unraisable(err, "Exception ignored in thread started by "+t.Show(function), py.None)
		}
	}).ID, nil
}

// End the running thread, by raising SystemExit.
//
//krait:func _thread.exit()
func exit(t *py.Thread) error { return t.Raise(py.SystemExit) }

// Return the identifier of the running thread.
//
//krait:func _thread.get_ident()
//krait:func _thread.get_native_id()
func ident(t *py.Thread) int { return vm.ThreadOf(t).ID }

//krait:func _thread._get_main_thread_ident()
func mainIdent(t *py.Thread) int { return vm.ThreadOf(t).VM.Main.ID }

// Return the number of running threads besides the main one.
//
//krait:func _thread._count()
func count(t *py.Thread) int { return len(vm.ThreadOf(t).VM.Threads) - 1 }

//krait:func _thread.daemon_threads_allowed()
func daemonsAllowed() bool { return true }

// Act as if a signal had arrived in the main thread.
//
//krait:func _thread.interrupt_main(signum=2, /)
func interruptMain(t *py.Thread, sig int) error {
	if sig < 1 || sig >= vm.NumSignals {
		return t.Errorf(py.ValueError, "signal number out of range")
	}
	vm.ThreadOf(t).VM.Deliver(syscall.Signal(sig))
	return nil
}

// Set the stack size of new threads and return the old one. Stacks grow as needed whatever it is.
//
//krait:func _thread.stack_size(size=0, /)
func stackSize(t *py.Thread, size int) (py.Value, error) {
	if size < 0 {
		return py.Value{}, t.Errorf(py.ValueError, "size must be 0 or a positive value")
	} else if size > 0 && size < 1<<15 {
		return py.Value{}, t.Errorf(py.ValueError, "size not valid: %d bytes", size)
	}
	m, err := vm.ThreadOf(t).Import("_thread")
	if err != nil {
		return py.Value{}, err
	}
	old, err := t.GetAttr(m, py.Intern("_stack_size"))
	if err != nil {
		return py.Value{}, err
	}
	return old, t.SetAttr(m, py.Intern("_stack_size"), py.Int(size))
}
