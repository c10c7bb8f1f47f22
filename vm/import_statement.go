package vm

// The import statement: relative names, from-lists and stars.

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// ImportLevel is the builtin __import__. globals may be any object.
func (t *Thread) ImportLevel(name string, globals, fromlist py.Value, level int) (py.Value, error) {
	absolute, err := t.resolve(name, globals, level)
	if err != nil {
		return py.Value{}, err
	}
	m, err := t.Import(absolute)
	if err != nil {
		return py.Value{}, err
	}
	if hasFrom, err := t.Truth(fromlist); err != nil {
		return py.Value{}, err
	} else if hasFrom {
		return m, t.importSubmodules(m, fromlist, false)
	}
	if dot := strings.IndexByte(name, '.'); dot >= 0 {
		return t.Import(absolute[:len(absolute)-len(name)+dot])
	}
	return m, nil
}

// resolve makes the name in an import statement absolute.
func (t *Thread) resolve(name string, globals py.Value, level int) (string, error) {
	switch {
	case level < 0:
		return "", t.Errorf(py.ValueError, "level must be >= 0")
	case level == 0 && name == "":
		return "", t.Errorf(py.ValueError, "Empty module name")
	case level == 0:
		return name, nil
	}
	base, err := t.packageOf(globals)
	if err != nil {
		return "", err
	}
	if base == "" {
		return "", t.Errorf(py.ImportError, "attempted relative import with no known parent package")
	}
	for range level - 1 {
		dot := strings.LastIndexByte(base, '.')
		if dot < 0 {
			return "", t.Errorf(py.ImportError, "attempted relative import beyond top-level package")
		}
		base = base[:dot]
	}
	if name == "" {
		return base, nil
	}
	return base + "." + name, nil
}

// packageOf returns the package to which the imports of a module are relative.
func (t *Thread) packageOf(globals py.Value) (string, error) {
	d, ok := py.As[py.Dict](globals, py.DictType)
	if !ok {
		return "", t.Errorf(py.TypeError, "globals must be a dict")
	}
	pkg := d.GetStr(namePackage.Str()).Or(py.None)
	if spec := d.GetStr(nameSpec.Str()).Or(py.None); pkg.IsNone() && !spec.IsNone() {
		var err error
		if pkg, err = t.GetAttr(spec, py.Intern("parent")); err != nil {
			return "", err
		}
	}
	if s, ok := py.AsStr(pkg); ok {
		return s.S, nil
	} else if !pkg.IsNone() {
		return "", t.Errorf(py.TypeError, "package must be a string")
	}
	if err := t.Warn(py.ImportWarning, "can't resolve package from __spec__ or __package__, falling back on __name__ and __path__"); err != nil {
		return "", err
	}
	v := d.GetStr(nameName.Str())
	if v.IsZero() {
		return "", t.Errorf(py.KeyError, "'__name__' not in globals")
	}
	name, ok := py.AsStr(v)
	if !ok {
		return "", t.Errorf(py.TypeError, "__name__ must be a string")
	}
	if d.GetStr(namePath.Str()).IsZero() {
		return name.S[:max(0, strings.LastIndexByte(name.S, '.'))], nil
	}
	return name.S, nil
}

// importSubmodules imports those of the names that a package lacks and that are its modules.
func (t *Thread) importSubmodules(m, names py.Value, fromAll bool) error {
	if path, err := t.LookupAttr(m, namePath.Str()); err != nil || path.IsZero() {
		return err
	}
	return t.Each(names, func(v py.Value) error {
		name, ok := py.AsStr(v)
		switch {
		case !ok && fromAll:
			return t.Errorf(py.TypeError, "Item in %s.__all__ must be str, not %s", t.moduleName(m), v.Type().Name)
		case !ok:
			return t.Errorf(py.TypeError, "Item in ``from list'' must be str, not %s", v.Type().Name)
		case name.S == "*":
			all, err := t.LookupAttr(m, nameAll.Str())
			if err != nil || all.IsZero() || fromAll {
				return err
			}
			return t.importSubmodules(m, all, true)
		}
		if attr, err := t.LookupAttr(m, py.InternStr(name)); err != nil || !attr.IsZero() {
			return err
		}
		full := t.moduleName(m) + "." + name.S
		_, err := t.Import(full)
		if err != nil && py.IsError(err, py.ModuleNotFoundError) && t.text(t.ExceptionOf(err).Field("name")) == full &&
			!t.Interp.Modules.GetString(full).IsNone() {
			return nil
		}
		return err
	})
}

