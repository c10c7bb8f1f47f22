// Package irtest tests code that transforms graphs. It has an evaluator, which
// defines what a graph means, and a generator of random graphs.
package irtest

import (
	"math"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// A Word is the value of an ir.Value: Ptr for a pointer, otherwise Bits.
type Word struct {
	Ptr  unsafe.Pointer
	Bits uint64

	vector [ir.MaxVectorWords]uint64
}

func (w Word) int() int64     { return int64(w.Bits) }
func (w Word) float() float64 { return math.Float64frombits(w.Bits) }
func (w Word) raw() uint64    { return w.Bits | uint64(uintptr(w.Ptr)) }

func fromFloat(f float64) Word { return Word{Bits: math.Float64bits(f)} }

// A State is an instruction's snapshot with its values.
type State struct {
	Origin int32
	Args   []*ir.Value
	Values []Word
}

// An Evaluator runs graphs on real memory, and calls their helpers for real.
// Poll and CheckStack never exit.
type Evaluator struct {
	Context     unsafe.Pointer
	VectorWords int
	Graphs      map[uintptr]*ir.Graph // the targets of CallNative
	C           map[uintptr]func(args []Word) Word

	Exit  *State  // the last exit
	Calls []State // the calls in progress that have snapshots, outermost first
}

type activation struct {
	*Evaluator
	graph   *ir.Graph
	values  []Word
	results map[*ir.Value][]Word
}

// Run returns the two results of g, which are zero after an exit.
func (e *Evaluator) Run(g *ir.Graph, args []Word) []Word {
	a := activation{e, g, make([]Word, g.NumValues()), map[*ir.Value][]Word{}}
	for b := g.Entry; ; {
		for i, p := range b.Params {
			a.values[p.ID] = args[i]
		}
		for _, v := range b.Values {
			if !a.step(v) {
				return a.exit(v)
			}
		}
		edge := 0
		switch b.End.Op {
		case ir.Exit:
			return a.exit(b.End)
		case ir.Return:
			return a.all(b.End.Args)
		case ir.Branch:
			if a.get(b.End.Args[0]).Bits == 0 {
				edge = 1
			}
		}
		b, args = b.Succs[edge].To, a.all(b.Succs[edge].Args)
	}
}

func (a *activation) get(v *ir.Value) Word {
	switch v = v.Resolve(); {
	case v.Op == ir.Context:
		return Word{Ptr: a.Context}
	case v.IsConst():
		return Word{Ptr: v.Pointer, Bits: uint64(v.Aux)}
	}
	return a.values[v.ID]
}

func (a *activation) all(values []*ir.Value) []Word {
	words := make([]Word, len(values))
	for i, v := range values {
		words[i] = a.get(v)
	}
	return words
}

func (a *activation) state(v *ir.Value) State {
	return State{v.Origin, v.Snap.Args, a.all(v.Snap.Args)}
}

func (a *activation) exit(v *ir.Value) []Word {
	s := a.state(v)
	a.Exit = &s
	return make([]Word, 2)
}

// step reports whether v finished without an exit.
func (a *activation) step(v *ir.Value) bool {
	args, result := a.all(v.Args), &a.values[v.ID]
	if v.LaneSize != 0 {
		*result = a.vector(v, args)
		return true
	}
	switch v.Op {
	case ir.EndVectors, ir.Anchor, ir.Poll, ir.Checkpoint, ir.CheckStack:
	case ir.Guard:
		return args[0].Bits != 0
	case ir.AddChecked, ir.SubChecked, ir.MulChecked:
		*result = compute(v.Op-ir.AddChecked+ir.Add, 0, args)
		return compute(v.Op-ir.AddChecked+ir.AddOverflows, 0, args).Bits == 0
	case ir.AddPtr:
		result.Ptr = a.address(v)
	case ir.Load:
		*result = load(v.Width, a.address(v))
	case ir.Store:
		store(v.Width, a.address(v), args[1])
	case ir.CallC:
		*result = a.C[uintptr(args[0].Bits)](args[1:])
	case ir.CallGo, ir.CallNative:
		a.results[v] = a.call(v, args)
	case ir.Result:
		*result = a.results[v.Args[0].Resolve()][v.Aux]
	default:
		*result = compute(v.Op, v.Cond, args)
	}
	return true
}

func (a *activation) address(v *ir.Value) unsafe.Pointer {
	at := v.Addr()
	offset := int64(at.Offset)
	if at.Index != nil {
		offset += a.get(at.Index).int() * int64(at.Scale)
	}
	base := a.get(at.Base)
	return unsafe.Add(base.Ptr, base.int()+offset)
}

var goTypes = [ir.NumWidths]reflect.Type{
	ir.Int8: reflect.TypeFor[int8](), ir.Uint8: reflect.TypeFor[uint8](),
	ir.Int16: reflect.TypeFor[int16](), ir.Uint16: reflect.TypeFor[uint16](),
	ir.Int32: reflect.TypeFor[int32](), ir.Uint32: reflect.TypeFor[uint32](),
	ir.Float32: reflect.TypeFor[float32](), ir.Float64: reflect.TypeFor[float64](),
	ir.Int64: reflect.TypeFor[int64](), ir.Pointer: reflect.TypeFor[unsafe.Pointer](),
}

func load(w ir.Width, p unsafe.Pointer) Word {
	switch v := reflect.NewAt(goTypes[w], p).Elem(); {
	case v.CanInt():
		return Word{Bits: uint64(v.Int())}
	case v.CanUint():
		return Word{Bits: v.Uint()}
	case v.CanFloat():
		return fromFloat(v.Float())
	default:
		return Word{Ptr: v.UnsafePointer()}
	}
}

func store(w ir.Width, p unsafe.Pointer, x Word) {
	switch v := reflect.NewAt(goTypes[w], p).Elem(); {
	case v.CanInt():
		v.SetInt(x.int())
	case v.CanUint():
		v.SetUint(x.Bits)
	case v.CanFloat():
		v.SetFloat(x.float())
	default:
		v.SetPointer(x.Ptr)
	}
}

func (a *activation) call(v *ir.Value, args []Word) []Word {
	if v.Snap != nil {
		a.Calls = append(a.Calls, a.state(v))
		defer func() { a.Calls = a.Calls[:len(a.Calls)-1] }()
	}
	switch {
	case v.Op == ir.CallGo:
		return callHelper(v.Helper, args)
	case args[0].Bits == 0:
		return a.Run(a.graph, args[1:])
	}
	return a.Run(a.Graphs[uintptr(args[0].Bits)], args[1:])
}

// callHelper views the helper as a function of its words, which Go passes alike.
func callHelper(h *ir.Helper, args []Word) []Word {
	types := func(words []ir.Width) (list []reflect.Type) {
		for _, w := range words {
			list = append(list, goTypes[w])
		}
		return list
	}
	closure := h.Closure()
	fn := reflect.NewAt(reflect.FuncOf(types(h.Params), types(h.Results), false), unsafe.Pointer(&closure)).Elem()
	in := make([]reflect.Value, len(args))
	for i, w := range h.Params {
		p := reflect.New(goTypes[w])
		store(w, p.UnsafePointer(), args[i])
		in[i] = p.Elem()
	}
	results := make([]Word, len(h.Results))
	for i, out := range fn.Call(in) {
		p := reflect.New(out.Type())
		p.Elem().Set(out)
		results[i] = load(h.Results[i], p.UnsafePointer())
	}
	return results
}

func compute(op ir.Op, c ir.Cond, args []Word) Word {
	args = append(args, Word{}, Word{})
	x, y, z := args[0], args[1], args[2]
	switch op {
	case ir.Copy, ir.Pin, ir.FloatToBits, ir.BitsToFloat:
		return x
	case ir.Select:
		if x.Bits != 0 {
			return y
		}
		return z
	}
	switch {
	case op.Is(ir.Condition) && holds(op, c, x, y):
		return Word{Bits: 1}
	case op.Is(ir.Condition):
		return Word{}
	case op.Info().Type == ir.F64:
		return fromFloat(computeFloat(op, x, y.float(), z.float()))
	}
	return Word{Bits: computeInt(op, x, y, z)}
}

func holds(op ir.Op, c ir.Cond, x, y Word) bool {
	a, b := int64(x.raw()), int64(y.raw())
	switch op {
	case ir.AddOverflows:
		return (a+b < a) != (b < 0)
	case ir.SubOverflows:
		return (a-b > a) != (b < 0)
	case ir.MulOverflows:
		return int64(computeInt(ir.MulHiS, x, y, Word{})) != a*b>>63
	case ir.FCmp:
		return compare(op, c, x.float(), y.float())
	}
	if c >= ir.ULt {
		return compare(op, c-ir.ULt+ir.Lt, uint64(a), uint64(b))
	}
	return compare(op, c, a, b)
}

func compare[T int64 | uint64 | float64](op ir.Op, c ir.Cond, a, b T) bool {
	switch c {
	case ir.Eq:
		return a == b
	case ir.Lt:
		return a < b
	case ir.Le:
		return a <= b
	case ir.Gt:
		return a > b
	case ir.Ge:
		return a >= b
	}
	return !compare(op, c.Negate(op), a, b)
}

func computeInt(op ir.Op, x, y, z Word) uint64 {
	a, b := x.Bits, y.Bits
	switch op {
	case ir.Add:
		return a + b
	case ir.Sub:
		return a - b
	case ir.Mul:
		return a * b
	case ir.Neg:
		return -a
	case ir.And:
		return a & b
	case ir.Or:
		return a | b
	case ir.Xor:
		return a ^ b
	case ir.Not:
		return ^a
	case ir.Shl:
		return a << (b & 63)
	case ir.Sar:
		return uint64(x.int() >> (b & 63))
	case ir.Shr:
		return a >> (b & 63)
	case ir.MulHiU:
		hi, _ := bits.Mul64(a, b)
		return hi
	case ir.MulHiS:
		hi, _ := bits.Mul64(a, b)
		return hi - a&uint64(y.int()>>63) - b&uint64(x.int()>>63)
	case ir.Div:
		return uint64(x.int() / y.int())
	case ir.Rem:
		return uint64(x.int() % y.int())
	case ir.UDiv:
		return a / b
	case ir.URem:
		return a % b
	case ir.UDiv128:
		q, _ := bits.Div64(a, b, z.Bits)
		return q
	case ir.URem128:
		return bits.Rem64(a, b, z.Bits)
	case ir.FloorDiv:
		q := x.int() / y.int()
		if x.int()%y.int() != 0 && (x.int() < 0) != (y.int() < 0) {
			q--
		}
		return uint64(q)
	case ir.FloorMod:
		return a - b*computeInt(ir.FloorDiv, x, y, z)
	case ir.Clz:
		return uint64(bits.LeadingZeros64(a))
	case ir.Popcount:
		return uint64(bits.OnesCount64(a))
	case ir.FloatToInt:
		return uint64(int64(x.float()))
	case ir.PtrToInt:
		return x.raw()
	}
	panic("irtest: no integer operation " + op.String())
}

func computeFloat(op ir.Op, x Word, b, c float64) float64 {
	a := x.float()
	switch op {
	case ir.FAdd:
		return a + b
	case ir.FSub:
		return a - b
	case ir.FMul:
		return a * b
	case ir.FDiv:
		return a / b
	case ir.FNeg:
		return -a
	case ir.FAbs:
		return math.Abs(a)
	case ir.FSqrt:
		return math.Sqrt(a)
	case ir.FFloor:
		return math.Floor(a)
	case ir.FCeil:
		return math.Ceil(a)
	case ir.FTrunc:
		return math.Trunc(a)
	case ir.FRoundEven:
		return math.RoundToEven(a)
	case ir.FMulSub:
		return math.FMA(a, b, -c)
	case ir.IntToFloat:
		return float64(x.int())
	}
	panic("irtest: no float operation " + op.String())
}
