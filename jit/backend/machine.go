// Package backend turns a graph into machine code. It does everything that does
// not depend on the CPU: lowering, instruction selection, block layout, calls,
// roots, write barriers and exits. A Machine only encodes single operations.
package backend

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

// Reg is a machine register.
type Reg = regalloc.Reg

// NoReg is the absence of a register.
const NoReg = regalloc.NoReg

// A Machine describes a CPU. It is safe for concurrent use.
type Machine interface {
	ABI() *ABI
	// Constrain says where an operation takes its arguments and leaves its result.
	Constrain(f Form) Constraints
	// Immediate reports whether argument i gains nothing from a register when it
	// is a constant with these bits.
	Immediate(f Form, i int, bits int64) bool
	// Indexes reports whether one instruction can reach a w at base + index*scale + offset.
	// The scale is 0 without an index.
	Indexes(w ir.Width, scale uint8, offset int32) bool
	NewEmitter() Emitter
	// Decode returns the first instruction of text, which is at pc, and its length.
	Decode(text []byte, pc int) (string, int)
}

// ABI gives the registers their roles. It must agree with the stubs of package bridge.
type ABI struct {
	Registers regalloc.RegSet // those that hold values
	LastPick  regalloc.RegSet // those that operations often clobber
	// Scratch is never allocated. Move preserves it unless the source is a constant,
	// and Op accepts it as Dst and as the first argument.
	Scratch              Reg
	SP, Stack, Goroutine Reg
	LinkSize             int // the bytes that a return address takes on the stack

	// Divides128 says that the machine has UDiv128 and URem128.
	Divides128  bool
	VectorWords int
	// FloatScratch is never allocated. Move uses it between two places in memory.
	FloatScratch Reg

	Go, C   Convention
	Closure Reg // the function value in a call of Go, and the address in other calls
	// Native holds the first words of a native call; the rest go through the Stack.
	// The results come back in the first two.
	Native []Reg
}

// A Convention lists the registers of arguments and results.
type Convention struct {
	Ints, Floats []Reg
	IntResults   []Reg // float results use Floats
	Preserved    regalloc.RegSet
}

// A Form is an operation after instruction selection.
//
// One that tests a condition has Test set, and the test's operands are its first
// two arguments. These are Branch, which also stands for Guard; Select, whose
// choices follow; and Cmp, which stands for any condition wanted as 0 or 1.
type Form struct {
	Op   ir.Op
	Type ir.Type // of the result
	// Test is Cmp, FCmp, And, AddOverflows, SubOverflows or MulOverflows. For the
	// last four, Cond is Ne if the test is for a result other than 0, else Eq.
	Test ir.Op
	Cond ir.Cond
	// Width is that of the argument in memory: the first of a Load, Store or AddPtr,
	// or a Load that was folded in. A Result extends a register of this width.
	Width    ir.Width
	LaneSize int // of an operation on vectors
}

// Negated returns f with the opposite condition.
func (f Form) Negated() Form {
	f.Cond = f.Cond.Negate(f.Test)
	return f
}

// Constraints says what a Form asks of register allocation.
type Constraints struct {
	Memory   uint8 // a bit for each argument that may be in memory; at most one is a folded Load
	Tied     uint8 // a bit for each argument whose register suits the result
	Clobbers regalloc.RegSet
	Result   regalloc.RegSet // where the result arises, if that is fixed
}

// LocKind tells what a Loc is.
type LocKind uint8

const (
	Nowhere LocKind = iota
	InRegister
	InMemory
	Constant
)

// A Loc is a register, the memory at Reg + Index*Scale + Value, or the constant Value.
type Loc struct {
	Kind       LocKind
	Reg, Index Reg
	Scale      uint8 // 0 without an index
	Value      int64
}

// Register returns r as a Loc.
func Register(r Reg) Loc { return Loc{Kind: InRegister, Reg: r} }

// Memory returns the word at base + offset.
func Memory(base Reg, offset int32) Loc { return Loc{Kind: InMemory, Reg: base, Value: int64(offset)} }

// Const returns a constant word.
func Const(bits int64) Loc { return Loc{Kind: Constant, Value: bits} }

// Is reports whether l is the register r.
func (l Loc) Is(r Reg) bool { return l.Kind == InRegister && l.Reg == r }

// Reads reports whether reading l needs r.
func (l Loc) Reads(r Reg) bool {
	return (l.Kind == InRegister || l.Kind == InMemory) && l.Reg == r || l.Scale != 0 && l.Index == r
}

// An Inst is a Form with its places. A Lane has its index as a second argument.
// Dst may be the same as any argument.
type Inst struct {
	Form
	Dst    Reg
	Args   [4]Loc
	Target Label // of a Branch, or of a checked operation that overflows after writing Dst
}

// An Emitter encodes the code of one graph.
type Emitter interface {
	Assembler() *Assembler
	// Op accepts any Loc for the operands of a Branch and the second of an Add.
	// Other arguments obey Constrain and Immediate.
	Op(in *Inst)
	// Move copies a word between any two places. It may change the flags.
	Move(dst, src Loc)
	// MoveVector copies a vector to or from a register.
	MoveVector(dst, src Loc)
	Jump(to Label)
	// Call calls the address in a register or in memory.
	Call(target Loc)
	CallLabel(to Label)
	Prologue(frameSize int)
	Return(frameSize int)
	// Roots returns the root of the frame's first slot, using Scratch.
	Roots() Loc
	// Address puts the address of a place in memory in Scratch.
	Address(of Loc)
}
