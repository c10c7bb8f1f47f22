package opt

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// Neither CPU divides vectors of integers, so that goes through floats, in which
// integers below 2**51 are exact. So is the floor of their quotient: unless x/y is
// whole it is at least 1/y from an integer, which rounding cannot cross.
//
// Adding an integer of that size to the bits of magic adds it to the float.
const magic = 1<<52 + 1<<51

// laneOps maps an operation to the one that does the same to each lane.
var laneOps = [ir.NumOps]ir.Op{
	ir.Add: ir.VAdd, ir.Sub: ir.VSub, ir.And: ir.VAnd, ir.Or: ir.VOr, ir.Xor: ir.VXor,
	ir.FAdd: ir.VFAdd, ir.FSub: ir.VFSub, ir.FMul: ir.VFMul, ir.FDiv: ir.VFDiv, ir.FSqrt: ir.VFSqrt,
	ir.FFloor: ir.VFFloor, ir.FCeil: ir.VFCeil, ir.FTrunc: ir.VFTrunc, ir.FRoundEven: ir.VFRoundEven,
}

func (w *widener) lanewise(op ir.Op, args ...*ir.Value) *ir.Value {
	return w.Lanewise(op, w.size, args...)
}
func (w *widener) wordwise(op ir.Op, args ...*ir.Value) *ir.Value { return w.Lanewise(op, 8, args...) }

// A splat is a scalar that is known before the loop, in lanes of some size.
type splat struct {
	x    *ir.Value
	size int
}

func (w *widener) splatOfSize(x *ir.Value, size int) *ir.Value {
	key := splat{x, size}
	if w.splats[key] == nil {
		w.splats[key] = w.setup.Lanewise(ir.Splat, size, x)
	}
	return w.splats[key]
}

func (w *widener) splat(x *ir.Value) *ir.Value { return w.splatOfSize(x, w.size) }
func (w *widener) constant(n int64) *ir.Value  { return w.splat(w.Int(n)) }
func (w *widener) word(n int64) *ir.Value      { return w.splatOfSize(w.Int(n), 8) }
func (w *widener) signBits() *ir.Value         { return w.constant(w.signedLane().lo) }

func (w *widener) invert(v *ir.Value) *ir.Value { return w.lanewise(ir.VXor, v, w.constant(-1)) }
func (w *widener) abs(v *ir.Value) *ir.Value {
	return w.lanewise(ir.VAnd, v, w.constant(math.MaxInt64))
}

// An induction is an affine value in lanes, which each round advances.
type induction struct {
	v        *ir.Value
	asFloats bool
}

func (w *widener) induced(in induction) *ir.Value {
	add, scalar := ir.VAdd, w.Int
	if in.asFloats {
		add, scalar = ir.VFAdd, func(n int64) *ir.Value { return w.Float(float64(n)) }
	}
	if w.inductions[in] == nil {
		w.start.assume(in.v, signedBits(exactBits))
		first := w.start.atFirst(in.v)
		if in.asFloats {
			first = w.setup.Op(ir.IntToFloat, first)
		}
		var table []byte
		for i := range w.lanes {
			table = binary.LittleEndian.AppendUint64(table, uint64(scalar(w.lane(i)*w.stride).Bits()))[:len(table)+w.size]
		}
		offsets := w.setup.LoadLanes(ir.Int64, 8, ir.Immutable, ir.At(w.Pointer(unsafe.Pointer(&table[0])), 0))
		v := w.carry(w.setup.Lanewise(add, w.size, w.splat(first), offsets))
		v.advance = func() *ir.Value { return w.lanewise(add, v.now, w.splat(scalar(w.iterations()*w.stride))) }
		w.inductions[in] = v
	}
	if w.firstLane == 0 {
		return w.inductions[in].now
	}
	return w.lanewise(add, w.inductions[in].now, w.splat(scalar(w.firstLane*w.pace())))
}

// vector returns the lanes of v. Those of a mask are -1 or 0.
func (w *widener) vector(v *ir.Value) *ir.Value {
	switch v = w.source(v); {
	case w.vectors[v] != nil:
	case w.shapes[v] == uniform:
		return w.splat(w.start.atFirst(v))
	case w.shapes[v] == affine:
		w.vectors[v] = w.induced(induction{v, false})
	case w.shapes[v] == serial:
		w.vectors[v] = w.pack(v)
	case w.reals[v] == nil:
		// A serial value can need a step that comes later on the path.
		w.widen(step{v: v})
		return w.vector(v)
	default:
		bias := w.splat(w.Float(magic))
		w.vectors[v] = w.lanewise(ir.VSub, w.lanewise(ir.VFAdd, w.reals[v], bias), bias)
	}
	return w.vectors[v]
}

// isMask reports whether v is a varying condition, or made of them.
func (w *widener) isMask(v *ir.Value) bool {
	v = w.source(v)
	return w.shapes[v] == varying && (v.Op.Is(ir.Condition) || (v.Op == ir.And || v.Op == ir.Or) && w.isMask(v.Args[0]) && w.isMask(v.Args[1]))
}

