package ir

// Op is an operation. Each has one row in the table below.
type Op uint8

const (
	Invalid Op = iota
	Param
	ConstInt
	ConstFloat
	ConstPtr
	Context
	Copy
	Pin
	Anchor

	Add
	Sub
	Mul
	Neg
	And
	Or
	Xor
	Not
	Shl
	Sar
	Shr
	AddChecked
	SubChecked
	MulChecked
	AddOverflows
	SubOverflows
	MulOverflows
	MulHiU
	MulHiS
	Div
	Rem
	UDiv
	URem
	UDiv128
	URem128
	FloorDiv
	FloorMod
	Clz
	Popcount
	Cmp
	FCmp
	Select

	FAdd
	FSub
	FMul
	FDiv
	FNeg
	FAbs
	FSqrt
	FFloor
	FCeil
	FTrunc
	FRoundEven
	FMulSub
	IntToFloat
	FloatToInt
	FloatToBits
	BitsToFloat
	PtrToInt

	EndVectors
	Splat
	Pack
	Lane
	Signs
	VAdd
	VSub
	VMul
	VMulHalves
	VAnd
	VOr
	VXor
	VShl
	VShr
	VEq
	VGt
	VSelect
	VFAdd
	VFSub
	VFMul
	VFDiv
	VFSqrt
	VFFloor
	VFCeil
	VFTrunc
	VFRoundEven
	VFEq
	VFGt
	VFGe

	Load
	Store
	AddPtr

	Guard
	Poll
	Checkpoint
	CheckStack
	CallGo
	CallC
	CallNative
	Result

	Jump
	Branch
	Exit
	Return

	NumOps
)

// Flags are properties of an operation.
type Flags uint16

const (
	Constant    Flags = 1 << iota
	Pure              // the result depends on the arguments alone
	Commutative       // the two arguments may be swapped
	Condition         // gives 0 or 1, and fuses into a Guard, Branch or Select
	Exits             // may leave through its snapshot, which it must have
	Effect            // stays even if its result is unused
	Call              // may have a snapshot, for Stack.Walk
	Terminator
	AnyLanes  // takes vectors with lanes of any size
	WordLanes // takes vectors with lanes of 8 bytes
)

// OpInfo describes an operation.
type OpInfo struct {
	Name string
	// Args has a letter for each argument: i, f, p, v and t for the five types, w for
	// I64 or Ptr and a for anything. "?" makes the last optional and "*" repeats it.
	Args string
	// Type is the result's type. It is Void where that depends on the instruction.
	Type  Type
	Flags Flags
	Doc   string
}

