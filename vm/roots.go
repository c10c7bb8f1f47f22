package vm

// This file tells the heap walk and gc.collect what the frames hold.

import (
	"slices"
	"weak"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

func (h hooks) Later(f func(*py.Thread)) { h.vm.Later(func(t *Thread) { f(&t.Thread) }) }

func (h hooks) Roots(t *py.Thread, visit func(py.Value)) {
	h.DropCaches(t)
	for _, thread := range h.vm.Threads {
		visit(py.OrNone(thread.Handled))
		for f := thread.Frame; f != nil; f = f.Back {
			if f.Gen != nil {
				visit(f.Gen.Value()) // which holds the rest
				continue
			}
			for _, v := range [...]py.Value{py.OrNone(f.Func), f.Self, f.Locals} {
				visit(v)
			}
			for _, v := range f.Regs {
				visit(v)
			}
		}
	}
}

func (hooks) Variables(t *py.Thread, yield func(py.Value) bool) {
	var globals *py.Dict
	for f := ThreadOf(t).CurrentFrame(); f != nil; f = f.Caller() {
		for _, place := range f.variables() {
			if !yield(*place) {
				return
			}
		}
		for _, manager := range f.nativeManagers() {
			if !yield(manager) {
				return
			}
		}
		if f.Proc.Globals != globals {
			if globals = f.Proc.Globals; !yield(globals.Value()) {
				return
			}
		}
	}
}

// nativeManagers returns the built-in objects whose with statements f is inside.
func (f *Frame) nativeManagers() (managers []py.Value) {
	code := f.Proc.Code
	handler := code.HandlerAt(f.PC)
	if handler == nil {
		return nil
	}
	for r := range bc.Liveness(code.Code)[handler.Target].All() {
		if v := f.Regs[r]; !v.IsZero() && v.Type() == py.BuiltinType && py.Cast[py.Builtin](v).Def.ShortName() == "__exit__" {
			managers = append(managers, py.Cast[py.Builtin](v).Self)
		}
	}
	return managers
}

func (vm *VM) liveProcs(yield func(*Proc) bool) {
	for _, w := range vm.procs {
		if p := w.Value(); p != nil && !yield(p) {
			return
		}
	}
}

// Remember lets a collection find p, which has begun to keep inline caches or a profile.
func (p *Proc) Remember() {
	vm := p.unknownTo
	if vm == nil {
		return
	}
	p.unknownTo = nil
	if n := len(vm.procs); n == cap(vm.procs) && n >= 1024 {
		vm.procs = slices.DeleteFunc(vm.procs, func(w weak.Pointer[Proc]) bool { return w.Value() == nil })
		vm.procs = slices.Grow(vm.procs, len(vm.procs))
	}
	vm.procs = append(vm.procs, weak.Make(p))
}

// dropSites empties the inline caches, which keep classes and modules alive.
// A twin stays, because it holds the call's profile.
func (p *Proc) dropSites() {
	for pc := range p.Code.Instrs {
		for link := at(p.sites, pc); *link != &emptySite; {
			if s := *link; s.kind == twinCall {
				link = &s.next
			} else {
				*link = s.next
			}
		}
	}
}

func (h hooks) DropCaches(*py.Thread) {
	for p := range h.vm.liveProcs {
		p.dropSites()
	}
	for _, thread := range h.vm.Threads {
		if state, ok := thread.JITState.(interface{ Sweep() }); ok {
			state.Sweep()
		}
		thread.free = nil
		liveness := map[*Code][]bc.RegSet{}
		for f := thread.Frame; f != nil; f = f.Back {
			code := f.Proc.Code
			if liveness[code] == nil {
				liveness[code] = bc.Liveness(code.Code)
			}
			for r := len(code.Locals); r < len(f.Regs); r++ {
				if !liveness[code][f.PC].Has(int32(r)) {
					f.Regs[r] = py.Value{}
				}
			}
		}
	}
}
