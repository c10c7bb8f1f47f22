package irtest

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// laneOps gives the scalar operation that a vector one applies to each lane.
var laneOps = map[ir.Op]struct {
	op   ir.Op
	cond ir.Cond
}{
	ir.VAdd: {op: ir.Add}, ir.VSub: {op: ir.Sub}, ir.VMul: {op: ir.Mul}, ir.VShl: {op: ir.Shl}, ir.VShr: {op: ir.Shr},
	ir.VAnd: {op: ir.And}, ir.VOr: {op: ir.Or}, ir.VXor: {op: ir.Xor}, ir.VSelect: {op: ir.Select}, ir.Splat: {op: ir.Copy},
	ir.VFAdd: {op: ir.FAdd}, ir.VFSub: {op: ir.FSub}, ir.VFMul: {op: ir.FMul}, ir.VFDiv: {op: ir.FDiv}, ir.VFSqrt: {op: ir.FSqrt},
	ir.VFFloor: {op: ir.FFloor}, ir.VFCeil: {op: ir.FCeil}, ir.VFTrunc: {op: ir.FTrunc}, ir.VFRoundEven: {op: ir.FRoundEven},
	ir.VEq: {ir.Cmp, ir.Eq}, ir.VGt: {ir.Cmp, ir.Gt}, ir.VFEq: {ir.FCmp, ir.Eq}, ir.VFGt: {ir.FCmp, ir.Gt}, ir.VFGe: {ir.FCmp, ir.Ge},
}

// laneWidths gives the width of a lane by its size.
var laneWidths = [...]ir.Width{1: ir.Int8, 2: ir.Int16, 4: ir.Int32, 8: ir.Int64}

// vector runs v, which takes or gives a vector.
func (a *activation) vector(v *ir.Value, args []Word) (result Word) {
	size := int(v.LaneSize)
	at := func(w *Word, i int) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(&w.vector), i*size) }
	for i := range 8 * a.VectorWords / size {
		lane := make([]Word, len(args))
		for j := range args {
			if lane[j] = args[j]; v.Args[j].Type == ir.Vec {
				lane[j] = load(laneWidths[size], at(&args[j], i))
			}
		}
		var x Word
		switch v.Op {
		case ir.Load:
			x = load(v.Width, unsafe.Add(a.address(v), i*v.Width.Size()))
		case ir.Store:
			store(v.Width, unsafe.Add(a.address(v), i*v.Width.Size()), lane[1])
		case ir.Pack:
			x = args[i]
		case ir.Lane:
			result.Bits = args[0].vector[v.Aux]
		case ir.Signs:
			result.Bits |= lane[0].Bits >> 63 << i
		case ir.VMulHalves:
			x.Bits = uint64(int64(int32(lane[0].Bits)) * int64(int32(lane[1].Bits)))
		default:
			scalar := laneOps[v.Op]
			if x = compute(scalar.op, scalar.cond, lane); scalar.op.Is(ir.Condition) {
				x.Bits = -x.Bits
			}
		}
		store(laneWidths[size], at(&result, i), x)
	}
	return result
}

// vectors adds a run of vector instructions, with more vectors live than fit in registers.
func (g *generator) vectors() {
	words, floats := ir.At(g.Context(), 0), ir.At(g.Context(), unsafe.Offsetof(Memory{}.Floats))
	words.Index, words.Scale = g.masked(7), 8
	anySize := func() int { return pick(g, 1, 2, 4, 8) }
	anyElements := func() (ir.Width, int) {
		w := pick(g, ir.Int8, ir.Uint8, ir.Int16, ir.Uint16, ir.Int32, ir.Uint32, ir.Int64)
		return w, max(w.Size(), anySize())
	}
	loadInts := func() *ir.Value {
		w, size := anyElements()
		return g.LoadLanes(w, size, wordClass, words)
	}
	counts := func(x *ir.Value) *ir.Value { return g.Lanewise(ir.VAnd, 8, x, g.Lanewise(ir.Splat, 8, g.Int(63))) }

	ints := []*ir.Value{loadInts(), g.Lanewise(ir.Splat, anySize(), g.operand(ir.I64))}
	scalars := make([]*ir.Value, g.VectorWords)
	for i := range scalars {
		scalars[i] = g.operand(ir.F64)
	}
	reals := []*ir.Value{g.LoadLanes(ir.Float64, 8, floatClass, floats), pick(g, g.Lanewise(ir.Splat, 8, scalars[0]), g.Lanewise(ir.Pack, 8, scalars...))}
	for range g.rand.IntN(20) {
		x, y, a, b, size := pick(g, ints...), pick(g, pick(g, ints...), loadInts()), pick(g, reals...), pick(g, reals...), anySize()
		ints = append(ints, pick(g,
			g.Lanewise(pick(g, ir.VAdd, ir.VSub, ir.VAnd, ir.VOr, ir.VXor), size, x, y),
			pick(g, g.Lanewise(ir.VMul, pick(g, 2, 4), x, y), g.Lanewise(ir.VMulHalves, 8, x, y), g.Lanewise(pick(g, ir.VShl, ir.VShr), 8, x, counts(y))),
			g.Lanewise(ir.VSelect, size, g.Lanewise(pick(g, ir.VEq, ir.VGt), size, x, y), x, y),
			g.Lanewise(ir.VSelect, 8, g.Lanewise(pick(g, ir.VFEq, ir.VFGt, ir.VFGe), 8, a, b), x, y)))
		reals = append(reals, pick(g,
			g.Lanewise(pick(g, ir.VFAdd, ir.VFSub, ir.VFMul, ir.VFDiv), 8, a, b),
			g.Lanewise(pick(g, ir.VFSqrt, ir.VFFloor, ir.VFCeil, ir.VFTrunc, ir.VFRoundEven), 8, a)))
	}
	sum, total := ints[0], reals[0]
	for i := range ints {
		sum, total = g.Lanewise(ir.VAdd, 8, sum, ints[i]), g.Lanewise(ir.VFAdd, 8, total, reals[i])
	}

	// The floats pass through memory as 32 bits, which the integers then overwrite: NaNs
	// differ between machines, so their bits must not stay.
	g.StoreLanes(ir.Float32, 8, wordClass, words, total)
	total = pick(g, total, g.LoadLanes(ir.Float32, 8, wordClass, words))
	g.StoreLanes(ir.Int64, 8, wordClass, words, ints[0])
	w, size := anyElements()
	g.StoreLanes(w, size, wordClass, words, sum)
	g.assign(g.Lanewise(ir.Signs, anySize(), pick(g, ints...)))
	g.assign(g.Lane(ir.I64, sum, g.rand.IntN(g.VectorWords)))
	g.assign(g.Lane(ir.F64, pick(g, total, reals[len(reals)-1]), g.rand.IntN(g.VectorWords)))
	g.Op(ir.EndVectors)
}
