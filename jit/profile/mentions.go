package profile

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Mentions yields the classes, modules and dicts of globals that the profile, or code made
// from it, keeps alive.
func (p *Proc) Mentions(yield func(py.Value) bool) {
	if !yield(p.Globals.Value()) {
		return
	}
	for i := range p.Sites {
		s := &p.Sites[i]
		if !s.Result.mentions(yield) {
			return
		}
		for j := range s.registers {
			if !s.registers[j].mentions(yield) {
				return
			}
		}
	}
}

func (o *Operand) mentions(yield func(py.Value) bool) bool {
	for _, c := range o.Classes {
		if isMortal(c.Type.Value()) && !yield(c.Type.Value()) {
			return false
		}
		for _, variant := range c.Variants {
			if v := variant.owner(c.Type); !v.IsZero() && isMortal(v) && !yield(v) {
				return false
			}
		}
		for i := range c.Parts {
			if !c.Parts[i].mentions(yield) {
				return false
			}
		}
	}
	return true
}

// owner returns what a variant of typ keeps alive besides typ, or the zero Value.
func (v Variant) owner(typ *py.Type) py.Value {
	switch {
	case typ == vm.FunctionType || typ == vm.GeneratorType:
		return (*vm.Proc)(v.Ref).Globals.Value()
	case typ == py.ModuleType || typ.IsSubtype(py.TypeType):
		return py.Value{P: (*py.Header)(v.Ref)}
	}
	return py.Value{}
}

func isMortal(v py.Value) bool {
	class, isClass := py.AsType(v)
	return !isClass || class.Flags&py.HeapType != 0
}

// Clear makes the profile that of code that has never been recorded.
func (p *Proc) Clear() {
	clear(p.Sites)
	p.Size, p.Func, p.calls = 0, nil, 0
}
