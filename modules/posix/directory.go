package posix

import (
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// readDir returns a directory's entries in the order that the system gives them.
func readDir(t *py.Thread, v py.Value, function string) (p path, entries []fs.DirEntry, err error) {
	if v.IsNone() {
		v = py.String(".")
	}
	if p, err = parsePath(t, v, py.None, function+": path", true); err != nil {
		return p, nil, err
	}
	dir, name := p.dir, p.name
	if p.fd >= 0 {
		dir, name = p.fd, "."
	}
	fd, err := pyio.OpenFD(t, dir, name, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err == nil {
		file := os.NewFile(uintptr(fd), name)
		defer func() { _ = file.Close() }()
		entries, err = file.ReadDir(-1)
	}
	return p, entries, pyio.Failure(t, err, p.value)
}

//krait:func posix.listdir(path=None)
func listdir(t *py.Thread, v py.Value) (*py.List, error) {
	p, entries, err := readDir(t, v, "listdir")
	names := py.NewList()
	for _, entry := range entries {
		names.Append(p.like(entry.Name()))
	}
	return names, err
}

// scanner is the iterator of scandir. It holds no descriptor.
type scanner struct {
	py.Header
	dir     path
	entries []fs.DirEntry
}

//krait:type scanner
var scannerType = &py.Type{Name: "posix.ScandirIterator"}

//krait:func posix.scandir(path=None)
func scandir(t *py.Thread, v py.Value) (*scanner, error) {
	p, entries, err := readDir(t, v, "scandir")
	return &scanner{py.Header{Type: scannerType}, p, entries}, err
}

//krait:slot ScandirIterator.Next
func (s *scanner) next() py.Value {
	if len(s.entries) == 0 {
		return py.Value{}
	}
	entry, full, dirFD := s.entries[0], s.entries[0].Name(), s.dir.value
	if s.entries = s.entries[1:]; s.dir.fd < 0 {
		full, dirFD = strings.TrimSuffix(s.dir.name, "/")+"/"+full, py.None
	}
	return (&dirEntry{Header: py.Header{Type: dirEntryType}, name: s.dir.like(entry.Name()), path: s.dir.like(full), dirFD: dirFD, kind: entry.Type()}).Value()
}

//krait:method ScandirIterator.close()
func (s *scanner) close() { s.entries = nil }

//krait:method ScandirIterator.__enter__()
func (s *scanner) enter() *scanner { return s }

//krait:method ScandirIterator.__exit__(*exc_info)
func (s *scanner) exit([]py.Value) { s.close() }

type dirEntry struct {
	py.Header
	name, path, dirFD py.Value
	kind              fs.FileMode
	stats             [2]py.Value // of the entry, and of what it links to
}

//krait:type dirEntry
var dirEntryType = &py.Type{Name: "posix.DirEntry", Flags: py.Generic}

//krait:getter DirEntry.name
func (e *dirEntry) getName() py.Value { return e.name }

//krait:getter DirEntry.path
//krait:method DirEntry.__fspath__()
func (e *dirEntry) getPath() py.Value { return e.path }

//krait:slot DirEntry.Repr
func (e *dirEntry) repr(t *py.Thread) (string, error) {
	name, err := t.Repr(e.name)
	if err != nil {
		return "", err
	}
	return "<DirEntry " + name.S + ">", nil
}

//krait:method DirEntry.is_symlink()
func (e *dirEntry) isSymlink() bool { return e.kind == fs.ModeSymlink }

//krait:method DirEntry.is_junction()
func (e *dirEntry) isJunction() bool { return false }

//krait:method DirEntry.stat(*, follow_symlinks=True)
func (e *dirEntry) stat(t *py.Thread, follow bool) (py.Value, error) {
	follow = follow && e.isSymlink()
	cached := &e.stats[py.Bool(follow).Int()]
	if cached.IsZero() {
		st, err := stat(t, e.path, e.dirFD, follow)
		if err != nil {
			return py.Value{}, err
		}
		*cached = st
	}
	return *cached, nil
}

//krait:method DirEntry.inode()
func (e *dirEntry) inode(t *py.Thread) (py.Value, error) {
	st, err := e.stat(t, false)
	if err != nil {
		return py.Value{}, err
	}
	return py.Cast[py.Tuple](st).Items()[1], nil
}

func (e *dirEntry) is(t *py.Thread, follow bool, kind fs.FileMode, format int64) (bool, error) {
	if !follow || !e.isSymlink() {
		return e.kind == kind, nil
	}
	st, err := e.stat(t, true)
	if py.IsError(err, py.FileNotFoundError) {
		return false, nil
	}
	return err == nil && py.Cast[py.Tuple](st).Items()[0].Int()&unix.S_IFMT == format, err
}

//krait:method DirEntry.is_dir(*, follow_symlinks=True)
func (e *dirEntry) isDir(t *py.Thread, follow bool) (bool, error) {
	return e.is(t, follow, fs.ModeDir, unix.S_IFDIR)
}

//krait:method DirEntry.is_file(*, follow_symlinks=True)
func (e *dirEntry) isFile(t *py.Thread, follow bool) (bool, error) {
	return e.is(t, follow, 0, unix.S_IFREG)
}
