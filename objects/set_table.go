package objects

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Scripts depend on the order in which CPython iterates over a set, so the table
// follows CPython's rules to the letter: where a search probes, which free slot an
// insertion takes, and when and how the table is resized.
//
// The layout differs. Searches run over an array of codes, one word per slot. The
// elements lie in a second array, which does not exist while every element is an
// int that is its own hash. Compiled code makes the first two probes itself
// (jit/build/probes.go).

// setCode is the complement of a hash. No hash is -1, so zero marks an empty slot.
type setCode int64

const (
	emptyCode setCode = 0
	// DummyCode marks the slot of a deleted element, unless the slot has a key.
	DummyCode setCode = math.MinInt64

	minSetSlots = 8
	// LinearProbes is the number of neighbours that a search tries before it jumps.
	LinearProbes = 9
)

// setProbe is the state of a search: runs of neighbouring slots, with a jump
// that draws on more of the hash after each run.
type setProbe struct {
	slot, start, last, perturb uint64
}

func probeRun(slot, perturb, mask uint64) setProbe {
	slot &= mask
	last := slot + LinearProbes
	if last > mask {
		last = slot
	}
	return setProbe{slot, slot, last, perturb >> 5}
}

func (p setProbe) nextRun(mask uint64) setProbe {
	return probeRun(p.start*5+1+p.perturb, p.perturb, mask)
}

// next returns the state from which seek goes on after a false match.
func (p setProbe) next() setProbe { return setProbe{p.slot + 1, p.start, p.last, p.perturb} }

// seek goes on with a search until it meets the hash or an empty slot.
func (s *Set) seek(p setProbe, hash int64) (at setProbe, found bool) {
	for codes := s.Codes; ; p = p.nextRun(uint64(len(codes) - 1)) {
		for ; p.slot <= p.last; p.slot++ {
			if code := codes[p.slot]; code == setCode(^hash) || code == emptyCode {
				return p, code != emptyCode
			}
		}
	}
}

func (s *Set) mask() uint64 { return uint64(len(s.Codes) - 1) }

func (s *Set) probe(hash int64) setProbe { return probeRun(uint64(hash), uint64(hash), s.mask()) }

func (s *Set) isLive(i int) bool {
	code := s.Codes[i]
	return code != emptyCode && (code != DummyCode || s.Keys != nil && !s.Keys[i].IsZero())
}

func (s *Set) hashAt(i int) int64 { return int64(^s.Codes[i]) }

// keyAt returns the element in slot i, which is live or has a key array.
func (s *Set) keyAt(i int) Value {
	if s.Keys == nil {
		return Int(s.hashAt(i))
	}
	return s.Keys[i]
}

// next returns the first live slot from i on, or Missing.
func (s *Set) next(i int) int {
	for codes := s.Codes; i < len(codes); i++ {
		if codes[i] != emptyCode && s.isLive(i) {
			return i
		}
	}
	return Missing
}

// slots yields the live slots of a set that does not change meanwhile. It marks
// the used slots of each block in a word first, because a branch on each slot
// would often be mispredicted.
func (s *Set) slots() iter.Seq[int] {
	return func(yield func(int) bool) {
		for base := 0; base < len(s.Codes); base += 64 {
			var used uint64
			for i, code := range s.Codes[base:min(base+64, len(s.Codes))] {
				used |= Bool(code != emptyCode).Bits << (i & 63)
			}
			for ; used != 0; used &= used - 1 {
				if i := base + bits.TrailingZeros64(used); s.isLive(i) && !yield(i) {
					return
				}
			}
		}
	}
}

// findInt searches for an int and returns its slot, Missing or Unknown.
func (s *Set) findInt(key int64) int {
	if word, mask := s.bitOf(key); mask&^*word != 0 && !s.Mixed {
		return Missing
	}
	if s.Keys != nil || !hashesToItself(key) {
		return s.findHashed(Int(key), HashInt(key))
	}
	return s.findCode(key)
}

// findCode searches a set without keys for an int that is its own hash.
func (s *Set) findCode(key int64) int {
	first := uint64(key) & s.mask()
	switch s.Codes[first] {
	case setCode(^key):
		return int(first)
	case emptyCode:
		return Missing
	}
	if p, found := s.seek(s.probe(key).next(), key); found {
		return int(p.slot)
	}
	return Missing
}

// holdsAt reports whether slot i of the key array has this very key.
func (s *Set) holdsAt(i int, key Value) bool { return i < len(s.Keys) && s.Keys[i] == key }

// findHashed searches without running Python code.
func (s *Set) findHashed(key Value, hash int64) int { return s.findNested(key, hash, 0) }

func (s *Set) findNested(key Value, hash int64, depth int) int {
	if s.Keys == nil && key == Int(hash) {
		return s.findCode(hash)
	}
	if first := int(uint64(hash) & s.mask()); s.Codes[first] == emptyCode {
		return Missing
	} else if s.Codes[first] == setCode(^hash) && s.holdsAt(first, key) {
		return first
	}
	for p, found := s.seek(s.probe(hash), hash); found; p, found = s.seek(p.next(), hash) {
		if i := int(p.slot); s.isLive(i) {
			if s.keyAt(i) == key {
				return i
			}
			switch equal, known := plainEqual(s.keyAt(i), key, depth); {
			case equal:
				return i
			case !known:
				return Unknown
			}
		}
	}
	return Missing
}

func (s *Set) findItems(items []Value, hash int64) int {
	for p, found := s.seek(s.probe(hash), hash); found; p, found = s.seek(p.next(), hash) {
		if i := int(p.slot); s.isLive(i) {
			switch equal, known := isTupleOf(s.keyAt(i), items); {
			case equal:
				return i
			case !known:
				return Unknown
			}
		}
	}
	return Missing
}

