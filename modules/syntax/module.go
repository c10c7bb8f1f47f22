// Package pysyntax is module _syntax, which opens the scanner and the parser to
// the modules ast, tokenize and traceback.
//
// The node classes are ordinary classes that _ast makes from [schema]. Trees
// are converted in both directions by reflection over the types of package syntax.
package pysyntax

import (
	"errors"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
	"github.com/krait-lang/krait/vm"
)

// Module is _syntax.
//
//krait:module _syntax
var Module = &py.ModuleDef{Name: "_syntax", Doc: "The scanner and the parser."}

const onlyAST = 0x400

// Compile text or a tree into a tree or code. classes holds the node classes by name.
//
//krait:func _syntax.compile(classes, source, filename, mode, flags, optimize, /)
func compile(t *py.Thread, classes *py.Dict, source py.Value, filename string, mode, flags, optimize int) (py.Value, error) {
	opts := vm.CompileOptions{Filename: filename, Mode: syntax.Mode(mode), Flags: bc.CodeFlags(flags), Optimize: optimize}
	if text, ok := py.AsStr(source); ok {
		root, err := vm.ThreadOf(t).Parse(text.S, opts)
		if err != nil {
			return py.Value{}, err
		}
		return export(t, classes, root)
	}
	root, err := importRoot(t, classes, source, opts.Mode)
	if err != nil || flags&onlyAST != 0 {
		return source, err
	}
	code, err := vm.ThreadOf(t).CompileTree(root, opts)
	if err != nil {
		return py.Value{}, err
	}
	return code.Value(), nil
}

// Return a list of (type name, line, column, end line, end column) with columns
// in bytes, and None or the fault that ended it as (class name, message, line, offset).
//
//krait:func _syntax.tokens(source, /)
func tokens(source string) py.Value {
	found, err := syntax.Tokenize(source)
	list := py.NewList()
	for _, t := range found {
		list.Append(py.NewTuple(py.Intern(t.Type).Value(),
			py.Int(int(t.Line)), py.Int(int(t.Col)), py.Int(int(t.EndLine)), py.Int(int(t.EndCol))).Value())
	}
	fault := py.None
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		fault = py.NewTuple(py.String(e.Kind.String()), py.String(e.Msg), py.Int(e.Line), py.Int(e.Offset)).Value()
	}
	return py.Pair(list.Value(), fault)
}

// Return the encoding that the first two lines of a file declare, or "".
//
//krait:func _syntax.declared_encoding(data, /)
func declaredEncoding(data []byte) string { return syntax.DeclaredEncoding(data) }

// Return the candidate that name is most likely a misspelling of, or "".
//
//krait:func _syntax.closest_name(candidates, name, /)
func closestName(candidates *py.List, name string) string {
	var names []string
	for v := range candidates.All() {
		if s, ok := py.AsStr(v); ok {
			names = append(names, s.S)
		}
	}
	return py.Suggest(name, names)
}
