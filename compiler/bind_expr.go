package compiler

import "github.com/krait-lang/krait/syntax"

func (b *binder) exprs(list []syntax.Expr) {
	for _, e := range list {
		b.expr(e)
	}
}

// expr visits e, which may be nil.
func (b *binder) expr(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Name:
		b.name(e)
	case *syntax.Attribute:
		b.expr(e.Value)
		if e.Ctx != syntax.Load {
			b.attributeTarget(e)
		}
	case *syntax.Call:
		b.checkCallable(e.Func)
		b.expr(e.Func)
		b.arguments(e.Args, e.Keywords)
	case *syntax.BinOp:
		b.expr(e.Left)
		b.expr(e.Right)
	case *syntax.UnaryOp:
		b.expr(e.Operand)
	case *syntax.BoolOp:
		b.exprs(e.Values)
	case *syntax.Compare:
		b.checkIdentity(e)
		b.expr(e.Left)
		b.exprs(e.Comparators)
	case *syntax.Subscript:
		b.checkSubscript(e)
		b.expr(e.Value)
		b.expr(e.Slice)
	case *syntax.Slice:
		b.expr(e.Lower)
		b.expr(e.Upper)
		b.expr(e.Step)
	case *syntax.IfExp:
		b.expr(e.Test)
		b.expr(e.Body)
		b.expr(e.Orelse)
	case *syntax.Tuple:
		b.exprs(e.Elts)
	case *syntax.List:
		b.exprs(e.Elts)
	case *syntax.Set:
		b.exprs(e.Elts)
	case *syntax.Dict:
		for i, key := range e.Keys {
			b.expr(key)
			b.expr(e.Values[i])
		}
	case *syntax.Starred:
		b.expr(e.Value)
	case *syntax.JoinedStr:
		b.exprs(e.Values)
	case *syntax.TemplateStr:
		b.exprs(e.Values)
	case *syntax.FormattedValue:
		b.expr(e.Value)
		b.expr(e.FormatSpec)
	case *syntax.Interpolation:
		b.expr(e.Value)
		b.expr(e.FormatSpec)
	case *syntax.NamedExpr:
		b.namedExpr(e)
	case *syntax.Lambda:
		b.defaults(e.Args)
		b.enter(scopeKey{e, bodyRole}, functionScope, "<lambda>", e.Line, func(*scope) {
			b.parameters(e.Args)
			b.expr(e.Body)
		})
	case *syntax.ListComp:
		b.comprehension(e, "list comprehension", e.Generators, e.Elt)
	case *syntax.SetComp:
		b.comprehension(e, "set comprehension", e.Generators, e.Elt)
	case *syntax.DictComp:
		b.comprehension(e, "dict comprehension", e.Generators, e.Key, e.Value)
	case *syntax.GeneratorExp:
		b.comprehension(e, "generator expression", e.Generators, e.Elt)
	case *syntax.Yield:
		b.yield(e.Span, e.Value)
	case *syntax.YieldFrom:
		b.yield(e.Span, e.Value)
	case *syntax.Await:
		b.await(e)
	}
}

func (b *binder) name(e *syntax.Name) {
	switch e.Ctx {
	case syntax.Store:
		b.note(e.Span, e.ID, assigned)
	case syntax.Del:
		b.note(e.Span, e.ID, assigned|deleted)
	default:
		b.note(e.Span, e.ID, used)
		if e.ID == "super" && b.scope.hasVariables() {
			b.note(e.Span, classCell, used)
		}
	}
}

func (b *binder) attributeTarget(e *syntax.Attribute) {
	b.checkAssignable(e.Span, e.Attr, e.Ctx == syntax.Del)
	if object, ok := e.Value.(*syntax.Name); !ok || object.ID != "self" || e.Ctx != syntax.Store {
		return
	}
	for s := b.scope.frame.parent; s != nil; s = s.parent {
		if s.kind == classScope {
			s.attributes[e.Attr] = true
			return
		}
	}
}

func (b *binder) arguments(args []syntax.Expr, keywords []*syntax.Keyword) {
	b.exprs(args)
	seen := map[string]bool{}
	for _, k := range keywords {
		b.checkAssignable(k.Span, k.Arg, false)
		if k.Arg != "" && seen[k.Arg] {
			b.errorf(k.Span, "keyword argument repeated: %s", k.Arg)
		}
		seen[k.Arg] = true
		b.expr(k.Value)
	}
}

