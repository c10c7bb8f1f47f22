package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A short loop over a few items is unrolled. Its index is then a constant, so the
// lists and tuples that it reads and makes can stay virtual: small vectors written
// as comprehensions never reach the heap.
//
// Unrolling is a property of the iterator, which is marked with its number of rounds.
// The positions of the marked iterators in a state are part of the key of every join,
// so paths in different rounds never merge, whichever frames the loop runs through.

// Limits on unrolling.
const (
	maxRounds       = 9   // of one loop
	maxNestedRounds = 18  // of loops inside one another
	maxUnrolledSize = 160 // rounds times instructions
)

// considerUnrolling marks it, the result of the GetIter in hand, if its loop is to be
// unrolled. from is the operand of the GetIter.
func (b *builder) considerUnrolling(it val, from operand) {
	size := b.bodySize()
	if size == 0 || b.NoInlining || b.steps > maxSteps/4 {
		return
	}
	var marks []func(rounds int)
	n := b.roundsOf(it, from, &marks)
	if _, nested := b.unrolledRounds(); n <= 0 || n > maxRounds || n*nested > maxNestedRounds || n*size > maxUnrolledSize {
		return
	}
	b.snapshot()
	for _, mark := range marks {
		mark(n)
	}
}

// bodySize returns the size of the loop that consumes the result of the GetIter in
// hand, or 0 if there is none that unrolling would help.
func (b *builder) bodySize() int {
	f := b.top
	next := f.code.Instrs[f.pc+1]
	if next.Op == bc.Call && next.C == 1 {
		// The function of a generator expression comes just before its iterator.
		if o := b.virtualOf(b.reg(next.B)); o != nil && o.form == functionForm && (*vm.Proc)(o.variant).Code.Name == "<genexpr>" {
			const consumer = 8
			proc := profile.Of((*vm.Proc)(o.variant))
			return proc.Weight(0, len(proc.Sites)) + consumer
		}
		return 0
	}
	if loop := f.layout.loops[f.pc+2]; loop != nil && next.Op == bc.BuildList {
		return f.proc.Weight(int(loop.Header), int(loop.End))
	}
	if loop := f.layout.loops[f.pc+1]; loop != nil && loop.innermost {
		return f.proc.Weight(int(loop.Header), int(loop.End))
	}
	return 0
}

// roundsOf returns how many items a new iterator is expected to have, or 0. It adds
// to marks the functions that guard that, and mark it and the iterators inside it.
// from is the iterator itself or what it was made from.
func (b *builder) roundsOf(it val, from operand, marks *[]func(int)) (n int) {
	o := b.virtualOf(it)
	if o == nil {
		return 0
	}
	check := func(int) {}
	switch o.form {
	case rangeIterForm:
		n, check = b.rangeRounds(it, from)
	case seqIterForm:
		if from.typ == it.typ {
			from = from.part(0, val{})
		}
		seq := b.iterated(from.seen, it)
		if it.typ != py.ListIterType && it.typ != py.TupleIterType || o.fields[seqIterIndex.index] != b.intVal(0) {
			return 0
		}
		length := b.length(seq)
		n, check = expectedLength(length, seq), func(n int) { b.guard(b.CmpInt(ir.Eq, length, int64(n))) }
	case enumerateForm:
		inner := b.get(it, enumerateIter)
		n = b.roundsOf(inner, from.part(0, inner), marks)
	case zipForm:
		iters := b.virtualOf(b.get(it, zipIters))
		for i := 0; iters != nil && i < len(iters.fields); i++ {
			inner := b.resolve(iters.fields[i])
			m := b.roundsOf(inner, from.part(i, inner), marks)
			if i > 0 && m != n {
				return 0
			}
			n = m
		}
	}
	*marks = append(*marks, func(n int) {
		check(n)
		b.edit(it).rounds = n
	})
	return n
}

