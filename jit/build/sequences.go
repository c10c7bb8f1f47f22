package build

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	"github.com/krait-lang/krait/modules/collections"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// inherits reports whether typ takes a special method from base.
func (b *builder) inherits(typ, base *py.Type, method string) bool {
	if typ == nil || typ == base {
		return typ == base
	}
	b.watchType(typ)
	name := py.Intern(method)
	return typ.IsSubtype(base) && typ.Lookup(name) == base.Lookup(name)
}

func (b *builder) delItem(c, key operand) {
	switch {
	case c.typ == py.ListType && key.isSmall():
		b.removeItem(c, key, func(val) { b.next() })
	case b.inherits(c.typ, py.DictType, "__delitem__"):
		b.popKey(c, key, func(val) { b.next() }, nil)
	default:
		b.generic()
	}
}

// length returns len(x), or nil if that takes a call.
func (b *builder) length(x operand) *ir.Value {
	if o := b.virtualOf(x.val); o != nil && (o.form == tupleForm || o.form == listForm) {
		return b.Int(int64(len(o.fields)))
	}
	for _, sized := range sizedTypes {
		if b.inherits(x.typ, sized.typ, "__len__") {
			return b.word(x.val, *sized.length)
		}
	}
	return nil
}

func constantIndex(key val, n int) (int, bool) {
	i, ok := key.intConst()
	if i < 0 {
		i += int64(n)
	}
	return int(i), ok && 0 <= i && i < int64(n)
}

// index returns the position that a small int names in a sequence of length n.
func (b *builder) index(key operand, n *ir.Value) *ir.Value {
	i := key.x
	if !key.nonNegative() {
		i = b.Select(b.CmpInt(ir.Lt, i, 0), b.Op(ir.Add, i, n), i)
	}
	return b.Pin(i, b.guard(b.Cmp(ir.ULt, i, n)))
}

// A sequenceView reads a sequence whose representation has been checked.
type sequenceView struct {
	length *ir.Value
	// item loads an item. Its index must be pinned to a check that it is in range.
	item func(index *ir.Value) val
}

// bySequence builds k for each representation of a built-in sequence that x has
// been seen in, and reports whether x is one.
func (b *builder) bySequence(x operand, method string, k func(sequenceView)) bool {
	switch o := b.virtualOf(x.val); {
	case o != nil && b.selectable(o):
		k(sequenceView{b.Int(int64(len(o.fields))), func(i *ir.Value) val { return b.selectItem(o.fields, i) }})
	case b.inherits(x.typ, py.ListType, method):
		b.byStorage(x, func(l listView) {
			k(sequenceView{b.word(l.list, listLen), func(i *ir.Value) val { return b.loadItem(l, i) }})
		})
	case b.inherits(x.typ, py.TupleType, method):
		tuple := b.concrete(x.val)
		k(sequenceView{b.word(tuple, tupleLen), func(i *ir.Value) val { return b.tupleItem(tuple, i) }})
	case x.typ == py.StrType:
		b.byStr(x, k)
	default:
		return b.byBuffer(x, func(v bufferView) { k(sequenceView{v.length, func(i *ir.Value) val { return b.loadScalar(v, i) }}) }) ||
			b.byDeque(x, k)
	}
	return true
}

func (b *builder) tupleItem(tuple val, i *ir.Value) val {
	if k := tuple.known(); !k.IsZero() {
		items := py.Cast[py.Tuple](k).Items()
		if n, ok := constantIndex(smallVal(i), len(items)); ok {
			return b.constant(items[n])
		}
		// A constant table of one kind of number needs no test of each item's type.
		if len(items) > 0 && (items[0].IsInt() || items[0].IsFloat()) && !slices.ContainsFunc(items, func(v py.Value) bool { return v.P != items[0].P }) {
			f := storages[py.StorageOf(items[0])]
			return f.val(b.Load(f.width(), ir.Immutable, ir.Addr{Base: tuple.x, Index: i, Scale: uint8(valueSize), Offset: int32(valueSize + offValueBits)}))
		}
	}
	return b.loadValue(ir.Immutable, tupleAddr(tuple.x, i))
}

