package builtins

import (
	"strings"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

var (
	nameStdout   = py.Name{S: "stdout"}
	nameStdin    = py.Name{S: "stdin"}
	nameWrite    = py.Name{S: "write"}
	nameFlush    = py.Name{S: "flush"}
	nameReadline = py.Name{S: "readline"}
)

func stream(t *py.Thread, name *py.Name) (py.Value, error) {
	if file := vm.ThreadOf(t).VM.Sys.GetStr(name.Str()); !file.IsZero() {
		return file, nil
	}
	return vm.ThreadOf(t).RequireSys(name.S)
}

// write is file.write(str(v)).
func write(t *py.Thread, file, v py.Value) error {
	if text := pyio.AsText(file); text != nil {
		return text.WriteValue(t, v)
	}
	method, err := t.GetAttr(file, nameWrite.Str())
	if err != nil {
		return err
	}
	s, err := t.Str(v)
	if err == nil {
		_, err = t.Call(method, s.Value())
	}
	return err
}

func separator(t *py.Thread, what string, v py.Value, fallback byte) (py.Value, error) {
	if v.IsNone() {
		return py.Chars[fallback].Value(), nil
	}
	if _, ok := py.AsStr(v); !ok {
		return py.Value{}, t.Errorf(py.TypeError, "%s must be None or a string, not %s", what, v.Type().Name)
	}
	return v, nil
}

// Write the values to a file, by default sys.stdout, with sep between them and end after them.
//
//krait:func builtins.print(*args, sep=' ', end='\n', file=None, flush=False)
func printValues(t *py.Thread, args []py.Value, sep, end, file py.Value, flush bool) (err error) {
	if file.IsNone() {
		if file, err = stream(t, &nameStdout); err != nil || file.IsNone() {
			return err
		}
	}
	if sep, err = separator(t, "sep", sep, ' '); err != nil {
		return err
	}
	if end, err = separator(t, "end", end, '\n'); err != nil {
		return err
	}
	if text := pyio.AsText(file); text != nil && text.AppendLine(args, py.Cast[py.Str](sep), py.Cast[py.Str](end)) {
		err = text.EndWrite(t)
	} else {
		err = writeEach(t, file, args, sep, end)
	}
	if err == nil && flush {
		_, err = t.CallMethod(file, nameFlush.Str())
	}
	return err
}

func writeEach(t *py.Thread, file py.Value, args []py.Value, sep, end py.Value) error {
	for i, v := range args {
		if i > 0 {
			if err := write(t, file, sep); err != nil {
				return err
			}
		}
		if err := write(t, file, v); err != nil {
			return err
		}
	}
	return write(t, file, end)
}

// Write the prompt to sys.stdout, and return a line of sys.stdin without its newline.
//
//krait:func builtins.input(prompt=?, /)
func input(t *py.Thread, prompt py.Value) (*py.Str, error) {
	stdin, err := stream(t, &nameStdin)
	if err != nil {
		return nil, err
	}
	stdout, err := stream(t, &nameStdout)
	switch {
	case err != nil:
	case stdin.IsNone():
		err = t.Errorf(py.RuntimeError, "lost sys.stdin")
	case stdout.IsNone():
		err = t.Errorf(py.RuntimeError, "lost sys.stdout")
	case !prompt.IsZero():
		err = write(t, stdout, prompt)
	}
	if err != nil {
		return nil, err
	}
	if text := pyio.AsText(stdout); text != nil {
		_ = text.FlushLater(t)
	} else {
		_, _ = t.CallMethod(stdout, nameFlush.Str()) // a failure to show the prompt does not stop the reading
	}
	line, err := readLine(t, stdin)
	if err == nil && line == nil {
		err = t.Errorf(py.EOFError, "EOF when reading a line")
	}
	return line, err
}

// readLine returns a line without its newline, or nil at the end of the file.
func readLine(t *py.Thread, file py.Value) (*py.Str, error) {
	if text := pyio.AsText(file); text != nil {
		return text.Input(t)
	}
	line, err := t.CallMethod(file, nameReadline.Str())
	if err != nil {
		return nil, err
	}
	s, ok := py.AsStr(line)
	if !ok {
		return nil, t.Errorf(py.TypeError, "object.readline() returned non-string")
	}
	if s.N == 0 {
		return nil, nil
	}
	return s.Sub(strings.TrimSuffix(s.S, "\n")), nil
}
