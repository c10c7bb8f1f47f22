// Package syntax turns Python source into an abstract syntax tree.
//
// The tree is that of Python's ast module: the same nodes with the same fields
// in the same order, in Go's spelling, so that the ast module can convert
// between the two by reflection. The statement ast.Expr is [ExprStmt]. An
// absent child is nil and an absent identifier is "". An async statement and
// [TryStar] share the layout of the plain form, so (*For)(asyncFor) is valid.
//
// A constant is nil (None), bool, int64, *big.Int (beyond int64), float64,
// complex128, string, [Bytes] or [Ellipsis]. A string is UTF-8 in which a lone
// surrogate takes three bytes (WTF-8). Trees built by Python programs may also
// hold a [ConstTuple] or a [ConstFrozenSet].
package syntax

// A Span is the extent of a node. Lines count from 1; columns are byte offsets
// into the UTF-8 line, counting from 0. The end is exclusive.
type Span struct {
	Line, Col, EndLine, EndCol int32
}

// Pos returns s, and so makes each struct that embeds a Span a [Node].
func (s Span) Pos() Span { return s }

// Node is any part of the tree that has a position.
type Node interface{ Pos() Span }

// The classes of node.
type (
	Root interface{ root() }
	Stmt interface {
		Node
		stmt()
	}
	Expr interface {
		Node
		expr()
	}
	Pattern interface {
		Node
		pattern()
	}
	TypeParam interface {
		Node
		typeParam()
	}
)

// The constants that Go has no type for.
type (
	Bytes          string
	Ellipsis       struct{}
	ConstTuple     []any
	ConstFrozenSet []any
)

// The roots, one for each [Mode].
type (
	Module      struct{ Body []Stmt }
	Interactive struct{ Body []Stmt }
	Expression  struct{ Body Expr }
)

func (*Module) root()      {}
func (*Interactive) root() {}
func (*Expression) root()  {}

// Statements.
type (
	FunctionDef struct {
		Span
		Name          string
		Args          *Arguments
		Body          []Stmt
		DecoratorList []Expr
		Returns       Expr
		TypeComment   string
		TypeParams    []TypeParam
	}
	AsyncFunctionDef FunctionDef
	ClassDef         struct {
		Span
		Name          string
		Bases         []Expr
		Keywords      []*Keyword
		Body          []Stmt
		DecoratorList []Expr
		TypeParams    []TypeParam
	}
	Return struct {
		Span
		Value Expr
	}
	Delete struct {
		Span
		Targets []Expr
	}
	Assign struct {
		Span
		Targets     []Expr
		Value       Expr
		TypeComment string
	}
	TypeAlias struct {
		Span
		Name       Expr
		TypeParams []TypeParam
		Value      Expr
	}
	AugAssign struct {
		Span
		Target Expr
		Op     Operator
		Value  Expr
	}
	AnnAssign struct {
		Span
		Target     Expr
		Annotation Expr
		Value      Expr
		Simple     bool // the target is a name without parentheses
	}
	For struct {
		Span
		Target      Expr
		Iter        Expr
		Body        []Stmt
		Orelse      []Stmt
		TypeComment string
	}
	AsyncFor For
	While    struct {
		Span
		Test   Expr
		Body   []Stmt
		Orelse []Stmt
	}
	If struct {
		Span
		Test   Expr
		Body   []Stmt
		Orelse []Stmt
	}
	With struct {
		Span
		Items       []*WithItem
		Body        []Stmt
		TypeComment string
	}
	AsyncWith With
	Match     struct {
		Span
		Subject Expr
		Cases   []*MatchCase
	}
	Raise struct {
		Span
		Exc   Expr
		Cause Expr
	}
	Try struct {
		Span
		Body      []Stmt
		Handlers  []*ExceptHandler
		Orelse    []Stmt
		Finalbody []Stmt
	}
	TryStar Try
	Assert  struct {
		Span
		Test Expr
		Msg  Expr
	}
	Import struct {
		Span
		Names []*Alias
	}
	ImportFrom struct {
		Span
		Module string
		Names  []*Alias
		Level  int
	}
	Global struct {
		Span
		Names []string
	}
	Nonlocal struct {
		Span
		Names []string
	}
	ExprStmt struct {
		Span
		Value Expr
	}
	Pass     struct{ Span }
	Break    struct{ Span }
	Continue struct{ Span }
)

