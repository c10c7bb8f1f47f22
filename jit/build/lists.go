package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// maxVirtualItems is the length of the longest list display or concatenation that stays virtual.
const maxVirtualItems = 12

// maxRepeated is that of the longest repetition, which is mostly indexed by variables.
const maxRepeated = 6

// storages describes the items of each kind of list.
var storages = [...]field{
	py.ValueStorage: {kind: dynamic, class: classItem},
	py.IntStorage:   {kind: small, class: classIntItem},
	py.FloatStorage: {kind: float, class: classFloatItem},
	py.BoolStorage:  {kind: boolean, class: classByteItem, narrow: true},
	py.MixedStorage: {kind: float, class: classFloatItem},
}

func storageOf(v val) py.Storage {
	return py.Storage(max(0, slices.IndexFunc(storages[:], func(f field) bool { return f.kind == v.kind })))
}

// storageFor returns the narrowest storage for all the items.
func storageFor(items []val) py.Storage {
	if len(items) == 0 {
		return py.ValueStorage
	}
	storage := storageOf(items[0])
	if slices.ContainsFunc(items, func(v val) bool { return storageOf(v) != storage }) {
		return py.ValueStorage
	}
	return storage
}

// unboxedItem is listItem for a list of numbers.
func unboxedItem(storage py.Storage, i int) field {
	f := storages[storage]
	f.via, f.viaClass, f.offset = listData.offset, listData.class, uintptr(i*storage.ItemSize())
	return f
}

// A listView is a list whose storage has been checked.
type listView struct {
	list    val
	storage py.Storage
	token   *ir.Value
}

// wordStorage returns the one storage that l has been seen with, if its items are words.
func wordStorage(l operand) (_ py.Storage, ok bool) {
	storage, ok := soleStorage(l)
	return storage, ok && (storage == py.IntStorage || storage == py.FloatStorage)
}

// byStorage builds k for each storage that l has been seen with.
func (b *builder) byStorage(l operand, k func(listView)) {
	list := b.concrete(l.val)
	if c := l.class(); c != nil && len(c.Variants) == 0 {
		// Only lists without an array have been seen, and any storage serves for those.
		k(listView{list, py.ValueStorage, b.guard(b.CmpInt(ir.Eq, b.word(list, listLen), 0))})
		return
	}
	b.byWord(l, b.word(list, listStorage), func(storage int64, token *ir.Value) { k(listView{list, py.Storage(storage), token}) }, b.generic)
}

func (b *builder) itemAddr(l listView, index *ir.Value) ir.Addr {
	return ir.Addr{Base: b.Pin(b.word(l.list, listData), l.token), Index: index, Scale: uint8(l.storage.ItemSize())}
}

func (b *builder) loadItem(l listView, index *ir.Value) val {
	item := b.loadRaw(l, index)
	if l.storage == py.MixedStorage {
		return b.mixedItem(item.x)
	}
	return item
}

// loadRaw returns an item as storeItem takes it.
func (b *builder) loadRaw(l listView, index *ir.Value) val {
	f, a := storages[l.storage], b.itemAddr(l, index)
	if f.kind == dynamic {
		return b.loadValue(f.class, a)
	}
	return f.val(b.Load(f.width(), f.class, a))
}

// storeItem stores the result of asItem.
func (b *builder) storeItem(l listView, index *ir.Value, v val) {
	if f := storages[l.storage]; f.kind == dynamic {
		v = b.concrete(v)
		b.storeValue(f.class, b.itemAddr(l, index), v)
	} else {
		b.Store(f.width(), f.class, b.itemAddr(l, index), v.x)
	}
}

// byFit builds fits if the storage can hold v, and otherwise other.
func (b *builder) byFit(l listView, v operand, fits, other func(val)) {
	if l.storage == py.ValueStorage {
		fits(v.val)
		return
	}
	if v.kind == wide {
		v.val = b.concrete(v.val)
	}
	b.byType(v, func(v operand) {
		switch {
		case suitsStorage(l.storage, v.val):
			fits(b.asItem(l.storage, v.val))
		case v.kind == unsigned && l.storage == py.IntStorage:
			b.unless(b.CmpInt(ir.Ge, v.x, 0), func() { other(v.val) }, func() { fits(smallVal(v.x)) })
		default:
			other(v.val)
		}
	})
}

func (b *builder) setListItem(l, key, v operand) {
	if o := b.virtualOf(l.val); o != nil {
		if i, ok := constantIndex(key.val, len(o.fields)); ok {
			b.set(l.val, listItem(i), v.val)
			b.next()
			return
		}
	}
	b.byStorage(l, func(view listView) {
		index := b.index(key, b.word(view.list, listLen))
		b.byFit(view, v, func(v val) {
			b.storeItem(view, index, v)
			b.next()
		}, func(v val) {
			v = b.concrete(v)
			b.Block.Cold = b.Block.Cold || len(l.class().Variants) > 1 // a list widens only once
			b.callGo(writes(listClasses&^Lengths), (*py.List).Set, view.list.x, index, v)
			b.checkpoint()
			b.next()
		})
	})
}

