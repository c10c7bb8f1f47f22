package syntax

import "strings"

// simpleStatements appends those of one line to body.
func (p *parser) simpleStatements(body []Stmt) []Stmt {
	for {
		body = append(body, p.simpleStatement())
		if !p.accept(tSemi) || p.kind == tNewline {
			p.expect(tNewline)
			return body
		}
	}
}

func (p *parser) atStatementEnd() bool { return p.kind == tNewline || p.kind == tSemi }

func (p *parser) simpleStatement() Stmt {
	start := p.here()
	p.statementBeforeIf()
	switch p.kind {
	case tPass:
		return &Pass{p.next().Span}
	case tBreak:
		return &Break{p.next().Span}
	case tContinue:
		return &Continue{p.next().Span}
	case tReturn:
		var value Expr
		if p.next(); !p.atStatementEnd() {
			value = p.starExpressions()
		}
		return &Return{p.from(start), value}
	case tRaise:
		var exc, cause Expr
		if p.next(); !p.atStatementEnd() {
			exc, cause = p.expression(), p.expressionAfter(tFrom)
		}
		return &Raise{p.from(start), exc, cause}
	case tAssert:
		p.next()
		test, msg := p.expression(), p.expressionAfter(tComma)
		return &Assert{p.from(start), test, msg}
	case tGlobal:
		names := p.declaredNames()
		return &Global{p.from(start), names}
	case tNonlocal:
		names := p.declaredNames()
		return &Nonlocal{p.from(start), names}
	case tDel:
		return p.delStatement()
	case tImport:
		return p.importStatement()
	case tFrom:
		return p.fromStatement()
	}
	if p.peek() == tName && p.atWord("type") {
		p.next()
		name, params := p.name(Store), p.typeParameters()
		p.expect(tAssign)
		value := p.expression()
		return &TypeAlias{p.from(start), name, params, value}
	}
	return p.expressionOrAssignment()
}

func (p *parser) declaredNames() []string {
	p.next()
	names := []string{p.identifier()}
	for p.accept(tComma) {
		names = append(names, p.identifier())
	}
	return names
}

func (p *parser) delStatement() Stmt {
	start := p.next().Span
	targets := p.moreItems(p.starExpression(), p.starExpression, kind.startsStarExpression)
	for _, x := range targets {
		if invalid := makeTarget(x, Del); invalid != nil {
			p.failAt(invalid.Pos(), "cannot delete %s", describe(invalid))
		}
	}
	return &Delete{p.from(start), targets}
}

func (p *parser) expressionOrAssignment() Stmt {
	first, start := p.pos, p.here()
	x := p.valueList()
	switch p.kind {
	case tAssign:
		return p.assignment(first, x)
	case tColon:
		return p.annotatedAssignment(first, x)
	case tAugAssign:
		if !isSingleTarget(x) {
			p.diagnose(p.pos+1, func() {
				p.require(p.tokens[first].kind != tYield && p.longest(p.valueList) != nil)
				p.failAt(x.Pos(), "'%s' is an illegal expression for augmented assignment", describe(x))
			})
			p.require(false)
		}
		k, _ := operatorAt(p.textOf(p.next()))
		value := p.valueList()
		return &AugAssign{p.from(start), p.storeTo(x), Operator(k - tPlus), value}
	case tWalrus:
		p.statementAsExpression(first)
	}
	return &ExprStmt{p.from(start), x}
}

func (p *parser) assignment(first int, x Expr) Stmt {
	var targets []Expr
	for item := first; p.kind == tAssign; x = p.valueList() {
		if makeTarget(x, Store) != nil {
			p.statementAsExpression(first)
			if p.tokens[item].kind == tYield {
				p.failAt(x.Pos(), "assignment to yield expression not possible")
			}
			p.storeTo(x)
		}
		targets = append(targets, x)
		p.next()
		item = p.pos
	}
	return &Assign{Span: p.from(p.tokens[first].Span), Targets: targets, Value: x}
}

