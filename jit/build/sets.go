package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

func isSet(v operand) bool { return v.typ == py.SetType || v.typ == py.FrozenSetType }

func (b *builder) setContains(set val, item operand) {
	if item.kind != small {
		b.testFound(b.searchSet(set, item))
		return
	}
	byBitmap := b.Op(ir.And, b.hasBit(item.x), b.Not(b.word(set, setMixed)))
	b.testFound(b.choose(byBitmap, ir.Either, func() words {
		word, mask := b.bitOf(set, item.x)
		return words{b.OpInt(ir.Sub, b.CmpInt(ir.Ne, b.Op(ir.And, b.Load(ir.Int64, classBitmap, word), mask), 0), 1)}
	}, func() words { return words{b.searchSet(set, item)} })[0])
}

// compareSets rules out most subsets by their bitmaps, and calls for the rest.
func (b *builder) compareSets(op py.CompareOp, x, y val) {
	part, whole := x, y
	if op == py.Gt || op == py.Ge {
		part, whole = y, x
	}
	outside := b.Int(0)
	for i := range uintptr(py.SetBitmapSize / 64) {
		word := func(set val) *ir.Value { return b.Load(ir.Int64, classBitmap, ir.At(set.x, offSetBitmap+8*i)) }
		outside = b.Op(ir.Or, outside, b.Op(ir.And, word(part), b.Op(ir.Not, word(whole))))
	}
	b.test(b.attempt(func(s shortcut) words {
		s.require(b.Not(b.word(whole, setMixed)))
		s.require(b.CmpInt(ir.Ne, outside, 0))
		return words{b.Bool(op == py.Ne)}
	}, func() words {
		r := b.callGo(readsOnly, (*py.Set).PlainCompare, x.x, y.x, int(op))
		holds := r.word()
		b.guard(r.word())
		return words{holds}
	})[0])
}

// setAdd adds an item to a set, and goes on with k.
func (b *builder) setAdd(set, item operand, k func()) {
	if set.typ == nil || !isPlain(item) {
		b.generic()
		return
	}
	key := b.prepareKey(item)
	if item.kind != small {
		key.inline = nil // a new item needs the call anyway
	}
	b.orCall(key, func(s shortcut) words {
		s.probeSet(set.val, key.inline, true, func(slot *ir.Value) words {
			s.occupy(set.val, slot, item.x)
			return nil
		})
		return nil
	}, func() words { return b.putAgain(setTable, set.val, key) })
	k()
}

// setDiscard is discard, or remove if the item must be there.
func (b *builder) setDiscard(set, item operand, mustHave bool) {
	at := b.searchSet(set.val, item)
	if at == nil {
		b.generic()
		return
	}
	found, done := b.CmpInt(ir.Ge, at, 0), func() { b.produce(b.none()) }
	remove := func() {
		if item.kind != small {
			b.callGo(writes(tableClasses), (*py.Set).DeleteAt, set.x, at)
			done()
			return
		}
		slot := b.Pin(at, b.Anchor())
		word, mask := b.bitOf(set.val, item.x)
		b.Store(ir.Int64, classBitmap, word, b.Op(ir.And, b.Load(ir.Int64, classBitmap, word), b.Op(ir.Not, mask)))
		b.choose(b.Cmp(ir.Ne, b.word(set.val, setKeys), b.Nil()), ir.Either, func() words {
			b.Store(ir.Pointer, classEntry, ir.Addr{Base: b.word(set.val, setKeys), Index: slot, Scale: uint8(valueSize)}, b.Nil())
			return nil
		}, func() words { return nil })
		b.Store(ir.Int64, classSlot, b.codeAddr(set.val, slot), b.Int(int64(py.DummyCode)))
		b.set(set.val, setLen, smallVal(b.OpInt(ir.Sub, b.word(set.val, setLen), 1)))
		done()
	}
	if mustHave {
		b.guard(found)
		remove()
	} else {
		b.fork(found, ir.Either, remove, done)
	}
}

// newSet returns an empty set. One that the program only counts starts with a larger table,
// since the order of its elements cannot matter.
func (b *builder) newSet(class *py.Type, counted bool) val {
	if counted {
		return b.callGo(ir.Allocates, py.NewRoomySet, address(b, class)).object(class)
	}
	return b.callGo(ir.Allocates, py.NewSet, address(b, class)).object(class)
}

// onlyCounted reports whether the result of the instruction in hand, or of the comprehension
// that it starts, goes straight to len.
func (b *builder) onlyCounted() bool {
	f, end := b.top, b.top.pc+1
	if loop := f.layout.loops[end]; loop != nil && b.in.Op == bc.BuildSet && f.code.Instrs[end].Op == bc.ForIter {
		end = int(loop.End)
	}
	if f.code.Hidden && f.code.Instrs[end].Op == bc.Return && f.caller != nil {
		f, end = f.caller, f.caller.pc+1
	}
	call, made := f.code.Instrs[end], f.code.Instrs[f.pc].A
	return call.Op == bc.Call && call.C == 1 && call.B+1 == made && int(made) >= len(f.code.Locals) && builtinName(f.regs[call.B]) == "builtins.len"
}

// setOfInts returns set(x) or frozenset(x) for a list of ints, or an unbound val.
func (b *builder) setOfInts(class *py.Type, x operand) val {
	if storage, _ := wordStorage(x); storage != py.IntStorage {
		return val{}
	}
	list := b.concrete(x.val)
	b.guard(b.Op(ir.Or, b.CmpInt(ir.Eq, b.word(list, listStorage), int64(py.IntStorage)), b.CmpInt(ir.Eq, b.word(list, listLen), 0)))
	set := b.newSet(class, b.onlyCounted())
	b.callGo(writes(tableClasses), (*py.Set).PutInts, set.x, list.x)
	b.recycle(list)
	return set
}
