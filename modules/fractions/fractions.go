// Package fractions is _fractions: the storage and the exact arithmetic of
// fractions.Fraction. That class derives from the type here and supplies what is
// not worth doing in Go, through three hooks: _convert for the constructor, and
// _mixed and _compare for operands that are neither ints nor fractions.
package fractions

import (
	py "github.com/krait-lang/krait/objects"
)

// Module is _fractions.
//
//krait:module _fractions
var Module = &py.ModuleDef{Name: "_fractions", Doc: "The arithmetic of fractions.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(RatioType)
	return nil
}

// Ratio is an instance of Fraction.
type Ratio struct {
	py.Header
	rational
}

var ratioLayout = py.NewLayout[Ratio]()

// RatioType is the base class of Fraction.
//
//krait:type Ratio
var RatioType = &py.Type{Name: "_fractions.Ratio", Doc: "Two ints in lowest terms.", Flags: py.Subclassable}

var (
	convertHook = py.Name{S: "_convert"}
	mixedHook   = py.Name{S: "_mixed"}
	compareHook = py.Name{S: "_compare"}
)

func (x rational) ratio(typ *py.Type) *Ratio {
	r := ratioLayout.Alloc(typ)
	r.n, r.d = x.n, x.d
	return r
}

func (x rational) as(typ *py.Type) py.Value { return x.ratio(typ).Value() }

// exact is rationalOf for a value that is known to be a fraction or an exact int.
func exact(v py.Value) rational {
	if v.Type() == py.IntType {
		return rational{v, one}
	}
	return py.Cast[Ratio](v).rational
}

// fractionClass returns Fraction, the class of every result, if v is an instance of it.
func fractionClass(v py.Value) *py.Type {
	for typ := v.Type(); typ != nil; typ = typ.Base {
		if typ.Base == RatioType || typ == RatioType {
			return typ
		}
	}
	return nil
}

func rationalOf(v py.Value) (rational, bool) {
	if v.Type() != py.IntType && fractionClass(v) != nil {
		return py.Cast[Ratio](v).rational, true
	}
	n := py.Unbox(v)
	return rational{n, one}, n.Type() == py.IntType
}

//krait:new Ratio(numerator=0, denominator=None)
func newRatio(t *py.Thread, typ *py.Type, n, d py.Value) (py.Value, error) {
	if x, ok := rationalOf(n); ok && d.IsNone() {
		return x.as(typ), nil
	}
	if n.Type() != py.IntType || d.Type() != py.IntType {
		pair, err := t.CallMethod(typ.Value(), convertHook.Str(), n, d)
		if err != nil {
			return pair, err
		}
		if n, err = intAt(t, pair, 0); err != nil {
			return n, err
		}
		if d, err = intAt(t, pair, 1); err != nil {
			return d, err
		}
	}
	return asValue(FromInts(t, typ, n, d))
}

// FromInts returns n / d as an instance of typ.
func FromInts(t *py.Thread, typ *py.Type, n, d py.Value) (*Ratio, error) {
	if d == zero {
		return nil, zeroDenominator(t, n)
	}
	return lowestTerms(n, d).ratio(typ), nil
}

func asValue(r *Ratio, err error) (py.Value, error) {
	if err != nil {
		return py.Value{}, err
	}
	return r.Value(), nil
}

func intAt(t *py.Thread, pair py.Value, i int) (py.Value, error) {
	v, err := t.GetItem(pair, py.Int(i))
	if err != nil {
		return v, err
	}
	return t.Index(v)
}

func zeroDenominator(t *py.Thread, n py.Value) error {
	text, err := py.IntText(t, n, 10)
	if err != nil {
		return err
	}
	return t.Errorf(py.ZeroDivisionError, "Fraction(%s, 0)", text)
}

//krait:classmethod Ratio._from_coprime_ints(numerator, denominator, /)
func fromCoprime(t *py.Thread, typ *py.Type, n, d py.Value) (_ py.Value, err error) {
	if n, err = t.Index(n); err == nil {
		d, err = t.Index(d)
	}
	switch {
	case err != nil:
		return py.Value{}, err
	case d == zero:
		return py.Value{}, zeroDenominator(t, n)
	}
	return rational{n, d}.signed().as(typ), nil
}

//krait:getter Ratio.numerator
//krait:getter Ratio._numerator
func (r *Ratio) numerator() py.Value { return r.n }

//krait:getter Ratio.denominator
//krait:getter Ratio._denominator
func (r *Ratio) denominator() py.Value { return r.d }

// Combine applies +, -, * or / to fractions or exact ints.
func Combine(t *py.Thread, class *py.Type, op py.BinaryOp, a, b py.Value) (*Ratio, error) {
	return combine(t, class, op, exact(a), exact(b))
}

