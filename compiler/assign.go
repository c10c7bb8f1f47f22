package compiler

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// maxBeforeStar is how many targets UnpackEx allows before the starred one.
const maxBeforeStar = 255

// A location is an attribute, item or slice whose operands have been evaluated.
type location struct {
	at          syntax.Span
	get         bc.Op // GetAttr, GetItem or GetSlice
	object, key int32
}

// locate evaluates the operands of an attribute or a subscript.
func (u *unit) locate(e syntax.Expr) location {
	if e, ok := e.(*syntax.Attribute); ok {
		return location{attributeSpan(e.Span, e), bc.GetAttr, u.operand(e.Value), u.name(e.Attr)}
	}
	s := e.(*syntax.Subscript)
	if slice, ok := s.Slice.(*syntax.Slice); ok && s.Ctx != syntax.Del {
		return location{s.Span, bc.GetSlice, u.operand(s.Value), u.pushBounds(slice)}
	}
	return location{s.Span, bc.GetItem, u.operand(s.Value), u.operand(s.Slice)}
}

func (u *unit) loadFrom(l location, dst int32) { u.emit(l.at, l.get, dst, l.object, l.key) }

func (u *unit) storeTo(l location, src int32) {
	switch l.get {
	case bc.GetAttr:
		u.emit(l.at, bc.SetAttr, l.object, src, l.key)
	case bc.GetSlice:
		u.emit(l.at, bc.SetSlice, l.object, src, l.key)
	default:
		u.emit(l.at, bc.SetItem, l.object, l.key, src)
	}
}

// elements returns the items of a tuple or list display.
func elements(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := e.(type) {
	case *syntax.Tuple:
		return e.Elts, true
	case *syntax.List:
		return e.Elts, true
	}
	return nil, false
}

// store assigns an operand to a target.
func (u *unit) store(target syntax.Expr, src int32) {
	defer u.release(u.top)
	switch t := target.(type) {
	case *syntax.Name:
		u.storeName(t.Span, t.ID, src)
	case *syntax.Tuple:
		u.unpack(t.Span, t.Elts, src)
	case *syntax.List:
		u.unpack(t.Span, t.Elts, src)
	case *syntax.Starred:
		u.errorf(t.Span, "starred assignment target must be in a list or tuple")
	default:
		u.storeTo(u.locate(target), src)
	}
}

// produce assigns to a target the value that emit puts in a register: the
// target's own, if it has one.
func (u *unit) produce(target syntax.Expr, emit func(dst int32)) {
	if v := u.plainVariable(target); v != nil {
		emit(v.reg)
		return
	}
	r := u.temp()
	emit(r)
	u.store(target, r)
	u.release(r)
}

func (u *unit) unpack(at syntax.Span, targets []syntax.Expr, src int32) {
	op, star := bc.Unpack, slices.IndexFunc(targets, isStarred)
	if star >= 0 {
		if hasStarred(targets[star+1:]) {
			u.errorf(at, "multiple starred expressions in assignment")
		} else if star > maxBeforeStar {
			u.errorf(at, "too many expressions in star-unpacking assignment")
		}
		op, targets = bc.UnpackEx, slices.Clone(targets)
		targets[star] = targets[star].(*syntax.Starred).Value
	}
	first, direct := u.consecutiveVariables(targets)
	if !direct {
		first = u.temps(len(targets))
	}
	u.emitSub(at, op, uint8(max(star, 0)), first, src, int32(len(targets)))
	for i, target := range targets {
		u.store(target, first+int32(i))
	}
}

// consecutiveVariables reports whether the targets are a range of registers.
func (u *unit) consecutiveVariables(targets []syntax.Expr) (first int32, ok bool) {
	for i, target := range targets {
		v := u.plainVariable(target)
		if v == nil || i > 0 && v.reg != first+int32(i) {
			return 0, false
		}
		first = v.reg - int32(i)
	}
	return first, true
}

func (u *unit) assign(targets []syntax.Expr, value syntax.Expr) {
	if len(targets) > 1 {
		// A copy, since an early target may rebind the variable that is the value.
		src := u.pushExpr(value)
		for _, target := range targets {
			u.store(target, src)
		}
		return
	}
	if v := u.plainVariable(targets[0]); v != nil {
		u.expr(value, v.reg)
		return
	}
	left, isSequence := elements(targets[0])
	right, isDisplay := elements(value)
	if isSequence && isDisplay && len(left) == len(right) && len(left) > 0 && !hasStarred(left) && !hasStarred(right) {
		u.assignPairwise(left, right)
		return
	}
	u.store(targets[0], u.operand(value))
}

// assignPairwise compiles "a, b = c, d" without a tuple.
func (u *unit) assignPairwise(targets, values []syntax.Expr) {
	rebound := map[int32]bool{}
	allVariables, nested := true, false
	for _, target := range targets {
		v := u.plainVariable(target)
		allVariables = allVariables && v != nil && !rebound[v.reg]
		if v != nil {
			rebound[v.reg] = true
		} else if _, ok := elements(target); ok {
			nested = true
		}
	}
	// Stores to distinct variables cannot fail or be observed, so the last
	// value can go straight to its target, ahead of the others.
	n := len(targets)
	if allVariables {
		n--
	}
	sources := make([]int32, n)
	for i, value := range values[:n] {
		sources[i] = u.operand(value)
		if r := sources[i]; rebound[r] || nested && r >= 0 && !u.isTemp(r) {
			sources[i] = u.push(value.Pos(), r)
		}
	}
	if allVariables {
		u.expr(values[n], u.plainVariable(targets[n]).reg)
	}
	for i, src := range sources {
		u.store(targets[i], src)
	}
}

func (u *unit) augAssign(s *syntax.AugAssign) {
	operate := func(dst, current int32) {
		u.emitSub(s.Span, binaryOps[s.Op], bc.InPlace, dst, current, u.operand(s.Value))
	}
	if _, ok := s.Target.(*syntax.Name); ok {
		current := u.operand(s.Target)
		if v := u.plainVariable(s.Target); v != nil {
			operate(v.reg, current)
		} else {
			operate(current, current)
			u.store(s.Target, current)
		}
		return
	}
	l := u.locate(s.Target)
	current := u.temp()
	u.loadFrom(l, current)
	operate(current, current)
	u.storeTo(l, current)
}

func (u *unit) delete(target syntax.Expr) {
	defer u.release(u.top)
	if items, ok := elements(target); ok {
		for _, item := range items {
			u.delete(item)
		}
	} else if name, ok := target.(*syntax.Name); ok {
		u.deleteName(name.Span, name.ID)
	} else if l := u.locate(target); l.get == bc.GetAttr {
		u.emit(l.at, bc.DelAttr, l.object, 0, l.key)
	} else {
		u.emit(l.at, bc.DelItem, l.object, l.key, 0)
	}
}
