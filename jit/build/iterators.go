package build

import (
	"math"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	"github.com/krait-lang/krait/modules/array"
	"github.com/krait-lang/krait/modules/itertools"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// iteration pairs a built-in type with the type of its iterators.
type iteration struct{ iterable, iterator *py.Type }

var (
	sequenceIterations = []iteration{
		{py.ListType, py.ListIterType}, {py.ListType, py.ListReverseIterType}, {py.TupleType, py.TupleIterType},
		{py.StrType, py.StrIterType}, {py.BytesType, py.BytesIterType}, {py.ByteArrayType, py.ByteArrayIterType},
		{array.ArrayType, array.IterType},
	}
	dictIterations = []iteration{
		{py.DictKeysType, py.DictKeyIterType}, {py.DictValuesType, py.DictValueIterType}, {py.DictItemsType, py.DictItemIterType},
	}
)

func iteratorOf(table []iteration, typ *py.Type) *py.Type {
	if i := slices.IndexFunc(table, func(it iteration) bool { return it.iterable == typ }); i >= 0 {
		return table[i].iterator
	}
	return nil
}

func iterableOf(table []iteration, typ *py.Type) *py.Type {
	if i := slices.IndexFunc(table, func(it iteration) bool { return it.iterator == typ }); i >= 0 {
		return table[i].iterable
	}
	return nil
}

// iter returns iter(x), or an unbound val if that takes a call.
func (b *builder) iter(x operand) val {
	switch {
	case x.typ == nil:
	case iteratorOf(sequenceIterations, x.typ) != nil:
		return b.newVirtual(seqIterForm, iteratorOf(sequenceIterations, x.typ), x.val, b.intVal(0))
	case b.inherits(x.typ, py.TupleType, "__iter__"):
		return b.newVirtual(seqIterForm, py.TupleIterType, x.val, b.intVal(0))
	case b.inherits(x.typ, py.ListType, "__iter__"):
		return b.newVirtual(seqIterForm, py.ListIterType, x.val, b.intVal(0))
	case iteratorOf(dictIterations, x.typ) != nil:
		return b.dictIter(b.get(x.val, viewDict), iteratorOf(dictIterations, x.typ))
	case x.typ == py.DictType:
		return b.dictIter(x.val, py.DictKeyIterType)
	case x.typ == py.RangeType:
		return b.rangeIter(b.rangeFields(x.val))
	case x.typ.Next != nil && x.typ.Flags&py.HeapType == 0:
		return x.val
	}
	return b.containerIter(x)
}

// rangeFields returns the start, stop and step of a range, and guards that they are small.
func (b *builder) rangeFields(r val) (start, stop, step *ir.Value) {
	return b.smallWord(b.get(r, rangeStart)), b.smallWord(b.get(r, rangeStop)), b.smallWord(b.get(r, rangeStep))
}

func (b *builder) rangeIter(start, stop, step *ir.Value) val {
	b.checked(ir.AddChecked, stop, step)
	return b.newVirtual(rangeIterForm, py.RangeIterType, smallVal(start), smallVal(stop), smallVal(step))
}

func (b *builder) dictIter(d val, typ *py.Type) val {
	n := b.get(d, dictLen)
	return b.newVirtual(dictIterForm, typ, d, b.intVal(0), n, n)
}

func (b *builder) getIter(x operand) {
	if it := b.iter(x); it.kind != unbound {
		b.considerUnrolling(it, x)
		b.produce(it)
	} else if !b.callSpecial(py.Intern("__iter__"), vm.Direct, x) {
		b.generic()
	}
}

func (b *builder) forIter(it operand) {
	if it.typ == vm.GeneratorType {
		b.resume(it)
	} else if it.typ == py.MapType {
		b.advanceMap(it)
	} else if isArranger(it.typ) {
		b.nextArrangement(it)
	} else if it.typ == py.EnumerateType && it.seen.Class(it.typ).Part(0).Class(vm.GeneratorType) != nil {
		b.byType(it.part(0, b.get(it.val, enumerateIter)), func(inner operand) {
			if inner.typ == vm.GeneratorType {
				b.enumerateGenerator(it.val, inner.val)
			} else {
				b.advance(it, func(item val) { b.produce(item) }, func() { b.goTo(int(b.in.C)) })
			}
		})
	} else if !b.callSpecial(py.Intern("__next__"), vm.Direct, it) {
		b.advance(it, b.produceItem, func() { b.goTo(int(b.in.C)) })
	}
}

// advanceMap builds a ForIter over the map of a Python function or a conversion as a
// call of that. Like __next__, the function ends the loop if it raises StopIteration.
func (b *builder) advanceMap(it operand) {
	b.byType(it.part(0, b.get(it.val, mapFunc)), func(fn operand) {
		if fn.typ != vm.FunctionType && !py.IsConversion(fn.known()) {
			b.generic()
			return
		}
		iters := asObject(b.get(it.val, mapIters), py.TupleType)
		b.unless(b.CmpInt(ir.Eq, b.length(operand{val: iters}), 1), b.generic, func() {
			b.byType(it.part(1, b.get(iters, tupleItem(0))), func(inner operand) {
				b.advance(inner, func(item val) {
					if fn.typ == vm.FunctionType {
						b.callFunction(fn, arguments{values: []operand{{val: item}}}, callSite{})
					} else {
						b.convertItem(py.Cast[py.Type](fn.known()), operand{val: item})
					}
				}, func() { b.goTo(int(b.in.C)) })
			})
		})
	})
}

// nextOrEnd ends a ForIter with the result of a Next slot.
func (b *builder) nextOrEnd(item val) {
	b.fork(b.Cmp(ir.Ne, item.x, b.Nil()), ir.Then, func() {
		item.x = b.Pin(item.x, b.Anchor())
		b.produce(item)
	}, func() { b.goTo(int(b.in.C)) })
}

// unpacksResult reports whether the next instruction unpacks the result of this
// one, which is then dead.
func (b *builder) unpacksResult() bool {
	f := b.top
	next := f.code.Instrs[f.pc+1]
	return next.Op == bc.Unpack && next.B == b.in.A && (next.A <= next.B && next.B < next.A+next.C || !f.layout.live[f.pc+2].Has(next.B))
}

// advance builds item for the next item of an iterator, and done for when there is
// none. The iterator changes only when the instruction ends, so the iterators that
// it wraps can still exit, or turn out to need generic.
func (b *builder) advance(it operand, item func(val), done func()) {
	switch typ := it.typ; {
	case typ == py.RangeIterType:
		b.advanceRange(it, item, done)
	case iterableOf(sequenceIterations, typ) != nil:
		b.advanceSequence(it, item, done)
	case iterableOf(dictIterations, typ) != nil:
		b.advanceDict(it.val, item, done)
	case typ == py.EnumerateType:
		b.byType(it.part(0, b.get(it.val, enumerateIter)), func(inner operand) {
			b.advance(inner, func(v val) { item(b.makeTuple(b.count(it.val, enumerateCount, b.intVal(1)), v)) }, done)
		})
	case typ == py.ZipType:
		b.guard(b.Not(b.word(it.val, zipStrict)))
		iters := asObject(b.get(it.val, zipIters), py.TupleType)
		zip := func(n int64, token *ir.Value) {
			if iters.kind != virtual {
				iters.x = b.Pin(iters.x.Unpinned(), token)
			}
			b.advanceZip(it, iters, make([]val, 0, n), item, done)
		}
		if n, ok := smallVal(b.length(operand{val: iters})).intConst(); ok {
			zip(n, b.Int(1))
		} else {
			b.byWord(it, b.word(iters, tupleLen), zip, b.generic)
		}
	case typ == itertools.CountType:
		item(b.count(it.val, countNext, b.get(it.val, countStep)))
	default:
		b.advanceContainer(it, item, done)
	}
}

// count returns the value of a counter, and adds step to it.
func (b *builder) count(it val, counter field, step val) val {
	n := b.smallWord(b.get(it, counter))
	b.setLater(it, counter, smallVal(b.checked(ir.AddChecked, n, b.smallWord(step))))
	return smallVal(n)
}

// smallWord guards that v is a small int, and returns it.
func (b *builder) smallWord(v val) *ir.Value {
	ptr, bits := b.box(v)
	b.guard(b.Cmp(ir.Eq, ptr, address(b, &py.IntTag)))
	return bits
}

func (b *builder) advanceRange(it operand, item func(val), done func()) {
	next, stop := b.word(it.val, rangeIterNext), b.word(it.val, rangeIterStop)
	walk := func(step *ir.Value, before ir.Cond) {
		b.fork(b.Cmp(before, next, stop), ir.Then, func() {
			// The sum fits. Saying so tells the optimiser that the counter does not wrap.
			b.setLater(it.val, rangeIterNext, smallVal(b.checked(ir.AddChecked, next, step)))
			item(smallVal(next))
		}, done)
	}
	step := b.word(it.val, rangeIterStep)
	switch n, constant := smallVal(step).intConst(); {
	case constant && n > 0:
		walk(step, ir.Lt)
	case constant:
		walk(step, ir.Gt)
	default:
		b.byVariant(it, func(v profile.Variant) *ir.Value {
			return b.CmpInt([...]ir.Cond{profile.StepOne: ir.Eq, profile.StepUp: ir.Ge, profile.StepDown: ir.Lt}[v.Word], step, 1)
		}, func(v profile.Variant, _ *ir.Value) {
			switch v.Word {
			case profile.StepOne:
				walk(b.Int(1), ir.Lt)
			case profile.StepUp:
				walk(step, ir.Lt)
			default:
				walk(step, ir.Gt)
			}
		}, b.generic)
	}
}

// iterated returns the sequence of an iterator, as an instance of the built-in type even
// if it is of a subclass. seen is what has been seen of the sequence.
func (b *builder) iterated(seen *profile.Operand, it val) operand {
	base := iterableOf(sequenceIterations, it.typ)
	seq := b.get(it, seqIterSeq)
	if seq.kind == virtual {
		return operand{seq, seen}
	}
	return operand{asObject(seq, base), seen.As(base)}
}

func (b *builder) advanceSequence(it operand, item func(val), done func()) {
	seq, step := b.iterated(it.part(0, val{}).seen, it.val), int64(1)
	if it.typ == py.ListReverseIterType {
		step = -1
	}
	if b.advanceUnrolled(it.val, seq, item, done) {
		return
	}
	b.bySequence(seq, "__iter__", func(s sequenceView) {
		i := b.word(it.val, seqIterIndex)
		b.fork(b.Cmp(ir.ULt, i, s.length), ir.Then, func() {
			b.setLater(it.val, seqIterIndex, smallVal(b.OpInt(ir.Add, i, step)))
			item(s.item(b.Pin(i, b.Anchor())))
		}, func() {
			b.setLater(it.val, seqIterIndex, b.intVal(-1))
			done()
		})
	})
}

func (b *builder) advanceDict(it val, item func(val), done func()) {
	d := b.get(it, dictIterDict)
	if d.kind == unbound {
		done()
		return
	}
	d = objectVal(b.Pin(d.x, b.guard(b.Cmp(ir.Ne, d.x, b.Nil()))), py.DictType)
	b.plainDict(d)
	b.guard(b.Cmp(ir.Eq, b.word(d, dictLen), b.word(it, dictIterLen)))
	i, left := b.word(it, dictIterIndex), b.word(it, dictIterLeft)
	skipDead := func() words {
		at := b.callGo(readsOnly, (*py.Dict).Next, d.x, i).word()
		return words{b.Select(b.CmpInt(ir.Lt, at, 0), b.Int(math.MaxInt64), at)}
	}
	used := b.word(d, dictUsed)
	i = b.choose(b.Cmp(ir.Lt, i, used), ir.Either, func() words {
		key := b.Load(ir.Pointer, classEntry, b.entry(d, i, b.Anchor()))
		return b.choose(b.Cmp(ir.Ne, key, b.Nil()), ir.Then, func() words { return words{i} }, skipDead)
	}, func() words { return words{i} })[0]
	b.fork(b.Cmp(ir.Lt, i, used), ir.Then, func() {
		token := b.Anchor()
		b.guard(b.CmpInt(ir.Gt, left, 0))
		b.setLater(it, dictIterIndex, smallVal(b.OpInt(ir.Add, i, 1)))
		b.setLater(it, dictIterLeft, smallVal(b.OpInt(ir.Sub, left, 1)))
		switch key, value := b.loadValue(classEntry, b.entry(d, i, token)), b.entryValue(d, i, token); it.typ {
		case py.DictKeyIterType:
			item(key)
		case py.DictValueIterType:
			item(value)
		default:
			item(b.makeTuple(key, value))
		}
	}, func() {
		b.setLater(it, dictIterDict, val{})
		done()
	})
}

// advanceZip fills items, whose capacity is the number of iterators.
func (b *builder) advanceZip(zip operand, iters val, items []val, item func(val), done func()) {
	switch i := len(items); {
	case cap(items) == 0:
		done()
	case i == cap(items):
		item(b.makeTuple(slices.Clone(items)...))
	default:
		b.byType(zip.part(i, b.get(iters, tupleItem(i))), func(it operand) {
			b.advance(it, func(v val) { b.advanceZip(zip, iters, append(items, v), item, done) }, done)
		})
	}
}
