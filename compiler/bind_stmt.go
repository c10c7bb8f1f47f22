package compiler

import (
	"strings"

	"github.com/krait-lang/krait/syntax"
)

// The binder records what each scope does with each name. It visits nodes in
// the order of their evaluation, which fixes the order of a frame's variables.
type binder struct {
	*compilation
	scope *scope
	place
}

// A place is what surrounds a node within its scope.
type place struct {
	conditional   bool // inside a compound statement
	inFinally     bool // a return would leave a finally clause
	breaksFinally bool // so would a break or a continue
	inIterable    bool // inside the iterable of a comprehension
	inTarget      bool // inside the target of a comprehension
}

// enter runs visit in a new scope, which is kept under key.
func (b *binder) enter(key scopeKey, kind scopeKind, name string, line int32, visit func(s *scope)) {
	s := newScope(kind, name, b.scope)
	s.line = line
	b.scopes[key] = s
	b.scope.children = append(b.scope.children, s)
	b.within(s, func() { visit(s) })
}

func (b *binder) within(s *scope, visit func()) {
	outerScope, outerPlace := b.scope, b.place
	b.scope, b.place = s, place{inIterable: b.inIterable}
	visit()
	b.scope, b.place = outerScope, outerPlace
}

// note records a use or a binding of a name in the current scope.
func (b *binder) note(at syntax.Span, name string, flags symbolFlags) *symbol {
	if flags&bound != 0 {
		b.checkAssignable(at, name, flags&deleted != 0)
	}
	sym := b.scope.symbol(b.scope.mangle(name))
	switch {
	case sym.flags&flags&parameter != 0:
		b.errorf(at, "duplicate argument '%s' in function definition", name)
	case sym.flags&flags&typeParameter != 0:
		b.errorf(at, "duplicate type parameter '%s'", name)
	case b.inTarget && flags&assigned != 0:
		if sym.flags&walrusTarget != 0 {
			b.errorf(at, "comprehension inner loop cannot rebind assignment expression target '%s'", name)
		}
		flags |= iterationVariable
	}
	sym.flags |= flags
	return sym
}

func (b *binder) checkAssignable(at syntax.Span, name string, deleting bool) {
	switch {
	case name != "__debug__":
	case deleting:
		b.errorf(at, "cannot delete __debug__")
	default:
		b.errorf(at, "cannot assign to __debug__")
	}
}

func (b *binder) module(body []syntax.Stmt) {
	for _, s := range body[:b.futureEnd] {
		if s, ok := s.(*syntax.ImportFrom); ok {
			b.aliases(s.Names)
		}
	}
	b.stmts(body[b.futureEnd:])
}

func (b *binder) stmts(list []syntax.Stmt) {
	for _, s := range list {
		b.stmt(s)
	}
}

// suite visits a clause of a compound statement.
func (b *binder) suite(list []syntax.Stmt) {
	outer := b.place
	b.conditional = true
	b.stmts(list)
	b.place = outer
}

func (b *binder) loop(body, orelse []syntax.Stmt) {
	outer := b.place
	b.breaksFinally = false
	b.suite(body)
	b.place = outer
	b.suite(orelse)
}

func (b *binder) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		b.expr(s.Value)
	case *syntax.Assign:
		b.expr(s.Value)
		b.exprs(s.Targets)
	case *syntax.AugAssign:
		if target, ok := s.Target.(*syntax.Attribute); ok {
			b.checkAssignable(target.Span, target.Attr, false)
			b.expr(target.Value)
		} else {
			b.expr(s.Target)
		}
		b.expr(s.Value)
	case *syntax.AnnAssign:
		b.annAssign(s)
	case *syntax.Delete:
		b.exprs(s.Targets)
	case *syntax.Return:
		b.expr(s.Value)
		b.checkLeavesFinally(s.Span, "return", b.inFinally)
	case *syntax.Break:
		b.checkLeavesFinally(s.Span, "break", b.breaksFinally)
	case *syntax.Continue:
		b.checkLeavesFinally(s.Span, "continue", b.breaksFinally)
	case *syntax.If:
		b.expr(s.Test)
		b.suite(s.Body)
		b.suite(s.Orelse)
	case *syntax.While:
		b.expr(s.Test)
		b.loop(s.Body, s.Orelse)
	case *syntax.For:
		b.expr(s.Iter)
		b.expr(s.Target)
		b.loop(s.Body, s.Orelse)
	case *syntax.AsyncFor:
		b.requireAsync(s.Span, "'async for' outside async function")
		b.stmt((*syntax.For)(s))
	case *syntax.With:
		for _, item := range s.Items {
			b.expr(item.ContextExpr)
			b.expr(item.OptionalVars)
		}
		b.suite(s.Body)
	case *syntax.AsyncWith:
		b.requireAsync(s.Span, "'async with' outside async function")
		b.stmt((*syntax.With)(s))
	case *syntax.Try:
		b.try(s)
	case *syntax.TryStar:
		b.try((*syntax.Try)(s))
	case *syntax.Raise:
		b.expr(s.Exc)
		b.expr(s.Cause)
	case *syntax.Assert:
		b.checkAssertion(s)
		b.expr(s.Test)
		b.expr(s.Msg)
	case *syntax.Match:
		b.expr(s.Subject)
		for _, c := range s.Cases {
			b.pattern(c.Pattern)
			b.expr(c.Guard)
			b.suite(c.Body)
		}
	case *syntax.Import:
		b.aliases(s.Names)
	case *syntax.ImportFrom:
		if isFutureImport(s) {
			b.errorf(s.Span, "from __future__ imports must occur at the beginning of the file")
		}
		b.aliases(s.Names)
	case *syntax.Global:
		b.declare(s.Span, s.Names, "global", declaredGlobal)
	case *syntax.Nonlocal:
		b.declare(s.Span, s.Names, "nonlocal", declaredNonlocal)
	case *syntax.FunctionDef:
		b.functionDef(s, false)
	case *syntax.AsyncFunctionDef:
		b.functionDef((*syntax.FunctionDef)(s), true)
	case *syntax.ClassDef:
		b.classDef(s)
	case *syntax.TypeAlias:
		b.typeAlias(s)
	}
}

