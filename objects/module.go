package objects

import "slices"

// Module is a Python module.
type Module struct {
	Header
	Dict *Dict
}

// ModuleType is the type of modules.
//
//krait:type Module
var ModuleType = &Type{Name: "module", Flags: Subclassable | Weakrefable, Doc: "A module, with a name and optional documentation."}

// NewModule returns an empty module.
func NewModule(name string) *Module {
	m := moduleNew(ModuleType, nil, nil)
	m.init(NewStr(name), None)
	return m
}

// Add sets an attribute.
func (m *Module) Add(name string, v Value) { m.Dict.SetStr(Intern(name), v) }

// AddAll sets __all__ to the public names that the module has so far.
func (m *Module) AddAll() {
	all := NewList()
	for name := range m.Dict.All() {
		if Cast[Str](name).S[0] != '_' {
			all.Append(name)
		}
	}
	m.Add("__all__", all.Value())
}

// AddTypes adds each type under its own name.
func (m *Module) AddTypes(types ...*Type) {
	for _, typ := range types {
		m.Add(typ.ShortName(), typ.Value())
	}
}

//krait:slot module.New
func moduleNew(typ *Type, _ []Value, _ *Tuple) *Module {
	m := Alloc[Module](typ)
	m.Dict = NewDict()
	return m
}

//krait:init module(name, doc=None)
func (m *Module) init(name *Str, doc Value) {
	m.Add("__name__", name.Value())
	m.Add("__doc__", doc)
	for _, attr := range [...]string{"__package__", "__loader__", "__spec__"} {
		m.Add(attr, None)
	}
}

//krait:slot module.Dict
func (m *Module) dictField() **Dict { return &m.Dict }

//krait:member module.__dict__
func (m *Module) dict() *Dict { return m.Dict }

//krait:slot module.GetAttr
func (m *Module) getAttr(t *Thread, name *Str) (Value, error) {
	attr, err := t.findAttr(m.Value(), name)
	if !attr.IsZero() || err != nil && !IsError(err, AttributeError) {
		return attr, err
	}
	if hook := m.Dict.GetStr(dunderGetAttr.Str()); !hook.IsZero() {
		return t.Call(hook, name.Value())
	}
	msg, err := m.describeMissing(t, name.S)
	if err != nil {
		return Value{}, err
	}
	return Value{}, t.attributeError(m.Value(), name, msg)
}

func (m *Module) describeMissing(t *Thread, attr string) (string, error) {
	lacks := " has no attribute '" + attr + "'"
	name, ok := AsStr(m.Dict.GetStr(dunderName.Str()).Or(None))
	if !ok {
		return "module" + lacks, nil
	}
	if !m.isInitializing(t) {
		return "module '" + name.S + "'" + lacks, nil
	}
	from := ""
	if file := textOr(m.Dict.GetStr(dunderFile.Str()), ""); file != "" {
		from = " from '" + file + "'"
	}
	return "partially initialized module '" + name.S + "'" + from + lacks + " (most likely due to a circular import)", nil
}

//krait:slot module.Repr
func (m *Module) repr(t *Thread) (s string, err error) {
	// attr is getattr(v, name, None) until an error has occurred.
	attr := func(v Value, name string) (r Value) {
		if err == nil {
			r, err = t.LookupAttr(v, Intern(name))
		}
		return r.Or(None)
	}
	name, file, loader := attr(m.Value(), "__name__"), attr(m.Value(), "__file__"), attr(m.Value(), "__loader__")
	origin := None
	if spec := attr(m.Value(), "__spec__"); !spec.IsNone() {
		name, file, loader, origin = attr(spec, "name"), None, attr(spec, "loader"), attr(spec, "origin")
		if attr(spec, "has_location") == True {
			file = origin
		}
	}
	if name.IsNone() {
		name = String("?")
	}
	switch {
	case err != nil:
		return "", err
	case !file.IsNone():
		return t.Sprintf("<module %v from %v>", ReprOf(name), ReprOf(file))
	case !origin.IsNone():
		return t.Sprintf("<module %v (%v)>", ReprOf(name), StrOf(origin))
	case loader.Type().Name == "NamespaceLoader":
		path, err := t.ListOf(attr(loader, "_path"))
		if err != nil {
			return "", err
		}
		return t.Sprintf("<module %v (namespace) from %v>", ReprOf(name), ReprOf(path.Value()))
	case !loader.IsNone():
		return t.Sprintf("<module %v (%v)>", ReprOf(name), ReprOf(loader))
	}
	return t.Sprintf("<module %v>", ReprOf(name))
}

//krait:method module.__dir__()
func (m *Module) dir(t *Thread) (Value, error) {
	attr, err := t.GetAttr(m.Value(), dunderDict.Str())
	if err != nil {
		return Value{}, err
	}
	d, ok := As[Dict](attr, DictType)
	if !ok {
		return Value{}, t.Errorf(TypeError, "<module>.__dict__ is not a dictionary")
	}
	if hook := d.GetStr(dunderDir.Str()); !hook.IsZero() {
		return t.Call(hook)
	}
	return d.Keys().Value(), nil
}

// ModuleDef describes a native module.
type ModuleDef struct {
	Name, Doc string
	// Init, if it is set, adds what the module has besides its functions.
	Init func(t *Thread, m *Module) error

	builtins [][]BuiltinDef
}

var moduleDefs = make([]*ModuleDef, 0, 64)

// DeclareModule registers a native module.
func DeclareModule(def *ModuleDef) { moduleDefs = append(moduleDefs, def) }

// AddBuiltins adds functions to a native module, during package initialisation.
func (def *ModuleDef) AddBuiltins(defs []BuiltinDef) { def.builtins = append(def.builtins, defs) }

// FindModuleDef returns the native module with the given name, or nil.
func FindModuleDef(name string) *ModuleDef {
	if i := slices.IndexFunc(moduleDefs, func(def *ModuleDef) bool { return def.Name == name }); i >= 0 {
		return moduleDefs[i]
	}
	return nil
}

// ModuleDefNames returns the names of the native modules, sorted.
func ModuleDefNames() []string {
	names := make([]string, len(moduleDefs))
	for i, def := range moduleDefs {
		names[i] = def.Name
	}
	slices.Sort(names)
	return names
}

// Exec fills m with the module's contents.
func (def *ModuleDef) Exec(t *Thread, m *Module) error {
	m.Add("__doc__", strOrNone(def.Doc))
	for _, defs := range def.builtins {
		functions := make([]Builtin, len(defs))
		for i := range defs {
			functions[i] = Builtin{Header: Header{BuiltinType}, Def: &defs[i], Self: m.Value()}
			m.Add(defs[i].ShortName(), functions[i].Value())
		}
	}
	if def.Init == nil {
		return nil
	}
	return def.Init(t, m)
}

// isInitializing reports whether the module's code is still being run by an import.
func (m *Module) isInitializing(t *Thread) bool {
	return t.Interp.Runtime != nil && t.Interp.Runtime.Importing(t, textOr(m.Dict.GetStr(dunderName.Str()), ""))
}
