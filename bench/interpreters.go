package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

type interpreter struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	command []string
}

func newInterpreter(name string, command []string) interpreter {
	in := interpreter{Name: name, command: command}
	version, _ := in.cmd(context.Background(), "--version").Output() // a broken command fails on the first program
	in.Version = strings.Join(strings.Fields(string(version)), " ")
	return in
}

func (in interpreter) cmd(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, in.command[0], slices.Concat(in.command[1:], args)...)
}

// findInterpreters returns those of the comma-separated names that exist. It may build krait into dir.
func findInterpreters(names, dir string) ([]interpreter, error) {
	krait := givenCommand(*kraitFlag)
	var found []interpreter
	for name := range strings.SplitSeq(names, ",") {
		if (name == "krait" || name == "nojit") && len(krait) == 0 {
			krait = []string{filepath.Join(dir, "krait")}
			if out, err := exec.Command("go", "build", "-o", krait[0], "./cmd/krait").CombinedOutput(); err != nil {
				return nil, fmt.Errorf("building krait: %w\n%s", err, out)
			}
		}
		command, known := map[string][]string{
			"krait":   krait,
			"nojit":   slices.Concat(krait, []string{"-X", "jit=off"}),
			"cpython": peerCommand(*cpythonFlag, "python3.14", "python3"),
			"pypy":    peerCommand(*pypyFlag, "pypy3", "pypy"),
		}[name]
		switch {
		case !known:
			return nil, fmt.Errorf("unknown interpreter %q", name)
		case command == nil:
			fmt.Fprintf(os.Stderr, "bench: %s was not found; name it with -%[1]s\n", name)
		default:
			found = append(found, newInterpreter(name, command))
		}
	}
	if len(found) == 0 {
		return nil, errors.New("no interpreter to time")
	}
	return found, nil
}

func peerCommand(given string, candidates ...string) []string {
	if given != "" {
		return givenCommand(given)
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return []string{path}
		}
	}
	return nil
}

// givenCommand splits a flag's command into words that work from any directory.
func givenCommand(given string) []string {
	words := strings.Fields(given)
	if len(words) > 0 && strings.ContainsRune(words[0], filepath.Separator) {
		words[0], _ = filepath.Abs(words[0]) // a failure shows when the command runs
	}
	return words
}
