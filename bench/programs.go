package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// runPrograms races the programs that match any of the patterns. It may build krait into dir.
func runPrograms(patterns []string, dir string) error {
	programs, err := findPrograms(patterns)
	if err != nil {
		return err
	}
	interpreters, err := findInterpreters(*onFlag, dir)
	if err != nil {
		return err
	}
	report := report{Interpreters: interpreters}
	var failures []error
	if !*jsonFlag {
		fmt.Println(report.header())
	}
	for _, p := range programs {
		r, err := race(p, interpreters, *runsFlag, *timeoutFlag)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", p.name, err))
			continue
		}
		if report.Programs = append(report.Programs, r); !*jsonFlag {
			fmt.Println(r.line())
		}
	}
	if *jsonFlag {
		failures = append(failures, json.NewEncoder(os.Stdout).Encode(report))
	} else if len(report.Programs) > 0 {
		fmt.Println(report.footer())
	}
	if *chartFlag != "" && len(report.Programs) > 0 {
		failures = append(failures, os.WriteFile(*chartFlag, []byte(report.chart(len(interpreters)-1)), 0o644))
	}
	return errors.Join(failures...)
}

type program struct{ name, path string }

func findPrograms(patterns []string) ([]program, error) {
	paths, _ := filepath.Glob("bench/programs/*.py") // the pattern is valid
	var programs []program
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(path), ".py")
		firstLine, _, _ := strings.Cut(string(source), "\n")
		_, tags, _ := strings.Cut(strings.Trim(firstLine, `"`), "Tags:")
		if len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
			matched, _ := filepath.Match(pattern, name)
			return matched || slices.Contains(strings.Fields(tags), pattern)
		}) {
			programs = append(programs, program{name, path})
		}
	}
	if len(programs) == 0 {
		return nil, errors.New("no program in bench/programs matches; run this from the top of the repository")
	}
	return programs, nil
}
