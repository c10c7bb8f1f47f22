package heapq

import (
	"fmt"
	"math/rand/v2"
	"testing"

	py "github.com/krait-lang/krait/objects"
)

// BenchmarkSimulation pops the next event and schedules a later one.
func BenchmarkSimulation(b *testing.B) {
	t := py.NewInterp().NewThread()
	for _, kind := range []struct {
		name  string
		event func(time, serial int) py.Value
	}{
		{"int", func(time, _ int) py.Value { return py.Int(time) }},
		{"pair", func(time, serial int) py.Value { return py.Pair(py.Int(time), py.Int(serial)) }},
		{"tying pair", func(time, serial int) py.Value { return py.Pair(py.Int(time>>24), py.Int(serial*7919%10007)) }},
		{"float pair", func(time, serial int) py.Value { return py.Pair(py.Float(float64(time)), py.Int(serial)) }},
	} {
		for _, n := range []int{30, 2000, 200000} {
			b.Run(fmt.Sprint(kind.name, "/", n), func(b *testing.B) {
				l, random, now := py.NewList(), rand.New(rand.NewPCG(1, 2)), 0
				for serial := range n {
					_ = push(t, l, kind.event(random.IntN(1<<30), serial))
				}
				for serial := 0; b.Loop(); serial++ {
					now += 1 << 29 / n
					_, _ = pop(t, l)
					_ = push(t, l, kind.event(now+random.IntN(1<<30), serial))
				}
			})
		}
	}
}
