package cmath

// The functions of x + iy, after Kahan's "Branch Cuts for Complex Elementary
// Functions". Special values are those of Annex G of C99. Products are wrapped
// in float64 so that they are not fused with sums.

import (
	"math"

	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

const (
	large     = math.MaxFloat64 / 4 // squares and sums of larger numbers are avoided
	largeLog  = 708.3964185322641   // log(large)
	minNormal = 0x1p-1022
)

func isInf(x float64) bool       { return math.IsInf(x, 0) }
func hypot(x, y float64) float64 { return libm.Hypot.Call2(x, y) }
func atan2(y, x float64) float64 { return libm.Atan2.Call2(y, x) }
func ln(x float64) float64       { return libm.Log.Call(x) }

// isRemote reports whether x + iy is very large, or not finite.
func isRemote(x, y float64) bool { return !(math.Abs(x) <= large && math.Abs(y) <= large) }

// logTwice returns log(2 * abs(x + iy)) without overflow.
func logTwice(x, y float64) float64 { return ln(hypot(x/2, y/2)) + 2*math.Ln2 }

// Sqrt returns the principal square root.
func Sqrt(x, y float64) (re, im float64) {
	ax, ay := math.Abs(x), math.Abs(y)
	var s float64
	switch {
	case isInf(y):
		return ay, y
	case x == 0 && y == 0:
		return 0, y
	case ax < minNormal && ay < minNormal:
		s = math.Sqrt(float64(ax*0x1p53)+hypot(ax*0x1p53, ay*0x1p53)) * 0x1p-27
	default:
		s = 2 * math.Sqrt(float64(ax/8)+hypot(ax/8, ay/8))
	}
	if x >= 0 {
		return s, math.Copysign(ay/(2*s), y)
	}
	return ay / (2 * s), math.Copysign(s, y)
}

// Log returns the natural logarithm, and a failure that is not 0 if there is none.
func Log(x, y float64) (re, im float64, f failure) {
	ax, ay := math.Abs(x), math.Abs(y)
	switch h := hypot(ax, ay); {
	case h == 0:
		return 0, 0, undefined
	case isRemote(x, y):
		re = ln(hypot(ax/2, ay/2)) + math.Ln2
	case ax < minNormal && ay < minNormal:
		re = ln(hypot(ax*0x1p53, ay*0x1p53)) - 53*float64(math.Ln2)
	case 0.71 <= h && h <= 1.73:
		major, minor := max(ax, ay), min(ax, ay)
		re = libm.Log1p.Call(float64((major-1)*(major+1))+float64(minor*minor)) / 2
	default:
		re = ln(h)
	}
	return re, atan2(y, x), none
}

func acos(x, y float64) (re, im float64, f failure) {
	switch {
	case x == 0 && math.IsNaN(y):
		return math.Pi / 2, y, none
	case math.IsNaN(y):
		return y, logTwice(x, y), none
	case isRemote(x, y):
		return atan2(math.Abs(y), x), math.Copysign(logTwice(x, y), -y), none
	}
	a, b := Sqrt(1-x, -y)
	c, d := Sqrt(1+x, y)
	return 2 * atan2(a, c), libm.Asinh.Call(float64(c*b) - float64(d*a)), none
}

func acosh(x, y float64) (re, im float64, f failure) {
	switch {
	case x == 0 && math.IsNaN(y):
		return y, math.Pi / 2, none
	case isRemote(x, y):
		return logTwice(x, y), atan2(y, x), none
	}
	a, b := Sqrt(x-1, y)
	c, d := Sqrt(x+1, y)
	return libm.Asinh.Call(float64(a*c) + float64(b*d)), 2 * atan2(b, c), none
}

func asinh(x, y float64) (re, im float64, f failure) {
	switch {
	case math.IsNaN(x) && y == 0:
		return x, y, none
	case math.IsNaN(x):
		return logTwice(x, y), x, none
	case isRemote(x, y):
		return math.Copysign(logTwice(x, y), x), atan2(y, math.Abs(x)), none
	}
	a, b := Sqrt(1+y, -x)
	c, d := Sqrt(1-y, x)
	return libm.Asinh.Call(float64(a*d) - float64(c*b)), atan2(y, float64(a*c)-float64(b*d)), none
}

func atanh(x, y float64) (re, im float64, f failure) {
	switch ay, rootLarge := math.Abs(y), math.Sqrt(large); {
	case math.IsNaN(y) && (x == 0 || isInf(x)):
		return math.Copysign(0, x), y, none
	case math.IsNaN(x) && isInf(y):
		return 0, math.Copysign(math.Pi/2, y), none
	case math.IsNaN(x) || math.IsNaN(y):
		return py.NaN(), py.NaN(), none
	case isInf(x) || isInf(y):
		return math.Copysign(0, x), math.Copysign(math.Pi/2, y), none
	case x < 0:
		re, im, f = atanh(-x, -y)
		return -re, -im, f
	case x > rootLarge || ay > rootLarge:
		h := hypot(x/2, y/2)
		return x / 4 / h / h, math.Copysign(math.Pi/2, y), none
	case x == 1 && y == 0:
		return 0, 0, undefined
	case x == 1 && ay < 0x1p-511:
		return -ln(math.Sqrt(ay) / math.Sqrt(hypot(ay, 2))), math.Copysign(atan2(2, -ay)/2, y), none
	}
	square := float64(y * y)
	return libm.Log1p.Call(4*x/(float64((1-x)*(1-x))+square)) / 4, -atan2(-2*y, float64((1-x)*(1+x))-square) / 2, none
}

// turn returns a*cos(y) + i*b*sin(y). A zero factor wins over an infinite or unknown one.
func turn(a, b, y float64) (re, im float64) {
	switch {
	case y == 0 && math.IsNaN(b):
		return a, y
	case y == 0:
		return a, math.Copysign(1, b) * y
	case py.IsFinite(y):
		return a * libm.Cos.Call(y), b * libm.Sin.Call(y)
	}
	re, im = py.NaN(), py.NaN()
	if a == 0 || isInf(a) {
		re = math.Abs(a)
	}
	if b == 0 {
		im = 0
	}
	return re, im
}

// exponential returns f(x)*cos(y) + i*g(x)*sin(y), where f and g grow like exp.
func exponential(f, g libm.Func, x, y float64) (re, im float64, failed failure) {
	scale := 1.0
	switch {
	case py.IsFinite(x) && x != 0 && math.IsNaN(y):
		return y, y, none
	case math.IsNaN(x) && y == 0 && f == libm.Cosh:
		return x, 0, none
	}
	if x > largeLog || x < -largeLog && f != libm.Exp { // the result may be finite although f(x) is not
		x, scale = x-math.Copysign(1, x), math.E
	}
	a := f.Call(x)
	b := a
	if g != f {
		b = g.Call(x)
	}
	re, im = turn(a, b, y)
	re, im = re*scale, im*scale
	switch {
	case isInf(y) && !math.IsNaN(x) && (f != libm.Exp || !math.IsInf(x, -1)):
		failed = undefined
	case py.IsFinite(x) && py.IsFinite(y) && (isInf(re) || isInf(im)):
		failed = overflow
	}
	return re, im, failed
}

func exp(x, y float64) (re, im float64, f failure)  { return exponential(libm.Exp, libm.Exp, x, y) }
func sinh(x, y float64) (re, im float64, f failure) { return exponential(libm.Sinh, libm.Cosh, x, y) }
func cosh(x, y float64) (re, im float64, f failure) { return exponential(libm.Cosh, libm.Sinh, x, y) }

func rect(r, phi float64) (re, im float64, f failure) {
	switch re, im = turn(r, r, phi); {
	case math.IsNaN(r):
		im = math.Abs(im)
	case isInf(phi) && r != 0:
		f = undefined
	}
	return re, im, f
}

func tanh(x, y float64) (re, im float64, f failure) {
	switch {
	case isInf(x) && !py.IsFinite(y):
		return math.Copysign(1, x), 0, none
	case isInf(y) && !math.IsNaN(x):
		return 0, 0, undefined
	case math.IsNaN(x) && y == 0 || x == 0 && math.IsNaN(y):
		return x, y, none
	case math.Abs(x) > largeLog && !math.IsNaN(y):
		return math.Copysign(1, x), 4 * libm.Sin.Call(y) * libm.Cos.Call(y) * libm.Exp.Call(-2*math.Abs(x)), none
	}
	tx, ty, sech := libm.Tanh.Call(x), libm.Tan.Call(y), 1/libm.Cosh.Call(x)
	size := 1 + float64((tx*ty)*(tx*ty))
	return tx * (1 + float64(ty*ty)) / size, ty / size * sech * sech, none
}
