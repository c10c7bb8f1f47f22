package compiler

import (
	"math/big"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// The checks behind SyntaxWarnings: code that is legal but can hardly be meant.

const missedComma = "; perhaps you missed a comma?"

// literalType returns the name of e's type, or "" unless its syntax shows it.
func literalType(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Constant:
		return constantType(constantValue(e.Value))
	case *syntax.Tuple:
		return "tuple"
	case *syntax.List, *syntax.ListComp:
		return "list"
	case *syntax.Dict, *syntax.DictComp:
		return "dict"
	case *syntax.Set, *syntax.SetComp:
		return "set"
	case *syntax.GeneratorExp:
		return "generator"
	case *syntax.Lambda:
		return "function"
	case *syntax.JoinedStr, *syntax.FormattedValue:
		return "str"
	case *syntax.TemplateStr, *syntax.Interpolation:
		return "string.templatelib.Template"
	}
	return ""
}

func constantType(v any) string {
	switch v.(type) {
	case nil:
		return "NoneType"
	case bool:
		return "bool"
	case int64, *big.Int:
		return "int"
	case float64:
		return "float"
	case complex128:
		return "complex"
	case string:
		return "str"
	case bc.Bytes:
		return "bytes"
	case bc.Tuple:
		return "tuple"
	case bc.FrozenSet:
		return "frozenset"
	}
	return "ellipsis"
}

func (b *binder) checkCallable(e syntax.Expr) {
	if t := literalType(e); t != "" && t != "function" {
		b.warnf(e.Pos(), "'%s' object is not callable"+missedComma, t)
	}
}

func (b *binder) checkSubscript(e *syntax.Subscript) {
	if e.Ctx != syntax.Load {
		return
	}
	switch t := literalType(e.Value); t {
	case "", "dict":
	case "str", "bytes", "tuple", "list":
		if index := literalType(e.Slice); index != "" && index != "int" && index != "bool" {
			b.warnf(e.Value.Pos(), "%s indices must be integers or slices, not %s"+missedComma, t, index)
		}
	default:
		b.warnf(e.Value.Pos(), "'%s' object is not subscriptable"+missedComma, t)
	}
}

// checkIdentity warns of "is" with a constant that has no fixed identity.
func (b *binder) checkIdentity(e *syntax.Compare) {
	left := e.Left
	for i, right := range e.Comparators {
		if op := e.Ops[i]; op == syntax.Is || op == syntax.IsNot {
			for _, side := range [...]syntax.Expr{left, right} {
				v, _ := b.fold(side)
				switch t := constantType(v); {
				case t == "NoneType" || t == "bool" || t == "ellipsis":
					continue
				case op == syntax.Is:
					b.warnf(e.Span, `"is" with '%s' literal. Did you mean "=="?`, t)
				default:
					b.warnf(e.Span, `"is not" with '%s' literal. Did you mean "!="?`, t)
				}
				return
			}
		}
		left = right
	}
}

func (b *binder) checkAssertion(s *syntax.Assert) {
	if t, ok := s.Test.(*syntax.Tuple); ok && len(t.Elts) > 0 {
		b.warnf(s.Span, "assertion is always true, perhaps remove parentheses?")
	}
}

func (b *binder) checkLeavesFinally(at syntax.Span, keyword string, leaves bool) {
	if leaves {
		b.warnf(at, "'%s' in a 'finally' block", keyword)
	}
}
