package decimal

// The named operations. Each row becomes a method of Decimal, of Context, or of both.

import (
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// An operation has exactly one of its functions.
type operation struct {
	name    string
	unary   func(c *calc, x number) number
	binary  func(c *calc, x, y number) number
	ternary func(c *calc, x, y, z number) number
	query   func(c *calc, x, y number) py.Value
	traits  traits
}

type traits uint8

const (
	contextOnly   traits = 1 << iota // Decimal has an operator for it instead
	takesNaNs                        // it does not just propagate a NaN
	takesRounding                    // Decimal's method has a parameter for it
	noContext                        // Decimal's method has no parameter for one
	comparesTwo                      // a query has a second operand
)

func predicate(name string, holds func(x number) bool) operation {
	return operation{name: name, traits: noContext, query: func(_ *calc, x, _ number) py.Value { return py.Bool(holds(x)) }}
}

func copying(name string, f func(x number) number, t traits) operation {
	return operation{name: name, traits: t | takesNaNs | noContext, unary: func(_ *calc, x number) number { return f(x) }}
}

func operations() []operation {
	return []operation{
		{name: "abs", unary: (*calc).abs, traits: contextOnly},
		{name: "minus", unary: (*calc).minus, traits: contextOnly},
		{name: "plus", unary: (*calc).plus, traits: contextOnly},
		{name: "_apply", unary: (*calc).fit, traits: contextOnly | takesNaNs},
		{name: "add", binary: (*calc).add, traits: contextOnly},
		{name: "subtract", binary: (*calc).subtract, traits: contextOnly},
		{name: "multiply", binary: (*calc).multiply, traits: contextOnly},
		{name: "divide", binary: (*calc).divide, traits: contextOnly},
		{name: "divide_int", binary: (*calc).divideInteger, traits: contextOnly},
		{name: "remainder", binary: (*calc).remainder, traits: contextOnly},
		{name: "remainder_near", binary: (*calc).remainderNear},
		{name: "fma", ternary: (*calc).fma, traits: takesNaNs},
		{name: "sqrt", unary: (*calc).sqrt},
		{name: "exp", unary: (*calc).exp},
		{name: "ln", unary: (*calc).ln},
		{name: "log10", unary: (*calc).log10},
		{name: "logb", unary: (*calc).logb},
		{name: "scaleb", binary: (*calc).scaleb},
		{name: "normalize", unary: (*calc).normalize},
		{name: "quantize", binary: (*calc).quantize, traits: takesRounding},
		{name: "to_integral", unary: (*calc).toIntegral, traits: takesRounding},
		{name: "to_integral_value", unary: (*calc).toIntegral, traits: takesRounding},
		{name: "to_integral_exact", unary: (*calc).toIntegralExact, traits: takesRounding},
		{name: "next_minus", unary: (*calc).nextMinus},
		{name: "next_plus", unary: (*calc).nextPlus},
		{name: "next_toward", binary: (*calc).nextToward},
		{name: "compare", binary: (*calc).compare},
		{name: "compare_signal", binary: (*calc).compareSignal, traits: takesNaNs},
		{name: "compare_total", binary: (*calc).compareTotal, traits: takesNaNs},
		{name: "compare_total_mag", binary: (*calc).compareTotalMagnitude, traits: takesNaNs},
		{name: "max", binary: (*calc).max, traits: takesNaNs},
		{name: "min", binary: (*calc).min, traits: takesNaNs},
		{name: "max_mag", binary: (*calc).maxMagnitude, traits: takesNaNs},
		{name: "min_mag", binary: (*calc).minMagnitude, traits: takesNaNs},
		{name: "shift", binary: (*calc).shift},
		{name: "rotate", binary: (*calc).rotate},
		{name: "logical_and", binary: (*calc).and, traits: takesNaNs},
		{name: "logical_or", binary: (*calc).or, traits: takesNaNs},
		{name: "logical_xor", binary: (*calc).xor, traits: takesNaNs},
		{name: "logical_invert", unary: (*calc).invert, traits: takesNaNs},
		{name: "copy_sign", binary: func(_ *calc, x, y number) number { return x.withSign(y.neg) }, traits: takesNaNs},
		copying("copy_abs", func(x number) number { return x.withSign(false) }, 0),
		copying("copy_negate", func(x number) number { return x.withSign(!x.neg) }, 0),
		copying("copy_decimal", func(x number) number { return x }, contextOnly),
		predicate("is_finite", func(x number) bool { return x.kind == finite }),
		predicate("is_infinite", func(x number) bool { return x.kind == infinite }),
		predicate("is_qnan", func(x number) bool { return x.kind == quietNaN }),
		predicate("is_snan", func(x number) bool { return x.kind == signalingNaN }),
		predicate("is_signed", func(x number) bool { return x.neg }),
		predicate("is_nan", number.isNaN),
		predicate("is_zero", number.isZero),
		{name: "is_normal", query: func(c *calc, x, _ number) py.Value { return py.Bool(c.isNormal(x)) }},
		{name: "is_subnormal", query: func(c *calc, x, _ number) py.Value { return py.Bool(c.isSubnormal(x)) }},
		{name: "same_quantum", query: func(_ *calc, x, y number) py.Value { return py.Bool(sameQuantum(x, y)) }, traits: comparesTwo},
		{name: "number_class", query: func(c *calc, x, _ number) py.Value { return py.String(c.class(x)) }},
		{name: "to_eng_string", query: func(c *calc, x, _ number) py.Value { return py.AdoptStr(c.appendText(nil, x, true)).Value() }},
		{name: "to_sci_string", query: func(c *calc, x, _ number) py.Value { return py.AdoptStr(c.appendText(nil, x, false)).Value() }, traits: contextOnly},
	}
}

func (op operation) arity() int {
	switch {
	case op.ternary != nil:
		return 3
	case op.binary != nil || op.traits&comparesTwo != 0:
		return 2
	}
	return 1
}

func operandsOf(t *py.Thread, args ...py.Value) (operands [3]number, err error) {
	for i, v := range args {
		var ok bool
		if operands[i], ok = numberOf(v); !ok {
			return operands, notConvertible(t, v)
		}
	}
	return operands, nil
}

// apply runs an operation with the settings c, and signals its conditions to s.
func (s *Settings) apply(t *py.Thread, c calc, op operation, args ...py.Value) (py.Value, error) {
	operands, err := operandsOf(t, args...)
	if err != nil {
		return py.Value{}, err
	}
	if op.query != nil {
		return op.query(&c, operands[0], operands[1]), nil
	}
	if op.traits&takesNaNs == 0 {
		if nan, found := c.propagate(operands[:len(args)]...); found {
			return s.result(t, &c, nan)
		}
	}
	switch {
	case op.unary != nil:
		return s.result(t, &c, op.unary(&c, operands[0]))
	case op.binary != nil:
		return s.result(t, &c, op.binary(&c, operands[0], operands[1]))
	}
	return s.result(t, &c, op.ternary(&c, operands[0], operands[1], operands[2]))
}

func defineOperations() {
	for _, op := range operations() {
		SettingsType.AddMethod(op.contextMethod())
		if op.traits&contextOnly == 0 {
			DecimalType.AddMethod(op.decimalMethod())
		}
	}
}

func (op operation) contextMethod() *py.BuiltinDef {
	n := op.arity()
	params := []string{"x", "y", "z"}[:n]
	return &py.BuiltinDef{
		Name: "Context." + op.name, Kind: py.MethodKind,
		Signature: py.Signature{Text: strings.Join(params, ", ") + ", /", Params: params, PosOnly: n, Positional: n, Required: 1<<n - 1},
		Func: func(t *py.Thread, def *py.BuiltinDef, self py.Value, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
			var bound [3]py.Value
			if err := def.Bind(t, bound[:n], args, kwnames).Err; err != nil {
				return py.Value{}, err
			}
			s := py.Cast[Settings](self)
			return s.apply(t, s.calc, op, bound[:n]...)
		},
	}
}

func (op operation) decimalMethod() *py.BuiltinDef {
	n := op.arity()
	params := []string{"other", "third"}[: n-1 : n-1]
	if op.name == "quantize" {
		params = []string{"exp"}
	}
	if op.traits&takesRounding != 0 {
		params = append(params, "rounding")
	}
	if op.traits&noContext == 0 {
		params = append(params, "context")
	}
	shown := slices.Clone(params)
	for i := n - 1; i < len(shown); i++ {
		shown[i] += "=None"
	}
	return &py.BuiltinDef{
		Name: "Decimal." + op.name, Kind: py.MethodKind,
		Signature: py.Signature{Text: strings.Join(shown, ", "), Params: params, Positional: len(params), Required: 1<<(n-1) - 1},
		Func: func(t *py.Thread, def *py.BuiltinDef, self py.Value, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
			bound := [4]py.Value{self}
			if err := def.Bind(t, bound[1:1+len(params)], args, kwnames).Err; err != nil {
				return py.Value{}, err
			}
			if op.traits&noContext != 0 {
				return new(Settings).apply(t, calc{}, op, self)
			}
			s, err := chosen(t, bound[len(params)])
			if err != nil {
				return py.Value{}, err
			}
			c := s.calc
			if mode := bound[n]; op.traits&takesRounding != 0 && !mode.IsZero() && !mode.IsNone() {
				if err := c.setRounding(t, mode); err != nil {
					return py.Value{}, err
				}
			}
			return s.apply(t, c, op, bound[:n]...)
		},
	}
}
