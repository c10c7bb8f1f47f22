package objects

import "fmt"

// AddException gives a native module an exception class. name is "module.Class".
func (t *Thread) AddException(m *Module, name string, bases ...*Type) error {
	class, err := t.NewClass(name, bases...)
	if err == nil {
		m.AddTypes(class)
	}
	return err
}

// ModuleErrorf raises an exception of a class that a module defines.
func (t *Thread) ModuleErrorf(module, class, format string, args ...any) error {
	v, err := t.ImportAttr(module, class)
	if err != nil {
		return err
	}
	typ, ok := AsType(v)
	if !ok || !typ.IsSubtype(BaseException) {
		return t.Errorf(TypeError, "%s.%s is not an exception class", module, class)
	}
	return t.Raise(typ, String(fmt.Sprintf(format, args...)))
}