var ops = [NumOps]OpInfo{
	Invalid:    {"Invalid", "", Void, 0, "not an operation"},
	Param:      {"Param", "", Void, 0, "a block's parameter"},
	ConstInt:   {"ConstInt", "", I64, Constant | Pure, "Aux"},
	ConstFloat: {"ConstFloat", "", F64, Constant | Pure, "the float whose bits are Aux"},
	ConstPtr:   {"ConstPtr", "", Ptr, Constant | Pure, "Pointer"},
	Context:    {"Context", "", Ptr, Pure, "the running stack's context"},
	Copy:       {"Copy", "a", Void, Pure, "x, until Clean removes it"},
	Pin:        {"Pin", "aa", Void, Pure, "x, available only after y: a token, or any instruction"},
	Anchor:     {"Anchor", "", Token, 0, "a token that never leaves its block: proof of the branches that led there"},

	Add:          {"Add", "ii", I64, Pure | Commutative, "x + y, wrapping"},
	Sub:          {"Sub", "ii", I64, Pure, "x - y, wrapping"},
	Mul:          {"Mul", "ii", I64, Pure | Commutative, "x * y, wrapping"},
	Neg:          {"Neg", "i", I64, Pure, "-x, wrapping"},
	And:          {"And", "ii", I64, Pure | Commutative, "x & y"},
	Or:           {"Or", "ii", I64, Pure | Commutative, "x | y"},
	Xor:          {"Xor", "ii", I64, Pure | Commutative, "x ^ y"},
	Not:          {"Not", "i", I64, Pure, "every bit of x flipped"},
	Shl:          {"Shl", "ii", I64, Pure, "x << (y & 63)"},
	Sar:          {"Sar", "ii", I64, Pure, "x >> (y & 63), signed"},
	Shr:          {"Shr", "ii", I64, Pure, "x >> (y & 63), unsigned"},
	AddChecked:   {"AddChecked", "ii", I64, Exits | Effect | Commutative, "x + y, or exit on signed overflow"},
	SubChecked:   {"SubChecked", "ii", I64, Exits | Effect, "x - y, or exit on signed overflow"},
	MulChecked:   {"MulChecked", "ii", I64, Exits | Effect | Commutative, "x * y, or exit on signed overflow"},
	AddOverflows: {"AddOverflows", "ii", I64, Pure | Condition | Commutative, "whether signed x + y overflows"},
	SubOverflows: {"SubOverflows", "ii", I64, Pure | Condition, "whether signed x - y overflows"},
	MulOverflows: {"MulOverflows", "ii", I64, Pure | Condition | Commutative, "whether signed x * y overflows"},
	MulHiU:       {"MulHiU", "ii", I64, Pure | Commutative, "the high word of unsigned x * y"},
	MulHiS:       {"MulHiS", "ii", I64, Pure | Commutative, "the high word of signed x * y"},
	Div:          {"Div", "ii", I64, Pure, "x / y, truncating; y is not 0 and the quotient fits"},
	Rem:          {"Rem", "ii", I64, Pure, "the remainder of Div"},
	UDiv:         {"UDiv", "ii", I64, Pure, "unsigned x / y; y is not 0"},
	URem:         {"URem", "ii", I64, Pure, "the remainder of UDiv"},
	UDiv128:      {"UDiv128", "iii", I64, Pure, "unsigned (x<<64 | y) / z; x < z"},
	URem128:      {"URem128", "iii", I64, Pure, "the remainder of UDiv128"},
	FloorDiv:     {"FloorDiv", "ii", I64, Pure, "x / y, rounding down; y is not 0 and the quotient fits"},
	FloorMod:     {"FloorMod", "ii", I64, Pure, "the remainder of FloorDiv"},
	Clz:          {"Clz", "i", I64, Pure, "the leading zero bits of x, 64 for 0"},
	Popcount:     {"Popcount", "i", I64, Pure, "the set bits of x"},
	Cmp:          {"Cmp", "ww", I64, Pure | Condition, "x Cond y"},
	FCmp:         {"FCmp", "ff", I64, Pure | Condition, "x Cond y"},
	Select:       {"Select", "iaa", Void, Pure, "y if x is not 0, else z"},

	FAdd:        {"FAdd", "ff", F64, Pure | Commutative, "x + y"},
	FSub:        {"FSub", "ff", F64, Pure, "x - y"},
	FMul:        {"FMul", "ff", F64, Pure | Commutative, "x * y"},
	FDiv:        {"FDiv", "ff", F64, Pure, "x / y"},
	FNeg:        {"FNeg", "f", F64, Pure, "-x"},
	FAbs:        {"FAbs", "f", F64, Pure, "|x|"},
	FSqrt:       {"FSqrt", "f", F64, Pure, "the square root of x"},
	FFloor:      {"FFloor", "f", F64, Pure, "x rounded down"},
	FCeil:       {"FCeil", "f", F64, Pure, "x rounded up"},
	FTrunc:      {"FTrunc", "f", F64, Pure, "x rounded toward zero"},
	FRoundEven:  {"FRoundEven", "f", F64, Pure, "x rounded to nearest, ties to even"},
	FMulSub:     {"FMulSub", "fff", F64, Pure, "x*y - z with one rounding"},
	IntToFloat:  {"IntToFloat", "i", F64, Pure, "the float nearest signed x"},
	FloatToInt:  {"FloatToInt", "f", I64, Pure, "x truncated; unspecified if that does not fit"},
	FloatToBits: {"FloatToBits", "f", I64, Pure, "the bits of x"},
	BitsToFloat: {"BitsToFloat", "i", F64, Pure, "the float whose bits are x"},
	PtrToInt:    {"PtrToInt", "p", I64, Pure, "the address x"},

	EndVectors:  {"EndVectors", "", Void, Effect, "no vector is live any more"},
	Splat:       {"Splat", "a", Vec, Pure | AnyLanes, "the low bytes of the I64 or F64 x in every lane"},
	Pack:        {"Pack", "f*", Vec, Pure | WordLanes, "the vector that has these floats as its lanes"},
	Lane:        {"Lane", "v", Void, Pure | WordLanes, "lane Aux of x, as an I64 or an F64"},
	Signs:       {"Signs", "v", I64, Pure | AnyLanes, "a bit for each negative lane of x"},
	VAdd:        {"VAdd", "vv", Vec, Pure | AnyLanes | Commutative, "Add in each lane"},
	VSub:        {"VSub", "vv", Vec, Pure | AnyLanes, "Sub in each lane"},
	VMul:        {"VMul", "vv", Vec, Pure | AnyLanes | Commutative, "Mul in each lane, which has 2 or 4 bytes"},
	VMulHalves:  {"VMulHalves", "vv", Vec, Pure | WordLanes | Commutative, "the product of the signed low halves of each lane"},
	VAnd:        {"VAnd", "vv", Vec, Pure | AnyLanes | Commutative, "And in each lane"},
	VOr:         {"VOr", "vv", Vec, Pure | AnyLanes | Commutative, "Or in each lane"},
	VXor:        {"VXor", "vv", Vec, Pure | AnyLanes | Commutative, "Xor in each lane"},
	VShl:        {"VShl", "vv", Vec, Pure | WordLanes, "Shl in each lane, by 0 to 63"},
	VShr:        {"VShr", "vv", Vec, Pure | WordLanes, "Shr in each lane, by 0 to 63"},
	VEq:         {"VEq", "vv", Vec, Pure | AnyLanes | Commutative, "-1 in the lanes where x == y, else 0"},
	VGt:         {"VGt", "vv", Vec, Pure | AnyLanes, "-1 in the lanes where signed x > y, else 0"},
	VSelect:     {"VSelect", "vvv", Vec, Pure | AnyLanes, "y in the lanes where x is -1, and z where it is 0"},
	VFAdd:       {"VFAdd", "vv", Vec, Pure | WordLanes | Commutative, "FAdd in each lane"},
	VFSub:       {"VFSub", "vv", Vec, Pure | WordLanes, "FSub in each lane"},
	VFMul:       {"VFMul", "vv", Vec, Pure | WordLanes | Commutative, "FMul in each lane"},
	VFDiv:       {"VFDiv", "vv", Vec, Pure | WordLanes, "FDiv in each lane"},
	VFSqrt:      {"VFSqrt", "v", Vec, Pure | WordLanes, "FSqrt in each lane"},
	VFFloor:     {"VFFloor", "v", Vec, Pure | WordLanes, "FFloor in each lane"},
	VFCeil:      {"VFCeil", "v", Vec, Pure | WordLanes, "FCeil in each lane"},
	VFTrunc:     {"VFTrunc", "v", Vec, Pure | WordLanes, "FTrunc in each lane"},
	VFRoundEven: {"VFRoundEven", "v", Vec, Pure | WordLanes, "FRoundEven in each lane"},
	VFEq:        {"VFEq", "vv", Vec, Pure | WordLanes, "-1 in the lanes where the floats x == y, else 0"},
	VFGt:        {"VFGt", "vv", Vec, Pure | WordLanes, "-1 in the lanes where the floats x > y, else 0"},
	VFGe:        {"VFGe", "vv", Vec, Pure | WordLanes, "-1 in the lanes where the floats x >= y, else 0"},

	Load:   {"Load", "wi?", Void, 0, "the Width at x + y*Scale + Aux; with a LaneSize, one for each lane"},
	Store:  {"Store", "wai?", Void, Effect, "write y, or each of its lanes, as a Width at x + z*Scale + Aux"},
	AddPtr: {"AddPtr", "pi?", Ptr, Pure, "x + y*Scale + Aux, which must be inside x's object"},

	Guard:      {"Guard", "i", Token, Exits | Effect, "exit if x is 0"},
	Poll:       {"Poll", "", Void, Exits | Effect, "let Go's scheduler in, and exit if the interrupt word is set"},
	Checkpoint: {"Checkpoint", "", Void, Exits | Effect, "nothing; the optimiser may add checks here that exit by its snapshot"},
	CheckStack: {"CheckStack", "", Void, Exits | Effect, "exit if the native stack is nearly full"},
	CallGo:     {"CallGo", "a*", Void, Call | Effect, "call Helper"},
	CallC:      {"CallC", "ia*", Void, Pure, "call the pure C function at x"},
	CallNative: {"CallNative", "ia*", Void, Call | Effect, "call the graph at x; the results are a Ptr and an I64"},
	Result:     {"Result", "a", Void, Pure, "result Aux of the CallGo or CallNative x"},

	Jump:   {"Jump", "", Void, Terminator, "go to Succs[0]"},
	Branch: {"Branch", "i", Void, Terminator, "go to Succs[0] if x is not 0, else to Succs[1]"},
	Exit:   {"Exit", "", Void, Terminator | Exits, "exit"},
	Return: {"Return", "pi", Void, Terminator, "return x and y"},
}

