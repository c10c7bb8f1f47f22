package objects

import (
	"iter"
	"unsafe"
)

// Set is a Python set or frozenset. set_table.go describes its table.
type Set struct {
	Header
	N int
	// Bitmap has a bit for each small int (set_bitmap.go). Mixed is set once the set
	// has held anything but an int64.
	Bitmap [2]uint64
	Mixed  bool

	Codes []setCode
	Keys  []Value // parallel to Codes, or nil
	Fill  int     // live and dummy slots
	// memo is where pop looks first in a set, and the hash of a frozenset or zero.
	memo  int64
	small [minSetSlots]setCode
}

var setLayout = NewLayout[Set]()

// SetType is set.
//
//krait:type Set
var SetType = &Type{
	Name:      "set",
	Signature: "(iterable=(), /)",
	Doc:       "A mutable collection of distinct hashable values.",
	Flags:     Subclassable | Unhashable | MatchSelf | Generic | Weakrefable,
}

// FrozenSetType is frozenset.
//
//krait:type Set
var FrozenSetType = &Type{
	Name:      "frozenset",
	Signature: "(iterable=(), /)",
	Doc:       "An immutable collection of distinct hashable values.",
	Flags:     Subclassable | MatchSelf | Generic | Weakrefable,
}

const (
	setElement = "a set element"
	setResized = "Set changed size during iteration"
)

// NewSet returns an empty instance of set, frozenset or a subclass.
func NewSet(typ *Type) *Set {
	s := setLayout.Alloc(typ)
	s.Codes = s.small[:]
	return s
}

// NewRoomySet is NewSet for a set whose order the program never sees. Its table need not grow so soon.
func NewRoomySet(typ *Type) *Set {
	s := setLayout.Alloc(typ)
	s.Codes = MakeAtoms[setCode](8 * minSetSlots)
	return s
}

// SetOf returns an instance of typ that holds the items of iterable.
func (t *Thread) SetOf(typ *Type, iterable Value) (*Set, error) {
	s := NewSet(typ)
	return s, s.update(t, iterable)
}

func isExactSet(v Value) bool { return v.Type() == SetType || v.Type() == FrozenSetType }

// AsSet returns the Set behind a set, a frozenset or an instance of a subclass.
func AsSet(v Value) (*Set, bool) {
	if isExactSet(v) || v.Type().IsSubtype(SetType) || v.Type().IsSubtype(FrozenSetType) {
		return Cast[Set](v), true
	}
	return nil, false
}

// Len returns the number of elements.
func (s *Set) Len() int { return s.N }

// Add adds v.
func (s *Set) Add(t *Thread, v Value) error {
	if v.IsInt() && s.PutInt(v.Int()) {
		return nil
	}
	hash, err := t.hashKey(v, setElement)
	if err != nil {
		return err
	}
	return s.addHashed(t, v, hash)
}

func (s *Set) addHashed(t *Thread, v Value, hash int64) error {
	if s.PutHashed(v, hash) {
		return nil
	}
	i, err := s.lookup(t, v, hash)
	if i == Missing && err == nil {
		s.insert(v, hash)
	}
	return err
}

// find returns the slot of v, or Missing. A set stands for the equal frozenset.
func (s *Set) find(t *Thread, v Value) (int, error) {
	if v.IsInt() {
		if i := s.findInt(v.Int()); i != Unknown {
			return i, nil
		}
	}
	hash, err := t.hashKey(v, setElement)
	if err != nil {
		if !v.Type().IsSubtype(SetType) || !IsError(err, TypeError) {
			return Missing, err
		}
		hash = Cast[Set](v).hashElements()
	}
	return s.lookup(t, v, hash)
}

// Has reports whether v is an element.
func (s *Set) Has(t *Thread, v Value) (bool, error) {
	i, err := s.find(t, v)
	return i >= 0, err
}

// Discard removes v and reports whether it was an element.
func (s *Set) Discard(t *Thread, v Value) (bool, error) {
	i, err := s.find(t, v)
	return s.removeAt(i), err
}

// All yields the elements. The set may change meanwhile.
func (s *Set) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := s.next(0); i >= 0 && yield(s.keyAt(i)); i = s.next(i + 1) {
		}
	}
}

func (s *Set) each(f func(key Value, hash int64) error) error {
	for i := s.next(0); i >= 0; i = s.next(i + 1) {
		if err := f(s.keyAt(i), s.hashAt(i)); err != nil {
			return err
		}
	}
	return nil
}

