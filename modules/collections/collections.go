// Package collections is the native part of Python's collections module.
package collections

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Module is what collections and _collections take their native names from.
//
//krait:module _collections_core
var Module = &py.ModuleDef{Name: "_collections_core", Doc: "The native part of collections.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(DequeType, DequeIterType, dequeReverseIterType, DefaultDictType, orderedDictType, FieldGetterType)
	return nil
}

var (
	nameGet     = py.Name{S: "get"}
	nameSetItem = py.Name{S: "__setitem__"}
)

//krait:func _collections_core._count_elements(mapping, iterable, /)
func countElements(t *py.Thread, mapping, iterable py.Value) error {
	inherits := func(name *py.Str) bool { return mapping.Type().Lookup(name) == py.DictType.Lookup(name) }
	if d, ok := py.As[py.Dict](mapping, py.DictType); ok && inherits(nameGet.Str()) && inherits(nameSetItem.Str()) {
		return t.Each(iterable, func(key py.Value) error { return increment(t, d, key) })
	}
	get, err := t.GetAttr(mapping, nameGet.Str())
	if err != nil {
		return err
	}
	return t.Each(iterable, func(key py.Value) error {
		n, err := t.Call(get, key, py.Int(0))
		if err == nil {
			n, err = t.Binary(py.Add, n, py.Int(1))
		}
		if err != nil {
			return err
		}
		return t.SetItem(mapping, key, n)
	})
}

func increment(t *py.Thread, d *py.Dict, key py.Value) error {
	i, hash, err := d.Find(t, key)
	switch n := d.ValueAt(i); {
	case err != nil:
		return err
	case n.IsZero():
		d.Insert(key, hash, py.Int(1))
	case n.IsInt():
		d.SetAt(i, py.IntAdd(n, py.Int(1)))
	default:
		if n, err = t.Binary(py.Add, n, py.Int(1)); err != nil {
			return err
		}
		return d.Set(t, key, n)
	}
	return nil
}

// FieldGetter is the descriptor of a named tuple's field.
type FieldGetter struct {
	py.Header
	Index int
	doc   py.Value
}

// FieldGetterType is the type of a FieldGetter.
//
//krait:type FieldGetter
var FieldGetterType = &py.Type{Name: "collections._tuplegetter"}

//krait:new _tuplegetter(index, doc, /)
func fieldGetterNew(typ *py.Type, index int, doc py.Value) *FieldGetter {
	return &FieldGetter{py.Header{Type: typ}, index, doc}
}

//krait:slot _tuplegetter.Get
func fieldGetterGet(t *py.Thread, g *FieldGetter, obj py.Value, _ *py.Type) (py.Value, error) {
	if obj.IsZero() || obj.IsNone() {
		return g.Value(), nil
	}
	tuple, ok := py.As[py.Tuple](obj, py.TupleType)
	switch {
	case !ok:
		return py.Value{}, t.Errorf(py.TypeError,
			"descriptor for index '%d' for tuple subclasses doesn't apply to '%s' object", g.Index, obj.Type().Name)
	case uint(g.Index) >= uint(tuple.N):
		return py.Value{}, t.Errorf(py.IndexError, "tuple index out of range")
	}
	return tuple.Items()[g.Index], nil
}

//krait:slot _tuplegetter.Set
func fieldGetterSet(t *py.Thread, _ *FieldGetter, _, v py.Value) error {
	if v.IsZero() {
		return t.Errorf(py.AttributeError, "can't delete attribute")
	}
	return t.Errorf(py.AttributeError, "can't set attribute")
}

//krait:member _tuplegetter.__doc__
func fieldGetterDoc(g *FieldGetter) py.Value { return g.doc }

//krait:setter _tuplegetter.__doc__
func fieldGetterSetDoc(g *FieldGetter, doc py.Value) { g.doc = orNone(doc) }

func orNone(v py.Value) py.Value {
	if v.IsZero() {
		return py.None
	}
	return v
}

//krait:slot _tuplegetter.Repr
func fieldGetterRepr(t *py.Thread, g *FieldGetter) (*py.Str, error) {
	return t.ReprItems("_tuplegetter(", slices.Values([]py.Value{py.Int(g.Index), g.doc}), ")")
}

//krait:method _tuplegetter.__reduce__()
func fieldGetterReduce(g *FieldGetter) py.Value {
	return py.Pair(g.Type.Value(), py.Pair(py.Int(g.Index), g.doc))
}

// reduceMapping is __reduce__ for a mapping that is rebuilt item by item.
func reduceMapping(t *py.Thread, mapping py.Value, args *py.Tuple, state py.Value) (*py.Tuple, error) {
	items, err := t.CallMethod(mapping, py.Intern("items"))
	if err != nil {
		return nil, err
	}
	it, err := t.Iter(items)
	return py.NewTuple(mapping.Type().Value(), args.Value(), state, py.None, it), err
}

// union is | for a subclass of dict. The result is made by copying the left
// operand with the constructor of the operand that is a base.
func union(t *py.Thread, base *py.Type, left, right py.Value,
	construct func(like, items py.Value) (py.Value, error), update func(result py.Value) error,
) (py.Value, error) {
	like, other := left, right
	if !left.Type().IsSubtype(base) {
		like, other = right, left
	}
	if !other.Type().IsSubtype(py.DictType) {
		return py.NotImplemented, nil
	}
	result, err := construct(like, left)
	if err != nil {
		return py.Value{}, err
	}
	if !result.Type().IsSubtype(py.DictType) {
		return py.Value{}, t.Errorf(py.TypeError, "expected a dict, not '%s'", result.Type().Name)
	}
	return result, update(result)
}
