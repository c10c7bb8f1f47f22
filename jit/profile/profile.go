// Package profile holds what the recorder has seen the interpreter do.
//
// Recording follows the interpreter along whatever path it takes, through calls
// and generators. Each instruction on that trace notes in its Site that it ran,
// which way it jumped, and what its operands were. Traces recorded at different
// times thus merge as they are recorded: the sites that have run are the region
// that package build compiles, and compiling again needs no new recording.
package profile

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Proc is the profile of a vm.Proc.
type Proc struct {
	*vm.Proc
	Sites []Site      // by pc
	Live  []bc.RegSet // the registers that are live before each instruction
	// Size counts the sites that have run.
	Size int
	// Func is the only function that has been seen to run the code, provided that
	// it has no closure. Otherwise it is nil.
	Func  *vm.Function
	calls int
	// Recursive says that the code has been seen to call itself, directly or nearly so.
	Recursive bool

	// Entries belongs to package jit.
	Entries any
}

// Site is the profile of one instruction.
type Site struct {
	// Count is how often the instruction was recorded, and Jumps how often it jumped.
	Count, Jumps uint32
	// Version changes whenever the site learns something that could change its code.
	Version uint32

	// Raises says that an exception has been caught that came from the instruction.
	Raises bool

	// Far says that a remainder of ints has had a quotient other than -1, 0 or 1.
	Far bool

	// The JIT sets these when compiled code goes wrong in ways that recording
	// does not explain.
	Generic bool // assume nothing: call the slot
	NoHoist bool // keep the guards inside their loop

	// Result is what the instruction wrote, if it loads a variable or a number, slices or does arithmetic,
	// or what it overwrote, if it stores a global.
	Result Operand

	registers []register
	keys      keyRecord
}

// register is a register that an instruction reads, or one that is live at the
// head of a loop or of a function, or where a generator resumes.
type register struct {
	number int32
	Operand
}

// Of returns the profile of p, which it makes if need be.
func Of(p *vm.Proc) *Proc {
	if profile, ok := p.Profile.(*Proc); ok {
		return profile
	}
	profile := &Proc{Proc: p, Sites: make([]Site, len(p.Code.Expand().Instrs)), Live: bc.Liveness(p.Code.Code)}
	p.Profile = profile
	p.Remember()
	return profile
}

// Register returns what register r held before the instruction, or nil if that
// was not recorded.
func (s *Site) Register(r int32) *Operand {
	for i := range s.registers {
		if s.registers[i].number == r {
			return &s.registers[i].Operand
		}
	}
	return nil
}

// IsHeader reports whether pc is the head of a loop.
func (p *Proc) IsHeader(pc int) bool { return p.LoopAt(pc) != nil }

// LoopAt returns the loop whose header is pc, or nil.
func (p *Proc) LoopAt(pc int) *bc.LoopSpan {
	for i := range p.Code.Loops {
		if l := &p.Code.Loops[i]; int(l.Header) == pc {
			return l
		}
	}
	return nil
}

// Yields returns the Yields and YieldFroms that have been recorded.
func (p *Proc) Yields() (pcs []int) {
	for pc, in := range p.Code.Instrs {
		if (in.Op == bc.Yield || in.Op == bc.YieldFrom) && p.Sites[pc].Count > 0 {
			pcs = append(pcs, pc)
		}
	}
	return pcs
}

// Delegates reports whether a YieldFrom has had anything but a plain iterator. If fresh
// is set, a private generator that does not recurse counts as plain too.
func (p *Proc) Delegates(fresh bool) bool {
	const maxNesting = 2
	if fresh {
		return p.delegates(maxNesting)
	}
	return p.delegates(0)
}

func (p *Proc) delegates(nesting int) bool {
	isHard := func(v Variant) bool {
		inner := Of((*vm.Proc)(v.Ref))
		return inner.Recursive || inner.Code.Guarded || inner.delegates(nesting-1)
	}
	for pc, in := range p.Code.Instrs {
		if in.Op != bc.YieldFrom || p.Sites[pc].Count == 0 {
			continue
		}
		for _, c := range p.Sites[pc].Register(in.B).Classes {
			if !vm.IsPlainIterator(c.Type) && (c.Type != vm.GeneratorType || nesting == 0 || c.Many || !followsCall(p.Code, pc) || slices.ContainsFunc(c.Variants, isHard)) {
				return true
			}
		}
	}
	return false
}

// followsCall reports whether the YieldFrom at pc has the result of a call for its iterator.
func followsCall(code *vm.Code, pc int) bool {
	for pc--; code.Instrs[pc].Op == bc.Move || code.Instrs[pc].Op == bc.Intrinsic; pc-- {
		if pc == 0 {
			return false
		}
	}
	return code.Instrs[pc].Op.IsCall()
}

// Weight estimates how many instructions those from first up to end come to once
// their callees are inlined.
func (p *Proc) Weight(first, end int) int { return p.weight(first, end, 0) }

func (p *Proc) weight(first, end, depth int) (total int) {
	const (
		maxDepth      = 3
		tooDeep       = 1000
		specialMethod = 15
	)
	if depth > maxDepth {
		return tooDeep
	}
	for pc := first; pc < end && total < tooDeep; pc++ {
		s, in := &p.Sites[pc], p.Code.Instrs[pc]
		if s.Count == 0 {
			continue
		}
		total++
		switch operand := s.Register(in.B); {
		case operand == nil:
		case in.Op.IsBinary() && slices.ContainsFunc(operand.Classes, func(c *Class) bool { return c.Type.Flags&py.HeapType != 0 }):
			total += specialMethod
		case bc.Call <= in.Op && in.Op <= bc.CallEx && operand.Class(vm.FunctionType) != nil:
			for _, variant := range operand.Class(vm.FunctionType).Variants {
				callee := Of((*vm.Proc)(variant.Ref))
				total += callee.weight(0, len(callee.Sites), depth+1)
			}
		}
	}
	return total
}

// watch chooses the registers that the site at pc records.
func (p *Proc) watch(pc int) {
	s := &p.Sites[pc]
	registers := p.Code.Uses(pc)
	if pc == 0 || p.IsHeader(pc) || p.Code.Instrs[pc-1].Op == bc.Yield {
		registers = p.Live[pc].All()
	}
	for r := range registers {
		if s.Register(r) == nil {
			s.registers = append(s.registers, register{number: r})
		}
	}
	p.Size++
}