func tupleAddr(tuple, i *ir.Value) ir.Addr {
	return ir.Addr{Base: tuple, Index: i, Scale: uint8(valueSize), Offset: int32(valueSize)}
}

// maxSelected is the length of the longest virtual sequence that is indexed by selecting.
const maxSelected = 4

// selectable reports whether selectItem can index a virtual sequence.
func (b *builder) selectable(o *virtualObject) bool {
	return (o.form == tupleForm || o.form == listForm) && len(o.fields) > 0 && len(o.fields) <= maxSelected && b.alike(o.fields, b.unpacksResult())
}

// alike reports whether the vals can be selected among word by word. Tuples can if
// the one selected is only to be unpacked, because then its identity does not matter.
func (b *builder) alike(vals []val, tuples bool) bool {
	first := b.virtualOf(vals[0])
	if first == nil {
		return !slices.ContainsFunc(vals, func(v val) bool { v = b.resolve(v); return v.kind == virtual || v.kind == wide })
	}
	if !tuples || slices.ContainsFunc(vals, func(v val) bool {
		o := b.virtualOf(v)
		return o == nil || o.form != tupleForm || len(o.fields) != len(first.fields)
	}) {
		return false
	}
	for i := range first.fields {
		if !b.alike(b.column(vals, i), false) {
			return false
		}
	}
	return true
}

// column returns item i of each virtual tuple.
func (b *builder) column(tuples []val, i int) []val {
	items := make([]val, len(tuples))
	for k, tuple := range tuples {
		items[k] = b.get(tuple, tupleItem(i))
	}
	return items
}

// selectItem returns vals[index], for vals that are alike.
func (b *builder) selectItem(vals []val, index *ir.Value) val {
	if o := b.virtualOf(vals[0]); o != nil {
		items := make([]val, len(o.fields))
		for i := range items {
			items[i] = b.selectItem(b.column(vals, i), index)
		}
		return b.makeTuple(items...)
	}
	item := b.resolve(vals[0])
	for i, v := range vals[1:] {
		v = b.resolve(v)
		chosen := b.CmpInt(ir.Eq, index, int64(i+1))
		merged := mergeLeaves(varying(item), v, false)
		if merged.kind == dynamic {
			oldPtr, oldBits := b.box(item)
			ptr, bits := b.box(v)
			merged.x, merged.y = b.Select(chosen, ptr, oldPtr), b.Select(chosen, bits, oldBits)
		} else {
			merged.x = b.Select(chosen, v.x, item.x)
		}
		item = merged
	}
	return item
}

func (b *builder) getItem(c, key operand) {
	if (c.typ == py.ListType || c.typ == py.TupleType) && b.numberBase(key) == py.IntType {
		key = b.asNumber(key)
	}
	if o := b.virtualOf(c.val); o != nil && (o.form == tupleForm || o.form == listForm) {
		if i, ok := constantIndex(key.val, len(o.fields)); ok {
			b.produce(b.get(c.val, tupleItem(i)))
			return
		}
	}
	switch {
	case key.isSmall() && b.bySequence(c, "__getitem__", func(s sequenceView) { b.produceItem(s.item(b.index(key, s.length))) }):
	case c.typ == py.RangeType && key.isSmall() && key.nonNegative():
		b.produce(smallVal(b.rangeItem(c.val, key.x)))
	case c.typ == collections.DefaultDictType:
		b.getDefaultItem(c, key)
	case b.inherits(c.typ, py.DictType, "__getitem__"):
		b.getDictItem(c, key)
	case !b.callSpecial(py.Intern("__getitem__"), vm.Direct, c, key):
		b.generic()
	}
}

