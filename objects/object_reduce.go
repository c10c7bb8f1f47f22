package objects

import "unsafe"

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
	parts := []Value{None, makerArgs.Value(), None, None, None}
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
	return Result(NewTuple(parts...).Value(), err)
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
	f, err := t.GetAttr(v, dunderGetState.Str())
	if err != nil {
		return Value{}, err
	}
	isDefault := f.Type() == BuiltinType && Cast[Builtin](f).Def.Name == "object.__getstate__"
	if complete && isDefault && v.Type().builtinBase() != ObjectType {
		return Value{}, t.cannotPickle(v)
	}
	return t.Call(f)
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

// UpdateAttributes is obj.__dict__.update(state). Where it can, it leaves obj
// out of dict mode, so that a copy is as fast as its original.
func (t *Thread) UpdateAttributes(obj, state Value) error {
	typ := obj.Type()
	if state.Type() == DictType && typ.Uses(ObjectGetAttr) && typ.Flags&ShapedDict != 0 && isDictDescriptor(typ.Lookup(dunderDict.Str())) {
		for key, v := range Cast[Dict](state).All() {
			if name := Cast[Str](key); key.Type() == StrType && !isDataDescriptor(typ.Lookup(name)) {
				if err := GenericSetAttr(t, obj, name, v); err != nil {
					return err
				}
			} else if err := InstanceDict(obj).Set(t, key, v); err != nil {
				return err
			}
		}
		return nil
	}
	dict, err := t.GetAttr(obj, dunderDict.Str())
	if err == nil {
		_, err = t.CallMethod(dict, Intern("update"), state)
	}
	return err
}

var reductionHooks = [...]Name{
	{S: "__reduce_ex__"}, {S: "__reduce__"}, {S: "__getstate__"}, {S: "__setstate__"}, {S: "__getnewargs__"}, {S: "__getnewargs_ex__"},
}

// CopiesByFields reports whether rebuilding v from __reduce_ex__ comes to CopyFields.
func CopiesByFields(v Value) bool {
	typ := v.Type()
	if !typ.Uses(ObjectNew|ObjectGetAttr|NoGetAttrHook) || ShapeOf(v).isDict || typ.numSlots > 0 && !typ.Uses(ObjectSetAttr) {
		return false
	}
	for i := range reductionHooks {
		name := reductionHooks[i].Str()
		if _, own := ShapeOf(v).Find(name); own || typ.LookupCell(name) != ObjectType.LookupCell(name) {
			return false
		}
	}
	return true
}

// CopyFields returns an instance like v whose attributes are convert of v's.
// It passes the instance to made while that is still empty.
func (t *Thread) CopyFields(v Value, made func(Value) error, convert func(Value) (Value, error)) (Value, error) {
	original := AttrsOf(v)
	shape := original.Shape()
	copied := NewInstance(shape.root)
	fields := t.pushArgs(shape.Len)
	defer t.popArgs(shape.Len)
	for i := range fields {
		fields[i] = *original.At(shape.field(i))
	}
	err := made(copied.Value())
	for i := 0; err == nil && i < len(fields); i++ {
		if !fields[i].IsZero() {
			fields[i], err = convert(fields[i])
		}
	}
	if err != nil {
		return Value{}, err
	}
	if copied.Shape() == shape.root && shape.Len <= shape.Inline {
		copied.SetShape(shape)
		copy(unsafe.Slice(copied.inline(0), shape.Len), fields)
		return copied.Value(), nil
	}
	// The fields overflow, or convert has run code that gave the copy attributes.
	for i, field := range fields {
		if slots := shape.root.Len; i < slots {
			*copied.At(copied.Shape().field(i)) = field
		} else if err == nil {
			err = GenericSetAttr(t, copied.Value(), shape.names[i-slots], field)
		}
	}
	return Result(copied.Value(), err)
}
