package build

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/collections"
	"github.com/krait-lang/krait/modules/itertools"
	py "github.com/krait-lang/krait/objects"
)

// containerIter is iter for a set or a deque.
func (b *builder) containerIter(x operand) val {
	switch x.typ {
	case py.SetType, py.FrozenSetType:
		n := b.get(x.val, setLen)
		return b.newVirtual(setIterForm, py.SetIterType, x.val, b.intVal(0), n, n)
	case collections.DequeType:
		return b.newVirtual(dequeIterForm, collections.DequeIterType, x.val, b.get(x.val, dequeLen), b.get(x.val, dequeChanges))
	}
	return val{}
}

// advanceContainer is advance for the iterators of sets and deques, and for repeat.
func (b *builder) advanceContainer(it operand, item func(val), done func()) {
	switch it.typ {
	case py.SetIterType:
		b.advanceSet(it.val, item, done)
	case collections.DequeIterType:
		d, left := b.get(it.val, dequeIterDeque), b.word(it.val, dequeIterLeft)
		b.guard(b.Cmp(ir.Eq, b.word(d, dequeChanges), b.word(it.val, dequeIterChanges)))
		b.fork(b.CmpInt(ir.Gt, left, 0), ir.Then, func() {
			b.setLater(it.val, dequeIterLeft, smallVal(b.OpInt(ir.Sub, left, 1)))
			position := b.dequePosition(d, b.Op(ir.Sub, b.word(d, dequeLen), left))
			item(b.loadValue(classItem, b.dequeSlot(d, b.Pin(position, b.Anchor()))))
		}, done)
	case itertools.RepeatType:
		left := b.word(it.val, repeatLeft)
		b.fork(b.CmpInt(ir.Ne, left, 0), ir.Then, func() {
			b.setLater(it.val, repeatLeft, smallVal(b.Op(ir.Sub, left, b.CmpInt(ir.Gt, left, 0))))
			item(b.get(it.val, repeatItem))
		}, done)
	default:
		b.generic()
	}
}

func (b *builder) advanceSet(it val, item func(val), done func()) {
	set := b.get(it, setIterSet)
	if set.kind == unbound {
		done()
		return
	}
	set = objectVal(b.Pin(set.x, b.guard(b.Cmp(ir.Ne, set.x, b.Nil()))), nil)
	b.guard(b.Cmp(ir.Eq, b.word(set, setLen), b.word(it, setIterLen)))
	found := b.nextElement(set, b.word(it, setIterIndex))
	slot, element := found[0], val{kind: dynamic, x: found[1], y: found[2]}
	b.fork(b.CmpInt(ir.Ge, slot, 0), ir.Then, func() {
		b.setLater(it, setIterIndex, smallVal(b.OpInt(ir.Add, slot, 1)))
		b.setLater(it, setIterLeft, smallVal(b.OpInt(ir.Sub, b.word(it, setIterLeft), 1)))
		element.x = b.Pin(element.x, b.Anchor())
		item(element)
	}, func() {
		b.setLater(it, setIterSet, val{})
		done()
	})
}

// maxScanned is the most slots of a set that are scanned without a call.
const maxScanned = 64

// nextElement is Set.ElementFrom.
func (b *builder) nextElement(set val, from *ir.Value) words {
	size, limit := b.word(set, setSlots), b.OpInt(ir.Add, from, maxScanned)
	limit = b.Select(b.Cmp(ir.Lt, size, limit), size, limit)
	code := func(slot *ir.Value) *ir.Value { return b.Load(ir.Int64, classSlot, b.codeAddr(set, slot)) }
	slot, _ := b.countUp(from, limit, nil, func(i *ir.Value, _ words) (*ir.Value, words) { return b.CmpInt(ir.Eq, code(i), 0), nil })
	return b.attempt(func(s shortcut) words {
		s.finishIf(b.Cmp(ir.Ge, slot, size), func() words { return words{b.Int(py.Missing), b.Nil(), b.Int(0)} })
		at := b.Pin(slot, s.require(b.Cmp(ir.Lt, slot, limit)))
		s.require(b.CmpInt(ir.Ne, code(at), int64(py.DummyCode)))
		keys := b.word(set, setKeys)
		s.finishIf(b.Cmp(ir.Eq, keys, b.Nil()), func() words { return words{slot, address(b, &py.IntTag), b.Op(ir.Not, code(at))} })
		key := b.loadValue(classEntry, ir.Addr{Base: b.Pin(keys, b.Anchor()), Index: at, Scale: uint8(valueSize)})
		return words{slot, key.x, key.y}
	}, func() words {
		r := b.callGo(readsOnly, (*py.Set).ElementFrom, set.x, slot)
		return words{r.word(), r.word(), r.word()}
	})
}

func isArranger(typ *py.Type) bool {
	return typ == itertools.ProductType || typ == itertools.PermutationsType ||
		typ == itertools.CombinationsType || typ == itertools.CombinationsWithReplacementType
}

// nextArrangement is a ForIter whose tuple stays virtual. Step changes the iterator
// at once, so this cannot be a part of advance.
func (b *builder) nextArrangement(it operand) {
	b.byWord(it, b.word(it.val, arrangerLen), func(n int64, _ *ir.Value) {
		if n > maxVirtualItems {
			b.generic()
			return
		}
		more := b.callGo(writes(ir.Classes(classCursor, classCursor+1)), (*itertools.Arranger).Step, it.x).word()
		b.fork(more, ir.Then, func() {
			array, items := b.Pin(b.word(it.val, arrangerItems), b.Anchor()), make([]val, n)
			for i := range items {
				items[i] = b.loadValue(classCursor, valueAt(array, i))
			}
			b.produce(b.makeTuple(items...))
		}, func() { b.goTo(int(b.in.C)) })
	}, b.generic)
}
