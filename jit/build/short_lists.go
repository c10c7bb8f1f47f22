package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// A call of Go costs more than copying a few items does. So where an instruction's lists
// have been short, they are made, and their items moved, inline.

// maxMoved is the most items that are moved without a call.
const maxMoved = 32

// A run is count items of a list, step apart, which are in range. If the list is
// virtual, that is all of them, and they are concrete.
type run struct {
	list        val
	from, count *ir.Value
	step        int64
}

func (b *builder) wholeRun(list val) run { return run{list, b.Int(0), b.length(operand{val: list}), 1} }

// soleStorage returns the storage of the lists, if they have only been seen with one.
func soleStorage(lists ...operand) (_ py.Storage, ok bool) {
	var seen []profile.Variant
	for _, l := range lists {
		if c := l.class(); c != nil && l.typ == py.ListType {
			seen = append(seen, c.Variants...)
		} else {
			return 0, false
		}
	}
	if seen = slices.Compact(seen); len(seen) != 1 {
		return 0, false
	}
	return py.Storage(seen[0].Word), true
}

// resultLengths returns those of the lists that the instruction has made.
func (b *builder) resultLengths() profile.Lengths {
	return b.site().Result.Class(py.ListType).Lengths()
}

func (s shortcut) requireStorage(list val, storage py.Storage) listView {
	return listView{list, storage, s.require(s.CmpInt(ir.Eq, s.word(list, listStorage), int64(storage)))}
}

func (s shortcut) requireRun(r run, storage py.Storage) listView {
	if r.list.kind == virtual {
		return listView{}
	}
	return s.requireStorage(r.list, storage)
}

// copyRun copies the items of r, whose list src is, to consecutive places of dst.
func (b *builder) copyRun(dst listView, at *ir.Value, src listView, r run) {
	if o := b.virtualOf(r.list); o != nil {
		for i, item := range o.fields {
			b.storeItem(dst, b.OpInt(ir.Add, at, int64(i)), item)
		}
		return
	}
	b.forEach(r.count, func(i *ir.Value) {
		b.storeItem(dst, b.Op(ir.Add, at, i), b.loadRaw(src, b.runIndex(r, i)))
	})
}

func (b *builder) runIndex(r run, i *ir.Value) *ir.Value {
	return b.Op(ir.Add, r.from, b.OpInt(ir.Mul, i, r.step))
}

// runItems guards that r has n items in the given storage, and returns them.
func (b *builder) runItems(storage py.Storage, r run, n int) []val {
	src := listView{r.list, storage, b.guard(b.CmpInt(ir.Eq, b.word(r.list, listStorage), int64(storage)))}
	return b.exactItems(sequenceView{r.count, func(i *ir.Value) val { return b.loadItem(src, b.runIndex(r, i)) }}, n)
}

// copyList returns a new list of the runs' items, which have had such lengths together.
// sources are the operands that the runs are of. call makes the list in Go, given a spare.
func (b *builder) copyList(sources []operand, lengths profile.Lengths, call func(spare *ir.Value) *ir.Value, runs ...run) val {
	storage, ok := soleStorage(sources...)
	reader := b.soleReader(b.top.pc)
	if n := lengths.Fixed(); ok && storage != py.MixedStorage && len(runs) == 1 && 0 < n && n <= maxVirtualItems {
		list := b.newVirtual(listForm, py.ListType, b.runItems(storage, runs[0], n)...)
		if reader < 0 && n > maxSelected {
			return b.concrete(list) // it is likely to be indexed by a variable
		}
		return list
	}
	recycled := storage != py.ValueStorage && reader >= 0 && slices.Contains([]bc.Op{bc.SetSlice, bc.Add, bc.ListExtend}, b.top.code.Instrs[reader].Op)
	capacity := blockCapacity(storage, lengths)
	if !ok || capacity == 0 {
		return b.makeTemporary(call)
	}
	inline := func(spare *ir.Value) *ir.Value {
		return b.attempt(func(s shortcut) words {
			n, views := b.Int(0), make([]listView, len(runs))
			for i, r := range runs {
				n, views[i] = b.Op(ir.Add, n, r.count), s.requireRun(r, storage)
			}
			s.require(b.CmpInt(ir.ULe, n, int64(capacity)))
			var dst listView
			if recycled {
				dst = s.takeSpare(spare, storage, n)
			} else {
				dst = listView{objectVal(b.cutList(storage, capacity, n), py.ListType), storage, b.Int(1)}
			}
			at := b.Int(0)
			for i, r := range runs {
				b.copyRun(dst, at, views[i], r)
				at = b.Op(ir.Add, at, r.count)
			}
			return words{dst.list.x}
		}, func() words { return words{call(spare)} })[0]
	}
	if recycled {
		return b.makeTemporary(inline)
	}
	return objectVal(inline(address(b, new(spare))), py.ListType)
}

