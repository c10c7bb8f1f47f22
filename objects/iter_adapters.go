package objects

import "fmt"

// Enumerate is the iterator that enumerate returns.
type Enumerate struct {
	Header
	Iter  Value
	Count Value // the number of the next item
}

// Zip is the iterator that zip returns.
type Zip struct {
	Header
	Iters  *Tuple
	Strict bool
}

// Map is the iterator that map returns.
type Map struct {
	Header
	Func   Value
	Iters  *Tuple
	Strict bool
}

// Filter is the iterator that filter returns.
type Filter struct {
	Header
	Func Value // None tests the items themselves
	Iter Value
}

// EnumerateType is enumerate.
//
//krait:type Enumerate
var EnumerateType = &Type{Name: "enumerate", Doc: "An iterator of (number, item) pairs.", Flags: Subclassable | Generic}

// ZipType is zip.
//
//krait:type Zip
var ZipType = &Type{Name: "zip", Doc: "An iterator of tuples with one item from each iterable.", Flags: Subclassable}

// MapType is map.
//
//krait:type Map
var MapType = &Type{
	Name:      "map",
	Signature: "(function, iterable, /, *iterables, strict=False)",
	Doc:       "An iterator of a function's results for the items of the iterables.",
	Flags:     Subclassable,
}

// FilterType is filter.
//
//krait:type Filter
var FilterType = &Type{Name: "filter", Doc: "An iterator of the items for which a function is true.", Flags: Subclassable}

// Yield turns the result of a callback into that of a Next slot, for which a
// StopIteration means the end.
func Yield(v Value, err error) (Value, error) {
	if err == nil {
		return v, nil
	}
	if IsError(err, StopIteration) {
		err = nil
	}
	return Value{}, err
}

// Iters returns a tuple with an iterator for each of the iterables.
func (t *Thread) Iters(iterables []Value) (iters *Tuple, err error) {
	iters = MakeTuple(len(iterables))
	for i, v := range iterables {
		if iters.Items()[i], err = t.Iter(v); err != nil {
			return nil, err
		}
	}
	return iters, nil
}

//krait:new enumerate(iterable, start=0)
func enumerateNew(t *Thread, typ *Type, iterable, start Value) (e *Enumerate, err error) {
	e = EnumerateLayout.Alloc(typ)
	if e.Count, err = t.Index(start); err == nil {
		e.Iter, err = t.Iter(iterable)
	}
	return e, err
}

//krait:slot enumerate.Next
func enumerateNext(t *Thread, e *Enumerate) (Value, error) {
	n, v, err := e.next(t)
	if n.IsZero() {
		return Value{}, err
	}
	return Pair(n, v), nil
}

func (e *Enumerate) next(t *Thread) (n, v Value, err error) {
	if v, err = t.Next(e.Iter); v.IsZero() {
		return Value{}, Value{}, err
	}
	n, e.Count = e.Count, IntAdd(e.Count, Int(1))
	return n, v, nil
}

// YieldsPairs reports whether NextPair takes the iterator.
func YieldsPairs(it Value) bool {
	typ := it.Type()
	return typ == EnumerateType || typ == DictItemIterType || typ == ZipType && Cast[Zip](it).Iters.N == 2 && !Cast[Zip](it).Strict
}

// NextPair is Next without the tuple. first is zero at the end.
func (t *Thread) NextPair(it Value) (first, second Value, err error) {
	switch it.Type() {
	case EnumerateType:
		return Cast[Enumerate](it).next(t)
	case DictItemIterType:
		entries := Cast[DictIter](it)
		if first, err = entries.next(t, 1, dictKeys); !first.IsZero() {
			second = entries.Dict.ValueAt(entries.Index - 1)
		}
		return first, second, err
	}
	iters := Cast[Zip](it).Iters
	if first, err = t.Next(iters.at(0)); !first.IsZero() {
		second, err = t.Next(iters.at(1))
	}
	return choose(second.IsZero(), Value{}, first), second, err
}

//krait:method enumerate.__reduce__()
func enumerateReduce(e *Enumerate) Value { return Pair(e.Type.Value(), Pair(e.Iter, e.Count)) }

//krait:new zip(*iterables, strict=False)
func zipNew(t *Thread, typ *Type, iterables []Value, strict bool) (z *Zip, err error) {
	z = ZipLayout.Alloc(typ)
	z.Strict = strict
	z.Iters, err = t.Iters(iterables)
	return z, err
}

//krait:slot zip.Next
func zipNext(t *Thread, z *Zip) (Value, error) {
	if row, ok := z.nextOfLists(); ok {
		return row, nil
	}
	var few [8]Value
	items, err := t.nextOfEach(few[:0], z.Iters.Items(), z.Strict, "zip")
	if len(items) == 0 {
		return Value{}, err
	}
	return NewTuple(items...).Value(), nil
}

