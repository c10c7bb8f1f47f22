package syntax

// This file parses what brackets enclose, other than subscripts and arguments.

func (p *parser) parenthesized() Expr {
	start := p.next().Span
	switch p.kind {
	case tRParen:
		p.next()
		return &Tuple{Span: p.from(start)}
	case tYield:
		x := p.yield()
		p.expect(tRParen)
		return x
	case tStarStar:
		p.diagnose(p.pos, func() {
			stars := p.next()
			p.expression()
			p.expect(tRParen)
			p.failAt(stars.Span, "cannot use double starred expression here")
		})
	}
	bare := p.kind == tStar
	x := p.firstElement()
	switch {
	case p.atComprehension():
		generators := p.comprehension(x, bare, tRParen)
		return &GeneratorExp{p.from(start), x, generators}
	case p.kind == tComma:
		elts := p.moreItems(x, p.starNamedExpression, kind.startsStarExpression)
		p.expect(tRParen)
		return &Tuple{p.from(start), elts, Load}
	}
	p.expect(tRParen)
	if bare {
		p.failAt(x.Pos(), "cannot use starred expression here")
	}
	return x
}

func (p *parser) firstElement() Expr {
	if p.kind == tStar && !p.peek().startsExpression() {
		return p.unpackedArgument()
	}
	return p.starNamedExpression()
}

func (p *parser) list() Expr {
	start := p.next().Span
	if p.accept(tRBracket) {
		return &List{Span: p.from(start)}
	}
	bare := p.kind == tStar
	x := p.firstElement()
	if p.atComprehension() {
		generators := p.comprehension(x, bare, tRBracket)
		return &ListComp{p.from(start), x, generators}
	}
	elts := p.elements(x, tRBracket)
	return &List{p.from(start), elts, Load}
}

// elements parses the rest of a list or set display.
func (p *parser) elements(first Expr, closer kind) []Expr {
	elts := p.moreItems(first, p.starNamedExpression, kind.startsStarExpression)
	if p.atComprehension() {
		end := elts[len(elts)-1].Pos()
		if len(elts) == 1 {
			end = p.tokens[p.pos-1].Span
		}
		p.diagnose(p.pos, func() {
			p.generators()
			p.failAt(first.Pos().to(end), "did you forget parentheses around the comprehension target?")
		})
	}
	p.expect(closer)
	return elts
}

func (p *parser) dictOrSet() Expr {
	start := p.next().Span
	if p.kind == tRBrace || p.kind == tStarStar {
		return p.dict(start, &Dict{})
	}
	bare, named := p.kind == tStar, p.kind == tName && p.peek() == tWalrus
	x := p.firstElement()
	switch {
	case p.kind == tColon && !bare && !named:
		value := p.dictValue()
		if p.atComprehension() {
			generators := p.comprehension(x, false, tRBrace)
			return &DictComp{p.from(start), x, value, generators}
		}
		p.require(p.accept(tComma) || p.kind == tRBrace)
		return p.dict(start, &Dict{Keys: []Expr{x}, Values: []Expr{value}})
	case p.atComprehension():
		generators := p.comprehension(x, bare, tRBrace)
		return &SetComp{p.from(start), x, generators}
	}
	elts := p.elements(x, tRBrace)
	return &Set{p.from(start), elts}
}

// dict parses the remaining entries of a dict display.
func (p *parser) dict(start Span, d *Dict) Expr {
	for !p.accept(tRBrace) {
		var key, value Expr
		if stars := p.here(); p.accept(tStarStar) {
			if value = p.bitwiseOr(); p.atComprehension() && d.Keys == nil {
				p.diagnose(p.pos, func() {
					p.generators()
					p.expect(tRBrace)
					p.failAt(stars, "dict unpacking cannot be used in dict comprehension")
				})
			}
		} else {
			key = p.dictKey()
			value = p.dictValue()
		}
		d.Keys, d.Values = append(d.Keys, key), append(d.Values, value)
		p.require(p.accept(tComma) || p.kind == tRBrace)
	}
	d.Span = p.from(start)
	return d
}

// dictKey parses a key other than the first, which might have begun a set.
func (p *parser) dictKey() Expr {
	return p.explained(p.expression, tColon, func(key Expr) {
		if key != nil && p.kind != tColon {
			end := key.Pos()
			p.failAt(Span{end.Line, end.EndCol - 1, end.EndLine, -1}, "':' expected after dictionary key")
		}
	})
}

func (p *parser) dictValue() Expr {
	colon := p.expect(tColon)
	switch p.kind {
	case tRBrace, tComma:
		p.failAt(colon.Span, "expression expected after dictionary key and ':'")
	case tStar:
		p.diagnose(p.pos, func() {
			p.failFrom(p.starExpression().Pos(), "cannot use a starred expression in a dictionary value")
		})
	}
	return p.expression()
}

func (p *parser) atComprehension() bool {
	return p.kind == tFor || p.kind == tAsync && p.peek() == tFor
}

// comprehension parses the clauses after an element, and the closing bracket.
func (p *parser) comprehension(elt Expr, starred bool, closer kind) []*Comprehension {
	if starred {
		p.diagnose(p.pos, func() {
			p.generators()
			p.failAt(elt.Pos(), "iterable unpacking cannot be used in comprehension")
		})
		p.require(false)
	}
	generators := p.generators()
	p.expect(closer)
	return generators
}

func (p *parser) generators() []*Comprehension {
	var generators []*Comprehension
	for p.atComprehension() {
		c := &Comprehension{IsAsync: p.accept(tAsync)}
		p.next()
		c.Target = p.loopTarget(true)
		c.Iter = p.disjunction()
		for p.accept(tIf) {
			c.Ifs = append(c.Ifs, p.disjunction())
		}
		generators = append(generators, c)
	}
	return generators
}
