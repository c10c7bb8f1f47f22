package compiler

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// Annotations (PEP 649) and type parameters (PEP 695). Both are evaluated on
// demand, by functions that take one of annotationlib's formats.

const typingModule = "_typing"

const (
	valueFormat       int64 = 1
	lastHandledFormat int64 = 2 // VALUE_WITH_FAKE_GLOBALS; annotationlib emulates the rest
)

// rejectOtherFormats opens a function that evaluates something on demand.
func (u *unit) rejectOtherFormats(at syntax.Span) {
	defer u.release(u.top)
	// The parameter is hidden from the expressions, but shown in the signature.
	u.code.Locals[0].Name, u.code.PosOnlyCount = "format", 1
	handled := u.newLabel()
	u.compareBranch(at, syntax.Gt, false, handled, u.lookup(formatParam).reg, u.constant(lastHandledFormat))
	u.emit(at, bc.Raise, u.pushIntrinsic(at, bc.LoadNotImplementedError), u.none(), 0)
	u.mark(handled)
}

// typeExpr is operand for an annotation or a default, where *Ts stands for the
// only item of Ts.
func (u *unit) typeExpr(e syntax.Expr) int32 {
	starred, ok := e.(*syntax.Starred)
	if !ok {
		return u.operand(e)
	}
	r := u.pushExpr(starred.Value)
	u.emit(starred.Span, bc.Unpack, r, r, 1)
	return r
}

func (u *unit) annotateFunction(at syntax.Span, dst int32, key scopeKey) {
	u.makeFunction(at, dst, key, 0, 0, func(f *unit) {
		if def, ok := key.node.(*syntax.FunctionDef); ok {
			f.code.QualName = u.scopes[scopeKey{def, bodyRole}].qualName() + ".__annotate__"
		}
		f.rejectOtherFormats(at)
		dict := f.temp()
		f.emit(at, bc.BuildDict, dict, dict, 0)
		for i, a := range f.scope.annotations {
			f.addAnnotation(dict, i, a)
			f.release(dict + 1)
		}
		f.emit(at, bc.Return, dict, 0, 0)
	})
}

func (u *unit) addAnnotation(dict int32, index int, a annotation) {
	at, skip := a.value.Pos(), u.newLabel()
	if a.conditional {
		executed := u.temp()
		if v := u.lookup(conditionalCell).variable; v != nil {
			u.loadVariable(at, v, executed)
		} else {
			u.loadName(at, conditionalCell, executed)
		}
		u.branch(at, bc.JumpIn, false, skip, u.constant(int64(index)), executed)
	}
	if u.stringAnnotations() {
		u.emit(at, bc.DictSet, dict, u.constant(a.name), u.constant(u.unparse(a.value)))
	} else {
		u.emit(at, bc.DictSet, dict, u.constant(a.name), u.typeExpr(a.value))
	}
	u.mark(skip)
}

// storeAnnotate binds the __annotate__ function of a module or a class, if it has one.
func (u *unit) storeAnnotate(at syntax.Span, name string) {
	if key := (scopeKey{u.scope, annotateRole}); u.scopes[key] != nil {
		r := u.temp()
		u.annotateFunction(at, r, key)
		u.storeName(at, name, r)
		u.release(r)
	}
}

// prepareAnnotations makes what the annotated assignments of a module or a
// class write to.
func (u *unit) prepareAnnotations(at syntax.Span) {
	defer u.release(u.top)
	cell := u.scope.implicit[conditionalCell]
	switch {
	case !u.scope.hasAnnotations:
	case u.stringAnnotations():
		u.pushIntrinsic(at, bc.SetupAnnotations)
	case cell != nil:
		u.emit(at, bc.StoreCell, cell.reg, u.pushExpr(&syntax.Set{Span: at}), 0)
	case u.scope.kind == moduleScope:
		u.storeName(at, conditionalCell, u.pushExpr(&syntax.Set{Span: at}))
	}
}

