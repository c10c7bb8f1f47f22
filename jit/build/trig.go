package build

import (
	"math"
	"math/big"
	"runtime"
	"sync"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/libm"
)

// The GNU C library's sin and cos branch on the range of their argument, and are
// accurate to 0.55 ulp. They add a correction below 2**-8 to an entry of a table, so
// the error beyond the last rounding is also below 2**-59, however large the result.
// Here x is split without a branch into a multiple a of a small step and a rest r,
// and sin(a + r) comes from a finer table. As in precise.go, a close call is left to
// the library.

const (
	circleSteps = 1024
	stepAngle   = 2 * math.Pi / circleSteps
	stepHi      = 0x1.921fb54442d18p+2 / circleSteps // the nearest float
	stepLo      = stepAngle - stepHi
)

// sines holds the sine of each step round the circle and a quarter more, as two floats.
var sines = sync.OnceValue(func() *[circleSteps * 5 / 4][2]float64 {
	number := func(x float64) *big.Float { return new(big.Float).SetPrec(192).SetFloat64(x) }
	step := number(0).Add(number(stepHi), number(stepLo))
	series := [2]*big.Float{number(0), number(0)} // the cosine and the sine of one step
	for n, term := 0, number(1); n < 20; n++ {
		series[n%2].Add(series[n%2], term)
		term.Mul(term, step).Quo(term, number(float64((n+1)*(1-n%2*2))))
	}
	table := new([circleSteps * 5 / 4][2]float64)
	twiceCos, before, sine := number(0).Add(series[0], series[0]), number(0), series[1]
	for i := 1; i <= circleSteps/4; i++ {
		hi, _ := sine.Float64()
		lo, _ := number(0).Sub(sine, number(hi)).Float64()
		table[i], table[circleSteps/2-i] = [2]float64{hi, lo}, [2]float64{hi, lo}
		before, sine = sine, before.Sub(number(0).Mul(twiceCos, sine), before)
	}
	for i := circleSteps / 2; i < len(table); i++ {
		table[i] = [2]float64{-table[i-circleSteps/2][0], -table[i-circleSteps/2][1]}
	}
	return table
})

// elementary returns a function of one float as the C library computes it.
func (b *builder) elementary(f libm.Func, x *ir.Value) *ir.Value {
	if f != libm.Sin && f != libm.Cos || runtime.GOOS != "linux" {
		return b.callLibm(f, x)
	}
	mulSub := func(x, y, z *ir.Value) *ir.Value { return b.Op(ir.FMulSub, x, y, z) }
	steps := b.Op(ir.FRoundEven, b.Op(ir.FMul, x, b.Float(1/stepAngle)))
	// The rest is -(overshoot + overshootLo); the first of them is exact.
	overshoot, overshootLo := mulSub(steps, b.Float(stepHi), x), b.Op(ir.FMul, steps, b.Float(stepLo))
	r := b.Op(ir.FAdd, overshoot, overshootLo)
	square := b.Op(ir.FMul, r, r)
	cosTail := b.Op(ir.FMul, square, mulSub(square, mulSub(square, b.Float(-1.0/720), b.Float(-1.0/24)), b.Float(0.5)))
	sinTail := mulSub(b.Op(ir.FMul, square, r), mulSub(square, b.Float(1.0/120), b.Float(1.0/6)), b.Op(ir.FNeg, overshootLo))

	index := b.Op(ir.FloatToInt, steps)
	if f == libm.Cos {
		index = b.OpInt(ir.Add, index, circleSteps/4)
	}
	index = b.OpInt(ir.Shl, b.OpInt(ir.And, index, circleSteps-1), 1)
	entry := func(step int32) precise {
		a := ir.Addr{Base: address(b, sines()), Index: index, Scale: 8, Offset: 16 * step}
		hi := b.Load(ir.Float64, ir.Immutable, a)
		a.Offset += 8
		return precise{hi, b.Load(ir.Float64, ir.Immutable, a)}
	}
	sine, cosine := entry(0), entry(circleSteps/4)
	slope := b.Op(ir.FNeg, cosine.hi)
	hi := b.fused(slope, overshoot, sine.hi)
	lost := mulSub(slope, overshoot, b.Op(ir.FSub, hi, sine.hi))
	tail := mulSub(sine.hi, cosTail, b.fused(cosine.hi, sinTail, mulSub(cosine.lo, r, sine.lo)))
	lo, size := b.Op(ir.FAdd, lost, tail), b.Op(ir.FAbs, hi)

	doubt := b.Op(ir.FMul, b.Select(b.Cmp(ir.Lt, size, b.Float(0.125)), size, b.Float(0.125)), b.Float(0x1p-56))
	// This covers the error in the step, and rules out any x above 2**24.
	doubt = b.fused(b.Op(ir.FMul, x, x), b.Float(0x1p-100), doubt)
	result := b.Op(ir.FAdd, hi, b.Op(ir.FAdd, lo, doubt))
	spread := b.Op(ir.FSub, result, b.Op(ir.FAdd, hi, b.Op(ir.FSub, lo, doubt)))
	return b.choose(b.Cmp(ir.Lt, spread, b.Op(ir.FMul, size, b.Float(0x1p-60))), ir.Then,
		func() words { return words{result} },
		func() words { return words{b.callLibm(f, b.Pin(x, b.Anchor()))} })[0]
}
