package decimal

// The Decimal type: its operators and conversions.

import (
	"math"
	"strconv"

	py "github.com/krait-lang/krait/objects"
)

// Decimal is a decimal.Decimal.
type Decimal struct {
	py.Header
	number
	hashed int64 // zero until it is first needed
}

// DecimalType is decimal.Decimal.
//
//krait:type Decimal
var DecimalType = &py.Type{
	Name:  "decimal.Decimal",
	Doc:   "A decimal floating-point number, made exactly from an int, a str, a tuple or a float.",
	Flags: py.Subclassable,
}

var decimalLayout = py.NewLayout[Decimal]()

func (x number) value() py.Value {
	d := decimalLayout.New()
	d.Type, d.coef, d.exp, d.neg, d.kind = DecimalType, x.coef, x.exp, x.neg, x.kind
	return d.Value()
}

// numberOf converts an operand, which must be a Decimal or an int.
func numberOf(v py.Value) (number, bool) {
	if v.Type() != DecimalType && py.IsIntLike(v) {
		return fromInt(py.Unbox(v)), true
	}
	if d, ok := py.As[Decimal](v, DecimalType); ok {
		return d.number, true
	}
	return number{}, false
}

func operator(t *py.Thread, a, b py.Value, f func(c *calc, x, y number) number) (py.Value, error) {
	x, leftOK := numberOf(a)
	y, rightOK := numberOf(b)
	if !leftOK || !rightOK {
		return py.NotImplemented, nil
	}
	s, err := current(t)
	if err != nil {
		return py.Value{}, err
	}
	if x.isNaN() || y.isNaN() {
		return s.apply(t, s.calc, operation{binary: f}, a, b)
	}
	s.scratch = s.calc
	return s.result(t, &s.scratch, f(&s.scratch, x, y))
}

//krait:slot Decimal.Add
func add(t *py.Thread, a, b py.Value) (py.Value, error) { return operator(t, a, b, (*calc).add) }

//krait:slot Decimal.Sub
func sub(t *py.Thread, a, b py.Value) (py.Value, error) { return operator(t, a, b, (*calc).subtract) }

//krait:slot Decimal.Mul
func mul(t *py.Thread, a, b py.Value) (py.Value, error) { return operator(t, a, b, (*calc).multiply) }

//krait:slot Decimal.TrueDiv
func trueDiv(t *py.Thread, a, b py.Value) (py.Value, error) { return operator(t, a, b, (*calc).divide) }

//krait:slot Decimal.FloorDiv
func floorDiv(t *py.Thread, a, b py.Value) (py.Value, error) {
	return operator(t, a, b, (*calc).divideInteger)
}

//krait:slot Decimal.Mod
func mod(t *py.Thread, a, b py.Value) (py.Value, error) { return operator(t, a, b, (*calc).remainder) }

//krait:slot Decimal.Pow
func pow(t *py.Thread, a, b py.Value) (py.Value, error) { return operator(t, a, b, (*calc).power) }

// contextFor returns the current context, or nil if an operand is unsuitable.
func contextFor(t *py.Thread, operands ...py.Value) (*Settings, error) {
	for _, v := range operands {
		if _, ok := numberOf(v); !ok {
			return nil, nil
		}
	}
	return current(t)
}

//krait:slot Decimal.PowMod
func powMod(t *py.Thread, a, b, modulo py.Value) (py.Value, error) {
	if modulo.IsNone() {
		return pow(t, a, b)
	}
	s, err := contextFor(t, a, b, modulo)
	if s == nil {
		return py.NotImplemented, err
	}
	return s.power(t, a, b, modulo)
}

//krait:slot Decimal.DivMod
func divMod(t *py.Thread, a, b py.Value) (py.Value, error) {
	s, err := contextFor(t, a, b)
	if s == nil {
		return py.NotImplemented, err
	}
	return s.divMod(t, a, b)
}

func (d *Decimal) unary(t *py.Thread, f func(c *calc, x number) number) (py.Value, error) {
	s, err := current(t)
	if err != nil {
		return py.Value{}, err
	}
	if d.isNaN() {
		return s.apply(t, s.calc, operation{unary: f}, d.Value())
	}
	s.scratch = s.calc
	return s.result(t, &s.scratch, f(&s.scratch, d.number))
}

//krait:slot Decimal.Neg
func (d *Decimal) negative(t *py.Thread) (py.Value, error) { return d.unary(t, (*calc).minus) }

//krait:slot Decimal.Pos
func (d *Decimal) positive(t *py.Thread) (py.Value, error) { return d.unary(t, (*calc).plus) }

