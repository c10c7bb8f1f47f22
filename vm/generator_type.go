package vm

import (
	"fmt"

	py "github.com/krait-lang/krait/objects"
)

// The types of suspended frames.
//
//krait:type Generator
var (
	GeneratorType      = &py.Type{Name: "generator", Flags: py.Generic | py.Weakrefable}
	CoroutineType      = &py.Type{Name: "coroutine", Flags: py.Generic | py.Weakrefable}
	AsyncGeneratorType = &py.Type{Name: "async_generator", Flags: py.Generic | py.Weakrefable}
)

//krait:slot generator.Repr
//krait:slot coroutine.Repr
//krait:slot async_generator.Repr
func generatorRepr(g *Generator) *py.Str {
	return py.NewStr(fmt.Sprintf("<%s object %s at %#x>", g.Type.Name, generatorQualName(g), py.Address(g.Value())))
}

// generatorNext raises StopIteration only to carry a value.
//
//krait:slot generator.Next
func generatorNext(t *py.Thread, g *Generator) (py.Value, error) {
	v, done, err := ThreadOf(t).Resume(g, py.None)
	if done && err == nil && v.IsNone() {
		return py.Value{}, nil
	}
	return ThreadOf(t).stopIfDone(v, done, err)
}

// Resume with a value, and return the next one yielded.
//
//krait:method generator.send(value, /)
//krait:method coroutine.send(value, /)
func generatorSend(t *py.Thread, g *Generator, v py.Value) (py.Value, error) {
	return ThreadOf(t).stopIfDone(ThreadOf(t).Resume(g, v))
}

func checkThrowArgs(t *py.Thread, method string, args []py.Value) error {
	switch n := len(args); {
	case n == 0:
		return t.Errorf(py.TypeError, "%s expected at least 1 argument, got 0", method)
	case n > 3:
		return t.Errorf(py.TypeError, "%s expected at most 3 arguments, got %d", method, n)
	case n > 1:
		return t.Warn(py.DeprecationWarning, "the (type, exc, tb) signature of "+method+"() is deprecated, use the single-arg signature instead.")
	}
	return nil
}

// Resume by raising an exception, and return the next value yielded.
//
//krait:method generator.throw(*args)
//krait:method coroutine.throw(*args)
func generatorThrow(t *py.Thread, g *Generator, args []py.Value) (py.Value, error) {
	if err := checkThrowArgs(t, "throw", args); err != nil {
		return py.Value{}, err
	}
	return ThreadOf(t).stopIfDone(ThreadOf(t).throw(g, args, true))
}

// Finish early, by raising GeneratorExit where the code is suspended.
//
//krait:method generator.close()
//krait:method coroutine.close()
func generatorClose(t *py.Thread, g *Generator) (py.Value, error) { return ThreadOf(t).Close(g) }

//krait:slot generator.Del
//krait:slot coroutine.Del
//krait:slot async_generator.Del
func generatorDel(t *py.Thread, g *Generator) { ThreadOf(t).finalize(g) }

//krait:getter generator.__name__
//krait:getter coroutine.__name__
//krait:getter async_generator.__name__
func generatorName(g *Generator) *py.Str { return g.names.orOf(g.Proc.Code).name }

//krait:getter generator.__qualname__
//krait:getter coroutine.__qualname__
//krait:getter async_generator.__qualname__
func generatorQualName(g *Generator) *py.Str { return g.names.orOf(g.Proc.Code).qualName }

//krait:setter generator.__name__
//krait:setter coroutine.__name__
//krait:setter async_generator.__name__
func setGeneratorName(t *py.Thread, g *Generator, v py.Value) error {
	return g.rename(t, "__name__", v)
}

//krait:setter generator.__qualname__
//krait:setter coroutine.__qualname__
//krait:setter async_generator.__qualname__
func setGeneratorQualName(t *py.Thread, g *Generator, v py.Value) error {
	return g.rename(t, "__qualname__", v)
}

func (g *Generator) rename(t *py.Thread, attr string, v py.Value) error {
	n, err := g.names.orOf(g.Proc.Code).renamed(t, attr, v)
	if err == nil {
		g.names = n
	}
	return err
}

//krait:getter generator.gi_code
//krait:getter coroutine.cr_code
//krait:getter async_generator.ag_code
func generatorCode(g *Generator) *Code { return g.Proc.Code }

//krait:getter generator.gi_frame
//krait:getter coroutine.cr_frame
//krait:getter async_generator.ag_frame
func generatorFrame(t *py.Thread, g *Generator) py.Value {
	if g.State == Finished {
		return py.None
	}
	ThreadOf(t).CurrentFrame()
	obj := g.Escape()
	obj.gen = g
	return obj.Value()
}

//krait:getter generator.gi_running
//krait:getter coroutine.cr_running
func generatorRunning(g *Generator) bool {
	g.settle()
	return g.State == Running
}

//krait:getter generator.gi_suspended
//krait:getter coroutine.cr_suspended
//krait:getter async_generator.ag_suspended
func generatorSuspended(g *Generator) bool {
	g.settle()
	return g.State == Suspended
}

//krait:getter generator.gi_yieldfrom
//krait:getter coroutine.cr_await
//krait:getter async_generator.ag_await
func generatorDelegate(g *Generator) py.Value {
	it := g.delegate().Or(py.None)
	if inner := native(it); inner != nil {
		inner.Private = false
	}
	return it
}
