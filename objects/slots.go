package objects

// BinaryOp names a binary operator. The order is that of the opcodes.
type BinaryOp uint8

// The binary operators.
const (
	Add BinaryOp = iota
	Sub
	Mul
	MatMul
	TrueDiv
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Xor
	Or
	DivMod
	NumBinaryOps
)

// CompareOp names a rich comparison.
type CompareOp uint8

// The rich comparisons.
const (
	Lt CompareOp = iota
	Le
	Eq
	Ne
	Gt
	Ge
)

// UnaryFunc is the shape of most one-operand slots.
type UnaryFunc func(t *Thread, self Value) (Value, error)

// BinaryFunc implements a binary operator. It takes the operands in source
// order, whichever of them owns the slot, and may return NotImplemented.
type BinaryFunc func(t *Thread, left, right Value) (Value, error)

// CallFunc calls self. The last kwnames.Len arguments are passed by keyword;
// kwnames is nil when there are none. args belongs to the caller: the callee
// neither changes nor keeps it.
type CallFunc func(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error)

// Slots holds the operations of a type. A nil slot means that the type lacks
// the operation. A slot that both stores and deletes takes the zero Value for
// a deletion.
type Slots struct {
	New  func(t *Thread, typ *Type, args []Value, kwnames *Tuple) (Value, error)
	Init func(t *Thread, self Value, args []Value, kwnames *Tuple) error
	Call CallFunc
	Del  func(t *Thread, self Value) error

	Repr    func(t *Thread, self Value) (*Str, error)
	Str     func(t *Thread, self Value) (*Str, error)
	Hash    func(t *Thread, self Value) (int64, error)
	Compare func(t *Thread, self, other Value, op CompareOp) (Value, error)
	Bool    func(t *Thread, self Value) (bool, error)

	GetAttr func(t *Thread, self Value, name *Str) (Value, error)
	SetAttr func(t *Thread, self Value, name *Str, v Value) error
	// Get and Set are the descriptor protocol. obj is zero for access through the class.
	Get func(t *Thread, self, obj Value, owner *Type) (Value, error)
	Set func(t *Thread, self, obj, v Value) error

	Iter UnaryFunc
	// Next returns the zero Value when the iterator is exhausted, or raises
	// StopIteration if that has a value to carry. Thread.Next hides the difference.
	Next                UnaryFunc
	Await, AIter, ANext UnaryFunc

	Len      func(t *Thread, self Value) (int, error)
	GetItem  func(t *Thread, self, key Value) (Value, error)
	SetItem  func(t *Thread, self, key, v Value) error
	Contains func(t *Thread, self, item Value) (bool, error)

	// Concat and Repeat are + and * of a built-in sequence. They are tried after
	// the arithmetic slots of both operands, and raise where those would decline.
	Concat, InplaceConcat func(t *Thread, self, other Value) (Value, error)
	Repeat, InplaceRepeat func(t *Thread, self Value, count int) (Value, error)

	// Binary serves the left operand (__add__), Reflected the right (__radd__).
	Binary, Reflected, Inplace [NumBinaryOps]BinaryFunc
	// PowMod is pow with three arguments.
	PowMod                                   func(t *Thread, base, exp, mod Value) (Value, error)
	Neg, Pos, Abs, Invert, Int, Float, Index UnaryFunc

	// Buffer exposes the object's memory to the buffer protocol.
	Buffer func(t *Thread, self Value) (Buffer, error)
	// Dict returns the field in which an instance of a built-in type keeps its
	// __dict__. The field is nil until the dict is needed.
	Dict func(self Value) **Dict
	// Traverse visits the values that self refers to. It is needed only where
	// they cannot be found by reflection on the type's Go struct.
	Traverse func(self Value, visit func(Value))
}

// Buffer is a view of an object's memory, valid until the object is resized.
type Buffer struct {
	Bytes    []byte
	Format   string
	ItemSize int
	ReadOnly bool
}
