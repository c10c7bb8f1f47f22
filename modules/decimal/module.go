// Package decimal is _decimal_core: the Decimal type, and the settings and
// operations of a context, after Cowlishaw's General Decimal Arithmetic
// specification. Coefficients are binary ints.
//
// The parts of module decimal that are only bookkeeping are written in Python:
// _decimal_context has the signals and the class Context.
package decimal

import (
	"github.com/krait-lang/krait/modules/contextvars"
	py "github.com/krait-lang/krait/objects"
)

// Module is _decimal_core.
//
//krait:module _decimal_core
var Module = &py.ModuleDef{Name: "_decimal_core", Doc: "Decimal arithmetic.", Init: initModule}

const contextModule = "_decimal_context"

// contextVariable is the key under which each thread or task keeps its context.
var contextVariable *contextvars.Var

func initModule(t *py.Thread, m *py.Module) error {
	if contextVariable == nil {
		v, err := t.Call(contextvars.VarType.Value(), py.String("current_context"))
		if err != nil {
			return err
		}
		contextVariable = py.Cast[contextvars.Var](v)
		defineOperations()
	}
	m.Add("current", contextVariable.Value())
	m.AddTypes(DecimalType, SettingsType)
	m.Add("MAX_PREC", py.Int(maxPrec))
	m.Add("MAX_EMAX", py.Int(maxExponent))
	m.Add("MIN_EMIN", py.Int(-maxExponent))
	m.Add("MIN_ETINY", py.Int(-maxExponent-maxPrec+1))
	for _, name := range roundingNames {
		m.Add(name, py.Intern(name).Value())
	}
	return nil
}

// callHelper calls a function of one of the Python modules.
func callHelper(t *py.Thread, module, name string, args ...py.Value) (py.Value, error) {
	f, err := t.ImportAttr(module, name)
	if err != nil {
		return f, err
	}
	return t.Call(f, args...)
}
