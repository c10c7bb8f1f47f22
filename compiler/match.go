package compiler

import (
	"math/big"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// A matcher compiles the pattern of one case. What the pattern captures is held
// in temporaries, and bound only once all of it has matched.
type matcher struct {
	*unit
	captures map[string]int32
}

func (u *unit) match(s *syntax.Match) {
	u.markLine(s.Span)
	subject, end := u.pushExpr(s.Subject), u.newLabel()
	for i, c := range s.Cases {
		m := matcher{u, map[string]int32{}}
		names := u.checkPattern(c.Pattern, nil, c.Guard != nil || i == len(s.Cases)-1)
		for _, name := range names {
			m.captures[name] = u.temp()
		}
		next := u.newLabel()
		u.markLine(c.Pattern.Pos())
		m.pattern(c.Pattern, subject, next)
		for _, name := range names {
			u.storeName(c.Pattern.Pos(), name, m.captures[name])
		}
		u.release(subject + 1)
		if c.Guard != nil {
			u.jumpIf(c.Guard, false, next)
		}
		u.stmts(c.Body)
		u.jump(end)
		u.mark(next)
	}
	u.mark(end)
}

func subpatterns(p syntax.Pattern) []syntax.Pattern {
	switch p := p.(type) {
	case *syntax.MatchSequence:
		return p.Patterns
	case *syntax.MatchMapping:
		return p.Patterns
	case *syntax.MatchOr:
		return p.Patterns
	case *syntax.MatchClass:
		return slices.Concat(p.Patterns, p.KwdPatterns)
	case *syntax.MatchAs:
		if p.Pattern != nil {
			return []syntax.Pattern{p.Pattern}
		}
	}
	return nil
}

// checkPattern appends the names that p captures to names, and reports misuse.
// A pattern that cannot fail is allowed only where no other comes after it.
func (u *unit) checkPattern(p syntax.Pattern, names []string, isLast bool) []string {
	capture := func(name string) {
		if slices.Contains(names, name) {
			u.errorf(p.Pos(), "multiple assignments to name '%s' in pattern", name)
		} else if name != "" {
			names = append(names, name)
		}
	}
	switch p := p.(type) {
	case *syntax.MatchStar:
		capture(p.Name)
	case *syntax.MatchAs:
		switch {
		case p.Pattern != nil:
			names = u.checkPattern(p.Pattern, names, isLast)
		case isLast:
		case p.Name == "":
			u.errorf(p.Span, "wildcard makes remaining patterns unreachable")
		default:
			u.errorf(p.Span, "name capture '%s' makes remaining patterns unreachable", p.Name)
		}
		capture(p.Name)
	case *syntax.MatchOr:
		var first []string
		for i, alternative := range p.Patterns {
			own := u.checkPattern(alternative, nil, isLast && i == len(p.Patterns)-1)
			if i == 0 {
				first = own
			} else if !slices.Equal(slices.Sorted(slices.Values(first)), slices.Sorted(slices.Values(own))) {
				u.errorf(p.Span, "alternative patterns bind different names")
			}
		}
		for _, name := range first {
			capture(name)
		}
	default:
		for _, sub := range subpatterns(p) {
			names = u.checkPattern(sub, names, true)
		}
		if p, ok := p.(*syntax.MatchMapping); ok {
			capture(p.Rest)
		}
	}
	return names
}

// pattern matches the subject against p, or jumps to fail.
func (m matcher) pattern(p syntax.Pattern, subject int32, fail label) {
	defer m.release(m.top)
	switch p := p.(type) {
	case *syntax.MatchValue:
		if !isPatternValue(p.Value) {
			m.errorf(p.Span, "patterns may only match literals and attribute lookups")
		}
		m.compareBranch(p.Span, syntax.Eq, false, fail, subject, m.operand(p.Value))
	case *syntax.MatchSingleton:
		m.branch(p.Span, bc.JumpIs, false, fail, subject, m.constant(p.Value))
	case *syntax.MatchStar:
		m.capture(p.Span, p.Name, subject)
	case *syntax.MatchAs:
		if p.Pattern != nil {
			m.pattern(p.Pattern, subject, fail)
		}
		m.capture(p.Span, p.Name, subject)
	case *syntax.MatchOr:
		matched, last := m.newLabel(), len(p.Patterns)-1
		for _, alternative := range p.Patterns[:last] {
			next := m.newLabel()
			m.pattern(alternative, subject, next)
			m.jump(matched)
			m.mark(next)
		}
		m.pattern(p.Patterns[last], subject, fail)
		m.mark(matched)
	case *syntax.MatchSequence:
		m.sequence(p, subject, fail)
	case *syntax.MatchMapping:
		m.mapping(p, subject, fail)
	case *syntax.MatchClass:
		m.instance(p, subject, fail)
	}
}

func isPatternValue(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Attribute, *syntax.Constant, *syntax.UnaryOp, *syntax.BinOp:
		return true
	}
	return false
}

func (m matcher) capture(at syntax.Span, name string, value int32) {
	if name != "" {
		m.move(at, m.captures[name], value)
	}
}

func isWildcard(p syntax.Pattern) bool {
	switch p := p.(type) {
	case *syntax.MatchAs:
		return p.Pattern == nil && p.Name == ""
	case *syntax.MatchStar:
		return p.Name == ""
	}
	return false
}

func isStarPattern(p syntax.Pattern) bool {
	_, ok := p.(*syntax.MatchStar)
	return ok
}

