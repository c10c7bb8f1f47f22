package regex

import (
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Piece is part of a replacement: some text, and then a group unless that is -1.
type Piece struct {
	Text  string
	Group int
}

// ParseTemplate parses the replacement text of sub.
func (prog *Program) ParseTemplate(template string, isBytes bool) (pieces []Piece, err *Error) {
	defer recoverError(&err)
	p := newParser(template, isBytes, 0)
	p.names = prog.Names
	var text []byte
	for p.peek() != end {
		start := p.pos
		c, group := p.next(""), -1
		if c == '\\' {
			c, group = p.templateEscape(start)
		}
		if group >= 0 {
			pieces, text = append(pieces, Piece{string(text), group}), nil
		} else {
			text = appendChar(text, c, isBytes)
		}
	}
	return append(pieces, Piece{string(text), -1}), nil
}

func appendChar(b []byte, c rune, isBytes bool) []byte {
	if isBytes {
		return append(b, byte(c))
	}
	return py.AppendRune(b, c)
}

// templateEscape returns the character or the group that an escape stands for.
func (p *parser) templateEscape(start int) (c rune, group int) {
	c = p.escaped()
	if group, ok := p.numberedGroup(start); ok {
		return 0, group
	}
	switch _, isControl := controlChar(c); {
	case c == 'g':
		return 0, p.templateGroup()
	case isControl || c == '\\' || strings.ContainsRune(octalDigits, c):
		return p.escapedChar(c, start), -1
	case isASCIILetter(c):
		p.failAt(start, "bad escape %s", p.since(start))
	}
	p.pos-- // the backslash stays
	return '\\', -1
}

func (p *parser) templateGroup() int {
	if !p.accept('<') {
		p.failAt(p.pos, "missing <")
	}
	name, at := p.name('>', "group name")
	group, isNumber := p.groupNumber(name, at)
	if !isNumber {
		if group = slices.Index(p.names, p.identifier(name, at)); group < 0 {
			fail(UnknownGroup, -1, "unknown group name %s", py.QuoteStr(name))
		}
	} else if group >= len(p.names) {
		p.failAt(at, "invalid group reference %d", group)
	}
	return group
}
