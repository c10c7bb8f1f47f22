package main

// The breadth mode times single operations, which are the rows of the files in
// bench/breadth. driver.py, in the same folder, reads and runs them.

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// slowLimit is the multiple of CPython's time above which a row counts as slow.
	slowLimit = 2
	// rowsPerProcess keeps the JIT below the amount of hot code at which it grows reluctant to compile more.
	rowsPerProcess = 40
)

// An operation is a row, with the seconds of CPU time that one run of it takes.
type operation struct {
	Name    string  `json:"name"`
	CPython float64 `json:"cpython"`
	Cold    float64 `json:"cold"` // in krait's interpreter
	Hot     float64 `json:"hot"`  // with the JIT
}

func (op operation) worst() float64 { return max(op.Cold, op.Hot) / op.CPython }

// runBreadth times the rows that match any of the patterns, which may write files in dir.
func runBreadth(patterns []string, dir string) error {
	folder, err := filepath.Abs("bench/breadth")
	if err != nil {
		return err
	}
	interpreters, err := findInterpreters("cpython,nojit,krait", dir)
	if err != nil {
		return err
	}
	if len(interpreters) < 3 {
		return errors.New("the breadth mode needs CPython")
	}
	var operations []operation
	files, _ := filepath.Glob(filepath.Join(folder, "*.txt")) // the pattern is valid
	for _, file := range files {
		for start, more := 0, true; more; start += rowsPerProcess {
			args := []string{
				filepath.Join(folder, "driver.py"), "time", file, strings.Join(patterns, "|"),
				fmt.Sprint(rowTimeFlag.Seconds()), strconv.Itoa(start), strconv.Itoa(start + rowsPerProcess),
			}
			timed, err := timeOperations(interpreters, args, dir)
			if err != nil {
				return err
			}
			operations, more = append(operations, timed...), len(timed) == rowsPerProcess
		}
	}
	if len(operations) == 0 {
		return errors.New("no row in bench/breadth matches; run this from the top of the repository")
	}
	slices.SortStableFunc(operations, func(a, b operation) int { return cmp.Compare(b.worst(), a.worst()) })
	if *jsonFlag {
		return json.NewEncoder(os.Stdout).Encode(operations)
	}
	printBreadth(os.Stdout, operations)
	return nil
}

// timeOperations runs the driver on CPython, on krait without its JIT and on krait.
func timeOperations(interpreters []interpreter, args []string, dir string) (operations []operation, err error) {
	var times [3][]rowTime
	for i, in := range interpreters {
		if times[i], err = in.timeRows(args, dir, *runsFlag, *timeoutFlag); len(times[i]) == 0 {
			return nil, err
		}
	}
	for i, row := range times[0] {
		operations = append(operations, operation{row.Name, row.Seconds, times[1][i].Seconds, times[2][i].Seconds})
	}
	return operations, nil
}

// rowTime is a line of a driver's output.
type rowTime struct {
	Name     string
	Seconds  float64
	Checksum uint32
}

// timeRows runs a driver, and returns the best time of each row.
func (in interpreter) timeRows(args []string, dir string, runs int, timeout time.Duration) ([]rowTime, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var best []rowTime
	for range max(runs, 1) {
		cmd := in.cmd(ctx, args...)
		cmd.Dir, cmd.Stderr = dir, os.Stderr
		output, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", in.Name, err)
		}
		for i, line := range slices.Collect(bytes.Lines(output)) {
			var row rowTime
			if err := json.Unmarshal(line, &row); err != nil {
				return nil, fmt.Errorf("%s: %w", in.Name, err)
			}
			if i == len(best) {
				best = append(best, row)
			}
			best[i].Seconds = min(best[i].Seconds, row.Seconds)
		}
	}
	return best, nil
}

func printBreadth(w io.Writer, operations []operation) {
	var cold, hot []float64
	_, _ = fmt.Fprintf(w, "krait's time as a multiple of CPython's\n\n%6s %6s %12s\n", "cold", "hot", "CPython, ns")
	for _, op := range operations {
		cold, hot = append(cold, op.Cold/op.CPython), append(hot, op.Hot/op.CPython)
		_, _ = fmt.Fprintf(w, "%6.2f %6.2f %12.0f  %s\n", op.Cold/op.CPython, op.Hot/op.CPython, op.CPython*1e9, op.Name)
	}
	_, _ = fmt.Fprintf(w, "\n%d rows\ncold: %s\nhot:  %s\nboth: %s\n", len(operations), summary(cold), summary(hot), summary(slices.Concat(cold, hot)))
}

func summary(ratios []float64) string {
	within := 0
	for _, ratio := range ratios {
		if ratio <= slowLimit {
			within++
		}
	}
	return fmt.Sprintf("%.2f times as fast as CPython (geometric mean); %.1f%% take at most %d times as long",
		1/geometricMean(ratios), 100*float64(within)/float64(len(ratios)), slowLimit)
}
