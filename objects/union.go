package objects

// Union is a choice of types, such as int | str.
type Union struct {
	Header
	Args *Tuple
	// Args are compared without regard to order, by hash where that is possible.
	hashable   *Set
	unhashable *List
	params     *Tuple // nil until it is needed
}

// UnionType is typing.Union.
//
//krait:type Union
var UnionType = &Type{Name: "typing.Union", Flags: Weakrefable, Doc: "A choice of types, such as int | str."}

// isUnionable reports whether | makes a union of v without asking typing.
func isUnionable(v Value) bool {
	typ := v.Type()
	return v.IsNone() || typ == UnionType || typ.Flags&Unionable != 0 || typ.IsSubtype(TypeType) || typ.IsSubtype(GenericAliasType)
}

// TypeOr is the | of types.
//
//krait:slot type.Or
//krait:slot GenericAlias.Or
func TypeOr(t *Thread, a, b Value) (Value, error) {
	if !isUnionable(a) || !isUnionable(b) {
		return NotImplemented, nil
	}
	return t.NewUnion(a, b)
}

//krait:slot Union.Or
func unionOr(t *Thread, a, b Value) (Value, error) { return t.NewUnion(a, b) }

//krait:classmethod Union.__class_getitem__(object, /)
func unionClassGetItem(t *Thread, _ *Type, key Value) (Value, error) {
	if key.Type() != TupleType {
		return t.NewUnion(key)
	}
	return t.NewUnion(Cast[Tuple](key).Items()...)
}

// NewUnion returns the union of the types, or the type itself if only one is distinct.
func (t *Thread) NewUnion(types ...Value) (Value, error) {
	u := &Union{Header: Header{UnionType}, hashable: NewSet(FrozenSetType), unhashable: NewList()}
	args := NewList()
	for _, typ := range types {
		if err := u.add(t, args, typ); err != nil {
			return Value{}, err
		}
	}
	switch args.N {
	case 0:
		return Value{}, t.Errorf(TypeError, "Cannot take a Union of no types.")
	case 1:
		return args.At(0), nil
	}
	u.Args = args.Tuple()
	return u.Value(), nil
}

func (u *Union) add(t *Thread, args *List, typ Value) (err error) {
	switch {
	case typ.IsNone():
		typ = NoneType.Value()
	case typ.Type() == UnionType:
		return t.Each(Cast[Union](typ).Args.Value(), func(member Value) error { return u.addDistinct(t, args, member) })
	case !isUnionable(typ):
		if typ, err = t.CallImported("typing", "_type_check", typ, String("Union[arg, ...]: each arg must be a type.")); err != nil {
			return err
		}
	}
	return u.addDistinct(t, args, typ)
}

func (u *Union) addDistinct(t *Thread, args *List, typ Value) error {
	_, unhashable := t.Hash(typ)
	seen, err := t.Contains(choose(unhashable == nil, u.hashable.Value(), u.unhashable.Value()), typ)
	if seen || err != nil {
		return err
	}
	args.Append(typ)
	if unhashable == nil {
		return u.hashable.Add(t, typ)
	}
	u.unhashable.Append(typ)
	return nil
}

//krait:slot Union.Hash
func (u *Union) hash(t *Thread) (int64, error) {
	if u.unhashable.N == 0 {
		return t.Hash(u.hashable.Value())
	}
	if _, err := t.Hash(u.unhashable.Tuple().Value()); err != nil {
		return 0, err
	}
	return 0, t.Errorf(TypeError, "union contains %s", plural(u.unhashable.N, "unhashable element"))
}

//krait:slot Union.Compare
func (u *Union) compare(t *Thread, other Value, op CompareOp) (Value, error) {
	o, ok := As[Union](other, UnionType)
	if !ok || !op.IsEquality() {
		return NotImplemented, nil
	}
	equal, err := t.Equal(u.hashable.Value(), o.hashable.Value())
	equal = equal && u.unhashable.N == o.unhashable.N
	for i := 0; equal && i < u.unhashable.N; i++ {
		equal, err = t.Contains(o.unhashable.Value(), u.unhashable.At(i))
	}
	return op.equality(equal, err)
}

//krait:slot Union.Repr
func (u *Union) repr(t *Thread) (string, error) { return joinTypeReprs(u.Args, " | ", t.typeRepr) }

//krait:slot Union.GetAttr
func (u *Union) getAttr(t *Thread, name *Str) (Value, error) {
	if name.S == dunderModule.S {
		return String(UnionType.moduleName()), nil
	}
	return GenericGetAttr(t, u.Value(), name)
}

//krait:slot Union.GetItem
func (u *Union) getItem(t *Thread, key Value) (Value, error) {
	params, err := u.parameters(t)
	if err != nil {
		return Value{}, err
	}
	args, err := t.substituteParameters(u.Value(), u.Args, params, key)
	if err != nil {
		return Value{}, err
	}
	return t.NewUnion(args.Items()...)
}

//krait:getter Union.__parameters__
func (u *Union) parameters(t *Thread) (_ *Tuple, err error) {
	if u.params == nil {
		u.params, err = t.typeParameters(u.Args)
	}
	return u.params, err
}

//krait:member Union.__args__
func (u *Union) args() *Tuple { return u.Args }

//krait:getter Union.__origin__
func (u *Union) origin() *Type { return UnionType }

//krait:getter Union.__name__
//krait:getter Union.__qualname__
func (u *Union) name() string { return "Union" }

//krait:method Union.__mro_entries__(bases, /)
func (u *Union) mroEntries(t *Thread, _ Value) error {
	return t.Errorf(TypeError, "Cannot subclass %v", ReprOf(u.Value()))
}
