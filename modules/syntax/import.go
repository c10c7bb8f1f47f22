package pysyntax

import (
	"reflect"
	"slices"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
)

// An importer turns Python objects into a tree that the compiler can trust.
type importer struct {
	t       *py.Thread
	classes *py.Dict
}

// A place is a field of a node, and the context of the expressions in it.
type place struct {
	owner *class
	field
}

func importRoot(t *py.Thread, classes *py.Dict, source py.Value, mode syntax.Mode) (syntax.Root, error) {
	m := importer{t, classes}
	if !m.isA(source, "AST") {
		return nil, t.Errorf(py.TypeError, "compile() arg 1 must be a string, bytes or AST object")
	}
	want := [...]string{syntax.Exec: "Module", syntax.Eval: "Expression", syntax.Single: "Interactive"}[mode]
	if !m.isA(source, want) {
		return nil, t.Errorf(py.TypeError, "expected %s node, got %s", want, source.Type().Name)
	}
	root, err := m.node(source, theGrammar().byName[want], syntax.Load)
	if err != nil {
		return nil, err
	}
	return root.Interface().(syntax.Root), nil
}

func (m importer) isA(v py.Value, class string) bool {
	typ, _ := py.AsType(m.classes.GetString(class))
	return v.Type().IsSubtype(typ)
}

func (m importer) node(v py.Value, c *class, ctx syntax.Context) (node reflect.Value, err error) {
	if err := m.t.Enter(" while traversing '" + c.name + "' node"); err != nil {
		return node, err
	}
	defer m.t.Leave()
	node = reflect.New(c.goType)
	if c.positioned {
		if err := m.position(v, c, node.Elem().Field(0)); err != nil {
			return node, err
		}
	}
	for _, f := range c.fields {
		if c.name == "Starred" || c.name == "List" || c.name == "Tuple" {
			f.ctx = ctx
		}
		if err := m.field(v, place{c, f}, node.Elem().Field(f.index)); err != nil {
			return node, err
		}
	}
	if problem := validate(node.Interface(), ctx); problem != "" {
		return node, m.t.Errorf(py.ValueError, "%s", problem)
	}
	return node, nil
}

func (m importer) position(v py.Value, c *class, span reflect.Value) error {
	for i, name := range positionNames {
		attr, err := m.t.LookupAttr(v, py.Intern(name))
		switch {
		case err != nil:
			return err
		case i >= 2 && (attr.IsZero() || attr.IsNone()):
			span.Field(i).Set(span.Field(i - 2))
		case attr.IsZero():
			if c.base != "AST" {
				c = theGrammar().byName[c.base]
			}
			return m.t.Errorf(py.TypeError, "required field \"%s\" missing from %s", name, c.name)
		default:
			if err := m.integer(attr, span.Field(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m importer) integer(v py.Value, into reflect.Value) error {
	if !py.IsIntLike(v) {
		return m.errorAbout(py.ValueError, "invalid integer value: ", v)
	}
	n, err := m.t.AsInt64(v)
	if into.Kind() == reflect.Bool {
		into.SetBool(n != 0)
	} else {
		into.SetInt(n)
	}
	return err
}

func (m importer) errorAbout(typ *py.Type, text string, v py.Value) error {
	repr, err := m.t.Repr(v)
	if err != nil {
		return err
	}
	return m.t.Errorf(typ, "%s%s", text, repr)
}

func (m importer) field(node py.Value, at place, into reflect.Value) error {
	v, err := m.t.LookupAttr(node, py.Intern(at.name))
	isList := into.Kind() == reflect.Slice
	switch {
	case err != nil || v.IsZero() && at.optional && !isList:
		return err
	case v.IsZero() && isList:
		v = py.NewList().Value()
	case v.IsZero():
		return m.t.Errorf(py.TypeError, "required field \"%s\" missing from %s", at.name, at.owner.name)
	case !isList:
		return m.value(v, at, into)
	}
	list, ok := py.As[py.List](v, py.ListType)
	if !ok {
		return m.t.Errorf(py.TypeError, "%s field \"%s\" must be a list, not a %s", at.owner.name, at.name, v.Type().Name)
	}
	items := list.Values()
	if len(items) == 0 {
		if at.nonempty {
			return m.t.Errorf(py.ValueError, "empty %s on %s", at.name, at.owner.name)
		}
		return nil
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := m.value(item, at, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (m importer) value(v py.Value, at place, into reflect.Value) error {
	switch {
	case into.Type() == reflect.TypeFor[any]():
		c, err := m.constant(v)
		if c != nil {
			into.Set(reflect.ValueOf(c))
		}
		return err
	case v.IsNone() && at.optional:
		return nil
	case v.IsNone():
		return m.t.Errorf(py.ValueError, "field '%s' is required for %s", at.name, at.owner.name)
	case into.Kind() == reflect.String:
		s, ok := py.AsStr(v)
		if !ok {
			return m.t.Errorf(py.TypeError, "AST identifier must be of type str")
		}
		into.SetString(s.S)
		return nil
	case into.Kind() == reflect.Int || into.Kind() == reflect.Bool:
		return m.integer(v, into)
	}
	g := theGrammar()
	wanted := g.typeName(into.Type())
	if i := slices.IndexFunc(g.byName[wanted].members, func(name string) bool { return m.isA(v, name) }); i >= 0 {
		into.SetUint(uint64(i))
		return nil
	}
	for _, c := range g.classes {
		if (c.name == wanted || c.base == wanted) && c.goType != nil && c.goType.Kind() == reflect.Struct && m.isA(v, c.name) {
			node, err := m.node(v, c, at.ctx)
			if err == nil {
				into.Set(node)
			}
			return err
		}
	}
	return m.errorAbout(py.TypeError, "expected some sort of "+wanted+", but got ", v)
}

func (m importer) constant(v py.Value) (any, error) {
	switch v.Type() {
	case py.None.Type():
		return nil, nil
	case py.EllipsisType:
		return syntax.Ellipsis{}, nil
	case py.BoolType:
		return v == py.True, nil
	case py.IntType:
		n := py.BigOf(v)
		if n.IsInt64() {
			return n.Int64(), nil
		}
		return n, nil
	case py.FloatType:
		return v.Float(), nil
	case py.ComplexType:
		return m.t.AsComplex(v)
	case py.StrType:
		return py.Cast[py.Str](v).S, nil
	case py.BytesType:
		b, err := m.t.AsBytes(v)
		return syntax.Bytes(b), err
	case py.TupleType:
		items, err := m.constants(v)
		return syntax.ConstTuple(items), err
	case py.FrozenSetType:
		items, err := m.constants(v)
		return syntax.ConstFrozenSet(items), err
	}
	return nil, m.t.Errorf(py.TypeError, "got an invalid type in Constant: %s", v.Type().Name)
}

func (m importer) constants(v py.Value) (items []any, err error) {
	if err := m.t.Enter(" during compilation"); err != nil {
		return nil, err
	}
	defer m.t.Leave()
	err = m.t.Each(v, func(item py.Value) error {
		c, err := m.constant(item)
		items = append(items, c)
		return err
	})
	return items, err
}
