package syntax

// This file holds what runs only for invalid source: speculation, the choice
// between competing errors, and the diagnoses that look past the point of
// failure. A diagnosis panics if it recognises the mistake. Otherwise it
// returns with the parser where it was.

import "strings"

// attempt runs a rule and returns its failure, if any, after rewinding.
func (p *parser) attempt(rule func()) (failure any) {
	pos, depth, quiet, warnings := p.pos, p.depth, p.quiet, len(p.warnings)
	defer func() {
		switch failure = recover(); failure.(type) {
		case nil:
		case noMatch, *Error:
			p.furthest = max(p.furthest, p.pos)
			p.seek(pos)
			p.depth, p.quiet, p.warnings = depth, quiet, p.warnings[:warnings]
		default:
			panic(failure)
		}
	}()
	rule()
	return nil
}

// try reports whether a rule matches. A mistake that it can name is still fatal.
func (p *parser) try(rule func()) bool {
	failure := p.attempt(rule)
	if err, named := failure.(*Error); named && !p.quiet {
		panic(err)
	}
	return failure == nil
}

// quietly runs f with diagnoses off.
func (p *parser) quietly(f func()) {
	quiet := p.quiet
	p.quiet = true
	f()
	p.quiet = quiet
}

// longest returns the longest expression here that a rule matches, or nil.
// So it finds "a" in "a + )".
func (p *parser) longest(rule func() Expr) (x Expr) {
	start, furthest := p.pos, p.furthest
	parse := func() { x = rule() }
	p.furthest = start
	ok := p.try(parse)
	failed := p.furthest
	p.furthest = max(p.furthest, furthest)
	if ok || failed == start {
		return x
	}
	depth := uint8(0)
	if start > 0 {
		depth = p.tokens[start-1].depth
	}
	for end := failed; end > start && !ok; end-- {
		if t := &p.tokens[end]; p.tokens[end-1].depth == depth {
			k := t.kind
			t.kind = tEOF
			p.quietly(func() { ok = p.try(parse) })
			t.kind = k
			p.seek(p.pos)
		}
	}
	return x
}

const anyToken = tEOF

// explained parses an expression that a given token must follow. Failing that,
// it lets a diagnosis see the longest match, which may be nil.
func (p *parser) explained(rule func() Expr, follower kind, diagnosis func(Expr)) (x Expr) {
	if p.quiet {
		return rule()
	}
	failure := p.attempt(func() {
		x = rule()
		p.require(follower == anyToken || p.kind == follower)
	})
	if failure == nil {
		return x
	}
	if _, named := failure.(*Error); !named {
		p.diagnose(p.pos, func() {
			p.quietly(func() { x = p.longest(rule) })
			diagnosis(x)
		})
	}
	panic(failure)
}

// diagnose runs f, which may read on from a token, and then rewinds.
func (p *parser) diagnose(from int, f func()) {
	if p.quiet {
		return
	}
	pos := p.pos
	p.furthest = max(p.furthest, pos)
	p.seek(from)
	p.try(f)
	p.furthest = max(p.furthest, p.pos)
	p.seek(pos)
}

// lastRead returns the furthest token that the parser has looked at.
func (p *parser) lastRead() *token { return &p.tokens[max(p.pos, p.furthest)] }

// spanOf returns the span by which errors show a token. Those without text
// have only a starting point.
func (p *parser) spanOf(t *token) Span {
	switch t.kind {
	case tIndent, tDedent, tEOF:
		if int(t.start) == len(p.text) {
			line := p.lastLine()
			return Span{line, int32(len(SourceLine(p.text, int(line)))) - 1, line, -2}
		}
		return Span{t.Line, t.EndCol - 1, t.Line, -2}
	}
	return t.Span
}

// fail reports a mistake at the last token read.
func (p *parser) fail(format string, args ...any) { p.failAt(p.spanOf(p.lastRead()), format, args...) }

// failFrom reports a mistake that runs from a start to the last token read.
func (p *parser) failFrom(start Span, format string, args ...any) {
	at := start.to(p.lastRead().Span)
	at.EndCol--
	p.failAt(at, format, args...)
}

// chooseError decides between the parser's failure and the scanner's.
func (p *parser) chooseError(failure any) *Error {
	var err *Error
	last, fault := p.lastRead(), p.scanner.fault
	switch failure := failure.(type) {
	case *Error:
		err = failure
	case noMatch:
		t := &p.tokens[failure.at]
		err = p.errorAt(p.spanOf(t), "invalid syntax")
		switch {
		case t.kind == tIndent:
			err.Kind, err.Msg = IndentationError, "unexpected indent"
			return err
		case t.kind == tDedent && last.kind != tError:
			err.Kind, err.Msg = IndentationError, "unexpected unindent"
			fault = nil
		case t.kind == tEOF:
			err.Offset, err.EndOffset = 0, 0
		}
	default:
		panic(failure)
	}
	switch brackets := p.scanner.brackets; {
	case fault == nil || err.Kind >= MemoryError:
	case last.kind == tError:
		return fault.Error
	case p.scanner.fstring != nil:
		// A mistake in a replacement field throws the scanner off.
	case !fault.structural:
		return fault.Error
	case len(brackets) > 0 && p.tokens[brackets[len(brackets)-1]].Line < last.Line:
		err = p.scanner.unclosedBracket()
		err.Incomplete = false
		return err
	}
	err.Incomplete = int(last.start) == len(p.text)
	return err
}

