package objects

import (
	"math"
	"math/bits"
)

// Boxed is an instance of a subclass of int or float.
type Boxed struct {
	Header
	V Value // the exact int or float
}

// IntType is int.
//
//krait:type Value
var IntType = &Type{
	Name:  "int",
	Doc:   "int(x=0)\nint(x, base=10)\n\nAn integer of any size, made from a number or parsed from text.",
	Flags: Subclassable | MatchSelf,
}

// box returns the exact int or float v as an instance of typ, which is v's type or a subclass.
func box(typ *Type, v Value) Value {
	if typ == v.Type() {
		return v
	}
	b := Alloc[Boxed](typ)
	b.V = v
	return b.Value()
}

// exactInts unboxes the operands of a slot and reports whether both are ints.
func exactInts(a, b Value) (Value, Value, bool) {
	if a.Type() == IntType && b.Type() == IntType {
		return a, b, true
	}
	a, b = Unbox(a), Unbox(b)
	return a, b, a.Type() == IntType && b.Type() == IntType
}

//krait:new int(x=?, /, base=?)
func intNew(t *Thread, typ *Type, x, base Value) (Value, error) {
	n, err := Int(0), error(nil)
	switch {
	case typ == BoolType:
		err = t.Errorf(TypeError, "int.__new__(bool) is not safe, use bool.__new__()")
	case !base.IsZero():
		n, err = intInBase(t, x, base)
	case !x.IsZero():
		n, err = t.ToInt(x)
	}
	if err != nil {
		return Value{}, err
	}
	return box(typ, n), nil
}

func intInBase(t *Thread, x, baseArg Value) (Value, error) {
	if x.IsZero() {
		return Value{}, t.Errorf(TypeError, "int() missing string argument")
	}
	base, err := t.AsClampedInt(baseArg)
	switch typ := x.Type(); {
	case err != nil:
		return Value{}, err
	case base != 0 && base < 2 || base > 36:
		return Value{}, t.Errorf(ValueError, "int() base must be >= 2 and <= 36, or 0")
	case !typ.IsSubtype(StrType) && !typ.IsSubtype(BytesType) && !typ.IsSubtype(ByteArrayType):
		return Value{}, t.Errorf(TypeError, "int() can't convert non-string with explicit base")
	}
	return t.parseInt(x, base)
}

func intOperator(a, b Value, op func(a, b Value) Value) (Value, error) {
	if a, b, ok := exactInts(a, b); ok {
		return op(a, b), nil
	}
	return NotImplemented, nil
}

//krait:slot int.Add
func intAdd(_ *Thread, a, b Value) (Value, error) { return intOperator(a, b, IntAdd) }

//krait:slot int.Sub
func intSub(_ *Thread, a, b Value) (Value, error) { return intOperator(a, b, IntSub) }

//krait:slot int.Mul
func intMul(t *Thread, a, b Value) (Value, error) {
	if a, b, ok := exactInts(a, b); ok {
		return t.ApplyToInts(IntMul, a, b)
	}
	return NotImplemented, nil
}

// ApplyToInts returns op of two exact ints. If they are huge, Ctrl-C can stop it.
func (t *Thread) ApplyToInts(op func(a, b Value) Value, a, b Value) (Value, error) {
	if isHuge(a) || isHuge(b) {
		return t.InterruptibleInt(func() Value { return op(a, b) })
	}
	return op(a, b), nil
}

//krait:slot int.And
func intAnd(_ *Thread, a, b Value) (Value, error) { return intOperator(a, b, IntAnd) }

//krait:slot int.Or
func intOr(_ *Thread, a, b Value) (Value, error) { return intOperator(a, b, IntOr) }

//krait:slot int.Xor
func intXor(_ *Thread, a, b Value) (Value, error) { return intOperator(a, b, IntXor) }

// DivisionByZero returns the error of every division and remainder by zero.
func (t *Thread) DivisionByZero() error { return t.Errorf(ZeroDivisionError, "division by zero") }

func intDivision(t *Thread, a, b Value, op func(a, b Value) Value) (Value, error) {
	a, b, ok := exactInts(a, b)
	switch {
	case !ok:
		return NotImplemented, nil
	case b == Int(0):
		return Value{}, t.DivisionByZero()
	}
	return t.ApplyToInts(op, a, b)
}

//krait:slot int.FloorDiv
func intFloorDiv(t *Thread, a, b Value) (Value, error) { return intDivision(t, a, b, IntFloorDiv) }

//krait:slot int.Mod
func intMod(t *Thread, a, b Value) (Value, error) { return intDivision(t, a, b, IntMod) }

//krait:slot int.DivMod
func intDivMod(t *Thread, a, b Value) (Value, error) {
	return intDivision(t, a, b, func(a, b Value) Value { return NewTuple(IntDivMod(a, b)).Value() })
}

//krait:slot int.TrueDiv
func intTrueDiv(t *Thread, a, b Value) (Value, error) {
	q, err := intDivision(t, a, b, func(a, b Value) Value { return Float(IntTrueDiv(a, b)) })
	if q.IsFloat() && math.IsInf(q.Float(), 0) {
		return Value{}, t.Errorf(OverflowError, "integer division result too large for a float")
	}
	return q, err
}

