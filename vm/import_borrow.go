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

// findCPythonLibrary returns the library of the newest CPython, and of two that are
// equally new, the earlier on the PATH. It runs none of them.
func findCPythonLibrary() string {
	prefixes := cpythonPrefixes()
	for _, version := range borrowable {
		for _, prefix := range prefixes {
			library := filepath.Join(prefix, "lib", "python"+version)
			if _, err := os.Stat(filepath.Join(library, "os.py")); err == nil {
				return library
			}
		}
	}
	return ""
}

// cpythonPrefixes lists the directories under which a CPython may be installed: those
// of each python on the PATH, and those that version managers keep.
func cpythonPrefixes() (prefixes []string) {
	addAll := func(dir string) {
		entries, _ := os.ReadDir(dir) // most do not exist
		for _, entry := range entries {
			prefixes = append(prefixes, filepath.Join(dir, entry.Name()))
		}
	}
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), "/usr/local/bin", "/usr/bin") {
		switch {
		case !filepath.IsAbs(dir):
		case filepath.Base(dir) == "shims":
			addAll(filepath.Join(dir, "../versions"))        // pyenv
			addAll(filepath.Join(dir, "../installs/python")) // asdf and mise
		default:
			for _, version := range append(borrowable[:], "3") {
				if program, err := filepath.EvalSymlinks(filepath.Join(dir, "python"+version)); err == nil {
					prefixes = append(prefixes, filepath.Dir(filepath.Dir(program)))
				}
			}
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		addAll(filepath.Join(home, ".local/share/uv/python"))
	}
	return prefixes
}
