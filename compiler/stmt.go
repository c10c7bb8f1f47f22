package compiler

import (
	"fmt"
	"strings"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

func (u *unit) stmts(list []syntax.Stmt) {
	for _, s := range list {
		u.stmt(s)
	}
}

func (u *unit) stmt(s syntax.Stmt) {
	defer u.release(u.top)
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if u.interactive && u.scope.kind == moduleScope {
			u.pushIntrinsic(s.Span, bc.PrintExpr, u.operand(s.Value))
		} else if c, ok := s.Value.(*syntax.Constant); !ok {
			u.operand(s.Value)
		} else if _, mayBeDocstring := c.Value.(string); !mayBeDocstring {
			u.markLine(s.Span)
		}
	case *syntax.Assign:
		u.assign(s.Targets, s.Value)
	case *syntax.AugAssign:
		u.augAssign(s)
	case *syntax.AnnAssign:
		u.annAssign(s)
	case *syntax.Delete:
		for _, target := range s.Targets {
			u.delete(target)
		}
	case *syntax.If:
		u.ifStmt(s)
	case *syntax.While:
		u.while(s)
	case *syntax.For:
		u.forStmt(s, false)
	case *syntax.AsyncFor:
		u.forStmt((*syntax.For)(s), true)
	case *syntax.Break:
		u.leaveLoop(s.Span, true)
	case *syntax.Continue:
		u.leaveLoop(s.Span, false)
	case *syntax.Return:
		u.returnStmt(s)
	case *syntax.Raise:
		u.raise(s)
	case *syntax.Assert:
		u.assert(s)
	case *syntax.Try:
		u.try(s, u.tryExcept)
	case *syntax.TryStar:
		u.try((*syntax.Try)(s), u.tryExceptStar)
	case *syntax.With:
		u.with(s.Items, s.Body, false)
	case *syntax.AsyncWith:
		u.with(s.Items, s.Body, true)
	case *syntax.Match:
		u.match(s)
	case *syntax.Import:
		for _, alias := range s.Names {
			u.importModule(s.Span, alias)
		}
	case *syntax.ImportFrom:
		u.importFrom(s)
	case *syntax.FunctionDef:
		u.functionDef(s)
	case *syntax.AsyncFunctionDef:
		u.functionDef((*syntax.FunctionDef)(s))
	case *syntax.ClassDef:
		u.classDef(s)
	case *syntax.TypeAlias:
		u.typeAlias(s)
	case *syntax.Pass:
		u.markLine(s.Span)
	case *syntax.Global, *syntax.Nonlocal:
	default:
		panic(fmt.Sprintf("compiler: unexpected %T", s))
	}
}

func (u *unit) ifStmt(s *syntax.If) {
	orelse, end := u.newLabel(), u.newLabel()
	u.jumpIf(s.Test, false, orelse)
	u.stmts(s.Body)
	if len(s.Orelse) > 0 {
		u.jump(end)
	}
	u.mark(orelse)
	u.stmts(s.Orelse)
	u.mark(end)
}

func (u *unit) raise(s *syntax.Raise) {
	switch {
	case s.Exc == nil:
		u.emit(s.Span, bc.RaiseHandled, 0, 0, 0)
	case s.Cause == nil:
		u.emit(s.Span, bc.Raise, u.operand(s.Exc), u.none(), 0)
	default:
		u.emitSub(s.Span, bc.Raise, 1, u.operand(s.Exc), u.operand(s.Cause), 0)
	}
}

func (u *unit) assert(s *syntax.Assert) {
	if u.Optimize > 0 {
		return
	}
	end := u.newLabel()
	u.jumpIf(s.Test, true, end)
	exception := u.pushIntrinsic(s.Span, bc.LoadAssertionError)
	if s.Msg != nil {
		u.pushExpr(s.Msg)
		u.callPushed(s.Span, exception)
	}
	u.emit(s.Test.Pos(), bc.Raise, exception, u.none(), 0)
	u.mark(end)
}

func (u *unit) pushImport(at syntax.Span, name string, fromlist any, level int) int32 {
	return u.pushIntrinsic(at, bc.ImportName, u.constant(u.scope.mangle(name)), u.constant(fromlist), u.constant(int64(level)))
}

func (u *unit) importModule(at syntax.Span, alias *syntax.Alias) {
	module := u.pushImport(at, alias.Name, nil, 0)
	if alias.Asname != "" {
		for _, part := range strings.Split(alias.Name, ".")[1:] {
			u.intrinsic(at, module, bc.ImportFrom, module, u.constant(part))
		}
	}
	u.storeName(at, importedName(alias), module)
	u.release(module)
}

func (u *unit) importFrom(s *syntax.ImportFrom) {
	var fromlist bc.Tuple
	for _, alias := range s.Names {
		fromlist = append(fromlist, alias.Name)
	}
	module := u.pushImport(s.Span, s.Module, fromlist, s.Level)
	for _, alias := range s.Names {
		if alias.Name == "*" {
			u.pushIntrinsic(s.Span, bc.ImportStar, module)
		} else {
			u.storeName(s.Span, importedName(alias), u.pushIntrinsic(s.Span, bc.ImportFrom, module, u.constant(u.scope.mangle(alias.Name))))
		}
		u.release(module + 1)
	}
}
