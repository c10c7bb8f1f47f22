package pysyntax

import (
	"math/big"
	"reflect"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
)

// An exporter turns a tree into Python objects. It keeps the first error.
type exporter struct {
	t       *py.Thread
	classes *py.Dict
	shared  map[string]py.Value // the one instance of each operator and context
	err     error
}

func export(t *py.Thread, classes *py.Dict, root syntax.Root) (py.Value, error) {
	x := &exporter{t: t, classes: classes, shared: map[string]py.Value{}}
	tree := x.value(reflect.ValueOf(root))
	if _, ok := root.(*syntax.Module); ok {
		x.set(tree, "type_ignores", py.NewList().Value())
	}
	return tree, x.err
}

// instance makes a node without running its __init__.
func (x *exporter) instance(class string) (node py.Value) {
	if x.err == nil {
		node, x.err = x.t.CallMethod(py.ObjectType.Value(), py.Intern("__new__"), x.classes.GetString(class))
	}
	return node
}

func (x *exporter) set(node py.Value, name string, v py.Value) {
	if x.err == nil {
		x.err = x.t.SetAttr(node, py.Intern(name), v)
	}
}

func (x *exporter) value(v reflect.Value) py.Value {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			return py.None
		} else if v.Type() == reflect.TypeFor[any]() {
			return exportConstant(v.Interface())
		}
		return x.value(v.Elem())
	case reflect.Slice:
		list := py.NewList()
		for i := range v.Len() {
			list.Append(x.value(v.Index(i)))
		}
		return list.Value()
	case reflect.Struct:
		return x.node(v)
	case reflect.Uint8:
		name := theGrammar().byType[v.Type()].members[v.Uint()]
		if x.shared[name].IsZero() {
			x.shared[name] = x.instance(name)
		}
		return x.shared[name]
	case reflect.String:
		if v.Len() == 0 {
			return py.None
		}
		return py.Intern(v.String()).Value()
	case reflect.Bool:
		if v.Bool() {
			return py.Int(1)
		}
		return py.Int(0)
	}
	return py.Int(v.Int())
}

func (x *exporter) node(v reflect.Value) py.Value {
	c := theGrammar().byType[v.Type()]
	node := x.instance(c.name)
	for _, f := range c.fields {
		x.set(node, f.name, x.value(v.Field(f.index)))
	}
	if c.positioned {
		for i, name := range positionNames {
			x.set(node, name, py.Int(v.Field(0).Field(i).Int()))
		}
	}
	return node
}

func exportConstant(c any) py.Value {
	switch c := c.(type) {
	case bool:
		return py.Bool(c)
	case int64:
		return py.Int(c)
	case *big.Int:
		return py.NewBig(c)
	case float64:
		return py.Float(c)
	case complex128:
		return py.NewComplex(c)
	case string:
		return py.String(c)
	case syntax.Bytes:
		return py.NewBytes([]byte(c))
	}
	return py.Ellipsis
}