// describe returns what error messages call an expression.
func describe(x Expr) string {
	switch x := x.(type) {
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *Name:
		return "name"
	case *List:
		return "list"
	case *Tuple:
		return "tuple"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *GeneratorExp:
		return "generator expression"
	case *Yield, *YieldFrom:
		return "yield expression"
	case *Await:
		return "await expression"
	case *ListComp:
		return "list comprehension"
	case *SetComp:
		return "set comprehension"
	case *DictComp:
		return "dict comprehension"
	case *Dict:
		return "dict literal"
	case *Set:
		return "set display"
	case *JoinedStr:
		return "f-string expression"
	case *TemplateStr:
		return "t-string expression"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *NamedExpr:
		return "named expression"
	case *Constant:
		switch x.Value {
		case nil:
			return "None"
		case true:
			return "True"
		case false:
			return "False"
		case Ellipsis{}:
			return "ellipsis"
		}
		return "literal"
	}
	return "expression"
}

func isLegacyStatement(x Expr) bool {
	n, ok := x.(*Name)
	return ok && (n.ID == "print" || n.ID == "exec")
}

// adjacentExpressions diagnoses x, which starts at a token and is directly
// followed by another expression.
func (p *parser) adjacentExpressions(start int, x Expr) {
	first := &p.tokens[start]
	if first.kind == tString && p.pos == start+1 {
		p.diagnose(p.pos, p.textBetweenStrings)
	}
	softKeyword := false
	if first.kind == tName {
		for _, word := range [...]string{"_", "case", "match", "type"} {
			softKeyword = softKeyword || word == p.textOf(first)
		}
	}
	if !softKeyword && (first.kind != tName || p.tokens[start+1].kind != tString) {
		p.diagnose(p.pos, func() {
			var y Expr
			p.quietly(func() { y = p.longest(p.expression) })
			if y != nil && !isLegacyStatement(x) && p.tokens[p.pos-1].depth > 0 {
				p.failAt(x.Pos().to(y.Pos()), "invalid syntax. Perhaps you forgot a comma?")
			}
		})
	}
	if first.kind == tName && p.tokens[start+1].kind != tLParen {
		p.diagnose(start, p.legacyStatement)
	}
}

// legacyStatement diagnoses the print and exec statements of Python 2.
func (p *parser) legacyStatement() {
	p.enter()
	name := p.name(Load)
	if args := p.longest(p.starExpressions); args != nil && isLegacyStatement(name) {
		p.failAt(name.to(args.Pos()), "Missing parentheses in call to '%[1]s'. Did you mean %[1]s(...)?", name.ID)
	}
	p.leave()
}

// textBetweenStrings diagnoses quotes inside a string, as in "say "hi" twice".
func (p *parser) textBetweenStrings() {
	var first, last Expr
	p.quietly(func() {
		for p.kind != tString {
			last = p.longest(p.expression)
			p.require(last != nil)
			if first == nil {
				first = last
			}
		}
	})
	p.failAt(first.Pos().to(last.Pos()), "invalid syntax. Is this intended to be part of the string?")
}

const meantComparison = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"

// misplacedAssignment diagnoses x, which starts at a token and is followed by
// = or := where neither can be.
func (p *parser) misplacedAssignment(start int, x Expr) {
	if p.tokens[start+1].kind == tWalrus && p.tokens[start].kind == tName {
		return
	}
	p.diagnose(p.pos, func() {
		if p.next().kind == tWalrus {
			p.require(p.longest(p.expression) != nil)
			p.failAt(x.Pos(), "cannot use assignment expressions with %s", describe(x))
		}
		equals := p.pos - 1
		value := p.longest(p.bitwiseOr)
		p.require(value != nil && p.kind != tAssign && p.kind != tWalrus)
		if _, ok := x.(*Name); ok && equals == start+1 {
			p.failAt(x.Pos().to(value.Pos()), meantComparison)
		}
		p.seek(start)
		opener := p.here()
		switch first := p.atom().(type) {
		case *List, *Tuple, *GeneratorExp:
			p.require(first.Pos().Col != opener.Col)
		case *Constant:
			p.require(!strings.Contains("None True False", describe(first)))
		}
		p.seek(start)
		p.bitwiseOr()
		p.require(p.pos == equals)
		p.failAt(x.Pos(), "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(x))
	})
}

// statementAsExpression diagnoses a statement whose start would be a mistake
// even where an assignment expression is allowed.
func (p *parser) statementAsExpression(start int) {
	p.diagnose(start, func() { p.commaList(p.starNamedExpression, kind.startsStarExpression) })
}

// statementBeforeIf diagnoses "pass if x else y".
func (p *parser) statementBeforeIf() {
	if k := p.kind; k != tPass && k != tBreak && k != tContinue || p.peek() != tIf {
		return
	}
	p.diagnose(p.pos, func() {
		keyword := p.next()
		p.next()
		p.disjunction()
		p.expect(tElse)
		p.simpleStatement()
		p.failAt(keyword.Span, "expected expression before 'if', but statement is given")
	})
}

// moreTelling picks between the failures of two readings of the same tokens.
func moreTelling(a, b any) any {
	x, aPlain := a.(noMatch)
	y, bPlain := b.(noMatch)
	if aPlain && (!bPlain || y.at > x.at) {
		return b
	}
	return a
}