// Info returns op's row.
func (op Op) Info() *OpInfo { return &ops[op] }

// Is reports whether op has any of the flags.
func (op Op) Is(f Flags) bool { return ops[op].Flags&f != 0 }

func (op Op) String() string { return ops[op].Name }

// Cond is the relation that Cmp or FCmp tests.
type Cond uint8

// For FCmp, Eq, Lt, Le, Gt and Ge are false if an operand is a NaN, and their
// negations are true.
const (
	Eq Cond = iota
	Ne
	Lt
	Le
	Gt
	Ge
	ULt // unsigned, Cmp only
	ULe
	UGt
	UGe
	NotLt // FCmp only
	NotLe
	NotGt
	NotGe
	NumConds
)

var conds = [NumConds]struct {
	name                  string
	swapped, not, notReal Cond
}{
	Eq:    {"eq", Eq, Ne, Ne},
	Ne:    {"ne", Ne, Eq, Eq},
	Lt:    {"lt", Gt, Ge, NotLt},
	Le:    {"le", Ge, Gt, NotLe},
	Gt:    {"gt", Lt, Le, NotGt},
	Ge:    {"ge", Le, Lt, NotGe},
	ULt:   {name: "ult", swapped: UGt, not: UGe},
	ULe:   {name: "ule", swapped: UGe, not: UGt},
	UGt:   {name: "ugt", swapped: ULt, not: ULe},
	UGe:   {name: "uge", swapped: ULe, not: ULt},
	NotLt: {name: "notlt", swapped: NotGt, notReal: Lt},
	NotLe: {name: "notle", swapped: NotGe, notReal: Le},
	NotGt: {name: "notgt", swapped: NotLt, notReal: Gt},
	NotGe: {name: "notge", swapped: NotLe, notReal: Ge},
}

func (c Cond) String() string { return conds[c].name }

// Swap returns the relation that holds of (y, x) when c holds of (x, y).
func (c Cond) Swap() Cond { return conds[c].swapped }

// Negate returns the opposite of c for op, which is Cmp or FCmp.
func (c Cond) Negate(op Op) Cond {
	if op == FCmp {
		return conds[c].notReal
	}
	return conds[c].not
}
