// Package regalloc gives registers and frame slots to the values of a graph.
//
// It is a linear scan that splits live ranges as it goes. Hot blocks come first,
// each loop's together, so cold blocks adapt to them and never the reverse. A
// block starts with the registers of its most frequent predecessor, and the other
// edges get moves. A loop header instead picks the values that the loop uses most.
//
// A live value is in a register, in its slot or, being constant, nowhere. The scan
// notes where each value leaves a register with its slot not yet written, and
// afterwards chooses the cheaper of storing it at those places and storing it
// once where it is defined. A snapshot takes a value wherever it is, so it never
// holds a register that something else wants.
package regalloc

import (
	"math/bits"

	"github.com/krait-lang/krait/jit/ir"
)

// Reg is a machine register: integer registers from 0, float registers from FirstFloat.
type Reg uint8

const (
	FirstFloat Reg = 32
	// NoReg says that a value is in its slot or is a constant, or that there is no hint.
	NoReg Reg = 255
)

const numRegs = 64

// IsFloat reports whether r is a float register.
func (r Reg) IsFloat() bool { return r >= FirstFloat }

// RegSet is a set of registers.
type RegSet uint64

// Sets of registers by kind.
const (
	Ints   RegSet = 1<<FirstFloat - 1
	Floats        = ^Ints
)

// Regs makes a set.
func Regs(regs ...Reg) RegSet {
	var s RegSet
	for _, r := range regs {
		s |= r.bit()
	}
	return s
}

func (r Reg) bit() RegSet { return 1 << r }

// Has reports whether r is in s. NoReg is in no set.
func (s RegSet) Has(r Reg) bool { return s&r.bit() != 0 }

// All yields the members of s in order.
func (s RegSet) All(yield func(Reg) bool) {
	for ; s != 0 && yield(s.first()); s &= s - 1 {
	}
}

func (s RegSet) first() Reg { return Reg(bits.TrailingZeros64(uint64(s))) }
func (s RegSet) count() int { return bits.OnesCount64(uint64(s)) }

// Need says where an instruction can take an operand from.
type Need uint8

const (
	Register Need = iota
	RegisterOrMemory
	Anywhere // a register brings no gain
)

// An Operand is a use or a definition. Reg is a hint before allocation and the
// value's place after it.
type Operand struct {
	Value *ir.Value
	Reg   Reg
	Need  Need
}

// CallKind says how an instruction lets Go's collector run.
type CallKind uint8

const (
	NoCall   CallKind = iota
	HotCall           // it clobbers every register, and the pointers that survive it are Rooted
	ColdCall          // it saves, roots and restores what Instr.Live lists
)

// An Instr is a machine operation. It reads all operands before it writes a
// result or clobbers a register, so these may coincide in any way.
type Instr struct {
	Operands []Operand
	// A result whose Need is Anywhere goes to its slot when registers are short.
	Results  []Operand
	Snap     *ir.Snapshot
	Clobbers RegSet
	Tied     uint8 // a bit for each operand whose register suits the result
	Call     CallKind

	// Allocate sets the rest.
	Before   []Move    // to be made in order
	SnapRegs []Reg     // the places of Snap.Args
	Live     []Operand // ColdCall: the values in registers, and the pointers in slots
}

// A Move copies From to To. On an edge these may be an argument and a parameter.
type Move struct{ To, From Operand }

// A Block is the code of an ir.Block. Its last instruction is the terminator.
type Block struct {
	*ir.Block
	Instrs    []Instr
	Frequency float32    // estimated runs for each run of the graph
	Taken     [2]float32 // the same for each edge

	// Allocate sets the rest.
	ParamRegs []Reg
	Moves     [2][]Move // for each edge, to be made at once

	start, end  int32 // positions; the parameters are defined at start
	done        bool
	entry, exit state
}

// A Func is a graph ready for allocation. The entry block has no parameters.
type Func struct {
	Graph     *ir.Graph
	CFG       *ir.CFG
	Blocks    []Block  // by ID
	Order     []*Block // as NewFunc chose
	Registers RegSet   // those that may be allocated
	LastPick  RegSet   // those that instructions often clobber

	// NumSlots is set by Allocate.
	NumSlots int
	values   []valueInfo
}

type valueInfo struct {
	reg  Reg // where it is now
	hint Reg // where it has been or is expected

	wanted     bool // some hot instruction uses it, perhaps through parameters
	spilled    bool // it needs a slot
	early      bool
	rooted     bool
	global     int32 // index in live sets, or -1 if it lives within one block
	lastUse    int32 // in the current block
	uses, nUse int32 // span of allocator.uses
	slot       int32
	storeCost  float32 // of storing it wherever it leaves a register

	flowsTo  *ir.Value // the parameter that it most often becomes
	pinnedIn *ir.Loop  // a constant keeps its register throughout this loop
}

// Slot returns the index of v's slot.
func (f *Func) Slot(v *ir.Value) int { return int(f.values[v.ID].slot) }

// StoredEarly reports whether v must be stored as soon as it is defined. No Move
// stores such a value from its register.
func (f *Func) StoredEarly(v *ir.Value) bool { return f.values[v.ID].early }

// Rooted reports whether every store to v's slot must write its root too.
func (f *Func) Rooted(v *ir.Value) bool { return f.values[v.ID].rooted }

// Allocate fills in the places of all operands and the moves between them.
func (f *Func) Allocate() {
	a := allocator{Func: f}
	a.numberValues()
	a.live = a.findLiveness(false)
	a.summarizeLoops()
	for _, b := range f.Order {
		a.block(b)
	}
	for _, b := range f.Order {
		for i := range b.Succs {
			a.noteEdgeStores(b, i)
		}
	}
	a.placeStores()
	a.assignSlots()
	for _, b := range f.Order {
		for i := range b.Succs {
			b.Moves[i] = a.edgeMoves(b, i)
		}
	}
}

// isConstant reports whether v can be made anew anywhere.
func isConstant(v *ir.Value) bool { return v.Block == nil }

// kind returns 1 for a float or a vector and 0 for anything else.
func kind(v *ir.Value) int {
	if v.Type == ir.F64 || v.Type == ir.Vec {
		return 1
	}
	return 0
}

var kinds = [2]RegSet{Ints, Floats}

// A pool hands out small slices from large ones.
type pool[T any] struct{ spare []T }

func (p *pool[T]) take(n int) []T {
	if n > len(p.spare) {
		p.spare = make([]T, max(n, 256))
	}
	s := p.spare[:n:n]
	p.spare = p.spare[n:]
	return s
}

func (p *pool[T]) clone(s []T) []T { return append(p.take(len(s))[:0], s...) }
