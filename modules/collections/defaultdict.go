package collections

import py "github.com/krait-lang/krait/objects"

// DefaultDict is a collections.defaultdict.
type DefaultDict struct {
	py.Dict
	Factory py.Value // None if there is none
}

// DefaultDictType is collections.defaultdict.
//
//krait:type DefaultDict
var DefaultDictType = &py.Type{
	Name:  "collections.defaultdict",
	Doc:   "A dict that calls default_factory for the value of a missing key.",
	Base:  py.DictType,
	Flags: py.Subclassable | py.Unhashable | py.MappingPattern | py.MatchSelf | py.Generic,
}

//krait:new defaultdict(*args, **kwargs)
func defaultDictNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *DefaultDict {
	d := py.Alloc[DefaultDict](typ)
	d.Factory = py.None
	return d
}

//krait:init defaultdict(*args, **kwargs)
func defaultDictInit(t *py.Thread, d *DefaultDict, args []py.Value, kwnames *py.Tuple) error {
	factory := py.None
	if len(args) > kwnames.Len() {
		if factory, args = args[0], args[1:]; !factory.IsNone() && !py.Callable(factory) {
			return t.Errorf(py.TypeError, "first argument must be callable or None")
		}
	}
	d.Factory = factory
	return py.DictType.Init(t, d.Value(), args, kwnames)
}

//krait:member defaultdict.default_factory
func defaultDictFactory(d *DefaultDict) py.Value { return d.Factory }

//krait:setter defaultdict.default_factory
func defaultDictSetFactory(d *DefaultDict, factory py.Value) { d.Factory = orNone(factory) }

// HasPlainFactory reports whether PlainDefault can stand in for the factory.
func (d *DefaultDict) HasPlainFactory() bool { return !d.PlainDefault().IsZero() }

// PlainDefault returns what the factory would, or zero if it has to be called.
func (d *DefaultDict) PlainDefault() py.Value {
	switch d.Factory {
	case py.IntType.Value():
		return py.Int(0)
	case py.FloatType.Value():
		return py.Float(0)
	case py.BoolType.Value():
		return py.False
	case py.ListType.Value():
		return py.NewList().Value()
	case py.SetType.Value():
		return py.NewSet(py.SetType).Value()
	case py.DictType.Value():
		return py.NewDict().Value()
	}
	return py.Value{}
}

//krait:slot defaultdict.GetItem
func defaultDictGetItem(t *py.Thread, d *DefaultDict, key py.Value) (py.Value, error) {
	if d.Type != DefaultDictType {
		return py.DictType.GetItem(t, d.Value(), key)
	}
	i, hash, err := d.Find(t, key)
	if err != nil || i >= 0 {
		return d.ValueAt(i), err
	}
	v := d.PlainDefault()
	if v.IsZero() {
		return defaultDictMissing(t, d, key)
	}
	d.Insert(key, hash, v)
	return v, nil
}

//krait:method defaultdict.__missing__(key, /)
func defaultDictMissing(t *py.Thread, d *DefaultDict, key py.Value) (py.Value, error) {
	if d.Factory.IsNone() {
		return py.Value{}, t.KeyError(key)
	}
	v, err := t.Call(d.Factory)
	if err != nil {
		return py.Value{}, err
	}
	return d.SetDefault(t, key, v)
}

//krait:method defaultdict.copy()
//krait:method defaultdict.__copy__()
func defaultDictCopy(t *py.Thread, d *DefaultDict) (py.Value, error) {
	return t.Call(d.Type.Value(), d.Factory, d.Value())
}

//krait:slot defaultdict.Or
func defaultDictOr(t *py.Thread, left, right py.Value) (py.Value, error) {
	return union(t, DefaultDictType, left, right,
		func(like, items py.Value) (py.Value, error) {
			return t.Call(like.Type().Value(), py.Cast[DefaultDict](like).Factory, items)
		},
		func(result py.Value) error { return t.DictMerge(py.Cast[py.Dict](result), right) })
}

//krait:method defaultdict.__reduce__()
func defaultDictReduce(t *py.Thread, d *DefaultDict) (*py.Tuple, error) {
	args := py.EmptyTuple
	if !d.Factory.IsNone() {
		args = py.NewTuple(d.Factory)
	}
	return reduceMapping(t, d.Value(), args, py.None)
}

//krait:slot defaultdict.Repr
func defaultDictRepr(t *py.Thread, d *DefaultDict) (string, error) {
	items, err := py.DictType.Repr(t, d.Value())
	if err != nil {
		return "", err
	}
	text := py.NewStr("...")
	if factory := d.Factory; t.EnterRepr(factory) {
		defer t.LeaveRepr(factory)
		if text, err = t.Repr(factory); err != nil {
			return "", err
		}
	}
	return d.Type.ShortName() + "(" + text.S + ", " + items.S + ")", nil
}
