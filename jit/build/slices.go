package build

import (
	"math"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// sliceOperands returns the three fields of a slice, and whether each is an int or None.
func (b *builder) sliceOperands() (start, stop, step operand, plain bool) {
	start, stop, step = b.expect(b.src(b.in.C)), b.expect(b.src(b.in.C+1)), b.expect(b.src(b.in.C+2))
	return start, stop, step, !slices.ContainsFunc([]operand{start, stop, step}, func(o operand) bool {
		return !o.isSmall() && o.typ != py.NoneType
	})
}

// bounds returns the positions that a slice without a step selects among n items.
func (b *builder) bounds(start, stop operand, n *ir.Value) (from, to *ir.Value) {
	from, to = b.bound(start, b.Int(0), n), b.bound(stop, n, n)
	return from, b.Select(b.Cmp(ir.Lt, to, from), from, to)
}

// bound clamps a bound of a slice of n items.
func (b *builder) bound(o operand, omitted, n *ir.Value) *ir.Value {
	if !o.isSmall() {
		return omitted
	}
	wrapped := b.Op(ir.Add, o.x, n)
	return b.Select(b.CmpInt(ir.Lt, o.x, 0),
		b.Select(b.CmpInt(ir.Lt, wrapped, 0), b.Int(0), wrapped),
		b.Select(b.Cmp(ir.Gt, o.x, n), n, o.x))
}

// unpackedSlice returns the words of a SliceBounds.
func (b *builder) unpackedSlice(start, stop, step operand) []any {
	by := b.Int(1)
	if step.isSmall() {
		by = step.x
		b.guard(b.CmpInt(ir.Ne, b.OpInt(ir.Shl, by, 1), 0)) // neither zero nor the smallest int
	}
	field := func(o operand, forward, backward int64) *ir.Value {
		if o.isSmall() {
			return o.x
		}
		return b.Select(b.CmpInt(ir.Gt, by, 0), b.Int(forward), b.Int(backward))
	}
	return []any{field(start, 0, math.MaxInt64), field(stop, math.MaxInt64, math.MinInt64), by}
}

func (b *builder) getSlice(c operand) {
	switch start, stop, step, plain := b.sliceOperands(); {
	case plain && c.typ == py.ListType:
		b.produce(b.sliceList(c, start, stop, step))
	case plain && c.typ == py.TupleType:
		b.produce(b.callGo(readsOnly, sliceTuple, append([]any{b.pointer(c.val)}, b.unpackedSlice(start, stop, step)...)...).object(c.typ))
	case plain && c.typ == py.StrType && step.typ == py.NoneType:
		from, to := b.bounds(start, stop, b.length(c))
		b.produce(b.callGo(readsOnly, (*py.Str).Slice, c.x, from, to).object(c.typ))
	case c.typ == py.StrType && start.typ == py.NoneType && stop.typ == py.NoneType && step.known() == py.Int(-1):
		b.produce(b.callGo(ir.Allocates, (*py.Str).Reversed, c.x).object(c.typ))
	default:
		effects := ir.AllEffects
		if plain && (c.typ == py.StrType || c.typ == py.BytesType || c.typ == py.RangeType) {
			effects = readsOnly
		}
		b.produce(b.invoke(effects, (*vm.Thread).GetSlice, b.Context(), c, start, stop, step).value())
	}
}

// maxCopied is the length of the longest slice of numbers that is copied without a call.
const maxCopied = 32

// wordStorage returns the one storage that l has been seen with, if its items are words.
func wordStorage(l operand) (_ py.Storage, ok bool) {
	c := l.class()
	if c == nil || len(c.Variants) != 1 {
		return 0, false
	}
	storage := py.Storage(c.Variants[0].Word)
	return storage, storage == py.IntStorage || storage == py.FloatStorage
}

func (s shortcut) requireStorage(list val, storage py.Storage) listView {
	return listView{list, storage, s.require(s.CmpInt(ir.Eq, s.word(list, listStorage), int64(storage)))}
}

// copyItems copies n items, which are in range, to consecutive places of another list.
func (b *builder) copyItems(dst listView, at *ir.Value, src listView, from *ir.Value, step int64, n *ir.Value) {
	b.countUp(b.Int(0), n, func(i *ir.Value) *ir.Value {
		b.storeItem(dst, b.Op(ir.Add, at, i), b.loadItem(src, b.Op(ir.Add, from, b.OpInt(ir.Mul, i, step))))
		return b.Int(1)
	})
}

// sliceList copies a short slice inline if it is only to be assigned to another.
func (b *builder) sliceList(l, start, stop, step operand) val {
	list, bounds := b.concrete(l.val), b.unpackedSlice(start, stop, step)
	storage, isWords := wordStorage(l)
	reader, backward := b.soleReader(b.top.pc), step.known() == py.Int(-1)
	return b.makeTemporary(func(into *ir.Value) *ir.Value {
		call := func() words {
			if step.typ == py.NoneType {
				from, to := b.bounds(start, stop, b.word(list, listLen))
				return words{b.callGo(readsOnly, (*spare).part, into, list.x, from, to).word()}
			}
			return words{b.callGo(readsOnly, (*spare).slice, append([]any{into, list.x}, bounds...)...).word()}
		}
		if !isWords || reader < 0 || b.top.code.Instrs[reader].Op != bc.SetSlice || step.typ != py.NoneType && !backward {
			return call()[0]
		}
		return b.attempt(func(s shortcut) words {
			n, by := b.word(list, listLen), int64(1)
			from, to := b.bounds(start, stop, n)
			if backward {
				from, to, by = b.backwardBound(start, b.OpInt(ir.Sub, n, 1), n), b.backwardBound(stop, b.Int(-1), n), -1
			}
			count := b.OpInt(ir.Mul, b.Op(ir.Sub, to, from), by)
			s.require(b.CmpInt(ir.ULe, count, maxCopied))
			reused := b.Load(ir.Pointer, classScratch, ir.At(into, 0))
			result := objectVal(b.Pin(reused, s.require(b.Cmp(ir.Ne, reused, b.Nil()))), py.ListType)
			s.require(b.Cmp(ir.Le, count, b.word(result, listCap)))
			dst, src := s.requireStorage(result, storage), s.requireStorage(list, storage)
			b.Store(ir.Pointer, classScratch, ir.At(into, 0), b.Nil())
			b.set(result, listLen, smallVal(count))
			b.copyItems(dst, b.Int(0), src, from, by, count)
			return words{result.x}
		}, call)[0]
	})
}

// backwardBound is bound for a negative step.
func (b *builder) backwardBound(o operand, omitted, n *ir.Value) *ir.Value {
	if !o.isSmall() {
		return omitted
	}
	i := b.Select(b.CmpInt(ir.Lt, o.x, 0), b.Op(ir.Add, o.x, n), o.x)
	return b.Select(b.CmpInt(ir.Lt, i, 0), b.Int(-1), b.Select(b.Cmp(ir.Lt, i, n), i, b.OpInt(ir.Sub, n, 1)))
}

func sliceTuple(tuple *py.Tuple, bounds py.SliceBounds) *py.Tuple {
	start, _, count := bounds.Adjust(tuple.N)
	return tuple.Stride(start, bounds.Step, count)
}

func (b *builder) setSlice(l, items operand) {
	start, stop, step, plain := b.sliceOperands()
	if !plain || l.typ != py.ListType || items.typ != py.ListType {
		b.generic()
		return
	}
	if step.typ == py.NoneType {
		b.replaceItems(l, b.concrete(items.val), start, stop)
	} else {
		b.invoke(writes(listClasses), setStride, append([]any{b.Context(), b.pointer(l.val), b.pointer(items.val)}, b.unpackedSlice(start, stop, step)...)...)
	}
	b.recycle(items.val)
	b.next()
}

func (b *builder) replaceItems(l operand, source val, start, stop operand) {
	list := b.concrete(l.val)
	b.guard(b.Cmp(ir.Ne, list.x, source.x))
	from, to := b.bounds(start, stop, b.word(list, listLen))
	call := func() words {
		b.callGo(writes(listClasses), (*py.List).Replace, list.x, from, to, source.x)
		return nil
	}
	storage, isWords := wordStorage(l)
	if !isWords {
		call()
		return
	}
	b.attempt(func(s shortcut) words {
		count := b.word(source, listLen)
		s.require(b.Cmp(ir.Eq, count, b.Op(ir.Sub, to, from)))
		s.require(b.CmpInt(ir.Le, count, maxCopied))
		b.copyItems(s.requireStorage(list, storage), from, s.requireStorage(source, storage), b.Int(0), 1, count)
		return nil
	}, call)
}

func setStride(t *py.Thread, l, items *py.List, bounds py.SliceBounds) error {
	return l.AssignSlice(t, bounds, items)
}
