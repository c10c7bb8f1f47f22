// Package copy is the module copy. It is native because search and simulation
// programs call deepcopy in their inner loops.
package copy

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is copy.
//
//krait:module copy
var Module = &py.ModuleDef{Name: "copy", Doc: "Shallow and deep copies of objects.", Init: initModule}

var (
	nameCopy          = py.Name{S: "__copy__"}
	nameDeepCopy      = py.Name{S: "__deepcopy__"}
	nameReduceEx      = py.Name{S: "__reduce_ex__"}
	nameSetState      = py.Name{S: "__setstate__"}
	nameDispatchTable = py.Name{S: "dispatch_table"}
)

func initModule(t *py.Thread, m *py.Module) error {
	failure, err := t.NewClass("copy.Error", py.ExceptionType)
	if err != nil {
		return err
	}
	m.Add("Error", failure.Value())
	m.Add("error", failure.Value())
	m.Add("__all__", py.NewList(py.String("Error"), py.String("copy"), py.String("deepcopy"), py.String("replace")).Value())
	table, err := t.ImportAttr("copyreg", nameDispatchTable.S)
	reducers = py.Cast[py.Dict](table)
	m.Add(nameDispatchTable.S, table)
	return err
}

// reducers is copyreg.dispatch_table.
var reducers *py.Dict

// isAtomic reports whether v is its own deep copy.
func isAtomic(v py.Value) bool {
	switch v.Type() {
	case py.IntType, py.FloatType, py.StrType, py.NoneType, py.BoolType, py.ComplexType, py.BytesType, py.RangeType,
		py.EllipsisType, py.NotImplementedType, py.BuiltinType, py.PropertyType, py.WeakRefType, vm.FunctionType, vm.CodeType:
		return true
	}
	return v.Type().IsSubtype(py.TypeType)
}

//krait:func copy.copy(x)
func shallowCopy(t *py.Thread, v py.Value) (py.Value, error) {
	typ := v.Type()
	switch typ {
	case py.TupleType, py.FrozenSetType, py.SliceType, py.SuperType:
		return v, nil
	case py.ListType, py.DictType, py.SetType, py.ByteArrayType:
		return t.Call(typ.Value(), v)
	}
	if isAtomic(v) {
		return v, nil
	}
	switch method, err := t.LookupAttr(typ.Value(), nameCopy.Str()); {
	case err != nil:
		return py.Value{}, err
	case !method.IsZero() && !method.IsNone():
		return t.Call(method, v)
	}
	return copier{t: t}.rebuild(v)
}

//krait:func copy.deepcopy(x, memo=None)
func deepCopy(t *py.Thread, v py.Value, memo *py.Dict) (py.Value, error) {
	if isAtomic(v) {
		return v, nil
	}
	if memo == nil {
		memo = py.NewDict()
	}
	// The memo keeps the originals alive, under its own id, so that theirs stay unique.
	originals, err := memo.Get(t, py.ID(memo.Value()))
	if err != nil {
		return py.Value{}, err
	}
	kept, known := py.As[py.List](originals.Or(py.None), py.ListType)
	if !known {
		kept = py.NewList()
	}
	return copier{t, memo, kept}.part(v)
}

//krait:func copy.replace(obj, /, **changes)
func replace(t *py.Thread, v py.Value, changes *py.Dict) (py.Value, error) {
	method, err := t.LookupAttr(v.Type().Value(), py.Intern("__replace__"))
	switch {
	case err != nil:
		return py.Value{}, err
	case method.IsZero() || method.IsNone():
		return py.Value{}, t.Errorf(py.TypeError, "replace() does not support %s objects", v.Type().ShortName())
	}
	return t.CallDict(method, []py.Value{v}, changes)
}

// A copier makes one copy. It is deep if there is a memo, which maps the id of each original to its copy.
type copier struct {
	t         *py.Thread
	memo      *py.Dict
	originals *py.List
}

func (c copier) remember(original, copied py.Value) error {
	if c.memo == nil {
		return nil
	}
	return c.memo.Set(c.t, py.ID(original), copied)
}

// part returns what stands for v inside the copy.
func (c copier) part(v py.Value) (py.Value, error) {
	if c.memo == nil || isAtomic(v) {
		return v, nil
	}
	copied, err := c.memo.Get(c.t, py.ID(v))
	if !copied.IsZero() || err != nil {
		return copied, err
	}
	if err := c.t.Enter(""); err != nil {
		return py.Value{}, err
	}
	copied, err = c.duplicate(v)
	c.t.Leave()
	if err != nil || copied == v {
		return copied, err
	}
	if c.originals.Append(v); c.originals.N == 1 {
		err = c.remember(c.memo.Value(), c.originals.Value())
	}
	if err == nil && v.Type() != py.ListType { // a list is there already
		err = c.remember(v, copied)
	}
	return py.Result(copied, err)
}

func (c copier) duplicate(v py.Value) (py.Value, error) {
	switch v.Type() {
	case py.ListType:
		return c.list(py.Cast[py.List](v))
	case py.TupleType:
		return c.tuple(py.Cast[py.Tuple](v))
	case py.DictType:
		copied := py.NewDict().Value()
		items, err := c.t.CallMethod(v, py.Intern("items"))
		if err == nil {
			err = c.remember(v, copied)
		}
		if err == nil {
			err = c.setItems(copied, items)
		}
		return copied, err
	case py.MethodType:
		self, err := c.part(py.Cast[py.Method](v).Self)
		return py.NewMethod(py.Cast[py.Method](v).Func, self), err
	}
	switch method, err := c.t.LookupAttr(v, nameDeepCopy.Str()); {
	case err != nil:
		return py.Value{}, err
	case !method.IsZero() && !method.IsNone():
		return c.t.Call(method, c.memo.Value())
	}
	return c.rebuild(v)
}

func (c copier) list(l *py.List) (py.Value, error) {
	copied, err := c.t.ListOf(l.Value())
	if err == nil {
		err = c.remember(l.Value(), copied.Value())
	}
	for i := 0; err == nil && l.Storage == py.ValueStorage && i < copied.N; i++ {
		var item py.Value
		if item, err = c.part(copied.At(i)); err == nil && i < copied.N {
			copied.Set(i, item)
		}
	}
	return py.Result(py.OrNone(copied), err)
}

func (c copier) parts(originals []py.Value) (copies *py.Tuple, changed bool, err error) {
	copies = py.MakeTuple(len(originals))
	for i, v := range originals {
		if copies.Items()[i], err = c.part(v); err != nil {
			return nil, false, err
		}
		changed = changed || copies.Items()[i] != v
	}
	return copies, changed, nil
}

func (c copier) tuple(tup *py.Tuple) (py.Value, error) {
	copied, changed, err := c.parts(tup.Items())
	if !changed {
		return py.Result(tup.Value(), err)
	}
	// A tuple on a cycle has been copied meanwhile.
	earlier, err := c.memo.Get(c.t, py.ID(tup.Value()))
	return py.Result(earlier.Or(copied.Value()), err)
}

func (c copier) setItems(mapping, pairs py.Value) error {
	return c.t.Each(pairs, func(pair py.Value) error {
		item, err := c.t.TupleOf(pair)
		if err != nil {
			return err
		}
		if item.N != 2 {
			return c.t.Errorf(py.ValueError, "dict items iterator must return 2-tuples")
		}
		v, err := c.part(item.Items()[1])
		if err != nil {
			return err
		}
		key, err := c.part(item.Items()[0])
		if err != nil {
			return err
		}
		return c.t.SetItem(mapping, key, v)
	})
}
