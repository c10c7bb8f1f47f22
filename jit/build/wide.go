package build

import (
	"math"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// Arithmetic that has been seen to leave 64 bits is not done at once. It builds an
// expression, and what consumes that decides how much of it to compute: a mask
// needs only the low word, and a remainder only 128 bits. So a hash or a modular
// product stays in registers. Anything else computes the whole int.
//
// Where paths meet, an expression that fits 128 bits becomes a pair (pairs.go).

// A wideExpr applies an operator to ints that are small, unsigned or wide.
type wideExpr struct {
	op   py.BinaryOp
	x, y val // y is from 0 to 63 for a shift, unless that moves a boxed x to the right
	// magnitude bounds the absolute value of the result.
	magnitude float64
	size      int // the number of operators
}

const maxWideSize = 8

// exactOps are the operators of an expression.
var exactOps = [...]func(x, y py.Value) py.Value{
	joinWords:   func(hi, lo py.Value) py.Value { return py.Int128(hi.Int(), lo.Bits) },
	py.FloorDiv: py.IntFloorDiv, py.Mod: py.IntMod,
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
	case v.isPair():
		return 0x1p127
	case v.kind == wide:
		return v.expr.magnitude
	}
	return math.Inf(1)
}

// fitsDouble reports whether two words hold v. The margin covers the rounding of magnitudes.
func (v val) fitsDouble() bool { return v.isPair() || v.magnitude() < 0x1.fp126 }

func (v val) size() int {
	if v.expr != nil {
		return v.expr.size
	}
	return 0
}

// asInt turns a bool into an int.
func (v val) asInt() val {
	if v.kind == boolean {
		return smallVal(v.x)
	}
	return v
}

// lazy returns x op y, computed at once only if it cannot be put off.
func (b *builder) lazy(op py.BinaryOp, x, y val) val {
	x, y = x.asInt(), y.asInt()
	if x.size()+y.size() >= maxWideSize && x.fitsDouble() && y.fitsDouble() && op != py.LShift && op != py.RShift {
		x, y = pairVal(b.double(x)), pairVal(b.double(y))
	}
	e := &wideExpr{op: op, x: x, y: y, size: x.size() + y.size() + 1}
	if !x.inWords() || !y.inWords() || e.size > maxWideSize || op == py.RShift && !x.fitsDouble() {
		return b.callGo(ir.NoEffects, exactOps[op], x, y).exactInt()
	}
	shift, constant := y.intConst()
	switch op {
	case py.Add, py.Sub:
		e.magnitude = x.magnitude() + y.magnitude()
	case py.Mul:
		e.magnitude = x.magnitude() * y.magnitude()
	case py.LShift:
		if !constant {
			shift = 63
		}
		e.magnitude = math.Ldexp(x.magnitude(), int(shift))
	case py.RShift:
		e.magnitude = math.Ldexp(x.magnitude(), -int(shift)) + 1
	default:
		e.magnitude = 4 * max(x.magnitude(), y.magnitude())
	}
	v := val{kind: wide, typ: py.IntType, expr: e}
	if !v.fitsDouble() && x.fitsDouble() && y.fitsDouble() && (b.staysDouble() || op >= py.RShift) {
		return b.checkedPair(v)
	}
	return v
}

