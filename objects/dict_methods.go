package objects

import "unsafe"

var (
	nameDictKeys    = Name{S: "keys"}
	nameDictMissing = Name{S: "__missing__"}
	nameDictIter    = Name{S: "__iter__"}
)

//krait:new dict(*args, **kwargs)
func dictNew(typ *Type, _ []Value, _ *Tuple) *Dict { return Alloc[Dict](typ) }

//krait:init dict(*args, **kwargs)
func dictInit(t *Thread, d *Dict, args []Value, kwargs *Dict) error {
	return d.updateFromCall(t, "dict", args, kwargs)
}

//krait:method dict.update(*args, **kwargs)
func dictUpdate(t *Thread, d *Dict, args []Value, kwargs *Dict) error {
	return d.updateFromCall(t, "update", args, kwargs)
}

func (d *Dict) updateFromCall(t *Thread, function string, args []Value, kwargs *Dict) error {
	err := t.checkArity(function, len(args), 0, 1, false)
	if err == nil && len(args) == 1 {
		err = t.DictUpdate(d, args[0])
	}
	if err != nil {
		return err
	}
	return d.merge(t, kwargs)
}

// DictUpdate is d.update(other), where other is a mapping or an iterable of pairs.
func (t *Thread) DictUpdate(d *Dict, other Value) error {
	if other.Type() != DictType {
		keys, err := t.LookupAttr(other, nameDictKeys.Str())
		if err != nil {
			return err
		}
		if keys.IsZero() {
			return d.mergePairs(t, other)
		}
	}
	return t.DictMerge(d, other)
}

