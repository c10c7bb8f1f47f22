package objects

import (
	"slices"
	"strings"
)

// A plain value is a number, an exact str, an object that equals only itself, or a
// tuple, named tuple, list or frozenset of plain values.
// The functions here hash and compare such values as their slots do,
// but never run Python code; on anything else they say that they cannot tell.

// plainDepth bounds the nesting of plain tuples, which leaves deeper recursion,
// and the check on it, to the slots.
const plainDepth = 6

// PlainEqual reports whether a is b or equals it, if that is known.
func PlainEqual(a, b Value) (equal, known bool) { return plainEqual(a, b, 0) }

func plainEqual(a, b Value, depth int) (equal, known bool) {
	ta, tb := a.Type(), b.Type()
	switch {
	case a.P == b.P:
		return a.Bits == b.Bits || a.IsFloat() && a.Float() == b.Float(), true
	case ta == StrType && tb == StrType:
		return Cast[Str](a).S == Cast[Str](b).S, true
	case ta.Uses(ObjectCompare) && tb.Uses(ObjectCompare):
		return false, true
	case depth == plainDepth:
		return false, false
	case ta.Uses(TupleOps) && tb.Uses(TupleOps):
		return plainEqualItems(Cast[Tuple](a).Items(), Cast[Tuple](b).Items(), depth+1)
	case isPlainNumber(ta) && isPlainNumber(tb):
		order := scalarOrder(a, b)
		return order == Same, order != Unordered
	case ta == tb && ta == ListType:
		return plainEqualLists(Cast[List](a), Cast[List](b), depth+1)
	case isExactSet(a) && isExactSet(b):
		return Cast[Set](a).plainEqual(Cast[Set](b), depth+1)
	case ta == tb && ta == BytesType:
		return string(Cast[Bytes](a).B) == string(Cast[Bytes](b).B), true
	case ta == tb && ta == ComplexType:
		return *Cast[Complex](a) == *Cast[Complex](b), true
	}
	return false, isPlainType(ta) && isPlainType(tb)
}

func plainEqualItems(a, b []Value, depth int) (equal, known bool) {
	for i, x := range a[:min(len(a), len(b))] {
		if x != b[i] {
			if x.IsInt() && b[i].IsInt() {
				return false, true
			}
			if equal, known := plainEqual(x, b[i], depth); !equal {
				return false, known
			}
		}
	}
	return len(a) == len(b), true
}

func plainEqualLists(a, b *List, depth int) (equal, known bool) {
	switch {
	case a.N != b.N:
		return false, true
	case a.Storage == IntStorage && b.Storage == IntStorage:
		return slices.Equal(a.Ints(), b.Ints()), true
	}
	for i := range a.N {
		if equal, known := plainEqual(a.At(i), b.At(i), depth); !equal {
			return false, known
		}
	}
	return true, true
}

func isPlainNumber(typ *Type) bool { return typ == IntType || typ == FloatType || typ == BoolType }

// isPlainType reports whether typ's instances equal none of another such kind.
func isPlainType(typ *Type) bool {
	return isPlainNumber(typ) || typ == StrType || typ == NoneType || typ == ListType ||
		typ.Uses(TupleOps) || typ.Uses(ObjectCompare)
}

// Order is the result of PlainOrder.
type Order int8

// The orders. The first three have the sign of a three-way comparison.
const (
	Before Order = iota - 1
	Same
	After
	// Unordered means that only the Compare slots can tell.
	Unordered
)

// PlainOrder orders two values without running Python code. Where it gives an
// answer, that answer is part of a consistent order: NaN is Unordered.
func PlainOrder(a, b Value) Order { return plainOrder(a, b, 0) }

// orderOf compares two numbers without a branch, which could not be predicted.
func orderOf[T int | int64 | float64](x, y T) Order {
	return Order(Bool(x > y).Bits) - Order(Bool(x < y).Bits)
}

func plainOrder(a, b Value, depth int) Order {
	if a.IsInt() && b.IsInt() {
		return orderOf(a.Int(), b.Int())
	}
	switch ta, tb := a.Type(), b.Type(); {
	case depth == plainDepth:
		return scalarOrder(a, b)
	case ta == ListType && tb == ListType:
		return listOrder(Cast[List](a), Cast[List](b), depth+1)
	case !ta.Uses(TupleOps) || !tb.Uses(TupleOps):
		return scalarOrder(a, b)
	}
	left, right := Cast[Tuple](a), Cast[Tuple](b)
	for i := range min(left.N, right.N) {
		switch x, y := left.at(i), right.at(i); {
		case x == y:
		case x.IsInt() && y.IsInt():
			return orderOf(x.Int(), y.Int())
		case x.IsFloat() && y.IsFloat() && orderOf(x.Float(), y.Float()) != Same:
			return orderOf(x.Float(), y.Float())
		default:
			if order := plainOrder(x, y, depth+1); order != Same {
				return order
			}
		}
	}
	return orderOf(left.N, right.N)
}

func listOrder(a, b *List, depth int) Order {
	for i := range min(a.N, b.N) {
		if x, y := a.At(i), b.At(i); x != y {
			if order := plainOrder(x, y, depth); order != Same {
				return order
			}
		}
	}
	return orderOf(a.N, b.N)
}

func scalarOrder(a, b Value) Order {
	ta, tb := a.Type(), b.Type()
	if ta == StrType && tb == StrType {
		return Order(strings.Compare(Cast[Str](a).S, Cast[Str](b).S))
	}
	x, xFits := losslessFloat(a)
	y, yFits := losslessFloat(b)
	switch {
	case !xFits || !yFits:
		if ta == IntType && tb == IntType {
			return Order(IntCompare(a, b))
		}
	case x == x && y == y:
		return orderOf(x, y)
	}
	return Unordered
}

// losslessFloat returns an unboxed number as a float, if that is surely exact.
func losslessFloat(v Value) (float64, bool) {
	if v.IsFloat() {
		return v.Float(), true
	}
	return float64(v.Int()), (v.IsInt() || v.IsBool()) && uint64(v.Int()+1<<53) <= 1<<54
}

// Less returns the truth of a < b.
func (t *Thread) Less(a, b Value) (bool, error) {
	if order := plainOrder(a, b, 0); order != Unordered {
		return order == Before, nil
	}
	return t.CompareBool(Lt, a, b)
}

// SameItem is Equal for the loops of containers, where most items are plain.
func (t *Thread) SameItem(a, b Value) (bool, error) {
	if equal, known := plainEqual(a, b, 0); known {
		return equal, nil
	}
	return t.Equal(a, b)
}
