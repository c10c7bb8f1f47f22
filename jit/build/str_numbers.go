package build

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// This file reads numbers from text.

// parseDigit is int(s), with a short cut for one digit.
func (b *builder) parseDigit(s operand) {
	digit := b.OpInt(ir.Sub, b.onlyByte(s.val), '0')
	likely := ir.Either
	if b.charCode(s.val) != nil {
		likely = ir.Then
	}
	b.fork(b.CmpInt(ir.ULe, digit, 9), likely, func() { b.produce(smallVal(digit)) }, func() {
		b.Block.Cold = likely == ir.Then
		b.produce(b.invoke(readsOnly, (*py.Thread).ToInt, b.Context(), s).exactInt())
	})
}

func (b *builder) parseFloat(s operand) {
	b.produce(floatVal(b.invoke(readsOnly, (*py.Thread).ToFloat, b.Context(), s).word()))
}

// convertItem ends a step of map(class, ...), where class is int, float or str.
func (b *builder) convertItem(class *py.Type, x operand) {
	b.commit() // the item is used up even if it cannot be converted, so no guard may follow
	switch {
	case class == py.IntType && x.typ == py.StrType:
		b.parseDigit(x)
	case class == py.FloatType && x.typ == py.StrType:
		b.parseFloat(x)
	case class == py.FloatType && x.isReal():
		b.produce(floatVal(b.toFloat(x.val)))
	case class == py.StrType && x.kind == small:
		b.produce(b.numeral(py.IntStr, x.x))
	default:
		b.nextOrEnd(b.invoke(effectsOn(x), convertItem, b.Context(), address(b, class), x).value())
	}
}

func convertItem(t *py.Thread, class *py.Type, v py.Value) (py.Value, error) {
	return py.Yield(t.Convert(class, v))
}

// unpackFields builds "a, b = map(int, line.split())", and reports whether x is
// such a map: a new one, of int or float over a list.
func (b *builder) unpackFields(x val, n int, otherwise func()) bool {
	m := b.virtualOf(x)
	if m == nil || m.form != mapForm {
		return false
	}
	class, it := m.fields[mapFunc.index].known(), b.get(m.fields[mapIters.index], tupleItem(0))
	if class != py.IntType.Value() && class != py.FloatType.Value() || it.typ != py.ListIterType || b.virtualOf(it) == nil || b.get(it, seqIterIndex) != b.intVal(0) {
		return false
	}
	list := b.pointer(b.concrete(b.get(it, seqIterSeq)))
	b.unless(b.callGo(readsOnly, holdsStrs, list, n).word(), otherwise, func() {
		values := make([]val, n)
		for i := range values {
			b.set(it, seqIterIndex, b.intVal(i+1))
			if class == py.IntType.Value() {
				values[i] = b.invoke(readsOnly, intField, b.Context(), list, i).exactInt()
			} else {
				values[i] = floatVal(b.invoke(readsOnly, floatField, b.Context(), list, i).word())
			}
		}
		b.set(it, seqIterIndex, b.intVal(-1))
		b.produce(values...)
	})
	return true
}

func holdsStrs(l *py.List, n int) bool {
	return l.N == n && l.Storage == py.ValueStorage && !slices.ContainsFunc(l.Items(), func(v py.Value) bool { return v.Type() != py.StrType })
}

func intField(t *py.Thread, l *py.List, i int) (py.Value, error)  { return t.ToInt(l.Items()[i]) }
func floatField(t *py.Thread, l *py.List, i int) (float64, error) { return t.ToFloat(l.Items()[i]) }
