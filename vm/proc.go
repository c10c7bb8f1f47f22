package vm

import (
	"slices"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Proc is a Code linked with one globals dict.
type Proc struct {
	Code     *Code
	Globals  *py.Dict
	Builtins py.Value // a mapping, nearly always a dict

	// EntryCountdown counts calls and resumptions, and LoopCountdowns the back
	// edges of each of Code.Loops, towards JIT.Hot. The slice is made by Link and
	// never moves.
	EntryCountdown int32
	LoopCountdowns []int32
	// Heat and Profile belong to the JIT.
	Heat    int32
	Profile any
	// FunctionChanged is notified when __code__, __defaults__ or __kwdefaults__ is
	// assigned on a function that has this Proc.
	FunctionChanged py.Watchers
	// Native is the address of the JIT's code for calls, or 0.
	Native uintptr
	// Resumes is made by Link for a generator's code. The JIT keeps there, by
	// Generator.ResumePC, the address of its code for JIT.Resume.
	Resumes []uintptr

	module   py.Value   // the global __name__ when the Proc was made, or zero
	spare    *Generator // retired, and linked by link
	children []*Proc    // by index of constant

	// Link sets the rest. The dispatch loop indexes these arrays unchecked.
	instrs, shadow *bc.Instr  // by pc
	sites          **site     `walk:"-"` // by pc
	consts         *py.Value  `walk:"-"` // Code.Values
	refs           *GlobalRef `walk:"-"` // by index of name
	unknownTo      *VM        `walk:"-"` // nil once there are sites for it to remember
	numRegs        int
	// Arity is the number of parameters if all are positional, and otherwise -1.
	Arity int
	// plain is set if a call with that many arguments only has to push a frame.
	plain bool
}

// GlobalRef holds the cells in which a global name is looked up, in order.
type GlobalRef struct {
	Global, Builtin *py.Cell
}

// unlinked is always empty, so a name that is not linked yet takes the slow path.
var unlinked py.Cell

var (
	nameBuiltins = py.Name{S: "__builtins__"}
	nameName     = py.Name{S: "__name__"}
)

// NewProc links code with globals.
func (t *Thread) NewProc(code *Code, globals *py.Dict) *Proc {
	builtins := globals.GetStr(nameBuiltins.Str())
	if builtins.IsZero() {
		builtins = t.currentBuiltins()
	} else if m, ok := py.As[py.Module](builtins, py.ModuleType); ok {
		builtins = m.Dict.Value()
	}
	return &Proc{Code: code, Globals: globals, Builtins: builtins, module: globals.GetStr(nameName.Str())}
}

// currentBuiltins returns the builtins of the running code.
func (t *Thread) currentBuiltins() py.Value {
	if f := t.CurrentFrame(); f != nil {
		return f.Proc.Builtins
	}
	return t.Interp.Builtins.Value()
}

// Clone returns a Proc of the same code and globals with fresh caches and counters.
func (p *Proc) Clone() *Proc {
	return &Proc{Code: p.Code, Globals: p.Globals, Builtins: p.Builtins, module: p.module}
}

// Link prepares p to run, once. Making a frame does it.
func (p *Proc) Link(t *Thread) {
	if p.instrs == nil {
		p.link(t)
	}
}

func (p *Proc) link(t *Thread) {
	code := p.Code
	code.Load(t)
	p.EntryCountdown = t.VM.Thresholds.Entry
	p.LoopCountdowns = slices.Repeat([]int32{t.VM.Thresholds.Loop}, len(code.Loops))
	p.instrs, p.shadow = &code.Instrs[0], t.VM.shadow(len(code.Instrs))
	p.sites = &slices.Repeat([]*site{&emptySite}, len(code.Instrs))[0]
	p.unknownTo = t.VM
	p.consts = unsafe.SliceData(code.Values)
	p.refs = unsafe.SliceData(slices.Repeat([]GlobalRef{{&unlinked, &unlinked}}, len(code.Names)))
	if code.Flags&bc.Resumable != 0 {
		p.Resumes = make([]uintptr, len(code.Instrs))
	}
	p.numRegs, p.Arity = int(code.NumRegs), -1
	if code.NumParams() == int(code.ArgCount) && code.Flags&bc.Optimized != 0 {
		p.Arity, p.plain = int(code.ArgCount), code.Flags&bc.Resumable == 0
	}
}

// Global returns the cells of Code.Names[i] in a linked Proc. ok is false if the
// globals or the builtins are not exact dicts.
func (p *Proc) Global(i int32) (_ GlobalRef, ok bool) {
	if p.Globals.Type != py.DictType || p.Builtins.Type() != py.DictType {
		return GlobalRef{}, false
	}
	ref := at(p.refs, i)
	if ref.Global == &unlinked {
		name := p.Code.Strs[i]
		*ref = GlobalRef{p.Globals.Cell(name), py.Cast[py.Dict](p.Builtins).Cell(name)}
	}
	return *ref, true
}

// Child returns the Proc that MakeFunction uses for Code.Consts[i] in a linked Proc.
func (p *Proc) Child(t *Thread, i int32) *Proc {
	if p.children == nil {
		p.children = make([]*Proc, len(p.Code.Values))
	}
	if p.children[i] == nil {
		p.children[i] = &Proc{
			Code: py.Cast[Code](p.Code.Values[i]), Globals: p.Globals, Builtins: p.Builtins,
			module: p.Globals.GetStr(nameName.Str()),
		}
		if p.Code.Hidden {
			p.children[i].Code.Hidden = true
		}
	}
	return p.children[i]
}
