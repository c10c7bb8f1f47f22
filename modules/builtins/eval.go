package builtins

import (
	"slices"
	"strings"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
	"github.com/krait-lang/krait/vm"
)

// The flags of compile.
const (
	inheritedFlags = bc.FutureBarry | bc.FutureAnnotations
	futureFlags    = 0x1fe0000 | bc.Nested
	onlyAST        = 0x400
	compilerFlags  = 0x200 | onlyAST | 0x1000 | 0x2000 | vm.AllowIncompleteInput | 0x8000
)

var nameDict = py.Name{S: "__dict__"}

// caller returns the frame of the Python code that is calling a builtin.
func caller(t *py.Thread) (*vm.Frame, error) {
	if f := vm.ThreadOf(t).CurrentFrame(); f != nil {
		return f, nil
	}
	return nil, t.Errorf(py.SystemError, "frame does not exist")
}

// Return the dict of the current global variables.
//
//krait:func builtins.globals()
func globals(t *py.Thread) (*py.Dict, error) {
	f, err := caller(t)
	if err != nil {
		return nil, err
	}
	return f.Proc.Globals, nil
}

// Return a mapping of the current local variables.
//
//krait:func builtins.locals()
func locals(t *py.Thread) (py.Value, error) {
	f, err := caller(t)
	if err != nil {
		return py.Value{}, err
	}
	return vm.ThreadOf(t).LocalsOf(f)
}

// Return the __dict__ of an object, or with no argument the local variables.
//
//krait:func builtins.vars(object=?, /)
func vars(t *py.Thread, v py.Value) (py.Value, error) {
	if v.IsZero() {
		return locals(t)
	}
	d, err := t.LookupAttr(v, nameDict.Str())
	if err == nil && d.IsZero() {
		err = t.Errorf(py.TypeError, "vars() argument must have __dict__ attribute")
	}
	return d, err
}

// Return the sorted names of an object's attributes, or of the local variables.
//
//krait:func builtins.dir(object=?, /)
func dir(t *py.Thread, v py.Value) (py.Value, error) {
	if !v.IsZero() {
		return t.Dir(v)
	}
	names, err := locals(t)
	if err == nil {
		names, err = t.CallMethod(names, py.Intern("keys"))
	}
	if err != nil {
		return py.Value{}, err
	}
	l, err := sorted(t, names, py.None, false)
	if err != nil {
		return py.Value{}, err
	}
	return l.Value(), nil
}

// sourceText returns the text of a str or a bytes-like object. ok is false for anything else.
func sourceText(t *py.Thread, source py.Value, filename string) (src string, ok bool, err error) {
	if s, ok := py.AsStr(source); ok {
		if !s.IsASCII() {
			_, err = t.Encode(s, "utf-8", "strict")
		}
		return s.S, true, err
	}
	data, err := t.AsBytes(source)
	if err != nil {
		return "", false, nil
	}
	src, err = vm.ThreadOf(t).DecodeSource(filename, data)
	return src, true, err
}

func callerFutures(t *py.Thread) bc.CodeFlags {
	if f := vm.ThreadOf(t).CurrentFrame(); f != nil {
		return f.Proc.Code.Flags & inheritedFlags
	}
	return 0
}

// Compile source text or a syntax tree into a code object or a tree.
//
//krait:func builtins.compile(source, filename, mode, flags=0, dont_inherit=False, optimize=-1, *, _feature_version=-1)
func compile(t *py.Thread, source, filename py.Value, mode string, flags int, dontInherit bool, optimize, _ int) (py.Value, error) {
	path, err := t.FSPath(filename)
	if err != nil {
		return py.Value{}, err
	}
	opts := vm.CompileOptions{Filename: path, Flags: bc.CodeFlags(flags), Optimize: optimize}
	modeIndex := slices.Index([]string{syntax.Exec: "exec", syntax.Eval: "eval", syntax.Single: "single"}, mode)
	switch {
	case flags&^int(futureFlags|compilerFlags) != 0:
		return py.Value{}, t.Errorf(py.ValueError, "compile(): unrecognised flags")
	case optimize < -1 || optimize > 2:
		return py.Value{}, t.Errorf(py.ValueError, "compile(): invalid optimize value")
	case modeIndex < 0:
		return py.Value{}, t.Errorf(py.ValueError, "compile() mode must be 'exec', 'eval' or 'single'")
	case optimize == -1:
		opts.Optimize = vm.ThreadOf(t).VM.Config.Optimize
	}
	if opts.Mode = syntax.Mode(modeIndex); !dontInherit {
		opts.Flags |= callerFutures(t)
	}
	src, isText, err := sourceText(t, source, path)
	switch {
	case err != nil:
		return py.Value{}, err
	case isText && flags&onlyAST == 0:
		code, err := vm.ThreadOf(t).Compile(src, opts)
		if err != nil {
			return py.Value{}, err
		}
		return code.Value(), nil
	case isText:
		source = py.String(src)
	case t.Interp.Modules.GetString("_ast").IsZero():
		return py.Value{}, t.Errorf(py.TypeError, "compile() arg 1 must be a string, bytes or AST object")
	}
	withTrees, err := t.ImportAttr("_ast", "_compile")
	if err != nil {
		return py.Value{}, err
	}
	return t.Call(withTrees, source, py.String(path), py.Int(modeIndex), py.Int(int(opts.Flags)), py.Int(opts.Optimize))
}

