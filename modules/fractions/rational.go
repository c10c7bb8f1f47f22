package fractions

// Arithmetic in lowest terms. Common factors are taken out of the operands
// rather than the result, which keeps the numbers small (Knuth, TAOCP 4.5.1).

import py "github.com/krait-lang/krait/objects"

var (
	zero = py.Value{P: &py.IntTag}
	one  = py.Value{P: &py.IntTag, Bits: 1}
)

// rational is a pair of coprime exact ints with d > 0.
type rational struct{ n, d py.Value }

// signed moves the sign of a pair to its numerator.
func (x rational) signed() rational {
	if py.IntSign(x.d) < 0 {
		return rational{py.IntNeg(x.n), py.IntNeg(x.d)}
	}
	return x
}

// cancel divides a and b by their greatest common divisor, and returns that too.
func cancel(a, b py.Value) (_, _, divisor py.Value) {
	if a == one || b == one {
		return a, b, one
	}
	if divisor = py.IntGCD(a, b); divisor == one {
		return a, b, one
	}
	return py.IntFloorDiv(a, divisor), py.IntFloorDiv(b, divisor), divisor
}

func lowestTerms(n, d py.Value) rational {
	n, d, _ = cancel(n, d)
	return rational{n, d}.signed()
}

// add returns x + y or x - y, according to combine.
func (x rational) add(y rational, combine func(a, b py.Value) py.Value) rational {
	xd, yd, shared := cancel(x.d, y.d)
	n, shared, _ := cancel(combine(py.IntMul(x.n, yd), py.IntMul(y.n, xd)), shared)
	return rational{n, py.IntMul(xd, py.IntMul(yd, shared))}
}

func (x rational) mul(y rational) rational {
	xn, yd, _ := cancel(x.n, y.d)
	yn, xd, _ := cancel(y.n, x.d)
	return rational{py.IntMul(xn, yn), py.IntMul(xd, yd)}
}
