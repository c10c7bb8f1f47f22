// Krait runs Python 3.14 programs. It takes CPython's command line; see docs/cli.md.
package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"runtime/pprof"

	py "github.com/krait-lang/krait/objects"
)

// maxStack is the most that Go lets a stack grow to. Python code that recurses
// through builtins uses it.
const maxStack = 2e9

func main() {
	debug.SetMaxStack(maxStack)
	if stress := collectorStress(); stress == "" {
		py.ShareChunks()
		tuneCollector()
	} else {
		stressCollector(stress)
	}
	os.Exit(profiled(func() int { return run(os.Args) }))
}

// profiled calls f, writing a CPU profile to the file that KRAIT_CPUPROFILE names.
func profiled(f func() int) int {
	if path := os.Getenv("KRAIT_CPUPROFILE"); path != "" {
		file, err := os.Create(path)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "krait: KRAIT_CPUPROFILE:", err)
			return statusUsage
		}
		defer pprof.StopCPUProfile()
	}
	return f()
}