// eachUnchanged visits the elements as the set's iterator would.
func (s *Set) eachUnchanged(t *Thread, f func(Value) error) error {
	for i, n := s.next(0), s.N; i >= 0; i = s.next(i + 1) {
		if err := f(s.keyAt(i)); err != nil {
			return err
		}
		if s.N != n {
			return t.Errorf(RuntimeError, setResized)
		}
	}
	return nil
}

// eachHashed visits the items of iterable with their hashes, which an exact set
// or dict already knows.
func (t *Thread) eachHashed(iterable Value, role string, f func(key Value, hash int64) error) error {
	switch {
	case isExactSet(iterable):
		return Cast[Set](iterable).each(f)
	case iterable.Type() == DictType:
		d := Cast[Dict](iterable)
		for i := d.Next(0); i >= 0; i = d.Next(i + 1) {
			if err := f(d.Entries[i].Key, d.Entries[i].Hash); err != nil {
				return err
			}
		}
		return nil
	}
	return t.Each(iterable, func(key Value) error {
		hash, err := t.hashKey(key, role)
		if err != nil {
			return err
		}
		return f(key, hash)
	})
}

// SetUpdate adds the items of iterable to s.
func (t *Thread) SetUpdate(s *Set, iterable Value) error { return s.update(t, iterable) }

func (s *Set) update(t *Thread, iterable Value) error {
	if other, ok := AsSet(iterable); ok {
		return s.merge(t, other)
	}
	if l := Cast[List](iterable); iterable.Type() == ListType && l.Storage == IntStorage && !s.Mixed {
		s.PutInts(l)
		return nil
	}
	if text := Cast[Str](iterable); iterable.Type() == StrType && text.IsASCII() {
		return s.addChars(t, text.S)
	}
	if iterable.Type() == DictType {
		s.reserve(Cast[Dict](iterable).N)
		return t.eachHashed(iterable, setElement, func(key Value, hash int64) error { return s.addHashed(t, key, hash) })
	}
	return t.Each(iterable, func(v Value) error { return s.Add(t, v) })
}

// addChars adds the characters of an ASCII text, and searches for each only once.
func (s *Set) addChars(t *Thread, text string) error {
	var seen [128]bool
	for _, c := range viewBytes(text) {
		if !seen[c&127] {
			seen[c&127] = true
			if err := s.addHashed(t, Chars[c].Value(), Chars[c].Hash()); err != nil {
				return err
			}
		}
	}
	return nil
}

//krait:new set(*args, **kwargs)
func setNew(typ *Type, _ []Value, _ *Tuple) *Set { return NewSet(typ) }

// Unlike other built-in types, set refuses keywords that a subclass's __new__ took.
//
//krait:init set(*args, **kwargs)
func setInit(t *Thread, s *Set, args []Value, kwnames *Tuple) error {
	if kwnames.Len() > 0 {
		return t.Errorf(TypeError, "set() takes no keyword arguments")
	}
	if err := t.checkArity(s.Type.Name, len(args), 0, 1, false); err != nil {
		return err
	}
	if s.Fill > 0 {
		s.Clear()
	}
	return setUpdate(t, s, args)
}

//krait:new frozenset(iterable=?, /)
func frozenSetNew(t *Thread, typ *Type, iterable Value) (*Set, error) {
	switch {
	case iterable.IsZero():
		return NewSet(typ), nil
	case typ == FrozenSetType && iterable.Type() == FrozenSetType:
		return Cast[Set](iterable), nil
	}
	return t.SetOf(typ, iterable)
}

//krait:slot set.Len
//krait:slot frozenset.Len
func setLen(s *Set) int { return s.N }

//krait:slot set.Contains
//krait:slot frozenset.Contains
func setContains(t *Thread, s *Set, v Value) (bool, error) { return s.Has(t, v) }

//krait:method set.add(object, /)
func setAdd(t *Thread, s *Set, v Value) error { return s.Add(t, v) }

//krait:method set.discard(object, /)
func setDiscard(t *Thread, s *Set, v Value) error {
	_, err := s.Discard(t, v)
	return err
}

//krait:method set.remove(object, /)
func setRemove(t *Thread, s *Set, v Value) error {
	found, err := s.Discard(t, v)
	if err == nil && !found {
		return t.KeyError(v)
	}
	return err
}

