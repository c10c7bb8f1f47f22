package objects

import (
	"math"
	"slices"
)

// Range is a Python range. Its fields are exact ints.
type Range struct {
	Header
	Start, Stop, Step Value
}

// RangeIter walks a range for which Stop+Step fits int64.
type RangeIter struct {
	Header
	Next, Stop, Step int64
}

// longRangeIter walks any other range. rest is what remains of it.
type longRangeIter struct {
	Header
	rest Range
}

// RangeType is range.
//
//krait:type Range
var RangeType = &Type{Name: "range", Doc: "An arithmetic sequence of ints, up to but excluding stop.", Flags: SequencePattern}

// RangeIterType is the type of iter(r) for most ranges.
//
//krait:type RangeIter
var RangeIterType = &Type{Name: "range_iterator"}

//krait:type longRangeIter
var longRangeIterType = &Type{Name: "longrange_iterator"}

// NewRange returns a range of exact ints. step is not 0.
func NewRange(start, stop, step Value) *Range {
	r := RangeLayout.New()
	r.Type, r.Start, r.Stop, r.Step = RangeType, start, stop, step
	return r
}

//krait:new range(a, b=?, c=1, /)
func rangeNew(t *Thread, _ *Type, start, stop, step Value) (r *Range, err error) {
	if stop.IsZero() {
		start, stop = Int(0), start
	}
	fields := [3]Value{start, stop, step}
	for i, v := range fields {
		if !v.IsInt() {
			if fields[i], err = t.Index(v); err != nil {
				return nil, err
			}
		}
	}
	if fields[2] == Int(0) {
		return nil, t.Errorf(ValueError, "range() arg 3 must not be zero")
	}
	return NewRange(fields[0], fields[1], fields[2]), nil
}

// isSmall reports whether a RangeIter can walk the range.
func (r *Range) isSmall() bool {
	stop, step := r.Stop.Int(), r.Step.Int()
	return r.Start.IsInt() && r.Stop.IsInt() && r.Step.IsInt() && (stop+step > stop) == (step > 0)
}

func (r *Range) smallIter() RangeIter {
	return RangeIter{Header{RangeIterType}, r.Start.Int(), r.Stop.Int(), r.Step.Int()}
}

// count returns the number of items that remain.
func (it *RangeIter) count() uint64 {
	switch {
	case it.Step > 0 && it.Next < it.Stop:
		return uint64(it.Stop-it.Next-1)/uint64(it.Step) + 1
	case it.Step < 0 && it.Next > it.Stop:
		return uint64(it.Next-it.Stop-1)/uint64(-it.Step) + 1
	}
	return 0
}

func (r *Range) length() Value {
	if r.isSmall() {
		it := r.smallIter()
		return Uint(it.count())
	}
	if n := IntNeg(IntFloorDiv(IntSub(r.Start, r.Stop), r.Step)); IntSign(n) > 0 {
		return n
	}
	return Int(0)
}

// at returns item i, or what it would be if the range went on.
func (r *Range) at(i Value) Value { return IntAdd(r.Start, IntMul(i, r.Step)) }

//krait:member range.start
func rangeStart(r *Range) Value { return r.Start }

//krait:member range.stop
func rangeStop(r *Range) Value { return r.Stop }

//krait:member range.step
func rangeStep(r *Range) Value { return r.Step }

//krait:slot range.Len
func rangeLen(t *Thread, r *Range) (int, error) { return t.AsInt(r.length()) }

//krait:slot range.Bool
func rangeBool(r *Range) bool { return IntCompare(r.Stop, r.Start)*IntSign(r.Step) > 0 }

//krait:slot range.GetItem
func rangeGetItem(t *Thread, r *Range, key Value) (Value, error) {
	length := r.length()
	if key.Type() == SliceType {
		start, stop, step, err := Cast[Slice](key).exactIndices(t, length)
		if err != nil {
			return Value{}, err
		}
		return NewRange(r.at(start), r.at(stop), IntMul(r.Step, step)).Value(), nil
	}
	if !HasIndex(key) {
		return Value{}, t.Errorf(TypeError, "range indices must be integers or slices, not %s", key.Type().Name)
	}
	i, err := t.Index(key)
	if err != nil {
		return Value{}, err
	}
	if IntSign(i) < 0 {
		i = IntAdd(i, length)
	}
	if IntSign(i) < 0 || IntCompare(i, length) >= 0 {
		return Value{}, t.Errorf(IndexError, "range object index out of range")
	}
	return r.at(i), nil
}

func isIntOrBool(v Value) bool { return v.Type() == IntType || v.IsBool() }

// has reports whether an exact int is an item.
func (r *Range) has(n Value) bool {
	sign := IntSign(r.Step)
	return IntCompare(n, r.Start)*sign >= 0 && IntCompare(r.Stop, n)*sign > 0 &&
		(r.Step == Int(1) || IntMod(IntSub(n, r.Start), r.Step) == Int(0))
}

//krait:slot range.Contains
func rangeContains(t *Thread, r *Range, v Value) (bool, error) {
	if isIntOrBool(v) {
		return r.has(Unbox(v)), nil
	}
	i, err := t.IndexOf(r.Value(), v)
	return i >= 0, err
}