// number is like vector, but gives a mask as 1 or 0.
func (w *widener) number(v *ir.Value) *ir.Value {
	if v = w.source(v); w.isMask(v) {
		return w.lanewise(ir.VAnd, w.vector(v), w.constant(1))
	}
	return w.vector(v)
}

// mask returns -1 in the lanes in which the truth of v is as wanted, and elsewhere 0.
func (w *widener) mask(v *ir.Value, want bool) *ir.Value {
	switch v = w.source(v); {
	case w.shapes[v] == uniform:
		return w.splat(w.setup.Op(ir.Neg, w.setup.outcome(w.start.atFirst(v), want)))
	case w.isMask(v) && want:
		return w.vector(v)
	case v.Op.Is(ir.Condition) && w.isMask(v):
		return w.compare(v.Op, v.Cond.Negate(v.Op), v.Args[0], v.Args[1])
	case w.isMask(v):
		return w.invert(w.vector(v))
	case want:
		return w.compare(ir.Cmp, ir.Ne, v, w.Int(0))
	}
	return w.compare(ir.Cmp, ir.Eq, v, w.Int(0))
}

func (w *widener) failIfNegative(v *ir.Value) {
	if w.failed != nil {
		v = w.lanewise(ir.VOr, w.failed, v)
	}
	w.failed = v
}

// confine fails the lanes in which the integer v is outside r.
func (w *widener) confine(v *ir.Value, r interval) {
	switch {
	case w.rangeOf(v).within(r):
	case w.shape(v) == uniform:
		w.start.assume(v, r)
	default:
		lowered := w.lanewise(ir.VAdd, w.number(v), w.constant(math.MinInt64-r.lo))
		w.failIfNegative(w.lanewise(ir.VGt, lowered, w.constant(math.MinInt64+r.hi-r.lo)))
	}
}

// real returns the integer v as floats, and fails the lanes in which it is too large.
func (w *widener) real(v *ir.Value) *ir.Value {
	switch v = w.source(v); {
	case w.reals[v] != nil:
	case w.shapes[v] == affine:
		w.reals[v] = w.induced(induction{v, true})
	case w.shapes[v] == uniform:
		w.confine(v, signedBits(exactBits))
		w.reals[v] = w.splat(w.setup.Op(ir.IntToFloat, w.start.atFirst(v)))
	default:
		w.confine(v, signedBits(exactBits))
		bias := w.splat(w.Float(magic))
		w.reals[v] = w.lanewise(ir.VFSub, w.lanewise(ir.VAdd, w.number(v), bias), bias)
	}
	return w.reals[v]
}

// bounded returns whole floats, and fails the lanes in which they are too large.
func (w *widener) bounded(reals *ir.Value) *ir.Value {
	// The bits of floats without a sign are in order, and those of a NaN come last.
	w.failIfNegative(w.lanewise(ir.VGt, w.abs(reals), w.splat(w.Float(1<<(exactBits-1)))))
	return reals
}

// isReal reports whether the integer v is had most cheaply as floats.
func (w *widener) isReal(v *ir.Value) bool {
	v = w.source(v)
	return w.reals[v] != nil && w.vectors[v] == nil && w.shapes[v] == varying
}

// flipped returns the integer v with its top bit inverted, which makes a signed
// comparison into an unsigned one.
func (w *widener) flipped(v *ir.Value) *ir.Value {
	if w.shape(v) == uniform {
		return w.splat(w.setup.OpInt(ir.Xor, w.start.atFirst(v), w.signedLane().lo))
	}
	return w.lanewise(ir.VXor, w.number(v), w.signBits())
}

