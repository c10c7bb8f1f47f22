package vm

import (
	"slices"
	"strconv"
	"strings"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// A twinChoice is a function of twins.py and the calls that it is right for.
type twinChoice struct {
	name string
	// types has the type of each argument that matters, and nil for the others.
	types []*py.Type
	// users are the callees that an adapter's result goes on to, which must stay the same.
	users []loadedCallee
}

type loadedCallee struct {
	reg    int32
	callee py.Value
}

// nativeName returns the name under which a builtin or a built-in type may have a twin.
func nativeName(callee py.Value) string {
	switch callee.Type() {
	case py.BuiltinType:
		if b := py.Cast[py.Builtin](callee); b.Def.Kind == py.FuncKind || b.Def.Name == "chain.from_iterable" && !isSubclass(b.Self) {
			return b.Def.Name
		}
	case py.BuiltinMethodType:
		return py.Cast[py.BuiltinMethod](callee).Def.Name
	case py.TypeType:
		if class := py.Cast[py.Type](callee); class.Flags&py.HeapType == 0 {
			return class.Name
		}
	}
	return ""
}

func isSubclass(class py.Value) bool { return py.Cast[py.Type](class).Flags&py.HeapType != 0 }

// consumedArgument returns which argument a builtin iterates over and then drops, or -1.
func consumedArgument(name string) int {
	switch name {
	case "builtins.sum", "builtins.min", "builtins.max", "builtins.any", "builtins.all", "builtins.sorted",
		"list", "tuple", "set", "math.prod", "collections.deque":
		return 0
	case "str.join", "list.extend", "set.update", "_functools_core.reduce", "_collections_core._count_elements", "array.array":
		return 1
	}
	return -1
}

// firstAdapted returns the first argument that an iterator type iterates over, or -1.
func firstAdapted(name string) int {
	switch name {
	case "zip", "enumerate", "itertools.islice", "itertools.accumulate", "itertools.chain", "itertools.pairwise",
		"itertools.cycle", "itertools.zip_longest", "chain.from_iterable", "reversed":
		return 0
	case "map", "filter", "itertools.filterfalse", "itertools.takewhile", "itertools.dropwhile", "itertools.starmap":
		return 1
	}
	return -1
}

// callsPython reports whether each step of iterating over v makes a call that
// compiled code can follow: of Python code, or of int, float or str.
func callsPython(v py.Value) bool {
	if m := py.Cast[py.Map](v); v.Type() == py.MapType {
		return followsMapOf(m.Func) && m.Iters.N == 1
	}
	return v.Type() == GeneratorType
}

func followsMapOf(function py.Value) bool {
	return function.Type() == FunctionType || py.IsConversion(function)
}

// isFunction reports whether compiled code can do better with calls of v than Go can.
func isFunction(v py.Value) bool {
	typ := v.Type()
	return typ == FunctionType || typ == py.BuiltinType || typ == py.MethodType || typ == py.MethodWrapperType || typ.Name == "functools.partial"
}

// suitsTwin reports whether the builtin, once it is hot, had better be a loop in compiled
// code than a call, although iterating over v calls no Python function directly.
func suitsTwin(name string, v py.Value) bool {
	reduces := slices.Contains([]string{"builtins.sum", "builtins.min", "builtins.max", "builtins.any", "builtins.all", "math.prod"}, name)
	switch typ := v.Type(); {
	case iteratesInPython(typ):
		return !loopsTwice(name) && !asksLength(name, typ)
	case typ == py.ListType:
		l := py.Cast[py.List](v)
		return reduces && (l.Storage == py.ValueStorage || l.Storage == py.MixedStorage) && l.N > 0
	default:
		return reduces && typ.Flags&py.HeapType == 0 && slices.Contains([]string{
			"tuple", "range", "set", "frozenset", "dict", "dict_keys", "dict_values", "collections.deque", "array.array", "zip",
		}, typ.Name)
	}
}

func iteratesInPython(typ *py.Type) bool {
	method := typ.Lookup(py.Intern("__iter__"))
	return !method.IsZero() && method.Type() == FunctionType
}

// comparesInPython reports whether v is a list whose first item has a Python __lt__.
func comparesInPython(v py.Value) bool {
	if l := py.Cast[py.List](v); v.Type() == py.ListType && l.N > 0 {
		method := l.At(0).Type().Lookup(py.Lt.Method())
		return !method.IsZero() && method.Type() == FunctionType
	}
	return false
}

// spreadsByTwin reports whether an Unpack or a ListExtend of v had better be a twin.
func spreadsByTwin(v py.Value) bool {
	typ := v.Type()
	return typ == GeneratorType || typ == py.MapType && py.Cast[py.Map](v).Func.Type() == FunctionType && callsPython(v) ||
		typ.Flags&py.HeapType != 0 && iteratesInPython(typ) && !asksLength("list", typ)
}

// loopsTwice reports whether a builtin's twin calls iter on its iterator, which a class could notice.
func loopsTwice(name string) bool {
	return name == "builtins.sum" || name == "builtins.min" || name == "builtins.max" || name == "_functools_core.reduce"
}

// asksLength reports whether a builtin would call a method of typ to learn its length, which a twin does not.
func asksLength(name string, typ *py.Type) bool {
	return slices.Contains([]string{"list", "list.extend", "builtins.sorted", "str.join"}, name) &&
		(typ.Len != nil || !typ.Lookup(py.Intern("__length_hint__")).IsZero())
}

// mayCallForTwin is a quick test, on the first or last argument of a builtin, that it may have a twin.
func mayCallForTwin(v py.Value) bool {
	return v.Type() == GeneratorType || v.Type() == py.MapType || isFunction(v)
}

// chooseTwin returns the twin for the call at f.PC, or nil.
func (f *Frame) chooseTwin(callee py.Value, args []py.Value, kwnames *py.Tuple, hot bool) *twinChoice {
	name := nativeName(callee)
	choose := func(twin string, suits bool, types ...*py.Type) *twinChoice {
		if !suits || len(types) != len(args) {
			return nil
		}
		return &twinChoice{name: twin, types: types}
	}
	first, last := args[0].Type(), args[len(args)-1]
	switch in := f.instr(); {
	case in.Op == bc.Unpack:
		return choose("unpack"+strconv.Itoa(int(in.C)), true, first)
	case in.Op == bc.ListExtend:
		return choose("list", true, first)
	case name == "operator.add", name == "operator.sub", name == "operator.mul":
		return choose(name, first.Flags&py.HeapType != 0, first, nil)
	case f.Proc.Code.Hidden:
		return nil
	case name == "array.array":
		return choose(name, last.Type() == GeneratorType, first, GeneratorType)
	case name == "collections.deque":
		return choose(name, first == GeneratorType, first)
	case name == "heapq.heappush":
		return choose(name, comparesInPython(args[0]), first, nil)
	case name == "heapq.heappop":
		return choose(name, comparesInPython(args[0]), first)
	case name == "heapq.nsmallest", name == "heapq.nlargest":
		return choose(name, isFunction(last), nil, nil, last.Type())
	case firstAdapted(name) >= 0:
		return f.chooseAdapter(name, args, kwnames)
	}
	return chooseConsumer(name, callee, args, kwnames, hot)
}

// chooseConsumer returns the twin of a builtin that uses up an iterable, or nil.
func chooseConsumer(name string, callee py.Value, args []py.Value, kwnames *py.Tuple, hot bool) *twinChoice {
	npos := len(args) - kwnames.Len()
	reason := consumedArgument(name)
	key := npos + slices.IndexFunc(kwnames.Items(), func(k py.Value) bool { return py.Cast[py.Str](k).S == "key" })
	switch takesKey := name == "builtins.min" || name == "builtins.max" || name == "builtins.sorted" || name == "list.sort"; {
	case npos == 0 || reason >= npos || npos > 1 && (name == "builtins.min" || name == "builtins.max"):
		return nil
	case callee.Type() == py.BuiltinMethodType && args[0].Type() != py.Cast[py.BuiltinMethod](callee).Owner:
		return nil
	case reason >= 0 && loopsTwice(name) && iteratesInPython(args[reason].Type()):
		return nil
	case takesKey && key >= npos && isFunction(args[key]):
		reason = key
	case name == "_functools_core.reduce" && isFunction(args[0]):
		reason = 0
	case reason < 0 || !callsPython(args[reason]) && (!hot || !suitsTwin(name, args[reason])):
		return nil
	case name == "str.join" && args[1].Type() == py.MapType && py.Cast[py.Map](args[1]).Func == py.StrType.Value():
		return nil // join has its own way with map(str, ...)
	}
	choice := &twinChoice{name: name, types: make([]*py.Type, len(args))}
	choice.types[0], choice.types[reason] = args[0].Type(), args[reason].Type()
	return choice
}

// chooseAdapter returns a generator function to stand in for an iterator type, if
// compiled code would gain by it and the program never sees the iterator.
func (f *Frame) chooseAdapter(name string, args []py.Value, kwnames *py.Tuple) *twinChoice {
	first, n := firstAdapted(name), len(args)-kwnames.Len()
	if n <= first || kwnames != nil && name != "enumerate" && name != "itertools.zip_longest" {
		return nil
	}
	iterables := args[first:n]
	overGenerator := slices.ContainsFunc(iterables, func(v py.Value) bool { return v.Type() == GeneratorType })
	if name == "zip" && n == 2 && slices.ContainsFunc(args, func(v py.Value) bool { return iteratesInPython(v.Type()) }) {
		name, iterables = "zip_instances", nil
	}
	var gains bool
	switch name {
	case "zip", "itertools.chain":
		gains = n == 2 && overGenerator
	case "map":
		gains = n == 4 || n == 3 || n == 2 && (overGenerator || !followsMapOf(args[0]))
	case "enumerate":
		gains, iterables = len(args) <= 2 && (overGenerator || kwnames != nil) && (len(args) == 1 || args[1].IsInt()), args[:1]
	case "itertools.islice":
		gains, iterables = (n == 2 || n == 3 && (args[2].IsInt() || args[2].IsNone())) && args[1].IsInt(), args[:1]
	case "itertools.accumulate":
		gains, iterables = n <= 2, args[:1]
	case "reversed":
		gains = n == 1 && (args[0].Type() == py.StrType || args[0].Type() == py.TupleType)
	case "itertools.pairwise", "itertools.cycle", "chain.from_iterable":
		gains = n == 1
	default:
		gains = n == 2
	}
	// A generator calls iter only when it starts, so that must have no effect.
	if !gains || slices.ContainsFunc(iterables, func(v py.Value) bool { return v.Type().Iter == nil || v.Type().Flags&py.HeapType != 0 }) {
		return nil
	}
	users, unseen := f.Proc.Code.usersOf(f.PC, f.peek)
	if !unseen || name == "itertools.accumulate" && n == 1 && !overGenerator && len(users) == 1 && users[0].callee == py.ListType.Value() {
		return nil // list has its own way with running totals
	}
	if name == "map" {
		name += strconv.Itoa(n - 1)
	} else if name == "itertools.islice" && n == 3 {
		name += "3"
	}
	choice := &twinChoice{name: name, users: users}
	for _, v := range args {
		choice.types = append(choice.types, v.Type())
	}
	return choice
}

// FeedsBuiltin reports whether the result of the call at pc is only iterated over, by a
// builtin or through adapters. peek is as for Twin.
func (code *Code) FeedsBuiltin(pc int, peek func(reg int32) py.Value) bool {
	_, unseen := code.usersOf(pc, peek)
	return unseen
}

func (f *Frame) peek(reg int32) py.Value { return f.Regs[reg] }

// usersOf follows the result of the call at pc through adapters to a loop or a
// consuming builtin, whose callees are in their registers by now.
func (code *Code) usersOf(pc int, peek func(reg int32) py.Value) (users []loadedCallee, unseen bool) {
	held := code.Instrs[pc].A
	if code.Instrs[pc].Op == bc.CallEx || int(held) < len(code.Locals) {
		return nil, false
	}
	for pc++; !code.Reads(pc, held); pc++ {
		if _, jumps := code.Instrs[pc].JumpTarget(); jumps || !code.Instrs[pc].FallsThrough() {
			return nil, false
		}
	}
	in := code.Instrs[pc]
	if in.Op == bc.GetIter || in.Op == bc.Unpack || in.Op == bc.ListExtend && in.B == held {
		return nil, true
	}
	if in.Op < bc.Call || in.Op > bc.CallMethodKw || held <= in.B || peek(in.B).IsZero() {
		return nil, false
	}
	user, count, index := loadedCallee{in.B, peek(in.B)}, int(code.NumArgs(in)), int(held-in.B-1)
	if bc.Ops[in.Op].B == bc.CalleePair {
		if count++; user.callee.Type() != py.BuiltinMethodType {
			count, index = count-1, index-1
		}
	}
	if bc.Ops[in.Op].C == bc.Shape {
		count -= len(code.Shapes[in.C].Names)
	}
	switch name := nativeName(user.callee); {
	case index >= count:
	case index == consumedArgument(name):
		return []loadedCallee{user}, count == 1 || !strings.HasPrefix(name, "builtins.m") // min and max compare several
	case name == "reversed":
	case index == firstAdapted(name) || name == "zip" || name == "itertools.zip_longest" || name == "itertools.chain" || name == "map" && index > 0:
		users, unseen = code.usersOf(pc, peek)
		return append(users, user), unseen
	}
	return nil, false
}
