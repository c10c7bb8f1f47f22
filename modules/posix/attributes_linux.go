package posix

// The extended attributes of files.

import (
	"strings"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// maxAttributeSize bounds a value, and the list of a file's names.
const maxAttributeSize = 1 << 16

// withAttribute makes a system call on a file, and on the attribute that name gives unless that is zero.
func withAttribute(t *py.Thread, file, name py.Value, function string, follow bool, call func(p path, name string) error) error {
	var attribute path
	if !name.IsZero() {
		var err error
		if attribute, err = parsePath(t, name, py.None, function+": attribute", false); err != nil {
			return err
		}
	}
	if py.HasIndex(file) && !follow {
		return t.Errorf(py.ValueError, "%s: cannot use fd and follow_symlinks together", function)
	}
	return withPath(t, file, py.None, function, true, func(p path) error { return call(p, attribute.name) })
}

//krait:func posix.getxattr(path, attribute, *, follow_symlinks=True)
func getAttribute(t *py.Thread, file, name py.Value, follow bool) ([]byte, error) {
	value, n := make([]byte, maxAttributeSize), 0
	err := withAttribute(t, file, name, "getxattr", follow, func(p path, name string) (err error) {
		switch {
		case p.fd >= 0:
			n, err = unix.Fgetxattr(p.fd, name, value)
		case follow:
			n, err = unix.Getxattr(p.name, name, value)
		default:
			n, err = unix.Lgetxattr(p.name, name, value)
		}
		return err
	})
	return append([]byte(nil), value[:max(n, 0)]...), err
}

//krait:func posix.setxattr(path, attribute, value, flags=0, *, follow_symlinks=True)
func setAttribute(t *py.Thread, file, name py.Value, value []byte, flags int, follow bool) error {
	return withAttribute(t, file, name, "setxattr", follow, func(p path, name string) error {
		switch {
		case p.fd >= 0:
			return unix.Fsetxattr(p.fd, name, value, flags)
		case follow:
			return unix.Setxattr(p.name, name, value, flags)
		}
		return unix.Lsetxattr(p.name, name, value, flags)
	})
}

//krait:func posix.removexattr(path, attribute, *, follow_symlinks=True)
func removeAttribute(t *py.Thread, file, name py.Value, follow bool) error {
	return withAttribute(t, file, name, "removexattr", follow, func(p path, name string) error {
		switch {
		case p.fd >= 0:
			return unix.Fremovexattr(p.fd, name)
		case follow:
			return unix.Removexattr(p.name, name)
		}
		return unix.Lremovexattr(p.name, name)
	})
}

//krait:func posix.listxattr(path=None, *, follow_symlinks=True)
func listAttributes(t *py.Thread, file py.Value, follow bool) (*py.List, error) {
	if file.IsNone() {
		file = py.String(".")
	}
	names, n := make([]byte, maxAttributeSize), 0
	err := withAttribute(t, file, py.Value{}, "listxattr", follow, func(p path, _ string) (err error) {
		switch {
		case p.fd >= 0:
			n, err = unix.Flistxattr(p.fd, names)
		case follow:
			n, err = unix.Listxattr(p.name, names)
		default:
			n, err = unix.Llistxattr(p.name, names)
		}
		return err
	})
	list := py.NewList()
	for name := range strings.FieldsFuncSeq(string(names[:max(n, 0)]), func(r rune) bool { return r == 0 }) {
		list.Append(py.FSDecode(name).Value())
	}
	return list, err
}
