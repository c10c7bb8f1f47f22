package jit

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"weak"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/build"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/opt"
)

// A unit is the machine code for an entry.
type unit struct {
	engine  *Engine
	entry   *entry
	name    string
	origins []build.Origin
	// These are for the report.
	slow    []build.Origin
	vectors []*build.Snapshot // at the heads of loops
	code    *bridge.Code      // nil until it is installed, and after it is freed

	// mustExit is tested by the code after each call that can run Python. It is set
	// while the unit is invalid, or has frames that the program has looked at.
	mustExit bool
	invalid  bool
	exposed  int

	// The background compiler fills these in, and then sets done.
	object *bridge.Object
	err    error
	dump   strings.Builder
	done   atomic.Bool

	exitLog
}

// Invalidate retires u, because something that it assumed no longer holds.
func (u *unit) Invalidate() {
	if u.invalid {
		return
	}
	u.invalid, u.mustExit = true, true
	if en := u.entry; en.unit == u {
		u.engine.logf("units", "invalidated %s", u.name)
		u.engine.replace(en, nil)
		u.engine.postpone(en)
	}
}

// compile starts making a new unit for en.
func (e *Engine) compile(th *thread, en *entry) {
	en.compiles++
	if !e.ready(th) || e.compiled == e.Limit {
		e.postpone(en)
		return
	}
	e.pruneIfDue(th.VM)
	start := time.Now()
	u := &unit{engine: e, entry: en}
	request := build.Request{
		Thread: th.Thread, Proc: en.proc, PC: en.pc, ByCall: en.byCall, ByResume: en.byResume, Loop: en.loop,
		Watcher: watcher{weak.Make(u)}, Invalid: &u.mustExit, FinishCall: e.finishCall, NoInlining: e.Skip["inline"],
		Frugal: e.patience() >= frugalPatience, Leisurely: en.period > leisurelyPeriod,
	}
	if e.Stress != 0 {
		request.Stress = &e.stressCountdown
	}
	result, err := e.build(request)
	if err != nil {
		request.NoInlining = true
		result, err = e.build(request)
	}
	if err != nil {
		e.giveUp(en, err)
		return
	}
	e.compiled++
	e.work += result.Graph.NumValues()
	u.name, u.origins = fmt.Sprintf("#%d %s", e.compiled, result.Graph.Name), result.Origins
	en.pending, u.slow = u, result.Slow

	fixed := make([]bool, len(u.origins))
	for i, o := range u.origins {
		fixed[i] = o.Site().NoHoist || o.Reason != build.Guarded && o.Reason != build.Unexplored
	}
	options := &opt.Options{
		MayHoist: func(origin int32) bool { return !fixed[origin] }, Lengths: build.Lengths,
		VectorWords: e.machine.ABI().VectorWords, KeepPolls: e.Sampled, Skip: e.Skip,
	}
	if built := time.Since(start); e.Eager {
		e.finish(u, result.Graph, options, built)
		e.install(en)
	} else {
		e.compiling.Add(1)
		go func() {
			e.finish(u, result.Graph, options, built)
			e.compiling.Add(-1)
		}()
	}
}

func (e *Engine) build(request build.Request) (_ *build.Result, err error) {
	defer e.contain(&err)
	return build.Build(request)
}

// contain turns a bug in the compiler into an error, because the interpreter can
// still run the program. The modes that tests use let it crash.
func (e *Engine) contain(err *error) {
	if e.Eager || e.Verify {
		return
	}
	if bug := recover(); bug != nil {
		*err = fmt.Errorf("a bug in the compiler: %v", bug)
	}
}

// ready sets up what running machine code needs, and reports whether the system allows it.
func (e *Engine) ready(th *thread) bool {
	var err error
	if e.machine == nil && !e.Off {
		if e.machine, err = e.newMachine(); err == nil {
			err = backend.CheckHost(e.machine)
		}
		e.finishCall = ir.NewHelper("finishCall", finishCall, ir.AllEffects)
		if e.PerfMap && err == nil {
			e.arena.PerfMap, err = os.Create(fmt.Sprintf("/tmp/perf-%d.map", os.Getpid()))
		}
	}
	if err != nil {
		e.logf("units", "no machine code: %v", err)
		e.Off = true
	}
	return !e.Off && th.hasStack()
}

