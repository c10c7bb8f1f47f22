package compiler

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// maxDisplayRegs is how many items of a display are evaluated into registers.
// The rest are added one by one, which keeps frames small.
const maxDisplayRegs = 32

// maxBuiltConstants is the longest list of constants that is built from
// registers rather than copied from a tuple.
const maxBuiltConstants = 4

func isStarred(e syntax.Expr) bool {
	_, ok := e.(*syntax.Starred)
	return ok
}

func hasStarred(list []syntax.Expr) bool { return slices.ContainsFunc(list, isStarred) }

// The instructions that build a list or a set.
type displayOps struct{ build, add, extend bc.Op }

var (
	listOps = displayOps{bc.BuildList, bc.ListAppend, bc.ListExtend}
	setOps  = displayOps{bc.BuildSet, bc.SetAdd, bc.SetUpdate}
)

func (u *unit) display(at syntax.Span, ops displayOps, items []syntax.Expr, dst int32) {
	n := min(len(items), maxDisplayRegs)
	if i := slices.IndexFunc(items[:n], isStarred); i >= 0 {
		n = i
	}
	first := u.pushExprs(items[:n])
	if n == len(items) {
		u.emit(at, ops.build, dst, first, int32(n))
		return
	}
	u.release(first)
	result := u.temp()
	u.emit(at, ops.build, result, first, int32(n))
	for _, item := range items[n:] {
		if starred, ok := item.(*syntax.Starred); ok {
			u.emit(at, ops.extend, result, u.operand(starred.Value), 0)
		} else {
			u.emit(at, ops.add, result, u.operand(item), 0)
		}
		u.release(result + 1)
	}
	u.move(at, dst, result)
}

// copyConstant makes a list or a set from a constant collection.
func (u *unit) copyConstant(at syntax.Span, ops displayOps, items any, dst int32) {
	result := u.temp()
	u.emit(at, ops.build, result, result, 0)
	u.emit(at, ops.extend, result, u.constant(items), 0)
	u.move(at, dst, result)
}

func (u *unit) list(at syntax.Span, items []syntax.Expr, dst int32) {
	if len(items) > maxBuiltConstants {
		if values, ok := u.foldAll(items); ok {
			u.copyConstant(at, listOps, bc.Tuple(values), dst)
			return
		}
	}
	u.display(at, listOps, items, dst)
}

func (u *unit) tuple(at syntax.Span, items []syntax.Expr, dst int32) {
	if len(items) <= maxDisplayRegs && !hasStarred(items) {
		u.emit(at, bc.BuildTuple, dst, u.pushExprs(items), int32(len(items)))
		return
	}
	u.intrinsic(at, dst, bc.ListToTuple, u.pushExpr(&syntax.List{Span: at, Elts: items}))
}

func (u *unit) set(e *syntax.Set, dst int32) {
	// CPython copies 3 to 30 constants from a frozenset, and adds any other
	// number one by one. The two ways differ in the order of iteration.
	if values, ok := u.foldAll(e.Elts); ok && 3 <= len(values) && len(values) <= 30 {
		u.copyConstant(e.Span, setOps, bc.FrozenSet(values), dst)
		return
	}
	u.display(e.Span, setOps, e.Elts, dst)
}

// dict builds a display in which a nil key stands for **.
func (u *unit) dict(at syntax.Span, keys, values []syntax.Expr, dst int32) {
	first, n := u.top, 0
	for ; n < len(keys) && n < maxDisplayRegs/2 && keys[n] != nil; n++ {
		u.pushExpr(keys[n])
		u.pushExpr(values[n])
	}
	if n == len(keys) {
		u.emit(at, bc.BuildDict, dst, first, int32(n))
		return
	}
	u.release(first)
	result := u.temp()
	u.emit(at, bc.BuildDict, result, first, int32(n))
	for ; n < len(keys); n++ {
		if keys[n] == nil {
			u.emit(at, bc.DictUpdate, result, u.operand(values[n]), 0)
		} else {
			u.emit(at, bc.DictSet, result, u.operand(keys[n]), u.operand(values[n]))
		}
		u.release(result + 1)
	}
	u.move(at, dst, result)
}