//krait:slot Decimal.Abs
func (d *Decimal) absolute(t *py.Thread) (py.Value, error) { return d.unary(t, (*calc).abs) }

//krait:slot Decimal.Bool
func (d *Decimal) truth() bool { return !d.isZero() }

//krait:slot Decimal.Compare
func (d *Decimal) compare(t *py.Thread, other py.Value, op py.CompareOp) (py.Value, error) {
	x, equality := d.number, op == py.Eq || op == py.Ne
	y, ok := numberOf(other)
	if ok && !x.isNaN() && !y.isNaN() {
		return py.Bool(op.Holds(compareValues(x, y))), nil
	}
	s, err := current(t)
	if err == nil && !ok {
		x, y, ok, err = s.comparable(t, x, other, equality)
	}
	switch {
	case err != nil || !ok:
		return py.NotImplemented, err
	case !x.isNaN() && !y.isNaN():
		return py.Bool(op.Holds(compareValues(x, y))), nil
	case !equality || x.kind == signalingNaN || y.kind == signalingNaN:
		err = s.signal(t, invalid)
	}
	return py.Bool(op == py.Ne), err
}

// comparable returns two numbers that are ordered like x and a float, a complex or a rational.
func (s *Settings) comparable(t *py.Thread, x number, other py.Value, equality bool) (_, _ number, ok bool, err error) {
	if z, ok := py.As[py.Complex](other, py.ComplexType); ok && equality && z.Imag == 0 {
		other = py.Float(z.Real)
	}
	if py.IsFloatLike(other) {
		if s.flags |= floatOperation; !equality {
			err = s.signal(t, floatOperation)
		}
		return x, fromFloat(py.Unbox(other).Float()), true, err
	}
	pair, err := callHelper(t, contextModule, "rational_parts", other)
	if err != nil || pair.Type() != py.TupleType {
		return x, x, false, err
	}
	parts, err := operandsOf(t, py.Cast[py.Tuple](pair).Items()[:2]...)
	if err == nil && x.kind == finite {
		x.coef = py.IntMul(x.coef, parts[1].coef)
	}
	return x, parts[0], true, err
}

//krait:slot Decimal.Hash
func (d *Decimal) hash(t *py.Thread) (int64, error) {
	switch d.kind {
	case signalingNaN:
		return 0, t.Errorf(py.TypeError, "Cannot hash a signaling NaN value")
	case quietNaN:
		return py.HashIdentity(d.Value()), nil
	case infinite:
		return py.HashFloat(math.Inf(d.sign())), nil
	}
	if d.hashed != 0 {
		return d.hashed, nil
	}
	if scale := py.Uint(py.PowModUint64(10, uint64(max(d.exp, -d.exp)), py.HashModulus)); d.exp < 0 {
		d.hashed = py.HashRatio(d.signedCoef(), scale)
	} else {
		d.hashed = py.IntHash(py.IntMul(d.signedCoef(), scale))
	}
	return d.hashed, nil
}

//krait:slot Decimal.Str
func (d *Decimal) str(t *py.Thread) (*py.Str, error) {
	s, err := current(t)
	if err != nil {
		return nil, err
	}
	var buf [64]byte
	return py.CopyStr(s.calc.appendText(buf[:0], d.number, false)), nil
}

//krait:slot Decimal.Repr
func (d *Decimal) repr(t *py.Thread) (string, error) {
	text, err := d.str(t)
	if err != nil {
		return "", err
	}
	return "Decimal('" + text.S + "')", nil
}

//krait:method Decimal.__reduce__()
func (d *Decimal) reduce(t *py.Thread) (py.Value, error) {
	text, err := d.str(t)
	return py.Pair(d.Type.Value(), py.NewTuple(py.OrNone(text)).Value()), err
}

//krait:method Decimal.__copy__()
//krait:method Decimal.canonical()
//krait:method Decimal.conjugate()
//krait:getter Decimal.real
func (d *Decimal) itself() *Decimal { return d }

//krait:method Decimal.__deepcopy__(memo, /)
func (d *Decimal) deepCopy(py.Value) *Decimal { return d }

//krait:getter Decimal.imag
func (d *Decimal) imag() py.Value { return whole(0).value() }

//krait:method Decimal.radix()
func (d *Decimal) radix() py.Value { return whole(10).value() }

//krait:method Decimal.is_canonical()
func (d *Decimal) isCanonical() bool { return true }

//krait:method Decimal.adjusted()
func (d *Decimal) adjustedExponent() int {
	if d.kind != finite {
		return 0
	}
	return d.adjusted()
}