func combine(t *py.Thread, class *py.Type, op py.BinaryOp, x, y rational) (*Ratio, error) {
	switch {
	case op == py.TrueDiv && y.n == zero:
		return nil, zeroDenominator(t, one)
	case x.isShort() && y.isShort():
		return x.combineShort(op, y).ratio(class), nil
	case op == py.Add:
		return x.add(y, py.IntAdd).ratio(class), nil
	case op == py.Sub:
		return x.add(y, py.IntSub).ratio(class), nil
	case op == py.TrueDiv:
		y = rational{y.d, y.n}.signed()
	}
	return x.mul(y).ratio(class), nil
}

// Relate compares fractions or exact ints.
func Relate(op py.CompareOp, a, b py.Value) bool { return exact(a).relate(op, exact(b)) }

func arithmetic(t *py.Thread, op py.BinaryOp, a, b py.Value) (py.Value, error) {
	self, other, class, reflected := a, b, fractionClass(a), false
	if class == nil {
		self, other, class, reflected = b, a, fractionClass(b), true
	}
	x, leftExact := rationalOf(a)
	y, rightExact := rationalOf(b)
	if !leftExact || !rightExact {
		return t.CallMethod(self, mixedHook.Str(), py.String(op.String()), other, py.Bool(reflected))
	}
	switch {
	case op == py.Add || op == py.Sub || op == py.Mul || op == py.TrueDiv:
		return asValue(combine(t, class, op, x, y))
	case y.n == zero:
		return py.Value{}, t.DivisionByZero()
	}
	quotient, rest := py.IntDivMod(py.IntMul(x.n, y.d), py.IntMul(x.d, y.n))
	if op == py.FloorDiv {
		return quotient, nil
	}
	if rest = lowestTerms(rest, py.IntMul(x.d, y.d)).as(class); op == py.Mod {
		return rest, nil
	}
	return py.Pair(quotient, rest), nil
}

//krait:slot Ratio.Add
func add(t *py.Thread, a, b py.Value) (py.Value, error) { return arithmetic(t, py.Add, a, b) }

//krait:slot Ratio.Sub
func sub(t *py.Thread, a, b py.Value) (py.Value, error) { return arithmetic(t, py.Sub, a, b) }

//krait:slot Ratio.Mul
func mul(t *py.Thread, a, b py.Value) (py.Value, error) { return arithmetic(t, py.Mul, a, b) }

//krait:slot Ratio.TrueDiv
func trueDiv(t *py.Thread, a, b py.Value) (py.Value, error) { return arithmetic(t, py.TrueDiv, a, b) }

//krait:slot Ratio.FloorDiv
func floorDiv(t *py.Thread, a, b py.Value) (py.Value, error) { return arithmetic(t, py.FloorDiv, a, b) }

//krait:slot Ratio.Mod
func mod(t *py.Thread, a, b py.Value) (py.Value, error) { return arithmetic(t, py.Mod, a, b) }

//krait:slot Ratio.DivMod
func divMod(t *py.Thread, a, b py.Value) (py.Value, error) { return arithmetic(t, py.DivMod, a, b) }

//krait:slot Ratio.Compare
func (r *Ratio) compare(t *py.Thread, other py.Value, op py.CompareOp) (py.Value, error) {
	y, ok := rationalOf(other)
	if !ok {
		return t.CallMethod(r.Value(), compareHook.Str(), py.String(op.String()), other)
	}
	return py.Bool(r.relate(op, y)), nil
}

//krait:slot Ratio.Hash
func (r *Ratio) hash() int64 { return py.HashRatio(r.n, r.d) }

//krait:slot Ratio.Bool
func (r *Ratio) truth() bool { return r.n != zero }

//krait:slot Ratio.Neg
func (r *Ratio) neg() py.Value { return rational{py.IntNeg(r.n), r.d}.as(fractionClass(r.Value())) }

//krait:slot Ratio.Pos
func (r *Ratio) pos() py.Value { return r.as(fractionClass(r.Value())) }

//krait:slot Ratio.Abs
func (r *Ratio) abs() py.Value { return rational{py.IntAbs(r.n), r.d}.as(fractionClass(r.Value())) }

//krait:slot Ratio.Float
func (r *Ratio) float(t *py.Thread) (py.Value, error) {
	return py.IntType.Binary[py.TrueDiv](t, r.n, r.d)
}

//krait:method Ratio.__floor__()
func (r *Ratio) floor() py.Value { return py.IntFloorDiv(r.n, r.d) }

//krait:method Ratio.__ceil__()
func (r *Ratio) ceil() py.Value { return py.IntNeg(py.IntFloorDiv(py.IntNeg(r.n), r.d)) }

//krait:slot Ratio.Int
//krait:method Ratio.__trunc__()
func (r *Ratio) trunc() py.Value {
	if py.IntSign(r.n) < 0 {
		return r.ceil()
	}
	return r.floor()
}

//krait:method Ratio._nearest()
func (r *Ratio) nearestInt() py.Value { return r.nearest() }

func (x rational) nearest() py.Value { return py.IntDivNearest(x.n, x.d) }
