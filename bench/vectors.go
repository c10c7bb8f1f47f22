package main

// The vectors mode times the loops of bench/vectors.py with and without the vector pass.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// runVectors times the loops that match any of the patterns. It may build krait into dir.
func runVectors(patterns []string, dir string) error {
	script, err := filepath.Abs("bench/vectors.py")
	if err != nil {
		return err
	}
	found, err := findInterpreters("krait", dir)
	if err != nil {
		return err
	}
	// So many short-lived loops would otherwise make the JIT reluctant to compile them.
	with := interpreter{Name: "krait", command: slices.Concat(found[0].command, []string{"-X", "jit-patience=1"})}
	without := interpreter{Name: "krait", command: slices.Concat(with.command, []string{"-X", "jit-skip=vector"})}

	fmt.Printf("nanoseconds for %d items\n\n%8s %8s %6s\n", *lengthFlag, "scalar", "vector", "gain")
	var gains []float64
	for start := 0; len(gains) == start; start += rowsPerProcess {
		args := []string{
			script, strings.Join(patterns, "|"), strconv.Itoa(*lengthFlag),
			fmt.Sprint(rowTimeFlag.Seconds()), strconv.Itoa(start), strconv.Itoa(start + rowsPerProcess),
		}
		var times [2][]rowTime
		for i, in := range []interpreter{without, with} {
			if times[i], err = in.timeRows(args, dir, *runsFlag, *timeoutFlag); err != nil {
				return err
			}
		}
		for i, scalar := range times[0] {
			vector := times[1][i]
			if vector.Checksum != scalar.Checksum {
				return fmt.Errorf("%s: vectors change the result", scalar.Name)
			}
			gain := scalar.Seconds / vector.Seconds
			gains = append(gains, gain)
			fmt.Printf("%8.1f %8.1f %6.2f  %s\n", scalar.Seconds*1e9, vector.Seconds*1e9, gain, scalar.Name)
		}
	}
	if len(gains) == 0 {
		return fmt.Errorf("no loop in %s matches", script)
	}
	fmt.Printf("\n%d loops: least gain %.2f, geometric mean %.2f\n", len(gains), slices.Min(gains), geometricMean(gains))
	return nil
}
