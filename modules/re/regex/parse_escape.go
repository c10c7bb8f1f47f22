package regex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/krait-lang/krait/internal/ucd"
	py "github.com/krait-lang/krait/objects"
)

const (
	octalDigits  = "01234567"
	digits       = octalDigits + "89"
	hexDigits    = digits + "abcdefABCDEF"
	classLetters = "dDsSwW"
)

// escaped consumes the character after a backslash.
func (p *parser) escaped() rune {
	if p.peek() == end {
		p.failAt(p.pos-1, "bad escape (end of pattern)")
	}
	return p.next("")
}

// escape parses what follows a backslash outside a set.
func (p *parser) escape(start int) *node {
	c, flags := p.escaped(), p.effectiveFlags()
	switch {
	case c == 'z':
		return &node{kind: anchorNode, char: 'Z'}
	case strings.ContainsRune("AZbB", c):
		return &node{kind: anchorNode, char: c, flags: flags}
	case strings.ContainsRune(classLetters, c):
		return &node{kind: setNode, set: &charSet{classes: string(c), flags: flags}}
	}
	if group, ok := p.numberedGroup(start); ok {
		return p.reference(group, start)
	}
	return &node{kind: literalNode, char: p.escapedChar(c, start), flags: flags}
}

// numberedGroup finishes an escape such as \1 or \12, unless it is an octal one.
func (p *parser) numberedGroup(start int) (int, bool) {
	rest := string(p.text[start+1 : min(start+4, len(p.text))])
	if rest[0] < '1' || rest[0] > '9' || len(rest) == 3 && strings.Trim(rest, octalDigits) == "" {
		return 0, false
	}
	p.run(digits, 1)
	group, _ := strconv.Atoi(p.since(start + 1))
	if group >= len(p.names) {
		p.failAt(start+1, "invalid group reference %d", group)
	}
	return group, true
}

// controlChar returns the character that an escape such as \n stands for.
func controlChar(letter rune) (rune, bool) {
	i := strings.IndexRune("abtnvfr", letter)
	return '\a' + rune(i), i >= 0
}

// escapedChar finishes an escape that stands for one character.
func (p *parser) escapedChar(c rune, start int) rune {
	if r, ok := controlChar(c); ok {
		return r
	}
	switch {
	case c == 'x':
		return p.hexChar(start, 2)
	case c == 'u' && !p.isBytes:
		return p.hexChar(start, 4)
	case c == 'U' && !p.isBytes:
		return p.hexChar(start, 8)
	case c == 'N' && !p.isBytes:
		if !p.accept('{') {
			p.failAt(p.pos, "missing {")
		}
		name, _ := p.name('}', "character name")
		r, ok := ucd.Lookup(name)
		if !ok {
			p.failAt(start, "undefined character name %s", py.QuoteStr(name))
		}
		return r
	case strings.ContainsRune(octalDigits, c):
		p.run(octalDigits, 2)
		n, _ := strconv.ParseInt(p.since(start+1), 8, 32)
		if n > 0o377 {
			p.failAt(start, "octal escape value %s outside of range 0-0o377", p.since(start))
		}
		return rune(n)
	case isASCIILetter(c) || c == '8' || c == '9':
		p.failAt(start, "bad escape %s", p.since(start))
	}
	return c
}

func (p *parser) hexChar(start, size int) rune {
	text := p.run(hexDigits, size)
	n, _ := strconv.ParseInt(text, 16, 64)
	if len(text) < size {
		p.failAt(start, "incomplete escape %s", p.since(start))
	} else if n > unicode.MaxRune {
		p.failAt(start, "bad escape %s", p.since(start))
	}
	return rune(n)
}

// set parses what follows "[".
func (p *parser) set(start int) *charSet {
	if p.peek() == '[' {
		p.warn("nested set", p.pos)
	}
	s := &charSet{negated: p.accept('^'), flags: p.effectiveFlags()}
	for first := p.pos; p.pos == first || !p.accept(']'); {
		at := p.pos
		low, class := p.member(start)
		if i := strings.IndexRune("-&~|", low); i >= 0 && at > first && p.pos == at+1 && p.peek() == low {
			p.warn("set "+[...]string{"difference", "intersection", "symmetric difference", "union"}[i], at)
		}
		high := low
		if p.peek() == '-' && (p.pos+1 == len(p.text) || p.text[p.pos+1] != ']') {
			if p.pos++; p.peek() == '-' {
				p.warn("set difference", p.pos-1)
			}
			var highClass bool
			if high, highClass = p.member(start); class || highClass || high < low {
				p.failAt(at, "bad character range %s", p.since(at))
			}
		}
		if class {
			s.classes += string(low)
		} else {
			s.ranges = append(s.ranges, [2]rune{low, high})
		}
	}
	return s
}

// member consumes a character of the set at start, or the letter of a class.
func (p *parser) member(start int) (c rune, class bool) {
	at := p.pos
	if p.peek() == end {
		p.failAt(start, "unterminated character set")
	} else if c = p.next(""); c != '\\' {
		return c, false
	}
	if c = p.escaped(); strings.ContainsRune(classLetters, c) {
		return c, true
	}
	return p.escapedChar(c, at), false
}

func (p *parser) warn(what string, at int) {
	p.warnings = append(p.warnings, fmt.Sprintf("Possible %s at position %d", what, at))
}