func (b *builder) setItem(c, key, v operand) {
	switch {
	case key.isSmall() && b.inherits(c.typ, py.ListType, "__setitem__"):
		b.setListItem(c, key, v)
	case key.isSmall() && c.typ != py.BytesType && b.byBuffer(c, func(view bufferView) { b.setScalar(view, key, v) }):
	case b.inherits(c.typ, py.DictType, "__setitem__"):
		b.setDictItem(c, key, v.val)
	case !b.callSpecial(py.Intern("__setitem__"), vm.Direct, c, key, v):
		b.generic()
	}
}

func (b *builder) unpack(x operand) {
	n := int(b.in.C)
	if o := b.virtualOf(x.val); o != nil && (o.form == tupleForm || o.form == listForm) && len(o.fields) == n {
		b.produce(o.fields...)
		return
	}
	take := func(s sequenceView) { b.produce(b.exactItems(s, n)...) }
	byIterator := func() { b.unpackByIterator(x) }
	if !b.bySequence(x, "__iter__", take) && !b.unpackFields(x.val, n, byIterator) && !b.callTwin(py.None, arguments{values: []operand{x}}) {
		byIterator()
	}
}

func (b *builder) unpackByIterator(x operand) {
	items := make([]val, b.in.C)
	tuple := b.invoke(ir.AllEffects, (*vm.Thread).UnpackTuple, b.Context(), x, len(items)).object(py.TupleType)
	for i := range items {
		items[i] = b.get(tuple, tupleItem(i))
	}
	b.produce(items...)
}

// intItems returns the items of a tuple that is expected to hold n small ints, or nil.
func (b *builder) intItems(tuple operand, n int) []*ir.Value {
	return b.itemWords(tuple, n, val.isSmall, func(item val) *ir.Value { return item.x })
}

// itemWords converts the items of a tuple that is expected to have n, if they all suit.
func (b *builder) itemWords(tuple operand, n int, suits func(val) bool, word func(val) *ir.Value) (words []*ir.Value) {
	for _, item := range b.expectItems(tuple, n) {
		if !suits(item.val) {
			return nil
		}
		words = append(words, word(item.val))
	}
	return words
}

// expectItems returns the items of a tuple that is expected to have n, or nil.
func (b *builder) expectItems(tuple operand, n int) []operand {
	o, c := b.virtualOf(tuple.val), tuple.class()
	if o != nil && len(o.fields) != n ||
		o == nil && tuple.known().IsZero() && (c == nil || c.Many || !slices.Equal(c.Variants, []profile.Variant{{Word: int64(n)}})) {
		return nil
	}
	if k := tuple.known(); !k.IsZero() && py.Cast[py.Tuple](k).N != n {
		return nil
	}
	if o == nil {
		tuple.x = b.Pin(tuple.x, b.guard(b.CmpInt(ir.Eq, b.word(tuple.val, tupleLen), int64(n))))
	}
	items := make([]operand, n)
	for i := range items {
		items[i] = b.expect(tuple.part(i, b.get(tuple.val, tupleItem(i))))
	}
	return items
}

// maxCompared is the size of the largest constant collection that "in" searches inline.
const maxCompared = 8

func (b *builder) contains(item, c operand) {
	switch cond := b.among(item, c); {
	case cond != nil:
		b.test(cond)
	case b.inherits(c.typ, py.DictType, "__contains__"):
		b.testFound(b.searchDict(c.val, item))
	case c.typ == py.DictKeysType:
		b.testFound(b.searchDict(b.get(c.val, viewDict), item))
	case isSet(c):
		b.setContains(c.val, item)
	case (c.typ == py.ListType || c.typ == py.TupleType) && isPlain(item):
		b.testFound(b.searchSequence(c, item))
	case c.typ == py.RangeType && item.isSmall():
		b.test(b.inRange(c.val, item.x))
	case c.typ == py.StrType && item.typ == py.StrType:
		b.test(b.callGo(ir.NoEffects, (*py.Str).Has, c.x, item.x).word())
	case !b.callSpecial(py.Intern("__contains__"), vm.Direct, c, item):
		b.generic()
	}
}

