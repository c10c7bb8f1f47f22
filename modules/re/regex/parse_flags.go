package regex

import (
	"strings"

	"github.com/krait-lang/krait/internal/ucd"
)

// flagOf returns the flag that an inline letter stands for, or 0.
func flagOf(letter rune) Flags {
	if i := strings.IndexRune("iLmsux", letter); i >= 0 {
		return IgnoreCase << i
	} else if letter == 'a' {
		return ASCII
	}
	return 0
}

// flagGroup parses "(?flags)" or "(?on-off:...)" from its first letter.
func (p *parser) flagGroup(start int, first bool) *node {
	on, terminator := p.flagLetters(")-:", "missing -, : or )", p.checkAdded)
	if terminator == ')' {
		if !first {
			p.failAt(start, "global flags not at the start of the expression")
		}
		p.flags |= on
		return nil
	}
	var off Flags
	if terminator == '-' {
		if flagOf(p.peek()) == 0 {
			p.flagLetters("", "missing flag", nil)
		}
		off, _ = p.flagLetters(":", "missing :", func(flag, _ Flags) {
			if flag&alphabets != 0 {
				p.failAt(p.pos, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'")
			}
		})
	}
	if on&off != 0 {
		p.failAt(p.pos-1, "bad inline flags: flag turned on and off")
	}
	outer := p.flags
	if on&alphabets != 0 {
		off |= alphabets
	}
	p.flags = outer&^off | on
	n := p.body(start)[0]
	p.flags = outer
	return n
}

// flagLetters consumes flags and the terminator after them.
func (p *parser) flagLetters(terminators, missing string, check func(flag, earlier Flags)) (flags Flags, terminator rune) {
	for {
		switch c := p.next(missing); {
		case strings.ContainsRune(terminators, c):
			return flags, c
		case flagOf(c) != 0:
			check(flagOf(c), flags)
			flags |= flagOf(c)
		case ucd.Is(c, ucd.Alpha):
			p.failAt(p.pos-1, "unknown flag")
		default:
			p.failAt(p.pos-1, "%s", missing)
		}
	}
}

func (p *parser) checkAdded(flag, earlier Flags) {
	switch {
	case flag == Locale && !p.isBytes:
		p.failAt(p.pos, "bad inline flags: cannot use 'L' flag with a str pattern")
	case flag == Unicode && p.isBytes:
		p.failAt(p.pos, "bad inline flags: cannot use 'u' flag with a bytes pattern")
	case flag&alphabets != 0 && earlier&alphabets&^flag != 0:
		p.failAt(p.pos, "bad inline flags: flags 'a', 'u' and 'L' are incompatible")
	}
}
