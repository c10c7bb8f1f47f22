package build

import (
	"slices"
	"strings"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/bisect"
	py "github.com/krait-lang/krait/objects"
)

// containerCall builds a call of a container's method, or of a function that works
// on a list, and reports whether it could.
func (b *builder) containerCall(def *py.BuiltinDef, args []operand) bool {
	if len(args) == 0 || args[0].typ == nil {
		return false
	}
	owner, name, _ := strings.Cut(def.Name, ".")
	switch c, rest := args[0], args[1:]; {
	case owner == "dict" && def.Kind == py.MethodKind:
		return b.dictMethod(name, c, rest)
	case owner == "set" && def.Kind == py.MethodKind && len(rest) == 1:
		return b.setMethod(name, c, rest[0])
	case len(rest) == 0 && isReduction(def.Name) && b.numbersIn(c.val) != nil:
		b.produce(b.reduceItems(def.Name, b.numbersIn(c.val)))
	case len(rest) == 0 && b.produceIfBound(b.extremeOfDisplay(def.Name, c)):
	case len(rest) == 0 && def.Name == "builtins.sorted" && b.produceIfBound(b.sortedDisplay(c.val)):
	case c.typ != py.ListType:
		return false
	case owner == "list" && def.Kind == py.MethodKind:
		return b.listMethod(def, name, c, rest)
	case len(rest) == 0 && b.reduceList(def.Name, c):
	case owner == "builtins" && len(rest) == 0 && slices.Contains([]string{"sum", "min", "max", "any", "all", "sorted"}, name):
		b.ifNumbers(c, readsOnly, def, args, func(result val) {
			b.recycle(c.val)
			b.produce(result)
		})
	case def.Name == "heapq.heappush" && len(rest) == 1:
		b.byHeap(c, rest[0].isNumber(), func(effects ir.Effects) {
			b.invoke(effects, def.Typed, b.Context(), b.pointer(c.val), rest[0])
			b.produce(b.none())
		})
	case def.Name == "heapq.heappop" && len(rest) == 0:
		b.byHeap(c, true, func(effects ir.Effects) {
			b.produce(b.invoke(effects, def.Typed, b.Context(), b.pointer(c.val)).value())
		})
	case (def.Name == "bisect.bisect_left" || def.Name == "bisect.bisect_right") && len(rest) == 1:
		b.bisect(c, rest[0], name == "bisect_right")
	default:
		return false
	}
	return true
}

// extremeOfDisplay returns min or max of a virtual sequence of numbers, or an unbound val.
func (b *builder) extremeOfDisplay(name string, sequence operand) val {
	o := b.virtualOf(sequence.val)
	if name != "builtins.min" && name != "builtins.max" || o == nil || o.typ != py.ListType && o.typ != py.TupleType || len(o.fields) < 2 {
		return val{}
	}
	items := make([]operand, len(o.fields))
	for i, item := range o.fields {
		items[i].val = b.resolve(item)
	}
	return b.numeric(name, items)
}

// sortedDisplay returns sorted of a virtual sequence of two floats or a few ints, or an unbound val.
func (b *builder) sortedDisplay(sequence val) val {
	const maxSorted = 5
	numbers := b.numbersIn(sequence)
	if numbers == nil || len(numbers) > maxSorted || len(numbers) > 2 && numbers[0].kind == float {
		return val{}
	}
	items := make([]val, len(numbers))
	for n, number := range numbers {
		items[n] = number.val
		for i := n; i > 0; i-- {
			low, high := items[i-1].x, items[i].x
			swap := b.Cmp(ir.Lt, high, low)
			items[i-1].x, items[i].x = b.Select(swap, high, low), b.Select(swap, low, high)
		}
	}
	return b.newVirtual(listForm, py.ListType, items...)
}

func (b *builder) dictMethod(name string, d operand, args []operand) bool {
	produce := func(v val) { b.produce(v) }
	switch {
	case name == "setdefault" && len(args) == 2:
		b.setDefault(d, args[0], args[1].val)
	case name == "pop" && len(args) == 1:
		b.popKey(d, args[0], produce, nil)
	case name == "pop" && len(args) == 2:
		b.popKey(d, args[0], produce, func() { b.produce(args[1].val) })
	case name == "copy" && len(args) == 0 && d.typ == py.DictType:
		b.produce(b.callGo(readsOnly, (*py.Dict).Copy, d.x).object(py.DictType))
	default:
		return false
	}
	return true
}

func (b *builder) setMethod(name string, set, item operand) bool {
	switch name {
	case "add":
		b.setAdd(set, item, func() { b.produce(b.none()) })
	case "discard", "remove":
		b.setDiscard(set, item, name == "remove")
	default:
		return false
	}
	return true
}

