package typing

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A Parameter is a TypeVar, a ParamSpec or a TypeVarTuple.
type Parameter struct {
	py.Header
	name                         *py.Str
	bound, constraints, fallback lazy

	covariant, contravariant, inferVariance bool

	dict *py.Dict
}

// The classes of type parameter.
//
//krait:type Parameter
var (
	TypeVarType      = &py.Type{Name: "typing.TypeVar", Doc: "A variable that stands for a type.", Flags: py.Weakrefable}
	ParamSpecType    = &py.Type{Name: "typing.ParamSpec", Doc: "A variable that stands for a callable's parameters.", Flags: py.Weakrefable}
	TypeVarTupleType = &py.Type{Name: "typing.TypeVarTuple", Doc: "A variable that stands for any number of types.", Flags: py.Weakrefable}
)

func asParameter(v py.Value) (*Parameter, bool) {
	if typ := v.Type(); typ != TypeVarType && typ != ParamSpecType && typ != TypeVarTupleType {
		return nil, false
	}
	return py.Cast[Parameter](v), true
}

// typeParameter makes a parameter of a type parameter list, for compiled code.
//
//krait:func _typing._type_parameter(kind, name, bound, constraints, default, /)
func typeParameter(kind string, name *py.Str, bound, constraints, fallback py.Value) *Parameter {
	p := &Parameter{
		Header: py.Header{Type: TypeVarType}, name: name, inferVariance: true,
		bound: deferred(bound), constraints: deferred(constraints), fallback: deferred(fallback),
	}
	switch kind {
	case "ParamSpec":
		p.Type = ParamSpecType
	case "TypeVarTuple":
		p.Type = TypeVarTupleType
	}
	if p.fallback.absent() {
		p.fallback.value = noDefault.Value()
	}
	return p
}

// callerModule returns the __name__ of the module whose code is running.
func callerModule(t *py.Thread) py.Value {
	if f := vm.ThreadOf(t).CurrentFrame(); f != nil {
		if name := f.Proc.Globals.GetString("__name__"); !name.IsZero() {
			return name
		}
	}
	return py.None
}

//krait:new TypeVarTupleType(name, *, default=?)
func newParameter(t *py.Thread, typ *py.Type, name *py.Str, fallback py.Value) *Parameter {
	if fallback.IsZero() {
		fallback = noDefault.Value()
	}
	p := &Parameter{Header: py.Header{Type: typ}, name: name, fallback: lazy{value: fallback}, dict: py.NewDict()}
	p.dict.SetStr(py.Intern("__module__"), callerModule(t))
	return p
}

//krait:new ParamSpecType(name, *, bound=None, default=?, covariant=False, contravariant=False, infer_variance=False)
func newVariant(t *py.Thread, typ *py.Type, name *py.Str, bound, fallback py.Value, covariant, contravariant, inferVariance bool) (*Parameter, error) {
	switch {
	case covariant && contravariant:
		return nil, t.Errorf(py.ValueError, "Bivariant types are not supported.")
	case inferVariance && (covariant || contravariant):
		return nil, t.Errorf(py.ValueError, "Variance cannot be specified with infer_variance.")
	}
	p := newParameter(t, typ, name, fallback)
	p.covariant, p.contravariant, p.inferVariance = covariant, contravariant, inferVariance
	if !bound.IsNone() {
		p.bound.value = bound
	}
	return p, nil
}

