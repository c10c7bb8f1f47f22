package builtins

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

var namePrepare = py.Name{S: "__prepare__"}

// Run a class statement: func is its body, and the rest is its header.
//
//krait:func builtins.__build_class__(*args, **kwds)
func buildClass(t *py.Thread, args []py.Value, keywords *py.Dict) (py.Value, error) {
	if len(args) < 2 {
		return py.Value{}, t.Errorf(py.TypeError, "__build_class__: not enough arguments")
	}
	body, ok := py.As[vm.Function](args[0], vm.FunctionType)
	if !ok {
		return py.Value{}, t.Errorf(py.TypeError, "__build_class__: func must be a function")
	}
	name, written := args[1], py.NewTuple(args[2:]...)
	if _, ok := py.AsStr(name); !ok {
		return py.Value{}, t.Errorf(py.TypeError, "__build_class__: name is not a string")
	}
	bases, err := t.ResolveBases(written)
	if err != nil {
		return py.Value{}, err
	}
	meta, err := takeMetaclass(t, bases, keywords)
	if err != nil {
		return py.Value{}, err
	}
	namespace, err := prepare(t, meta, name, bases, keywords)
	if err != nil {
		return py.Value{}, err
	}
	cell, err := vm.ThreadOf(t).RunCode(body.Proc, namespace, body.Closure)
	if err == nil && bases != written {
		err = t.SetItem(namespace, py.Intern("__orig_bases__").Value(), written.Value())
	}
	if err != nil {
		return py.Value{}, err
	}
	class, err := t.CallDict(meta, []py.Value{name, bases.Value(), namespace}, keywords)
	if err == nil && cell.Type() == py.CellType {
		err = checkClassCell(t, py.Cast[py.Cell](cell), name, class)
	}
	return class, err
}

// takeMetaclass removes the keyword metaclass, and returns what is to make the class.
func takeMetaclass(t *py.Thread, bases *py.Tuple, keywords *py.Dict) (py.Value, error) {
	var meta py.Value
	if keywords != nil {
		meta = keywords.DeleteStr(py.Intern("metaclass"))
	}
	if meta.IsZero() {
		if bases.N == 0 {
			return py.TypeType.Value(), nil
		}
		meta = bases.Items()[0].Type().Value()
	}
	typ, ok := py.AsType(meta)
	if !ok {
		return meta, nil
	}
	typ, err := t.Metaclass(typ, bases.Items())
	if err != nil {
		return py.Value{}, err
	}
	return typ.Value(), nil
}

func prepare(t *py.Thread, meta, name py.Value, bases *py.Tuple, keywords *py.Dict) (py.Value, error) {
	method, err := t.LookupAttr(meta, namePrepare.Str())
	if err != nil || method.IsZero() {
		return py.NewDict().Value(), err
	}
	namespace, err := t.CallDict(method, []py.Value{name, bases.Value()}, keywords)
	if err == nil && namespace.Type().GetItem == nil {
		owner := "<metaclass>"
		if typ, ok := py.AsType(meta); ok {
			owner = typ.Name
		}
		err = t.Errorf(py.TypeError, "%s.__prepare__() must return a mapping, not %s", owner, namespace.Type().Name)
	}
	return namespace, err
}

func checkClassCell(t *py.Thread, cell *py.Cell, name, class py.Value) error {
	if _, ok := py.AsType(class); !ok || cell.V == class {
		return nil
	}
	shown := vm.ThreadOf(t).Show
	if cell.V.IsZero() {
		return t.Errorf(py.RuntimeError, "__class__ not set defining %s as %s. Was __classcell__ propagated to type.__new__?", shown(name), shown(class))
	}
	return t.Errorf(py.TypeError, "__class__ set to %s defining %s as %s", shown(cell.V), shown(name), shown(class))
}
