package math

// Functions of a float's representation: rounding, parts and neighbours.

import (
	"math"

	py "github.com/krait-lang/krait/objects"
)

var (
	floorMethod = py.Name{S: "__floor__"}
	ceilMethod  = py.Name{S: "__ceil__"}
	truncMethod = py.Name{S: "__trunc__"}
)

// toWhole rounds v by its special method, or else as a float.
func toWhole(t *py.Thread, v py.Value, name *py.Name, round func(float64) float64) (py.Value, error) {
	if v.Type() == py.IntType {
		return v, nil
	}
	switch method, err := t.LookupSpecial(v, name.Str()); {
	case err != nil:
		return py.Value{}, err
	case !method.IsZero():
		return t.Call(method)
	case round == nil:
		return py.Value{}, t.Errorf(py.TypeError, "type %s doesn't define %s method", v.Type().Name, name.S)
	}
	x, err := t.AsFloat(v)
	if err != nil {
		return py.Value{}, err
	}
	return t.FloatToInt(round(x))
}

//krait:func math.floor(x, /)
func floor(t *py.Thread, x py.Value) (py.Value, error) {
	if x.IsFloat() {
		return t.FloatToInt(math.Floor(x.Float()))
	}
	return toWhole(t, x, &floorMethod, math.Floor)
}

//krait:func math.ceil(x, /)
func ceil(t *py.Thread, x py.Value) (py.Value, error) {
	if x.IsFloat() {
		return t.FloatToInt(math.Ceil(x.Float()))
	}
	return toWhole(t, x, &ceilMethod, math.Ceil)
}

//krait:func math.trunc(x, /)
func trunc(t *py.Thread, x py.Value) (py.Value, error) {
	if x.IsFloat() {
		return t.FloatToInt(x.Float())
	}
	return toWhole(t, x, &truncMethod, nil)
}

//krait:func math.fabs(x, /)
func fabs(x float64) float64 { return math.Abs(x) }

//krait:func math.copysign(x, y, /)
func copysign(x, y float64) float64 { return math.Copysign(x, y) }

//krait:func math.isfinite(x, /)
func isfinite(x float64) bool { return py.IsFinite(x) }

//krait:func math.isinf(x, /)
func isinf(x float64) bool { return math.IsInf(x, 0) }

//krait:func math.isnan(x, /)
func isnan(x float64) bool { return math.IsNaN(x) }

//krait:func math.isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)
func isclose(t *py.Thread, a, b, relative, absolute float64) (bool, error) {
	return IsClose(t, complex(a, 0), complex(b, 0), relative, absolute)
}

// IsClose is isclose of both math and cmath.
func IsClose(t *py.Thread, a, b complex128, relative, absolute float64) (bool, error) {
	switch {
	case relative < 0 || absolute < 0:
		return false, t.Errorf(py.ValueError, "tolerances must be non-negative")
	case a == b || !py.IsFiniteComplex(a) || !py.IsFiniteComplex(b):
		return a == b, nil
	}
	size := func(z complex128) float64 {
		if imag(z) == 0 {
			return math.Abs(real(z))
		}
		return py.ComplexAbs(z)
	}
	gap := size(a - b)
	return gap <= relative*size(a) || gap <= relative*size(b) || gap <= absolute, nil
}

func checkRemainder(t *py.Thread, r, x, y float64) (float64, error) {
	if math.IsNaN(r) && !math.IsNaN(x) && !math.IsNaN(y) {
		return 0, domainError(t)
	}
	return r, nil
}

//krait:func math.fmod(x, y, /)
func fmod(t *py.Thread, x, y float64) (float64, error) { return checkRemainder(t, py.Fmod(x, y), x, y) }

//krait:func math.remainder(x, y, /)
func remainder(t *py.Thread, x, y float64) (float64, error) {
	return checkRemainder(t, math.Remainder(x, y), x, y)
}

//krait:func math.fma(x, y, z, /)
func fma(t *py.Thread, x, y, z float64) (float64, error) {
	switch r := math.FMA(x, y, z); {
	case math.IsNaN(r) && !math.IsNaN(x) && !math.IsNaN(y) && !math.IsNaN(z):
		return 0, t.Errorf(py.ValueError, "invalid operation in fma")
	case math.IsInf(r, 0) && py.IsFinite(x) && py.IsFinite(y) && py.IsFinite(z):
		return 0, t.Errorf(py.OverflowError, "overflow in fma")
	default:
		return r, nil
	}
}

//krait:func math.modf(x, /)
func modf(x float64) *py.Tuple {
	whole, frac := math.Modf(x)
	if math.IsInf(x, 0) {
		frac = math.Copysign(0, x)
	}
	return py.NewTuple(py.Float(frac), py.Float(whole))
}

//krait:func math.frexp(x, /)
func frexp(x float64) *py.Tuple {
	frac, exp := math.Frexp(x)
	return py.NewTuple(py.Float(frac), py.Int(exp))
}

//krait:func math.ldexp(x, i, /)
func ldexp(t *py.Thread, x float64, i py.Value) (float64, error) {
	if !py.IsIntLike(i) {
		return 0, t.Errorf(py.TypeError, "Expected an int as second argument to ldexp.")
	}
	n, err := t.AsClampedInt(i)
	r := math.Ldexp(x, max(-1<<20, min(n, 1<<20)))
	if !py.IsFinite(r) && py.IsFinite(x) {
		return 0, rangeError(t)
	}
	return r, err
}

//krait:func math.ulp(x, /)
func ulp(x float64) float64 {
	switch x = math.Abs(x); {
	case !py.IsFinite(x):
		return x
	case x == math.MaxFloat64:
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

//krait:func math.nextafter(x, y, /, *, steps=None)
func nextafter(t *py.Thread, x, y float64, stepsArg py.Value) (float64, error) {
	steps := uint64(1)
	if !stepsArg.IsNone() {
		n, err := t.Index(stepsArg)
		switch {
		case err != nil:
			return 0, err
		case py.IntSign(n) < 0:
			return 0, t.Errorf(py.ValueError, "steps must be a non-negative integer")
		case py.IntBitLen(n) > 64:
			steps = math.MaxUint64
		default:
			steps = n.Bits
		}
	}
	// A float's rank counts the floats between it and zero, offset to be unsigned.
	const zero = 1 << 63
	rank := func(x float64) uint64 {
		if math.Signbit(x) {
			return zero - math.Float64bits(-x)
		}
		return zero + math.Float64bits(x)
	}
	from, to := rank(x), rank(y)
	switch {
	case steps == 0 || math.IsNaN(x):
		return x, nil
	case math.IsNaN(y) || max(from, to)-min(from, to) < steps:
		return y, nil
	case from < to:
		from += steps
	default:
		from -= steps
	}
	if from < zero || from == zero && x < 0 {
		return -math.Float64frombits(zero - from), nil
	}
	return math.Float64frombits(from - zero), nil
}
