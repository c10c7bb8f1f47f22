package objects

// The slots of a class that defines special methods. Each calls the method and
// checks its result; the exported checks serve callers that run the method themselves.

func dispatchNew(t *Thread, typ *Type, args []Value, kwnames *Tuple) (Value, error) {
	f, err := t.GetAttr(typ.Value(), dunderNew.Str())
	if err != nil {
		return Value{}, err
	}
	return t.CallWithSelf(f, typ.Value(), args, kwnames)
}

func dispatchInit(t *Thread, self Value, args []Value, kwnames *Tuple) error {
	r, err := t.callSpecialKw(self, &dunderInit, args, kwnames)
	if err != nil {
		return err
	}
	return t.InitResult(r)
}

// InitResult checks the result of __init__.
func (t *Thread) InitResult(r Value) error {
	if !r.IsNone() {
		return t.Errorf(TypeError, "__init__() should return None, not '%s'", r.Type().Name)
	}
	return nil
}

func dispatchCall(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error) {
	return t.callSpecialKw(self, &dunderCall, args, kwnames)
}

func dispatchDel(t *Thread, self Value) error {
	_, err := t.callSpecial(self, &dunderDel)
	return err
}

func dispatchRepr(t *Thread, self Value) (*Str, error) { return t.callForText(self, &dunderRepr) }

func dispatchStr(t *Thread, self Value) (*Str, error) { return t.callForText(self, &dunderStr) }

func (t *Thread) callForText(self Value, name *Name) (*Str, error) {
	r, err := t.callSpecial(self, name)
	if err != nil {
		return nil, err
	}
	if s, ok := AsStr(r); ok {
		return s, nil
	}
	return nil, t.Errorf(TypeError, "%s returned non-string (type %s)", name.S, r.Type().Name)
}

func dispatchHash(t *Thread, self Value) (int64, error) {
	r, err := t.callSpecial(self, &dunderHash)
	if err != nil {
		return 0, err
	}
	return t.HashResult(r)
}

// HashResult converts the result of __hash__.
func (t *Thread) HashResult(r Value) (int64, error) {
	if !IsIntLike(r) {
		return 0, t.Errorf(TypeError, "__hash__ method should return an integer")
	}
	if r = Unbox(r); r.IsInt() && r.Int() != -1 {
		return r.Int(), nil
	}
	return t.Hash(r)
}

func dispatchCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	method := self.Type().Lookup(op.Method())
	if !method.IsZero() && method.Type().Flags&MethodDescriptor != 0 {
		return t.Call(method, self, other)
	}
	// Unlike an arithmetic method, one that fails to bind counts as absent.
	f, _ := t.LookupSpecial(self, op.Method())
	if f.IsZero() {
		return NotImplemented, nil
	}
	return t.Call(f, other)
}

// callOperator calls a special method that declines if it is absent.
func (t *Thread) callOperator(self Value, name *Name, args ...Value) (Value, error) {
	method := self.Type().Lookup(name.Str())
	if method.IsZero() {
		return NotImplemented, nil
	}
	return t.callAttribute(method, self, args, nil)
}

// isDisabled reports whether self's class sets a special method to None.
func isDisabled(self Value, name *Name) bool { return self.Type().Lookup(name.Str()).IsNone() }

func dispatchBool(t *Thread, self Value) (bool, error) {
	if isDisabled(self, &dunderBool) {
		return false, t.Errorf(TypeError, "'%s' cannot be interpreted as a boolean", self.Type().Name)
	}
	r, err := t.callSpecial(self, &dunderBool)
	if err != nil {
		return false, err
	}
	return t.BoolResult(r)
}

// BoolResult converts the result of __bool__.
func (t *Thread) BoolResult(r Value) (bool, error) {
	if !r.IsBool() {
		return false, t.Errorf(TypeError, "__bool__ should return bool, returned %s", r.Type().Name)
	}
	return r == True, nil
}

func dispatchGetAttribute(t *Thread, self Value, name *Str) (Value, error) {
	return t.callSpecial(self, &dunderGetAttribute, name.Value())
}

// dispatchGetAttr is the slot of a class that has a __getattr__.
func dispatchGetAttr(t *Thread, self Value, name *Str) (attr Value, err error) {
	typ := self.Type()
	hook := typ.Lookup(dunderGetAttr.Str())
	if typ.Uses(ObjectGetAttr) {
		attr, err = t.findAttr(self, name)
	} else {
		attr, err = typ.class.getAttribute(t, self, name)
	}
	if err == nil && !attr.IsZero() || err != nil && !IsError(err, AttributeError) {
		return attr, err
	}
	attr, err = t.callAttribute(hook, self, []Value{name.Value()}, nil)
	if e, ok := err.(*Exception); ok && e.fields == nil && e.Type.IsSubtype(AttributeError) {
		e.fields = []Value{name.Value(), self}
	}
	return attr, err
}

