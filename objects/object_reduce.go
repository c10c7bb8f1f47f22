package objects

// This file is the default way to copy and pickle an object.

//krait:method object.__reduce__()
func objectReduce(t *Thread, self Value) (Value, error) {
	return t.CallImported("copyreg", "_reduce_ex", self, Int(0))
}

//krait:method object.__reduce_ex__(protocol, /)
func objectReduceEx(t *Thread, self Value, protocol int) (Value, error) {
	if self.Type().Lookup(dunderReduce.Str()) != ObjectType.Lookup(dunderReduce.Str()) {
		return t.CallMethod(self, dunderReduce.Str())
	}
	if protocol < 2 {
		return t.CallImported("copyreg", "_reduce_ex", self, Int(protocol))
	}
	typ := self.Type()
	if typ.New == nil {
		return Value{}, t.cannotPickle(self)
	}
	args, kwargs, err := t.newArguments(self)
	if err != nil {
		return Value{}, err
	}
	maker, makerArgs := "__newobj__", NewTuple(append([]Value{typ.Value()}, args.Items()...)...)
	if kwargs != nil && kwargs.Len() > 0 {
		maker, makerArgs = "__newobj_ex__", NewTuple(typ.Value(), args.Value(), kwargs.Value())
	}
	result := NewTuple(None, makerArgs.Value(), None, None, None)
	parts := result.Items()
	if parts[0], err = t.ImportAttr("copyreg", maker); err != nil {
		return Value{}, err
	}
	isList, isDict := typ.IsSubtype(ListType), typ.IsSubtype(DictType)
	if parts[2], err = t.getState(self, args == nil && !isList && !isDict); err != nil {
		return Value{}, err
	}
	if isList {
		parts[3], err = t.Iter(self)
	} else if isDict {
		if parts[4], err = t.CallMethod(self, Intern("items")); err == nil {
			parts[4], err = t.Iter(parts[4])
		}
	}
	return Result(result.Value(), err)
}

func (t *Thread) cannotPickle(v Value) error {
	return t.Errorf(TypeError, "cannot pickle '%s' object", v.Type().Name)
}

// newArguments returns what self's __new__ needs, or nils if self does not say.
func (t *Thread) newArguments(self Value) (*Tuple, *Dict, error) {
	name := &dunderGetNewArgsEx
	if self.Type().Lookup(name.Str()).IsZero() {
		if name = &dunderGetNewArgs; self.Type().Lookup(name.Str()).IsZero() {
			return nil, nil, nil
		}
	}
	r, err := t.callSpecial(self, name)
	if err != nil {
		return nil, nil, err
	}
	tup, ok := As[Tuple](r, TupleType)
	switch {
	case !ok:
		return nil, nil, t.Errorf(TypeError, "%s should return a tuple, not '%s'", name.S, r.Type().Name)
	case name == &dunderGetNewArgs:
		return tup, nil, nil
	case tup.N != 2:
		return nil, nil, t.Errorf(ValueError, "__getnewargs_ex__ should return a tuple of len 2, not %d", tup.N)
	}
	const format = "%s item of the tuple returned by __getnewargs_ex__ must be a %s, not '%s'"
	args, ok := As[Tuple](tup.Items()[0], TupleType)
	if !ok {
		return nil, nil, t.Errorf(TypeError, format, "first", "tuple", tup.Items()[0].Type().Name)
	}
	kwargs, ok := As[Dict](tup.Items()[1], DictType)
	if !ok {
		return nil, nil, t.Errorf(TypeError, format, "second", "dict", tup.Items()[1].Type().Name)
	}
	return args, kwargs, nil
}

// GetState returns v.__getstate__().
func (t *Thread) GetState(v Value) (Value, error) { return t.getState(v, false) }

// getState is GetState. If the state alone must rebuild v, the default method
// refuses an object that holds more than attributes.
func (t *Thread) getState(v Value, complete bool) (Value, error) {
	f, unbound, err := t.LookupMethod(v, dunderGetState.Str())
	if err != nil {
		return Value{}, err
	}
	if complete && f == ObjectType.Lookup(dunderGetState.Str()) && v.Type().builtinBase() != ObjectType {
		return Value{}, t.cannotPickle(v)
	}
	return t.CallWithSelf(f, choose(unbound, v, Value{}), nil, nil)
}

//krait:method object.__getstate__()
func objectGetState(t *Thread, self Value) (Value, error) {
	state := None
	if d := attributesOf(self); d != nil && d.Len() > 0 {
		state = d.Value()
	}
	names := self.Type().Dict().GetStr(dunderSlotNames.Str())
	if names.IsZero() {
		if self.Type().Lookup(dunderSlots.Str()).IsZero() {
			return state, nil
		}
		var err error
		if names, err = t.CallImported("copyreg", "_slotnames", self.Type().Value()); err != nil {
			return Value{}, err
		}
	}
	if names.IsNone() {
		return state, nil
	}
	list, ok := As[List](names, ListType)
	if !ok {
		return Value{}, t.Errorf(TypeError, "%s.__slotnames__ should be a list or None, not %s", self.Type().Name, names.Type().Name)
	}
	slots, n := NewDict(), list.N
	err := t.Each(names, func(key Value) error {
		name, err := t.AttrName(key)
		if err != nil {
			return err
		}
		v, err := t.LookupAttr(self, name)
		if !v.IsZero() {
			slots.SetStr(name, v)
		}
		if err == nil && list.N != n {
			return t.Errorf(RuntimeError, "__slotnames__ changed size during iteration")
		}
		return err
	})
	if slots.Len() > 0 {
		state = NewTuple(state, slots.Value()).Value()
	}
	return Result(state, err)
}
