// Package cmath is Python's cmath module.
package cmath

import (
	"math"

	"github.com/krait-lang/krait/libm"
	pymath "github.com/krait-lang/krait/modules/math"
	py "github.com/krait-lang/krait/objects"
)

// Module is cmath.
//
//krait:module cmath
var Module = &py.ModuleDef{Name: "cmath", Doc: "Mathematical functions of complex numbers.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	m.Add("infj", py.NewComplex(complex(0, math.Inf(1))))
	m.Add("nanj", py.NewComplex(complex(0, py.NaN())))
	return pymath.Module.Init(t, m) // the real constants
}

// A failure says why a function has no value to return.
type failure uint8

const (
	none failure = iota
	undefined
	overflow
)

func (f failure) err(t *py.Thread) error {
	switch f {
	case undefined:
		return t.Errorf(py.ValueError, "math domain error")
	case overflow:
		return t.Errorf(py.OverflowError, "math range error")
	}
	return nil
}

type function func(x, y float64) (re, im float64, f failure)

func apply(t *py.Thread, f function, z complex128) (complex128, error) {
	re, im, failed := f(real(z), imag(z))
	return complex(re, im), failed.err(t)
}

// rotated returns -i * f(i * z), which turns a hyperbolic function into a circular one.
func rotated(t *py.Thread, f function, z complex128) (complex128, error) {
	re, im, failed := f(-imag(z), real(z))
	return complex(im, -re), failed.err(t)
}

//krait:func cmath.sqrt(z, /)
func cSqrt(z complex128) complex128 { return complex(Sqrt(real(z), imag(z))) }

//krait:func cmath.exp(z, /)
func cExp(t *py.Thread, z complex128) (complex128, error) { return apply(t, exp, z) }

//krait:func cmath.log(z, base=?, /)
func cLog(t *py.Thread, z complex128, base py.Value) (complex128, error) {
	r, err := apply(t, Log, z)
	if err != nil || base.IsZero() {
		return r, err
	}
	unit, err := t.AsComplex(base)
	if err == nil {
		unit, err = apply(t, Log, unit)
	}
	if err == nil && unit == 0 {
		err = undefined.err(t)
	}
	return py.ComplexDiv(r, unit), err
}

//krait:func cmath.log10(z, /)
func cLog10(t *py.Thread, z complex128) (complex128, error) {
	r, err := apply(t, Log, z)
	return complex(real(r)/math.Ln10, imag(r)/math.Ln10), err
}

//krait:func cmath.sinh(z, /)
func cSinh(t *py.Thread, z complex128) (complex128, error) { return apply(t, sinh, z) }

//krait:func cmath.cosh(z, /)
func cCosh(t *py.Thread, z complex128) (complex128, error) { return apply(t, cosh, z) }

//krait:func cmath.tanh(z, /)
func cTanh(t *py.Thread, z complex128) (complex128, error) { return apply(t, tanh, z) }

//krait:func cmath.sin(z, /)
func cSin(t *py.Thread, z complex128) (complex128, error) { return rotated(t, sinh, z) }

//krait:func cmath.cos(z, /)
func cCos(t *py.Thread, z complex128) (complex128, error) {
	return apply(t, cosh, complex(-imag(z), real(z)))
}

//krait:func cmath.tan(z, /)
func cTan(t *py.Thread, z complex128) (complex128, error) { return rotated(t, tanh, z) }

//krait:func cmath.asinh(z, /)
func cAsinh(t *py.Thread, z complex128) (complex128, error) { return apply(t, asinh, z) }

//krait:func cmath.acosh(z, /)
func cAcosh(t *py.Thread, z complex128) (complex128, error) { return apply(t, acosh, z) }

//krait:func cmath.atanh(z, /)
func cAtanh(t *py.Thread, z complex128) (complex128, error) { return apply(t, atanh, z) }

//krait:func cmath.asin(z, /)
func cAsin(t *py.Thread, z complex128) (complex128, error) { return rotated(t, asinh, z) }

//krait:func cmath.acos(z, /)
func cAcos(t *py.Thread, z complex128) (complex128, error) { return apply(t, acos, z) }

//krait:func cmath.atan(z, /)
func cAtan(t *py.Thread, z complex128) (complex128, error) { return rotated(t, atanh, z) }

//krait:func cmath.phase(z, /)
func phase(z complex128) float64 { return libm.Atan2.Call2(imag(z), real(z)) }

//krait:func cmath.polar(z, /)
func polar(t *py.Thread, z complex128) (*py.Tuple, error) {
	r := py.ComplexAbs(z)
	if !py.IsFinite(r) && py.IsFiniteComplex(z) {
		return nil, overflow.err(t)
	}
	return py.NewTuple(py.Float(r), py.Float(phase(z))), nil
}

//krait:func cmath.rect(r, phi, /)
func cRect(t *py.Thread, r, phi float64) (complex128, error) { return apply(t, rect, complex(r, phi)) }

//krait:func cmath.isfinite(z, /)
func isfinite(z complex128) bool { return py.IsFiniteComplex(z) }

//krait:func cmath.isinf(z, /)
func isinf(z complex128) bool { return isInf(real(z)) || isInf(imag(z)) }

//krait:func cmath.isnan(z, /)
func isnan(z complex128) bool { return math.IsNaN(real(z)) || math.IsNaN(imag(z)) }

//krait:func cmath.isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)
func isclose(t *py.Thread, a, b complex128, relative, absolute float64) (bool, error) {
	return pymath.IsClose(t, a, b, relative, absolute)
}