// Evaluate an expression, given as text or as a code object.
//
//krait:func builtins.eval(source, /, globals=None, locals=None)
func eval(t *py.Thread, source, globals, locals py.Value) (py.Value, error) {
	switch {
	case !locals.IsNone() && locals.Type().GetItem == nil:
		return py.Value{}, t.Errorf(py.TypeError, "locals must be a mapping")
	case globals.IsNone() || globals.Type().IsSubtype(py.DictType):
	case globals.Type().GetItem != nil:
		return py.Value{}, t.Errorf(py.TypeError, "globals must be a real dict; try eval(expr, {}, mapping)")
	default:
		return py.Value{}, t.Errorf(py.TypeError, "globals must be a dict")
	}
	if code, ok := py.As[vm.Code](source, vm.CodeType); ok && len(code.Captures) > 0 {
		return py.Value{}, t.Errorf(py.TypeError, "code object passed to eval() may not contain free variables")
	}
	return run(t, "eval", syntax.Eval, source, globals, locals, nil)
}

// Execute statements, given as text or as a code object.
//
//krait:func builtins.exec(source, /, globals=None, locals=None, *, closure=None)
func exec(t *py.Thread, source, globals, locals, closure py.Value) error {
	switch {
	case !globals.IsNone() && !globals.Type().IsSubtype(py.DictType):
		return t.Errorf(py.TypeError, "exec() globals must be a dict, not %s", globals.Type().Name)
	case !locals.IsNone() && locals.Type().GetItem == nil:
		return t.Errorf(py.TypeError, "locals must be a mapping or None, not %s", locals.Type().Name)
	}
	cells, err := closureFor(t, source, closure)
	if err == nil {
		_, err = run(t, "exec", syntax.Exec, source, globals, locals, cells)
	}
	return err
}

func closureFor(t *py.Thread, source, closure py.Value) (*py.Tuple, error) {
	code, isCode := py.As[vm.Code](source, vm.CodeType)
	switch {
	case closure.IsNone() && (!isCode || len(code.Captures) == 0):
		return nil, nil
	case !isCode:
		return nil, t.Errorf(py.TypeError, "closure can only be used when source is a code object")
	case len(code.Captures) == 0:
		return nil, t.Errorf(py.TypeError, "cannot use a closure with this code object")
	}
	cells, ok := py.As[py.Tuple](closure, py.TupleType)
	if !ok || cells.N != len(code.Captures) || slices.ContainsFunc(cells.Items(), func(v py.Value) bool { return v.Type() != py.CellType }) {
		return nil, t.Errorf(py.TypeError, "code object requires a closure of exactly length %d", len(code.Captures))
	}
	return cells, nil
}

func run(pt *py.Thread, name string, mode syntax.Mode, source, globals, locals py.Value, closure *py.Tuple) (py.Value, error) {
	t := vm.ThreadOf(pt)
	if globals.IsNone() {
		f, err := caller(pt)
		if err == nil && locals.IsNone() {
			locals, err = t.LocalsOf(f)
		}
		if err != nil {
			return py.Value{}, err
		}
		globals = f.Proc.Globals.Value()
	} else if locals.IsNone() {
		locals = globals
	}
	code, ok := py.As[vm.Code](source, vm.CodeType)
	if !ok {
		src, isText, err := sourceText(pt, source, "<string>")
		if !isText {
			err = t.Errorf(py.TypeError, "%s() arg 1 must be a string, bytes or code object", name)
		}
		if mode == syntax.Eval {
			src = strings.TrimLeft(src, " \t")
		}
		if err == nil {
			code, err = t.CompileAgain(src, vm.CompileOptions{Filename: "<string>", Mode: mode, Flags: callerFutures(pt), Optimize: t.VM.Config.Optimize})
		}
		if err != nil {
			return py.Value{}, err
		}
	}
	return t.Exec(code, py.Cast[py.Dict](globals), locals, closure)
}
