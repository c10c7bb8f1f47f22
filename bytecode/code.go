// Package bytecode defines krait's register machine: its instructions, its
// code objects, and the analyses that follow from the opcode table.
//
// A frame is an array of registers. Parameters come first, then the other
// named variables, then temporaries. On entry the parameters are filled in,
// the closure's cells are copied to the registers from FirstFree, and every
// other named register is unbound. Temporaries are written before they are
// read. Apart from its globals and, for a module or class body, its locals
// mapping, a frame has no other state.
//
// The compiler guarantees that:
//
//   - A source operand is bound. Where it cannot prove this of a variable it
//     emits CheckBound first.
//   - Only Loop jumps backward. Exception handlers lie after the code they cover.
//   - A call's operands are the topmost live temporaries: apart from the
//     destination, every register from B upward is dead once the call starts.
//
// An implementation guarantees that an instruction reads all its sources before
// it writes a destination, which may be one of them, and writes only on success.
//
// Calling code flagged Generator, Coroutine or AsyncGenerator binds the
// arguments and returns a generator suspended at pc 0. The implementation turns
// a StopIteration that escapes from such a frame into a RuntimeError.
package bytecode

import "sort"

// Instr is one instruction. Ops describes the operands of each Op.
type Instr struct {
	Op      Op
	Sub     uint8
	A, B, C int32
}

// Sense reports the outcome of its test on which a conditional jump is taken.
func (in Instr) Sense() bool { return in.Sub&IfTrue != 0 }

// Comparison returns the operator of a Compare or JumpCompare: Lt to Ge.
func (in Instr) Comparison() uint8 { return in.Sub &^ IfTrue }

// Code is a compiled module, class body or function. It is immutable.
type Code struct {
	Name, QualName, Filename string
	FirstLine                int32
	Flags                    CodeFlags

	// The parameters are ArgCount positional ones (the first PosOnlyCount of
	// them positional-only), KwOnlyCount keyword-only ones, then *args and
	// **kwargs if flagged.
	ArgCount, PosOnlyCount, KwOnlyCount int32

	NumRegs int32   // size of a frame
	Locals  []Local // Locals[r] describes register r; later registers are temporaries

	// Cell i of the closure is the one in the defining frame's register
	// Captures[i], and is copied to this code's register FirstFree+i on entry.
	FirstFree int32
	Captures  []int32

	// The rest is the body, which Expand decodes from here if it has been put off.
	encodedBody string

	Instrs    []Instr
	Positions []Position // parallel to Instrs

	// Consts holds nil (None), bool, int64, *big.Int, float64, complex128,
	// string (WTF-8), Bytes, Ellipsis, Tuple, FrozenSet and *Code values.
	Consts []any

	Names    []string    // attributes, globals and other names looked up at run time
	Shapes   []CallShape // calls with keyword arguments
	Handlers []Handler   // disjoint, in order of Start
	Loops    []LoopSpan  // indexed by operand B of Loop
	Owned    []OwnedIter // an inner one before the one around it
}

// The kinds of constant that have no Go type of their own.
type (
	// Bytes is a bytes constant.
	Bytes string
	// Ellipsis is the constant "...".
	Ellipsis struct{}
	// Tuple is a tuple of constants.
	Tuple []any
	// FrozenSet is the frozenset made by adding these constants in order.
	FrozenSet []any
)

// CodeFlags are the bits of co_flags.
type CodeFlags uint32

// The flags have CPython's values.
const (
	Optimized         CodeFlags = 0x1 // a function: its variables are registers, and it has no locals mapping
	NewLocals         CodeFlags = 0x2
	VarArgs           CodeFlags = 0x4
	VarKeywords       CodeFlags = 0x8
	Nested            CodeFlags = 0x10
	Generator         CodeFlags = 0x20
	Coroutine         CodeFlags = 0x80
	IterableCoroutine CodeFlags = 0x100 // set by types.coroutine
	AsyncGenerator    CodeFlags = 0x200
	FutureBarry       CodeFlags = 0x400000
	FutureAnnotations CodeFlags = 0x1000000
	HasDocstring      CodeFlags = 0x4000000 // Consts[0] is the function's docstring
	Method            CodeFlags = 0x8000000 // defined directly in a class body

	// Resumable selects the code whose call returns a suspended frame.
	Resumable = Generator | Coroutine | AsyncGenerator
)

// Local is a named register.
type Local struct {
	Name string
	Kind LocalKind

	// A variable of an inlined comprehension exists only for Start <= pc < End,
	// where it hides any earlier Local of that name. Both are 0 for the rest.
	Start, End int32
}

// Inlined reports whether the variable belongs to an inlined comprehension.
func (l Local) Inlined() bool { return l.End != 0 }

// LocalKind says what a named register holds.
type LocalKind uint8

// The kinds of named register.
const (
	PlainVar LocalKind = iota // the variable's value
	CellVar                   // a cell, once MakeCell has run
	FreeVar                   // a cell of the closure
)

// Position is the source range of an instruction. Lines count from 1, and
// columns are UTF-8 byte offsets from 0.
type Position struct {
	Line, EndLine, Col, EndCol int32
}

// Implied reports whether no source asks for the instruction, as for the jump at the
// end of a loop. It borrows the line of the one before, and is no step to a debugger.
func (p Position) Implied() bool { return p.Col < 0 }

// CallShape describes the arguments of a call with keywords.
type CallShape struct {
	Count int32    // positional and keyword arguments together
	Names []string // keywords of the last len(Names) arguments
}

// Handler is a row of the exception table. An exception raised at
// Start <= pc < End is stored in register Reg, and execution goes on at Target.
// This does not make it the exception being handled; PushExc does.
type Handler struct {
	Start, End, Target, Reg int32
}

// LoopSpan is the extent of a loop: Header <= pc < End, where End-1 is the last
// Loop instruction of it or of a loop inside it. Loops nest, and are entered only at their header.
type LoopSpan struct {
	Header, End int32
}

// OwnedIter is the body, Start <= pc < End, of a loop whose GetIter has Sub == 1
// and whose iterator is in register Reg. An exception that leaves the body has
// the effect of CloseIter.
type OwnedIter struct {
	Start, End, Reg int32
}

// NumParams returns the number of registers that a call fills with arguments.
func (c *Code) NumParams() int {
	n := int(c.ArgCount + c.KwOnlyCount)
	if c.Flags&VarArgs != 0 {
		n++
	}
	if c.Flags&VarKeywords != 0 {
		n++
	}
	return n
}

// HandlerAt returns the handler for exceptions raised at pc, or nil.
func (c *Code) HandlerAt(pc int) *Handler {
	i := sort.Search(len(c.Handlers), func(i int) bool { return int(c.Handlers[i].End) > pc })
	if i < len(c.Handlers) && int(c.Handlers[i].Start) <= pc {
		return &c.Handlers[i]
	}
	return nil
}