//krait:method set.pop()
func setPop(t *Thread, s *Set) (Value, error) {
	if s.N == 0 {
		return Value{}, t.Errorf(KeyError, "pop from an empty set")
	}
	i := s.next(int(s.memo) & (len(s.Codes) - 1))
	if i < 0 {
		i = s.next(0)
	}
	v := s.keyAt(i)
	s.removeAt(i)
	s.memo = int64(i + 1)
	return v, nil
}

//krait:method set.clear()
func setClear(s *Set) { s.Clear() }

//krait:slot frozenset.Hash
func frozenSetHash(s *Set) int64 {
	if s.memo == 0 {
		s.memo = s.hashElements()
	}
	return s.memo
}

// hashElements combines the hashes as CPython does, in a way that ignores order.
func (s *Set) hashElements() int64 {
	var h uint64
	for i := range s.slots() {
		x := uint64(s.hashAt(i))
		h ^= (x ^ 89869747 ^ x<<16) * 3644798167
	}
	h ^= uint64(s.N+1) * 1927868237
	h ^= h>>11 ^ h>>25
	if hash := int64(h*69069 + 907133923); hash != -1 {
		return hash
	}
	return 590923713
}

//krait:slot set.Repr
//krait:slot frozenset.Repr
func setRepr(t *Thread, s *Set) (*Str, error) {
	if s.N == 0 {
		return NewStr(s.Type.Name + "()"), nil
	}
	if !t.EnterRepr(s.Value()) {
		return NewStr(s.Type.Name + "(...)"), nil
	}
	defer t.LeaveRepr(s.Value())
	if s.Type == SetType {
		return t.ReprItems("{", s.list().All(), "}")
	}
	return t.ReprItems(s.Type.Name+"({", s.list().All(), "})")
}

func (s *Set) list() *List {
	l := MakeList(ValueStorage, 0)
	for i := range s.slots() {
		l.appendExpecting(s.keyAt(i), s.N)
	}
	return l
}

//krait:method set.__reduce__()
//krait:method frozenset.__reduce__()
func setReduce(t *Thread, s *Set) (*Tuple, error) {
	items, err := t.ListOf(s.Value())
	if err != nil {
		return nil, err
	}
	state, err := t.GetState(s.Value())
	return NewTuple(s.Type.Value(), NewTuple(items.Value()).Value(), state), err
}

//krait:method set.__sizeof__()
//krait:method frozenset.__sizeof__()
func setSizeOf(s *Set) int {
	size := int(unsafe.Sizeof(*s)) + len(s.Keys)*int(unsafe.Sizeof(Value{}))
	if len(s.Codes) > minSetSlots {
		size += len(s.Codes) * int(unsafe.Sizeof(emptyCode))
	}
	return size
}

// SetIter walks the slots of a set. Its fields mean what those of a DictIter do.
type SetIter struct {
	Header
	Set            *Set
	Index, N, Left int
}

// SetIterType is the type of iter(s).
//
//krait:type SetIter
var SetIterType = &Type{Name: "set_iterator"}

//krait:slot set.Iter
//krait:slot frozenset.Iter
func setIter(s *Set) Value { return (&SetIter{Header{SetIterType}, s, 0, s.N, s.N}).Value() }

// ElementFrom returns the first live slot from i on and its element, or Missing.
func (s *Set) ElementFrom(i int) (int, Value) {
	if i = s.next(i); i < 0 {
		return Missing, Value{}
	}
	return i, s.keyAt(i)
}

//krait:slot set_iterator.Next
func setIterNext(t *Thread, it *SetIter) (Value, error) {
	if it.Set == nil {
		return Value{}, nil
	}
	if it.Set.N != it.N {
		it.N = -1
		return Value{}, t.Errorf(RuntimeError, setResized)
	}
	i, v := it.Set.ElementFrom(it.Index)
	if it.Index, it.Left = i+1, it.Left-1; i < 0 {
		it.Set = nil
	}
	return v, nil
}

//krait:method set_iterator.__length_hint__()
func setIterLengthHint(it *SetIter) int {
	if it.Set == nil || it.Set.N != it.N {
		return 0
	}
	return it.Left
}

//krait:method set_iterator.__reduce__()
func setIterReduce(t *Thread, it *SetIter) (Value, error) {
	rest := *it
	return t.ReduceDrained(rest.Value())
}
