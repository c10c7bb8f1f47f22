package objects

import (
	"math"
	"unsafe"
)

// Complex is a Python complex.
type Complex struct {
	Header
	Real, Imag float64
}

// ComplexType is complex.
//
//krait:type Complex
var ComplexType = &Type{
	Name:      "complex",
	Signature: "(real=0, imag=0)",
	Doc:       "A complex number, made from its two parts, from another number or from a str.",
	Flags:     Subclassable,
}

// NewComplex returns z as a Python complex.
func NewComplex(z complex128) Value {
	c := (*Complex)(AtomLayout.alloc(unsafe.Sizeof(Complex{})))
	c.Type, c.Real, c.Imag = ComplexType, real(z), imag(z)
	return c.Value()
}

// Complex128 returns the value of z.
func (z *Complex) Complex128() complex128 { return complex(z.Real, z.Imag) }

// The slot is written out because one positional argument means more than real=.
//
//krait:slot complex.New
func complexNew(t *Thread, typ *Type, args []Value, kwnames *Tuple) (Value, error) {
	var z complex128
	var err error
	switch {
	case len(args) != 1 || kwnames != nil:
		z, err = complexFromArguments(t, args, kwnames)
	case typ == ComplexType && args[0].Type() == ComplexType:
		return args[0], nil
	default:
		z, err = complexFromObject(t, args[0])
	}
	if err != nil {
		return Value{}, err
	}
	r := Alloc[Complex](typ)
	r.Real, r.Imag = real(z), imag(z)
	return r.Value(), nil
}

func complexFromObject(t *Thread, v Value) (complex128, error) {
	if v.Type().IsSubtype(StrType) {
		return t.parseComplex(v)
	}
	switch z, err := t.complexFromMethod(v); {
	case err != nil:
		return 0, err
	case z != nil:
		return z.Complex128(), nil
	case !IsRealNumber(v):
		return 0, t.Errorf(TypeError, "complex() argument must be a string or a number, not %s", v.Type().Name)
	}
	x, err := t.AsFloat(v)
	return complex(x, 0), err
}

func complexFromArguments(t *Thread, args []Value, kwnames *Tuple) (complex128, error) {
	if len(args) > 2 {
		return 0, t.Errorf(TypeError, "complex() takes at most 2 arguments (%d given)", len(args))
	}
	parts := [2]Value{Int(0), {}}
	positional := copy(parts[:], args[:len(args)-kwnames.Len()])
	for i, key := range kwnames.Items() {
		switch name := Cast[Str](key).S; {
		case name == "imag":
			parts[1] = args[positional+i]
		case name != "real":
			return 0, t.Errorf(TypeError, "complex() got an unexpected keyword argument '%s'", name)
		case positional > 0:
			return 0, t.Errorf(TypeError, "argument for complex() given by name ('real') and position (1)")
		default:
			parts[0] = args[i]
		}
	}
	return complexFromParts(t, parts[0], parts[1])
}

// complexFromParts returns re + im*1j. Complex parts are deprecated but still work.
func complexFromParts(t *Thread, re, im Value) (complex128, error) {
	converted, err := t.complexFromMethod(re)
	if err != nil {
		return 0, err
	}
	x, xComplex, err := complexPart(t, "real", re, converted)
	if err != nil || im.IsZero() {
		return x, err
	}
	converted, _ = As[Complex](im, ComplexType)
	y, yComplex, err := complexPart(t, "imag", im, converted)
	a, b := real(x), real(y)
	if yComplex {
		a -= imag(y)
	}
	if xComplex {
		b += imag(x)
	}
	return complex(a, b), err
}

// complexPart converts an argument of complex(). z is the argument as a complex, if it is one.
func complexPart(t *Thread, name string, v Value, z *Complex) (part complex128, isComplex bool, err error) {
	complaint := func() string { return "complex() argument '" + name + "' must be a real number, not " + v.Type().Name }
	switch {
	case z != nil && (!IsRealNumber(v) || name == "imag"):
		return z.Complex128(), true, t.Warn(DeprecationWarning, complaint())
	case z != nil:
		return z.Complex128(), true, nil
	case !IsRealNumber(v):
		return 0, false, t.Errorf(TypeError, "%s", complaint())
	}
	x, err := t.ToFloat(v)
	return complex(x, 0), false, err
}

//krait:classmethod complex.from_number(number, /)
func complexFromNumber(t *Thread, typ *Type, v Value) (Value, error) {
	if v.Type() != ComplexType {
		z, err := t.AsComplex(v)
		if err != nil {
			return Value{}, err
		}
		v = NewComplex(z)
	}
	return t.convertTo(typ, v)
}

// mixedOperand is a complex or a real operand. A real one has no imaginary part
// at all, which matters for the signs of zeros and for infinities.
type mixedOperand struct {
	z    complex128
	real bool
}

func complexOperand(t *Thread, v Value) (m mixedOperand, ok bool, err error) {
	if v.Type() != ComplexType {
		if x, ok, err := realOperand(t, v); ok || err != nil || !v.Type().IsSubtype(ComplexType) {
			return mixedOperand{complex(x, 0), true}, ok, err
		}
	}
	return mixedOperand{z: Cast[Complex](v).Complex128()}, true, nil
}

