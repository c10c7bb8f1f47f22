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