// nextOfLists is zipNext for lists alone, as in the transposition zip(*rows). It
// fills the tuple in place, and reports whether it applies.
func (z *Zip) nextOfLists() (_ Value, ok bool) {
	iters, unboxed := z.Iters.Items(), true
	if z.Strict || len(iters) == 0 {
		return Value{}, false
	}
	for _, it := range iters {
		if it.Type() != ListIterType {
			return Value{}, false
		}
		unboxed = unboxed && Cast[List](Cast[SeqIter](it).Seq).Storage != ValueStorage
	}
	first := listIterNext(Cast[SeqIter](iters[0]))
	if first.IsZero() {
		return Value{}, true
	}
	row := makeTupleOf(len(iters), unboxed)
	items := row.Items()
	items[0] = first
	for i, it := range iters[1:] {
		if items[i+1] = listIterNext(Cast[SeqIter](it)); items[i+1].IsZero() {
			return Value{}, true
		}
	}
	return row.Value(), true
}

// nextOfEach appends the next item of each iterator to items, or returns nil if
// one of them is exhausted.
func (t *Thread) nextOfEach(items, iters []Value, strict bool, caller string) ([]Value, error) {
	for i, it := range iters {
		v, err := t.Next(it)
		if err == nil && v.IsZero() && strict {
			err = t.checkEndTogether(iters, i, caller)
		}
		if err != nil || v.IsZero() {
			return nil, err
		}
		items = append(items, v)
	}
	return items, nil
}

// checkEndTogether raises unless every iterator ends where iters[ended] has.
func (t *Thread) checkEndTogether(iters []Value, ended int, caller string) error {
	mismatch := func(i int, relation string) error {
		earlier := "argument 1"
		if i > 1 {
			earlier = fmt.Sprintf("arguments 1-%d", i)
		}
		return t.Errorf(ValueError, "%s() argument %d is %s than %s", caller, i+1, relation, earlier)
	}
	if ended > 0 {
		return mismatch(ended, "shorter")
	}
	for i := 1; i < len(iters); i++ {
		if v, err := t.Next(iters[i]); err != nil {
			return err
		} else if !v.IsZero() {
			return mismatch(i, "longer")
		}
	}
	return nil
}

func reduceStrict(typ *Type, args *Tuple, strict bool) Value {
	if strict {
		return NewTuple(typ.Value(), args.Value(), True).Value()
	}
	return Pair(typ.Value(), args.Value())
}

//krait:method zip.__reduce__()
func zipReduce(z *Zip) Value { return reduceStrict(z.Type, z.Iters, z.Strict) }

//krait:method zip.__setstate__(state, /)
func zipSetState(z *Zip, strict bool) { z.Strict = strict }

//krait:new map(*args, strict=False)
func mapNew(t *Thread, typ *Type, args []Value, strict bool) (m *Map, err error) {
	if len(args) < 2 {
		return nil, t.Errorf(TypeError, "map() must have at least two arguments.")
	}
	m = MapLayout.Alloc(typ)
	m.Func, m.Strict = args[0], strict
	m.Iters, err = t.Iters(args[1:])
	return m, err
}

//krait:slot map.Next
func mapNext(t *Thread, m *Map) (Value, error) {
	if m.Iters.N == 1 {
		switch v, err := t.Next(m.Iters.First()); {
		case v.IsZero():
			return Value{}, err
		case IsConversion(m.Func):
			return Yield(t.Convert(Cast[Type](m.Func), v))
		default:
			return Yield(t.Call(m.Func, v))
		}
	}
	var few [4]Value
	args, err := t.nextOfEach(few[:0], m.Iters.Items(), m.Strict, "map")
	if args == nil {
		return Value{}, err
	}
	return Yield(t.Call(m.Func, args...))
}

//krait:method map.__reduce__()
func mapReduce(m *Map) Value { return reduceStrict(m.Type, NewTuple(m.Func).Concat(m.Iters), m.Strict) }

//krait:method map.__setstate__(state, /)
func mapSetState(m *Map, strict bool) { m.Strict = strict }

//krait:new filter(function, iterable, /)
func filterNew(t *Thread, typ *Type, function, iterable Value) (f *Filter, err error) {
	f = Alloc[Filter](typ)
	f.Func = function
	f.Iter, err = t.Iter(iterable)
	return f, err
}

// Satisfies returns the truth of predicate(v), or of v if predicate is None.
func (t *Thread) Satisfies(predicate, v Value) (holds bool, err error) {
	if !predicate.IsNone() {
		if v, err = t.Call(predicate, v); err != nil {
			return false, err
		}
	}
	return t.Truth(v)
}

// NextWhere returns the next item for which the predicate's truth is want.
func (f *Filter) NextWhere(t *Thread, want bool) (Value, error) {
	for {
		v, err := t.Next(f.Iter)
		if err != nil || v.IsZero() {
			return Value{}, err
		}
		if holds, err := t.Satisfies(f.Func, v); err != nil || holds == want {
			return Yield(v, err)
		}
	}
}

//krait:slot filter.Next
func filterNext(t *Thread, f *Filter) (Value, error) { return f.NextWhere(t, true) }

//krait:method filter.__reduce__()
func filterReduce(f *Filter) Value { return Pair(f.Type.Value(), Pair(f.Func, f.Iter)) }
