package objects

import (
	"slices"
	"strings"
)

// GenericAlias is a subscripted class, such as list[int].
type GenericAlias struct {
	Header
	Origin  Value
	Args    *Tuple
	starred bool
	params  *Tuple // nil until it is needed
}

// GenericAliasType is types.GenericAlias.
//
//krait:type GenericAlias
var GenericAliasType = &Type{Name: "types.GenericAlias", Flags: Subclassable | Weakrefable, Doc: "A class with type arguments, such as list[int]."}

// NewGenericAlias returns origin[args].
func NewGenericAlias(origin, args Value) Value {
	return genericAliasNew(GenericAliasType, origin, args).Value()
}

//krait:new GenericAlias(origin, args, /)
func genericAliasNew(typ *Type, origin, args Value) *GenericAlias {
	g := Alloc[GenericAlias](typ)
	g.Origin, g.Args = origin, subscriptItems(args)
	return g
}

// subscriptItems returns the comma-separated parts of a subscript.
func subscriptItems(key Value) *Tuple {
	if tup, ok := As[Tuple](key, TupleType); ok {
		return tup
	}
	return NewTuple(key)
}

// genericMethods lends its one method to every type with the Generic flag.
var genericMethods = &Type{Name: "generic"}

//krait:classmethod generic.__class_getitem__(object, /)
func genericClassGetItem(typ *Type, args Value) Value { return NewGenericAlias(typ.Value(), args) }

//krait:slot GenericAlias.Repr
func (g *GenericAlias) repr(t *Thread) (string, error) {
	origin, err := t.typeRepr(g.Origin)
	if err != nil {
		return "", err
	}
	args, err := joinTypeReprs(g.Args, ", ", func(arg Value) (string, error) {
		if arg.Type() != ListType {
			return t.typeRepr(arg)
		}
		inner, err := joinTypeReprs(Cast[List](arg).Tuple(), ", ", t.typeRepr)
		return "[" + inner + "]", err
	})
	return choose(g.starred, "*", "") + origin + "[" + choose(g.Args.N == 0, "()", args) + "]", err
}

func joinTypeReprs(items *Tuple, separator string, repr func(Value) (string, error)) (_ string, err error) {
	parts := make([]string, items.N)
	for i, v := range items.Items() {
		if parts[i], err = repr(v); err != nil {
			return "", err
		}
	}
	return strings.Join(parts, separator), nil
}

// typeRepr spells v as it is written in an annotation.
func (t *Thread) typeRepr(v Value) (string, error) {
	switch v {
	case Ellipsis:
		return "...", nil
	case NoneType.Value():
		return "None", nil
	}
	var attrs [4]Value
	for i, name := range [...]string{"__origin__", "__args__", "__qualname__", "__module__"} {
		var err error
		if attrs[i], err = t.LookupAttr(v, Intern(name)); err != nil {
			return "", err
		}
	}
	isAlias, name, module := !attrs[0].IsZero() && !attrs[1].IsZero(), attrs[2], zeroIfNone(attrs[3])
	switch {
	case isAlias || name.IsZero() || module.IsZero():
		return t.Sprintf("%v", ReprOf(v))
	case textOr(module, "") == "builtins":
		return t.Sprintf("%v", StrOf(name))
	}
	return t.Sprintf("%v.%v", StrOf(module), StrOf(name))
}

//krait:slot GenericAlias.Hash
func (g *GenericAlias) hash(t *Thread) (int64, error) {
	return t.Hash(NewTuple(g.Origin, g.Args.Value()).Value())
}

//krait:slot GenericAlias.Compare
func (g *GenericAlias) compare(t *Thread, other Value, op CompareOp) (Value, error) {
	o, ok := As[GenericAlias](other, GenericAliasType)
	if !ok || !op.IsEquality() {
		return NotImplemented, nil
	}
	key := func(g *GenericAlias) Value { return NewTuple(Bool(g.starred), g.Origin, g.Args.Value()).Value() }
	return op.equality(t.Equal(key(g), key(o)))
}

//krait:slot GenericAlias.Call
func (g *GenericAlias) call(t *Thread, args []Value, kwnames *Tuple) (Value, error) {
	obj, err := t.CallKw(g.Origin, args, kwnames)
	if err != nil {
		return Value{}, err
	}
	if err = t.SetAttr(obj, Intern("__orig_class__"), g.Value()); IsError(err, AttributeError) || IsError(err, TypeError) {
		err = nil
	}
	return Result(obj, err)
}

