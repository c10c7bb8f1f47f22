package objects

// Which operand an operation walks, and whether it starts from a copy, decides
// the order of the result. Each choice here is the one that CPython makes.

// baseType returns set or frozenset, whichever s is an instance of.
func (s *Set) baseType() *Type {
	if s.Type == SetType || s.Type.IsSubtype(SetType) {
		return SetType
	}
	return FrozenSetType
}

//krait:method set.copy()
func setCopy(t *Thread, s *Set) (*Set, error) { return t.SetOf(s.baseType(), s.Value()) }

//krait:method frozenset.copy()
func frozenSetCopy(t *Thread, s *Set) (*Set, error) { return frozenSetNew(t, FrozenSetType, s.Value()) }

// eachElement is eachHashed, but also reads the table of a subclass of set.
func (t *Thread) eachElement(iterable Value, f func(key Value, hash int64) error) error {
	if s, ok := AsSet(iterable); ok {
		return s.each(f)
	}
	return t.eachHashed(iterable, setElement, f)
}

func (s *Set) union(t *Thread, other Value) (*Set, error) {
	return setUnion(t, s, []Value{other})
}

func (s *Set) intersection(t *Thread, other Value) (*Set, error) {
	if other == s.Value() {
		return setCopy(t, s)
	}
	result := NewSet(s.baseType())
	if o, ok := AsSet(other); ok && o.N > s.N {
		s, other = o, s.Value()
	}
	if o, ok := AsSet(other); ok && s.Keys == nil && o.Keys == nil {
		return result.selectInts(o, s, true), nil
	}
	return result, t.eachElement(other, func(key Value, hash int64) error {
		if i, err := s.lookup(t, key, hash); i < 0 {
			return err
		}
		return result.addHashed(t, key, hash)
	})
}

// selectInts fills s with the elements of from for which being in other is want.
// None of the three sets has keys.
func (s *Set) selectInts(from, other *Set, want bool) *Set {
	flip := Bool(want).Bits - 1
	if from.fitsBitmap() && s.fillAtHome([2]uint64{from.Bitmap[0] & (other.Bitmap[0] ^ flip), from.Bitmap[1] & (other.Bitmap[1] ^ flip)}) {
		return s
	}
	for i := range from.slots() {
		if n := from.hashAt(i); other.hasCode(n) == want {
			s.insert(Int(n), n)
		}
	}
	return s
}

func (s *Set) intersect(t *Thread, other Value) error {
	return setIntersectionUpdate(t, s, []Value{other})
}

func (s *Set) difference(t *Thread, other Value) (*Set, error) {
	var lookup func(*Thread, Value, int64) (int, error)
	if o, ok := AsSet(other); ok && o.N >= s.N>>2 {
		if s.Keys == nil && o.Keys == nil {
			return NewSet(s.baseType()).selectInts(s, o, false), nil
		}
		lookup = o.lookup
	} else if other.Type() == DictType && Cast[Dict](other).N >= s.N>>2 {
		lookup = Cast[Dict](other).Lookup
	} else {
		result, err := setCopy(t, s)
		if err != nil {
			return nil, err
		}
		return result, result.subtract(t, other)
	}
	result := NewSet(s.baseType())
	return result, s.each(func(key Value, hash int64) error {
		if i, err := lookup(t, key, hash); i >= 0 || err != nil {
			return err
		}
		return result.addHashed(t, key, hash)
	})
}

func (s *Set) subtract(t *Thread, other Value) error {
	if other == s.Value() {
		s.Clear()
		return nil
	}
	if o, ok := AsSet(other); ok && o.N>>3 > s.N {
		shared, err := s.intersection(t, other)
		if err != nil {
			return err
		}
		other = shared.Value()
	}
	err := t.eachElement(other, func(key Value, hash int64) error {
		i, err := s.lookup(t, key, hash)
		s.removeAt(i)
		return err
	})
	if err == nil && s.Fill-s.N > (len(s.Codes)-1)/4 {
		s.rehash()
	}
	return err
}

