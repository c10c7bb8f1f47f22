package decimal

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// specialCodes holds the exponents that as_tuple gives the kinds after finite.
const specialCodes = "FNn"

func notConvertible(t *py.Thread, v py.Value) error {
	return t.Errorf(py.TypeError, "conversion from %s to Decimal is not supported", v.Type().Name)
}

//krait:new Decimal(value='0', context=None)
func newDecimal(t *py.Thread, typ *py.Type, v, context py.Value) (py.Value, error) {
	x, ok := numberOf(v)
	if !ok || !context.IsNone() {
		s, err := chosen(t, context)
		if err != nil {
			return py.Value{}, err
		}
		if x, err = s.convertExactly(t, v); err != nil {
			return py.Value{}, err
		}
	}
	if typ == DecimalType && v.Type() == typ {
		return v, nil
	}
	d := py.Alloc[Decimal](typ)
	d.number = x
	return d.Value(), nil
}

func (s *Settings) convertExactly(t *py.Thread, v py.Value) (number, error) {
	if text, ok := py.AsStr(v); ok {
		v = py.String(strings.ReplaceAll(strings.TrimFunc(text.S, py.IsSpace), "_", ""))
	}
	c := working(maxPrec)
	x, err := s.convert(t, &c, v)
	if err != nil {
		return x, err
	}
	if x = c.fit(x); c.raised&(rounded|clamped) != 0 {
		x = c.fail(invalid)
	}
	return x, s.signal(t, c.raised&anyInvalid)
}

// convert accepts what the constructor does, and does not round.
func (s *Settings) convert(t *py.Thread, c *calc, v py.Value) (number, error) {
	if x, ok := numberOf(v); ok {
		return x, nil
	}
	switch typ := v.Type(); {
	case typ.IsSubtype(py.StrType):
		return c.parse(py.Cast[py.Str](v).S), nil
	case py.IsFloatLike(v):
		return fromFloat(py.Unbox(v).Float()), s.signal(t, floatOperation)
	case isSequence(v):
		return fromParts(t, v)
	}
	return number{}, notConvertible(t, v)
}

func isSequence(v py.Value) bool {
	return v.Type().IsSubtype(py.TupleType) || v.Type().IsSubtype(py.ListType)
}

// fromParts is the inverse of as_tuple.
func fromParts(t *py.Thread, v py.Value) (x number, err error) {
	parts, err := t.Collect(v)
	switch {
	case err != nil:
		return x, err
	case len(parts) != 3:
		return x, t.Errorf(py.ValueError, "argument must be a sequence of length 3")
	case py.Unbox(parts[0]) != zero && py.Unbox(parts[0]) != one:
		return x, t.Errorf(py.ValueError, "sign must be an integer with the value 0 or 1")
	}
	switch code, isStr := py.AsStr(parts[2]); {
	case isStr && (code.N != 1 || !strings.Contains(specialCodes, code.S)):
		err = t.Errorf(py.ValueError, "string argument in the third position must be 'F', 'n' or 'N'")
	case isStr:
		x.kind = kind(1 + strings.Index(specialCodes, code.S))
	case !py.IsIntLike(parts[2]):
		err = t.Errorf(py.ValueError, "exponent must be an integer")
	default:
		x.exp, err = t.AsInt(parts[2])
		x.exp = max(-4*maxExponent, min(x.exp, 4*maxExponent))
	}
	if err != nil {
		return x, err
	}
	x.neg = py.Unbox(parts[0]) == one
	if x.coef, err = fromDigits(t, parts[1]); x.kind == infinite {
		x.coef = zero
	}
	return x, err
}

func fromDigits(t *py.Thread, v py.Value) (py.Value, error) {
	complain := func() error { return t.Errorf(py.ValueError, "coefficient must be a tuple of digits") }
	if !isSequence(v) {
		return zero, complain()
	}
	var text []byte
	err := t.Each(v, func(digit py.Value) error {
		if digit = py.Unbox(digit); !digit.IsInt() || digit.Bits > 9 {
			return complain()
		}
		text = append(text, '0'+byte(digit.Bits))
		return nil
	})
	return py.IntFromDigits(string(text), 10), err
}

func realNumber(t *py.Thread, v py.Value) (number, error) {
	switch v = py.Unbox(v); v.Type() {
	case py.IntType:
		return fromInt(v), nil
	case py.FloatType:
		return fromFloat(v.Float()), nil
	}
	return number{}, t.Errorf(py.TypeError, "argument must be int or float")
}

//krait:classmethod Decimal.from_float(f, /)
func decimalFromFloat(t *py.Thread, typ *py.Type, v py.Value) (py.Value, error) {
	x, err := realNumber(t, v)
	if err != nil {
		return py.Value{}, err
	}
	return t.Call(typ.Value(), x.value())
}

//krait:classmethod Decimal.from_number(number, /)
func decimalFromNumber(t *py.Thread, typ *py.Type, v py.Value) (py.Value, error) {
	if py.IsFloatLike(v) {
		return decimalFromFloat(t, typ, v)
	}
	if _, ok := numberOf(v); !ok {
		return py.Value{}, notConvertible(t, v)
	}
	return t.Call(typ.Value(), v)
}