func (t *Thread) moduleName(m py.Value) string {
	if name, _ := t.LookupAttr(m, nameName.Str()); !name.IsZero() {
		return t.text(name)
	}
	return "<unknown module name>"
}

// ImportCells returns the cells of __import__ and of an entry of sys.modules, if
// importing that name in p comes to reading the entry while both stay the same.
func (t *Thread) ImportCells(p *Proc, name *py.Str) (importer, entry *py.Cell) {
	m := t.Interp.Modules.GetStr(name)
	if m.IsZero() || m.Type() != py.ModuleType || t.VM.loading[name.S] != nil || p.Builtins.Type() != py.DictType {
		return nil, nil
	}
	if importer = py.Cast[py.Dict](p.Builtins).Cell(nameImport.Str()); importer.V != t.VM.builtinImport {
		return nil, nil
	}
	return importer, t.Interp.Modules.Cell(name)
}

func intrinsicImportName(t *Thread, f *Frame, args []py.Value) (py.Value, error) {
	importer, err := t.lookupName(f.Proc.Builtins, nameImport.Str())
	switch {
	case err != nil:
		return py.Value{}, err
	case importer.IsZero():
		return py.Value{}, t.Errorf(py.ImportError, "__import__ not found")
	case importer == t.VM.builtinImport:
		return t.ImportLevel(py.Cast[py.Str](args[0]).S, f.Proc.Globals.Value(), args[1], int(args[2].Int()))
	}
	return t.Call(importer, args[0], f.Proc.Globals.Value(), f.Locals.Or(py.None), args[1], args[2])
}

func intrinsicImportFrom(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	m, name := args[0], py.InternStr(py.Cast[py.Str](args[1]))
	if v, err := t.LookupAttr(m, name); err != nil || !v.IsZero() {
		return v, err
	}
	module := t.moduleName(m)
	if v := t.Interp.Modules.GetString(module + "." + name.S); !v.IsZero() {
		return v, nil
	}
	from, where := py.QuoteStr(module), " (unknown location)"
	if t.VM.loading[module] != nil {
		from, where = "partially initialized module "+from+" (most likely due to a circular import)", ""
	}
	file, _ := t.LookupAttr(m, nameFile.Str())
	if file = file.Or(py.None); !file.IsNone() {
		where = " (" + t.text(file) + ")"
	}
	exc := t.importError(py.ImportError, "cannot import name "+py.QuoteStr(name.S)+" from "+from+where, py.String(module), file)
	exc.SetField("name_from", name.Value())
	return py.Value{}, exc
}

func intrinsicImportStar(t *Thread, f *Frame, args []py.Value) (py.Value, error) {
	m := args[0]
	names, err := t.LookupAttr(m, nameAll.Str())
	listed := !names.IsZero()
	if err == nil && !listed {
		if names, err = t.LookupAttr(m, nameDict.Str()); err == nil && names.IsZero() {
			err = t.Errorf(py.ImportError, "from-import-* object has no __dict__ and no __all__")
		}
	}
	if err != nil {
		return py.Value{}, err
	}
	all, err := t.Collect(names)
	for _, v := range all {
		name, ok := py.AsStr(v)
		switch {
		case !ok && listed:
			return py.Value{}, t.Errorf(py.TypeError, "Item in %s.__all__ must be str, not %s", t.moduleName(m), v.Type().Name)
		case !ok:
			return py.Value{}, t.Errorf(py.TypeError, "Key in %s.__dict__ must be str, not %s", t.moduleName(m), v.Type().Name)
		case !listed && strings.HasPrefix(name.S, "_"):
			continue
		}
		name = py.InternStr(name)
		if v, err = t.GetAttr(m, name); err == nil {
			err = t.storeName(f.Locals, name, v)
		}
		if err != nil {
			break
		}
	}
	return py.None, err
}
