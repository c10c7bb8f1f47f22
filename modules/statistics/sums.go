package statistics

import (
	"math"
	"math/bits"

	py "github.com/krait-lang/krait/objects"
)

// wide is a sum of 128-bit terms, least significant word first.
type wide [3]uint64

func (w *wide) add(hi, lo uint64) {
	var carry uint64
	w[0], carry = bits.Add64(w[0], lo, 0)
	w[1], carry = bits.Add64(w[1], hi, carry)
	w[2] += carry
}

func (w *wide) value() py.Value {
	low := py.Uint128(w[1], w[0])
	if w[2] == 0 {
		return low
	}
	return py.IntAdd(py.IntLShift(py.Uint(w[2]), 128), low)
}

// A bucket sums the numbers that have one binary exponent.
type bucket struct{ positive, negative, squares wide }

// split returns m and e such that v is m * 2**e, if v is a small int or a finite float.
func split(v py.Value) (m int64, e int, ok bool) {
	if v.IsInt() {
		return v.Int(), 0, true
	} else if !v.IsFloat() || !py.IsFinite(v.Float()) {
		return 0, 0, false
	}
	fraction, e := math.Frexp(v.Float())
	return int64(fraction * (1 << 53)), e - 53, true
}

// Return (kind, total, squares, denominator) for a list of small ints and finite
// floats, or None for any other list. The exact sum is total / denominator, that
// of the squares is squares / denominator**2, and kind is float if any item is one.
//
//krait:func _statistics_core.exact_sums(values, /)
func exactSums(values *py.List) *py.Tuple {
	kind, least, most := py.IntType, 0, 0
	for i := range values.Len() {
		_, e, ok := split(values.At(i))
		if !ok {
			return nil
		} else if values.At(i).IsFloat() {
			kind = py.FloatType
		}
		least, most = min(least, e), max(most, e)
	}
	buckets := make([]bucket, most-least+1)
	for i := range values.Len() {
		m, e, _ := split(values.At(i))
		b, size := &buckets[e-least], uint64(m)
		if m < 0 {
			size = -size
			b.negative.add(0, size)
		} else {
			b.positive.add(0, size)
		}
		b.squares.add(bits.Mul64(size, size))
	}
	total, squares := py.Int(0), py.Int(0)
	for shift := range buckets {
		if b := &buckets[shift]; b.squares != (wide{}) {
			total = py.IntAdd(total, py.IntLShift(py.IntSub(b.positive.value(), b.negative.value()), shift))
			squares = py.IntAdd(squares, py.IntLShift(b.squares.value(), 2*shift))
		}
	}
	return py.NewTuple(kind.Value(), total, squares, py.IntLShift(py.Int(1), -least))
}
