package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// maxPresized bounds the capacity that a list gets in advance, in items.
const maxPresized = 1 << 24

// presizedList builds the BuildList that starts a comprehension, if that appends
// one item in each round of a loop whose length is known, and reports whether it did.
func (b *builder) presizedList() bool {
	f := b.top
	loop := f.layout.loops[f.pc+1]
	if b.in.C != 0 || loop == nil || f.code.Instrs[loop.Header].Op != bc.ForIter {
		return false
	}
	last, pc := f.code.Instrs[loop.End-2], int(loop.End-2)
	appends, rounds := f.proc.Sites[pc].Count, f.proc.Sites[loop.Header].Count-f.proc.Sites[loop.Header].Jumps
	if last.Op != bc.ListAppend || last.A != b.in.A || appends == 0 || 4*appends < 3*rounds {
		return false
	}
	if b.unrolledBy(int(loop.Header)) > 0 && appendsEachRound(f.code, loop) {
		b.produce(b.newVirtual(listForm, py.ListType))
		return true
	}
	n := b.remaining(b.reg(f.code.Instrs[loop.Header].B))
	if n == nil {
		return false
	}
	storage, lists := py.ValueStorage, f.proc.Sites[pc].Register(last.A).Class(py.ListType)
	if lists != nil && len(lists.Variants) > 0 {
		if storage = py.Storage(lists.Variants[0].Word); len(lists.Variants) > 1 {
			// The first item decides, unless the lists go on to widen.
			if storage = py.MixedStorage; !slices.Contains(lists.Variants, profile.Variant{Word: int64(storage)}) {
				return false
			}
		}
	} else if item := f.proc.Sites[pc].Register(last.B); item == nil || len(item.Classes) != 1 || !readsHeader(item.Classes[0]) {
		return false
	}
	n = b.Select(b.CmpInt(ir.ULe, n, maxPresized), n, b.Int(0))
	call := func() words { return words{b.callGo(ir.Allocates, py.MakeList, int(storage), n).word()} }
	if kept := b.comprehensionSpare(int(loop.End)); kept != nil && storage != py.ValueStorage {
		b.produce(b.callGo(ir.Allocates, (*spare).empty, kept, int(storage), n).object(py.ListType))
	} else if capacity := capacityForAppends(storage, lists); capacity > 0 {
		cut := func() words { return words{b.cutList(storage, capacity, b.Int(0))} }
		b.produce(objectVal(b.choose(b.CmpInt(ir.Le, n, int64(capacity)), ir.Then, cut, call)[0], py.ListType))
	} else {
		b.produce(objectVal(call()[0], py.ListType))
	}
	return true
}

// capacityForAppends is blockCapacity for the lists that an append has been seen to fill.
func capacityForAppends(storage py.Storage, lists *profile.Class) int {
	n := lists.Lengths().Longest + 1
	return blockCapacity(storage, profile.Lengths{Shortest: n, Longest: n})
}

// emptyList returns the list of the empty display in hand. That has room at once if the
// code goes on to append a few items to it.
func (b *builder) emptyList() val {
	f, r := b.top, b.in.A
	for pc := f.pc + 1; pc < len(f.code.Instrs) && !slices.Contains(slices.Collect(f.code.Defs(pc)), r); pc++ {
		in := f.code.Instrs[pc]
		if (in.Op != bc.ListAppend || in.A != r) && (in.Op != bc.LoadMethod || in.B != r || f.code.Strs[in.C].S != "append") {
			continue
		}
		lists := operand{objectVal(nil, py.ListType), f.proc.Sites[pc].Register(r)}
		if storage, ok := soleStorage(lists); ok && capacityForAppends(storage, lists.class()) > 0 {
			return objectVal(b.cutList(storage, capacityForAppends(storage, lists.class()), b.Int(0)), py.ListType)
		}
		break
	}
	return b.emptyContainer(py.ListType)
}

// appendsEachRound reports whether a comprehension has no condition and no second loop.
func appendsEachRound(code *vm.Code, loop *loopLayout) bool {
	return !slices.ContainsFunc(code.Instrs[loop.Header:loop.End-1], func(in bc.Instr) bool {
		target, jumps := in.JumpTarget()
		return jumps && target == int(loop.Header)
	})
}

// extendVirtual builds the ListAppend of an unrolled comprehension, and reports whether it is one.
func (b *builder) extendVirtual() bool {
	list := b.reg(b.in.A)
	if o := b.virtualOf(list); o == nil || len(o.fields) == maxRounds || b.top.code.Instrs[b.top.pc+1].Op != bc.Loop {
		return false
	}
	// The types of the items decide the storage.
	b.byTypeIfUnboxed(b.src(b.in.A), b.src(b.in.B), func(item operand) {
		o := b.edit(list)
		o.fields = append(o.fields, item.val)
		b.next()
	})
	return true
}

// remaining returns about how many items a new iterator has, or nil. The result may
// be negative if there are none.
func (b *builder) remaining(it val) *ir.Value {
	o := b.virtualOf(it)
	switch {
	case o == nil:
	case o.form == rangeIterForm:
		if step, constant := o.fields[rangeIterStep.index].intConst(); constant && (step == 1 || step == -1) {
			return b.OpInt(ir.Mul, b.Op(ir.Sub, b.word(it, rangeIterStop), b.word(it, rangeIterNext)), step)
		}
	case o.form == seqIterForm:
		return b.length(b.iterated(nil, it))
	case o.form == dictIterForm:
		return b.word(it, dictIterLeft)
	case o.form == enumerateForm:
		return b.remaining(b.get(it, enumerateIter))
	case o.form == zipForm:
		if iters := b.virtualOf(b.get(it, zipIters)); iters != nil {
			return b.shortest(iters.fields)
		}
	case o.typ == vm.GeneratorType && o.fields[genState] == b.intVal(int(vm.Created)):
		if code := (*vm.Proc)(o.variant).Code; code.Name == "<genexpr>" && yieldsEachRound(code) {
			return b.remaining(o.fields[genRegs])
		} else if code.Name == "twin_map1" || code.Name == "twin_map2" {
			if items := b.resolve(o.fields[genRegs+1]); code.Hidden && items.typ != nil && items.typ.Flags&py.HeapType == 0 {
				return b.length(operand{val: items})
			}
		}
	}
	return nil
}

// yieldsEachRound reports whether code has one back edge, just after a Yield.
func yieldsEachRound(code *vm.Code) bool {
	first := slices.IndexFunc(code.Instrs, func(in bc.Instr) bool { return in.Op == bc.Loop })
	return len(code.Loops) == 1 && int(code.Loops[0].End) == first+1 && code.Instrs[first-1].Op == bc.Yield
}

func (b *builder) shortest(iters []val) (least *ir.Value) {
	for _, it := range iters {
		switch n := b.remaining(it); {
		case n == nil:
		case least == nil:
			least = n
		default:
			least = b.Select(b.Cmp(ir.Lt, n, least), n, least)
		}
	}
	return least
}
