// Package imp is the module _imp, through which importlib reaches the VM's own
// finder, loader and bytecode cache.
package imp

import (
	"archive/zip"
	"io/fs"
	"strings"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is _imp.
//
//krait:module _imp
var Module = &py.ModuleDef{Name: "_imp", Doc: "The native part of importlib.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.Add("LIBRARY", py.String(vm.LibraryDir))
	m.Add("NATIVE", py.Int(int(vm.Native)))
	m.Add("SOURCE", py.Int(int(vm.SourceFile)))
	m.Add("NAMESPACE", py.Int(int(vm.Namespace)))
	m.Add("COMPILED", py.Int(int(vm.Compiled)))
	m.Add("ARCHIVE", py.Int(int(vm.Archive)))
	return nil
}

// Have new modules loaded by find_and_load(name, path).
//
//krait:func _imp.install(find_and_load, /)
func install(t *py.Thread, f py.Value) { vm.ThreadOf(t).VM.FindAndLoad = f }

// Look for a module in one directory. Return its kind, its file and its __path__.
//
// importLock returns the lock with which packaging tools guard their changes to
// the import system. Imports themselves lock each module separately.
func importLock(t *py.Thread) (py.Value, error) {
	return t.ImportAttr("importlib._bootstrap", "_tools_lock")
}

//krait:func _imp.acquire_lock()
func acquireLock(t *py.Thread) error { return useLock(t, "acquire") }

//krait:func _imp.release_lock()
func releaseLock(t *py.Thread) error { return useLock(t, "release") }

func useLock(t *py.Thread, method string) error {
	lock, err := importLock(t)
	if err == nil {
		_, err = t.CallMethod(lock, py.Intern(method))
	}
	return err
}

//krait:func _imp.find_in(directory, name, /)
func findIn(t *py.Thread, dir, name string) *py.Tuple {
	loc, path := vm.ThreadOf(t).VM.FindIn(dir, name), py.None
	if loc.PackageDirs != nil {
		path = vm.StringList(loc.PackageDirs).Value()
	}
	return py.NewTuple(py.Int(int(loc.Kind)), py.String(loc.Filename), path)
}

// Return whether sys.path cannot hide a module of the standard library.
//
//krait:func _imp.unshadowable(name, /)
func unshadowable(name string) bool { return name != "" && vm.Unshadowable(name) }

// Return whether a module is written in Go.
//
//krait:func _imp.is_builtin(name, /)
func isNative(name string) bool { return py.FindModuleDef(name) != nil }

// Fill in a module that is written in Go.
//
//krait:func _imp.exec_builtin(name, module, /)
func execNative(t *py.Thread, name string, m *py.Module) error {
	def := py.FindModuleDef(name)
	if def == nil {
		return t.Errorf(py.ImportError, "%s is not a built-in module", py.QuoteStr(name))
	}
	if name == "sys" || name == "builtins" {
		return nil // the interpreter is running on these
	}
	return def.Exec(t, m)
}

// Return the code of a source file, through the bytecode cache.
//
//krait:func _imp.load_source(filename, /)
func loadSource(t *py.Thread, filename string) (*vm.Code, error) {
	return vm.ThreadOf(t).LoadSource(filename)
}

// Return the contents of an embedded or a real file.
//
//krait:func _imp.read_file(filename, /)
func readFile(t *py.Thread, filename py.Value) ([]byte, error) {
	path, err := t.FSPath(filename)
	if err != nil {
		return nil, err
	}
	data, err := vm.ThreadOf(t).VM.ReadFile(path)
	if err != nil {
		return nil, t.OSError(err, filename)
	}
	return data, nil
}

// Return the text of source code, with its line ends as newlines.
//
//krait:func _imp.decode_source(data, /)
func decodeSource(t *py.Thread, data []byte) (string, error) {
	src, err := vm.ThreadOf(t).DecodeSource("<unknown>", data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(src), err
}

// Raise the error for a module that is in none of the directories.
//
//krait:func _imp.not_found(name, directories, /)
func notFound(t *py.Thread, name string, path *py.List) error {
	var dirs []string
	for _, entry := range path.Values() {
		if dir, ok := py.AsStr(entry); ok {
			dirs = append(dirs, dir.S)
		}
	}
	return vm.ThreadOf(t).ModuleNotFound(name, dirs)
}

// Return the names in a zip file, or with a name the contents of that member.
//
//krait:func _imp.read_zip(archive, member='', /)
func readZip(t *py.Thread, archive, member string) (py.Value, error) {
	r, err := zip.OpenReader(archive)
	if err != nil {
		return py.Value{}, t.Errorf(py.OSError, "%v", err)
	}
	defer func() { _ = r.Close() }()
	if member != "" {
		data, err := fs.ReadFile(r, member)
		if err != nil {
			return py.Value{}, t.Errorf(py.OSError, "%v", err)
		}
		return py.NewBytes(data), nil
	}
	names := py.NewList()
	for _, file := range r.File {
		names.Append(py.String(file.Name))
	}
	return names.Value(), nil
}

// Accept CPython's switch for frozen modules, of which krait has none.
//
//krait:func _imp._override_frozen_modules_for_tests(override, /)
func overrideFrozen(int) {}
