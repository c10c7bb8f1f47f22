package main

import (
	"os"
	"strings"

	"github.com/krait-lang/krait/jit"
	"github.com/krait-lang/krait/vm"
)

// jitOptions returns the -X options that start with "jit", in order, after what
// the environment stands for.
func (o *options) jitOptions() []string {
	var selected []string
	if o.getenv("PYTHON_JIT") == "0" {
		selected = append(selected, "jit=off")
	}
	for _, option := range o.XOptions {
		if strings.HasPrefix(option, "jit") {
			selected = append(selected, option)
		}
	}
	return selected
}

// startJIT attaches the JIT to machine, and returns what to call when the program has ended.
func startJIT(machine *vm.VM, options []string) (stop func(), err error) {
	config, err := jit.ParseOptions(options, os.Stderr)
	if err != nil {
		return nil, err
	}
	jit.Start(machine, config, newMachine)
	return func() {}, nil
}
