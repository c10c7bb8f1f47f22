package build

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// overflows reports whether the instruction has had a result beyond int64.
func (b *builder) overflows() bool { return b.site().Result.Ints()&(profile.Unsigned|profile.Big) != 0 }

var (
	checkedOps  = [py.NumBinaryOps]ir.Op{py.Add: ir.AddChecked, py.Sub: ir.SubChecked, py.Mul: ir.MulChecked}
	wrappingOps = [py.NumBinaryOps]ir.Op{py.Add: ir.Add, py.Sub: ir.Sub, py.Mul: ir.Mul, py.And: ir.And, py.Or: ir.Or, py.Xor: ir.Xor}
)

// intBinary applies an operator to two ints. It returns an unbound val if the slot must.
func (b *builder) intBinary(op py.BinaryOp, x, y operand) val {
	if !x.isSmall() || !y.isSmall() {
		return b.wideBinary(op, x, y)
	}
	switch op {
	case py.Add, py.Sub, py.Mul:
		if b.overflows() {
			return b.lazy(op, x.val, y.val)
		}
		return smallVal(b.checked(checkedOps[op], x.x, y.x))
	case py.And, py.Or, py.Xor:
		if x.kind == boolean && y.kind == boolean {
			return boolVal(b.Op(wrappingOps[op], x.x, y.x))
		}
		return smallVal(b.Op(wrappingOps[op], x.x, y.x))
	case py.FloorDiv, py.Mod:
		return smallVal(b.divide(op, x, y))
	case py.TrueDiv:
		b.guard(b.CmpInt(ir.Ne, y.x, 0))
		return floatVal(b.Op(ir.FDiv, b.exactFloat(x.val), b.exactFloat(y.val)))
	case py.LShift:
		return b.shiftLeft(x.val, y.val)
	case py.RShift:
		b.guard(b.CmpInt(ir.ULt, y.x, 64))
		return smallVal(b.Op(ir.Sar, x.x, y.x))
	case py.Pow:
		return b.intPower(x, y)
	}
	return val{}
}

// divide returns x // y or x % y for small ints.
func (b *builder) divide(op py.BinaryOp, x, y operand) *ir.Value {
	divisor := y.x
	if y.nonNegative() {
		divisor = b.Pin(divisor, b.guard(b.CmpInt(ir.Gt, divisor, 0)))
		if d, constant := y.intConst(); x.nonNegative() && (!constant || d&(d-1) != 0) {
			b.guard(b.CmpInt(ir.Ge, x.x, 0)) // which spares the correction for rounding down
		}
	} else {
		// Dividing by -1 can overflow, and is left to the slot along with 0.
		divisor = b.Pin(divisor, b.guard(b.CmpInt(ir.UGt, b.OpInt(ir.Add, divisor, 1), 1)))
	}
	if op == py.Mod {
		return b.Op(ir.FloorMod, x.x, divisor)
	}
	return b.Op(ir.FloorDiv, x.x, divisor)
}

func (b *builder) shiftLeft(x, count val) val {
	n, constant := count.intConst()
	if b.overflows() {
		if !constant || n < 0 || n >= 64 {
			return val{}
		}
		return b.lazy(py.LShift, x, count)
	}
	if constant && 0 <= n && n < 63 {
		return smallVal(b.checked(ir.MulChecked, x.x, b.Int(1<<n)))
	}
	b.guard(b.CmpInt(ir.ULt, count.x, 63))
	if m, ok := x.intConst(); ok && m == 1 {
		return smallVal(b.Op(ir.Shl, x.x, count.x))
	}
	return smallVal(b.checked(ir.MulChecked, x.x, b.Op(ir.Shl, b.Int(1), count.x)))
}

// maxUnrolledPower is the largest constant exponent that becomes multiplications.
const maxUnrolledPower = 5

func (b *builder) intPower(x, y operand) val {
	if n, constant := y.intConst(); constant && 1 <= n && n <= maxUnrolledPower {
		power := operand{val: smallVal(x.x)}
		for ; n > 1; n-- {
			power.val = b.intBinary(py.Mul, power, x)
		}
		return power.val
	}
	if b.overflows() || !y.nonNegative() {
		return val{}
	}
	switch base, _ := x.intConst(); base {
	case 2:
		return b.shiftLeft(b.intVal(1), y.val)
	case -1:
		b.guard(b.CmpInt(ir.Ge, y.x, 0))
		return smallVal(b.Op(ir.Sub, b.Int(1), b.OpInt(ir.Shl, b.OpInt(ir.And, y.x, 1), 1)))
	}
	b.guard(b.CmpInt(ir.Ge, y.x, 0))
	r := b.callGo(ir.NoEffects, py.PowInt64, x.x, y.x)
	power := r.word()
	b.guard(r.word())
	return smallVal(power)
}

// exactFloat converts a val for which isReal holds, and guards that nothing is lost.
func (b *builder) exactFloat(v val) *ir.Value {
	const exactBelow = 1 << 53
	if v.kind == small {
		b.guard(b.CmpInt(ir.ULe, b.OpInt(ir.Add, v.x, exactBelow), 2*exactBelow))
	}
	return b.toFloat(v)
}

func (b *builder) compareInts(c ir.Cond, x, y val) *ir.Value {
	if x.isSmall() && y.isSmall() {
		return b.Cmp(c, x.x, y.x)
	}
	if !x.fitsDouble() || !y.fitsDouble() {
		return b.CmpInt(c, b.callGo(ir.NoEffects, py.IntCompare, x, y).word(), 0)
	}
	p, q := b.double(x), b.double(y)
	lowCond := c
	if c != ir.Eq && c != ir.Ne {
		lowCond += ir.ULt - ir.Lt
	}
	if k := y.known(); x.isSmall() && k.P == &py.UintTag {
		return b.CmpInt(c, b.Int(0), 1)
	}
	return b.CmpInt(ir.Ne, b.Select(b.Cmp(ir.Eq, p.hi, q.hi), b.Cmp(lowCond, p.lo, q.lo), b.Cmp(c, p.hi, q.hi)), 0)
}

// abs returns the magnitude of a small int.
func (b *builder) abs(x *ir.Value) *ir.Value {
	return b.Select(b.CmpInt(ir.Lt, x, 0), b.checked(ir.SubChecked, b.Int(0), x), x)
}
