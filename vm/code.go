package vm

import (
	"fmt"
	"math/big"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Code is a Python code object.
type Code struct {
	py.Header
	*bc.Code

	// Hidden keeps the code's frames out of tracebacks and sys._getframe.
	Hidden bool
	// HasObjects is set if a program has put among the constants what no literal gives.
	HasObjects bool

	// Load fills in the rest.

	Values   []py.Value  // Consts as values
	Strs     []*py.Str   // Names, interned
	Keywords []*py.Tuple // the Names of each of Shapes
	// Guarded is set if the code can yield inside a try or with statement, so
	// that a generator running it needs finalising.
	Guarded bool

	loaded     bool
	localNames []*py.Str // interned on demand
	plans      []*Plan
}

// NewCode returns the code object of compiled code.
func NewCode(code *bc.Code) *Code { return &Code{Header: py.Header{Type: CodeType}, Code: code} }

// Load converts the constants and names, once.
func (c *Code) Load(t *Thread) {
	if c.loaded {
		return
	}
	c.loaded = true
	c.Values = t.constants(c.Expand().Consts)
	c.Strs = make([]*py.Str, len(c.Names))
	for i, name := range c.Names {
		c.Strs[i] = py.Intern(name)
	}
	c.Keywords = make([]*py.Tuple, len(c.Shapes))
	for i, shape := range c.Shapes {
		c.Keywords[i] = nameTuple(shape.Names)
	}
	if c.Flags&bc.Resumable != 0 && len(c.Handlers) > 0 {
		for pc, in := range c.Instrs {
			c.Guarded = c.Guarded || bc.Ops[in.Op].Flags&bc.Suspends != 0 && c.HandlerAt(pc) != nil
		}
	}
}

func nameTuple(names []string) *py.Tuple {
	tup := py.MakeTuple(len(names))
	for i, name := range names {
		tup.Items()[i] = py.Intern(name).Value()
	}
	return tup
}

func (t *Thread) constants(consts []any) []py.Value {
	values := make([]py.Value, len(consts))
	for i, c := range consts {
		values[i] = t.Constant(c)
	}
	return values
}

// Constant returns the value of one of the compiler's constants.
func (t *Thread) Constant(c any) py.Value {
	switch c := c.(type) {
	case nil:
		return py.None
	case bool:
		return py.Bool(c)
	case int64:
		return py.Int(c)
	case *big.Int:
		return py.NewBig(c)
	case float64:
		return py.Float(c)
	case complex128:
		return py.NewComplex(c)
	case string:
		if looksLikeName(c) {
			return py.Intern(c).Value()
		}
		return py.String(c)
	case bc.Bytes:
		return py.NewBytes([]byte(c))
	case bc.Ellipsis:
		return py.Ellipsis
	case bc.Tuple:
		return py.NewTuple(t.constants(c)...).Value()
	case bc.FrozenSet:
		set, _ := t.BuildSet(py.FrozenSetType, t.constants(c)) // constants are hashable
		return set
	case *bc.Code:
		if !IsEmbedded(c.Filename) && !t.VM.isBorrowed(c.Filename) {
			t.VM.Definitions++
		}
		return NewCode(c).Value()
	case py.Value:
		return c
	}
	panic(fmt.Sprintf("vm: constant of type %T", c))
}

// looksLikeName selects the string constants that CPython interns.
func looksLikeName(s string) bool {
	for _, c := range []byte(s) {
		if c != '_' && c-'0' > 9 && c|0x20-'a' >= 26 {
			return false
		}
	}
	return true
}

func (c *Code) localName(reg int) *py.Str {
	if c.localNames == nil {
		c.localNames = make([]*py.Str, len(c.Locals))
	}
	if c.localNames[reg] == nil {
		c.localNames[reg] = py.Intern(c.Locals[reg].Name)
	}
	return c.localNames[reg]
}

func (c *Code) lineAt(pc int) int {
	if pc < 0 || pc >= len(c.Positions) || c.Positions[pc].Line <= 0 {
		return int(c.FirstLine)
	}
	return int(c.Positions[pc].Line)
}
