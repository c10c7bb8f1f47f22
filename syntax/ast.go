// Package syntax turns Python source into an abstract syntax tree.
//
// The tree is that of Python's ast module: the same nodes with the same fields
// in the same order, in Go's spelling, so that the ast module can convert
// between the two by reflection. The statement ast.Expr is [ExprStmt]. An
// absent child is nil and an absent identifier is "". An async statement and
// [TryStar] share the layout of the plain form, so (*For)(asyncFor) is valid.
// A field's tag says whether it may be absent (for a list, its items), whether
// it must have items, and the context of its expressions if that is not Load.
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
		Body          []Stmt `ast:"nonempty"`
		DecoratorList []Expr
		Returns       Expr   `ast:"optional"`
		TypeComment   string `ast:"optional"`
		TypeParams    []TypeParam
	}
	AsyncFunctionDef FunctionDef
	ClassDef         struct {
		Span
		Name          string
		Bases         []Expr
		Keywords      []*Keyword
		Body          []Stmt `ast:"nonempty"`
		DecoratorList []Expr
		TypeParams    []TypeParam
	}
	Return struct {
		Span
		Value Expr `ast:"optional"`
	}
	Delete struct {
		Span
		Targets []Expr `ast:"nonempty,del"`
	}
	Assign struct {
		Span
		Targets     []Expr `ast:"nonempty,store"`
		Value       Expr
		TypeComment string `ast:"optional"`
	}
	TypeAlias struct {
		Span
		Name       Expr `ast:"store"`
		TypeParams []TypeParam
		Value      Expr
	}
	AugAssign struct {
		Span
		Target Expr `ast:"store"`
		Op     Operator
		Value  Expr
	}
	AnnAssign struct {
		Span
		Target     Expr `ast:"store"`
		Annotation Expr
		Value      Expr `ast:"optional"`
		Simple     bool // the target is a name without parentheses
	}
	For struct {
		Span
		Target      Expr `ast:"store"`
		Iter        Expr
		Body        []Stmt `ast:"nonempty"`
		Orelse      []Stmt
		TypeComment string `ast:"optional"`
	}
	AsyncFor For
	While    struct {
		Span
		Test   Expr
		Body   []Stmt `ast:"nonempty"`
		Orelse []Stmt
	}
	If struct {
		Span
		Test   Expr
		Body   []Stmt `ast:"nonempty"`
		Orelse []Stmt
	}
	With struct {
		Span
		Items       []*WithItem `ast:"nonempty"`
		Body        []Stmt      `ast:"nonempty"`
		TypeComment string      `ast:"optional"`
	}
	AsyncWith With
	Match     struct {
		Span
		Subject Expr
		Cases   []*MatchCase `ast:"nonempty"`
	}
	Raise struct {
		Span
		Exc   Expr `ast:"optional"`
		Cause Expr `ast:"optional"`
	}
	Try struct {
		Span
		Body      []Stmt `ast:"nonempty"`
		Handlers  []*ExceptHandler
		Orelse    []Stmt
		Finalbody []Stmt
	}
	TryStar Try
	Assert  struct {
		Span
		Test Expr
		Msg  Expr `ast:"optional"`
	}
	Import struct {
		Span
		Names []*Alias `ast:"nonempty"`
	}
	ImportFrom struct {
		Span
		Module string   `ast:"optional"`
		Names  []*Alias `ast:"nonempty"`
		Level  int      `ast:"optional"`
	}
	Global struct {
		Span
		Names []string `ast:"nonempty"`
	}
	Nonlocal struct {
		Span
		Names []string `ast:"nonempty"`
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
		Target Expr `ast:"store"`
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
		Keys   []Expr `ast:"optional"` // nil for a ** entry
		Values []Expr
	}
	Set struct {
		Span
		Elts []Expr
	}
	ListComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension `ast:"nonempty"`
	}
	SetComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension `ast:"nonempty"`
	}
	DictComp struct {
		Span
		Key        Expr
		Value      Expr
		Generators []*Comprehension `ast:"nonempty"`
	}
	GeneratorExp struct {
		Span
		Elt        Expr
		Generators []*Comprehension `ast:"nonempty"`
	}
	Await struct {
		Span
		Value Expr
	}
	Yield struct {
		Span
		Value Expr `ast:"optional"`
	}
	YieldFrom struct {
		Span
		Value Expr
	}
	Compare struct {
		Span
		Left        Expr
		Ops         []CmpOp
		Comparators []Expr `ast:"nonempty"`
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
		Conversion int  // -1, 's', 'r' or 'a'
		FormatSpec Expr `ast:"optional"`
	}
	Interpolation struct {
		Span
		Value      Expr
		Str        any  // the source text of Value, as a constant
		Conversion int  // -1, 's', 'r' or 'a'
		FormatSpec Expr `ast:"optional"`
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
		Kind  string `ast:"optional"` // "u" for u'...'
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
		Lower Expr `ast:"optional"`
		Upper Expr `ast:"optional"`
		Step  Expr `ast:"optional"`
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
		Rest     string `ast:"optional"`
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
		Name string `ast:"optional"`
	}
	MatchAs struct {
		Span
		Pattern Pattern `ast:"optional"`
		Name    string  `ast:"optional"`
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
		Bound        Expr `ast:"optional"`
		DefaultValue Expr `ast:"optional"`
	}
	ParamSpec struct {
		Span
		Name         string
		DefaultValue Expr `ast:"optional"`
	}
	TypeVarTuple struct {
		Span
		Name         string
		DefaultValue Expr `ast:"optional"`
	}
)

func (*TypeVar) typeParam()      {}
func (*ParamSpec) typeParam()    {}
func (*TypeVarTuple) typeParam() {}

// Parts of statements and expressions.
type (
	Comprehension struct {
		Target  Expr `ast:"store"`
		Iter    Expr
		Ifs     []Expr
		IsAsync bool
	}
	ExceptHandler struct {
		Span
		Type Expr   `ast:"optional"`
		Name string `ast:"optional"`
		Body []Stmt `ast:"nonempty"`
	}
	Arguments struct {
		Posonlyargs []*Arg
		Args        []*Arg
		Vararg      *Arg `ast:"optional"`
		Kwonlyargs  []*Arg
		KwDefaults  []Expr `ast:"optional"` // one per Kwonlyargs, nil where there is no default
		Kwarg       *Arg   `ast:"optional"`
		Defaults    []Expr // of the last positional parameters
	}
	Arg struct {
		Span
		Arg         string
		Annotation  Expr   `ast:"optional"`
		TypeComment string `ast:"optional"`
	}
	Keyword struct {
		Span
		Arg   string `ast:"optional"` // "" for **value
		Value Expr
	}
	Alias struct {
		Span
		Name   string
		Asname string `ast:"optional"`
	}
	WithItem struct {
		ContextExpr  Expr
		OptionalVars Expr `ast:"optional,store"`
	}
	MatchCase struct {
		Pattern Pattern
		Guard   Expr   `ast:"optional"`
		Body    []Stmt `ast:"nonempty"`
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
