package math

// Sums, products and norms, with more precision than a float has.

import (
	"math"
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// twoSum returns x + y and its rounding error.
func twoSum(x, y float64) (sum, lost float64) {
	s := py.FloatSum{Hi: x}.Add(y)
	return s.Hi, s.Lo
}

// twoProduct returns x * y and its rounding error.
func twoProduct(x, y float64) (product, lost float64) {
	product = float64(x * y)
	return product, math.FMA(x, y, -product)
}

// exactSum is Shewchuk's expansion: floats of increasing size that do not overlap.
type exactSum []float64

// add returns the sum with x added. ok is false if it is not finite.
func (s exactSum) add(x float64) (_ exactSum, ok bool) {
	kept := s[:0]
	for _, y := range s {
		if math.Abs(x) < math.Abs(y) {
			x, y = y, x
		}
		sum := x + y
		if lost := y - (sum - x); lost != 0 {
			kept = append(kept, lost)
		}
		x = sum
	}
	if x != 0 {
		kept = append(kept, x)
	}
	return kept, py.IsFinite(x)
}

func (s exactSum) rounded() float64 {
	var sum float64
	for i, y := range slices.Backward(s) {
		next := sum + y
		lost := y - (next - sum)
		if sum = next; lost == 0 {
			continue
		}
		// If that was a tie, the next term decides it.
		if i > 0 && (lost < 0) == (s[i-1] < 0) && (sum+2*lost)-sum == 2*lost {
			sum += 2 * lost
		}
		break
	}
	return sum
}

//krait:func math.fsum(seq, /)
func fsum(t *py.Thread, seq py.Value) (float64, error) {
	sum := make(exactSum, 0, 16)
	var nonFinite, infinite float64
	err := t.Each(seq, func(v py.Value) error {
		x, err := t.AsFloat(v)
		if err != nil {
			return err
		}
		ok := true
		if py.IsFinite(x) {
			sum, ok = sum.add(x)
		} else if sum, nonFinite = sum[:0], nonFinite+x; !math.IsNaN(x) {
			infinite += x
		}
		if !ok {
			return t.Errorf(py.OverflowError, "intermediate overflow in fsum")
		}
		return nil
	})
	switch {
	case err == nil && math.IsNaN(infinite):
		return 0, t.Errorf(py.ValueError, "-inf + inf in fsum")
	case nonFinite != 0:
		return nonFinite, err
	}
	return sum.rounded(), err
}

//krait:func math.prod(iterable, /, *, start=1)
func prod(t *py.Thread, iterable, product py.Value) (py.Value, error) {
	pending := int64(1) // small factors of an int product, which gather until they fill a word
	err := t.Each(iterable, func(v py.Value) (err error) {
		switch {
		case product.IsFloat() && v.IsFloat():
			product = py.Float(product.Float() * v.Float())
		case product.Type() == py.IntType && v.IsInt():
			gathered, fits := py.MulInt64(pending, v.Int())
			if !fits {
				product, gathered = py.IntMul(product, py.Int(pending)), v.Int()
			}
			pending = gathered
		default:
			if pending != 1 {
				product, pending = py.IntMul(product, py.Int(pending)), 1
			}
			product, err = t.Binary(py.Mul, product, v)
		}
		return err
	})
	if pending != 1 {
		product = py.IntMul(product, py.Int(pending))
	}
	return product, err
}

// dotProduct accumulates products of floats in three words of precision.
type dotProduct struct{ hi, lo, tiny float64 }

func (d dotProduct) add(x, y float64) dotProduct {
	product, productLost := twoProduct(x, y)
	hi, hiLost := twoSum(d.hi, product)
	lo, first := twoSum(d.lo, productLost)
	lo, second := twoSum(lo, hiLost)
	return dotProduct{hi, lo, d.tiny + first + second}
}

func (d dotProduct) rounded() float64 {
	sum, lost := twoSum(d.lo, d.hi)
	return d.tiny + lost + sum
}

// floatFactors converts a float and an exact real number that it is multiplied by.
func floatFactors(t *py.Thread, p, q py.Value) (x, y float64, ok bool) {
	if !p.IsFloat() {
		p, q = q, p
	}
	if !p.IsFloat() || !q.IsFloat() && !q.IsBool() && q.Type() != py.IntType {
		return 0, 0, false
	}
	y, err := t.AsFloat(q)
	return p.Float(), y, err == nil
}

//krait:func math.sumprod(p, q, /)
func sumprod(t *py.Thread, ps, qs py.Value) (total py.Value, err error) {
	if ps, err = t.Iter(ps); err != nil {
		return total, err
	}
	if qs, err = t.Iter(qs); err != nil {
		return total, err
	}
	var p, q py.Value
	advance := func() bool {
		if p, err = t.Next(ps); err == nil {
			q, err = t.Next(qs)
		}
		if err == nil && p.IsZero() != q.IsZero() {
			err = t.Errorf(py.ValueError, "Inputs are not the same length")
		}
		return err == nil && !p.IsZero()
	}
	// A run of ints, then a run of floats in extended precision, then anything.
	total = py.Int(0)
	more := advance()
	for ; more && p.IsInt() && q.IsInt(); more = advance() {
		if product, fits := py.MulInt64(p.Int(), q.Int()); fits {
			total = py.IntAdd(total, py.Int(product))
		} else {
			total = py.IntAdd(total, py.IntMul(p, q))
		}
	}
	var dot dotProduct
	anyFloats := false
	for ; more; more = advance() {
		x, y, ok := floatFactors(t, p, q)
		next := dot.add(x, y)
		if !ok || !py.IsFinite(next.hi) {
			break
		}
		dot, anyFloats = next, true
	}
	if err == nil && anyFloats {
		total, err = t.Binary(py.Add, total, py.Float(dot.rounded()))
	}
	for ; more && err == nil; more = advance() {
		if p, err = t.Binary(py.Mul, p, q); err == nil {
			total, err = t.Binary(py.Add, total, p)
		}
		if err != nil {
			break
		}
	}
	return total, err
}

// Hypot returns math.hypot(x, y, z). A zero changes nothing.
func Hypot(x, y, z float64) float64 { return norm([]float64{x, y, z}) }

// norm returns the length of a vector, which it may overwrite. The squares are
// scaled to below 1 and summed without loss, and the root is then corrected by
// one step of Newton's method, so the result is almost always correctly rounded.
func norm(v []float64) float64 {
	var largest float64
	anyNaN := false
	for _, x := range v {
		if anyNaN = anyNaN || math.IsNaN(x); math.Abs(x) > largest {
			largest = math.Abs(x)
		}
	}
	switch {
	case anyNaN && py.IsFinite(largest):
		return py.NaN()
	case largest == 0 || len(v) == 1 || !py.IsFinite(largest):
		return largest
	case largest < 0x1p-1024: // its reciprocal would overflow
		for i := range v {
			v[i] *= 0x1p1022
		}
		return norm(v) * 0x1p-1022
	}
	scale := math.Float64frombits((2045 - math.Float64bits(largest)>>52) << 52)
	if largest < 0x1p-1022 || largest >= 0x1p1022 {
		_, exp := math.Frexp(largest)
		scale = math.Ldexp(1, -exp)
	}
	sum, productsLost, sumsLost := 1.0, 0.0, 0.0 // starting at 1 keeps sum the larger addend
	accumulate := func(x, y float64) float64 {
		product, lost := twoProduct(x, y)
		next := sum + product
		sum, productsLost, sumsLost = next, productsLost+lost, sumsLost+((sum-next)+product)
		return sum - 1 + (productsLost + sumsLost)
	}
	var square float64
	for _, x := range v {
		square = accumulate(x*scale, x*scale)
	}
	root := math.Sqrt(square)
	return (root + accumulate(-root, root)/(2*root)) / scale
}

//krait:func math.hypot(*coordinates)
func hypot(t *py.Thread, args []py.Value) (float64, error) {
	v := make([]float64, 0, 8)
	for _, arg := range args {
		x, err := t.AsFloat(arg)
		if err != nil {
			return 0, err
		}
		v = append(v, x)
	}
	return norm(v), nil
}

// coordinates appends the items of a point to buf, or returns a tuple's own.
func coordinates(t *py.Thread, point py.Value, buf []py.Value) ([]py.Value, error) {
	if tuple, ok := py.As[py.Tuple](point, py.TupleType); ok {
		return tuple.Items(), nil
	}
	if point.Type() != py.ListType {
		return t.Collect(point)
	}
	for l, i := py.Cast[py.List](point), 0; i < l.Len(); i++ {
		buf = append(buf, l.At(i))
	}
	return buf, nil
}

//krait:func math.dist(p, q, /)
func dist(t *py.Thread, from, to py.Value) (float64, error) {
	var bufs [2][4]py.Value
	p, err := coordinates(t, from, bufs[0][:0])
	if err != nil {
		return 0, err
	}
	q, err := coordinates(t, to, bufs[1][:0])
	if err != nil {
		return 0, err
	}
	if len(p) != len(q) {
		return 0, t.Errorf(py.ValueError, "both points must have the same number of dimensions")
	}
	v := make([]float64, 0, 8)
	for i := range p {
		x, err := t.AsFloat(p[i])
		if err != nil {
			return 0, err
		}
		y, err := t.AsFloat(q[i])
		if err != nil {
			return 0, err
		}
		v = append(v, x-y)
	}
	return norm(v), nil
}
