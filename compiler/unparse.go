package compiler

import (
	"slices"
	"strings"

	"github.com/krait-lang/krait/syntax"
)

// An unparser writes an expression in the normalised form that annotations take
// under "from __future__ import annotations".
type unparser struct {
	strings.Builder
	repr func(any) string
}

// The precedence of operators, from the loosest.
const (
	precTuple = iota
	precTest
	precOr
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precProduct
	precUnary
	precPower
	precAwait
	precAtom
)

type operator struct {
	text string
	prec int
}

var (
	binarySyntax = [...]operator{
		syntax.Add: {" + ", precSum}, syntax.Sub: {" - ", precSum},
		syntax.Mult: {" * ", precProduct}, syntax.MatMult: {" @ ", precProduct}, syntax.Div: {" / ", precProduct},
		syntax.FloorDiv: {" // ", precProduct}, syntax.Mod: {" % ", precProduct}, syntax.Pow: {" ** ", precPower},
		syntax.LShift: {" << ", precShift}, syntax.RShift: {" >> ", precShift},
		syntax.BitOr: {" | ", precBitOr}, syntax.BitXor: {" ^ ", precBitXor}, syntax.BitAnd: {" & ", precBitAnd},
	}
	unarySyntax = [...]operator{
		syntax.Invert: {"~", precUnary}, syntax.Not: {"not ", precNot}, syntax.UAdd: {"+", precUnary}, syntax.USub: {"-", precUnary},
	}
	boolSyntax    = [...]operator{syntax.And: {" and ", precAnd}, syntax.Or: {" or ", precOr}}
	compareSyntax = [...]string{
		syntax.Eq: " == ", syntax.NotEq: " != ", syntax.Lt: " < ", syntax.LtE: " <= ", syntax.Gt: " > ", syntax.GtE: " >= ",
		syntax.Is: " is ", syntax.IsNot: " is not ", syntax.In: " in ", syntax.NotIn: " not in ",
	}
)

func (c *compilation) unparse(e syntax.Expr) string { return unparseAt(e, precTest, c.Repr) }

func unparseAt(e syntax.Expr, prec int, repr func(any) string) string {
	p := unparser{repr: repr}
	p.expr(e, prec)
	return p.String()
}

func precedence(e syntax.Expr) int {
	switch e := e.(type) {
	case *syntax.Tuple:
		if len(e.Elts) > 0 {
			return precTuple
		}
	case *syntax.NamedExpr:
		return precTuple
	case *syntax.Lambda, *syntax.IfExp:
		return precTest
	case *syntax.BoolOp:
		return boolSyntax[e.Op].prec
	case *syntax.UnaryOp:
		return unarySyntax[e.Op].prec
	case *syntax.Compare:
		return precCompare
	case *syntax.BinOp:
		return binarySyntax[e.Op].prec
	case *syntax.Await:
		return precAwait
	}
	return precAtom
}

// after writes a prefix and then e, unless e is absent.
func (p *unparser) after(prefix string, e syntax.Expr, prec int) {
	if e != nil {
		p.WriteString(prefix)
		p.expr(e, prec)
	}
}

func (p *unparser) join(open string, list []syntax.Expr, separator string, prec int, close string) {
	p.WriteString(open)
	for i, e := range list {
		if i > 0 {
			p.WriteString(separator)
		}
		p.expr(e, prec)
	}
	p.WriteString(close)
}

// expr writes e, in parentheses if it binds more loosely than atLeast.
func (p *unparser) expr(e syntax.Expr, atLeast int) {
	prec := precedence(e)
	if prec < atLeast {
		p.WriteByte('(')
		defer p.WriteByte(')')
	}
	switch e := e.(type) {
	case *syntax.Name:
		p.WriteString(e.ID)
	case *syntax.Constant:
		p.constant(e)
	case *syntax.Attribute:
		p.expr(e.Value, precAtom)
		if literalType(e.Value) == "int" {
			p.WriteByte(' ')
		}
		p.WriteString("." + e.Attr)
	case *syntax.Subscript:
		p.expr(e.Value, precAtom)
		p.after("[", e.Slice, precTuple)
		p.WriteByte(']')
	case *syntax.Slice:
		p.after("", e.Lower, precTest)
		p.WriteByte(':')
		p.after("", e.Upper, precTest)
		p.after(":", e.Step, precTest)
	case *syntax.Call:
		p.call(e)
	case *syntax.Starred:
		p.after("*", e.Value, precBitOr)
	case *syntax.BinOp:
		left, right := prec, prec+1
		if e.Op == syntax.Pow {
			left, right = right, left
		}
		p.expr(e.Left, left)
		p.after(binarySyntax[e.Op].text, e.Right, right)
	case *syntax.UnaryOp:
		p.after(unarySyntax[e.Op].text, e.Operand, prec)
	case *syntax.BoolOp:
		p.join("", e.Values, boolSyntax[e.Op].text, prec+1, "")
	case *syntax.Compare:
		p.expr(e.Left, prec+1)
		for i, op := range e.Ops {
			p.after(compareSyntax[op], e.Comparators[i], prec+1)
		}
	case *syntax.IfExp:
		p.expr(e.Body, prec+1)
		p.after(" if ", e.Test, prec+1)
		p.after(" else ", e.Orelse, prec)
	case *syntax.NamedExpr:
		p.expr(e.Target, precAtom)
		p.after(" := ", e.Value, precAtom)
	case *syntax.Lambda:
		p.lambda(e)
	case *syntax.Await:
		p.after("await ", e.Value, precAtom)
	case *syntax.Yield:
		p.WriteString("(yield")
		p.after(" ", e.Value, precTest)
		p.WriteByte(')')
	case *syntax.YieldFrom:
		p.after("(yield from ", e.Value, precTest)
		p.WriteByte(')')
	case *syntax.JoinedStr:
		p.WriteString("f" + p.repr(p.stringBody(e.Values)))
	case *syntax.TemplateStr:
		p.WriteString("t" + p.repr(p.stringBody(e.Values)))
	case *syntax.FormattedValue, *syntax.Interpolation:
		p.WriteString(p.stringBody([]syntax.Expr{e}))
	default:
		p.display(e)
	}
}

