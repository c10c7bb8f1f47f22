package objects

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"
)

// The members of OSError. The last is characters_written, which has its own accessors.
const (
	osErrno = iota
	osStrerror
	osFilename
	osFilename2
	osWritten
)

func osErrorSubclass(errno syscall.Errno) *Type {
	switch errno {
	case syscall.EAGAIN, syscall.EALREADY, syscall.EINPROGRESS:
		return BlockingIOError
	case syscall.EPIPE, syscall.ESHUTDOWN:
		return BrokenPipeError
	case syscall.ECHILD:
		return ChildProcessError
	case syscall.ECONNABORTED:
		return ConnectionAbortedError
	case syscall.ECONNREFUSED:
		return ConnectionRefusedError
	case syscall.ECONNRESET:
		return ConnectionResetError
	case syscall.EEXIST:
		return FileExistsError
	case syscall.ENOENT:
		return FileNotFoundError
	case syscall.EISDIR:
		return IsADirectoryError
	case syscall.ENOTDIR:
		return NotADirectoryError
	case syscall.EINTR:
		return InterruptedError
	case syscall.EACCES, syscall.EPERM:
		return PermissionError
	case syscall.ESRCH:
		return ProcessLookupError
	case syscall.ETIMEDOUT:
		return TimeoutError
	}
	return OSError
}

// Strerror returns the C library's text for an error number.
func Strerror(errno syscall.Errno) string {
	if errno == 0 {
		return "Success"
	}
	text := strings.Replace(errno.Error(), "errno", "unknown error", 1)
	return strings.ToUpper(text[:1]) + text[1:]
}

// OSError turns an error from the operating system into an exception. It takes
// up to two file names. Nil and exceptions pass unchanged.
func (t *Thread) OSError(err error, filenames ...Value) error {
	var errno syscall.Errno
	switch _, isException := err.(*Exception); {
	case err == nil || isException:
		return err
	case errors.As(err, &errno):
	case errors.Is(err, fs.ErrNotExist):
		errno = syscall.ENOENT
	case errors.Is(err, fs.ErrClosed):
		errno = syscall.EBADF
	default:
		return t.Errorf(OSError, "%v", err)
	}
	args := []Value{Int(int(errno)), String(Strerror(errno))}
	if len(filenames) == 2 {
		filenames = []Value{filenames[0], None, filenames[1]} // the one between is winerror
	}
	return t.Raise(OSError, append(args, filenames...)...)
}

// parsesInInit reports whether a subclass of OSError overrides __init__ alone,
// whose arguments __new__ then cannot understand.
func parsesInInit(typ *Type) bool {
	return !sameFunc(typ.Init, OSError.Init) && sameFunc(typ.New, OSError.New)
}

//krait:slot OSError.New
func osErrorNew(t *Thread, typ *Type, args []Value, kwnames *Tuple) (*Exception, error) {
	if parsesInInit(typ) {
		return NewException(typ), nil
	}
	if typ == OSError && len(args) >= 2 && len(args) <= 5 && Unbox(args[0]).IsInt() {
		typ = osErrorSubclass(syscall.Errno(Unbox(args[0]).Int()))
	}
	e := NewException(typ)
	return e, parseOSError(t, e, args, kwnames)
}

//krait:slot OSError.Init
func osErrorInit(t *Thread, e *Exception, args []Value, kwnames *Tuple) error {
	if parsesInInit(e.Type) {
		return parseOSError(t, e, args, kwnames)
	}
	return nil
}

func parseOSError(t *Thread, e *Exception, args []Value, kwnames *Tuple) error {
	if err := e.init(t, args, kwnames); err != nil || len(args) < 2 || len(args) > 5 {
		return err
	}
	e.setField(osErrno, args[0])
	e.setField(osStrerror, args[1])
	if len(args) == 2 || args[2].IsNone() {
		return nil
	}
	if e.Type == BlockingIOError && (HasIndex(args[2]) || args[2].Type().Float != nil) {
		return osErrorSetWritten(t, e, args[2])
	}
	if e.setField(osFilename, args[2]); len(args) == 5 {
		e.setField(osFilename2, zeroIfNone(args[4]))
	}
	e.setArgs(args[:2])
	return nil
}

//krait:slot OSError.Str
func osErrorStr(t *Thread, e *Exception) (string, error) {
	errno, text := StrOf(e.field(osErrno).Or(None)), StrOf(e.field(osStrerror).Or(None))
	switch file, file2 := e.field(osFilename), e.field(osFilename2); {
	case !file.IsZero() && !file2.IsZero():
		return t.Sprintf("[Errno %v] %v: %v -> %v", errno, text, ReprOf(file), ReprOf(file2))
	case !file.IsZero():
		return t.Sprintf("[Errno %v] %v: %v", errno, text, ReprOf(file))
	case !e.field(osErrno).IsZero() && !e.field(osStrerror).IsZero():
		return t.Sprintf("[Errno %v] %v", errno, text)
	}
	s, err := e.str(t)
	return textOr(OrNone(s), ""), err
}

//krait:method OSError.__reduce__()
func osErrorReduce(e *Exception) *Tuple {
	args := e.Args
	switch file, file2 := e.field(osFilename), e.field(osFilename2); {
	case args.N != 2 || file.IsZero():
	case file2.IsZero():
		args = NewTuple(args.Items()[0], args.Items()[1], file)
	default:
		args = NewTuple(args.Items()[0], args.Items()[1], file, None, file2)
	}
	return e.reduceTo(args, e.dict)
}

//krait:getter OSError.characters_written
func osErrorWritten(t *Thread, e *Exception) (Value, error) {
	if n := e.field(osWritten); !n.IsZero() {
		return n, nil
	}
	return Value{}, t.Errorf(AttributeError, "characters_written")
}

//krait:setter OSError.characters_written
func osErrorSetWritten(t *Thread, e *Exception, v Value) (err error) {
	if v.IsZero() {
		_, err = osErrorWritten(t, e)
	} else {
		v, err = t.Index(v)
	}
	if err == nil {
		e.setField(osWritten, v)
	}
	return err
}