// blockCapacity returns the capacity of the one kind of block that suits lists of such
// lengths, or 0 if they are too long or too various for any.
func blockCapacity(storage py.Storage, lengths profile.Lengths) int {
	const mostWaste, alwaysSuits = 4, 11
	block, ok := py.ListBlockFor(storage, lengths.Longest)
	if !ok || !lengths.Short() || lengths.Longest == 0 || lengths.Longest > max(mostWaste*lengths.Shortest, alwaysSuits) {
		return 0
	}
	return block.Capacity(storage)
}

// cloneList returns list(l).
func (b *builder) cloneList(l operand) val {
	if o := b.virtualOf(l.val); o != nil {
		return b.newVirtual(listForm, py.ListType, slices.Clone(o.fields)...)
	}
	return b.copyList([]operand{l}, l.class().Lengths(), func(*ir.Value) *ir.Value {
		return b.callGo(readsOnly, (*py.List).Copy, l.x).word()
	}, b.wholeRun(b.resolve(l.val)))
}

// concatLists returns x + y.
func (b *builder) concatLists(x, y operand) val {
	left := b.source(x.val, y)
	right := b.source(y.val, x)
	if left.kind == virtual && right.kind == virtual {
		left = b.concrete(left)
	}
	left, right = b.resolve(left), b.resolve(right)
	var real []operand
	for _, o := range []operand{{left, x.seen}, {right, y.seen}} {
		if o.kind != virtual {
			real = append(real, o)
		}
	}
	return b.copyList(real, b.resultLengths(), func(into *ir.Value) *ir.Value {
		if o := b.virtualOf(right); o != nil && len(o.fields) == 1 {
			return b.callGo(readsOnly, (*py.List).With, left.x, o.fields[0]).word()
		}
		return b.callGo(readsOnly, (*spare).concat, into, b.copyPointer(left), b.copyPointer(right)).word()
	}, b.wholeRun(left), b.wholeRun(right))
}

// source prepares a list for its items to be copied into one like other. It stays
// virtual if they suit that.
func (b *builder) source(list val, other operand) val {
	o := b.virtualOf(list)
	if storage, ok := soleStorage(other); o == nil || !ok || storage != py.ValueStorage && storage != storageFor(o.fields) {
		return b.concrete(list)
	}
	for _, item := range o.fields {
		if b.concrete(item); item.kind == wide {
			return b.concrete(list)
		}
	}
	return b.resolve(list)
}

// copyPointer returns the address of the result of source, or of a copy if that is virtual.
func (b *builder) copyPointer(list val) *ir.Value {
	if b.virtualOf(list) != nil {
		list = b.cloneList(operand{val: list})
	}
	return b.pointer(list)
}

