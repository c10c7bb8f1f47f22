package vm

import (
	"os"
	"path/filepath"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// borrowable lists the versions of CPython whose library krait can run, best first.
var borrowable = [...]string{"3.14", "3.13", "3.12", "3.11"}

// BorrowedDir returns the library of an installed CPython, from which the
// pure-Python modules that krait lacks are loaded, or "" if there is none.
func (vm *VM) BorrowedDir() string {
	if vm.borrowedDir == nil {
		dir, set := os.LookupEnv("KRAIT_PYTHONLIB")
		if !set {
			dir = findCPythonLibrary()
		}
		if dir != "" {
			dir, _ = filepath.Abs(dir) // without a working directory, nothing is borrowed
		}
		vm.borrowedDir = &dir
	}
	return *vm.borrowedDir
}

func (vm *VM) isBorrowed(filename string) bool {
	return vm.borrowedDir != nil && *vm.borrowedDir != "" && strings.HasPrefix(filename, *vm.borrowedDir+"/")
}

// libraryHint returns what to add to the error for a missing module, if that is part of CPython's library.
func (t *Thread) libraryHint(name string) string {
	top, _, _ := strings.Cut(name, ".")
	names := t.VM.Sys.GetString("stdlib_module_names").Or(py.None)
	if standard, _ := t.Contains(names, py.String(top)); !standard || top != name && top != "multiprocessing" && top != "importlib" {
		return ""
	} else if t.VM.BorrowedDir() == "" && name[0] != '_' {
		return "; krait borrows the pure-Python modules that it lacks from CPython: install CPython 3.11 to 3.14, or set KRAIT_PYTHONLIB to its library"
	} else if top == name {
		return "; krait does not have this part of CPython"
	}
	return ""
}

// findCPythonLibrary looks beside each python on the PATH, without running it.
// A version manager's shim has no library beside it, so the search goes on past one.
func findCPythonLibrary() string {
	dirs := append(filepath.SplitList(os.Getenv("PATH")), "/usr/local/bin", "/usr/bin")
	for _, version := range borrowable {
		for _, dir := range dirs {
			for _, command := range []string{"python" + version, "python3"} {
				program, err := filepath.EvalSymlinks(filepath.Join(dir, command))
				if err != nil || !filepath.IsAbs(dir) {
					continue
				}
				library := filepath.Join(filepath.Dir(filepath.Dir(program)), "lib", "python"+version)
				if _, err := os.Stat(filepath.Join(library, "os.py")); err == nil {
					return library
				}
			}
		}
	}
	return ""
}