// expectedLength returns length if it is a constant, or else the one length that x
// has been seen with, or 0.
func expectedLength(length *ir.Value, x operand) int {
	if n, constant := smallVal(length).intConst(); constant {
		return int(min(max(n, 0), maxRounds+1))
	}
	return max(x.class().Lengths().Fixed(), 0)
}

func (b *builder) rangeRounds(it val, from operand) (n int, check func(int)) {
	start, constant := b.get(it, rangeIterNext).intConst()
	if !constant || start != int64(int32(start)) || b.get(it, rangeIterStep) != b.intVal(1) {
		return 0, nil
	}
	stop := b.word(it, rangeIterStop)
	return expectedLength(b.OpInt(ir.Sub, stop, start), from), func(n int) {
		end := b.Int(start + int64(n))
		b.guard(b.Cmp(ir.Eq, stop, end))
		b.set(it, rangeIterStop, smallVal(end))
	}
}

// unrolledRounds returns a key for the positions of the marked iterators that the
// state holds, and the product of their rounds.
func (b *builder) unrolledRounds() (key uint64, product int) {
	product = 1
	b.visitMarked(func(o *virtualObject) {
		if o.rounds == 0 || o.form != rangeIterForm && o.form != seqIterForm {
			return
		}
		cursor := o.fields[rangeIterNext.index]
		if o.form == seqIterForm {
			cursor = o.fields[seqIterIndex.index]
		}
		position, _ := cursor.intConst()
		key = key*(2*maxRounds+1) + uint64(position) + 2
	}, func(outermost *virtualObject) { product *= outermost.rounds })
	return key, product
}

// visitMarked calls each for the virtual objects that the state reaches through marked
// iterators and generators, and outermost for the marked ones that no other holds.
func (b *builder) visitMarked(each, outermost func(*virtualObject)) {
	var visited []int32
	var visit func(v val, inside bool)
	visit = func(v val, inside bool) {
		o := b.virtualOf(v)
		if o == nil || o.rounds == 0 && o.form != generatorForm && !inside || slices.Contains(visited, v.id) {
			return
		}
		visited = append(visited, v.id)
		if each(o); o.rounds > 0 && !inside {
			outermost(o)
		}
		for _, field := range o.fields {
			if o.form != seqIterForm {
				visit(field, inside || o.rounds > 0)
			}
		}
	}
	for f := b.top; f != nil; f = f.caller {
		for _, v := range f.regs {
			if v.kind == virtual {
				visit(v, false)
			}
		}
	}
}

// unrolledBy returns the rounds of the loop at header if its iterator is marked, and otherwise 0.
func (b *builder) unrolledBy(header int) int {
	in := b.top.code.Instrs[header]
	if in.Op != bc.ForIter {
		return 0
	}
	o := b.virtualOf(b.reg(in.B))
	if o != nil && o.form == generatorForm && len((*vm.Proc)(o.variant).Code.Loops) == 1 {
		o = b.virtualOf(o.fields[genRegs])
	}
	if o == nil {
		return 0
	}
	return o.rounds
}

// advanceUnrolled is advanceSequence for a marked iterator, and reports whether it is one.
func (b *builder) advanceUnrolled(it val, seq operand, item func(val), done func()) bool {
	o := b.virtualOf(it)
	i, constant := b.get(it, seqIterIndex).intConst()
	if o == nil || o.rounds == 0 || !constant || i < 0 {
		return false
	}
	token := b.guard(b.CmpInt(ir.Eq, b.length(seq), int64(o.rounds)))
	if int(i) == o.rounds {
		b.setLater(it, seqIterIndex, b.intVal(-1))
		done()
		return true
	}
	b.setLater(it, seqIterIndex, b.intVal(int(i)+1))
	if items := b.virtualOf(seq.val); items != nil && int(i) < len(items.fields) {
		item(b.resolve(items.fields[i]))
	} else {
		b.bySequence(seq, "__iter__", func(s sequenceView) { item(s.item(b.Pin(b.Int(i), token))) })
	}
	return true
}