// lookup returns the slot of key, or Missing. If __eq__ changes the set, the
// search starts again.
func (s *Set) lookup(t *Thread, key Value, hash int64) (int, error) {
	if i := s.findHashed(key, hash); i != Unknown {
		return i, nil
	}
restart:
	for p, found := s.seek(s.probe(hash), hash); found; p, found = s.seek(p.next(), hash) {
		if i := int(p.slot); s.isLive(i) {
			table, candidate := &s.Codes[0], s.keyAt(i)
			equal, err := t.Equal(candidate, key)
			switch {
			case err != nil:
				return Missing, err
			case table != &s.Codes[0] || !s.isLive(i) || s.keyAt(i) != candidate:
				goto restart
			case equal:
				return i, nil
			}
		}
	}
	return Missing, nil
}

// freeSlot returns where a new element goes: in the last dummy on its path, or
// else in the empty slot that ends the path. If the hash must be new and is met
// on the way, the result is Unknown.
func (s *Set) freeSlot(hash int64, mustBeNew bool) int {
	codes, dummy := s.Codes, Missing
	for p := s.probe(hash); ; p = p.nextRun(s.mask()) {
		for i := int(p.slot); i <= int(p.last); i++ {
			switch code := codes[i]; {
			case code == emptyCode && dummy == Missing:
				return i
			case code == emptyCode:
				return dummy
			case code == setCode(^hash) && mustBeNew:
				return Unknown
			case code == DummyCode && (s.Keys == nil || s.Keys[i].IsZero()):
				dummy = i
			}
		}
	}
}

// insert adds an element that is known to be absent.
func (s *Set) insert(key Value, hash int64) { s.occupy(s.freeSlot(hash, false), key, hash) }

// occupy puts a new element in slot i.
func (s *Set) occupy(i int, key Value, hash int64) {
	if s.Keys == nil && key != Int(hash) {
		s.addKeyArray()
	}
	s.mark(key)
	wasEmpty := s.Codes[i] == emptyCode
	s.Codes[i] = setCode(^hash)
	if s.Keys != nil {
		s.Keys[i] = key
	}
	s.N++
	if wasEmpty {
		if s.Fill++; s.Fill*5 >= (len(s.Codes)-1)*3 {
			s.rehash()
		}
	}
}

func (s *Set) addKeyArray() {
	keys := ValuesLayout.Make(len(s.Codes))
	for i := s.next(0); i >= 0; i = s.next(i + 1) {
		keys[i] = s.keyAt(i)
	}
	s.Keys = keys
}

// removeAt deletes the element in slot i, and reports whether i is a slot at all.
func (s *Set) removeAt(i int) bool {
	if i < 0 {
		return false
	}
	s.unmark(s.keyAt(i))
	s.Codes[i] = DummyCode
	if s.Keys != nil {
		s.Keys[i] = Value{}
	}
	s.N--
	return true
}

func (s *Set) rehash() {
	if s.N > 50000 {
		s.resize(2 * s.N)
	} else {
		s.resize(4 * s.N)
	}
}

// reserve prepares for n more elements.
func (s *Set) reserve(n int) {
	if (s.Fill+n)*5 >= (len(s.Codes)-1)*3 {
		s.resize(2 * (s.N + n))
	}
}

// resize moves the elements to the smallest table with more than n slots.
func (s *Set) resize(n int) {
	size := max(minSetSlots, 1<<bits.Len(uint(n)))
	if size == len(s.Codes) && size == minSetSlots && s.Fill == s.N {
		return
	}
	old := Set{N: s.N, Codes: s.Codes, Keys: s.Keys}
	s.Codes, s.Keys = MakeAtoms[setCode](size), nil
	s.scatter(&old)
}

// scatter fills an unused table with the elements of src, in their order.
func (s *Set) scatter(src *Set) {
	s.Keys = nil
	if src.Keys != nil {
		s.Keys = ValuesLayout.Make(len(s.Codes))
	}
	for i := range src.slots() {
		code := src.Codes[i]
		slot := int(uint64(^code) & s.mask())
		if s.Codes[slot] != emptyCode {
			slot = s.freeSlot(int64(^code), false)
		}
		s.Codes[slot] = code
		if src.Keys != nil {
			s.Keys[slot] = src.Keys[i]
		}
	}
	s.N, s.Fill = src.N, src.N
}

// merge adds the elements of another set.
func (s *Set) merge(t *Thread, other *Set) error {
	if other == s || other.N == 0 {
		return nil
	}
	s.reserve(other.N)
	if s.Fill == 0 {
		s.Bitmap, s.Mixed = other.Bitmap, other.Mixed
	}
	switch {
	case s.Fill == 0 && len(s.Codes) == len(other.Codes) && other.Fill == other.N:
		copy(s.Codes, other.Codes)
		s.Keys, s.N, s.Fill = slices.Clone(other.Keys), other.N, other.N
	case s.Fill == 0:
		s.scatter(other)
	case other.Keys == nil && s.Keys == nil:
		for i := range other.slots() {
			s.PutInt(other.hashAt(i))
		}
	default:
		return other.each(func(key Value, hash int64) error { return s.addHashed(t, key, hash) })
	}
	return nil
}

// Clear removes every element.
func (s *Set) Clear() {
	s.small, s.Bitmap, s.Mixed = [minSetSlots]setCode{}, [2]uint64{}, false
	s.Codes, s.Keys, s.N, s.Fill = s.small[:], nil, 0, 0
}

// takeTable gives s the elements of other, which is not used again.
func (s *Set) takeTable(other *Set) {
	s.Codes, s.Keys, s.N, s.Fill = other.Codes, other.Keys, other.N, other.Fill
	s.Bitmap, s.Mixed = other.Bitmap, other.Mixed
}
