package fractions

// Arithmetic in lowest terms. Common factors are taken out of the operands
// rather than the result, which keeps the numbers small (Knuth, TAOCP 4.5.1).

import (
	"cmp"
	"math"

	py "github.com/krait-lang/krait/objects"
)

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

// isShort reports whether products of x's terms with another such pair's, and sums of
// two of those, fit an int64.
func (x rational) isShort() bool {
	return x.n.IsInt() && x.d.IsInt() && (x.n.Bits+1<<30)|x.d.Bits < 1<<31
}

// reduced is lowestTerms for ints that are well within int64.
func reduced(n, d int64) rational {
	if d < 0 {
		n, d = -n, -d
	}
	if d != 1 {
		if divisor := int64(py.GCDUint64(uint64(max(n, -n)), uint64(d))); divisor != 1 {
			n, d = n/divisor, d/divisor
		}
	}
	return rational{py.Int(n), py.Int(d)}
}

func (x rational) combineShort(op py.BinaryOp, y rational) rational {
	xn, xd, yn, yd := x.n.Int(), x.d.Int(), y.n.Int(), y.d.Int()
	switch op {
	case py.Add:
		return reduced(xn*yd+yn*xd, xd*yd)
	case py.Sub:
		return reduced(xn*yd-yn*xd, xd*yd)
	case py.Mul:
		return reduced(xn*yn, xd*yd)
	}
	return reduced(xn*yd, xd*yn)
}

func (x rational) relate(op py.CompareOp, y rational) bool {
	switch {
	case x.isShort() && y.isShort():
		return op.Holds(cmp.Compare(x.n.Int()*y.d.Int(), y.n.Int()*x.d.Int()))
	case op.IsEquality():
		return (py.IntCompare(x.n, y.n) == 0 && py.IntCompare(x.d, y.d) == 0) == (op == py.Eq)
	}
	return op.Holds(py.IntCompare(py.IntMul(x.n, y.d), py.IntMul(y.n, x.d)))
}

func lowestTerms(n, d py.Value) rational {
	if n.IsInt() && d.IsInt() && n.Int() != math.MinInt64 && d.Int() != math.MinInt64 {
		return reduced(n.Int(), d.Int())
	}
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
