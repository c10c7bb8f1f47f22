package typing

import py "github.com/krait-lang/krait/objects"

// An Alias is the result of a type statement.
type Alias struct {
	py.Header
	name   *py.Str
	params *py.Tuple
	value  lazy
	module py.Value
}

// AliasType is typing.TypeAliasType.
//
//krait:type Alias
var AliasType = &py.Type{Name: "typing.TypeAliasType", Doc: "A name for a type, as a type statement makes it.", Flags: py.Unionable}

// typeAlias makes the alias of a type statement, for compiled code.
//
//krait:func _typing._type_alias(name, type_params, evaluate, /)
func typeAlias(t *py.Thread, name *py.Str, params *py.Tuple, evaluate py.Value) *Alias {
	return &Alias{py.Header{Type: AliasType}, name, params, deferred(evaluate), callerModule(t)}
}

//krait:new AliasType(name, value, *, type_params=?)
func newAlias(t *py.Thread, _ *py.Type, name *py.Str, value, typeParams py.Value) (*Alias, error) {
	params := py.NewTuple()
	if !typeParams.IsZero() {
		var ok bool
		if params, ok = py.As[py.Tuple](typeParams, py.TupleType); !ok {
			return nil, t.Errorf(py.TypeError, "type_params must be a tuple")
		}
	}
	seenDefault := false
	for _, v := range params.Items() {
		p, ok := asParameter(v)
		if !ok {
			return nil, t.Errorf(py.TypeError, "Expected a type param, got %v", py.ReprOf(v))
		}
		if seenDefault && !p.hasDefault() {
			return nil, t.Errorf(py.TypeError, "non-default type parameter '%s' follows default type parameter", p.repr())
		}
		seenDefault = p.hasDefault()
	}
	a := typeAlias(t, name, params, py.None)
	a.value.value = value
	return a, nil
}

//krait:slot AliasType.Repr
//krait:member AliasType.__name__
//krait:method AliasType.__reduce__()
func (a *Alias) getName() *py.Str { return a.name }

//krait:getter AliasType.__module__
func (a *Alias) getModule() py.Value { return a.module }

//krait:getter AliasType.__value__
func (a *Alias) getValue(t *py.Thread) (py.Value, error) { return a.value.get(t, py.None) }

//krait:getter AliasType.evaluate_value
func (a *Alias) evaluateValue() py.Value { return a.value.evaluator() }

//krait:getter AliasType.__type_params__
func (a *Alias) typeParams() *py.Tuple { return a.params }

//krait:getter AliasType.__parameters__
func (a *Alias) parameters(t *py.Thread) (*py.Tuple, error) {
	params := make([]py.Value, len(a.params.Items()))
	for i, p := range a.params.Items() {
		var err error
		if params[i] = p; p.Type() == TypeVarTupleType {
			if params[i], err = unpack(t, p); err != nil {
				return nil, err
			}
		}
	}
	return py.NewTuple(params...), nil
}

//krait:slot AliasType.GetItem
func (a *Alias) subscript(t *py.Thread, args py.Value) (py.Value, error) {
	if len(a.params.Items()) == 0 {
		return py.Value{}, t.Errorf(py.TypeError, "Only generic type aliases are subscriptable")
	}
	return py.NewGenericAlias(a.Value(), args), nil
}

//krait:slot AliasType.Or
func aliasOr(t *py.Thread, a, b py.Value) (py.Value, error) { return py.TypeOr(t, a, b) }