func (b *builder) listMethod(def *py.BuiltinDef, name string, l operand, args []operand) bool {
	returnNone := func() { b.produce(b.none()) }
	switch n := len(args); {
	case name == "pop" && n == 0:
		b.popLast(l)
	case name == "pop" && n == 1 && args[0].isSmall():
		b.removeItem(l, args[0], func(item val) { b.produce(item) })
	case name == "extend" && n == 1:
		return b.extend(l, args[0], returnNone)
	case name == "insert" && n == 2 && args[0].isSmall():
		b.insertItem(l, args[0], args[1], func() words {
			b.callGo(writes(listClasses), def.Typed, b.pointer(l.val), args[0].x, args[1])
			return nil
		})
		returnNone()
	case (name == "reverse" || name == "clear") && n == 0:
		b.callGo(writes(listClasses), def.Typed, b.pointer(l.val))
		returnNone()
	case name == "copy" && n == 0:
		b.produce(b.collect(py.ListType, l))
	case (name == "index" || name == "remove") && n == 1 && isPlain(args[0]):
		at := b.searchSequence(l, args[0])
		b.unless(b.CmpInt(ir.Ge, at, 0), b.fail, func() {
			if name == "index" {
				b.produce(smallVal(at))
				return
			}
			b.callGo(writes(listClasses), (*py.List).RemoveAt, b.pointer(l.val), at)
			returnNone()
		})
	case name == "count" && n == 1 && args[0].isNumber():
		b.ifNumbers(l, readsOnly, def, args, func(count val) { b.produce(count) })
	case name == "sort" && n == 0:
		b.ifNumbers(l, writes(listClasses), def, nil, func(val) { returnNone() })
	default:
		return false
	}
	return true
}

// ifNumbers calls a builtin that runs no Python code if l holds raw numbers, with
// the given effects in that case. A method's self is l.
func (b *builder) ifNumbers(l operand, effects ir.Effects, def *py.BuiltinDef, args []operand, k func(val)) {
	b.byStorage(l, func(view listView) {
		if view.storage == py.ValueStorage {
			b.generic()
			return
		}
		self, values := val{}, make([]val, len(args))
		if def.Kind == py.MethodKind {
			self = view.list
		}
		for i, arg := range args {
			values[i] = arg.val
		}
		words := slices.Concat([]any{address(b, def), b.Context(), self}, b.scratch(values), []any{b.Nil()})
		k(b.invoke(effects, (*py.BuiltinDef).Call, words...).value())
	})
}

// byHeap builds k with the effects of sifting l, given whether any new item is a number.
func (b *builder) byHeap(l operand, numeric bool, k func(ir.Effects)) {
	if c := l.class(); !numeric || c == nil || len(c.Variants) != 1 || py.Storage(c.Variants[0].Word) == py.ValueStorage {
		k(ir.AllEffects)
		return
	}
	list := b.concrete(l.val)
	b.guard(b.Op(ir.Or, b.CmpInt(ir.Ne, b.word(list, listStorage), int64(py.ValueStorage)), b.CmpInt(ir.Eq, b.word(list, listLen), 0)))
	k(writes(listClasses))
}

func (b *builder) bisect(l, x operand, right bool) {
	b.byStorage(l, func(view listView) {
		switch {
		case view.storage == py.IntStorage && x.isSmall():
			b.produce(smallVal(b.callGo(readsOnly, bisect.SearchInts, view.list.x, x.x, b.Bool(right)).word()))
		case view.storage == py.FloatStorage && x.kind == float:
			b.produce(smallVal(b.callGo(readsOnly, bisect.SearchFloats, view.list.x, x.x, b.Bool(right)).word()))
		default:
			b.generic()
		}
	})
}

// emptyContainer returns the result of calling class without arguments, or an unbound val.
func (b *builder) emptyContainer(class *py.Type) val {
	switch class {
	case py.ListType:
		return objectVal(b.cutEmptyList(), class)
	case py.DictType:
		return b.callGo(ir.Allocates, py.NewDict).object(class)
	case py.SetType:
		return b.newSet(class, b.onlyCounted())
	}
	return val{}
}

// collect returns list(x) or tuple(x), or an unbound val if that may run Python code.
func (b *builder) collect(class *py.Type, x operand) val {
	var list val
	switch o := b.virtualOf(x.val); {
	case o != nil && o.form == listForm && class == py.TupleType:
		return b.makeTuple(slices.Clone(o.fields)...)
	case x.typ == py.ListType && class == py.TupleType:
		tuple := b.tupleOfList(x)
		b.recycle(x.val)
		return tuple
	case x.typ == py.ListType:
		return b.cloneList(x)
	case o != nil && x.typ == py.TupleType && class == py.ListType && len(o.fields) <= maxSelected && !slices.ContainsFunc(o.fields, isDynamic):
		return b.newVirtual(listForm, class, slices.Clone(o.fields)...)
	case x.typ == py.RangeType:
		list = b.invoke(readsOnly, (*py.Thread).ListOf, b.Context(), x).object(py.ListType)
	case slices.Contains([]*py.Type{py.TupleType, py.SetType, py.FrozenSetType, py.StrType, py.BytesType, py.DictType, py.DictKeysType, py.DictValuesType, py.DictItemsType}, x.typ):
		list = b.callGo(readsOnly, py.ListOfBuiltin, x).object(py.ListType)
	default:
		return val{}
	}
	if class == py.TupleType {
		return b.callGo(readsOnly, (*py.List).Tuple, list.x).object(class)
	}
	return list
}
