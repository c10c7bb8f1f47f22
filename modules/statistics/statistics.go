// Package statistics is _statistics_core: exact sums, and the quantile function of the
// normal distribution.
package statistics

import (
	"math"

	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

// Module is _statistics_core.
//
//krait:module _statistics_core
var Module = &py.ModuleDef{Name: "_statistics_core", Doc: "The native part of statistics."}

// rational holds the coefficients of a ratio of polynomials, highest power first.
type rational [8]struct{ above, below float64 }

// The approximations of Wichura's algorithm AS 241.
var (
	centre = rational{
		{2509.0809287301226727, 5226.4952788528545610},
		{33430.575583588128105, 28729.085735721942674},
		{67265.770927008700853, 39307.895800092710610},
		{45921.953931549871457, 21213.794301586595867},
		{13731.693765509461125, 5394.1960214247511077},
		{1971.5909503065514427, 687.18700749205790830},
		{133.14166789178437745, 42.313330701600911252},
		{3.3871328727963666080, 1.0},
	}
	shoulder = rational{
		{7.74545014278341407640e-4, 1.05075007164441684324e-9},
		{0.0227238449892691845833, 5.47593808499534494600e-4},
		{0.241780725177450611770, 0.0151986665636164571966},
		{1.27045825245236838258, 0.148103976427480074590},
		{3.64784832476320460504, 0.689767334985100004550},
		{5.76949722146069140550, 1.67638483018380384940},
		{4.63033784615654529590, 2.05319162663775882187},
		{1.42343711074968357734, 1.0},
	}
	tail = rational{
		{2.01033439929228813265e-7, 2.04426310338993978564e-15},
		{2.71155556874348757815e-5, 1.42151175831644588870e-7},
		{0.00124266094738807843860, 1.84631831751005468180e-5},
		{0.0265321895265761230930, 7.86869131145613259100e-4},
		{0.296560571828504891230, 0.0148753612908506148525},
		{1.78482653991729133580, 0.136929880922735805310},
		{5.46378491116411436990, 0.599832206555887937690},
		{6.65790464350110377720, 1.0},
	}
)

func (r *rational) times(factor, x float64) float64 {
	var above, below float64
	for _, term := range r {
		above, below = float64(above*x)+term.above, float64(below*x)+term.below
	}
	return above * factor / below
}

//krait:func _statistics_core.probit(p, /)
func probit(t *py.Thread, p float64) (float64, error) {
	offset := p - 0.5
	switch {
	case p <= 0 || p >= 1:
		return 0, t.Errorf(py.ValueError, "inv_cdf undefined for these parameters")
	case math.Abs(offset) <= 0.425:
		return centre.times(offset, 0.180625-float64(offset*offset)), nil
	}
	depth, sign := math.Sqrt(-libm.Log.Call(min(p, 1-p))), math.Copysign(1, offset)
	if depth <= 5 {
		return shoulder.times(sign, depth-1.6), nil
	}
	return tail.times(sign, depth-5), nil
}
