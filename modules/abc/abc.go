// Package abc is the module _abc: the registries and caches behind abc.ABCMeta.
package abc

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Module is _abc.
//
//krait:module _abc
var Module = &py.ModuleDef{Name: "_abc", Doc: "The registries and caches behind abc.ABCMeta."}

// data is the _abc_impl of an abstract base class.
type data struct {
	py.Header
	registry []*py.WeakRef
	// verdicts remembers subclass checks by the subclass's Version, which keeps no class alive.
	verdicts map[uint32]bool
	// token is the number of registrations when the negative verdicts were reached.
	token int
	// consulted counts the calls of __subclasscheck__ that this module has under way.
	consulted int
}

//krait:type data
var dataType = &py.Type{Name: "_abc._abc_data"}

// maxVerdicts bounds a cache, which would otherwise grow with every class ever made.
const maxVerdicts = 4096

// registrations counts the calls of register in the process.
var registrations int

// Registered is notified of each, since it may overturn a verdict.
var Registered py.Watchers

var (
	nameImpl            = py.Name{S: "_abc_impl"}
	nameClass           = py.Name{S: "__class__"}
	nameAbstractMethods = py.Name{S: "__abstractmethods__"}
	nameSubclassCheck   = py.Name{S: "__subclasscheck__"}
)

//krait:func _abc.get_cache_token()
func cacheToken() int { return registrations }

// asMethod lets ABCMeta's checks run without a Python frame.
//
//krait:func _abc._as_method(function, name, /)
func asMethod(f *py.Builtin, name string) py.Value { return f.AsMethod(py.TypeType, name) }

// Verdict returns isinstance(x, cls) for any x whose own class is typ, if cls is an
// abstract base class that has already decided that. It runs no Python code.
func Verdict(t *py.Thread, cls, typ *py.Type) (is, known bool) {
	// Only _as_method gives a class a native __instancecheck__.
	check := cls.Type.Lookup(py.Intern("__instancecheck__"))
	if check.Type() != py.BuiltinMethodType || check == py.TypeType.Lookup(py.Intern("__instancecheck__")) {
		return false, false
	}
	d, err := dataOf(t, cls)
	if err != nil {
		return false, false
	}
	is, known = d.verdicts[typ.Version]
	return is, known
}

//krait:func _abc._abc_init(cls, /)
func initClass(t *py.Thread, cls *py.Type) error {
	abstract, err := abstractMethods(t, cls)
	if err != nil {
		return err
	}
	if err := t.SetAttr(cls.Value(), nameAbstractMethods.Str(), abstract.Value()); err != nil {
		return err
	}
	// collections.abc's Sequence and Mapping ask for CPython's flags this way.
	const sequenceBit, mappingBit = 1 << 5, 1 << 6
	if name := py.Intern("__abc_tpflags__"); cls.Dict().GetStr(name).IsInt() {
		switch cls.Dict().GetStr(name).Int() & (sequenceBit | mappingBit) {
		case sequenceBit:
			cls.SetPatternFlag(py.SequencePattern)
		case mappingBit:
			cls.SetPatternFlag(py.MappingPattern)
		case sequenceBit | mappingBit:
			return t.Errorf(py.TypeError, "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING")
		}
		if err := t.DelAttr(cls.Value(), name); err != nil {
			return err
		}
	}
	return t.SetAttr(cls.Value(), nameImpl.Str(), py.Alloc[data](dataType).Value())
}

