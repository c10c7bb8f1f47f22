package syntax

// makeTarget turns an expression into the target of an assignment or a del.
// It returns the first part that cannot be one, or nil.
func makeTarget(x Expr, ctx Context) (invalid Expr) {
	var elts []Expr
	switch x := x.(type) {
	case *Name:
		x.Ctx = ctx
	case *Attribute:
		x.Ctx = ctx
	case *Subscript:
		x.Ctx = ctx
	case *Tuple:
		x.Ctx, elts = ctx, x.Elts
	case *List:
		x.Ctx, elts = ctx, x.Elts
	case *Starred:
		if ctx == Del {
			return x
		}
		x.Ctx = ctx
		return makeTarget(x.Value, ctx)
	default:
		return x
	}
	for _, elt := range elts {
		if invalid := makeTarget(elt, ctx); invalid != nil {
			return invalid
		}
	}
	return nil
}

// isSingleTarget reports whether x may be annotated or updated in place.
func isSingleTarget(x Expr) bool {
	switch x.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

func (p *parser) storeTo(x Expr) Expr {
	if invalid := makeTarget(x, Store); invalid != nil {
		p.failAt(invalid.Pos(), "cannot assign to %s", describe(invalid))
	}
	return x
}

// targetItem parses an expression that stops short of "in".
func (p *parser) targetItem() Expr {
	if p.kind == tStar {
		return p.starred(p.bitwiseOr)
	}
	return p.bitwiseOr()
}

// loopTarget parses what follows "for", up to and including "in".
func (p *parser) loopTarget(inComprehension bool) Expr {
	start := p.pos
	if p.kind == tNot || p.kind == tLambda {
		p.diagnose(start, p.badLoopTarget)
	}
	x := p.commaList(p.targetItem, kind.startsStarExpression)
	if p.kind != tIn {
		if inComprehension && p.tokens[start].kind != tStar {
			p.fail("'in' expected after for-loop variables")
		}
		p.diagnose(start, p.badLoopTarget)
	}
	p.expect(tIn)
	return p.storeTo(x)
}

// badLoopTarget looks for an invalid target in "x in y" read as an expression.
func (p *parser) badLoopTarget() {
	x := p.longest(p.starExpressions)
	p.require(x != nil)
	items := []Expr{x}
	if t, ok := x.(*Tuple); ok {
		items = t.Elts
	}
	for _, item := range items {
		if c, ok := item.(*Compare); !ok {
			p.storeTo(item)
		} else if c.Ops[0] == In {
			p.storeTo(c.Left)
		}
	}
}
