package vm

import (
	_ "embed"
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

//go:embed twins.py
var twinSource string

// Twin returns the function that the call at pc has been running in place of
// callee for arguments of these types, or nil. args includes self for a method;
// the twin takes the same arguments. peek returns the value of a register, or the
// zero Value if that is not known.
func (p *Proc) Twin(t *Thread, pc int, callee py.Value, args []py.Value, kwnames *py.Tuple, peek func(reg int32) py.Value) *Function {
	for s := *at(p.sites, pc); s != &emptySite; s = s.next {
		if s.twin != nil && sameCallee(s.value, callee) &&
			slices.EqualFunc(s.twin.types, args, func(typ *py.Type, v py.Value) bool { return typ == nil || typ == v.Type() }) &&
			!slices.ContainsFunc(s.twin.users, func(u loadedCallee) bool { return !sameCallee(u.callee, peek(u.reg)) }) {
			if _, err := t.PlanCall(s.function, len(args)-kwnames.Len(), kwnames); err == nil {
				return s.function
			}
			break // the builtin has its own words for this
		}
	}
	return nil
}

// sameCallee reports whether other is the builtin callee, or stands for it: a function is
// known by its definition, and a class method may have been bound again.
func sameCallee(callee, other py.Value) bool {
	if callee == other || other.IsZero() || callee.Type() != py.BuiltinType || other.Type() != py.BuiltinType {
		return callee == other
	}
	a, b := py.Cast[py.Builtin](callee), py.Cast[py.Builtin](other)
	return a.Def == b.Def && (a.Def.Kind == py.FuncKind || a.Self == b.Self)
}

// twinFor is Twin for the interpreter, which gives a site its twins. They exist
// for the JIT's sake, so there are none without it, nor in the cold code of a large program.
func (t *Thread) twinFor(f *Frame, callee py.Value, args []py.Value, kwnames *py.Tuple) *Function {
	p, makesIterator := f.Proc, callee.Type() == py.TypeType && py.Cast[py.Type](callee).Next != nil
	if t.VM.JIT == nil || t.Tracing || len(args) == 0 || p.Profile == nil && t.VM.Bulk() > 0 ||
		kwnames == nil && !makesIterator && !t.Recording && !mayCallForTwin(args[0]) && !mayCallForTwin(args[len(args)-1]) {
		return nil
	}
	if twin := p.Twin(t, f.PC, callee, args, kwnames, f.peek); twin != nil {
		return twin
	}
	choice := f.chooseTwin(callee, args, kwnames, t.Recording)
	if choice == nil || !p.makeRoom(f.PC) {
		return nil
	}
	twin := *t.compileTwin("twin_"+choice.name[strings.LastIndexByte(choice.name, '.')+1:], callee)
	twin.Proc = twin.Proc.Clone()
	p.addSite(f.PC, callee.Type(), site{kind: twinCall, value: callee, function: &twin, twin: choice})
	return p.Twin(t, f.PC, callee, args, kwnames, f.peek)
}

// callTwinOf calls any twin that the instruction at f.PC, which is no call, has for its operand v.
func (t *Thread) callTwinOf(f *Frame, v py.Value) (called bool, err error) {
	args := []py.Value{v}
	if twin := t.twinFor(f, py.None, args, nil); twin != nil {
		return true, t.pushCall(twin, args, nil)
	}
	return false, nil
}

// compileTwin compiles one function of twins.py, with globals of its own that no program can change.
func (t *Thread) compileTwin(name string, native py.Value) *Function {
	vm := t.VM
	if fn := vm.twins[name]; fn != nil {
		return fn
	}
	_, def, _ := strings.Cut(twinSource, "\ndef "+name+"(")
	def, _, _ = strings.Cut(def, "\n\n\n")
	code, err := t.Compile("def "+name+"("+def+"\n", CompileOptions{Filename: LibraryDir + "/twins.py"})
	if err != nil {
		panic("vm: twins.py: " + err.Error())
	}
	globals := py.NewDict()
	globals.SetString("native", native)
	globals.SetString("missing", globals.Value())
	globals.SetString("sort_by_keys", py.NewBuiltin("sort_by_keys", sortByKeys))
	globals.SetString("detach", py.NewBuiltin("detach", detach))
	globals.SetString("attach", py.NewBuiltin("attach", attach))
	globals.SetString("resized", py.NewBuiltin("resized", resized))
	globals.SetString("iterators", py.Pair(GeneratorType.Value(), py.MapType.Value()))
	for _, helper := range []string{"rise", "select", "twin_zip"} {
		if strings.Contains(def, " "+helper+"(") {
			globals.SetString(helper, t.compileTwin(helper, py.None).Value())
		}
	}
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

func resized(t *py.Thread, _ py.Value, _ []py.Value, _ *py.Tuple) (py.Value, error) {
	return py.Value{}, t.Errorf(py.RuntimeError, "list changed size during iteration")
}