// abstractMethods returns the names of the class's own abstract methods and of
// the inherited ones that it has not implemented.
//
//krait:func _abc._abstract_methods(cls, /)
func abstractMethods(t *py.Thread, cls *py.Type) (*py.Set, error) {
	names := py.NewSet(py.FrozenSetType)
	consider := func(name, v py.Value) error {
		abstract, err := t.IsAbstract(v)
		if abstract {
			return names.Add(t, name)
		}
		return err
	}
	for name, v := range cls.Dict().Copy().All() {
		if err := consider(name, v); err != nil {
			return nil, err
		}
	}
	for _, base := range cls.Bases() {
		inherited, err := t.LookupAttr(base.Value(), nameAbstractMethods.Str())
		if !inherited.IsZero() {
			err = t.Each(inherited, func(key py.Value) error {
				name, err := t.AttrName(key)
				if err != nil {
					return err
				}
				v, err := t.LookupAttr(cls.Value(), name)
				if v.IsZero() {
					return err
				}
				return consider(key, v)
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

func dataOf(t *py.Thread, cls *py.Type) (*data, error) {
	v := cls.Lookup(nameImpl.Str())
	switch {
	case v.IsZero():
		return nil, t.NoAttribute(cls.Value(), nameImpl.Str())
	case v.Type() != dataType:
		return nil, t.Errorf(py.TypeError, "_abc_impl is set to a wrong type")
	}
	d := py.Cast[data](v)
	if d.token != registrations {
		d.verdicts, d.token = nil, registrations
	}
	return d, nil
}

//krait:func _abc._abc_register(cls, subclass, /)
func register(t *py.Thread, cls *py.Type, subclass py.Value) (py.Value, error) {
	sub, ok := py.AsType(subclass)
	if !ok {
		return py.Value{}, t.Errorf(py.TypeError, "Can only register classes")
	}
	if already, err := ask(t, cls, subclass); already || err != nil {
		return py.Result(subclass, err)
	}
	if cyclic, err := t.IsSubclass(cls.Value(), subclass); err != nil {
		return py.Value{}, err
	} else if cyclic {
		return py.Value{}, t.Errorf(py.RuntimeError, "Refusing to create an inheritance cycle")
	}
	d, err := dataOf(t, cls)
	if err != nil {
		return py.Value{}, err
	}
	ref, err := t.NewWeakRef(py.WeakRefType, subclass, py.None)
	if err != nil {
		return py.Value{}, err
	}
	d.registry = append(slices.DeleteFunc(d.registry, func(r *py.WeakRef) bool { return r.Target().IsZero() }), ref)
	registrations++
	Registered.Notify()
	if flag := cls.Flags & (py.SequencePattern | py.MappingPattern); flag != 0 {
		sub.SetPatternFlag(flag)
	}
	return subclass, nil
}

//krait:func _abc._abc_instancecheck(cls, instance, /)
func instanceCheck(t *py.Thread, cls *py.Type, instance py.Value) (bool, error) {
	d, err := dataOf(t, cls)
	if err != nil {
		return false, err
	}
	typ := instance.Type()
	if !typ.HasOwnClass() {
		claimed, err := t.LookupAttr(instance, nameClass.Str())
		if err != nil {
			return false, err
		}
		if !claimed.IsZero() && claimed != typ.Value() {
			if found, err := ask(t, cls, claimed); found || err != nil {
				return found, err
			}
		}
	}
	if found, known := d.verdicts[typ.Version]; known {
		return found, nil
	}
	return ask(t, cls, typ.Value())
}

// ask calls cls.__subclasscheck__, which a metaclass may override.
func ask(t *py.Thread, cls *py.Type, subclass py.Value) (bool, error) {
	if v := cls.Lookup(nameImpl.Str()); !v.IsZero() && v.Type() == dataType {
		d := py.Cast[data](v)
		d.consulted++
		defer func() { d.consulted-- }()
	}
	r, err := t.CallMethod(cls.Value(), nameSubclassCheck.Str(), subclass)
	if err != nil {
		return false, err
	}
	return t.Truth(r)
}

// Report whether cls.__subclasscheck__ was called to settle some other check,
// which a protocol must answer even if it refuses issubclass.
//
//krait:func _abc._is_consulted(cls, /)
func isConsulted(t *py.Thread, cls *py.Type) (bool, error) {
	d, err := dataOf(t, cls)
	return err == nil && d.consulted > 0, err
}

//krait:func _abc._abc_subclasscheck(cls, subclass, /)
func subclassCheck(t *py.Thread, cls *py.Type, subclass py.Value) (bool, error) {
	sub, ok := py.AsType(subclass)
	if !ok {
		return false, t.Errorf(py.TypeError, "issubclass() arg 1 must be a class")
	}
	d, err := dataOf(t, cls)
	if err != nil {
		return false, err
	}
	found, known := d.verdicts[sub.Version]
	if known {
		return found, nil
	}
	if found, err = d.decide(t, cls, sub); err == nil {
		if d.verdicts == nil || len(d.verdicts) == maxVerdicts {
			d.verdicts = map[uint32]bool{}
		}
		d.verdicts[sub.Version] = found
	}
	return found, err
}

func (d *data) decide(t *py.Thread, cls, sub *py.Type) (bool, error) {
	switch r, err := t.CallMethod(cls.Value(), py.Intern("__subclasshook__"), sub.Value()); {
	case err != nil || r.IsBool():
		return r == py.True, err
	case !r.IsNotImplemented():
		return false, t.Errorf(py.AssertionError, "__subclasshook__ must return either False, True, or NotImplemented")
	case sub.IsSubtype(cls):
		return true, nil
	}
	if found, err := t.IsSubclass(sub.Value(), d.registered().Value()); found || err != nil {
		return found, err
	}
	r, err := t.CallMethod(cls.Value(), py.Intern("__subclasses__"))
	if err != nil {
		return false, err
	}
	children, ok := py.As[py.List](r, py.ListType)
	if !ok {
		return false, t.Errorf(py.TypeError, "__subclasses__() must return a list")
	}
	for child := range children.All() {
		typ, ok := py.AsType(child)
		if !ok {
			return false, t.Errorf(py.TypeError, "issubclass() arg 2 must be a class, a tuple of classes, or a union")
		}
		if found, err := ask(t, typ, sub.Value()); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func (d *data) registered() *py.Tuple {
	var classes []py.Value
	for _, ref := range d.registry {
		if class := ref.Target(); !class.IsZero() {
			classes = append(classes, class)
		}
	}
	return py.NewTuple(classes...)
}

//krait:func _abc._registered(cls, /)
func registered(t *py.Thread, cls *py.Type) (*py.Tuple, error) {
	d, err := dataOf(t, cls)
	if err != nil {
		return nil, err
	}
	return d.registered(), nil
}

//krait:func _abc._reset_registry(cls, /)
func resetRegistry(t *py.Thread, cls *py.Type) error {
	d, err := dataOf(t, cls)
	if err == nil {
		d.registry = nil
	}
	return err
}

//krait:func _abc._reset_caches(cls, /)
func resetCaches(t *py.Thread, cls *py.Type) error {
	d, err := dataOf(t, cls)
	if err == nil {
		d.verdicts = nil
	}
	return err
}
