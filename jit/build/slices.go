package build

import (
	"math"
	"slices"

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
		b.sliceList(c, start, stop, step)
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

func (b *builder) sliceList(l, start, stop, step operand) {
	list, bounds := b.concrete(l.val), b.unpackedSlice(start, stop, step)
	strided := func(into *ir.Value) *ir.Value {
		return b.callGo(readsOnly, (*spare).slice, append([]any{into, list.x}, bounds...)...).word()
	}
	switch n := b.word(list, listLen); {
	case step.typ == py.NoneType:
		from, to := b.bounds(start, stop, n)
		if r := (run{list, from, b.Op(ir.Sub, to, from), 1}); !b.reduceSlice(l, r) {
			b.produce(b.copyList([]operand{l}, b.resultLengths(), func(into *ir.Value) *ir.Value {
				return b.callGo(readsOnly, (*spare).part, into, list.x, from, to).word()
			}, r))
		}
	case step.known() == py.Int(-1):
		from, to := b.backwardBound(start, b.OpInt(ir.Sub, n, 1), n), b.backwardBound(stop, b.Int(-1), n)
		count := b.Select(b.Cmp(ir.Lt, from, to), b.Int(0), b.Op(ir.Sub, from, to))
		b.produce(b.copyList([]operand{l}, b.resultLengths(), strided, run{list, from, count, -1}))
	default:
		b.produce(b.makeTemporary(strided))
	}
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
		b.replaceItems(l, items, start, stop)
	} else {
		b.invoke(writes(listClasses), setStride, append([]any{b.Context(), b.pointer(l.val), b.pointer(items.val)}, b.unpackedSlice(start, stop, step)...)...)
	}
	b.recycle(items.val)
	b.next()
}

func (b *builder) replaceItems(l, source, start, stop operand) {
	list := b.concrete(l.val)
	items := b.source(source.val, l)
	storage, ok := soleStorage(l)
	if items.kind != virtual {
		storage, ok = soleStorage(l, source)
		b.guard(b.Cmp(ir.Ne, list.x, items.x))
	}
	from, to := b.bounds(start, stop, b.word(list, listLen))
	call := func() words {
		b.callGo(writes(listClasses), (*py.List).Replace, list.x, from, to, b.copyPointer(items))
		return nil
	}
	if !ok || !source.class().Lengths().Short() {
		call()
		return
	}
	b.attempt(func(s shortcut) words {
		r := b.wholeRun(items)
		at := b.Pin(from, s.require(b.Cmp(ir.Eq, r.count, b.Op(ir.Sub, to, from))))
		s.require(b.CmpInt(ir.Le, r.count, maxMoved))
		b.copyRun(s.requireStorage(list, storage), at, s.requireRun(r, storage), r)
		return nil
	}, call)
}

func setStride(t *py.Thread, l, items *py.List, bounds py.SliceBounds) error {
	return l.AssignSlice(t, bounds, items)
}
