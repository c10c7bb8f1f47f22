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
		args := append([]any{address(b, new(spare)), b.pointer(c.val)}, b.unpackedSlice(start, stop, step)...)
		b.produce(b.callGo(readsOnly, (*spare).slice, args...).object(c.typ))
	case plain && c.typ == py.TupleType:
		b.produce(b.callGo(readsOnly, sliceTuple, append([]any{b.pointer(c.val)}, b.unpackedSlice(start, stop, step)...)...).object(c.typ))
	case plain && c.typ == py.StrType && step.typ == py.NoneType:
		from, to := b.bounds(start, stop, b.length(c))
		b.produce(b.callGo(readsOnly, (*py.Str).Slice, c.x, from, to).object(c.typ))
	case c.typ == py.StrType && start.typ == py.NoneType && stop.typ == py.NoneType && step.known() == py.Int(-1):
		b.produce(b.callGo(ir.Allocates, (*py.Str).Reversed, c.x).object(c.typ))
	default:
		effects := ir.AllEffects
		if plain && c.typ == py.StrType {
			effects = readsOnly
		}
		b.produce(b.invoke(effects, (*vm.Thread).GetSlice, b.Context(), c, start, stop, step).value())
	}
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
		list, source := b.concrete(l.val), b.pointer(items.val)
		b.guard(b.Cmp(ir.Ne, list.x, source))
		from, to := b.bounds(start, stop, b.word(list, listLen))
		b.callGo(writes(listClasses), (*py.List).Replace, list.x, from, to, source)
	} else {
		b.invoke(writes(listClasses), setStride, append([]any{b.Context(), b.pointer(l.val), b.pointer(items.val)}, b.unpackedSlice(start, stop, step)...)...)
	}
	b.recycle(items.val)
	b.next()
}

func setStride(t *py.Thread, l, items *py.List, bounds py.SliceBounds) error {
	return l.AssignSlice(t, bounds, items)
}
