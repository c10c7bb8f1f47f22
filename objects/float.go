package objects

import (
	"math"
	"syscall"
)

// FloatType is float.
//
//krait:type Value
var FloatType = &Type{
	Name:  "float",
	Doc:   "A double-precision floating-point number, made from a number or parsed from text.",
	Flags: Subclassable | MatchSelf,
}

//krait:new float(x=0, /)
func floatNew(t *Thread, typ *Type, v Value) (Value, error) {
	x, err := t.ToFloat(v)
	if err != nil {
		return Value{}, err
	}
	return box(typ, Float(x)), nil
}

//krait:classmethod float.from_number(number, /)
func floatFromNumber(t *Thread, typ *Type, x float64) (Value, error) {
	return t.convertTo(typ, Float(x))
}

// realOperand converts an operand of float or complex arithmetic. ok is false
// for an error, and for a value that is neither an int nor a float.
func realOperand(t *Thread, v Value) (x float64, ok bool, err error) {
	switch v = Unbox(v); {
	case v.IsFloat():
		return v.Float(), true, nil
	case v.Type() != IntType:
		return 0, false, nil
	}
	x, err = t.IntToFloat(v)
	return x, err == nil, err
}

func floatOperands(t *Thread, a, b Value) (x, y float64, ok bool, err error) {
	if a.IsFloat() && b.IsFloat() {
		return a.Float(), b.Float(), true, nil
	}
	if x, ok, err = realOperand(t, a); ok {
		y, ok, err = realOperand(t, b)
	}
	return x, y, ok, err
}

// divisionOperands is floatOperands that also rejects a zero divisor.
func divisionOperands(t *Thread, a, b Value) (x, y float64, ok bool, err error) {
	if x, y, ok, err = floatOperands(t, a, b); ok && y == 0 {
		return 0, 0, false, t.DivisionByZero()
	}
	return x, y, ok, err
}

//krait:slot float.Add
func floatAdd(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := floatOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	return Float(x + y), nil
}

//krait:slot float.Sub
func floatSub(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := floatOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	return Float(x - y), nil
}

//krait:slot float.Mul
func floatMul(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := floatOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	return Float(x * y), nil
}

//krait:slot float.TrueDiv
func floatTrueDiv(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := divisionOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	return Float(x / y), nil
}

//krait:slot float.FloorDiv
func floatFloorDiv(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := divisionOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	return Float(FloatFloorDiv(x, y)), nil
}

//krait:slot float.Mod
func floatMod(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := divisionOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	return Float(FloatMod(x, y)), nil
}

//krait:slot float.DivMod
func floatDivMod(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := divisionOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	return NewTuple(Float(FloatFloorDiv(x, y)), Float(FloatMod(x, y))).Value(), nil
}

//krait:slot float.Pow
func floatPow(t *Thread, a, b Value) (Value, error) {
	x, y, ok, err := floatOperands(t, a, b)
	if !ok {
		return NotImplemented, err
	}
	switch r := FloatPow(x, y); {
	case IsFinite(r) || !IsFinite(x) || !IsFinite(y):
		return Float(r), nil
	case x == 0:
		return Value{}, t.Errorf(ZeroDivisionError, "zero to a negative power")
	case math.IsNaN(r): // a fractional power of a negative number
		return complexPow(t, a, b)
	}
	return Value{}, t.Raise(OverflowError, Int(int(syscall.ERANGE)), String("Numerical result out of range"))
}

//krait:slot float.PowMod
func floatPowMod(t *Thread, a, b, mod Value) (Value, error) {
	if !mod.IsNone() {
		return Value{}, t.Errorf(TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
	}
	return floatPow(t, a, b)
}

//krait:slot float.Compare
func floatCompare(_ *Thread, self, other Value, op CompareOp) (Value, error) {
	x, order := Unbox(self).Float(), 0
	switch other = Unbox(other); {
	case !other.IsFloat() && other.Type() != IntType:
		return NotImplemented, nil
	case math.IsNaN(x) || other.IsFloat() && math.IsNaN(other.Float()):
		return Bool(op == Ne), nil
	case !other.IsFloat():
		order = -CompareIntFloat(other, x)
	case x < other.Float():
		order = -1
	case x > other.Float():
		order = 1
	}
	return Bool(op.Holds(order)), nil
}

//krait:slot float.Neg
func floatNeg(self Value) float64 { return -Unbox(self).Float() }

//krait:slot float.Abs
func floatAbs(self Value) float64 { return math.Abs(Unbox(self).Float()) }

//krait:slot float.Bool
func floatBool(self Value) bool { return Unbox(self).Float() != 0 }

//krait:slot float.Pos
//krait:slot float.Float
//krait:method float.conjugate()
//krait:getter float.real
func floatExact(self Value) Value { return Unbox(self) }

//krait:getter float.imag
func floatImag(Value) float64 { return 0 }

//krait:slot float.Int
//krait:method float.__trunc__()
func floatTrunc(t *Thread, self Value) (Value, error) { return t.FloatToInt(Unbox(self).Float()) }

//krait:method float.__floor__()
func floatFloor(t *Thread, self Value) (Value, error) {
	return t.FloatToInt(math.Floor(Unbox(self).Float()))
}

//krait:method float.__ceil__()
func floatCeil(t *Thread, self Value) (Value, error) {
	return t.FloatToInt(math.Ceil(Unbox(self).Float()))
}

//krait:method float.__round__(ndigits=None, /)
func floatRound(t *Thread, self, ndigits Value) (Value, error) {
	x := Unbox(self).Float()
	if ndigits.IsNone() {
		return t.FloatToInt(math.RoundToEven(x))
	}
	n, err := t.AsClampedInt(ndigits)
	if err != nil {
		return Value{}, err
	}
	r := RoundFloat(x, n)
	if !IsFinite(r) && IsFinite(x) {
		return Value{}, t.Errorf(OverflowError, "rounded value too large to represent")
	}
	return Float(r), nil
}

//krait:method float.is_integer()
func floatIsInteger(self Value) bool {
	x := Unbox(self).Float()
	return IsFinite(x) && x == math.Floor(x)
}

//krait:method float.as_integer_ratio()
func floatAsIntegerRatio(t *Thread, self Value) (*Tuple, error) {
	switch x := Unbox(self).Float(); {
	case math.IsNaN(x):
		return nil, t.Errorf(ValueError, "cannot convert NaN to integer ratio")
	case math.IsInf(x, 0):
		return nil, t.Errorf(OverflowError, "cannot convert Infinity to integer ratio")
	default:
		return NewTuple(FloatRatio(x)), nil
	}
}

//krait:classmethod float.__getformat__(typestr, /)
func floatGetFormat(t *Thread, _ *Type, name string) (string, error) {
	if name != "double" && name != "float" {
		return "", t.Errorf(ValueError, "__getformat__() argument 1 must be 'double' or 'float'")
	}
	return "IEEE, little-endian", nil
}
