package build

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// Most searches of a dict or a set end at the first slot or the next, so those probes are
// made inline, exactly as dict_table.go and set_table.go make it. Anything else goes to
// the table's own function, in a cold block, where it spills no register of the loop.

// A hashedKey is a key that can be hashed and recognised inline.
type hashedKey struct {
	// hash is the key's hash if the condition valid holds.
	hash, valid *ir.Value
	// match requires that a stored key equals this one.
	match func(s shortcut, stored val)
}

// maxHashedItems is the length of the longest tuple that is hashed inline.
const maxHashedItems = 4

// hashed returns a hashedKey, or nil. It may add guards.
func (b *builder) hashed(key operand) *hashedKey {
	same := func(s shortcut, stored val) { s.require(b.identical(stored, key.val)) }
	switch {
	case key.kind == small:
		return &hashedKey{key.x, b.Op(ir.And, b.isShort(key.x), b.CmpInt(ir.Ne, key.x, -1)), same}
	case key.typ == py.StrType && !key.known().IsZero():
		return &hashedKey{b.Int(py.Cast[py.Str](key.known()).Hash()), b.Int(1), same}
	case key.typ == py.StrType:
		hash := b.word(key.val, strHash)
		return &hashedKey{hash, b.CmpInt(ir.Ne, hash, 0), same}
	case key.typ == py.TupleType:
		return b.hashedTuple(key)
	case key.kind == object && key.typ != nil && key.typ.Uses(py.ObjectHash|py.ObjectCompare):
		b.watchType(key.typ)
		return &hashedKey{b.OpInt(ir.Shr, b.Op(ir.PtrToInt, key.x), 3), b.Int(1), same}
	case key.kind == object && key.typ != nil && key.typ.Uses(py.NameHash|py.ObjectCompare):
		b.watchType(key.typ)
		hash := b.callGo(readsOnly, py.HashOfName, key).word()
		return &hashedKey{hash, b.CmpInt(ir.Ne, hash, -1), same}
	}
	return nil
}

// isShort returns the condition that the ints are well within the modulus of hashes.
func (b *builder) isShort(ints ...*ir.Value) *ir.Value {
	biased := b.Int(0)
	for _, n := range ints {
		biased = b.Op(ir.Or, biased, b.OpInt(ir.Add, n, 1<<60))
	}
	return b.CmpInt(ir.ULt, biased, 1<<61)
}

func (b *builder) times(x *ir.Value, factor uint64) *ir.Value {
	return b.OpInt(ir.Mul, x, int64(factor))
}

func (b *builder) hashedTuple(key operand) *hashedKey {
	n := 0
	if o := b.virtualOf(key.val); o != nil {
		n = len(o.fields)
	} else if c := key.class(); c != nil && len(c.Variants) == 1 {
		n = int(c.Variants[0].Word)
	}
	if n == 0 || n > maxHashedItems {
		return nil
	}
	items := b.intItems(key, n)
	if items == nil {
		return nil
	}
	hash := b.Int(py.XXPrime5)
	for _, item := range items {
		hash = b.Op(ir.Add, hash, b.times(b.Op(ir.Sub, item, b.CmpInt(ir.Eq, item, -1)), py.XXPrime2))
		hash = b.times(b.Op(ir.Or, b.OpInt(ir.Shl, hash, 31), b.OpInt(ir.Shr, hash, 33)), py.XXPrime1)
	}
	hash = b.OpInt(ir.Add, hash, py.TupleHashEnd(n))
	return &hashedKey{hash, b.Op(ir.And, b.isShort(items...), b.CmpInt(ir.Ne, hash, -1)), func(s shortcut, stored val) {
		tuple := objectVal(b.Pin(stored.x, s.require(b.hasType(stored, py.TupleType))), py.TupleType)
		tuple.x = b.Pin(tuple.x, s.require(b.CmpInt(ir.Eq, b.word(tuple, tupleLen), int64(n))))
		for i, item := range items {
			field := b.get(tuple, tupleItem(i))
			s.require(b.Cmp(ir.Eq, field.x, address(b, &py.IntTag)))
			s.require(b.Cmp(ir.Eq, field.y, item))
		}
	}}
}

// noSlots stands for the index of a dict that has none.
var noSlots uint32

