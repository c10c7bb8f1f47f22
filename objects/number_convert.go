package objects

// The protocols that turn an object into a number.

import (
	"fmt"
	"math"
)

var (
	complexMethod = Name{S: "__complex__"}
	roundMethod   = Name{S: "__round__"}
)

// IsIntLike reports whether v is an int, a bool or an instance of a subclass of int.
func IsIntLike(v Value) bool {
	typ := v.Type()
	return typ == IntType || typ.Index != nil && typ.IsSubtype(IntType)
}

// IsFloatLike reports whether v is a float or an instance of a subclass.
func IsFloatLike(v Value) bool { return Unbox(v).IsFloat() }

// Unbox returns the exact int or float inside a bool or a Boxed, and any other value unchanged.
func Unbox(v Value) Value {
	if v.P.Type == IntType || v.P == &FloatTag {
		return v
	}
	return unboxOther(v)
}

func unboxOther(v Value) Value {
	if v.IsBool() {
		return Int(v.Int())
	}
	if typ := v.Type(); typ.Flags&HeapType != 0 && (typ.IsSubtype(IntType) || typ.IsSubtype(FloatType)) {
		return Cast[Boxed](v).V
	}
	return v
}

// HasIndex reports whether v's type has __index__.
func HasIndex(v Value) bool { return v.Type().Index != nil }

// checkConversion vets the result of a special method that must return a want.
func (t *Thread) checkConversion(result Value, method string, want *Type) error {
	if result.Type() == want {
		return nil
	}
	msg := fmt.Sprintf("%s returned non-%s (type %s)", method, want.Name, result.Type().Name)
	if !result.Type().IsSubtype(want) {
		return t.Errorf(TypeError, "%s", msg)
	}
	return t.Warn(DeprecationWarning, msg+".  The ability to return an instance of a strict subclass of "+
		want.Name+" is deprecated, and may be removed in a future version of Python.")
}

func (t *Thread) intFromSlot(slot UnaryFunc, method string, v Value) (Value, error) {
	n, err := slot(t, v)
	if err != nil {
		return Value{}, err
	}
	return Unbox(n), t.checkConversion(n, method, IntType)
}

// Index returns v as an exact int, through __index__.
func (t *Thread) Index(v Value) (Value, error) {
	if v.Type() == IntType {
		return v, nil
	}
	if n := unboxOther(v); n.Type() == IntType {
		return n, nil
	}
	if !HasIndex(v) {
		return Value{}, t.Errorf(TypeError, "'%s' object cannot be interpreted as an integer", v.Type().Name)
	}
	return t.intFromSlot(v.Type().Index, "__index__", v)
}

func (t *Thread) indexAs(v Value, cType string) (int64, error) {
	n, err := t.Index(v)
	if err == nil && !n.IsInt() {
		err = t.Errorf(OverflowError, "Python int too large to convert to C %s", cType)
	}
	return n.Int(), err
}

// AsInt converts v through __index__ and raises OverflowError if it does not fit.
func (t *Thread) AsInt(v Value) (int, error) {
	if v.IsInt() {
		return int(v.Int()), nil
	}
	n, err := t.indexAs(v, "ssize_t")
	return int(n), err
}

// AsInt64 is AsInt for int64.
func (t *Thread) AsInt64(v Value) (int64, error) {
	if v.IsInt() {
		return v.Int(), nil
	}
	return t.indexAs(v, "long")
}

// AsClampedInt converts v through __index__ to the nearest int.
func (t *Thread) AsClampedInt(v Value) (int, error) {
	if v.IsInt() {
		return int(v.Int()), nil
	}
	n, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	return clampInt(n), nil
}

func clampInt(n Value) int {
	switch {
	case n.IsInt():
		return int(n.Int())
	case IntSign(n) < 0:
		return math.MinInt
	}
	return math.MaxInt
}

// ToInt is int(v).
func (t *Thread) ToInt(v Value) (Value, error) {
	switch typ := v.Type(); {
	case typ == IntType:
		return v, nil
	case typ == FloatType:
		return t.FloatToInt(v.Float())
	case typ.Int != nil:
		return t.intFromSlot(typ.Int, "__int__", v)
	case typ.Index != nil:
		return t.Index(v)
	case isText(v):
		return t.parseInt(v, 10)
	}
	return Value{}, t.Errorf(TypeError,
		"int() argument must be a string, a bytes-like object or a real number, not '%s'", v.Type().Name)
}