func (*FunctionDef) stmt()      {}
func (*AsyncFunctionDef) stmt() {}
func (*ClassDef) stmt()         {}
func (*Return) stmt()           {}
func (*Delete) stmt()           {}
func (*Assign) stmt()           {}
func (*TypeAlias) stmt()        {}
func (*AugAssign) stmt()        {}
func (*AnnAssign) stmt()        {}
func (*For) stmt()              {}
func (*AsyncFor) stmt()         {}
func (*While) stmt()            {}
func (*If) stmt()               {}
func (*With) stmt()             {}
func (*AsyncWith) stmt()        {}
func (*Match) stmt()            {}
func (*Raise) stmt()            {}
func (*Try) stmt()              {}
func (*TryStar) stmt()          {}
func (*Assert) stmt()           {}
func (*Import) stmt()           {}
func (*ImportFrom) stmt()       {}
func (*Global) stmt()           {}
func (*Nonlocal) stmt()         {}
func (*ExprStmt) stmt()         {}
func (*Pass) stmt()             {}
func (*Break) stmt()            {}
func (*Continue) stmt()         {}

// Expressions.
type (
	BoolOp struct {
		Span
		Op     BoolOperator
		Values []Expr
	}
	NamedExpr struct {
		Span
		Target Expr
		Value  Expr
	}
	BinOp struct {
		Span
		Left  Expr
		Op    Operator
		Right Expr
	}
	UnaryOp struct {
		Span
		Op      UnaryOperator
		Operand Expr
	}
	Lambda struct {
		Span
		Args *Arguments
		Body Expr
	}
	IfExp struct {
		Span
		Test   Expr
		Body   Expr
		Orelse Expr
	}
	Dict struct {
		Span
		Keys   []Expr // nil for a ** entry
		Values []Expr
	}
	Set struct {
		Span
		Elts []Expr
	}
	ListComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	SetComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	DictComp struct {
		Span
		Key        Expr
		Value      Expr
		Generators []*Comprehension
	}
	GeneratorExp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	Await struct {
		Span
		Value Expr
	}
	Yield struct {
		Span
		Value Expr
	}
	YieldFrom struct {
		Span
		Value Expr
	}
	Compare struct {
		Span
		Left        Expr
		Ops         []CmpOp
		Comparators []Expr
	}
	Call struct {
		Span
		Func     Expr
		Args     []Expr
		Keywords []*Keyword
	}
	FormattedValue struct {
		Span
		Value      Expr
		Conversion int // -1, 's', 'r' or 'a'
		FormatSpec Expr
	}
	Interpolation struct {
		Span
		Value      Expr
		Str        any // the source text of Value, as a constant
		Conversion int // -1, 's', 'r' or 'a'
		FormatSpec Expr
	}
	JoinedStr struct {
		Span
		Values []Expr
	}
	TemplateStr struct {
		Span
		Values []Expr
	}
	Constant struct {
		Span
		Value any    // see the package comment
		Kind  string // "u" for u'...'
	}
	Attribute struct {
		Span
		Value Expr
		Attr  string
		Ctx   Context
	}
	Subscript struct {
		Span
		Value Expr
		Slice Expr
		Ctx   Context
	}
	Starred struct {
		Span
		Value Expr
		Ctx   Context
	}
	Name struct {
		Span
		ID  string
		Ctx Context
	}
	List struct {
		Span
		Elts []Expr
		Ctx  Context
	}
	Tuple struct {
		Span
		Elts []Expr
		Ctx  Context
	}
	Slice struct {
		Span
		Lower Expr
		Upper Expr
		Step  Expr
	}
)

