package profile

import (
	"unsafe"

	"github.com/krait-lang/krait/modules/array"
	"github.com/krait-lang/krait/modules/collections"
	"github.com/krait-lang/krait/modules/functools"
	"github.com/krait-lang/krait/modules/itertools"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// The variants of a range iterator.
const (
	StepOne = iota
	StepUp
	StepDown
)

// Private is the Word of a generator that is private and suspended.
const Private = 1

// variantOf returns what, beyond its type, decides the code for an operation on v.
func variantOf(v py.Value) (_ Variant, ok bool) {
	switch typ := v.Type(); typ {
	case py.ListType:
		l := py.Cast[py.List](v)
		return Variant{Word: int64(l.Storage)}, l.Cap > 0
	case py.StrType:
		if py.Cast[py.Str](v).IsASCII() {
			return Variant{Word: 1}, true
		}
		return Variant{}, true
	case py.TupleType:
		return Variant{Word: int64(py.Cast[py.Tuple](v).N)}, true
	case py.RangeIterType:
		return stepVariant(py.Cast[py.RangeIter](v).Step), true
	case py.ZipType:
		return Variant{Word: int64(py.Cast[py.Zip](v).Iters.N)}, true
	case vm.FunctionType:
		fn := py.Cast[vm.Function](v)
		return Variant{unsafe.Pointer(fn.Proc), int64(fn.Defaults.Len())}, true
	case vm.GeneratorType:
		g := py.Cast[vm.Generator](v)
		return Variant{unsafe.Pointer(g.Proc), py.Bool(g.Private && g.State == vm.Suspended).Int()}, true
	case py.BuiltinType:
		return Variant{Ref: unsafe.Pointer(py.Cast[py.Builtin](v).Def)}, true
	case py.BuiltinMethodType, py.SlotWrapperType, py.ModuleType:
		return Variant{Ref: unsafe.Pointer(v.P)}, true
	case py.MethodWrapperType:
		return Variant{Ref: unsafe.Pointer(py.Cast[py.MethodWrapper](v).Wrapper)}, true
	case functools.PartialType:
		p := py.Cast[functools.Partial](v)
		return Variant{unsafe.Pointer(keysOf(p.Keywords)), int64(p.Args.N)}, true
	case array.ArrayType:
		return Variant{Word: int64(py.Cast[array.Array](v).Code)}, true
	case collections.DefaultDictType:
		return Variant{Word: py.Bool(py.Cast[collections.DefaultDict](v).HasPlainFactory()).Int()}, true
	case itertools.ProductType, itertools.PermutationsType, itertools.CombinationsType, itertools.CombinationsWithReplacementType:
		return Variant{Word: int64(len(py.Cast[itertools.Arranger](v).Items))}, true
	default:
		if _, isType := py.AsType(v); isType {
			return Variant{Ref: unsafe.Pointer(v.P)}, true
		}
		var variant Variant
		if l, isList := py.As[py.List](v, py.ListType); isList {
			variant.Word, ok = int64(l.Storage), true
		}
		if typ.RootShape != nil {
			variant.Ref, ok = unsafe.Pointer(py.AttrsOf(v).Shape()), true
		}
		return variant, ok
	}
}

// KeywordsOf returns the keys that a variant of partial has, or nil. Its Word counts the other arguments.
func KeywordsOf(v Variant) *py.Tuple { return (*py.Tuple)(v.Ref) }

func stepVariant(step int64) Variant {
	switch {
	case step == 1:
		return Variant{Word: StepOne}
	case step > 0:
		return Variant{Word: StepUp}
	}
	return Variant{Word: StepDown}
}

// maxParts bounds the iterators of a zip, and the items of a tuple, that are followed.
const maxParts = 6

// partsOf appends the values that an operation on v goes on to use.
func partsOf(v py.Value, parts []py.Value) []py.Value {
	switch v.Type() {
	case py.ListIterType, py.ListReverseIterType, py.TupleIterType, py.StrIterType, array.IterType:
		return append(parts, py.Cast[py.SeqIter](v).Seq)
	case py.MapType:
		m := py.Cast[py.Map](v)
		return append(parts, m.Func, m.Iters.Items()[0])
	case py.EnumerateType:
		return append(parts, py.Cast[py.Enumerate](v).Iter)
	case py.ZipType:
		if iters := py.Cast[py.Zip](v).Iters; iters.N <= maxParts {
			return iters.Items()
		}
	case py.TupleType:
		if tup := py.Cast[py.Tuple](v); tup.N <= maxParts {
			return tup.Items()
		}
	case py.MethodType:
		m := py.Cast[py.Method](v)
		return append(parts, m.Func, m.Self)
	case functools.PartialType:
		return append(parts, py.Cast[functools.Partial](v).Func)
	case py.MethodWrapperType:
		return append(parts, py.Cast[py.MethodWrapper](v).Self)
	case functools.CacheType:
		return append(parts, py.Cast[functools.Cache](v).Func)
	case py.BuiltinType:
		return append(parts, py.Cast[py.Builtin](v).Self)
	}
	return parts
}

// shortLength returns the length of a short list, tuple or range of step 1, or long.
func shortLength(v py.Value) int {
	n := long
	switch typ := v.Type(); {
	case typ == py.ListType:
		n = py.Cast[py.List](v).N
	case typ.IsSubtype(py.TupleType):
		n = py.Cast[py.Tuple](v).N
	case typ == py.RangeType:
		if r := py.Cast[py.Range](v); r.Start.IsInt() && r.Stop.IsInt() && r.Step == py.Int(1) {
			n = int(r.Stop.Int() - r.Start.Int())
		}
	}
	return int(min(uint(n), long))
}
