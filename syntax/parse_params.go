package syntax

// parameters parses those of a function, which end at tRParen, or those of a
// lambda, which end at tColon and have no annotations.
func (p *parser) parameters(closer kind) *Arguments {
	a := &Arguments{}
	star := false
	for p.kind != closer {
		if a.Kwarg != nil {
			if k := p.kind; k == tName || k == tStar || k == tStarStar || k == tSlash {
				p.failAt(p.parameterSpan(closer), "arguments cannot follow var-keyword argument")
			}
			break
		}
		switch p.kind {
		case tSlash:
			p.slash(a, star)
		case tStar:
			p.varPositional(a, closer, star)
			star = true
		case tStarStar:
			p.next()
			if a.Kwarg = p.parameter(closer, p.expression); p.kind == tAssign {
				p.failAt(p.here(), "var-keyword argument cannot have default value")
			}
		case tLParen:
			if !star && a.Defaults == nil && a.Posonlyargs == nil {
				p.diagnose(p.pos, func() { p.parenthesizedParameters(closer) })
			}
			p.require(false)
		default:
			p.namedParameter(a, closer, star)
		}
		if !p.accept(tComma) {
			break
		}
	}
	return a
}

// parameterSpan returns the span of the parameter or marker that comes next.
func (p *parser) parameterSpan(closer kind) Span {
	if p.kind == tName {
		return p.parameter(closer, p.expression).Span
	}
	return p.here()
}

func (p *parser) parameter(closer kind, annotation func() Expr) *Arg {
	start := p.here()
	arg := &Arg{Arg: p.identifier()}
	if closer != tColon && p.accept(tColon) {
		arg.Annotation = annotation()
	}
	arg.Span = p.from(start)
	return arg
}

func (p *parser) namedParameter(a *Arguments, closer kind, keywordOnly bool) {
	arg := p.parameter(closer, p.expression)
	if p.kind == tAssign && (p.peek() == tComma || p.peek() == tRParen) {
		p.failAt(p.here(), "expected default value expression")
	}
	value := p.expressionAfter(tAssign)
	switch {
	case keywordOnly:
		a.Kwonlyargs, a.KwDefaults = append(a.Kwonlyargs, arg), append(a.KwDefaults, value)
		return
	case value != nil:
		a.Defaults = append(a.Defaults, value)
	case a.Defaults != nil && (p.kind == tComma || p.kind == closer):
		p.failAt(arg.Span, "parameter without a default follows parameter with a default")
	}
	a.Args = append(a.Args, arg)
}

func (p *parser) slash(a *Arguments, afterStar bool) {
	switch {
	case afterStar:
		p.failAt(p.here(), "/ must be ahead of *")
	case a.Posonlyargs != nil:
		p.failAt(p.here(), "/ may appear only once")
	case a.Args == nil && p.peek() == tComma:
		p.failAt(p.here(), "at least one argument must precede /")
	}
	p.require(a.Args != nil)
	if p.next(); p.kind == tStar {
		p.failAt(p.here(), "expected comma between / and *")
	}
	a.Posonlyargs, a.Args = a.Args, nil
}

func (p *parser) varPositional(a *Arguments, closer kind, again bool) {
	if again {
		p.require(p.peek() == tName || p.peek() == tComma)
		p.failAt(p.here(), "* argument may appear only once")
	}
	star := p.next().Span
	switch {
	case p.kind == closer || p.kind == tComma && (p.peek() == closer || p.peek() == tStarStar):
		if p.accept(tComma); closer == tColon {
			star = p.here()
		}
		p.failAt(star, "named arguments must follow bare *")
	case p.kind != tComma:
		if a.Vararg = p.parameter(closer, p.starExpression); p.kind == tAssign && !isStarred(a.Vararg.Annotation) {
			p.failAt(p.here(), "var-positional argument cannot have default value")
		}
	}
}

// parenthesizedParameters diagnoses the tuple parameters of Python 2.
func (p *parser) parenthesizedParameters(closer kind) {
	start := p.next().Span
	for p.parameter(closer, p.expression); p.accept(tComma) && p.kind == tName; {
		p.parameter(closer, p.expression)
	}
	p.expect(tRParen)
	if closer == tColon {
		p.failAt(p.from(start), "Lambda expression parameters cannot be parenthesized")
	}
	p.failAt(p.from(start), "Function parameters cannot be parenthesized")
}

// typeParameters parses an optional list of type parameters.
func (p *parser) typeParameters() []TypeParam {
	if !p.accept(tLBracket) {
		return nil
	}
	if p.kind == tRBracket {
		p.failFrom(p.here(), "Type parameter list cannot be empty")
	}
	params := []TypeParam{p.typeParameter()}
	for p.accept(tComma) && p.kind != tRBracket {
		params = append(params, p.typeParameter())
	}
	p.expect(tRBracket)
	return params
}

func (p *parser) typeParameter() TypeParam {
	start := p.here()
	switch {
	case p.accept(tStar):
		v := &TypeVarTuple{Name: p.identifier()}
		if p.rejectBound("TypeVarTuple"); p.accept(tAssign) {
			v.DefaultValue = p.starExpression()
		}
		v.Span = p.from(start)
		return v
	case p.accept(tStarStar):
		v := &ParamSpec{Name: p.identifier()}
		p.rejectBound("ParamSpec")
		v.DefaultValue = p.expressionAfter(tAssign)
		v.Span = p.from(start)
		return v
	}
	v := &TypeVar{Name: p.identifier(), Bound: p.expressionAfter(tColon), DefaultValue: p.expressionAfter(tAssign)}
	v.Span = p.from(start)
	return v
}

func (p *parser) rejectBound(class string) {
	if p.kind != tColon {
		return
	}
	p.diagnose(p.pos, func() {
		colon := p.next().Span
		if _, ok := p.expression().(*Tuple); ok {
			p.failFrom(colon, "cannot use constraints with %s", class)
		}
		p.failFrom(colon, "cannot use bound with %s", class)
	})
}

func isStarred(e Expr) bool {
	_, ok := e.(*Starred)
	return ok
}
