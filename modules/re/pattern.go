package re

import (
	"fmt"
	"strings"

	"github.com/krait-lang/krait/modules/re/regex"
	py "github.com/krait-lang/krait/objects"
)

// Pattern is a compiled regular expression.
type Pattern struct {
	py.Header
	source  py.Value
	isBytes bool
	prog    *regex.Program
	// The replacement that sub last parsed.
	template string
	pieces   []regex.Piece
}

//krait:type Pattern
var patternType = &py.Type{Name: "re.Pattern", Flags: py.Generic | py.Weakrefable, Doc: "A compiled regular expression."}

func newPattern(t *py.Thread, source py.Value, text string, flags regex.Flags) (*Pattern, error) {
	p := &Pattern{Header: py.Header{Type: patternType}, source: source, isBytes: !source.Type().IsSubtype(py.StrType)}
	var fault *regex.Error
	if p.prog, fault = regex.Compile(text, p.isBytes, flags); fault != nil {
		return nil, raise(t, fault, source)
	}
	for _, warning := range p.prog.Warnings {
		if err := t.Warn(py.FutureWarning, warning); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Pattern) find(t *py.Thread, text py.Value, pos, endPos int, mode regex.Mode) (*Match, error) {
	s, err := p.subject(t, text, pos, endPos)
	if err != nil {
		return nil, err
	}
	m := p.prog.Matcher(s.window())
	defer m.Release()
	if found, err := m.Find(t, s.offset(s.pos), mode, false); !found {
		return nil, err
	}
	return p.newMatch(&s, m.Spans()), nil
}

//krait:method Pattern.search(string, pos=0, endpos=9223372036854775807)
func (p *Pattern) search(t *py.Thread, text py.Value, pos, endPos int) (*Match, error) {
	return p.find(t, text, pos, endPos, regex.Search)
}

//krait:method Pattern.match(string, pos=0, endpos=9223372036854775807)
func (p *Pattern) match(t *py.Thread, text py.Value, pos, endPos int) (*Match, error) {
	return p.find(t, text, pos, endPos, regex.Match)
}

//krait:method Pattern.fullmatch(string, pos=0, endpos=9223372036854775807)
func (p *Pattern) fullMatch(t *py.Thread, text py.Value, pos, endPos int) (*Match, error) {
	return p.find(t, text, pos, endPos, regex.FullMatch)
}

// each calls f with the spans of the first limit matches, or of all for 0.
func (p *Pattern) each(t *py.Thread, s *subject, limit int, f func(spans []int) error) (count int, err error) {
	m := p.prog.Matcher(s.window())
	defer m.Release()
	for pos, wasEmpty := s.offset(s.pos), false; limit == 0 || count < limit; count++ {
		if found, err := m.Find(t, pos, regex.Search, wasEmpty); !found {
			return count, err
		}
		spans := m.Spans()
		if err := f(spans); err != nil {
			return count, err
		}
		pos, wasEmpty = spans[1], spans[0] == spans[1]
	}
	return count, nil
}

//krait:method Pattern.findall(string, pos=0, endpos=9223372036854775807)
func (p *Pattern) findAll(t *py.Thread, text py.Value, pos, endPos int) (*py.List, error) {
	s, err := p.subject(t, text, pos, endPos)
	if err != nil {
		return nil, err
	}
	found, empty := py.NewList(), s.slice(0, 0)
	_, err = p.each(t, &s, 0, func(spans []int) error {
		if groups := p.groups(); groups > 1 {
			found.Append(s.groups(spans, empty).Value())
		} else {
			found.Append(s.group(spans, groups, empty))
		}
		return nil
	})
	return found, err
}

//krait:method Pattern.split(string, maxsplit=0)
func (p *Pattern) split(t *py.Thread, text py.Value, limit int) (*py.List, error) {
	s, err := p.subject(t, text, 0, noEnd)
	if err != nil {
		return nil, err
	}
	parts, last := py.NewList(), 0
	_, err = p.each(t, &s, limit, func(spans []int) error {
		parts.Append(s.slice(last, spans[0]))
		for group := range p.groups() {
			parts.Append(s.group(spans, group+1, py.None))
		}
		last = spans[1]
		return nil
	})
	parts.Append(s.slice(last, len(s.text)))
	return parts, err
}

//krait:method Pattern.sub(repl, string, count=0)
func (p *Pattern) sub(t *py.Thread, replacement, text py.Value, limit int) (py.Value, error) {
	result, _, err := p.substitute(t, replacement, text, limit)
	return result, err
}

//krait:method Pattern.subn(repl, string, count=0)
func (p *Pattern) subN(t *py.Thread, replacement, text py.Value, limit int) (*py.Tuple, error) {
	result, count, err := p.substitute(t, replacement, text, limit)
	return py.NewTuple(result, py.Int(count)), err
}

func (p *Pattern) substitute(t *py.Thread, replacement, text py.Value, limit int) (py.Value, int, error) {
	var pieces []regex.Piece
	s, err := p.subject(t, text, 0, noEnd)
	if err == nil && !py.Callable(replacement) {
		pieces, err = p.parseTemplate(t, &s, replacement)
	}
	if err != nil {
		return py.Value{}, 0, err
	}
	var b []byte
	last := 0
	count, err := p.each(t, &s, limit, func(spans []int) error {
		if b == nil {
			b = make([]byte, 0, len(s.text))
		}
		if b, last = s.expand(append(b, s.text[last:spans[0]]...), pieces, spans), spans[1]; pieces != nil {
			return nil
		}
		v, err := t.Call(replacement, p.newMatch(&s, spans).Value())
		if err != nil || v.IsNone() {
			return err
		}
		piece, err := s.textOf(t, v)
		b = py.AppendText(b, piece)
		return err
	})
	if count == 0 {
		return s.slice(0, len(s.text)), 0, err
	}
	return s.adopt(append(b, s.text[last:]...)), count, err
}

func (p *Pattern) parseTemplate(t *py.Thread, s *subject, template py.Value) ([]regex.Piece, error) {
	text, err := s.textOf(t, template)
	if err != nil || p.pieces != nil && text == p.template {
		return p.pieces, err
	}
	pieces, fault := p.prog.ParseTemplate(text, p.isBytes)
	if fault != nil {
		return nil, raise(t, fault, template)
	}
	p.template, p.pieces = strings.Clone(text), pieces
	return pieces, nil
}

func (s *subject) expand(b []byte, pieces []regex.Piece, spans []int) []byte {
	for _, piece := range pieces {
		b = py.AppendText(b, piece.Text)
		if i := 2 * piece.Group; i >= 0 && spans[i] >= 0 && spans[i+1] > spans[i] {
			b = append(b, s.text[spans[i]:spans[i+1]]...)
		}
	}
	return b
}

//krait:member Pattern.pattern
func (p *Pattern) getSource() py.Value { return p.source }

//krait:member Pattern.flags
func (p *Pattern) flags() int { return int(p.prog.Flags) }

//krait:member Pattern.groups
func (p *Pattern) groups() int { return len(p.prog.Names) - 1 }

// byName returns a dict with an item for each named group.
func (p *Pattern) byName(value func(group int) py.Value) *py.Dict {
	d := py.NewDict()
	for group, name := range p.prog.Names {
		if name != "" {
			d.SetStr(py.Intern(name), value(group))
		}
	}
	return d
}

//krait:getter Pattern.groupindex
func (p *Pattern) groupIndex() py.Value { return py.NewMappingProxy(p.byName(py.Int[int]).Value()) }

//krait:method Pattern.__copy__()
//krait:method Match.__copy__()
func copySelf(self py.Value) py.Value { return self }

//krait:method Pattern.__deepcopy__(memo, /)
//krait:method Match.__deepcopy__(memo, /)
func deepCopySelf(self, _ py.Value) py.Value { return self }

//krait:method Pattern.__reduce__()
func (p *Pattern) reduce(t *py.Thread) (*py.Tuple, error) {
	restore, err := t.ImportAttr("re", "_compile")
	return py.NewTuple(restore, py.NewTuple(p.source, py.Int(p.flags())).Value()), err
}

//krait:slot Pattern.Hash
func (p *Pattern) hash(t *py.Thread) (int64, error) {
	return t.Hash(py.NewTuple(p.source, py.Int(p.flags())).Value())
}

//krait:slot Pattern.Compare
func (p *Pattern) compare(t *py.Thread, other py.Value, op py.CompareOp) (py.Value, error) {
	if other.Type() != patternType || op != py.Eq && op != py.Ne {
		return py.NotImplemented, nil
	}
	if q := py.Cast[Pattern](other); p.flags() == q.flags() && p.isBytes == q.isBytes {
		return t.Compare(op, p.source, q.source)
	}
	return py.Bool(op == py.Ne), nil
}

// shortRepr returns at most limit characters of repr(v).
func shortRepr(t *py.Thread, v py.Value, limit int) (string, error) {
	repr, err := t.Repr(v)
	if err != nil {
		return "", err
	}
	return repr.Slice(0, min(repr.N, limit)).S, nil
}

//krait:slot Pattern.Repr
func (p *Pattern) repr(t *py.Thread) (string, error) {
	var names []string
	flags := p.prog.Flags &^ regex.Unicode
	for i, name := range [...]string{"IGNORECASE", "LOCALE", "MULTILINE", "DOTALL", "UNICODE", "VERBOSE", "DEBUG", "ASCII"} {
		if flag := regex.IgnoreCase << i; flags&flag != 0 {
			names, flags = append(names, "re."+name), flags&^flag
		}
	}
	if flags != 0 {
		names = append(names, fmt.Sprintf("%#x", int(flags)))
	}
	args, err := shortRepr(t, p.source, 200)
	if names != nil {
		args += ", " + strings.Join(names, "|")
	}
	return "re.compile(" + args + ")", err
}
