package objects

// DictView is the result of a dict's keys, values or items method.
type DictView struct {
	Header
	Dict *Dict
}

// DictKeysType is the type of d.keys().
//
//krait:type DictView
var DictKeysType = &Type{Name: "dict_keys", Flags: Unhashable}

// DictValuesType is the type of d.values().
//
//krait:type DictView
var DictValuesType = &Type{Name: "dict_values"}

// DictItemsType is the type of d.items().
//
//krait:type DictView
var DictItemsType = &Type{Name: "dict_items", Flags: Unhashable}

//krait:method dict.keys()
func dictKeysView(d *Dict) Value { return (&DictView{Header{DictKeysType}, d}).Value() }

//krait:method dict.values()
func dictValuesView(d *Dict) Value { return (&DictView{Header{DictValuesType}, d}).Value() }

//krait:method dict.items()
func dictItemsView(d *Dict) Value { return (&DictView{Header{DictItemsType}, d}).Value() }

//krait:slot dict_keys.Iter
func dictKeysIter(v *DictView) Value { return dictIter(v.Dict) }

//krait:slot dict_values.Iter
func dictValuesIter(v *DictView) Value {
	return newDictIter(DictValueIterType, v.Dict, int(v.Dict.first))
}

//krait:slot dict_items.Iter
func dictItemsIter(v *DictView) Value {
	return newDictIter(DictItemIterType, v.Dict, int(v.Dict.first))
}

//krait:method dict_keys.__reversed__()
func dictKeysReversed(v *DictView) Value { return dictReversed(v.Dict) }

//krait:method dict_values.__reversed__()
func dictValuesReversed(v *DictView) Value {
	return newDictIter(dictReverseValueIterType, v.Dict, len(v.Dict.Entries)-1)
}

//krait:method dict_items.__reversed__()
func dictItemsReversed(v *DictView) Value {
	return newDictIter(dictReverseItemIterType, v.Dict, len(v.Dict.Entries)-1)
}

//krait:slot dict_keys.Len
//krait:slot dict_values.Len
//krait:slot dict_items.Len
func dictViewLen(v *DictView) int { return v.Dict.N }

//krait:getter dict_keys.mapping
//krait:getter dict_values.mapping
//krait:getter dict_items.mapping
func dictViewMapping(v *DictView) Value { return NewMappingProxy(v.Dict.Value()) }

//krait:slot dict_keys.Repr
//krait:slot dict_values.Repr
//krait:slot dict_items.Repr
func dictViewRepr(t *Thread, v *DictView) (*Str, error) {
	if !t.EnterRepr(v.Value()) {
		return NewStr("..."), nil
	}
	defer t.LeaveRepr(v.Value())
	items, err := t.ListOf(v.Value())
	if err != nil {
		return nil, err
	}
	return t.ReprItems(v.Type.Name+"([", items.All(), "])")
}

//krait:slot dict_keys.Contains
func dictKeysContains(t *Thread, v *DictView, key Value) (bool, error) {
	return dictContains(t, v.Dict, key)
}

//krait:slot dict_items.Contains
func dictItemsContains(t *Thread, v *DictView, item Value) (bool, error) {
	pair, ok := As[Tuple](item, TupleType)
	if !ok || pair.N != 2 {
		return false, nil
	}
	found, err := v.Dict.Get(t, pair.Items()[0])
	if found.IsZero() {
		return false, err
	}
	return t.SameItem(found, pair.Items()[1])
}

func isSetView(v Value) bool {
	return v.Type().IsSubtype(DictKeysType) || v.Type().IsSubtype(DictItemsType)
}

// anyItem reports whether `item in container` is want for an item of iterable.
func (t *Thread) anyItem(iterable, container Value, want bool) (bool, error) {
	return t.Any(iterable, func(item Value) (bool, error) {
		found, err := t.Contains(container, item)
		return found == want, err
	})
}

//krait:slot dict_keys.Compare
//krait:slot dict_items.Compare
func dictViewCompare(t *Thread, v *DictView, other Value, op CompareOp) (Value, error) {
	if _, isSet := AsSet(other); !isSet && !isSetView(other) {
		return NotImplemented, nil
	}
	n, err := t.Len(other)
	if err != nil {
		return Value{}, err
	}
	if op == Ne && v.Dict.N != n {
		return True, nil
	} else if op != Ne && !op.Holds(v.Dict.N-n) {
		return False, nil
	}
	part, whole := v.Value(), other
	if op == Gt || op == Ge {
		part, whole = whole, part
	}
	outside, err := t.anyItem(part, whole, false)
	return Bool(outside == (op == Ne)), err
}

//krait:method dict_keys.isdisjoint(other, /)
//krait:method dict_items.isdisjoint(other, /)
func dictViewIsDisjoint(t *Thread, v *DictView, other Value) (bool, error) {
	if other == v.Value() {
		return v.Dict.N == 0, nil
	}
	short, long := other, v.Value()
	if isExactSet(other) && Cast[Set](other).N > v.Dict.N || isSetView(other) && Cast[DictView](other).Dict.N > v.Dict.N {
		short, long = long, short
	}
	shared, err := t.anyItem(short, long, true)
	return !shared, err
}

// updatedView makes a set of left and updates it with right.
func (t *Thread) updatedView(left, right Value, update func(*Set, *Thread, Value) error) (Value, error) {
	if left.Type() == DictKeysType && Cast[DictView](left).Dict.Type == DictType {
		left = Cast[DictView](left).Dict.Value()
	}
	s, err := t.SetOf(SetType, left)
	if err != nil {
		return Value{}, err
	}
	return s.Value(), update(s, t, right)
}

//krait:slot dict_keys.Sub
//krait:slot dict_items.Sub
func dictViewSub(t *Thread, left, right Value) (Value, error) {
	return t.updatedView(left, right, (*Set).subtract)
}

//krait:slot dict_keys.Or
//krait:slot dict_items.Or
func dictViewOr(t *Thread, left, right Value) (Value, error) {
	return t.updatedView(left, right, (*Set).update)
}

//krait:slot dict_keys.Xor
//krait:slot dict_items.Xor
func dictViewXor(t *Thread, left, right Value) (Value, error) {
	if !left.Type().IsSubtype(DictItemsType) || !right.Type().IsSubtype(DictItemsType) {
		return t.updatedView(left, right, (*Set).toggle)
	}
	// Items that both views hold are never hashed, so their values need no hash.
	result := NewSet(SetType)
	if err := result.addWhere(t, right, left, false); err != nil {
		return Value{}, err
	}
	return result.Value(), result.addWhere(t, left, right, false)
}

//krait:slot dict_keys.And
//krait:slot dict_items.And
func dictViewAnd(t *Thread, view, other Value) (Value, error) {
	if !isSetView(view) {
		view, other = other, view
	}
	n := Cast[DictView](view).Dict.N
	if other.Type() == SetType && n <= Cast[Set](other).N {
		s, err := Cast[Set](other).intersection(t, view)
		if err != nil {
			return Value{}, err
		}
		return s.Value(), nil
	}
	if isSetView(other) && Cast[DictView](other).Dict.N > n {
		view, other = other, view
	}
	result := NewSet(SetType)
	return result.Value(), result.addWhere(t, other, view, true)
}

// addWhere adds the items of iterable for which `item in container` is want.
func (s *Set) addWhere(t *Thread, iterable, container Value, want bool) error {
	return t.Each(iterable, func(item Value) error {
		if found, err := t.Contains(container, item); err != nil || found != want {
			return err
		}
		return s.Add(t, item)
	})
}
