package builtins

// As in CPython, a sum moves one way through four phases: machine ints, floats,
// complex numbers, then any objects. The middle two compensate for rounding.
// vm/twins.py must agree.

import py "github.com/krait-lang/krait/objects"

type phase uint8

const (
	addingInts phase = iota
	addingFloats
	addingComplex
	addingObjects
)

type summation struct {
	phase      phase
	total      py.Value // in the first and last phases
	real, imag py.FloatSum
}

// restart goes on from total in the first phase, from the given one, that suits it.
func (s *summation) restart(from phase, total py.Value) {
	switch {
	case from <= addingInts && total.IsInt():
		*s = summation{phase: addingInts, total: total}
	case from <= addingFloats && total.IsFloat():
		*s = summation{phase: addingFloats, real: py.FloatSum{Hi: total.Float()}}
	case from <= addingComplex && total.Type() == py.ComplexType:
		z := py.Cast[py.Complex](total)
		*s = summation{phase: addingComplex, real: py.FloatSum{Hi: z.Real}, imag: py.FloatSum{Hi: z.Imag}}
	default:
		*s = summation{phase: addingObjects, total: total}
	}
}

func (s *summation) result() py.Value {
	switch s.phase {
	case addingFloats:
		return py.Float(s.real.Total())
	case addingComplex:
		return py.NewComplex(complex(s.real.Total(), s.imag.Total()))
	}
	return s.total
}

func (s *summation) add(t *py.Thread, item py.Value) error {
	switch s.phase {
	case addingInts:
		x, y := s.total.Int(), item.Int()
		if z := x + y; (item.IsInt() || item.IsBool()) && (z^x)&(z^y) >= 0 {
			s.total.Bits = uint64(z)
			return nil
		}
	case addingComplex:
		if item.Type() == py.ComplexType {
			z := py.Cast[py.Complex](item)
			s.real, s.imag = s.real.Add(z.Real), s.imag.Add(z.Imag)
			return nil
		}
		fallthrough
	case addingFloats:
		if item.IsFloat() || py.IsIntLike(item) || s.phase == addingComplex && py.IsFloatLike(item) {
			x, err := t.AsFloat(py.Unbox(item))
			s.real = s.real.Add(x)
			return err
		}
	}
	total, err := t.Binary(py.Add, s.result(), item)
	if err == nil {
		s.restart(s.phase+1, total)
	}
	return err
}

// Return start plus the items of an iterable.
//
//krait:func builtins.sum(iterable, /, start=0)
func sum(t *py.Thread, iterable, start py.Value) (py.Value, error) {
	if total, ok := sumStorage(iterable, start); ok {
		return total, nil
	}
	switch typ := start.Type(); {
	case start.IsInt():
	case typ.IsSubtype(py.StrType):
		return py.Value{}, t.Errorf(py.TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
	case typ.IsSubtype(py.BytesType):
		return py.Value{}, t.Errorf(py.TypeError, "sum() can't sum bytes [use b''.join(seq) instead]")
	case typ.IsSubtype(py.ByteArrayType):
		return py.Value{}, t.Errorf(py.TypeError, "sum() can't sum bytearray [use b''.join(seq) instead]")
	}
	var s summation
	s.restart(addingInts, start)
	if err := t.Each(iterable, func(item py.Value) error { return s.add(t, item) }); err != nil {
		return py.Value{}, err
	}
	return s.result(), nil
}

// sumStorage sums a list of unboxed numbers or the items of bytes, unless that overflows.
func sumStorage(list, start py.Value) (_ py.Value, ok bool) {
	if !start.IsInt() {
		return py.Value{}, false
	}
	total := start.Int()
	if floats := storage[float64](list, py.FloatStorage); floats != nil {
		s := py.FloatSum{Hi: float64(total) + floats[0]}
		for _, x := range floats[1:] {
			s = s.Add(x)
		}
		return py.Float(s.Total()), true
	}
	if bools := storage[uint8](list, py.BoolStorage); bools != nil {
		return addInts(total, bools)
	}
	if typ := list.Type(); typ == py.BytesType || typ == py.ByteArrayType {
		return addInts(total, py.Cast[py.Bytes](list).B)
	}
	if ints := storage[int64](list, py.IntStorage); ints != nil {
		return addInts(total, ints)
	}
	return py.Value{}, false
}

func addInts[T int64 | uint8](total int64, items []T) (_ py.Value, ok bool) {
	var overflow int64
	for _, item := range items {
		next := total + int64(item)
		overflow |= (next ^ total) & (next ^ int64(item))
		total = next
	}
	return py.Int(total), overflow >= 0
}
