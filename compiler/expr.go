package compiler

import (
	"fmt"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

var binaryOps = [...]bc.Op{
	syntax.Add: bc.Add, syntax.Sub: bc.Sub, syntax.Mult: bc.Mul, syntax.MatMult: bc.MatMul,
	syntax.Div: bc.TrueDiv, syntax.FloorDiv: bc.FloorDiv, syntax.Mod: bc.Mod, syntax.Pow: bc.Pow,
	syntax.LShift: bc.LShift, syntax.RShift: bc.RShift,
	syntax.BitAnd: bc.And, syntax.BitXor: bc.Xor, syntax.BitOr: bc.Or,
}

var unaryOps = [...]bc.Op{syntax.Invert: bc.Invert, syntax.Not: bc.Not, syntax.UAdd: bc.Pos, syntax.USub: bc.Neg}

// operand evaluates e and returns where its value is: a constant, a variable's
// own register, or a new temporary. The value stays there for the rest of the
// expression, because a variable that := may change is copied.
func (u *unit) operand(e syntax.Expr) int32 {
	if v, ok := u.fold(e); ok {
		return u.constant(v)
	}
	if v := u.plainVariable(e); v != nil && v.flags&walrusTarget == 0 {
		u.checkBound(e.Pos(), v)
		return v.reg
	}
	r := u.temp()
	u.compute(e, r)
	return r
}

// optional is operand for an expression whose absence means None.
func (u *unit) optional(e syntax.Expr) int32 {
	if e == nil {
		return u.none()
	}
	return u.operand(e)
}

// pushExpr evaluates e into a new temporary.
func (u *unit) pushExpr(e syntax.Expr) int32 {
	r := u.temp()
	u.expr(e, r)
	return r
}

// pushExprs evaluates a list into consecutive temporaries and returns the first.
func (u *unit) pushExprs(list []syntax.Expr) int32 {
	first := u.top
	for _, e := range list {
		u.pushExpr(e)
	}
	return first
}

// expr evaluates e into dst. If dst is a variable, it is written only by the
// last step, so e may read it, and an exception leaves it alone.
func (u *unit) expr(e syntax.Expr, dst int32) {
	if v, ok := u.fold(e); ok {
		u.move(e.Pos(), dst, u.constant(v))
		return
	}
	u.compute(e, dst)
}

// compute is expr for an expression that is not constant.
func (u *unit) compute(e syntax.Expr, dst int32) {
	defer u.release(u.top)
	if u.isTemp(dst) && dst == u.top-1 {
		u.release(dst) // nothing is in it yet, so the operands can start there
	}
	switch e := e.(type) {
	case *syntax.Name:
		u.loadName(e.Span, e.ID, dst)
	case *syntax.BinOp:
		u.emit(e.Span, binaryOps[e.Op], dst, u.operand(e.Left), u.operand(e.Right))
	case *syntax.UnaryOp:
		u.emit(e.Span, unaryOps[e.Op], dst, u.operand(e.Operand), 0)
	case *syntax.Compare:
		u.compare(e, dst)
	case *syntax.BoolOp:
		u.boolOp(e, dst)
	case *syntax.IfExp:
		orelse, end := u.newLabel(), u.newLabel()
		u.jumpIf(e.Test, false, orelse)
		u.expr(e.Body, dst)
		u.jump(end)
		u.mark(orelse)
		u.expr(e.Orelse, dst)
		u.mark(end)
	case *syntax.NamedExpr:
		value := u.operand(e.Value)
		u.store(e.Target, value)
		u.move(e.Span, dst, value)
	case *syntax.Attribute:
		u.attribute(e, dst, bc.GetAttr, bc.LoadSuperAttr)
	case *syntax.Subscript:
		u.loadFrom(u.locate(e), dst)
	case *syntax.Slice:
		u.emit(e.Span, bc.BuildSlice, dst, u.pushBounds(e), 0)
	case *syntax.Call:
		u.call(e, dst)
	case *syntax.Tuple:
		u.tuple(e.Span, e.Elts, dst)
	case *syntax.List:
		u.list(e.Span, e.Elts, dst)
	case *syntax.Set:
		u.set(e, dst)
	case *syntax.Dict:
		u.dict(e.Span, e.Keys, e.Values, dst)
	case *syntax.ListComp:
		u.inlineComprehension(e, e.Generators, bc.BuildList, dst, func(list int32) {
			u.emit(e.Elt.Pos(), bc.ListAppend, list, u.operand(e.Elt), 0)
		})
	case *syntax.SetComp:
		u.inlineComprehension(e, e.Generators, bc.BuildSet, dst, func(set int32) {
			u.emit(e.Elt.Pos(), bc.SetAdd, set, u.operand(e.Elt), 0)
		})
	case *syntax.DictComp:
		u.inlineComprehension(e, e.Generators, bc.BuildDict, dst, func(dict int32) {
			u.emit(spanning(e.Key, e.Value), bc.DictSet, dict, u.operand(e.Key), u.operand(e.Value))
		})
	case *syntax.GeneratorExp:
		u.generatorExp(e, dst)
	case *syntax.Lambda:
		u.lambda(e, dst)
	case *syntax.JoinedStr:
		u.joinedStr(e, dst)
	case *syntax.FormattedValue:
		u.emitSub(e.Span, bc.Format, uint8(max(e.Conversion, 0)), dst, u.operand(e.Value), u.formatSpec(e.FormatSpec))
	case *syntax.TemplateStr:
		u.template(e, dst)
	case *syntax.Interpolation:
		u.interpolation(e, dst)
	case *syntax.Yield:
		u.checkYield(e.Span, "yield")
		u.emit(e.Span, bc.Yield, dst, u.optional(e.Value), 0)
	case *syntax.YieldFrom:
		u.yieldFrom(e, dst)
	case *syntax.Await:
		u.await(e.Span, dst, u.operand(e.Value), plainAwait)
	case *syntax.Starred:
		u.errorf(e.Span, "can't use starred expression here")
	case *register:
		u.move(e.Span, dst, e.reg)
	case *classBody:
		u.makeFunction(e.Span, dst, scopeKey{e.def, bodyRole}, 0, 0, func(body *unit) { body.classBody(e.def) })
	default:
		panic(fmt.Sprintf("compiler: unexpected %T", e))
	}
}

func spanning(first, last syntax.Node) syntax.Span {
	at, end := first.Pos(), last.Pos()
	at.EndLine, at.EndCol = end.EndLine, end.EndCol
	return at
}

// attributeSpan narrows at, which ends with or after the attribute e, to the
// line of the attribute's name, so that a traceback through a chain of method
// calls shows the one that failed.
func attributeSpan(at syntax.Span, e *syntax.Attribute) syntax.Span {
	if at.Line != e.EndLine {
		at.Line, at.Col = e.EndLine, max(e.EndCol-int32(len(e.Attr)), 0)
	}
	return at
}

// attribute loads e with op, or with superOp if its object is a call of super.
func (u *unit) attribute(e *syntax.Attribute, dst int32, op, superOp bc.Op) {
	at := attributeSpan(e.Span, e)
	call, ok := e.Value.(*syntax.Call)
	if !ok || e.Attr == "__class__" || !u.isSuperCall(call) {
		u.emit(at, op, dst, u.operand(e.Value), u.name(e.Attr))
		return
	}
	first := u.pushExpr(call.Func)
	if len(call.Args) == 2 {
		u.pushExprs(call.Args)
	} else {
		u.loadVariable(call.Span, u.lookup(classCell).variable, u.temp())
		u.loadVariable(call.Span, u.scope.frame.order[0], u.temp())
	}
	u.emitSub(at, superOp, uint8(len(call.Args)/2), dst, first, u.name(e.Attr))
}

// isSuperCall reports whether e is super(class, object), or super() in a method.
func (u *unit) isSuperCall(e *syntax.Call) bool {
	name, ok := e.Func.(*syntax.Name)
	if !ok || name.ID != "super" || u.scope.frame.kind != functionScope || u.lookup(name.ID).variable != nil ||
		u.scope.module().flagsOf(name.ID) != 0 || len(e.Keywords) > 0 || hasStarred(e.Args) {
		return false
	}
	if len(e.Args) != 0 {
		return len(e.Args) == 2
	}
	class := u.lookup(classCell).variable
	return class != nil && class.scope.frame != u.scope.frame && u.code.ArgCount > 0 &&
		u.scope.frame.order[0].flags&deleted == 0
}

func (u *unit) pushBounds(e *syntax.Slice) int32 {
	first := u.top
	for _, bound := range [...]syntax.Expr{e.Lower, e.Upper, e.Step} {
		if bound == nil {
			u.push(e.Span, u.none())
		} else {
			u.pushExpr(bound)
		}
	}
	return first
}

func (u *unit) joinedStr(e *syntax.JoinedStr, dst int32) {
	if len(e.Values) == 1 {
		u.expr(e.Values[0], dst)
		return
	}
	u.emit(e.Span, bc.BuildString, dst, u.pushExprs(e.Values), int32(len(e.Values)))
}

func (u *unit) formatSpec(spec syntax.Expr) int32 {
	if spec == nil {
		return u.constant("")
	}
	if joined, ok := spec.(*syntax.JoinedStr); ok && len(joined.Values) == 1 {
		spec = joined.Values[0]
	}
	return u.operand(spec)
}

const templateModule = "string.templatelib"

func (u *unit) template(e *syntax.TemplateStr, dst int32) {
	callee := u.pushHelper(e.Span, templateModule, "Template")
	u.pushExprs(e.Values)
	u.emit(e.Span, bc.Call, dst, callee, int32(len(e.Values)))
}

func (u *unit) interpolation(e *syntax.Interpolation, dst int32) {
	var conversion any
	if e.Conversion > 0 {
		conversion = string(rune(e.Conversion))
	}
	callee := u.pushHelper(e.Span, templateModule, "Interpolation")
	u.pushExpr(e.Value)
	u.push(e.Span, u.constant(constantValue(e.Str)), u.constant(conversion))
	if e.FormatSpec != nil {
		u.pushExpr(e.FormatSpec)
	}
	u.emit(e.Span, bc.Call, dst, callee, u.top-callee-1)
}

func (u *unit) checkYield(at syntax.Span, keyword string) {
	if !u.scope.hasVariables() {
		u.errorf(at, "'%s' outside function", keyword)
	}
}

func (u *unit) yieldFrom(e *syntax.YieldFrom, dst int32) {
	u.checkYield(e.Span, "yield from")
	if u.scope.isAsyncDef {
		u.errorf(e.Span, "'yield from' inside async function")
	}
	u.delegate(e.Span, dst, u.pushIntrinsic(e.Span, bc.GetYieldFromIter, u.operand(e.Value)))
}

// The origins of an awaitable, for GetAwaitable.
const (
	plainAwait int64 = iota
	enterAwait
	exitAwait
)

func (u *unit) await(at syntax.Span, dst, awaitable int32, origin int64) {
	defer u.release(u.top)
	u.delegate(at, dst, u.pushIntrinsic(at, bc.GetAwaitable, awaitable, u.constant(origin)))
}

// delegate runs an iterator to its end, passing on what it yields.
func (u *unit) delegate(at syntax.Span, dst, iterator int32) {
	sent := u.push(at, u.none())
	u.emit(at, bc.YieldFrom, dst, iterator, sent)
	u.release(sent)
}