// requireLength jumps to fail unless "len(subject) op n".
func (m matcher) requireLength(at syntax.Span, subject int32, op syntax.CmpOp, n int, fail label) {
	defer m.release(m.top)
	m.compareBranch(at, op, false, fail, m.pushIntrinsic(at, bc.MatchLen, subject), m.constant(int64(n)))
}

// items matches each item of an iterable against a pattern.
func (m matcher) items(at syntax.Span, patterns []syntax.Pattern, iterable int32, fail label) {
	if !slices.ContainsFunc(patterns, func(p syntax.Pattern) bool { return !isWildcard(p) }) {
		return
	}
	op, star := bc.Unpack, slices.IndexFunc(patterns, isStarPattern)
	if star >= 0 {
		op = bc.UnpackEx
	}
	if star > maxBeforeStar {
		m.errorf(at, "too many expressions in star-unpacking sequence pattern")
	}
	first := m.temps(len(patterns))
	m.emitSub(at, op, uint8(max(star, 0)), first, iterable, int32(len(patterns)))
	for i, p := range patterns {
		m.pattern(p, first+int32(i), fail)
	}
}

func (m matcher) sequence(p *syntax.MatchSequence, subject int32, fail label) {
	n, star := len(p.Patterns), slices.IndexFunc(p.Patterns, isStarPattern)
	m.branch(p.Span, bc.JumpIf, false, fail, m.pushIntrinsic(p.Span, bc.MatchSequence, subject), 0)
	switch {
	case star < 0:
		m.requireLength(p.Span, subject, syntax.Eq, n, fail)
	case slices.ContainsFunc(p.Patterns[star+1:], isStarPattern):
		m.errorf(p.Span, "multiple starred names in sequence pattern")
	case n > 1:
		m.requireLength(p.Span, subject, syntax.GtE, n-1, fail)
	}
	if star < 0 || !isWildcard(p.Patterns[star]) {
		m.items(p.Span, p.Patterns, subject, fail)
		return
	}
	// With *_ the items are indexed, since the sequence may be huge.
	item := m.temp()
	for i, sub := range p.Patterns {
		if isWildcard(sub) {
			continue
		}
		index := m.constant(int64(i))
		if i > star {
			m.intrinsic(p.Span, item, bc.MatchLen, subject)
			m.emit(p.Span, bc.Sub, item, item, m.constant(int64(n-i)))
			index = item
		}
		m.emit(p.Span, bc.GetItem, item, subject, index)
		m.pattern(sub, item, fail)
	}
}

func (m matcher) mapping(p *syntax.MatchMapping, subject int32, fail label) {
	m.checkKeys(p)
	m.branch(p.Span, bc.JumpIf, false, fail, m.pushIntrinsic(p.Span, bc.MatchMapping, subject), 0)
	keys := m.temp()
	if len(p.Keys) > 0 {
		m.requireLength(p.Span, subject, syntax.GtE, len(p.Keys), fail)
		m.expr(&syntax.Tuple{Span: p.Span, Elts: p.Keys}, keys)
		values := m.pushIntrinsic(p.Span, bc.MatchKeys, subject, keys)
		m.branch(p.Span, bc.JumpIs, true, fail, values, m.none())
		m.items(p.Span, p.Patterns, values, fail)
	}
	if p.Rest == "" {
		return
	}
	rest, key := m.captures[p.Rest], m.temp()
	m.emit(p.Span, bc.BuildDict, rest, rest, 0)
	m.emit(p.Span, bc.DictUpdate, rest, subject, 0)
	for i := range p.Keys {
		m.emit(p.Span, bc.GetItem, key, keys, m.constant(int64(i)))
		m.emit(p.Span, bc.DelItem, rest, key, 0)
	}
}

func (m matcher) checkKeys(p *syntax.MatchMapping) {
	seen := map[any]bool{}
	for _, key := range p.Keys {
		if !isPatternValue(key) {
			m.errorf(p.Span, "mapping pattern keys may only match literals and attribute lookups")
		} else if v, ok := m.fold(key); ok {
			if seen[equalityKey(v)] {
				m.errorf(p.Span, "mapping pattern checks duplicate key (%s)", m.Repr(v))
			}
			seen[equalityKey(v)] = true
		}
	}
}

// equalityKey maps literals that Python finds equal to one comparable value.
func equalityKey(v any) any {
	switch n := v.(type) {
	case bool:
		if n {
			return equalityKey(int64(1))
		}
		return equalityKey(int64(0))
	case complex128:
		if imag(n) == 0 {
			return equalityKey(real(n))
		}
	case float64:
		if exact := new(big.Rat).SetFloat64(n); exact != nil && exact.IsInt() {
			v = intConstant(exact.Num())
		}
	}
	return encodedConst(bc.AppendConst(nil, v))
}

func (m matcher) instance(p *syntax.MatchClass, subject int32, fail label) {
	var names bc.Tuple
	for i, name := range p.KwdAttrs {
		if slices.Contains(p.KwdAttrs[:i], name) {
			m.errorf(p.KwdPatterns[i].Pos(), "attribute name repeated in class pattern: %s", name)
		}
		names = append(names, name)
	}
	values := m.pushIntrinsic(p.Span, bc.MatchClass, subject, m.operand(p.Cls), m.constant(int64(len(p.Patterns))), m.constant(names))
	m.branch(p.Span, bc.JumpIs, true, fail, values, m.none())
	m.items(p.Span, subpatterns(p), values, fail)
}
