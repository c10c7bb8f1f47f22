package pysyntax

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/krait-lang/krait/syntax"
)

// validate returns what makes a node one that the parser could not have built,
// or "". Its children have been checked, and so have its fields one by one.
func validate(node any, ctx syntax.Context) string {
	if x, ok := node.(syntax.Expr); ok {
		names := theGrammar().byName["expr_context"].members
		switch own := reflect.ValueOf(x).Elem().FieldByName("Ctx"); {
		case !own.IsValid() && ctx != syntax.Load:
			return fmt.Sprintf("expression which can't be assigned to in %s context", names[ctx])
		case own.IsValid() && own.Interface() != ctx:
			return fmt.Sprintf("expression must have %s context but has %s instead", names[ctx], names[own.Uint()])
		}
	}
	switch n := node.(type) {
	case *syntax.Name:
		return when(n.ID == "None" || n.ID == "True" || n.ID == "False", "identifier field can't represent '"+n.ID+"' constant")
	case *syntax.BoolOp:
		return when(len(n.Values) < 2, "BoolOp with less than 2 values")
	case *syntax.Dict:
		return when(len(n.Keys) != len(n.Values), "Dict doesn't have the same number of keys as values")
	case *syntax.Compare:
		return when(len(n.Ops) != len(n.Comparators), "Compare has a different number of comparators and operands")
	case *syntax.NamedExpr:
		return when(!isName(n.Target), "NamedExpr target must be a Name")
	case *syntax.FormattedValue:
		return validateConversion(n.Conversion)
	case *syntax.Interpolation:
		return validateConversion(n.Conversion)
	case *syntax.TypeAlias:
		return when(!isName(n.Name), "TypeAlias with non-Name name")
	case *syntax.AnnAssign:
		return when(n.Simple && !isName(n.Target), "AnnAssign with simple non-Name target")
	case *syntax.Raise:
		return when(n.Exc == nil && n.Cause != nil, "Raise with cause but no exception")
	case *syntax.ImportFrom:
		return when(n.Level < 0, "Negative ImportFrom level")
	case *syntax.Try:
		return validateTry("Try", n)
	case *syntax.TryStar:
		return validateTry("TryStar", (*syntax.Try)(n))
	case *syntax.Arguments:
		if len(n.Defaults) > len(n.Posonlyargs)+len(n.Args) {
			return "more positional defaults than args on arguments"
		}
		return when(len(n.KwDefaults) != len(n.Kwonlyargs), "length of kwonlyargs is not the same as kw_defaults on arguments")
	case *syntax.MatchMapping:
		return when(len(n.Keys) != len(n.Patterns), "MatchMapping doesn't have the same number of keys as patterns")
	case *syntax.MatchClass:
		return when(len(n.KwdAttrs) != len(n.KwdPatterns), "MatchClass doesn't have the same number of keyword attributes as patterns")
	case *syntax.MatchAs:
		return when(n.Pattern != nil && n.Name == "", "MatchAs must specify a target name if a pattern is given")
	case *syntax.MatchOr:
		return when(len(n.Patterns) < 2, "MatchOr requires at least 2 patterns")
	}
	return ""
}

func validateTry(name string, n *syntax.Try) string {
	if n.Handlers == nil && n.Finalbody == nil {
		return name + " has neither except handlers nor finalbody"
	}
	return when(n.Handlers == nil && n.Orelse != nil, name+" has orelse but no except handlers")
}

func validateConversion(c int) string {
	return when(c != -1 && !strings.ContainsRune("sra", rune(c)), fmt.Sprint("Unrecognized conversion character ", c))
}

func isName(x syntax.Expr) bool {
	_, ok := x.(*syntax.Name)
	return ok
}

func when(faulty bool, problem string) string {
	if faulty {
		return problem
	}
	return ""
}
