package vm

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	py "github.com/krait-lang/krait/objects"
)

// LibraryDir is the entry of sys.path that stands for krait's standard library:
// the native modules, the embedded ones and those borrowed from CPython.
const LibraryDir = "<krait>"

// IsEmbedded reports whether a file name is that of embedded source.
func IsEmbedded(filename string) bool { return strings.HasPrefix(filename, LibraryDir) }

// Location says where a module is.
type Location struct {
	Kind     LocationKind
	Filename string
	// PackageDirs is __path__, or nil if the module is not a package.
	PackageDirs []string
}

// LocationKind is the kind of a Location.
type LocationKind uint8

// The kinds of Location.
const (
	Missing LocationKind = iota
	Native
	SourceFile
	Namespace
	Archive  // the search reached a path entry that only importlib can read
	Compiled // a .pyc file without source, which is left to importlib too
)

// Unshadowable reports whether name is a module that CPython finds before it looks at sys.path.
func Unshadowable(name string) bool {
	switch name {
	case "abc", "atexit", "builtins", "codecs", "errno", "faulthandler", "gc", "genericpath", "importlib", "io",
		"itertools", "marshal", "os", "posix", "posixpath", "pwd", "runpy", "site", "stat", "sys", "time":
		return true
	}
	return name[0] == '_' && py.FindModuleDef(name) != nil
}

// find searches path, or sys.path if it is None, for a module.
func (t *Thread) find(name string, path py.Value) (Location, error) {
	var dirs []string
	topLevel := path.IsNone()
	if topLevel {
		if Unshadowable(name) {
			dirs = append(dirs, LibraryDir)
		}
		path = t.VM.Sys.GetString("path")
	}
	if !path.IsZero() {
		entries, err := t.Collect(path)
		if err != nil {
			return Location{}, err
		}
		for _, entry := range entries {
			if dir, ok := py.AsStr(entry); ok {
				dirs = append(dirs, dir.S)
			}
		}
	}
	if topLevel {
		dirs = append(dirs, LibraryDir) // even if the program has dropped it
	}
	var portions []string
	for _, dir := range dirs {
		switch loc := t.VM.FindIn(dir, name); loc.Kind {
		case Missing:
		case Namespace:
			portions = append(portions, loc.PackageDirs...)
		case Archive:
			if t.VM.loading["importlib"] == nil { // or else it is on its way to read this very archive
				return loc, nil
			}
		default:
			return loc, nil
		}
	}
	if portions != nil {
		return Location{Kind: Namespace, PackageDirs: portions}, nil
	}
	return Location{}, t.ModuleNotFound(name, dirs)
}

// ModuleNotFound returns the error for a module that is in none of dirs.
func (t *Thread) ModuleNotFound(name string, dirs []string) error {
	tail := name[strings.LastIndexByte(name, '.')+1:]
	for _, dir := range dirs {
		entries, _ := os.ReadDir(filepath.Join(dir, ".")) // an unreadable directory explains nothing
		for _, entry := range entries {
			if file := entry.Name(); strings.HasPrefix(file, tail+".") && strings.HasSuffix(file, ".so") {
				pkg, _, _ := strings.Cut(name, ".")
				return t.importError(py.ImportError, pkg+" needs the C extension "+name+", and krait cannot load C extensions",
					py.String(name), py.String(filepath.Join(dir, file)))
			}
		}
	}
	return t.notFound(name, "No module named "+py.QuoteStr(name)+t.libraryHint(name))
}

// FindIn looks for a module in one entry of a path.
func (vm *VM) FindIn(dir, name string) Location {
	tail := name[strings.LastIndexByte(name, '.')+1:]
	if tail == "" || strings.ContainsAny(tail, "/\x00") {
		return Location{}
	}
	if !IsEmbedded(dir) {
		dir, _ = Absolute(strings.TrimPrefix(dir, "./")) // a deleted directory holds nothing
		if info, err := os.Stat(dir); errors.Is(err, syscall.ENOTDIR) || err == nil && info.Mode().IsRegular() {
			return Location{Kind: Archive}
		} else if err != nil {
			return Location{}
		}
		return vm.findFile(strings.TrimRight(dir, "/") + "/" + tail)
	}
	if py.FindModuleDef(name) != nil {
		return Location{Kind: Native}
	}
	loc := vm.findFile(dir + "/" + tail)
	if loc.Kind == Missing && vm.BorrowedDir() != "" {
		if loc = vm.findFile(filepath.Join(vm.BorrowedDir(), dir[len(LibraryDir):], tail)); loc.Kind == Namespace {
			return Location{}
		}
	}
	return loc
}

// Absolute is filepath.Abs without the cleaning: link/.. need not be where link is.
func Absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	dir, err := os.Getwd()
	if err != nil || path == "" || path == "." {
		return dir, err
	}
	return strings.TrimSuffix(dir, "/") + "/" + path, nil
}

// findFile looks for a package directory at base, or a file beside it.
func (vm *VM) findFile(base string) Location {
	info, err := vm.stat(base)
	isDir := err == nil && info.IsDir()
	if isDir && vm.isFile(base+"/__init__.py") {
		return Location{SourceFile, base + "/__init__.py", []string{base}}
	}
	if vm.isFile(base + ".py") {
		return Location{Kind: SourceFile, Filename: base + ".py"}
	}
	if isDir && vm.isFile(base+"/__init__.pyc") {
		return Location{Compiled, base + "/__init__.pyc", []string{base}}
	}
	if vm.isFile(base + ".pyc") {
		return Location{Kind: Compiled, Filename: base + ".pyc"}
	}
	if isDir {
		return Location{Kind: Namespace, PackageDirs: []string{base}}
	}
	return Location{}
}

func (vm *VM) isFile(filename string) bool {
	info, err := vm.stat(filename)
	return err == nil && !info.IsDir()
}

func (vm *VM) stat(filename string) (fs.FileInfo, error) {
	if inside, ok := strings.CutPrefix(filename, LibraryDir+"/"); ok {
		return fs.Stat(vm.Config.Library, inside)
	}
	return os.Stat(filename)
}

// ReadFile returns the contents of an embedded or a real file.
func (vm *VM) ReadFile(filename string) ([]byte, error) {
	if inside, ok := strings.CutPrefix(filename, LibraryDir+"/"); ok {
		return fs.ReadFile(vm.Config.Library, inside)
	}
	return os.ReadFile(filename)
}
