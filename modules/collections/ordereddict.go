package collections

import py "github.com/krait-lang/krait/objects"

// orderedDict relies on the order of the dict itself, whose entries can move to
// either end in amortised constant time.
type orderedDict struct {
	py.Dict
	attrs *py.Dict
}

//krait:type orderedDict
var orderedDictType = &py.Type{
	Name:  "collections.OrderedDict",
	Doc:   "A dict whose items can be reordered, and whose order counts in comparisons.",
	Base:  py.DictType,
	Flags: py.Subclassable | py.Unhashable | py.MappingPattern | py.MatchSelf | py.Weakrefable,
}

//krait:new OrderedDict(*args, **kwargs)
func orderedNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *orderedDict {
	return py.Alloc[orderedDict](typ)
}

//krait:slot OrderedDict.Dict
func orderedAttrs(d *orderedDict) **py.Dict { return &d.attrs }

//krait:init OrderedDict(other=?, /, **kwargs)
//krait:method OrderedDict.update(other=?, /, **kwargs)
func orderedUpdate(t *py.Thread, d *orderedDict, other py.Value, kwargs *py.Dict) error {
	if !other.IsZero() {
		if err := assignAll(t, d.Value(), other); err != nil {
			return err
		}
	}
	if kwargs == nil {
		return nil
	}
	return assignAll(t, d.Value(), kwargs.Value())
}

// assignAll copies a mapping or pairs into target through its __setitem__.
func assignAll(t *py.Thread, target, source py.Value) error {
	keys, err := callIfPresent(t, source, "keys")
	if err != nil {
		return err
	}
	if !keys.IsZero() {
		return t.Each(keys, func(key py.Value) error {
			v, err := t.GetItem(source, key)
			if err != nil {
				return err
			}
			return t.SetItem(target, key, v)
		})
	}
	pairs, err := callIfPresent(t, source, "items")
	if err != nil {
		return err
	}
	if pairs.IsZero() {
		pairs = source
	}
	return t.Each(pairs, func(item py.Value) error {
		switch pair, err := t.TupleOf(item); {
		case err != nil:
			return err
		case pair.N == 0:
			return t.Errorf(py.ValueError, "need more than 0 values to unpack")
		case pair.N == 1:
			return t.Errorf(py.ValueError, "need more than 1 value to unpack")
		case pair.N > 2:
			return t.Errorf(py.ValueError, "too many values to unpack (expected 2)")
		default:
			return t.SetItem(target, pair.Items()[0], pair.Items()[1])
		}
	})
}

func callIfPresent(t *py.Thread, obj py.Value, name string) (py.Value, error) {
	method, err := t.LookupAttr(obj, py.Intern(name))
	if err != nil || method.IsZero() {
		return py.Value{}, err
	}
	return t.Call(method)
}

//krait:classmethod OrderedDict.fromkeys(iterable, value=None)
func orderedFromKeys(t *py.Thread, typ *py.Type, iterable, value py.Value) (py.Value, error) {
	return t.DictFromKeys(typ, iterable, value)
}

//krait:method OrderedDict.setdefault(key, default=None)
func orderedSetDefault(t *py.Thread, d *orderedDict, key, fallback py.Value) (py.Value, error) {
	switch present, err := t.Contains(d.Value(), key); {
	case err != nil:
		return py.Value{}, err
	case present:
		return t.GetItem(d.Value(), key)
	}
	return fallback, t.SetItem(d.Value(), key, fallback)
}

//krait:method OrderedDict.pop(key, default=?)
func orderedPop(t *py.Thread, d *orderedDict, key, fallback py.Value) (py.Value, error) {
	switch v, err := d.Delete(t, key); {
	case err != nil || !v.IsZero():
		return v, err
	case fallback.IsZero():
		return py.Value{}, t.KeyError(key)
	}
	return fallback, nil
}

//krait:method OrderedDict.popitem(last=True)
func orderedPopItem(t *py.Thread, d *orderedDict, last bool) (py.Value, error) {
	switch {
	case d.N == 0:
		return py.Value{}, t.Errorf(py.KeyError, "dictionary is empty")
	case last:
		return py.Pair(d.PopLast()), nil
	}
	i := d.Next(0)
	key := d.Entries[i].Key
	return py.Pair(key, d.DeleteAt(i)), nil
}

//krait:method OrderedDict.move_to_end(key, last=True)
func orderedMoveToEnd(t *py.Thread, d *orderedDict, key py.Value, last bool) error {
	switch i, _, err := d.Find(t, key); {
	case err != nil:
		return err
	case i < 0:
		return t.KeyError(key)
	case last:
		d.MoveToEnd(i)
	default:
		d.MoveToFront(i)
	}
	return nil
}

//krait:method OrderedDict.copy()
func orderedCopy(t *py.Thread, d *orderedDict) (py.Value, error) {
	c, err := t.Call(d.Type.Value())
	if err != nil {
		return py.Value{}, err
	}
	changes := d.Changes
	return c, t.Each(orderedIter(d), func(key py.Value) error {
		v, err := t.GetItem(d.Value(), key)
		if err == nil {
			err = t.SetItem(c, key, v)
		}
		if err == nil && d.Changes != changes {
			err = t.Errorf(py.RuntimeError, orderedMutated)
		}
		return err
	})
}

//krait:slot OrderedDict.Or
func orderedOr(t *py.Thread, left, right py.Value) (py.Value, error) {
	return union(t, orderedDictType, left, right,
		func(like, items py.Value) (py.Value, error) { return t.Call(like.Type().Value(), items) },
		func(result py.Value) error { return assignAll(t, result, right) })
}

//krait:slot OrderedDict.InplaceOr
func orderedInplaceOr(t *py.Thread, left, right py.Value) (py.Value, error) {
	return left, assignAll(t, left, right)
}

//krait:slot OrderedDict.Compare
func orderedCompare(t *py.Thread, d *orderedDict, other py.Value, op py.CompareOp) (py.Value, error) {
	result, err := py.DictType.Compare(t, d.Value(), other, op)
	e, ordered := py.As[orderedDict](other, orderedDictType)
	if err != nil || !ordered || result.IsNotImplemented() || result != py.Bool(op == py.Eq) {
		return result, err
	}
	changes := d.Changes + e.Changes
	i, j := d.Next(0), e.Next(0)
	for ; i >= 0 && j >= 0; i, j = d.Next(i+1), e.Next(j+1) {
		same, err := t.SameItem(d.Entries[i].Key, e.Entries[j].Key)
		if err == nil && changes != d.Changes+e.Changes {
			err = t.Errorf(py.RuntimeError, orderedMutated)
		}
		if err != nil || !same {
			return py.Bool(op == py.Ne), err
		}
	}
	return py.Bool((i == j) == (op == py.Eq)), nil
}

//krait:slot OrderedDict.Repr
func orderedRepr(t *py.Thread, d *orderedDict) (string, error) {
	if d.N == 0 {
		return d.Type.ShortName() + "()", nil
	}
	if !t.EnterRepr(d.Value()) {
		return "...", nil
	}
	defer t.LeaveRepr(d.Value())
	items := py.NewDict()
	if err := t.DictMerge(items, d.Value()); err != nil {
		return "", err
	}
	return t.ReprCall(d.Type.ShortName(), []py.Value{items.Value()}, nil)
}

//krait:method OrderedDict.__reduce__()
func orderedReduce(t *py.Thread, d *orderedDict) (*py.Tuple, error) {
	state, err := t.GetState(d.Value())
	if err != nil {
		return nil, err
	}
	return reduceMapping(t, d.Value(), py.EmptyTuple, state)
}