func complexOperands(t *Thread, a, b Value) (x, y mixedOperand, ok bool, err error) {
	if x, ok, err = complexOperand(t, a); ok {
		y, ok, err = complexOperand(t, b)
	}
	return x, y, ok, err
}

//krait:slot complex.Add
func complexAdd(t *Thread, a, b Value) (Value, error) {
	switch x, y, ok, err := complexOperands(t, a, b); {
	case !ok:
		return NotImplemented, err
	case x.real:
		return NewComplex(complex(real(x.z)+real(y.z), imag(y.z))), nil
	case y.real:
		return NewComplex(complex(real(x.z)+real(y.z), imag(x.z))), nil
	default:
		return NewComplex(x.z + y.z), nil
	}
}

//krait:slot complex.Sub
func complexSub(t *Thread, a, b Value) (Value, error) {
	switch x, y, ok, err := complexOperands(t, a, b); {
	case !ok:
		return NotImplemented, err
	case x.real:
		return NewComplex(complex(real(x.z)-real(y.z), -imag(y.z))), nil
	default:
		return NewComplex(x.z - y.z), nil
	}
}

//krait:slot complex.Mul
func complexMul(t *Thread, a, b Value) (Value, error) {
	switch x, y, ok, err := complexOperands(t, a, b); {
	case !ok:
		return NotImplemented, err
	case x.real:
		return NewComplex(scaled(y.z, real(x.z))), nil
	case y.real:
		return NewComplex(scaled(x.z, real(y.z))), nil
	default:
		return NewComplex(ComplexMul(x.z, y.z)), nil
	}
}

//krait:slot complex.TrueDiv
func complexTrueDiv(t *Thread, a, b Value) (Value, error) {
	switch x, y, ok, err := complexOperands(t, a, b); {
	case !ok:
		return NotImplemented, err
	case y.z == 0:
		return Value{}, t.DivisionByZero()
	case x.real:
		return NewComplex(realOverComplex(real(x.z), y.z)), nil
	case y.real:
		return NewComplex(complex(real(x.z)/real(y.z), imag(x.z)/real(y.z))), nil
	default:
		return NewComplex(ComplexDiv(x.z, y.z)), nil
	}
}

//krait:slot complex.Pow
func complexPow(t *Thread, a, b Value) (Value, error) { return complexPowMod(t, a, b, None) }

//krait:slot complex.PowMod
func complexPowMod(t *Thread, a, b, mod Value) (Value, error) {
	x, y, ok, err := complexOperands(t, a, b)
	switch {
	case !ok:
		return NotImplemented, err
	case !mod.IsNone():
		return Value{}, t.Errorf(ValueError, "complex modulo")
	}
	z, ok := ComplexPow(x.z, y.z)
	switch {
	case !ok:
		return Value{}, t.Errorf(ZeroDivisionError, "zero to a negative or complex power")
	case anyInf(z):
		return Value{}, t.Errorf(OverflowError, "complex exponentiation")
	}
	return NewComplex(z), nil
}

//krait:slot complex.Compare
func complexCompare(_ *Thread, z *Complex, other Value, op CompareOp) (Value, error) {
	var equal bool
	switch other = Unbox(other); {
	case op != Eq && op != Ne:
		return NotImplemented, nil
	case other.Type().IsSubtype(ComplexType):
		equal = z.Complex128() == Cast[Complex](other).Complex128()
	case other.IsFloat():
		equal = z.Imag == 0 && z.Real == other.Float()
	case other.Type() == IntType:
		equal = z.Imag == 0 && !math.IsNaN(z.Real) && CompareIntFloat(other, z.Real) == 0
	default:
		return NotImplemented, nil
	}
	return Bool(equal == (op == Eq)), nil
}

//krait:slot complex.Abs
func complexAbs(t *Thread, z *Complex) (float64, error) {
	r := ComplexAbs(z.Complex128())
	if !IsFinite(r) && IsFiniteComplex(z.Complex128()) {
		return 0, t.Errorf(OverflowError, "absolute value too large")
	}
	return r, nil
}

//krait:slot complex.Neg
func complexNeg(z *Complex) Value { return NewComplex(complex(-z.Real, -z.Imag)) }

//krait:slot complex.Bool
func complexBool(z *Complex) bool { return z.Complex128() != 0 }

//krait:slot complex.Pos
//krait:method complex.__complex__()
func complexExact(z *Complex) Value {
	if z.Type == ComplexType {
		return z.Value()
	}
	return NewComplex(z.Complex128())
}

//krait:method complex.conjugate()
func complexConjugate(z *Complex) Value { return NewComplex(conjugate(z.Complex128())) }

//krait:method complex.__getnewargs__()
func complexGetNewArgs(z *Complex) *Tuple { return NewTuple(Float(z.Real), Float(z.Imag)) }

//krait:member complex.real
func complexReal(z *Complex) float64 { return z.Real }

//krait:member complex.imag
func complexImag(z *Complex) float64 { return z.Imag }
