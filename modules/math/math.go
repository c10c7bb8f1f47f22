// Package math is Python's math module.
//
// Each function of floats is a C function or an instruction followed by a check
// that applies only to a result that is not finite. Compiled code may therefore
// compute such a function itself and call the typed one just for those results.
package math

import (
	"math"

	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

// Module is math.
//
//krait:module math
var Module = &py.ModuleDef{Name: "math", Doc: "Mathematical functions of real numbers.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.Add("pi", py.Float(math.Pi))
	m.Add("e", py.Float(math.E))
	m.Add("tau", py.Float(2*math.Pi))
	m.Add("inf", py.Float(math.Inf(1)))
	m.Add("nan", py.Float(py.NaN()))
	return nil
}

// The domains of the functions, as error messages name them.
const (
	finiteInput   = "a finite input"
	positiveInput = "a positive input"
	unitRange     = "a number in range from -1 up to 1"
)

func rangeError(t *py.Thread) error { return t.Errorf(py.OverflowError, "math range error") }

func domainError(t *py.Thread) error { return t.Errorf(py.ValueError, "math domain error") }

func outsideDomain(t *py.Thread, domain string, x float64) error {
	return t.Errorf(py.ValueError, "expected %s, got %s", domain, py.FloatRepr(x))
}

// partial calls a function that is undefined or has a pole outside its domain.
func partial(t *py.Thread, f libm.Func, x float64, domain string) (float64, error) {
	r := f.Call(x)
	if !py.IsFinite(r) && (py.IsFinite(x) || math.IsNaN(r) && !math.IsNaN(x)) {
		return 0, outsideDomain(t, domain, x)
	}
	return r, nil
}

// growing calls a function that is defined everywhere but may overflow.
func growing(t *py.Thread, f libm.Func, x float64) (float64, error) {
	r := f.Call(x)
	if !py.IsFinite(r) && py.IsFinite(x) {
		return 0, rangeError(t)
	}
	return r, nil
}

//krait:func math.sqrt(x, /)
func sqrt(t *py.Thread, x float64) (float64, error) {
	if x < 0 {
		return 0, outsideDomain(t, "a nonnegative input", x)
	}
	return math.Sqrt(x), nil
}

//krait:func math.cbrt(x, /)
func cbrt(x float64) float64 { return libm.Cbrt.Call(x) }

//krait:func math.sin(x, /)
func sin(t *py.Thread, x float64) (float64, error) { return partial(t, libm.Sin, x, finiteInput) }

//krait:func math.cos(x, /)
func cos(t *py.Thread, x float64) (float64, error) { return partial(t, libm.Cos, x, finiteInput) }

//krait:func math.tan(x, /)
func tan(t *py.Thread, x float64) (float64, error) { return partial(t, libm.Tan, x, finiteInput) }

//krait:func math.asin(x, /)
func asin(t *py.Thread, x float64) (float64, error) { return partial(t, libm.Asin, x, unitRange) }

//krait:func math.acos(x, /)
func acos(t *py.Thread, x float64) (float64, error) { return partial(t, libm.Acos, x, unitRange) }

//krait:func math.atan(x, /)
func atan(x float64) float64 { return libm.Atan.Call(x) }

//krait:func math.atan2(y, x, /)
func atan2(y, x float64) float64 { return libm.Atan2.Call2(y, x) }

//krait:func math.sinh(x, /)
func sinh(t *py.Thread, x float64) (float64, error) { return growing(t, libm.Sinh, x) }

//krait:func math.cosh(x, /)
func cosh(t *py.Thread, x float64) (float64, error) { return growing(t, libm.Cosh, x) }

//krait:func math.tanh(x, /)
func tanh(x float64) float64 { return libm.Tanh.Call(x) }

//krait:func math.asinh(x, /)
func asinh(x float64) float64 { return libm.Asinh.Call(x) }

//krait:func math.acosh(x, /)
func acosh(t *py.Thread, x float64) (float64, error) {
	return partial(t, libm.Acosh, x, "argument value not less than 1")
}

//krait:func math.atanh(x, /)
func atanh(t *py.Thread, x float64) (float64, error) {
	return partial(t, libm.Atanh, x, "a number between -1 and 1")
}

//krait:func math.exp(x, /)
func exp(t *py.Thread, x float64) (float64, error) { return growing(t, libm.Exp, x) }

//krait:func math.exp2(x, /)
func exp2(t *py.Thread, x float64) (float64, error) { return growing(t, libm.Exp2, x) }

//krait:func math.expm1(x, /)
func expm1(t *py.Thread, x float64) (float64, error) { return growing(t, libm.Expm1, x) }

//krait:func math.erf(x, /)
func erf(x float64) float64 { return libm.Erf.Call(x) }

//krait:func math.erfc(x, /)
func erfc(x float64) float64 { return libm.Erfc.Call(x) }

//krait:func math.log1p(x, /)
func log1p(t *py.Thread, x float64) (float64, error) {
	return partial(t, libm.Log1p, x, "argument value > -1")
}

// logarithm applies f to a number, which may be an int too large for a float.
func logarithm(t *py.Thread, f libm.Func, v py.Value) (float64, error) {
	if !v.IsFloat() && py.IsIntLike(v) {
		n := py.Unbox(v)
		if py.IntSign(n) <= 0 {
			return 0, t.Errorf(py.ValueError, "expected "+positiveInput)
		}
		if !n.IsInt() {
			if frac, exp := py.IntFrexp(n); exp > 1024 {
				return f.Call(frac) + float64(f.Call(2)*float64(exp)), nil
			}
		}
	}
	x, err := t.AsFloat(v)
	if err != nil {
		return 0, err
	}
	return partial(t, f, x, positiveInput)
}

//krait:func math.log(x, base=?, /)
func log(t *py.Thread, x, base py.Value) (float64, error) {
	r, err := logarithm(t, libm.Log, x)
	if err != nil || base.IsZero() {
		return r, err
	}
	unit, err := logarithm(t, libm.Log, base)
	if err == nil && unit == 0 {
		err = t.DivisionByZero()
	}
	return r / unit, err
}

//krait:func math.log2(x, /)
func log2(t *py.Thread, x py.Value) (float64, error) { return logarithm(t, libm.Log2, x) }

//krait:func math.log10(x, /)
func log10(t *py.Thread, x py.Value) (float64, error) { return logarithm(t, libm.Log10, x) }

//krait:func math.pow(x, y, /)
func pow(t *py.Thread, x, y float64) (float64, error) {
	switch r := py.FloatPow(x, y); {
	case py.IsFinite(r) || !py.IsFinite(x) || !py.IsFinite(y):
		return r, nil
	case x == 0 || math.IsNaN(r):
		return 0, domainError(t)
	}
	return 0, rangeError(t)
}

// The factors between the units of angle, as floats compute them.
const (
	DegreesPerRadian = 180 / float64(math.Pi)
	RadiansPerDegree = float64(math.Pi) / 180
)

//krait:func math.degrees(x, /)
func degrees(x float64) float64 { return x * DegreesPerRadian }

//krait:func math.radians(x, /)
func radians(x float64) float64 { return x * RadiansPerDegree }
