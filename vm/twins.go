package vm

import (
	_ "embed"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

//go:embed twins.py
var twinSource string

// twinName returns the function in twins.py that can stand in for a call, or "".
func twinName(callee py.Value, args []py.Value) string {
	if len(args) == 2 && args[1].Type() == GeneratorType && args[0].Type() == py.StrType &&
		callee.Type() == py.BuiltinMethodType && py.Cast[py.BuiltinMethod](callee).Def.Name == "str.join" {
		return "str_join"
	}
	if len(args) == 0 || args[0].Type() != GeneratorType {
		return ""
	}
	switch callee {
	case py.ListType.Value():
		return "new_list"
	case py.TupleType.Value():
		return "new_tuple"
	case py.SetType.Value():
		return "new_set"
	}
	if callee.Type() == py.BuiltinType {
		switch name := py.Cast[py.Builtin](callee).Def.Name; name {
		case "builtins.sum", "builtins.min", "builtins.max", "builtins.any", "builtins.all", "builtins.sorted":
			return strings.Replace(name, ".", "_", 1)
		}
	}
	return ""
}

// Twin returns the function that the call at pc runs in place of callee, or nil
// if it runs callee itself. args includes self for a method; the twin takes the
// same arguments. Twins exist for the JIT's sake, so there are none without it.
func (p *Proc) Twin(t *Thread, pc int, callee py.Value, args []py.Value, kwnames *py.Tuple) *Function {
	positional := args[:len(args)-kwnames.Len()]
	if t.VM.JIT == nil || p.Code.Hidden || len(positional) == 0 ||
		positional[0].Type() != GeneratorType && positional[len(positional)-1].Type() != GeneratorType {
		return nil
	}
	s := p.findSite(pc, twinCall, callee)
	if s == nil {
		name := twinName(callee, positional)
		if name == "" {
			return nil
		}
		twin := *t.twin(name, callee)
		twin.Proc = twin.Proc.Clone()
		s = p.addSite(pc, callee.Type(), site{kind: twinCall, value: callee, function: &twin})
	} else if callee.Type() == py.BuiltinMethodType && twinName(callee, positional) == "" ||
		callee.Type() != py.BuiltinMethodType && positional[0].Type() != GeneratorType {
		return nil
	}
	if _, err := t.PlanCall(s.function, len(positional), kwnames); err != nil {
		return nil // the builtin has its own words for this
	}
	return s.function
}

// twin compiles one function of twins.py, with globals of its own that no program can change.
func (t *Thread) twin(name string, native py.Value) *Function {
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
