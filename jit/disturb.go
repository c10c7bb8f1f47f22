package jit

import (
	"math/rand/v2"
	"reflect"
	"runtime"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

// A disturber makes Go's runtime do, at chosen calls from machine code, what it
// otherwise does once in millions of calls: collect, or begin to mark. The first shows a
// missing root and the second a missing write barrier. Either may happen to any program,
// so there are no false alarms.
type disturber struct {
	*rand.Rand
	count int
	// collected is closed when the collection in progress ends. That is awaited after
	// callsLeft more calls.
	collected chan struct{}
	callsLeft int
}

const (
	// The nth call from a place is disturbed with a chance of 1 in n times a rarity, so
	// cold places get their turn. A short program is disturbed most: the rarity grows
	// with the count, up to maxRarity.
	countPerRarity, maxRarity = 4, 100
	// Marking lasts for up to 2**maxMarkingLog calls.
	maxMarkingLog = 7
)

func newDisturber() *disturber { return &disturber{Rand: rand.New(rand.NewPCG(1, 0))} }

// intercept sends each of g's calls of Go through d.
func (d *disturber) intercept(g *ir.Graph) {
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.CallGo {
				v.Helper = d.wrap(*v.Helper)
			}
		}
	}
}

func (d *disturber) wrap(h ir.Helper) *ir.Helper {
	fn, calls := reflect.ValueOf(h.Func), 0
	call := fn.Call
	if fn.Type().IsVariadic() {
		call = fn.CallSlice
	}
	h.Func = reflect.MakeFunc(fn.Type(), func(args []reflect.Value) []reflect.Value {
		calls++
		d.beforeCall(calls)
		return call(args)
	}).Interface()
	return &h
}

func (d *disturber) beforeCall(nth int) {
	switch {
	case d.collected != nil:
		if d.callsLeft--; d.callsLeft == 0 {
			<-d.collected
			d.collected = nil
		}
	case d.IntN(nth*min(1+d.count/countPerRarity, maxRarity)) == 0:
		if d.count++; d.IntN(2) == 0 {
			runtime.GC()
		} else {
			d.collected, d.callsLeft = bridge.BeginCollection(), 1<<d.IntN(maxMarkingLog+1)
		}
	}
}
