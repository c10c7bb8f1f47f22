package ir

// A Builder appends instructions to a block. It folds nothing.
type Builder struct {
	*Graph
	Block  *Block // where instructions go
	Origin int32  // given to each new instruction
}

// NewBuilder returns a builder at the end of g's entry block.
func NewBuilder(g *Graph) *Builder { return &Builder{Graph: g, Block: g.Entry} }

func (b *Builder) emit(op Op, t Type, args ...*Value) *Value {
	v := b.NewValue(op, t, args...)
	v.Origin = b.Origin
	return b.Block.Append(v)
}

// Op appends an operation that needs nothing but arguments, such as Add or FSqrt.
func (b *Builder) Op(op Op, args ...*Value) *Value { return b.emit(op, ops[op].Type, args...) }

// Exiting appends an operation that may exit to snap, such as AddChecked.
func (b *Builder) Exiting(op Op, snap *Snapshot, args ...*Value) *Value {
	v := b.Op(op, args...)
	v.Snap = snap
	return v
}

// Cmp compares two integers, two pointers or, as an FCmp, two floats.
func (b *Builder) Cmp(c Cond, x, y *Value) *Value {
	op := Cmp
	if x.Type == F64 {
		op = FCmp
	}
	v := b.Op(op, x, y)
	v.Cond = c
	return v
}

// Select gives x if cond is not 0, and otherwise y.
func (b *Builder) Select(cond, x, y *Value) *Value { return b.emit(Select, x.Type, cond, x, y) }

// Lanewise appends an operation on vectors whose lanes have size bytes.
func (b *Builder) Lanewise(op Op, size int, args ...*Value) *Value {
	v := b.Op(op, args...)
	v.LaneSize = uint8(size)
	return v
}

// Lane reads word i of a vector as an I64 or an F64.
func (b *Builder) Lane(t Type, vector *Value, i int) *Value {
	v := b.emit(Lane, t, vector)
	v.Aux, v.LaneSize = int64(i), 8
	return v
}

// Guard exits to snap if cond is 0, and returns a token for Pin.
func (b *Builder) Guard(cond *Value, snap *Snapshot) *Value { return b.Exiting(Guard, snap, cond) }

// Anchor returns a token that stands for having reached the current block.
func (b *Builder) Anchor() *Value { return b.Op(Anchor) }

// Pin returns x as a value that is available only after token.
func (b *Builder) Pin(x, token *Value) *Value { return b.emit(Pin, x.Type, x, token) }

// Poll appends a Poll. Every cycle of blocks or of native calls needs one.
func (b *Builder) Poll(snap *Snapshot) *Value { return b.Exiting(Poll, snap) }

// CheckStack appends a CheckStack. A graph that makes a native call needs one before it.
func (b *Builder) CheckStack(snap *Snapshot) *Value { return b.Exiting(CheckStack, snap) }

// Load reads memory.
func (b *Builder) Load(w Width, c Class, a Addr) *Value {
	v := b.emit(Load, w.Type(), a.Base)
	v.Width, v.Class = w, c
	v.SetAddr(a)
	return v
}

// Store writes x to memory.
func (b *Builder) Store(w Width, c Class, a Addr, x *Value) *Value {
	v := b.emit(Store, Void, a.Base, x)
	v.Width, v.Class = w, c
	v.SetAddr(a)
	return v
}

// LoadLanes reads consecutive elements into lanes of size bytes.
func (b *Builder) LoadLanes(w Width, size int, c Class, a Addr) *Value {
	v := b.Load(w, c, a)
	v.Type, v.LaneSize = Vec, uint8(size)
	return v
}

// StoreLanes writes lanes of size bytes to consecutive elements.
func (b *Builder) StoreLanes(w Width, size int, c Class, a Addr, x *Value) {
	b.Store(w, c, a, x).LaneSize = uint8(size)
}

// AddPtr computes an interior pointer.
func (b *Builder) AddPtr(a Addr) *Value {
	v := b.Op(AddPtr, a.Base)
	v.SetAddr(a)
	return v
}

// CallGo calls h with one argument for each of its words. snap may be nil.
func (b *Builder) CallGo(h *Helper, snap *Snapshot, args ...*Value) *Value {
	v := b.Exiting(CallGo, snap, args...)
	v.Helper = h
	return v
}

// CallC calls the pure C function at address, which returns a result of type t.
func (b *Builder) CallC(t Type, address uintptr, args ...*Value) *Value {
	v := b.emit(CallC, t, b.Int(int64(address)))
	v.Args = append(v.Args, args...)
	return v
}

// CallNative calls the graph whose code is at address. The words alternate
// between Ptr and I64. The results are (nil, 0) if the callee exited. snap may be nil.
func (b *Builder) CallNative(address *Value, snap *Snapshot, words ...*Value) *Value {
	v := b.Exiting(CallNative, snap, address)
	v.Args = append(v.Args, words...)
	return v
}

// Result returns word i of the results of a CallGo or CallNative.
func (b *Builder) Result(call *Value, i int) *Value {
	v := b.emit(Result, call.ResultWidths()[i].Type(), call)
	v.Aux = int64(i)
	return v
}

var nativeResults = []Width{Pointer, Int64}

// ResultWidths returns the words that a CallGo or CallNative returns.
func (v *Value) ResultWidths() []Width {
	if v.Op == CallGo {
		return v.Helper.Results
	}
	return nativeResults
}

func (b *Builder) end(op Op, succs []Edge, args ...*Value) *Value {
	v := b.NewValue(op, Void, args...)
	v.Origin, v.Block = b.Origin, b.Block
	b.Block.End, b.Block.Succs, b.Block.Likely = v, succs, Either
	return v
}

// Jump ends the block. Like the other terminators it replaces any earlier one.
func (b *Builder) Jump(to *Block, args ...*Value) {
	b.end(Jump, []Edge{{to, append([]*Value(nil), args...)}})
}

// Branch ends the block. The edges must not share their Args with any other.
func (b *Builder) Branch(cond *Value, then, otherwise Edge, likely Side) {
	b.end(Branch, []Edge{then, otherwise}, cond)
	b.Block.Likely = likely
}

// Exit ends the block with an exit to snap.
func (b *Builder) Exit(snap *Snapshot) { b.end(Exit, nil).Snap = snap }

// Return ends the block, giving the caller a Ptr and an I64.
func (b *Builder) Return(ptr, bits *Value) { b.end(Return, nil, ptr, bits) }
