package vm

import (
	"strings"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// asyncState is what an async generator has beyond a generator.
type asyncState struct {
	hooked    bool     // the thread's hooks have been applied
	running   bool     // an asend or athrow is in progress
	closed    bool     // it has ended, or aclose has begun
	finalizer py.Value // or zero
	origin    py.Value // cr_origin
}

// asyncStep is the awaitable that __anext__, asend, athrow and aclose return.
type asyncStep struct {
	py.Header
	gen *Generator
	// The step sends value if it is not zero, or else throws args. With neither, it closes.
	value             py.Value
	args              []py.Value
	started, finished bool
}

//krait:type asyncStep
var (
	asendType  = &py.Type{Name: "async_generator_asend"}
	athrowType = &py.Type{Name: "async_generator_athrow"}
)

func newAsyncStep(pt *py.Thread, g *Generator, step asyncStep) (*asyncStep, error) {
	step.Type, step.gen = athrowType, g
	if !step.value.IsZero() {
		step.Type = asendType
	}
	if t := ThreadOf(pt); !g.async.hooked {
		g.async.hooked, g.async.finalizer = true, t.AsyncFinalizer
		if !t.AsyncFirstIter.IsZero() {
			if _, err := t.Call(t.AsyncFirstIter, g.Value()); err != nil {
				return nil, err
			}
		}
	}
	return &step, nil
}

//krait:slot async_generator.AIter
//krait:slot async_generator_asend.Await
//krait:slot async_generator_athrow.Await
func returnSelf(self py.Value) py.Value { return self }

//krait:slot async_generator.ANext
func asyncGeneratorNext(t *py.Thread, g *Generator) (*asyncStep, error) {
	return newAsyncStep(t, g, asyncStep{value: py.None})
}

//krait:method async_generator.asend(value, /)
func asyncGeneratorSend(t *py.Thread, g *Generator, v py.Value) (*asyncStep, error) {
	return watched(newAsyncStep(t, g, asyncStep{value: v}))
}

//krait:method async_generator.athrow(*args)
func asyncGeneratorThrow(t *py.Thread, g *Generator, args []py.Value) (*asyncStep, error) {
	if err := checkThrowArgs(t, "athrow", args); err != nil {
		return nil, err
	}
	return watched(newAsyncStep(t, g, asyncStep{args: append([]py.Value(nil), args...)}))
}

//krait:method async_generator.aclose()
func asyncGeneratorClose(t *py.Thread, g *Generator) (*asyncStep, error) {
	return watched(newAsyncStep(t, g, asyncStep{}))
}

//krait:getter async_generator.ag_running
func asyncGeneratorRunning(g *Generator) bool { return g.async.running }

func (s *asyncStep) closes() bool { return s.value.IsZero() && s.args == nil }

// begin checks that s may go on, and marks the generator as running.
func (s *asyncStep) begin(t *Thread) error {
	sends := s.Type == asendType
	switch {
	case s.finished && sends:
		return t.Errorf(py.RuntimeError, "cannot reuse already awaited __anext__()/asend()")
	case s.finished:
		return t.Errorf(py.RuntimeError, "cannot reuse already awaited aclose()/athrow()")
	case !s.started && s.gen.async.running:
		s.finished = true
		prefix := "anext(): "
		if s.closes() {
			prefix = "aclose(): "
		} else if !sends {
			prefix = "athrow(): "
		}
		return t.Errorf(py.RuntimeError, "%sasynchronous generator is already running", prefix)
	}
	s.started, s.gen.async.running = true, true
	return nil
}

// settle turns what the generator did into what the awaitable does.
func (s *asyncStep) settle(t *Thread, v py.Value, done bool, err error) (py.Value, error) {
	g := s.gen
	if err == nil && !done && g.instr().Op == bc.YieldFrom {
		return v, nil // for the event loop
	}
	s.finished, g.async.running = true, false
	if err == nil && done {
		err = t.Raise(py.StopAsyncIteration)
	}
	switch {
	case err == nil && s.closes():
		return py.Value{}, t.Errorf(py.RuntimeError, "async generator ignored GeneratorExit")
	case err == nil:
		return py.Value{}, t.StopIteration(v)
	case py.IsError(err, py.StopAsyncIteration) || py.IsError(err, py.GeneratorExit):
		if g.async.closed = true; s.closes() {
			err = t.StopIteration(py.None)
		}
	}
	return py.Value{}, err
}

//krait:slot async_generator_asend.Next
//krait:slot async_generator_athrow.Next
func asyncStepNext(t *py.Thread, s *asyncStep) (py.Value, error) { return asyncStepSend(t, s, py.None) }

//krait:method async_generator_asend.send(value, /)
//krait:method async_generator_athrow.send(value, /)
func asyncStepSend(pt *py.Thread, s *asyncStep, v py.Value) (py.Value, error) {
	t, g := ThreadOf(pt), s.gen
	first, throws := !s.started, s.Type == athrowType
	if throws && !s.finished {
		switch {
		case g.State == Finished:
			s.finished = true
			return py.Value{}, t.StopIteration(py.None)
		case !first || g.async.running:
		case g.async.closed:
			s.finished = true
			return py.Value{}, t.Raise(py.StopAsyncIteration)
		case !v.IsNone():
			return py.Value{}, t.Errorf(py.RuntimeError, "can't send non-None value to a just-started coroutine")
		}
	}
	err := s.begin(t)
	if err != nil {
		return py.Value{}, err
	}
	var done bool
	switch {
	case first && s.closes():
		g.async.closed = true
		v, done, err = t.throw(g, []py.Value{py.GeneratorExit.Value()}, false)
	case first && throws:
		v, done, err = t.throw(g, s.args, false)
	case first && v.IsNone():
		v, done, err = t.Resume(g, s.value)
	default:
		v, done, err = t.Resume(g, v)
	}
	return s.settle(t, v, done, err)
}

//krait:method async_generator_asend.throw(*args)
//krait:method async_generator_athrow.throw(*args)
func asyncStepThrow(pt *py.Thread, s *asyncStep, args []py.Value) (py.Value, error) {
	t := ThreadOf(pt)
	if err := checkThrowArgs(pt, "throw", args); err != nil {
		return py.Value{}, err
	}
	if err := s.begin(t); err != nil {
		return py.Value{}, err
	}
	v, done, err := t.throw(s.gen, args, true)
	return s.settle(t, v, done, err)
}

// watched arranges for a warning if s is never awaited. The steps of __anext__ are too many to watch.
func watched(s *asyncStep, err error) (*asyncStep, error) {
	if err == nil {
		py.TrackFinalizer(s.Value())
	}
	return s, err
}

//krait:slot async_generator_asend.Del
//krait:slot async_generator_athrow.Del
func asyncStepDel(t *py.Thread, s *asyncStep) error {
	if s.started || s.finished {
		return nil
	}
	method := strings.TrimPrefix(s.Type.Name, "async_generator_")
	if s.closes() {
		method = "aclose"
	}
	return t.Warn(py.RuntimeWarning, "coroutine method '"+method+"' of '"+generatorQualName(s.gen).S+"' was never awaited")
}

//krait:method async_generator_asend.close()
//krait:method async_generator_athrow.close()
func asyncStepClose(t *py.Thread, s *asyncStep) error {
	if s.finished {
		return nil
	}
	_, err := asyncStepThrow(t, s, []py.Value{py.GeneratorExit.Value()})
	switch {
	case err == nil:
		return t.Errorf(py.RuntimeError, "coroutine ignored GeneratorExit")
	case py.IsError(err, py.StopIteration) || py.IsError(err, py.StopAsyncIteration) || py.IsError(err, py.GeneratorExit):
		return nil
	}
	return err
}
