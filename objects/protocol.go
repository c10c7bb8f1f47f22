package objects

import (
	"math/big"
	"unsafe"
)

// Truth returns bool(v).
func (t *Thread) Truth(v Value) (bool, error) {
	switch typ := v.Type(); {
	case v.IsBool() || v.IsInt() || v.IsNone():
		return v.Bits != 0, nil
	case typ.Bool != nil:
		return typ.Bool(t, v)
	case typ.Len != nil:
		n, err := typ.Len(t, v)
		return n > 0, err
	}
	return true, nil
}

// Hash returns hash(v).
func (t *Thread) Hash(v Value) (int64, error) {
	if !t.descend() {
		return 0, t.tooDeep()
	}
	hash, err := v.Type().Hash(t, v)
	t.ascend()
	return hash, err
}

func hashUnhashable(t *Thread, v Value) (int64, error) {
	return 0, t.Errorf(TypeError, "unhashable type: '%s'", v.Type().Name)
}

// Address returns where v lives, which never changes.
func Address(v Value) uintptr { return uintptr(unsafe.Pointer(v.P)) }

// HashIdentity is the hash of an object that equals only itself.
func HashIdentity(v Value) int64 { return int64((uint64(Address(v))>>3 ^ v.Bits) &^ (1 << 63)) }

// ID returns id(v). An unboxed number has no address, so its id is odd and
// encodes its value.
func ID(v Value) Value {
	var tag uint64
	switch v.P {
	case &IntTag:
		tag = 1
	case &UintTag:
		tag = 3
	case &FloatTag:
		tag = 5
	default:
		return Uint(uint64(Address(v)) + 2*v.Bits)
	}
	if v.Bits>>61 == 0 {
		return Uint(v.Bits<<3 | tag)
	}
	return NewBig(new(big.Int).SetBits([]big.Word{big.Word(v.Bits<<3 | tag), big.Word(v.Bits >> 61)}))
}

// Repr returns repr(v).
func (t *Thread) Repr(v Value) (*Str, error) {
	if err := t.Enter(" while getting the repr of an object"); err != nil {
		return nil, err
	}
	defer t.Leave()
	return v.Type().Repr(t, v)
}

// Str returns str(v).
func (t *Thread) Str(v Value) (*Str, error) {
	if v.Type() == StrType {
		return Cast[Str](v), nil
	}
	if err := t.Enter(" while getting the str of an object"); err != nil {
		return nil, err
	}
	defer t.Leave()
	return v.Type().Str(t, v)
}

// Len returns len(v).
func (t *Thread) Len(v Value) (int, error) {
	if f := v.Type().Len; f != nil {
		return f(t, v)
	}
	return 0, t.Errorf(TypeError, "object of type '%s' has no len()", v.Type().Name)
}

// LengthHint returns the probable number of items in v, or def if v cannot tell.
func (t *Thread) LengthHint(v Value, def int) (int, error) {
	if f := v.Type().Len; f != nil {
		if n, err := f(t, v); !IsError(err, TypeError) {
			return n, err
		}
	}
	method := v.Type().Lookup(dunderLengthHint.Str())
	if method.IsZero() {
		return def, nil
	}
	hint, err := t.callAttribute(method, v, nil, nil)
	switch {
	case IsError(err, TypeError) || hint.IsNotImplemented():
		return def, nil
	case err != nil:
		return 0, err
	case !IsIntLike(hint):
		return 0, t.Errorf(TypeError, "__length_hint__ must be an integer, not %s", hint.Type().Name)
	}
	n, err := t.AsInt(hint)
	if err == nil && n < 0 {
		return 0, t.Errorf(ValueError, "__length_hint__() should return >= 0")
	}
	return n, err
}

// IsSequence reports whether v can be indexed by position. Every class with a
// __getitem__ counts, unless it is a dict.
func IsSequence(v Value) bool {
	typ := v.Type()
	if typ.Flags&HeapType != 0 {
		return typ.GetItem != nil && !typ.IsSubtype(DictType)
	}
	return typ.GetItem != nil && typ.Len != nil && typ.Flags&MappingPattern == 0
}

// GetItem returns c[key].
func (t *Thread) GetItem(c, key Value) (Value, error) {
	if f := c.Type().GetItem; f != nil {
		return f(t, c, key)
	}
	typ, ok := AsType(c)
	if !ok {
		return Value{}, t.Errorf(TypeError, "'%s' object is not subscriptable", c.Type().Name)
	}
	if typ == TypeType {
		return NewGenericAlias(c, key), nil
	}
	method, err := t.LookupAttr(c, dunderClassGetItem.Str())
	if err != nil {
		return Value{}, err
	}
	if method.IsZero() || method.IsNone() {
		return Value{}, t.Errorf(TypeError, "type '%s' is not subscriptable", typ.Name)
	}
	return t.Call(method, key)
}