//krait:slot int.LShift
func intLShift(t *Thread, a, b Value) (Value, error) {
	a, b, ok := exactInts(a, b)
	switch {
	case !ok:
		return NotImplemented, nil
	case b.IsInt() && b.Bits <= maxIntBits:
		return IntLShift(a, int(b.Bits)), nil
	case IntSign(b) < 0:
		return Value{}, t.Errorf(ValueError, "negative shift count")
	case a == Int(0):
		return a, nil
	case b.IsInt():
		return Value{}, t.Raise(MemoryError)
	}
	return Value{}, t.Errorf(OverflowError, "too many digits in integer")
}

//krait:slot int.RShift
func intRShift(t *Thread, a, b Value) (Value, error) {
	a, b, ok := exactInts(a, b)
	switch {
	case !ok:
		return NotImplemented, nil
	case IntSign(b) < 0:
		return Value{}, t.Errorf(ValueError, "negative shift count")
	}
	return IntRShift(a, clampInt(b)), nil
}

//krait:slot int.Neg
func intNeg(self Value) Value { return IntNeg(Unbox(self)) }

//krait:slot int.Abs
func intAbs(self Value) Value { return IntAbs(Unbox(self)) }

//krait:slot int.Invert
func intInvert(self Value) Value { return IntSub(Int(-1), Unbox(self)) }

//krait:slot int.Pos
//krait:slot int.Int
//krait:slot int.Index
//krait:method int.conjugate()
//krait:method int.__trunc__()
//krait:method int.__floor__()
//krait:method int.__ceil__()
//krait:getter int.real
//krait:getter int.numerator
func intExact(self Value) Value { return Unbox(self) }

//krait:getter int.imag
func intImag(Value) int { return 0 }

//krait:getter int.denominator
func intDenominator(Value) int { return 1 }

//krait:slot int.Float
func intFloat(t *Thread, self Value) (Value, error) {
	x, err := t.IntToFloat(Unbox(self))
	return Float(x), err
}

//krait:slot int.Bool
func intBool(self Value) bool { return Unbox(self) != Int(0) }

//krait:slot int.Compare
func intCompare(_ *Thread, self, other Value, op CompareOp) (Value, error) {
	if a, b, ok := exactInts(self, other); ok {
		return Bool(op.Holds(IntCompare(a, b))), nil
	}
	return NotImplemented, nil
}

//krait:slot int.Repr
func intRepr(t *Thread, self Value) (*Str, error) {
	if self.IsInt() {
		return IntStr(self.Int()), nil
	}
	s, err := IntText(t, self, 10)
	return NewStr(s), err
}

//krait:method int.bit_length()
func intBitLength(self Value) int { return IntBitLen(Unbox(self)) }

//krait:method int.bit_count()
func intBitCount(self Value) int {
	if self = Unbox(self); !isBig(self) {
		m, _ := magnitude(self)
		return bits.OnesCount64(m)
	}
	n := 0
	for _, w := range Cast[BigInt](self).Int.Bits() {
		n += bits.OnesCount(uint(w))
	}
	return n
}

//krait:method int.is_integer()
func intIsInteger(Value) bool { return true }

//krait:method int.as_integer_ratio()
func intAsIntegerRatio(self Value) *Tuple { return NewTuple(Unbox(self), Int(1)) }

//krait:method int.__getnewargs__()
//krait:method float.__getnewargs__()
func numberGetNewArgs(self Value) *Tuple { return NewTuple(Unbox(self)) }

// The size is that of CPython's layout, which programs use to estimate magnitudes.
//
//krait:method int.__sizeof__()
func intSizeOf(self Value) int { return 24 + 4*max((intBitLength(self)+29)/30, 1) }

//krait:method int.__round__(ndigits=None, /)
func intRound(t *Thread, self, ndigits Value) (Value, error) {
	if self = Unbox(self); ndigits.IsNone() {
		return self, nil
	}
	n, err := t.AsClampedInt(ndigits)
	switch {
	case err != nil || n >= 0:
		return self, err
	case n < -IntBitLen(self):
		return Int(0), nil
	}
	return t.InterruptibleInt(func() Value {
		unit := IntPow(Int(10), -n)
		return IntMul(IntDivNearest(self, unit), unit)
	})
}

// IntDivNearest returns the int nearest a / b, ties to even, for exact ints and b > 0.
func IntDivNearest(a, b Value) Value {
	q, r := IntDivMod(a, b)
	if order := IntCompare(IntLShift(r, 1), b); order > 0 || order == 0 && IntLow64(q)&1 != 0 {
		return IntAdd(q, Int(1))
	}
	return q
}

// convertTo finishes an alternative constructor: a subclass is called on the result.
func (t *Thread) convertTo(typ *Type, v Value) (Value, error) {
	if typ == v.Type() {
		return v, nil
	}
	return t.Call(typ.Value(), v)
}
