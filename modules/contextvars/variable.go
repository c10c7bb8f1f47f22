package contextvars

import py "github.com/krait-lang/krait/objects"

// A Var is a context variable.
type Var struct {
	py.Header
	name     py.Value
	fallback py.Value // zero if there is none
}

// VarType is contextvars.ContextVar.
//
//krait:type Var
var VarType = &py.Type{Name: "_contextvars.ContextVar", Doc: "A variable that has a value of its own in each context.", Flags: py.Generic}

//krait:new VarType(name=?, /, *, default=?)
func newVar(t *py.Thread, _ *py.Type, name, fallback py.Value) (*Var, error) {
	if name.IsZero() {
		return nil, t.Errorf(py.TypeError, "ContextVar() takes exactly 1 positional argument (0 given)")
	}
	if _, ok := py.AsStr(name); !ok {
		return nil, t.Errorf(py.TypeError, "context variable name must be a str")
	}
	_, err := t.Hash(name)
	return &Var{py.Header{Type: VarType}, name, fallback}, err
}

// in returns v's value in c, or the zero Value.
func (v *Var) in(t *py.Thread, c *Context) py.Value {
	value, _ := c.values.Get(t, v.Value()) // variables hash and compare by identity
	return value
}

// Get returns the value that v was given in the current context, or the zero Value.
func (v *Var) Get(t *py.Thread) py.Value { return v.in(t, current(t)) }

// assign gives v a value in c, or takes it away if value is zero.
func (v *Var) assign(t *py.Thread, c *Context, value py.Value) (err error) {
	if c.values = c.values.Copy(); value.IsZero() {
		_, err = c.values.Delete(t, v.Value())
		return err
	}
	return c.values.Set(t, v.Value(), value)
}

//krait:member VarType.name
func (v *Var) getName() py.Value { return v.name }

// Return the current value, else the argument, else the variable's default.
//
//krait:method VarType.get(default=?, /)
func (v *Var) get(t *py.Thread, fallback py.Value) (py.Value, error) {
	for _, value := range [...]py.Value{v.Get(t), fallback, v.fallback} {
		if !value.IsZero() {
			return value, nil
		}
	}
	return py.Value{}, t.Raise(py.LookupError, v.Value())
}

// Set the current value, and return a token that can undo this.
//
//krait:method VarType.set(value, /)
func (v *Var) set(t *py.Thread, value py.Value) (*Token, error) {
	token := &Token{Header: py.Header{Type: TokenType}, context: current(t), variable: v, old: v.Get(t)}
	return token, v.assign(t, token.context, value)
}

// Restore the value from before the call of set that returned a token.
//
//krait:method VarType.reset(token, /)
func (v *Var) reset(t *py.Thread, arg py.Value) error {
	token, ok := py.As[Token](arg, TokenType)
	switch {
	case !ok:
		return t.Errorf(py.TypeError, "expected an instance of Token, got %v", py.ReprOf(arg))
	case token.used:
		return t.Errorf(py.RuntimeError, "%v has already been used once", py.ReprOf(arg))
	case token.variable != v:
		return t.Errorf(py.ValueError, "%v was created by a different ContextVar", py.ReprOf(arg))
	case token.context != current(t):
		return t.Errorf(py.ValueError, "%v was created in a different Context", py.ReprOf(arg))
	}
	token.used = true
	return v.assign(t, token.context, token.old)
}

//krait:slot VarType.Repr
func (v *Var) repr(t *py.Thread) (string, error) {
	if v.fallback.IsZero() {
		return t.Sprintf("<ContextVar name=%v at %#x>", py.ReprOf(v.name), py.Address(v.Value()))
	}
	return t.Sprintf("<ContextVar name=%v default=%v at %#x>", py.ReprOf(v.name), py.ReprOf(v.fallback), py.Address(v.Value()))
}

// A Token records one call of ContextVar.set.
type Token struct {
	py.Header
	context  *Context
	variable *Var
	old      py.Value // zero if the variable had no value
	used     bool
}

// TokenType is contextvars.Token.
//
//krait:type Token
var TokenType = &py.Type{
	Name: "_contextvars.Token", Doc: "The result of ContextVar.set. As a context manager, it undoes that call.",
	Flags: py.Generic | py.Unhashable,
}

//krait:new Token(*args, **kwargs)
func newToken(t *py.Thread, _ *py.Type, _ []py.Value, _ *py.Tuple) (*Token, error) {
	return nil, t.Errorf(py.RuntimeError, "Tokens can only be created by ContextVars")
}

//krait:getter Token.var
func (k *Token) getVar() *Var { return k.variable }

//krait:getter Token.old_value
func (k *Token) oldValue() py.Value {
	if k.old.IsZero() {
		return missing.Value()
	}
	return k.old
}

//krait:method Token.__enter__()
func (k *Token) enter() *Token { return k }

//krait:method Token.__exit__(type, value, traceback, /)
func (k *Token) exit(t *py.Thread, _, _, _ py.Value) error { return k.variable.reset(t, k.Value()) }

//krait:slot Token.Repr
func (k *Token) repr(t *py.Thread) (string, error) {
	state := ""
	if k.used {
		state = " used"
	}
	return t.Sprintf("<Token%s var=%v at %#x>", state, py.ReprOf(k.variable.Value()), py.Address(k.Value()))
}

//krait:type py.Header
var missingType = &py.Type{Name: "Token.MISSING"}

var missing = &py.Header{Type: missingType}

//krait:slot missingType.Repr
func missingRepr(py.Value) string { return "<Token.MISSING>" }
