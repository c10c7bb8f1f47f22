package build

import (
	"math"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// Arithmetic that has been seen to leave 64 bits is not done at once. It builds an
// expression, and what consumes that decides how much of it to compute: a mask
// needs only the low word, and a remainder only 128 bits. So a hash or a modular
// product stays in registers. Anything else computes the whole int.

// A wideExpr applies an operator to ints that are small, unsigned or wide.
type wideExpr struct {
	op   py.BinaryOp
	x, y val // y is a constant below 64 for a shift
	// magnitude bounds the absolute value of the result.
	magnitude float64
	size      int // the number of operators
}

const maxWideSize = 8

// exactOps are the operators of an expression.
var exactOps = [py.NumBinaryOps]func(x, y py.Value) py.Value{
	py.Add: py.IntAdd, py.Sub: py.IntSub, py.Mul: py.IntMul, py.And: py.IntAnd, py.Or: py.IntOr, py.Xor: py.IntXor,
	py.LShift: func(x, n py.Value) py.Value { return py.IntLShift(x, int(n.Int())) },
	py.RShift: func(x, n py.Value) py.Value { return py.IntRShift(x, int(n.Int())) },
}

// inWords reports whether v is an int that the graph holds unboxed.
func (v val) inWords() bool { return v.isSmall() || v.kind == unsigned || v.kind == wide }

func (v val) magnitude() float64 {
	switch n, constant := v.intConst(); {
	case constant:
		return math.Abs(float64(n))
	case v.isSmall():
		return 0x1p63
	case v.kind == unsigned:
		return 0x1p64
	case v.kind == wide:
		return v.expr.magnitude
	}
	return math.Inf(1)
}

// fitsDouble reports whether two words hold v. The margin covers the rounding of magnitudes.
func (v val) fitsDouble() bool { return v.magnitude() < 0x1.fp126 }

func (v val) size() int {
	if v.kind == wide {
		return v.expr.size
	}
	return 0
}

// lazy returns x op y, computed at once only if it cannot be put off.
func (b *builder) lazy(op py.BinaryOp, x, y val) val {
	for _, v := range []*val{&x, &y} {
		if v.kind == boolean {
			*v = smallVal(v.x)
		}
	}
	e := &wideExpr{op: op, x: x, y: y, size: x.size() + y.size() + 1}
	if !x.inWords() || !y.inWords() || e.size > maxWideSize || op == py.RShift && !x.fitsDouble() {
		return b.callGo(ir.NoEffects, exactOps[op], x, y).exactInt()
	}
	switch n, _ := y.intConst(); op {
	case py.Add, py.Sub:
		e.magnitude = x.magnitude() + y.magnitude()
	case py.Mul:
		e.magnitude = x.magnitude() * y.magnitude()
	case py.LShift:
		e.magnitude = math.Ldexp(x.magnitude(), int(n))
	case py.RShift:
		e.magnitude = math.Ldexp(x.magnitude(), -int(n)) + 1
	default:
		e.magnitude = 4 * max(x.magnitude(), y.magnitude())
	}
	return val{kind: wide, typ: py.IntType, expr: e}
}

// wideBinary is intBinary for operands that are not both small.
func (b *builder) wideBinary(op py.BinaryOp, x, y operand) val {
	switch n, constant := y.intConst(); op {
	case py.And:
		if masked := b.mask(x, y); masked.kind != unbound {
			return masked
		}
		if masked := b.mask(y, x); masked.kind != unbound {
			return masked
		}
	case py.Or, py.Xor:
		if isWord(x) && isWord(y) {
			return unsignedVal(b.Op(wrappingOps[op], b.unsignedWord(x.val), b.unsignedWord(y.val)))
		}
	case py.RShift:
		if x.kind == unsigned && y.isSmall() {
			b.guard(b.CmpInt(ir.ULt, y.x, 64))
			if constant && n > 0 {
				return smallVal(b.Op(ir.Shr, x.x, y.x))
			}
			return unsignedVal(b.Op(ir.Shr, x.x, y.x))
		}
		fallthrough
	case py.LShift:
		if !constant || n < 0 || n >= 64 {
			return val{}
		}
	case py.Mod, py.FloorDiv:
		return b.wideDivide(op, x, y)
	case py.TrueDiv, py.Pow, py.MatMul:
		return val{}
	}
	result := b.lazy(op, x.val, y.val)
	if result.kind == wide && !b.overflows() && result.fitsDouble() {
		d := b.double(result)
		b.guard(b.fitsSmall(d))
		return smallVal(d.lo)
	}
	return result
}

// isWord reports whether o is expected to be from 0 to 2**64 - 1.
func isWord(o operand) bool { return o.kind == unsigned || o.isSmall() && o.nonNegative() }

// unsignedWord returns the word of an operand for which isWord holds.
func (b *builder) unsignedWord(v val) *ir.Value {
	if v.kind != unsigned {
		b.guard(b.CmpInt(ir.Ge, v.x, 0))
	}
	return v.x
}

// like returns x, which is less than the word limit, as the same kind of int.
func like(limit val, x *ir.Value) val {
	if limit.kind == unsigned {
		return unsignedVal(x)
	}
	return smallVal(x)
}

// mask returns x & m if m is a word.
func (b *builder) mask(x, m operand) val {
	if !isWord(m) {
		return val{}
	}
	return like(m.val, b.Op(ir.And, b.low(x.val), b.unsignedWord(m.val)))
}

// low returns the low word of an int's two's complement.
func (b *builder) low(v val) *ir.Value {
	switch e := v.expr; {
	case !v.inWords():
		return b.callGo(ir.NoEffects, py.IntLow64, v).word()
	case v.kind != wide:
		return v.x
	case e.op == py.LShift:
		return b.Op(ir.Shl, b.low(e.x), e.y.x)
	case e.op == py.RShift:
		return b.double(v).lo
	default:
		return b.Op(wrappingOps[e.op], b.low(e.x), b.low(e.y))
	}
}

// A double is a signed int of two words.
type double struct{ hi, lo *ir.Value }

func (b *builder) fitsSmall(d double) *ir.Value { return b.Cmp(ir.Eq, d.hi, b.OpInt(ir.Sar, d.lo, 63)) }

// double computes an int modulo 2**128, which is exact if fitsDouble holds.
func (b *builder) double(v val) double {
	if v.kind == unsigned {
		return double{b.Int(0), v.x}
	} else if v.kind != wide {
		return double{b.OpInt(ir.Sar, v.x, 63), v.x}
	}
	e := v.expr
	if e.op == py.Mul && e.x.isSmall() && e.y.isSmall() {
		return double{b.Op(ir.MulHiS, e.x.x, e.y.x), b.Op(ir.Mul, e.x.x, e.y.x)}
	}
	x, y := b.double(e.x), b.double(e.y)
	switch n, _ := e.y.intConst(); {
	case e.op == py.Add:
		lo := b.Op(ir.Add, x.lo, y.lo)
		return double{b.Op(ir.Add, b.Op(ir.Add, x.hi, y.hi), b.Cmp(ir.ULt, lo, x.lo)), lo}
	case e.op == py.Sub:
		return double{b.Op(ir.Sub, b.Op(ir.Sub, x.hi, y.hi), b.Cmp(ir.ULt, x.lo, y.lo)), b.Op(ir.Sub, x.lo, y.lo)}
	case e.op == py.Mul:
		cross := b.Op(ir.Add, b.Op(ir.Mul, x.hi, y.lo), b.Op(ir.Mul, x.lo, y.hi))
		return double{b.Op(ir.Add, b.Op(ir.MulHiU, x.lo, y.lo), cross), b.Op(ir.Mul, x.lo, y.lo)}
	case (e.op == py.LShift || e.op == py.RShift) && n == 0:
		return x
	case e.op == py.LShift:
		return double{b.Op(ir.Or, b.OpInt(ir.Shl, x.hi, n), b.OpInt(ir.Shr, x.lo, 64-n)), b.OpInt(ir.Shl, x.lo, n)}
	case e.op == py.RShift:
		return double{b.OpInt(ir.Sar, x.hi, n), b.Op(ir.Or, b.OpInt(ir.Shr, x.lo, n), b.OpInt(ir.Shl, x.hi, 64-n))}
	}
	return double{b.Op(wrappingOps[e.op], x.hi, y.hi), b.Op(wrappingOps[e.op], x.lo, y.lo)}
}

// compute returns the whole of a wide int, boxed.
func (b *builder) compute(v val) val {
	e := v.expr
	if !v.fitsDouble() {
		return b.callGo(ir.NoEffects, exactOps[e.op], b.computeLeaf(e.x), b.computeLeaf(e.y)).exactInt()
	}
	d := b.double(v)
	boxed := b.choose(b.fitsSmall(d), ir.Either,
		func() words { return words{address(b, &py.IntTag), d.lo} },
		func() words {
			big := b.callGo(ir.NoEffects, py.Int128, d.hi, d.lo).value()
			return words{big.x, big.y}
		})
	return val{kind: dynamic, typ: py.IntType, x: boxed[0], y: boxed[1]}
}

func (b *builder) wideDivide(op py.BinaryOp, x, y operand) val {
	if k := y.known(); op == py.Mod && !k.IsZero() && y.kind == object && py.IntCompare(k, py.Uint128(1, 0)) == 0 {
		return unsignedVal(b.low(x.val))
	}
	if !isWord(y) {
		return val{}
	}
	if k := y.known(); op == py.Mod && k.Bits != 0 && k.Bits&(k.Bits-1) == 0 {
		return smallVal(b.OpInt(ir.And, b.low(x.val), int64(k.Bits-1)))
	}
	if !x.inWords() || op == py.Mod && !reducible(x.val) || op == py.FloorDiv && x.kind == wide && (!x.fitsDouble() || b.overflows()) {
		return val{}
	}
	m := b.unsignedWord(y.val)
	m = b.Pin(m, b.guard(b.CmpInt(ir.Ne, m, 0)))
	if op == py.Mod {
		return like(y.val, b.remainder(x.val, m))
	}
	d := b.double(x.val)
	quotient := b.Op(ir.UDiv128, b.Pin(d.hi, b.guard(b.Cmp(ir.ULt, d.hi, m))), d.lo, m)
	if x.kind == unsigned {
		return unsignedVal(quotient)
	}
	return smallVal(b.unsignedWord(smallVal(quotient)))
}

// reducible reports whether remainder can handle v.
func reducible(v val) bool {
	e := v.expr
	return v.fitsDouble() || (e.op == py.Add || e.op == py.Sub || e.op == py.Mul) && reducible(e.x) && reducible(e.y)
}

// remainder returns v % m for a word m that is not 0.
func (b *builder) remainder(v val, m *ir.Value) *ir.Value {
	if v.kind == unsigned {
		return b.Op(ir.URem, v.x, m)
	}
	if !v.fitsDouble() {
		e := v.expr
		x, y := unsignedVal(b.remainder(e.x, m)), unsignedVal(b.remainder(e.y, m))
		if e.op != py.Mul {
			return b.remainder(b.lazy(e.op, x, y), m)
		}
		return b.Op(ir.URem128, b.Op(ir.MulHiU, x.x, y.x), b.Op(ir.Mul, x.x, y.x), m)
	}
	// The value is hi * 2**64 + lo, so hi may be reduced first. It usually is already.
	d := b.double(v)
	hi := b.choose(b.Op(ir.And, b.CmpInt(ir.Ge, d.hi, 0), b.Cmp(ir.ULt, d.hi, m)), ir.Either,
		func() words { return words{b.Pin(d.hi, b.Anchor())} },
		func() words {
			sign := b.OpInt(ir.Sar, d.hi, 63)
			r := b.Op(ir.URem, b.Op(ir.Xor, d.hi, sign), m)
			return words{b.Op(ir.Add, b.Op(ir.Xor, r, sign), b.Op(ir.And, m, sign))}
		})[0]
	return b.Op(ir.URem128, hi, d.lo, m)
}
