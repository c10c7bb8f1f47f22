package compiler

import (
	"slices"

	"github.com/krait-lang/krait/syntax"
)

// How error messages name the kinds of annotation scope.
const (
	inAnnotation = "an annotation"
	inAlias      = "a type alias"
	inGeneric    = "the definition of a generic"
)

// The parameters of the compiler's own functions.
const (
	formatParam     = ".format"
	defaultsParam   = ".defaults"
	kwDefaultsParam = ".kwdefaults"
)

// An annotation is an entry of __annotations__.
type annotation struct {
	name  string // mangled
	value syntax.Expr

	// A conditional annotation counts only if its statement ran, which then
	// added its index to __conditional_annotations__.
	conditional bool
}

// firstLine returns the line on which a definition starts, decorators included.
func firstLine(at syntax.Span, decorators []syntax.Expr) int32 {
	if len(decorators) > 0 {
		return decorators[0].Pos().Line
	}
	return at.Line
}

func (b *binder) functionDef(def *syntax.FunctionDef, async bool) {
	line := firstLine(def.Span, def.DecoratorList)
	b.exprs(def.DecoratorList)
	b.defaults(def.Args)
	b.generic(def, def.Name, line, def.TypeParams, func() {
		if list := b.scope.annotationsOf(def); len(list) > 0 && !b.OmitAnnotations {
			b.annotate(def, line, list)
		}
		b.enter(scopeKey{def, bodyRole}, functionScope, def.Name, line, func(s *scope) {
			s.isAsyncDef, s.coroutine = async, async
			b.parameters(def.Args)
			b.stmts(def.Body)
		})
	})
	b.note(def.Span, def.Name, assigned)
}

func (b *binder) defaults(args *syntax.Arguments) {
	b.exprs(args.Defaults)
	b.exprs(args.KwDefaults)
}

func (b *binder) parameters(args *syntax.Arguments) {
	b.scope.args = args
	for _, p := range slices.Concat(args.Posonlyargs, args.Args, args.Kwonlyargs, []*syntax.Arg{args.Vararg, args.Kwarg}) {
		if p != nil {
			b.note(p.Span, p.Arg, parameter)
		}
	}
}

// annotationsOf lists the annotations of a function that is defined in s.
func (s *scope) annotationsOf(def *syntax.FunctionDef) []annotation {
	var list []annotation
	args := def.Args
	for _, p := range slices.Concat(args.Args, args.Posonlyargs, []*syntax.Arg{args.Vararg}, args.Kwonlyargs, []*syntax.Arg{args.Kwarg}) {
		if p != nil && p.Annotation != nil {
			list = append(list, annotation{name: s.mangle(p.Arg), value: p.Annotation})
		}
	}
	if def.Returns != nil {
		list = append(list, annotation{name: "return", value: def.Returns})
	}
	return list
}

// annotationScope runs visit in a new scope that, unlike a function, sees the
// namespace of the class it is directly in.
func (b *binder) annotationScope(key scopeKey, name, what string, line int32, visit func(s *scope)) {
	b.enter(key, annotationScope, name, line, func(s *scope) {
		s.what, s.class = what, s.parent.class
		if s.parent.kind == classScope {
			s.class = s.parent
		}
		if s.class != nil {
			s.symbol(classDictCell).flags |= used
		}
		visit(s)
	})
}

// annotate makes the scope of an __annotate__ function.
func (b *binder) annotate(owner any, line int32, list []annotation) {
	b.annotationScope(scopeKey{owner, annotateRole}, "__annotate__", inAnnotation, line, func(s *scope) {
		s.symbol(formatParam).flags |= parameter
		s.annotations = list
		for _, a := range list {
			b.annotation(a)
		}
	})
}

func (b *binder) annotation(a annotation) {
	if a.conditional {
		b.scope.symbol(conditionalCell).flags |= used
	}
	if b.stringAnnotations() {
		b.unevaluated(a.value)
	} else {
		b.expr(a.value)
	}
}

// unevaluated checks an annotation whose names are never looked up.
func (b *binder) unevaluated(e syntax.Expr) {
	s := newScope(annotationScope, "", b.scope)
	s.what = inAnnotation
	b.within(s, func() { b.expr(e) })
}

