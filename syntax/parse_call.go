package syntax

import "slices"

// arguments parses the parenthesized arguments of a call or, with no lone
// generator expression allowed, the bases of a class.
func (p *parser) arguments(isCall bool) (args []Expr, keywords []*Keyword) {
	open := p.next().Span
	misplaced := "" // the complaint about a positional argument that came too late
	for p.kind != tRParen {
		switch {
		case p.kind == tStarStar:
			keywords = append(keywords, p.unpackedKeywords())
		case p.kind == tName && p.peek() == tAssign:
			keywords = append(keywords, p.keywordArgument())
		case p.kind == tStar:
			if unpacksKeywords(keywords) {
				p.diagnose(p.pos-1, p.lateUnpacking)
				p.require(false)
			}
			args = append(args, p.unpackedArgument())
			if p.atComprehension() && len(args) == 1 && keywords == nil {
				p.comprehension(args[0], true, tRParen)
			}
		default:
			start := p.pos
			x := p.assignmentExpression()
			if p.kind == tAssign {
				p.badKeyword(start, x)
			}
			if p.atComprehension() {
				return []Expr{p.generatorArgument(open, x, isCall, args == nil && keywords == nil)}, nil
			}
			if keywords != nil && misplaced == "" {
				if misplaced = "positional argument follows keyword argument"; unpacksKeywords(keywords) {
					misplaced += " unpacking"
				}
			}
			args = append(args, x)
		}
		if !p.accept(tComma) {
			break
		}
	}
	if misplaced != "" {
		p.fail("%s", misplaced)
	}
	p.expect(tRParen)
	return args, keywords
}

func unpacksKeywords(keywords []*Keyword) bool {
	return slices.ContainsFunc(keywords, func(k *Keyword) bool { return k.Arg == "" })
}

// lateUnpacking diagnoses ", *args" after "**kwargs".
func (p *parser) lateUnpacking() {
	comma := p.here()
	for p.accept(tComma) && p.kind == tStar {
		p.unpackedArgument()
	}
	p.failFrom(comma, "iterable argument unpacking follows keyword argument unpacking")
}

// badKeyword rejects x, which starts at a token, as the name of an argument.
func (p *parser) badKeyword(start int, x Expr) {
	if k := p.tokens[start].kind; p.pos == start+1 && (k == tTrue || k == tFalse || k == tNone) {
		p.failAt(x.Pos().to(p.here()), "cannot assign to %s", describe(x))
	}
	p.failAt(x.Pos().to(p.here()), `expression cannot contain assignment, perhaps you meant "=="?`)
}

// generatorArgument parses a generator expression that borrows the
// parentheses of a call.
func (p *parser) generatorArgument(open Span, elt Expr, isCall, first bool) Expr {
	from := p.pos
	generators := p.generators()
	if !first || p.kind == tComma {
		last := generators[len(generators)-1]
		end := last.Iter
		if n := len(last.Ifs); n > 0 {
			end = last.Ifs[n-1]
		}
		if p.kind == tComma {
			// An unclosed bracket, which only reading on can reveal, is the likelier mistake.
			p.diagnose(p.pos+1, func() { p.commaList(p.starExpression, kind.startsStarExpression) })
		}
		p.failAt(elt.Pos().to(end.Pos()), "Generator expression must be parenthesized")
	}
	if !isCall {
		panic(noMatch{from})
	}
	p.expect(tRParen)
	return &GeneratorExp{p.from(open), elt, generators}
}

func (p *parser) keywordArgument() *Keyword {
	start := p.here()
	name := p.identifier()
	head := start.to(p.next().Span)
	if p.kind == tComma || p.kind == tRParen {
		p.failAt(head, "expected argument value expression")
	}
	value := p.expression()
	if p.atComprehension() {
		p.diagnose(p.pos, func() {
			p.generators()
			p.failAt(head, meantComparison)
		})
	}
	return &Keyword{p.from(start), name, value}
}

func (p *parser) unpackedKeywords() *Keyword {
	start := p.next().Span
	value := p.expression()
	p.rejectAssignedUnpacking(start, "keyword")
	return &Keyword{Span: p.from(start), Value: value}
}

func (p *parser) unpackedArgument() Expr {
	x := p.starred(func() Expr {
		return p.explained(p.expression, anyToken, func(prefix Expr) {
			if prefix == nil {
				p.fail("Invalid star expression")
			}
		})
	})
	p.rejectAssignedUnpacking(x.Pos(), "iterable")
	return x
}

func (p *parser) rejectAssignedUnpacking(start Span, what string) {
	if p.kind == tAssign {
		p.diagnose(p.pos+1, func() {
			p.failAt(start.to(p.expression().Pos()), "cannot assign to %s argument unpacking", what)
		})
	}
}
