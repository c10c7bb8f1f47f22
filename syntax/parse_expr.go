package syntax

// commaList parses one item, or several as a tuple without parentheses.
func (p *parser) commaList(item func() Expr, startsItem func(kind) bool) Expr {
	start := p.here()
	x := item()
	if p.kind != tComma {
		return x
	}
	elts := p.moreItems(x, item, startsItem)
	return &Tuple{p.from(start), elts, Load}
}

// moreItems parses the items after the first, and a trailing comma.
func (p *parser) moreItems(first Expr, item func() Expr, startsItem func(kind) bool) []Expr {
	items := append(make([]Expr, 0, 2), first)
	for p.accept(tComma) && startsItem(p.kind) {
		items = append(items, item())
	}
	return items
}

// valueList parses the right side of an assignment.
func (p *parser) valueList() Expr {
	if p.kind == tYield {
		return p.yield()
	}
	return p.starExpressions()
}

func (p *parser) yield() Expr {
	start := p.next().Span
	if p.accept(tFrom) {
		x := p.expression()
		return &YieldFrom{p.from(start), x}
	}
	var x Expr
	if p.kind.startsStarExpression() {
		x = p.starExpressions()
	}
	return &Yield{p.from(start), x}
}

func (p *parser) starExpressions() Expr {
	return p.commaList(p.starExpression, kind.startsStarExpression)
}

func (p *parser) starExpression() Expr {
	if p.kind == tStar {
		return p.starred(p.bitwiseOr)
	}
	return p.expression()
}

func (p *parser) starNamedExpression() Expr {
	if p.kind == tStar {
		return p.starred(p.bitwiseOr)
	}
	return p.namedExpression()
}

func (p *parser) starred(operand func() Expr) Expr {
	start := p.next().Span
	x := operand()
	return &Starred{p.from(start), x, Load}
}

// namedExpression is assignmentExpression where no = can follow.
func (p *parser) namedExpression() Expr {
	start := p.pos
	x := p.assignmentExpression()
	if p.kind == tAssign || p.kind == tWalrus {
		p.misplacedAssignment(start, x)
	}
	return x
}

func (p *parser) assignmentExpression() Expr {
	if p.kind != tName || p.peek() != tWalrus {
		return p.expression()
	}
	target := p.name(Store)
	p.next()
	value := p.expression()
	return &NamedExpr{p.from(target.Span), target, value}
}

func (p *parser) expression() Expr {
	if p.kind == tLambda {
		return p.lambda()
	}
	start := p.pos
	x := p.disjunction()
	if p.kind == tIf {
		return p.conditional(p.tokens[start].Span, x)
	}
	if p.kind.startsExpression() {
		p.adjacentExpressions(start, x)
	}
	return x
}

func (p *parser) conditional(start Span, body Expr) Expr {
	p.next()
	test := p.explained(p.disjunction, tElse, func(test Expr) {
		if test != nil && p.kind != tElse && p.kind != tColon {
			p.failAt(body.Pos().to(test.Pos()), "expected 'else' after 'if' expression")
		}
	})
	p.expect(tElse)
	if !p.kind.startsExpression() {
		p.statementBeforeIf()
		p.failAt(p.here(), "expected expression after 'else', but statement is given")
	}
	p.enter()
	orelse := p.expression()
	p.leave()
	return &IfExp{p.from(start), test, body, orelse}
}

func (p *parser) lambda() Expr {
	p.enter()
	start := p.next().Span
	args := p.parameters(tColon)
	p.expect(tColon)
	if f := p.openField; f.depth == p.tokens[p.pos-1].depth && f.name != "" {
		p.failAt(p.from(start), "%s: lambda expressions are not allowed without parentheses", f.name)
	}
	body := p.expression()
	p.leave()
	return &Lambda{p.from(start), args, body}
}

func (p *parser) disjunction() Expr { return p.boolean(tOr, Or, p.conjunction) }

func (p *parser) conjunction() Expr { return p.boolean(tAnd, And, p.inversion) }

func (p *parser) boolean(k kind, op BoolOperator, operand func() Expr) Expr {
	start := p.pos
	x := operand()
	if p.kind != k {
		return x
	}
	values := append(make([]Expr, 0, 2), x)
	for p.accept(k) {
		values = append(values, operand())
	}
	return &BoolOp{p.from(p.tokens[start].Span), op, values}
}

func (p *parser) inversion() Expr {
	if p.kind == tNot {
		return p.unary(Not, p.inversion)
	}
	start := p.pos
	x := p.bitwiseOr()
	var ops []CmpOp
	var operands []Expr
	for {
		op, ok := p.comparisonOperator()
		if !ok {
			break
		}
		ops, operands = append(ops, op), append(operands, p.bitwiseOr())
	}
	if ops == nil {
		return x
	}
	return &Compare{p.from(p.tokens[start].Span), x, ops, operands}
}