// isText reports whether int and float parse v.
func isText(v Value) bool { return v.Type().IsSubtype(StrType) || v.Type().Buffer != nil }

// FloatToInt returns x rounded toward zero.
func (t *Thread) FloatToInt(x float64) (Value, error) {
	switch {
	case math.Abs(x) < 1<<63:
		return Int(int64(x)), nil
	case math.IsNaN(x):
		return Value{}, t.Errorf(ValueError, "cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		return Value{}, t.Errorf(OverflowError, "cannot convert float infinity to integer")
	}
	return largeFloatToInt(x), nil
}

// largeFloatToInt converts a finite x whose magnitude is at least 2**53.
func largeFloatToInt(x float64) Value {
	frac, exp := math.Frexp(x)
	return IntLShift(Int(int64(frac*(1<<53))), exp-53)
}

// IntToFloat returns the float nearest an exact int.
func (t *Thread) IntToFloat(n Value) (float64, error) {
	x := NearestFloat(n)
	if !IsFinite(x) {
		return 0, t.Errorf(OverflowError, "int too large to convert to float")
	}
	return x, nil
}

// IsRealNumber reports whether AsFloat accepts v's type.
func IsRealNumber(v Value) bool { return v.Type().Float != nil || HasIndex(v) }

// AsFloat converts v through __float__ or __index__. It takes the value of a
// subclass of float as it is.
func (t *Thread) AsFloat(v Value) (float64, error) {
	switch v.P {
	case &FloatTag:
		return v.Float(), nil
	case &IntTag:
		return float64(v.Int()), nil
	}
	if x := Unbox(v); x.IsFloat() {
		return x.Float(), nil
	}
	return t.floatFromSlots(v)
}

func (t *Thread) floatFromSlots(v Value) (float64, error) {
	switch typ := v.Type(); {
	case typ.Float != nil:
		x, err := typ.Float(t, v)
		if err != nil || x.IsFloat() {
			return x.Float(), err
		}
		return Unbox(x).Float(), t.checkConversion(x, typ.Name+".__float__", FloatType)
	case typ.Index != nil:
		n, err := t.Index(v)
		if err != nil {
			return 0, err
		}
		return t.IntToFloat(n)
	}
	return 0, t.Errorf(TypeError, "must be real number, not %s", v.Type().Name)
}

// ToFloat is float(v).
func (t *Thread) ToFloat(v Value) (float64, error) {
	switch {
	case v.IsFloat():
		return v.Float(), nil
	case IsRealNumber(v):
		return t.floatFromSlots(v)
	case isText(v):
		return t.parseFloat(v)
	}
	return 0, t.Errorf(TypeError, "float() argument must be a string or a real number, not '%s'", v.Type().Name)
}

// complexFromMethod returns the result of v.__complex__(), or nil if there is no such method.
func (t *Thread) complexFromMethod(v Value) (*Complex, error) {
	if v.Type() == IntType || v.IsFloat() {
		return nil, nil
	}
	method, err := t.LookupSpecial(v, complexMethod.Str())
	if err != nil || method.IsZero() {
		return nil, err
	}
	z, err := t.Call(method)
	if err == nil {
		err = t.checkConversion(z, "__complex__", ComplexType)
	}
	if err != nil {
		return nil, err
	}
	return Cast[Complex](z), nil
}

// AsComplex converts v through __complex__, __float__ or __index__.
func (t *Thread) AsComplex(v Value) (complex128, error) {
	if z, ok := As[Complex](v, ComplexType); ok {
		return z.Complex128(), nil
	}
	switch z, err := t.complexFromMethod(v); {
	case err != nil:
		return 0, err
	case z != nil:
		return z.Complex128(), nil
	}
	x, err := t.AsFloat(v)
	return complex(x, 0), err
}

// Round is round(v, ndigits). ndigits may be zero or None.
func (t *Thread) Round(v, ndigits Value) (Value, error) {
	if ndigits.IsZero() {
		ndigits = None
	}
	switch v.Type() {
	case FloatType:
		return floatRound(t, v, ndigits)
	case IntType:
		return intRound(t, v, ndigits)
	}
	switch method, err := t.LookupSpecial(v, roundMethod.Str()); {
	case err != nil:
		return Value{}, err
	case method.IsZero():
		return Value{}, t.Errorf(TypeError, "type %s doesn't define __round__ method", v.Type().Name)
	case ndigits.IsNone():
		return t.Call(method)
	default:
		return t.Call(method, ndigits)
	}
}