// fillList returns [item] * n.
func (b *builder) fillList(item val, n *ir.Value) val {
	item = b.concrete(item)
	storage := storageOf(item)
	call := func() words { return words{b.invoke(readsOnly, filledList, b.Context(), item, n).word()} }
	capacity := blockCapacity(storage, b.resultLengths())
	if capacity == 0 || item.kind == dynamic || item.kind == unsigned || b.site().Raises {
		return objectVal(call()[0], py.ListType)
	}
	b.publishHandled() // the arms must leave the state alone
	return objectVal(b.attempt(func(s shortcut) words {
		s.require(b.CmpInt(ir.ULe, n, int64(capacity)))
		dst := listView{objectVal(b.cutList(storage, capacity, n), py.ListType), storage, b.Int(1)}
		b.forEach(n, func(i *ir.Value) { b.storeItem(dst, i, item) })
		return words{dst.list.x}
	}, call)[0], py.ListType)
}

func filledList(t *py.Thread, item py.Value, n int) (*py.List, error) {
	n = max(n, 0)
	if err := t.CheckSize(n, py.StorageOf(item).ItemSize()); err != nil {
		return nil, err
	}
	return py.FilledList(item, n), nil
}

// tupleOfList returns tuple(l).
func (b *builder) tupleOfList(l operand) val {
	list, lengths := b.concrete(l.val), l.class().Lengths()
	call := func() words { return words{b.callGo(readsOnly, (*py.List).Tuple, list.x).word()} }
	storage, ok := soleStorage(l)
	if n := lengths.Fixed(); ok && 0 < n && n <= maxVirtualItems {
		return b.makeTuple(b.runItems(storage, b.wholeRun(list), n)...)
	}
	if !ok || !lengths.Short() {
		return objectVal(call()[0], py.TupleType)
	}
	return objectVal(b.attempt(func(s shortcut) words {
		n := b.word(list, listLen)
		s.require(b.CmpInt(ir.ULt, b.OpInt(ir.Sub, n, 1), maxMoved))
		src := s.requireStorage(list, storage)
		tuple := b.cutTuple(py.TupleType, storage != py.ValueStorage, n)
		b.forEach(n, func(i *ir.Value) { b.storeValue(ir.Immutable, tupleAddr(tuple, i), b.loadItem(src, i)) })
		return words{tuple}
	}, call)[0], py.TupleType)
}

// insertItem is list.insert.
func (b *builder) insertItem(l, index, v operand, call func() words) {
	storage, ok := soleStorage(l)
	if v.val = b.concrete(v.val); !ok || !l.class().Lengths().Short() || storage != py.ValueStorage && storage != storageOf(v.val) {
		call()
		return
	}
	list := b.concrete(l.val)
	b.attempt(func(s shortcut) words {
		n := b.word(list, listLen)
		at := b.bound(index, nil, n)
		s.require(b.Cmp(ir.Lt, n, b.word(list, listCap)))
		s.require(b.CmpInt(ir.Le, n, maxMoved))
		view := s.requireStorage(list, storage)
		b.forEach(b.Op(ir.Sub, n, at), func(i *ir.Value) {
			to := b.Op(ir.Sub, n, i)
			b.storeItem(view, to, b.loadRaw(view, b.OpInt(ir.Sub, to, 1)))
		})
		b.storeItem(view, at, v.val)
		b.set(list, listLen, smallVal(b.OpInt(ir.Add, n, 1)))
		return nil
	}, call)
}

// removeItem removes the item at a small index, and goes on with it.
func (b *builder) removeItem(l, key operand, k func(val)) {
	list := b.concrete(l.val)
	n := b.word(list, listLen)
	at := b.index(key, n)
	call := func() val { return b.callGo(writes(listClasses), (*py.List).RemoveAt, list.x, at).value() }
	if _, ok := soleStorage(l); !ok || !l.class().Lengths().Short() {
		k(call())
		return
	}
	b.byStorage(l, func(view listView) {
		item, last := b.loadItem(view, at), b.OpInt(ir.Sub, n, 1)
		b.choose(b.CmpInt(ir.Le, n, maxMoved), ir.Then, func() words {
			b.copyRun(view, at, view, run{list, b.OpInt(ir.Add, at, 1), b.Op(ir.Sub, last, at), 1})
			b.dropLast(view, last)
			return nil
		}, func() words {
			call()
			return nil
		})
		k(item)
	})
}
