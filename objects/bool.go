package objects

// BoolType is bool.
//
//krait:type Value
var BoolType = &Type{
	Name:  "bool",
	Doc:   "The truth of a value: True or False, which are the only instances of this subclass of int.",
	Base:  IntType,
	Flags: MatchSelf,
}

//krait:new bool(object=False, /)
func boolNew(_ *Type, truth bool) bool { return truth }

//krait:slot bool.Repr
func boolRepr(self Value) *Str {
	if self == True {
		return Intern("True")
	}
	return Intern("False")
}

//krait:slot bool.And
func boolAnd(t *Thread, a, b Value) (Value, error) {
	if a.IsBool() && b.IsBool() {
		return Bool(a.Bits&b.Bits != 0), nil
	}
	return intAnd(t, a, b)
}

//krait:slot bool.Or
func boolOr(t *Thread, a, b Value) (Value, error) {
	if a.IsBool() && b.IsBool() {
		return Bool(a.Bits|b.Bits != 0), nil
	}
	return intOr(t, a, b)
}

//krait:slot bool.Xor
func boolXor(t *Thread, a, b Value) (Value, error) {
	if a.IsBool() && b.IsBool() {
		return Bool(a != b), nil
	}
	return intXor(t, a, b)
}

//krait:slot bool.Invert
func boolInvert(t *Thread, self Value) (Value, error) {
	return intInvert(self), t.Warn(DeprecationWarning, "Bitwise inversion '~' on bool is deprecated and will be removed in "+
		"Python 3.16. This returns the bitwise inversion of the underlying int object and is usually not what you "+
		"expect from negating a bool. Use the 'not' operator for boolean negation or ~int(x) if you really want the "+
		"bitwise inversion of the underlying int.")
}
