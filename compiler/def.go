package compiler

import (
	"maps"
	"slices"
	"strings"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// makeFunction makes a function of the scope under key, whose code body emits.
// The registers from first hold the parts, as in MakeFunction.
func (u *unit) makeFunction(at syntax.Span, dst int32, key scopeKey, parts uint8, first int32, body func(*unit)) {
	s := u.scopes[key]
	if s.code == nil {
		child := newUnit(u.compilation, s)
		body(child)
		if s.code = child.code; u.err == nil {
			child.assemble()
		}
		for _, v := range s.free {
			s.code.Captures = append(s.code.Captures, u.register(v))
		}
	}
	u.emitSub(at, bc.MakeFunction, parts, dst, ^u.constant(s.code), first)
}

// docstring returns the string that opens a body.
func docstring(body []syntax.Stmt) (string, bool) {
	if len(body) > 0 {
		if s, ok := body[0].(*syntax.ExprStmt); ok {
			if c, ok := s.Value.(*syntax.Constant); ok {
				doc, ok := c.Value.(string)
				return doc, ok
			}
		}
	}
	return "", false
}

// doc returns the value of __doc__, unless there is none or it is optimised away.
func (u *unit) doc(body []syntax.Stmt) (string, bool) {
	doc, ok := docstring(body)
	if !ok || u.Optimize >= 2 {
		return "", false
	}
	lines := strings.Split(expandTabs(doc), "\n")
	margin := len(doc) * tabSize
	for _, line := range lines[1:] {
		if text := strings.TrimLeft(line, " "); text != "" {
			margin = min(margin, len(line)-len(text))
		}
	}
	if margin == len(doc)*tabSize {
		margin = 0
	}
	lines[0] = strings.TrimLeft(lines[0], " ")
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(margin, len(lines[i])):]
	}
	return strings.Join(lines, "\n"), true
}

const tabSize = 8

func expandTabs(s string) string {
	if !strings.Contains(s, "\t") {
		return s
	}
	var out []byte
	column := 0
	for _, b := range []byte(s) {
		switch {
		case b == '\t':
			out = append(out, strings.Repeat(" ", tabSize-column%tabSize)...)
			column = 0
			continue
		case b == '\n' || b == '\r':
			column = 0
		case b&0xc0 != 0x80:
			column++
		}
		out = append(out, b)
	}
	return string(out)
}

// returnNone ends a body. Each line that jumps to the end gets a return of its
// own, so that a frame never appears to be on a line that did not run.
func (u *unit) returnNone(body []syntax.Stmt) {
	at, end := u.here(), u.pc()
	if n := len(body); n > 0 && body[n-1].Pos().Line > at.Line {
		at = body[n-1].Pos()
	}
	u.emit(at, bc.Return, u.none(), 0, 0)
	for pc := range end {
		target := targetOf(&u.code.Instrs[pc])
		if target == nil || u.labels[*target] != end {
			continue
		}
		*target = u.newLabel()
		if from := u.impliedAfter(pc); from.Line != u.here().Line {
			u.emit(from, bc.Return, u.none(), 0, 0)
		}
		u.labels[len(u.labels)-1] = u.pc() - 1
	}
}

func (u *unit) moduleBody(body []syntax.Stmt) {
	at := u.lineOnly(1)
	u.storeAnnotate(at, "__annotate__")
	u.namespaceBody(at, body)
	u.returnNone(body)
}

// namespaceBody emits the statements of a module or a class.
func (u *unit) namespaceBody(at syntax.Span, body []syntax.Stmt) {
	u.prepareAnnotations(at)
	if doc, ok := u.doc(body); ok && (!u.interactive || u.scope.kind == classScope) {
		u.storeName(body[0].Pos(), "__doc__", u.constant(doc))
	}
	u.stmts(body)
}

// decorate evaluates the decorators, runs define to push the object they apply
// to, and binds the result to name.
func (u *unit) decorate(at syntax.Span, name string, decorators []syntax.Expr, define func(dst int32)) {
	first := u.pushExprs(decorators)
	define(u.temp())
	for i, d := range slices.Backward(decorators) {
		u.release(first + int32(i) + 2)
		u.callPushed(d.Pos(), first+int32(i))
	}
	u.storeName(at, name, first)
}

// defaults returns the expressions for __defaults__ and __kwdefaults__, or nil.
func (u *unit) defaults(at syntax.Span, args *syntax.Arguments) (values [2]syntax.Expr, parts uint8) {
	if len(args.Defaults) > 0 {
		values[0], parts = &syntax.Tuple{Span: at, Elts: args.Defaults}, bc.WithDefaults
	}
	dict := &syntax.Dict{Span: at}
	for i, value := range args.KwDefaults {
		if value != nil {
			dict.Keys = append(dict.Keys, &syntax.Constant{Span: at, Value: u.scope.mangle(args.Kwonlyargs[i].Arg)})
			dict.Values = append(dict.Values, value)
			values[1], parts = dict, parts|bc.WithKwDefaults
		}
	}
	return values, parts
}

