package build

import (
	"reflect"
	"slices"
	"strings"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/collections"
	"github.com/krait-lang/krait/modules/itertools"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A builtin is called in the first of these ways that applies: as its Python twin,
// if it consumes a generator; as an intrinsic, which is a few instructions; as its
// typed Go function; or through its slot.

func (b *builder) callBuiltin(def *py.BuiltinDef, callee operand, args arguments) {
	if def.Kind == py.MethodKind {
		args = args.with(b.expect(callee.part(0, b.get(callee.val, builtinSelf))))
	} else if def.Kind != py.FuncKind {
		if !b.callNew(callee.val, args) && !b.callTwinOfAny(callee.known(), args) {
			b.generic()
		}
		return
	}
	standIn := py.Builtin{Header: py.Header{Type: py.BuiltinType}, Def: def}
	b.callDef(def, callee.known().Or(standIn.Value()), args)
}

func (b *builder) callBuiltinMethod(m *py.BuiltinMethod, args arguments) {
	if len(args.values) == args.kwnames.Len() {
		b.generic()
		return
	}
	b.byType(args.values[0], func(self operand) {
		if self.typ == nil || !self.typ.IsSubtype(m.Owner) {
			b.generic()
			return
		}
		b.callDef(m.Def, m.Value(), arguments{args.values[1:], args.kwnames}.with(self))
	})
}

// builtinName returns the name of v if that is a constant builtin.
func builtinName(v val) string {
	if v.typ != py.BuiltinType || v.known().IsZero() {
		return ""
	}
	return py.Cast[py.Builtin](v.known()).Def.Name
}

// maxNarrowed is the most arguments of a builtin that are worth looking at.
const maxNarrowed = 8

func (b *builder) callDef(def *py.BuiltinDef, callee py.Value, args arguments) {
	if len(args.values) > maxNarrowed {
		b.generic()
		return
	}
	if args.kwnames == nil && b.storesArgument(def.Name, args.values) {
		return
	}
	b.byTypes(args.values, func(values []operand) {
		args := arguments{values, args.kwnames}
		switch positional := args.kwnames == nil; {
		case len(values) > 0 && b.numbersIn(values[0].val) == nil && b.callTwin(callee, args):
		case positional && b.containerCall(def, values):
		case positional && b.intrinsic(def.Name, values):
		case b.callTwin(callee, args):
		case !b.callTyped(def, args):
			b.generic()
		}
	})
}

// callTwinOfAny is callTwin for arguments that have not been narrowed.
func (b *builder) callTwinOfAny(callee py.Value, args arguments) bool {
	narrowed := arguments{make([]operand, len(args.values)), args.kwnames}
	for i, arg := range args.values {
		narrowed.values[i] = b.expect(arg)
	}
	return b.callTwin(callee, narrowed)
}

// callTwin calls the Python function that the interpreter runs in place of callee, if any.
func (b *builder) callTwin(callee py.Value, args arguments) bool {
	if callee.IsZero() {
		return false
	}
	// The choice of a twin depends on the types of the arguments alone.
	standIns := make([]py.Value, len(args.values))
	for i, arg := range args.values {
		if standIns[i] = py.None; arg.typ != nil {
			standIns[i] = py.Value{P: &py.Header{Type: arg.typ}}
		}
	}
	twin := b.top.proc.Twin(b.Thread, b.top.pc, callee, standIns, args.kwnames, b.peek)
	if twin != nil {
		b.callFunction(operand{val: b.constant(twin.Value())}, args, callSite{plain: callee != py.None})
	}
	return twin != nil
}

// storesArgument builds the methods that put their last argument in a container,
// whatever its type, and reports whether name is one.
func (b *builder) storesArgument(name string, args []operand) bool {
	returnNone := func() { b.produce(b.none()) }
	switch {
	case len(args) == 2 && name == "list.append" && args[0].typ != nil:
		b.appendItem(operand{asObject(b.concrete(args[0].val), py.ListType), args[0].seen.As(py.ListType)}, args[1], returnNone)
	case len(args) == 2 && (name == "bytearray.append" || name == "array.append"):
		return b.byBuffer(args[0], func(view bufferView) { b.appendScalar(args[0].val, view, args[1]) })
	case len(args) == 2 && args[0].typ == collections.DequeType && strings.HasSuffix(strings.TrimSuffix(name, "left"), "deque.append"):
		b.dequePush(args[0].val, args[1].val, strings.HasSuffix(name, "left"))
	case (len(args) == 2 || len(args) == 3) && name == "dict.get" && args[0].typ != nil:
		missing := argOr(args, 2, b.none())
		b.byType(args[1], func(key operand) {
			b.lookUp(args[0], key, ir.Either, func(v val) { b.produce(v) }, func() { b.produce(missing) })
		})
	default:
		return false
	}
	return true
}

// intrinsic builds a call of a builtin inline, and reports whether it could.
func (b *builder) intrinsic(name string, args []operand) bool {
	if len(args) == 0 {
		return false
	}
	switch x := args[0]; {
	case name == "builtins.next" && len(args) <= 2 && b.in.Op == bc.Call && x.typ == vm.GeneratorType && b.reg(b.in.B).typ == py.BuiltinType:
		b.resume(x)
	case name == "generator.send" && len(args) == 2 && x.typ == vm.GeneratorType:
		b.send(x.val, args[1].val)
	case name == "builtins.next" && len(args) == 1 && x.typ != nil && x.typ.Flags&py.HeapType == 0:
		b.advance(x, func(item val) { b.produce(item) }, b.generic)
	case name == "builtins.next" && len(args) == 2 && x.typ != nil && x.typ.Flags&py.HeapType == 0:
		b.advance(x, func(item val) { b.produce(item) }, func() { b.produce(args[1].val) })
	case name == "builtins.len" && len(args) == 1 && b.callSpecial(py.Intern("__len__"), vm.Length, x):
	case name == "builtins.abs" && len(args) == 1 && b.callSpecial(py.Intern("__abs__"), vm.Direct, x):
	case name == "builtins.isinstance" && len(args) == 2 && x.typ != nil && args[1].typ == py.TypeType && args[1].known().IsZero():
		byRef(b, args[1], args[1].x, func(class *py.Type) {
			if !b.produceIfBound(b.expression(name, []operand{x, {val: b.constant(class.Value())}})) {
				b.generic()
			}
		}, b.generic)
	case b.reflective(name, args):
	case len(args) == 2 && b.produceIfBound(b.operatorFunction(name, x, args[1])):
	case strings.HasPrefix(name, "Random."):
		return b.produceIfBound(b.randomMethod(name[len("Random."):], args))
	case x.typ == collections.DequeType && len(args) == 1 && strings.HasSuffix(strings.TrimSuffix(name, "left"), "deque.pop"):
		b.dequePop(x.val, strings.HasSuffix(name, "left"))
	default:
		return b.produceIfBound(b.strExpression(name, args)) || b.produceIfBound(b.expression(name, args))
	}
	return true
}

func (b *builder) produceIfBound(v val) bool {
	if v.kind != unbound {
		b.produce(v)
	}
	return v.kind != unbound
}

var dictViews = map[string]*py.Type{"dict.keys": py.DictKeysType, "dict.values": py.DictValuesType, "dict.items": py.DictItemsType}

// expression returns the result of an intrinsic that has no effect, or an unbound val.
func (b *builder) expression(name string, args []operand) val {
	switch x := args[0]; {
	case name == "builtins.len" && len(args) == 1:
		if n := b.length(x); n != nil {
			b.recycle(x.val)
			return smallVal(n)
		}
	case name == "operator.index" && len(args) == 1 && x.kind == small:
		return x.val
	case name == "copy.copy" && len(args) == 1 && x.typ == py.ListType:
		return b.convert(py.ListType, x)
	case name == "builtins.iter" && len(args) == 1:
		return b.iter(x)
	case name == "builtins.isinstance" && len(args) == 2 && x.typ != nil && x.typ.HasOwnClass():
		b.watchType(x.typ)
		if is, known := b.derives(x.typ, args[1].val); known {
			return boolVal(b.Bool(is))
		}
	case name == "builtins.callable" && len(args) == 1 && x.typ != nil:
		b.watchType(x.typ)
		return boolVal(b.Bool(x.typ.Call != nil))
	case name == "builtins.hash" && len(args) == 1 && (x.kind == small || x.typ == py.TupleType):
		if key := b.hashed(x); key != nil {
			b.guard(key.valid)
			return smallVal(key.hash)
		}
	case name == "builtins.ord" && len(args) == 1 && x.typ == py.StrType:
		code := b.onlyByte(x.val)
		b.guard(b.CmpInt(ir.Ge, code, 0))
		return smallVal(code)
	case name == "builtins.chr" && len(args) == 1 && x.kind == small:
		return b.char(b.Pin(x.x, b.guard(b.CmpInt(ir.ULt, x.x, int64(len(py.Chars))))))
	case dictViews[name] != nil && len(args) == 1:
		return b.newVirtual(viewForm, dictViews[name], x.val)
	default:
		return b.numeric(name, args)
	}
	return val{}
}

// derives reports whether typ is a subclass of a constant class, or of one in a tuple.
func (b *builder) derives(typ *py.Type, classes val) (is, known bool) {
	var members []val
	switch k, o := classes.known(), b.virtualOf(classes); {
	case o != nil && o.form == tupleForm:
		members = o.fields
	case k.IsZero():
		return false, false
	case k.Type() == py.UnionType:
		return b.derives(typ, b.constant(py.Cast[py.Union](k).Args.Value()))
	case k.Type() == py.TupleType:
		for _, v := range py.Cast[py.Tuple](k).Items() {
			members = append(members, b.constant(v))
		}
	case k.Type() != py.TypeType && k != typ.Value() && k.Type().IsSubtype(py.TypeType):
		return b.derivesVirtually(typ, py.Cast[py.Type](k))
	default:
		return k.Type() == py.TypeType && typ.IsSubtype(py.Cast[py.Type](k)) || k == typ.Value(), k.Type() == py.TypeType || k == typ.Value()
	}
	for _, m := range members {
		if is, known = b.derives(typ, m); is || !known {
			return is, known
		}
	}
	return false, true
}

// constructBuiltin builds a call of a built-in type.
func (b *builder) constructBuiltin(class *py.Type, args arguments) {
	if len(args.values) > maxNarrowed || args.kwnames != nil {
		if !b.callTwinOfAny(class.Value(), args) {
			b.generic()
		}
		return
	}
	b.byTypes(args.values, func(values []operand) {
		if class == py.IntType && len(values) == 1 && values[0].typ == py.StrType {
			b.parseDigit(values[0])
		} else if class == py.FloatType && len(values) == 1 && values[0].typ == py.StrType {
			b.parseFloat(values[0])
		} else if !b.callTwin(class.Value(), arguments{values: values}) && !b.produceIfBound(b.newBuiltin(class, values)) {
			b.generic()
		}
	})
}

// newBuiltin returns a new instance of a built-in type, or an unbound val.
func (b *builder) newBuiltin(class *py.Type, args []operand) val {
	switch n := len(args); {
	case class == itertools.CountType && n <= 2 && !slices.ContainsFunc(args, func(o operand) bool { return o.kind != small }):
		return b.newVirtual(countForm, class, argOr(args, 0, b.intVal(0)), argOr(args, 1, b.intVal(1)))
	case n == 0:
		return b.emptyContainer(class)
	case class == py.RangeType && n <= 3:
		return b.newRange(args)
	case class == py.ZipType:
		iters := make([]val, n)
		for i, arg := range args {
			if iters[i] = b.iter(arg); iters[i].kind == unbound {
				return val{}
			}
		}
		return b.newVirtual(zipForm, class, b.makeTuple(iters...), boolVal(b.Int(0)))
	case class == py.MapType && n == 2 && (args[0].typ == vm.FunctionType || py.IsConversion(args[0].known())):
		if it := b.iter(args[1]); it.kind != unbound {
			return b.newVirtual(mapForm, class, args[0].val, b.makeTuple(it))
		}
	case class == py.EnumerateType && (n == 1 || n == 2 && args[1].kind == small):
		if it := b.iter(args[0]); it.kind != unbound {
			return b.newVirtual(enumerateForm, class, it, argOr(args, 1, b.intVal(0)))
		}
	case class == py.ComplexType && n == 2 && args[0].isReal() && args[1].isReal():
		return b.makeComplex(b.toFloat(args[0].val), b.toFloat(args[1].val))
	case n == 1:
		return b.convert(class, args[0])
	}
	return val{}
}

func (b *builder) newRange(args []operand) val {
	fields := []val{b.intVal(0), {}, b.intVal(1)}
	for i, arg := range args {
		if !arg.isSmall() {
			return val{}
		}
		if len(args) == 1 {
			i++
		}
		fields[i] = smallVal(arg.x)
	}
	b.guard(b.CmpInt(ir.Ne, fields[2].x, 0))
	return b.newVirtual(rangeForm, py.RangeType, fields...)
}

// convert is newBuiltin for one argument.
func (b *builder) convert(class *py.Type, x operand) val {
	o := b.virtualOf(x.val)
	switch {
	case class == py.TypeType && x.typ != nil:
		return b.constant(x.typ.Value())
	case class == x.typ && (class == py.IntType || class == py.StrType || class == py.TupleType):
		return x.val
	case class == py.IntType && x.kind == boolean:
		return smallVal(x.x)
	case class == py.IntType && x.kind == float:
		return b.toInt(x.x)
	case class == py.FloatType && b.real(x.val) != nil:
		return floatVal(b.real(x.val))
	case class == py.ComplexType && x.isReal():
		return b.makeComplex(b.toFloat(x.val), b.Float(0))
	case class == py.BoolType:
		if cond := b.truth(x); cond != nil {
			return boolVal(cond)
		}
	case class == py.StrType && x.kind == small:
		return b.numeral(py.IntStr, x.x)
	case class == py.TupleType || class == py.ListType:
		return b.collect(class, x)
	case class == py.SetType || class == py.FrozenSetType:
		return b.setOfInts(class, x)
	case class == py.DictType && x.typ == py.DictType:
		return b.callGo(readsOnly, (*py.Dict).Copy, x.x).object(class)
	case class == py.ReversedType && x.typ == py.ListType:
		return b.newVirtual(seqIterForm, py.ListReverseIterType, x.val, smallVal(b.OpInt(ir.Sub, b.length(x), 1)))
	case class == py.ReversedType && x.typ == py.RangeType && o != nil && o.fields[rangeStep.index] == b.intVal(1):
		start, stop, _ := b.rangeFields(x.val)
		return b.rangeIter(b.checked(ir.SubChecked, stop, b.Int(1)), b.checked(ir.SubChecked, start, b.Int(1)), b.Int(-1))
	}
	return val{}
}

// callTyped calls the Go function behind a builtin with no conversions but those
// that the types of the arguments make certain, and reports whether it could.
func (b *builder) callTyped(def *py.BuiltinDef, passed arguments) bool {
	fn := reflect.TypeOf(def.Typed)
	first := 0
	if def.Kind != py.FuncKind {
		first = 1
	}
	npos := len(passed.values) - passed.kwnames.Len()
	if fn == nil || def.VarArgs || def.VarKw || npos < first || npos > first+def.Positional {
		return false
	}
	effects := builtinEffects(def, passed.values)
	args := append(slices.Clone(passed.values[:npos]), make([]operand, first+len(def.Params)-npos)...)
	for k, name := range passed.kwnames.Items() {
		i := slices.Index(def.Params, py.Cast[py.Str](name).S)
		if i < def.PosOnly || first+i < npos {
			return false
		}
		args[first+i] = passed.values[npos+k]
	}
	for i := npos; i < len(args); i++ {
		if args[i].kind == unbound {
			if args[i].val = b.constant(def.Default(i - first)); args[i].kind == unbound {
				return false
			}
		}
	}
	var words []any
	count, rest := 0, args
	for param := range fn.Ins() {
		if param == reflect.TypeFor[*py.Thread]() {
			words, count = append(words, b.Context()), count+1
			continue
		}
		if s := rest[0]; param.Kind() == reflect.String && s.typ == py.StrType {
			words, count, rest = append(words, b.word(s.val, strData), b.word(s.val, strSize)), count+2, rest[1:]
			continue
		}
		word := b.typedArgument(param, rest[0], len(args)-len(rest) < first)
		if word == nil {
			return false
		}
		words, count, rest = append(words, word), count+int(param.Size()+7)/8, rest[1:]
	}
	result := b.typedResult(fn)
	if result == nil || count > ir.MaxHelperInts {
		return false
	}
	b.produce(result(b.invoke(effects, def.Typed, words...)))
	return true
}

// typedArgument returns what to pass for a parameter, or nil.
func (b *builder) typedArgument(param reflect.Type, arg operand, isSelf bool) any {
	switch kind := param.Kind(); {
	case param == reflect.TypeFor[py.Value]():
		return arg
	case (kind == reflect.Int || kind == reflect.Int64) && arg.isSmall():
		return arg.x
	case kind == reflect.Bool && arg.kind == boolean:
		return arg.x
	case kind == reflect.Float64 && arg.isReal():
		return b.toFloat(arg.val)
	case kind == reflect.Pointer && (isSelf && arg.typ != nil || param == reflect.TypeFor[*py.Str]() && arg.typ == py.StrType):
		return b.pointer(arg.val)
	}
	return nil
}

// typedResult returns the function that makes a val of fn's results, or nil.
func (b *builder) typedResult(fn reflect.Type) func(*reply) val {
	if fn.NumOut() == 0 || fn.Out(0) == reflect.TypeFor[error]() {
		return func(*reply) val { return b.none() }
	}
	switch result := fn.Out(0); result.Kind() {
	case reflect.Struct:
		return (*reply).value
	case reflect.Int, reflect.Int64:
		return func(r *reply) val { return smallVal(r.word()) }
	case reflect.String:
		return func(r *reply) val { return b.callGo(ir.Allocates, py.NewStr, r.word(), r.word()).object(py.StrType) }
	case reflect.Slice:
		return func(r *reply) val {
			return objectVal(b.callGo(ir.Allocates, py.NewBytes, r.word(), r.word(), r.word()).word(), py.BytesType)
		}
	case reflect.Float64:
		return func(r *reply) val { return floatVal(r.word()) }
	case reflect.Bool:
		return func(r *reply) val { return boolVal(r.word()) }
	case reflect.Pointer:
		return func(r *reply) val {
			p := r.word()
			return objectVal(b.Select(b.Cmp(ir.Eq, p, b.Nil()), b.none().x, p), nil)
		}
	}
	return nil
}

// inertOwners are the modules and types whose builtins, given numbers and strs,
// change nothing that compiled code reads.
var inertOwners = []string{"math", "cmath", "int", "float", "complex", "str", "Fraction"}

var inertFunctions = []string{"abs", "bin", "chr", "divmod", "format", "hash", "hex", "oct", "ord", "pow", "repr", "round"}

func builtinEffects(def *py.BuiltinDef, args []operand) ir.Effects {
	owner, name, _ := strings.Cut(def.Name, ".")
	if def.Kind != py.FuncKind {
		args = args[1:]
	}
	switch {
	case def.Name == "str.join" && len(args) == 1 && args[0].typ == py.ListType: // it converts no item
		return readsOnly
	case effectsOn(args...) != readsOnly:
	case slices.Contains(inertOwners, owner), owner == "builtins" && slices.Contains(inertFunctions, name):
		return readsOnly
	case owner == "Random":
		return writes(drawsRandom.Writes)
	}
	return ir.AllEffects
}

// tupleField returns the position that the descriptor of a named tuple's field reads.
func tupleField(descriptor py.Value) (int, bool) {
	if descriptor.Type() != collections.FieldGetterType {
		return 0, false
	}
	return py.Cast[collections.FieldGetter](descriptor).Index, true
}
