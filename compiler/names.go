package compiler

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// lookup returns the current scope's symbol for a name. A name that only the
// compiler uses, such as __doc__, may be new to the scope.
func (u *unit) lookup(name string) *symbol { return u.scope.symbol(u.scope.mangle(name)) }

// plainVariable returns the variable that e names, if its value is in a register.
func (u *unit) plainVariable(e syntax.Expr) *symbol {
	if name, ok := e.(*syntax.Name); ok {
		if v := u.lookup(name.ID).variable; v != nil && !v.captured {
			return v
		}
	}
	return nil
}

func (u *unit) checkBound(at syntax.Span, v *symbol) {
	if v.flags&parameter == 0 || v.flags&deleted != 0 {
		u.emit(at, bc.CheckBound, v.reg, 0, 0)
	}
}

// inLocalsMapping reports whether a symbol that has no variable goes through
// the frame's locals mapping, rather than straight to the globals.
func (u *unit) inLocalsMapping(sym *symbol) bool {
	if sym.flags&declaredGlobal != 0 {
		return false
	}
	frame := u.scope.frame
	return frame.kind == moduleScope && frame.flagsOf(sym.name)&declaredGlobal == 0 || u.scope.kind == classScope
}

func (u *unit) loadName(at syntax.Span, name string, dst int32) {
	defer u.release(u.top)
	sym, class := u.lookup(name), u.scope.class
	switch v := sym.variable; {
	case v == nil && u.inLocalsMapping(sym):
		u.emit(at, bc.LoadName, dst, 0, u.name(name))
	case v == nil && class != nil && class.flagsOf(sym.name)&declaredGlobal == 0:
		u.emit(at, bc.LoadDictOrGlobal, dst, u.pushClassDict(at), u.name(name))
	case v == nil:
		u.emit(at, bc.LoadGlobal, dst, 0, u.name(name))
	case v != sym && u.scope.kind == classScope:
		u.emit(at, bc.LoadDictOrCell, dst, u.pushIntrinsic(at, bc.LoadLocals), u.register(v))
	case v != sym && class != nil:
		u.emit(at, bc.LoadDictOrCell, dst, u.pushClassDict(at), u.register(v))
	default:
		u.loadVariable(at, v, dst)
	}
}

func (u *unit) loadVariable(at syntax.Span, v *symbol, dst int32) {
	if v.captured {
		u.emit(at, bc.LoadCell, dst, u.register(v), 0)
		return
	}
	u.checkBound(at, v)
	u.move(at, dst, v.reg)
}

// pushClassDict loads the namespace of the class around an annotation scope.
func (u *unit) pushClassDict(at syntax.Span) int32 {
	r := u.temp()
	u.loadVariable(at, u.lookup(classDictCell).variable, r)
	return r
}

func (u *unit) pushName(at syntax.Span, name string) int32 {
	r := u.temp()
	u.loadName(at, name, r)
	return r
}

func (u *unit) storeName(at syntax.Span, name string, src int32) {
	sym := u.lookup(name)
	switch v := sym.variable; {
	case v == nil && u.inLocalsMapping(sym):
		u.emit(at, bc.StoreName, 0, src, u.name(name))
	case v == nil:
		u.emit(at, bc.StoreGlobal, 0, src, u.name(name))
	case v.captured:
		u.emit(at, bc.StoreCell, u.register(v), src, 0)
	default:
		u.move(at, v.reg, src)
	}
}

func (u *unit) deleteName(at syntax.Span, name string) {
	sym := u.lookup(name)
	switch v := sym.variable; {
	case v == nil && u.inLocalsMapping(sym):
		u.emit(at, bc.DelName, 0, 0, u.name(name))
	case v == nil:
		u.emit(at, bc.DelGlobal, 0, 0, u.name(name))
	case v.captured:
		u.emit(at, bc.DelCell, u.register(v), 0, 0)
	default:
		u.checkBound(at, v)
		u.emit(at, bc.Clear, v.reg, 0, 0)
	}
}