func (b *binder) annAssign(s *syntax.AnnAssign) {
	b.expr(s.Value)
	owner := b.scope
	owner.hasAnnotations = !b.OmitAnnotations
	target, isName := s.Target.(*syntax.Name)
	if !isName || s.Value != nil {
		b.expr(s.Target)
	} else {
		b.checkAssignable(target.Span, target.ID, false)
	}
	if !isName || !s.Simple {
		b.unevaluated(s.Annotation)
		return
	}
	sym := b.note(target.Span, target.ID, annotated)
	if owner.kind != moduleScope && sym.flags&declaredGlobal != 0 {
		b.errorf(s.Span, "annotated name '%s' can't be global", target.ID)
	} else if owner.kind != moduleScope && sym.flags&declaredNonlocal != 0 {
		b.errorf(s.Span, "annotated name '%s' can't be nonlocal", target.ID)
	}
	if owner.hasVariables() || b.stringAnnotations() || b.OmitAnnotations {
		b.unevaluated(s.Annotation)
		return
	}
	// A module's annotations can be read while it is still running.
	a := annotation{sym.name, s.Annotation, b.conditional || owner.kind == moduleScope}
	key := scopeKey{owner, annotateRole}
	if b.scopes[key] == nil {
		b.annotate(owner, s.Line, nil)
	}
	annotate := b.scopes[key]
	if a.conditional {
		if b.conditionals == nil {
			b.conditionals = map[*syntax.AnnAssign]int{}
		}
		b.conditionals[s] = len(annotate.annotations)
	}
	annotate.annotations = append(annotate.annotations, a)
	b.within(annotate, func() { b.annotation(a) })
}

func (b *binder) classDef(def *syntax.ClassDef) {
	line := firstLine(def.Span, def.DecoratorList)
	b.exprs(def.DecoratorList)
	b.generic(def, def.Name, line, def.TypeParams, func() {
		b.arguments(def.Bases, def.Keywords)
		b.enter(scopeKey{def, bodyRole}, classScope, def.Name, line, func(s *scope) {
			s.private, s.onlyMangles, s.attributes = def.Name, nil, map[string]bool{}
			if len(def.TypeParams) > 0 {
				b.note(def.Span, "__type_params__", assigned)
				b.note(def.Span, typeParamsVar, used)
			}
			b.stmts(def.Body)
		})
	})
	b.note(def.Span, def.Name, assigned)
}

func (b *binder) typeAlias(def *syntax.TypeAlias) {
	name := def.Name.(*syntax.Name).ID
	b.generic(def, name, def.Line, def.TypeParams, func() {
		b.lazy(scopeKey{def, bodyRole}, name, inAlias, def.Line, def.Value)
	})
	b.expr(def.Name)
}

// lazy makes the scope of a function that evaluates e, if e is present.
func (b *binder) lazy(key scopeKey, name, what string, line int32, e syntax.Expr) {
	if e != nil {
		b.annotationScope(key, name, what, line, func(s *scope) {
			s.symbol(formatParam).flags |= parameter
			b.expr(e)
		})
	}
}

// typeParamParts returns the parts of a type parameter, and the name of its class.
func typeParamParts(p syntax.TypeParam) (class, name string, bound, fallback syntax.Expr) {
	switch p := p.(type) {
	case *syntax.TypeVar:
		return "TypeVar", p.Name, p.Bound, p.DefaultValue
	case *syntax.ParamSpec:
		return "ParamSpec", p.Name, nil, p.DefaultValue
	}
	tuple := p.(*syntax.TypeVarTuple)
	return "TypeVarTuple", tuple.Name, nil, tuple.DefaultValue
}

// generic runs visit in the scope of a definition's type parameters, or in the
// current scope if it has none.
func (b *binder) generic(def syntax.Stmt, name string, line int32, params []syntax.TypeParam, visit func()) {
	if len(params) == 0 {
		visit()
		return
	}
	b.annotationScope(scopeKey{def, typeParamsRole}, "<generic parameters of "+name+">", inGeneric, line, func(s *scope) {
		switch def.(type) {
		case *syntax.FunctionDef:
			s.symbol(defaultsParam).flags |= parameter
			s.symbol(kwDefaultsParam).flags |= parameter
		case *syntax.ClassDef:
			s.private, s.onlyMangles = name, map[string]bool{}
			for _, p := range params {
				_, name, _, _ := typeParamParts(p)
				s.onlyMangles[name] = true
			}
		}
		s.symbol(typeParamsVar).flags |= assigned
		b.typeParams(params)
		visit()
	})
}

func (b *binder) typeParams(params []syntax.TypeParam) {
	seenDefault := false
	for _, p := range params {
		at := p.Pos()
		class, name, bound, fallback := typeParamParts(p)
		if name == classDictCell {
			b.errorf(at, "reserved name '%s' cannot be used for type parameter", name)
		}
		b.note(at, name, assigned|typeParameter)
		what := "a TypeVar bound"
		if _, ok := bound.(*syntax.Tuple); ok {
			what = "a TypeVar constraint"
		}
		b.lazy(scopeKey{p, boundRole}, name, what, at.Line, bound)
		b.lazy(scopeKey{p, defaultRole}, name, "a "+class+" default", at.Line, fallback)
		if seenDefault && fallback == nil {
			b.errorf(at, "non-default type parameter '%s' follows default type parameter", name)
		}
		seenDefault = fallback != nil
	}
}
