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
	ir.VAdd: {op: ir.Add}, ir.VSub: {op: ir.Sub}, ir.VAnd: {op: ir.And}, ir.VOr: {op: ir.Or}, ir.VXor: {op: ir.Xor},
	ir.VFAdd: {op: ir.FAdd}, ir.VFSub: {op: ir.FSub}, ir.VFMul: {op: ir.FMul}, ir.VFDiv: {op: ir.FDiv},
	ir.VFSqrt: {op: ir.FSqrt}, ir.VFFloor: {op: ir.FFloor}, ir.VSelect: {op: ir.Select}, ir.Splat: {op: ir.Copy},
	ir.VEq: {ir.Cmp, ir.Eq}, ir.VGt: {ir.Cmp, ir.Gt}, ir.VFEq: {ir.FCmp, ir.Eq}, ir.VFGt: {ir.FCmp, ir.Gt}, ir.VFGe: {ir.FCmp, ir.Ge},
}

// vector runs v, which takes or gives a vector.
func (a *activation) vector(v *ir.Value, args []Word) (result Word) {
	for i := range a.Lanes {
		lane := make([]Word, len(args))
		for j, arg := range args {
			if lane[j] = arg; v.Args[j].Type == ir.Vec {
				lane[j] = Word{Bits: arg.lanes[i]}
			}
		}
		switch v.Op {
		case ir.Load:
			result.lanes[i] = load(ir.Int64, unsafe.Add(a.address(v), 8*i)).Bits
		case ir.Store:
			store(ir.Int64, unsafe.Add(a.address(v), 8*i), lane[1])
		case ir.Lane:
			result.Bits = args[0].lanes[v.Aux]
		case ir.Signs:
			result.Bits |= lane[0].Bits >> 63 << i
		default:
			scalar := laneOps[v.Op]
			if result.lanes[i] = compute(scalar.op, scalar.cond, lane).Bits; scalar.op.Is(ir.Condition) {
				result.lanes[i] = -result.lanes[i]
			}
		}
	}
	return result
}

// vectors adds a run of vector instructions, with more vectors live than fit in registers.
func (g *generator) vectors() {
	words, floats := ir.At(g.Context(), 0), ir.At(g.Context(), unsafe.Offsetof(Memory{}.Floats))
	words.Index, words.Scale = g.masked(7), 8
	ints := []*ir.Value{g.Load(ir.Vector, wordClass, words), g.Op(ir.Splat, g.operand(ir.I64))}
	reals := []*ir.Value{g.Load(ir.Vector, floatClass, floats), g.Op(ir.Splat, g.operand(ir.F64))}
	for range g.rand.IntN(20) {
		x, y, a, b := pick(g, ints...), pick(g, ints...), pick(g, reals...), pick(g, reals...)
		mask := pick(g, g.Op(pick(g, ir.VEq, ir.VGt), x, y), g.Op(pick(g, ir.VFEq, ir.VFGt, ir.VFGe), a, b))
		ints = append(ints, pick(g, g.Op(pick(g, ir.VAdd, ir.VSub, ir.VAnd, ir.VOr, ir.VXor), x, y), g.Op(ir.VSelect, mask, x, y)))
		reals = append(reals, pick(g, g.Op(pick(g, ir.VFAdd, ir.VFSub, ir.VFMul, ir.VFDiv), a, b), g.Op(pick(g, ir.VFSqrt, ir.VFFloor), a)))
	}
	sum, total := ints[0], reals[0]
	for i := range ints {
		sum, total = g.Op(ir.VAdd, sum, ints[i]), g.Op(ir.VFAdd, total, reals[i])
	}
	g.Store(ir.Vector, wordClass, words, sum)
	g.assign(g.Op(ir.Signs, pick(g, ints...)))
	g.assign(g.Lane(ir.I64, sum, g.rand.IntN(g.Lanes)))
	g.assign(g.Lane(ir.F64, pick(g, total, reals[len(reals)-1]), g.rand.IntN(g.Lanes)))
	g.Op(ir.EndVectors)
}
