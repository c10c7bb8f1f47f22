package vm

import (
	_ "embed"
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

//go:embed twins.py
var twinSource string

// callsPython reports whether each step of iterating over v runs Python code.
func callsPython(v py.Value) bool {
	if m := py.Cast[py.Map](v); v.Type() == py.MapType {
		return m.Func.Type() == FunctionType && m.Iters.N == 1
	}
	return v.Type() == GeneratorType
}

// mayCallForTwin is a quick test, on the first or last argument, that chooseTwin is worth asking.
func mayCallForTwin(v py.Value) bool {
	typ := v.Type()
	return typ == GeneratorType || typ == FunctionType || typ == py.MapType
}

// chooseTwin returns the function in twins.py that should stand in for a call, or
// "", and the argument that is the reason. The twin is right for any call of that
// shape in which that argument, and the first, have the same types.
func chooseTwin(callee py.Value, args []py.Value, kwnames *py.Tuple) (twin string, reason int) {
	npos, name := len(args)-kwnames.Len(), ""
	switch typ := callee.Type(); typ {
	case py.BuiltinType:
		if b := py.Cast[py.Builtin](callee); b.Def.Kind == py.FuncKind {
			name = b.Def.Name
		}
	case py.BuiltinMethodType:
		name = py.Cast[py.BuiltinMethod](callee).Def.Name
	case py.TypeType:
		if class := py.Cast[py.Type](callee); class.Flags&py.HeapType == 0 {
			name = class.Name
		}
	}
	if npos == 0 || name == "" {
		return "", 0
	}
	key := npos + slices.IndexFunc(kwnames.Items(), func(k py.Value) bool { return py.Cast[py.Str](k).S == "key" })
	hasKey := npos == 1 && key >= npos && args[key].Type() == FunctionType
	switch name {
	case "builtins.min", "builtins.max", "builtins.sorted":
		if hasKey {
			return strings.Replace(name, ".", "_", 1), key
		}
		fallthrough
	case "builtins.sum", "builtins.any", "builtins.all", "math.prod":
		twin = strings.Replace(name, ".", "_", 1)
	case "list", "tuple", "set":
		twin = "new_" + name
	case "str.join", "list.extend", "set.update":
		if npos == 2 && args[0].Type() == py.Cast[py.BuiltinMethod](callee).Owner {
			twin, reason = strings.Replace(name, ".", "_", 1), 1
		}
	case "list.sort":
		if hasKey && args[0].Type() == py.ListType {
			return "list_sort", key
		}
	case "_functools_core.reduce":
		if args[0].Type() == FunctionType {
			return "functools_reduce", 0
		}
	}
	if !callsPython(args[reason]) {
		return "", 0
	}
	return twin, reason
}

// A twinSite is the twin of one call instruction, and the calls that it is for.
type twinSite struct {
	reason                int
	firstType, reasonType *py.Type
}

// Twin returns the function that the call at pc has been running in place of
// callee for arguments of these types, or nil. args includes self for a method;
// the twin takes the same arguments.
func (p *Proc) Twin(t *Thread, pc int, callee py.Value, args []py.Value, kwnames *py.Tuple) *Function {
	for s := *at(p.sites, pc); s != &emptySite; s = s.next {
		if twin := s.twin; twin != nil && s.value == callee && twin.reason < len(args) &&
			args[0].Type() == twin.firstType && args[twin.reason].Type() == twin.reasonType {
			if _, err := t.PlanCall(s.function, len(args)-kwnames.Len(), kwnames); err == nil {
				return s.function
			}
			break // the builtin has its own words for this
		}
	}
	return nil
}

// twinFor is Twin for the interpreter, which gives a site its twins. They exist
// for the JIT's sake, so there are none without it.
func (t *Thread) twinFor(f *Frame, callee py.Value, args []py.Value, kwnames *py.Tuple) *Function {
	p := f.Proc
	if t.VM.JIT == nil || p.Code.Hidden || len(args) == 0 || kwnames == nil && !mayCallForTwin(args[0]) && !mayCallForTwin(args[len(args)-1]) {
		return nil
	}
	if twin := p.Twin(t, f.PC, callee, args, kwnames); twin != nil {
		return twin
	}
	name, reason := chooseTwin(callee, args, kwnames)
	if name == "" || !p.makeRoom(f.PC) {
		return nil
	}
	twin := *t.compileTwin(name, callee)
	twin.Proc = twin.Proc.Clone()
	p.addSite(f.PC, callee.Type(), site{
		kind: twinCall, value: callee, function: &twin,
		twin: &twinSite{reason, args[0].Type(), args[reason].Type()},
	})
	return p.Twin(t, f.PC, callee, args, kwnames)
}

// compileTwin compiles one function of twins.py, with globals of its own that no program can change.
func (t *Thread) compileTwin(name string, native py.Value) *Function {
	vm := t.VM
	if fn := vm.twins[name]; fn != nil {
		return fn
	}
	_, def, _ := strings.Cut(twinSource, "\ndef "+name)
	def, _, _ = strings.Cut(def, "\n\n\n")
	code, err := t.Compile("def "+name+def+"\n", CompileOptions{Filename: LibraryDir + "/twins.py"})
	if err != nil {
		panic("vm: twins.py: " + err.Error())
	}
	globals := py.NewDict()
	globals.SetString("native", native)
	globals.SetString("missing", globals.Value())
	globals.SetString("sort_by_keys", py.NewBuiltin("sort_by_keys", sortByKeys))
	globals.SetString("detach", py.NewBuiltin("detach", detach))
	globals.SetString("attach", py.NewBuiltin("attach", attach))
	globals.SetStr(nameBuiltins.Str(), vm.pristineBuiltins.Value())
	// The body only defines a function, so it runs here, unseen by a recorder or tracer.
	f := t.NewFrame(t.NewProc(code, globals), nil)
	for f.Locals = globals.Value(); steps[f.instr().Op] != nil; {
		if err := t.Step(f); err != nil {
			panic("vm: twins.py: " + err.Error())
		}
	}
	fn := py.Cast[Function](globals.GetString(name))
	fn.Proc.Code.Hidden = true
	if vm.twins == nil {
		vm.twins = map[string]*Function{}
	}
	vm.twins[name] = fn
	return fn
}

// The pieces of list.sort, which only twins call.

func sortByKeys(t *py.Thread, _ py.Value, args []py.Value, _ *py.Tuple) (py.Value, error) {
	return py.None, py.Cast[py.List](args[0]).SortByKeys(t, py.Cast[py.List](args[1]), args[2] == py.True)
}

func detach(_ *py.Thread, _ py.Value, args []py.Value, _ *py.Tuple) (py.Value, error) {
	items := py.Cast[py.List](args[0]).Detach()
	return items.Value(), nil
}

func attach(t *py.Thread, _ py.Value, args []py.Value, _ *py.Tuple) (py.Value, error) {
	err := py.Cast[py.List](args[0]).Attach(t, py.Cast[py.List](args[1]))
	if args[2] == py.True { // another exception is on its way
		err = nil
	}
	return py.None, err
}
