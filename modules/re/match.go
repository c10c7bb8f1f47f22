package re

import (
	"fmt"
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Match is the result of a successful match.
type Match struct {
	py.Header
	pattern *Pattern
	subject subject
	spans   []int // as regex.Matcher.Spans gives them
	inline  [9]int
}

//krait:type Match
var matchType = &py.Type{Name: "re.Match", Flags: py.Generic, Doc: "The result of a successful match."}

func (p *Pattern) newMatch(s *subject, spans []int) *Match {
	m := &Match{Header: py.Header{Type: matchType}, pattern: p, subject: *s}
	m.spans = append(m.inline[:0], spans...)
	return m
}

// index resolves a group's number or name. An omitted one is the whole match.
func (m *Match) index(t *py.Thread, v py.Value) (group int, err error) {
	if v.IsZero() {
		return 0, nil
	} else if py.HasIndex(v) {
		group, err = t.AsClampedInt(v)
	} else if name, ok := py.AsStr(v); ok && name.N > 0 {
		group = slices.Index(m.pattern.prog.Names, name.S)
	} else {
		group = -1
	}
	if err == nil && (group < 0 || group > m.pattern.groups()) {
		err = t.Errorf(py.IndexError, "no such group")
	}
	return group, err
}

//krait:slot Match.GetItem
func (m *Match) item(t *py.Thread, key py.Value) (py.Value, error) {
	group, err := m.index(t, key)
	if err != nil {
		return py.Value{}, err
	}
	return m.subject.group(m.spans, group, py.None), nil
}

//krait:method Match.group(*groups)
func (m *Match) group(t *py.Thread, keys []py.Value) (_ py.Value, err error) {
	switch len(keys) {
	case 0:
		return m.item(t, py.Int(0))
	case 1:
		return m.item(t, keys[0])
	}
	tuple := py.MakeTuple(len(keys))
	for i, key := range keys {
		if tuple.Items()[i], err = m.item(t, key); err != nil {
			break
		}
	}
	return tuple.Value(), err
}

//krait:method Match.groups(default=None)
func (m *Match) groups(missing py.Value) *py.Tuple { return m.subject.groups(m.spans, missing) }

//krait:method Match.groupdict(default=None)
func (m *Match) groupDict(missing py.Value) *py.Dict {
	return m.pattern.byName(func(group int) py.Value { return m.subject.group(m.spans, group, missing) })
}

// bound returns the start (side 0) or the end (side 1) of a group.
func (m *Match) bound(t *py.Thread, key py.Value, side int) (int, error) {
	group, err := m.index(t, key)
	if err != nil {
		return 0, err
	}
	return m.subject.position(m.spans[2*group+side]), nil
}

//krait:method Match.start(group=?, /)
func (m *Match) start(t *py.Thread, key py.Value) (int, error) { return m.bound(t, key, 0) }

//krait:method Match.end(group=?, /)
func (m *Match) end(t *py.Thread, key py.Value) (int, error) { return m.bound(t, key, 1) }

func (m *Match) spanOf(group int) *py.Tuple {
	return py.NewTuple(py.Int(m.subject.position(m.spans[2*group])), py.Int(m.subject.position(m.spans[2*group+1])))
}

//krait:method Match.span(group=?, /)
func (m *Match) span(t *py.Thread, key py.Value) (*py.Tuple, error) {
	group, err := m.index(t, key)
	if err != nil {
		return nil, err
	}
	return m.spanOf(group), nil
}

//krait:getter Match.regs
func (m *Match) regs() *py.Tuple {
	tuple := py.MakeTuple(m.pattern.groups() + 1)
	for group := range tuple.N {
		tuple.Items()[group] = m.spanOf(group).Value()
	}
	return tuple
}

//krait:method Match.expand(template)
func (m *Match) expand(t *py.Thread, template py.Value) (py.Value, error) {
	pieces, err := m.pattern.parseTemplate(t, &m.subject, template)
	if err != nil {
		return py.Value{}, err
	}
	return m.subject.adopt(m.subject.expand(nil, pieces, m.spans)), nil
}

//krait:getter Match.lastindex
func (m *Match) lastIndex() py.Value {
	if last := m.spans[len(m.spans)-1]; last >= 0 {
		return py.Int(last)
	}
	return py.None
}

//krait:getter Match.lastgroup
func (m *Match) lastGroup() py.Value {
	if name := m.pattern.prog.Names[max(0, m.spans[len(m.spans)-1])]; name != "" {
		return py.Intern(name).Value()
	}
	return py.None
}

//krait:member Match.re
func (m *Match) getPattern() *Pattern { return m.pattern }

//krait:member Match.string
func (m *Match) getString() py.Value { return m.subject.value }

//krait:member Match.pos
func (m *Match) pos() int { return m.subject.pos }

//krait:member Match.endpos
func (m *Match) endPos() int { return m.subject.endPos }

//krait:slot Match.Repr
func (m *Match) repr(t *py.Thread) (string, error) {
	text, err := shortRepr(t, m.subject.group(m.spans, 0, py.None), 50)
	return fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", m.subject.position(m.spans[0]), m.subject.position(m.spans[1]), text), err
}