// appendItem appends v to an exact list, and goes on with k.
func (b *builder) appendItem(l, v operand, k func()) {
	if l.typ != py.ListType {
		b.generic()
		return
	}
	list := b.concrete(l.val)
	b.byTypeIfUnboxed(l, v, func(v operand) {
		item := b.concrete(v.val)
		n, suited := b.word(list, listLen), storagesFor(l, item)
		roomy := b.Cmp(ir.Lt, n, b.word(list, listCap))
		has := func(storage py.Storage) *ir.Value { return b.CmpInt(ir.Eq, b.word(list, listStorage), int64(storage)) }
		store := func(storage py.Storage) words {
			b.storeItem(listView{list, storage, b.Anchor()}, n, b.asItem(storage, item))
			b.set(list, listLen, smallVal(b.OpInt(ir.Add, n, 1)))
			return nil
		}
		if storage, ok := soleStorage(l); ok && storage == suited[0] {
			b.choose(roomy, ir.Then, func() words {
				b.guard(has(storage))
				return nil
			}, func() words {
				b.guard(b.Op(ir.Or, has(storage), b.CmpInt(ir.Eq, b.word(list, listCap), 0)))
				b.callGo(writes(ir.Classes(classListArray)), (*py.List).Reserve, list.x, int(storage), 1)
				b.checkpoint()
				return nil
			})
			store(storage)
		} else {
			b.attempt(func(s shortcut) words {
				s.require(roomy)
				for _, storage := range suited[1:] {
					s.finishIf(has(storage), func() words { return store(storage) })
				}
				s.require(has(suited[0]))
				return store(suited[0])
			}, func() words {
				b.callGo(writes(listClasses), (*py.List).Append, list.x, item)
				return nil
			})
		}
		k()
	})
}

// storagesFor returns those that l has been seen with and that suit an item, or else its own.
func storagesFor(l operand, item val) (suited []py.Storage) {
	if c := l.class(); c != nil {
		for _, v := range c.Variants {
			if storage := py.Storage(v.Word); suitsStorage(storage, item) {
				suited = append(suited, storage)
			}
		}
	}
	if suited == nil {
		return []py.Storage{storageOf(item)}
	}
	return suited
}

// byTypeIfUnboxed is byType, unless list l has only been seen to hold Values.
func (b *builder) byTypeIfUnboxed(l, v operand, k func(operand)) {
	if c := l.class(); c != nil && slices.Equal(c.Variants, []profile.Variant{{Word: int64(py.ValueStorage)}}) {
		k(v)
		return
	}
	if v.kind == wide {
		v.val = b.concrete(v.val)
	}
	b.byType(v, k)
}

func (b *builder) popLast(l operand) {
	b.byStorage(l, func(l listView) {
		n := b.word(l.list, listLen)
		last := b.Pin(b.OpInt(ir.Sub, n, 1), b.guard(b.CmpInt(ir.Gt, n, 0)))
		item := b.loadItem(l, last)
		b.dropLast(l, last)
		b.produce(item)
	})
}

func (b *builder) dropLast(l listView, last *ir.Value) {
	if l.storage == py.ValueStorage {
		b.Store(ir.Pointer, classItem, b.itemAddr(l, last), b.Nil())
	}
	b.set(l.list, listLen, smallVal(last))
}

func (b *builder) buildList() {
	switch in := b.in; {
	case in.C == 0:
		b.produce(b.emptyList())
	case in.C > maxVirtualItems:
		b.generic()
	default:
		// The types of the items decide the storage.
		items := make([]val, in.C)
		for i := range items {
			items[i] = b.expect(b.src(in.B + int32(i))).val
		}
		b.produce(b.newVirtual(listForm, py.ListType, items...))
	}
}

// extend appends a list or a tuple to l and goes on with k, or reports that it cannot.
func (b *builder) extend(l, items operand, k func()) bool {
	switch o := b.virtualOf(items.val); {
	case l.typ != py.ListType:
		return false
	case o != nil && (o.typ == py.ListType || o.typ == py.TupleType) && len(o.fields) == 1 && o.fields[0].kind != dynamic:
		b.appendItem(l, operand{val: o.fields[0]}, k)
		return true
	case items.typ == py.ListType:
		b.callGo(writes(listClasses), (*py.List).Extend, b.pointer(l.val), b.pointer(items.val))
		b.recycle(items.val)
	case items.typ == py.TupleType:
		b.invoke(writes(listClasses), (*py.Thread).ListExtend, b.Context(), b.pointer(l.val), items)
	default:
		return false
	}
	k()
	return true
}

// listBinary builds +, += or * of a list, and reports whether it could.
func (b *builder) listBinary(op py.BinaryOp, x, y operand) bool {
	single := func(l operand) (val, bool) {
		if o := b.virtualOf(l.val); o != nil && o.form == listForm && len(o.fields) == 1 {
			return o.fields[0], true
		}
		return val{}, false
	}
	if op == py.Mul && x.isSmall() {
		x, y = y, x
	} else if b.in.Sub == bc.InPlace {
		return op == py.Add && b.extend(x, y, func() { b.produce(x.val) })
	}
	xs, ys := b.virtualOf(x.val), b.virtualOf(y.val)
	switch n, constant := y.intConst(); {
	case xs == nil || xs.form != listForm || len(xs.fields) == 0:
	case op == py.Mul && constant && 0 < n && n <= maxRepeated && int(n)*len(xs.fields) <= maxRepeated:
		b.produce(b.newVirtual(listForm, py.ListType, slices.Repeat(xs.fields, int(n))...))
		return true
	case op == py.Add && ys != nil && ys.form == listForm && len(xs.fields)+len(ys.fields) <= maxVirtualItems:
		b.produce(b.newVirtual(listForm, py.ListType, slices.Concat(xs.fields, ys.fields)...))
		return true
	}
	if item, ok := single(x); ok && op == py.Mul && y.isSmall() {
		b.produce(b.fillList(item, y.x))
		return true
	}
	if op != py.Add || x.typ != py.ListType || y.typ != py.ListType {
		return false
	}
	result := b.concatLists(x, y)
	b.recycle(x.val)
	b.recycle(y.val)
	b.produce(result)
	return true
}