//krait:new TypeVarType(name, *constraints, bound=None, default=?, covariant=False, contravariant=False, infer_variance=False)
func newTypeVar(t *py.Thread, typ *py.Type, name *py.Str, constraints []py.Value, bound, fallback py.Value, covariant, contravariant, inferVariance bool) (*Parameter, error) {
	p, err := newVariant(t, typ, name, bound, fallback, covariant, contravariant, inferVariance)
	if err == nil && !bound.IsNone() {
		p.bound.value, err = t.CallImported("typing", "_type_check", bound, py.String("Bound must be a type."))
	}
	switch {
	case err != nil || len(constraints) == 0:
		return p, err
	case len(constraints) == 1:
		return nil, t.Errorf(py.TypeError, "A single constraint is not allowed")
	case !bound.IsNone():
		return nil, t.Errorf(py.TypeError, "Constraints cannot be combined with bound=...")
	}
	p.constraints.value = py.NewTuple(constraints...).Value()
	return p, nil
}

//krait:slot TypeVarType.Dict
//krait:slot ParamSpecType.Dict
//krait:slot TypeVarTupleType.Dict
func (p *Parameter) attributes() **py.Dict { return &p.dict }

//krait:slot TypeVarType.Repr
//krait:slot ParamSpecType.Repr
//krait:slot TypeVarTupleType.Repr
func (p *Parameter) repr() string {
	switch {
	case p.inferVariance || p.Type == TypeVarTupleType:
		return p.name.S
	case p.covariant:
		return "+" + p.name.S
	case p.contravariant:
		return "-" + p.name.S
	}
	return "~" + p.name.S
}

//krait:member TypeVarType.__name__
//krait:member ParamSpecType.__name__
//krait:member TypeVarTupleType.__name__
//krait:method TypeVarType.__reduce__()
//krait:method ParamSpecType.__reduce__()
//krait:method TypeVarTupleType.__reduce__()
func (p *Parameter) getName() *py.Str { return p.name }

//krait:member TypeVarType.__covariant__
//krait:member ParamSpecType.__covariant__
func (p *Parameter) isCovariant() bool { return p.covariant }

//krait:member TypeVarType.__contravariant__
//krait:member ParamSpecType.__contravariant__
func (p *Parameter) isContravariant() bool { return p.contravariant }

//krait:member TypeVarType.__infer_variance__
//krait:member ParamSpecType.__infer_variance__
func (p *Parameter) infersVariance() bool { return p.inferVariance }

//krait:getter TypeVarType.__bound__
//krait:getter ParamSpecType.__bound__
func (p *Parameter) getBound(t *py.Thread) (py.Value, error) { return p.bound.get(t, py.None) }

//krait:getter TypeVarType.__constraints__
func (p *Parameter) getConstraints(t *py.Thread) (py.Value, error) {
	return p.constraints.get(t, py.NewTuple().Value())
}

//krait:getter TypeVarType.__default__
//krait:getter ParamSpecType.__default__
//krait:getter TypeVarTupleType.__default__
func (p *Parameter) getDefault(t *py.Thread) (py.Value, error) { return p.fallback.get(t, py.None) }

//krait:getter TypeVarType.evaluate_bound
func (p *Parameter) evaluateBound() py.Value { return p.bound.evaluator() }

//krait:getter TypeVarType.evaluate_constraints
func (p *Parameter) evaluateConstraints() py.Value { return p.constraints.evaluator() }

//krait:getter TypeVarType.evaluate_default
//krait:getter ParamSpecType.evaluate_default
//krait:getter TypeVarTupleType.evaluate_default
func (p *Parameter) evaluateDefault() py.Value { return p.fallback.evaluator() }

//krait:method TypeVarType.has_default()
//krait:method ParamSpecType.has_default()
//krait:method TypeVarTupleType.has_default()
func (p *Parameter) hasDefault() bool {
	return !p.fallback.evaluate.IsZero() || p.fallback.value.P != noDefault
}

//krait:method TypeVarType.__mro_entries__(bases, /)
//krait:method ParamSpecType.__mro_entries__(bases, /)
//krait:method TypeVarTupleType.__mro_entries__(bases, /)
//krait:method ArgsType.__mro_entries__(bases, /)
//krait:method KwargsType.__mro_entries__(bases, /)
func refuseSubclass(t *py.Thread, self, _ py.Value) error {
	return t.Errorf(py.TypeError, "Cannot subclass an instance of %s", self.Type().ShortName())
}