// forbidInAnnotation rejects an expression that would act on the hidden
// function in which an annotation or a type parameter is evaluated.
func (b *binder) forbidInAnnotation(at syntax.Span, what string) {
	if b.scope.kind == annotationScope {
		b.errorf(at, "%s cannot be used within %s", what, b.scope.what)
	}
}

func (b *binder) yield(at syntax.Span, value syntax.Expr) {
	b.forbidInAnnotation(at, "yield expression")
	b.expr(value)
	if b.scope.kind == comprehensionScope {
		b.errorf(at, "'yield' inside %s", b.scope.what)
	}
	b.scope.generator = true
}

func (b *binder) await(e *syntax.Await) {
	b.forbidInAnnotation(e.Span, "await expression")
	switch {
	case b.scope.kind == comprehensionScope:
		b.scope.coroutine = true
	case b.scope.hasVariables():
		b.requireAsync(e.Span, "'await' outside async function")
	default:
		b.requireAsync(e.Span, "'await' outside function")
	}
	b.expr(e.Value)
}

func (b *binder) comprehension(e syntax.Expr, what string, clauses []*syntax.Comprehension, results ...syntax.Expr) {
	_, isGenerator := e.(*syntax.GeneratorExp)
	awaits := false
	b.iterable(clauses[0].Iter)
	b.enter(scopeKey{e, bodyRole}, comprehensionScope, "<genexpr>", e.Pos().Line, func(s *scope) {
		s.what, s.generator = what, isGenerator
		if isGenerator {
			b.note(e.Pos(), iteratorParam, parameter)
		} else {
			s.frame = s.parent.frame
		}
		for i, clause := range clauses {
			b.inTarget = true
			b.expr(clause.Target)
			b.inTarget = false
			if i > 0 {
				b.iterable(clause.Iter)
			}
			b.exprs(clause.Ifs)
			s.coroutine = s.coroutine || clause.IsAsync
		}
		b.exprs(results)
		awaits = s.coroutine
	})
	switch {
	case !awaits || isGenerator:
	case b.scope.kind == comprehensionScope:
		b.scope.coroutine = true
	default:
		b.requireAsync(e.Pos(), "asynchronous comprehension outside of an asynchronous function")
	}
}

func (b *binder) iterable(e syntax.Expr) {
	outer := b.inIterable
	b.inIterable = true
	b.expr(e)
	b.inIterable = outer
}

// namedExpr binds the target in the nearest scope that is not a comprehension.
func (b *binder) namedExpr(e *syntax.NamedExpr) {
	b.forbidInAnnotation(e.Span, "named expression")
	if b.inIterable {
		b.errorf(e.Span, "assignment expression cannot be used in a comprehension iterable expression")
	}
	target := e.Target.(*syntax.Name)
	name, owner := b.scope.mangle(target.ID), b.scope
	for ; owner.kind == comprehensionScope; owner = owner.parent {
		if owner.flagsOf(name)&iterationVariable != 0 {
			b.errorf(target.Span, "assignment expression cannot rebind comprehension iteration variable '%s'", target.ID)
		}
	}
	flags := assigned | walrusTarget
	const misplaced = "assignment expression within a comprehension cannot be used "
	switch {
	case owner == b.scope:
	case owner.kind == classScope:
		b.errorf(target.Span, misplaced+"in a class body")
	case owner.kind == annotationScope && owner.what == inAlias:
		b.errorf(target.Span, misplaced+"in a type alias")
	case owner.kind == annotationScope && owner.what == inGeneric:
		b.errorf(target.Span, misplaced+"within the definition of a generic")
	case owner.kind == annotationScope && owner.what == inAnnotation:
		b.errorf(target.Span, misplaced+"in an annotation")
	case owner.kind == annotationScope:
		b.errorf(target.Span, misplaced+"in a TypeVar bound")
	case owner.kind == moduleScope || owner.flagsOf(name)&declaredGlobal != 0:
		owner.symbol(name).flags |= declaredGlobal
		flags |= declaredGlobal
	default:
		owner.symbol(name).flags |= assigned
		flags |= declaredNonlocal
	}
	b.expr(e.Value)
	b.note(target.Span, target.ID, flags).declared = target.Span
}
