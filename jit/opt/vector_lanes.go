package opt

import (
	"math"
	"slices"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// Neither CPU multiplies or divides vectors of 64-bit integers, so those go through
// floats, in which integers below 2**51 are exact. So is the floor of their quotient:
// unless x/y is whole it is at least 1/y from an integer, which rounding cannot cross.
//
// Adding an integer of that size to the bits of magic adds it to the float.
const magic = 1<<52 + 1<<51

// laneOps maps an operation to the one that does the same to each lane.
var laneOps = [ir.NumOps]ir.Op{
	ir.Add: ir.VAdd, ir.Sub: ir.VSub, ir.And: ir.VAnd, ir.Or: ir.VOr, ir.Xor: ir.VXor,
	ir.FAdd: ir.VFAdd, ir.FSub: ir.VFSub, ir.FMul: ir.VFMul, ir.FDiv: ir.VFDiv, ir.FSqrt: ir.VFSqrt, ir.FFloor: ir.VFFloor,
}

// hasLanes reports whether widen can handle the pure or checked operation v.
func (p *plan) hasLanes(v *ir.Value) bool {
	if slices.ContainsFunc(v.Args, func(x *ir.Value) bool { return x.Type == ir.Ptr }) {
		return false
	}
	switch unchecked(v.Op) {
	case ir.Cmp:
		// The comparison of an index may be what makes a later load safe.
		return len(p.accesses) == 0 && !slices.ContainsFunc(p.path, func(s step) bool { return s.v.Op == ir.Load && s.v.Scale != 0 }) ||
			p.shape(v.Args[0]) != affine && p.shape(v.Args[1]) != affine
	case ir.Mul:
		// A product that is too large stops every vector, so hashes are left alone.
		c, constant := IntOf(v.Args[1])
		return constant && -small < c && c < small || !constant && p.shape(v.Args[0]) <= affine && p.shape(v.Args[1]) <= affine
	case ir.Shl:
		c, constant := IntOf(v.Args[1])
		return constant && 0 < c && c < 4
	case ir.FCmp, ir.Select, ir.Neg, ir.FNeg, ir.FAbs, ir.IntToFloat, ir.FloatToBits, ir.BitsToFloat, ir.UDiv, ir.URem, ir.FloorDiv, ir.FloorMod:
		return true
	}
	return laneOps[unchecked(v.Op)] != ir.Invalid
}

func (w *widener) lanewise(op ir.Op, args ...*ir.Value) *ir.Value { return w.Builder.Op(op, args...) }

// splat returns a vector of a scalar that is known before the loop.
func (w *widener) splat(x *ir.Value) *ir.Value {
	if w.splats[x] == nil {
		w.splats[x] = w.setup.Builder.Op(ir.Splat, x)
	}
	return w.splats[x]
}

// offsets returns how far each lane's counter is from that of the first iteration.
func (w *widener) offsets(asFloats bool) *ir.Value {
	table := make([]uint64, w.lanes)
	for i := range w.lanes {
		if table[w.lane(i)] = uint64(i * w.stride); asFloats {
			table[w.lane(i)] = math.Float64bits(float64(i * w.stride))
		}
	}
	return w.setup.Load(ir.Vector, ir.Immutable, ir.At(w.Pointer(unsafe.Pointer(&table[0])), 0))
}

func (w *widener) failIfNegative(v *ir.Value) {
	if w.failed != nil {
		v = w.lanewise(ir.VOr, w.failed, v)
	}
	w.failed = v
}

func (w *widener) invert(v *ir.Value) *ir.Value { return w.lanewise(ir.VXor, v, w.splat(w.Int(-1))) }

func (w *widener) abs(v *ir.Value) *ir.Value {
	return w.lanewise(ir.VAnd, v, w.splat(w.Int(math.MaxInt64)))
}

// vector returns the lanes of v. Those of a condition are -1 or 0.
func (w *widener) vector(v *ir.Value) *ir.Value {
	switch v = w.source(v); {
	case w.vectors[v] != nil:
	case w.shapes[v] == uniform:
		return w.splat(w.atFirst(v))
	case w.shapes[v] == affine:
		w.vectors[v] = w.lanewise(ir.VAdd, w.lanewise(ir.Splat, w.now(v)), w.offsets(false))
	default:
		bias := w.splat(w.Float(magic))
		w.vectors[v] = w.lanewise(ir.VSub, w.lanewise(ir.VFAdd, w.reals[v], bias), bias)
	}
	return w.vectors[v]
}

// number is like vector, but gives a condition as 1 or 0.
func (w *widener) number(v *ir.Value) *ir.Value {
	if v = w.source(v); v.Op.Is(ir.Condition) && w.shapes[v] == varying {
		return w.lanewise(ir.VAnd, w.vector(v), w.splat(w.Int(1)))
	}
	return w.vector(v)
}

// mask returns -1 in the lanes in which whether v is not 0 is as wanted.
func (w *widener) mask(v *ir.Value, want bool) *ir.Value {
	v = w.source(v)
	if v.Op.Is(ir.Condition) && w.shapes[v] == varying {
		if want {
			return w.vector(v)
		}
		return w.compare(v.Op, v.Cond.Negate(v.Op), v.Args[0], v.Args[1])
	}
	c := ir.Eq
	if want {
		c = ir.Ne
	}
	return w.compare(ir.Cmp, c, v, w.Int(0))
}

// real returns the integer v as floats, and fails the lanes in which it is too large.
func (w *widener) real(v *ir.Value) *ir.Value {
	switch v = w.source(v); {
	case w.reals[v] != nil:
	case w.shapes[v] == uniform:
		w.limit(w.checks, w.atFirst(v))
		w.reals[v] = w.splat(w.setup.Op(ir.IntToFloat, w.atFirst(v)))
	case w.shapes[v] == affine:
		w.reals[v] = w.lanewise(ir.VFAdd, w.lanewise(ir.Splat, w.Op(ir.IntToFloat, w.now(v))), w.offsets(true))
	default:
		x, bias, limit := w.number(v), w.splat(w.Float(magic)), w.splat(w.Int(affineLimit))
		w.failIfNegative(w.lanewise(ir.VOr, w.lanewise(ir.VAdd, limit, x), w.lanewise(ir.VSub, limit, x)))
		w.reals[v] = w.lanewise(ir.VFSub, w.lanewise(ir.VAdd, x, bias), bias)
	}
	return w.reals[v]
}

// isReal reports whether the integer v is had most cheaply as floats.
func (w *widener) isReal(v *ir.Value) bool {
	v = w.source(v)
	return w.reals[v] != nil && w.vectors[v] == nil && w.shapes[v] == varying
}

func (w *widener) compare(op ir.Op, c ir.Cond, x, y *ir.Value) *ir.Value {
	operand, equal, greater := w.number, ir.VEq, ir.VGt
	switch {
	case op == ir.FCmp:
		equal, greater = ir.VFEq, ir.VFGt
	case isUnsigned(c):
		c = signed(c)
		operand = func(v *ir.Value) *ir.Value { return w.lanewise(ir.VXor, w.number(v), w.splat(w.Int(math.MinInt64))) }
	case w.isReal(x) || w.isReal(y):
		operand, equal, greater = w.real, ir.VFEq, ir.VFGt
	}
	var relate func(c ir.Cond, x, y *ir.Value) *ir.Value
	relate = func(c ir.Cond, x, y *ir.Value) *ir.Value {
		switch {
		case c == ir.Eq:
			return w.lanewise(equal, x, y)
		case c == ir.Gt:
			return w.lanewise(greater, x, y)
		case c == ir.Ge && greater == ir.VFGt:
			return w.lanewise(ir.VFGe, x, y)
		case c == ir.Lt || c == ir.Le:
			return relate(c.Swap(), y, x)
		}
		return w.invert(relate(c.Negate(op), x, y))
	}
	return relate(c, operand(x), operand(y))
}

// widen does a varying step for all lanes. A store waits for commit.
func (w *widener) widen(s step) {
	v := s.v
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	var result *ir.Value
	switch op := unchecked(v.Op); op {
	case ir.Store:
		if slices.Contains(w.accesses, v) {
			w.vectors[v] = w.number(v.Args[1])
		}
		return
	case ir.Guard, ir.Branch:
		w.failIfNegative(w.mask(x, !s.want))
		return
	case ir.Mul, ir.UDiv, ir.URem, ir.FloorDiv, ir.FloorMod:
		w.reals[v] = w.throughFloats(op, x, y)
		return
	case ir.Load:
		result = w.Load(ir.Vector, v.Class, w.address(v))
	case ir.Cmp, ir.FCmp:
		result = w.compare(op, v.Cond, x, y)
	case ir.Select:
		result = w.lanewise(ir.VSelect, w.mask(x, true), w.number(v.Args[1]), w.number(y))
	case ir.Shl:
		result = w.number(x)
		for range y.Aux {
			result = w.lanewise(ir.VAdd, result, result)
		}
	case ir.Neg:
		result = w.lanewise(ir.VSub, w.splat(w.Int(0)), w.number(x))
	case ir.FNeg:
		result = w.lanewise(ir.VXor, w.vector(x), w.splat(w.Int(math.MinInt64)))
	case ir.FAbs:
		result = w.abs(w.vector(x))
	case ir.IntToFloat:
		// Adding 0 turns the -0 of a product into 0.
		if result = w.real(x); w.shape(x) == varying {
			result = w.lanewise(ir.VFAdd, result, w.splat(w.Float(0)))
		}
	case ir.FloatToBits, ir.BitsToFloat:
		result = w.number(x)
	case ir.FSqrt, ir.FFloor:
		result = w.lanewise(laneOps[op], w.vector(x))
	default:
		a, b := w.number(x), w.number(y)
		if result = w.lanewise(laneOps[op], a, b); op != v.Op {
			// A sum overflows if its sign differs from those of both terms.
			sum := result
			if op == ir.Sub {
				a, sum = sum, a
			}
			w.failIfNegative(w.lanewise(ir.VAnd, w.lanewise(ir.VXor, sum, a), w.lanewise(ir.VXor, sum, b)))
		}
	}
	w.vectors[v] = result
}

// throughFloats returns a product, quotient or remainder of integers as floats.
func (w *widener) throughFloats(op ir.Op, x, y *ir.Value) *ir.Value {
	a, b := w.real(x), w.real(y)
	if op == ir.Mul {
		product := w.lanewise(ir.VFMul, a, b)
		w.failIfNegative(w.lanewise(ir.VFSub, w.splat(w.Float(affineLimit)), w.abs(product)))
		return product
	}
	if op == ir.UDiv || op == ir.URem {
		w.failIfNegative(w.lanewise(ir.VOr, a, b))
	}
	quotient := w.lanewise(ir.VFFloor, w.lanewise(ir.VFDiv, a, b))
	if op == ir.UDiv || op == ir.FloorDiv {
		return quotient
	}
	return w.lanewise(ir.VFSub, a, w.lanewise(ir.VFMul, quotient, b))
}
