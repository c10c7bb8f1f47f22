package irtest

import (
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// Options shape a random graph.
type Options struct {
	Blocks      int
	Variables   int          // of each type, at most
	Helpers     []*ir.Helper // their pointers are Cells
	Callees     []uintptr    // other random graphs
	Ldexp       uintptr      // the C function, or 0
	VectorWords int          // 0 for no vectors
	// Typed gives each alias class one width and one scale, as the optimiser expects.
	Typed bool
}

// Random returns a graph that takes ir.MaxWords words, and ends soon whatever its
// shape. Its behaviour depends on no address and on no NaN's bits.
func Random(seed uint64, o Options) *ir.Graph {
	g := &generator{Builder: ir.NewBuilder(ir.NewGraph("random")), Options: o, rand: rand.New(rand.NewPCG(seed, 0))}
	g.callRate, g.exitRate = g.rand.IntN(4)*g.rand.IntN(4), g.rand.IntN(3)
	for i := range ir.MaxWords {
		p := g.AddParam(g.Entry, [...]ir.Type{ir.Ptr, ir.I64}[i%2])
		g.vars[p.Type] = append(g.vars[p.Type], p)
	}
	g.vars[ir.F64] = []*ir.Value{g.Op(ir.IntToFloat, g.vars[ir.I64][0])}
	for _, t := range variableTypes {
		n := 1 + g.rand.IntN(o.Variables)
		for len(g.vars[t]) < n {
			g.vars[t] = append(g.vars[t], g.expression(t, 1))
		}
		g.vars[t] = g.vars[t][:n]
	}
	g.fuel = g.Int(12)
	g.CheckStack(g.snapshot())

	blocks := make([]*ir.Block, o.Blocks)
	for i := range blocks {
		blocks[i] = g.NewBlock()
		blocks[i].Cold = g.oneIn(10)
		for _, v := range g.state() {
			g.AddParam(blocks[i], v.Type)
		}
	}
	g.Jump(blocks[0], g.state()...)
	for i := range blocks {
		g.fill(blocks, i)
	}
	return g.Graph
}

var variableTypes = [...]ir.Type{ir.I64, ir.F64, ir.Ptr}

type generator struct {
	*ir.Builder
	Options
	rand               *rand.Rand
	callRate, exitRate int
	vars               [ir.Token][]*ir.Value
	fuel               *ir.Value // backward jumps left
	shared             *ir.Snapshot
}

func (g *generator) oneIn(n int) bool { return g.rand.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.rand.IntN(len(choices))] }

func (g *generator) state() []*ir.Value {
	return slices.Concat(g.vars[ir.I64], g.vars[ir.F64], g.vars[ir.Ptr], []*ir.Value{g.fuel})
}

func (g *generator) fill(blocks []*ir.Block, i int) {
	g.Block, g.shared = blocks[i], nil
	params := g.Block.Params
	for _, t := range variableTypes {
		params = params[copy(g.vars[t], params):]
	}
	g.fuel = params[0]
	for range g.rand.IntN(8) {
		g.statement()
	}
	forward := func() ir.Edge { return ir.To(blocks[min(i+1+g.rand.IntN(3), len(blocks)-1)], g.state()...) }
	likely := pick(g, ir.Either, ir.Then, ir.Else)
	switch {
	case i == len(blocks)-1 && g.oneIn(2):
		g.Exit(&ir.Snapshot{Args: g.state()})
	case i == len(blocks)-1:
		g.Return(g.operand(ir.Ptr), g.operand(ir.I64))
	case g.oneIn(4):
		g.Poll(g.snapshot())
		g.Exiting(ir.Checkpoint, g.snapshot())
		g.fuel = g.Op(ir.Sub, g.fuel, g.Int(1))
		back := ir.To(blocks[max(0, i-g.rand.IntN(5))], g.state()...)
		g.Branch(g.Cmp(ir.Gt, g.Op(ir.Sub, g.fuel, g.masked(3)), g.Int(0)), back, forward(), likely)
	case g.oneIn(3):
		g.Jump(blocks[i+1], g.state()...)
	default:
		g.Branch(g.condition(1), ir.To(blocks[i+1], g.state()...), forward(), likely)
	}
}

func (g *generator) snapshot() *ir.Snapshot {
	if g.Origin++; g.shared == nil || g.oneIn(2) {
		g.shared = &ir.Snapshot{}
		for range g.rand.IntN(2 * g.Variables) {
			g.shared.Args = append(g.shared.Args, g.operand(pick(g, variableTypes[:]...)))
		}
	}
	return g.shared
}

func (g *generator) assign(v *ir.Value) { g.vars[v.Type][g.rand.IntN(len(g.vars[v.Type]))] = v }

