package math

// CPython does not take the gamma function from the C library. It uses the
// Lanczos approximation with 13 terms that Boost.Math publishes, and the same
// steps here give the same digits.

import (
	"math"

	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

const (
	lanczosG    = 6.024680040776729583740234375
	gammaDomain = "a noninteger or positive integer"
)

// lanczosTerms holds the coefficients of a ratio of two polynomials, lowest power first.
var lanczosTerms = [...]struct{ above, below float64 }{
	{23531376880.41075968857, 0},
	{42919803642.64909876896, 39916800},
	{35711959237.35566804944, 120543840},
	{17921034426.03720969992, 150917976},
	{6039542586.352028005064, 105258076},
	{1439720407.311721673663, 45995730},
	{248874557.8620541565115, 13339535},
	{31426415.58540019438061, 2637558},
	{2876370.628935372441225, 357423},
	{186056.2653952234950403, 32670},
	{8071.672002365816210638, 1925},
	{210.8242777515793458725, 66},
	{2.506628274631000270165, 1},
}

func lanczosSum(x float64) float64 {
	var above, below float64
	for i, term := range lanczosTerms {
		if x < 5 {
			term = lanczosTerms[len(lanczosTerms)-1-i]
			above, below = float64(above*x)+term.above, float64(below*x)+term.below
		} else { // in powers of 1/x, which cannot overflow
			above, below = above/x+term.above, below/x+term.below
		}
	}
	return above / below
}

// sinPi returns sin(pi*x) for x >= 0, accurately even where x is large.
func sinPi(x float64) float64 {
	switch y := py.Fmod(x, 2); math.Round(2 * y) {
	case 0:
		return libm.Sin.Call(math.Pi * y)
	case 1:
		return libm.Cos.Call(math.Pi * (y - 0.5))
	case 2:
		return libm.Sin.Call(math.Pi * (1 - y))
	case 3:
		return -libm.Cos.Call(math.Pi * (y - 1.5))
	default:
		return libm.Sin.Call(math.Pi * (y - 2))
	}
}

func checkOverflow(t *py.Thread, r float64) (float64, error) {
	if math.IsInf(r, 0) {
		return 0, rangeError(t)
	}
	return r, nil
}

//krait:func math.gamma(x, /)
func gamma(t *py.Thread, x float64) (float64, error) {
	switch whole := x == math.Floor(x); {
	case whole && x <= 0:
		return 0, outsideDomain(t, gammaDomain, x)
	case !py.IsFinite(x):
		return x, nil
	case whole && x <= 23:
		r := 1.0
		for k := 2.0; k < x; k++ {
			r *= k
		}
		return r, nil
	case math.Abs(x) < 1e-20:
		return checkOverflow(t, 1/x)
	case x > 200:
		return 0, rangeError(t)
	case x < -200:
		return math.Copysign(0, -sinPi(-x)), nil
	}
	return checkOverflow(t, lanczosGamma(x))
}

func lanczosGamma(x float64) float64 {
	const offset = lanczosG - 0.5
	size := math.Abs(x)
	y := size + offset
	lost := (y - max(size, offset)) - min(size, offset) // the rounding error in y
	correction := lost * lanczosG / y
	// A large power is applied in two halves, so that it overflows only if the result does.
	first, second := libm.Pow.Call2(y, size-0.5), 1.0
	if size >= 140 {
		first = libm.Pow.Call2(y, size/2-0.25)
		second = first
	}
	if x < 0 { // the reflection formula
		r := -math.Pi / sinPi(size) / size * libm.Exp.Call(y) / lanczosSum(size)
		return (r - float64(correction*r)) / first / second
	}
	r := lanczosSum(size) / libm.Exp.Call(y)
	return (r + float64(correction*r)) * first * second
}

//krait:func math.lgamma(x, /)
func lgamma(t *py.Thread, x float64) (float64, error) {
	size, ln := math.Abs(x), libm.Log.Call
	switch {
	case !py.IsFinite(x):
		return size, nil
	case x == math.Floor(x) && x <= 0:
		return 0, outsideDomain(t, gammaDomain, x)
	case x == 1 || x == 2:
		return 0, nil
	case size < 1e-20:
		return -ln(size), nil
	}
	r := ln(lanczosSum(size)) - lanczosG + float64((size-0.5)*(ln(size+lanczosG-0.5)-1))
	if x < 0 {
		const lnPi = 1.144729885849400174143
		r = lnPi - ln(math.Abs(sinPi(size))) - ln(size) - r
	}
	return checkOverflow(t, r)
}
