package build

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/collections"
)

// byDeque is bySequence for a deque.
func (b *builder) byDeque(d operand, k func(sequenceView)) bool {
	if d.typ != collections.DequeType {
		return false
	}
	k(sequenceView{b.word(d.val, dequeLen), func(i *ir.Value) val {
		return b.loadValue(classItem, b.dequeSlot(d.val, b.Pin(b.dequePosition(d.val, i), i)))
	}})
	return true
}

// dequePosition returns the place in the ring of item i, which may be -1.
func (b *builder) dequePosition(d val, i *ir.Value) *ir.Value {
	return b.Op(ir.And, b.Op(ir.Add, b.word(d, dequeHead), i), b.OpInt(ir.Sub, b.word(d, dequeCap), 1))
}

func (b *builder) dequeSlot(d val, position *ir.Value) ir.Addr {
	return ir.Addr{Base: b.word(d, dequeItems), Index: position, Scale: uint8(valueSize)}
}

func (b *builder) resizeDeque(d val, by int64) {
	b.set(d, dequeLen, smallVal(b.OpInt(ir.Add, b.word(d, dequeLen), by)))
	b.set(d, dequeChanges, smallVal(b.OpInt(ir.Add, b.word(d, dequeChanges), 1)))
}

// dequePush is append, or appendleft.
func (b *builder) dequePush(d, v val, left bool) {
	v = b.concrete(v)
	b.guard(b.CmpInt(ir.Ne, b.word(d, dequeMaxLen), 0))
	n := b.word(d, dequeLen)
	b.makeRoom(b.Op(ir.And, b.Cmp(ir.Lt, n, b.word(d, dequeCap)), b.Cmp(ir.ULt, n, b.word(d, dequeMaxLen))), func() {
		b.callGo(writes(ir.Classes(classTable, classTableLen, classItem, classItem+1)), (*collections.Deque).MakeRoom, d.x, b.Bool(left))
	})
	n = b.Int(-1)
	if !left {
		n = b.word(d, dequeLen)
	}
	position := b.dequePosition(d, n)
	b.storeValue(classItem, b.dequeSlot(d, position), v)
	if left {
		b.set(d, dequeHead, smallVal(position))
	}
	b.resizeDeque(d, 1)
	b.produce(b.none())
}

// dequePop is pop, or popleft.
func (b *builder) dequePop(d val, left bool) {
	n := b.word(d, dequeLen)
	token := b.guard(b.CmpInt(ir.Gt, n, 0))
	position := b.word(d, dequeHead)
	if !left {
		position = b.dequePosition(d, b.OpInt(ir.Sub, n, 1))
	}
	slot := b.dequeSlot(d, b.Pin(position, token))
	item := b.loadValue(classItem, slot)
	b.Store(ir.Pointer, classItem, slot, b.Nil())
	if left {
		b.set(d, dequeHead, smallVal(b.dequePosition(d, b.Int(1))))
	}
	b.resizeDeque(d, -1)
	b.produce(item)
}
