package compiler

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
)

// An assembler turns a unit's instructions into finished code.
type assembler struct {
	*unit
	instrs []bc.Instr
	keep   []bool // false for an instruction that is unreachable or does nothing
}

func (u *unit) assemble() *bc.Code {
	a := assembler{unit: u, instrs: u.code.Instrs, keep: make([]bool, len(u.code.Instrs))}
	for pc := range a.instrs {
		if target := targetOf(&a.instrs[pc]); target != nil {
			*target = u.labels[*target]
		}
	}
	a.threadJumps()
	a.dropNeedlessJumps(a.analyseFlow())
	a.compact()
	return u.code
}

// targetOf returns the operand of in that is a jump target, or nil.
func targetOf(in *bc.Instr) *int32 {
	switch info := &bc.Ops[in.Op]; bc.Target {
	case info.A:
		return &in.A
	case info.C:
		return &in.C
	}
	return nil
}

// threadJumps sends each jump to the end of a chain of jumps, and replaces a
// jump to a back edge or a return with a copy of it.
func (a *assembler) threadJumps() {
	for pc := len(a.instrs) - 1; pc >= 0; pc-- {
		in := &a.instrs[pc]
		target := targetOf(in)
		if target == nil || in.Op == bc.Loop || a.mustBeVisited(*target) {
			continue
		}
		switch next := a.instrs[*target]; {
		case next.Op == bc.Jump:
			*target = next.A
		case in.Op == bc.Jump && in.Sub != lineMarker && (next.Op == bc.Loop || next.Op == bc.Return):
			a.covered[pc] = a.covered[*target]
			if !a.code.Positions[*target].Implied() {
				a.code.Positions[pc] = a.code.Positions[*target]
			}
			*in = next
		}
	}
}

// mustBeVisited reports whether pc holds a jump that other jumps must not pass over.
func (a *assembler) mustBeVisited(pc int32) bool {
	return a.instrs[pc].Op == bc.Jump && a.instrs[pc].Sub != 0
}

// Until the code is compacted, these are Sub of a jump to the next instruction.
const (
	// loopPlaceholder is the header of a loop that has no test.
	loopPlaceholder = 1 + iota
	// lineMarker lets debuggers stop at a line that needs no instruction.
	lineMarker
)

// A varSet has a bit for each named register.
type varSet []uint64

func (s varSet) has(r int32) bool { return s[r>>6]&(1<<(r&63)) != 0 }
func (s varSet) add(r int32)      { s[r>>6] |= 1 << (r & 63) }
func (s varSet) remove(r int32)   { s[r>>6] &^= 1 << (r & 63) }

// analyseFlow finds the variables that are certainly bound at each instruction,
// and so keeps only the reachable instructions and the checks that can fail. It
// returns that set for each pc that a reachable jump or handler leads to.
//
// Only a back edge can shrink a set that was already used, and only by deleting
// a variable, so one pass nearly always suffices.
func (a *assembler) analyseFlow() []varSet {
	entry := make([]varSet, len(a.instrs))
	bound := make(varSet, len(a.code.Locals)/64+1)
	flowTo := func(pc int32) (shrank bool) {
		if entry[pc] == nil {
			entry[pc] = slices.Clone(bound)
		}
		for i, w := range entry[pc] {
			shrank = shrank || w&^bound[i] != 0
			entry[pc][i] &= bound[i]
		}
		return shrank
	}
	isHeader := make([]bool, len(a.instrs))
	for _, in := range a.instrs {
		if in.Op == bc.Loop {
			isHeader[in.A] = true
		}
	}
	for again := true; again; {
		again = false
		clear(bound)
		for r := range a.code.NumParams() {
			bound.add(int32(r))
		}
		reachable := true
		for pc, in := range a.instrs {
			if entry[pc] != nil || isHeader[pc] && reachable {
				if reachable {
					flowTo(int32(pc))
				}
				copy(bound, entry[pc])
				reachable = true
			}
			a.keep[pc] = reachable && (in.Op != bc.CheckBound || !bound.has(in.A))
			if !a.keep[pc] {
				continue
			}
			if h := a.covered[pc]; h != noHandler && bc.Ops[in.Op].Flags&bc.MayRaise != 0 {
				flowTo(a.labels[a.handlers[h].target])
			}
			if target, ok := in.JumpTarget(); ok && flowTo(int32(target)) && in.Op == bc.Loop {
				again = true
			}
			a.applyBindings(pc, bound)
			reachable = in.FallsThrough()
		}
	}
	return entry
}

func (a *assembler) applyBindings(pc int, bound varSet) {
	switch in := a.instrs[pc]; {
	case in.Op == bc.Clear:
		bound.remove(in.A)
	case in.Op == bc.CheckBound:
		bound.add(in.A)
	case in.A >= 0 && !a.isTemp(in.A):
		for r := range a.code.Defs(pc) {
			if !a.isTemp(r) {
				bound.add(r)
			}
		}
	}
}

