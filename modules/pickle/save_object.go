package pickle

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

var (
	dunderClass    = py.Name{S: "__class__"}
	dunderName     = py.Name{S: "__name__"}
	dunderNew      = py.Name{S: "__new__"}
	dunderQualname = py.Name{S: "__qualname__"}
	dunderReduceEx = py.Name{S: "__reduce_ex__"}
	dunderSetState = py.Name{S: "__setstate__"}
)

// saveObject writes an object for which the format has no opcode.
func (w *writer) saveObject(obj py.Value) error {
	if buffer, err := w.isBuffer(obj); err != nil {
		return err
	} else if buffer {
		return w.saveBuffer(obj)
	}
	recipe, err := w.reduce(obj)
	if err != nil {
		return err
	}
	if name, ok := py.AsStr(recipe); ok {
		return w.saveGlobal(obj, name)
	}
	if parts, ok := py.As[py.Tuple](recipe, py.TupleType); !ok {
		err = picklingError(w.t, "__reduce__ must return a string or tuple, not %s", recipe.Type().FullName())
	} else if parts.N < 2 || parts.N > 6 {
		err = picklingError(w.t, "tuple returned by __reduce__ must contain 2 through 6 elements")
	} else {
		err = w.saveRecipe(obj, parts.Items())
	}
	return w.note(err, obj, "object")
}

func (w *writer) isBuffer(obj py.Value) (bool, error) {
	if obj.Type().Buffer == nil {
		return false, nil
	}
	class, err := bufferClass(w.t)
	return obj.Type().Value() == class, err
}

// reduce returns the recipe for obj, or the name under which it is a global.
func (w *writer) reduce(obj py.Value) (py.Value, error) {
	t, typ := w.t, obj.Type()
	if !w.reducerOverride.IsZero() {
		if recipe, err := t.Call(w.reducerOverride, obj); err != nil || !recipe.IsNotImplemented() {
			return recipe, err
		}
	}
	if typ == py.TypeType || typ == vm.FunctionType {
		for _, singleton := range [...]py.Value{py.None, py.NotImplemented, py.Ellipsis} {
			if singleton.Type().Value() == obj {
				return py.Pair(py.TypeType.Value(), py.NewTuple(singleton).Value()), nil
			}
		}
		return t.GetAttr(obj, dunderQualname.Str())
	}
	if reducer, err := w.registeredReducer(typ); err != nil {
		return py.Value{}, err
	} else if !reducer.IsZero() {
		return t.Call(reducer, obj)
	}
	if typ.IsSubtype(py.TypeType) {
		return t.GetAttr(obj, dunderQualname.Str())
	}
	if method, err := t.LookupAttr(obj, dunderReduceEx.Str()); err != nil {
		return py.Value{}, err
	} else if !method.IsZero() {
		return t.Call(method, py.Int(w.protocol))
	}
	if method, err := t.LookupAttr(obj, py.Intern("__reduce__")); err != nil {
		return py.Value{}, err
	} else if !method.IsZero() {
		return t.Call(method)
	}
	return py.Value{}, picklingError(t, "Can't pickle %s object", typ.FullName())
}

// registeredReducer returns the entry of the dispatch table for typ, or the zero Value.
func (w *writer) registeredReducer(typ *py.Type) (reducer py.Value, err error) {
	if w.dispatchTable.IsZero() {
		if w.dispatchTable, err = w.t.ImportAttr("copyreg", "dispatch_table"); err != nil {
			return py.Value{}, err
		}
	}
	return lookup(w.t, w.dispatchTable, typ.Value())
}

// lookup returns mapping[key], or the zero Value in place of a KeyError.
func lookup(t *py.Thread, mapping, key py.Value) (py.Value, error) {
	if mapping.Type() == py.DictType {
		return py.Cast[py.Dict](mapping).Get(t, key)
	}
	v, err := t.GetItem(mapping, key)
	if py.IsError(err, py.KeyError) {
		return py.Value{}, nil
	}
	return v, err
}

// saveCall writes obj as the result of a call.
func (w *writer) saveCall(obj, function py.Value, args ...py.Value) error {
	return w.saveRecipe(obj, []py.Value{function, py.NewTuple(args...).Value()})
}

