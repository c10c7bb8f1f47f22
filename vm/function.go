package vm

import py "github.com/krait-lang/krait/objects"

// Function is a Python function. Python code can assign Proc (through
// __code__), Defaults and KwDefaults.
type Function struct {
	py.Header
	Proc       *Proc
	Closure    *py.Tuple // of cells; nil if there are none
	Defaults   *py.Tuple // or nil
	KwDefaults *py.Dict  // or nil
	attrs      *functionAttrs
}
