// Package ir is the JIT's intermediate form: a control-flow graph of machine
// level operations in SSA form. It knows nothing of Python.
//
// A block's parameters are its phis, and an edge carries their arguments. The
// graph may have any shape, irreducible loops included. Constants and Context
// belong to no block and are interned, so equal constants are the same *Value.
//
// A value without effects may be computed wherever its arguments are available.
// An operation that is only safe after a check therefore takes an argument that
// has been through Pin with that check's token.
//
// A graph records neither uses nor predecessors, so it can be edited freely:
// change the fields, use ReplaceWith, then call Clean and Analyze again.
package ir

import (
	"maps"
	"math"
	"slices"
	"unsafe"
)

// Type is the machine type of a value.
type Type uint8

const (
	Void  Type = iota // no result, or results that are read with Result
	I64               // 64 bits that the collector ignores
	F64               // a float
	Ptr               // nil, a static address, or an address inside a live Go object
	Vec               // a machine's number of words; never in a snapshot or live across a call
	Token             // proof that a check has passed; occupies no register
)

// MaxWords is the most parameters that an entry block may have. Even ones have
// type Ptr and odd ones I64.
const MaxWords = 32

// A Value is an instruction and its result.
type Value struct {
	ID    int32 // dense: below Graph.NumValues
	Op    Op
	Type  Type
	Cond  Cond  // Cmp, FCmp
	Width Width // Load, Store
	Scale uint8 // Load, Store, AddPtr: 1, 2, 4, 8 or 16 with an index, else 0
	Class Class // Load, Store
	// LaneSize is the number of bytes in each lane of an instruction on vectors, and
	// 0 for any other. A Load extends its elements to that size, and a Store truncates them.
	LaneSize uint8

	// Hoisted says that the optimiser moved this check to an earlier snapshot.
	Hoisted bool
	// Origin is the builder's own number for this instruction. An exit reports it.
	Origin int32

	// Aux holds the bits of a numeric constant, the offset of an address or the
	// index of a Result.
	Aux     int64
	Pointer unsafe.Pointer // ConstPtr
	Helper  *Helper        // CallGo
	Args    []*Value
	Snap    *Snapshot
	Block   *Block // nil for constants and Context

	inline [3]*Value
}

// A Snapshot names the values that Go needs to carry on without the graph.
// Any number of instructions may share one.
type Snapshot struct {
	Args []*Value
	Data any
	// Addends, which only the back end sets, holds a number to add to each of Args.
	Addends []int64

	markedBy int32
}

// A Block is a straight run of instructions.
type Block struct {
	ID     int32 // dense: below Graph.NumBlocks
	Params []*Value
	Values []*Value // without the terminator
	End    *Value   // Jump, Branch, Exit or Return
	Succs  []Edge   // one for Jump; for Branch, nonzero then zero
	Likely Side     // Branch

	// Cold blocks are laid out of line and their calls cost other blocks nothing.
	// A block that can be reached only through cold blocks counts as cold.
	Cold bool
	// Entry, on a loop header, is the state at the start of an iteration in terms
	// of Params and of values from outside the loop. Hoisted checks exit to it.
	Entry *Snapshot
}

// An Edge leads to a block and gives its parameters their values.
type Edge struct {
	To   *Block
	Args []*Value
}

// To makes an edge.
func To(b *Block, args ...*Value) Edge { return Edge{b, args} }

// Side names the successor that a branch usually takes.
type Side uint8

const (
	Either Side = iota
	Then
	Else
)

// A Graph is a unit of compilation. No edge may lead to its entry block.
type Graph struct {
	Name   string
	Entry  *Block
	Blocks []*Block
	// CallTags holds, by origin, what a CallGo first stores at TagWord.
	CallTags map[int32]uintptr
	TagWord  unsafe.Pointer

	numValues, numBlocks int32
	ints, floats         map[int64]*Value
	pointers             map[unsafe.Pointer]*Value
	context              *Value
	spare                []Value
	cfg                  *CFG // the last analysis
	markings             int32
}

// NewGraph returns a graph with an empty entry block.
func NewGraph(name string) *Graph {
	g := &Graph{
		Name:     name,
		ints:     map[int64]*Value{},
		floats:   map[int64]*Value{},
		pointers: map[unsafe.Pointer]*Value{},
	}
	g.Entry = g.NewBlock()
	return g
}

// NumValues bounds the IDs of g's values.
func (g *Graph) NumValues() int { return int(g.numValues) }

// NumBlocks bounds the IDs of g's blocks.
func (g *Graph) NumBlocks() int { return int(g.numBlocks) }

