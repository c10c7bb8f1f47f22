package objects

import "time"

// Arithmetic on ints and the sorting of plain keys cannot fail, so their functions take no
// thread and return no error. Yet on huge operands they take long enough to need Ctrl-C.
// They call checkpoint where they could stop, and that unwinds to Interruptibly.

// computing is the thread that is in Interruptibly, or nil.
var computing *Thread

type abandoned struct{ err error }

// Interruptibly calls compute, which runs no Python code, and lets Ctrl-C or a lack of
// memory end it early.
func (t *Thread) Interruptibly(compute func()) (err error) {
	outer := computing
	computing = t
	defer func() {
		computing = outer
		switch cause := recover().(type) {
		case nil:
		case abandoned:
			err = cause.err
		case OutOfMemory:
			err = t.Raise(MemoryError)
		default:
			panic(cause)
		}
	}()
	compute()
	return nil
}

// InterruptibleInt is Interruptibly for a computation that gives an int.
func (t *Thread) InterruptibleInt(compute func() Value) (n Value, err error) {
	err = t.Interruptibly(func() { n = compute() })
	return n, err
}

// Interrupted raises KeyboardInterrupt if that is what a pending Ctrl-C would do, and
// MemoryError if memory has run out. It runs no Python code, so it is safe anywhere.
func (t *Thread) Interrupted() error {
	if rt := t.Interp.Runtime; rt != nil && rt.TakeCtrlC(t) {
		return t.Raise(KeyboardInterrupt)
	}
	return t.CheckMemory()
}

func checkpoint() {
	if computing != nil {
		if err := computing.Interrupted(); err != nil {
			panic(abandoned{err})
		}
	}
}

// longWork is the product of two lengths in words from which multiplying or dividing
// takes more than a few hundredths of a second.
const longWork = 1 << 30

// aside calls compute, which uses only math/big and has no checkpoints, on another
// goroutine, so that it can be left behind.
func aside[T any](compute func() T) T {
	if computing == nil {
		return compute()
	}
	checkpoint()
	result, ticks := make(chan T, 1), time.Tick(50*time.Millisecond)
	go func() { result <- compute() }()
	for {
		select {
		case r := <-result:
			return r
		case <-ticks:
			checkpoint()
		}
	}
}