// callStore calls set with key and v, or del with key if v is zero.
func (t *Thread) callStore(self Value, set, del *Name, key, v Value) (err error) {
	if v.IsZero() {
		_, err = t.callSpecial(self, del, key)
	} else {
		_, err = t.callSpecial(self, set, key, v)
	}
	return err
}

func dispatchSetAttr(t *Thread, self Value, name *Str, v Value) error {
	return t.callStore(self, &dunderSetAttr, &dunderDelAttr, name.Value(), v)
}

func dispatchSet(t *Thread, self, obj, v Value) error {
	return t.callStore(self, &dunderSet, &dunderDelete, obj, v)
}

func dispatchSetItem(t *Thread, self, key, v Value) error {
	return t.callStore(self, &dunderSetItem, &dunderDelItem, key, v)
}

func dispatchGet(t *Thread, self, obj Value, owner *Type) (Value, error) {
	// Binding __get__ would need a __get__, so it is called as it is found.
	return t.Call(self.Type().Lookup(dunderGet.Str()), self, obj.Or(None), OrNone(owner))
}

func dispatchIter(t *Thread, self Value) (Value, error) {
	if isDisabled(self, &dunderIter) {
		return Value{}, t.notIterable(self)
	}
	r, err := t.callSpecial(self, &dunderIter)
	if err != nil {
		return Value{}, err
	}
	return t.IterResult(r)
}

// IterResult checks the result of __iter__.
func (t *Thread) IterResult(r Value) (Value, error) {
	if r.Type().Next == nil {
		return Value{}, t.Errorf(TypeError, "iter() returned non-iterator of type '%s'", r.Type().Name)
	}
	return r, nil
}

func dispatchNext(t *Thread, self Value) (Value, error) {
	r, err := t.callSpecial(self, &dunderNext)
	if IsError(err, StopIteration) {
		return Value{}, nil
	}
	return r, err
}

func dispatchLen(t *Thread, self Value) (int, error) {
	r, err := t.callSpecial(self, &dunderLen)
	if err != nil {
		return 0, err
	}
	return t.LenResult(r)
}

// LenResult converts the result of __len__.
func (t *Thread) LenResult(r Value) (int, error) {
	n, err := t.Index(r)
	if err != nil {
		return 0, err
	}
	if IntSign(n) < 0 {
		return 0, t.Errorf(ValueError, "__len__() should return >= 0")
	}
	return t.indexSized(n)
}

func dispatchGetItem(t *Thread, self, key Value) (Value, error) {
	return t.callSpecial(self, &dunderGetItem, key)
}

func dispatchContains(t *Thread, self, item Value) (bool, error) {
	if isDisabled(self, &dunderContains) {
		return false, t.Errorf(TypeError, "'%s' object is not a container", self.Type().Name)
	}
	r, err := t.callSpecial(self, &dunderContains, item)
	if err != nil {
		return false, err
	}
	return t.Truth(r)
}

func dispatchBuffer(t *Thread, self Value) (Buffer, error) {
	const fullReadOnly = 0x11c // inspect.BufferFlags.FULL_RO
	view, err := t.callSpecial(self, &dunderBuffer, Int(fullReadOnly))
	if err != nil {
		return Buffer{}, err
	}
	if view.Type() != MemoryViewType {
		return Buffer{}, t.Errorf(TypeError, "__buffer__ returned non-memoryview object")
	}
	return MemoryViewType.Buffer(t, view)
}

func dispatchUnary(name *Name) UnaryFunc {
	return func(t *Thread, self Value) (Value, error) { return t.callSpecial(self, name) }
}

func dispatchBinary(name *Name) BinaryFunc {
	return func(t *Thread, left, right Value) (Value, error) { return t.callOperator(left, name, right) }
}

func dispatchReflected(name *Name) BinaryFunc {
	return func(t *Thread, left, right Value) (Value, error) { return t.callOperator(right, name, left) }
}

// dispatchPowMod serves the base and the exponent alike, as the built-in types' slots do.
func dispatchPowMod(t *Thread, base, exp, mod Value) (r Value, err error) {
	names := &binaryOps[Pow]
	try := func(self Value, name *Name, other Value) {
		if err == nil && r.IsNotImplemented() && sameFunc(self.Type().PowMod, dispatchers.PowMod) {
			r, err = t.callOperator(self, name, other, mod)
		}
	}
	r = NotImplemented
	rightFirst := Pow.RightFirst(base.Type(), exp.Type())
	if rightFirst {
		try(exp, &names.reflected, base)
	}
	try(base, &names.method, exp)
	if !rightFirst && exp.Type() != base.Type() {
		try(exp, &names.reflected, base)
	}
	return r, err
}