// NewBlock adds an empty block.
func (g *Graph) NewBlock() *Block {
	b := &Block{ID: g.numBlocks}
	g.numBlocks++
	g.Blocks = append(g.Blocks, b)
	return b
}

// NewValue returns an instruction that is in no block yet. It copies args.
func (g *Graph) NewValue(op Op, t Type, args ...*Value) *Value {
	if len(g.spare) == 0 {
		g.spare = make([]Value, min(16+g.numValues, 256))
	}
	v := &g.spare[0]
	g.spare = g.spare[1:]
	v.ID, v.Op, v.Type = g.numValues, op, t
	g.numValues++
	v.Args = append(v.inline[:0], args...)
	return v
}

// Clone returns a copy of v that is in no block yet. It shares v's snapshot.
func (g *Graph) Clone(v *Value) *Value {
	c := g.NewValue(v.Op, v.Type)
	id := c.ID
	*c = *v
	c.ID, c.Block = id, nil
	c.Args = append(c.inline[:0], v.Args...)
	return c
}

// AddParam gives b one more parameter. Every edge to b needs an argument for it.
func (g *Graph) AddParam(b *Block, t Type) *Value {
	v := g.NewValue(Param, t)
	v.Block = b
	b.Params = append(b.Params, v)
	return v
}

// Int returns the constant n.
func (g *Graph) Int(n int64) *Value { return g.number(g.ints, ConstInt, I64, n) }

// Float returns the constant f.
func (g *Graph) Float(f float64) *Value {
	return g.number(g.floats, ConstFloat, F64, int64(math.Float64bits(f)))
}

func (g *Graph) number(known map[int64]*Value, op Op, t Type, bits int64) *Value {
	v := known[bits]
	if v == nil {
		v = g.NewValue(op, t)
		v.Aux = bits
		known[bits] = v
	}
	return v
}

// Pointer returns the constant p. Compiled code keeps p alive.
func (g *Graph) Pointer(p unsafe.Pointer) *Value {
	v := g.pointers[p]
	if v == nil {
		v = g.NewValue(ConstPtr, Ptr)
		v.Pointer = p
		g.pointers[p] = v
	}
	return v
}

// Nil returns the nil pointer.
func (g *Graph) Nil() *Value { return g.Pointer(nil) }

// Context returns the pointer that the running bridge.Stack was created with.
func (g *Graph) Context() *Value {
	if g.context == nil {
		g.context = g.NewValue(Context, Ptr)
	}
	return g.context
}

// Append places v at the end of b, before the terminator.
func (b *Block) Append(v *Value) *Value {
	v.Block = b
	b.Values = append(b.Values, v)
	return v
}

// Reset empties b for refilling. Its parameters stay.
func (b *Block) Reset() { b.Truncate(0) }

// Truncate drops b's terminator and all but its first n instructions.
func (b *Block) Truncate(n int) {
	b.Values, b.End, b.Succs, b.Likely = b.Values[:n], nil, nil, Either
}

// IsConst reports whether v is an integer, float or pointer constant.
func (v *Value) IsConst() bool { return v.Op.Is(Constant) }

// Float returns the value of a ConstFloat.
func (v *Value) Float() float64 { return math.Float64frombits(uint64(v.Aux)) }

// Bits returns the machine word of a constant.
func (v *Value) Bits() int64 {
	if v.Op == ConstPtr {
		return int64(uintptr(v.Pointer))
	}
	return v.Aux
}

// Become turns v into another operation with the same type, keeping its uses.
func (v *Value) Become(op Op, args ...*Value) {
	v.Op = op
	v.Args = append(v.Args[:0], args...)
	if !op.Is(Exits) && !op.Is(Call) {
		v.Snap = nil
	}
}

// ReplaceWith makes every use of v mean w. It turns v into a Copy, which Clean
// removes. A parameter stays in its block's Params until then.
func (v *Value) ReplaceWith(w *Value) { v.Become(Copy, w) }

// Resolve returns the value that v stands for, looking through copies.
func (v *Value) Resolve() *Value {
	w := v
	for w.Op == Copy {
		w = w.Args[0]
	}
	for v != w {
		v, v.Args[0] = v.Args[0], w
	}
	return w
}

// Unpinned returns the value that v stands for, looking through copies and pins.
func (v *Value) Unpinned() *Value {
	for v.Op == Copy || v.Op == Pin {
		v = v.Args[0]
	}
	return v
}

// Pointers returns every pointer constant that has been made for g.
func (g *Graph) Pointers() []unsafe.Pointer { return slices.Collect(maps.Keys(g.pointers)) }