// wideBinary is intBinary for operands that are not both small.
func (b *builder) wideBinary(op py.BinaryOp, x, y operand) val {
	if x.val, y.val = x.asInt(), y.asInt(); op == py.TrueDiv {
		return b.wideRatio(x, y)
	}
	if op == py.Mod && isPowerOfTwo(y.known()) && py.IntBitLen(y.known()) <= 65 {
		op, y = py.And, operand{b.constant(py.IntSub(y.known(), py.Int(1))), &profile.Operand{}}
	}
	if op == py.And {
		if masked := b.mask(x, y); masked.kind != unbound {
			return masked
		}
		if masked := b.mask(y, x); masked.kind != unbound {
			return masked
		}
	}
	if divides := op == py.Mod || op == py.FloorDiv; b.staysDouble() && x.modest() && y.modest() && (!divides || isWord(y)) {
		x, y = b.unboxed(x), b.unboxed(y)
	}
	switch n, constant := y.intConst(); op {
	case py.Or, py.Xor:
		if isWord(x) && isWord(y) {
			return unsignedVal(b.Op(wrappingOps[op], b.unsignedWord(x.val), b.unsignedWord(y.val)))
		}
	case py.LShift, py.RShift:
		switch {
		case !y.isSmall():
			return val{}
		case op == py.RShift && x.inWords() && x.fitsDouble() && constant && n >= 64:
			return smallVal(b.OpInt(ir.Sar, b.double(x.val).hi, min(n-64, 63)))
		case !x.inWords() || constant && n >= 64 || !constant && x.x != nil && x.x.IsConst() && b.site().Result.Ints()&profile.Big != 0:
			if b.guard(b.CmpInt(ir.ULt, y.x, maxCalledShift)); op == py.RShift && !x.inWords() && b.overflows() {
				// Picking bits out of a long int need not copy the rest of it.
				return val{kind: wide, typ: py.IntType, expr: &wideExpr{op, x.val, y.val, math.Inf(1), maxWideSize}}
			}
			return b.callGo(ir.Allocates, exactOps[op], x, smallVal(y.x)).exactInt()
		}
		if b.guard(b.CmpInt(ir.ULt, y.x, 64)); op == py.RShift && x.kind == unsigned {
			if constant && n > 0 {
				return smallVal(b.Op(ir.Shr, x.x, y.x))
			}
			return unsignedVal(b.Op(ir.Shr, x.x, y.x))
		}
	case py.Mod, py.FloorDiv:
		if result := b.wideDivide(op, x, y); result.kind != unbound {
			return result
		}
		divisor := b.concrete(y.val)
		return b.callGo(ir.Allocates, exactOps[op], x, b.nonZero(divisor)).exactInt()
	case py.Pow:
		return b.unrolledPower(x, y)
	case py.MatMul:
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

// maxCalledShift bounds the shifts that are too small to run out of memory.
const maxCalledShift = 1 << 30

// nonZero guards that a concrete int is not 0, and returns it boxed, available only after that.
func (b *builder) nonZero(v val) val {
	ptr, bits := b.box(v)
	token := b.guard(b.Op(ir.Or, b.CmpInt(ir.Ne, bits, 0), b.Cmp(ir.Ne, ptr, address(b, &py.IntTag))))
	return val{kind: dynamic, typ: py.IntType, x: ptr, y: b.Pin(bits, token)}
}

func isPowerOfTwo(k py.Value) bool {
	return !k.IsZero() && k.Type() == py.IntType && py.IntSign(k) > 0 && py.IntAnd(k, py.IntSub(k, py.Int(1))) == py.Int(0)
}

// wideRatio returns x / y.
func (b *builder) wideRatio(x, y operand) val {
	if k := y.known(); isPowerOfTwo(k) && py.IntBitLen(k) < 900 && x.inWords() && x.fitsDouble() {
		return floatVal(b.Op(ir.FMul, b.real(x.val), b.Float(math.Ldexp(1, 1-py.IntBitLen(k)))))
	}
	if x.inWords() && y.inWords() && x.fitsDouble() && y.fitsDouble() {
		p, q := b.double(x.val), b.double(y.val)
		return floatVal(b.finite(b.callGo(ir.NoEffects, py.Int128Ratio, p.hi, p.lo, q.hi, q.lo).word()))
	}
	return val{}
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
	case e == nil:
		return v.x
	case e.op == py.LShift:
		return b.Op(ir.Shl, b.low(e.x), e.y.x)
	case e.op == py.RShift && !e.x.inWords():
		return b.callGo(ir.Allocates, py.IntBitsAt, e.x, e.y.x).word()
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
	} else if v.isPair() {
		return double{v.y, v.x}
	} else if v.kind != wide {
		return double{b.OpInt(ir.Sar, v.x, 63), v.x}
	}
	e := v.expr
	if e.op == py.Mul && e.x.isSmall() && e.y.isSmall() {
		return double{b.Op(ir.MulHiS, e.x.x, e.y.x), b.Op(ir.Mul, e.x.x, e.y.x)}
	}
	x, y := b.double(e.x), b.double(e.y)
	switch n, constant := e.y.intConst(); {
	case e.op == py.Add:
		lo := b.Op(ir.Add, x.lo, y.lo)
		return double{b.Op(ir.Add, b.Op(ir.Add, x.hi, y.hi), b.Cmp(ir.ULt, lo, x.lo)), lo}
	case e.op == py.Sub:
		return double{b.Op(ir.Sub, b.Op(ir.Sub, x.hi, y.hi), b.Cmp(ir.ULt, x.lo, y.lo)), b.Op(ir.Sub, x.lo, y.lo)}
	case e.op == py.Mul:
		cross := b.Op(ir.Add, b.Op(ir.Mul, x.hi, y.lo), b.Op(ir.Mul, x.lo, y.hi))
		return double{b.Op(ir.Add, b.Op(ir.MulHiU, x.lo, y.lo), cross), b.Op(ir.Mul, x.lo, y.lo)}
	case e.op == py.LShift && !constant: // shifting in two steps makes a count of 0 work
		carried := b.Op(ir.Shr, b.OpInt(ir.Shr, x.lo, 1), b.Op(ir.Not, y.lo))
		return double{b.Op(ir.Or, b.Op(ir.Shl, x.hi, y.lo), carried), b.Op(ir.Shl, x.lo, y.lo)}
	case e.op == py.RShift && !constant:
		carried := b.Op(ir.Shl, b.OpInt(ir.Shl, x.hi, 1), b.Op(ir.Not, y.lo))
		return double{b.Op(ir.Sar, x.hi, y.lo), b.Op(ir.Or, b.Op(ir.Shr, x.lo, y.lo), carried)}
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
	if !isWord(y) || !x.inWords() || op == py.Mod && !reducible(x.val) || op == py.FloorDiv && !x.fitsDouble() {
		return val{}
	}
	m := b.unsignedWord(y.val)
	m = b.Pin(m, b.guard(b.CmpInt(ir.Ne, m, 0)))
	if op == py.Mod {
		return like(y.val, b.remainder(x.val, m))
	}
	d := b.double(x.val)
	if x.kind != unsigned && b.overflows() {
		b.guard(b.CmpInt(ir.Ge, d.hi, 0))
		return pairVal(b.longDivide(d, m))
	}
	quotient := b.Op(ir.UDiv128, b.Pin(d.hi, b.guard(b.Cmp(ir.ULt, d.hi, m))), d.lo, m)
	if x.kind == unsigned {
		return unsignedVal(quotient)
	}
	return smallVal(b.unsignedWord(smallVal(quotient)))
}

// longDivide returns d // m, for a d that is not negative and a word m that is not 0.
func (b *builder) longDivide(d double, m *ir.Value) double {
	return double{b.Op(ir.UDiv, d.hi, m), b.Op(ir.UDiv128, b.Op(ir.URem, d.hi, m), d.lo, m)}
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
