package build

import (
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// The items of a list in MixedStorage (objects/list_mixed.go) are read and written as floats.

// mixedItem is py.MixedItem.
func (b *builder) mixedItem(x *ir.Value) val {
	const spare = 64 - py.MixedBits
	word := b.Op(ir.FloatToBits, x)
	return b.selectItem([]val{smallVal(b.OpInt(ir.Sar, b.OpInt(ir.Shl, word, spare), spare)), floatVal(x)}, b.Cmp(ir.Eq, x, x))
}

// mixedWord returns the item that stands for v, and guards that there is one.
func (b *builder) mixedWord(v val) val {
	if v.kind == float {
		b.guard(b.Cmp(ir.Eq, v.x, v.x))
		return v
	}
	b.guard(b.CmpInt(ir.ULt, b.OpInt(ir.Add, v.x, 1<<(py.MixedBits-1)), 1<<py.MixedBits))
	return floatVal(b.Op(ir.BitsToFloat, b.OpInt(ir.Or, v.x, py.MixedMark)))
}

// suitsStorage reports whether a list in the storage can be expected to hold v.
func suitsStorage(storage py.Storage, v val) bool {
	return storage == py.ValueStorage || storage == storageOf(v) || storage == py.MixedStorage && (v.kind == small || v.kind == float)
}

// asItem returns what storeItem takes for a v that suits the storage. It may add a guard.
func (b *builder) asItem(storage py.Storage, v val) val {
	if storage == py.MixedStorage {
		return b.mixedWord(v)
	}
	return v
}

// produceItem is produce for the item of a sequence. Paths part at once on the type of a
// mixed one, so that the usual path has a plain number.
func (b *builder) produceItem(item val) {
	if !item.isChosen() {
		b.produce(item)
		return
	}
	b.byType(operand{item, &b.site().Result}, func(item operand) { b.produce(item.val) })
}
