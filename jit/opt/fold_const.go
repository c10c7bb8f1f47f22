package opt

import (
	"math"
	"math/bits"

	"github.com/krait-lang/krait/jit/ir"
)

// evaluate returns the constant result of v, or nil if an operand is not
// constant or v would exit.
func (f Folder) evaluate(v *ir.Value) *ir.Value {
	if len(v.Args) == 0 || len(v.Args) > 2 {
		return nil
	}
	x, y := v.Args[0].Unpinned(), v.Args[len(v.Args)-1].Unpinned()
	if !x.IsConst() || !y.IsConst() {
		return nil
	}
	if x.Type == ir.F64 {
		return f.evaluateFloat(v, x.Float(), y.Float())
	}
	a, b := x.Bits(), y.Bits()
	switch v.Op {
	case ir.Cmp:
		return f.Bool(holds(v.Cond, a, b))
	case ir.AddOverflows, ir.SubOverflows, ir.MulOverflows:
		_, fits := exact(v.Op, a, b)
		return f.Bool(!fits)
	case ir.IntToFloat:
		return f.Float(float64(a))
	case ir.BitsToFloat:
		return f.Float(math.Float64frombits(uint64(a)))
	}
	if n, ok := evaluateInt(v.Op, a, b); ok {
		return f.Int(n)
	}
	return nil
}

func evaluateInt(op ir.Op, a, b int64) (n int64, ok bool) {
	switch op {
	case ir.Add, ir.Sub, ir.Mul:
		n, _ = exact(op, a, b)
	case ir.AddChecked, ir.SubChecked, ir.MulChecked:
		return exact(op, a, b)
	case ir.Neg:
		n = -a
	case ir.Not:
		n = ^a
	case ir.And:
		n = a & b
	case ir.Or:
		n = a | b
	case ir.Xor:
		n = a ^ b
	case ir.Shl:
		n = a << (b & 63)
	case ir.Sar:
		n = a >> (b & 63)
	case ir.Shr:
		n = int64(uint64(a) >> (b & 63))
	case ir.Clz:
		n = int64(bits.LeadingZeros64(uint64(a)))
	case ir.UDiv, ir.FloorDiv:
		return a / max(b, 1), a >= 0 && b > 0
	case ir.URem, ir.FloorMod:
		return a % max(b, 1), a >= 0 && b > 0
	default:
		return 0, false
	}
	return n, true
}

// exact applies an addition, subtraction or multiplication of any form. It
// returns the wrapped result, and whether that is the true one.
func exact(op ir.Op, a, b int64) (n int64, fits bool) {
	switch op {
	case ir.Add, ir.AddChecked, ir.AddOverflows:
		n = a + b
		return n, (n > a) == (b > 0)
	case ir.Sub, ir.SubChecked, ir.SubOverflows:
		n = a - b
		return n, (n < a) == (b > 0)
	}
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	signedHi := int64(hi) - a>>63&b - b>>63&a
	return int64(lo), signedHi == int64(lo)>>63
}

func (f Folder) evaluateFloat(v *ir.Value, a, b float64) *ir.Value {
	switch v.Op {
	case ir.FAdd:
		return f.Float(a + b)
	case ir.FSub:
		return f.Float(a - b)
	case ir.FMul:
		return f.Float(a * b)
	case ir.FDiv:
		return f.Float(a / b)
	case ir.FNeg:
		return f.Float(-a)
	case ir.FAbs:
		return f.Float(math.Abs(a))
	case ir.FSqrt:
		return f.Float(math.Sqrt(a))
	case ir.FloatToBits:
		return f.Int(int64(math.Float64bits(a)))
	case ir.FCmp:
		if v.Cond >= ir.NotLt {
			return f.Bool(!ordered(v.Cond.Negate(ir.FCmp), a, b))
		}
		return f.Bool(ordered(v.Cond, a, b))
	}
	return nil
}

func holds(c ir.Cond, a, b int64) bool {
	if isUnsigned(c) {
		return ordered(signed(c), uint64(a), uint64(b))
	}
	return ordered(c, a, b)
}

func isUnsigned(c ir.Cond) bool { return ir.ULt <= c && c <= ir.UGe }

// signed returns the signed counterpart of an unsigned relation.
func signed(c ir.Cond) ir.Cond { return c - ir.ULt + ir.Lt }

func ordered[T int64 | uint64 | float64](c ir.Cond, a, b T) bool {
	switch c {
	case ir.Eq:
		return a == b
	case ir.Ne:
		return a != b
	case ir.Lt:
		return a < b
	case ir.Le:
		return a <= b
	case ir.Gt:
		return a > b
	}
	return a >= b
}
