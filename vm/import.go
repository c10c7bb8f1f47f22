package vm

// Imports start out in Go alone: __spec__ and __loader__ are None and sys has no
// meta_path. The first program to import importlib, or to mention one of those
// names, loads importlib._bootstrap. That fills them in for the modules so far,
// and from then on finds and loads each new module; this file still resolves
// names, consults sys.modules and imports parents.

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

type importer struct {
	// FindAndLoad is importlib's function of a name and a parent's __path__, or zero.
	FindAndLoad py.Value

	builtinImport py.Value
	loading       map[string]*loading
	borrowedDir   *string
}

// loading is an import in progress.
type loading struct {
	owner *Thread
	done  chan struct{}
}

var (
	nameImport  = py.Name{S: "__import__"}
	namePath    = py.Name{S: "__path__"}
	nameAll     = py.Name{S: "__all__"}
	nameFile    = py.Name{S: "__file__"}
	nameDict    = py.Name{S: "__dict__"}
	namePackage = py.Name{S: "__package__"}
	nameSpec    = py.Name{S: "__spec__"}
)

// InstallImportlib hands the finding and loading of modules over to importlib.
func (t *Thread) InstallImportlib() error {
	if !t.VM.FindAndLoad.IsZero() {
		return nil
	}
	_, err := t.Import("importlib")
	return err
}

// Import returns the module with an absolute, dotted name.
func (t *Thread) Import(name string) (py.Value, error) {
	m := t.Interp.Modules.GetString(name)
	if len(t.VM.Threads) > 1 && t.awaitImport(name) {
		m = t.Interp.Modules.GetString(name)
	}
	switch {
	case m.IsZero():
		return t.importNew(name)
	case m.IsNone():
		return py.Value{}, t.notFound(name, "import of "+name+" halted; None in sys.modules")
	}
	return m, nil
}

// awaitImport waits for another thread to finish importing name, unless that would deadlock.
func (t *Thread) awaitImport(name string) (waited bool) {
	l := t.VM.loading[name]
	for other := l; other != nil; other = other.owner.waitingFor {
		if other.owner == t {
			return false
		}
	}
	if l != nil {
		t.waitingFor = l
		t.Blocking(func() { <-l.done })
		t.waitingFor = nil
	}
	return l != nil
}

func (t *Thread) notFound(name, msg string) error {
	return t.importError(py.ModuleNotFoundError, msg, py.String(name), py.None)
}

func (t *Thread) importError(typ *py.Type, msg string, name, path py.Value) *py.Exception {
	exc := t.ExceptionOf(t.Raise(typ, py.String(msg)))
	exc.SetField("name", name)
	exc.SetField("path", path)
	return exc
}

func (t *Thread) importNew(name string) (py.Value, error) {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return t.load(name, py.None)
	}
	parent, err := t.Import(name[:dot])
	if err != nil {
		return py.Value{}, err
	}
	if !t.Interp.Modules.GetString(name).IsZero() {
		return t.Import(name)
	}
	path, err := t.LookupAttr(parent, namePath.Str())
	if err != nil {
		return py.Value{}, err
	}
	if path.IsZero() {
		return py.Value{}, t.notFound(name, "No module named "+py.QuoteStr(name)+"; "+py.QuoteStr(name[:dot])+" is not a package")
	}
	m, err := t.load(name, path)
	if err != nil {
		return py.Value{}, err
	}
	if err = t.SetAttr(parent, py.Intern(name[dot+1:]), m); err != nil && py.IsError(err, py.AttributeError) {
		err = t.Warn(py.ImportWarning, "Cannot set an attribute on "+py.QuoteStr(name[:dot])+" for child module "+py.QuoteStr(name[dot+1:]))
	}
	return m, err
}

// load finds and runs a module that is not in sys.modules.
func (t *Thread) load(name string, path py.Value) (py.Value, error) {
	vm := t.VM
	if vm.loading == nil {
		vm.loading = map[string]*loading{}
	}
	if vm.loading[name] == nil {
		l := &loading{owner: t, done: make(chan struct{})}
		vm.loading[name] = l
		defer func() {
			delete(vm.loading, name)
			close(l.done)
		}()
	}
	if vm.FindAndLoad.IsZero() {
		loc, err := t.find(name, path)
		if err != nil {
			return py.Value{}, err
		}
		if loc.Kind != Archive && loc.Kind != Compiled {
			return t.loadFrom(name, loc)
		}
		if err := t.InstallImportlib(); err != nil {
			return py.Value{}, err
		}
	}
	m, err := t.Call(vm.FindAndLoad, py.String(name), path)
	if err != nil {
		dropImportlibFrames(t.ExceptionOf(err))
	}
	return m, err
}

// dropImportlibFrames removes the import machinery from the start of a traceback.
func dropImportlibFrames(exc *py.Exception) {
	tb := TracebackOf(exc)
	for tb != nil && strings.HasPrefix(tb.Frame.Frame.Proc.Code.Filename, LibraryDir+"/importlib/_bootstrap") {
		tb = tb.Next
	}
	if exc.Traceback = (py.Value{}); tb != nil {
		exc.Traceback = tb.Value()
	}
}

func (t *Thread) loadFrom(name string, loc Location) (py.Value, error) {
	m := py.NewModule(name)
	pkg := name[:max(0, strings.LastIndexByte(name, '.'))]
	if loc.PackageDirs != nil {
		pkg = name
		m.Dict.SetStr(namePath.Str(), StringList(loc.PackageDirs).Value())
	}
	m.Dict.SetStr(namePackage.Str(), py.String(pkg))
	t.Interp.Modules.SetString(name, m.Value())
	var err error
	switch loc.Kind {
	case Native:
		err = py.FindModuleDef(name).Exec(&t.Thread, m)
	case Namespace:
		m.Dict.SetStr(nameFile.Str(), py.None)
	default:
		m.Dict.SetStr(nameFile.Str(), py.String(loc.Filename))
		m.Add("__cached__", py.None)
		var code *Code
		if code, err = t.LoadSource(loc.Filename); err == nil {
			_, err = t.Exec(code, m.Dict, m.Dict.Value(), nil)
		}
	}
	if err != nil {
		t.Interp.Modules.DeleteStr(py.NewStr(name))
		return py.Value{}, err
	}
	return t.GetItem(t.Interp.Modules.Value(), py.String(name))
}

// StringList returns a list of strs.
func StringList(items []string) *py.List {
	l := py.NewList()
	for _, s := range items {
		l.Append(py.String(s))
	}
	return l
}

// Exec runs code in the given namespaces, as exec does. closure may be nil.
func (t *Thread) Exec(code *Code, globals *py.Dict, locals py.Value, closure *py.Tuple) (py.Value, error) {
	if globals.GetStr(nameBuiltins.Str()).IsZero() {
		globals.SetStr(nameBuiltins.Str(), t.currentBuiltins())
	}
	return t.RunCode(t.NewProc(code, globals), locals, closure)
}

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
