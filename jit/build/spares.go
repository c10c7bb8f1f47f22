package build

import (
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

func (s *spare) slice(l *py.List, bounds py.SliceBounds) *py.List {
	start, _, count := bounds.Adjust(l.N)
	if s.list == nil {
		return l.Stride(start, bounds.Step, count)
	}
	return l.StrideInto(s.take(l.Storage, count), start, bounds.Step, count)
}

func (s *spare) concat(l, other *py.List) *py.List {
	return l.ConcatInto(s.take(l.StorageWith(other), l.N+other.N), other)
}

// recycle hands a slice or a concatenation that the instruction has finished with
// back to the site that made it, if nothing else can refer to it. A loop over
// expressions such as a[:] = a[i:] + a[:i] or sum(a[i:j]) then allocates nothing.
func (b *builder) recycle(list val) {
	if list = b.resolve(list); list.kind != object || list.x.Op != ir.Result {
		return
	}
	call := list.x.Args[0]
	if call.Op != ir.CallGo || call.Helper != helperFor((*spare).slice, readsOnly) && call.Helper != helperFor((*spare).concat, readsOnly) || !b.isSpent(list) {
		return
	}
	raw := b.Op(ir.And, b.CmpInt(ir.Ne, b.word(list, listStorage), int64(py.ValueStorage)), b.CmpInt(ir.Le, b.word(list, listCap), maxRecycled))
	b.choose(raw, ir.Then, func() words {
		b.Store(ir.Pointer, classScratch, ir.At(call.Args[0], 0), list.x)
		return nil
	}, func() words {
		b.callGo(writes(ir.Classes(classScratch)), (*spare).keep, call.Args[0], list.x)
		return nil
	})
}

// isSpent reports whether v is in a temporary that a GetSlice or an Add earlier in the same
// basic block wrote, and that this instruction alone reads.
func (b *builder) isSpent(v val) bool {
	f := b.top
	has := func(registers func(func(int32) bool), r int32) bool {
		return slices.Contains(slices.Collect(registers), r)
	}
	for r := range f.code.Uses(f.pc) {
		if int(r) < len(f.code.Locals) || b.reg(r) != v || f.layout.live[f.pc+1].Has(r) && !has(f.code.Defs(f.pc), r) {
			continue
		}
		for pc := f.pc - 1; pc >= 0 && !f.layout.meets[pc+1]; pc-- {
			in := f.code.Instrs[pc]
			if has(f.code.Defs(pc), r) {
				return in.Op == bc.GetSlice || in.Op == bc.Add && in.Sub != bc.InPlace
			}
			if _, jumps := in.JumpTarget(); jumps || has(f.code.Uses(pc), r) {
				break
			}
		}
	}
	return false
}
