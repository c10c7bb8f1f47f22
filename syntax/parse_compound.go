package syntax

import "fmt"

func (p *parser) atCompoundStatement() bool {
	switch p.kind {
	case tIf, tWhile, tFor, tTry, tWith, tDef, tClass, tAt, tAsync:
		return true
	}
	return p.atMatchStatement()
}

// statement appends a compound statement, or a line of simple ones, to body.
func (p *parser) statement(body []Stmt) []Stmt {
	switch {
	case p.atCompoundStatement():
		return append(body, p.compoundStatement())
	case p.atWord("match"):
		return p.statementsAboutMatch(body)
	}
	return p.simpleStatements(body)
}

func (p *parser) compoundStatement() Stmt {
	decorators := p.decorators()
	start := p.here()
	if p.accept(tAsync) {
		switch {
		case p.kind == tDef:
			return (*AsyncFunctionDef)(p.functionDef(start, decorators))
		case p.kind == tFor && decorators == nil:
			return (*AsyncFor)(p.forStatement(start))
		}
		p.require(p.kind == tWith && decorators == nil)
		return (*AsyncWith)(p.withStatement(start))
	}
	p.require(decorators == nil || p.kind == tDef || p.kind == tClass)
	switch p.kind {
	case tDef:
		return p.functionDef(start, decorators)
	case tClass:
		return p.classDef(decorators)
	case tIf:
		return p.ifStatement()
	case tWhile:
		p.next()
		test := p.namedExpression()
		body, orelse := p.block(start, "'while' statement"), p.elseBlock()
		return &While{p.fromHeader(start), test, body, orelse}
	case tFor:
		return p.forStatement(start)
	case tTry:
		return p.tryStatement()
	case tWith:
		return p.withStatement(start)
	}
	return p.matchStatement()
}

// fromHeader returns the span of a compound statement that has just ended.
func (p *parser) fromHeader(start Span) Span {
	i := p.pos - 1
	for p.tokens[i].kind == tNewline || p.tokens[i].kind == tDedent {
		i--
	}
	return start.to(p.tokens[i].Span)
}

// colon parses the end of a clause's header.
func (p *parser) colon() {
	if p.kind == tNewline {
		p.fail("expected ':'")
	}
	p.expect(tColon)
}

// indent parses the start of an indented block under a header.
func (p *parser) indent(header Span, what string) {
	if p.expect(tNewline); !p.accept(tIndent) {
		err := p.errorAt(p.spanOf(p.lastRead()), fmt.Sprintf("expected an indented block after %s on line %d", what, header.Line))
		err.Kind = IndentationError
		panic(err)
	}
}

// block parses a colon and the statements that it introduces.
func (p *parser) block(header Span, what string) []Stmt {
	if p.colon(); p.kind != tNewline {
		return p.simpleStatements(nil)
	}
	p.indent(header, what)
	var body []Stmt
	for !p.accept(tDedent) {
		body = p.statement(body)
	}
	return body
}

// plainBlock is block where nothing but the colon could continue the header.
func (p *parser) plainBlock(header Span, what string) []Stmt {
	if p.kind != tColon {
		p.demand(tColon, ":")
	}
	return p.block(header, what)
}

func (p *parser) elseBlock() []Stmt {
	if p.kind != tElse {
		return nil
	}
	return p.plainBlock(p.next().Span, "'else' statement")
}

func (p *parser) ifStatement() Stmt {
	p.enter()
	keyword, what := p.next(), "'if' statement"
	if keyword.kind == tElif {
		what = "'elif' statement"
	}
	s := &If{Test: p.namedExpression(), Body: p.block(keyword.Span, what)}
	if p.kind == tElif {
		s.Orelse = []Stmt{p.ifStatement()}
	} else if s.Orelse = p.elseBlock(); p.kind == tElif {
		p.fail("'elif' block follows an 'else' block")
	}
	s.Span = p.fromHeader(keyword.Span)
	p.leave()
	return s
}

func (p *parser) forStatement(start Span) *For {
	header := p.next().Span
	s := &For{Target: p.loopTarget(false), Iter: p.starExpressions()}
	s.Body, s.Orelse = p.block(header, "'for' statement"), p.elseBlock()
	s.Span = p.fromHeader(start)
	return s
}