//krait:method Decimal.as_tuple()
func (d *Decimal) asTuple(t *py.Thread) (py.Value, error) {
	text, exp := d.digitText(), py.Int(d.exp)
	if d.kind != finite {
		exp = py.String(specialCodes[d.kind-1 : d.kind])
	}
	if d.isNaN() && d.coef == zero {
		text = ""
	}
	digits := py.MakeTuple(len(text))
	for i := range len(text) {
		digits.Items()[i] = py.Int(int(text[i] - '0'))
	}
	return callHelper(t, contextModule, "DecimalTuple", py.Unbox(py.Bool(d.neg)), digits.Value(), exp)
}

// checkFinite raises unless d can become the named kind of exact number.
func (d *Decimal) checkFinite(t *py.Thread, target string) error {
	switch {
	case d.isNaN():
		return t.Errorf(py.ValueError, "cannot convert NaN to %s", target)
	case d.kind == infinite:
		return t.Errorf(py.OverflowError, "cannot convert Infinity to %s", target)
	case d.exp > maxDigits && d.coef != zero:
		return t.Raise(py.MemoryError)
	}
	return nil
}

func (d *Decimal) toInt(t *py.Thread, mode rounding) (py.Value, error) {
	if err := d.checkFinite(t, "integer"); err != nil {
		return py.Value{}, err
	}
	if mode == down && d.exp < 0 && -d.exp <= d.digits() { // the remainder is not needed
		return number{coef: py.IntFloorDiv(d.coef, pow10(-d.exp)), neg: d.neg}.signedCoef(), nil
	}
	x, _ := d.rescaled(0, mode)
	return x.signedCoef(), nil
}

//krait:slot Decimal.Int
//krait:method Decimal.__trunc__()
func (d *Decimal) trunc(t *py.Thread) (py.Value, error) { return d.toInt(t, down) }

//krait:method Decimal.__floor__()
func (d *Decimal) floor(t *py.Thread) (py.Value, error) { return d.toInt(t, floor) }

//krait:method Decimal.__ceil__()
func (d *Decimal) ceil(t *py.Thread) (py.Value, error) { return d.toInt(t, ceiling) }

//krait:method Decimal.__round__(ndigits=?, /)
func (d *Decimal) round(t *py.Thread, ndigits py.Value) (py.Value, error) {
	switch {
	case ndigits.IsZero():
		return d.toInt(t, halfEven)
	case !py.IsIntLike(ndigits):
		return py.Value{}, t.Errorf(py.TypeError, "optional arg must be an integer")
	}
	n, err := t.AsInt(ndigits)
	if err != nil {
		return py.Value{}, err
	}
	return operator(t, d.Value(), number{coef: one, exp: -n}.value(), (*calc).quantize)
}

//krait:method Decimal.as_integer_ratio()
func (d *Decimal) asIntegerRatio(t *py.Thread) (py.Value, error) {
	switch err := d.checkFinite(t, "integer ratio"); {
	case err != nil:
		return py.Value{}, err
	case d.isInteger():
		return py.Pair(d.integer(), one), nil
	case d.exp < -maxDigits:
		return py.Value{}, t.Raise(py.MemoryError)
	}
	shared := py.IntGCD(d.coef, pow10(-d.exp))
	return py.Pair(py.IntFloorDiv(d.signedCoef(), shared), py.IntFloorDiv(pow10(-d.exp), shared)), nil
}

//krait:slot Decimal.Float
func (d *Decimal) float(t *py.Thread) (float64, error) {
	f := math.Inf(1)
	switch d.kind {
	case signalingNaN:
		return 0, t.Errorf(py.ValueError, "cannot convert signaling NaN to float")
	case quietNaN:
		f = py.NaN()
	case finite:
		f = d.magnitude()
	}
	return math.Copysign(f, float64(d.sign())), nil
}

// magnitude returns the float nearest the absolute value of a finite x.
func (x number) magnitude() float64 {
	if x.exp <= 0 && x.exp > -len(smallPowers) && x.coef.IsInt() && x.coef.Bits < 1<<53 {
		return float64(x.coef.Int()) / float64(smallPowers[-x.exp]) // both are exact, so this rounds once
	}
	f, _ := strconv.ParseFloat("0."+x.digitText()+"e"+strconv.Itoa(x.adjusted()+1), 64) // saturates
	return f
}

//krait:method Decimal.__complex__()
func (d *Decimal) complex(t *py.Thread) (complex128, error) {
	f, err := d.float(t)
	return complex(f, 0), err
}
