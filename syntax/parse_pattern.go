package syntax

// atMatchStatement tells the soft keyword from a name: only the header of a
// compound statement can end in a colon.
func (p *parser) atMatchStatement() bool {
	if !p.atWord("match") || !p.peek().startsStarExpression() {
		return false
	}
	end := p.pos
	for end < len(p.tokens)-1 && p.tokens[end].kind != tNewline {
		end++
	}
	return p.tokens[end-1].kind == tColon
}

// statementsAboutMatch parses a line that starts with the name "match", and
// failing that, looks at it as the header of a match statement.
func (p *parser) statementsAboutMatch(body []Stmt) []Stmt {
	failure := p.attempt(func() { body = p.simpleStatements(body) })
	if failure != nil {
		p.furthest = p.pos
		panic(moreTelling(p.attempt(func() { p.matchStatement() }), failure))
	}
	return body
}

func (p *parser) matchStatement() Stmt {
	start := p.next().Span
	s := &Match{Subject: p.commaList(p.starNamedExpression, kind.startsStarExpression)}
	_, starred := s.Subject.(*Starred)
	p.require(!starred)
	p.colon()
	p.indent(start, "'match' statement")
	for !p.accept(tDedent) {
		p.require(p.atWord("case"))
		header := p.next().Span
		c := &MatchCase{Pattern: p.casePattern()}
		if p.accept(tIf) {
			c.Guard = p.namedExpression()
		}
		c.Body = p.block(header, "'case' statement")
		s.Cases = append(s.Cases, c)
	}
	s.Span = p.fromHeader(start)
	return s
}

// casePattern parses a pattern, or a sequence of them without brackets.
func (p *parser) casePattern() Pattern {
	start := p.here()
	patterns, single := p.patternList()
	if single {
		return patterns[0]
	}
	p.require(patterns != nil)
	return &MatchSequence{p.from(start), patterns}
}

func (p *parser) atPattern() bool {
	return p.kind.startsStarExpression() && p.kind != tNot && p.kind != tLambda
}

// patternList parses the items of a sequence pattern. It also reports whether
// they are just one pattern, with neither a star nor a comma.
func (p *parser) patternList() (patterns []Pattern, single bool) {
	for p.atPattern() {
		star := p.kind == tStar
		if star {
			start := p.next().Span
			name := ""
			if !p.wildcard() {
				name = p.identifier()
			}
			patterns = append(patterns, &MatchStar{p.from(start), name})
		} else {
			patterns = append(patterns, p.pattern())
		}
		if !p.accept(tComma) {
			p.require(!star || len(patterns) > 1 || p.kind == tRBracket)
			return patterns, len(patterns) == 1
		}
	}
	return patterns, false
}

func (p *parser) wildcard() bool { return p.atWord("_") && p.accept(tName) }

func (p *parser) pattern() Pattern {
	start := p.here()
	x := p.closedPattern()
	if p.kind == tPipe {
		alternatives := []Pattern{x}
		for p.accept(tPipe) {
			alternatives = append(alternatives, p.closedPattern())
		}
		x = &MatchOr{p.from(start), alternatives}
	}
	if !p.accept(tAs) {
		return x
	}
	if p.atWord("_") {
		p.failAt(p.here(), "cannot use '_' as a target")
	}
	if k := p.peek(); p.kind != tName || k == tDot || k == tLParen || k == tAssign {
		p.rejectTarget("cannot use %s as pattern target")
	}
	name := p.identifier()
	return &MatchAs{p.from(start), x, name}
}

func (p *parser) closedPattern() Pattern {
	start := p.here()
	switch p.kind {
	case tNone, tTrue, tFalse:
		return &MatchSingleton{start, p.atom().(*Constant).Value}
	case tLParen, tLBracket:
		opener := p.next().kind
		patterns, single := p.patternList()
		if p.expect(opener + 1); single && opener == tLParen {
			return patterns[0]
		}
		return &MatchSequence{p.from(start), patterns}
	case tLBrace:
		return p.mappingPattern()
	case tName:
		if p.wildcard() {
			return &MatchAs{Span: start}
		}
		x := p.dottedValue()
		if p.kind == tLParen {
			return p.classPattern(x)
		}
		if n, ok := x.(*Name); ok {
			return &MatchAs{Span: start, Name: n.ID}
		}
		return &MatchValue{x.Pos(), x}
	}
	x := p.literalValue()
	return &MatchValue{p.from(start), x}
}

func (p *parser) dottedValue() Expr {
	var x Expr = p.name(Load)
	for p.accept(tDot) {
		attr := p.identifier()
		x = &Attribute{p.from(x.Pos()), x, attr, Load}
	}
	return x
}

// literalValue parses strings, a signed number or a complex number.
func (p *parser) literalValue() Expr {
	if p.kind.startsString() {
		return p.strings()
	}
	start := p.here()
	negative := p.accept(tMinus)
	number := p.number()
	var x Expr = number
	if negative {
		x = &UnaryOp{p.from(start), USub, x}
	}
	if p.kind != tPlus && p.kind != tMinus {
		return x
	}
	if _, imaginary := number.Value.(complex128); imaginary {
		p.failAt(number.Span, "real number required in complex literal")
	}
	op := Operator(p.next().kind - tPlus)
	y := p.number()
	if _, imaginary := y.Value.(complex128); !imaginary {
		p.failAt(y.Span, "imaginary number required in complex literal")
	}
	return &BinOp{p.from(start), x, op, y}
}

func (p *parser) mappingPattern() Pattern {
	start := p.next().Span
	m := &MatchMapping{}
	for p.kind != tRBrace && m.Rest == "" {
		if p.accept(tStarStar) {
			p.require(!p.atWord("_"))
			m.Rest = p.identifier()
		} else {
			m.Keys = append(m.Keys, p.mappingKey())
			p.expect(tColon)
			m.Patterns = append(m.Patterns, p.pattern())
		}
		if !p.accept(tComma) {
			break
		}
	}
	p.expect(tRBrace)
	m.Span = p.from(start)
	return m
}

func (p *parser) mappingKey() Expr {
	switch p.kind {
	case tNone, tTrue, tFalse:
		return p.atom()
	case tName:
		x := p.dottedValue()
		_, dotted := x.(*Attribute)
		p.require(dotted)
		return x
	}
	return p.literalValue()
}

func (p *parser) classPattern(cls Expr) Pattern {
	p.next()
	c := &MatchClass{Cls: cls}
	atKeyword := func() bool { return p.kind == tName && p.peek() == tAssign }
	for p.kind != tRParen {
		switch {
		case atKeyword():
			c.KwdAttrs = append(c.KwdAttrs, p.identifier())
			p.next()
			c.KwdPatterns = append(c.KwdPatterns, p.pattern())
		case c.KwdAttrs != nil:
			at := p.pattern().Pos()
			for p.accept(tComma) && p.atPattern() && !atKeyword() {
				at = at.to(p.pattern().Pos())
			}
			p.failAt(at, "positional patterns follow keyword patterns")
		default:
			c.Patterns = append(c.Patterns, p.pattern())
		}
		if !p.accept(tComma) {
			break
		}
	}
	p.expect(tRParen)
	c.Span = p.from(cls.Pos())
	return c
}
