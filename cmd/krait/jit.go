package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/krait-lang/krait/jit"
	"github.com/krait-lang/krait/jit/report"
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
func (o *options) startJIT(machine *vm.VM) (stop func(), err error) {
	config, err := jit.ParseOptions(o.jitOptions(), os.Stderr)
	if err != nil {
		return nil, err
	}
	config.Disturb = collectorStress() == stressAtCalls
	var profile *os.File
	for _, option := range o.XOptions {
		if name, ok := strings.CutPrefix(option, "profile="); ok {
			if profile, err = os.Create(name); err != nil {
				return nil, err
			}
		}
	}
	config.Sampled = config.Report != nil || profile != nil
	jit.Start(machine, config, newMachine)
	if !config.Sampled {
		return func() {}, nil
	}
	sampler := report.Sample(machine, jit.Places)
	return func() {
		if config.Report != nil {
			err = config.Report.Write(os.Stderr, sampler)
		}
		if profile != nil {
			err = errors.Join(err, sampler.WriteProfile(profile), profile.Close())
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "krait:", err)
		}
	}, nil
}