func (u *unit) annAssign(s *syntax.AnnAssign) {
	name, isName := s.Target.(*syntax.Name)
	if s.Value != nil {
		u.assign([]syntax.Expr{s.Target}, s.Value)
	} else if !isName {
		u.locate(s.Target)
	}
	if index, ok := u.conditionals[s]; ok {
		executed := u.temp()
		if cell := u.scope.implicit[conditionalCell]; cell != nil {
			u.loadVariable(s.Span, cell, executed)
		} else {
			u.loadName(s.Span, conditionalCell, executed)
		}
		// A method call, because the program can rebind the name to anything.
		add := &syntax.Attribute{Span: s.Span, Value: evaluated(s.Span, executed), Attr: "add"}
		u.pushExpr(&syntax.Call{Span: s.Span, Func: add, Args: []syntax.Expr{&syntax.Constant{Span: s.Span, Value: int64(index)}}})
	} else if isName && s.Simple && u.stringAnnotations() && u.scope.hasAnnotations && !u.scope.hasVariables() {
		u.emit(s.Span, bc.SetItem, u.pushName(s.Span, "__annotations__"),
			u.constant(u.scope.mangle(name.ID)), u.constant(u.unparse(s.Annotation)))
	}
}

// pushLazy pushes a function that evaluates e, or None if e is absent.
func (u *unit) pushLazy(key scopeKey, e syntax.Expr) {
	if e == nil {
		u.push(u.here(), u.none())
		return
	}
	at := e.Pos()
	defaults := u.push(at, u.constant(bc.Tuple{valueFormat}))
	u.makeFunction(at, defaults, key, bc.WithDefaults, defaults, func(f *unit) {
		f.rejectOtherFormats(at)
		f.emit(at, bc.Return, f.typeExpr(e), 0, 0)
	})
}

// generic makes a definition that has type parameters, by calling a function of
// args (nil stands for None) that binds them and runs define. dst must be the
// topmost temporary.
func (u *unit) generic(def syntax.Stmt, params []syntax.TypeParam, dst int32, args []syntax.Expr, define func(g *unit, result int32)) {
	at := def.Pos()
	u.makeFunction(at, dst, scopeKey{def, typeParamsRole}, 0, 0, func(g *unit) {
		first := g.top
		for _, p := range params {
			g.pushTypeParam(p)
		}
		g.emit(at, bc.BuildTuple, first, first, int32(len(params)))
		g.storeName(at, typeParamsVar, first)
		g.release(first + 1)
		define(g, first)
		g.emit(at, bc.Return, first, 0, 0)
	})
	for _, arg := range args {
		if arg == nil {
			u.push(at, u.none())
		} else {
			u.pushExpr(arg)
		}
	}
	u.callPushed(at, dst)
}

// pushTypeParam binds a type parameter. Its helper takes the name of its class,
// its own name, and functions for its bound, its constraints and its default.
func (u *unit) pushTypeParam(p syntax.TypeParam) {
	at := p.Pos()
	class, name, bound, fallback := typeParamParts(p)
	var constraints syntax.Expr
	if _, ok := bound.(*syntax.Tuple); ok {
		bound, constraints = nil, bound
	}
	param := u.pushHelper(at, typingModule, "_type_parameter")
	u.push(at, u.constant(class), u.constant(name))
	u.pushLazy(scopeKey{p, boundRole}, bound)
	u.pushLazy(scopeKey{p, boundRole}, constraints)
	u.pushLazy(scopeKey{p, defaultRole}, fallback)
	u.callPushed(at, param)
	u.storeName(at, name, param)
}

func (u *unit) typeAlias(def *syntax.TypeAlias) {
	name := def.Name.(*syntax.Name).ID
	define := func(g *unit, result int32) {
		g.intrinsic(def.Span, result, bc.LoadHelper, g.constant(typingModule), g.constant("_type_alias"))
		g.push(def.Span, g.constant(name))
		if len(def.TypeParams) > 0 {
			g.pushName(def.Span, typeParamsVar)
		} else {
			g.push(def.Span, g.constant(bc.Tuple{}))
		}
		g.pushLazy(scopeKey{def, bodyRole}, def.Value)
		g.callPushed(def.Span, result)
	}
	alias := u.temp()
	if len(def.TypeParams) > 0 {
		u.generic(def, def.TypeParams, alias, nil, define)
	} else {
		define(u, alias)
	}
	u.store(def.Name, alias)
}
