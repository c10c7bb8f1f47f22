package build

import (
	"slices"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	"github.com/krait-lang/krait/modules/collections"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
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
	numKeyKinds
)

var (
	dictTable = &table{
		find: [...]any{(*py.Dict).FindInt, (*py.Dict).FindStr, (*py.Dict).FindTuple, (*py.Dict).FindPlain},
		put:  [...]any{(*py.Dict).PutInt, (*py.Dict).PutStr, (*py.Dict).PutTuple, (*py.Dict).PutPlain},
	}
	setTable = &table{
		find: [...]any{(*py.Set).FindInt, (*py.Set).FindStr, (*py.Set).FindTuple, (*py.Set).FindPlain},
		put:  [...]any{(*py.Set).PutInt, (*py.Set).PutStr, (*py.Set).PutTuple, (*py.Set).PutPlain},
	}
)

// isPlain reports whether a value is likely to be hashed and compared without Python code.
func isPlain(v operand) bool {
	switch typ := v.typ; typ {
	case nil:
		return false
	case py.BytesType, py.FrozenSetType, py.ListType:
		return true
	default:
		return effectsOn(v) == readsOnly || typ.Uses(py.TupleOps) || typ.Uses(py.ObjectHash|py.ObjectCompare) || typ.Uses(py.NameHash|py.ObjectCompare)
	}
}

// A tableKey is a plain key that is ready to be passed to a table's functions.
type tableKey struct {
	operand
	inline *hashedKey // may be nil
	items  []val      // of a virtual tuple
}

// prepareKey adds the guards and allocations that using a key needs.
func (b *builder) prepareKey(key operand) tableKey {
	key.val = b.resolve(key.val)
	if o := b.virtualOf(key.val); o == nil || o.typ != py.TupleType {
		key.val = b.concrete(key.val)
	}
	k := tableKey{operand: key, inline: b.hashed(key)}
	if o := b.virtualOf(key.val); o != nil {
		for _, item := range o.fields {
			k.items = append(k.items, b.concrete(item))
		}
	}
	return k
}

// callKeyed calls the one of the functions that suits the key.
func (b *builder) callKeyed(effects ir.Effects, functions *[numKeyKinds]any, c val, key tableKey, more ...any) *ir.Value {
	kind, args := plainKey, []any{key.operand}
	switch {
	case key.kind == small:
		kind, args = intKey, []any{key.x}
	case key.typ == py.StrType:
		kind, args = strKey, []any{key.x}
	case key.items != nil:
		kind, args = tupleKey, b.scratch(key.items)
	}
	return b.callGo(effects, functions[kind], slices.Concat([]any{c.x}, args, more)...).word()
}

// scratch returns the words of a slice of the items, for a helper that runs no
// Python code and does not keep it.
func (b *builder) scratch(items []val) []any {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = b.concrete(item)
	}
	memory := make([]py.Value, len(items))
	base := address(b, unsafe.SliceData(memory))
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

// orCall builds the inline probe for a key that has one, and otherwise just the call.
func (b *builder) orCall(key tableKey, probe func(shortcut) words, call func() words) words {
	if key.inline == nil {
		return call()
	}
	return b.attempt(probe, call)
}

// search returns the position of a key, which is negative if it is absent, or nil
// if the key's slots must be asked.
func (b *builder) search(t *table, c val, key operand, probe func(shortcut, *hashedKey) *ir.Value) *ir.Value {
	if !isPlain(key) {
		return nil
	}
	k := b.prepareKey(key)
	return b.orCall(k, func(s shortcut) words { return words{probe(s, k.inline)} }, func() words {
		at := b.callKeyed(readsOnly, &t.find, c, k)
		b.guard(b.CmpInt(ir.Ne, at, py.Unknown))
		return words{at}
	})[0]
}

func (b *builder) searchDict(d val, key operand) *ir.Value {
	return b.search(dictTable, d, key, func(s shortcut, k *hashedKey) *ir.Value {
		return s.probeDict(d, k, func() words { return words{b.Int(py.Missing)} })
	})
}