// DictMerge adds the items of a mapping to d. If it has no keys method, the error
// is an AttributeError.
func (t *Thread) DictMerge(d *Dict, mapping Value) error {
	if src, ok := As[Dict](mapping, DictType); ok && inheritsIter(src.Type, DictType) {
		return d.merge(t, src)
	}
	view, err := t.CallMethod(mapping, nameDictKeys.Str())
	if err != nil {
		return err
	}
	it, err := t.Iter(view)
	if IsError(err, TypeError) {
		return t.Errorf(TypeError, "%s.keys() returned a non-iterable (type %s)", mapping.Type().Name, view.Type().Name)
	} else if err != nil {
		return err
	}
	keys, err := t.Collect(it)
	if err != nil {
		return err
	}
	for _, key := range keys {
		v, err := t.GetItem(mapping, key)
		if err == nil {
			err = d.Set(t, key, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inheritsIter reports whether typ iterates as its built-in base does.
func inheritsIter(typ, base *Type) bool {
	return typ == base || typ.Lookup(nameDictIter.Str()) == base.Lookup(nameDictIter.Str())
}

func (d *Dict) merge(t *Thread, src *Dict) error {
	if src.Len() == 0 || src == d {
		return nil
	}
	if d.N == 0 {
		d.fillFrom(src)
		return nil
	}
	changes := src.Changes
	for i := src.Next(0); i >= 0; i = src.Next(i + 1) {
		if err := d.setHashed(t, src.Entries[i].Key, src.Entries[i].Hash, src.ValueAt(i)); err != nil {
			return err
		}
		if src.Changes != changes {
			return t.Errorf(RuntimeError, "dict mutated during update")
		}
	}
	return nil
}

func (d *Dict) mergePairs(t *Thread, pairs Value) error {
	n := -1
	return t.Each(pairs, func(item Value) error {
		n++
		if item.Type() != TupleType && item.Type() != ListType {
			it, err := t.iterOr(item, "object is not iterable")
			if err != nil {
				return t.notePair(err, n)
			}
			item = it
		}
		pair, err := t.TupleOf(item)
		if err != nil {
			return t.notePair(err, n)
		}
		if pair.N != 2 {
			return t.Errorf(ValueError, "dictionary update sequence element #%d has length %d; 2 is required", n, pair.N)
		}
		return d.Set(t, pair.Items()[0], pair.Items()[1])
	})
}

// notePair adds to a TypeError which element of an update caused it.
func (t *Thread) notePair(err error, n int) error {
	if e, ok := err.(*Exception); ok && IsError(err, TypeError) {
		note := "Cannot convert dictionary update sequence element #" + IntStr(int64(n)).S + " to a sequence"
		if _, err := t.CallMethod(e.Value(), Intern("add_note"), String(note)); err != nil {
			return err
		}
	}
	return err
}

//krait:classmethod dict.fromkeys(iterable, value=None, /)
func dictFromKeys(t *Thread, typ *Type, iterable, value Value) (Value, error) {
	return t.DictFromKeys(typ, iterable, value)
}

// DictFromKeys is typ.fromkeys(iterable, value).
func (t *Thread) DictFromKeys(typ *Type, iterable, value Value) (Value, error) {
	result, err := t.Call(typ.Value())
	if err != nil {
		return Value{}, err
	}
	if result.Type() != DictType {
		return result, t.Each(iterable, func(key Value) error { return t.SetItem(result, key, value) })
	}
	d := Cast[Dict](result)
	if typ := iterable.Type(); typ == DictType || typ == RangeType || isExactSet(iterable) {
		if n, err := t.Len(iterable); err == nil && n < 1<<26 {
			d.Reserve(n)
		}
	}
	return result, t.eachHashed(iterable, "a dict key", func(key Value, hash int64) error {
		return d.setHashed(t, key, hash, value)
	})
}

//krait:slot dict.Len
func dictLen(d *Dict) int { return d.N }

//krait:slot dict.GetItem
func dictGetItem(t *Thread, d *Dict, key Value) (Value, error) {
	v, err := d.Get(t, key)
	if err != nil || !v.IsZero() {
		return v, err
	}
	if d.Type != DictType {
		if missing := d.Type.Lookup(nameDictMissing.Str()); !missing.IsZero() && missing.Type().Flags&MethodDescriptor != 0 {
			return t.Call(missing, d.Value(), key)
		}
		missing, err := t.LookupSpecial(d.Value(), nameDictMissing.Str())
		if err != nil {
			return Value{}, err
		}
		if !missing.IsZero() {
			return t.Call(missing, key)
		}
	}
	return Value{}, t.KeyError(key)
}

//krait:slot dict.SetItem
func dictSetItem(t *Thread, d *Dict, key, v Value) error {
	if !v.IsZero() {
		return d.Set(t, key, v)
	}
	old, err := d.Delete(t, key)
	if err == nil && old.IsZero() {
		return t.KeyError(key)
	}
	return err
}

//krait:slot dict.Contains
func dictContains(t *Thread, d *Dict, key Value) (bool, error) {
	i, _, err := d.Find(t, key)
	return i >= 0, err
}

//krait:method dict.get(key, default=None, /)
func dictGet(t *Thread, d *Dict, key, fallback Value) (Value, error) {
	i, _, err := d.Find(t, key)
	if i < 0 {
		return fallback, err
	}
	return d.ValueAt(i), nil
}

// SetDefault returns the value of key, after storing fallback if there is none.
//
//krait:method dict.setdefault(key, default=None, /)
func (d *Dict) SetDefault(t *Thread, key, fallback Value) (Value, error) {
	i, hash, err := d.Find(t, key)
	if err != nil || i >= 0 {
		return d.ValueAt(i), err
	}
	d.Insert(key, hash, fallback)
	return fallback, nil
}

//krait:method dict.pop(key, default=?, /)
func dictPop(t *Thread, d *Dict, key, fallback Value) (Value, error) {
	if d.N > 0 {
		if v, err := d.Delete(t, key); err != nil || !v.IsZero() {
			return v, err
		}
	}
	if fallback.IsZero() {
		return Value{}, t.KeyError(key)
	}
	return fallback, nil
}

//krait:method dict.popitem()
func dictPopItem(t *Thread, d *Dict) (Value, error) {
	if d.N == 0 {
		return Value{}, t.Errorf(KeyError, "popitem(): dictionary is empty")
	}
	return Pair(d.PopLast()), nil
}

//krait:method dict.clear()
func dictClear(d *Dict) { d.Clear() }

//krait:method dict.copy()
func dictCopy(t *Thread, d *Dict) (*Dict, error) {
	c := NewDict()
	if d.N == 0 {
		return c, nil
	}
	return c, t.DictMerge(c, d.Value())
}

//krait:method dict.__sizeof__()
func dictSizeOf(d *Dict) int {
	return int(unsafe.Sizeof(*d)) + cap(d.Entries)*int(unsafe.Sizeof(DictEntry{})+8)
}

//krait:slot dict.Or
func dictOr(t *Thread, left, right Value) (Value, error) {
	d, ok := As[Dict](left, DictType)
	if !ok || !right.Type().IsSubtype(DictType) {
		return NotImplemented, nil
	}
	union, err := dictCopy(t, d)
	if err != nil {
		return Value{}, err
	}
	return union.Value(), t.DictUpdate(union, right)
}

//krait:slot dict.InplaceOr
func dictInplaceOr(t *Thread, left, right Value) (Value, error) {
	return left, t.DictUpdate(Cast[Dict](left), right)
}

//krait:slot dict.Compare
func dictCompare(t *Thread, d *Dict, other Value, op CompareOp) (Value, error) {
	e, ok := As[Dict](other, DictType)
	if !ok || op != Eq && op != Ne {
		return NotImplemented, nil
	}
	equal, err := d.equal(t, e)
	return Bool(equal == (op == Eq)), err
}

func (d *Dict) equal(t *Thread, other *Dict) (bool, error) {
	if d.N != other.N {
		return false, nil
	}
	for i := d.Next(0); i >= 0; i = d.Next(i + 1) {
		v := d.ValueAt(i)
		if i < len(other.Entries) && other.Entries[i].Key == d.Entries[i].Key && other.ValueAt(i) == v {
			continue // as in a copy
		}
		j, err := other.Lookup(t, d.Entries[i].Key, d.Entries[i].Hash)
		if j < 0 {
			return false, err
		}
		if equal, err := t.SameItem(v, other.ValueAt(j)); !equal || err != nil {
			return false, err
		}
	}
	return true, nil
}

//krait:slot dict.Repr
func dictRepr(t *Thread, d *Dict) (*Str, error) {
	if !t.EnterRepr(d.Value()) {
		return NewStr("{...}"), nil
	}
	defer t.LeaveRepr(d.Value())
	text, separator := []byte{'{'}, ""
	for key, v := range d.All() {
		var err error
		if text, err = t.AppendRepr(append(text, separator...), key); err != nil {
			return nil, err
		}
		if text, err = t.AppendRepr(append(text, ": "...), v); err != nil {
			return nil, err
		}
		separator = ", "
	}
	return CopyStr(append(text, '}')), nil
}
