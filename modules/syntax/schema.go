package pysyntax

import (
	"reflect"
	"strings"
	"sync"
	"unicode"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
)

// A class is a node class of module ast.
type class struct {
	name       string
	base       string
	goType     reflect.Type
	fields     []field
	positioned bool
	members    []string // the subclasses, if it is an enumeration
}

type field struct {
	name  string
	index int
	// From the field's tag; see package syntax.
	optional, nonempty bool
	ctx                syntax.Context
}

type grammar struct {
	classes []*class // each after its base
	byType  map[reflect.Type]*class
	byName  map[string]*class
}

var theGrammar = sync.OnceValue(func() *grammar {
	g := &grammar{byType: map[reflect.Type]*class{}, byName: map[string]*class{}}
	g.family("mod", reflect.TypeFor[syntax.Root](), syntax.Module{}, syntax.Interactive{}, syntax.Expression{})
	g.family("stmt", reflect.TypeFor[syntax.Stmt](),
		syntax.FunctionDef{}, syntax.AsyncFunctionDef{}, syntax.ClassDef{}, syntax.Return{}, syntax.Delete{},
		syntax.Assign{}, syntax.TypeAlias{}, syntax.AugAssign{}, syntax.AnnAssign{}, syntax.For{}, syntax.AsyncFor{},
		syntax.While{}, syntax.If{}, syntax.With{}, syntax.AsyncWith{}, syntax.Match{}, syntax.Raise{}, syntax.Try{},
		syntax.TryStar{}, syntax.Assert{}, syntax.Import{}, syntax.ImportFrom{}, syntax.Global{}, syntax.Nonlocal{},
		syntax.ExprStmt{}, syntax.Pass{}, syntax.Break{}, syntax.Continue{})
	g.family("expr", reflect.TypeFor[syntax.Expr](),
		syntax.BoolOp{}, syntax.NamedExpr{}, syntax.BinOp{}, syntax.UnaryOp{}, syntax.Lambda{}, syntax.IfExp{},
		syntax.Dict{}, syntax.Set{}, syntax.ListComp{}, syntax.SetComp{}, syntax.DictComp{}, syntax.GeneratorExp{},
		syntax.Await{}, syntax.Yield{}, syntax.YieldFrom{}, syntax.Compare{}, syntax.Call{}, syntax.FormattedValue{},
		syntax.Interpolation{}, syntax.JoinedStr{}, syntax.TemplateStr{}, syntax.Constant{}, syntax.Attribute{},
		syntax.Subscript{}, syntax.Starred{}, syntax.Name{}, syntax.List{}, syntax.Tuple{}, syntax.Slice{})
	g.family("pattern", reflect.TypeFor[syntax.Pattern](),
		syntax.MatchValue{}, syntax.MatchSingleton{}, syntax.MatchSequence{}, syntax.MatchMapping{},
		syntax.MatchClass{}, syntax.MatchStar{}, syntax.MatchAs{}, syntax.MatchOr{})
	g.family("type_param", reflect.TypeFor[syntax.TypeParam](),
		syntax.TypeVar{}, syntax.ParamSpec{}, syntax.TypeVarTuple{})
	g.family("excepthandler", nil, syntax.ExceptHandler{})
	for _, part := range []any{
		syntax.Comprehension{}, syntax.Arguments{}, syntax.Arg{}, syntax.Keyword{}, syntax.Alias{}, syntax.MatchCase{},
	} {
		g.node(snakeCase(reflect.TypeOf(part).Name()), "AST", part)
	}
	g.node("withitem", "AST", syntax.WithItem{})
	g.enumeration("expr_context", syntax.Load, "Load Store Del")
	g.enumeration("boolop", syntax.And, "And Or")
	g.enumeration("operator", syntax.Add, "Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv")
	g.enumeration("unaryop", syntax.Not, "Invert Not UAdd USub")
	g.enumeration("cmpop", syntax.Eq, "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn")
	return g
})

func (g *grammar) add(c *class) *class {
	g.classes = append(g.classes, c)
	g.byType[c.goType], g.byName[c.name] = c, c
	return c
}

func (g *grammar) family(name string, goType reflect.Type, nodes ...any) {
	base := g.add(&class{name: name, base: "AST", goType: goType})
	for _, n := range nodes {
		base.positioned = g.node(strings.TrimSuffix(reflect.TypeOf(n).Name(), "Stmt"), name, n).positioned
	}
}

func (g *grammar) node(name, base string, node any) *class {
	c := &class{name: name, base: base, goType: reflect.TypeOf(node)}
	for f := range c.goType.Fields() {
		if f.Anonymous {
			c.positioned = true
			continue
		}
		tag := f.Tag.Get("ast")
		described := field{
			name: snakeCase(f.Name), index: f.Index[0],
			optional: strings.Contains(tag, "optional"), nonempty: strings.Contains(tag, "nonempty"),
		}
		if strings.Contains(tag, "store") {
			described.ctx = syntax.Store
		} else if strings.Contains(tag, "del") {
			described.ctx = syntax.Del
		}
		c.fields = append(c.fields, described)
	}
	return g.add(c)
}

func (g *grammar) enumeration(name string, example any, members string) {
	g.add(&class{name: name, base: "AST", goType: reflect.TypeOf(example), members: strings.Fields(members)})
}

func snakeCase(name string) string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

// typeName returns the name of a field's type in Python's abstract grammar.
func (g *grammar) typeName(t reflect.Type) string {
	switch c := g.byType[t]; {
	case c != nil && c.base == "excepthandler":
		return c.base
	case c != nil:
		return c.name
	case t.Kind() == reflect.Pointer:
		return g.typeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return g.typeName(t.Elem()) + "*"
	case t.Kind() == reflect.String:
		return "identifier"
	case t.Kind() == reflect.Interface:
		return "constant"
	}
	return "int"
}

// Return (name, base, has a position, fields) for each node class. A field is
// a pair of its name and its type, which ends in * for a list or ? if optional.
//
//krait:func _syntax.schema()
func schema() *py.List {
	g, rows := theGrammar(), py.NewList()
	row := func(name, base string, positioned bool, fields *py.List) {
		rows.Append(py.NewTuple(py.String(name), py.String(base), py.Bool(positioned), fields.Value()).Value())
	}
	for _, c := range g.classes {
		fields := py.NewList()
		for _, f := range c.fields {
			typ := g.typeName(c.goType.Field(f.index).Type)
			if f.optional && !strings.HasSuffix(typ, "*") {
				typ += "?"
			}
			fields.Append(py.Pair(py.Intern(f.name).Value(), py.String(typ)))
		}
		row(c.name, c.base, c.positioned, fields)
		for _, member := range c.members {
			row(member, c.name, false, py.NewList())
		}
	}
	return rows
}

var positionNames = [...]string{"lineno", "col_offset", "end_lineno", "end_col_offset"}
