package objects

//krait:slot type.Call
func typeCall(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error) {
	typ := Cast[Type](self)
	if len(args) == 1 && kwnames == nil {
		switch typ { // the commonest calls need no __new__ and __init__
		case IntType, FloatType, StrType:
			return t.Convert(typ, args[0])
		case BoolType:
			truth, err := t.Truth(args[0])
			return Result(Bool(truth), err)
		case ListType:
			l, err := t.ListOf(args[0])
			return Result(l.Value(), err)
		case TupleType:
			tup, err := t.TupleOf(args[0])
			return Result(OrNone(tup), err)
		}
	}
	switch n := len(args) - kwnames.Len(); {
	case typ.New == nil:
		return Value{}, t.Errorf(TypeError, "cannot create '%s' instances", typ.Name)
	case typ != TypeType || n == 3:
	case n != 1:
		return Value{}, t.Errorf(TypeError, "type() takes 1 or 3 arguments")
	default:
		return Result(args[0].Type().Value(), t.checkPositional("type", args, kwnames, 1, 1))
	}
	obj, err := typ.New(t, typ, args, kwnames)
	if err != nil {
		return Value{}, err
	}
	return t.Initialize(typ, obj, args, kwnames)
}

// Initialize does the part of calling typ that follows __new__, which returned obj.
func (t *Thread) Initialize(typ *Type, obj Value, args []Value, kwnames *Tuple) (Value, error) {
	if actual := obj.Type(); actual.Del != nil && actual.Flags&HeapType != 0 {
		t.Interp.LocalsObservable.Trip()
	}
	if actual := obj.Type(); actual == typ && !typ.Uses(ObjectInit) || actual != typ && actual.IsSubtype(typ) {
		return Result(obj, actual.Init(t, obj, args, kwnames))
	}
	return obj, nil
}

// IsConversion reports whether f is int, float or str.
func IsConversion(f Value) bool {
	return f.P == &IntType.Header || f.P == &FloatType.Header || f.P == &StrType.Header
}

// Convert calls such a type with one argument.
func (t *Thread) Convert(typ *Type, v Value) (Value, error) {
	switch {
	case typ == IntType:
		return t.ToInt(v)
	case typ == FloatType:
		x, err := t.ToFloat(v)
		return Result(Float(x), err)
	case v.IsInt():
		return IntStr(v.Int()).Value(), nil
	}
	s, err := t.Str(v)
	if err != nil || s.Type == StrType {
		return Result(OrNone(s), err)
	}
	return t.Initialize(typ, s.Value(), []Value{v}, nil)
}
