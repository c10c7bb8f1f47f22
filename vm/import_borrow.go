package vm

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

// findCPythonLibrary looks beside each python on the PATH, without running it.
func findCPythonLibrary() string {
	for _, version := range borrowable {
		for _, command := range []string{"python" + version, "python3"} {
			program, err := exec.LookPath(command)
			if err == nil {
				program, err = filepath.EvalSymlinks(program)
			}
			if err != nil {
				continue
			}
			dir := filepath.Join(filepath.Dir(filepath.Dir(program)), "lib", "python"+version)
			if _, err := os.Stat(filepath.Join(dir, "os.py")); err == nil {
				return dir
			}
		}
	}
	return ""
}