//krait:method range.count(value, /)
func rangeCount(t *Thread, r *Range, v Value) (int, error) {
	if !isIntOrBool(v) {
		return t.CountOf(r.Value(), v)
	}
	return int(Bool(r.has(Unbox(v))).Int()), nil
}

//krait:method range.index(value, /)
func rangeIndex(t *Thread, r *Range, v Value) (Value, error) {
	if !isIntOrBool(v) {
		i, err := t.IndexOf(r.Value(), v)
		if i < 0 && err == nil {
			err = t.Errorf(ValueError, "sequence.index(x): x not in sequence")
		}
		return Int(i), err
	}
	if v = Unbox(v); !r.has(v) {
		return Value{}, t.Errorf(ValueError, "range.index(x): x not in range")
	}
	return IntFloorDiv(IntSub(v, r.Start), r.Step), nil
}

// identity returns a tuple that is equal for ranges with the same items.
func (r *Range) identity() *Tuple {
	switch length := r.length(); length {
	case Int(0):
		return NewTuple(length, None, None)
	case Int(1):
		return NewTuple(length, r.Start, None)
	default:
		return NewTuple(length, r.Start, r.Step)
	}
}

//krait:slot range.Compare
func rangeCompare(t *Thread, r *Range, other Value, op CompareOp) (Value, error) {
	if other.Type() != RangeType || op != Eq && op != Ne {
		return NotImplemented, nil
	}
	return tupleCompare(t, r.identity(), Cast[Range](other).identity().Value(), op)
}

//krait:slot range.Hash
func rangeHash(t *Thread, r *Range) (int64, error) { return tupleHash(t, r.identity()) }

//krait:slot range.Repr
func rangeRepr(t *Thread, r *Range) (*Str, error) {
	fields := []Value{r.Start, r.Stop, r.Step}
	if r.Step == Int(1) {
		fields = fields[:2]
	}
	return t.ReprItems("range(", slices.Values(fields), ")")
}

//krait:method range.__reduce__()
func rangeReduce(r *Range) Value {
	return Pair(RangeType.Value(), NewTuple(r.Start, r.Stop, r.Step).Value())
}

//krait:slot range.Iter
func rangeIter(r *Range) Value {
	if r.isSmall() {
		it := r.smallIter()
		return NewRangeIter(it.Next, it.Stop, it.Step).Value()
	}
	return (&longRangeIter{Header{longRangeIterType}, *r}).Value()
}

//krait:method range.__reversed__()
func rangeReversed(r *Range) Value {
	return rangeIter(&Range{r.Header, r.at(IntSub(r.length(), Int(1))), r.at(Int(-1)), IntNeg(r.Step)})
}

//krait:slot range_iterator.Next
func rangeIterNext(it *RangeIter) Value {
	n := it.Next
	if it.Step > 0 && n >= it.Stop || it.Step < 0 && n <= it.Stop {
		return Value{}
	}
	it.Next += it.Step
	return Int(n)
}

//krait:method range_iterator.__length_hint__()
func rangeIterLengthHint(it *RangeIter) Value { return Uint(it.count()) }

//krait:method range_iterator.__reduce__()
func rangeIterReduce(t *Thread, it *RangeIter) (Value, error) {
	return t.reduceRange(NewRange(Int(it.Next), Int(it.Stop), Int(it.Step)))
}

func (t *Thread) reduceRange(r *Range) (Value, error) {
	iter, err := t.builtin("iter")
	rest := NewRange(r.Start, r.at(r.length()), r.Step)
	return NewTuple(iter, NewTuple(rest.Value()).Value(), None).Value(), err
}

//krait:method range_iterator.__setstate__(state, /)
func rangeIterSetState(it *RangeIter, skip int64) {
	it.Next += min(max(skip, 0), int64(min(it.count(), math.MaxInt64))) * it.Step
}

//krait:slot longrange_iterator.Next
func longRangeIterNext(it *longRangeIter) Value {
	if !rangeBool(&it.rest) {
		return Value{}
	}
	n := it.rest.Start
	it.rest.Start = IntAdd(n, it.rest.Step)
	return n
}

//krait:method longrange_iterator.__length_hint__()
func longRangeIterLengthHint(it *longRangeIter) Value { return it.rest.length() }

//krait:method longrange_iterator.__reduce__()
func longRangeIterReduce(t *Thread, it *longRangeIter) (Value, error) { return t.reduceRange(&it.rest) }

//krait:method longrange_iterator.__setstate__(state, /)
func longRangeIterSetState(t *Thread, it *longRangeIter, skip Value) error {
	if skip.Type() != IntType {
		return t.Errorf(TypeError, "state must be an int, not %s", skip.Type().FullName())
	}
	if IntSign(skip) > 0 {
		it.rest.Start = it.rest.at(skip)
	}
	return nil
}

// NewRangeIter returns an iterator over a range whose steps cannot overflow.
func NewRangeIter(start, stop, step int64) *RangeIter {
	it := &MakeAtoms[RangeIter](1)[0]
	it.Type, it.Next, it.Stop, it.Step = RangeIterType, start, stop, step
	return it
}