func (p *unparser) display(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Tuple:
		p.join("", e.Elts, ", ", precTest, [...]string{"()", ",", ""}[min(len(e.Elts), 2)])
	case *syntax.List:
		p.join("[", e.Elts, ", ", precTest, "]")
	case *syntax.Set:
		p.join("{", e.Elts, ", ", precTest, [...]string{"*()}", "}"}[min(len(e.Elts), 1)])
	case *syntax.Dict:
		p.WriteByte('{')
		for i, key := range e.Keys {
			if i > 0 {
				p.WriteString(", ")
			}
			if key == nil {
				p.after("**", e.Values[i], precBitOr)
			} else {
				p.expr(key, precTest)
				p.after(": ", e.Values[i], precTest)
			}
		}
		p.WriteByte('}')
	case *syntax.ListComp:
		p.comprehension("[", e.Elt, e.Generators, "]")
	case *syntax.SetComp:
		p.comprehension("{", e.Elt, e.Generators, "}")
	case *syntax.GeneratorExp:
		p.comprehension("(", e.Elt, e.Generators, ")")
	case *syntax.DictComp:
		p.after("{", e.Key, precTest)
		p.comprehension(": ", e.Value, e.Generators, "}")
	}
}

func (p *unparser) comprehension(open string, item syntax.Expr, clauses []*syntax.Comprehension, close string) {
	p.after(open, item, precTest)
	for _, clause := range clauses {
		if clause.IsAsync {
			p.WriteString(" async")
		}
		p.after(" for ", clause.Target, precTuple)
		p.after(" in ", clause.Iter, precOr)
		for _, test := range clause.Ifs {
			p.after(" if ", test, precOr)
		}
	}
	p.WriteString(close)
}

func (p *unparser) constant(e *syntax.Constant) {
	switch text := p.repr(constantValue(e.Value)); e.Value.(type) {
	case syntax.Ellipsis:
		p.WriteString("...")
	case float64, complex128:
		p.WriteString(strings.ReplaceAll(text, "inf", "1e309"))
	default:
		p.WriteString(e.Kind + text)
	}
}

func (p *unparser) call(e *syntax.Call) {
	p.expr(e.Func, precAtom)
	if len(e.Args) == 1 && len(e.Keywords) == 0 && literalType(e.Args[0]) == "generator" {
		p.expr(e.Args[0], precAtom)
		return
	}
	p.join("(", e.Args, ", ", precTest, "")
	for i, k := range e.Keywords {
		if i > 0 || len(e.Args) > 0 {
			p.WriteString(", ")
		}
		if isDoubleStarred(k) {
			p.after("**", k.Value, precTest)
		} else {
			p.after(k.Arg+"=", k.Value, precTest)
		}
	}
	p.WriteByte(')')
}

func (p *unparser) lambda(e *syntax.Lambda) {
	var params []string
	add := func(name string, fallback syntax.Expr) {
		if fallback != nil {
			name += "=" + unparseAt(fallback, precTest, p.repr)
		}
		params = append(params, name)
	}
	args := e.Args
	positional := slices.Concat(args.Posonlyargs, args.Args)
	defaults := append(make([]syntax.Expr, len(positional)-len(args.Defaults)), args.Defaults...)
	for i, param := range positional {
		add(param.Arg, defaults[i])
		if i+1 == len(args.Posonlyargs) {
			add("/", nil)
		}
	}
	if args.Vararg != nil {
		add("*"+args.Vararg.Arg, nil)
	} else if len(args.Kwonlyargs) > 0 {
		add("*", nil)
	}
	for i, param := range args.Kwonlyargs {
		add(param.Arg, args.KwDefaults[i])
	}
	if args.Kwarg != nil {
		add("**"+args.Kwarg.Arg, nil)
	}
	p.WriteString("lambda")
	if len(positional) > 0 {
		p.WriteByte(' ')
	}
	p.after(strings.Join(params, ", ")+": ", e.Body, precTest)
}

// stringBody returns the text between the quotes of an f-string or a t-string.
func (p *unparser) stringBody(parts []syntax.Expr) string {
	var b strings.Builder
	field := func(value string, conversion int, spec syntax.Expr) {
		b.WriteByte('{')
		if strings.HasPrefix(value, "{") {
			b.WriteByte(' ')
		}
		b.WriteString(value)
		if conversion > 0 {
			b.WriteString("!" + string(rune(conversion)))
		}
		if spec != nil {
			b.WriteString(":" + p.stringBody([]syntax.Expr{spec}))
		}
		b.WriteByte('}')
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Constant:
			text, _ := part.Value.(string)
			b.WriteString(strings.NewReplacer("{", "{{", "}", "}}").Replace(text))
		case *syntax.JoinedStr:
			b.WriteString(p.stringBody(part.Values))
		case *syntax.FormattedValue:
			field(unparseAt(part.Value, precOr, p.repr), part.Conversion, part.FormatSpec)
		case *syntax.Interpolation:
			text, _ := part.Str.(string)
			field(text, part.Conversion, part.FormatSpec)
		}
	}
	return b.String()
}
