package build

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/fractions"
	py "github.com/krait-lang/krait/objects"
)

// Fractions and ints combine without running Python code, so these calls skip the
// dispatch and leave what the graph knows intact.

// fractionOf returns the class Fraction if the operands are its instances or ints, and
// it has left the given methods to its native base. Otherwise it returns nil.
func (b *builder) fractionOf(x, y operand, methods ...*py.Str) *py.Type {
	class := x.typ
	if class == py.IntType {
		class = y.typ
	}
	if class == nil || class.Base != fractions.RatioType || y.typ != class && y.typ != py.IntType {
		return nil
	}
	for _, name := range methods {
		if !b.inherits(class, fractions.RatioType, name.S) {
			return nil
		}
	}
	return class
}

// fractionBinary returns x op y, or an unbound val.
func (b *builder) fractionBinary(op py.BinaryOp, x, y operand) val {
	if op != py.Add && op != py.Sub && op != py.Mul && op != py.TrueDiv {
		return val{}
	}
	class := b.fractionOf(x, y, op.Method(py.LeftStage), op.Method(py.RightStage))
	if class == nil || class.Inplace[op] != nil {
		return val{}
	}
	return b.invoke(readsOnly, fractions.Combine, b.Context(), address(b, class), int(op), x, y).object(class)
}

// compareFractions returns the condition that x op y, or nil.
func (b *builder) compareFractions(op py.CompareOp, x, y operand) *ir.Value {
	if b.fractionOf(x, y, op.Method(), op.Swapped().Method()) == nil {
		return nil
	}
	return b.callGo(readsOnly, fractions.Relate, int(op), x, y).word()
}

// constructFraction builds Fraction(n) or Fraction(n, d) for ints, and reports whether
// class is that one.
func (b *builder) constructFraction(class *py.Type, args arguments) bool {
	n := len(args.values)
	if class.Base != fractions.RatioType || args.kwnames != nil || n == 0 || n > 2 ||
		!class.Type.Uses(py.TypeCall) || !class.Uses(py.ObjectInit) || !b.inherits(class, fractions.RatioType, "__new__") {
		return false
	}
	b.byTypes(args.values, func(parts []operand) {
		if parts = append(parts, operand{val: b.intVal(1)}); parts[0].typ != py.IntType || parts[1].typ != py.IntType {
			b.generic()
			return
		}
		b.produce(b.invoke(readsOnly, fractions.FromInts, b.Context(), address(b, class), parts[0], parts[1]).object(class))
	})
	return true
}