// SetItem is c[key] = v.
func (t *Thread) SetItem(c, key, v Value) error {
	if f := c.Type().SetItem; f != nil {
		return f(t, c, key, v)
	}
	return t.Errorf(TypeError, "'%s' object does not support item assignment", c.Type().Name)
}

// DelItem is del c[key].
func (t *Thread) DelItem(c, key Value) error {
	typ := c.Type()
	if typ.SetItem != nil {
		return typ.SetItem(t, c, key, Value{})
	}
	positional := HasIndex(key) && (typ.Len != nil || typ.Flags&HeapType != 0)
	return t.Errorf(TypeError, "'%s' object %s support item deletion", typ.Name, choose(positional, "doesn't", "does not"))
}

// Contains returns item in c.
func (t *Thread) Contains(c, item Value) (bool, error) {
	if f := c.Type().Contains; f != nil {
		return f(t, c, item)
	}
	it, err := t.Iter(c)
	if IsError(err, TypeError) {
		err = t.Errorf(TypeError, "argument of type '%s' is not a container or iterable", c.Type().Name)
	}
	for found := false; err == nil; {
		var v Value
		if v, err = t.Next(it); v.IsZero() {
			break
		}
		if found, err = t.Equal(v, item); found {
			return true, nil
		}
	}
	return false, err
}

// Iter returns iter(v).
func (t *Thread) Iter(v Value) (Value, error) {
	if f := v.Type().Iter; f != nil {
		return f(t, v)
	}
	if IsSequence(v) {
		return NewGetItemIter(v), nil
	}
	return Value{}, t.notIterable(v)
}

func (t *Thread) notIterable(v Value) error {
	return t.Errorf(TypeError, "'%s' object is not iterable", v.Type().Name)
}

// SelfIter is the Iter slot of an iterator.
func SelfIter(_ *Thread, self Value) (Value, error) { return self, nil }

// Next returns the next item of an iterator, or the zero Value at its end.
// Now and then it looks for Ctrl-C, which thus stops any native loop over an iterator.
func (t *Thread) Next(it Value) (Value, error) {
	if it.Type() == ListIterType {
		return listIterNext(Cast[SeqIter](it)), nil
	}
	next := it.Type().Next
	if next == nil {
		return Value{}, t.Errorf(TypeError, "'%s' object is not an iterator", it.Type().Name)
	}
	if t.steps++; t.steps == 0 {
		if err := t.Interrupted(); err != nil {
			return Value{}, err
		}
	}
	if !t.descend() {
		return Value{}, t.tooDeep()
	}
	item, err := next(t, it)
	t.ascend()
	return Yield(item, err)
}

// NextOrRaise is next(it). A StopIteration from a __next__ method passes unchanged.
func (t *Thread) NextOrRaise(it Value) (Value, error) {
	if sameFunc(it.Type().Next, dispatchNext) {
		return t.callSpecial(it, &dunderNext)
	}
	if next := it.Type().Next; next != nil {
		return t.stopAtEnd(next(t, it))
	}
	return t.Next(it)
}

func (t *Thread) stopAtEnd(item Value, err error) (Value, error) {
	if item.IsZero() && err == nil {
		err = t.Throw(NewException(StopIteration))
	}
	return item, err
}

// Each calls f with every item of iterable, until f fails.
func (t *Thread) Each(iterable Value, f func(Value) error) error {
	switch iterable.Type() {
	case TupleType:
		for _, v := range Cast[Tuple](iterable).Items() {
			if err := f(v); err != nil {
				return err
			}
		}
		return nil
	case ListType:
		for l, i := Cast[List](iterable), 0; i < l.N; i++ {
			if err := f(l.At(i)); err != nil {
				return err
			}
		}
		return nil
	case DictType:
		return Cast[Dict](iterable).each(t, dictKeys, f)
	case DictValuesType:
		return Cast[DictView](iterable).Dict.each(t, dictValues, f)
	case SetType, FrozenSetType:
		return Cast[Set](iterable).eachUnchanged(t, f)
	}
	it, err := t.Iter(iterable)
	for err == nil {
		var v Value
		if v, err = t.Next(it); err != nil || v.IsZero() {
			break
		}
		err = f(v)
	}
	return err
}

// Collect returns the items of iterable in a new slice.
func (t *Thread) Collect(iterable Value) ([]Value, error) {
	if iterable.Type() == ListType {
		return Cast[List](iterable).Values(), nil
	}
	if err := t.checkRangeFits(iterable); err != nil {
		return nil, err
	}
	var items []Value
	err := t.Each(iterable, func(v Value) error {
		items = append(Grow(items, 1), v)
		return nil
	})
	return items, err
}
