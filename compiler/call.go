package compiler

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

func isDoubleStarred(k *syntax.Keyword) bool { return k.Arg == "" }

func unpacksArguments(args []syntax.Expr, keywords []*syntax.Keyword) bool {
	return hasStarred(args) || slices.ContainsFunc(keywords, isDoubleStarred)
}

func (u *unit) call(e *syntax.Call, dst int32) {
	method, ok := e.Func.(*syntax.Attribute)
	if !ok || unpacksArguments(e.Args, e.Keywords) {
		u.callWith(e.Span, u.pushExpr(e.Func), e.Args, e.Keywords, dst)
		return
	}
	pair := u.top
	u.attribute(method, pair, bc.LoadMethod, bc.LoadSuperMethod)
	u.release(pair)
	u.temps(2)
	u.fixedCall(attributeSpan(e.Span, method), bc.CallMethod, bc.CallMethodKw, pair, e.Args, e.Keywords, dst)
}

// callWith calls the topmost temporary.
func (u *unit) callWith(at syntax.Span, callee int32, args []syntax.Expr, keywords []*syntax.Keyword, dst int32) {
	if !unpacksArguments(args, keywords) {
		u.fixedCall(at, bc.Call, bc.CallKw, callee, args, keywords, dst)
		return
	}
	// A generator expression is gathered first, as in a display, which the JIT can follow.
	if len(args) == 1 && isStarred(args[0]) && (len(keywords) > 0 || !isGeneratorExpression(args[0].(*syntax.Starred).Value)) {
		u.pushExpr(args[0].(*syntax.Starred).Value)
	} else {
		u.pushExpr(&syntax.Tuple{Span: at, Elts: args})
	}
	if len(keywords) > 0 {
		u.pushKeywords(at, callee, keywords)
	}
	u.emit(at, bc.CallEx, dst, callee, u.top-callee-1)
}

func (u *unit) fixedCall(at syntax.Span, op, keywordOp bc.Op, callee int32, args []syntax.Expr, keywords []*syntax.Keyword, dst int32) {
	u.pushExprs(args)
	if len(keywords) == 0 {
		u.emit(at, op, dst, callee, int32(len(args)))
		return
	}
	shape := bc.CallShape{Count: int32(len(args) + len(keywords))}
	for _, k := range keywords {
		u.pushExpr(k.Value)
		shape.Names = append(shape.Names, k.Arg)
	}
	u.code.Shapes = append(u.code.Shapes, shape)
	u.emit(at, keywordOp, dst, callee, int32(len(u.code.Shapes)-1))
}

// pushKeywords gathers the keyword arguments of a call in a new dict.
func (u *unit) pushKeywords(at syntax.Span, callee int32, keywords []*syntax.Keyword) {
	// pushNamed makes a dict of the keywords up to the next **.
	pushNamed := func() int32 {
		named := &syntax.Dict{Span: at}
		for ; len(keywords) > 0 && !isDoubleStarred(keywords[0]); keywords = keywords[1:] {
			named.Keys = append(named.Keys, &syntax.Constant{Span: at, Value: keywords[0].Arg})
			named.Values = append(named.Values, keywords[0].Value)
		}
		return u.pushExpr(named)
	}
	dict := pushNamed()
	for len(keywords) > 0 {
		if k := keywords[0]; isDoubleStarred(k) {
			u.emit(at, bc.DictMerge, dict, u.operand(k.Value), callee)
			keywords = keywords[1:]
		} else {
			u.emit(at, bc.DictMerge, dict, pushNamed(), callee)
		}
		u.release(dict + 1)
	}
}

func isGeneratorExpression(e syntax.Expr) bool {
	_, ok := e.(*syntax.GeneratorExp)
	return ok
}