// searchSequence returns the first position of a plain item in a list or a tuple,
// which is negative if it is absent.
func (b *builder) searchSequence(c, item operand) *ir.Value {
	find := any(findInList)
	if c.typ == py.TupleType {
		find = (*py.Tuple).FindPlain
	}
	at := b.callGo(readsOnly, find, b.pointer(c.val), item).word()
	b.guard(b.CmpInt(ir.Ne, at, py.Unknown))
	return at
}

func findInList(l *py.List, v py.Value) int {
	if at, known := l.FindPlain(v, 0, l.N); known {
		return at
	}
	return py.Unknown
}

// rangeItem returns r[i] for an i that is expected not to be negative.
func (b *builder) rangeItem(r val, i *ir.Value) *ir.Value {
	start, stop, step := b.rangeFields(r)
	item := b.checked(ir.AddChecked, start, b.checked(ir.MulChecked, i, step))
	b.guard(b.CmpInt(ir.Ge, i, 0))
	b.guard(b.Select(b.CmpInt(ir.Gt, step, 0), b.Cmp(ir.Lt, item, stop), b.Cmp(ir.Gt, item, stop)))
	return item
}

func (b *builder) inRange(r val, n *ir.Value) *ir.Value {
	start, stop, step := b.rangeFields(r)
	token := b.guard(b.CmpInt(ir.Gt, step, 0))
	within := b.Op(ir.And, b.Cmp(ir.Le, start, n), b.Cmp(ir.Lt, n, stop))
	if smallVal(step) != b.intVal(1) {
		within = b.Op(ir.And, within, b.CmpInt(ir.Eq, b.Op(ir.URem, b.Op(ir.Sub, n, start), b.Pin(step, token)), 0))
	}
	return b.CmpInt(ir.Ne, within, 0)
}

// comparePlain compares two tuples, lists or sets, provided that no Python code need run.
func (b *builder) comparePlain(op py.CompareOp, x, y operand) bool {
	if isSet(x) && isSet(y) {
		b.compareSets(op, x.val, y.val)
		return true
	}
	if x.typ != y.typ || x.typ == nil || x.typ != py.ListType && !x.typ.Uses(py.TupleOps) {
		return false
	}
	if b.watchType(x.typ); op.IsEquality() {
		r := b.callGo(readsOnly, py.PlainEqual, x, y)
		equal := r.word()
		b.guard(r.word())
		b.test(b.CmpInt(relations[op], equal, 1))
		return true
	}
	order := b.callGo(readsOnly, py.PlainOrder, x, y).word()
	b.guard(b.CmpInt(ir.Ne, order, int64(py.Unordered)))
	b.test(b.CmpInt(relations[op], order, 0))
	return true
}

// among returns the condition that item is in a short tuple or frozenset whose
// members are known, or nil.
func (b *builder) among(item, c operand) *ir.Value {
	var members []val
	switch k, o := c.known(), b.virtualOf(c.val); {
	case !item.isSmall() && item.typ != py.StrType:
		return nil
	case o != nil && (o.form == tupleForm || o.form == listForm):
		members = o.fields
	case !k.IsZero() && (c.typ == py.TupleType || c.typ == py.FrozenSetType):
		if n, _ := b.Thread.Len(k); n > maxCompared {
			return nil
		}
		values, _ := b.Thread.Collect(k) // cannot fail for these types
		for _, v := range values {
			members = append(members, b.constant(v))
		}
	default:
		return nil
	}
	if slices.ContainsFunc(members, func(m val) bool { return m.isSmall() != item.isSmall() || !m.isSmall() && m.typ != py.StrType }) {
		return nil
	}
	found := b.Int(0)
	for _, m := range members {
		found = b.Op(ir.Or, found, b.relate(py.Eq, item, operand{val: m}))
	}
	return b.CmpInt(ir.Ne, found, 0)
}
