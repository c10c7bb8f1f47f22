// Command bench times the programs in bench/programs on krait, on krait without
// its JIT, and on CPython and PyPy, and checks that they all print the same.
//
// Usage:
//
//	go run ./bench [flags] [PATTERN...]
//	go run ./bench -breadth [flags] [REGEXP...]
//	go run ./bench -vectors [flags] [REGEXP...]
//
// A pattern selects programs by name, with * as a wildcard, or by tag. A program
// lists its tags after "Tags:" on its first line.
//
// With -breadth it times single operations instead, beside CPython: the rows in
// bench/breadth whose names match. With -vectors it times the loops in bench/vectors.py
// with and without the vector pass.
package main

import (
	"flag"
	"fmt"
	"os"
	"time"
)

var (
	kraitFlag   = flag.String("krait", "", "`command` that runs krait (default: build ./cmd/krait)")
	cpythonFlag = flag.String("cpython", "", "`command` that runs CPython (default: python3.14 or python3 on the PATH)")
	pypyFlag    = flag.String("pypy", "", "`command` that runs PyPy (default: pypy3 or pypy on the PATH)")
	onFlag      = flag.String("on", "krait,nojit,cpython,pypy", "interpreters to time; ratios are against the first")
	runsFlag    = flag.Int("runs", 1, "runs of each program; the fastest counts")
	timeoutFlag = flag.Duration("timeout", 5*time.Minute, "limit on one run")
	jsonFlag    = flag.Bool("json", false, "print JSON instead of a table")
	chartFlag   = flag.String("chart", "", "also draw the ratios to the last interpreter in this SVG `file`")
	breadthFlag = flag.Bool("breadth", false, "time single operations instead of programs")
	rowTimeFlag = flag.Duration("rowtime", 5*time.Millisecond, "CPU time for which the breadth and vectors modes repeat a row")
	vectorsFlag = flag.Bool("vectors", false, "time vector loops instead of programs")
	lengthFlag  = flag.Int("length", 1000, "items in each loop of the vectors mode")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "krait-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if *breadthFlag {
		return runBreadth(flag.Args(), dir)
	}
	if *vectorsFlag {
		return runVectors(flag.Args(), dir)
	}
	return runPrograms(flag.Args(), dir)
}