func (b *binder) try(s *syntax.Try) {
	b.suite(s.Body)
	b.suite(s.Orelse)
	for i, h := range s.Handlers {
		if h.Type == nil && i < len(s.Handlers)-1 {
			b.errorf(h.Span, "default 'except:' must be last")
		}
		b.expr(h.Type)
		if h.Name != "" {
			b.note(h.Span, h.Name, assigned).flags |= deleted
		}
		b.suite(h.Body)
	}
	outer := b.place
	b.inFinally, b.breaksFinally = true, true
	b.suite(s.Finalbody)
	b.place = outer
}

// allowsTopLevelAwait reports whether the current scope is a module that may await.
func (b *binder) allowsTopLevelAwait() bool { return b.TopLevelAwait && b.scope.kind == moduleScope }

func (b *binder) requireAsync(at syntax.Span, message string) {
	if !b.scope.isAsyncDef && !b.allowsTopLevelAwait() {
		b.errorf(at, "%s", message)
	}
	b.scope.coroutine = true
}

// importedName returns the name that an import binds.
func importedName(a *syntax.Alias) string {
	if a.Asname != "" {
		return a.Asname
	}
	first, _, _ := strings.Cut(a.Name, ".")
	return first
}

func (b *binder) aliases(list []*syntax.Alias) {
	for _, a := range list {
		if a.Name != "*" {
			b.note(a.Span, importedName(a), imported)
		} else if b.scope.kind != moduleScope {
			b.errorf(a.Span, "import * only allowed at module level")
		}
	}
}

func (b *binder) declare(at syntax.Span, names []string, keyword string, flag symbolFlags) {
	for _, name := range names {
		sym := b.note(at, name, flag)
		switch {
		case sym.flags&parameter != 0:
			b.errorf(at, "name '%s' is parameter and %s", name, keyword)
		case sym.flags&used != 0:
			b.errorf(at, "name '%s' is used prior to %s declaration", name, keyword)
		case sym.flags&annotated != 0:
			b.errorf(at, "annotated name '%s' can't be %s", name, keyword)
		case sym.flags&assigned != 0:
			b.errorf(at, "name '%s' is assigned to before %s declaration", name, keyword)
		}
		if sym.declared.Line == 0 {
			sym.declared = at
		}
		if flag == declaredGlobal {
			// The module itself then bypasses its locals mapping for this name.
			b.scope.module().symbol(sym.name).flags |= declaredGlobal
		}
	}
}

func (s *scope) module() *scope {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (b *binder) pattern(p syntax.Pattern) {
	captured := ""
	switch p := p.(type) {
	case *syntax.MatchValue:
		b.expr(p.Value)
	case *syntax.MatchStar:
		captured = p.Name
	case *syntax.MatchAs:
		captured = p.Name
	case *syntax.MatchMapping:
		b.exprs(p.Keys)
		captured = p.Rest
	case *syntax.MatchClass:
		b.expr(p.Cls)
		for i, name := range p.KwdAttrs {
			b.checkAssignable(p.KwdPatterns[i].Pos(), name, false)
		}
	}
	for _, sub := range subpatterns(p) {
		b.pattern(sub)
	}
	if captured != "" {
		b.note(p.Pos(), captured, assigned)
	}
}