func (b *builder) searchSet(set val, item operand) *ir.Value {
	return b.search(setTable, set, item, func(s shortcut, k *hashedKey) *ir.Value {
		return s.probeSet(set, k, item.kind == small, func(*ir.Value) words { return words{b.Int(py.Missing)} })
	})
}

// testFound ends an "in" whose search gave at.
func (b *builder) testFound(at *ir.Value) {
	if at == nil {
		b.generic()
	} else {
		b.test(b.CmpInt(ir.Ge, at, 0))
	}
}

// put calls the function that adds a key, with any value. That does nothing if it fails.
func (b *builder) put(t *table, c val, key tableKey, value ...any) words {
	b.guard(b.callKeyed(writes(tableClasses), &t.put, c, key, value...))
	return nil
}

// putAgain is put for an instruction that could then start again, to the same effect.
func (b *builder) putAgain(t *table, c val, key tableKey, value ...any) words {
	if b.put(t, c, key, value...); b.Block.Cold {
		b.checkpoint()
	}
	return nil
}

// plainDict guards that a dict holds its values in its entries, not in cells.
func (b *builder) plainDict(d val) *ir.Value {
	return b.guard(b.Cmp(ir.Eq, b.word(d, dictCells), b.Nil()))
}

// entry returns the address of entry i of a dict.
func (b *builder) entry(d val, i, token *ir.Value) ir.Addr {
	return ir.Addr{Base: b.word(d, dictEntries), Index: b.Pin(b.OpInt(ir.Mul, i, int64(entrySize/8)), token), Scale: 8}
}

func (b *builder) valueAddr(d val, i, token *ir.Value) ir.Addr {
	a := b.entry(d, i, token)
	a.Offset = int32(offEntryValue)
	return a
}

func (b *builder) entryValue(d val, i, token *ir.Value) val {
	return b.loadValue(classEntry, b.valueAddr(d, i, token))
}

// byPresence builds found with the position of a key, and missing for when it is absent.
func (b *builder) byPresence(d, key operand, likely ir.Side, found func(at *ir.Value), missing func()) {
	b.plainDict(d.val)
	if at := b.searchDict(d.val, key); at == nil {
		b.generic()
	} else if likely == ir.Then {
		b.unless(b.CmpInt(ir.Ge, at, 0), missing, func() { found(at) })
	} else {
		b.fork(b.CmpInt(ir.Ge, at, 0), likely, func() { found(at) }, missing)
	}
}

// lookUp is byPresence for a found that takes the key's value.
func (b *builder) lookUp(d, key operand, likely ir.Side, found func(val), missing func()) {
	b.byPresence(d, key, likely, func(at *ir.Value) { found(b.entryValue(d.val, at, b.Anchor())) }, missing)
}

// recordAddr returns the address of the value for the instruction's constant key, if
// that has always been in the same entry.
func (b *builder) recordAddr(d val) (_ ir.Addr, ok bool) {
	i, key := b.site().DictEntry()
	if key == nil {
		return ir.Addr{}, false
	}
	b.plainDict(d)
	return b.keyedAddr(d, i, key.Value(), b.guard(b.CmpInt(ir.Gt, b.word(d, dictUsed), int64(i)))), true
}

// recordValues guards that d has just these keys, and returns their values.
func (b *builder) recordValues(d val, keys *py.Tuple) (values []val) {
	b.plainDict(d)
	token := b.guard(b.CmpInt(ir.Eq, b.word(d, dictUsed), int64(keys.N)))
	for i, key := range keys.Items() {
		values = append(values, b.loadValue(classEntry, b.keyedAddr(d, i, key, token)))
	}
	return values
}

// keyedAddr guards that entry i, which exists, has that very key, and returns the address of its value.
func (b *builder) keyedAddr(d val, i int, key py.Value, token *ir.Value) ir.Addr {
	entries, entry := b.Pin(b.word(d, dictEntries), token), uintptr(i)*entrySize
	token = b.guard(b.Cmp(ir.Eq, b.Load(ir.Pointer, classEntry, ir.At(entries, entry)), address(b, key.P)))
	return ir.At(b.Pin(entries, token), entry+offEntryValue)
}

