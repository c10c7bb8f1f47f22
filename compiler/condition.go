package compiler

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// comparisons gives each operator's instruction, in its value and jump forms.
var comparisons = [...]struct {
	value, jump bc.Op
	sub         uint8
}{
	syntax.Lt:    {bc.Compare, bc.JumpCompare, bc.Lt},
	syntax.LtE:   {bc.Compare, bc.JumpCompare, bc.Le},
	syntax.Eq:    {bc.Compare, bc.JumpCompare, bc.Eq},
	syntax.NotEq: {bc.Compare, bc.JumpCompare, bc.Ne},
	syntax.Gt:    {bc.Compare, bc.JumpCompare, bc.Gt},
	syntax.GtE:   {bc.Compare, bc.JumpCompare, bc.Ge},
	syntax.Is:    {bc.Is, bc.JumpIs, 0},
	syntax.IsNot: {bc.Is, bc.JumpIs, bc.Negated},
	syntax.In:    {bc.In, bc.JumpIn, 0},
	syntax.NotIn: {bc.In, bc.JumpIn, bc.Negated},
}

// jumpIf jumps if bool(e) == sense. It tests each operand's truth only once.
func (u *unit) jumpIf(e syntax.Expr, sense bool, to label) {
	defer u.release(u.top)
	if v, ok := u.fold(e); ok {
		u.markLine(e.Pos())
		if truth(v) == sense {
			u.emit(e.Pos(), bc.Jump, to, 0, 0)
		}
		return
	}
	switch e := e.(type) {
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			u.jumpIf(e.Operand, !sense, to)
			return
		}
	case *syntax.BoolOp:
		decisive, last, end := e.Op == syntax.Or, len(e.Values)-1, u.newLabel()
		decided := end
		if decisive == sense {
			decided = to
		}
		for _, value := range e.Values[:last] {
			u.jumpIf(value, decisive, decided)
		}
		u.jumpIf(e.Values[last], sense, to)
		u.mark(end)
		return
	case *syntax.IfExp:
		orelse, end := u.newLabel(), u.newLabel()
		u.jumpIf(e.Test, false, orelse)
		u.jumpIf(e.Body, sense, to)
		u.jump(end)
		u.mark(orelse)
		u.jumpIf(e.Orelse, sense, to)
		u.mark(end)
		return
	case *syntax.Compare:
		u.jumpIfCompare(e, sense, to)
		return
	}
	u.branch(e.Pos(), bc.JumpIf, sense, to, u.operand(e), 0)
}

func (u *unit) jumpIfCompare(e *syntax.Compare, sense bool, to label) {
	end := u.newLabel()
	failed := to
	if sense {
		failed = end
	}
	left := u.operand(e.Left)
	for i, op := range e.Ops {
		right := u.comparator(e, i)
		if i < len(e.Ops)-1 {
			u.compareBranch(e.Span, op, false, failed, left, right)
		} else {
			u.compareBranch(e.Span, op, sense, to, left, right)
		}
		left = right
	}
	u.mark(end)
}

func (u *unit) compareBranch(at syntax.Span, op syntax.CmpOp, sense bool, to label, left, right int32) {
	if c := comparisons[op]; c.jump == bc.JumpCompare {
		u.emitSub(at, c.jump, c.sub|senseBit(sense), to, left, right)
	} else {
		u.branch(at, c.jump, sense != (c.sub == bc.Negated), to, left, right)
	}
}

// comparator evaluates the right operand of comparison i.
func (u *unit) comparator(e *syntax.Compare, i int) int32 {
	if i == len(e.Ops)-1 && comparisons[e.Ops[i]].value == bc.In {
		return u.collection(e.Comparators[i])
	}
	return u.operand(e.Comparators[i])
}

// collection is operand for a value that is only iterated over or searched, so
// that a display can be immutable, and constant if its items are.
func (u *unit) collection(e syntax.Expr) int32 {
	switch e := e.(type) {
	case *syntax.List:
		if !hasStarred(e.Elts) {
			return u.operand(&syntax.Tuple{Span: e.Span, Elts: e.Elts})
		}
	case *syntax.Set:
		if items, ok := u.foldAll(e.Elts); ok {
			return u.constant(bc.FrozenSet(items))
		}
	}
	return u.operand(e)
}

func (u *unit) compare(e *syntax.Compare, dst int32) {
	if len(e.Ops) == 1 {
		c := comparisons[e.Ops[0]]
		u.emitSub(e.Span, c.value, c.sub, dst, u.operand(e.Left), u.comparator(e, 0))
		return
	}
	result, end := u.temp(), u.newLabel()
	left := u.operand(e.Left)
	for i, op := range e.Ops {
		if i > 0 {
			u.branch(e.Span, bc.JumpIf, false, end, result, 0)
		}
		right := u.comparator(e, i)
		u.emitSub(e.Span, comparisons[op].value, comparisons[op].sub, result, left, right)
		left = right
	}
	u.mark(end)
	u.move(e.Span, dst, result)
}

func (u *unit) boolOp(e *syntax.BoolOp, dst int32) {
	result, end := u.temp(), u.newLabel()
	u.shortCircuit(e, result, end, end)
	u.mark(end)
	u.move(e.Span, dst, result)
}

// shortCircuit evaluates e into result. As soon as an operand settles the value
// it jumps, to ifTrue or ifFalse according to that value; if the last operand
// is needed, it goes on with that untested.
func (u *unit) shortCircuit(e syntax.Expr, result int32, ifTrue, ifFalse label) {
	op, ok := e.(*syntax.BoolOp)
	if !ok {
		u.expr(e, result)
		return
	}
	last := len(op.Values) - 1
	for _, value := range op.Values[:last] {
		next := u.newLabel()
		if op.Op == syntax.Or {
			u.shortCircuit(value, result, ifTrue, next)
			u.branch(op.Span, bc.JumpIf, true, ifTrue, result, 0)
		} else {
			u.shortCircuit(value, result, next, ifFalse)
			u.branch(op.Span, bc.JumpIf, false, ifFalse, result, 0)
		}
		u.mark(next)
	}
	u.shortCircuit(op.Values[last], result, ifTrue, ifFalse)
}
