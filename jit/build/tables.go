package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// A table lists the functions that search a dict or a set, and those that add to
// it, for each kind of key. None of them runs Python code.
type table struct {
	find, put [numKeyKinds]any
}

type keyKind uint8

const (
	intKey keyKind = iota
	strKey
	tupleKey // given by its items
	plainKey
	identityKey
	numKeyKinds
)

var (
	dictTable = &table{
		find: [...]any{(*py.Dict).FindInt, (*py.Dict).FindStr, (*py.Dict).FindTuple, (*py.Dict).FindPlain, (*py.Dict).FindHashed},
		put:  [...]any{(*py.Dict).PutInt, (*py.Dict).PutStr, (*py.Dict).PutTuple, (*py.Dict).PutPlain, (*py.Dict).PutHashed},
	}
	setTable = &table{
		find: [...]any{(*py.Set).FindInt, (*py.Set).FindStr, (*py.Set).FindTuple, (*py.Set).FindPlain, (*py.Set).FindHashed},
		put:  [...]any{(*py.Set).PutInt, (*py.Set).PutStr, (*py.Set).PutTuple, (*py.Set).PutPlain, (*py.Set).PutHashed},
	}
)

// keyArgs returns the arguments that pass a key to a table's function, or nil if
// the key's slots must be asked.
func (b *builder) keyArgs(key operand) (keyKind, []any) {
	switch o := b.virtualOf(key.val); {
	case key.kind == small:
		return intKey, []any{key.x}
	case key.typ == py.StrType:
		return strKey, []any{key.x}
	case o != nil && o.typ == py.TupleType && !slices.ContainsFunc(o.fields, isInstance):
		return tupleKey, b.scratch(o.fields)
	case key.typ == py.TupleType && o == nil, key.typ == py.BytesType, effectsOn(key) == readsOnly:
		return plainKey, []any{key}
	case key.typ != nil && key.typ.Uses(py.ObjectHash|py.ObjectCompare):
		return identityKey, []any{key, b.callGo(ir.NoEffects, py.HashIdentity, key).word()}
	}
	return 0, nil
}

func isInstance(v val) bool { return v.typ != nil && v.typ.Flags&py.HeapType != 0 }

// scratch returns the words of a slice of the items, for a helper that runs no
// Python code and does not keep it.
func (b *builder) scratch(items []val) []any {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = b.concrete(item)
	}
	memory := make([]py.Value, len(items))
	base := address(b, &memory[0])
	for i, item := range items {
		a := valueAt(base, i)
		if tag, bits := b.box(item); item.isNumber() && tag.IsConst() {
			memory[i].P = (*py.Header)(tag.Pointer)
			a.Offset += int32(offValueBits)
			b.Store(ir.Int64, bitsClass(classScratch), a, bits)
		} else {
			b.storeValue(classScratch, a, item)
		}
	}
	return []any{base, len(items), len(items)}
}

// search returns the position of a key, which is negative if it is absent, or nil
// if the key's slots must be asked.
func (b *builder) search(t *table, c, key operand) *ir.Value {
	kind, args := b.keyArgs(key)
	if args == nil {
		return nil
	}
	at := b.callGo(readsOnly, t.find[kind], append([]any{c.x}, args...)...).word()
	b.guard(b.CmpInt(ir.Ne, at, py.Unknown))
	return at
}

// testFound ends an "in" whose search gave at.
func (b *builder) testFound(at *ir.Value) {
	if at == nil {
		b.generic()
	} else {
		b.test(b.CmpInt(ir.Ge, at, 0))
	}
}

// put adds a key, with any value, and reports whether it could.
func (b *builder) put(t *table, c, key operand, value ...any) bool {
	kind, args := b.keyArgs(key)
	if args != nil {
		// The function does nothing if it fails.
		b.guard(b.callGo(writes(tableClasses), t.put[kind], slices.Concat([]any{c.x}, args, value)...).word())
	}
	return args != nil
}

// plainDict guards that a dict holds its values in its entries, not in cells.
func (b *builder) plainDict(d val) *ir.Value {
	return b.guard(b.Cmp(ir.Eq, b.word(d, dictCells), b.Nil()))
}

// entry returns the address of entry i of a dict.
func (b *builder) entry(d val, i, token *ir.Value) ir.Addr {
	return ir.Addr{Base: b.word(d, dictEntries), Index: b.Pin(b.OpInt(ir.Mul, i, int64(entrySize/8)), token), Scale: 8}
}

func (b *builder) entryValue(d val, i, token *ir.Value) val {
	a := b.entry(d, i, token)
	a.Offset = int32(offEntryValue)
	return b.loadValue(classEntry, a)
}

// lookUp builds found with the value of a key, and missing for when there is none.
func (b *builder) lookUp(d, key operand, likely ir.Side, found func(val), missing func()) {
	b.plainDict(d.val)
	at := b.search(dictTable, d, key)
	if at == nil {
		b.generic()
		return
	}
	b.fork(b.CmpInt(ir.Ge, at, 0), likely, func() { found(b.entryValue(d.val, at, b.Anchor())) }, missing)
}

func (b *builder) getDictItem(d, key operand) {
	b.lookUp(d, key, ir.Then, func(v val) { b.produce(v) }, func() {
		b.Block.Cold = true
		b.generic()
	})
}

func (b *builder) setDictItem(d, key operand, v val) {
	b.plainDict(d.val)
	if b.put(dictTable, d, key, v) {
		b.next()
	} else {
		b.generic()
	}
}

// setAdd adds an item to a set, and goes on with k.
func (b *builder) setAdd(s, item operand, k func()) {
	if s.typ == py.SetType && b.put(setTable, s, item) {
		k()
	} else {
		b.generic()
	}
}

// buildTable is BuildDict and BuildSet.
func (b *builder) buildTable() {
	switch {
	case b.in.C > 0:
		b.step()
	case b.in.Op == bc.BuildDict:
		b.produce(b.callGo(ir.Allocates, py.NewDict).object(py.DictType))
	default:
		b.produce(b.callGo(ir.Allocates, py.NewSet, address(b, py.SetType)).object(py.SetType))
	}
}