func (p *parser) withStatement(start Span) *With {
	header := p.next().Span
	s := &With{}
	if p.kind == tLParen {
		// The parenthesis may enclose the items or only begin the first one.
		asItems := p.attempt(func() {
			p.next()
			s.Items = p.withItems(tRParen)
			p.expect(tRParen)
			p.require(p.kind == tColon || p.kind == tNewline)
		})
		if asItems != nil {
			if failure := p.attempt(func() { s.Items = p.withItems(tColon) }); failure != nil {
				panic(moreTelling(asItems, failure))
			}
			p.furthest = 0
		}
	} else {
		s.Items = p.withItems(tColon)
	}
	s.Body = p.block(header, "'with' statement")
	s.Span = p.fromHeader(start)
	return s
}

func (p *parser) withItems(closer kind) []*WithItem {
	var items []*WithItem
	for {
		item := &WithItem{ContextExpr: p.expression()}
		if p.accept(tAs) {
			start := p.pos
			item.OptionalVars = p.starExpression()
			if k := p.kind; k != tComma && k != tRParen && k != tColon && makeTarget(item.OptionalVars, Store) != nil {
				panic(noMatch{start})
			}
			p.storeTo(item.OptionalVars)
		}
		items = append(items, item)
		if !p.accept(tComma) || closer == tRParen && p.kind == tRParen {
			return items
		}
	}
}

func (p *parser) tryStatement() Stmt {
	start := p.next().Span
	s := &Try{Body: p.plainBlock(start, "'try' statement")}
	if p.kind != tExcept && p.kind != tFinally {
		p.fail("expected 'except' or 'finally' block")
	}
	star := p.kind == tExcept && p.peek() == tStar
	for p.kind == tExcept {
		s.Handlers = append(s.Handlers, p.exceptHandler(star))
	}
	if s.Orelse = p.elseBlock(); p.kind == tFinally {
		s.Finalbody = p.plainBlock(p.next().Span, "'finally' statement")
	}
	if s.Span = p.fromHeader(start); star {
		return (*TryStar)(s)
	}
	return s
}

func (p *parser) exceptHandler(starExpected bool) *ExceptHandler {
	start, what := p.next().Span, "'except' statement"
	star := p.accept(tStar)
	keyword, clause := p.from(start), "except"
	if star {
		what, clause = "'except*' statement", "except*"
		if p.kind == tColon || p.kind == tNewline {
			p.fail("expected one or more exception types")
		}
	}
	h, types := &ExceptHandler{}, p.here()
	if p.kind != tColon && p.kind != tNewline {
		h.Type = p.expression()
	}
	if first := h.Type; p.kind == tComma {
		elts := p.moreItems(first, p.expression, kind.startsExpression)
		h.Type = &Tuple{p.from(types), elts, Load}
		if p.kind == tAs {
			p.diagnose(p.pos+1, func() {
				p.identifier()
				p.require(p.kind == tColon)
				p.failFrom(first.Pos(), "multiple exception types must be parenthesized when using 'as'")
			})
		}
	} else if p.accept(tAs) {
		if p.kind != tName || p.peek() != tColon && p.peek() != tNewline {
			p.diagnose(p.pos, func() {
				x := p.expression()
				p.require(p.kind == tColon)
				p.failAt(x.Pos(), "cannot use %s statement with %s", clause, describe(x))
			})
		}
		h.Name = p.identifier()
	}
	if star != starExpected && p.kind == tColon {
		p.failAt(keyword, "cannot have both 'except' and 'except*' on the same 'try'")
	}
	h.Body = p.block(start, what)
	h.Span = p.fromHeader(start)
	return h
}

func (p *parser) decorators() []Expr {
	var decorators []Expr
	for p.accept(tAt) {
		decorators = append(decorators, p.namedExpression())
		p.expect(tNewline)
	}
	return decorators
}

func (p *parser) functionDef(start Span, decorators []Expr) *FunctionDef {
	header := p.next().Span
	f := &FunctionDef{Name: p.identifier(), DecoratorList: decorators}
	if p.kind == tLBracket {
		p.try(func() { f.TypeParams = p.typeParameters() })
	}
	p.demand(tLParen, "(")
	f.Args = p.parameters(tRParen)
	p.expect(tRParen)
	if p.kind == tArrow && p.peek().startsExpression() {
		f.Returns = p.expressionAfter(tArrow)
	}
	f.Body = p.plainBlock(header, "function definition")
	f.Span = p.fromHeader(start)
	return f
}

func (p *parser) classDef(decorators []Expr) Stmt {
	start := p.next().Span
	c := &ClassDef{Name: p.identifier(), TypeParams: p.typeParameters(), DecoratorList: decorators}
	if p.kind == tLParen {
		c.Bases, c.Keywords = p.arguments(false)
	}
	c.Body = p.block(start, "class definition")
	c.Span = p.fromHeader(start)
	return c
}