// toggle is symmetric_difference_update.
func (s *Set) toggle(t *Thread, other Value) error {
	if other == s.Value() {
		s.Clear()
		return nil
	}
	if _, ok := AsSet(other); !ok && other.Type() != DictType {
		distinct, err := t.SetOf(SetType, other)
		if err != nil {
			return err
		}
		other = distinct.Value()
	}
	return t.eachElement(other, func(key Value, hash int64) error {
		i, err := s.lookup(t, key, hash)
		if err == nil && !s.removeAt(i) {
			s.insert(key, hash)
		}
		return err
	})
}

//krait:method set.symmetric_difference(other, /)
//krait:method frozenset.symmetric_difference(other, /)
func setSymmetricDifference(t *Thread, s *Set, other Value) (*Set, error) {
	result, err := t.SetOf(s.baseType(), other)
	if err != nil {
		return nil, err
	}
	return result, result.toggle(t, s.Value())
}

//krait:method set.symmetric_difference_update(other, /)
func setSymmetricDifferenceUpdate(t *Thread, s *Set, other Value) error { return s.toggle(t, other) }

//krait:method set.update(*others)
func setUpdate(t *Thread, s *Set, others []Value) error {
	for _, other := range others {
		if err := s.update(t, other); err != nil {
			return err
		}
	}
	return nil
}

//krait:method set.union(*others)
//krait:method frozenset.union(*others)
func setUnion(t *Thread, s *Set, others []Value) (*Set, error) {
	result, err := setCopy(t, s)
	for _, other := range others {
		if err == nil && other != s.Value() {
			err = result.update(t, other)
		}
	}
	return result, err
}

//krait:method set.intersection(*others)
//krait:method frozenset.intersection(*others)
func setIntersection(t *Thread, s *Set, others []Value) (result *Set, err error) {
	if len(others) == 0 {
		return setCopy(t, s)
	}
	for _, other := range others {
		if s, err = s.intersection(t, other); err != nil {
			return nil, err
		}
	}
	return s, nil
}

//krait:method set.intersection_update(*others)
func setIntersectionUpdate(t *Thread, s *Set, others []Value) error {
	result, err := setIntersection(t, s, others)
	if err == nil {
		s.takeTable(result)
	}
	return err
}

//krait:method set.difference(*others)
//krait:method frozenset.difference(*others)
func setDifference(t *Thread, s *Set, others []Value) (*Set, error) {
	if len(others) == 0 {
		return setCopy(t, s)
	}
	result, err := s.difference(t, others[0])
	if err != nil {
		return nil, err
	}
	return result, setDifferenceUpdate(t, result, others[1:])
}

//krait:method set.difference_update(*others)
func setDifferenceUpdate(t *Thread, s *Set, others []Value) error {
	for _, other := range others {
		if err := s.subtract(t, other); err != nil {
			return err
		}
	}
	return nil
}

// anyElement reports whether, for an element of s, being in other is want.
func (s *Set) anyElement(t *Thread, other *Set, want bool) (bool, error) {
	for i := s.next(0); i >= 0; i = s.next(i + 1) {
		if j, err := other.lookup(t, s.keyAt(i), s.hashAt(i)); err != nil || (j >= 0) == want {
			return true, err
		}
	}
	return false, nil
}

// anyOf reports whether, for an item of iterable, being in s is want.
func (s *Set) anyOf(t *Thread, iterable Value, want bool) (bool, error) {
	return t.Any(iterable, func(item Value) (bool, error) {
		hash, err := t.hashKey(item, setElement)
		if err != nil {
			return false, err
		}
		i, err := s.lookup(t, item, hash)
		return (i >= 0) == want, err
	})
}

func (s *Set) within(t *Thread, other *Set) (bool, error) {
	if s.N > other.N {
		return false, nil
	}
	if within, known := s.withinByBitmap(other); known {
		return within, nil
	}
	outside, err := s.anyElement(t, other, false)
	return !outside, err
}