func (*BoolOp) expr()         {}
func (*NamedExpr) expr()      {}
func (*BinOp) expr()          {}
func (*UnaryOp) expr()        {}
func (*Lambda) expr()         {}
func (*IfExp) expr()          {}
func (*Dict) expr()           {}
func (*Set) expr()            {}
func (*ListComp) expr()       {}
func (*SetComp) expr()        {}
func (*DictComp) expr()       {}
func (*GeneratorExp) expr()   {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
func (*YieldFrom) expr()      {}
func (*Compare) expr()        {}
func (*Call) expr()           {}
func (*FormattedValue) expr() {}
func (*Interpolation) expr()  {}
func (*JoinedStr) expr()      {}
func (*TemplateStr) expr()    {}
func (*Constant) expr()       {}
func (*Attribute) expr()      {}
func (*Subscript) expr()      {}
func (*Starred) expr()        {}
func (*Name) expr()           {}
func (*List) expr()           {}
func (*Tuple) expr()          {}
func (*Slice) expr()          {}

// Patterns of a match statement.
type (
	MatchValue struct {
		Span
		Value Expr
	}
	MatchSingleton struct {
		Span
		Value any // nil or a bool
	}
	MatchSequence struct {
		Span
		Patterns []Pattern
	}
	MatchMapping struct {
		Span
		Keys     []Expr
		Patterns []Pattern
		Rest     string
	}
	MatchClass struct {
		Span
		Cls         Expr
		Patterns    []Pattern
		KwdAttrs    []string
		KwdPatterns []Pattern
	}
	MatchStar struct {
		Span
		Name string
	}
	MatchAs struct {
		Span
		Pattern Pattern
		Name    string
	}
	MatchOr struct {
		Span
		Patterns []Pattern
	}
)

func (*MatchValue) pattern()     {}
func (*MatchSingleton) pattern() {}
func (*MatchSequence) pattern()  {}
func (*MatchMapping) pattern()   {}
func (*MatchClass) pattern()     {}
func (*MatchStar) pattern()      {}
func (*MatchAs) pattern()        {}
func (*MatchOr) pattern()        {}

// Type parameters.
type (
	TypeVar struct {
		Span
		Name         string
		Bound        Expr
		DefaultValue Expr
	}
	ParamSpec struct {
		Span
		Name         string
		DefaultValue Expr
	}
	TypeVarTuple struct {
		Span
		Name         string
		DefaultValue Expr
	}
)

func (*TypeVar) typeParam()      {}
func (*ParamSpec) typeParam()    {}
func (*TypeVarTuple) typeParam() {}

// Parts of statements and expressions.
type (
	Comprehension struct {
		Target  Expr
		Iter    Expr
		Ifs     []Expr
		IsAsync bool
	}
	ExceptHandler struct {
		Span
		Type Expr
		Name string
		Body []Stmt
	}
	Arguments struct {
		Posonlyargs []*Arg
		Args        []*Arg
		Vararg      *Arg
		Kwonlyargs  []*Arg
		KwDefaults  []Expr // one per Kwonlyargs, nil where there is no default
		Kwarg       *Arg
		Defaults    []Expr // of the last positional parameters
	}
	Arg struct {
		Span
		Arg         string
		Annotation  Expr
		TypeComment string
	}
	Keyword struct {
		Span
		Arg   string // "" for **value
		Value Expr
	}
	Alias struct {
		Span
		Name   string
		Asname string
	}
	WithItem struct {
		ContextExpr  Expr
		OptionalVars Expr
	}
	MatchCase struct {
		Pattern Pattern
		Guard   Expr
		Body    []Stmt
	}
)

// Context says whether an expression is read, assigned or deleted.
type Context uint8

const (
	Load Context = iota
	Store
	Del
)

// BoolOperator is the operator of a [BoolOp].
type BoolOperator uint8

const (
	And BoolOperator = iota
	Or
)

// Operator is the operator of a [BinOp] or an [AugAssign].
type Operator uint8

const (
	Add Operator = iota
	Sub
	Mult
	MatMult
	Div
	Mod
	Pow
	LShift
	RShift
	BitOr
	BitXor
	BitAnd
	FloorDiv
)

// UnaryOperator is the operator of a [UnaryOp].
type UnaryOperator uint8

const (
	Invert UnaryOperator = iota
	Not
	UAdd
	USub
)

// CmpOp is an operator of a [Compare].
type CmpOp uint8

const (
	Eq CmpOp = iota
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)
