package build

import (
	"slices"
	"strings"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/libm"
	pymath "github.com/krait-lang/krait/modules/math"
	py "github.com/krait-lang/krait/objects"
)

// numeric is expression for the builtins that take numbers.
func (b *builder) numeric(name string, args []operand) val {
	if x := args[0]; len(args) == 1 && name == "builtins.abs" && x.typ == py.ComplexType {
		re, im := b.complexParts(x.val)
		return floatVal(b.finite(b.callLibm(libm.Hypot, re, im)))
	}
	if slices.ContainsFunc(args, func(o operand) bool { return !o.isReal() }) {
		return val{}
	}
	if len(args) > 1 && (name == "builtins.min" || name == "builtins.max") {
		return b.extreme(name == "builtins.max", args)
	}
	if !slices.ContainsFunc(args, func(o operand) bool { return o.kind != small }) {
		if v := b.intFunction(name, args); v.kind != unbound {
			return v
		}
	}
	floats := make([]*ir.Value, len(args))
	for i, arg := range args {
		floats[i] = b.toFloat(arg.val)
	}
	rounds := name == "math.floor" || name == "math.ceil" || name == "math.trunc"
	if strings.HasPrefix(name, "math.") && !rounds || args[0].kind == float {
		return b.floatFunction(name, floats)
	}
	return val{}
}

// extreme is min or max, which keep the first of equal arguments.
func (b *builder) extreme(greatest bool, args []operand) val {
	beats := py.Lt
	if greatest {
		beats = py.Gt
	}
	best := args[0]
	if len(args) == 2 {
		return b.selectItem([]val{best.val, args[1].val}, b.relate(beats, args[1], best))
	}
	for _, arg := range args[1:] {
		if arg.kind != best.kind {
			return val{}
		}
		best.x = b.Select(b.relate(beats, arg, best), arg.x, best.x)
	}
	return best.val
}

func (b *builder) intFunction(name string, args []operand) val {
	x := args[0].x
	switch len(args) {
	case 1:
		switch name {
		case "builtins.abs":
			return smallVal(b.abs(x))
		case "builtins.round", "math.floor", "math.ceil", "math.trunc":
			return args[0].val
		case "int.bit_length":
			return smallVal(b.Op(ir.Sub, b.Int(64), b.Op(ir.Clz, b.abs(x))))
		case "int.bit_count":
			return smallVal(b.Op(ir.Popcount, b.abs(x)))
		case "math.isqrt":
			b.guard(b.CmpInt(ir.Ge, x, 0))
			return smallVal(b.callGo(ir.NoEffects, pymath.SqrtUint64, x).word())
		}
	case 2:
		switch name {
		case "builtins.divmod":
			quotient := b.divide(py.FloorDiv, args[0], args[1])
			return b.makeTuple(smallVal(quotient), smallVal(b.Op(ir.Sub, x, b.Op(ir.Mul, quotient, args[1].x))))
		case "math.gcd":
			return smallVal(b.callGo(ir.NoEffects, py.GCDUint64, b.abs(x), b.abs(args[1].x)).word())
		}
	}
	return val{}
}

func (b *builder) floatFunction(name string, args []*ir.Value) val {
	x := args[0]
	switch len(args) {
	case 1:
		switch name {
		case "builtins.abs", "math.fabs":
			return floatVal(b.Op(ir.FAbs, x))
		case "builtins.round":
			return b.toInt(b.Op(ir.FRoundEven, x))
		case "math.floor":
			return b.toInt(b.Op(ir.FFloor, x))
		case "math.ceil":
			return b.toInt(b.Op(ir.FCeil, x))
		case "math.trunc":
			return b.toInt(x)
		case "math.sqrt":
			b.guard(b.Cmp(ir.NotLt, x, b.Float(0)))
			return floatVal(b.Op(ir.FSqrt, x))
		case "math.isnan":
			return boolVal(b.Cmp(ir.Ne, x, x))
		case "math.isfinite":
			return boolVal(b.isFinite(x))
		}
	case 2:
		switch name {
		case "math.pow", "builtins.pow":
			return floatVal(b.power(x, args[1]))
		case "math.hypot":
			return floatVal(b.finite(b.callGo(ir.NoEffects, pymath.Hypot, x, args[1]).word()))
		}
	}
	if short, ok := strings.CutPrefix(name, "math."); ok {
		if f, ok := libm.Lookup(short); ok && f.Arity() == len(args) {
			return floatVal(b.finite(b.callLibm(f, args...)))
		}
	}
	return val{}
}
