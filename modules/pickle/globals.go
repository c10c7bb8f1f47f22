package pickle

// A class or a function is pickled as the name of a module and a dotted path in it.

import (
	"math"
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// follow returns the attribute of v at a dotted path.
func follow(t *py.Thread, v py.Value, path string) (_ py.Value, err error) {
	for name := range strings.SplitSeq(path, ".") {
		if v, err = t.GetAttr(v, py.Intern(name)); err != nil {
			return py.Value{}, err
		}
	}
	return v, nil
}

// importModule imports by way of __import__, which checks the name and may have been replaced.
func importModule(t *py.Thread, name py.Value) (py.Value, error) {
	if _, err := t.CallImported("builtins", "__import__", name); err != nil {
		return py.Value{}, err
	}
	return t.GetItem(t.Interp.Modules.Value(), name)
}

// Return the name of the module in which obj is found under name.
//
//krait:func _pickle._whichmodule(obj, name)
func whichModule(t *py.Thread, obj py.Value, name *py.Str) (py.Value, error) {
	if slices.Contains(strings.Split(name.S, "."), "<locals>") {
		return py.Value{}, picklingError(t, "Can't pickle local object %v", py.ReprOf(obj))
	}
	home, err := t.LookupAttr(obj, py.Intern("__module__"))
	if err == nil && home.Or(py.None).IsNone() {
		home, err = searchModules(t, obj, name.S)
	}
	if err != nil {
		return py.Value{}, err
	}
	module, err := importModule(t, home)
	if py.IsError(err, py.ImportError) || py.IsError(err, py.ValueError) || py.IsError(err, py.KeyError) {
		return py.Value{}, during(err, picklingError(t, "Can't pickle %v: %v", py.ReprOf(obj), py.StrOf(err.(*py.Exception).Value())))
	} else if err != nil {
		return py.Value{}, err
	}
	found, err := follow(t, module, name.S)
	if py.IsError(err, py.AttributeError) {
		err = during(err, picklingError(t, "Can't pickle %v: it's not found as %v.%s", py.ReprOf(obj), py.StrOf(home), name.S))
	} else if err == nil && found != obj {
		err = picklingError(t, "Can't pickle %v: it's not the same object as %v.%s", py.ReprOf(obj), py.StrOf(home), name.S)
	}
	return home, err
}

// searchModules returns the name of a loaded module that has obj at path, or "__main__".
func searchModules(t *py.Thread, obj py.Value, path string) (py.Value, error) {
	for key, module := range t.Interp.Modules.Copy().All() {
		if name, ok := py.AsStr(key); !ok || name.S == "__main__" || name.S == "__mp_main__" || module.IsNone() {
			continue
		}
		if found, err := follow(t, module, path); found == obj {
			return key, nil
		} else if err != nil && !py.IsError(err, py.AttributeError) {
			return py.Value{}, err
		}
	}
	return py.String("__main__"), nil
}

func (w *writer) saveGlobal(obj py.Value, name *py.Str) error {
	module, err := whichModule(w.t, obj, name)
	if err != nil {
		return err
	}
	if w.protocol >= 2 {
		if code, err := tableEntry(w.t, "copyreg", "_extension_registry", py.Pair(module, name.Value())); err != nil {
			return err
		} else if !code.IsZero() {
			return w.saveExtension(code)
		}
	}
	if w.protocol >= 4 {
		if err = w.save(module); err == nil {
			err = w.save(name.Value())
		}
		w.emit(opStackGlobal)
	} else {
		err = w.saveGlobalAsText(module, name.S)
	}
	w.remember(obj)
	return err
}

// tableEntry looks key up in a mapping of a module. It returns the zero Value if that lacks it.
func tableEntry(t *py.Thread, module, table string, key py.Value) (py.Value, error) {
	mapping, err := t.ImportAttr(module, table)
	if err != nil {
		return py.Value{}, err
	}
	return lookup(t, mapping, key)
}

func (w *writer) saveExtension(v py.Value) error {
	switch code, err := w.t.AsInt(v); {
	case err != nil:
		return err
	case code <= 0 || code > math.MaxInt32:
		return w.t.Errorf(py.RuntimeError, "extension code %d is out of range", code)
	case code <= math.MaxUint8:
		w.emitNumber(opExt1, code, 1)
	case code <= math.MaxUint16:
		w.emitNumber(opExt2, code, 2)
	default:
		w.emitNumber(opExt4, code, 4)
	}
	return nil
}

// saveGlobalAsText serves protocols 0 to 3, which reach a nested name through calls of getattr.
func (w *writer) saveGlobalAsText(module py.Value, path string) (err error) {
	if i := strings.LastIndexByte(path, '.'); i >= 0 {
		if err := w.save(w.t.Interp.Builtins.GetString("getattr")); err != nil {
			return err
		}
		pack := byte(opTuple2)
		if w.protocol < 2 {
			pack = opTuple
			w.emit(opMark)
		}
		if err = w.saveGlobalAsText(module, path[:i]); err == nil {
			err = w.save(py.String(path[i+1:]))
		}
		w.emit(pack, opReduce)
		return err
	}
	name := py.String(path)
	if w.fixImports {
		if module, name, err = rename(w.t, "REVERSE_", module, name); err != nil {
			return err
		}
	}
	w.emit(opGlobal)
	if err := w.emitIdentifier("module", module); err != nil {
		return err
	}
	return w.emitIdentifier("global", name)
}

func (w *writer) emitIdentifier(role string, name py.Value) error {
	encoding := "ascii"
	if w.protocol == 3 {
		encoding = "utf-8"
	}
	text, err := w.t.Str(name)
	if err != nil {
		return err
	}
	encoded, err := w.t.Encode(text, encoding, "strict")
	if py.IsError(err, py.UnicodeEncodeError) {
		return during(err, picklingError(w.t, "can't pickle %s identifier %v using pickle protocol %d", role, py.ReprOf(name), w.protocol))
	}
	w.out = append(append(w.out, encoded...), '\n')
	return err
}

// rename converts a global's name from Python 2's, or to it with the prefix "REVERSE_".
func rename(t *py.Thread, prefix string, module, name py.Value) (_, _ py.Value, err error) {
	both, err := tableEntry(t, "_compat_pickle", prefix+"NAME_MAPPING", py.Pair(module, name))
	if pair, ok := py.As[py.Tuple](both.Or(py.None), py.TupleType); ok && pair.N == 2 {
		return pair.First(), pair.Items()[1], nil
	} else if err != nil {
		return module, name, err
	}
	renamed, err := tableEntry(t, "_compat_pickle", prefix+"IMPORT_MAPPING", module)
	return renamed.Or(module), name, err
}

// Return a global of a module. Override this to restrict what a pickle can do.
//
//krait:method Unpickler.find_class(module_name, global_name, /)
func (u *Unpickler) findClass(t *py.Thread, home, name py.Value) (py.Value, error) {
	_, err := t.CallImported("sys", "audit", py.String("pickle.find_class"), home, name)
	if err == nil && u.protocol < 3 && u.fixImports {
		home, name, err = rename(t, "", home, name)
	}
	if err != nil {
		return py.Value{}, err
	}
	module, err := importModule(t, home)
	if err != nil {
		return py.Value{}, err
	}
	path, err := t.AttrName(name)
	if err != nil {
		return py.Value{}, err
	} else if u.protocol < 4 || !strings.Contains(path.S, ".") {
		return t.GetAttr(module, path)
	}
	found, err := follow(t, module, path.S)
	if py.IsError(err, py.AttributeError) {
		err = during(err, t.Errorf(py.AttributeError, "Can't resolve path %v on module %v", py.ReprOf(name), py.ReprOf(home)))
	}
	return found, err
}