// saveRecipe writes obj from the items that __reduce__ gave.
func (w *writer) saveRecipe(obj py.Value, given []py.Value) error {
	parts := [6]py.Value{2: py.None, py.None, py.None, py.None}
	copy(parts[:], given)
	function, args, state, items, entries, setter := parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]
	for i, check := range [...]struct {
		valid           bool
		ordinal, wanted string
	}{
		{py.Callable(function), "first", "callable"},
		{args.Type().IsSubtype(py.TupleType), "second", "a tuple"},
		{valid: true},
		{items.IsNone() || items.Type().Next != nil, "fourth", "an iterator"},
		{entries.IsNone() || entries.Type().Next != nil, "fifth", "an iterator"},
		{setter.IsNone() || py.Callable(setter), "sixth", "callable"},
	} {
		if !check.valid {
			return picklingError(w.t, "%s item of the tuple returned by __reduce__ must be %s, not %s", check.ordinal, check.wanted, parts[i].Type().FullName())
		}
	}
	err := w.saveConstruction(obj, function, py.Cast[py.Tuple](args))
	if err != nil {
		return err
	}
	w.finish(obj, nil, []byte{opPop})
	if !items.IsNone() {
		err = w.saveIterated(items, opAppend, opAppends, func(i int, item py.Value) error { return w.saveItem(obj, i, item) })
	}
	if err == nil && !entries.IsNone() {
		err = w.saveIterated(entries, opSetItem, opSetItems, func(_ int, entry py.Value) error {
			pair, ok := py.As[py.Tuple](entry, py.TupleType)
			if !ok || pair.N != 2 {
				return w.t.Errorf(py.TypeError, "dict items iterator must return 2-tuples")
			}
			return w.saveEntry(obj, pair.First(), pair.Items()[1])
		})
	}
	switch {
	case err != nil || state.IsNone():
		return err
	case setter.IsNone():
		return w.saveParts(obj, []part{{state, "state"}}, opBuild)
	}
	return w.saveParts(obj, []part{{setter, "state setter"}, {obj, "object"}, {state, "state"}}, opTuple2, opReduce, opPop)
}

// A part is a value that goes into an object, and what an error calls it.
type part struct {
	value py.Value
	role  string
}

// saveParts writes some parts of obj, and then the opcodes that use them.
func (w *writer) saveParts(obj py.Value, parts []part, ops ...byte) error {
	for _, p := range parts {
		if err := w.save(p.value); err != nil {
			return w.note(err, obj, "%s", p.role)
		}
	}
	w.emit(ops...)
	return nil
}

// saveConstruction writes the call that makes obj. From protocol 2 on, a function
// with the name of one of copyreg's two stands for a call of __new__.
func (w *writer) saveConstruction(obj, function py.Value, args *py.Tuple) error {
	if w.protocol >= 2 {
		v, err := w.t.LookupAttr(function, dunderName.Str())
		if err != nil {
			return err
		}
		if name, ok := py.AsStr(v.Or(py.None)); ok && name.S == "__newobj__" {
			return w.saveNew(obj, args.Items())
		} else if ok && name.S == "__newobj_ex__" {
			return w.saveNewWithKeywords(obj, args.Items())
		}
	}
	return w.saveParts(obj, []part{{function, "reconstructor"}, {args.Value(), "reconstructor arguments"}}, opReduce)
}

const newArguments = "__new__ arguments"

func (w *writer) saveNew(obj py.Value, args []py.Value) error {
	if len(args) == 0 {
		return picklingError(w.t, "__newobj__ expected at least 1 argument, got 0")
	}
	if err := w.checkNew(obj, "__newobj__", args[:1]); err != nil {
		return err
	}
	return w.saveParts(obj, []part{{args[0], "class"}, {py.NewTuple(args[1:]...).Value(), newArguments}}, opNewObj)
}

func (w *writer) saveNewWithKeywords(obj py.Value, args []py.Value) error {
	if len(args) != 3 {
		return picklingError(w.t, "__newobj_ex__ expected 3 arguments, got %d", len(args))
	}
	if err := w.checkNew(obj, "__newobj_ex__", args); err != nil {
		return err
	}
	class, positional, keywords := args[0], args[1], args[2]
	if w.protocol >= 4 {
		return w.saveParts(obj, []part{{class, "class"}, {positional, newArguments}, {keywords, newArguments}}, opNewObjEx)
	}
	partial, err := w.t.ImportAttr("functools", "partial")
	if err != nil {
		return err
	}
	constructor, err := w.t.GetAttr(class, dunderNew.Str())
	if err != nil {
		return err
	}
	bound := append([]py.Value{constructor, class}, py.Cast[py.Tuple](positional).Items()...)
	if constructor, err = w.t.CallDict(partial, bound, py.Cast[py.Dict](keywords)); err != nil {
		return err
	}
	return w.saveParts(obj, []part{{constructor, "reconstructor"}, {py.NewTuple().Value(), "reconstructor"}}, opReduce)
}

// newOperands returns the types of what a call of __new__ is made from: the
// class, its arguments and perhaps keywords.
func newOperands() [3]*py.Type { return [...]*py.Type{py.TypeType, py.TupleType, py.DictType} }

func (w *writer) checkNew(obj py.Value, function string, operands []py.Value) error {
	for i, v := range operands {
		if !v.Type().IsSubtype(newOperands()[i]) {
			return picklingError(w.t, "%s argument to %s() must be a %s, not %s",
				[...]string{"first", "second", "third"}[i], function, [...]string{"class", "tuple", "dict"}[i], v.Type().FullName())
		}
	}
	class, err := w.t.LookupAttr(obj, dunderClass.Str())
	if class = class.Or(obj.Type().Value()); err == nil && class != operands[0] {
		err = picklingError(w.t, "first argument to %s() must be %v, not %v", function, py.ReprOf(class), py.ReprOf(operands[0]))
	}
	return err
}