// dropNeedlessJumps removes jumps to the next instruction, and inverts a branch
// that only skips a jump. entry is not nil at the targets of jumps.
func (a *assembler) dropNeedlessJumps(entry []varSet) {
	// next is the first instruction after pc that is kept.
	next, nextOpensLoop := int32(len(a.instrs)), false
	isHeader := map[int32]bool{}
	for pc := next - 1; pc >= 0; pc-- {
		in := &a.instrs[pc]
		switch {
		case !a.keep[pc]:
		case in.Op == bc.Loop:
			isHeader[in.A] = true
		case in.Op == bc.Jump && in.Sub == lineMarker && !a.sharesLine(pc, next):
		case in.Op == bc.Jump && in.A <= next:
			// Two loops must not share a header.
			a.keep[pc] = nextOpensLoop && isHeader[pc]
		case in.Op == bc.Jump && pc > 0 && entry[pc] == nil && a.keep[pc-1]:
			if before := &a.instrs[pc-1]; bc.Ops[before.Op].A == bc.Target && before.A <= next {
				before.Sub ^= bc.IfTrue
				before.A, a.keep[pc] = in.A, false
			}
		}
		if a.keep[pc] {
			next, nextOpensLoop = pc, false
		}
		nextOpensLoop = nextOpensLoop || entry[pc] != nil && isHeader[pc]
	}
}

// sharesLine reports whether the instruction at pc is on the line of the one before it or of next.
func (a *assembler) sharesLine(pc, next int32) bool {
	at := a.code.Positions
	shares := func(other int32) bool { return at[other].Line == at[pc].Line && !at[other].Implied() }
	return pc > 0 && a.keep[pc-1] && a.instrs[pc-1].Op != bc.Jump && shares(pc-1) || int(next) < len(at) && shares(next)
}

// compact deletes the instructions that are not kept, and builds the tables.
func (a *assembler) compact() {
	code := a.code
	newPC := make([]int32, len(a.instrs)+1)
	for pc, kept := range a.keep {
		newPC[pc+1] = newPC[pc]
		if kept {
			newPC[pc+1]++
		}
	}
	loops := map[int32]int32{}
	for pc, in := range a.instrs {
		if !a.keep[pc] {
			continue
		}
		here := newPC[pc]
		if target := targetOf(&in); target != nil {
			*target = newPC[*target]
		}
		switch in.Op {
		case bc.Jump:
			in.Sub = 0
		case bc.Loop:
			if _, ok := loops[in.A]; !ok {
				loops[in.A] = int32(len(code.Loops))
				code.Loops = append(code.Loops, bc.LoopSpan{Header: in.A})
			}
			in.B = loops[in.A]
			code.Loops[in.B].End = here + 1
		}
		code.Instrs[here], code.Positions[here] = in, code.Positions[pc]
		a.covered[here] = a.covered[pc]
	}
	n := newPC[len(a.instrs)]
	code.Instrs, code.Positions = code.Instrs[:n], code.Positions[:n]
	nestLoops(code.Loops)
	a.buildHandlers(newPC)
	for i := range code.Owned {
		o := &code.Owned[i]
		o.Start, o.End = newPC[o.Start], newPC[o.End]
	}
	for i := range code.Locals {
		if l := &code.Locals[i]; l.Inlined() {
			// A comprehension that was never emitted keeps an empty range.
			l.Start, l.End = newPC[max(l.Start, 0)], newPC[max(l.End, 0)]
			if l.End == 0 {
				l.Start, l.End = 1, 1
			}
		}
	}
}

// buildHandlers makes a row for each run of instructions that share a handler.
// Instructions that cannot raise do not break a run.
func (a *assembler) buildHandlers(newPC []int32) {
	code, previous := a.code, noHandler
	for pc, in := range code.Instrs {
		if bc.Ops[in.Op].Flags&bc.MayRaise == 0 {
			continue
		}
		id := a.covered[pc]
		if id != noHandler {
			if h := a.handlers[id]; id != previous {
				code.Handlers = append(code.Handlers, bc.Handler{Start: int32(pc), Target: newPC[a.labels[h.target]], Reg: h.reg})
			}
			code.Handlers[len(code.Handlers)-1].End = int32(pc + 1)
		}
		previous = id
	}
}

// nestLoops extends a loop whose last back edge is a break out of an inner loop
// to the end of that one.
func nestLoops(loops []bc.LoopSpan) {
	byHeader := make([]*bc.LoopSpan, len(loops))
	for i := range loops {
		byHeader[i] = &loops[i]
	}
	slices.SortFunc(byHeader, func(a, b *bc.LoopSpan) int { return int(a.Header - b.Header) })
	var later []*bc.LoopSpan // the outermost loops after the one in hand, the nearest last
	for _, loop := range slices.Backward(byHeader) {
		for n := len(later) - 1; n >= 0 && later[n].Header < loop.End; n-- {
			loop.End, later = max(loop.End, later[n].End), later[:n]
		}
		later = append(later, loop)
	}
}
