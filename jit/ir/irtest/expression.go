package irtest

import (
	"math"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

var (
	edgeInts = []int64{
		0, 1, -1, 2, 3, 5, 8, 9, 63, 64, 127, 128, 255, 4095, 4096, -4096, 0xffff, 0x12345, 0xfff000, -0x10001,
		math.MaxInt32, math.MinInt32, 1 << 31, 1<<32 - 1, 1 << 32, 0xdeadbeef, 0x5555555555555555,
		0x123456789abcdef, math.MaxInt64, math.MinInt64,
	}
	edgeFloats = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, 2.5, -3.5, 0.1, 1e300, 5e-324, math.Inf(1), math.NaN()}
)

func (g *generator) operand(t ir.Type) *ir.Value {
	switch {
	case !g.oneIn(4):
		return pick(g, g.vars[t]...)
	case t == ir.I64:
		return g.Int(pick(g, edgeInts...))
	case t == ir.F64:
		return g.Float(pick(g, edgeFloats...))
	}
	return g.Pointer(unsafe.Pointer(&Cell{N: g.rand.Int64N(1000)}))
}

func (g *generator) masked(mask int64) *ir.Value { return g.Op(ir.And, g.operand(ir.I64), g.Int(mask)) }

// number returns x, or 0 in place of a NaN.
func (g *generator) number(x *ir.Value) *ir.Value { return g.Select(g.Cmp(ir.Eq, x, x), x, g.Float(0)) }

func (g *generator) condition(depth int) *ir.Value {
	x := func(t ir.Type) *ir.Value { return g.expression(t, depth) }
	switch g.rand.IntN(8) {
	case 0:
		return x(ir.I64)
	case 1:
		return g.Op(pick(g, ir.AddOverflows, ir.SubOverflows, ir.MulOverflows), x(ir.I64), x(ir.I64))
	case 2:
		return g.Cmp(pick(g, ir.Eq, ir.Ne), g.Op(ir.And, x(ir.I64), x(ir.I64)), g.Int(0))
	case 3:
		return g.Cmp(pick(g, ir.Eq, ir.Ne), x(ir.Ptr), x(ir.Ptr))
	case 4, 5:
		c := pick(g, ir.Eq, ir.Lt, ir.Le, ir.Gt, ir.Ge)
		return g.Cmp(pick(g, c, c.Negate(ir.FCmp)), x(ir.F64), x(ir.F64))
	}
	return g.Cmp(ir.Cond(g.rand.IntN(int(ir.NotLt))), x(ir.I64), x(ir.I64))
}

func (g *generator) expression(t ir.Type, depth int) *ir.Value {
	switch n := g.rand.IntN(10); {
	case depth == 0 || n < 2:
		return g.operand(t)
	case n < 4:
		return g.Load(g.place(t))
	case n < 5 || t == ir.Ptr:
		return g.Select(g.condition(depth-1), g.expression(t, depth-1), g.expression(t, depth-1))
	case t == ir.F64:
		return g.float(depth - 1)
	}
	return g.integer(depth - 1)
}

func (g *generator) integer(depth int) *ir.Value {
	x, y := g.expression(ir.I64, depth), g.expression(ir.I64, depth)
	switch g.rand.IntN(14) {
	case 0:
		return g.Op(pick(g, ir.Neg, ir.Not, ir.Clz, ir.Popcount), x)
	case 1:
		c := g.condition(depth)
		return pick(g, c, g.Select(c, c, y))
	case 2, 3:
		if y.Op != ir.ConstInt || y.Aux == 0 || y.Aux == -1 {
			y = g.Select(g.Cmp(ir.ULe, g.Op(ir.Add, y, g.Int(1)), g.Int(1)), g.Int(7), y)
		}
		if g.oneIn(3) {
			return g.Op(pick(g, ir.UDiv128, ir.URem128), g.Op(ir.URem, g.operand(ir.I64), y), x, y)
		}
		return g.Op(pick(g, ir.Div, ir.Rem, ir.UDiv, ir.URem, ir.FloorDiv, ir.FloorMod), x, y)
	case 4:
		f := g.expression(ir.F64, depth)
		small := g.Select(g.Cmp(ir.Lt, g.Op(ir.FAbs, f), g.Float(1e18)), f, g.Float(-7.5))
		return pick(g, g.Op(ir.FloatToInt, small), g.Op(ir.FloatToBits, g.number(f)))
	case 5:
		return g.Load(ir.Int64, ir.Immutable, ir.At(g.Pin(g.expression(ir.Ptr, depth), g.Anchor()), 0))
	case 6:
		address := func() *ir.Value { return g.Op(ir.PtrToInt, pick(g, g.vars[ir.Ptr]...)) }
		return g.Cmp(ir.Eq, address(), address())
	case 7, 8:
		return g.Op(pick(g, ir.Shl, ir.Sar, ir.Shr, ir.MulHiU, ir.MulHiS), x, y)
	}
	return g.Op(pick(g, ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor), x, y)
}

func (g *generator) float(depth int) *ir.Value {
	x, y := g.expression(ir.F64, depth), g.expression(ir.F64, depth)
	switch g.rand.IntN(8) {
	case 0:
		return g.Op(pick(g, ir.IntToFloat, ir.IntToFloat, ir.BitsToFloat), g.expression(ir.I64, depth))
	case 1, 2:
		return g.Op(pick(g, ir.FNeg, ir.FAbs, ir.FSqrt, ir.FFloor, ir.FCeil, ir.FTrunc, ir.FRoundEven), x)
	case 3:
		return g.Op(ir.FMulSub, x, y, g.operand(ir.F64))
	case 4:
		return g.Select(g.Cmp(pick(g, ir.Lt, ir.Gt, ir.Ge), x, y), x, y)
	}
	return g.Op(pick(g, ir.FAdd, ir.FSub, ir.FMul, ir.FDiv), x, y)
}
