package main

import (
	"fmt"
	"math"
)

type report struct {
	Interpreters []interpreter `json:"interpreters"`
	Programs     []result      `json:"programs"`
}

// result holds a program's measurements, in the order of the interpreters.
type result struct {
	Name         string        `json:"name"`
	Measurements []measurement `json:"measurements"`
}

// ratio says how many times longer interpreter i took than the first.
func (r result) ratio(i int) float64 { return r.Measurements[i].Seconds / r.Measurements[0].Seconds }

func (r report) meanRatio(i int) float64 {
	var ratios []float64
	for _, p := range r.Programs {
		ratios = append(ratios, p.ratio(i))
	}
	return geometricMean(ratios)
}

func geometricMean(xs []float64) float64 {
	var logs float64
	for _, x := range xs {
		logs += math.Log(x)
	}
	return math.Exp(logs / float64(len(xs)))
}

func row(label string, columns int, cell func(i int) string) string {
	line := fmt.Sprintf("%-20s", label)
	for i := range columns {
		line += fmt.Sprintf("%26s", cell(i))
	}
	return line
}

func (r report) header() string {
	var versions string
	for _, in := range r.Interpreters {
		versions += in.Name + ": " + in.Version + "\n"
	}
	return versions + "\n" + row("", len(r.Interpreters), func(i int) string { return r.Interpreters[i].Name })
}

func (r result) line() string {
	return row(r.Name, len(r.Measurements), func(i int) string {
		m := r.Measurements[i]
		return fmt.Sprintf("%.2fs %4dMB %6.2fx", m.Seconds, m.PeakBytes/1e6, r.ratio(i))
	})
}

func (r report) footer() string {
	return row("geometric mean", len(r.Interpreters), func(i int) string { return fmt.Sprintf("%.2fx", r.meanRatio(i)) })
}
