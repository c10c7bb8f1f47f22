package jit

import (
	"iter"
	"runtime"
	"slices"

	"github.com/krait-lang/krait/jit/build"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// maxOutlived bounds Engine.outlived.
const maxOutlived = 1 << 14

// Forget implements vm.JIT. Whether an object is dead shows only once nothing here refers
// to it, so this lets go of all that no module has a name for. Each gets one such chance,
// or a program that collects often would lose its machine code each time.
func (e *Engine) Forget(procs iter.Seq[*vm.Proc]) {
	var profiles []*profile.Proc
	for p := range procs {
		if profiled, ok := p.Profile.(*profile.Proc); ok {
			profiles = append(profiles, profiled)
		}
	}
	if e.outlived == nil || len(e.outlived) > maxOutlived {
		e.outlived = map[uintptr]bool{}
	}
	named, doubtful := e.namedObjects(), map[uintptr]bool{}
	cleared := map[*profile.Proc]bool{}
	for _, p := range profiles {
		for v := range p.Mentions {
			if !named[v.P] && !e.outlived[py.Address(v)] {
				doubtful[py.Address(v)], cleared[p] = true, true
			}
		}
	}
	for address := range doubtful {
		e.outlived[address] = true
	}
	isStale := func(u *unit) bool {
		return u != nil && slices.ContainsFunc(u.origins, func(o build.Origin) bool { return cleared[o.Proc] })
	}
	for _, p := range profiles {
		for _, en := range entriesOf(p) {
			if isStale(en.unit) {
				en.unit.Invalidate()
			}
			if isStale(en.pending) {
				en.pending = nil
			}
		}
		if cleared[p] {
			p.Clear()
		}
	}
	for len(cleared) > 0 && e.compiling.Load() > 0 {
		runtime.Gosched() // a graph that is being compiled refers to them too
	}
}

// namedObjects returns the imported modules, their globals, and the classes among those.
func (e *Engine) namedObjects() map[*py.Header]bool {
	named := map[*py.Header]bool{}
	for _, v := range e.vm.Interp.Modules.All() {
		if m, ok := py.As[py.Module](v, py.ModuleType); ok {
			named[v.P], named[m.Dict.Value().P] = true, true
			for _, global := range m.Dict.All() {
				if _, isClass := py.AsType(global); isClass {
					named[global.P] = true
				}
			}
		}
	}
	return named
}

func entriesOf(p *profile.Proc) (list []*entry) {
	if all, ok := p.Entries.(*entries); ok {
		list = slices.DeleteFunc(slices.Clone(all.byPC), func(en *entry) bool { return en == nil })
		for i := range all.loops {
			list = append(list, &all.loops[i])
		}
	}
	return list
}