//krait:method set.isdisjoint(other, /)
//krait:method frozenset.isdisjoint(other, /)
func setIsDisjoint(t *Thread, s *Set, other Value) (bool, error) {
	if !isExactSet(other) {
		shared, err := s.anyOf(t, other, true)
		return !shared, err
	}
	short, long := Cast[Set](other), s
	if short.N > long.N {
		short, long = long, short
	}
	shared, err := short.anyElement(t, long, true)
	return !shared, err
}

//krait:method set.issubset(other, /)
//krait:method frozenset.issubset(other, /)
func setIsSubset(t *Thread, s *Set, other Value) (bool, error) {
	if o, ok := AsSet(other); ok {
		return s.within(t, o)
	}
	shared, err := s.intersection(t, other)
	return err == nil && shared.N == s.N, err
}

//krait:method set.issuperset(other, /)
//krait:method frozenset.issuperset(other, /)
func setIsSuperset(t *Thread, s *Set, other Value) (bool, error) {
	if o, ok := AsSet(other); ok {
		return o.within(t, s)
	}
	outside, err := s.anyOf(t, other, false)
	return !outside, err
}

//krait:slot set.Compare
//krait:slot frozenset.Compare
func setCompare(t *Thread, s *Set, other Value, op CompareOp) (Value, error) {
	o, ok := AsSet(other)
	switch {
	case !ok:
		return NotImplemented, nil
	case op == Ne && s.N != o.N:
		return True, nil
	case op != Ne && !op.Holds(s.N-o.N):
		return False, nil
	case op == Gt || op == Ge:
		s, o = o, s
	}
	within, err := s.within(t, o)
	return Bool(within != (op == Ne)), err
}

// setOperator applies op if both operands are sets.
func setOperator(t *Thread, left, right Value, op func(*Set, *Thread, Value) (*Set, error)) (Value, error) {
	s, leftOK := AsSet(left)
	if _, rightOK := AsSet(right); !leftOK || !rightOK {
		return NotImplemented, nil
	}
	result, err := op(s, t, right)
	if err != nil {
		return Value{}, err
	}
	return result.Value(), nil
}

func setInplace(t *Thread, left, right Value, op func(*Set, *Thread, Value) error) (Value, error) {
	if _, ok := AsSet(right); !ok {
		return NotImplemented, nil
	}
	return left, op(Cast[Set](left), t, right)
}

//krait:slot set.Or
//krait:slot frozenset.Or
func setOr(t *Thread, left, right Value) (Value, error) {
	return setOperator(t, left, right, (*Set).union)
}

//krait:slot set.And
//krait:slot frozenset.And
func setAnd(t *Thread, left, right Value) (Value, error) {
	return setOperator(t, left, right, (*Set).intersection)
}

//krait:slot set.Sub
//krait:slot frozenset.Sub
func setSub(t *Thread, left, right Value) (Value, error) {
	return setOperator(t, left, right, (*Set).difference)
}

//krait:slot set.Xor
//krait:slot frozenset.Xor
func setXor(t *Thread, left, right Value) (Value, error) {
	return setOperator(t, left, right, func(s *Set, t *Thread, other Value) (*Set, error) {
		return setSymmetricDifference(t, s, other)
	})
}

//krait:slot set.InplaceOr
func setInplaceOr(t *Thread, left, right Value) (Value, error) {
	return setInplace(t, left, right, (*Set).update)
}

//krait:slot set.InplaceAnd
func setInplaceAnd(t *Thread, left, right Value) (Value, error) {
	return setInplace(t, left, right, (*Set).intersect)
}

//krait:slot set.InplaceSub
func setInplaceSub(t *Thread, left, right Value) (Value, error) {
	return setInplace(t, left, right, (*Set).subtract)
}

//krait:slot set.InplaceXor
func setInplaceXor(t *Thread, left, right Value) (Value, error) {
	return setInplace(t, left, right, (*Set).toggle)
}
