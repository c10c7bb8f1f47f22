package objects

// The types of None, NotImplemented and Ellipsis.
//
//krait:type Value
var (
	NoneType           = &Type{Name: "NoneType", Doc: "The type of None."}
	NotImplementedType = &Type{Name: "NotImplementedType", Doc: "The type of NotImplemented."}
	EllipsisType       = &Type{Name: "ellipsis", Doc: "The type of Ellipsis."}
)

//krait:slot NoneType.New
//krait:slot NotImplementedType.New
//krait:slot ellipsis.New
func singletonNew(t *Thread, typ *Type, args []Value, _ *Tuple) (Value, error) {
	v := choose(typ == NoneType, None, choose(typ == EllipsisType, Ellipsis, NotImplemented))
	if len(args) > 0 {
		return Value{}, t.Errorf(TypeError, "%s takes no arguments", choose(v == Ellipsis, "EllipsisType", typ.Name))
	}
	return v, nil
}

//krait:slot NoneType.Repr
//krait:slot NotImplementedType.Repr
//krait:slot ellipsis.Repr
//krait:method NotImplementedType.__reduce__()
//krait:method ellipsis.__reduce__()
func singletonName(v Value) string {
	return choose(v == None, "None", choose(v == Ellipsis, "Ellipsis", "NotImplemented"))
}

//krait:slot NoneType.Bool
func noneBool(Value) bool { return false }

// The hash is CPython's, which decides the order of sets.
//
//krait:slot NoneType.Hash
func noneHash(Value) int64 { return 0xfca86420 }

//krait:slot NotImplementedType.Bool
func notImplementedBool(t *Thread, _ Value) (bool, error) {
	return false, t.Errorf(TypeError, "NotImplemented should not be used in a boolean context")
}
