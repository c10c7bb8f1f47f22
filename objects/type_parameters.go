package objects

import "slices"

// This file finds and replaces the type variables in the arguments of a
// GenericAlias or a Union. The variables are typing's; they are known only by
// the __typing_*__ attributes that they offer.

var (
	typingSubst          = Name{S: "__typing_subst__"}
	typingPrepareSubst   = Name{S: "__typing_prepare_subst__"}
	typingUnpackedArgs   = Name{S: "__typing_unpacked_tuple_args__"}
	typingIsUnpackedVars = Name{S: "__typing_is_unpacked_typevartuple__"}
)

// nestedArguments returns the items of an argument that is itself a list of
// types, as for a ParamSpec, or nil.
func nestedArguments(arg Value) *Tuple {
	if l, ok := As[List](arg, ListType); ok {
		return l.Tuple()
	}
	tup, _ := As[Tuple](arg, TupleType)
	return tup
}

// tupleAttr returns v.name if that is a tuple, and otherwise nil.
func (t *Thread) tupleAttr(v Value, name *Name) (*Tuple, error) {
	attr, err := t.LookupAttr(v, name.Str())
	tup, _ := As[Tuple](attr.Or(None), TupleType)
	return tup, err
}

// typeParameters returns the distinct type variables in args, in order.
func (t *Thread) typeParameters(args *Tuple) (*Tuple, error) {
	if err := t.Enter(" in __parameter__ calculation"); err != nil {
		return nil, err
	}
	defer t.Leave()
	var params []Value
	for _, arg := range args.Items() {
		if _, isClass := AsType(arg); isClass {
			continue
		}
		found := NewTuple(arg)
		isVariable, err := t.hasAttr(arg, typingSubst.Str())
		if !isVariable && err == nil {
			found, err = t.tupleAttr(arg, &dunderParameters)
		}
		if nested := nestedArguments(arg); found == nil && err == nil && nested != nil {
			found, err = t.typeParameters(nested)
		}
		if err != nil {
			return nil, err
		}
		for _, param := range found.Items() {
			if !slices.Contains(params, param) {
				params = append(params, param)
			}
		}
	}
	return NewTuple(params...), nil
}

// substituteParameters returns the args of alias[key], where params are alias's type variables.
func (t *Thread) substituteParameters(alias Value, args, params *Tuple, key Value) (*Tuple, error) {
	if params.N == 0 {
		return nil, t.Errorf(TypeError, "%v is not a generic class", ReprOf(alias))
	}
	values, err := t.expandUnpacked(subscriptItems(key))
	if err != nil {
		return nil, err
	}
	for _, param := range params.Items() {
		prepare, err := t.LookupAttr(param, typingPrepareSubst.Str())
		if prepare = zeroIfNone(prepare); !prepare.IsZero() {
			if key, err = t.Call(prepare, alias, values.Value()); err == nil {
				values = subscriptItems(key)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if values.N != params.N {
		return nil, t.Errorf(TypeError, "Too %s arguments for %v; actual %d, expected %d", choose(values.N > params.N, "many", "few"), ReprOf(alias), values.N, params.N)
	}
	return substitution{t, params.Items(), values.Items()}.all(args)
}

// expandUnpacked replaces each *tuple[A, B] of fixed length by A and B.
func (t *Thread) expandUnpacked(args *Tuple) (*Tuple, error) {
	var expanded []Value
	for _, arg := range args.Items() {
		var inner *Tuple
		if _, isClass := AsType(arg); !isClass {
			var err error
			if inner, err = t.tupleAttr(arg, &typingUnpackedArgs); err != nil {
				return nil, err
			}
		}
		if inner == nil || inner.N > 0 && inner.Items()[inner.N-1] == Ellipsis {
			inner = NewTuple(arg)
		}
		expanded = append(expanded, inner.Items()...)
	}
	return NewTuple(expanded...), nil
}

// A substitution gives each type variable a value.
type substitution struct {
	t              *Thread
	params, values []Value
}

func (s substitution) all(args *Tuple) (*Tuple, error) {
	var result []Value
	for _, arg := range args.Items() {
		replacements, err := s.one(arg)
		if err != nil {
			return nil, err
		}
		result = append(result, replacements...)
	}
	return NewTuple(result...), nil
}

// one returns what replaces arg: several types if it is an unpacked TypeVarTuple.
func (s substitution) one(arg Value) ([]Value, error) {
	if _, isClass := AsType(arg); isClass {
		return []Value{arg}, nil
	}
	if nested := nestedArguments(arg); nested != nil {
		items, err := s.all(nested)
		return []Value{choose(arg.Type().IsSubtype(ListType), NewList(items.Items()...).Value(), OrNone(items))}, err
	}
	unpacked, err := s.t.LookupAttr(arg, typingIsUnpackedVars.Str())
	if err != nil {
		return nil, err
	}
	r, err := s.replace(arg)
	if err != nil || unpacked != True {
		return []Value{r}, err
	}
	if types, ok := As[Tuple](r, TupleType); ok {
		return types.Items(), nil
	}
	return nil, s.t.Errorf(TypeError, "expected __typing_subst__ of %s objects to return a tuple, not %s", arg.Type().FullName(), r.Type().FullName())
}

func (s substitution) replace(arg Value) (Value, error) {
	subst, err := s.t.LookupAttr(arg, typingSubst.Str())
	if err != nil {
		return Value{}, err
	}
	if i := slices.Index(s.params, arg); i >= 0 && !subst.IsZero() {
		return s.t.Call(subst, s.values[i])
	}
	inner, err := s.t.tupleAttr(arg, &dunderParameters)
	if inner.Len() == 0 {
		return Result(arg, err)
	}
	var key []Value
	for _, param := range inner.Items() {
		switch i := slices.Index(s.params, param); {
		case i < 0:
			key = append(key, param)
		case param.Type().Iter != nil: // a TypeVarTuple
			key = append(key, subscriptItems(s.values[i]).Items()...)
		default:
			key = append(key, s.values[i])
		}
	}
	return s.t.GetItem(arg, NewTuple(key...).Value())
}
