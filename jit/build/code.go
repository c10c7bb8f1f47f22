package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/profile"
	"github.com/krait-lang/krait/vm"
)

// codeLayout is what the builder works out once about the recorded part of a code.
type codeLayout struct {
	// live holds the registers that must be right before each instruction.
	live []bc.RegSet
	// keepsVariables is set if that includes the variables that no instruction reads.
	keepsVariables bool
	// meets marks the instructions that more than one recorded edge leads to.
	meets []bool
	// returns counts the recorded instructions that give control to the caller.
	returns int
	// mayBeUnbound marks the registers that the code does not take to be bound.
	mayBeUnbound []bool
	loops        map[int]*loopLayout // by header
}

type loopLayout struct {
	*bc.LoopSpan
	assigned  []bool // by register
	innermost bool
}

// frameReaders are the names by which code can read its own variables.
var frameReaders = []string{"locals", "vars", "dir", "eval", "exec", "super", "breakpoint"}

func (b *builder) layoutOf(p *profile.Proc) *codeLayout {
	if l := b.layouts[p]; l != nil {
		return l
	}
	code := p.Code
	l := &codeLayout{live: p.Live, meets: make([]bool, len(code.Instrs)), loops: map[int]*loopLayout{}}
	l.mayBeUnbound = make([]bool, code.NumRegs)
	b.layouts[p] = l

	observable := &b.Thread.Interp.LocalsObservable
	if !observable.Tripped {
		b.watch(&observable.Watchers)
	}
	if observable.Tripped && !code.Hidden || slices.ContainsFunc(code.Names, func(name string) bool { return slices.Contains(frameReaders, name) }) {
		l.live, l.keepsVariables = withVariables(p.Live, len(code.Locals)), true
	}

	reached := make([]bool, len(code.Instrs)+1)
	reached[0] = true
	reach := func(pc int) {
		l.meets[pc] = reached[pc]
		reached[pc] = true
	}
	for pc, in := range code.Instrs {
		if in.Op == bc.CheckBound || in.Op == bc.MakeCell {
			l.mayBeUnbound[in.A] = true
		} else if bc.Ops[in.Op].A == bc.DstPair {
			l.mayBeUnbound[in.A+1] = true // the self of a callable that is no method
		}
		if p.Sites[pc].Count == 0 {
			continue
		}
		if in.FallsThrough() {
			reach(pc + 1)
		}
		if target, ok := in.JumpTarget(); ok {
			reach(target)
		}
		if in.Op == bc.Return || in.Op == bc.Yield || in.Op == bc.YieldFrom {
			l.returns++
		}
	}
	for i := range code.Loops {
		l.addLoop(code.Code, &code.Loops[i])
	}
	return l
}

// withVariables adds the first n registers to every set.
func withVariables(live []bc.RegSet, n int) []bc.RegSet {
	sets := make([]bc.RegSet, len(live))
	for pc := range sets {
		sets[pc] = slices.Clone(live[pc])
		for r := range n {
			sets[pc][r/64] |= 1 << (r % 64)
		}
	}
	return sets
}

func (l *codeLayout) addLoop(code *bc.Code, span *bc.LoopSpan) {
	loop := &loopLayout{LoopSpan: span, assigned: make([]bool, code.NumRegs), innermost: true}
	for pc := span.Header; pc < span.End; pc++ {
		for r := range code.Defs(int(pc)) {
			loop.assigned[r] = true
		}
		if handler := code.HandlerAt(int(pc)); handler != nil {
			loop.assigned[handler.Reg] = true
		}
		if in := code.Instrs[pc]; in.Op == bc.Loop && in.A > span.Header {
			loop.innermost = false
		}
	}
	l.loops[int(span.Header)] = loop
	l.meets[span.Header] = true
}

// liveDuring returns a test for the registers that must be right while the
// instruction in hand runs a call: those that it or its handler leaves to others.
func (f *frame) liveDuring() func(int32) bool { return f.layout.liveDuring(f.code, f.pc).Has }

func (l *codeLayout) liveDuring(code *vm.Code, pc int) bc.RegSet {
	live := l.live
	keep := make(bc.RegSet, len(live[pc]))
	for next := range code.Successors(pc) {
		set := live[next]
		if next == pc+1 {
			set = slices.Clone(set)
			for r := range code.Defs(pc) {
				if int(r) >= len(code.Locals) || !l.keepsVariables {
					set[r/64] &^= 1 << (r % 64)
				}
			}
		}
		for i := range keep {
			keep[i] |= set[i] & live[pc][i]
		}
	}
	return keep
}

// keptAtYield returns the registers that a generator keeps while it is suspended at pc.
// It may also be resumed by an exception, in its handler.
func (l *codeLayout) keptAtYield(code *vm.Code, pc int) bc.RegSet {
	if code.Instrs[pc].Op == bc.YieldFrom {
		return l.live[pc]
	}
	kept, sent := slices.Clone(l.live[pc+1]), code.Instrs[pc].A
	kept[sent/64] &^= 1 << (sent % 64)
	for i, word := range l.liveDuring(code, pc) {
		kept[i] |= word
	}
	return kept
}
