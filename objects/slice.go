package objects

import (
	"math"
	"slices"
)

// Slice is a Python slice.
type Slice struct {
	Header
	Start, Stop, Step Value
}

// SliceType is slice.
//
//krait:type Slice
var SliceType = &Type{Name: "slice", Doc: "The bounds and step of a subscript such as a[start:stop:step]."}

// NewSlice returns slice(start, stop, step).
func NewSlice(start, stop, step Value) *Slice { return &Slice{Header{SliceType}, start, stop, step} }

// SliceBounds is a slice in machine ints. An omitted bound is the extreme on its
// side, and Step is neither zero nor the smallest int.
type SliceBounds struct{ Start, Stop, Step int }

// PlainBounds is Unpack for fields that are small ints or None, and valid.
func PlainBounds(start, stop, step Value) (b SliceBounds, ok bool) {
	b = SliceBounds{0, math.MaxInt, 1}
	if step.IsInt() && step.Int() != 0 {
		if b.Step = max(int(step.Int()), -math.MaxInt); b.Step < 0 {
			b.Start, b.Stop = math.MaxInt, math.MinInt
		}
	} else if !step.IsNone() {
		return b, false
	}
	if start.IsInt() {
		b.Start = int(start.Int())
	}
	if stop.IsInt() {
		b.Stop = int(stop.Int())
	}
	return b, (start.IsInt() || start.IsNone()) && (stop.IsInt() || stop.IsNone())
}

// SliceOfBuiltin returns a slice of an exact list, tuple or str, and otherwise the zero Value.
func SliceOfBuiltin(v Value, b SliceBounds) Value {
	switch v.Type() {
	case ListType:
		return Cast[List](v).slice(b).Value()
	case TupleType:
		return Cast[Tuple](v).slice(b).Value()
	case StrType:
		return Cast[Str](v).slice(b).Value()
	}
	return Value{}
}

// Unpack converts the slice's fields, which may run Python code. A mutable
// sequence must therefore read its length afterwards.
func (s *Slice) Unpack(t *Thread) (SliceBounds, error) {
	if b, ok := PlainBounds(s.Start, s.Stop, s.Step); ok {
		return b, nil
	}
	fields, err := s.exactFields(t)
	if err != nil {
		return SliceBounds{}, err
	}
	for i, v := range fields {
		if !v.IsNone() {
			fields[i] = Int(clampInt(v))
		}
	}
	b, _ := PlainBounds(fields[1], fields[2], fields[0])
	return b, nil
}

// exactFields returns the step, the start and the stop, each as an exact int or None.
func (s *Slice) exactFields(t *Thread) (fields [3]Value, err error) {
	fields = [3]Value{s.Step, s.Start, s.Stop}
	for i, v := range fields {
		if v.IsNone() {
			continue
		}
		if !HasIndex(v) {
			return fields, t.Errorf(TypeError, badSliceField)
		}
		if fields[i], err = t.Index(v); err != nil {
			return fields, err
		}
		if fields[0] == Int(0) {
			return fields, t.Errorf(ValueError, "slice step cannot be zero")
		}
	}
	return fields, nil
}

const badSliceField = "slice indices must be integers or None or have an __index__ method"

// Adjust fits the bounds to a sequence of length n and counts the items selected.
func (b SliceBounds) Adjust(n int) (start, stop, count int) {
	if b.Step > 0 {
		start, stop = ClampIndex(b.Start, n), ClampIndex(b.Stop, n)
		if b.Step == 1 {
			return start, stop, max(stop-start, 0)
		}
	} else {
		start, stop = clampBackward(b.Start, n), clampBackward(b.Stop, n)
		if b.Step == -1 {
			return start, stop, max(start-stop, 0)
		}
	}
	steps := RangeIter{Next: int64(start), Stop: int64(stop), Step: int64(b.Step)}
	return start, stop, int(steps.count())
}

func clampBackward(i, n int) int {
	if i < 0 {
		return max(i+n, -1)
	}
	return min(i, n-1)
}

// Indices resolves the slice against a sequence of length n.
func (s *Slice) Indices(t *Thread, n int) (start, stop, step, count int, err error) {
	b, err := s.Unpack(t)
	if err != nil {
		return 0, 0, 0, 0, err
	}
	start, stop, count = b.Adjust(n)
	return start, stop, b.Step, count, nil
}

// exactIndices is Indices for a length of any size.
func (s *Slice) exactIndices(t *Thread, length Value) (start, stop, step Value, err error) {
	fields, err := s.exactFields(t)
	if err != nil {
		return start, stop, step, err
	}
	if step = fields[0]; step.IsNone() {
		step = Int(1)
	}
	low, high := Int(0), length
	start, stop = low, high
	if IntSign(step) < 0 {
		low, high = Int(-1), IntSub(length, Int(1))
		start, stop = high, low
	}
	clamp := func(v, omitted Value) Value {
		if v.IsNone() {
			return omitted
		}
		if IntSign(v) < 0 {
			v = IntAdd(v, length)
		}
		if IntCompare(v, low) < 0 {
			return low
		}
		if IntCompare(v, high) > 0 {
			return high
		}
		return v
	}
	return clamp(fields[1], start), clamp(fields[2], stop), step, nil
}

//krait:method slice.indices(length, /)
func sliceIndices(t *Thread, s *Slice, length Value) (*Tuple, error) {
	length, err := t.Index(length)
	if err != nil {
		return nil, err
	}
	if IntSign(length) < 0 {
		return nil, t.Errorf(ValueError, "length should not be negative")
	}
	start, stop, step, err := s.exactIndices(t, length)
	return NewTuple(start, stop, step), err
}

//krait:new slice(a, b=?, c=None, /)
func sliceNew(_ *Type, a, b, step Value) *Slice {
	if b.IsZero() {
		return NewSlice(None, a, None)
	}
	return NewSlice(a, b, step)
}

//krait:member slice.start
func sliceStart(s *Slice) Value { return s.Start }

//krait:member slice.stop
func sliceStop(s *Slice) Value { return s.Stop }

//krait:member slice.step
func sliceStep(s *Slice) Value { return s.Step }

func (s *Slice) fields() *Tuple { return NewTuple(s.Start, s.Stop, s.Step) }

//krait:slot slice.Repr
func sliceRepr(t *Thread, s *Slice) (*Str, error) {
	return t.ReprItems("slice(", slices.Values(s.fields().Items()), ")")
}

//krait:slot slice.Compare
func sliceCompare(t *Thread, s *Slice, other Value, op CompareOp) (Value, error) {
	if other.Type() != SliceType {
		return NotImplemented, nil
	}
	return tupleCompare(t, s.fields(), Cast[Slice](other).fields().Value(), op)
}

//krait:slot slice.Hash
func sliceHash(t *Thread, s *Slice) (int64, error) {
	h := newTupleHasher
	for _, v := range [...]Value{s.Start, s.Stop, s.Step} {
		hash, err := t.Hash(v)
		if err != nil {
			return 0, err
		}
		h = h.add(hash)
	}
	return h.finish(), nil
}

//krait:method slice.__reduce__()
func sliceReduce(s *Slice) Value { return Pair(SliceType.Value(), s.fields().Value()) }
