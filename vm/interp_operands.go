package vm

// How the dispatch loop reads and writes operands. Everything here must be small enough to inline.

import (
	"math"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// at returns element i of the array at base, unchecked. The compiler bounds
// every operand, and the running frame keeps the arrays alive.
func at[T any, I int | int32 | int64](base *T, i I) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(base), int(i)*int(unsafe.Sizeof(*base))))
}

// operand returns the register or constant that a Src operand names.
func operand(regs, consts *py.Value, x int32) *py.Value {
	if x < 0 {
		return at(consts, ^x)
	}
	return at(regs, x)
}

// isFloatLike reports whether v is a float, or an int that converts to one exactly.
func isFloatLike(v *py.Value) bool {
	return v.P == &py.FloatTag || v.P == &py.IntTag && v.Bits+1<<53 < 1<<54
}

func bothFloatLike(a, b *py.Value) bool { return isFloatLike(a) && isFloatLike(b) }

func toFloat(v *py.Value) float64 {
	if v.P == &py.FloatTag {
		return math.Float64frombits(v.Bits)
	}
	return float64(int64(v.Bits))
}

func bothInts(a, b *py.Value) bool { return a.P == &py.IntTag && b.P == &py.IntTag }

func bothChars(a, b *py.Value) bool {
	return a.P.Type == py.StrType && b.P.Type == py.StrType &&
		len((*py.Str)(unsafe.Pointer(a.P)).S) == 1 && len((*py.Str)(unsafe.Pointer(b.P)).S) == 1
}

// equalByIdentity reports whether in is == or != for two objects that equal only themselves.
func equalByIdentity(in *bc.Instr, a, b *py.Value) bool {
	return py.CompareOp(in.Comparison()).IsEquality() && a.Type().Uses(py.ObjectCompare) && b.Type().Uses(py.ObjectCompare)
}

// The outcomes of comparing two numbers, and the set on which each operator holds.
const (
	less = 1 << iota
	equal
	greater
	unordered
)

var holdsOn = [8]uint8{
	bc.Lt: less, bc.Le: less | equal, bc.Eq: equal,
	bc.Ne: less | greater | unordered, bc.Gt: greater, bc.Ge: greater | equal,
}

func order[T int64 | float64](x, y T) uint8 {
	switch {
	case x < y:
		return less
	case x > y:
		return greater
	case x == y:
		return equal
	}
	return unordered
}

// wrapIndex resolves a possibly negative index against a length.
func wrapIndex(i int64, n int) (int64, bool) {
	i += i >> 63 & int64(n)
	return i, uint64(i) < uint64(n)
}

func tupleItem(tup py.Value, i int64) *py.Value { return at(py.Cast[py.Value](tup), i+1) }

func listItem(l *py.List, i int64) py.Value {
	switch l.Storage {
	case py.ValueStorage:
		return *(*py.Value)(unsafe.Add(l.Data, i*16))
	case py.IntStorage:
		return py.Value{P: &py.IntTag, Bits: *(*uint64)(unsafe.Add(l.Data, i*8))}
	case py.FloatStorage:
		return py.Value{P: &py.FloatTag, Bits: *(*uint64)(unsafe.Add(l.Data, i*8))}
	case py.MixedStorage:
		return py.MixedItem(*(*uint64)(unsafe.Add(l.Data, i*8)))
	}
	return py.Value{P: &py.BoolTag, Bits: uint64(*(*uint8)(unsafe.Add(l.Data, i)))}
}

// storeItem stores v unless it would have to be converted, or the list to widen.
func storeItem(l *py.List, i int64, v *py.Value) bool {
	switch {
	case l.Storage == py.ValueStorage:
		*(*py.Value)(unsafe.Add(l.Data, i*16)) = *v
	case v.P != storageTags[l.Storage&7]:
		return false
	case l.Storage == py.BoolStorage:
		*(*uint8)(unsafe.Add(l.Data, i)) = uint8(v.Bits)
	default:
		*(*uint64)(unsafe.Add(l.Data, i*8)) = v.Bits
	}
	return true
}

var storageTags = [8]*py.Header{py.IntStorage: &py.IntTag, py.FloatStorage: &py.FloatTag, py.BoolStorage: &py.BoolTag}