func (g *generator) statement() {
	switch n := g.rand.IntN(40); {
	case n < g.callRate || g.Block.Cold && n < 15:
		g.call()
	case n < 20:
		g.assign(g.expression(pick(g, ir.I64, ir.I64, ir.F64, ir.Ptr), 2))
	case n < 24:
		vars := g.vars[pick(g, variableTypes[:]...)]
		g.rand.Shuffle(min(len(vars), 2+g.rand.IntN(4)), func(i, j int) { vars[i], vars[j] = vars[j], vars[i] })
	case n < 30:
		g.stores()
	case n < 32+g.exitRate:
		g.check()
	case n == 39 && g.VectorWords > 0:
		g.vectors()
	case n < 38:
		g.assign(g.Op(ir.Add, pick(g, g.vars[ir.I64]...), g.operand(ir.I64)))
	}
}

// check adds an instruction that may exit, but seldom does unless exitRate is high.
func (g *generator) check() {
	x, y, c := g.operand(ir.I64), g.expression(ir.I64, 1), g.condition(1)
	if g.rand.IntN(6) >= g.exitRate {
		x, y, c = g.Op(ir.Sar, x, g.Int(33)), g.masked(0xffff), g.Cmp(ir.Ne, y, g.Int(0x1234))
	}
	if g.assign(x); g.oneIn(2) {
		g.assign(g.Pin(x, g.Guard(c, g.snapshot())))
		return
	}
	snap := &ir.Snapshot{Args: append([]*ir.Value{x, y}[:g.rand.IntN(3)], g.snapshot().Args...)}
	v := g.Exiting(pick(g, ir.AddChecked, ir.SubChecked, ir.MulChecked), snap, x, y)
	g.vars[ir.I64][slices.Index(g.vars[ir.I64], x)] = v
}

// stores adds a run of stores.
func (g *generator) stores() {
	var pending []func()
	for range 1 + g.rand.IntN(3) {
		t := pick(g, variableTypes[:]...)
		w, class, at := g.place(t)
		x := g.operand(t)
		if w == ir.Float32 || w == ir.Float64 && class == wordClass {
			x = g.number(x)
		}
		pending = append(pending, func() { g.Store(w, class, at, x) })
	}
	for _, store := range pending {
		store()
	}
}

func (g *generator) call() {
	var snap *ir.Snapshot
	if !g.oneIn(3) {
		snap = g.snapshot()
	}
	var args []*ir.Value
	switch {
	case g.Ldexp != 0 && g.oneIn(4):
		g.assign(g.CallC(ir.F64, g.Ldexp, g.operand(ir.F64), g.masked(7)))
	case len(g.Callees) > 0 && g.oneIn(4):
		for range ir.MaxWords / 2 {
			args = append(args, g.operand(ir.Ptr), g.operand(ir.I64))
		}
		call := g.CallNative(g.Int(int64(pick(g, g.Callees...))), snap, args...)
		p := g.Result(call, 0)
		g.assign(g.Select(g.Cmp(ir.Eq, p, g.Nil()), g.operand(ir.Ptr), p))
		g.assign(g.Result(call, 1))
	case len(g.Helpers) > 0:
		h := pick(g, g.Helpers...)
		for _, w := range h.Params {
			args = append(args, g.operand(w.Type()))
		}
		call := g.CallGo(h, snap, args...)
		for range h.Results {
			g.assign(g.Result(call, g.rand.IntN(len(h.Results))))
		}
	}
}

// place returns a place in Memory that holds a t.
func (g *generator) place(t ir.Type) (ir.Width, ir.Class, ir.Addr) {
	w, class, at := ir.Pointer, cellClass, ir.At(g.Context(), unsafe.Offsetof(Memory{}.Cells))
	switch {
	case t == ir.I64 && g.Typed:
		w, class, at.Offset = ir.Int64, wordClass, 0
	case t == ir.I64:
		w, class, at.Offset = pick(g, ir.Int64, ir.Width(g.rand.IntN(int(ir.Float32)))), wordClass, 0
	case t == ir.F64 && !g.Typed && g.oneIn(4):
		w, class, at.Offset = pick(g, ir.Float32, ir.Float64), wordClass, 0
	case t == ir.F64:
		w, class, at.Offset = ir.Float64, floatClass, int32(unsafe.Offsetof(Memory{}.Floats))
	}
	if g.Typed {
		at.Index, at.Scale = pick(g, g.masked(3), g.Int(2), g.Op(ir.Add, g.masked(3), g.Int(1))), 8
		return w, class, at
	}
	at.Offset += int32(g.rand.IntN(4) * w.Size())
	if !g.oneIn(3) {
		at.Index, at.Scale = pick(g, g.masked(7), g.Int(3)), uint8(max(w.Size(), 1<<g.rand.IntN(5)))
		if g.oneIn(3) {
			at.Index = g.Op(ir.Add, at.Index, g.Int(2))
		}
	}
	if g.oneIn(6) {
		at = ir.At(g.AddPtr(at), 8)
	}
	return w, class, at
}