func (p *parser) annotatedAssignment(first int, target Expr) Stmt {
	if !isSingleTarget(target) {
		p.diagnose(p.pos+1, func() { p.badAnnotationTarget(first, target) })
		p.require(false)
	}
	s := &AnnAssign{Target: p.storeTo(target), Simple: p.pos == first+1}
	p.next()
	if s.Annotation = p.expression(); p.accept(tAssign) {
		s.Value = p.valueList()
	}
	s.Span = p.from(p.tokens[first].Span)
	return s
}

func (p *parser) badAnnotationTarget(first int, target Expr) {
	colon := p.pos - 1
	p.require(p.longest(p.expression) != nil)
	at := target.Pos()
	switch x := target.(type) {
	case *Tuple:
		if p.seek(first); p.starExpression() != nil && p.pos < colon {
			at = x.Elts[0].Pos()
		}
		p.failAt(at, "only single target (not tuple) can be annotated")
	case *List:
		p.failAt(at, "only single target (not list) can be annotated")
	}
	p.require(p.tokens[first].kind.startsExpression())
	p.failAt(at, "illegal target for annotation")
}

func (p *parser) importStatement() Stmt {
	start := p.next().Span
	if p.kind == tNewline {
		p.failFrom(p.here(), "Expected one or more names after 'import'")
	}
	names := []*Alias{p.alias(p.dottedName)}
	for p.accept(tComma) {
		names = append(names, p.alias(p.dottedName))
	}
	if p.kind == tFrom {
		p.diagnose(p.pos+1, func() {
			p.dottedName()
			p.failFrom(start, "Did you mean to use 'from ... import ...' instead?")
		})
	}
	return &Import{p.from(start), names}
}

func (p *parser) dottedName() string {
	parts := append(make([]string, 0, 4), p.identifier())
	for p.accept(tDot) {
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}

func (p *parser) alias(name func() string) *Alias {
	start := p.here()
	a := &Alias{Name: name()}
	if p.accept(tAs) {
		if k := p.peek(); p.kind != tName || k != tComma && k != tRParen && k != tSemi && k != tNewline {
			p.rejectTarget("cannot use %s as import target")
		}
		a.Asname = p.identifier()
	}
	a.Span = p.from(start)
	return a
}

// rejectTarget diagnoses an expression where only a name may follow "as".
func (p *parser) rejectTarget(format string) {
	p.diagnose(p.pos, func() {
		x := p.longest(p.expression)
		p.require(x != nil)
		p.failAt(x.Pos(), format, describe(x))
	})
}

func (p *parser) fromStatement() Stmt {
	start := p.next().Span
	s := &ImportFrom{}
	for p.kind == tDot || p.kind == tEllipsis {
		s.Level += len(p.textOf(p.next()))
	}
	if s.Level == 0 || p.kind != tImport {
		s.Module = p.dottedName()
	}
	p.expect(tImport)
	switch p.kind {
	case tNewline:
		p.failFrom(p.here(), "Expected one or more names after 'import'")
	case tStar:
		s.Names = []*Alias{{Span: p.next().Span, Name: "*"}}
	default:
		s.Names = p.importedNames()
	}
	if s.Module == "__future__" && s.Level == 0 {
		for _, a := range s.Names {
			p.BarryAsFLUFL = p.BarryAsFLUFL || a.Name == "barry_as_FLUFL"
		}
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) importedNames() []*Alias {
	parenthesized := p.accept(tLParen)
	names := []*Alias{p.alias(p.identifier)}
	for p.accept(tComma) && (!parenthesized || p.kind != tRParen) {
		if p.kind == tNewline {
			p.fail("trailing comma not allowed without surrounding parentheses")
		}
		names = append(names, p.alias(p.identifier))
	}
	if parenthesized {
		p.expect(tRParen)
	}
	return names
}
