package vm

import (
	"fmt"
	"os"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

var (
	nameWrite = py.Name{S: "write"}
	nameFlush = py.Name{S: "flush"}
)

// WriteStderr writes to sys.stderr, or failing that to the process's standard error.
func (t *Thread) WriteStderr(text string) {
	if file := t.VM.Sys.GetString("stderr"); file.IsNone() {
		return
	} else if !file.IsZero() {
		if _, err := t.CallMethod(file, nameWrite.Str(), py.String(text)); err == nil {
			_ = t.Flush("stderr")
			return
		}
	}
	fmt.Fprint(os.Stderr, text)
}

// Flush flushes one of the standard streams of sys, if it is open.
func (t *Thread) Flush(stream string) error {
	file := t.VM.Sys.GetString(stream).Or(py.None)
	if closed, _ := t.LookupAttr(file, py.Intern("closed")); file.IsNone() || closed == py.True {
		return nil
	}
	_, err := t.CallMethod(file, nameFlush.Str())
	return err
}

// Display prints an exception with its traceback and its causes to sys.stderr.
func (t *Thread) Display(exc *py.Exception) {
	_ = t.Flush("stdout")
	file := t.VM.Sys.GetString("stderr")
	if file.IsNone() {
		return
	}
	print, err := t.ImportAttr("traceback", "_print_exception_bltin")
	if err == nil && !file.IsZero() {
		if _, err = t.Call(print, exc.Value()); err == nil {
			_ = t.Flush("stderr")
			return
		}
	}
	t.WriteStderr(t.Describe(exc))
}

// Describe formats an exception and its traceback without running module traceback,
// for when that cannot be loaded or fails.
func (t *Thread) Describe(exc *py.Exception) string {
	var b strings.Builder
	tb := TracebackOf(exc)
	if tb != nil {
		b.WriteString("Traceback (most recent call last):\n")
	}
	for ; tb != nil; tb = tb.Next {
		code, line := tb.Frame.Frame.Proc.Code, tracebackLine(tb)
		fmt.Fprintf(&b, "  File \"%s\", line %d, in %s\n", code.Filename, line, code.Name)
		data, _ := t.VM.ReadFile(code.Filename) // code without a file shows no source
		if lines := strings.Split(string(data), "\n"); len(data) > 0 && 0 < line && line <= len(lines) {
			fmt.Fprintf(&b, "    %s\n", strings.TrimSpace(lines[line-1]))
		}
	}
	b.WriteString(exc.Type.FullName())
	if msg := t.text(exc.Value()); msg != "" {
		b.WriteString(": " + msg)
	}
	return b.String() + "\n"
}

// ReportUncaught passes an exception that ended a program to sys.excepthook. It
// returns the SystemExit that the hook raised, if it did.
func (t *Thread) ReportUncaught(err error) error {
	exc := t.ExceptionOf(err)
	info := []py.Value{exc.Type.Value(), exc.Value(), exc.Traceback.Or(py.None)}
	for i, name := range []string{"last_type", "last_value", "last_traceback"} {
		t.VM.Sys.SetString(name, info[i])
	}
	t.VM.Sys.SetString("last_exc", exc.Value())
	hook := t.VM.Sys.GetString("excepthook")
	if hook.IsZero() {
		t.WriteStderr("sys.excepthook is missing\n")
		t.Display(exc)
		return nil
	}
	if _, err = t.Call(hook, info...); err == nil || py.IsError(err, py.SystemExit) {
		return err
	}
	t.WriteStderr("Error in sys.excepthook:\n")
	t.Display(t.ExceptionOf(err))
	t.WriteStderr("\nOriginal exception was:\n")
	t.Display(exc)
	return nil
}

// reportUnraisable passes an exception that has nowhere to go to sys.unraisablehook.
func (t *Thread) reportUnraisable(exc *py.Exception, context string, obj py.Value) {
	vm := t.VM
	if vm.unraisableArgs == nil {
		vm.unraisableArgs = py.NewStructSeqType("UnraisableHookArgs", 5, "exc_type", "exc_value", "exc_traceback", "err_msg", "object")
	}
	if f := t.CurrentFrame(); f != nil && TracebackOf(exc) == nil {
		addTraceback(exc, f)
	}
	message := py.None
	if context != "" {
		message = py.String(context)
	}
	args := py.NewStructSeq(vm.unraisableArgs, exc.Type.Value(), exc.Value(), exc.Traceback.Or(py.None), message, obj.Or(py.None))
	if hook := vm.Sys.GetString("unraisablehook").Or(py.None); hook.IsNone() {
		_ = t.DisplayUnraisable(args)
	} else if _, err := t.Call(hook, args); err != nil {
		t.WriteStderr("Exception ignored in sys.unraisablehook: " + t.Show(hook) + "\n" + t.Describe(t.ExceptionOf(err)))
	}
}

// DisplayUnraisable is the default sys.unraisablehook.
func (t *Thread) DisplayUnraisable(args py.Value) error {
	if args.Type() != t.VM.unraisableArgs {
		return t.Errorf(py.TypeError, "sys.unraisablehook argument type must be UnraisableHookArgs")
	}
	fields := py.Cast[py.Tuple](args).Items()
	heading := t.text(fields[3]) + ":"
	if fields[3].IsNone() {
		heading = "Exception ignored in:"
	}
	if obj := fields[4]; !obj.IsNone() {
		heading += " " + t.Show(obj)
	}
	t.WriteStderr(heading + "\n" + t.Describe(py.Cast[py.Exception](fields[1])))
	return nil
}