// compare returns the mask of a Cmp or an FCmp.
func (w *widener) compare(op ir.Op, c ir.Cond, x, y *ir.Value) *ir.Value {
	both, operand, equal, greater := w.rangeOf(x).union(w.rangeOf(y)), w.number, ir.VEq, ir.VGt
	switch {
	case op == ir.FCmp:
		equal, greater = ir.VFEq, ir.VFGt
	case c > ir.Ne && !both.within(w.signedLane()), isUnsigned(c) && both.lo < 0:
		operand = w.flipped
	case w.isReal(x) || w.isReal(y):
		operand, equal, greater = w.real, ir.VFEq, ir.VFGt
	}
	if isUnsigned(c) {
		c = signed(c)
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

// widen does a varying step for the part in hand. A store only has its value made.
func (w *widener) widen(s step) {
	v := s.v
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch op, r := unchecked(v.Op), w.reductionOf(v); {
	case w.vectors[v] != nil || w.reals[v] != nil:
	case r != nil:
		if v == r.step {
			w.reduce(r)
		}
	case op == ir.Load:
		w.vectors[v] = w.LoadLanes(v.Width, w.size, v.Class, w.address(v))
	case op == ir.Store:
		if w.isElement(v) {
			w.vectors[v] = w.number(v.Args[1])
		}
	case s.isTest():
		w.test(s)
	case op == ir.FloatToInt:
		w.reals[v] = w.bounded(w.lanewise(ir.VFTrunc, w.vector(x)))
	case op == ir.Mul && w.size == 8 && w.multiplication(v) == byFloats:
		w.reals[v] = w.bounded(w.lanewise(ir.VFMul, w.real(x), w.real(y)))
	case isDivision(op):
		w.reals[v] = w.divide(op, w.real(x), w.real(y))
	default:
		w.vectors[v] = w.operation(v)
	}
}

// test fails the lanes that leave the path. One in a choice counts only where it would run.
func (w *widener) test(s step) {
	if w.isNeedless(s) {
		return
	}
	failing := w.mask(s.v.Args[0], !s.want)
	if s.when != nil {
		failing = w.lanewise(ir.VAnd, failing, w.mask(s.when, true))
	}
	w.failIfNegative(failing)
}

// operation returns the lanes of a pure or checked operation.
func (w *widener) operation(v *ir.Value) *ir.Value {
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch op := unchecked(v.Op); op {
	case ir.Cmp, ir.FCmp:
		return w.compare(op, v.Cond, x, y)
	case ir.Select:
		return w.blend(w.mask(x, true), w.number(v.Args[1]), w.number(y))
	case ir.Mul:
		if w.size < 8 {
			return w.lanewise(ir.VMul, w.number(x), w.number(y))
		}
		w.confine(x, int32s)
		w.confine(y, int32s)
		return w.lanewise(ir.VMulHalves, w.number(x), w.number(y))
	case ir.Shl, ir.Sar, ir.Shr:
		return w.shift(op, x, y)
	case ir.Neg:
		return w.lanewise(ir.VSub, w.constant(0), w.number(x))
	case ir.Not:
		return w.invert(w.number(x))
	case ir.FNeg:
		return w.lanewise(ir.VXor, w.vector(x), w.signBits())
	case ir.FAbs:
		return w.abs(w.vector(x))
	case ir.IntToFloat:
		if w.shape(x) == varying && w.comesAsFloats(x) {
			// Adding 0 turns -0 into 0.
			return w.lanewise(ir.VFAdd, w.real(x), w.splat(w.Float(0)))
		}
		return w.real(x)
	case ir.FloatToBits, ir.BitsToFloat:
		return w.number(x)
	default:
		if len(v.Args) == 1 {
			return w.lanewise(laneOps[op], w.vector(x))
		} else if w.isMask(v) {
			return w.lanewise(laneOps[op], w.vector(x), w.vector(y))
		}
		a, b := w.number(x), w.number(y)
		result := w.lanewise(laneOps[op], a, b)
		if w.mayOverflow[v] {
			// Without overflow, a sum is less than a just when b is negative, and a
			// difference greater.
			more, less := a, result
			if op == ir.Sub {
				more, less = less, more
			}
			w.failIfNegative(w.lanewise(ir.VXor, w.lanewise(ir.VGt, more, less), b))
		}
		return result
	}
}

// blend returns x where a mask is set, and elsewhere y.
func (w *widener) blend(mask, x, y *ir.Value) *ir.Value {
	if mask.Op == ir.VXor && mask.Args[1] == w.constant(-1) {
		mask, x, y = mask.Args[0], y, x
	}
	if y == w.constant(0) {
		return w.lanewise(ir.VAnd, mask, x)
	}
	return w.lanewise(ir.VSelect, mask, x, y)
}

// shift shifts whole words, and then clears the bits that have crossed between lanes.
// A signed shift is an unsigned one of the number with its top bit flipped, less what
// that bit has become.
func (w *widener) shift(op ir.Op, x, count *ir.Value) *ir.Value {
	n, constant := IntOf(count)
	n &= 63
	extends := op == ir.Sar && w.rangeOf(x).lo < 0
	if extends {
		n = min(n, int64(8*w.size-1))
	}
	counts := w.word(n)
	if !constant {
		counts = w.wordwise(ir.VAnd, w.number(count), w.word(63))
	}
	lane := uint64(math.MaxUint64) >> (64 - 8*w.size)
	by, kept := ir.VShr, lane>>n
	if op == ir.Shl {
		by, kept = ir.VShl, lane<<n
	}
	operand := w.number
	if extends {
		operand = w.flipped
	}
	result := w.wordwise(by, operand(x), counts)
	if w.size < 8 {
		result = w.lanewise(ir.VAnd, result, w.constant(int64(kept)))
	}
	switch {
	case extends && constant:
		return w.lanewise(ir.VSub, result, w.constant(int64(kept/2+1)))
	case extends:
		return w.lanewise(ir.VSub, result, w.wordwise(ir.VShr, w.signBits(), counts))
	}
	return result
}

// divide returns the quotient or remainder of integers that are given as floats.
func (w *widener) divide(op ir.Op, a, b *ir.Value) *ir.Value {
	if op == ir.UDiv || op == ir.URem {
		w.failIfNegative(w.lanewise(ir.VOr, a, b))
	}
	quotient := w.lanewise(ir.VFFloor, w.lanewise(ir.VFDiv, a, b))
	if op == ir.UDiv || op == ir.FloorDiv {
		return quotient
	}
	return w.lanewise(ir.VFSub, a, w.lanewise(ir.VFMul, quotient, b))
}
