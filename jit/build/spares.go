package build

import (
	"iter"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// A spare holds the list that its site made last, once recycle has handed that back.
type spare struct{ list *py.List }

// take returns a list with room for n items, and no reference to any object.
func (s *spare) take(storage py.Storage, n int) *py.List {
	l := s.list
	if l == nil || l.Storage != storage || l.Cap < n {
		return py.MakeList(storage, n)
	}
	s.list = nil
	return l
}

// maxRecycled is the capacity of the largest list that a site keeps for reuse.
const maxRecycled = 4096

func (s *spare) keep(l *py.List) {
	if l.Cap <= maxRecycled {
		l.Truncate(0)
		s.list = l
	}
}

func (s *spare) empty(storage py.Storage, n int) *py.List {
	l := s.take(storage, n)
	l.N = 0
	return l
}

// takeSpare is take for a list of n unboxed numbers.
func (s shortcut) takeSpare(spare *ir.Value, storage py.Storage, n *ir.Value) listView {
	kept := s.Load(ir.Pointer, classScratch, ir.At(spare, 0))
	list := objectVal(s.Pin(kept, s.require(s.Cmp(ir.Ne, kept, s.Nil()))), py.ListType)
	s.require(s.Cmp(ir.Le, n, s.word(list, listCap)))
	view := s.requireStorage(list, storage)
	s.Store(ir.Pointer, classScratch, ir.At(spare, 0), s.Nil())
	s.set(list, listLen, smallVal(n))
	return view
}

func (s *spare) slice(l *py.List, bounds py.SliceBounds) *py.List {
	start, _, count := bounds.Adjust(l.N)
	if s.list == nil {
		return l.Stride(start, bounds.Step, count)
	}
	return l.StrideInto(s.take(l.Storage, count), start, bounds.Step, count)
}

func (s *spare) part(l *py.List, from, to int) *py.List {
	if s.list == nil {
		return l.Slice(from, to)
	}
	return l.StrideInto(s.take(l.Storage, to-from), from, 1, to-from)
}

func (s *spare) concat(l, other *py.List) *py.List {
	return l.ConcatInto(s.take(l.StorageWith(other), l.N+other.N), other)
}

// A temporary is a list that a site with a spare has made.
type temporary struct {
	spare *ir.Value
	code  *bc.Code
	pc    int
}

// makeTemporary builds a new list with the spare of the instruction in hand.
func (b *builder) makeTemporary(build func(spare *ir.Value) *ir.Value) val {
	made := temporary{address(b, new(spare)), b.top.code.Code, b.top.pc}
	list := build(made.spare)
	b.temporaries[list] = made
	return objectVal(list, py.ListType)
}

// recycle hands a slice or a concatenation that the instruction has finished with
// back to the site that made it, if nothing else can refer to it. A loop over
// expressions such as a[:] = a[i:] + a[:i] or sum(a[i:j]) then allocates nothing.
func (b *builder) recycle(list val) {
	list = b.resolve(list)
	site := b.spareFor(list)
	if site == nil {
		return
	}
	raw := b.Op(ir.And, b.CmpInt(ir.Ne, b.word(list, listStorage), int64(py.ValueStorage)), b.CmpInt(ir.Le, b.word(list, listCap), maxRecycled))
	b.choose(raw, ir.Then, func() words {
		b.Store(ir.Pointer, classScratch, ir.At(site, 0), list.x)
		return nil
	}, func() words {
		b.callGo(writes(ir.Classes(classScratch)), (*spare).keep, site, list.x)
		return nil
	})
}

// spareFor returns the spare of the site that made list for the instruction in hand alone, or nil.
func (b *builder) spareFor(list val) *ir.Value {
	f := b.top
	if list.typ != py.ListType || list.kind == virtual {
		return nil
	}
	made, ok := b.temporaries[list.x]
	if !ok || made.code != f.code.Code || b.soleReader(made.pc) != f.pc {
		made, ok = b.comprehensions[reader{f.code.Code, f.pc}]
	}
	if !ok || b.reg(made.code.Instrs[made.pc].A) != list {
		return nil
	}
	return made.spare
}

// A reader is the call that consumes the result of a comprehension.
type reader struct {
	code *bc.Code
	pc   int
}

// comprehensionSpare returns the spare for the comprehension that starts here and ends
// at end, or nil if its list is not simply passed to a call.
func (b *builder) comprehensionSpare(end int) *ir.Value {
	f := b.top
	if call := f.code.Instrs[end]; call.Op != bc.Call || call.C != 1 || call.B+1 != b.in.A || f.layout.meets[end] || b.reg(call.B).known().IsZero() {
		return nil
	}
	key := reader{f.code.Code, end}
	if _, ok := b.comprehensions[key]; !ok {
		b.comprehensions[key] = temporary{address(b, new(spare)), f.code.Code, f.pc}
	}
	return b.comprehensions[key].spare
}

// soleReader returns the one instruction that reads the result of that at pc, if the
// result is in no variable and no jump lies between them. Otherwise it returns -1.
func (b *builder) soleReader(pc int) int {
	f := b.top
	r := f.code.Instrs[pc].A
	has := func(registers iter.Seq[int32]) bool { return slices.Contains(slices.Collect(registers), r) }
	for pc++; int(r) >= len(f.code.Locals) && pc+1 < len(f.code.Instrs) && !f.layout.meets[pc]; pc++ {
		_, jumps := f.code.Instrs[pc].JumpTarget()
		if has(f.code.Uses(pc)) && !jumps && (has(f.code.Defs(pc)) || !f.layout.live[pc+1].Has(r)) {
			return pc
		}
		if jumps || has(f.code.Uses(pc)) || has(f.code.Defs(pc)) {
			break
		}
	}
	return -1
}