//krait:method TypeVarType.__typing_subst__(arg, /)
//krait:method ParamSpecType.__typing_subst__(arg, /)
//krait:method TypeVarTupleType.__typing_subst__(arg, /)
func (p *Parameter) substitute(t *py.Thread, arg py.Value) (py.Value, error) {
	return t.CallImported("typing", "_check_substitute", p.Value(), arg)
}

//krait:method TypeVarType.__typing_prepare_subst__(alias, args, /)
//krait:method ParamSpecType.__typing_prepare_subst__(alias, args, /)
//krait:method TypeVarTupleType.__typing_prepare_subst__(alias, args, /)
func (p *Parameter) prepare(t *py.Thread, alias, args py.Value) (py.Value, error) {
	return t.CallImported("typing", "_align_arguments", p.Value(), alias, args)
}

//krait:slot TypeVarType.Or
//krait:slot ParamSpecType.Or
func union(t *py.Thread, a, b py.Value) (py.Value, error) { return t.NewUnion(a, b) }

//krait:slot TypeVarTupleType.Iter
//krait:slot AliasType.Iter
func iterUnpacked(t *py.Thread, self py.Value) (py.Value, error) {
	unpacked, err := unpack(t, self)
	if err != nil {
		return unpacked, err
	}
	return t.Iter(py.NewTuple(unpacked).Value())
}

// unpack returns typing.Unpack[v].
func unpack(t *py.Thread, v py.Value) (py.Value, error) {
	form, err := t.ImportAttr("typing", "Unpack")
	if err != nil {
		return form, err
	}
	return t.GetItem(form, v)
}

// A component is P.args or P.kwargs.
type component struct {
	py.Header
	origin py.Value
}

// The classes of a ParamSpec's components.
//
//krait:type component
var (
	ArgsType   = &py.Type{Name: "typing.ParamSpecArgs", Doc: "The positional part of a ParamSpec.", Flags: py.Weakrefable | py.Unhashable}
	KwargsType = &py.Type{Name: "typing.ParamSpecKwargs", Doc: "The keyword part of a ParamSpec.", Flags: py.Weakrefable | py.Unhashable}
)

//krait:new ArgsType(origin)
//krait:new KwargsType(origin)
func newComponent(typ *py.Type, origin py.Value) *component {
	return &component{py.Header{Type: typ}, origin}
}

//krait:getter ParamSpecType.args
func (p *Parameter) args() *component { return newComponent(ArgsType, p.Value()) }

//krait:getter ParamSpecType.kwargs
func (p *Parameter) kwargs() *component { return newComponent(KwargsType, p.Value()) }

//krait:member ArgsType.__origin__
//krait:member KwargsType.__origin__
func (c *component) getOrigin() py.Value { return c.origin }

//krait:method ArgsType.__reduce__()
//krait:method KwargsType.__reduce__()
func (c *component) reduce() py.Value { return py.Pair(c.Type.Value(), py.NewTuple(c.origin).Value()) }

//krait:slot ArgsType.Repr
//krait:slot KwargsType.Repr
func (c *component) repr(t *py.Thread) (string, error) {
	suffix := ".args"
	if c.Type == KwargsType {
		suffix = ".kwargs"
	}
	if p, ok := asParameter(c.origin); ok {
		return p.name.S + suffix, nil
	}
	return t.Sprintf("%v%s", py.ReprOf(c.origin), suffix)
}

//krait:slot ArgsType.Compare
//krait:slot KwargsType.Compare
func (c *component) compare(t *py.Thread, other py.Value, op py.CompareOp) (py.Value, error) {
	if other.Type() != c.Type || op != py.Eq && op != py.Ne {
		return py.NotImplemented, nil
	}
	return t.Compare(op, c.origin, py.Cast[component](other).origin)
}
