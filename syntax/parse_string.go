package syntax

import "strings"

// strings parses adjacent string literals into one expression.
func (p *parser) strings() Expr {
	start := p.here()
	if p.kind == tString && !p.peek().startsString() {
		return p.stringConstant()
	}
	var parts []Expr
	template := p.kind == tTStringStart
	interpolated, bytes, count := false, 0, 0
	for previous := start; p.kind.startsString(); count++ {
		from, mixed := p.here(), (p.kind == tTStringStart) != template
		if p.kind == tString {
			c := p.stringConstant()
			if _, ok := c.Value.(Bytes); ok {
				bytes++
			}
			parts = append(parts, c)
		} else {
			interpolated = true
			parts = p.interpolatedString(parts)
		}
		if mixed {
			p.failAt(p.from(previous), "cannot mix t-string literals with string or bytes literals")
		}
		previous = from
	}
	if bytes != 0 && bytes != count {
		p.fail("cannot mix bytes and nonbytes literals")
	}
	switch {
	case template:
		return &TemplateStr{p.from(start), mergeConstants(parts)}
	case interpolated:
		return &JoinedStr{p.from(start), mergeConstants(parts)}
	}
	return concatenate(parts)
}

// concatenate joins constants that are all str or all bytes.
func concatenate(constants []Expr) *Constant {
	first := constants[0].(*Constant)
	if len(constants) == 1 {
		return first
	}
	var text strings.Builder
	for _, c := range constants {
		switch v := c.(*Constant).Value.(type) {
		case string:
			text.WriteString(v)
		case Bytes:
			text.WriteString(string(v))
		}
	}
	joined := &Constant{first.to(constants[len(constants)-1].Pos()), text.String(), first.Kind}
	if _, ok := first.Value.(Bytes); ok {
		joined.Value = Bytes(text.String())
	}
	return joined
}

// mergeConstants joins each run of constants in parts, and drops empty ones.
func mergeConstants(parts []Expr) []Expr {
	var merged []Expr
	run := 0
	for i := 0; i <= len(parts); i++ {
		if i < len(parts) {
			if _, ok := parts[i].(*Constant); ok {
				continue
			}
		}
		if run < i {
			if c := concatenate(parts[run:i]); c.Value != "" {
				merged = append(merged, c)
			}
		}
		merged = append(merged, parts[i:min(i+1, len(parts))]...)
		run = i + 1
	}
	return merged
}

// interpolatedString appends the pieces of one f-string or t-string to parts.
func (p *parser) interpolatedString(parts []Expr) []Expr {
	start := p.next()
	f := fstringStyle{start: start.kind, raw: strings.ContainsAny(p.textOf(start), "rR")}
	parts = p.literalsAndFields(parts, f)
	p.expect(start.kind + 2)
	return parts
}

type fstringStyle struct {
	start  kind
	raw    bool
	inSpec bool
}

func (p *parser) literalsAndFields(parts []Expr, f fstringStyle) []Expr {
	for {
		switch p.kind {
		case f.start + 1:
			t := p.next()
			text := p.unescape(t, t.start, t.end, literalStyle{raw: f.raw, braces: !f.inSpec})
			if text != "" {
				parts = append(parts, &Constant{Span: t.Span, Value: text})
			}
		case tLBrace:
			parts = p.field(parts, f)
		default:
			return parts
		}
	}
}

// field appends a replacement field to parts, after the text that = asks for.
func (p *parser) field(parts []Expr, f fstringStyle) []Expr {
	name := stringName(f.start)
	open := p.pos
	start := p.next().Span
	value := p.fieldValue(name)
	valueEnd := p.pos

	conversion := -1
	debug := p.accept(tAssign)
	if debug {
		at := Span{start.EndLine, start.EndCol, p.here().Line, p.here().Col}
		parts = append(parts, &Constant{Span: at, Value: p.textBetween(open, p.pos)})
		if p.kind != tBang && p.kind != tColon && p.kind != tRBrace {
			p.failAt(p.here(), "%s: expecting '!', or ':', or '}'", name)
		}
		if p.kind == tRBrace {
			conversion = 'r'
		}
	}
	if p.kind == tBang {
		conversion = p.conversion(name)
	}
	var spec Expr
	if colon := p.here(); p.accept(tColon) {
		values := mergeConstants(p.literalsAndFields(nil, fstringStyle{f.start, f.raw, true}))
		if spec = (&JoinedStr{p.from(colon), values}); p.kind != tRBrace {
			p.failAt(p.here(), "%s: expecting '}', or format specs", name)
		}
	}
	p.next()
	if f.start == tTStringStart && !f.inSpec {
		return append(parts, &Interpolation{p.from(start), value, p.textBetween(open, valueEnd), conversion, spec})
	}
	return append(parts, &FormattedValue{p.from(start), value, conversion, spec})
}

// An openField is the replacement field whose expression is being parsed.
type openField struct {
	name  string // "f-string" or "t-string"
	depth uint8  // that of its brace
}

func (p *parser) fieldValue(name string) Expr {
	if k := p.kind; k == tAssign || k == tBang || k == tColon || k == tRBrace {
		p.failAt(p.here(), "%s: valid expression required before '%s'", name, p.textOf(&p.tokens[p.pos]))
	}
	outer := p.openField
	p.openField = openField{name, p.tokens[p.pos-1].depth}
	value := p.longest(p.valueList)
	p.openField = outer
	if value == nil {
		p.failAt(p.here(), "%s: expecting a valid expression after '{'", name)
	}
	if k := p.kind; k != tAssign && k != tBang && k != tColon && k != tRBrace {
		p.failAt(p.here(), "%s: expecting '=', or '!', or ':', or '}'", name)
	}
	return value
}

func (p *parser) conversion(name string) int {
	bang := p.next()
	switch {
	case p.kind == tColon || p.kind == tRBrace:
		p.failAt(p.here(), "%s: missing conversion character", name)
	case p.kind != tName:
		p.failAt(p.here(), "%s: invalid conversion character", name)
	}
	t := &p.tokens[p.pos]
	letter := p.identifier()
	switch {
	case t.start != bang.end:
		p.failAt(bang.to(t.Span), "%s: conversion type must come right after the exclamation mark", name)
	case p.kind != tColon && p.kind != tRBrace:
		p.failAt(p.here(), "%s: expecting ':' or '}'", name)
	case letter != "s" && letter != "r" && letter != "a":
		p.failAt(t.Span, "%s: invalid conversion character '%s': expected 's', 'r', or 'a'", name, letter)
	}
	return int(letter[0])
}

// textBetween returns the source between two tokens, less its comments.
func (p *parser) textBetween(after, before int) string {
	var text strings.Builder
	for i := after + 1; i <= before; i++ {
		for line := range strings.Lines(p.text[p.tokens[i-1].end:p.tokens[i].start]) {
			if space, _, commented := strings.Cut(line, "#"); commented {
				line = space + "\n"
			}
			text.WriteString(line)
		}
		if i < before {
			text.WriteString(p.textOf(&p.tokens[i]))
		}
	}
	return text.String()
}
