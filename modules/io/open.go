package pyio

import (
	"cmp"
	"os"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// checkMode raises unless the arguments of open agree with each other.
func checkMode(t *py.Thread, mode string, buffering int, encoding, errors, newline *py.Str) error {
	kinds := 0
	for i, c := range mode {
		if !strings.ContainsRune("rwxabt+", c) || strings.ContainsRune(mode[:i], c) {
			return t.Errorf(py.ValueError, "invalid mode: '%s'", mode)
		} else if strings.ContainsRune("rwxa", c) {
			kinds++
		}
	}
	switch binary := strings.Contains(mode, "b"); {
	case binary && strings.Contains(mode, "t"):
		return t.Errorf(py.ValueError, "can't have text and binary mode at once")
	case kinds > 1:
		return t.Errorf(py.ValueError, "must have exactly one of create/read/write/append mode")
	case binary && encoding != nil:
		return t.Errorf(py.ValueError, "binary mode doesn't take an encoding argument")
	case binary && errors != nil:
		return t.Errorf(py.ValueError, "binary mode doesn't take an errors argument")
	case binary && newline != nil:
		return t.Errorf(py.ValueError, "binary mode doesn't take a newline argument")
	case binary && buffering == 1:
		return t.Warn(py.RuntimeWarning, "line buffering (buffering=1) isn't supported in binary mode, the default buffer size will be used")
	case !binary && buffering == 0:
		return t.Errorf(py.ValueError, "can't have unbuffered text I/O")
	}
	return nil
}

// Open a file and return a stream.
//
//krait:func _io.open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)
func open(t *py.Thread, file py.Value, mode string, buffering int, encoding, errors, newline *py.Str, closeFD bool, opener py.Value) (py.Value, error) {
	err := checkMode(t, mode, buffering, encoding, errors, newline)
	if err == nil && !py.HasIndex(file) {
		file, err = t.PathValue(file)
	}
	if err != nil {
		return py.Value{}, err
	}
	raw := fileNew(fileType, nil, nil)
	if err := fileInit(t, raw, file, strings.Replace(mode, "t", "", 1), closeFD, opener); err != nil || buffering == 0 {
		return raw.Value(), err
	}
	lineBuffering := buffering == 1 || buffering < 0 && !raw.named && IsTerminal(raw.fd)
	if buffering < 0 || buffering == 1 {
		buffering = max(min(raw.blockSize, 8<<20), defaultBufferSize)
	}
	buffer := bufferedNew(bufferTypeFor(raw), nil, nil)
	stream := buffer.Value()
	if err = bufferedInit(t, buffer, raw.Value(), buffering); err == nil && !strings.Contains(mode, "b") {
		text := textNew(textType, nil, nil)
		err = textInit(t, text, stream, encoding, errors, py.OrNone(newline), lineBuffering, false)
		text.mode = py.String(mode)
		stream = text.Value()
	}
	if err != nil {
		return py.Value{}, chain(err, raw.closeDescriptor(t))
	}
	return stream, nil
}

// Open is the function open, which module builtins has too.
var Open = (&py.Builtin{Header: py.Header{Type: py.BuiltinType}, Def: &openBuiltins[0], Self: py.None}).Value()

func bufferTypeFor(raw *FileIO) *py.Type {
	switch {
	case !raw.writable:
		return readerType
	case !raw.readable:
		return writerType
	}
	return randomType
}

//krait:func _io.open_code(path)
func openCode(t *py.Thread, path *py.Str) (py.Value, error) {
	return open(t, path.Value(), "rb", -1, nil, nil, nil, true, py.None)
}

//krait:func _io.text_encoding(encoding, stacklevel=2, /)
func textEncodingOrLocale(encoding py.Value, _ int) py.Value {
	if encoding.IsNone() {
		return py.String("locale")
	}
	return encoding
}

// StdStream returns the stream for descriptor 0, 1 or 2, or None if that is closed.
func StdStream(t *py.Thread, fd int, unbuffered bool) (py.Value, error) {
	mode := [...]string{"r", "w", "w"}[fd]
	raw := fileNew(fileType, nil, nil)
	if err := fileInit(t, raw, py.Int(fd), mode, false, py.None); py.IsError(err, py.OSError) {
		return py.None, nil
	} else if err != nil {
		return py.Value{}, err
	}
	raw.dict.SetString("name", py.String([...]string{"<stdin>", "<stdout>", "<stderr>"}[fd]))
	buffer := raw.Value()
	if fd == 0 || !unbuffered {
		b := bufferedNew(bufferTypeFor(raw), nil, nil)
		b.attach(buffer, defaultBufferSize, raw.readable, raw.writable)
		buffer = b.Value()
	}
	encoding, errors, _ := strings.Cut(os.Getenv("PYTHONIOENCODING"), ":")
	switch {
	case fd == 2:
		errors = "backslashreplace"
	case errors == "" && encoding == "" && isPlainLocale():
		errors = "surrogateescape"
	}
	f := textNew(textType, nil, nil)
	err := textInit(t, f, buffer, py.NewStr(cmp.Or(encoding, "utf-8")), py.NewStr(cmp.Or(errors, "strict")), py.String("\n"),
		!unbuffered && (fd == 2 || IsTerminal(fd)), unbuffered)
	f.mode = py.String(mode)
	return f.Value(), err
}

// isPlainLocale reports whether the locale is C or POSIX, in which the standard
// streams pass undecodable bytes through.
func isPlainLocale() bool {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"), "C")
	return name == "C" || name == "POSIX" || strings.HasPrefix(name, "C.")
}
