package objects

// The members of an enum hash as their names do, so that with PYTHONHASHSEED a
// set of them has CPython's order. That is native so that they stay plain keys.

var memberName = Name{S: "_name_"}

var nameHashDef = BuiltinDef{Name: "__hash__", Kind: MethodKind}

// NameHashMethod returns the __hash__ of class enum.Enum.
func NameHashMethod() Value {
	nameHashDef.Func = func(t *Thread, def *BuiltinDef, self Value, args []Value, kwnames *Tuple) (Value, error) {
		if len(args) > 0 {
			return Value{}, def.Mismatch(t, args, kwnames)
		}
		hash, err := hashByName(t, self)
		return Int(hash), err
	}
	return (&BuiltinMethod{descriptor{Header{BuiltinMethodType}, ObjectType, nameHashDef.Name}, &nameHashDef}).Value()
}

func isNameHashMethod(f Value) bool {
	return f.Type() == BuiltinMethodType && Cast[BuiltinMethod](f).Def == &nameHashDef
}

func hashByName(t *Thread, self Value) (int64, error) {
	name, err := t.GetAttr(self, memberName.Str())
	if err != nil {
		return 0, err
	}
	return t.Hash(name)
}

// HashOfName returns the hash of an instance whose type Uses NameHash, or -1,
// which is no hash, if that takes more than reading an attribute.
func HashOfName(v Value) int64 {
	var name Value
	if shape := ShapeOf(v); shape.isDict {
		name = OwnAttr(v, memberName.Str())
	} else if f, ok := shape.Find(memberName.Str()); ok {
		name = *AttrsOf(v).At(f)
	}
	if name.IsZero() || name.Type() != StrType {
		return -1
	}
	return Cast[Str](name).Hash()
}
