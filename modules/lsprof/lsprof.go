// Package lsprof is the module _lsprof, the profiler under cProfile.
package lsprof

import (
	"cmp"
	"time"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is _lsprof.
//
//krait:module _lsprof
var Module = &py.ModuleDef{Name: "_lsprof", Doc: "A profiler that times every call.", Init: func(_ *py.Thread, m *py.Module) error {
	m.AddTypes(profilerType)
	return nil
}}

// tally sums the calls of one function, either all of them or those from one caller.
type tally struct {
	label                  py.Value // a code object, or the description of a builtin
	calls, recursive, open int
	total, own             float64
	callees                tallies
}

// tallies keeps the order in which functions were first called.
type tallies struct {
	byLabel map[py.Value]*tally
	list    []*tally
}

func (ts *tallies) of(label py.Value) *tally {
	if ts.byLabel == nil {
		ts.byLabel = map[py.Value]*tally{}
	}
	if ts.byLabel[label] == nil {
		ts.byLabel[label] = &tally{label: label}
		ts.list = append(ts.list, ts.byLabel[label])
	}
	return ts.byLabel[label]
}

// call is a call in progress.
type call struct {
	tallies       []*tally // the function's own, then its caller's for it
	start, inside float64
}

type profiler struct {
	py.Header
	timer              py.Value // or None
	unit               float64
	subcalls, builtins bool
	origin             time.Time
	functions          tallies
	stack              []call
}

//krait:type profiler
var profilerType = &py.Type{Name: "_lsprof.Profiler", Flags: py.Subclassable}

//krait:new Profiler(*args, **kwargs)
func newProfiler(typ *py.Type, _ []py.Value, _ *py.Tuple) *profiler {
	p := py.Alloc[profiler](typ)
	p.timer, p.origin = py.None, time.Now()
	return p
}

//krait:init Profiler(timer=None, timeunit=0.0, subcalls=True, builtins=True)
func (p *profiler) init(timer py.Value, unit float64, subcalls, builtins bool) {
	p.timer, p.unit, p.subcalls, p.builtins = timer, cmp.Or(unit, 1), subcalls, builtins
}

func (p *profiler) now(t *py.Thread) (float64, error) {
	if p.timer.IsNone() {
		return time.Since(p.origin).Seconds(), nil
	}
	v, err := t.Call(p.timer)
	if err != nil {
		return 0, err
	}
	x, err := t.AsFloat(v)
	return x * p.unit, err
}

// Start collecting.
//
//krait:method Profiler.enable(subcalls=True, builtins=True)
func (p *profiler) enable(t *py.Thread, subcalls, builtins bool) {
	p.subcalls, p.builtins = p.subcalls && subcalls, p.builtins && builtins
	vm.ThreadOf(t).SetProfile(py.NewBuiltin("profile", p.event))
}

// Stop collecting.
//
//krait:method Profiler.disable()
func (p *profiler) disable(t *py.Thread) error {
	vm.ThreadOf(t).SetProfile(py.None)
	now, err := p.now(t)
	for len(p.stack) > 0 {
		p.leave(now)
	}
	return err
}

// Forget what has been collected.
//
//krait:method Profiler.clear()
func (p *profiler) clear() { p.functions, p.stack = tallies{}, nil }

// event is the profile function.
func (p *profiler) event(t *py.Thread, _ py.Value, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	if len(args) != 3 || kwnames != nil || args[0].Type() != vm.FrameType || args[1].Type() != py.StrType {
		return py.Value{}, t.Errorf(py.TypeError, "expected a frame, an event and its argument")
	}
	now, err := p.now(t)
	switch event := py.Cast[py.Str](args[1]).S; {
	case event == "call":
		p.enter(py.Cast[vm.FrameObject](args[0]).Frame.Proc.Code.Value(), now)
	case event != "return" && (!p.builtins || args[2].Type() != py.BuiltinType):
	case event == "c_call":
		p.enter(describe(py.Cast[py.Builtin](args[2])), now)
	case len(p.stack) > 0:
		p.leave(now)
	}
	return py.None, err
}

func describe(b *py.Builtin) py.Value {
	if name := b.Def.ShortName(); b.Def.Kind == py.MethodKind {
		for _, owner := range b.Self.Type().MRO {
			if owner.Flags&py.HeapType == 0 {
				return py.Intern("<method '" + name + "' of '" + owner.Name + "' objects>").Value()
			}
		}
	}
	return py.Intern("<built-in method " + b.Def.Name + ">").Value()
}

func (p *profiler) enter(label py.Value, now float64) {
	c := call{tallies: []*tally{p.functions.of(label)}, start: now}
	if p.subcalls && len(p.stack) > 0 {
		c.tallies = append(c.tallies, p.stack[len(p.stack)-1].tallies[0].callees.of(label))
	}
	for _, tally := range c.tallies {
		tally.open++
	}
	p.stack = append(p.stack, c)
}

func (p *profiler) leave(now float64) {
	c := p.stack[len(p.stack)-1]
	if p.stack = p.stack[:len(p.stack)-1]; len(p.stack) > 0 {
		p.stack[len(p.stack)-1].inside += now - c.start
	}
	for _, tally := range c.tallies {
		tally.calls++
		tally.own += now - c.start - c.inside
		if tally.open--; tally.open == 0 {
			tally.total += now - c.start
		} else {
			tally.recursive++
		}
	}
}

// Return an entry for each function, with one inside it for each function that it called.
//
//krait:method Profiler.getstats()
func (p *profiler) stats() py.Value { return p.functions.entries() }

func (ts *tallies) entries() py.Value {
	entries := py.NewList()
	for _, tally := range ts.list {
		fields := py.NewDict()
		fields.SetString("code", tally.label)
		fields.SetString("callcount", py.Int(tally.calls))
		fields.SetString("reccallcount", py.Int(tally.recursive))
		fields.SetString("totaltime", py.Float(tally.total))
		fields.SetString("inlinetime", py.Float(tally.own))
		fields.SetString("calls", tally.callees.entries())
		if tally.calls > 0 {
			entries.Append(py.NewNamespace(fields))
		}
	}
	return entries.Value()
}
