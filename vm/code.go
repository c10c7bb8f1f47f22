package vm

import (
	"github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Code is a Python code object.
type Code struct {
	py.Header
	*bytecode.Code

	// Hidden keeps the code's frames out of tracebacks and sys._getframe.
	Hidden bool

	// Load fills in the rest.

	Values   []py.Value  // Consts as values
	Strs     []*py.Str   // Names, interned
	Keywords []*py.Tuple // the Names of each of Shapes
	// Guarded is set if the code can yield inside a try or with statement, so
	// that a generator running it needs finalising.
	Guarded bool
}
