package main

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

var binaryOps = strings.Fields("Add Sub Mul MatMul TrueDiv FloorDiv Mod Pow LShift RShift And Xor Or DivMod")

// slot fills a field of Slots, through an adapter if the function's type differs from the field's.
func (g *generator) slot(d directive) error {
	o, qualified, err := g.member(d.text, false)
	if err != nil {
		return err
	}
	name, fn := lastPart(qualified), g.describe(d)
	fields, typeName := []string{name}, name
	if name == "Dict" {
		fields[0] = "Slots.Dict" // a method of Type hides the field
	}
	for _, table := range []string{"", "Inplace", "Reflected"} {
		op, ok := strings.CutPrefix(name, table)
		if !ok || !slices.Contains(binaryOps, op) {
			continue
		}
		index := "[py." + op + "]"
		switch typeName = "Binary"; {
		case table != "":
			fields = []string{table + index}
		case len(fn.params) > 0 && fn.params[0] != "py.Value": // a typed self can only be the left operand
			fields = []string{"Binary" + index}
		default:
			fields = []string{"Binary" + index, "Reflected" + index}
		}
	}
	want, ok := g.slotSignature(typeName)
	if !ok {
		return fmt.Errorf("there is no slot %s", name)
	}
	value := fn.value()
	if !fn.sameType(want) {
		if value, err = adapter(fn, want); err != nil {
			return err
		}
	}
	for _, field := range fields {
		target := o.variable + "." + field
		g.statement("%s = %s", target, value)
		value = target
	}
	return nil
}

// slotSignature reads the type of a slot from the declaration of Slots.
func (g *generator) slotSignature(name string) (goSignature, bool) {
	for _, field := range g.objects.typeSpecs["Slots"].(*ast.StructType).Fields.List {
		if !slices.ContainsFunc(field.Names, func(n *ast.Ident) bool { return n.Name == name }) {
			continue
		}
		typ := field.Type
		if array, ok := typ.(*ast.ArrayType); ok {
			typ = array.Elt
		}
		if named, ok := typ.(*ast.Ident); ok {
			typ = g.objects.typeSpecs[named.Name]
		}
		return describe(name, nil, typ.(*ast.FuncType), true), true
	}
	return goSignature{}, false
}

// adapter returns a function literal of type want that calls fn.
func adapter(fn, want goSignature) (string, error) {
	if len(fn.params) != len(want.params) || !slices.Equal(fn.params[1:], want.params[1:]) {
		return "", fmt.Errorf("%s needs the parameters (%s)", fn.name, strings.Join(want.params, ", "))
	}
	args := slices.Clone(want.names)
	if fn.params[0] != want.params[0] {
		args[0] = selfArgument(fn, args[0])
	}
	var params []string
	if want.hasThread {
		params = append(params, "t *py.Thread")
	}
	for i, typ := range want.params {
		params = append(params, want.names[i]+" "+typ)
	}
	head := "func(" + strings.Join(params, ", ") + ") "
	if !want.fails {
		if want.result == "" {
			return head + "{ " + fn.call(args) + " }", nil
		}
		return head + want.result + " { return " + fn.call(args) + " }", nil
	}
	if want.result == "" {
		head += "error"
	} else {
		head += "(" + want.result + ", error)"
	}
	body, err := returnStatement(fn, fn.call(args), want.result)
	return head + " {\n" + body + "}", err
}
