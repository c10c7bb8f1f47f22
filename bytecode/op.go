package bytecode

//go:generate go test -run TestGeneratedConstants -update

// Op is an opcode: an index into Ops.
type Op uint8

func (op Op) String() string { return Ops[op].Name }

// IsBinary reports whether op is one of the binary operators, Add to Or.
func (op Op) IsBinary() bool { return Add <= op && op <= Or }

// IsCall reports whether op is a call whose arguments are in registers: Call to CallMethodKw.
func (op Op) IsCall() bool { return Call <= op && op <= CallMethodKw }

// OpInfo is a row of the opcode table.
type OpInfo struct {
	Name    string
	A, B, C Operand
	Flags   OpFlags

	// Doc defines the instruction. A bare operand stands for the value it
	// names, and R[n] for register n.
	Doc string
}

// Operand says how an instruction interprets A, B or C.
type Operand uint8

// The kinds of operand.
const (
	Unused Operand = iota

	Dst      // a register that is written
	DstPair  // the first of two
	DstRange // the first of C

	Src        // x >= 0 is a bound register that is read; x < 0 is Consts[^x]
	Var        // a named register that is read: a cell, or a value that may be unbound
	InOut      // a register that is read and written
	SrcTriple  // the first of three registers that are read
	SrcRange   // the first of C
	SrcPairs   // the first of 2*C
	Callee     // a callable, then its arguments
	CalleePair // the result of LoadMethod, then the arguments
	FuncParts  // the first of one register for each bit of Sub

	Target    // a pc
	Count     // a number of registers
	Name      // an index into Names
	Shape     // an index into Shapes
	CodeIndex // an index into Consts, of a *Code
	LoopIndex // an index into Loops
)

// OpFlags are properties of an opcode.
type OpFlags uint8

// The properties of an opcode.
const (
	MayRaise   OpFlags = 1 << iota // has an edge to its exception handler
	RunsPython                     // may run arbitrary code
	Terminator                     // never goes on to the next instruction
	Suspends                       // may suspend the frame

	dynamic = MayRaise | RunsPython
)

// The comparison operators, in Sub of Compare and JumpCompare.
const (
	Lt = iota
	Le
	Eq
	Ne
	Gt
	Ge
)

// Other values of Sub.
const (
	InPlace = 1    // binary operators: the augmented form
	Negated = 1    // Is, In
	Cleanup = 1    // Reraise: if the exception leaves the frame, it does so from where it was last raised
	IfTrue  = 0x80 // conditional jumps: jump if the test holds, rather than if it fails
)

// The bits of Sub in MakeFunction, in the order of their registers.
const (
	WithDefaults   = 1 << iota // a tuple, __defaults__
	WithKwDefaults             // a dict, __kwdefaults__
	WithAnnotate               // a function, __annotate__
)

// IntrinsicID is Sub of an Intrinsic instruction: an index into Intrinsics.
type IntrinsicID uint8

func (id IntrinsicID) String() string { return Intrinsics[id].Name }

// IntrinsicInfo is a row of the table of intrinsics.
type IntrinsicInfo struct {
	Name string
	Args int32
	Doc  string
}