// probeDict returns the position of the key's entry, if the first two slots lead to
// it. If absent is given, it ends the shortcut for a key that surely has no entry.
func (s shortcut) probeDict(d val, key *hashedKey, absent func() words) *ir.Value {
	index, bits := s.word(d, dictIndex), s.word(d, dictBits)
	index = s.Select(s.Cmp(ir.Eq, index, s.Nil()), s.Pointer(unsafe.Pointer(&noSlots)), index)
	mask := s.Load(ir.Uint32, classTable, ir.At(d.x, offDictMask))
	offset := s.Op(ir.Shr, s.times(s.Op(ir.Shr, key.hash, bits), py.GoldenRatio), s.Op(ir.Neg, bits))
	tag := s.Op(ir.And, s.OpInt(ir.Or, s.OpInt(ir.Shr, s.times(key.hash, py.GoldenRatio), 32), py.LiveSlot), s.Op(ir.Not, mask))
	probe := func(step int64) *ir.Value {
		position := s.Op(ir.And, s.OpInt(ir.Add, s.Op(ir.Add, key.hash, offset), step), mask)
		slot := s.Load(ir.Uint32, classSlot, ir.Addr{Base: index, Index: position, Scale: 4})
		if absent != nil {
			s.finishIf(s.CmpInt(ir.Eq, slot, 0), func() words {
				s.require(key.valid)
				return absent()
			})
		}
		return s.Op(ir.Xor, slot, tag)
	}
	first := probe(0)
	i := s.choose(s.Cmp(ir.ULe, first, mask), ir.Then, func() words { return words{first} }, func() words { return words{probe(1)} })[0]
	token := s.require(s.Cmp(ir.ULe, i, mask))
	key.match(s, s.loadValue(classEntry, s.entry(d, i, token)))
	return i
}

// probeSet returns the key's slot, if that is one of the first two. absent ends the
// shortcut at an empty one. An int is only looked for in a set without keys.
func (s shortcut) probeSet(set val, key *hashedKey, isInt bool, absent func(slot *ir.Value) words) *ir.Value {
	s.require(key.valid)
	mask, want := s.OpInt(ir.Sub, s.word(set, setSlots), 1), s.Op(ir.Not, key.hash)
	first := s.Op(ir.And, key.hash, mask)
	probe := func(slot *ir.Value) (code *ir.Value) {
		code = s.Load(ir.Int64, classSlot, s.codeAddr(set, slot))
		s.finishIf(s.CmpInt(ir.Eq, code, 0), func() words { return absent(slot) })
		return code
	}
	code := probe(first)
	slot := s.choose(s.Cmp(ir.Eq, code, want), ir.Then, func() words { return words{first} }, func() words {
		s.require(s.CmpInt(ir.Ne, code, int64(py.DummyCode))) // an insertion would reuse that
		jump := s.Op(ir.And, s.Op(ir.Add, s.OpInt(ir.Add, s.times(first, 5), 1), s.OpInt(ir.Shr, key.hash, 5)), mask)
		second := s.Select(s.Cmp(ir.Le, s.OpInt(ir.Add, first, py.LinearProbes), mask), s.OpInt(ir.Add, first, 1), jump)
		s.require(s.Cmp(ir.Eq, probe(second), want))
		return words{second}
	})[0]
	keys := s.word(set, setKeys)
	if isInt {
		s.require(s.Cmp(ir.Eq, keys, s.Nil()))
		return slot
	}
	keys = s.Pin(keys, s.require(s.Cmp(ir.Ne, keys, s.Nil())))
	stored := s.loadValue(classEntry, ir.Addr{Base: keys, Index: slot, Scale: uint8(valueSize)})
	stored.x = s.Pin(stored.x, s.require(s.Cmp(ir.Ne, stored.x, s.Nil())))
	key.match(s, stored)
	return slot
}

func (b *builder) codeAddr(set val, slot *ir.Value) ir.Addr {
	return ir.Addr{Base: b.word(set, setCodes), Index: slot, Scale: 8}
}

// bitOf returns the word and the mask of an int's bit in a set. The mask is 0 if it has none.
func (b *builder) bitOf(set val, n *ir.Value) (word ir.Addr, mask *ir.Value) {
	i := b.OpInt(ir.Add, n, py.SetBitmapBias)
	word = ir.Addr{Base: set.x, Index: b.OpInt(ir.And, b.OpInt(ir.Shr, i, 6), 1), Scale: 8, Offset: int32(offSetBitmap)}
	return word, b.Op(ir.Shl, b.hasBit(n), i)
}

func (b *builder) hasBit(n *ir.Value) *ir.Value {
	return b.CmpInt(ir.ULt, b.OpInt(ir.Add, n, py.SetBitmapBias), py.SetBitmapSize)
}

// occupy puts an int in an empty slot of a set without keys that need not grow.
func (s shortcut) occupy(set val, slot, n *ir.Value) {
	fill := s.OpInt(ir.Add, s.word(set, setFill), 1)
	s.require(s.Cmp(ir.Eq, s.word(set, setKeys), s.Nil()))
	s.require(s.Cmp(ir.Lt, s.times(fill, 5), s.times(s.OpInt(ir.Sub, s.word(set, setSlots), 1), 3)))
	s.Store(ir.Int64, classSlot, s.codeAddr(set, slot), s.Op(ir.Not, n))
	word, mask := s.bitOf(set, n)
	s.Store(ir.Int64, classBitmap, word, s.Op(ir.Or, s.Load(ir.Int64, classBitmap, word), mask))
	s.set(set, setFill, smallVal(fill))
	s.set(set, setLen, smallVal(s.OpInt(ir.Add, s.word(set, setLen), 1)))
}
