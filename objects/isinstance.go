package objects

// IsInstance is isinstance(v, cls).
func (t *Thread) IsInstance(v, cls Value) (bool, error) {
	switch {
	case v.Type().Value() == cls:
		return true, nil
	case cls.Type() == TypeType:
		return typeInstanceCheck(t, cls, v)
	}
	return t.checkClass(v, cls, &dunderInstanceCheck, (*Thread).IsInstance, typeInstanceCheck)
}

// IsSubclass is issubclass(derived, cls).
func (t *Thread) IsSubclass(derived, cls Value) (bool, error) {
	if cls.Type() == TypeType {
		return typeSubclassCheck(t, cls, derived)
	}
	return t.checkClass(derived, cls, &dunderSubclassCheck, (*Thread).IsSubclass, typeSubclassCheck)
}

// checkClass applies each to the members of a tuple or a union. It asks any
// other cls's hook about v, and without one uses fallback.
func (t *Thread) checkClass(v, cls Value, hook *Name, each, fallback func(*Thread, Value, Value) (bool, error)) (bool, error) {
	if err := t.Enter(choose(hook == &dunderInstanceCheck, " in __instancecheck__", " in __subclasscheck__")); err != nil {
		return false, err
	}
	defer t.Leave()
	if cls.Type() == UnionType {
		cls = Cast[Union](cls).Args.Value()
	}
	if classes, ok := As[Tuple](cls, TupleType); ok {
		for _, class := range classes.Items() {
			if found, err := each(t, v, class); found || err != nil {
				return found, err
			}
		}
		return false, nil
	}
	method := cls.Type().Lookup(hook.Str())
	if method.IsZero() {
		return fallback(t, cls, v)
	}
	r, err := t.callAttribute(method, cls, []Value{v}, nil)
	if err != nil {
		return false, err
	}
	return t.Truth(r)
}

// HasOwnClass reports whether the __class__ of typ's instances is always typ. The
// answer holds until Version changes.
func (typ *Type) HasOwnClass() bool {
	return typ.class == nil && typ.Uses(ObjectGetAttr) ||
		(typ.Uses(ObjectGetAttr) || typ == TypeType) && typ.Lookup(dunderClass.Str()) == ObjectType.Lookup(dunderClass.Str())
}

//krait:method type.__instancecheck__(instance, /)
func typeInstanceCheck(t *Thread, cls, v Value) (bool, error) {
	typ, isType := AsType(cls)
	if !isType {
		if err := t.checkClassLike(cls, "isinstance() arg 2 must be a type, a tuple of types, or a union"); err != nil {
			return false, err
		}
	} else if found := v.Type().IsSubtype(typ); found || v.Type().HasOwnClass() {
		return found, nil
	}
	claimed, err := t.LookupAttr(v, dunderClass.Str())
	switch {
	case claimed.IsZero():
		return false, err
	case !isType:
		return t.derivesFrom(claimed, cls)
	}
	class, ok := AsType(claimed)
	return ok && class.IsSubtype(typ), nil
}

//krait:method type.__subclasscheck__(subclass, /)
func typeSubclassCheck(t *Thread, cls, derived Value) (bool, error) {
	if base, ok := AsType(cls); ok {
		if typ, ok := AsType(derived); ok {
			return typ == base || typ.IsSubtype(base), nil
		}
	}
	if err := t.checkClassLike(derived, "issubclass() arg 1 must be a class"); err != nil {
		return false, err
	}
	if err := t.checkClassLike(cls, "issubclass() arg 2 must be a class, a tuple of classes, or a union"); err != nil {
		return false, err
	}
	return t.derivesFrom(derived, cls)
}

// basesOf returns v.__bases__ if that is a tuple, which makes v count as a class.
func (t *Thread) basesOf(v Value) (*Tuple, error) {
	attr, err := t.LookupAttr(v, dunderBases.Str())
	bases, _ := As[Tuple](attr.Or(None), TupleType)
	return bases, err
}

func (t *Thread) checkClassLike(v Value, complaint string) error {
	bases, err := t.basesOf(v)
	if bases == nil && err == nil {
		return t.Errorf(TypeError, "%s", complaint)
	}
	return err
}

func (t *Thread) derivesFrom(derived, cls Value) (bool, error) {
	var bases *Tuple
	for ; derived != cls; derived = bases.Items()[0] {
		var err error
		if bases, err = t.basesOf(derived); bases.Len() == 0 {
			return false, err
		}
		if bases.N > 1 {
			return t.anyDerivesFrom(bases, cls)
		}
	}
	return true, nil
}

func (t *Thread) anyDerivesFrom(classes *Tuple, cls Value) (bool, error) {
	if err := t.Enter(" in __issubclass__"); err != nil {
		return false, err
	}
	defer t.Leave()
	for _, class := range classes.Items() {
		if found, err := t.derivesFrom(class, cls); found || err != nil {
			return found, err
		}
	}
	return false, nil
}