// An alias passes every attribute on to its origin, except these.
var aliasAttributes = []string{
	"__class__", "__origin__", "__args__", "__unpacked__", "__parameters__", "__typing_unpacked_tuple_args__",
	"__mro_entries__", "__reduce_ex__", "__reduce__",
}

func isHiddenByAlias(name string) bool {
	return name == "__bases__" || name == "__copy__" || name == "__deepcopy__"
}

//krait:slot GenericAlias.GetAttr
func (g *GenericAlias) getAttr(t *Thread, name *Str) (Value, error) {
	if slices.Contains(aliasAttributes, name.S) || isHiddenByAlias(name.S) {
		return GenericGetAttr(t, g.Value(), name)
	}
	return t.GetAttr(g.Origin, name)
}

//krait:method GenericAlias.__dir__()
func (g *GenericAlias) dir(t *Thread) (Value, error) {
	inherited, err := t.Dir(g.Origin)
	if err != nil {
		return Value{}, err
	}
	names := NewDict()
	for _, name := range Cast[List](inherited).Values() {
		if text := textOr(name, ""); !isHiddenByAlias(text) {
			names.SetString(text, None)
		}
	}
	for _, name := range aliasAttributes {
		names.SetString(name, None)
	}
	return names.Keys().Value(), nil
}

//krait:slot GenericAlias.GetItem
func (g *GenericAlias) getItem(t *Thread, key Value) (*GenericAlias, error) {
	params, err := g.parameters(t)
	if err != nil {
		return nil, err
	}
	args, err := t.substituteParameters(g.Value(), g.Args, params, key)
	return &GenericAlias{Header: Header{GenericAliasType}, Origin: g.Origin, Args: args, starred: g.starred}, err
}

//krait:getter GenericAlias.__parameters__
func (g *GenericAlias) parameters(t *Thread) (_ *Tuple, err error) {
	if g.params == nil {
		g.params, err = t.typeParameters(g.Args)
	}
	return g.params, err
}

//krait:member GenericAlias.__origin__
func (g *GenericAlias) origin() Value { return g.Origin }

//krait:member GenericAlias.__args__
func (g *GenericAlias) args() *Tuple { return g.Args }

//krait:member GenericAlias.__unpacked__
func (g *GenericAlias) unpacked() bool { return g.starred }

//krait:getter GenericAlias.__typing_unpacked_tuple_args__
func (g *GenericAlias) unpackedTupleArgs() *Tuple {
	return choose(g.starred && g.Origin == TupleType.Value(), g.Args, nil)
}

//krait:method GenericAlias.__mro_entries__(bases, /)
func (g *GenericAlias) mroEntries(Value) *Tuple { return NewTuple(g.Origin) }

//krait:method GenericAlias.__instancecheck__(instance, /)
func (g *GenericAlias) instanceCheck(t *Thread, _ Value) error {
	return t.Errorf(TypeError, "isinstance() argument 2 cannot be a parameterized generic")
}

//krait:method GenericAlias.__subclasscheck__(subclass, /)
func (g *GenericAlias) subclassCheck(t *Thread, _ Value) error {
	return t.Errorf(TypeError, "issubclass() argument 2 cannot be a parameterized generic")
}

//krait:method GenericAlias.__reduce__()
func (g *GenericAlias) reduce(t *Thread) (*Tuple, error) {
	if !g.starred {
		return NewTuple(g.Type.Value(), NewTuple(g.Origin, g.Args.Value()).Value()), nil
	}
	next, err := t.ImportAttr("builtins", "next")
	return NewTuple(next, NewTuple(genericAliasNew(GenericAliasType, g.Origin, g.Args.Value()).iter().Value()).Value()), err
}

// aliasIter yields the one item of *alias.
type aliasIter struct {
	Header
	alias *GenericAlias // nil once it is exhausted
}

//krait:type aliasIter
var aliasIterType = &Type{Name: "generic_alias_iterator"}

//krait:slot GenericAlias.Iter
func (g *GenericAlias) iter() *aliasIter { return &aliasIter{Header{aliasIterType}, g} }

//krait:slot generic_alias_iterator.Next
func (it *aliasIter) next() Value {
	g := it.alias
	if g == nil {
		return Value{}
	}
	it.alias = nil
	return (&GenericAlias{Header: Header{GenericAliasType}, Origin: g.Origin, Args: g.Args, starred: true}).Value()
}

//krait:method generic_alias_iterator.__reduce__()
func (it *aliasIter) reduce(t *Thread) (*Tuple, error) {
	iter, err := t.ImportAttr("builtins", "iter")
	return NewTuple(iter, NewTuple(zeroIfNone(OrNone(it.alias)).Or(EmptyTuple.Value())).Value()), err
}