func (e *Engine) giveUp(en *entry, err error) {
	e.logf("units", "cannot compile %s: %v", en.proc.Code.QualName, err)
	en.compiles += 8
	e.postpone(en)
}

// finish optimises and encodes a graph. It touches nothing but u's results.
func (e *Engine) finish(u *unit, g *ir.Graph, options *opt.Options, built time.Duration) {
	defer u.done.Store(true)
	defer e.contain(&u.err)
	note := func(topic, format string, args ...any) {
		if e.Dump[topic] {
			fmt.Fprintf(&u.dump, format+"\n", args...)
		}
	}
	options.After = func(pass string, g *ir.Graph) {
		note("passes", "%s after %s:\n%v", u.name, pass, g)
		if e.Verify {
			if err := g.Verify(); err != nil {
				panic(fmt.Sprintf("jit: %s after %s: %v\n%v", u.name, pass, err, g))
			}
		}
	}
	start := time.Now()
	opt.Optimize(g, options)
	if e.Dump["ir"] {
		g.Clean()
	}
	optimised := time.Since(start)
	note("ir", "%v", g)
	if e.Report != nil {
		u.findVectors(g)
	}
	if e.disturber != nil {
		e.disturber.intercept(g)
	}
	if !e.Dump["asm"] {
		u.object, u.err = backend.Compile(g, e.machine)
	} else if u.object, u.err = backend.CompileWithNotes(g, e.machine); u.err == nil {
		note("asm", "%s", backend.Disassemble(u.object, e.machine))
	}
	if u.err != nil && !errors.Is(u.err, backend.ErrTooLarge) {
		panic(u.err)
	}
	if u.err == nil {
		u.object.Detach()
		note("units", "compiled %s in %s: %d bytes; built in %v, optimised in %v, encoded in %v",
			u.name, u.entry.proc.Code.Filename, len(u.object.Text), built, optimised, time.Since(start)-optimised)
	}
}

// findVectors notes the program's loops that have vector loops, which lead to their headers.
func (u *unit) findVectors(g *ir.Graph) {
	for _, b := range g.Blocks {
		if slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.EndVectors }) {
			if head := b.Succs[0].To.Entry; head != nil {
				u.vectors = append(u.vectors, head.Data.(*build.Snapshot))
			}
		}
	}
}

// install puts en's pending unit in place, if it is ready.
func (e *Engine) install(en *entry) {
	u := en.pending
	if !u.done.Load() {
		return
	}
	en.pending = nil
	if u.dump.Len() > 0 {
		_, _ = fmt.Fprint(e.Log, u.dump.String())
		u.dump.Reset()
	}
	if u.err == nil && !u.invalid {
		u.code, u.err = e.arena.Install(u.object)
	}
	switch u.object = nil; {
	case u.err != nil:
		e.giveUp(en, u.err)
	case u.invalid: // while it was being compiled
		e.postpone(en)
	default:
		u.code.Data = u
		if e.Report != nil {
			e.Report.Compiled(u.origins, u.slow, u.vectors)
		}
		u.startReview(e.exitsAllowed(u), e.patience())
		e.replace(en, u)
	}
}

// replace makes u, which may be nil, the unit of en.
func (e *Engine) replace(en *entry, u *unit) {
	if en.unit != nil {
		// What is running of the old code moves to the new at its next call.
		en.unit.invalid, en.unit.mustExit = true, true
		e.retired = append(e.retired, en.unit)
	}
	en.unit = u
	if en.byCall {
		if en.proc.Native = 0; u != nil {
			en.proc.Native = u.code.Address()
		}
	} else if en.byResume {
		if en.proc.Resumes[en.pc] = 0; u != nil {
			en.proc.Resumes[en.pc] = u.code.Address()
		}
	}
}
