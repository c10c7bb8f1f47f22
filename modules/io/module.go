// Package pyio is module _io: raw, buffered and text streams.
//
// Each layer talks to the one below through Python methods, as subclasses and
// user-made streams require, unless that layer is of the exact built-in type,
// which it then calls directly. Scripts rely on CPython closing a file as soon
// as it is dropped; unclosed.go makes that reliance safe.
package pyio

import py "github.com/krait-lang/krait/objects"

const defaultBufferSize = 128 << 10

// Module is _io.
//
//krait:module _io
var Module = &py.ModuleDef{Name: "_io", Doc: "The built-in streams behind module io.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	unsupported, err := t.NewClass("io.UnsupportedOperation", py.OSError, py.ValueError)
	if err != nil {
		return err
	}
	m.AddTypes(unsupported, py.BlockingIOError, ioBaseType, rawBaseType, bufferedBaseType, textBaseType,
		fileType, readerType, writerType, randomType, pairType, bytesIOType, textType, stringIOType, newlineDecoderType)
	m.Add("open", Open) // the very object that builtins has
	m.Add("DEFAULT_BUFFER_SIZE", py.Int(defaultBufferSize))
	return nil
}

// unsupported returns an io.UnsupportedOperation.
func unsupported(t *py.Thread, message string) error {
	class, err := t.ImportAttr("_io", "UnsupportedOperation")
	if err != nil {
		return err
	}
	return t.Raise(py.Cast[py.Type](class), py.String(message))
}

func call(t *py.Thread, v py.Value, method string, args ...py.Value) (py.Value, error) {
	return t.CallMethod(v, py.Intern(method), args...)
}

// run calls a method for its effect.
func run(t *py.Thread, v py.Value, method string, args ...py.Value) error {
	_, err := call(t, v, method, args...)
	return err
}

// ask calls a method that answers yes or no.
func ask(t *py.Thread, v py.Value, method string) (bool, error) {
	answer, err := call(t, v, method)
	if err != nil {
		return false, err
	}
	return t.Truth(answer)
}

func attr(t *py.Thread, v py.Value, name string) (py.Value, error) {
	return t.GetAttr(v, py.Intern(name))
}

// isClosed returns the truth of stream.closed.
func isClosed(t *py.Thread, stream py.Value) (bool, error) {
	switch stream.Type() {
	case fileType:
		return py.Cast[FileIO](stream).fd < 0, nil
	case readerType, writerType, randomType:
		if raw := py.Cast[Buffered](stream).raw; !raw.IsZero() {
			return isClosed(t, raw)
		}
	}
	closed, err := t.LookupAttr(stream, py.Intern("closed"))
	if err != nil || closed.IsZero() {
		return false, err
	}
	return t.Truth(closed)
}

func errClosed(t *py.Thread) error { return t.Errorf(py.ValueError, "I/O operation on closed file.") }

// optionalSize converts a size for which None means -1.
func optionalSize(t *py.Thread, v py.Value) (int, error) {
	switch {
	case v.IsNone():
		return -1, nil
	case !py.HasIndex(v):
		return 0, t.Errorf(py.TypeError, "argument should be integer or None, not '%s'", v.Type().Name)
	}
	return t.AsInt(v)
}

// chain returns the later of two errors, with the earlier as its context.
func chain(earlier, later error) error {
	if later == nil {
		return earlier
	}
	if e, ok := later.(*py.Exception); ok && earlier != nil && earlier != later {
		e.Context, _ = earlier.(*py.Exception)
	}
	return later
}

// reprAttrs returns "<type a=1 b=2>" for those of the attributes that exist.
func reprAttrs(t *py.Thread, stream py.Value, names ...string) (string, error) {
	if !t.EnterRepr(stream) {
		return "", t.Errorf(py.RuntimeError, "reentrant call inside %s.__repr__", stream.Type().Name)
	}
	defer t.LeaveRepr(stream)
	s := "<" + stream.Type().Name
	for _, name := range names {
		v, err := t.LookupAttr(stream, py.Intern(name))
		if py.IsError(err, py.ValueError) || err == nil && v.IsZero() {
			continue
		} else if err != nil {
			return "", err
		}
		repr, err := t.Repr(v)
		if err != nil {
			return "", err
		}
		s += " " + name + "=" + repr.S
	}
	return s + ">", nil
}