func (p *parser) comparisonOperator() (CmpOp, bool) {
	switch k := p.kind; {
	case k == tNotEq && p.BarryAsFLUFL:
		p.fail("with Barry as BDFL, use '<>' instead of '!='")
	case k == tDiamond && p.BarryAsFLUFL:
		p.next()
		return NotEq, true
	case k == tDiamond:
		p.failAt(p.here(), "invalid syntax.  Maybe you meant '!=' instead of '<>'?")
	case tEq <= k && k <= tGtE:
		p.next()
		return CmpOp(k - tEq), true
	case p.accept(tIn):
		return In, true
	case p.accept(tIs):
		if p.accept(tNot) {
			return IsNot, true
		}
		return Is, true
	case k == tNot:
		p.next()
		p.expect(tIn)
		return NotIn, true
	}
	return 0, false
}

// precedence orders the operators that associate to the left.
var precedence = [256]uint8{
	tPipe: 1, tCaret: 2, tAmp: 3, tLShift: 4, tRShift: 4, tPlus: 5, tMinus: 5,
	tStar: 6, tSlash: 6, tSlashSlash: 6, tPercent: 6, tAt: 6,
}

func (p *parser) bitwiseOr() Expr { return p.binary(0) }

// binary parses operators that bind more tightly than the given precedence.
func (p *parser) binary(above uint8) Expr {
	start, outer := p.pos, p.startChain()
	x := p.factor()
	for precedence[p.kind] > above {
		k := p.next().kind
		if precedence[k] >= precedence[tPlus] {
			p.rejectNot()
		}
		y := p.binary(precedence[k])
		x = &BinOp{p.from(p.tokens[start].Span), x, Operator(k - tPlus), y}
		p.addLink()
	}
	p.endChain(outer)
	return x
}

func (p *parser) rejectNot() {
	if p.kind == tNot {
		p.diagnose(p.pos, func() {
			p.failAt(p.inversion().Pos(), "'not' after an operator must be parenthesized")
		})
	}
}

func (p *parser) unary(op UnaryOperator, operand func() Expr) Expr {
	p.enter()
	start := p.next().Span
	if op != Not {
		p.rejectNot()
	}
	x := operand()
	p.leave()
	return &UnaryOp{p.from(start), op, x}
}

func (p *parser) factor() Expr {
	start := p.here()
	var x Expr
	switch p.kind {
	case tPlus:
		return p.unary(UAdd, p.factor)
	case tMinus:
		return p.unary(USub, p.factor)
	case tTilde:
		return p.unary(Invert, p.factor)
	case tAwait:
		p.next()
		x = p.primary()
		x = &Await{p.from(start), x}
	default:
		x = p.primary()
	}
	if !p.accept(tStarStar) {
		return x
	}
	p.enter()
	y := p.factor()
	p.leave()
	return &BinOp{p.from(start), x, Pow, y}
}

func (p *parser) primary() Expr {
	start, outer := p.here(), p.startChain()
	x := p.atom()
	for ; ; p.addLink() {
		switch p.kind {
		case tDot:
			p.next()
			attr := p.identifier()
			x = &Attribute{p.from(start), x, attr, Load}
		case tLParen:
			args, keywords := p.arguments(true)
			x = &Call{p.from(start), x, args, keywords}
		case tLBracket:
			p.next()
			index := p.commaList(p.slice, func(k kind) bool { return k != tRBracket })
			if _, ok := index.(*Starred); ok {
				index = &Tuple{index.Pos(), []Expr{index}, Load}
			}
			p.expect(tRBracket)
			x = &Subscript{p.from(start), x, index, Load}
		default:
			p.endChain(outer)
			return x
		}
	}
}

func (p *parser) slice() Expr {
	if p.kind == tStar {
		return p.unpackedArgument()
	}
	start := p.here()
	var lower Expr
	if p.kind != tColon {
		named := p.kind == tName && p.peek() == tWalrus
		if lower = p.namedExpression(); named || p.kind != tColon {
			return lower
		}
	}
	p.next()
	s := &Slice{Lower: lower, Upper: p.optionalExpression()}
	if p.accept(tColon) {
		s.Step = p.optionalExpression()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) optionalExpression() Expr {
	if p.kind.startsExpression() {
		return p.expression()
	}
	return nil
}

// expressionAfter parses an expression if a token introduces one.
func (p *parser) expressionAfter(k kind) Expr {
	if p.accept(k) {
		return p.expression()
	}
	return nil
}

func (p *parser) atom() Expr {
	switch p.kind {
	case tName:
		return p.name(Load)
	case tNumber:
		return p.number()
	case tString, tFStringStart, tTStringStart:
		return p.strings()
	case tTrue, tFalse:
		t := p.next()
		return &Constant{Span: t.Span, Value: t.kind == tTrue}
	case tNone:
		return &Constant{Span: p.next().Span}
	case tEllipsis:
		return &Constant{Span: p.next().Span, Value: Ellipsis{}}
	case tLParen:
		return p.parenthesized()
	case tLBracket:
		return p.list()
	case tLBrace:
		return p.dictOrSet()
	}
	p.statementBeforeIf()
	panic(noMatch{p.pos})
}
