package syntax

// The parser descends recursively over the scanner's tokens and decides by
// looking at most two tokens ahead. Only a with statement that opens with a
// parenthesis is ever parsed twice, so valid source takes linear time.
// Assignment targets are parsed as expressions and converted afterwards.
//
// A rule that cannot go on panics: with an *Error if it can name the mistake,
// and with noMatch for plain "invalid syntax". CPython names many mistakes by
// what follows them, so a rule that is about to fail may first read on
// speculatively; see diagnose.go.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Mode is the start symbol, as in the mode argument of compile.
type Mode uint8

const (
	Exec   Mode = iota // yields a *Module
	Eval               // yields an *Expression
	Single             // yields an *Interactive
)

// Options are the settings of the interpreter that affect parsing.
type Options struct {
	MaxIntDigits int  // the longest decimal literal, or 0 for no limit
	BarryAsFLUFL bool // the future feature that spells != as <>

	// DontImplyDedent makes a compound statement in Single mode incomplete
	// until a newline ends it.
	DontImplyDedent bool
}

// Parse parses src, which is text: [Decode] makes it from the bytes of a file.
// The error is an *[Error]. Warnings come in source order, also with an error.
func Parse(filename, src string, mode Mode) (Root, []Warning, error) {
	return Options{MaxIntDigits: 4300}.Parse(filename, src, mode)
}

// Parse is like the function [Parse], with other settings than Python's defaults.
func (o Options) Parse(filename, src string, mode Mode) (Root, []Warning, error) {
	if strings.IndexByte(src, 0) >= 0 {
		return nil, nil, &Error{Msg: "source code string cannot contain null bytes"}
	}
	src = unixNewlines(src)
	s := &scanner{source: newSource(filename, src)}
	s.lastLineOpen = mode != Exec && !strings.HasSuffix(src, "\n")
	s.scan()
	p := &parser{source: s.source, Options: o, scanner: s, tokens: s.tokens}
	p.seek(0)
	root, err := p.run(mode)
	slices.SortStableFunc(p.warnings, func(a, b Warning) int {
		return cmp.Or(a.Line-b.Line, a.AsError.Offset-b.AsError.Offset)
	})
	if err == nil {
		return root, p.warnings, nil
	}
	if s.lastLineOpen && err.Line == int(p.lastLine()) {
		err.Text = strings.TrimSuffix(err.Text, "\n")
	}
	p.warnings = slices.DeleteFunc(p.warnings, func(w Warning) bool { return w.Line > err.Line })
	return nil, p.warnings, err
}

// maxDepth bounds the recursion that brackets and indentation do not.
const maxDepth = 3000

type parser struct {
	*source
	Options
	scanner *scanner
	tokens  []token
	pos     int  // the index of the next token
	kind    kind // and its kind
	depth   int
	height  int // the most links on a path down the operands parsed so far; see addLink

	furthest int  // the last token that abandoned speculation looked at
	quiet    bool // speculating, with no interest in why a rule fails

	openField openField

	names []Name // unused nodes; names are half of most trees
}

// noMatch is the panic of a rule that fails at a token for no known reason.
type noMatch struct{ at int }

func (p *parser) run(mode Mode) (root Root, err *Error) {
	defer func() {
		if r := recover(); r != nil {
			err = p.chooseError(r)
		}
	}()
	switch mode {
	case Eval:
		body := p.commaList(p.expression, kind.startsExpression)
		p.accept(tNewline)
		p.require(p.kind == tEOF)
		return &Expression{body}, nil
	case Single:
		return p.interactive(), nil
	}
	var body []Stmt
	for p.kind != tEOF {
		body = p.statement(body)
	}
	return &Module{body}, nil
}

func (p *parser) interactive() Root {
	compound := p.atCompoundStatement()
	body := p.statement(nil)
	if p.kind != tEOF {
		p.require(!compound)
		end := p.tokens[p.pos-1].Span
		p.scanner.fault = nil
		p.failAt(end, "multiple statements found while compiling a single statement")
	}
	p.require(!compound || !p.DontImplyDedent || !p.scanner.lastLineOpen)
	return &Interactive{body}
}

func (p *parser) seek(pos int) { p.pos, p.kind = pos, p.tokens[pos].kind }

// next consumes a token that is known not to be the last.
func (p *parser) next() *token {
	p.seek(p.pos + 1)
	return &p.tokens[p.pos-1]
}

// peek returns the kind of the token after the next.
func (p *parser) peek() kind { return p.tokens[min(p.pos+1, len(p.tokens)-1)].kind }

func (p *parser) accept(k kind) bool {
	if p.kind != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(k kind) *token {
	p.require(p.kind == k)
	return p.next()
}

// demand is like expect, but says what is missing.
func (p *parser) demand(k kind, text string) {
	if !p.accept(k) {
		p.failAt(p.here(), "expected '%s'", text)
	}
}

func (p *parser) require(ok bool) {
	if !ok {
		panic(noMatch{p.pos})
	}
}

func (p *parser) failAt(at Span, format string, args ...any) {
	panic(p.errorAt(at, fmt.Sprintf(format, args...)))
}

func (p *parser) textOf(t *token) string { return p.text[t.start:t.end] }

// atWord reports whether the next token is the given soft keyword.
func (p *parser) atWord(word string) bool {
	return p.kind == tName && p.textOf(&p.tokens[p.pos]) == word
}

// here is the span of the next token.
func (p *parser) here() Span { return p.tokens[p.pos].Span }

// from returns the span from a start to the end of the last token consumed.
func (p *parser) from(start Span) Span { return start.to(p.tokens[p.pos-1].Span) }

func (s Span) to(end Span) Span { return Span{s.Line, s.Col, end.EndLine, end.EndCol} }

func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth {
		panic(&Error{Kind: MemoryError, Filename: p.filename, Msg: "Parser stack overflowed - Python source too complex to parse"})
	}
}

func (p *parser) leave() { p.depth-- }

// maxHeight bounds chains such as a + b + c and a.b().c, which the parser reads in a
// loop but which later passes recurse over.
const maxHeight = 200_000

// startChain comes before the first operand of a chain. Its result goes to endChain.
func (p *parser) startChain() (outer int) {
	outer, p.height = p.height, 0
	return outer
}

func (p *parser) addLink() {
	if p.height++; p.height > maxHeight {
		panic(&Error{Kind: RecursionError, Filename: p.filename, Msg: "maximum recursion depth exceeded during compilation"})
	}
}

func (p *parser) endChain(outer int) { p.height = max(p.height, outer) }

func (p *parser) identifier() string { return normalizeIdentifier(p.textOf(p.expect(tName))) }

func (p *parser) name(ctx Context) *Name {
	if len(p.names) == 0 {
		p.names = make([]Name, min(128, (len(p.tokens)-p.pos)/3+1))
	}
	n := &p.names[0]
	p.names = p.names[1:]
	n.Span, n.Ctx = p.here(), ctx
	n.ID = p.identifier()
	return n
}
