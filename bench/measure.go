package main

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"syscall"
	"time"
)

// measurement is the cost of a whole process, start-up and compilation included.
type measurement struct {
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
	PeakBytes  int64   `json:"peak_bytes"`
}

func (in interpreter) measure(path string, timeout time.Duration) (m measurement, output []byte, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := in.cmd(ctx, path)
	cmd.Stderr = &stderr
	start := time.Now()
	if output, err = cmd.Output(); err != nil {
		return m, nil, fmt.Errorf("%s: %w\n%.2000s", in.Name, err, &stderr)
	}
	state := cmd.ProcessState
	m = measurement{time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), state.SysUsage().(*syscall.Rusage).Maxrss}
	if runtime.GOOS != "darwin" {
		m.PeakBytes <<= 10
	}
	return m, output, nil
}

// race times a program on each interpreter. The runs alternate, so that a busy
// spell on the machine does not fall on one of them alone.
func race(p program, interpreters []interpreter, runs int, timeout time.Duration) (result, error) {
	r := result{Name: p.name, Measurements: make([]measurement, len(interpreters))}
	var expected []byte
	for run := range max(runs, 1) {
		for i, in := range interpreters {
			m, output, err := in.measure(p.path, timeout)
			if run == 0 && i == 0 {
				expected = output
			}
			switch {
			case err != nil:
				return r, err
			case !bytes.Equal(output, expected):
				return r, fmt.Errorf("outputs differ\n--- %s\n%s--- %s\n%s", interpreters[0].Name, expected, in.Name, output)
			case run == 0 || m.Seconds < r.Measurements[i].Seconds:
				r.Measurements[i] = m
			}
		}
	}
	return r, nil
}