func (b *builder) getDictItem(d, key operand) {
	if addr, ok := b.recordAddr(d.val); ok {
		b.produce(b.loadValue(classEntry, addr))
		return
	}
	b.lookUp(d, key, ir.Then, func(v val) { b.produce(v) }, func() {
		switch fallback, ok := b.special(d, py.Intern("__missing__")); {
		case ok && profile.Of(py.Cast[vm.Function](fallback.known()).Proc).Size == 0:
			b.leave(Unexplored)
		case ok:
			b.callFunction(fallback, arguments{values: []operand{d, key}}, callSite{})
		case d.typ == py.DictType:
			b.fail()
		default:
			b.generic()
		}
	})
}

func (b *builder) getDefaultItem(d, key operand) {
	missing := b.generic
	if c := d.class(); c != nil && slices.Equal(c.Variants, []profile.Variant{{Word: 1}}) {
		missing = func() {
			v := b.callGo(readsOnly, (*collections.DefaultDict).PlainDefault, d.x).value()
			v.x = b.Pin(v.x, b.guard(b.Cmp(ir.Ne, v.x, b.Nil())))
			b.putAgain(dictTable, d.val, b.prepareKey(key), v)
			b.produce(v)
		}
	}
	b.lookUp(d, key, ir.Then, func(v val) { b.produce(v) }, missing)
}

func (b *builder) setDictItem(d, key operand, v val) {
	if !isPlain(key) {
		b.generic()
		return
	}
	v = b.concrete(v)
	if addr, ok := b.recordAddr(d.val); ok {
		b.storeValue(classEntry, addr, v)
		b.next()
		return
	}
	b.plainDict(d.val)
	k := b.prepareKey(key)
	if b.in.Op == bc.DictSet {
		k.inline = nil // the keys of a comprehension are mostly new
	}
	b.orCall(k, func(s shortcut) words {
		i := s.probeDict(d.val, k.inline, nil)
		b.storeValue(classEntry, b.valueAddr(d.val, i, b.Anchor()), v)
		return nil
	}, func() words { return b.putAgain(dictTable, d.val, k, v) })
	b.next()
}

func (b *builder) setDefault(d, key operand, fallback val) {
	b.lookUp(d, key, ir.Either, func(v val) { b.produce(v) }, func() {
		v := b.concrete(fallback)
		b.put(dictTable, d.val, b.prepareKey(key), v)
		b.produce(v)
	})
}

// popKey removes a key and goes on with its value. missing is nil if that raises.
func (b *builder) popKey(d, key operand, found func(val), missing func()) {
	likely := ir.Either
	if missing == nil {
		likely, missing = ir.Then, b.fail
	}
	b.byPresence(d, key, likely, func(at *ir.Value) {
		found(b.callGo(writes(tableClasses), (*py.Dict).DeleteAt, d.x, at).value())
	}, missing)
}

// maxDisplayed is the size of the largest dict or set display that is built key by key.
const maxDisplayed = 16

// buildTable is BuildDict and BuildSet.
func (b *builder) buildTable() {
	t, class, width := setTable, py.SetType, int32(1)
	if b.in.Op == bc.BuildDict {
		t, class, width = dictTable, py.DictType, 2
	}
	keys := make([]operand, b.in.C)
	for i := range keys {
		if keys[i] = b.expect(b.src(b.in.B + int32(i)*width)); !isPlain(keys[i]) || len(keys) > maxDisplayed {
			b.generic()
			return
		}
	}
	var c val
	if t == dictTable {
		c = b.callGo(ir.Allocates, py.NewDictFor, len(keys)).object(class)
	} else {
		c = b.emptyContainer(class)
	}
	for i, key := range keys {
		var value []any
		if t == dictTable {
			value = append(value, b.concrete(b.reg(b.in.B+int32(i)*width+1)))
		}
		b.put(t, c, b.prepareKey(key), value...)
	}
	b.produce(c)
}
