package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestRaceChecksOutputs(t *testing.T) {
	echo := interpreter{Name: "a", command: []string{"echo"}}
	p := program{"p", "path"}

	r, err := race(p, []interpreter{echo, echo}, 2, time.Minute)
	require.NoError(t, err)
	require.Positive(t, r.Measurements[1].PeakBytes)

	_, err = race(p, []interpreter{echo, {Name: "b", command: []string{"echo", "other"}}}, 1, time.Minute)
	require.ErrorContains(t, err, "outputs differ")

	_, err = race(p, []interpreter{{Name: "c", command: []string{"false"}}}, 1, time.Minute)
	require.ErrorContains(t, err, "c: exit status 1")
}

func TestMeanIsGeometric(t *testing.T) {
	r := report{Programs: []result{
		{Measurements: []measurement{{Seconds: 1}, {Seconds: 2}}},
		{Measurements: []measurement{{Seconds: 2}, {Seconds: 16}}},
	}}
	require.InDelta(t, 4, r.meanRatio(1), 1e-12)
}
