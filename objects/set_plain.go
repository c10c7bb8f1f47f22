package objects

// The methods here serve compiled code, like those in dict_plain.go. Each Find
// returns a slot, Missing or Unknown, and each Put reports whether it could add.

// FindInt searches for an int.
func (s *Set) FindInt(key int64) int { return s.findInt(key) }

// FindStr searches for an exact str.
func (s *Set) FindStr(key *Str) int { return s.findHashed(key.Value(), key.Hash()) }

// FindTuple searches for a tuple of the items.
func (s *Set) FindTuple(items []Value) int {
	if hash, ok := plainHashItems(items, 1); ok {
		return s.findItems(items, hash)
	}
	return Unknown
}

// FindPlain searches for any value.
func (s *Set) FindPlain(key Value) int {
	if hash, ok := plainHash(key, 0); ok {
		return s.findHashed(key, hash)
	}
	return Unknown
}

// FindHashed searches for a value whose hash the caller has worked out.
func (s *Set) FindHashed(key Value, hash int64) int { return s.findHashed(key, hash) }

// DeleteAt removes the element that a Find returned, if it found one.
func (s *Set) DeleteAt(i int) { s.removeAt(i) }

// PutInt adds an int.
func (s *Set) PutInt(key int64) bool {
	if s.Keys != nil || !hashesToItself(key) {
		return s.PutHashed(Int(key), HashInt(key))
	}
	if i := s.freeSlot(key, true); i >= 0 {
		s.occupy(i, Int(key), key)
	}
	return true
}

// PutInts adds the items of a list in IntStorage to a set that is not Mixed.
func (s *Set) PutInts(l *List) {
	if len(s.Codes) == minSetSlots && s.Fill == 0 && s.fillWithSmall(l.Ints()) {
		return
	}
	for _, n := range l.Ints() {
		s.PutInt(n)
	}
}

// PutStr adds an exact str.
func (s *Set) PutStr(key *Str) bool { return s.PutHashed(key.Value(), key.Hash()) }

// PutTuple adds a tuple of the items.
func (s *Set) PutTuple(items []Value) bool {
	hash, ok := plainHashItems(items, 1)
	if !ok {
		return false
	}
	if i := s.freeSlot(hash, true); i >= 0 {
		s.occupy(i, NewTuple(items...).Value(), hash)
		return true
	}
	i := s.findItems(items, hash)
	if i == Missing {
		s.insert(NewTuple(items...).Value(), hash)
	}
	return i != Unknown
}

// PutPlain adds any value.
func (s *Set) PutPlain(key Value) bool {
	hash, ok := plainHash(key, 0)
	return ok && s.PutHashed(key, hash)
}

// PutHashed adds a value whose hash the caller has worked out.
func (s *Set) PutHashed(key Value, hash int64) bool {
	if first := int(uint64(hash) & s.mask()); s.Codes[first] == emptyCode {
		s.occupy(first, key, hash)
		return true
	} else if s.Codes[first] == setCode(^hash) && s.holdsAt(first, key) {
		return true
	}
	if i := s.freeSlot(hash, true); i >= 0 {
		s.occupy(i, key, hash)
		return true
	}
	i := s.findHashed(key, hash)
	if i == Missing {
		s.insert(key, hash)
	}
	return i != Unknown
}

// PlainCompare is the Compare slot for where no Python code need run.
func (s *Set) PlainCompare(other *Set, op CompareOp) (holds, known bool) {
	switch {
	case op.IsEquality():
		equal, known := s.plainEqual(other, 1)
		return equal == (op == Eq), known
	case !op.Holds(s.N - other.N):
		return false, true
	case op == Gt || op == Ge:
		return other.plainWithin(s, 1)
	}
	return s.plainWithin(other, 1)
}

func (s *Set) plainEqual(other *Set, depth int) (equal, known bool) {
	if s.N != other.N {
		return false, true
	}
	return s.plainWithin(other, depth)
}

func (s *Set) plainWithin(other *Set, depth int) (within, known bool) {
	if within, known := s.withinByBitmap(other); known {
		return within, true
	}
	for i := range s.slots() {
		if j := other.findNested(s.keyAt(i), s.hashAt(i), depth); j < 0 {
			return false, j == Missing
		}
	}
	return true, true
}
