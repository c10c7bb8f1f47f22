package objects

// GetAttr returns v.name.
func (t *Thread) GetAttr(v Value, name *Str) (Value, error) {
	if !t.descend() {
		return Value{}, t.tooDeep()
	}
	attr, err := v.Type().GetAttr(t, v, name)
	t.ascend()
	return attr, err
}

// SetAttr is v.name = x.
func (t *Thread) SetAttr(v Value, name *Str, x Value) error { return v.Type().SetAttr(t, v, name, x) }

// DelAttr is del v.name.
func (t *Thread) DelAttr(v Value, name *Str) error { return v.Type().SetAttr(t, v, name, Value{}) }

// LookupAttr returns v.name, or the zero Value in place of an AttributeError.
func (t *Thread) LookupAttr(v Value, name *Str) (attr Value, err error) {
	if !t.descend() {
		return Value{}, t.tooDeep()
	}
	switch typ := v.Type(); {
	case typ.Uses(ObjectGetAttr | NoGetAttrHook):
		attr, err = t.findAttr(v, name)
	case typ.Uses(TypeGetAttr | NoGetAttrHook):
		attr, err = t.findClassAttr(Cast[Type](v), name)
	default:
		attr, err = typ.GetAttr(t, v, name)
	}
	if t.ascend(); IsError(err, AttributeError) {
		return Value{}, nil
	}
	return attr, err
}

// hasAttr is hasattr(v, name).
func (t *Thread) hasAttr(v Value, name *Str) (bool, error) {
	attr, err := t.LookupAttr(v, name)
	return !attr.IsZero(), err
}

// LookupSpecial returns a special method of v, bound, or the zero Value if its type has none.
func (t *Thread) LookupSpecial(v Value, name *Str) (Value, error) {
	attr := v.Type().Lookup(name)
	if attr.IsZero() {
		return attr, nil
	}
	return t.bindAttribute(attr, v, v.Type())
}

// LookupMethod is GetAttr for an attribute that is about to be called. If
// unbound is set, it has not made a bound method, and f takes v first.
func (t *Thread) LookupMethod(v Value, name *Str) (f Value, unbound bool, err error) {
	a := ClassifyGet(v.Type(), ShapeOf(v), name)
	if a.Kind == MethodAccess || a.Fallback == MethodAccess && OwnAttr(v, name).IsZero() {
		return a.Cell.V, true, nil
	}
	f, err = t.GetAttr(v, name)
	return f, false, err
}

// bindAttribute applies the descriptor protocol to a class attribute.
func (t *Thread) bindAttribute(attr, obj Value, owner *Type) (Value, error) {
	if get := attr.Type().Get; get != nil {
		return get(t, attr, obj, owner)
	}
	return attr, nil
}

// OwnAttr returns an entry of v's __dict__, or the zero Value.
func OwnAttr(v Value, name *Str) Value {
	if d := existingDict(v); d != nil {
		return d.GetStr(name)
	}
	return Value{}
}

// findAttr is GenericGetAttr, with the zero Value for an attribute that is nowhere.
func (t *Thread) findAttr(v Value, name *Str) (Value, error) {
	a := classifyGet(v.Type(), ShapeOf(v), name)
	switch a.Kind {
	case FieldAccess, SlotAccess:
		if attr := *AttrsOf(v).At(a.Field); !attr.IsZero() {
			return attr, nil
		}
	case DictAccess:
		if attr := OwnAttr(v, name); !attr.IsZero() {
			return attr, nil
		}
	}
	if a.Cell == nil || a.Cell.V.IsZero() {
		return Value{}, nil
	}
	return t.bindAttribute(a.Cell.V, v, v.Type())
}

// GenericGetAttr is object.__getattribute__.
//
//krait:slot object.GetAttr
func GenericGetAttr(t *Thread, v Value, name *Str) (Value, error) {
	attr, err := t.findAttr(v, name)
	if attr.IsZero() && err == nil {
		err = t.NoAttribute(v, name)
	}
	return attr, err
}

// NoAttribute returns the AttributeError for v.name.
func (t *Thread) NoAttribute(v Value, name *Str) error {
	return t.attributeError(v, name, "'"+v.Type().Name+"' object has no attribute '"+name.S+"'")
}

func (t *Thread) attributeError(v Value, name *Str, msg string) error {
	e := NewException(AttributeError, String(msg))
	e.fields = []Value{name.Value(), v}
	return t.Throw(e)
}

// GenericSetAttr is object.__setattr__, or object.__delattr__ if x is zero.
//
//krait:slot object.SetAttr
func GenericSetAttr(t *Thread, v Value, name *Str, x Value) error {
	typ := v.Type()
	if x.IsZero() {
		return t.deleteAttr(v, name)
	}
	switch a := classifySet(typ, ShapeOf(v), name); a.Kind {
	case FieldAccess, SlotAccess:
		*AttrsOf(v).At(a.Field) = x
	case NewFieldAccess:
		AttrsOf(v).Add(a.Next, x)
		if a.Next.outgrows() {
			typ.makeRoom(a.Next.Len)
		}
	case DictAccess:
		return InstanceDict(v).Set(t, name.Value(), x)
	case MissingAccess:
		return t.cannotSet(v, name)
	default:
		return a.Cell.V.Type().Set(t, a.Cell.V, v, x)
	}
	return nil
}

func (t *Thread) deleteAttr(v Value, name *Str) error {
	if attr := v.Type().Lookup(name); isDataDescriptor(attr) {
		return attr.Type().Set(t, attr, v, Value{})
	}
	d := InstanceDict(v)
	if d == nil {
		return t.cannotSet(v, name)
	}
	old, err := d.Delete(t, name.Value())
	if old.IsZero() && err == nil {
		return t.NoAttribute(v, name)
	}
	return err
}

// cannotSet returns the error for assigning to an object without a __dict__.
func (t *Thread) cannotSet(v Value, name *Str) error {
	switch typ := v.Type(); {
	case !typ.Lookup(name).IsZero():
		return t.Errorf(AttributeError, "'%s' object attribute '%s' is read-only", typ.Name, name)
	case typ.Uses(ObjectSetAttr):
		return t.attributeError(v, name, "'"+typ.Name+"' object has no attribute '"+name.S+"' and no __dict__ for setting new attributes")
	}
	return t.NoAttribute(v, name)
}

// AttrName checks that v can name an attribute.
func (t *Thread) AttrName(v Value) (*Str, error) {
	if name, ok := AsStr(v); ok {
		return name, nil
	}
	return nil, t.Errorf(TypeError, "attribute name must be string, not '%s'", v.Type().Name)
}

// Dir returns dir(v).
func (t *Thread) Dir(v Value) (Value, error) {
	names, err := t.callSpecial(v, &dunderDir)
	if err != nil {
		return Value{}, err
	}
	list, err := t.ListOf(names)
	if err != nil {
		return Value{}, err
	}
	return Result(list.Value(), list.Sort(t, Value{}, false))
}

// addClassNames adds the attributes of a class and of its ancestors to names.
// Any object with a __dict__ and __bases__ serves as a class.
func (t *Thread) addClassNames(names *Dict, class Value) error {
	dict, err := t.LookupAttr(class, dunderDict.Str())
	if !dict.IsZero() {
		err = t.DictUpdate(names, dict)
	}
	if err != nil {
		return err
	}
	bases, err := t.LookupAttr(class, dunderBases.Str())
	if bases.IsZero() {
		return err
	}
	if err := t.Enter(" in __bases__"); err != nil {
		return err
	}
	defer t.Leave()
	return t.Each(bases, func(base Value) error { return t.addClassNames(names, base) })
}