// pushPresent evaluates those of the values that are not nil.
func (u *unit) pushPresent(values [2]syntax.Expr) int32 {
	first := u.top
	for _, value := range values {
		if value != nil {
			u.pushExpr(value)
		}
	}
	return first
}

func (u *unit) lambda(e *syntax.Lambda, dst int32) {
	values, parts := u.defaults(e.Span, e.Args)
	u.makeFunction(e.Span, dst, scopeKey{e, bodyRole}, parts, u.pushPresent(values), func(f *unit) {
		f.emit(e.Body.Pos(), bc.Return, f.operand(e.Body), 0, 0)
	})
}

func (u *unit) functionDef(def *syntax.FunctionDef) {
	u.decorate(def.Span, def.Name, def.DecoratorList, func(dst int32) {
		values, parts := u.defaults(def.Span, def.Args)
		if len(def.TypeParams) == 0 {
			u.function(def, dst, parts, u.pushPresent(values))
			return
		}
		// The defaults cannot see the type parameters, so they are passed in.
		u.generic(def, def.TypeParams, dst, values[:], func(g *unit, result int32) {
			first := g.top
			for param, value := range values {
				if value != nil {
					g.push(def.Span, int32(param))
				}
			}
			g.function(def, result, parts, first)
			g.emit(def.Span, bc.SetAttr, result, g.pushName(def.Span, typeParamsVar), g.name("__type_params__"))
		})
	})
}

// function makes a function whose defaults are the temporaries from first.
func (u *unit) function(def *syntax.FunctionDef, dst int32, parts uint8, first int32) {
	if key := (scopeKey{def, annotateRole}); u.scopes[key] != nil {
		u.annotateFunction(def.Span, u.temp(), key)
		parts |= bc.WithAnnotate
	}
	u.makeFunction(def.Span, dst, scopeKey{def, bodyRole}, parts, first, func(f *unit) {
		if doc, ok := f.doc(def.Body); ok {
			f.constant(doc)
			f.code.Flags |= bc.HasDocstring
		}
		f.stmts(def.Body)
		f.returnNone(def.Body)
	})
}

func (u *unit) classDef(def *syntax.ClassDef) {
	u.decorate(def.Span, def.Name, def.DecoratorList, func(dst int32) {
		if len(def.TypeParams) == 0 {
			u.class(def, def.Bases, dst)
			return
		}
		u.generic(def, def.TypeParams, dst, nil, func(g *unit, result int32) {
			base := g.pushHelper(def.Span, "typing", "_generic_base")
			g.pushName(def.Span, typeParamsVar)
			g.callPushed(def.Span, base)
			g.class(def, append(slices.Clip(def.Bases), evaluated(def.Span, base)), result)
		})
	})
}

// A register is an expression whose value the compiler has already computed.
// It embeds a node only to satisfy syntax.Expr.
type register struct {
	syntax.Starred
	reg int32
}

func evaluated(at syntax.Span, reg int32) syntax.Expr {
	return &register{syntax.Starred{Span: at}, reg}
}

func (u *unit) class(def *syntax.ClassDef, bases []syntax.Expr, dst int32) {
	callee := u.pushIntrinsic(def.Span, bc.LoadBuildClass)
	args := append([]syntax.Expr{&classBody{syntax.Starred{Span: def.Span}, def}, &syntax.Constant{Span: def.Span, Value: def.Name}}, bases...)
	u.callWith(def.Span, callee, args, def.Keywords, dst)
}

// A classBody is the expression for the function that runs the body of a class.
type classBody struct {
	syntax.Starred
	def *syntax.ClassDef
}

func (u *unit) classBody(def *syntax.ClassDef) {
	s, at := u.scope, u.lineOnly(u.scope.line)
	top := u.top
	u.storeName(at, "__module__", u.pushName(at, "__name__"))
	u.storeName(at, "__qualname__", u.constant(u.code.QualName))
	u.storeName(at, "__firstlineno__", u.constant(int64(s.line)))
	if len(def.TypeParams) > 0 {
		u.storeName(at, "__type_params__", u.pushName(at, typeParamsVar))
	}
	if v := s.implicit[classDictCell]; v != nil {
		u.emit(at, bc.StoreCell, v.reg, u.pushIntrinsic(at, bc.LoadLocals), 0)
	}
	u.release(top)
	u.namespaceBody(at, def.Body)

	at = u.here()
	u.storeAnnotate(at, "__annotate_func__")
	var attributes bc.Tuple
	for _, name := range slices.Sorted(maps.Keys(s.attributes)) {
		attributes = append(attributes, name)
	}
	u.storeName(at, "__static_attributes__", u.constant(attributes))
	if v := s.implicit[classDictCell]; v != nil {
		u.storeName(at, "__classdictcell__", v.reg)
	}
	result := u.none()
	if v := s.implicit[classCell]; v != nil {
		result = v.reg
		u.storeName(at, "__classcell__", result)
	}
	u.emit(at, bc.Return, result, 0, 0)
}
