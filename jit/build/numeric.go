package build

import (
	"math"
	"slices"
	"strings"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/libm"
	pymath "github.com/krait-lang/krait/modules/math"
	py "github.com/krait-lang/krait/objects"
)

// numeric is expression for the builtins that take numbers.
func (b *builder) numeric(name string, args []operand) val {
	switch x := args[0]; {
	case len(args) == 1 && x.typ == py.ComplexType:
		return b.complexFunction(name, x.val)
	case len(args) == 2 && name == "builtins.pow" && x.isInt() && args[1].isInt():
		return b.intBinary(py.Pow, x, args[1])
	case len(args) == 2 && name == "builtins.pow" && (x.kind == float || args[1].kind == float):
		return b.floatBinary(py.Pow, x, args[1])
	case len(args) == 2 && name == "math.dist":
		return b.distance(x, args[1])
	case x.typ == py.IntType && !slices.ContainsFunc(args, func(o operand) bool { return o.typ != py.IntType }):
		if v := b.anyIntFunction(name, args); v.kind != unbound {
			return v
		}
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
	if name == "builtins.round" && len(args) == 2 && args[0].kind == float && args[1].kind == small {
		return floatVal(b.finite(b.callGo(ir.NoEffects, py.RoundFloat, args[0].x, args[1].x).word()))
	}
	floats := make([]*ir.Value, len(args))
	for i, arg := range args {
		floats[i] = b.toFloat(arg.val)
	}
	rounds := name == "math.floor" || name == "math.ceil" || name == "math.trunc"
	if (strings.HasPrefix(name, "math.") && !rounds || name == "cmath.rect") || args[0].kind == float {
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
	for _, arg := range args[1:] {
		if arg.kind != best.kind {
			return b.mixedExtreme(beats, args)
		}
		best.x = b.Select(b.relate(beats, arg, best), arg.x, best.x)
	}
	return best.val
}

// mixedExtreme is extreme for ints and floats.
func (b *builder) mixedExtreme(beats py.CompareOp, args []operand) val {
	best, rank := args[0].val, b.exactFloat(args[0].val)
	for _, arg := range args[1:] {
		x := b.exactFloat(arg.val)
		better := b.compareFloats(relations[beats], x, rank)
		best, rank = b.selectItem([]val{best, arg.val}, better), b.Select(better, x, rank)
	}
	return best
}

// distance is math.dist of two tuples of two or three numbers.
func (b *builder) distance(p, q operand) val {
	for n := 2; n <= 3 && p.typ == py.TupleType && q.typ == py.TupleType; n++ {
		from, to := b.itemWords(p, n, val.isReal, b.toFloat), b.itemWords(q, n, val.isReal, b.toFloat)
		if from != nil && to != nil {
			for i := range from {
				from[i] = b.Op(ir.FSub, from[i], to[i])
			}
			return floatVal(b.hypot(from))
		}
	}
	return val{}
}

// anyIntFunction is numeric for ints of any size.
func (b *builder) anyIntFunction(name string, args []operand) val {
	switch x := args[0]; {
	case name == "builtins.pow" && len(args) == 3 && isWord(args[1]) && isWord(args[2]) && x.inWords() && reducible(x.val):
		exponent, m := b.unsignedWord(args[1].val), b.unsignedWord(args[2].val)
		m = b.Pin(m, b.guard(b.CmpInt(ir.Ne, m, 0)))
		return like(args[2].val, b.callGo(ir.NoEffects, py.PowModUint64, b.remainder(x.val, m), exponent, m).word())
	case name == "builtins.divmod" && len(args) == 2 && x.kind != small && x.inWords() && x.fitsDouble() && isWord(args[1]):
		d, m := b.double(x.val), b.unsignedWord(args[1].val)
		m = b.Pin(m, b.guard(b.Op(ir.And, b.CmpInt(ir.Ne, m, 0), b.CmpInt(ir.Ge, d.hi, 0))))
		quotient := b.longDivide(d, m)
		return b.makeTuple(pairVal(quotient), like(args[1].val, b.Op(ir.Sub, d.lo, b.Op(ir.Mul, quotient.lo, m))))
	case x.kind == small || len(args) != 1:
	case name == "builtins.abs" && x.inWords() && x.fitsDouble():
		d := b.double(x.val)
		negative, negated := b.CmpInt(ir.Lt, d.hi, 0), b.negate(d)
		size := double{b.Select(negative, negated.hi, d.hi), b.Select(negative, negated.lo, d.lo)}
		b.guard(b.CmpInt(ir.Ge, size.hi, 0))
		return pairVal(size)
	case name == "math.isqrt" && x.inWords() && x.fitsDouble():
		d := b.double(x.val)
		hi := b.Pin(d.hi, b.guard(b.CmpInt(ir.ULt, d.hi, 1<<62)))
		return smallVal(b.callGo(ir.NoEffects, pymath.SqrtUint128, hi, d.lo).word())
	case name == "math.sqrt":
		return b.floatFunction(name, []*ir.Value{b.real(x.val)})
	case name == "int.bit_count" && x.kind == unsigned:
		return smallVal(b.Op(ir.Popcount, x.x))
	case name == "int.bit_length" && x.kind == unsigned:
		return smallVal(b.Op(ir.Sub, b.Int(64), b.Op(ir.Clz, x.x)))
	}
	return val{}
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
		case "math.lcm":
			x, y := b.abs(x), b.abs(args[1].x)
			divisor := b.gcd(x, y)
			divisor = b.Pin(divisor, b.guard(b.CmpInt(ir.Gt, divisor, 0)))
			return b.intBinary(py.Mul, operand{val: smallVal(b.Op(ir.UDiv, x, divisor))}, operand{val: smallVal(y)})
		case "math.gcd":
			return smallVal(b.gcd(b.abs(x), b.abs(args[1].x)))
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
		case "math.isinf":
			return boolVal(b.Cmp(ir.Gt, b.Op(ir.FAbs, x), b.Float(math.MaxFloat64)))
		case "float.is_integer":
			return boolVal(b.Cmp(ir.Eq, b.Op(ir.FSub, x, b.Op(ir.FFloor, x)), b.Float(0)))
		case "math.radians":
			return floatVal(b.Op(ir.FMul, x, b.Float(pymath.RadiansPerDegree)))
		case "math.degrees":
			return floatVal(b.Op(ir.FMul, x, b.Float(pymath.DegreesPerRadian)))
		case "math.isfinite":
			return boolVal(b.isFinite(x))
		}
	case 2:
		switch name {
		case "math.pow":
			return floatVal(b.power(x, args[1]))
		case "math.hypot":
			return floatVal(b.hypot(args))
		case "math.log":
			return floatVal(b.finite(b.Op(ir.FDiv, b.finite(b.callLibm(libm.Log, x)), b.finite(b.callLibm(libm.Log, args[1])))))
		case "math.copysign":
			sign := b.OpInt(ir.And, b.Op(ir.FloatToBits, args[1]), math.MinInt64)
			return floatVal(b.Op(ir.BitsToFloat, b.Op(ir.Or, b.Op(ir.FloatToBits, b.Op(ir.FAbs, x)), sign)))
		case "builtins.divmod":
			b.guard(b.Cmp(ir.Ne, args[1], b.Float(0)))
			return b.makeTuple(floatVal(b.floatFloorDiv(x, args[1])), floatVal(b.floatMod(x, args[1])))
		case "cmath.rect":
			return b.fromPolar(b.finite(x), args[1])
		}
	case 3:
		if name == "math.hypot" {
			return floatVal(b.hypot(args))
		}
	}
	if short, ok := strings.CutPrefix(name, "math."); ok {
		if f, ok := libm.Lookup(short); ok && f.Arity() == 1 && len(args) == 1 {
			return floatVal(b.finite(b.elementary(f, x)))
		} else if ok && f.Arity() == len(args) {
			return floatVal(b.finite(b.callLibm(f, args...)))
		}
	}
	return val{}
}

// numbersIn returns the items of a virtual list or tuple if they are all small ints
// or all floats, and otherwise nil.
func (b *builder) numbersIn(v val) (items []operand) {
	o := b.virtualOf(v)
	if o == nil || o.form != listForm && o.typ != py.TupleType {
		return nil
	}
	for _, item := range o.fields {
		if item.kind != o.fields[0].kind || item.kind != small && item.kind != float {
			return nil
		}
		items = append(items, operand{val: item})
	}
	return items
}
