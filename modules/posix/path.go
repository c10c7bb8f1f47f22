package posix

import (
	"strings"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// path is an argument that names a file.
type path struct {
	name  string
	dir   int      // what a relative name starts from
	fd    int      // -1 unless the argument is a descriptor
	value py.Value // for error messages
}

// parsePath converts the argument called what, as in "stat: path", with its dir_fd.
func parsePath(t *py.Thread, v, dirFD py.Value, what string, allowFD bool) (p path, err error) {
	p = path{dir: unix.AT_FDCWD, fd: -1, value: v}
	if !dirFD.IsNone() {
		if !py.HasIndex(dirFD) {
			return p, t.Errorf(py.TypeError, "argument should be integer or None, not %s", dirFD.Type().ShortName())
		} else if p.dir, err = t.AsInt(dirFD); err != nil {
			return p, err
		}
	}
	if allowFD && py.HasIndex(v) {
		if v.IsBool() {
			if err := t.Warn(py.RuntimeWarning, "bool is used as a file descriptor"); err != nil {
				return p, err
			}
		}
		if p.fd, err = t.AsInt(v); err == nil && p.fd < 0 {
			err = t.OSError(unix.EBADF, v)
		} else if p.fd != int(int32(p.fd)) {
			err = t.Errorf(py.OverflowError, "fd is greater than maximum")
		}
		return p, err
	}
	if p.value, err = t.PathValue(v); err != nil {
		if method := v.Type().Lookup(py.Intern("__fspath__")); !method.IsZero() && !method.IsNone() {
			return p, err
		} else if allowFD {
			return p, t.Errorf(py.TypeError, "%s should be string, bytes, os.PathLike or integer, not %s", what, v.Type().ShortName())
		}
		return p, t.Errorf(py.TypeError, "%s should be string, bytes or os.PathLike, not %s", what, v.Type().ShortName())
	}
	if p.name, err = t.FSPath(p.value); err != nil && !py.IsError(err, py.UnicodeError) {
		err = t.Errorf(py.ValueError, "%s", strings.Replace(what, ": ", ": embedded null character in ", 1))
	}
	return p, err
}

// like returns a name as the type that p was given in.
func (p path) like(name string) py.Value {
	if p.value.Type().IsSubtype(py.BytesType) {
		return py.NewBytes([]byte(name))
	}
	return py.FSDecode(name).Value()
}

// withPath makes a system call on one file. Unclosed files are written out
// first, since the call may look at them or stamp them.
func withPath(t *py.Thread, v, dirFD py.Value, function string, allowFD bool, call func(p path) error) error {
	p, err := parsePath(t, v, dirFD, function+": path", allowFD)
	if err != nil {
		return err
	}
	if p.fd < 0 {
		pyio.FlushFiles(t)
	}
	return pyio.Failure(t, pyio.Syscall(t, func() error { return call(p) }), p.value)
}

// withPaths makes a system call on two files.
func withPaths(t *py.Thread, src, dst, srcDirFD, dstDirFD py.Value, function string, call func(src, dst path) error) error {
	from, err := parsePath(t, src, srcDirFD, function+": src", false)
	if err != nil {
		return err
	}
	to, err := parsePath(t, dst, dstDirFD, function+": dst", false)
	if err != nil {
		return err
	}
	pyio.FlushFiles(t)
	return pyio.Failure(t, pyio.Syscall(t, func() error { return call(from, to) }), from.value, to.value)
}

func noFollow(follow bool) int {
	if follow {
		return 0
	}
	return unix.AT_SYMLINK_NOFOLLOW
}

func fsPaths(t *py.Thread, iterable py.Value) (texts []string, err error) {
	err = t.Each(iterable, func(v py.Value) error {
		text, err := t.FSPath(v)
		texts = append(texts, text)
		return err
	})
	return texts, err
}

//krait:func posix.fspath(path)
func fspath(t *py.Thread, v py.Value) (py.Value, error) { return t.PathValue(v) }
