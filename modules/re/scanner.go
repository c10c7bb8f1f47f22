package re

import (
	"github.com/krait-lang/krait/modules/re/regex"
	py "github.com/krait-lang/krait/objects"
)

// scanner finds successive matches. It is also the iterator of finditer.
type scanner struct {
	py.Header
	pattern  *Pattern
	subject  subject
	next     int // the offset to go on from, or -1 at the end
	wasEmpty bool
}

//krait:type scanner
var scannerType = &py.Type{Name: "_re.SRE_Scanner"}

//krait:method Pattern.scanner(string, pos=0, endpos=9223372036854775807)
//krait:method Pattern.finditer(string, pos=0, endpos=9223372036854775807)
func (p *Pattern) scan(t *py.Thread, text py.Value, pos, endPos int) (*scanner, error) {
	s, err := p.subject(t, text, pos, endPos)
	return &scanner{Header: py.Header{Type: scannerType}, pattern: p, subject: s, next: s.offset(s.pos)}, err
}

func (s *scanner) find(t *py.Thread, mode regex.Mode) (*Match, error) {
	if s.next < 0 {
		return nil, nil
	}
	m := s.pattern.prog.Matcher(s.subject.window())
	defer m.Release()
	if found, err := m.Find(t, s.next, mode, s.wasEmpty); !found {
		s.next = -1
		return nil, err
	}
	spans := m.Spans()
	s.next, s.wasEmpty = spans[1], spans[0] == spans[1]
	return s.pattern.newMatch(&s.subject, spans), nil
}

//krait:method SRE_Scanner.match()
func (s *scanner) match(t *py.Thread) (*Match, error) { return s.find(t, regex.Match) }

//krait:method SRE_Scanner.search()
func (s *scanner) search(t *py.Thread) (*Match, error) { return s.find(t, regex.Search) }

//krait:slot SRE_Scanner.Next
func (s *scanner) nextMatch(t *py.Thread) (py.Value, error) {
	m, err := s.search(t)
	if m == nil {
		return py.Value{}, err
	}
	return m.Value(), nil
}

//krait:member SRE_Scanner.pattern
func (s *scanner) getPattern() *Pattern { return s.pattern }
